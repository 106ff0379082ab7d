#include "engine/library/image/image_checks.h"

#include "engine/library/array/generators.h"
#include "engine/library/core/grouping.h"
#include "engine/library/flow/assertions.h"
#include "engine/library/math/reductions.h"

#include <algorithm>

namespace flowstep::library {
namespace {

const Node& assertNotEmpty(Builder& b, Output images) {
    const Output sizes = shapeOf(b, images);
    const NameScope outer(b, {}, "assert_positive");
    const Output zero = b.tensor(0);
    const NameScope inner(b, {}, "assert_less");
    return assertTrue(b, reduce(b, "All", b.op("Less", {zero, sizes})),
                      {"An image cannot have an empty axis."});
}

const Node& assertThreeAxes(Builder& b, Output images) {
    const Output rank = rankOf(b, images);
    const NameScope scope(b, {}, "assert_greater_equal");
    const Output least = b.tensor(3, DType::Int32, "y");
    return assertTrue(b, reduce(b, "All", b.op("GreaterEqual", {rank, least})),
                      {"An image needs a height, a width and channels.", "Its rank is", rank,
                       "but must be at least", least});
}

} // namespace

bool isBatch(Output images) {
    const int rank = images.shape().rank();
    if (rank != -1 && rank != 3 && rank != 4)
        fail(ErrorCode::Value, "An image must have 3 axes, or a batch of them 4, not shape {}.",
             images.shape());
    return rank == 4;
}

Nodes imageChecks(Builder& b, Output images) {
    const PartialShape& shape = images.shape();
    if (shape.hasRank() && (shape.rank() < 3 || std::ranges::count(shape.dims(), 0) > 0))
        fail(ErrorCode::Value, "An image needs a height, a width and channels, not shape {}.",
             shape);
    if (shape.isFullyKnown())
        return {};
    return {&assertNotEmpty(b, images), &assertThreeAxes(b, images)};
}

Output checkedImages(Builder& b, const Operand& images) {
    const Output tensor = b.tensor(images, DType::Invalid, "image");
    return withDependencies(b, imageChecks(b, tensor), tensor);
}

} // namespace flowstep::library
