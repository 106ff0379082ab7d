#include "engine/ops/image/codecs.h"
#include "engine/ops/image/image_ops.h"
#include "engine/ops/op_support.h"

namespace flowstep {
namespace {

Shapes decodedShape(const ShapeContext& c) {
    c.input(0).withRank(0);
    const auto channels = c.attr<std::int64_t>("channels");
    require(channels >= 0, "An image cannot have {} channels.", channels);
    return {{unknownSize, unknownSize, channels > 0 ? channels : unknownSize}};
}

JpegReading jpegReadingOf(const KernelContext& k, int channels) {
    if (k.node().type() != "DecodeJpeg")
        return {.channels = channels};
    const auto ratio = k.attr<std::int64_t>("ratio");
    require(ratio == 1 || ratio == 2 || ratio == 4 || ratio == 8,
            "The ratio must be 1, 2, 4 or 8, not {}.", ratio);
    const auto& method = k.attr<std::string>("dct_method");
    require(method.empty() || method == "INTEGER_FAST" || method == "INTEGER_ACCURATE",
            "The dct_method must be INTEGER_FAST or INTEGER_ACCURATE, not '{}'.", method);
    return {.channels = channels,
            .shrinkage = static_cast<int>(ratio),
            .smoothsChroma = k.attr<bool>("fancy_upscaling"),
            .isAccurate = method == "INTEGER_ACCURATE",
            .recoversTruncated = k.attr<bool>("try_recover_truncated"),
            .leastFraction = static_cast<float>(k.attr<double>("acceptable_fraction"))};
}

/// The bytes decide the format, whichever the op is named after.
void decode(KernelContext& k) {
    k.validate();
    const auto& bytes = k.input(0).item<std::string>();
    const auto channels = k.attr<std::int64_t>("channels");
    require(channels <= 4 && channels != 2, "channels must be 0, 1, 3 or 4, not {}.", channels);
    const JpegReading reading = jpegReadingOf(k, static_cast<int>(channels));
    if (bytes.starts_with("GIF8"))
        fail(ErrorCode::Unimplemented, "Flowstep cannot decode GIF files.");
    if (isPng(bytes))
        return k.setOutput(0, decodePng(bytes, static_cast<int>(channels), k.outputDType(0)));
    require(isJpeg(bytes), "These {} bytes are neither a JPEG nor a PNG file.", bytes.size());
    require(k.outputDType(0) == DType::UInt8, "A JPEG can only be decoded as uint8.");
    k.setOutput(0, decodeJpeg(bytes, reading));
}

constexpr OpDef decodeJpegOp{
    .type = "DecodeJpeg",
    .explanation = "Turns the bytes of a JPEG file into rows of pixels.",
    .signature = "contents: string -> image: uint8",
    .attributes = "channels: int = 0; ratio: int = 1; fancy_upscaling: bool = true; "
                  "try_recover_truncated: bool = false; acceptable_fraction: float = 1; "
                  "dct_method: string =",
    .shape = decodedShape,
    .kernel = decode,
    .gradient = noGradient,
};

constexpr OpDef decodePngOp{
    .type = "DecodePng",
    .explanation = "Turns the bytes of a PNG file, or of a JPEG one, into rows of pixels.",
    .signature = "contents: string -> image: dtype",
    .attributes = "channels: int = 0; dtype: {uint8, uint16} = uint8",
    .shape = decodedShape,
    .kernel = decode,
    .gradient = noGradient,
};

// These two are in the graph of decode_image, and fail if its bytes lead to them.
constexpr OpDef decodeBmpOp{
    .type = "DecodeBmp",
    .explanation = "Turns the bytes of a BMP file into rows of pixels.",
    .signature = "contents: string -> image: uint8",
    .attributes = "channels: int = 0",
    .shape = decodedShape,
    .gradient = noGradient,
};

constexpr OpDef decodeGifOp{
    .type = "DecodeGif",
    .explanation = "Turns the bytes of a GIF file into one image per frame.",
    .signature = "contents: string -> image: uint8",
    .shape =
        [](const ShapeContext& c) {
            return Shapes{
                c.input(0).withRank(0).concatenated({unknownSize, unknownSize, unknownSize, 3})};
        },
    .gradient = noGradient,
};

constexpr OpDef jpegShapeOp{
    .type = "ExtractJpegShape",
    .explanation = "Reads the height, width and channels of a JPEG file without decoding it.",
    .signature = "contents: string -> image_shape: output_type",
    .attributes = "output_type: {index} = int32",
    .shape = [](const ShapeContext& c) { return Shapes{c.input(0).withRank(0).concatenated({3})}; },
    .kernel =
        [](KernelContext& k) {
            k.setOutput(
                0, Tensor::fromInts(jpegShape(k.input(0).item<std::string>()), k.outputDType(0)));
        },
    .gradient = noGradient,
};

Shapes encodedShape(const ShapeContext& c) {
    c.input(0).withRank(3);
    return scalarShapes(c);
}

void writeJpeg(KernelContext& k) {
    const auto number = [&](std::string_view name) { return k.attr<std::int64_t>(name); };
    k.validate();
    const auto& format = k.attr<std::string>("format");
    require(format.empty() || k.input(0).dim(2) == (format == "rgb" ? 3 : 1),
            "The format '{}' does not fit an image of shape {}.", format, k.input(0).shape());
    const JpegWriting options{
        .quality = number("quality"),
        .optimizesSize = k.attr<bool>("optimize_size"),
        .isProgressive = k.attr<bool>("progressive"),
        .shrinksChroma = k.attr<bool>("chroma_downsampling"),
        .measuresInInches = k.attr<std::string>("density_unit") == "in",
        .xDensity = static_cast<std::uint16_t>(number("x_density")),
        .yDensity = static_cast<std::uint16_t>(number("y_density")),
        .xmpMetadata = k.attr<std::string>("xmp_metadata"),
    };
    k.setOutput(0, Tensor::scalar(encodeJpeg(k.input(0), options)));
}

constexpr OpDef encodeJpegOp{
    .type = "EncodeJpeg",
    .explanation = "Compresses an image, with some loss, into the bytes of a JPEG file.",
    .signature = "image: uint8 -> contents: string",
    .attributes = "format: string {, grayscale, rgb} =; "
                  "quality: int = 95; progressive: bool = false; "
                  "optimize_size: bool = false; chroma_downsampling: bool = true; "
                  "density_unit: string {in, cm} = in; "
                  "x_density: int = 300; y_density: int = 300; "
                  "xmp_metadata: string =",
    .shape = encodedShape,
    .kernel = writeJpeg,
    .gradient = noGradient,
};

constexpr OpDef encodePngOp{
    .type = "EncodePng",
    .explanation = "Compresses an image, without loss, into the bytes of a PNG file.",
    .signature = "image: T -> contents: string",
    .attributes = "compression: int = -1; T: {uint8, uint16} = uint8",
    .shape = encodedShape,
    .kernel =
        [](KernelContext& k) {
            const auto level = static_cast<int>(k.attr<std::int64_t>("compression"));
            k.setOutput(0, Tensor::scalar(encodePng(k.input(0), level)));
        },
    .gradient = noGradient,
};

} // namespace

void addImageCodecOps(OpRegistry& registry) {
    for (const OpDef& op : {decodeJpegOp, decodePngOp, decodeBmpOp, decodeGifOp, jpegShapeOp,
                            encodeJpegOp, encodePngOp})
        registry.add(op);
}

} // namespace flowstep
