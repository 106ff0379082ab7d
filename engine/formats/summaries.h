#pragma once

#include "engine/graph/attr.h"

// Each function gives a serialized Summary.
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
std::string tensorSummary(const std::string& tag, const Tensor& tensor,
                          const std::string& serializedMetadata);
/// Fails if a tag occurs twice.
std::string mergeSummaries(const Strings& summaries);

} // namespace flowstep::formats
