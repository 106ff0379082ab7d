#include "engine/debug/tracing/trail.h"

#include "engine/graph/detached_services.h"
#include "engine/graph/signature.h"
#include "engine/runtime/dataflow.h"
#include "engine/runtime/session.h"

#include <algorithm>
#include <deque>

namespace flowstep::checks {
namespace {

constexpr std::size_t mostTrailEntries = 4096;
constexpr std::size_t mostTrailBytes = std::size_t{32} << 20;

} // namespace

bool isRepeatable(const Node& node) {
    switch (node.role()) {
    case OpRole::Write:
    case OpRole::Queue:
    case OpRole::Enqueue:
    case OpRole::Dequeue:
    case OpRole::CloseQueue:
        return false;
    case OpRole::Handle:
    case OpRole::Stateful:
        // The state of these lasts for one run.
        return node.type().starts_with("TensorArray") || node.type().starts_with("Stack") ||
               node.type() == "Assert";
    default:
        return true;
    }
}

bool needsKeeping(const Node& node) {
    return !isRepeatable(node) && node.role() != OpRole::Queue && node.role() != OpRole::Handle &&
           node.role() != OpRole::Enqueue;
}

/// Gives the ops the session's variables, and copies of the streams as they were.
class Trail::Services final : public DetachedServices {
public:
    explicit Services(const Trail& trail)
        : m_session(trail.m_session), m_streams(trail.m_streams.begin(), trail.m_streams.end()) {
        for (const auto& [node, value] : trail.m_outputs)
            m_outputs[node].push_back(value);
    }

    /// Tells whether the op has given its outputs.
    bool fire(const Node& node, std::span<Value> inputs, std::span<Value> outputs) {
        if (needsKeeping(node))
            return takeKept(m_outputs[&node], outputs);
        // Only ops that do not fire again take such a handle, so any will do.
        if (!isRepeatable(node)) {
            std::ranges::fill(outputs, Value{Tensor::handle(nullptr)});
            return true;
        }
        if (node.op->kernel == nullptr ||
            (node.role() == OpRole::Random && !m_streams.contains(&node)))
            return false;
        m_node = &node;
        try {
            KernelContext context(node, inputs, outputs, this);
            node.op->kernel(context);
            return true;
        } catch (const std::exception&) {
            return false;
        }
    }

private:
    static bool takeKept(std::deque<Value>& kept, std::span<Value> outputs) {
        if (kept.empty())
            return false;
        std::copy_n(kept.begin(), outputs.size(), outputs.begin());
        kept.erase(kept.begin(), kept.begin() + std::max<std::ptrdiff_t>(std::ssize(outputs), 1));
        return true;
    }

    std::shared_ptr<Resource>& ownResource() override { return m_session.resourceOf(*m_node); }
    Philox& randomStream() override { return m_streams.at(m_node); }

    Session& m_session;
    std::map<const Node*, Philox> m_streams;
    std::map<const Node*, std::deque<Value>> m_outputs;
    const Node* m_node = nullptr;
};

void Trail::keepStream(const Node& randomOp) {
    if (m_streams.size() < mostTrailEntries)
        m_streams.emplace_back(&randomOp, m_session.randomStreamOf(randomOp));
}

void Trail::keepOutputs(const Node& unrepeatableOp, std::span<const Value> outputs) {
    if (m_outputs.size() >= mostTrailEntries || m_bytes >= mostTrailBytes)
        return;
    for (const Value& output : outputs) {
        m_outputs.emplace_back(&unrepeatableOp, output);
        m_bytes += output.tensor.hasValue() ? output.tensor.bytes().size() : 0;
    }
    if (outputs.empty())
        m_outputs.emplace_back(&unrepeatableOp, Value());
}

std::vector<Value> Trail::follow(const Plan& plan, std::span<const Tensor> feeds,
                                 Visitor visit) const {
    Services services(*this);
    Dataflow flow(plan, feeds, false);
    std::vector<Value> inputs;
    std::vector<Value> outputs;
    while (flow.hasReady()) {
        const Dataflow::Task task = flow.takeReady();
        const Node& node = *plan.ops[task.op].node;
        outputs.assign(node.outputCount(), Value());
        if (!flow.isDead(task)) {
            // With a second owner, no input is overwritten in place.
            inputs.assign(flow.inputs(task).begin(), flow.inputs(task).end());
            if (!services.fire(node, inputs, outputs))
                continue;
            visit(node, flow.inputs(task), outputs);
        }
        flow.finish(task, outputs);
    }
    return flow.fetched();
}

} // namespace flowstep::checks
