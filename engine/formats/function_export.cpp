#include "engine/formats/function_export.h"

#include "engine/formats/graph_def.h"
#include "engine/formats/proto/graph.pb.h"
#include "engine/graph/graph.h"
#include "engine/graph/signature.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <set>

namespace flowstep::formats {
namespace {

/// One function of a stage, as `GraphFunction` reads it.
struct StageFunction {
    std::string attribute; ///< In which a GraphDef names it.
    std::string prefix;    ///< Of the attributes that name its ends here.
    Outputs inputs;        ///< Its arguments, and then what it captures.
    std::size_t argumentCount = 0;
    Outputs results;
};

std::vector<StageFunction> functionsOfStage(const Node& stage) {
    std::vector<StageFunction> functions;
    const auto* state = std::get_if<DTypes>(stage.attrs.find("Tstate"));
    std::size_t captured = 1 + (state != nullptr ? state->size() : 0);
    for (const std::string name : {"", "key_func", "reduce_func", "window_size_func"}) {
        const std::string prefix = name.empty() ? "" : name + "_";
        const auto* results = std::get_if<Strings>(stage.attrs.find(prefix + "results"));
        if (stage.op->family != "dataset" || results == nullptr || results->empty())
            continue;
        const bool tests =
            stage.type() == "FilterDataset" || stage.type().ends_with("TakeWhileDataset");
        StageFunction& function =
            functions.emplace_back(StageFunction{!name.empty()          ? name
                                                 : stage.inputs.empty() ? "dataset_factory"
                                                 : tests                ? "predicate"
                                                                        : "f",
                                                 prefix});
        for (const std::string& own : stage.attr<Strings>(prefix + "arguments"))
            function.inputs.push_back(stage.graph->outputNamed(stage.name + own));
        function.argumentCount = function.inputs.size();
        if (const auto* types = std::get_if<DTypes>(
                stage.attrs.find(name.empty() ? "Targuments" : "T" + prefix + "other_arguments")))
            for (std::size_t count = 0; count < types->size(); ++count)
                function.inputs.push_back(stage.inputs.at(captured++));
        for (const std::string& own : *results)
            function.results.push_back(stage.graph->outputNamed(stage.name + own));
    }
    return functions;
}

/// What the results need, as far back as the function's inputs. The oldest come first.
Nodes bodyOf(const StageFunction& function) {
    std::set<Output> seen(function.inputs.begin(), function.inputs.end());
    std::set<int> ids;
    const Graph& graph = *function.results.front().node->graph;
    for (Outputs pending = function.results; !pending.empty();) {
        const Output tensor = pending.back();
        pending.pop_back();
        if (!seen.insert(tensor).second || !ids.insert(tensor.node->id).second)
            continue;
        pending.insert(pending.end(), tensor.node->inputs.begin(), tensor.node->inputs.end());
        // A one-shot iterator does not wait for what the dataset's nodes wait for outside it.
        for (const Node* earlier :
             function.attribute == "dataset_factory" ? Nodes() : tensor.node->controlInputs)
            if (std::ranges::count(function.inputs, earlier, &Output::node) == 0)
                pending.push_back({earlier, -1});
    }
    Nodes body;
    for (const int id : ids)
        body.push_back(&graph.node(id));
    return body;
}

class FunctionWriter {
public:
    explicit FunctionWriter(proto::GraphDef& message) : m_message(message) {}

    /// Has the stage name its functions, and adds those to the library.
    void lift(const Node& stage, proto::NodeDef& definition) {
        for (const StageFunction& function : functionsOfStage(stage)) {
            const std::string name = fmt::format(
                "_{}_{}", absl::StrReplaceAll(stage.name, {{"/", "_"}, {".", "_"}, {"-", "_"}}),
                function.attribute);
            if (m_written.insert(name).second)
                write(function, name);
            definition.mutable_attr()->erase(function.prefix + "arguments");
            definition.mutable_attr()->erase(function.prefix + "results");
            (*definition.mutable_attr())[function.attribute].mutable_func()->set_name(name);
        }
    }

private:
    static std::string nameWithin(const StageFunction& function, Output tensor) {
        if (const auto found = std::ranges::find(function.inputs, tensor);
            found != function.inputs.end())
            return fmt::format("argument_{}", found - function.inputs.begin());
        std::int64_t index = tensor.index;
        for (const ArgumentSpec& output : tensor.node->op->outputs) {
            if (index < output.count(tensor.node->attrs))
                return fmt::format("{}:{}:{}", tensor.node->name, output.name, index);
            index -= output.count(tensor.node->attrs);
        }
        return {};
    }

    void write(const StageFunction& function, const std::string& name) {
        proto::FunctionDef definition;
        proto::FunctionSignature& signature = *definition.mutable_signature();
        signature.set_name(name);
        signature.set_is_stateful(true);
        const auto declare = [](auto& argument, const std::string& label, Output tensor) {
            argument.set_name(label);
            argument.set_type(static_cast<proto::DataType>(tensor.dtype()));
        };
        for (const Output input : function.inputs)
            declare(*signature.add_input_arg(), nameWithin(function, input), input);
        for (const Output result : function.results) {
            const std::string label = fmt::format("result_{}", signature.output_arg_size());
            declare(*signature.add_output_arg(), label, result);
            (*definition.mutable_ret())[label] = nameWithin(function, result);
        }
        const Nodes body = bodyOf(function);
        for (const Node* node : body) {
            proto::NodeDef& written = *definition.add_node_def();
            encodeNode(*node, written);
            written.mutable_attr()->erase("_class");
            written.clear_input();
            for (const Output input : node->inputs)
                written.add_input(nameWithin(function, input));
            for (const Node* earlier : node->controlInputs)
                if (std::ranges::binary_search(body, earlier->id, {}, &Node::id))
                    written.add_input("^" + earlier->name);
            lift(*node, written);
        }
        *m_message.mutable_library()->add_function() = std::move(definition);
    }

    proto::GraphDef& m_message;
    std::set<std::string> m_written;
};

/// Those that were built within a function, and whatever follows from them.
std::set<const Node*> nodesOfFunctions(const Graph& graph) {
    std::set<const Node*> inner;
    for (int id = 0; id < graph.nodeCount(); ++id)
        for (const StageFunction& function : functionsOfStage(graph.node(id))) {
            for (const Output argument : std::span(function.inputs).first(function.argumentCount))
                inner.insert(argument.node);
            for (const Node* node : bodyOf(function))
                if (node->name.starts_with(graph.node(id).name + "/"))
                    inner.insert(node);
        }
    const auto isInner = [&](const Node* node) { return inner.contains(node); };
    for (int id = 0; id < graph.nodeCount() && !inner.empty(); ++id)
        if (const Node& node = graph.node(id);
            std::ranges::any_of(node.inputs, isInner, &Output::node) ||
            std::ranges::any_of(node.controlInputs, isInner))
            inner.insert(&node);
    return inner;
}

} // namespace

void encodeWithFunctions(const Nodes& nodes, bool addsShapes, proto::GraphDef& message) {
    Nodes outer = nodes;
    if (!nodes.empty())
        std::erase_if(outer, [inner = nodesOfFunctions(*nodes.front()->graph)](const Node* node) {
            return inner.contains(node);
        });
    encodeNodes(outer, addsShapes, message);
    FunctionWriter writer(message);
    for (int position = 0; position < std::ssize(outer); ++position)
        writer.lift(*outer[position], *message.mutable_node(position));
}

} // namespace flowstep::formats
