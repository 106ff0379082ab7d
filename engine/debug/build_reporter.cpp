#include "engine/debug/build_reporter.h"

#include "engine/graph/dataset_services.h"
#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/repeated_constant.h"
#include "engine/graph/session_services.h"
#include "engine/graph/signature.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"
#include "engine/runtime/value_observer.h"

namespace flowstep {
namespace {

constexpr std::size_t longestAttribute = 200;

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

event::OpExplained explanationOf(const Node& node) {
    const OpType* known = node.graph->registry().find(node.shownType());
    const OpType& op = known != nullptr ? *known : *node.op;
    const bool isCall = known == nullptr && node.attrs.find("function") != nullptr;
    const std::string_view type = node.shownType();
    const std::string_view explanation = !isCall                   ? op.explanation
                                         : type.ends_with("While") ? loopExplanation
                                         : type.ends_with("If") || type.ends_with("Case")
                                             ? branchExplanation
                                             : callExplanation;
    return {std::string(type), std::string(explanation), std::string(op.family)};
}

} // namespace

event::NodeAdded BuildReporter::describe(const Node& node) {
    if (!m_explained.contains(node.shownType()))
        m_journal.record(explanationOf(node));
    m_explained.insert(node.shownType());
    if (m_journal.values != nullptr)
        m_journal.values->nodeAdded(node);
    event::NodeAdded added{.ref = refOf(node),
                           .name = node.name,
                           .type = std::string(node.shownType()),
                           .role = node.role(),
                           .inputs = portsOf(node.inputs),
                           .controlInputs = idsOf(node.controlInputs),
                           .line = node.line,
                           .device = node.device,
                           .obstacle = node.obstacle};
    for (const OutputType& output : node.outputTypes)
        added.outputs.push_back({output.dtype, output.isRef, output.shape});
    for (const Attr& attr : node.attrs)
        if (!attr.name.starts_with("_stand_in"))
            added.attributes.push_back(
                {attr.name, toString(attr.value).substr(0, longestAttribute)});
    if (const auto* value = std::get_if<Tensor>(node.attrs.find("value")))
        added.constant = summarize(*value);
    if (node.op == &repeatedConstantOp()) {
        added.constant =
            summarize(repeatedTo(node.attr<Tensor>("listed"), {ValueSummary::maxElements}));
        added.constant.shape = node.output().shape().toShape();
        if (m_journal.values != nullptr)
            added.constant.id =
                m_journal.values->identifyForGood(node.attr<Tensor>("listed"), true);
    }
    added.queue = node.role() == OpRole::Queue ? queueSpecOf(node).layout : stageLayoutOf(node);
    return added;
}

void BuildReporter::nodeAdded(const Node& node) {
    m_journal.record(describe(node));
}

void BuildReporter::reportWhole(const Graph& graph) {
    Nodes loopHeads;
    for (int id = 0; id < graph.nodeCount(); ++id) {
        event::NodeAdded added = describe(graph.node(id));
        // No event names a node that has not come yet.
        if (std::erase_if(added.inputs, [&](Port input) { return input.node >= id; }) > 0)
            loopHeads.push_back(&graph.node(id));
        m_journal.record(std::move(added));
        if (const Variable* variable = graph.variableOf(graph.node(id)))
            variableCreated(*variable, false);
    }
    for (const Node* node : loopHeads)
        nodeRewired(*node);
    for (const auto& runner : graph.runners())
        runnerCreated(*runner);
    for (const auto& [key, items] : graph.collections())
        for (const CollectionItem& item : items)
            collected(key, item);
}

void BuildReporter::collected(std::string_view key, const CollectionItem& item) {
    const Node* node = nullptr;
    if (const auto* output = std::get_if<Output>(&item))
        node = output->node;
    else if (const auto* op = std::get_if<const Node*>(&item))
        node = *op;
    else if (const auto* variable = std::get_if<const Variable*>(&item))
        node = (*variable)->handle.node;
    else if (const auto* runner = std::get_if<const QueueRunner*>(&item))
        node = (*runner)->queue;
    if (node != nullptr)
        m_journal.record(event::Collected{refOf(*node), std::string(key)});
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
    const Node& node = *variable.handle.node;
    const auto* dtype = std::get_if<DType>(node.attrs.find("dtype"));
    const auto* shape = std::get_if<PartialShape>(node.attrs.find("shape"));
    m_journal.record(event::VariableCreated{
        refOf(node), variable.isTrainable, variable.isResource(), isShareable,
        dtype != nullptr ? *dtype : variable.dtype(),
        variable.isResource() && shape != nullptr ? *shape : variable.handle.shape()});
}

void BuildReporter::variableReused(const Variable& variable, std::string_view nameScope) {
    m_journal.record(event::VariableReused{refOf(*variable.handle.node), std::string(nameScope)});
}

void BuildReporter::runnerCreated(const QueueRunner& runner) {
    m_journal.record(event::RunnerCreated{refOf(*runner.queue), idsOf(runner.enqueueOps)});
}

} // namespace flowstep
