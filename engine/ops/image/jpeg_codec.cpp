#include "engine/ops/image/codecs.h"

#include <array>
#include <cstdio> // jpeglib.h needs FILE.
#include <jpeglib.h>

namespace flowstep {
namespace {

[[noreturn]] void reportJpegError(j_common_ptr codec) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    codec->err->format_message(codec, message.data());
    fail(ErrorCode::InvalidArgument, "Invalid JPEG: {}.", message.data());
}

/// libjpeg's state for one file, freed however the work ends.
template <class State>
struct Jpeg : State {
    Jpeg() : State{} {
        this->err = jpeg_std_error(&errors);
        errors.error_exit = reportJpegError;
        // Cameras and editors leave many small flaws that only earn a warning.
        errors.output_message = [](j_common_ptr) {};
    }
    ~Jpeg() { jpeg_destroy(reinterpret_cast<j_common_ptr>(static_cast<State*>(this))); }
    Jpeg(const Jpeg&) = delete;
    Jpeg& operator=(const Jpeg&) = delete;

    jpeg_error_mgr errors{};
};

/// Where the bytes run out, its calls give up, and tell how far they came.
struct JpegDecoder : Jpeg<jpeg_decompress_struct> {
    JpegDecoder(std::string_view bytes, bool recovers) : mayAddEnd(recovers) {
        jpeg_create_decompress(this);
        source.next_input_byte = reinterpret_cast<const JOCTET*>(bytes.data());
        source.bytes_in_buffer = bytes.size();
        source.init_source = source.term_source = [](j_decompress_ptr) {};
        source.fill_input_buffer = refill;
        source.skip_input_data = skip;
        source.resync_to_restart = jpeg_resync_to_restart;
        src = &source;
        monitor.progress_monitor = limitScans;
        progress = &monitor;
        require(jpeg_read_header(this, TRUE) == JPEG_HEADER_OK,
                "Invalid JPEG: its header cannot be read.");
    }

    int channels() const { return std::min(num_components, 3); }
    bool hasInks() const { return jpeg_color_space == JCS_CMYK || jpeg_color_space == JCS_YCCK; }

    /// To recover, TensorFlow offers what is left of an unfinished block again, and then an end
    /// marker. That decides the pixels next to the break.
    static boolean refill(j_decompress_ptr state) {
        static constexpr std::array<JOCTET, 2> endMarker{0xFF, JPEG_EOI};
        auto& decoder = *static_cast<JpegDecoder*>(state);
        if (!decoder.mayAddEnd)
            return FALSE;
        constexpr int maxRefills = 1'000'000;
        require(++decoder.refillCount <= maxRefills, "Invalid JPEG: it cannot be recovered.");
        if (decoder.source.bytes_in_buffer == 0) {
            decoder.source.next_input_byte = endMarker.data();
            decoder.source.bytes_in_buffer = endMarker.size();
            decoder.mayAddEnd = false;
        }
        return TRUE;
    }

    static void skip(j_decompress_ptr state, long count) {
        const auto skipped =
            std::min<std::size_t>(std::max(count, 0L), state->src->bytes_in_buffer);
        state->src->next_input_byte += skipped;
        state->src->bytes_in_buffer -= skipped;
    }

    /// A small file with very many scans would take hours.
    static void limitScans(j_common_ptr state) {
        constexpr int maxScans = 500;
        require(reinterpret_cast<j_decompress_ptr>(state)->input_scan_number <= maxScans,
                "Invalid JPEG: it has more than {} scans.", maxScans);
    }

    jpeg_source_mgr source{};
    jpeg_progress_mgr monitor{};
    bool mayAddEnd;
    int refillCount = 0;
};

struct JpegEncoder : Jpeg<jpeg_compress_struct> {
    JpegEncoder() {
        jpeg_create_compress(this);
        target.init_destination = [](j_compress_ptr state) { grow(state); };
        target.empty_output_buffer = grow;
        target.term_destination = [](j_compress_ptr state) {
            std::string& bytes = static_cast<JpegEncoder*>(state)->file;
            bytes.resize(bytes.size() - state->dest->free_in_buffer);
        };
        dest = &target;
    }

    static boolean grow(j_compress_ptr state) {
        constexpr std::size_t leastRoom = 4096;
        std::string& bytes = static_cast<JpegEncoder*>(state)->file;
        const std::size_t used = bytes.size();
        bytes.resize(2 * used + leastRoom);
        state->dest->next_output_byte = reinterpret_cast<JOCTET*>(&bytes[used]);
        state->dest->free_in_buffer = bytes.size() - used;
        return TRUE;
    }

    jpeg_destination_mgr target{};
    std::string file;
};

JSAMPROW scanlineOf(const Tensor& image, std::int64_t row) {
    return static_cast<JSAMPROW>(image.buffer()->data()) + row * image.dim(1) * image.dim(2);
}

/// Adobe's files for print hold how little there is of each ink, and others how much.
Tensor lightOf(const Tensor& inks, bool isInverted) {
    Tensor image(DType::UInt8, {inks.dim(0), inks.dim(1), 3});
    const auto pixels = inks.values<std::uint8_t>();
    const auto lack = [&](int ink) { return isInverted ? ink : 255 - ink; };
    for (std::size_t index = 0; std::uint8_t & value : image.mutableValues<std::uint8_t>()) {
        const auto pixel = pixels.subspan(index / 3 * 4);
        value = lack(pixel[index++ % 3]) * lack(pixel[3]) / 255;
    }
    return image;
}

/// Rows that the file lacks repeat the one above if it is to be recovered, and else stay black.
void readScanlines(JpegDecoder& decoder, const Tensor& image, const JpegReading& options) {
    std::int64_t count = 0;
    for (; count < image.dim(0); ++count)
        if (JSAMPROW row = scanlineOf(image, count); jpeg_read_scanlines(&decoder, &row, 1) == 0)
            break;
    const float fraction = static_cast<float>(count) / static_cast<float>(image.dim(0));
    require(options.recoversTruncated || fraction >= std::min(options.leastFraction, 1.0F),
            "Invalid JPEG: the data ends after {} of {} rows.", count, image.dim(0));
    for (; options.recoversTruncated && count > 0 && count < image.dim(0); ++count)
        std::copy(scanlineOf(image, count - 1), scanlineOf(image, count), scanlineOf(image, count));
}

void writeXmp(JpegEncoder& encoder, const std::string& metadata) {
    const std::string segment = "http://ns.adobe.com/xap/1.0/" + std::string(1, '\0') + metadata;
    jpeg_write_marker(&encoder, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(segment.data()),
                      segment.size());
}

} // namespace

bool isJpeg(std::string_view bytes) {
    return bytes.starts_with("\xFF\xD8\xFF");
}

Shape jpegShape(std::string_view bytes) {
    const JpegDecoder decoder(bytes, false);
    return {decoder.image_height, decoder.image_width, decoder.num_components};
}

Tensor decodeJpeg(std::string_view bytes, const JpegReading& options) {
    JpegDecoder decoder(bytes, options.recoversTruncated);
    const int channels = options.channels > 0 ? options.channels : decoder.channels();
    require(channels == 1 || channels == 3, "A JPEG gives 1 or 3 channels, not {}.", channels);
    const bool readsInks = decoder.hasInks() && channels == 3;
    decoder.out_color_space = readsInks ? JCS_CMYK : channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    decoder.scale_denom = options.shrinkage;
    decoder.do_fancy_upsampling = options.smoothsChroma ? TRUE : FALSE;
    decoder.dct_method = options.isAccurate ? JDCT_ISLOW : JDCT_IFAST;
    jpeg_calc_output_dimensions(&decoder);
    const Shape shape{decoder.output_height, decoder.output_width, decoder.output_components};
    constexpr std::int64_t maxBytes = 1 << 29;
    require(shape.elementCount() < maxBytes, "A JPEG of shape {} is too large.", shape);
    require(jpeg_start_decompress(&decoder) == TRUE, "Invalid JPEG: the data ends too early.");
    Tensor image = Tensor::zeros(DType::UInt8, shape);
    readScanlines(decoder, image, options);
    return readsInks ? lightOf(image, decoder.saw_Adobe_marker == TRUE) : image;
}

std::string encodeJpeg(const Tensor& image, const JpegWriting& options) {
    require(image.rank() == 3 && (image.dim(2) == 1 || image.dim(2) == 3),
            "A JPEG needs pixels of 1 or 3 channels, not shape {}.", image.shape());
    require(0 <= options.quality && options.quality <= 100, "The quality must be from 0 to 100.");
    if (image.size() == 0 || std::max(image.dim(0), image.dim(1)) > JPEG_MAX_DIMENSION)
        fail(ErrorCode::Internal, "A JPEG needs 1 to {} rows and columns, not shape {}.",
             JPEG_MAX_DIMENSION, image.shape());
    JpegEncoder encoder;
    encoder.image_height = image.dim(0);
    encoder.image_width = image.dim(1);
    encoder.input_components = static_cast<int>(image.dim(2));
    encoder.in_color_space = image.dim(2) == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, static_cast<int>(options.quality), TRUE);
    encoder.optimize_coding = options.optimizesSize ? TRUE : FALSE;
    encoder.density_unit = options.measuresInInches ? 1 : 2;
    encoder.X_density = options.xDensity;
    encoder.Y_density = options.yDensity;
    if (options.isProgressive)
        jpeg_simple_progression(&encoder);
    if (!options.shrinksChroma)
        encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&encoder, TRUE);
    if (!options.xmpMetadata.empty())
        writeXmp(encoder, options.xmpMetadata);
    for (std::int64_t index = 0; index < image.dim(0); ++index) {
        JSAMPROW row = scanlineOf(image, index);
        jpeg_write_scanlines(&encoder, &row, 1);
    }
    jpeg_finish_compress(&encoder);
    return std::move(encoder.file);
}

} // namespace flowstep
