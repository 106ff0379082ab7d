#include "engine/debug/checks/check_list.h"
#include "engine/debug/checks/failure_words.h"
#include "engine/debug/queue_use.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// Finds the error of a queue runner, of which the program sees only a closed queue or a hang.
class RunnerFailedCheck final : public Check {
public:
    explicit RunnerFailedCheck(const ProgramFacts& facts) : m_facts(facts) {}

    Findings opFailed(const FailedOp& failure) override {
        const LogicalThread* thread = failure.view.run.thread();
        if (thread == nullptr)
            return {};
        const SessionId session = failure.view.run.session().id();
        const ErrorCode code = failure.error.code();
        const auto known = m_deaths.find(session);
        if (known != m_deaths.end()) {
            known->second.hasStarvedProgram |=
                thread->kind == ThreadKind::Program && code == ErrorCode::OutOfRange;
            return {};
        }
        const QueueRunner* runner =
            thread->kind == ThreadKind::Runner ? runnerOf(*thread) : nullptr;
        if (runner != nullptr && code != ErrorCode::Cancelled &&
            std::ranges::count(runner->endOfInput, code) == 0)
            m_deaths[session] = {describe(failure, *runner), refOf(failure.op),
                                 thread->coordinator};
        return {};
    }

    /// A coordinator closes every queue, so any of them may be the one that the program sees.
    std::optional<Finding> explain(const UncaughtFailure& failure) const override {
        for (auto entry = m_deaths.rbegin(); entry != m_deaths.rend() && failure.op; ++entry)
            if (const Death& death = entry->second;
                death.op == refOf(*failure.op) ||
                (death.hasStarvedProgram && death.op.graph == failure.op->graph->id() &&
                 failure.op->role() == OpRole::Dequeue))
                return death.finding;
        return std::nullopt;
    }

    Findings programHangs(const Diagnosis& diagnosis) override {
        Findings findings;
        for (const auto& [session, death] : m_deaths)
            if (diagnosis.code == "no_producer" && !m_facts.runtime.session(session).isClosed())
                findings.push_back(death.finding);
        return findings;
    }

    Findings programEnds(bool /*isSuccess*/) override { return findUnnoticed(); }
    bool needsGraph(const Graph& graph) const override {
        return namesGraph(findUnnoticed(), graph);
    }
    void forgetGraph(const Graph& graph) override {
        std::erase_if(m_deaths,
                      [&](const auto& entry) { return entry.second.op.graph == graph.id(); });
    }

private:
    /// The first runner of a session to fail.
    struct Death {
        Finding finding;
        NodeRef op;
        CoordinatorId coordinator = noId;
        bool hasStarvedProgram = false;
    };

    Finding describe(const FailedOp& failure, const QueueRunner& runner) const {
        Finding finding = explainFailedOp(failure, m_facts.names);
        // The error itself tells what the op has refused.
        if (finding.code == "missing_feed")
            finding.evidence.insert(finding.evidence.begin(), finding.why);
        finding.code = "runner_failed";
        finding.why = makeMessage("check.runner_failed", m_facts.names.of(*runner.queue),
                                  m_facts.names.placed(failure.op), failure.error.what());
        if (finding.path.empty())
            finding.path = refsOf(pathBetween(failure.op, *runner.enqueueOps.front()));
        return finding;
    }

    /// The program has taken the closed queue for the end of its input. `join` would have told it.
    Findings findUnnoticed() const {
        Findings findings;
        for (const auto& [session, death] : m_deaths)
            if (death.hasStarvedProgram && death.coordinator != noId &&
                !m_facts.runtime.coordinator(death.coordinator).isJoined())
                findings.push_back(death.finding);
        return findings;
    }

    const ProgramFacts& m_facts;
    std::map<SessionId, Death> m_deaths;
};

} // namespace

std::unique_ptr<Check> runnerFailedCheck(const ProgramFacts& facts) {
    return std::make_unique<RunnerFailedCheck>(facts);
}

} // namespace flowstep::checks
