#pragma once

#include "engine/library/core/random_seed.h"

// `images` is one image, [height, width, channels], or a batch of them.
namespace flowstep::library {

/// With `isSideways` left and right swap, and otherwise top and bottom.
Output flipImages(Builder& b, const Operand& images, bool isSideways);
/// Flips each image with a chance of one half.
Output randomlyFlipImages(Builder& b, const Operand& images, bool isSideways, Seed seed = {});
Output transposeImages(Builder& b, const Operand& images, const Name& name = {});
/// Turns anticlockwise by a number of quarters.
Output rotateImages(Builder& b, const Operand& images, const Operand& quarters,
                    const Name& name = {});

} // namespace flowstep::library
