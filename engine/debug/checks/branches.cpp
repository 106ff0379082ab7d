#include "engine/debug/checks/branches.h"

#include "engine/debug/checks/op_kinds.h"

#include <algorithm>
#include <optional>

namespace flowstep::checks {
namespace {

Conditions both(const Conditions& one, const Conditions& other) {
    Conditions all;
    std::set_union(one.begin(), one.end(), other.begin(), other.end(), std::back_inserter(all));
    return all;
}

/// What holds if either does. With no value, nothing is known yet.
void narrow(std::optional<Conditions>& known, const Conditions& other) {
    Conditions shared;
    if (known)
        std::set_intersection(known->begin(), known->end(), other.begin(), other.end(),
                              std::back_inserter(shared));
    known = known ? shared : other;
}

/// The ops of a plan are in the order of their edges, but for those that close a loop.
bool leadsOn(int op, const Plan::Edge& edge) {
    return edge.target > op;
}

Output predicateOf(const Node& choice) {
    Output predicate = choice.inputs[1];
    while (predicate.node->role() == OpRole::Alias && predicate.node->type() != "LoopCond")
        predicate = predicate.node->inputs[0];
    return predicate;
}

} // namespace

Branches::Branches(const Plan& plan)
    : m_plan(plan), m_guards(plan.ops.size()), m_needs(plan.ops.size()) {
    if (std::ranges::count(plan.ops, OpRole::Switch, &Plan::Op::role) == 0)
        return;
    findGuards();
    findNeeds();
}

bool Branches::exclude(int one, int other) const {
    return std::ranges::any_of(m_guards[one], [&](const Condition& condition) {
        return std::ranges::count(m_guards[other],
                                  Condition(condition.first, 1 - condition.second)) > 0;
    });
}

Conditions Branches::guardAfter(int op, const Plan::Edge& edge) const {
    const Node& node = *m_plan.ops[op].node;
    if (node.role() != OpRole::Switch || edge.output == Plan::control ||
        predicateOf(node).node->type() == "LoopCond")
        return m_guards[op];
    return both(m_guards[op], {{predicateOf(node), edge.output}});
}

void Branches::findGuards() {
    std::vector<std::optional<Conditions>> merged(m_plan.ops.size());
    for (int op = 0; op < std::ssize(m_plan.ops); ++op) {
        if (merged[op])
            m_guards[op] = *merged[op];
        for (const Plan::Edge& edge : m_plan.ops[op].edges) {
            if (!leadsOn(op, edge))
                continue;
            if (m_plan.ops[edge.target].role != OpRole::Merge)
                m_guards[edge.target] = both(m_guards[edge.target], guardAfter(op, edge));
            else if (edge.output != Plan::control)
                narrow(merged[edge.target], guardAfter(op, edge));
        }
    }
}

void Branches::findNeeds() {
    const Nodes& targets = m_plan.signature.targets;
    for (int op = static_cast<int>(m_plan.ops.size()) - 1; op >= 0; --op) {
        std::optional<Conditions> need;
        if (std::ranges::count(targets, m_plan.ops[op].node) > 0)
            need.emplace();
        for (const Plan::Edge& edge : m_plan.ops[op].edges) {
            const Plan::Op* user = leadsOn(op, edge) ? &m_plan.ops[edge.target] : nullptr;
            const bool decides = user != nullptr && user->role == OpRole::Switch &&
                                 user->node->inputs[1].node == m_plan.ops[op].node;
            narrow(need, user == nullptr ? Conditions()
                         : decides || hasEffect(*user->node)
                             ? m_guards[edge.target]
                             : both(m_needs[edge.target], guardAfter(op, edge)));
        }
        m_needs[op] = both(need.value_or(Conditions()), m_guards[op]);
    }
}

} // namespace flowstep::checks
