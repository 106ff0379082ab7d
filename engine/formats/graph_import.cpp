#include "engine/formats/attr_proto.h"
#include "engine/formats/graph_def.h"
#include "engine/formats/messages.h"
#include "engine/formats/node_index.h"
#include "engine/formats/proto/graph.pb.h"
#include "engine/formats/substitutes.h"
#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"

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

class Importer {
public:
    Importer(Graph& graph, const proto::GraphDef& definition, const ImportOptions& options,
             Substitutes* substitutes = nullptr)
        : m_graph(graph), m_definition(definition), m_options(options), m_substitutes(substitutes),
          m_index(definition), m_taken(takenNames(graph)), m_nodes(definition.node_size()) {
        for (const auto& [name, output] : options.inputMap) {
            const InputName input(name);
            m_mapped[{m_index.positionOf(name, "input_map"), slotOf(input)}] = output;
        }
    }

    Nodes run() {
        const std::vector<int> order = m_index.dependencyOrder();
        for (const std::string& name : m_options.wanted)
            m_index.positionOf(name, "return_elements");
        for (const proto::NodeDef& node : m_definition.node())
            if (m_substitutes == nullptr && m_graph.registry().find(node.op()) == nullptr)
                fail(ErrorCode::NotFound, "Node '{}' is a {} op, which Flowstep does not have.",
                     node.name(), node.op());
        for (const int position : order)
            add(position);
        for (const BackEdge& edge : m_backEdges)
            closeLoop(edge);
        Nodes wanted;
        for (const std::string& name : m_options.wanted)
            wanted.push_back(m_nodes[m_index.positionOf(name, "return_elements")]);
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

    NodeSpec specOf(const proto::NodeDef& node) const {
        if (m_substitutes != nullptr)
            return m_substitutes->specOf(node);
        const OpType& op = m_graph.registry().at(node.op());
        Attrs attrs = decodeAttrs(node, op, m_definition.versions().producer());
        // A loop that is imported twice needs two frames.
        const auto* frame = std::get_if<std::string>(attrs.find("frame_name"));
        if (frame != nullptr && m_firstId > 0)
            attrs.set("frame_name", fmt::format("{}{}_{}", m_options.prefix, *frame, m_firstId));
        return {.name = freeName(node.name()), .op = &op, .attrs = std::move(attrs)};
    }

    Output outputOf(int source, const std::string& input) const {
        const int index = InputName(input).index;
        if (index >= m_nodes[source]->outputCount())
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
                spec.controlInputs.push_back(m_nodes[source]);
            } else {
                spec.inputs.push_back(outputOf(source, input));
            }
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
        connect(spec, position);
        if (m_substitutes != nullptr)
            m_substitutes->fitToInputs(spec);
        const Node& node = *(m_nodes[position] = &m_graph.addNode(std::move(spec)));
        // Later iterations may have other shapes than the first.
        if (!m_backEdges.empty() && m_backEdges.back().merge == position)
            m_graph.overrideShape(node.output(), {});
        // With other inputs mapped in, a recorded shape may hold no longer.
        for (int index = 0; index < std::min<int>(shapes.size(), node.outputCount()); ++index)
            if (node.output(index).shape().isCompatibleWith(shapes[index]))
                m_graph.refineShape(node.output(index), shapes[index]);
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

    Graph& m_graph;
    const proto::GraphDef& m_definition;
    const ImportOptions& m_options;
    Substitutes* m_substitutes;
    NodeIndex m_index;
    const std::unordered_set<std::string_view> m_taken;
    const int m_firstId = m_graph.nodeCount();
    std::map<std::pair<int, int>, Output> m_mapped;
    Nodes m_nodes;
    std::vector<BackEdge> m_backEdges;
};

} // namespace

Nodes importGraph(Graph& graph, const proto::GraphDef& definition, const ImportOptions& options) {
    return Importer(graph, definition, options).run();
}

void importWithStandIns(Graph& graph, const proto::GraphDef& definition, Substitutes& substitutes) {
    Importer(graph, definition, {}, &substitutes).run();
}

Nodes importGraph(Graph& graph, const std::string& serialized, const ImportOptions& options) {
    return importGraph(graph, parsed<proto::GraphDef>(serialized, "GraphDef"), options);
}

} // namespace flowstep::formats
