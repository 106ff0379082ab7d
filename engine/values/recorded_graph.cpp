#include "engine/values/recorded_graph.h"

#include "engine/graph/op_registry.h"
#include "engine/graph/repeated_constant.h"

namespace flowstep {
namespace {

/// A huge constant of a file is recorded in its brief form, which no other reader knows.
void spellOut(Node& node) {
    const auto* listed = std::get_if<Tensor>(node.attrs.find("listed"));
    if (listed == nullptr || node.role() != OpRole::Constant)
        return;
    node.listedCount = listed->size();
    node.attrs = Attrs{{"dtype", listed->dtype()},
                       {"value", repeatedTo(*listed, node.output().shape().toShape())}};
}

} // namespace

std::deque<Node> recordedNodes(const Moment& moment, GraphId graph, ValueReader& values,
                               const OpRegistry& registry) {
    std::deque<Node> nodes(moment.nodeCount(graph));
    for (NodeId id = 0; id < std::ssize(nodes); ++id) {
        const event::NodeAdded& added = moment.node({graph, id});
        require(added.obstacle.empty(),
                "The recording has only a stand-in for '{}'. Export the graph's own file instead.",
                added.name);
        const NodeDefinition* definition = values.definitionOf(added.ref);
        require(definition != nullptr,
                "The recording does not have the attributes of '{}', as those of version 1 do not. "
                "It exports as a picture; for the graph itself, record the program again.",
                added.name);
        Node& node = nodes[id];
        node.id = id;
        node.name = added.name;
        node.op = &registry.at(definition->type);
        node.attrs = values.attrsOf(*definition);
        node.device = added.device;
        node.colocation = definition->colocation;
        node.listedCount = definition->listedCount;
        for (const Port input : added.inputs)
            node.inputs.push_back({&nodes.at(input.node), input.index});
        for (const NodeId dependency : added.controlInputs)
            node.controlInputs.push_back(&nodes.at(dependency));
        for (const event::OutputType& output : added.outputs)
            node.outputTypes.push_back({output.dtype, output.isRef, output.shape});
        spellOut(node);
    }
    return nodes;
}

} // namespace flowstep
