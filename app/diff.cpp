#include "app/commands.h"
#include "app/json_text.h"
#include "app/standard_streams.h"
#include "engine/formats/graph_diff.h"
#include "engine/formats/graph_loader.h"
#include "engine/formats/graph_location.h"
#include "engine/graph/graph.h"
#include "engine/ops/standard_ops.h"
#include "engine/platform/own_process.h"

#include <absl/cleanup/cleanup.h>

#include <array>
#include <sys/wait.h>
#include <unistd.h>

namespace flowstep {
namespace {

/// A process can run only one program, so each gets its own. If the program fails, that process
/// sends the error.
formats::GraphFile graphOfProgram(const std::string& path, bool skipsWaits, ReplyPipe replies) {
    std::string folder = std::filesystem::temp_directory_path() / "flowstep-XXXXXX";
    require(mkdtemp(folder.data()) != nullptr, "Cannot make the folder '{}'.", folder);
    const absl::Cleanup remove = [&] { std::filesystem::remove_all(folder); };
    const std::string graph = folder + "/graph.pbtxt";
    const std::string pipeOption = fmt::format("--reply-pipe={}", replies.descriptor);
    const std::array<const char*, 8> words{"flowstep",
                                           "export",
                                           path.c_str(),
                                           "-o",
                                           graph.c_str(),
                                           pipeOption.c_str(),
                                           skipsWaits ? "--skip-waits" : nullptr,
                                           nullptr};
    const pid_t child = forkDependent();
    if (child == 0) {
        restartWith(const_cast<char* const*>(words.data()));
        _exit(failureStatus);
    }
    waitpid(child, nullptr, 0);
    require(std::filesystem::exists(graph), "'{}' gave no graph to compare.", path);
    return formats::GraphFile(graph);
}

void load(Graph& graph, const std::string& path, bool skipsWaits, ReplyPipe replies) {
    formats::GraphFile file = formats::isProgramFile(path)
                                  ? graphOfProgram(path, skipsWaits, replies)
                                  : formats::GraphFile(path);
    require(file.damage().empty(), "{}", file.damage());
    for (const std::string& fault : loadGraph(graph, file))
        fail(ErrorCode::InvalidArgument, "'{}' is faulty. {}", path, fault);
}

std::string linesOf(const formats::GraphDiff& diff) {
    std::string text;
    for (const std::string& name : diff.removed)
        text += fmt::format("- {}\n", name);
    for (const std::string& name : diff.added)
        text += fmt::format("+ {}\n", name);
    for (const auto& [name, changes] : diff.changed) {
        text += fmt::format("~ {}\n", name);
        for (const std::string& change : changes)
            text += fmt::format("    {}\n", change);
    }
    return text;
}

nlohmann::ordered_json jsonOf(const formats::GraphDiff& diff) {
    Strings changed;
    for (const auto& entry : diff.changed)
        changed.push_back(entry.first);
    return {{"added", diff.added},
            {"removed", diff.removed},
            {"changed", changed},
            {"details", diff.changed}};
}

} // namespace

int diffCommand(const std::string& before, const std::string& after, bool wantsJson,
                bool skipsWaits, ReplyPipe replies) {
    const OpRegistry registry = graphFileOps();
    Graph earlier(registry);
    Graph later(registry);
    try {
        load(earlier, before, skipsWaits, replies);
        load(later, after, skipsWaits, replies);
    } catch (const Error& error) {
        return replies.complain(error.what(), usageStatus);
    }
    const formats::GraphDiff diff = formats::diffGraphs(earlier, later);
    replies.sendResult(jsonOf(diff));
    return printOutput(wantsJson ? jsonText(jsonOf(diff)) + '\n' : linesOf(diff),
                       diff.isEmpty() ? 0 : failureStatus);
}

} // namespace flowstep
