#pragma once

#include "engine/library/core/random_seed.h"
#include "engine/ops/image/resampling.h"

// `images` is one image, [height, width, channels], or a batch of them.
namespace flowstep::library {

Output cropToBox(Builder& b, const Operand& images, const Operand& top, const Operand& left,
                 const Operand& height, const Operand& width);
/// Puts the images at an offset in black ones of the given size.
Output padToBox(Builder& b, const Operand& images, const Operand& top, const Operand& left,
                const Operand& height, const Operand& width);
/// Crops or pads evenly at both ends of each axis.
Output cropOrPad(Builder& b, const Operand& images, const Operand& height, const Operand& width);
Output centralCrop(Builder& b, const Operand& images, double fraction);
/// Works on a tensor of any rank.
Output randomCrop(Builder& b, const Operand& x, const Operand& size, Seed seed = {},
                  const Name& name = {});

struct ResizeOptions {
    /// Empty if the program gave no valid one, which fails only where the size changes.
    std::optional<ResizeMethod> method = ResizeMethod::Bilinear;
    bool alignsCorners = false;
    bool keepsAspect = false; ///< If so, the result fits into the size but need not fill it.
};

Output resizeImages(Builder& b, const Operand& images, const Operand& size,
                    const ResizeOptions& options = {}, const Name& name = {});
/// Resizes without distortion, and pads the rest.
Output resizeWithPad(Builder& b, const Operand& images, const Operand& height, const Operand& width,
                     const ResizeOptions& options = {});

} // namespace flowstep::library
