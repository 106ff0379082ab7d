#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

/// Fails with ValueError unless it may be one image, of rank 3, or a batch of them.
bool isBatch(Output images);
void requireKnownRank(Output images);
/// The asserts that it has three axes or more, none of them empty. What the static shape settles
/// needs none, and fails with ValueError.
Nodes imageChecks(Builder& b, Output images);
/// The images, once those checks have passed.
Output checkedImages(Builder& b, const Operand& images);
Output checkedGrayImages(Builder& b, Output images);

/// Calls `change` on a batch; a single image goes as a batch of one.
template <class Change>
Output asBatch(Builder& b, Output images, Change change) {
    if (isBatch(images))
        return change(images);
    const Output changed = change(b.op("ExpandDims", {images, 0}));
    return b.op("Squeeze", {changed}, {{"squeeze_dims", Ints{0}}});
}

} // namespace flowstep::library
