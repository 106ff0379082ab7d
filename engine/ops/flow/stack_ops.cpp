#include "engine/ops/flow/flow_ops.h"
#include "engine/ops/op_support.h"

namespace flowstep {
namespace {

struct Stack : Resource {
    DType dtype = DType::Invalid;
    std::int64_t capacity = -1; ///< Negative for no limit.
    std::vector<Tensor> items;
};

void makeStack(KernelContext& k) {
    auto stack = std::make_shared<Stack>();
    stack->dtype = k.attr<DType>("elem_type");
    stack->capacity = k.inputCount() > 0 ? k.input(0).toInt() : -1;
    k.setOutput(0, Tensor::handle(std::move(stack)));
}

Stack& stackOf(const KernelContext& k) {
    auto& stack = k.input(0).resourceAs<Stack>();
    require(stack.dtype == k.outputDType(0), "The stack holds {} values, not {}.", stack.dtype,
            k.outputDType(0));
    return stack;
}

void push(KernelContext& k) {
    Stack& stack = stackOf(k);
    require(std::ssize(stack.items) != stack.capacity, "The stack is full.");
    stack.items.push_back(k.input(1));
    k.forward(1, 0);
}

void pop(KernelContext& k) {
    Stack& stack = stackOf(k);
    require(!stack.items.empty(), "The stack is empty.");
    k.setOutput(0, std::move(stack.items.back()));
    stack.items.pop_back();
}

} // namespace

void addStackOps(OpRegistry& registry) {
    registry.add({
        .type = "StackV2",
        .explanation = "Makes a stack, on which a loop keeps values for its backward pass.",
        .signature = "max_size: int32 -> handle: resource",
        .attributes = "elem_type: type; stack_name: string =",
        // Its shape stays unknown: a saved graph may not say that it is a scalar, as it is here.
        .kernel = makeStack,
        .gradient = noGradient,
        .role = OpRole::Handle,
    });
    registry.add({
        .type = "StackPushV2",
        .explanation = "Keeps this iteration's value on a stack, for the backward pass.",
        .signature = "handle: resource, elem: T -> output: T",
        .attributes = "T: type; swap_memory: bool = false",
        .shape = [](const ShapeContext& c) { return Shapes{c.input(1)}; },
        .kernel = push,
        .role = OpRole::Stateful,
    });
    registry.add({
        .type = "StackPopV2",
        .explanation = "Takes back the latest value that the forward loop kept on a stack.",
        .signature = "handle: resource -> elem: elem_type",
        .attributes = "elem_type: type",
        .kernel = pop,
        .gradient = noGradient,
        .role = OpRole::Stateful,
    });
}

} // namespace flowstep
