#include "engine/formats/image_feed.h"

#include "engine/formats/files.h"
#include "engine/formats/literal.h"
#include "engine/graph/builder.h"
#include "engine/graph/graph.h"
#include "engine/graph/kernel_context.h"
#include "engine/graph/signature.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace flowstep::formats {
namespace {

/// A pixel of 0 to 255 becomes `(pixel - mean) / spread`, for each colour.
struct PixelScaling {
    std::array<double, 3> mean{};
    std::array<double, 3> spread{1, 1, 1};
    bool putsBlueFirst = false;
};

struct ImageChoices {
    std::int64_t height = unknownSize;
    std::int64_t width = unknownSize;
    std::optional<PixelScaling> scaling;
};

PixelScaling scalingTo(double low, double high) {
    const double spread = 255 / (high - low);
    return {{-low * spread, -low * spread, -low * spread}, {spread, spread, spread}};
}

ImageChoices choicesIn(const std::string& text) {
    ImageChoices choices;
    const Strings words = absl::StrSplit(text, ' ', absl::SkipEmpty());
    for (const std::string& word : words) {
        double low = 0;
        double high = 0;
        if (RE2::FullMatch(word, R"((-?\d+(?:\.\d+)?)\.\.(-?\d+(?:\.\d+)?))", &low, &high) &&
            low != high)
            choices.scaling = scalingTo(low, high);
        else if (word == "imagenet")
            choices.scaling = {{123.675, 116.28, 103.53}, {58.395, 57.12, 57.375}};
        else if (word == "caffe")
            choices.scaling = {{123.68, 116.779, 103.939}, {1, 1, 1}, true};
        else
            require(RE2::FullMatch(word, R"(([1-9]\d{0,3})(?:x|×)([1-9]\d{0,3}))", &choices.height,
                                   &choices.width),
                    "'{}' is no size such as 224x224, and no scaling: 0..1, -1..1, 0..255, "
                    "imagenet or caffe.",
                    word);
    }
    return choices;
}

/// The number from 1 to 8 by which a camera says how its picture is to be turned and mirrored.
int orientationOf(std::string_view file) {
    constexpr std::string_view mark("Exif\0\0", 6);
    constexpr std::size_t orientationTag = 0x112;
    constexpr std::size_t entryBytes = 12;
    const std::size_t start = file.substr(0, 1 << 16).find(mark);
    const std::string_view exif = start == file.npos ? "" : file.substr(start + mark.size());
    const auto number = [&](std::size_t place, std::size_t width) {
        std::size_t value = 0;
        for (std::size_t byte = 0; byte < width && place + width <= exif.size(); ++byte)
            value = value << 8 | static_cast<std::uint8_t>(
                                     exif[place + (exif[0] == 'M' ? byte : width - 1 - byte)]);
        return value;
    };
    const std::size_t list = number(4, 4);
    for (std::size_t entry = 0; entry < number(list, 2); ++entry)
        if (const std::size_t place = list + 2 + entry * entryBytes;
            number(place, 2) == orientationTag)
            return static_cast<int>(number(place + 8, 2));
    return 1;
}

/// Uses the graph's own kernels, so the pixels are those that a program would get.
class ImageOps {
public:
    explicit ImageOps(const OpRegistry& registry) : m_graph(registry), m_builder(m_graph) {}

    Tensor apply(std::string_view type, const std::vector<Tensor>& inputs,
                 const Attrs& attrs = {}) {
        Operands operands;
        std::vector<Value> values;
        for (const Tensor& input : inputs) {
            operands.emplace_back(m_builder.constant(input));
            values.push_back({input});
        }
        const Node& node = m_builder.node(type, operands, attrs);
        Value result;
        KernelContext context(node, values, {&result, 1}, nullptr);
        node.op->kernel(context);
        return result.tensor;
    }

    /// As a viewer shows it: upright, and on white where it is transparent.
    Tensor decode(const std::string& file, std::int64_t channels) {
        const auto decoded = [&](std::int64_t count) {
            return apply("DecodePng", {Tensor::scalar(file)}, {{"channels", count}})
                .cast(DType::Float32);
        };
        Tensor pixels = decoded(channels);
        if (file.starts_with("\x89PNG") && channels < 4) {
            const Tensor withAlpha = decoded(4);
            const auto values = pixels.mutableValues<float>();
            for (std::int64_t index = 0; index < pixels.size(); ++index)
                values[index] =
                    255 - (255 - values[index]) *
                              (withAlpha.values<float>()[index / channels * 4 + 3] / 255);
        }
        const int orientation = orientationOf(file);
        if (5 <= orientation && orientation <= 8)
            pixels = transpose(pixels, {1, 0, 2});
        const std::array<Ints, 4> mirrored{Ints{0}, {}, {1}, {0, 1}};
        return 1 < orientation && orientation <= 8
                   ? apply("ReverseV2", {pixels, Tensor::fromInts(mirrored[orientation % 4])})
                   : pixels;
    }

    /// Shrinking takes the mean of the pixels that are merged, so that fine patterns leave no
    /// trace.
    Tensor resize(const Tensor& pixels, std::int64_t height, std::int64_t width) {
        const std::vector inputs{pixels.reshaped(Shape{1}.concatenated(pixels.shape())),
                                 Tensor::fromInts(Ints{height, width})};
        const bool shrinks = height <= pixels.dim(0) && width <= pixels.dim(1);
        return (shrinks ? apply("ResizeArea", inputs)
                        : apply("ResizeBilinear", inputs, {{"half_pixel_centers", true}}))
            .reshaped({height, width, pixels.dim(2)});
    }

    Tensor transpose(const Tensor& pixels, const Ints& order) {
        return apply("Transpose", {pixels, Tensor::fromInts(order)});
    }

private:
    Graph m_graph;
    Builder m_builder;
};

/// How the tensor that is fed holds one picture.
struct ImageLayout {
    ImageLayout(const PartialShape& fed, const ImageChoices& choices)
        : height(choices.height), width(choices.width) {
        const auto isDepth = [](std::int64_t size) { return size == 1 || size == 3 || size == 4; };
        Dims sizes = fed.hasRank() ? fed.dims() : Dims(4, unknownSize);
        require(!sizes.empty() && sizes.size() <= 4, "A picture does not fit the shape {}.", fed);
        // [batch, 784] is a flat picture, and [batch, 28, 28] one with no axis for its channel.
        const bool isOnePicture =
            sizes.size() == 3 && (isDepth(sizes[2]) || sizes[2] == unknownSize);
        hasBatch = sizes.size() > 1 && !isOnePicture;
        batch = hasBatch ? std::max<std::int64_t>(sizes[0], 1) : 1;
        sizes.erase(sizes.begin(), sizes.begin() + int{hasBatch});
        rank = static_cast<int>(sizes.size());
        if (rank == 1) {
            fitFlat(sizes[0]);
            return;
        }
        hasChannelsFirst = rank == 3 && isDepth(sizes[0]) && !isDepth(sizes[2]);
        channels = rank == 2 ? 1 : sizes[hasChannelsFirst ? 0 : 2];
        channels = channels == unknownSize ? 3 : channels;
        require(isDepth(channels),
                "A picture has 1, 3 or 4 channels, and does not fit the shape {}.", fed);
        height = height != unknownSize ? height : sizes[int{hasChannelsFirst}];
        width = width != unknownSize ? width : sizes[1 + int{hasChannelsFirst}];
    }

    void fitFlat(std::int64_t count) {
        for (channels = 1; channels <= 3; channels += 2) {
            const auto side = std::llround(std::sqrt(std::max<std::int64_t>(count, 0) / channels));
            if (height == unknownSize && side * side * channels == count)
                height = width = side;
            if (count == unknownSize || (height > 0 && height * width * channels == count))
                return;
        }
        fail(ErrorCode::InvalidArgument,
             "Give a size, such as 28x28, at which the picture has {} values.", count);
    }

    std::int64_t height;
    std::int64_t width;
    std::int64_t channels = 3;
    std::int64_t batch = 1;
    int rank = 3; ///< Of one picture.
    bool hasBatch = true;
    bool hasChannelsFirst = false;
};

void scalePixels(Tensor& pixels, const PixelScaling& scaling, bool rounds) {
    const std::int64_t channels = pixels.dim(2);
    for (std::int64_t first = 0; first < pixels.size(); first += channels) {
        const auto pixel = pixels.mutableValues<float>().subspan(first, channels);
        for (std::int64_t channel = 0; channel < channels; ++channel) {
            const double value =
                (pixel[channel] - scaling.mean[channel % 3]) / scaling.spread[channel % 3];
            pixel[channel] = static_cast<float>(rounds ? std::round(value) : value);
        }
        if (scaling.putsBlueFirst && channels >= 3)
            std::swap(pixel[0], pixel[2]);
    }
}

/// A batch of a fixed size gets the picture in each place.
Tensor repeatedPicture(const Tensor& picture, bool hasBatch, std::int64_t batch) {
    return hasBatch ? stackRows(std::vector(batch, picture), picture.dtype(), picture.shape())
                    : picture;
}

bool splitImageFeed(const std::string& text, std::string& path, std::string& words) {
    static const RE2 form(R"((?i)\s*(.*\.(?:png|jpe?g))((?: +[^ '"\]/]+)*)\s*)", RE2::Latin1);
    return RE2::FullMatch(text, form, &path, &words);
}

} // namespace

std::string withoutImageChoices(const std::string& text) {
    std::string path;
    std::string words;
    return splitImageFeed(text, path, words) ? path : text;
}

std::optional<Tensor> imageFeed(const std::string& text, Output tensor) {
    std::string path;
    std::string words;
    if (!splitImageFeed(text, path, words))
        return std::nullopt;
    const ImageChoices choices = choicesIn(absl::AsciiStrToLower(words));
    const std::string file = readFile(path);
    const PartialShape& shape = tensor.shape();
    if (tensor.dtype() == DType::String) {
        require(words.empty(), "A string takes the file's bytes, so it has no size or scaling.");
        return repeatedPicture(Tensor::scalar(file), shape.rank() == 1,
                               shape.rank() == 1 ? std::max<std::int64_t>(shape.dim(0), 1) : 1);
    }
    require(file.starts_with("\x89PNG") || file.starts_with("\xff\xd8"),
            "'{}' is neither a PNG nor a JPEG file.", path);
    const ImageLayout layout(shape, choices);
    ImageOps ops(tensor.node->graph->registry());
    Tensor pixels = ops.decode(file, layout.channels);
    pixels = ops.resize(pixels, layout.height > 0 ? layout.height : pixels.dim(0),
                        layout.width > 0 ? layout.width : pixels.dim(1));
    const bool isReal = isFloating(tensor.dtype());
    scalePixels(pixels, choices.scaling.value_or(scalingTo(0, isReal ? 1 : 255)), !isReal);
    if (layout.hasChannelsFirst)
        pixels = ops.transpose(pixels, {2, 0, 1});
    pixels = pixels.reshaped(layout.rank == 1 ? Shape{pixels.size()}
                                              : pixels.shape().slice(0, layout.rank));
    return repeatedPicture(castWithoutLoss(pixels, tensor.dtype()), layout.hasBatch, layout.batch);
}

} // namespace flowstep::formats
