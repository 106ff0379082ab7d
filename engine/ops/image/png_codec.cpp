#include "engine/ops/image/codecs.h"

#include <png.h>

#include <array>

namespace flowstep {
namespace {

[[noreturn]] void reportError(png_structp, const char* message) {
    fail(ErrorCode::InvalidArgument, "Invalid PNG: {}.", message);
}

void ignoreWarning(png_structp, const char*) {}

/// libpng's state for one file, freed however the work ends.
template <bool reads>
struct Png {
    Png()
        : codec((reads ? png_create_read_struct : png_create_write_struct)(
              PNG_LIBPNG_VER_STRING, nullptr, reportError, ignoreWarning)),
          info(png_create_info_struct(codec)) {}
    ~Png() {
        if (reads)
            png_destroy_read_struct(&codec, &info, nullptr);
        else
            png_destroy_write_struct(&codec, &info);
    }
    Png(const Png&) = delete;
    Png& operator=(const Png&) = delete;

    png_structp codec;
    png_infop info;
};

void readBytes(png_structp codec, png_bytep target, std::size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(codec));
    if (rest.copy(reinterpret_cast<char*>(target), count) < count)
        png_error(codec, "the data ends too early");
    rest.remove_prefix(count);
}

void writeBytes(png_structp codec, png_bytep source, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(codec))
        ->append(reinterpret_cast<char*>(source), count);
}

std::vector<png_bytep> rowsOf(const Tensor& image) {
    std::vector<png_bytep> rows(image.dim(0));
    for (std::size_t row = 0; row < rows.size(); ++row)
        rows[row] = static_cast<png_bytep>(image.buffer()->data()) +
                    row * (image.bytes().size() / rows.size());
    return rows;
}

int ownChannels(const Png<true>& png) {
    if (png_get_color_type(png.codec, png.info) != PNG_COLOR_TYPE_PALETTE)
        return png_get_channels(png.codec, png.info);
    return png_get_valid(png.codec, png.info, PNG_INFO_tRNS) != 0 ? 4 : 3;
}

void convertWhileReading(const Png<true>& png, int channels, DType dtype) {
    // The alpha that TensorFlow adds is the largest value of the file's own depth, such as 1.
    const int depth = png_get_bit_depth(png.codec, png.info);
    const png_uint_32 opaque = depth < 8 ? ((1U << depth) - 1) * 0x101 : 0xFFFF;
    png_set_expand(png.codec);
    if (dtype == DType::UInt16) {
        png_set_expand_16(png.codec);
        png_set_swap(png.codec);
    } else {
        png_set_strip_16(png.codec);
    }
    if (channels % 2 == 0)
        png_set_add_alpha(png.codec, opaque, PNG_FILLER_AFTER);
    else
        png_set_strip_alpha(png.codec);
    if (channels >= 3)
        png_set_gray_to_rgb(png.codec);
    else if ((png_get_color_type(png.codec, png.info) & PNG_COLOR_MASK_COLOR) != 0)
        png_set_rgb_to_gray(png.codec, PNG_ERROR_ACTION_NONE, 0.299, 0.587);
    png_set_interlace_handling(png.codec);
    png_read_update_info(png.codec, png.info);
}

} // namespace

bool isPng(std::string_view bytes) {
    return bytes.starts_with("\x89PNG\r\n\x1a\n");
}

Tensor decodePng(std::string_view bytes, int channels, DType dtype) {
    const Png<true> png;
    png_set_read_fn(png.codec, &bytes, readBytes);
    png_read_info(png.codec, png.info);
    convertWhileReading(png, channels > 0 ? channels : ownChannels(png), dtype);
    Tensor image(dtype,
                 {png_get_image_height(png.codec, png.info),
                  png_get_image_width(png.codec, png.info), png_get_channels(png.codec, png.info)});
    png_read_image(png.codec, rowsOf(image).data());
    png_read_end(png.codec, nullptr);
    return image;
}

std::string encodePng(const Tensor& image, int compression) {
    constexpr std::array colorTypes{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                    PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    require(image.rank() == 3 && image.size() > 0 && image.dim(2) <= 4,
            "A PNG needs some pixels of 1 to 4 channels, not shape {}.", image.shape());
    require(-1 <= compression && compression <= 9, "The compression must be from -1 to 9.");
    std::string bytes;
    const Png<false> png;
    png_set_write_fn(png.codec, &bytes, writeBytes, [](png_structp) {});
    png_set_compression_level(png.codec, compression);
    png_set_IHDR(png.codec, png.info, image.dim(1), image.dim(0),
                 8 * static_cast<int>(byteWidth(image.dtype())), colorTypes[image.dim(2) - 1],
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png.codec, png.info);
    png_set_swap(png.codec);
    png_write_image(png.codec, rowsOf(image).data());
    png_write_end(png.codec, nullptr);
    return bytes;
}

} // namespace flowstep
