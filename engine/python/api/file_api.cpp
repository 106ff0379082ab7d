#include "engine/debug/checks/checker.h"
#include "engine/formats/checkpoint.h"
#include "engine/formats/checkpoint_reader.h"
#include "engine/formats/checkpoint_state.h"
#include "engine/formats/events_writer.h"
#include "engine/formats/file_streams.h"
#include "engine/formats/files.h"
#include "engine/formats/graph_def.h"
#include "engine/formats/graph_transforms.h"
#include "engine/formats/messages.h"
#include "engine/formats/meta_graph.h"
#include "engine/formats/records.h"
#include "engine/formats/summaries.h"
#include "engine/formats/tensor_proto.h"
#include "engine/library/output/saver.h"
#include "engine/library/output/summaries.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"
#include "engine/python/host/host.h"

namespace flowstep::python {

using namespace formats;

PYTHON_STRUCT(library::SavedVariable, key, slice, value, restore);
PYTHON_STRUCT(library::SaverOptions, name, filename, reshapes, isSharded);
PYTHON_STRUCT(library::SaverOps, filename, save, restore);
PYTHON_STRUCT(library::SummaryLabel, name, family, collections);
PYTHON_STRUCT(CheckpointState, latest, all, times, lastPreservedTime);
PYTHON_STRUCT(ImportOptions, prefix, inputMap, wanted, writersOps, clearsDevices);
PYTHON_STRUCT(EventTime, wallTime, step);

struct CheckpointEntry {
    int dtypeNumber = 0;
    PartialShape shape;
};
PYTHON_STRUCT(CheckpointEntry, dtypeNumber, shape);

struct MetaGraphParts {
    Bytes graphDef;
    Bytes rest; ///< A MetaGraphDef of all else.
};
PYTHON_STRUCT(MetaGraphParts, graphDef, rest);

namespace {

void bindRecords(Api& api) {
    api.def("open_output", [](const std::string& path, const std::string& compression) {
        return std::make_shared<OutputFile>(path, compressionNamed(compression));
    });
    api.def("write_record", writeRecord);
    api.def<&OutputFile::flush>("flush_output");
    api.def<&OutputFile::close>("close_output");
    api.def("open_input", [](const std::string& path, const std::string& compression) {
        return std::make_shared<InputFile>(path, compressionNamed(compression));
    });
    api.def("read_record", [](InputFile& file) {
        std::optional<std::string> record = readRecord(file);
        return record ? std::optional(Bytes{std::move(*record)}) : std::nullopt;
    });
    api.def("replace_file", replaceFile);
    api.def("matching_files", matchingFiles);
    api.def("fail_on_file", failOnFile);
}

void bindCheckpoints(Api& api) {
    api.def("build_saver", library::buildSaver);
    api.def("checkpoint_exists", checkpointExists);
    api.def("remove_checkpoint", removeCheckpoint);
    api.def("read_checkpoint_state", readCheckpointState);
    api.def("open_checkpoint",
            [](const std::string& prefix) { return std::make_shared<CheckpointReader>(prefix); });
    api.def("checkpoint_entries", [](const CheckpointReader& reader) {
        std::map<std::string, CheckpointEntry> entries;
        for (const auto& [name, entry] : reader.entries())
            entries[name] = {.dtypeNumber = entry.dtypeNumber, .shape = entry.shape};
        return entries;
    });
    api.def<&CheckpointReader::read>("read_checkpoint_tensor");
    api.def<&CheckpointReader::keysByVariable>("checkpoint_keys");
}

void bindGraphFiles(Api& api) {
    api.def("message_schemas", [] {
        std::vector<Bytes> schemas;
        for (std::string& schema : messageSchemas())
            schemas.push_back({std::move(schema)});
        return schemas;
    });
    api.def("serialize_graph", [](const Graph& graph, bool addsShapes) {
        return Bytes{serializeGraph(graph, addsShapes)};
    });
    api.def("serialize_node", [](const Node& node) { return Bytes{serializeNode(node)}; });
    api.def("parse_tensor", parseTensor);
    api.def("import_graph",
            [](Builder& b, Graph&, const std::string& bytes, const ImportOptions& options) {
                return importGraph(b, bytes, options);
            });
    api.def("serialize_meta_graph", [](const Graph& graph, const Strings& keys,
                                       const std::optional<std::string>& graphDef) {
        return Bytes{serializeMetaGraph(graph, keys, graphDef)};
    });
    api.def("variable_collections", variableCollections);
    api.def("read_meta_graph", [](const std::string& path) { return Bytes{readMetaGraph(path)}; });
    api.def("split_meta_graph", [](const std::string& bytes) {
        auto [graphDef, rest] = splitMetaGraph(bytes);
        return MetaGraphParts{.graphDef = {std::move(graphDef)}, .rest = {std::move(rest)}};
    });
    api.def("import_collections", importCollections);
    api.def("extract_sub_graph", [](const std::string& bytes, const Strings& outputs) {
        return Bytes{extractSubGraph(bytes, outputs)};
    });
    api.def("freeze_variables",
            [](const std::string& bytes, const std::map<std::string, Tensor>& values) {
                return Bytes{freezeVariables(bytes, values)};
            });
}

/// Whether the summaries that the program writes go to the Training pane too.
bool isDrawn(Host& host) {
    return host.checker != nullptr && host.runtime.journal().isOn();
}

void bindSummaries(Api& api) {
    api.def("summary", [](Builder& b, const std::string& type, const library::SummaryLabel& label,
                          const Operands& values, std::optional<std::int64_t> limit) {
        const char* attribute = type == "ImageSummary" ? "max_images" : "max_outputs";
        return library::summary(b, type, label, values,
                                limit ? Attrs{{attribute, *limit}} : Attrs());
    });
    api.def("open_events", [](const std::string& folder, double time, const std::string& suffix) {
        return std::make_shared<EventsWriter>(folder, time, suffix);
    });
    api.def("add_event", [](Host& host, EventsWriter& writer, const std::string& event) {
        writer.addEvent(event);
        if (const auto summary = isDrawn(host) ? summaryOfEvent(event) : std::nullopt)
            host.checker->curves().addSummary(writer.folder(), summary->first, summary->second);
    });
    api.def("add_summary",
            [](Host& host, EventsWriter& writer, const std::string& summary, EventTime time) {
                writer.addSummary(summary, time);
                if (isDrawn(host))
                    host.checker->curves().addSummary(writer.folder(), time.step, summary);
            });
}

} // namespace

void bindFiles(Api& api) {
    bindRecords(api);
    bindCheckpoints(api);
    bindGraphFiles(api);
    bindSummaries(api);
}

} // namespace flowstep::python
