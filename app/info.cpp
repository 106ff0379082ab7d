#include "app/commands.h"
#include "app/json_text.h"
#include "app/saved_recording.h"
#include "app/standard_streams.h"
#include "engine/formats/graph_facts.h"
#include "engine/ops/standard_ops.h"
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

Json reportOnGraph(const std::string& path) {
    const formats::GraphFile file(path);
    return reportOf(file.format(), factsOf(file, standardOps()), file.checkpoint(),
                    file.warnings());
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
