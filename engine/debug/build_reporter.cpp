#include "engine/debug/build_reporter.h"

#include "engine/graph/graph.h"
#include "engine/graph/session_services.h"
#include "engine/graph/signature.h"

namespace flowstep {
namespace {

constexpr std::size_t longestAttribute = 200;

NodeRef refOf(const Node& node) {
    return {node.graph->id(), node.id};
}

std::vector<Port> portsOf(const Outputs& outputs) {
    std::vector<Port> ports;
    for (const Output output : outputs)
        ports.push_back({output.node->id, output.index});
    return ports;
}

std::vector<NodeId> idsOf(const Nodes& nodes) {
    std::vector<NodeId> ids;
    for (const Node* node : nodes)
        ids.push_back(node->id);
    return ids;
}

} // namespace

void BuildReporter::nodeAdded(const Node& node) {
    if (m_explained.insert(node.op).second)
        m_journal.record(
            event::OpExplained{std::string(node.type()), std::string(node.op->explanation)});
    event::NodeAdded added{.ref = refOf(node),
                           .name = node.name,
                           .type = std::string(node.type()),
                           .role = node.role(),
                           .inputs = portsOf(node.inputs),
                           .controlInputs = idsOf(node.controlInputs),
                           .line = node.line};
    for (const OutputType& output : node.outputTypes)
        added.outputs.push_back({output.dtype, output.isRef, output.shape});
    for (const Attr& attr : node.attrs)
        added.attributes.push_back({attr.name, toString(attr.value).substr(0, longestAttribute)});
    if (const auto* value = std::get_if<Tensor>(node.attrs.find("value")))
        added.constant = summarize(*value);
    if (node.role() == OpRole::Queue)
        added.queue = queueSpecOf(node).layout;
    m_journal.record(added);
}

void BuildReporter::nodeRewired(const Node& node) {
    m_journal.record(
        event::NodeRewired{refOf(node), portsOf(node.inputs), idsOf(node.controlInputs)});
}

void BuildReporter::shapeSet(Output output) {
    m_journal.record(
        event::ShapeSet{output.node->graph->id(), {output.node->id, output.index}, output.shape()});
}

void BuildReporter::variableCreated(const Variable& variable, bool isShareable) {
    m_journal.record(event::VariableCreated{refOf(*variable.handle.node), variable.isTrainable,
                                            variable.isResource(), isShareable});
}

void BuildReporter::variableReused(const Variable& variable, std::string_view nameScope) {
    m_journal.record(event::VariableReused{refOf(*variable.handle.node), std::string(nameScope)});
}

void BuildReporter::runnerCreated(const QueueRunner& runner) {
    m_journal.record(event::RunnerCreated{refOf(*runner.queue), idsOf(runner.enqueueOps)});
}

} // namespace flowstep
