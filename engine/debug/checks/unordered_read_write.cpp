#include "engine/debug/checks/branches.h"
#include "engine/debug/checks/check_list.h"
#include "engine/debug/checks/op_kinds.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace flowstep::checks {
namespace {

bool isNamed(const Node& node, std::string_view part) {
    return node.name.find(part) != std::string::npos;
}

/// Training races with what is fetched beside it, by design: a loss or a summary may be of the
/// weights before the step or after it.
bool isTraining(const Node& node) {
    return isOptimizerOp(node) || node.name.starts_with("gradients") || isNamed(node, "/gradients");
}

bool passesBufferOn(const Plan::Op& op, int input) {
    const bool isFirst =
        input == 0 &&
        (op.role == OpRole::Alias || op.role >= OpRole::Switch ||
         (op.role == OpRole::Write && op.node->outputCount() > 0 && op.node->output().isRef()));
    return isFirst || op.role == OpRole::Merge;
}

bool readsElements(const Node& node) {
    const std::string_view type = node.type();
    return node.role() != OpRole::Enqueue && !type.ends_with("Initialized") &&
           !type.ends_with("InitializedOp") && !type.starts_with("Shape") && type != "Size" &&
           type != "Rank" && type != "VariableShape" && type != "ZerosLike" && type != "OnesLike";
}

/// The ops of one plan that read and write each variable.
class VariableAccesses {
public:
    explicit VariableAccesses(const Plan& plan)
        : m_plan(plan), m_inputs(plan.ops.size()), m_followsTraining(plan.ops.size()),
          m_isOnlyShown(plan.ops.size()), m_orderedWith(plan.ops.size(), noId) {
        std::vector<const Node*> variableOf(plan.ops.size());
        for (int op = 0; op < std::ssize(plan.ops); ++op) {
            if (plan.ops[op].role == OpRole::Variable)
                variableOf[op] = plan.ops[op].node;
            m_followsTraining[op] = m_followsTraining[op] || isTraining(*plan.ops[op].node);
            for (const Plan::Edge& edge : plan.ops[op].edges) {
                if (edge.target == Plan::fetch)
                    continue;
                m_inputs[edge.target].push_back(op);
                m_followsTraining[edge.target] =
                    m_followsTraining[edge.target] || m_followsTraining[op];
                if (variableOf[op] != nullptr && edge.output == 0 && noteUse(*variableOf[op], edge))
                    variableOf[edge.target] = variableOf[op];
            }
        }
        for (int op = static_cast<int>(plan.ops.size()) - 1; op >= 0; --op)
            m_isOnlyShown[op] = isOnlyShown(plan.ops[op]);
    }

    Findings findUnordered() {
        Findings findings;
        std::optional<Branches> branches;
        for (const auto& [variable, write] : m_writes) {
            const auto reads = m_reads.find(variable);
            if (reads == m_reads.end() || isExcused(*variable, write))
                continue;
            if (!branches)
                branches.emplace(m_plan);
            markOrdered(write);
            const auto read = std::ranges::find_if(reads->second, [&](int op) {
                return m_orderedWith[op] != write && !m_isOnlyShown[op] &&
                       !branches->exclude(op, write);
            });
            if (read == reads->second.end())
                continue;
            const Node* reader = m_plan.ops[*read].node;
            const Node* writer = m_plan.ops[write].node;
            findings.push_back({.code = "unordered_read_write",
                                .why = makeMessage("check.unordered_read_write", reader->name,
                                                   writer->name, variable->name),
                                .fix = makeMessage("fix.unordered_read_write"),
                                .nodes = {refOf(*reader), refOf(*writer), refOf(*variable)},
                                .line = (reader->id > writer->id ? reader : writer)->line});
        }
        return findings;
    }

private:
    /// Notes a read or a write. Returns whether the op passes the variable on as its first output.
    bool noteUse(const Node& variable, const Plan::Edge& edge) {
        const Plan::Op& user = m_plan.ops[edge.target];
        const int input = edge.slot - user.firstSlot;
        if (user.role == OpRole::Write && input == 0)
            m_writes.emplace_back(&variable, edge.target);
        else if (!passesBufferOn(user, input) && readsElements(*user.node))
            m_reads[&variable].push_back(edge.target);
        return passesBufferOn(user, input) && user.role != OpRole::Merge;
    }

    /// Whether its result goes only into summaries and moving averages.
    bool isOnlyShown(const Plan::Op& op) const {
        return op.node->type().ends_with("Summary") || isMovingAverage(*op.node) ||
               (!op.edges.empty() && std::ranges::all_of(op.edges, [&](const Plan::Edge& edge) {
                   return edge.target != Plan::fetch && m_isOnlyShown[edge.target];
               }));
    }

    bool isExcused(const Node& variable, int write) const {
        const Node& writer = *m_plan.ops[write].node;
        const Variable* known = variable.graph->variableOf(variable);
        // A hand-written optimizer counts its steps beside a learning rate that reads the count.
        const bool countsTraining = variable.name.ends_with("global_step") &&
                                    std::ranges::count(m_followsTraining, true) > 0;
        return countsTraining || m_followsTraining[write] || isMovingAverage(writer) ||
               (known != nullptr && known->initializer == &writer);
    }

    void markOrdered(int write) {
        for (const bool goesUp : {true, false}) {
            std::vector<int> open{write};
            std::unordered_set<int> seen{write};
            const auto reach = [&](int op) {
                if (op != Plan::fetch && seen.insert(op).second)
                    open.push_back(op);
            };
            while (!open.empty()) {
                const int op = open.back();
                open.pop_back();
                m_orderedWith[op] = write;
                if (goesUp)
                    std::ranges::for_each(m_inputs[op], reach);
                else
                    std::ranges::for_each(m_plan.ops[op].edges, reach, &Plan::Edge::target);
            }
        }
    }

    const Plan& m_plan;
    std::vector<std::vector<int>> m_inputs;
    std::vector<bool> m_followsTraining;
    std::vector<bool> m_isOnlyShown;
    std::vector<int> m_orderedWith;
    std::map<const Node*, std::vector<int>> m_reads;
    std::vector<std::pair<const Node*, int>> m_writes;
};

/// Finds a read and a write of one variable in one run, with no path between them.
class UnorderedReadWriteCheck final : public Check {
public:
    Findings inspectPlan(const Plan& plan, bool /*isOfRunner*/) const override {
        if (std::ranges::count(plan.ops, OpRole::Write, &Plan::Op::role) == 0)
            return {};
        return VariableAccesses(plan).findUnordered();
    }
};

} // namespace

std::unique_ptr<Check> unorderedReadWriteCheck() {
    return std::make_unique<UnorderedReadWriteCheck>();
}

} // namespace flowstep::checks
