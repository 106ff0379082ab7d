#include "app/commands.h"
#include "app/hang_report.h"
#include "app/saved_recording.h"
#include "engine/debug/hang_watcher.h"
#include "engine/formats/files.h"
#include "engine/formats/graph_file.h"
#include "engine/formats/graph_location.h"
#include "engine/formats/output_guard.h"
#include "engine/graph/graph.h"
#include "engine/ops/standard_ops.h"
#include "engine/recording/trace_file.h"
#include "engine/sketch/from_graph.h"
#include "engine/sketch/python/program.h"
#include "engine/sketch/sketch_file.h"
#include "engine/values/recorded_graph.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unistd.h>

namespace flowstep {
namespace {

std::string pythonOf(const Graph& graph) {
    const sketch::Kinds kinds;
    return sketch::pythonProgram({sketch::sketchOf(graph, kinds), kinds}, {});
}

std::string pythonOf(const std::string& path) {
    const sketch::Kinds kinds;
    const sketch::SketchFile file = readSketch(path, kinds);
    return sketch::pythonProgram({file.sketch, kinds}, file.runs);
}

/// Of its largest graph, as for a program.
std::string recordedGraphText(const std::string& path, bool isPython) {
    const SavedRecording recording = readRecording(path);
    if (!recording.damage.empty())
        complain(recording.damage, 0);
    const auto& graphs = recording.moment.state().graphs;
    const auto largest = std::ranges::max_element(graphs, {}, &GraphState::nodeCount);
    require(largest != graphs.end() && largest->nodeCount > 0, "The recording has no graph.");
    const OpRegistry registry = graphFileOps();
    ValueReader values(recording.file, traceHeadBytes, registry);
    std::string text = formats::graphText(recordedNodes(
        recording.moment, static_cast<GraphId>(largest - graphs.begin()), values, registry));
    if (!isPython)
        return text;
    const sketch::Kinds kinds;
    return sketch::pythonProgram(
        {sketch::parseSketch("graph_def {" + text + "}", path, kinds).sketch, kinds}, {});
}

std::string graphTextOf(const std::string& path) {
    const formats::GraphFile file(path);
    require(file.damage().empty(), "{}", file.damage());
    return formats::graphText(file);
}

/// The file that `export` writes.
class Target {
public:
    /// A program may change the working folder, so the path is made absolute.
    Target(const std::string& path, const std::string& input)
        : m_path(std::filesystem::absolute(path)), m_guard({path}, {input}) {}

    bool isPython() const { return m_path.ends_with(".py"); }

    int write(const std::string& text, ReplyPipe replies = {}) const {
        int statusOfFailure = usageStatus;
        try {
            m_guard.requireUnread();
            statusOfFailure = failureStatus;
            formats::replaceFile(m_path, text);
            return 0;
        } catch (const Error& error) {
            return replies.complain(error.what(), statusOfFailure);
        }
    }

private:
    std::string m_path;
    formats::OutputGuard m_guard;
};

int writeLargestGraph(const Runtime& runtime, const Target& target) {
    const auto largest = std::ranges::max_element(runtime.graphs, {}, &Graph::nodeCount);
    if (largest == runtime.graphs.end() || (*largest)->nodeCount() == 0)
        return complain("The program built no graph.", failureStatus);
    return target.write(target.isPython() ? pythonOf(**largest) : formats::graphText(**largest));
}

[[noreturn]] void exportProgram(const RunOptions& options, const Target& target,
                                ReplyPipe replies) {
    dup2(STDERR_FILENO, STDOUT_FILENO); // What it prints is no output of this command.
    Runtime runtime(options.seed);
    runtime.keepsDroppedGraphs = true;
    if (options.skipsWaits)
        runtime.scheduler().skipWaits();
    const auto watcher = watchForHangs(runtime, {}, [&](const Diagnosis& found) {
        if (found.isCertain)
            writeLargestGraph(runtime, target);
        reportHang(found, runtime);
    });
    const event::ProgramEnded end = python::runProgram(options.program, packageFolder(), runtime);
    if (runtime.isChildProcess)
        _exit(end.exitStatus);
    if (end.exitStatus == 0)
        _exit(writeLargestGraph(runtime, target));
    replies.sendFailure(end, runtime);
    _exit(end.exitStatus);
}

} // namespace

int exportTextCommand(const RunOptions& options, const std::string& outPath, ReplyPipe replies) {
    const std::string& path = options.program.path;
    std::optional<Target> target;
    try {
        target.emplace(outPath, path);
        if (isTraceFile(path)) {
            const int status = target->write(recordedGraphText(path, target->isPython()), replies);
            if (status == 0)
                replies.sendResult(nlohmann::ordered_json::object());
            return status;
        }
        if (!formats::isProgramFile(path))
            return target->write(target->isPython() ? pythonOf(path) : graphTextOf(path));
    } catch (const Error& error) {
        return replies.complain(error.what(), usageStatus);
    }
    exportProgram(options, *target, replies);
}

} // namespace flowstep
