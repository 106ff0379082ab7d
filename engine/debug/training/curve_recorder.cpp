#include "engine/debug/training/curve_recorder.h"

#include "engine/runtime/node_ref.h"
#include "engine/runtime/session.h"

#include <algorithm>
#include <cmath>

namespace flowstep::checks {

using event::CurveKind;

CurveRecorder::CurveRecorder(Journal& journal, const PythonNames& names)
    : m_writer([&journal](const Event& event) { journal.record(event); }), m_names(names) {}

event::CurveId CurveRecorder::curveOf(CurveKind kind, Output subject, const void* owner,
                                      const Layer* layer) {
    // A program that builds a new op for each run would have a curve for each.
    constexpr int mostFetched = 64;
    const std::tuple key(kind, refOf(*subject.node), subject.index, owner);
    if (const auto known = m_curves.find(key); known != m_curves.end())
        return known->second;
    const bool isFetched = kind == CurveKind::Fetched || kind == CurveKind::FetchedElsewhere;
    if (isFetched && ++m_fetchedCount > mostFetched)
        return noId;
    event::CurveAdded curve{
        .kind = kind, .name = m_names.of(subject), .nodes = {refOf(*subject.node)}};
    if (layer != nullptr)
        for (const Node* node : layer->nodes)
            curve.nodes.push_back(refOf(*node));
    return m_curves[key] = m_writer.addCurve(std::move(curve));
}

void CurveRecorder::addIteration(const Iteration& iteration) {
    const Training& training = iteration.training();
    const TrainingPlan& plan = *training.plan;
    if (const std::optional<double> loss = iteration.lossTotal())
        m_writer.addPoint(curveOf(CurveKind::Loss, plan.loss, &training), iteration.number(),
                          *loss);
    if (plan.rate && training.rate)
        m_writer.addPoint(curveOf(CurveKind::Rate, plan.rate, &training), iteration.number(),
                          *training.rate);
    if (!iteration.isSampled())
        return;
    std::map<const Node*, const Layer*> layerOf;
    for (const Layer& layer : plan.layers)
        for (const Node* node : layer.nodes)
            if (layerOf[node] == nullptr || node == layer.weights)
                layerOf[node] = &layer;
    // A layer's curves are those of its weights, and not of its bias.
    for (const Node* variable : plan.trained) {
        const Layer* layer = layerOf[variable];
        if (layer != nullptr
                ? layer->weights == variable
                : plan.layers.empty() || training.session->valueOf(*variable).rank() > 1)
            addWeights(iteration, *variable, layer);
    }
}

void CurveRecorder::addWeights(const Iteration& iteration, const Node& variable,
                               const Layer* layer) {
    const Training& training = iteration.training();
    const auto curve = [&](CurveKind kind) {
        return curveOf(kind, variable.output(), &training, layer);
    };
    const auto add = [&](CurveKind kind, double value) {
        m_writer.addPoint(curve(kind), iteration.number(), value);
    };
    const WeightRecord& record = training.weights.at(&variable);
    const std::vector<double>& elements = iteration.elementsOf(variable);
    const bool isFinite = std::ranges::all_of(elements, [](double x) { return std::isfinite(x); });
    add(CurveKind::WeightNorm, isFinite ? record.norm : std::nan(""));
    add(CurveKind::GradientNorm, record.gradientNorm);
    add(CurveKind::UpdateRatio, record.updateRatio);
    m_writer.addHistogram(curve(CurveKind::WeightHistogram), iteration.number(), elements);
    const auto units = training.units.find(&variable);
    if (layer == nullptr || layer->activation == nullptr || units == training.units.end())
        return;
    if (isRelu(*layer->activation))
        add(CurveKind::DeadShare, units->second.deadShare());
    else
        add(CurveKind::SaturatedShare, units->second.saturatedShare());
}

void CurveRecorder::addFetches(const Run& run, std::span<const Tensor> results,
                               std::int64_t iteration, const TrainingPlan* training) {
    const CurveKind kind = training != nullptr ? CurveKind::Fetched : CurveKind::FetchedElsewhere;
    for (std::size_t index = 0; index < results.size(); ++index) {
        const Output fetch = run.plan().signature.fetches[index];
        const bool hasCurve =
            training != nullptr && (fetch == training->loss || fetch == training->rate);
        if (!hasCurve && results[index].size() == 1 && isFloating(results[index].dtype()))
            m_writer.addPoint(curveOf(kind, fetch, &run.session()), iteration,
                              results[index].toDouble());
    }
}

} // namespace flowstep::checks
