#include "engine/graph/signature.h"
#include "engine/ops/flow/flow_ops.h"
#include "engine/ops/op_support.h"

#include <algorithm>

// Small ops that tf.function puts into its branches, loops and savers.
namespace flowstep {
namespace {

/// A branch passes on in these what only its gradient would need. An empty one has no value.
struct OptionalValue : Resource {
    std::vector<Tensor> components;
};

void wrapInputs(KernelContext& k) {
    const auto optional = std::make_shared<OptionalValue>();
    for (int index = 0; index < k.inputCount(); ++index)
        optional->components.push_back(k.input(index));
    k.setOutput(0, Tensor::handle(optional, DType::Variant));
}

void unwrapInput(KernelContext& k) {
    const auto& components = k.input(0).resourceAs<OptionalValue>().components;
    require(std::ranges::equal(components, k.attr<DTypes>("output_types"), {}, &Tensor::dtype),
            "The optional has no value of these types.");
    for (int index = 0; index < k.outputCount(); ++index)
        k.setOutput(index, components[index]);
}

Shapes declaredShapes(const ShapeContext& c) {
    require(std::ssize(c.attr<Shapes>("output_shapes")) == c.node().outputCount(),
            "It needs one shape for each output.");
    return c.attr<Shapes>("output_shapes");
}

void giveFakeValue(KernelContext& k) {
    const auto& declared = k.attr<PartialShape>("shape");
    Shape shape = declared.hasRank() ? Shape(declared.dims()) : Shape();
    std::ranges::replace(shape, unknownSize, 0);
    k.setOutput(0, Tensor::zeros(k.outputDType(0), shape));
}

} // namespace

void addLaterFlowOps(OpRegistry& registry) {
    registry.add({"OptionalFromValue", "Wraps tensors up as a value that might have been missing.",
                  "components: Toutput_types -> optional: variant",
                  "Toutput_types: list(type) >= 1", scalarShapes, wrapInputs});
    registry.add({"OptionalNone",
                  "Stands for a value that is missing.",
                  "-> optional: variant",
                  {},
                  scalarShapes,
                  wrapInputs});
    registry.add({"OptionalGetValue", "Unwraps a value that might have been missing.",
                  "optional: variant -> components: output_types",
                  "output_types: list(type) >= 1; output_shapes: list(shape) >= 1", declaredShapes,
                  unwrapInput});
    registry.add({"FakeParam", "Stands for a result that only the other branch has.",
                  "-> output: dtype", "dtype: type; shape: shape", shapeFromAttribute,
                  giveFakeValue});
    registry.add(
        {.type = "DisableCopyOnRead",
         .explanation = "Spares TensorFlow a copy when it saves a variable. It does nothing here.",
         .signature = "resource: resource ->",
         .kernel = [](KernelContext&) {},
         .role = OpRole::NoOp});
    // The first version of the stack had no limit.
    OpDef stack = static_cast<const OpDef&>(registry.at("StackV2"));
    stack.type = "Stack";
    stack.signature = "-> handle: resource";
    registry.add(stack);
    registry.redeclare("TensorListSetItem",
                       "element_dtype: type; resize_if_index_out_of_bounds: bool = false");
}

} // namespace flowstep
