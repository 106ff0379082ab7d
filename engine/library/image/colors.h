#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

/// Integer images span their dtype's range, and floating ones 0 to 1.
Output convertImageDType(Builder& b, const Operand& images, DType dtype, bool saturates = false,
                         const Name& name = {});
/// Gives each image mean 0 and variance 1.
Output standardizeImages(Builder& b, const Operand& images);
Output rgbToGrayscale(Builder& b, const Operand& images, const Name& name = {});
Output grayscaleToRgb(Builder& b, const Operand& images, const Name& name = {});

// These compute in floating point, and give the dtype that they were given.
Output adjustBrightness(Builder& b, const Operand& images, const Operand& delta);
Output adjustContrast(Builder& b, const Operand& images, const Operand& factor);
Output adjustHue(Builder& b, const Operand& images, const Operand& delta, const Name& name = {});
Output adjustSaturation(Builder& b, const Operand& images, const Operand& factor,
                        const Name& name = {});
Output adjustGamma(Builder& b, const Operand& images, const Operand& gamma, const Operand& gain);

/// For each image, the sum of the differences between neighbouring pixels.
Output totalVariation(Builder& b, const Operand& images, const Name& name = {});

} // namespace flowstep::library
