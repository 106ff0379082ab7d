#include "engine/recording/curves.h"

#include <algorithm>
#include <cmath>

namespace flowstep {
namespace {

constexpr std::size_t mostPointsInAll = std::size_t{1} << 21;
constexpr std::size_t mostPointsOfOne = std::size_t{1} << 18;
constexpr std::size_t mostHistograms = 128;
constexpr std::size_t mostImages = 32;

/// Keeps the least and the greatest point of each stretch of steps, and so at most half of them.
void keepExtremes(std::vector<Curve::Point>& points) {
    const auto rank = [](const Curve::Point& point) {
        return std::isnan(point.value) ? HUGE_VAL : point.value;
    };
    const StepNumber width =
        (points.back().step - points.front().step) / (std::ssize(points) / 4 + 1) + 1;
    std::vector<Curve::Point> kept{points.front()};
    for (auto first = points.begin() + 1; first != points.end();) {
        const auto end = std::find_if(first, points.end(), [&](const Curve::Point& point) {
            return point.step - first->step >= width;
        });
        const auto [least, greatest] = std::ranges::minmax_element(first, end, {}, rank);
        kept.push_back(*std::min(least, greatest));
        if (least != greatest)
            kept.push_back(*std::max(least, greatest));
        first = end;
    }
    points = std::move(kept);
}

template <class T>
void addSample(Curve::Samples<T>& samples, StepNumber step, const T& value, std::size_t most) {
    auto& entries = samples.entries;
    // The last entry may be there only because it was the newest.
    if (!entries.empty() && (samples.count - 1) % samples.stride != 0)
        entries.pop_back();
    if (entries.size() == most) {
        for (std::size_t index = 1; 2 * index < most; ++index)
            entries[index] = std::move(entries[2 * index]);
        entries.resize(most / 2);
        samples.stride *= 2;
    }
    entries.push_back({step, value});
    ++samples.count;
}

} // namespace

const Curve::Point* Curve::pointAt(StepNumber step) const {
    const auto after = std::ranges::upper_bound(points, step, {}, &Point::step);
    return after == points.begin() ? nullptr : &*std::prev(after);
}

bool Curves::fits(const Event& event) const {
    return std::visit(
        [this]<class Kind>(const Kind& record) {
            if constexpr (std::is_same_v<Kind, event::CurveAdded>)
                return record.curve == std::ssize(m_curves) && m_curves.size() < mostCurves;
            else if constexpr (requires { record.curve; })
                return record.curve >= 0 && record.curve < std::ssize(m_curves);
            else
                return true;
        },
        event);
}

void Curves::note(const Event& event, StepNumber step) {
    // The program writes a summary after the run that has made it.
    const auto stepOf = [&](event::CurveId curve) {
        return step - int{m_curves[curve].kind >= event::CurveKind::SummaryScalar};
    };
    if (const auto* point = std::get_if<event::PointAdded>(&event))
        addPoint(m_curves[point->curve], {stepOf(point->curve), point->iteration, point->value});
    else if (const auto* histogram = std::get_if<event::HistogramAdded>(&event))
        addSample(m_curves[histogram->curve].histograms, stepOf(histogram->curve), *histogram,
                  mostHistograms);
    else if (const auto* image = std::get_if<event::ImageAdded>(&event))
        addSample(m_curves[image->curve].images, stepOf(image->curve), *image, mostImages);
    else if (const auto* added = std::get_if<event::CurveAdded>(&event))
        m_curves.push_back({*added});
    else
        return;
    ++m_version;
}

void Curves::addPoint(Curve& curve, const Curve::Point& point) {
    const bool isLong = curve.points.size() >= mostPointsOfOne ||
                        (m_pointCount >= mostPointsInAll &&
                         curve.points.size() >= mostPointsInAll / m_curves.size());
    if (isLong) {
        m_pointCount -= curve.points.size();
        keepExtremes(curve.points);
        m_pointCount += curve.points.size();
    }
    curve.points.push_back(point);
    ++m_pointCount;
}

} // namespace flowstep
