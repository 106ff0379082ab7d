#pragma once

#include "engine/debug/checks/habits.h"
#include "engine/graph/variable.h"
#include "engine/runtime/runtime.h"

namespace flowstep::checks {

/// Looks for mistakes as a program runs, and records each once. docs/findings.md has the rules.
class Checker final : public RunObserver {
public:
    static constexpr std::size_t mostFindings = 200;

    explicit Checker(Runtime& runtime);
    ~Checker() override;
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;

    const std::vector<Finding>& findings() const { return m_findings; }
    /// Drops it if a comment on its line says so.
    void add(Finding finding);

    void runBegins(const LogicalThread& thread) override;
    void runFailed(const LogicalThread& thread) override;
    void sessionCloses(Session& session, bool isOnPurpose) override;
    bool letsGoOf(const Graph& graph) override;

    void noteEmptyBlock(const Nodes& dependencies);
    /// For a `tf.Variable` of the program's own. `entry` tells one opening of a scope from another.
    void noteVariable(const Variable& variable, const std::string& scope, const std::string& entry,
                      Reuse reuse);
    void noteHang(const Diagnosis& diagnosis);
    void noteEnd(bool isSuccess);

private:
    void addAll(std::vector<Finding> findings);
    bool isSilenced(const Finding& finding) const;

    Runtime& m_runtime;
    std::vector<Finding> m_findings;
    std::set<PlanId> m_plans;
    GraphGrowth m_growth;
    SplitBatches m_batches;
    ForgottenUpdates m_updates;
    MissingValues m_values;
    /// In which opening of its scope a line first made a variable of some shape.
    std::map<std::string, std::pair<std::string, Reuse>> m_firstVariables;
};

} // namespace flowstep::checks
