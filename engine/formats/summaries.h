#pragma once

#include "engine/graph/attr.h"

#include <optional>

// A summary travels as its serialized message.
namespace flowstep::formats {

struct SummaryImage {
    std::string tag;
    Shape shape; ///< Height, width and channels.
    std::string png;
};

std::string scalarSummary(std::span<const std::string> tags, std::span<const float> values);
/// Fails on a value that is not finite.
std::string histogramSummary(const std::string& tag, std::span<const double> values);
std::string imageSummary(const std::vector<SummaryImage>& images);
/// Each clip is a matrix of float32, with a row for each frame and a column for each channel.
std::string audioSummary(const std::vector<std::pair<std::string, Tensor>>& clips,
                         float sampleRate);
std::string tensorSummary(const std::string& tag, const Tensor& tensor,
                          const std::string& serializedMetadata);
/// Fails if a tag occurs twice.
std::string mergeSummaries(const Strings& summaries);

struct SummaryBucket {
    double least = 0;
    double greatest = 0;
    double count = 0;
};

/// A scalar, a histogram or an image.
struct SummaryValue {
    std::string tag;
    std::optional<double> scalar;
    std::vector<SummaryBucket> buckets; ///< In order. Each has a count, and finite ends.
    std::string image;                  ///< As a file.
};

/// Leaves out the values of other kinds.
std::vector<SummaryValue> valuesOfSummary(const std::string& summary);

/// The step and the summary of a serialized Event, if it has a summary.
std::optional<std::pair<std::int64_t, std::string>> summaryOfEvent(const std::string& event);

} // namespace flowstep::formats
