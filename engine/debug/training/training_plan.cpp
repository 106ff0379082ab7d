#include "engine/debug/training/training_plan.h"

#include "engine/debug/checks/op_kinds.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

Output inputInRole(const Node& op, std::initializer_list<std::string_view> roles) {
    for (int index = 0; index < std::ssize(op.inputs); ++index)
        if (std::ranges::count(roles, roleOfInput(op, index)) > 0)
            return op.inputs[index];
    return {};
}

/// For each op of the plan, whether its value depends on a gradient.
std::vector<bool> afterGradients(const Plan& plan, const BackwardPasses& backward) {
    std::vector<bool> isAfter(plan.ops.size());
    for (std::size_t op = 0; op < plan.ops.size() && !backward.isEmpty(); ++op) {
        if (!isAfter[op] && backward.passOf(*plan.ops[op].node) == nullptr)
            continue;
        isAfter[op] = true;
        for (const Plan::Edge& edge : plan.ops[op].edges)
            if (edge.output != Plan::control && edge.target != Plan::fetch)
                isAfter[edge.target] = true;
    }
    return isAfter;
}

class TrainingFinder {
public:
    TrainingFinder(const Plan& plan, const BackwardPasses& backward)
        : m_plan(plan), m_backward(backward), m_isAfterGradient(afterGradients(plan, backward)) {}

    TrainingPlan find() {
        for (const Plan::Op& op : m_plan.ops)
            if (op.role == OpRole::Write)
                addUpdate(*op.node);
        if (!m_found.updates.empty()) {
            findForward();
            m_found.layers = findLayers(m_found.forward, m_found.trained);
            planRestOfLoss();
        }
        return std::move(m_found);
    }

private:
    bool isAfterGradient(const Node& node) const {
        const int op = m_plan.indexOf(node);
        return op != noId && m_isAfterGradient[op];
    }
    bool isFed(Output tensor) const {
        return std::ranges::count(m_plan.signature.feeds, tensor) > 0;
    }

    void addUpdate(const Node& op) {
        const Node& variable = originOf(op.inputs[0]);
        const bool isOptimizer = isOptimizerOp(op);
        const Output applied = isOptimizer ? inputInRole(op, {"grad", "delta"}) : op.inputs.back();
        const bool trains =
            isOptimizer || (isTrainable(variable) && isAfterGradient(*applied.node));
        if (!trains || !applied || variable.role() != OpRole::Variable ||
            !m_found.trained.insert(&variable).second)
            return;
        if (isOptimizer && !m_found.rate)
            m_found.rate = inputInRole(op, {"lr", "alpha"});
        const Output gradient = gradientBehind(applied);
        m_found.updates.push_back({&op, &variable, applied, gradient});
        const BackwardPasses::Pass* pass = m_backward.passOf(*gradient.node);
        if (!m_found.loss && pass != nullptr && !pass->losses.empty())
            m_found.loss = pass->losses.front();
    }

    /// The nearest tensor of a backward pass. On the way, a hand-written update has its rate.
    Output gradientBehind(Output applied) {
        constexpr std::size_t mostVisited = 200;
        Outputs reached{applied};
        for (std::size_t visited = 0; visited < std::min(reached.size(), mostVisited); ++visited) {
            const Output tensor = reached[visited];
            if (m_backward.passOf(*tensor.node) != nullptr)
                return tensor;
            for (const Output input : tensor.node->inputs) {
                if (!isFloating(input.dtype()))
                    continue;
                if (isAfterGradient(*input.node))
                    reached.push_back(input);
                else if (!m_found.rate && visited < 3 && tensor.node->type() == "Mul" &&
                         input.shape().rank() == 0)
                    m_found.rate = input;
            }
        }
        return applied;
    }

    void findForward() {
        OrderedNodes seen;
        Nodes pending;
        const auto reach = [&](Output tensor) {
            if (tensor && seen.insert(tensor.node).second && !isFed(tensor))
                pending.push_back(tensor.node);
        };
        reach(m_found.loss);
        for (const Update& update : m_found.updates)
            reach(update.gradient);
        while (!pending.empty()) {
            const Node& node = *pending.back();
            pending.pop_back();
            std::ranges::for_each(node.inputs, reach);
        }
        std::set<const Node*> flags;
        for (const Node* node : seen) {
            if (m_backward.passOf(*node) != nullptr)
                continue;
            m_found.forward.insert(m_found.forward.end(), node);
            if (node->role() == OpRole::Switch && flags.insert(&originOf(node->inputs[1])).second)
                m_found.flags.push_back(node->inputs[1]);
        }
    }

    void planRestOfLoss() {
        constexpr std::size_t mostOps = 5000;
        if (!m_found.loss || m_plan.has(*m_found.loss.node))
            return;
        std::set<Output> taken;
        OrderedNodes rest{m_found.loss.node};
        for (Nodes pending{m_found.loss.node}; !pending.empty() && rest.size() < mostOps;) {
            const Node& node = *pending.back();
            pending.pop_back();
            Nodes needed = node.controlInputs;
            for (const Output input : node.inputs) {
                const Node& source = *input.node;
                const bool isPlain = source.context == nullptr && source.role() != OpRole::Switch &&
                                     source.role() != OpRole::Constant && !input.isRef();
                if (isFed(input) || (isPlain && m_plan.has(source)))
                    taken.insert(input);
                else
                    needed.push_back(&source);
            }
            for (const Node* source : needed)
                if (rest.insert(source).second)
                    pending.push_back(source);
        }
        if (rest.size() < mostOps && m_found.loss.node->context == nullptr)
            m_found.restOfLoss.emplace(noId,
                                       RunSignature{{taken.begin(), taken.end()}, {m_found.loss}});
    }

    const Plan& m_plan;
    const BackwardPasses& m_backward;
    std::vector<bool> m_isAfterGradient;
    TrainingPlan m_found;
};

} // namespace

std::shared_ptr<const TrainingPlan> TrainingPlan::of(const Plan& plan,
                                                     const BackwardPasses& backward) {
    TrainingPlan found = TrainingFinder(plan, backward).find();
    return found.updates.empty() ? nullptr : std::make_shared<TrainingPlan>(std::move(found));
}

} // namespace flowstep::checks
