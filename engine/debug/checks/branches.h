#pragma once

#include "engine/runtime/plan.h"

namespace flowstep::checks {

/// A predicate, and the side of its Switches.
using Condition = std::pair<Output, int>;
/// Sorted.
using Conditions = std::vector<Condition>;

/// Which branches of conds the ops of a plan belong to.
class Branches {
public:
    explicit Branches(const Plan& plan);

    /// What must hold for the op to be live.
    const Conditions& guardOf(int op) const { return m_guards[op]; }
    /// What must hold for its result to be of any use in the run.
    const Conditions& needOf(int op) const { return m_needs[op]; }
    /// Whether no run has both live.
    bool exclude(int one, int other) const;

private:
    Conditions guardAfter(int op, const Plan::Edge& edge) const;
    void findGuards();
    void findNeeds();

    const Plan& m_plan;
    std::vector<Conditions> m_guards;
    std::vector<Conditions> m_needs;
};

/// Whether running it changes a variable or a queue, takes an item, or prints.
bool hasEffect(const Node& node);

} // namespace flowstep::checks
