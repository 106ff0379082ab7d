#include "engine/formats/meta_graph.h"

#include "engine/formats/files.h"
#include "engine/formats/messages.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/graph/graph.h"

#include <algorithm>
#include <set>

namespace flowstep::formats {
namespace {

bool holdsVariables(std::string_view key) {
    return key.ends_with("variables") || key == collection::globalStep;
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
        message.add_queue_closed_exception_types(static_cast<int>(code));
    return serialize(message);
}

void encodeItem(std::string_view key, const CollectionItem& item, proto::CollectionDef& message) {
    const auto* variable = std::get_if<const Variable*>(&item);
    if (variable != nullptr && holdsVariables(key))
        message.mutable_bytes_list()->add_value(serializeVariable(**variable));
    else if (variable != nullptr)
        message.mutable_node_list()->add_value((*variable)->handle.name());
    else if (const auto* runner = std::get_if<const QueueRunner*>(&item))
        message.mutable_bytes_list()->add_value(serializeRunner(**runner));
    else if (const auto* output = std::get_if<Output>(&item))
        message.mutable_node_list()->add_value(output->name());
    else if (const auto* node = std::get_if<const Node*>(&item))
        message.mutable_node_list()->add_value((*node)->name);
}

void encodeSaver(const SaverDef& saver, proto::SaverDef& message) {
    message.set_filename_tensor_name(saver.filenameTensor);
    message.set_save_tensor_name(saver.saveTensor);
    message.set_restore_op_name(saver.restoreOp);
    message.set_max_to_keep(saver.maxToKeep);
    message.set_keep_checkpoint_every_n_hours(static_cast<float>(saver.keepEveryHours));
    message.set_version(proto::SaverDef::V2);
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
            .initializer = node(message.initializer_name()),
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

std::string serializeMetaGraph(const Graph& graph, const std::optional<SaverDef>& saver,
                               const std::optional<Strings>& keys) {
    proto::MetaGraphDef message;
    message.mutable_meta_info_def()->set_tensorflow_version("1.14.0");
    encodeGraph(graph, true, *message.mutable_graph_def());
    if (saver)
        encodeSaver(*saver, *message.mutable_saver_def());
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
    const google::protobuf::LogSilencer quiet;
    if (message.ParseFromString(bytes) && message.has_graph_def())
        return bytes;
    parseText(bytes, message, path);
    require(message.has_graph_def(), "'{}' holds no MetaGraphDef.", path);
    return serialize(message);
}

void importCollectionsAtHand(Graph& graph, const proto::MetaGraphDef& message) {
    CollectionImporter(graph, message, {}).addAll(true);
}

std::optional<SaverDef> importMetaGraph(Graph& graph, const std::string& serialized,
                                        const ImportOptions& options) {
    const auto message = parsed<proto::MetaGraphDef>(serialized, "MetaGraphDef");
    importGraph(graph, message.graph_def(), options);
    CollectionImporter(graph, message, options.prefix).addAll(false);
    if (!message.has_saver_def())
        return std::nullopt;
    const proto::SaverDef& saver = message.saver_def();
    return SaverDef{options.prefix + saver.filename_tensor_name(),
                    options.prefix + saver.save_tensor_name(),
                    options.prefix + saver.restore_op_name(), saver.max_to_keep(),
                    saver.keep_checkpoint_every_n_hours()};
}

} // namespace flowstep::formats
