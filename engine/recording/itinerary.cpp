#include "engine/recording/itinerary.h"
#include "engine/tensor/node_names.h"

#include <algorithm>
#include <queue>
#include <utility>

namespace flowstep {
namespace {

/// The length of the scopes that both begin with.
std::size_t sharedScopes(std::string_view one, std::string_view other) {
    const auto end = std::ranges::mismatch(one, other).in1;
    return scopeAround(one.substr(0, end - one.begin())).size();
}

bool bringsData(const event::NodeAdded& node) {
    return node.role == OpRole::Dequeue || node.type == "IteratorGetNext" ||
           node.type.starts_with("PyFunc");
}

bool onlyGivesStoredValue(const GraphStructure& graph, const event::NodeAdded& node) {
    return onlyGivesStored(node.role) || variableBehind(graph, {node.ref.node}) != noId;
}

} // namespace

Itinerary::Itinerary(const Structure& structure, PlanId plan)
    : m_structure(structure), m_plan(plan), m_graph(structure.graphs[structure.plans[plan].graph]) {
    for (const NodeId node : structure.plans[plan].nodes)
        m_ops.push_back({.node = node, .subject = node});
    const auto gradients = structure.gradientsOf(structure.plans[plan].graph);
    findLoops();
    findOrder();
    findNeeds(*gradients);
    findPhases(*gradients);
    findModelScope();
}

const Itinerary::Op& Itinerary::opOf(NodeId node) const {
    static const Op none;
    const int place = m_structure.placeInPlan(m_plan, node);
    return place != noId ? m_ops[place] : none;
}

void Itinerary::findLoops() {
    // The Enter around each Enter.
    std::map<NodeId, NodeId> outer;
    for (Op& op : m_ops) {
        const event::NodeAdded& node = nodeOf(op);
        const auto inherit = [&](NodeId source) {
            if (const Op& from = opOf(source); source < op.node && from.depth > op.depth)
                std::tie(op.entry, op.depth) = std::tie(from.entry, from.depth);
        };
        for (const Port input : node.inputs)
            inherit(input.node);
        std::ranges::for_each(node.controlInputs, inherit);
        if (node.role == OpRole::Enter) {
            outer[op.node] = std::exchange(op.entry, op.node);
            ++op.depth;
        } else if (node.role == OpRole::Exit && op.depth > 0) {
            op.entry = outer[op.entry];
            --op.depth;
        }
    }
}

/// As in `Dataflow`: older iterations and older ops come first, and writes last.
void Itinerary::findOrder() {
    std::vector<std::vector<int>> users(m_ops.size());
    std::vector<int> missing(m_ops.size());
    std::priority_queue<std::tuple<bool, int, int>, std::vector<std::tuple<bool, int, int>>,
                        std::greater<>>
        ready;
    const auto schedule = [&](int place) {
        const OpRole role = nodeOf(m_ops[place]).role;
        ready.emplace(role == OpRole::Write,
                      m_ops[place].depth + int{role == OpRole::Exit} - int{role == OpRole::Enter},
                      place);
    };
    for (int place = 0; place < std::ssize(m_ops); ++place) {
        const auto await = [&](NodeId source) {
            const int from = m_structure.placeInPlan(m_plan, source);
            if (from != noId && m_graph.node(source).role != OpRole::NextIteration) {
                users[from].push_back(place);
                ++missing[place];
            }
        };
        for (const Port input : nodeOf(m_ops[place]).inputs)
            await(input.node);
        std::ranges::for_each(nodeOf(m_ops[place]).controlInputs, await);
        if (missing[place] == 0)
            schedule(place);
    }
    while (!ready.empty()) {
        m_order.push_back(std::get<2>(ready.top()));
        ready.pop();
        for (const int user : users[m_order.back()])
            if (--missing[user] == 0)
                schedule(user);
    }
}

void Itinerary::findNeeds(const GradientMap& gradients) {
    const std::vector<Port>& feeds = m_structure.plans[m_plan].feeds;
    const std::set<Port> fed(feeds.begin(), feeds.end());
    // The second round takes in what comes back to the head of a loop.
    for (int round = 0; round < 2; ++round) {
        for (const int place : m_order) {
            Op& op = m_ops[place];
            const event::NodeAdded& node = nodeOf(op);
            op.needsData |= bringsData(node);
            op.needsGradient |= gradients.carriesGradient(op.node);
            for (const Port input : node.inputs) {
                op.needsData |= fed.contains(input) || opOf(input.node).needsData;
                op.needsGradient |= opOf(input.node).needsGradient;
            }
            for (const NodeId control : node.controlInputs) {
                op.needsData |= opOf(control).needsData;
                op.needsGradient |= opOf(control).needsGradient;
            }
        }
    }
}

void Itinerary::findPhases(const GradientMap& gradients) {
    std::set<NodeId> differentiated;
    bool updates = false;
    for (const Op& op : m_ops) {
        differentiated.insert(gradients.forwardOpOf(op.node));
        updates |= op.needsGradient && nodeOf(op).role == OpRole::Write;
    }
    for (Op& op : m_ops) {
        const event::NodeAdded& node = nodeOf(op);
        op.isWorthStop = !onlyGivesStoredValue(m_graph, node);
        if (!gradients.passOf(op.node).empty()) {
            op.phase = Phase::Backward;
            m_hasBackwardPass = true;
            op.subject = gradients.forwardOpOf(op.node);
            op.isWorthStop &= gradients.carriesGradient(op.node) && op.subject != noId;
        } else if (updates && (node.role == OpRole::Write ||
                               (op.needsGradient && !differentiated.contains(op.node)))) {
            op.phase = Phase::Update;
        }
    }
}

bool Itinerary::usesWeights(const Op& op) const {
    const event::NodeAdded& node = nodeOf(op);
    return op.phase == Phase::Forward && node.role == OpRole::Compute &&
           std::ranges::any_of(node.inputs, [&](Port input) {
               return isFloating(m_graph.node(input.node).outputs[input.index].dtype) &&
                      variableBehind(m_graph, input) != noId;
           });
}

/// A model may lie within one scope. If that scope is its only layer, it stays whole.
void Itinerary::findModelScope() {
    std::set<std::string_view> scopes;
    for (const Op& op : m_ops)
        if (op.needsData && usesWeights(op))
            scopes.insert(scopeAround(nodeOf(op).name));
    if (scopes.size() < 2)
        return;
    const std::size_t length = sharedScopes(*scopes.begin(), *scopes.rbegin());
    if (length < scopes.begin()->size())
        m_modelScope = scopes.begin()->substr(0, length);
}

std::string Itinerary::loopKeyOf(const Op& op) const {
    if (op.entry == noId)
        return {};
    const auto& attributes = m_graph.node(op.entry).attributes;
    const auto frame = std::ranges::find(attributes, "frame_name", &event::AttributeText::name);
    return frame != attributes.end() ? frame->text : std::string();
}

std::string Itinerary::loopOf(NodeId node) const {
    // Such as "gradients/rnn/while/while_context", in quotes.
    std::string name = loopKeyOf(opOf(node));
    std::erase_if(name, [](char letter) { return letter == '"' || letter == '\''; });
    const std::string_view pass =
        m_structure.gradientsOf(m_graph.node(node).ref.graph)->passOf(node);
    if (name.starts_with(pass))
        name.erase(0, pass.size());
    return name.substr(0, name.rfind('/'));
}

std::string Itinerary::boxOf(NodeId node, const Level& level) const {
    const NodeId subject = opOf(node).subject;
    return subject != noId ? boxAround(subject, level) : std::string();
}

const std::set<NodeId>& Itinerary::resultsAt(const Level& level) const {
    if (std::exchange(m_lastLevel, level) == level)
        return m_lastResults;
    std::set<NodeId> users;
    for (const Op& op : m_ops)
        if (op.phase != Phase::Update && op.subject != noId &&
            !nodeOf(op).type.ends_with("Summary"))
            users.insert(op.subject);
    std::set<NodeId> results;
    for (const Port fetch : m_structure.plans[m_plan].fetches)
        results.insert(fetch.node);
    for (const NodeId user : users) {
        const std::string box = boxAround(user, level);
        for (const Port input : m_graph.node(user).inputs)
            if (boxAround(input.node, level) != box)
                results.insert(input.node);
    }
    return m_lastResults = std::move(results);
}

std::string Itinerary::boxAround(NodeId subject, const Level& level) const {
    const std::string& name = m_graph.node(subject).name;
    std::size_t end =
        name.find('/', std::max(sharedScopes(name, level.scope), sharedScopes(name, m_modelScope)));
    if (level.isFiner && end != std::string::npos)
        end = name.find('/', end + 1);
    return name.substr(0, end);
}

/// They apply gradients and have none of their own. What they compute early is no layer.
std::set<std::string> Itinerary::optimizerBoxes(const Level& level) const {
    std::set<std::string> boxes;
    for (const Op& op : m_ops)
        if (op.phase == Phase::Update && op.needsGradient)
            boxes.insert(boxOf(op.node, level));
    for (const Op& op : m_ops)
        if (op.phase == Phase::Backward)
            boxes.erase(boxOf(op.node, level));
    return boxes;
}

bool Itinerary::ends(const Move& move, const event::StepEnded& step) const {
    return step.thread == move.thread && !step.isQuiet &&
           (step.kind == event::StepKind::OpFired || step.kind == event::StepKind::OpResumed) &&
           endsOf(move).contains(step.node);
}

const std::set<NodeId>& Itinerary::endsOf(const Move& move) const {
    if (m_lastMove == std::tie(move.stride, move.level, move.depth))
        return m_lastEnds;
    m_lastMove.emplace(move.stride, move.level, move.depth);
    using Key = std::optional<std::string>;
    const std::set<std::string> optimizers =
        move.stride == Stride::Layer ? optimizerBoxes(move.level) : std::set<std::string>();
    const auto layerOf = [&](const Op& op) -> Key {
        // Such as the learning rate, which is no layer.
        if (m_hasBackwardPass && op.phase == Phase::Forward && !op.needsData &&
            !givesResult(op.node, move.level))
            return std::nullopt;
        const std::string box = boxOf(op.node, move.level);
        if (op.phase == Phase::Forward && optimizers.contains(box))
            return std::nullopt;
        // The whole update is one box, until the user steps into it.
        const bool isWhole = op.phase == Phase::Update && !move.level.isFiner &&
                             isOutermost({std::string(scopeAround(box))});
        return fmt::format("{} {}", static_cast<int>(op.phase), isWhole ? "" : box);
    };
    const auto iterationOf = [&](const Op& op) -> Key {
        return nodeOf(op).role == OpRole::NextIteration && op.depth <= move.depth
                   ? Key(loopKeyOf(op))
                   : std::nullopt;
    };
    switch (move.stride) {
    case Stride::Layer:
        return m_lastEnds = lastOfEach(layerOf, resultsAt(move.level));
    case Stride::Iteration:
        return m_lastEnds = lastOfEach(iterationOf);
    default:
        return m_lastEnds = startOf(move.stride == Stride::ForwardPass    ? Phase::Forward
                                    : move.stride == Stride::BackwardPass ? Phase::Backward
                                                                          : Phase::Update);
    }
}

/// An op outside the loops of its box fires once, and one that needs data is sure to come last.
std::set<NodeId>
Itinerary::lastOfEach(const std::function<std::optional<std::string>(const Op&)>& keyOf,
                      const std::set<NodeId>& preferred) const {
    const auto rankOf = [&](const Op& op) {
        return std::tuple(op.needsData || op.phase == Phase::Update,
                          op.phase == Phase::Forward && preferred.contains(op.node), -op.depth);
    };
    std::map<std::string, const Op*> lasts;
    for (const int place : m_order) {
        const Op& op = m_ops[place];
        if (const auto key = op.isWorthStop ? keyOf(op) : std::nullopt)
            if (const Op*& last = lasts[*key]; last == nullptr || rankOf(op) >= rankOf(*last))
                last = &op;
    }
    std::set<NodeId> nodes;
    for (const auto& [key, op] : lasts)
        nodes.insert(op->node);
    return nodes;
}

std::set<NodeId> Itinerary::startOf(Phase phase) const {
    const bool isModel = std::ranges::any_of(m_ops, [&](const Op& op) {
        return op.phase == Phase::Backward || (op.needsData && usesWeights(op));
    });
    if (!isModel)
        return {};
    // Some backward ops need little of the forward pass, and fire before its loops do.
    std::set<NodeId> awaited;
    for (const Op& op : m_ops)
        if (phase == Phase::Backward && op.phase == phase && op.isWorthStop)
            awaited.insert(op.subject);
    const Op* first = nullptr;
    const auto rankOf = [&](const Op& op) {
        return std::tuple(op.depth == 0, phase == Phase::Update ? op.needsGradient : op.needsData);
    };
    for (const int place : m_order) {
        const Op& op = m_ops[place];
        if (awaited.contains(op.node) && op.depth > 0)
            first = nullptr;
        if (op.phase == phase && op.isWorthStop &&
            (first == nullptr || rankOf(op) > rankOf(*first)))
            first = &op;
    }
    return first != nullptr ? std::set{first->node} : std::set<NodeId>();
}

} // namespace flowstep
