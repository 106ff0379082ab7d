#include "app/commands.h"
#include "engine/formats/graph_facts.h"
#include "engine/ops/standard_ops.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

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
    const auto text = [](const nlohmann::ordered_json& value) {
        return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    };
    if (wantsJson)
        fmt::print("{}\n", text(report));
    else
        for (const auto& entry : report.items())
            fmt::print("{:14} {}\n", entry.key(), text(entry.value()));
    return 0;
}

} // namespace flowstep
