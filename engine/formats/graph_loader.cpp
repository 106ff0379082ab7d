#include "engine/formats/graph_loader.h"

#include "engine/formats/attr_proto.h"
#include "engine/formats/control_lowering.h"
#include "engine/formats/function_calls.h"
#include "engine/formats/graph_repair.h"
#include "engine/formats/meta_graph.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/formats/saved_model.h"
#include "engine/formats/substitutes.h"
#include "engine/graph/graph.h"

#include <algorithm>

namespace flowstep::formats {
namespace {

/// Calls that each make several more would otherwise take all memory.
constexpr std::size_t maxCallBytes = 128 << 20;
constexpr std::size_t maxCallDepth = 64;

void expandCalls(proto::GraphDef& definition, const OpRegistry& registry,
                 Substitutes& substitutes) {
    const FunctionCalls calls(definition.library(), registry);
    std::map<int, Strings> callers; // The functions that each call lies within.
    std::size_t bytes = 0;
    std::unordered_set<std::string> names;
    for (int position = 0; position < definition.node_size() && definition.has_library();
         ++position)
        names.insert(definition.node(position).name());
    for (int position = 0; position < definition.node_size(); ++position) {
        proto::NodeDef& node = *definition.mutable_node(position);
        if (!calls.isCall(node))
            continue;
        try {
            Strings within = callers[position];
            const std::string& callee = calls.calleeOf(node);
            const bool isControl = isFunctionalControl(node);
            require(std::ranges::count(within, callee) == 0 && within.size() < maxCallDepth,
                    "The function {} may call itself, which Flowstep cannot run.", callee);
            require(bytes <= maxCallBytes, "The graph's function calls take over {} MiB.",
                    maxCallBytes >> 20);
            if (!isControl) // The calls that it becomes are counted.
                within.push_back(callee);
            proto::NodeDef result = node;
            for (proto::NodeDef& part : calls.expand(result, names)) {
                names.insert(part.name());
                bytes += part.SpaceUsedLong();
                if (calls.isCall(part))
                    callers[definition.node_size()] = within;
                *definition.add_node() = std::move(part);
            }
            (*result.mutable_attr())[calleeAttr].set_s(callee);
            substitutes.showAsCall(node.name(), node.op());
            node = std::move(result);
        } catch (const Error& error) {
            substitutes.ruleOut(node.name(), error.what());
        }
    }
}

/// A bare GraphDef has no collections, and there a variable's parts are known by their names.
void addUncollectedVariables(Graph& graph, const std::set<int>& trainable) {
    for (int id = 0; id < graph.nodeCount(); ++id) {
        const Node& node = graph.node(id);
        if (node.role() != OpRole::Variable || graph.variableOf(node) != nullptr)
            continue;
        graph.addVariable({.handle = node.output(),
                           .initializer = graph.findNode(node.name + "/Assign"),
                           .snapshot = node.output(),
                           .isTrainable = trainable.contains(id)});
    }
}

} // namespace

Strings loadGraph(Graph& graph, proto::MetaGraphDef& content) {
    proto::GraphDef& definition = *content.mutable_graph_def();
    Substitutes substitutes(graph.registry(), definition);
    expandCalls(definition, graph.registry(), substitutes);
    Strings faults;
    try {
        importWithStandIns(graph, definition, substitutes);
    } catch (const Error& fault) {
        // Faults of structure come before the first node, and are rare enough to look for twice.
        if (graph.nodeCount() > 0) {
            faults = {fault.what()};
        } else {
            faults = repairStructure(definition, substitutes);
            importWithStandIns(graph, definition, substitutes);
        }
    }
    importCollectionsAtHand(graph, content);
    graph.savedPlaces = savedPlacesOf(graph, content);
    addUncollectedVariables(graph, trainableObjectsOf(graph, content));
    const Nodes listed = graph.collected<const Node*>(collection::tableInitializers);
    for (const Node* initializer : tableInitializersOf(graph, content))
        if (std::ranges::count(listed, initializer) == 0)
            graph.addToCollection(collection::tableInitializers, initializer);
    return faults;
}

} // namespace flowstep::formats
