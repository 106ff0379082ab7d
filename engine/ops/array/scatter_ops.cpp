#include "engine/ops/array/array_support.h"
#include "engine/tensor/dispatch.h"

#include <algorithm>

namespace flowstep {
namespace {

using namespace array;

template <class T>
T checkedQuotient(T value, T divisor) {
    if constexpr (std::is_integral_v<T>) {
        require(divisor != 0, "Integer division by zero.");
        if (divisor == -1)
            return -value;
    }
    return value / divisor;
}

template <class T>
void combineRow(Combine how, T* row, const T* update, std::int64_t count) {
    const auto each = [&](auto function) {
        for (std::int64_t index = 0; index < count; ++index)
            row[index] = function(row[index], update[index]);
    };
    if (how == Combine::Add)
        each(std::plus<>());
    else if (how == Combine::Subtract)
        each(std::minus<>());
    else if (how == Combine::Multiply)
        each(std::multiplies<>());
    else if (how == Combine::Divide)
        each(checkedQuotient<T>);
    else if constexpr (isComplexType<T>)
        fail(ErrorCode::InvalidArgument, "Complex numbers have no order.");
    else
        each([how](T a, T b) { return how == Combine::Minimum ? std::min(a, b) : std::max(a, b); });
}

/// Changes `target` at the tuples of input 1 by the values of input 2.
void scatterByTuples(const KernelContext& k, Combine how, Tensor& target, int indicesInput = 1) {
    const Tensor& indices = k.input(indicesInput);
    const Shape limits = target.shape().slice(0, static_cast<int>(indices.dim(-1)));
    combineRows(how, target, flatIndices(indices, limits), k.input(indicesInput + 1));
}

Shapes variableItself(const ShapeContext& c) {
    return c.node().outputCount() > 0 ? Shapes{c.input(0)} : Shapes();
}

Shapes checkRowUpdates(const ShapeContext& c) {
    const PartialShape row = withoutAxis(variableShape(c), 0);
    if (c.input(2).rank() != 0)
        c.input(1).concatenated(row).merged(c.input(2));
    return variableItself(c);
}

Shapes checkTupleUpdates(const ShapeContext& c) {
    selectedShape(variableShape(c), c.input(1)).merged(c.input(2));
    return variableItself(c);
}

template <Combine how>
void scatterRows(KernelContext& k) {
    k.inferShapes();
    VariableCell& variable = k.variable(0);
    const Shape& shape = variable.read().shape();
    const Ints rows = k.input(1).toInts();
    for (const std::int64_t row : rows)
        require(0 <= row && row < shape[0], "Index {} is not in [0, {}).", row, shape[0]);
    const Tensor updates =
        k.input(2).rank() > 0
            ? k.input(2)
            : filledWith(k.input(2), k.input(1).shape().concatenated(shape.from(1)));
    combineRows(how, variable.edit(), rows, updates);
    finishWrite(k, variable);
}

template <Combine how>
void scatterTuples(KernelContext& k) {
    k.inferShapes();
    scatterByTuples(k, how, k.variable(0).edit());
    finishWrite(k, k.variable(0));
}

/// A way to write to a variable, with the names of its ops for both kinds of variable.
struct Scatter {
    std::string_view type;
    std::string_view resourceType;
    std::string_view explanation;
    void (*kernel)(KernelContext&);
};

constexpr Scatter scatters[] = {
    {"ScatterUpdate", "ResourceScatterUpdate", "Overwrites some rows of a variable.",
     scatterRows<Combine::Replace>},
    {"ScatterAdd", "ResourceScatterAdd", "Adds to some rows of a variable.",
     scatterRows<Combine::Add>},
    {"ScatterSub", "ResourceScatterSub", "Subtracts from some rows of a variable.",
     scatterRows<Combine::Subtract>},
    {"ScatterMul", "ResourceScatterMul", "Multiplies some rows of a variable.",
     scatterRows<Combine::Multiply>},
    {"ScatterDiv", "ResourceScatterDiv", "Divides some rows of a variable.",
     scatterRows<Combine::Divide>},
    {"ScatterMin", "ResourceScatterMin", "Lowers some rows of a variable to the given values.",
     scatterRows<Combine::Minimum>},
    {"ScatterMax", "ResourceScatterMax", "Raises some rows of a variable to the given values.",
     scatterRows<Combine::Maximum>},
    {"ScatterNdUpdate", "ResourceScatterNdUpdate",
     "Overwrites a variable where tuples of indices point.", scatterTuples<Combine::Replace>},
    {"ScatterNdAdd", "ResourceScatterNdAdd", "Adds to a variable where tuples of indices point.",
     scatterTuples<Combine::Add>},
    {"ScatterNdSub", "ResourceScatterNdSub",
     "Subtracts from a variable where tuples of indices point.", scatterTuples<Combine::Subtract>},
};

void addScatter(OpRegistry& registry, const Scatter& scatter) {
    const bool takesTuples = scatter.type.starts_with("ScatterNd");
    const bool replaces = scatter.type.ends_with("Update");
    const bool needsOrder = scatter.type.ends_with("Min") || scatter.type.ends_with("Max");
    const OpDef op{
        .type = scatter.type,
        .explanation = scatter.explanation,
        .signature = "ref: ref T, indices: Tindices, updates: T -> output_ref: ref T",
        .attributes = replaces ? "T: type; Tindices: {index}; use_locking: bool = true"
                      : needsOrder
                          ? "T: {floating, index}; Tindices: {index}; use_locking: bool = false"
                          : "T: {number}; Tindices: {index}; use_locking: bool = false",
        .shape = takesTuples ? checkTupleUpdates : checkRowUpdates,
        .kernel = scatter.kernel,
        // TensorFlow stops at the others without a word.
        .gradient = !takesTuples && (replaces || needsOrder) ? nullptr : noGradient,
        .role = OpRole::Write,
    };
    registry.add(op);
    if (takesTuples)
        registry.add(respelled(op, scatter.resourceType,
                               "ref: resource, indices: Tindices, updates: T ->",
                               "T: type; Tindices: {index}; use_locking: bool = true"));
    else
        registry.add(respelled(
            op, scatter.resourceType, "resource: resource, indices: Tindices, updates: dtype ->",
            replaces ? "dtype: type; Tindices: {index}" : "dtype: {number}; Tindices: {index}"));
}

constexpr OpDef scatterNdOp{
    .type = "ScatterNd",
    .explanation = "Makes a tensor of zeros, and adds values where tuples of indices point.",
    .signature = "indices: Tindices, updates: T, shape: Tindices -> output: T",
    .attributes = "T: {number, bool}; Tindices: {index}",
    .shape =
        [](const ShapeContext& c) {
            const PartialShape shape = shapeInput(c, 2);
            selectedShape(shape, c.input(0)).merged(c.input(1));
            return Shapes{shape};
        },
    .kernel =
        [](KernelContext& k) {
            Tensor result = Tensor::zeros(k.outputDType(0), k.inferShape());
            scatterByTuples(k, Combine::Add, result, 0);
            k.setOutput(0, std::move(result));
        },
    .gradient =
        [](GradientContext& c) {
            return Gradients{{}, c.op("GatherNd", {c.upstream(), c.input(0)})};
        },
};

template <Combine how>
constexpr OpDef tensorScatterOp(std::string_view type, std::string_view explanation) {
    return {
        .type = type,
        .explanation = explanation,
        .signature = "tensor: T, indices: Tindices, updates: T -> output: T",
        .attributes = "T: {number, bool, string}; Tindices: {index}",
        .shape = checkTupleUpdates,
        .kernel =
            [](KernelContext& k) {
                k.inferShapes();
                Tensor result = k.input(0).clone();
                scatterByTuples(k, how, result);
                k.setOutput(0, std::move(result));
            },
        .gradient =
            [](GradientContext& c) {
                const Output picked = c.op("GatherNd", {c.upstream(), c.input(1)});
                Output kept = c.op("Identity", {c.upstream()});
                if (how == Combine::Replace)
                    kept = c.op("TensorScatterUpdate",
                                {kept, c.input(1), compose::zerosLike(c.builder(), c.input(2))});
                return Gradients{
                    kept, {}, how == Combine::Subtract ? c.op("Neg", {picked}) : picked};
            },
    };
}

} // namespace

void array::combineRows(Combine how, Tensor& target, const Ints& rows, const Tensor& updates) {
    if (updates.size() == 0)
        return;
    const std::int64_t width = updates.size() / std::ssize(rows);
    const Tensor source = updates.buffer() == target.buffer() ? updates.clone() : updates;
    if (how == Combine::Replace) {
        for (std::size_t index = 0; index < rows.size(); ++index)
            copyElements(source, index * width, target, rows[index] * width, width);
        return;
    }
    Tensor wide =
        target.cast(target.dtype() == DType::Bool ? DType::Int32 : computeType(target.dtype()));
    const Tensor changes = source.cast(wide.dtype());
    dispatch(NumberTypes{}, wide.dtype(), [&]<class T>() {
        for (std::size_t index = 0; index < rows.size(); ++index)
            combineRow(how, wide.mutableValues<T>().data() + rows[index] * width,
                       changes.values<T>().data() + index * width, width);
    });
    if (wide.dtype() != target.dtype())
        copyElements(wide.cast(target.dtype()), 0, target, 0, target.size());
}

void addScatterOps(OpRegistry& registry) {
    for (const Scatter& scatter : scatters)
        addScatter(registry, scatter);
    registry.add(scatterNdOp);
    registry.add(tensorScatterOp<Combine::Replace>(
        "TensorScatterUpdate", "Copies a tensor, with new values where tuples of indices point."));
    registry.add(tensorScatterOp<Combine::Add>(
        "TensorScatterAdd", "Copies a tensor, adding values where tuples of indices point."));
    registry.add(tensorScatterOp<Combine::Subtract>(
        "TensorScatterSub", "Copies a tensor, subtracting values where tuples of indices point."));
}

} // namespace flowstep
