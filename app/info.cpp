#include "app/commands.h"
#include "app/json_text.h"
#include "engine/formats/graph_facts.h"
#include "engine/ops/standard_ops.h"

#include <fmt/format.h>

namespace flowstep {

int infoCommand(const std::string& path, bool wantsJson) {
    nlohmann::ordered_json report;
    try {
        const formats::GraphFile file(path);
        const formats::GraphFacts facts = factsOf(file, standardOps());
        report = {{"format", file.format()},         {"nodes", facts.nodes},
                  {"data_edges", facts.dataEdges},   {"control_edges", facts.controlEdges},
                  {"variables", facts.variables},    {"queues", facts.queues},
                  {"functions", facts.functions},    {"unknown_ops", facts.unknownOps},
                  {"checkpoint", file.checkpoint()}, {"warnings", file.warnings()}};
    } catch (const Error& error) {
        return complain(error.what(), usageStatus);
    }
    if (wantsJson)
        fmt::print("{}\n", jsonText(report));
    else
        for (const auto& entry : report.items())
            fmt::print("{:14} {}\n", entry.key(), jsonText(entry.value()));
    return 0;
}

} // namespace flowstep
