#include "engine/formats/saved_model.h"

#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/graph/constant_value.h"
#include "engine/graph/graph.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <unordered_set>

namespace flowstep::formats {
namespace {

/// For "name" or "name:1". Null if the graph lacks it.
const Node* nodeOfTensor(const Graph& graph, const std::string& name) {
    return graph.findNode(std::string_view(name).substr(0, name.find(':')));
}

std::map<std::string, Output>
tensorsOf(const Graph& graph, const google::protobuf::Map<std::string, proto::TensorInfo>& infos) {
    std::map<std::string, Output> tensors;
    for (const auto& [key, info] : infos) {
        const Node* node = nodeOfTensor(graph, info.name());
        const std::size_t colon = info.name().find(':');
        if (int index = 0; node != nullptr &&
                           (colon == std::string::npos ||
                            absl::SimpleAtoi(info.name().substr(colon + 1), &index)) &&
                           0 <= index && index < node->outputCount())
            tensors[key] = node->output(index);
    }
    return tensors;
}

/// The nodes, and all that they need.
Nodes withAncestors(Nodes nodes) {
    std::unordered_set<const Node*> seen(nodes.begin(), nodes.end());
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        const Node& node = *nodes[next];
        for (const Output input : node.inputs)
            if (seen.insert(input.node).second)
                nodes.push_back(input.node);
        for (const Node* earlier : node.controlInputs)
            if (seen.insert(earlier).second)
                nodes.push_back(earlier);
    }
    return nodes;
}

std::optional<std::string> textAt(const Node& restore, std::size_t input, int index) {
    const auto texts =
        input < restore.inputs.size() ? constantValue(restore.inputs[input]) : std::nullopt;
    return texts && texts->dtype() == DType::String && index < texts->size()
               ? std::optional(texts->values<std::string>()[index])
               : std::nullopt;
}

/// A key is the path of an object from the root, with its dots and slashes escaped.
bool isKeyOfTrainable(const proto::SavedObjectGraph& objects, const std::string& key) {
    int object = 0;
    for (const auto part : absl::StrSplit(key, '/')) {
        if (part == ".ATTRIBUTES")
            return objects.nodes(object).variable().trainable();
        const auto& children = objects.nodes(object).children();
        const auto child =
            std::ranges::find(children, absl::StrReplaceAll(part, {{"..", "."}, {".S", "/"}}),
                              &proto::SavedObjectGraph::Reference::local_name);
        if (child == children.end() || child->node_id() < 0 ||
            child->node_id() >= objects.nodes_size())
            break;
        object = child->node_id();
    }
    return false;
}

} // namespace

std::vector<Signature> signaturesOf(const Graph& graph, const proto::MetaGraphDef& content) {
    std::vector<Signature> signatures;
    for (const auto& [name, signature] : content.signature_def())
        if (!name.starts_with("__saved_model_"))
            signatures.push_back({name, tensorsOf(graph, signature.inputs()),
                                  tensorsOf(graph, signature.outputs())});
    std::ranges::sort(signatures, {}, [](const Signature& each) {
        return std::pair(each.name != "serving_default", each.name);
    });
    return signatures;
}

Nodes tableInitializersOf(const Graph& graph, const proto::MetaGraphDef& content) {
    Nodes starts = graph.collected<const Node*>(collection::tableInitializers);
    if (const auto main = content.signature_def().find("__saved_model_init_op");
        main != content.signature_def().end())
        for (const auto& [key, info] : main->second.outputs())
            if (const Node* node = nodeOfTensor(graph, info.name()))
                starts.push_back(node);
    // The main op of a SavedModel may also set variables, which would undo a restore.
    Nodes initializers = withAncestors(std::move(starts));
    std::erase_if(initializers, [](const Node* node) {
        return !node->shownType().starts_with("InitializeTable") &&
               !node->shownType().starts_with("LookupTableImport");
    });
    return initializers;
}

std::map<int, SavedPlace> savedPlacesOf(const Graph& graph, const proto::MetaGraphDef& content) {
    const Node* restoreAll =
        nodeOfTensor(graph, content.has_saver_def() ? content.saver_def().restore_op_name()
                                                    : "save/restore_all");
    std::map<int, SavedPlace> places;
    for (const Node* write : restoreAll != nullptr ? withAncestors({restoreAll}) : Nodes()) {
        if (write->role() != OpRole::Write || write->inputs.size() != 2)
            continue;
        Output value = write->inputs[1];
        while (value.node->type() == "Identity")
            value = value.node->inputs[0];
        const Node& variable = originOf(write->inputs[0]);
        if (variable.role() != OpRole::Variable || !value.node->type().starts_with("Restore"))
            continue;
        if (const auto key = textAt(*value.node, 1, value.index))
            places[variable.id] = {*key, textAt(*value.node, 2, value.index).value_or("")};
    }
    return places;
}

std::set<int> trainableObjectsOf(const Graph& graph, const proto::MetaGraphDef& content) {
    if (content.object_graph_def().nodes().empty())
        return {};
    std::set<int> trainable;
    for (const auto& [variable, place] : graph.savedPlaces)
        if (isKeyOfTrainable(content.object_graph_def(), place.key))
            trainable.insert(variable);
    Nodes results;
    for (const Signature& signature : signaturesOf(graph, content))
        for (const auto& [key, output] : signature.outputs)
            results.push_back(output.node);
    std::set<int> used;
    for (const Node* node : withAncestors(std::move(results)))
        if (trainable.contains(node->id))
            used.insert(node->id);
    return used.empty() ? trainable : used;
}

} // namespace flowstep::formats
