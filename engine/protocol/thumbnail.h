// The tiny picture that a recording keeps of a tensor that looks like a picture, or a batch of
// them.
#pragma once

#include "engine/tensor/tensor.h"

#include <optional>
#include <string>

namespace flowstep {

struct ThumbnailSize {
    int height = 0;
    int width = 0;
    int channels = 1; ///< 1 for grey, or 3 for red, green and blue.

    std::size_t bytes() const { return std::size_t{1} * height * width * channels; }
};

/// Gives nothing unless the shape is [height, width, channels] or a batch of such, with the sizes
/// that pictures have.
std::optional<ThumbnailSize> thumbnailSizeFor(DType dtype, const Shape& shape);

/// Of the first picture, row by row, from black for the tensor's least value to white for its
/// greatest. It is empty for a tensor that is no picture.
std::string thumbnailOf(const Tensor& tensor);

} // namespace flowstep
