#include "engine/graph/graph.h"
#include "engine/python/api/native_module.h"
#include "engine/python/api/runner_handle.h"
#include "engine/python/binding/api.h"
#include "engine/python/host/host.h"

namespace flowstep::python {
namespace {

CollectionItem itemOf(const py::object& object) {
    if (const auto* output = heldBy<Output>(object))
        return *output;
    if (const auto* node = heldBy<const Node*>(object))
        return *node;
    if (const auto* variable = heldBy<const Variable*>(object))
        return *variable;
    if (const auto* runner = heldBy<std::shared_ptr<QueueRunner>>(object))
        return runner->get();
    return ForeignItem(std::make_shared<py::object>(object));
}

py::object objectOf(Call& call, const CollectionItem& item) {
    return std::visit(
        [&]<class T>(const T& content) -> py::object {
            if constexpr (std::is_same_v<T, ForeignItem>)
                return *static_cast<const py::object*>(content.get());
            else if constexpr (std::is_same_v<T, const QueueRunner*>)
                return bridged(call, "find_runner")(*describeRunner(*content));
            else
                return toPython(call, content);
        },
        item);
}

void bindCollections(Api& api) {
    api.def("add_to_collection", [](Graph& graph, const std::string& key, const py::object& item) {
        graph.addToCollection(key, itemOf(item));
    });
    api.def("collection", [](Call& call, Graph& graph, const std::string& key) {
        py::list items;
        if (const auto found = graph.collections().find(key); found != graph.collections().end())
            for (const CollectionItem& item : found->second)
                items.append(objectOf(call, item));
        return items;
    });
    api.def("set_collection",
            [](Graph& graph, const std::string& key, const std::vector<py::object>& items) {
                graph.collections().erase(key);
                for (const py::object& item : items)
                    graph.collections()[key].push_back(itemOf(item));
            });
    api.def("collection_keys", [](Graph& graph) {
        Strings keys;
        for (const auto& entry : graph.collections())
            keys.push_back(entry.first);
        return keys;
    });
}

void bindDefaultGraph(Api& api) {
    api.def("create_graph", [](Host& host, const py::object& wrapper) {
        adoptGraph(host.workspace.createGraph(), wrapper);
    });
    api.def("default_graph", [](Host& host) { return &host.workspace.defaultGraph(); });
    api.def("push_graph",
            [](Host& host, Graph& graph) { host.workspace.openGraphs().push_back(&graph); });
    api.def("pop_graph", [](Host& host, Graph& graph) {
        std::vector<Graph*>& open = host.workspace.openGraphs();
        if (const auto last = std::find(open.rbegin(), open.rend(), &graph); last != open.rend())
            open.erase(std::next(last).base());
    });
    api.def("reset_default_graph", [](Host& host) {
        const bool isInUse = !host.workspace.openGraphs().empty();
        if (!isInUse)
            host.workspace.resetDefaultGraph();
        return !isInUse;
    });
}

/// Each of these gives a handle to a guard, which lasts until `release`.
void bindBlocks(Api& api) {
    api.def("enter_name_scope", [](Builder& b, Graph&, const Name& name) {
        const auto scope = std::make_shared<NameScope>(b, name.value_or(""));
        return std::tuple(scope, scope->name());
    });
    api.def("enter_control_block", [](Builder& b, Graph&, const Nodes& dependencies) {
        return std::make_shared<ControlDependencies>(b, dependencies);
    });
    api.def("leave_control_blocks",
            [](Builder& b, Graph&) { return std::make_shared<OutsideControl>(b); });
    api.def("release", [](const py::object& guard) { contentOf(guard)->reset(); });
    api.def("name_scope", [](Builder& b, Graph&) { return b.nameScope(); });
}

} // namespace

void bindGraphs(Api& api) {
    bindCollections(api);
    bindDefaultGraph(api);
    bindBlocks(api);
    api.def<&Graph::nodeCount>("node_count");
    api.def<&Graph::node>("node_at");
    api.def<&Graph::nodeNamed>("node_named");
    api.def<&Graph::outputNamed>("output_named");
    api.def<&Graph::uniqueName>("unique_name");
    api.def<&Graph::finalize>("finalize");
    api.def<&Graph::unfinalize>("unfinalize");
    api.def<&Graph::isFinalized>("is_finalized");
    api.def("graph_seed", [](Graph& graph) { return graph.seed; });
    api.def("set_graph_seed",
            [](Graph& graph, std::optional<std::int64_t> seed) { graph.seed = seed; });
}

} // namespace flowstep::python
