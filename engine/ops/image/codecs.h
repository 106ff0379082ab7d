#pragma once

#include "engine/tensor/tensor.h"

// Image files to and from tensors of shape [height, width, channels]. A `channels` of 0 keeps the
// file's own. Bad data fails with InvalidArgument.
namespace flowstep {

bool isPng(std::string_view bytes);
/// `dtype` is uint8 or uint16.
Tensor decodePng(std::string_view bytes, int channels, DType dtype);
/// `compression` is zlib's level, or -1 for its default.
std::string encodePng(const Tensor& image, int compression = -1);

struct JpegReading {
    int channels = 0;
    int shrinkage = 1;
    bool smoothsChroma = true;
    bool isAccurate = false;
    bool recoversTruncated = false;
    float leastFraction = 1; ///< Of the rows, which a file must have if it is not to be recovered.
};

struct JpegWriting {
    std::int64_t quality = 95;
    bool optimizesSize = false;
    bool isProgressive = false;
    bool shrinksChroma = true;
    bool measuresInInches = true;
    std::uint16_t xDensity = 300;
    std::uint16_t yDensity = 300;
    std::string xmpMetadata;
};

bool isJpeg(std::string_view bytes);
Shape jpegShape(std::string_view bytes);
Tensor decodeJpeg(std::string_view bytes, const JpegReading& options);
std::string encodeJpeg(const Tensor& image, const JpegWriting& options);

} // namespace flowstep
