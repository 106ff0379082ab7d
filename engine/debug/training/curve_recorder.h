#pragma once

#include "engine/debug/tracing/python_names.h"
#include "engine/debug/training/iteration.h"
#include "engine/recording/curve_writer.h"
#include "engine/runtime/journal.h"

namespace flowstep::checks {

/// Records the curves of the Training pane.
class CurveRecorder {
public:
    CurveRecorder(Journal& journal, const PythonNames& names);

    void addIteration(const Iteration& iteration);
    /// The real scalars that a run has fetched. `training` is null unless the run trains.
    void addFetches(const Run& run, std::span<const Tensor> results, std::int64_t iteration,
                    const TrainingPlan* training);
    void addSummary(const std::string& folder, std::int64_t step, const std::string& summary) {
        m_writer.addSummary(folder, step, summary);
    }

private:
    /// `layer` adds its nodes to the curve's. Two optimizers of one tensor have a curve each.
    event::CurveId curveOf(event::CurveKind kind, Output subject, const void* owner,
                           const Layer* layer = nullptr);
    void addWeights(const Iteration& iteration, const Node& variable, const Layer* layer);

    CurveWriter m_writer;
    const PythonNames& m_names;
    std::map<std::tuple<event::CurveKind, NodeRef, int, const void*>, event::CurveId> m_curves;
    int m_fetchedCount = 0;
};

} // namespace flowstep::checks
