#include "engine/recording/curve_writer.h"

#include "engine/formats/summaries.h"
#include "engine/recording/curves.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace flowstep {
namespace {

using event::CurveKind;
using event::HistogramAdded;

/// Spreads each bucket over the bins of equal width that it overlaps. The buckets are in order.
HistogramAdded rebinned(std::span<const formats::SummaryBucket> buckets) {
    constexpr int binCount = HistogramAdded::binCount;
    HistogramAdded histogram{.least = buckets.front().least, .greatest = buckets.back().greatest};
    // Halved, as the whole range may be more than a double holds.
    const double halfRange = histogram.greatest / 2 - histogram.least / 2;
    const auto placeOf = [&](double value) {
        const double place = (value / 2 - histogram.least / 2) / halfRange * binCount;
        return std::isfinite(place) ? std::clamp(place, 0.0, binCount - 1e-9) : binCount / 2.0;
    };
    std::array<double, binCount> counts{};
    for (const formats::SummaryBucket& bucket : buckets) {
        const double from = placeOf(bucket.least);
        const double to = std::max(placeOf(bucket.greatest), from);
        for (int bin = static_cast<int>(from); bin <= static_cast<int>(to); ++bin) {
            const double overlap = std::min(to, bin + 1.0) - std::max(from, 1.0 * bin);
            counts[bin] += bucket.count * (to > from ? overlap / (to - from) : 1);
        }
    }
    const double fullest = std::ranges::max(counts);
    for (const double count : counts)
        histogram.bins += static_cast<char>(static_cast<int>(std::ceil(count / fullest * 255)));
    return histogram;
}

} // namespace

event::CurveId CurveWriter::addCurve(event::CurveAdded curve) {
    if (m_curveCount == Curves::mostCurves)
        return noId;
    curve.curve = m_curveCount;
    m_record(curve);
    return m_curveCount++;
}

void CurveWriter::addPoint(event::CurveId curve, std::int64_t iteration, double value) {
    if (curve != noId)
        m_record(event::PointAdded{curve, iteration, value});
}

void CurveWriter::addHistogram(event::CurveId curve, std::int64_t iteration,
                               std::span<const double> values) {
    std::vector<formats::SummaryBucket> buckets;
    buckets.reserve(values.size());
    for (const double value : values)
        if (std::isfinite(value))
            buckets.push_back({value, value, 1});
    if (curve == noId || buckets.empty())
        return;
    // Only the two ends need to be in their places.
    std::iter_swap(buckets.begin(),
                   std::ranges::min_element(buckets, {}, &formats::SummaryBucket::least));
    std::iter_swap(buckets.rbegin(),
                   std::ranges::max_element(buckets, {}, &formats::SummaryBucket::least));
    HistogramAdded histogram = rebinned(buckets);
    histogram.curve = curve;
    histogram.iteration = iteration;
    m_record(histogram);
}

void CurveWriter::addSummary(const std::string& folder, std::int64_t step,
                             const std::string& summary) {
    for (formats::SummaryValue& value : formats::valuesOfSummary(summary)) {
        const CurveKind kind = value.scalar            ? CurveKind::SummaryScalar
                               : value.buckets.empty() ? CurveKind::SummaryImage
                                                       : CurveKind::SummaryHistogram;
        const event::CurveId curve = curveOfTag(kind, folder, value.tag);
        if (curve == noId)
            continue;
        if (value.scalar) {
            addPoint(curve, step, *value.scalar);
        } else if (kind == CurveKind::SummaryImage) {
            m_record(event::ImageAdded{curve, step, std::move(value.image)});
        } else {
            HistogramAdded histogram = rebinned(value.buckets);
            histogram.curve = curve;
            histogram.iteration = step;
            m_record(histogram);
        }
    }
}

event::CurveId CurveWriter::curveOfTag(CurveKind kind, const std::string& folder,
                                       const std::string& tag) {
    const auto known = m_tags.find({kind, folder, tag});
    if (known != m_tags.end())
        return known->second;
    const event::CurveId curve = addCurve({.kind = kind, .name = tag, .folder = folder});
    if (curve != noId)
        m_tags[{kind, folder, tag}] = curve;
    return curve;
}

} // namespace flowstep
