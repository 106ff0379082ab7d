#include "engine/runtime/profiler.h"

#include <algorithm>
#include <chrono>

namespace flowstep {

std::int64_t Profiler::now() {
    return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
}

std::int64_t Profiler::bytesMadeBy(const Node& node, std::span<const Value> outputs) {
    if (node.role() == OpRole::Alias || node.role() == OpRole::Write ||
        node.role() >= OpRole::Switch)
        return 0;
    std::size_t bytes = 0;
    for (const Value& output : outputs) {
        const Tensor& tensor =
            output.variable != nullptr ? output.variable->value() : output.tensor;
        bytes += tensor.size() * byteWidth(tensor.dtype());
        if (tensor.dtype() == DType::String)
            for (const std::string& text : tensor.values<std::string>())
                bytes += text.size();
    }
    return static_cast<std::int64_t>(bytes);
}

void Profiler::add(const Firing& firing) {
    m_costs.resize(std::max<std::size_t>(m_costs.size(), firing.node.graph + 1));
    std::vector<OpCost>& costs = m_costs[firing.node.graph];
    costs.resize(std::max<std::size_t>(costs.size(), firing.node.node + 1));
    OpCost& cost = costs[firing.node.node];
    cost = {firing.node, cost.calls + 1, cost.nanoseconds + firing.nanoseconds,
            std::max(cost.bytes, firing.bytes)};
    m_firings.push_back(firing);
    if (m_firings.size() > m_firingsKept)
        m_firings.pop_front();
}

std::vector<OpCost> Profiler::costs() const {
    std::vector<OpCost> fired;
    for (const std::vector<OpCost>& costs : m_costs)
        std::ranges::copy_if(costs, std::back_inserter(fired),
                             [](const OpCost& cost) { return cost.calls > 0; });
    std::ranges::stable_sort(fired, std::greater(), &OpCost::nanoseconds);
    return fired;
}

} // namespace flowstep
