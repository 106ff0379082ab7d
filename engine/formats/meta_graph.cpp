#include "engine/formats/meta_graph.h"

#include "engine/formats/files.h"
#include "engine/formats/messages.h"
#include "engine/formats/op_list.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/formats/protobuf_versions.h"
#include "engine/graph/graph.h"

#include <algorithm>
#include <set>

namespace flowstep::formats {
namespace {

bool holdsVariables(std::string_view key) {
    return std::ranges::count(variableCollections(), key) > 0;
}

std::string serializeVariable(const Variable& variable) {
    proto::VariableDef message;
    message.set_variable_name(variable.handle.name());
    message.set_initializer_name(variable.initializer->name);
    message.set_snapshot_name(variable.snapshot.name());
    if (variable.initialValue)
        message.set_initial_value_name(variable.initialValue.name());
    message.set_is_resource(variable.isResource());
    message.set_trainable(variable.isTrainable);
    return serialize(message);
}

std::string serializeRunner(const QueueRunner& runner) {
    proto::QueueRunnerDef message;
    message.set_queue_name(runner.queue->name);
    for (const Node* op : runner.enqueueOps)
        message.add_enqueue_op_name(op->name);
    message.set_close_op_name(runner.closeOp->name);
    message.set_cancel_op_name(runner.cancelOp->name);
    for (const ErrorCode code : runner.endOfInput)
        message.add_queue_closed_exception_types(static_cast<proto::QueueRunnerDef::Code>(code));
    return serialize(message);
}

/// The key tells how its items are written, so one of another kind is left out.
void encodeItem(std::string_view key, const CollectionItem& item, proto::CollectionDef& message) {
    const auto* variable = std::get_if<const Variable*>(&item);
    if (holdsVariables(key)) {
        if (variable != nullptr)
            message.mutable_bytes_list()->add_value(serializeVariable(**variable));
    } else if (key == collection::queueRunners) {
        if (const auto* runner = std::get_if<const QueueRunner*>(&item))
            message.mutable_bytes_list()->add_value(serializeRunner(**runner));
    } else if (variable != nullptr) {
        message.mutable_node_list()->add_value((*variable)->handle.name());
    } else if (const auto* output = std::get_if<Output>(&item)) {
        message.mutable_node_list()->add_value(output->name());
    } else if (const auto* node = std::get_if<const Node*>(&item)) {
        message.mutable_node_list()->add_value((*node)->name);
    }
}

class CollectionImporter {
public:
    CollectionImporter(Graph& graph, const proto::MetaGraphDef& message, std::string prefix)
        : m_graph(graph), m_message(message), m_prefix(std::move(prefix)) {
        // Older files tell what is trainable only by this collection.
        const auto found = message.collection_def().find(collection::trainableVariables);
        if (found != message.collection_def().end())
            m_trainable.insert(found->second.bytes_list().value().begin(),
                               found->second.bytes_list().value().end());
    }

    /// Unless `skipsFaults`, an item that the graph lacks is an error.
    void addAll(bool skipsFaults) {
        // Protobuf's maps have another order in each process.
        std::set<std::string> keys;
        for (const auto& entry : m_message.collection_def())
            keys.insert(entry.first);
        for (const std::string& key : keys) {
            const proto::CollectionDef& items = m_message.collection_def().at(key);
            const bool areNames = items.has_node_list();
            for (const std::string& item :
                 areNames ? items.node_list().value() : items.bytes_list().value()) {
                try {
                    add(key, item, areNames);
                } catch (const Error&) {
                    if (!skipsFaults)
                        throw;
                }
            }
        }
    }

private:
    void add(const std::string& key, const std::string& item, bool isName) {
        if (isName && item.find(':') == std::string::npos)
            m_graph.addToCollection(key, node(item));
        else if (isName)
            m_graph.addToCollection(key, output(item));
        else if (holdsVariables(key))
            m_graph.addToCollection(key, variable(item));
        else if (key == collection::queueRunners)
            m_graph.addToCollection(key, runner(item));
    }

    const Node* node(const std::string& name) const { return &m_graph.nodeNamed(m_prefix + name); }
    Output output(const std::string& name) const { return m_graph.outputNamed(m_prefix + name); }

    const Variable* variable(const std::string& bytes) {
        const auto message = parsed<proto::VariableDef>(bytes, "VariableDef");
        const Output handle = output(message.variable_name());
        if (const Variable* known = m_graph.variableOf(*handle.node))
            return known;
        const std::string& initialValue = message.initial_value_name();
        return &m_graph.addVariable({
            .handle = handle,
            // One that starts from a checkpoint names a tensor here.
            .initializer = node(std::string(InputName(message.initializer_name()).node)),
            .initialValue = initialValue.empty() ? Output() : output(initialValue),
            .snapshot = output(message.snapshot_name()),
            .isTrainable = message.trainable() || m_trainable.contains(bytes),
        });
    }

    const QueueRunner* runner(const std::string& bytes) {
        const auto message = parsed<proto::QueueRunnerDef>(bytes, "QueueRunnerDef");
        QueueRunner runner{.queue = node(message.queue_name()),
                           .closeOp = node(message.close_op_name()),
                           .cancelOp = node(message.cancel_op_name())};
        for (const std::string& name : message.enqueue_op_name())
            runner.enqueueOps.push_back(node(std::string(InputName(name).node)));
        if (!message.queue_closed_exception_types().empty())
            runner.endOfInput.clear();
        for (const int code : message.queue_closed_exception_types())
            runner.endOfInput.push_back(static_cast<ErrorCode>(code));
        return &m_graph.addRunner(std::move(runner));
    }

    Graph& m_graph;
    const proto::MetaGraphDef& m_message;
    std::string m_prefix;
    std::set<std::string> m_trainable;
};

} // namespace

Strings variableCollections() {
    return {collection::globalVariables,
            collection::localVariables,
            collection::trainableVariables,
            collection::modelVariables,
            collection::movingAverageVariables,
            collection::globalStep,
            "metric_variables"};
}

std::string serializeMetaGraph(const Graph& graph, const std::optional<Strings>& keys,
                               const std::optional<std::string>& graphDef) {
    proto::MetaGraphDef message;
    if (graphDef)
        parseBinary(*graphDef, *message.mutable_graph_def(), "GraphDef");
    else
        encodeGraph(graph, true, *message.mutable_graph_def());
    proto::MetaGraphDef::MetaInfoDef& info = *message.mutable_meta_info_def();
    info.set_tensorflow_version("1.14.0");
    declareOps(message.graph_def(), graph.registry(), *info.mutable_stripped_op_list());
    for (const auto& [key, items] : graph.collections()) {
        if (keys && std::ranges::find(*keys, key) == keys->end())
            continue;
        proto::CollectionDef collection;
        for (const CollectionItem& item : items)
            encodeItem(key, item, collection);
        if (collection.kind_case() != proto::CollectionDef::KIND_NOT_SET)
            (*message.mutable_collection_def())[key] = std::move(collection);
    }
    return serialize(message);
}

std::string readMetaGraph(const std::string& path) {
    std::string bytes = readFile(path);
    proto::MetaGraphDef message;
    const QuietParsing quiet;
    if (message.ParseFromString(bytes) && message.has_graph_def())
        return bytes;
    parseText(bytes, message, path);
    require(message.has_graph_def(), "'{}' holds no MetaGraphDef.", path);
    return serialize(message);
}

std::pair<std::string, std::string> splitMetaGraph(const std::string& serialized) {
    auto message = parsed<proto::MetaGraphDef>(serialized, "MetaGraphDef");
    std::string graphDef = serialize(message.graph_def());
    message.clear_graph_def();
    return {std::move(graphDef), serialize(message)};
}

void importCollectionsAtHand(Graph& graph, const proto::MetaGraphDef& message) {
    CollectionImporter(graph, message, {}).addAll(true);
}

void importCollections(Graph& graph, const std::string& serialized, const std::string& prefix) {
    const auto message = parsed<proto::MetaGraphDef>(serialized, "MetaGraphDef");
    CollectionImporter(graph, message, prefix).addAll(false);
}

} // namespace flowstep::formats
