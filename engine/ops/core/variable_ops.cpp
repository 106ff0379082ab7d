#include "engine/ops/core/core_ops.h"
#include "engine/ops/core/variable_support.h"
#include "engine/ops/op_support.h"
#include "engine/tensor/dispatch.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr std::string_view storageAttributes =
    "shape: shape; dtype: type; container: string =; shared_name: string =";

void requireSameShape(const VariableCell& variable, const Tensor& value) {
    require(variable.read().shape() == value.shape(),
            "Variable {} has shape {}, but the value has {}.", variable.node().name,
            variable.read().shape(), value.shape());
}

void assign(KernelContext& k) {
    VariableCell& variable = k.variable(0);
    if (!variable.isResource() && variable.isInitialized() && k.attr<bool>("validate_shape"))
        requireSameShape(variable, k.input(1));
    variable.assign(k.input(1));
    finishWrite(k, variable);
}

template <class Combine>
void update(KernelContext& k) {
    VariableCell& variable = k.variable(0);
    requireSameShape(variable, k.input(1));
    Tensor& target = variable.edit();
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

PartialShape shapeBehindHandle(const ShapeContext& c) {
    const Node& origin = originOf(c.node().inputs[0]);
    return origin.role() == OpRole::Variable ? origin.attr<PartialShape>("shape") : PartialShape();
}

Shapes checkAgainstHandle(const ShapeContext& c) {
    shapeBehindHandle(c).merged(c.input(1));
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
    count.shape = [](const ShapeContext& c) { return Shapes{shapeBehindHandle(c).withRank(0)}; };
    registry.add(count);
}

constexpr OpDef variableOp{
    .type = "VariableV2",
    .explanation = "Holds a value that lasts from one run of a session to the next.",
    .signature = "-> ref: ref dtype",
    .attributes = storageAttributes,
    .shape = shapeFromAttribute,
    .kernel = [](KernelContext& k) { k.setOutput(0, k.state<VariableCell>(k.node())); },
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

constexpr OpDef readOp{
    .type = "ReadVariableOp",
    .explanation = "Takes a snapshot of a resource variable, which later writes leave as it is.",
    .signature = "resource: resource -> value: dtype",
    .attributes = "dtype: type",
    .shape = [](const ShapeContext& c) { return Shapes{shapeBehindHandle(c)}; },
    .kernel = [](KernelContext& k) { k.setOutput(0, k.variable(0).read()); },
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
    for (const OpDef& op : {variableOp, handleOp, readOp, isInitializedOp, handleIsInitializedOp})
        registry.add(op);
    registry.addAlias("Variable", "VariableV2");
    addWriters(registry);
}

} // namespace flowstep
