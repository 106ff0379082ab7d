#include "app/commands.h"
#include "app/hang_report.h"
#include "engine/debug/hang_watcher.h"
#include "engine/formats/files.h"
#include "engine/formats/graph_file.h"
#include "engine/formats/graph_location.h"
#include "engine/graph/graph.h"

#include <algorithm>
#include <unistd.h>

namespace flowstep {
namespace {

int writeLargestGraph(const Runtime& runtime, const std::string& outPath) {
    const auto largest = std::ranges::max_element(runtime.graphs, {}, &Graph::nodeCount);
    if (largest == runtime.graphs.end() || (*largest)->nodeCount() == 0)
        return complain("The program built no graph.", failureStatus);
    formats::replaceFile(outPath, formats::graphText(**largest));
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
    // The program may change the working folder.
    if (formats::isProgramFile(options.program.path))
        exportProgram(options, std::filesystem::absolute(outPath));
    std::string text;
    try {
        const formats::GraphFile file(options.program.path);
        require(file.damage().empty(), "{}", file.damage());
        text = formats::graphText(file);
    } catch (const Error& error) {
        return complain(error.what(), usageStatus);
    }
    formats::replaceFile(outPath, text);
    return 0;
}

} // namespace flowstep
