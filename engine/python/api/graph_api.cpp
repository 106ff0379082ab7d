#include "engine/graph/graph.h"
#include "engine/graph/listing_order.h"
#include "engine/python/api/native_module.h"
#include "engine/python/api/runner_handle.h"
#include "engine/python/binding/api.h"
#include "engine/python/binding/bridge.h"
#include "engine/python/host/host.h"

namespace flowstep::python {
namespace {

/// The graph's object keeps what is not the engine's, in this dict.
py::dict foreignItemsOf(Call& call, const Graph& graph) {
    return give(call, graph).attr("_foreign_items");
}

struct ForeignCount {
    std::int64_t count = 0;
};

CollectionItem itemOf(Call& call, Graph& graph, const py::object& object) {
    // What belongs to another graph is kept as an object, which keeps that graph alive.
    if (const auto* output = heldBy<Output>(object); output && output->node->graph == &graph)
        return *output;
    if (const auto* node = heldBy<const Node*>(object); node && (*node)->graph == &graph)
        return *node;
    if (const auto* variable = heldBy<const Variable*>(object);
        variable && (*variable)->handle.node->graph == &graph)
        return *variable;
    if (const auto* runner = heldBy<std::shared_ptr<QueueRunner>>(object);
        runner && (*runner)->queue->graph == &graph)
        return runner->get();
    const std::int64_t number = graph.extensions.get<ForeignCount>().count++;
    foreignItemsOf(call, graph)[py::int_(number)] = object;
    return ForeignItem{number};
}

py::object objectOf(Call& call, const Graph& graph, const CollectionItem& item) {
    return std::visit(
        [&]<class T>(const T& content) -> py::object {
            if constexpr (std::is_same_v<T, ForeignItem>)
                return foreignItemsOf(call, graph).attr("get")(static_cast<std::int64_t>(content));
            else if constexpr (std::is_same_v<T, const QueueRunner*>)
                return bridged(call, "find_runner")(give(call, graph),
                                                    toPython(call, handleTo(*content)));
            else
                return toPython(call, content);
        },
        item);
}

void setCollection(Call& call, Graph& graph, const std::string& key,
                   const std::vector<py::object>& items) {
    for (const CollectionItem& item : std::exchange(graph.collections()[key], {}))
        if (const auto* foreign = std::get_if<ForeignItem>(&item))
            foreignItemsOf(call, graph)
                .attr("pop")(static_cast<std::int64_t>(*foreign), py::none());
    graph.collections().erase(key);
    for (const py::object& item : items)
        graph.collections()[key].push_back(itemOf(call, graph, item));
}

void bindCollections(Api& api) {
    api.def("add_to_collection",
            [](Call& call, Graph& graph, const std::string& key, const py::object& item) {
                graph.addToCollection(key, itemOf(call, graph, item));
            });
    api.def("collection", [](Call& call, Graph& graph, const std::string& key) {
        std::vector<py::object> items;
        if (const auto found = graph.collections().find(key); found != graph.collections().end())
            for (const CollectionItem& item : found->second)
                items.push_back(objectOf(call, graph, item));
        return items;
    });
    api.def("set_collection", setCollection);
    api.def("collection_keys", [](Graph& graph) {
        Strings keys;
        for (const auto& entry : graph.collections())
            keys.push_back(entry.first);
        return keys;
    });
}

void pushGraph(Call& call, Graph& graph) {
    call.host().defaultGraphs.push_back(give(call, graph));
    call.host().graphs.openGraphs().push_back(&graph);
}

void popGraph(Call& call, Graph& graph) {
    std::vector<Graph*>& open = call.host().graphs.openGraphs();
    const auto last = std::find(open.rbegin(), open.rend(), &graph);
    if (last == open.rend())
        return;
    open.erase(std::next(last).base());
    const py::object wrapper = give(call, graph);
    std::vector<py::object>& held = call.host().defaultGraphs;
    const auto isThat = [&](const py::object& other) { return other.is(wrapper); };
    if (const auto own = std::find_if(held.rbegin(), held.rend(), isThat); own != held.rend())
        held.erase(std::next(own).base());
}

/// Refuses while the calling thread has a graph open.
bool resetDefaultGraph(Call& call) {
    Host& host = call.host();
    if (!host.graphs.openGraphs().empty())
        return false;
    // A graph is dropped with its object, so it gets one if it has none yet.
    if (const Graph* graph = host.graphs.globalGraph())
        give(call, *graph);
    host.graphs.resetDefaultGraph();
    host.globalGraph = {};
    return true;
}

void bindDefaultGraph(Api& api) {
    api.def("create_graph", [](Host& host, const py::object& wrapper) {
        adoptGraph(host, host.graphs.createGraph(), wrapper);
    });
    api.def("default_graph", [](Host& host) -> const Graph& { return host.graphs.defaultGraph(); });
    api.def("push_graph", pushGraph);
    api.def("pop_graph", popGraph);
    api.def("reset_default_graph", resetDefaultGraph);
}

/// Each of these gives a handle to a guard, which lasts until `release`.
void bindBlocks(Api& api) {
    api.def("enter_name_scope", [](Builder& b, Graph&, const Name& name) {
        return std::make_shared<NameScope>(b, name.value_or(""));
    });
    api.def<&NameScope::name>("name_scope_path");
    api.def("enter_control_block", [](Builder& b, Graph&, const Nodes& dependencies) {
        return std::make_shared<ControlDependencies>(b, dependencies);
    });
    api.def("leave_control_blocks",
            [](Builder& b, Graph&) { return std::make_shared<OutsideControl>(b); });
    api.def("enter_colocation", [](Builder& b, Graph&, const Node* node, bool ignoresExisting) {
        return std::make_shared<ColocateWith>(b, node, ignoresExisting);
    });
    api.def("set_devices",
            [](Builder& b, Graph&, const std::string& device,
               const std::optional<std::function<std::string(const Node*)>>& choose) {
                b.device = device;
                b.chooseDevice = choose.value_or(nullptr);
            });
    api.def("enter_container", [](Builder& b, Graph&, const std::string& container) {
        return std::make_shared<InContainer>(b, container);
    });
    api.def("release", [](const py::object& guard) {
        if (std::any* content = contentOf(guard))
            content->reset();
    });
    api.def("name_scope", [](Builder& b, Graph&) { return b.nameScope(); });
}

} // namespace

void bindGraphs(Api& api) {
    bindCollections(api);
    bindDefaultGraph(api);
    bindBlocks(api);
    api.def<&Graph::nodeCount>("node_count");
    api.def<&Graph::node>("node_at");
    api.def("listing_order", listingOrder);
    api.def<&Graph::nodeNamed>("node_named");
    api.def<&Graph::outputNamed>("output_named");
    api.def<&Graph::uniqueName>("unique_name");
    api.def<&Graph::finalize>("finalize");
    api.def<&Graph::unfinalize>("unfinalize");
    api.def<&Graph::isFinalized>("is_finalized");
    api.defProperty<Graph, &Graph::seed>("graph_seed", "set_graph_seed");
}

} // namespace flowstep::python
