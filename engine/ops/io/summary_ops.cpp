#include "engine/formats/summaries.h"
#include "engine/ops/image/codecs.h"
#include "engine/ops/io/io_ops.h"
#include "engine/ops/op_support.h"

#include <algorithm>
#include <cmath>

namespace flowstep {
namespace {

const std::string& tagOf(const KernelContext& k) {
    return k.input(0).item<std::string>();
}

void summarizeScalars(KernelContext& k) {
    require(k.input(0).shape() == k.input(1).shape(),
            "A scalar summary needs one number per tag, but the value has shape {}. Reduce it, or "
            "use a histogram.",
            k.input(1).shape());
    const Tensor values = k.input(1).cast(DType::Float32);
    k.setOutput(0, Tensor::scalar(formats::scalarSummary(k.input(0).values<std::string>(),
                                                         values.values<float>())));
}

bool isFinite(std::span<const float> pixel) {
    return std::ranges::all_of(pixel, [](float value) { return std::isfinite(value); });
}

/// Stretches an image over 0 to 255. If it has negative values, zero becomes mid-grey. A pixel
/// that is not finite gets `badColor`.
Tensor toBytes(const Tensor& image, const Tensor& badColor) {
    if (image.dtype() == DType::UInt8)
        return image;
    const Tensor floats = image.cast(DType::Float32);
    const auto values = floats.values<float>();
    const auto channels = static_cast<std::size_t>(image.dim(2));
    float low = 0;
    float high = 0;
    for (std::size_t start = 0; start < values.size(); start += channels) {
        if (const auto pixel = values.subspan(start, channels); isFinite(pixel)) {
            low = std::min(low, std::ranges::min(pixel));
            high = std::max(high, std::ranges::max(pixel));
        }
    }
    const float reach = std::max(-low, high);
    const float scale = reach < 1e-6F ? 0 : (low < 0 ? 127.0F : 255.0F) / reach;
    const float offset = low < 0 ? 128 : 0;
    require(badColor.dtype() == DType::UInt8 && badColor.rank() == 1 &&
                badColor.size() >= image.dim(2),
            "bad_color must be a uint8 vector with a value for each of {} channels.", channels);
    Tensor bytes(DType::UInt8, image.shape());
    const auto target = bytes.mutableValues<std::uint8_t>();
    for (std::size_t start = 0; start < values.size(); start += channels) {
        const bool isGood = isFinite(values.subspan(start, channels));
        for (std::size_t channel = 0; channel < channels; ++channel)
            target[start + channel] =
                isGood ? static_cast<std::uint8_t>(values[start + channel] * scale + offset)
                       : badColor.values<std::uint8_t>()[channel];
    }
    return bytes;
}

void summarizeImages(KernelContext& k) {
    const Tensor& batch = k.input(1);
    require(batch.rank() == 4 && (batch.dim(3) == 1 || batch.dim(3) == 3 || batch.dim(3) == 4),
            "An image summary needs the shape [images, height, width, 1, 3 or 4], not {}.",
            batch.shape());
    const auto limit = k.attr<std::int64_t>("max_images");
    const auto& badColor = k.attr<Tensor>("bad_color");
    std::vector<formats::SummaryImage> images;
    for (std::int64_t index = 0; index < std::min(limit, batch.dim(0)); ++index)
        images.push_back({tagOf(k) + "/image" + (limit > 1 ? fmt::format("/{}", index) : ""),
                          batch.shape().from(1), encodePng(toBytes(batch.row(index), badColor))});
    k.setOutput(0, Tensor::scalar(formats::imageSummary(images)));
}

void summarizeAudio(KernelContext& k) {
    const Tensor& batch = k.input(1);
    require(
        batch.rank() == 2 || batch.rank() == 3,
        "An audio summary needs the shape [clips, frames] or [clips, frames, channels], not {}.",
        batch.shape());
    const float sampleRate = k.input(2).item<float>();
    require(0 < sampleRate && sampleRate < 1e9, "The sample rate cannot be {}.", sampleRate);
    const auto limit = k.attr<std::int64_t>("max_outputs");
    std::vector<std::pair<std::string, Tensor>> clips;
    for (std::int64_t index = 0; index < std::min(limit, batch.dim(0)); ++index)
        clips.emplace_back(
            tagOf(k) + "/audio" + (limit > 1 ? fmt::format("/{}", index) : ""),
            batch.row(index).reshaped({batch.dim(1), batch.rank() == 3 ? batch.dim(2) : 1}));
    k.setOutput(0, Tensor::scalar(formats::audioSummary(clips, sampleRate)));
}

void summarizeHistogram(KernelContext& k) {
    const Tensor values = k.input(1).cast(DType::Float64);
    k.setOutput(0, Tensor::scalar(formats::histogramSummary(tagOf(k), values.values<double>())));
}

void summarizeTensor(KernelContext& k) {
    k.setOutput(0, Tensor::scalar(formats::tensorSummary(tagOf(k), k.input(1),
                                                         k.input(2).item<std::string>())));
}

void merge(KernelContext& k) {
    Strings summaries;
    for (int input = 0; input < k.inputCount(); ++input)
        std::ranges::copy(k.input(input).values<std::string>(), std::back_inserter(summaries));
    k.setOutput(0, Tensor::scalar(formats::mergeSummaries(summaries)));
}

} // namespace

void addSummaryOps(OpRegistry& registry) {
    const auto add = [&](std::string_view type, std::string_view explanation,
                         std::string_view signature, std::string_view attributes, auto kernel) {
        registry.add({type, explanation, signature, attributes, scalarShapes, kernel, noGradient});
    };
    add("ScalarSummary", "Packs a number and its tag for a TensorBoard chart.",
        "tags: string, values: T -> summary: string", "T: {real}", summarizeScalars);
    add("HistogramSummary", "Packs the spread of a tensor's values for TensorBoard.",
        "tag: string, values: T -> summary: string", "T: {real} = float32", summarizeHistogram);
    add("ImageSummary", "Packs the first images of a batch for TensorBoard.",
        "tag: string, tensor: T -> summary: string",
        "max_images: int >= 1 = 3; T: {uint8, floating} = float32; "
        "bad_color: tensor = uint8 [255, 0, 0, 255]",
        summarizeImages);
    add("AudioSummaryV2", "Packs the first sounds of a batch for TensorBoard.",
        "tag: string, tensor: float32, sample_rate: float32 -> summary: string",
        "max_outputs: int >= 1 = 3", summarizeAudio);
    add("TensorSummaryV2", "Packs a whole tensor, such as a text, for TensorBoard.",
        "tag: string, tensor: T, serialized_summary_metadata: string -> summary: string", "T: type",
        summarizeTensor);
    add("MergeSummary", "Joins summaries into one, and so runs all that they depend on.",
        "inputs: N * string -> summary: string", "N: int >= 1", merge);
}

} // namespace flowstep
