#pragma once

#include "engine/protocol/event.h"

#include <functional>
#include <map>

namespace flowstep {

/// Makes the events of curves, and numbers the curves. Past `Curves::mostCurves` a new one gets
/// `noId`, and what is added to that is dropped.
class CurveWriter {
public:
    explicit CurveWriter(std::function<void(const Event&)> record) : m_record(std::move(record)) {}

    event::CurveId addCurve(event::CurveAdded curve);
    void addPoint(event::CurveId curve, std::int64_t iteration, double value);
    /// Of the finite values.
    void addHistogram(event::CurveId curve, std::int64_t iteration, std::span<const double> values);
    /// The scalars, histograms and images of a serialized Summary.
    void addSummary(const std::string& folder, std::int64_t step, const std::string& summary);

private:
    event::CurveId curveOfTag(event::CurveKind kind, const std::string& folder,
                              const std::string& tag);

    std::function<void(const Event&)> m_record;
    event::CurveId m_curveCount = 0;
    std::map<std::tuple<event::CurveKind, std::string, std::string>, event::CurveId> m_tags;
};

} // namespace flowstep
