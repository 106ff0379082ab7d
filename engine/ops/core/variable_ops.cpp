#include "engine/ops/core/core_ops.h"
#include "engine/ops/core/variable_support.h"
#include "engine/ops/op_support.h"
#include "engine/tensor/dispatch.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr std::string_view storageAttributes =
    "shape: shape; dtype: type; container: string =; shared_name: string =";

void requireShape(const VariableCell& variable, const Shape& shape, const Tensor& value) {
    require(shape == value.shape(), "Variable {} has shape {}, but the value has {}.",
            variable.node().name, shape, value.shape());
}

/// The shape of a reference variable until it has a value. One of unknown rank counts as a scalar.
Shape shapeBeforeFirstValue(const Node& variable) {
    const auto& shape = variable.attr<PartialShape>("shape");
    require(shape.isFullyKnown() || !shape.hasRank(),
            "Variable {} has the partly known shape {}, which needs use_resource=True.",
            variable.name, shape);
    return shape.hasRank() ? shape.toShape() : Shape();
}

void giveVariable(KernelContext& k) {
    VariableCell& variable = k.state<VariableCell>(k.node());
    // One without elements lacks nothing, and so needs no initializer.
    if (!variable.isInitialized())
        if (const Shape shape = shapeBeforeFirstValue(k.node()); shape.elementCount() == 0)
            variable.assign(Tensor(k.outputDType(0), shape));
    k.setOutput(0, variable);
}

void assign(KernelContext& k) {
    VariableCell& variable = k.variable(0);
    const bool* validates = std::get_if<bool>(k.node().attrs.find("validate_shape"));
    if (validates != nullptr && *validates && (!variable.isResource() || variable.isInitialized()))
        requireShape(variable,
                     variable.isInitialized() ? variable.read().shape()
                                              : shapeBeforeFirstValue(variable.node()),
                     k.input(1));
    const DType dtype = variable.node().attr<DType>("dtype");
    require(k.input(1).dtype() == dtype, "Variable {} is {}, but the value is {}.",
            variable.node().name, dtype, k.input(1).dtype());
    variable.assign(k.input(1));
    finishWrite(k, variable);
}

template <class Combine>
void update(KernelContext& k) {
    VariableCell& variable = k.variable(0);
    requireShape(variable, variable.read().shape(), k.input(1));
    Tensor& target = variable.edit();
    require(target.dtype() != DType::String && target.dtype() != DType::Bool,
            "Variable {} is {}, which has no arithmetic.", variable.node().name, target.dtype());
    Tensor wide = target.cast(computeType(target.dtype()));
    const Tensor change = k.input(1).cast(wide.dtype());
    dispatch(NumberTypes{}, wide.dtype(), [&]<class T>() {
        const auto values = wide.mutableValues<T>();
        std::ranges::transform(values, change.values<T>(), values.begin(), Combine());
    });
    if (wide.dtype() != target.dtype())
        copyElements(wide.cast(target.dtype()), 0, target, 0, target.size());
    finishWrite(k, variable);
}

void countUpTo(KernelContext& k) {
    VariableCell& variable = k.variable(0);
    const Tensor before = variable.read().clone();
    require(before.rank() == 0, "Only a scalar can count, but {} has shape {}.",
            variable.node().name, before.shape());
    const auto limit = k.attr<std::int64_t>("limit");
    if (before.toInt() >= limit)
        fail(ErrorCode::OutOfRange, "{} has reached its limit of {}.", variable.node().name, limit);
    variable.assign(Tensor::scalar(before.toInt() + 1).cast(before.dtype()));
    k.session().noteWrite(variable);
    k.setOutput(0, before);
}

void reportInitialized(KernelContext& k) {
    k.setOutput(0, Tensor::scalar(k.variable(0).isInitialized()));
}

Shapes shapeOfBoth(const ShapeContext& c) {
    return {c.input(0).merged(c.input(1))};
}

/// The shape of the variable behind the first input, which must have the dtype in that attribute.
PartialShape shapeOfTypedHandle(const ShapeContext& c, std::string_view typeAttribute) {
    const Node& origin = originOf(c.node().inputs[0]);
    if (origin.role() == OpRole::Variable)
        require(origin.attr<DType>("dtype") == c.attr<DType>(typeAttribute),
                "Variable {} is {}, not {}.", origin.name, origin.attr<DType>("dtype"),
                c.attr<DType>(typeAttribute));
    return shapeBehindHandle(c, 0);
}

Shapes checkAgainstHandle(const ShapeContext& c) {
    shapeOfTypedHandle(c, "dtype").merged(c.input(1));
    return {};
}

OpDef writerOp(std::string_view type, std::string_view explanation,
               void (*kernel)(KernelContext&)) {
    OpDef op{.type = type,
             .explanation = explanation,
             .kernel = kernel,
             .gradient = noGradient,
             .role = OpRole::Write};
    if (type.ends_with("VariableOp")) {
        op.signature = "resource: resource, value: dtype ->";
        op.attributes = "dtype: type";
        op.shape = checkAgainstHandle;
    } else {
        op.signature = "ref: ref T, value: T -> output_ref: ref T";
        op.attributes = "T: {number}; use_locking: bool = false";
        op.shape = shapeOfBoth;
    }
    return op;
}

void addWriters(OpRegistry& registry) {
    constexpr std::string_view sets = "Copies a value into a variable.";
    constexpr std::string_view adds = "Adds a value to a variable, in place.";
    constexpr std::string_view subtracts = "Subtracts a value from a variable, in place.";
    OpDef assignOp = writerOp("Assign", sets, assign);
    assignOp.attributes = "T: type; validate_shape: bool = true; use_locking: bool = true";
    assignOp.shape = [](const ShapeContext& c) {
        return c.attr<bool>("validate_shape") ? shapeOfBoth(c) : Shapes{c.input(1)};
    };
    registry.add(assignOp);
    registry.add(writerOp("AssignAdd", adds, update<std::plus<>>));
    registry.add(writerOp("AssignSub", subtracts, update<std::minus<>>));
    registry.add(writerOp("AssignVariableOp", sets, assign));
    registry.add(writerOp("AssignAddVariableOp", adds, update<std::plus<>>));
    registry.add(writerOp("AssignSubVariableOp", subtracts, update<std::minus<>>));

    OpDef count{
        .type = "CountUpTo",
        .explanation = "Adds one to a variable and gives its old value, or fails at the limit.",
        .signature = "ref: ref T -> output: T",
        .attributes = "limit: int; T: {index}",
        .shape = [](const ShapeContext& c) { return Shapes{c.input(0).withRank(0)}; },
        .kernel = countUpTo,
        .gradient = noGradient,
        .role = OpRole::Write,
    };
    registry.add(count);
    count.type = "ResourceCountUpTo";
    count.signature = "resource: resource -> output: T";
    count.shape = [](const ShapeContext& c) {
        return Shapes{shapeOfTypedHandle(c, "T").withRank(0)};
    };
    registry.add(count);
}

constexpr OpDef variableOp{
    .type = "VariableV2",
    .explanation = "Holds a value that lasts from one run of a session to the next.",
    .signature = "-> ref: ref dtype",
    .attributes = storageAttributes,
    .shape = shapeFromAttribute,
    .kernel = giveVariable,
    .gradient = noGradient,
    .role = OpRole::Variable,
};

constexpr OpDef handleOp{
    .type = "VarHandleOp",
    .explanation =
        "Gives the handle of a resource variable, for other ops to read and write it by.",
    .signature = "-> resource: resource",
    .attributes = storageAttributes,
    .shape = scalarShapes,
    .kernel =
        [](KernelContext& k) {
            k.state<VariableCell>(k.node());
            k.setOutput(0, Tensor::handle(k.session().ownResource()));
        },
    .gradient = noGradient,
    .role = OpRole::Variable,
};

constexpr OpDef readVariableOp{
    .type = "ReadVariableOp",
    .explanation = "Takes a snapshot of a resource variable, which later writes leave as it is.",
    .signature = "resource: resource -> value: dtype",
    .attributes = "dtype: type",
    .shape = [](const ShapeContext& c) { return Shapes{shapeOfTypedHandle(c, "dtype")}; },
    .kernel =
        [](KernelContext& k) {
            k.setOutput(0, valueOr(k.variable(0), ErrorCode::FailedPrecondition));
        },
    .gradient = passGradient,
    .role = OpRole::Read,
};

constexpr OpDef isInitializedOp{
    .type = "IsVariableInitialized",
    .explanation = "Tells whether a variable has a value in this session.",
    .signature = "ref: ref dtype -> is_initialized: bool",
    .attributes = "dtype: type",
    .shape = scalarShapes,
    .kernel = reportInitialized,
    .gradient = noGradient,
    .role = OpRole::Read,
};

} // namespace

void addVariableOps(OpRegistry& registry) {
    OpDef handleIsInitializedOp = isInitializedOp;
    handleIsInitializedOp.type = "VarIsInitializedOp";
    handleIsInitializedOp.signature = "resource: resource -> is_initialized: bool";
    handleIsInitializedOp.attributes = {};
    OpDef oldVariableOp = variableOp;
    oldVariableOp.type = "Variable";
    // Old graphs write an unknown shape as that of a scalar.
    oldVariableOp.shape = [](const ShapeContext& c) {
        const auto& shape = c.attr<PartialShape>("shape");
        return Shapes{shape.rank() == 0 ? PartialShape() : shape};
    };
    for (const OpDef& op : {variableOp, oldVariableOp, handleOp, readVariableOp, isInitializedOp,
                            handleIsInitializedOp})
        registry.add(op);
    addWriters(registry);
}

} // namespace flowstep
