#pragma once

#include "engine/graph/graph.h"
#include "engine/protocol/event.h"
#include "tests/ops/op_sample.h"

#include <set>

namespace flowstep::samples {

/// What the graph knows of the shapes that are fed.
enum class Knowledge : std::uint8_t { All, AllButFirstSize, AllButLastSize, Rank, Nothing };

/// A sample, built and ready to run. It holds every value of a run against its static type.
class Trial : EventSink {
public:
    Trial(const OpRegistry& registry, const Sample& sample, Knowledge knowledge);

    Scene& scene() { return m_scene; }
    /// Runs in a fresh session. Throws if the run fails, or if a value belies its static type.
    std::vector<Tensor> run(const Outputs& fetches);

    const Outputs& outputs() const { return m_outputs; }
    Outputs floatingOutputs() const;
    /// The types of the ops that lie between a varied input and a floating output.
    std::set<std::string> typesOnGradientPath() const;
    bool hasFired(const std::string& type) const { return m_firedTypes.contains(type); }

private:
    void record(const Event& event) override;

    Graph m_graph;
    Scene m_scene;
    Outputs m_outputs;
    std::set<std::string> m_firedTypes;
    std::string m_misfit;
};

} // namespace flowstep::samples
