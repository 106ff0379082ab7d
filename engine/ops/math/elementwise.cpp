#include "engine/ops/math/elementwise.h"

#include <algorithm>

namespace flowstep {
namespace {

template <class Choice>
auto choose(std::initializer_list<Choice> choices, DType dtype) {
    const auto* found = std::ranges::find(choices, dtype, &Choice::dtype);
    if (found == choices.end())
        fail(ErrorCode::Unimplemented, "This op cannot compute with {} values.", dtype);
    return found->apply;
}

} // namespace

Tensor widenedInput(const KernelContext& context, int index) {
    const Tensor& input = context.input(index);
    return input.cast(computeType(input.dtype()));
}

void setNarrowedOutput(KernelContext& context, Tensor result, int index) {
    const DType dtype = context.outputDType(index);
    context.setOutput(index, result.dtype() == dtype ? std::move(result) : result.cast(dtype));
}

Shapes broadcastShapeOfInputs(const ShapeContext& context) {
    PartialShape shape = context.input(0);
    for (int index = 1; index < context.inputCount(); ++index)
        shape = broadcastShapes(shape, context.input(index));
    return {shape};
}

Gradients throughBackwardOp(GradientContext& context) {
    const std::string type = fmt::format("{}Grad", context.node().type());
    return {context.op(type, {context.output(), context.upstream()})};
}

Tensor zipRuns(const Tensor& x, const Tensor& y, DType resultDType, ZipRun zip) {
    require(x.dtype() == y.dtype(), "{} and {} values cannot be combined.", x.dtype(), y.dtype());
    const Broadcast broadcast(x.shape(), y.shape());
    Tensor result(resultDType, broadcast.shape());
    broadcast.forEachRun([&](const Broadcast::Run& run) {
        zip(x.buffer()->data(), y.buffer()->data(), result.buffer()->data(), run);
    });
    return result;
}

void runMap(KernelContext& context, std::initializer_list<TypedMap> choices) {
    const Tensor x = widenedInput(context, 0);
    setNarrowedOutput(context, choose(choices, x.dtype())(x));
}

void runZip(KernelContext& context, std::initializer_list<TypedZip> choices) {
    const Tensor x = widenedInput(context, 0);
    setNarrowedOutput(context, choose(choices, x.dtype())(x, widenedInput(context, 1)));
}

} // namespace flowstep
