#include "engine/debug/checks/inspection.h"

#include "engine/debug/tracing/non_finite_trace.h"
#include "engine/runtime/runtime.h"
#include "engine/tensor/statistics.h"

namespace flowstep::checks {
namespace {

enum Duty : std::uint8_t {
    KeepStream = 1,
    KeepOutputs = 2,
    Search = 4,
    Measure = 8,
    BeginUpdates = 16,
};

} // namespace

PlanStudy::PlanStudy(const Plan& plan, bool isWithinOp, bool isThorough)
    : backward(plan), training(isWithinOp ? nullptr : TrainingPlan::of(plan, backward)),
      duties(plan.ops.size()) {
    using enum Sentinel::Kind;
    const auto assign = [&](const Node& node, Duty duty) {
        const int op = plan.indexOf(node);
        if (op != noId)
            duties[op] |= duty;
        return op;
    };
    const auto guard = [&](const Sentinel& sentinel) {
        if (sentinel.tensor && isFloating(sentinel.tensor.dtype()))
            sentinels.emplace(assign(*sentinel.tensor.node, Search), sentinel);
    };
    if (training != nullptr) {
        guard(restOfLoss = {Loss, training->loss});
        for (const Update& update : training->updates) {
            guard({Gradient, update.applied, update.variable});
            assign(*update.op, BeginUpdates);
        }
        for (const Output tensor : Iteration::tensorsNeededBy(*training, isThorough))
            assign(*tensor.node, Measure);
    }
    for (const Output fetch : plan.signature.fetches)
        if (training == nullptr || fetch != training->loss)
            guard({isWithinOp ? HandOver : Fetch, fetch});
    for (int op = 0; op < std::ssize(plan.ops); ++op) {
        const Node& node = *plan.ops[op].node;
        duties[op] |= node.role() == OpRole::Random ? KeepStream
                      : needsKeeping(node)          ? KeepOutputs
                                                    : 0;
        if (node.role() == OpRole::Enqueue)
            for (const Output input : node.inputs)
                guard({HandOver, input, &originOf(node.inputs[0])});
    }
}

Inspection::Inspection(const Run& run, std::span<const Tensor> feeds, PlanStudy& study,
                       bool isThorough, Listener& listener)
    : RunProbe(study.duties), m_study(study), m_listener(listener),
      m_view{run, {feeds.begin(), feeds.end()}, study.backward, Trail(run.session())} {
    if (study.record != nullptr)
        m_iteration.emplace(*study.record, m_view, isThorough);
}

void Inspection::opFires(int op) {
    const std::uint8_t duties = m_study.duties[op];
    if ((duties & KeepStream) != 0)
        m_view.trail.keepStream(nodeOf(op));
    if ((duties & BeginUpdates) != 0 && m_iteration && m_iteration->beginUpdates()) {
        m_listener.updatesBegin(m_view, *m_iteration);
        if (const Tensor* loss = m_iteration->loss(); loss && m_study.training->restOfLoss)
            search(m_study.restOfLoss, *loss);
    }
}

void Inspection::opDone(int op, std::span<const Value> outputs) {
    const std::uint8_t duties = m_study.duties[op];
    if ((duties & KeepOutputs) != 0)
        m_view.trail.keepOutputs(nodeOf(op), outputs);
    if ((duties & Measure) != 0 && m_iteration)
        for (int index = 0; index < std::ssize(outputs); ++index)
            m_iteration->take(nodeOf(op).output(index), tensorOf(outputs[index]));
    if ((duties & Search) != 0)
        for (auto [entry, end] = m_study.sentinels.equal_range(op); entry != end; ++entry)
            search(entry->second, tensorOf(outputs[entry->second.tensor.index]));
}

void Inspection::search(Sentinel& sentinel, const Tensor& value) {
    if (!sentinel.isMuted && !isAllFinite(value) && (!sentinel.allowsInfinity || hasNan(value)))
        m_listener.nonFiniteSeen({m_view, sentinel, value, m_iteration ? &*m_iteration : nullptr});
}

void Inspection::opFails(int op, std::span<Value> inputs, const Error& error) {
    m_listener.opFailed({m_view, nodeOf(op), inputs, error});
}

void Inspection::firstRead(int op, const std::string& path, bool hasRecord) {
    m_listener.firstRead(m_view, nodeOf(op), path, hasRecord);
}

void Inspection::runSucceeds(std::span<const Tensor> results) {
    if (m_iteration)
        m_iteration->end(m_view.run.session().runtime().journal().openStep());
    m_listener.runSucceeded(m_view, results, m_iteration ? &*m_iteration : nullptr);
}

} // namespace flowstep::checks
