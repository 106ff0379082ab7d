#include "engine/formats/summaries.h"

#include "engine/formats/messages.h"
#include "engine/formats/proto/event.pb.h"
#include "engine/formats/tensor_proto.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <set>

namespace flowstep::formats {
namespace {

/// Buckets grow by a tenth each, away from zero on both sides.
Floats bucketLimits() {
    Floats positive{1e-12};
    while (positive.back() * 1.1 < 1e20)
        positive.push_back(positive.back() * 1.1);
    positive.push_back(DBL_MAX);
    Floats limits(positive.size() + 1);
    std::transform(positive.rbegin(), positive.rend(), limits.begin(), std::negate());
    limits.insert(limits.end(), positive.begin(), positive.end());
    return limits;
}

proto::Summary::Value& addValue(proto::Summary& summary, const std::string& tag) {
    proto::Summary::Value& value = *summary.add_value();
    value.set_tag(tag);
    return value;
}

std::vector<SummaryBucket> bucketsOf(const proto::HistogramProto& histogram) {
    constexpr double mostInBucket = 1e18;
    std::vector<SummaryBucket> buckets;
    if (!std::isfinite(histogram.min()) || !std::isfinite(histogram.max()))
        return buckets;
    double least = histogram.min();
    for (int index = 0; index < std::min(histogram.bucket_size(), histogram.bucket_limit_size());
         ++index) {
        const double greatest =
            std::fmax(least, std::fmin(histogram.bucket_limit(index), histogram.max()));
        if (const double count = histogram.bucket(index); count >= 1 && count < mostInBucket)
            buckets.push_back({least, greatest, count});
        least = greatest;
    }
    return buckets;
}

/// TensorFlow 2 writes a scalar as a tensor.
std::optional<double> scalarOf(const proto::Summary::Value& value) {
    if (value.value_case() == proto::Summary::Value::kSimpleValue)
        return value.simple_value();
    if (!value.has_tensor() || value.tensor().tensor_shape().dim_size() > 0)
        return std::nullopt;
    try {
        const Tensor tensor = decodeTensor(value.tensor());
        return isFloating(tensor.dtype()) ? std::optional(tensor.toDouble()) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt; // A program may write any tensor, and TensorFlow does not look at it.
    }
}

/// With 16 bits for each sample.
std::string wavFileOf(const Tensor& clip, std::int64_t sampleRate) {
    std::string file;
    const auto add = [&](std::string_view label, std::int64_t number, int width) {
        file += label;
        for (int byte = 0; byte < width; ++byte)
            file += static_cast<char>(number >> (8 * byte));
    };
    add("RIFF", 36 + 2 * clip.size(), 4);
    add("WAVEfmt ", 16, 4);
    add("", 1, 2); // The samples are plain integers.
    add("", clip.dim(1), 2);
    add("", sampleRate, 4);
    add("", sampleRate * clip.dim(1) * 2, 4);
    add("", clip.dim(1) * 2, 2);
    add("", 16, 2);
    add("data", 2 * clip.size(), 4);
    for (const float sample : clip.values<float>())
        add("", std::lround(std::fmin(std::fmax(sample * 32768, -32768), 32767)), 2);
    return file;
}

} // namespace

std::string scalarSummary(std::span<const std::string> tags, std::span<const float> values) {
    proto::Summary summary;
    for (std::size_t index = 0; index < tags.size(); ++index)
        addValue(summary, tags[index]).set_simple_value(values[index]);
    return serialize(summary);
}

std::string histogramSummary(const std::string& tag, std::span<const double> values) {
    static const Floats limits = bucketLimits();
    proto::Summary summary;
    proto::HistogramProto& histogram = *addValue(summary, tag).mutable_histo();
    histogram.set_min(DBL_MAX);
    histogram.set_max(-DBL_MAX);
    histogram.set_num(static_cast<double>(values.size()));
    Floats counts(limits.size());
    for (const double value : values) {
        require(std::isfinite(value), "The histogram '{}' cannot hold {}. Has training diverged?",
                tag, std::isnan(value) ? "NaN" : "infinity");
        ++counts[std::upper_bound(limits.begin(), limits.end() - 1, value) - limits.begin()];
        histogram.set_min(std::min(histogram.min(), value));
        histogram.set_max(std::max(histogram.max(), value));
        histogram.set_sum(histogram.sum() + value);
        histogram.set_sum_squares(histogram.sum_squares() + value * value);
    }
    for (std::size_t index = 0; index < counts.size(); ++index) {
        // A run of empty buckets is written as one.
        if (counts[index] == 0 && index + 1 < counts.size() && counts[index + 1] == 0)
            continue;
        histogram.add_bucket_limit(limits[index]);
        histogram.add_bucket(counts[index]);
    }
    return serialize(summary);
}

std::string imageSummary(const std::vector<SummaryImage>& images) {
    proto::Summary summary;
    for (const SummaryImage& image : images) {
        proto::Summary::Image& message = *addValue(summary, image.tag).mutable_image();
        message.set_height(static_cast<int>(image.shape[0]));
        message.set_width(static_cast<int>(image.shape[1]));
        message.set_colorspace(static_cast<int>(image.shape[2]));
        message.set_encoded_image_string(image.png);
    }
    return serialize(summary);
}

std::string audioSummary(const std::vector<std::pair<std::string, Tensor>>& clips,
                         float sampleRate) {
    proto::Summary summary;
    for (const auto& [tag, clip] : clips) {
        proto::Summary::Audio& message = *addValue(summary, tag).mutable_audio();
        message.set_sample_rate(sampleRate);
        message.set_length_frames(clip.dim(0));
        message.set_num_channels(clip.dim(1));
        message.set_content_type("audio/wav");
        message.set_encoded_audio_string(wavFileOf(clip, std::max(1L, std::lrint(sampleRate))));
    }
    return serialize(summary);
}

std::string tensorSummary(const std::string& tag, const Tensor& tensor,
                          const std::string& serializedMetadata) {
    proto::Summary summary;
    proto::Summary::Value& value = addValue(summary, tag);
    encodeTensor(tensor, *value.mutable_tensor());
    parseBinary(serializedMetadata, *value.mutable_metadata(), "SummaryMetadata");
    return serialize(summary);
}

std::string mergeSummaries(const Strings& summaries) {
    proto::Summary merged;
    for (const std::string& bytes : summaries)
        merged.MergeFrom(parsed<proto::Summary>(bytes, "Summary"));
    std::set<std::string_view> tags;
    for (const proto::Summary::Value& value : merged.value())
        require(value.tag().empty() || tags.insert(value.tag()).second,
                "Two of the summaries have the tag '{}'.", value.tag());
    return serialize(merged);
}

std::vector<SummaryValue> valuesOfSummary(const std::string& summary) {
    std::vector<SummaryValue> values;
    const auto message = parsed<proto::Summary>(summary, "Summary");
    for (const proto::Summary::Value& value : message.value()) {
        SummaryValue read{value.tag(), scalarOf(value), bucketsOf(value.histo()),
                          value.image().encoded_image_string()};
        if (read.scalar || !read.buckets.empty() || !read.image.empty())
            values.push_back(std::move(read));
    }
    return values;
}

std::optional<std::pair<std::int64_t, std::string>> summaryOfEvent(const std::string& event) {
    const auto message = parsed<proto::Event>(event, "Event");
    if (!message.has_summary())
        return std::nullopt;
    return std::pair(message.step(), serialize(message.summary()));
}

} // namespace flowstep::formats
