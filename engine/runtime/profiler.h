#pragma once

#include "engine/graph/kernel_context.h"
#include "engine/protocol/op_cost.h"

#include <deque>

namespace flowstep {

/// Adds up what each op costs, and keeps the latest firings for a timeline.
class Profiler {
public:
    struct Firing {
        NodeRef node;
        ThreadId thread = mainThreadId;
        std::int64_t start = 0; ///< As `now` gives it.
        std::int64_t nanoseconds = 0;
        std::int64_t bytes = 0;
    };

    explicit Profiler(std::size_t firingsKept) : m_firingsKept(firingsKept) {}

    /// In nanoseconds, from any fixed moment.
    static std::int64_t now();
    /// Of the outputs, unless the op only passes on what others have made.
    static std::int64_t bytesMadeBy(const Node& node, std::span<const Value> outputs);

    void add(const Firing& firing);
    /// The slowest first.
    std::vector<OpCost> costs() const;
    const std::deque<Firing>& firings() const { return m_firings; }

private:
    std::size_t m_firingsKept;
    std::vector<std::vector<OpCost>> m_costs; ///< By graph and node.
    std::deque<Firing> m_firings;
};

} // namespace flowstep
