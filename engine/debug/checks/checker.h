#pragma once

#include "engine/debug/checks/finding_list.h"
#include "engine/debug/training/curve_recorder.h"

namespace flowstep::checks {

/// Tells the checks what a program does, and collects their findings. docs/findings.md describes
/// the findings.
class Checker final : public RunObserver, Inspection::Listener {
public:
    enum class Aim : std::uint8_t {
        Failures, ///< Only what can explain an exception. This costs a run next to nothing.
        AllMistakes,
    };

    explicit Checker(Runtime& runtime, Aim aim = Aim::AllMistakes);
    ~Checker() override;
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;

    bool isThorough() const { return m_aim == Aim::AllMistakes; }
    FindingList& findings() { return m_findings; }
    ProgramFacts& facts() { return m_facts; }
    CurveRecorder& curves() { return m_curves; }

    /// Calls one notification of `Check` on every check, and adds what they find.
    template <class Notification, class... Arguments>
    void notify(Notification notification, Arguments&&... arguments) {
        for (const auto& check : m_checks)
            for (Finding& finding : std::invoke(notification, *check, arguments...))
                m_findings.add(std::move(finding));
    }
    /// The place of the finding that explains it, or `noId`.
    int explain(const UncaughtFailure& failure);
    void noteHang(const Diagnosis& diagnosis);
    void noteEnd(bool isSuccess);

    /// Is told once of a finding by which the program waits for ever, though its threads move.
    std::function<void(const Finding&)> whenFutile;
    /// Whether the explanation of an exception is to be printed below its traceback.
    bool printsExplanations = true;

private:
    void runBegins(const LogicalThread& thread) override;
    std::unique_ptr<RunProbe> probeFor(const Run& run, std::span<const Tensor> feeds) override;
    void feedRefused(Output tensor, const Shape& fed, const Error& error) override;
    void runFailed(const LogicalThread& thread) override;
    void sessionCloses(Session& session, bool isOnPurpose) override;
    bool letsGoOf(const Graph& graph) override;

    void nonFiniteSeen(const NonFiniteSighting& sighting) override;
    void opFailed(const FailedOp& failure) override;
    void firstRead(const RunView& view, const Node& op, const std::string& path,
                   bool hasRecord) override;
    void updatesBegin(const RunView& view, const Iteration& iteration) override;
    void runSucceeded(const RunView& view, std::span<const Tensor> results,
                      const Iteration* iteration) override;

    void notePlanned(const Graph& graph, const Plan& plan);
    Training& trainingOf(Session& session, const TrainingPlan& plan);
    /// A training that an exception has cut short is judged only if it has come far.
    void endTrainings(const std::function<bool(const Session&)>& isOver, bool isOnPurpose);

    Runtime& m_runtime;
    Aim m_aim;
    ProgramFacts m_facts;
    FindingList m_findings;
    CurveRecorder m_curves;
    std::vector<std::unique_ptr<Check>> m_checks;
    std::map<SessionId, PlanId> m_lastPlans; ///< That have succeeded.
};

} // namespace flowstep::checks
