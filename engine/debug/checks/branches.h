#pragma once

#include "engine/runtime/plan.h"

namespace flowstep::checks {

/// The predicate of a cond, and the output of its Switch ops: 0 for false and 1 for true.
using Condition = std::pair<Output, int>;
/// Conditions that all hold, in sorted order.
using Conditions = std::vector<Condition>;

/// Which branches of conds the ops of a plan belong to.
class Branches {
public:
    explicit Branches(const Plan& plan);

    /// What must hold for the op to be live.
    const Conditions& guardOf(int op) const { return m_guards[op]; }
    /// What must hold for its result to be of any use in the run.
    const Conditions& needOf(int op) const { return m_needs[op]; }
    /// Whether the two ops lie on opposite branches, so that no run fires both.
    bool exclude(int one, int other) const;

private:
    Conditions guardAfter(int op, const Plan::Edge& edge) const;
    void findGuards();
    void findNeeds();

    const Plan& m_plan;
    std::vector<Conditions> m_guards;
    std::vector<Conditions> m_needs;
};

} // namespace flowstep::checks
