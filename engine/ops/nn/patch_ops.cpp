// The ops that tell which pixels lie under a window.
#include "engine/ops/array/array_support.h"
#include "engine/ops/nn/nn_ops.h"
#include "engine/ops/nn/window.h"

#include <algorithm>

namespace flowstep {
namespace {

using namespace nn;

Window windowOf(const ShapeContext& c, std::string_view sizeAttribute) {
    for (const std::string_view attribute : {sizeAttribute, std::string_view("strides")}) {
        const AxisSettings settings(c.node(), attribute);
        require(settings.batch == 1 && settings.channels == 1,
                "{} must be 1 for the batch and the channels.", attribute);
    }
    const AxisSettings size(c.node(), sizeAttribute);
    return {c, c.input(0).withRank(4), size.rows, size.columns};
}

Shapes patchesShape(const ShapeContext& c) {
    const Window w = windowOf(c, "ksizes");
    return {w.outputShape(array::productOf(w.channels, w.rows.size * w.columns.size))};
}

void extractPatches(KernelContext& k) {
    Tensor patches = Tensor::zeros(k.outputDType(0), k.inferShape());
    const Window w = windowOf(ShapeContext(k.node(), &k), "ksizes");
    for (std::int64_t pixel = 0; pixel * patches.dim(3) < patches.size(); ++pixel)
        w.forTaps(pixel, [&](std::int64_t source, std::int64_t tap) {
            copyElements(k.input(0), source * w.channels, patches,
                         pixel * patches.dim(3) + tap * w.channels, w.channels);
        });
    k.setOutput(0, std::move(patches));
}

/// The same op on the elements' numbers tells where each gradient belongs. The padding has 0.
Gradients patchesGradient(GradientContext& c) {
    Builder& b = c.builder();
    const Output shape = compose::shapeOf(b, c.input(0));
    const Output count = compose::sizeOf(b, c.input(0));
    const Output numbers = compose::reshape(b, compose::range(b, 1, add(b, count, 1)), shape);
    Attrs settings;
    for (const char* name : {"ksizes", "strides", "rates", "padding"})
        settings.set(name, *c.node().attrs.find(name));
    const Output places = sub(b, c.op("ExtractImagePatches", {numbers}, settings), 1);
    return {compose::reshape(b, c.op("UnsortedSegmentSum", {c.upstream(), places, count}), shape)};
}

/// The elements of the images that one step of `argmax` counts through.
std::int64_t countedSize(const KernelContext& k) {
    const Tensor& images = k.input(0);
    return k.attr<bool>("include_batch_in_index") ? images.size()
                                                  : images.shape().from(1).elementCount();
}

void poolWithArgmax(KernelContext& k) {
    const Shape shape = k.inferShape();
    const Window w = windowOf(ShapeContext(k.node(), &k), "ksize");
    const Tensor images = k.input(0).cast(DType::Float64);
    const auto values = images.values<double>();
    Ints winners(shape.elementCount(), -1);
    for (std::int64_t pixel = 0; pixel * w.channels < std::ssize(winners); ++pixel)
        w.forTaps(pixel, [&](std::int64_t source, auto) {
            for (std::int64_t channel = 0; channel < w.channels; ++channel) {
                std::int64_t& winner = winners[pixel * w.channels + channel];
                const std::int64_t rival = source * w.channels + channel;
                winner = winner < 0 || values[rival] > values[winner] ? rival : winner;
            }
        });
    k.setOutput(0, takeAlong(k.input(0).reshaped({images.size()}), 0, winners).reshaped(shape));
    for (std::int64_t& winner : winners)
        winner %= countedSize(k);
    k.setOutput(1, Tensor::vector(winners).reshaped(shape).cast(k.outputDType(1)));
}

void routeByArgmax(KernelContext& k) {
    Tensor result = Tensor::zeros(k.outputDType(0), k.inferShape());
    const std::int64_t counted = countedSize(k);
    const std::int64_t perImage = k.input(2).shape().from(1).elementCount();
    Ints places = k.input(2).toInts();
    for (std::int64_t index = 0; std::int64_t & place : places) {
        require(0 <= place && place < counted, "The position {} lies outside the images.", place);
        place += counted == result.size() ? 0 : index++ / perImage * counted;
    }
    array::combineRows(array::Combine::Add, result, places, k.input(1));
    k.setOutput(0, std::move(result));
}

PartialShape pooledShape(const ShapeContext& c) {
    const Window w = windowOf(c, "ksize");
    return w.outputShape(w.channels);
}

} // namespace

void addPatchOps(OpRegistry& registry) {
    for (const OpDef& op : std::initializer_list<OpDef>{
             {"ExtractImagePatches", "Lays the pixels under each window side by side, as channels.",
              "images: T -> patches: T",
              "ksizes: list(int) >= 4; strides: list(int) >= 4; rates: list(int) >= 4; T: {real}; "
              "padding: string {SAME, VALID}",
              patchesShape, extractPatches, patchesGradient},
             {"MaxPoolWithArgmax",
              "Keeps the largest value in each window, and tells where it was.",
              "input: T -> output: T, argmax: Targmax",
              "ksize: list(int) >= 4; strides: list(int) >= 4; Targmax: {index} = int64; padding: "
              "string {SAME, VALID}; include_batch_in_index: bool = false; T: {real}",
              [](const ShapeContext& c) { return Shapes(2, pooledShape(c)); }, poolWithArgmax,
              [](GradientContext& c) {
                  return Gradients{c.op("MaxPoolGradWithArgmax",
                                        {c.input(0), c.upstream(), c.output(1)}, c.node().attrs)};
              }},
             {"MaxPoolGradWithArgmax", "Sends each window's gradient to the place that is given.",
              "input: T, grad: T, argmax: Targmax -> output: T",
              "ksize: list(int) >= 4; strides: list(int) >= 4; padding: string {SAME, VALID}; "
              "include_batch_in_index: bool = false; Targmax: {index}; T: {real}",
              [](const ShapeContext& c) {
                  pooledShape(c).merged(c.input(1)).merged(c.input(2));
                  return Shapes{c.input(0).withRank(4)};
              },
              routeByArgmax}})
        registry.add(op);
}

} // namespace flowstep
