#include "engine/formats/graph_loader.h"

#include "engine/formats/attr_proto.h"
#include "engine/formats/control_lowering.h"
#include "engine/formats/dataset_forms.h"
#include "engine/formats/function_calls.h"
#include "engine/formats/graph_repair.h"
#include "engine/formats/messages.h"
#include "engine/formats/meta_graph.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/formats/saved_model.h"
#include "engine/formats/staging_areas.h"
#include "engine/formats/substitutes.h"
#include "engine/graph/graph.h"

#include <absl/cleanup/cleanup.h>
#include <algorithm>

namespace flowstep::formats {
namespace {

/// Calls that each make several more would otherwise take all memory.
constexpr std::size_t maxCallBytes = 128 << 20;
constexpr std::size_t maxCallDepth = 64;

void expandCalls(proto::GraphDef& definition, const OpRegistry& registry,
                 Substitutes& substitutes) {
    simplifyDatasets(definition);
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
                if (const auto line = node.attr().find(lineAttr); line != node.attr().end())
                    part.mutable_attr()->insert({lineAttr, line->second});
                bytes += part.SpaceUsedLong();
                if (calls.isCall(part))
                    callers[definition.node_size()] = within;
                *definition.add_node() = std::move(part);
            }
            if (!calls.isOfDataset(node)) {
                (*result.mutable_attr())[calleeAttr].set_s(callee);
                (*result.mutable_attr())[writtenTypeAttr].set_s(node.op());
            }
            if (const auto line = node.attr().find(lineAttr); line != node.attr().end())
                result.mutable_attr()->insert({lineAttr, line->second});
            node = std::move(result);
        } catch (const Error& error) {
            substitutes.ruleOut(node.name(), error.what());
        }
    }
}

/// A bare GraphDef has no collections, and there a variable's parts are known by their names.
void addUncollectedVariables(Graph& graph, int firstId, const std::set<int>& trainable) {
    for (int id = firstId; id < graph.nodeCount(); ++id) {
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
    lowerStagingAreas(definition, graph);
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
    addUncollectedVariables(graph, 0, trainableObjectsOf(graph, content));
    const Nodes listed = graph.collected<const Node*>(collection::tableInitializers);
    for (const Node* initializer : tableInitializersOf(graph, content))
        if (std::ranges::count(listed, initializer) == 0)
            graph.addToCollection(collection::tableInitializers, initializer);
    return faults;
}

void extendGraph(Graph& graph, const std::string& serialized,
                 const std::function<void(SourceLine)>& reachLine) {
    auto content = parsed<proto::MetaGraphDef>(serialized, "MetaGraphDef");
    proto::GraphDef& definition = *content.mutable_graph_def();
    const int firstId = graph.nodeCount();
    const int ownCount = definition.node_size();
    Substitutes substitutes(graph.registry(), definition);
    expandCalls(definition, graph.registry(), substitutes);
    lowerStagingAreas(definition, graph);
    SourceLine line;
    const absl::Cleanup restore = [&, usual = std::exchange(graph.locate, [&] { return line; })] {
        graph.locate = usual;
    };
    importMore(graph, definition, substitutes, [&](int position) {
        const auto& place = attrOf(definition.node(position), lineAttr).list().i();
        const SourceLine before =
            std::exchange(line, place.size() == 2 ? SourceLine{static_cast<int>(place[0]),
                                                               static_cast<int>(place[1])}
                                                  : SourceLine());
        if (line != before && line.isKnown() && position < ownCount)
            reachLine(line);
    });
    importCollectionsAtHand(graph, content);
    addUncollectedVariables(graph, firstId, {});
}

} // namespace flowstep::formats
