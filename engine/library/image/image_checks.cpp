#include "engine/library/image/image_checks.h"

#include "engine/library/array/generators.h"
#include "engine/library/array/slicing.h"
#include "engine/library/core/grouping.h"
#include "engine/library/flow/assertions.h"

#include <algorithm>

namespace flowstep::library {
namespace {

const Node& assertThreeAxes(Builder& b, Output images) {
    return assertRelation(b, Relation::GreaterEqual, rankOf(b, images), 3,
                          {"An image needs a height, a width and channels."});
}

} // namespace

bool isBatch(Output images) {
    const int rank = images.shape().rank();
    if (rank != -1 && rank != 3 && rank != 4)
        fail(ErrorCode::Value, "An image must have 3 axes, or a batch of them 4, not shape {}.",
             images.shape());
    return rank == 4;
}

void requireKnownRank(Output images) {
    if (!images.shape().hasRank())
        fail(ErrorCode::Value, "The rank of the images is not known. Give it with set_shape.");
}

Output checkedGrayImages(Builder& b, Output images) {
    const PartialShape& shape = images.shape();
    if ((shape.hasRank() && shape.rank() < 2) || (shape.isFullyKnown() && shape.dim(-1) != 1))
        fail(ErrorCode::Value, "Gray images have pixels of 1 channel, not shape {}.", shape);
    if (shape.isFullyKnown())
        return withDependencies(b, {}, images);
    const Node& isGray = assertRelation(b, Relation::Equal, itemOf(b, shapeOf(b, images), -1), 1,
                                        {"Gray images have 1 channel."});
    return withDependencies(b, {&isGray, &assertThreeAxes(b, images)}, images);
}

Nodes imageChecks(Builder& b, Output images) {
    const PartialShape& shape = images.shape();
    if (shape.hasRank() && (shape.rank() < 3 || std::ranges::count(shape.dims(), 0) > 0))
        fail(ErrorCode::Value, "An image needs a height, a width and channels, not shape {}.",
             shape);
    if (shape.isFullyKnown())
        return {};
    const Node& hasPixels =
        assertSign(b, Relation::Greater, shapeOf(b, images),
                   {.data = Operands{"An image cannot have an empty axis."}}, "assert_positive");
    return {&hasPixels, &assertThreeAxes(b, images)};
}

Output checkedImages(Builder& b, const Operand& images) {
    const Output tensor = b.tensor(images, DType::Invalid, "image");
    return withDependencies(b, imageChecks(b, tensor), tensor);
}

} // namespace flowstep::library
