#include "app/commands.h"
#include "app/hang_report.h"
#include "engine/debug/hang_watcher.h"
#include "engine/formats/files.h"
#include "engine/formats/graph_file.h"
#include "engine/formats/graph_location.h"
#include "engine/graph/graph.h"
#include "engine/sketch/from_graph.h"
#include "engine/sketch/python/program.h"
#include "engine/sketch/sketch_file.h"

#include <algorithm>
#include <unistd.h>

namespace flowstep {
namespace {

bool isPython(const std::string& outPath) {
    return outPath.ends_with(".py");
}

std::string pythonOf(const Graph& graph) {
    const sketch::Kinds kinds;
    return sketch::pythonProgram({sketch::sketchOf(graph, kinds), kinds}, {});
}

std::string pythonOf(const std::string& path) {
    const sketch::Kinds kinds;
    const sketch::SketchFile file = readSketch(path, kinds);
    return sketch::pythonProgram({file.sketch, kinds}, file.runs);
}

std::string graphTextOf(const std::string& path) {
    const formats::GraphFile file(path);
    require(file.damage().empty(), "{}", file.damage());
    return formats::graphText(file);
}

int writeLargestGraph(const Runtime& runtime, const std::string& outPath) {
    const auto largest = std::ranges::max_element(runtime.graphs, {}, &Graph::nodeCount);
    if (largest == runtime.graphs.end() || (*largest)->nodeCount() == 0)
        return complain("The program built no graph.", failureStatus);
    formats::replaceFile(outPath,
                         isPython(outPath) ? pythonOf(**largest) : formats::graphText(**largest));
    return 0;
}

[[noreturn]] void exportProgram(const RunOptions& options, const std::string& outPath) {
    dup2(STDERR_FILENO, STDOUT_FILENO); // What it prints is no output of this command.
    Runtime runtime(options.seed);
    const HangWatcher watcher(runtime, [&](const Diagnosis& found) {
        if (found.isCertain)
            writeLargestGraph(runtime, outPath);
        reportHang(found, runtime);
    });
    const int status = python::runProgram(options.program, packageFolder(), runtime).exitStatus;
    _exit(status != 0 ? status : writeLargestGraph(runtime, outPath));
}

} // namespace

int exportTextCommand(const RunOptions& options, const std::string& outPath) {
    const std::string& path = options.program.path;
    if (std::error_code none; std::filesystem::equivalent(path, outPath, none) && isPython(outPath))
        return complain("The export would overwrite the program itself.", usageStatus);
    // The program may change the working folder.
    if (formats::isProgramFile(path))
        exportProgram(options, std::filesystem::absolute(outPath));
    std::string text;
    try {
        text = isPython(outPath) ? pythonOf(path) : graphTextOf(path);
    } catch (const Error& error) {
        return complain(error.what(), usageStatus);
    }
    formats::replaceFile(outPath, text);
    return 0;
}

} // namespace flowstep
