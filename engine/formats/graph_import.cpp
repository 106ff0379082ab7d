#include "engine/formats/attr_proto.h"
#include "engine/formats/dataset_forms.h"
#include "engine/formats/function_calls.h"
#include "engine/formats/graph_def.h"
#include "engine/formats/import_checks.h"
#include "engine/formats/messages.h"
#include "engine/formats/node_index.h"
#include "engine/formats/op_list.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/formats/substitutes.h"
#include "engine/formats/tensor_proto.h"
#include "engine/graph/builder.h"
#include "engine/graph/control_flow_context.h"
#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"

#include <set>
#include <unordered_set>

namespace flowstep::formats {
namespace {

/// The names of a graph's nodes, and of the scopes around them.
std::unordered_set<std::string_view> takenNames(const Graph& graph) {
    std::unordered_set<std::string_view> names;
    for (int id = 0; id < graph.nodeCount(); ++id) {
        std::string_view name = graph.node(id).name;
        while (names.insert(name).second)
            name = name.substr(0, name.rfind('/'));
    }
    return names;
}

/// How many values a constant lists, or -1 if it has them all.
std::int64_t listedCountOf(const proto::NodeDef& node) {
    const proto::TensorProto& value = attrOf(node, "value").tensor();
    if (node.op() != "Const" || !value.tensor_content().empty())
        return -1;
    const std::int64_t count = listedValues(value, decodeDType(value.dtype())).size();
    return count < decodeShape(value.tensor_shape()).elementCount() ? count : -1;
}

/// The names that inputs use, and no node has.
std::set<std::string> unboundInputsOf(const proto::GraphDef& definition) {
    std::set<std::string> unbound;
    for (const proto::NodeDef& node : definition.node())
        for (const std::string& input : node.input())
            unbound.emplace(InputName(input).node);
    for (const proto::NodeDef& node : definition.node())
        unbound.erase(node.name());
    return unbound;
}

/// An input map may fill inputs that name no node. Each gets a node here, which is never built.
void addUnboundInputs(proto::GraphDef& definition, const ImportOptions& options) {
    if (options.inputMap.empty())
        return;
    std::set<std::string> unbound = unboundInputsOf(definition);
    for (const auto& entry : options.inputMap)
        if (const std::string name(InputName(entry.first).node); unbound.erase(name) > 0)
            definition.add_node()->set_name(name);
}

class Importer {
public:
    /// The nodes from `ownCount` on stand for unbound inputs.
    Importer(Builder& builder, const proto::GraphDef& definition, int ownCount,
             const ImportOptions& options, Substitutes* substitutes = nullptr)
        : m_builder(builder), m_graph(builder.graph()), m_definition(definition),
          m_ownCount(ownCount), m_options(options), m_substitutes(substitutes), m_index(definition),
          m_taken(substitutes == nullptr ? takenNames(m_graph)
                                         : std::unordered_set<std::string_view>()),
          m_nodes(definition.node_size()) {
        for (const auto& [name, output] : options.inputMap) {
            const InputName input(name);
            if (!output)
                fail(ErrorCode::Type, "input_map has no tensor for '{}'.", name);
            m_mapped[{m_index.positionOf(name, "input_map"), slotOf(input)}] = output;
        }
    }

    /// Each unbound input is then the graph's own node of that name.
    void bindToGraph() {
        for (int position = m_ownCount; position < m_definition.node_size(); ++position)
            m_nodes[position] = &m_graph.nodeNamed(m_definition.node(position).name());
    }

    Nodes run(const std::function<void(int)>& beforeNode = [](int) {}) {
        const std::vector<int> order = m_index.dependencyOrder();
        for (const std::string& name : m_options.wanted)
            m_index.positionOf(name, "return_elements");
        for (const int position : order)
            if (position < m_ownCount) {
                beforeNode(position);
                add(position);
            }
        for (const auto& entry : m_options.inputMap)
            if (const int source = m_index.positionOf(entry.first, "input_map");
                source < m_ownCount && !InputName(entry.first).isControl)
                outputOf(source, entry.first);
        for (const BackEdge& edge : m_backEdges)
            closeLoop(edge);
        Nodes wanted;
        for (const std::string& name : m_options.wanted) {
            const int source = m_index.positionOf(name, "return_elements");
            if (name.find(':') != std::string::npos)
                outputOf(source, name);
            wanted.push_back(&built(source));
        }
        return wanted;
    }

private:
    struct BackEdge {
        int merge;
        int position;
        int source;
    };

    static int slotOf(const InputName& input) { return input.isControl ? -1 : input.index; }

    std::string freeName(const std::string& original) const {
        std::string name = original;
        for (int number = 1; m_taken.contains(m_options.prefix + name) ||
                             (name != original && m_index.contains(name));
             ++number)
            name = fmt::format("{}_{}", original, number);
        return m_options.prefix + name;
    }

    /// Each loop needs a frame of its own, also beside a copy of it or one that is built later.
    const std::string& freeFrameName(const std::string& original) {
        const auto [entry, isNew] = m_frames.try_emplace(original);
        if (isNew)
            entry->second = m_graph.uniqueName(m_options.prefix + original);
        return entry->second;
    }

    NodeSpec specOf(const proto::NodeDef& node) {
        if (m_substitutes != nullptr)
            return m_substitutes->specOf(node);
        const OpType& op = m_graph.registry().at(node.op());
        Attrs attrs = decodeAttrs(node, op, m_definition.versions().producer());
        if (const auto* frame = std::get_if<std::string>(attrs.find("frame_name")))
            attrs.set("frame_name", freeFrameName(*frame));
        return {.name = freeName(node.name()),
                .op = &op,
                .attrs = std::move(attrs),
                .device = m_options.clearsDevices ? "" : node.device()};
    }

    const Node& built(int source) const {
        if (m_nodes[source] == nullptr)
            fail(ErrorCode::Value, "The GraphDef uses '{}', which it does not have.",
                 m_definition.node(source).name());
        return *m_nodes[source];
    }

    Output outputOf(int source, const std::string& input) const {
        const int index = InputName(input).index;
        if (index >= built(source).outputCount())
            fail(ErrorCode::Value, "The GraphDef uses '{}', but that node has {} output(s).", input,
                 m_nodes[source]->outputCount());
        return m_nodes[source]->output(index);
    }

    void connect(NodeSpec& spec, int position) {
        const int* sources = m_index.sourcesOf(position);
        for (const std::string& input : m_definition.node(position).input()) {
            const InputName name(input);
            const int source = *sources++;
            const auto mapped = m_mapped.find({source, slotOf(name)});
            if (mapped != m_mapped.end() && name.isControl) {
                spec.controlInputs.push_back(mapped->second.node);
            } else if (mapped != m_mapped.end()) {
                spec.inputs.push_back(mapped->second);
            } else if (m_index.isBackEdge(source, position)) {
                require(!name.isControl && !spec.inputs.empty(), "Nothing enters its loop.");
                m_backEdges.push_back({position, static_cast<int>(spec.inputs.size()), source});
                spec.inputs.push_back(spec.inputs.front());
            } else if (name.isControl) {
                spec.controlInputs.push_back(&built(source));
            } else {
                spec.inputs.push_back(outputOf(source, input));
            }
        }
    }

    /// Puts a node under the blocks that are open. One that follows another of the import already
    /// waits as long as that does.
    void enclose(NodeSpec& spec) {
        const auto isImported = [&](const Node* node) { return node->id >= m_firstId; };
        if (std::ranges::none_of(spec.inputs, isImported, &Output::node) &&
            std::ranges::none_of(spec.controlInputs, isImported))
            std::ranges::copy(m_builder.controlInputsFor(spec.inputs),
                              std::back_inserter(spec.controlInputs));
        spec.context = m_builder.context();
        if (spec.context != nullptr) {
            const NameScope scope(m_builder, spec.name + "/");
            spec.context->admit(m_builder, spec);
        }
    }

    void closeLoop(const BackEdge& edge) {
        const Node& merge = *m_nodes[edge.merge];
        const Output next = m_nodes[edge.source]->output();
        if (next.dtype() != merge.output().dtype() && m_nodes[edge.source]->obstacle.empty())
            fail(ErrorCode::Value, "The loop at '{}' changes its dtype.", merge.name);
        m_graph.replaceInput(merge, edge.position, next);
    }

    void addAsDefined(int position) {
        const proto::NodeDef& definition = m_definition.node(position);
        const Shapes shapes = recordedShapes(definition);
        NodeSpec spec = specOf(definition);
        spec.listedCount = spec.attrs.find("value") != nullptr ? listedCountOf(definition) : -1;
        for (const std::string& name : colocationOf(definition))
            spec.colocation.push_back(freeName(name));
        connect(spec, position);
        if (std::unordered_set<const Node*> seen; spec.controlInputs.size() > 1)
            std::erase_if(spec.controlInputs,
                          [&](const Node* node) { return !seen.insert(node).second; });
        enclose(spec);
        if (m_substitutes != nullptr)
            m_substitutes->fitToInputs(spec);
        const Node& node = *(m_nodes[position] = &m_graph.addNode(std::move(spec)));
        // Later iterations may have other shapes than the first.
        if (!m_backEdges.empty() && m_backEdges.back().merge == position)
            m_graph.overrideShape(node.output(), {});
        for (int index = 0; index < std::min<int>(shapes.size(), node.outputCount()); ++index) {
            const Output output = node.output(index);
            // The shapes of handles and of scratch space have changed between versions.
            const bool mayDiffer = m_substitutes != nullptr || isHandle(output.dtype()) ||
                                   (output.isRef() && output.dtype() == DType::String) ||
                                   (node.type().starts_with("FusedBatchNorm") && index >= 3);
            if (!mayDiffer || output.shape().isCompatibleWith(shapes[index]))
                m_graph.refineShape(output, shapes[index]);
        }
    }

    /// An input that does not exist becomes a control edge, and one that closes a loop is left out.
    void addStandIn(int position, const std::string& reason) {
        const proto::NodeDef& definition = m_definition.node(position);
        while (!m_backEdges.empty() && m_backEdges.back().merge == position)
            m_backEdges.pop_back();
        Outputs inputs;
        Nodes awaited;
        const int* sources = m_index.sourcesOf(position);
        for (const std::string& input : definition.input()) {
            const InputName name(input);
            const Node* source = m_nodes[*sources++];
            if (source != nullptr && !name.isControl && name.index < source->outputCount())
                inputs.push_back(source->output(name.index));
            else if (source != nullptr)
                awaited.push_back(source);
        }
        NodeSpec spec = m_substitutes->standInFor(definition, std::move(inputs), reason);
        spec.controlInputs = std::move(awaited);
        m_nodes[position] = &m_graph.addNode(std::move(spec));
    }

    void add(int position) {
        try {
            addAsDefined(position);
        } catch (const Error& error) {
            if (m_substitutes != nullptr)
                return addStandIn(position, error.what());
            fail(error.code() == ErrorCode::Runtime ? error.code() : ErrorCode::Value,
                 "Cannot import node '{}'. {}", m_definition.node(position).name(), error.what());
        }
    }

    Builder& m_builder;
    Graph& m_graph;
    const proto::GraphDef& m_definition;
    const int m_ownCount;
    const ImportOptions& m_options;
    Substitutes* m_substitutes;
    NodeIndex m_index;
    const std::unordered_set<std::string_view> m_taken;
    const int m_firstId = m_graph.nodeCount();
    std::map<std::pair<int, int>, Output> m_mapped;
    std::map<std::string, std::string> m_frames;
    Nodes m_nodes;
    std::vector<BackEdge> m_backEdges;
};

void inlineDatasetFunctions(proto::GraphDef& definition, const OpRegistry& registry) {
    if (!definition.has_library())
        return;
    simplifyDatasets(definition);
    const FunctionCalls calls(definition.library(), registry);
    for (int position = 0; position < definition.node_size(); ++position) {
        if (proto::NodeDef& node = *definition.mutable_node(position);
            calls.isOfDataset(node) && calls.isCall(node)) {
            require(std::ranges::count(node.name(), '/') < 1000 &&
                        definition.node_size() < maxNodes,
                    "The function of '{}' seems to call itself.",
                    node.name().substr(0, node.name().find('/')));
            for (proto::NodeDef& part : calls.expand(node, {}))
                *definition.add_node() = std::move(part);
        }
    }
}

/// A tensor of `graph` with the type of one from another graph. A constant keeps its value.
Output likenessOf(Output original, Graph& graph) {
    const Node& source = *original.node;
    NodeSpec spec{.name = graph.uniqueName(source.name), .op = source.op};
    const bool isCopied = source.inputs.empty();
    if (isCopied) {
        spec.attrs = source.attrs;
    } else {
        spec.op = &graph.registry().at(original.isRef() ? "VariableV2" : "Placeholder");
        spec.attrs = {{"dtype", original.dtype()}, {"shape", original.shape()}};
    }
    const Output likeness = graph.addNode(std::move(spec)).output(isCopied ? original.index : 0);
    graph.overrideShape(likeness, original.shape());
    return likeness;
}

/// A graph cannot lose nodes, so an import that will fail must first do so in one that is dropped.
void rehearseImport(const OpRegistry& registry, const proto::GraphDef& definition, int ownCount,
                    const ImportOptions& options) {
    Graph scratch(registry);
    ImportOptions rehearsed = options;
    for (auto& entry : rehearsed.inputMap)
        if (entry.second)
            entry.second = likenessOf(entry.second, scratch);
    Builder builder(scratch);
    Importer(builder, definition, ownCount, rehearsed).run();
}

} // namespace

Nodes importGraph(Builder& builder, const std::string& serialized, const ImportOptions& options) {
    const OpRegistry& registry = builder.graph().registry();
    auto definition = parsed<proto::GraphDef>(serialized, "GraphDef");
    inlineDatasetFunctions(definition, registry);
    requireImportable(definition, registry);
    removeNewerDefaults(definition, registry, parsed<proto::OpList>(options.writersOps, "OpList"));
    const int ownCount = definition.node_size();
    addUnboundInputs(definition, options);
    rehearseImport(registry, definition, ownCount, options);
    return Importer(builder, definition, ownCount, options).run();
}

void importWithStandIns(Graph& graph, const proto::GraphDef& definition, Substitutes& substitutes) {
    Builder builder(graph);
    Importer(builder, definition, definition.node_size(), {}, &substitutes).run();
}

void importMore(Graph& graph, proto::GraphDef& definition, Substitutes& substitutes,
                const std::function<void(int)>& beforeNode) {
    const int ownCount = definition.node_size();
    for (const std::string& name : unboundInputsOf(definition))
        definition.add_node()->set_name(name);
    Builder builder(graph);
    const ImportOptions options;
    Importer importer(builder, definition, ownCount, options, &substitutes);
    importer.bindToGraph();
    importer.run(beforeNode);
}

} // namespace flowstep::formats
