#pragma once

#include "engine/protocol/diagnosis.h"
#include "engine/runtime/session.h"

#include <set>

// The mistakes that show only over several runs. Each class looks out for one.
namespace flowstep::checks {

class GraphGrowth {
public:
    static constexpr int manyRuns = 20;

    std::optional<Finding> noteRun(const Graph& graph);

private:
    struct Growth {
        int nodesSeen = 0;
        std::map<std::pair<int, int>, int> runsByLine;
    };

    std::map<const Graph*, Growth> m_graphs;
};

class SplitBatches {
public:
    std::optional<Finding> noteRun(const LogicalThread& thread);

private:
    /// The outputs of an op that makes the parts of one item, as far as a plan uses them.
    using Parts = std::pair<const Node*, std::set<int>>;

    std::map<PlanId, std::vector<Parts>> m_plans;
    std::map<std::tuple<ThreadId, SessionId, const Node*>, const std::set<int>*> m_lastUsed;
};

class ForgottenUpdates {
public:
    void notePlan(const Graph& graph, const Plan& plan);
    /// For a program that has ended well.
    std::vector<Finding> conclude() const;
    void forget(const Graph& graph);

private:
    struct Training {
        std::set<const Node*> planned;
        std::set<const Node*> trained; ///< The ops of the plans that train.
        const Node* optimizer = nullptr;
    };

    std::map<int, std::pair<const Graph*, Training>> m_graphs;
};

/// A program may catch the error in order to initialize the variable, which is no mistake. So a
/// finding waits until its session or the program ends.
class MissingValues {
public:
    void notePlan(const Session& session, const Plan& plan);
    void noteFailure(const LogicalThread& thread);
    /// For one session, or with null for all.
    std::vector<Finding> conclude(const Session* session);
    bool suspects(const Graph& graph) const;
    void forget(const Graph& graph);

private:
    struct Suspect {
        Session* session;
        const Node* variable;
        bool hasKilledRunner;
        Finding finding;
    };

    Finding explain(const Run& run, const Node& variable, SourceLine line) const;

    /// The initializers that each session has run, and the groups of them.
    std::map<SessionId, std::set<const Node*>> m_initializers;
    std::vector<Suspect> m_suspects;
};

} // namespace flowstep::checks
