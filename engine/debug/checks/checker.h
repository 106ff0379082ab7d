#pragma once

#include "engine/debug/checks/check.h"

#include <set>

namespace flowstep::checks {

/// Tells every check what a program does, and records each of their findings once.
/// docs/findings.md describes the findings.
class Checker final : public RunObserver {
public:
    static constexpr std::size_t mostFindings = 200;

    explicit Checker(Runtime& runtime);
    ~Checker() override;
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;

    const Findings& findings() const { return m_findings; }
    /// Drops a finding that is a repeat, or that a comment on its line silences.
    void add(Finding finding);

    void runBegins(const LogicalThread& thread) override;
    void runFailed(const LogicalThread& thread) override;
    void sessionCloses(Session& session, bool isOnPurpose) override;
    bool letsGoOf(const Graph& graph) override;

    void noteEmptyBlock(const Nodes& dependencies);
    /// The arguments are the fields of `NewVariable`.
    void noteVariable(const Variable& variable, const std::string& scope, const std::string& entry,
                      Reuse reuse);
    void noteHang(const Diagnosis& diagnosis);
    void noteEnd(bool isSuccess);

private:
    /// Calls one notification of `Check` on every check, and adds what they find.
    template <class Notification, class... Arguments>
    void notifyChecks(Notification notification, Arguments&&... arguments);
    bool isSilenced(const Finding& finding) const;

    Runtime& m_runtime;
    std::vector<std::unique_ptr<Check>> m_checks;
    Findings m_findings;
    std::set<PlanId> m_plansSeen;
};

} // namespace flowstep::checks
