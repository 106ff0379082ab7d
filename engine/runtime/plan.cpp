#include "engine/runtime/plan.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace flowstep {
namespace {

class Planner {
public:
    explicit Planner(Plan& plan) : m_plan(plan) {
        const Outputs& feeds = plan.signature.feeds;
        for (int index = 0; index < std::ssize(feeds); ++index)
            m_feeds.emplace(feeds[index], index);
        plan.feedEdges.resize(feeds.size());
    }

    void prune() {
        Nodes needed;
        const auto need = [&](const Node* node) {
            if (m_indices.emplace(node, 0).second)
                needed.push_back(node);
        };
        for (const Output fetch : m_plan.signature.fetches)
            if (!m_feeds.contains(fetch))
                need(fetch.node);
        for (const Node* target : m_plan.signature.targets)
            if (!isFedPlaceholder(*target))
                need(target);
        for (std::size_t visited = 0; visited < needed.size();) {
            const Node& node = *needed[visited++];
            for (const Output input : node.inputs)
                if (!m_feeds.contains(input))
                    need(input.node);
            for (const Node* dependency : node.controlInputs)
                if (!isFedPlaceholder(*dependency))
                    need(dependency);
        }
        std::ranges::sort(needed, {}, &Node::id);
        for (const Node* node : needed) {
            m_indices[node] = static_cast<int>(m_plan.ops.size());
            m_plan.ops.push_back({.node = node,
                                  .role = node->role(),
                                  .frame = noId,
                                  .inputCount = static_cast<int>(node->inputs.size())});
            m_plan.maxOutputs = std::max(m_plan.maxOutputs, node->outputCount());
        }
    }

    /// Slots are positions among the target's inputs until `layOut` moves them.
    void connect() {
        m_controlCounts.resize(m_plan.ops.size());
        for (int target = 0; target < std::ssize(m_plan.ops); ++target) {
            const Node& node = *m_plan.ops[target].node;
            for (int position = 0; position < std::ssize(node.inputs); ++position)
                edgesFrom(node.inputs[position])
                    .push_back({node.inputs[position].index, target, position});
            for (const Node* dependency : node.controlInputs) {
                if (isFedPlaceholder(*dependency))
                    continue;
                m_plan.ops[m_indices.at(dependency)].edges.push_back({Plan::control, target});
                ++m_controlCounts[target];
            }
            if (node.inputs.empty() && m_controlCounts[target] == 0)
                m_plan.sources.push_back(target);
        }
        const Outputs& fetches = m_plan.signature.fetches;
        for (int slot = 0; slot < std::ssize(fetches); ++slot)
            edgesFrom(fetches[slot]).push_back({fetches[slot].index, Plan::fetch, slot});
    }

    void assignFrames() {
        m_plan.frames.emplace_back();
        for (const int source : m_plan.sources)
            place({Plan::control, source}, 0);
        for (const auto& edges : m_plan.feedEdges)
            for (const Plan::Edge& edge : edges)
                place(edge, 0);
        for (std::size_t visited = 0; visited < m_placed.size();) {
            const int index = m_placed[visited++];
            const int frame = frameAfter(index);
            for (const Plan::Edge& edge : m_plan.ops[index].edges)
                place(edge, frame);
        }
        for (const Plan::Op& op : m_plan.ops)
            require(op.frame != noId, "'{}' depends on itself, so it can never run.",
                    op.node->name);
    }

    void layOut() {
        for (std::size_t index = 0; index < m_plan.ops.size(); ++index) {
            Plan::Op& op = m_plan.ops[index];
            Plan::Frame& frame = m_plan.frames[op.frame];
            op.counter = static_cast<int>(frame.counters.size());
            op.firstSlot = frame.slotCount;
            frame.slotCount += op.inputCount;
            frame.counters.push_back(counterFor(op, m_controlCounts[index]));
        }
        const auto shift = [&](std::vector<Plan::Edge>& edges) {
            for (Plan::Edge& edge : edges)
                if (edge.target != Plan::fetch)
                    edge.slot += m_plan.ops[edge.target].firstSlot;
        };
        for (Plan::Op& op : m_plan.ops)
            shift(op.edges);
        std::ranges::for_each(m_plan.feedEdges, shift);
    }

private:
    bool isFedPlaceholder(const Node& node) const {
        return node.role() == OpRole::Placeholder && node.inputs.empty() &&
               m_feeds.contains(node.output());
    }

    std::vector<Plan::Edge>& edgesFrom(Output output) {
        const auto fed = m_feeds.find(output);
        return fed != m_feeds.end() ? m_plan.feedEdges[fed->second]
                                    : m_plan.ops[m_indices.at(output.node)].edges;
    }

    void place(const Plan::Edge& edge, int frame) {
        if (edge.target == Plan::fetch) {
            require(frame == 0, "'{}' is inside a loop, so it cannot be fetched.",
                    m_plan.signature.fetches[edge.slot].name());
            return;
        }
        Plan::Op& op = m_plan.ops[edge.target];
        if (op.frame == noId) {
            op.frame = frame;
            m_placed.push_back(edge.target);
        }
        require(op.frame == frame, "'{}' has inputs from inside and from outside a loop.",
                op.node->name);
    }

    /// The frame that an op's outputs go to.
    int frameAfter(int index) {
        Plan::Op& op = m_plan.ops[index];
        if (op.role == OpRole::Enter)
            return enter(op);
        if (op.role == OpRole::Exit || op.role == OpRole::NextIteration)
            require(op.frame != 0, "'{}' is outside every loop.", op.node->name);
        if (op.role != OpRole::Exit)
            return op.frame;
        m_plan.frames[op.frame].exits.push_back(index);
        return m_plan.frames[op.frame].parent;
    }

    int enter(Plan::Op& op) {
        const auto [entry, isNew] = m_frames.try_emplace(
            {op.frame, op.node->attr<std::string>("frame_name")}, m_plan.frames.size());
        if (isNew) {
            const auto parallel = op.node->attr<std::int64_t>("parallel_iterations");
            m_plan.frames.push_back({.parent = op.frame,
                                     .parallelIterations = static_cast<int>(
                                         std::clamp<std::int64_t>(parallel, 1, 1024))});
        }
        ++m_plan.frames[entry->second].enterCount;
        op.isInvariant = op.node->attr<bool>("is_constant");
        return op.enteredFrame = entry->second;
    }

    static Plan::Counter counterFor(const Plan::Op& op, int controlCount) {
        if (op.role != OpRole::Merge)
            return {.missing = op.inputCount + controlCount};
        // A loop's Merge gets one input in each iteration: from its Enter, or from the last one.
        const bool headsLoop = std::ranges::any_of(op.node->inputs, [](Output input) {
            return input.node->role() == OpRole::NextIteration;
        });
        return {.missing = controlCount + 1, .liveHopes = headsLoop ? 1 : op.inputCount};
    }

    Plan& m_plan;
    std::map<Output, int> m_feeds;
    std::unordered_map<const Node*, int> m_indices;
    std::vector<int> m_controlCounts;
    std::vector<int> m_placed;
    std::map<std::pair<int, std::string>, int> m_frames;
};

} // namespace

Plan::Plan(PlanId id, RunSignature signature) : id(id), signature(std::move(signature)) {
    Planner planner(*this);
    planner.prune();
    planner.connect();
    planner.assignFrames();
    planner.layOut();
}

int Plan::indexOf(const Node& node) const {
    const auto found =
        std::ranges::lower_bound(ops, node.id, {}, [](const Op& op) { return op.node->id; });
    return found != ops.end() && found->node == &node ? static_cast<int>(found - ops.begin())
                                                      : noId;
}

} // namespace flowstep
