#include "engine/formats/graph_excerpt.h"

#include "engine/formats/function_calls.h"
#include "engine/formats/graph_def.h"
#include "engine/formats/graph_facts.h"
#include "engine/formats/node_index.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/graph/graph.h"

#include <deque>
#include <unordered_set>

namespace flowstep::formats {
namespace {

/// Calls that go on calling would otherwise never end.
constexpr std::size_t maxCallBytes = 256 << 20;

class Pruner {
public:
    Pruner(const proto::GraphDef& whole, const OpRegistry& registry, const ExcerptRequest& request)
        : m_calls(whole.library(), registry), m_wantsInitializers(request.wantsInitializers) {
        *m_part.mutable_versions() = whole.versions();
        for (const proto::NodeDef& node : whole.node())
            m_nodes[node.name()] = &node;
        for (const auto& [name, value] : request.feeds)
            addFeed(name, value.dtype());
    }

    /// Keeps the tensor with all that it needs, and gives its name in the excerpt.
    std::string keep(const std::string& tensor) {
        std::string name = use(tensor, "A fetch");
        while (!m_pending.empty()) {
            proto::NodeDef& node = *m_part.add_node();
            node = *m_pending.back();
            m_pending.pop_back();
            if (m_calls.isCall(node))
                expand(node);
            for (std::string& input : *node.mutable_input())
                input = use(input, node.name());
            const std::string initializer = node.name() + "/Assign";
            if (m_wantsInitializers && isVariableType(node.op()) && m_nodes.contains(initializer))
                m_initializers.push_back(use(initializer, node.name()));
        }
        return name;
    }

    const proto::GraphDef& part() const { return m_part; }
    const Strings& initializers() const { return m_initializers; }

private:
    const proto::NodeDef& nodeOf(const InputName& input, std::string_view user) const {
        const auto found = m_nodes.find(std::string(input.node));
        require(found != m_nodes.end(), "{} names '{}', which the graph does not have.", user,
                input.node);
        return *found->second;
    }

    void addFeed(const std::string& name, DType dtype) {
        const InputName input(name);
        const proto::NodeDef& source = nodeOf(input, "A feed");
        proto::NodeDef& placeholder = *m_part.add_node();
        const bool isPlaceholder = source.op().starts_with("Placeholder") && input.index == 0;
        placeholder.set_name(isPlaceholder ? source.name()
                                           : fmt::format("{}/fed_{}", source.name(), input.index));
        placeholder.set_op("Placeholder");
        if (isPlaceholder)
            *placeholder.mutable_attr() = source.attr();
        else
            (*placeholder.mutable_attr())["dtype"].set_type(static_cast<proto::DataType>(dtype));
        require(m_fed.emplace(std::pair(source.name(), input.index), placeholder.name()).second,
                "'{}' is fed twice.", name);
    }

    std::string use(const std::string& name, std::string_view user) {
        const InputName input(name);
        const proto::NodeDef& node = nodeOf(input, user);
        // A feed cuts one tensor and not its op, but a fed placeholder satisfies control edges.
        const auto fed = m_fed.find({node.name(), input.index});
        if (fed != m_fed.end() && (!input.isControl || node.op().starts_with("Placeholder")))
            return (input.isControl ? "^" : "") + fed->second;
        if (m_seen.insert(&node).second)
            m_pending.push_back(&node);
        return name;
    }

    void expand(proto::NodeDef& call) {
        for (proto::NodeDef& node : m_calls.expand(call)) {
            m_callBytes += node.SpaceUsedLong();
            require(m_callBytes <= maxCallBytes,
                    "The graph's function calls take over {} MiB. One may call itself.",
                    maxCallBytes >> 20);
            const proto::NodeDef& kept = m_bodies.emplace_back(std::move(node));
            require(m_nodes.emplace(kept.name(), &kept).second,
                    "'{}' names both a node and a part of a function call.", kept.name());
        }
    }

    FunctionCalls m_calls;
    bool m_wantsInitializers;
    std::unordered_map<std::string, const proto::NodeDef*> m_nodes;
    std::deque<proto::NodeDef> m_bodies;
    std::size_t m_callBytes = 0;
    std::map<std::pair<std::string, int>, std::string> m_fed;
    std::unordered_set<const proto::NodeDef*> m_seen;
    std::vector<const proto::NodeDef*> m_pending;
    proto::GraphDef m_part;
    Strings m_initializers;
};

} // namespace

Excerpt importExcerpt(Graph& graph, const GraphFile& file, const ExcerptRequest& request) {
    const proto::GraphDef& whole = file.content().graph_def();
    const NodeIndex withoutDuplicates(whole);
    Pruner pruner(whole, graph.registry(), request);
    Strings names;
    for (const std::string& fetch : request.fetches)
        names.push_back(pruner.keep(fetch));
    importGraph(graph, pruner.part(), {});

    Excerpt excerpt;
    for (const auto& [name, value] : request.feeds) {
        const Output placeholder = graph.nodeNamed(pruner.keep(name)).output();
        excerpt.feeds.push_back({placeholder, value.cast(placeholder.dtype())});
    }
    for (const std::string& name : names) {
        const InputName tensor(name);
        excerpt.fetches.push_back(
            graph.outputNamed(fmt::format("{}:{}", tensor.node, tensor.index)));
    }
    for (const std::string& name : pruner.initializers())
        excerpt.initializers.push_back(&graph.nodeNamed(name));
    return excerpt;
}

} // namespace flowstep::formats
