#pragma once

#include "engine/graph/collections.h"
#include "engine/graph/extensions.h"
#include "engine/graph/node.h"
#include "engine/graph/queue_runner.h"
#include "engine/graph/variable.h"

#include <functional>
#include <optional>
#include <unordered_map>

namespace flowstep {

inline constexpr int maxNodes = 2'000'000;

class GraphObserver;
class OpRegistry;

/// Nodes, their names and the collections. It only grows, and what it hands out lives until it is
/// cleared or destroyed.
class Graph {
public:
    explicit Graph(const OpRegistry& registry, int id = 0);
    ~Graph();
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;

    int id() const { return m_id; }
    const OpRegistry& registry() const { return m_registry; }

    /// Adds a node under exactly the given name, whatever scopes are open; most callers want
    /// Builder. Completes the attributes, checks dtypes (TypeError) and infers shapes (ValueError).
    const Node& addNode(NodeSpec spec);
    int nodeCount() const { return static_cast<int>(m_nodes.size()); }
    const Node& node(int id) const;
    const Node* findNode(std::string_view name) const;
    /// For "name:index". Fails with ValueError on another form, and KeyError if there is none.
    Output outputNamed(std::string_view name) const;
    const Node& nodeNamed(std::string_view name) const;

    void replaceInput(const Node& node, int position, Output input);
    void addControlInput(const Node& node, const Node& dependency);
    /// Adds to what is known of a shape. Fails with ValueError on a contradiction.
    void refineShape(Output output, const PartialShape& shape);
    /// Sets a shape whatever was known before, as for a loop's invariant.
    void overrideShape(Output output, const PartialShape& shape);
    void setDevice(const Node& node, std::string device) {
        editable(node).device = std::move(device);
    }
    void setContext(const Node& node, ControlFlowContext* context);
    /// Counts changes to the edges of existing nodes, which outdate the plans of earlier runs.
    int rewirings() const { return m_rewirings; }

    /// Appends `_N` as needed. Ops and name scopes share one table, which ignores case.
    std::string uniqueName(const std::string& wanted, bool markAsUsed = true);

    void addToCollection(std::string_view key, CollectionItem item);
    Collections& collections() { return m_collections; }
    const Collections& collections() const { return m_collections; }
    /// The items of a collection that are of type T.
    template <class T>
    std::vector<T> collected(std::string_view key) const {
        std::vector<T> items;
        if (const auto found = m_collections.find(key); found != m_collections.end())
            for (const CollectionItem& item : found->second)
                if (const T* wanted = std::get_if<T>(&item))
                    items.push_back(*wanted);
        return items;
    }

    const Variable& addVariable(const Variable& variable, bool isShareable = false);
    /// The variable whose storage or handle this node is.
    const Variable* variableOf(const Node& node) const;
    const QueueRunner& addRunner(QueueRunner runner);
    /// Every runner that was made, whether or not it is in a collection.
    const std::vector<std::unique_ptr<QueueRunner>>& runners() const { return m_runners; }

    /// A node that the shapes of its inputs have kept from being added.
    struct Refusal {
        Node node;
        std::string message;
    };
    const std::optional<Refusal>& lastRefusal() const { return m_lastRefusal; }

    /// Frees all that it holds, for good. See Runtime::release.
    void clear();

    void finalize() { m_isFinalized = true; }
    void unfinalize() { m_isFinalized = false; }
    bool isFinalized() const { return m_isFinalized; }
    void requireNotFinalized() const;

    std::optional<std::int64_t> seed;
    std::map<int, SavedPlace>
        savedPlaces; ///< By the saver of a graph file, for the ids of variables.
    /// Whether nodes with an obstacle give zeros instead of failing.
    bool runsStandIns = false;
    GraphObserver* observer = nullptr;
    /// Tells which line of the program is building now.
    std::function<SourceLine()> locate;
    /// Tells whether the program has made resource variables the default.
    std::function<bool()> prefersResourceVariables;
    Extensions extensions;

private:
    Node& editable(const Node& node);
    void rewired(const Node& node);

    const OpRegistry& m_registry;
    int m_id;
    std::vector<std::unique_ptr<Node>> m_nodes;
    std::unordered_map<std::string_view, const Node*> m_nodesByName;
    std::unordered_map<std::string, int> m_nameUses;
    Collections m_collections;
    std::vector<std::unique_ptr<Variable>> m_variables;
    std::unordered_map<int, const Variable*> m_variablesByNode;
    std::vector<std::unique_ptr<QueueRunner>> m_runners;
    std::optional<Refusal> m_lastRefusal;
    int m_rewirings = 0;
    bool m_isFinalized = false;
};

} // namespace flowstep
