#include "engine/ops/image/codecs.h"

#include <turbojpeg.h>

namespace flowstep {
namespace {

using Codec = std::unique_ptr<void, decltype(&tjDestroy)>;

const unsigned char* dataOf(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

/// Cameras and editors leave many small flaws that only earn a warning; missing rows are no such.
void check(const Codec& codec, int status, bool acceptsTruncated = false) {
    if (status == 0)
        return;
    const bool isWarning = tjGetErrorCode(codec.get()) == TJERR_WARNING;
    const std::string_view message = tjGetErrorStr2(codec.get());
    require(isWarning && (acceptsTruncated || !message.starts_with("Premature end")),
            "Invalid JPEG: {}.", message);
}

struct Header {
    Header(const Codec& codec, std::string_view bytes) {
        int subsampling = 0;
        // Subsampling that has no name is reported as an error, though the rest was read.
        tjDecompressHeader3(codec.get(), dataOf(bytes), bytes.size(), &width, &height, &subsampling,
                            &colorSpace);
        require(width > 0 && height > 0, "Invalid JPEG: its header cannot be read.");
    }
    int channels() const { return colorSpace == TJCS_GRAY ? 1 : 3; }
    bool hasInks() const { return colorSpace == TJCS_CMYK || colorSpace == TJCS_YCCK; }

    int width = 0;
    int height = 0;
    int colorSpace = TJCS_RGB;
};

/// Files for print hold how little there is of each ink.
Tensor lightOf(const Tensor& inks) {
    Tensor image(DType::UInt8, {inks.dim(0), inks.dim(1), 3});
    const auto pixels = inks.values<std::uint8_t>();
    for (std::size_t index = 0; std::uint8_t & value : image.mutableValues<std::uint8_t>()) {
        const auto pixel = pixels.subspan(index / 3 * 4);
        value = pixel[index++ % 3] * pixel[3] / 255;
    }
    return image;
}

void writeDensity(std::string& file, const JpegWriting& options) {
    constexpr std::size_t unitOffset = 13;
    std::size_t offset = unitOffset;
    for (const int byte : {options.measuresInInches ? 1 : 2, options.xDensity >> 8,
                           options.xDensity & 0xFF, options.yDensity >> 8, options.yDensity & 0xFF})
        file.at(offset++) = static_cast<char>(byte);
}

} // namespace

bool isJpeg(std::string_view bytes) {
    return bytes.starts_with("\xFF\xD8\xFF");
}

Shape jpegShape(std::string_view bytes) {
    const Header header(Codec(tjInitDecompress(), tjDestroy), bytes);
    return {header.height, header.width, header.channels()};
}

Tensor decodeJpeg(std::string_view bytes, const JpegReading& options) {
    const Codec codec(tjInitDecompress(), tjDestroy);
    const Header header(codec, bytes);
    const int channels = options.channels > 0 ? options.channels : header.channels();
    require(channels == 1 || channels == 3, "A JPEG gives 1 or 3 channels, not {}.", channels);
    const bool readsInks = header.hasInks() && channels == 3;
    const int format = readsInks ? TJPF_CMYK : channels == 1 ? TJPF_GRAY : TJPF_RGB;
    const tjscalingfactor scale{1, options.shrinkage};
    const int width = TJSCALED(header.width, scale);
    const int height = TJSCALED(header.height, scale);
    const int flags = TJFLAG_LIMITSCANS | (options.smoothsChroma ? 0 : TJFLAG_FASTUPSAMPLE) |
                      (options.isAccurate ? TJFLAG_ACCURATEDCT : TJFLAG_FASTDCT);
    Tensor image = Tensor::zeros(DType::UInt8, {height, width, tjPixelSize[format]});
    check(codec,
          tjDecompress2(codec.get(), dataOf(bytes), bytes.size(),
                        image.mutableValues<std::uint8_t>().data(), width, 0, height, format,
                        flags),
          options.acceptsTruncated);
    return readsInks ? lightOf(image) : image;
}

std::string encodeJpeg(const Tensor& image, const JpegWriting& options) {
    constexpr std::int64_t maxSide = 65'500;
    require(image.rank() == 3 && image.size() > 0 && (image.dim(2) == 1 || image.dim(2) == 3) &&
                image.dim(0) <= maxSide && image.dim(1) <= maxSide,
            "A JPEG needs 1 to {} rows and columns, and 1 or 3 channels, not shape {}.", maxSide,
            image.shape());
    require(0 <= options.quality && options.quality <= 100, "The quality must be from 0 to 100.");
    const int height = static_cast<int>(image.dim(0));
    const int width = static_cast<int>(image.dim(1));
    const bool isGray = image.dim(2) == 1;
    const int subsampling = isGray ? TJSAMP_GRAY : options.shrinksChroma ? TJSAMP_420 : TJSAMP_444;
    const int flags =
        TJFLAG_NOREALLOC | TJFLAG_ACCURATEDCT | (options.isProgressive ? TJFLAG_PROGRESSIVE : 0);

    const Codec codec(tjInitCompress(), tjDestroy);
    unsigned long size = tjBufSize(width, height, subsampling);
    std::string file(size, '\0');
    auto* target = reinterpret_cast<unsigned char*>(file.data());
    check(codec, tjCompress2(codec.get(), image.values<std::uint8_t>().data(), width, 0, height,
                             isGray ? TJPF_GRAY : TJPF_RGB, &target, &size, subsampling,
                             options.quality, flags));
    writeDensity(file, options);
    return file.substr(0, size);
}

} // namespace flowstep
