#include "engine/debug/checks/checker.h"

#include "engine/debug/checks/check_list.h"
#include "engine/graph/graph.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// A training that goes on for longer gets its verdict meanwhile.
constexpr std::int64_t iterationsUntilVerdict = 5000;

bool isOfProgram(const LogicalThread* thread) {
    return thread != nullptr && thread->kind == ThreadKind::Program && !thread->script;
}

/// Tracing needs more memory than the run did. If it fails, the run must go on as it would have.
template <class Tracing>
bool succeeds(const Tracing& trace) {
    try {
        trace();
        return true;
    } catch (const std::exception&) {
        return false;
    }
}

} // namespace

Checker::Checker(Runtime& runtime, Aim aim)
    : m_runtime(runtime), m_aim(aim), m_facts(runtime), m_findings(runtime),
      m_curves(runtime.journal(), m_facts.names) {
    if (isThorough())
        std::ranges::move(makePlanChecks(m_facts.names), std::back_inserter(m_checks));
    std::ranges::move(makeFailureChecks(m_facts), std::back_inserter(m_checks));
    if (isThorough())
        std::ranges::move(makeProgramChecks(m_facts), std::back_inserter(m_checks));
    runtime.observer = this;
}

Checker::~Checker() {
    m_runtime.observer = nullptr;
}

void Checker::runBegins(const LogicalThread& thread) {
    const Plan& plan = thread.run->plan();
    if (!plan.extensions.get<std::optional<PlanStudy>>()) {
        if (isThorough())
            notePlanned(thread.run->session().graph(), plan);
        notify(&Check::inspectPlan, plan, thread.kind == ThreadKind::Runner);
        notify(&Check::planFirstRuns, thread.run->session(), plan);
    }
    if (isThorough() && isOfProgram(&thread))
        notify(&Check::programRuns, thread);
}

void Checker::notePlanned(const Graph& graph, const Plan& plan) {
    std::vector<bool>& planned = m_facts.plannedNodes[graph.id()];
    planned.resize(graph.nodeCount());
    for (const Plan::Op& op : plan.ops)
        planned[op.node->id] = true;
    for (const Output feed : plan.signature.feeds)
        planned[feed.node->id] = true;
}

std::unique_ptr<RunProbe> Checker::probeFor(const Run& run, std::span<const Tensor> feeds) {
    auto& study = run.plan().extensions.get<std::optional<PlanStudy>>();
    if (!study) {
        study.emplace(run.plan(), run.thread() == nullptr, isThorough());
        if (isThorough() && run.thread() == nullptr)
            notePlanned(run.session().graph(), run.plan());
        if (study->training != nullptr)
            study->record = &trainingOf(run.session(), *study->training);
    }
    if (study->record != nullptr)
        study->record->plan = study->training;
    Listener& listener = *this;
    return std::make_unique<Inspection>(run, feeds, *study, isThorough(), listener);
}

Training& Checker::trainingOf(Session& session, const TrainingPlan& plan) {
    std::vector<NodeId> updates;
    updates.reserve(plan.updates.size());
    for (const Update& update : plan.updates)
        updates.push_back(update.op->id);
    Training& training = m_facts.trainings[{session.id(), updates}];
    training.session = &session;
    return training;
}

void Checker::feedRefused(Output tensor, const Shape& fed, const Error& error) {
    notify(&Check::feedRefused, tensor, fed, error);
}

void Checker::runFailed(const LogicalThread& thread) {
    notify(&Check::runFailed, thread);
}

void Checker::nonFiniteSeen(const NonFiniteSighting& sighting) {
    if (!succeeds([&] { notify(&Check::nonFiniteSeen, sighting); }))
        sighting.sentinel.isMuted = true;
}

void Checker::opFailed(const FailedOp& failure) {
    succeeds([&] { notify(&Check::opFailed, failure); });
}

void Checker::firstRead(const RunView& view, const Node& op, const std::string& path,
                        bool hasRecord) {
    for (const auto& check : m_checks) {
        for (const Finding& finding : check->firstRead(view, op, path, hasRecord)) {
            m_findings.add(finding);
            // To silence the finding does not end the wait.
            if (const auto tell = std::exchange(whenFutile, nullptr);
                tell && !m_runtime.isChildProcess)
                tell(finding);
        }
    }
}

void Checker::updatesBegin(const RunView& view, const Iteration& iteration) {
    if (iteration.number() == 1)
        notify(&Check::trainingBegins, view, iteration.training());
}

void Checker::runSucceeded(const RunView& view, std::span<const Tensor> results,
                           const Iteration* iteration) {
    const Session& session = view.run.session();
    const bool isRecorded = m_runtime.journal().isOn() && isThorough();
    if (iteration != nullptr) {
        if (isRecorded)
            m_curves.addIteration(*iteration);
        if (iteration->isSampled())
            notify(&Check::trainingSampled, iteration->training());
        if (iteration->number() == iterationsUntilVerdict)
            notify(&Check::judgeTraining, iteration->training());
    }
    if (view.run.thread() == nullptr || view.run.thread()->kind == ThreadKind::Runner)
        return;
    if (isRecorded && !results.empty() && !m_facts.trainings.empty()) {
        std::int64_t iterations = 0;
        for (const Training* training : m_facts.trainingsOf(session))
            iterations = std::max(iterations, training->iterations);
        if (iteration != nullptr)
            m_curves.addFetches(view.run, results, iteration->number(),
                                iteration->training().plan.get());
        else if (iterations > 0)
            m_curves.addFetches(view.run, results, iterations, nullptr);
    }
    const Plan& plan = view.run.plan();
    if (std::exchange(m_lastPlans.try_emplace(session.id(), noId).first->second, plan.id) ==
        plan.id)
        return;
    if (isThorough() && isOfProgram(view.run.thread()))
        notify(&Check::planSucceeded, view);
    m_facts.variables.note(session.id(), plan);
}

void Checker::endTrainings(const std::function<bool(const Session&)>& isOver, bool isOnPurpose) {
    constexpr std::int64_t farEnough = 100;
    for (auto& [key, training] : m_facts.trainings)
        if (isOver(*training.session) && !std::exchange(training.hasEnded, true) &&
            training.iterations >= (isOnPurpose ? 1 : farEnough))
            notify(&Check::judgeTraining, training);
}

void Checker::sessionCloses(Session& session, bool isOnPurpose) {
    endTrainings([&](const Session& other) { return &other == &session; }, isOnPurpose);
    notify(&Check::sessionCloses, session, isOnPurpose);
    m_facts.variables.forget(session.id());
    m_lastPlans.erase(session.id());
}

bool Checker::letsGoOf(const Graph& graph) {
    endTrainings([&](const Session& session) { return &session.graph() == &graph; }, true);
    if (namesGraph(m_findings.all(), graph) ||
        std::ranges::any_of(m_checks, [&](const auto& check) { return check->needsGraph(graph); }))
        return false;
    for (const auto& check : m_checks)
        check->forgetGraph(graph);
    std::erase_if(m_facts.trainings,
                  [&](const auto& entry) { return &entry.second.session->graph() == &graph; });
    std::erase_if(m_lastPlans, [&](const auto& entry) {
        const bool isOfGraph = &m_runtime.session(entry.first).graph() == &graph;
        if (isOfGraph)
            m_facts.variables.forget(entry.first);
        return isOfGraph;
    });
    m_facts.plannedNodes.erase(graph.id());
    return true;
}

int Checker::explain(const UncaughtFailure& failure) {
    for (const auto& check : m_checks)
        if (std::optional<Finding> finding = check->explain(failure))
            return m_findings.add(std::move(*finding));
    return noId;
}

void Checker::noteHang(const Diagnosis& diagnosis) {
    if (diagnosis.isFinal())
        notify(&Check::programHangs, diagnosis);
}

void Checker::noteEnd(bool isSuccess) {
    endTrainings([](const Session&) { return true; }, isSuccess);
    notify(&Check::programEnds, isSuccess);
}

} // namespace flowstep::checks
