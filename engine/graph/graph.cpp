#include "engine/graph/graph.h"

#include "engine/graph/graph_observer.h"
#include "engine/graph/node_typing.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <charconv>

namespace flowstep {

Graph::Graph(const OpRegistry& registry, int id) : m_registry(registry), m_id(id) {}

Graph::~Graph() = default;

const Node& Graph::addNode(NodeSpec spec) {
    requireNotFinalized();
    if (nodeCount() >= maxNodes)
        fail(ErrorCode::ResourceExhausted, "A graph may have at most {} nodes.", maxNodes);
    if (m_nodesByName.contains(spec.name))
        fail(ErrorCode::Value, "The graph has a node named '{}' already.", spec.name);
    auto owned = std::make_unique<Node>(Node{std::move(spec), this, nodeCount()});
    Node& node = *owned;
    for (const Output input : node.inputs)
        editable(*input.node);
    for (const Node* dependency : node.controlInputs)
        editable(*dependency);
    if (locate)
        node.line = locate();
    inferTypes(node, m_lastRefusal);

    m_nodes.push_back(std::move(owned));
    m_nodesByName.emplace(node.name, &node);
    m_nameUses.try_emplace(absl::AsciiStrToLower(node.name), 1);
    for (const Output input : node.inputs)
        editable(*input.node).consumers.push_back(&node);
    if (observer != nullptr)
        observer->nodeAdded(node);
    return node;
}

const Node& Graph::node(int id) const {
    if (id < 0 || id >= nodeCount())
        fail(ErrorCode::Index, "The graph has no node {}, or the program has dropped it.", id);
    return *m_nodes[id];
}

const Node* Graph::findNode(std::string_view name) const {
    const auto found = m_nodesByName.find(name);
    return found == m_nodesByName.end() ? nullptr : found->second;
}

Output Graph::outputNamed(std::string_view name) const {
    const std::size_t colon = name.find(':');
    if (colon == std::string_view::npos)
        fail(ErrorCode::Value, "'{0}' names an operation. A tensor's name looks like '{0}:0'.",
             name);
    int index = 0;
    const char* end = name.data() + name.size();
    const auto parsed = std::from_chars(name.data() + colon + 1, end, index);
    if (parsed.ec != std::errc() || parsed.ptr != end)
        fail(ErrorCode::Value, "'{}' is no tensor name: one number must follow the colon.", name);
    const Node& node = nodeNamed(name.substr(0, colon));
    if (index < 0 || index >= node.outputCount())
        fail(ErrorCode::Key, "Tensor '{}' does not exist: the operation has {} output(s).", name,
             node.outputCount());
    return node.output(index);
}

const Node& Graph::nodeNamed(std::string_view name) const {
    if (name.find(':') != std::string_view::npos)
        fail(ErrorCode::Value, "'{}' names a tensor. An operation's name has no colon.", name);
    const Node* node = findNode(name);
    if (node == nullptr)
        fail(ErrorCode::Key, "Operation '{}' does not exist in the graph.", name);
    return *node;
}

void Graph::replaceInput(const Node& node, int position, Output input) {
    Output& slot = editable(node).inputs.at(position);
    Nodes& consumers = editable(*slot.node).consumers;
    consumers.erase(std::ranges::find(consumers, &node));
    slot = input;
    editable(*input.node).consumers.push_back(&node);
    rewired(node);
}

void Graph::addControlInput(const Node& node, const Node& dependency) {
    Nodes& inputs = editable(node).controlInputs;
    if (std::ranges::find(inputs, &dependency) != inputs.end())
        return;
    inputs.push_back(&editable(dependency));
    rewired(node);
}

void Graph::refineShape(Output output, const PartialShape& shape) {
    if (!output.shape().isCompatibleWith(shape))
        fail(ErrorCode::Value, "'{}' has shape {}, which is incompatible with {}.", output.name(),
             output.shape(), shape);
    overrideShape(output, output.shape().merged(shape));
}

void Graph::overrideShape(Output output, const PartialShape& shape) {
    if (output.shape() == shape)
        return;
    editable(*output.node).outputTypes[output.index].shape = shape;
    if (observer != nullptr)
        observer->shapeSet(output);
}

void Graph::setContext(const Node& node, ControlFlowContext* context) {
    editable(node).context = context;
}

std::string Graph::uniqueName(const std::string& wanted, bool markAsUsed) {
    const std::string key = absl::AsciiStrToLower(wanted);
    const auto used = m_nameUses.find(key);
    std::string suffix;
    if (used != m_nameUses.end()) {
        int number = used->second;
        do
            suffix = "_" + std::to_string(number++);
        while (m_nameUses.contains(key + suffix));
        if (markAsUsed)
            ++used->second;
    }
    if (markAsUsed)
        m_nameUses.emplace(key + suffix, 1);
    return wanted + suffix;
}

void Graph::addToCollection(std::string_view key, CollectionItem item) {
    requireNotFinalized();
    const CollectionItem& kept = m_collections[std::string(key)].emplace_back(item);
    if (observer != nullptr)
        observer->collected(key, kept);
}

const Variable& Graph::addVariable(const Variable& variable, bool isShareable) {
    const Variable& kept = *m_variables.emplace_back(std::make_unique<Variable>(variable));
    const bool isNew = m_variablesByNode.try_emplace(kept.handle.node->id, &kept).second;
    if (isNew && observer != nullptr)
        observer->variableCreated(kept, isShareable);
    return kept;
}

const Variable* Graph::variableOf(const Node& node) const {
    const auto found = m_variablesByNode.find(node.id);
    return found == m_variablesByNode.end() ? nullptr : found->second;
}

const QueueRunner& Graph::addRunner(QueueRunner runner) {
    const QueueRunner& kept =
        *m_runners.emplace_back(std::make_unique<QueueRunner>(std::move(runner)));
    if (observer != nullptr)
        observer->runnerCreated(kept);
    return kept;
}

void Graph::clear() {
    m_lastRefusal.reset();
    extensions = {};
    m_collections = {};
    m_runners = decltype(m_runners)();
    m_variablesByNode = decltype(m_variablesByNode)();
    m_variables = decltype(m_variables)();
    m_nameUses = decltype(m_nameUses)();
    m_nodesByName = decltype(m_nodesByName)();
    m_nodes = decltype(m_nodes)();
    m_isFinalized = true;
}

void Graph::requireNotFinalized() const {
    if (m_isFinalized)
        fail(ErrorCode::Runtime, "The graph is finalized, so nothing can be added to it.");
}

Node& Graph::editable(const Node& node) {
    if (node.graph != this)
        fail(ErrorCode::Value,
             "'{}' belongs to another graph; an op and its inputs must be from the same graph.",
             node.name);
    return *m_nodes[node.id];
}

void Graph::rewired(const Node& node) {
    ++m_rewirings;
    if (observer != nullptr)
        observer->nodeRewired(node);
}

} // namespace flowstep
