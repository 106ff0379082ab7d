#include "app/commands.h"
#include "app/file_report.h"
#include "app/json_text.h"
#include "app/saved_recording.h"
#include "app/standard_streams.h"
#include "engine/formats/graph_facts.h"
#include "engine/formats/graph_loader.h"
#include "engine/graph/graph.h"
#include "engine/ops/standard_ops.h"
#include "engine/recording/model.h"
#include "engine/recording/trace_file.h"

#include <fmt/format.h>

namespace flowstep {

namespace {

using Json = nlohmann::ordered_json;

Json reportOf(const std::string& format, const formats::GraphFacts& facts,
              const std::string& checkpoint, const Strings& warnings) {
    return {{"format", format},
            {"nodes", facts.nodes},
            {"data_edges", facts.dataEdges},
            {"control_edges", facts.controlEdges},
            {"variables", facts.variables},
            {"queues", facts.queues},
            {"functions", facts.functions},
            {"unknown_ops", facts.unknownOps},
            {"checkpoint", checkpoint},
            {"warnings", warnings}};
}

Json tensorsOf(const Moment& moment, const std::vector<event::NamedPort>& ports) {
    Json tensors = Json::object();
    for (const auto& [name, port] : ports) {
        const event::NodeAdded& node = moment.node({0, port.node});
        const event::OutputType& type = node.outputs[port.index];
        tensors[name] = {{"tensor", fmt::format("{}:{}", node.name, port.index)},
                         {"dtype", toString(type.dtype)},
                         {"shape", type.shape.hasRank() ? Json(type.shape.dims()) : Json()}};
    }
    return tensors;
}

void addModelFacts(const Moment& moment, Json& report) {
    std::int64_t trainable = 0;
    std::int64_t frozen = 0;
    for (GraphId graph = 0; graph < moment.state().graphs.size(); ++graph) {
        const Model model(moment, GraphIndex(moment, graph));
        (model.parameters.isFrozen() ? frozen : trainable) += model.parameters.total();
    }
    report["parameters"] = trainable;
    report["frozen_parameters"] = frozen;
    report["signatures"] = Json::object();
    if (const auto& file = moment.structure().graphFile)
        for (const event::Signature& signature : file->signatures)
            report["signatures"][signature.name] = {
                {"inputs", tensorsOf(moment, signature.inputs)},
                {"outputs", tensorsOf(moment, signature.outputs)}};
}

Json reportOnGraph(const std::string& path) {
    const OpRegistry registry = graphFileOps();
    formats::GraphFile file(path);
    Json report =
        reportOf(file.format(), factsOf(file, registry), file.checkpoint(), file.warnings());
    Graph graph(registry);
    loadGraph(graph, file);
    addModelFacts(momentOfFile(graph, file), report);
    return report;
}

/// Counts over all its graphs.
Json reportOnRecording(const std::string& path) {
    const SavedRecording recording = readRecording(path);
    const Moment& moment = recording.moment;
    const std::string& damage = recording.damage;
    formats::GraphFacts facts;
    for (GraphId graph = 0; graph < moment.state().graphs.size(); ++graph) {
        for (NodeId id = 0; id < moment.nodeCount(graph); ++id) {
            const event::NodeAdded& node = moment.node({graph, id});
            ++facts.nodes;
            facts.dataEdges += std::ssize(node.inputs);
            facts.controlEdges += std::ssize(node.controlInputs);
            facts.variables += int{node.role == OpRole::Variable};
            facts.queues += int{node.role == OpRole::Queue};
        }
    }
    Json report = reportOf("recording", facts, {}, damage.empty() ? Strings() : Strings{damage});
    addModelFacts(moment, report);
    report["steps"] = moment.state().step;
    return report;
}

} // namespace

int infoCommand(const std::string& path, bool wantsJson) {
    try {
        return printOutput(reportText(
            isTraceFile(path) ? reportOnRecording(path) : reportOnGraph(path), wantsJson));
    } catch (const std::exception& error) {
        return complain(error.what(), usageStatus);
    }
}

} // namespace flowstep
