#include "engine/formats/graph_def.h"
#include "engine/formats/messages.h"
#include "engine/formats/node_index.h"
#include "engine/formats/proto/graph.pb.h"
#include "engine/formats/tensor_proto.h"
#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"

#include <unordered_set>

namespace flowstep::formats {
namespace {

/// Up to this version of the format, a placeholder's empty shape means that it is unknown.
constexpr int lastVersionWithoutScalarPlaceholders = 21;

template <class List, class Items, class Decode>
List decodeEach(const Items& items, Decode decode) {
    List list;
    for (const auto& item : items)
        list.push_back(decode(item));
    return list;
}

/// An empty list does not tell its kind, so that comes from the op.
AttrValue decodeList(const proto::AttrValue::ListValue& list, AttrKind kind) {
    if (list.s_size() > 0 || kind == AttrKind::Strings)
        return Strings(list.s().begin(), list.s().end());
    if (list.f_size() > 0 || kind == AttrKind::Floats)
        return Floats(list.f().begin(), list.f().end());
    if (list.type_size() > 0 || kind == AttrKind::Types)
        return decodeEach<DTypes>(list.type(), decodeDType);
    if (list.shape_size() > 0 || kind == AttrKind::Shapes)
        return decodeEach<Shapes>(list.shape(), decodeShape);
    return Ints(list.i().begin(), list.i().end());
}

std::optional<AttrValue> decodeAttr(const proto::AttrValue& value, AttrKind kind) {
    switch (value.value_case()) {
    case proto::AttrValue::kB:
        return value.b();
    case proto::AttrValue::kI:
        return value.i();
    case proto::AttrValue::kF:
        return static_cast<double>(value.f());
    case proto::AttrValue::kS:
        return value.s();
    case proto::AttrValue::kType:
        return decodeDType(value.type());
    case proto::AttrValue::kShape:
        return decodeShape(value.shape());
    case proto::AttrValue::kTensor:
        return decodeTensor(value.tensor());
    case proto::AttrValue::kList:
        return decodeList(value.list(), kind);
    default:
        return std::nullopt;
    }
}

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
    Importer(Graph& graph, const proto::GraphDef& definition, const ImportOptions& options)
        : m_graph(graph), m_definition(definition), m_options(options), m_index(definition),
          m_taken(takenNames(graph)), m_nodes(definition.node_size()) {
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
            if (m_graph.registry().find(node.op()) == nullptr)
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

    Attrs attrsOf(const proto::NodeDef& node, const OpType& op) const {
        Attrs attrs;
        for (const AttrSpec& spec : op.attrs)
            if (const auto found = node.attr().find(spec.name); found != node.attr().end())
                if (auto value = decodeAttr(found->second, spec.kind))
                    attrs.set(spec.name, std::move(*value));

        const bool isOld =
            m_definition.versions().producer() <= lastVersionWithoutScalarPlaceholders;
        const auto* shape = std::get_if<PartialShape>(attrs.find("shape"));
        if (isOld && node.op() == "Placeholder" && shape != nullptr && shape->rank() == 0)
            attrs.set("shape", PartialShape());
        // A loop that is imported twice needs two frames.
        const auto* frame = std::get_if<std::string>(attrs.find("frame_name"));
        if (frame != nullptr && m_firstId > 0)
            attrs.set("frame_name", fmt::format("{}{}_{}", m_options.prefix, *frame, m_firstId));
        return attrs;
    }

    Output outputOf(int source, const std::string& input) const {
        const int index = InputName(input).index;
        if (index >= m_nodes[source]->outputCount())
            fail(ErrorCode::Value, "The GraphDef uses '{}', but that node has {} output(s).", input,
                 m_nodes[source]->outputCount());
        return m_nodes[source]->output(index);
    }

    void connect(NodeSpec& spec, int position) {
        for (const std::string& input : m_definition.node(position).input()) {
            const InputName name(input);
            const int source = m_index.positionOf(input, spec.name);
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
        if (next.dtype() != merge.output().dtype())
            fail(ErrorCode::Value, "The loop at '{}' changes its dtype.", merge.name);
        m_graph.replaceInput(merge, edge.position, next);
    }

    void applyRecordedShapes(const proto::NodeDef& definition, const Node& node) {
        const auto found = definition.attr().find("_output_shapes");
        if (found == definition.attr().end())
            return;
        const auto& shapes = found->second.list().shape();
        for (int index = 0; index < std::min(shapes.size(), node.outputCount()); ++index) {
            // With other inputs mapped in, the recorded shape may hold no longer.
            const PartialShape shape = decodeShape(shapes[index]);
            if (node.output(index).shape().isCompatibleWith(shape))
                m_graph.refineShape(node.output(index), shape);
        }
    }

    void add(int position) {
        const proto::NodeDef& definition = m_definition.node(position);
        try {
            const OpType& op = m_graph.registry().at(definition.op());
            NodeSpec spec{
                .name = freeName(definition.name()), .op = &op, .attrs = attrsOf(definition, op)};
            connect(spec, position);
            const Node& node = *(m_nodes[position] = &m_graph.addNode(std::move(spec)));
            // Later iterations may have other shapes than the first.
            if (!m_backEdges.empty() && m_backEdges.back().merge == position)
                m_graph.overrideShape(node.output(), {});
            applyRecordedShapes(definition, node);
        } catch (const Error& error) {
            fail(error.code() == ErrorCode::Runtime ? error.code() : ErrorCode::Value,
                 "Cannot import node '{}'. {}", definition.name(), error.what());
        }
    }

    Graph& m_graph;
    const proto::GraphDef& m_definition;
    const ImportOptions& m_options;
    const NodeIndex m_index;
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

Nodes importGraph(Graph& graph, const std::string& serialized, const ImportOptions& options) {
    return importGraph(graph, parsed<proto::GraphDef>(serialized, "GraphDef"), options);
}

} // namespace flowstep::formats
