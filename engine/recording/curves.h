#pragma once

#include "engine/recording/structure.h"

namespace flowstep {

struct Curve : event::CurveAdded {
    struct Point {
        StepNumber step = 0;
        std::int64_t iteration = 0;
        double value = 0;
    };
    /// An even selection of a list that would grow too large.
    template <class T>
    struct Samples {
        struct Entry {
            StepNumber step = 0;
            T value;
        };
        std::vector<Entry> entries; ///< The newest is always there.
        std::int64_t count = 0;     ///< Of all that came.
        std::int64_t stride = 1;
    };

    // Each is in the order of the steps. The curve's kind says which one it uses.
    std::vector<Point> points;
    Samples<event::HistogramAdded> histograms;
    Samples<event::ImageAdded> images;

    /// The last point by that step, or null.
    const Point* pointAt(StepNumber step) const;
};

/// All curves of a run or a log folder. They outlast the steps that a recording drops, and are
/// thinned out to keep to a size. Thinning keeps the peaks.
class Curves {
public:
    static constexpr std::size_t mostCurves = 4096;

    /// Ignores the events of other things. The event must have passed `fits`.
    void note(const Event& event, StepNumber step);
    /// Whether the curve that an event names exists, or is the next to be added.
    bool fits(const Event& event) const;

    const std::deque<Curve>& all() const { return m_curves; }
    /// Grows with every change.
    std::int64_t version() const { return m_version; }

private:
    void addPoint(Curve& curve, const Curve::Point& point);

    std::deque<Curve> m_curves;
    std::size_t m_pointCount = 0;
    std::int64_t m_version = 0;
};

} // namespace flowstep
