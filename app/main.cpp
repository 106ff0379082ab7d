#include "app/command_line.h"
#include "app/standard_streams.h"
#include "engine/platform/own_process.h"
#include "engine/recording/trace_file.h"

#include <cstring>
#include <unistd.h>

using namespace flowstep;

namespace {

int openWindow(char** words) {
    std::string window = ownFolder() / "flowstep-window";
    words[0] = window.data();
    execv(window.c_str(), words);
    return complain(window + " could not be started: " + std::strerror(errno), failureStatus);
}

/// A command that needs a program or a graph would take a recording for a damaged one.
std::optional<std::string> misplacedRecording(const CommandLine& line) {
    using enum CommandLine::Command;
    if (line.command == Window || line.command == Info || line.command == Trace ||
        line.command == Export)
        return std::nullopt;
    const std::string compared = line.command == Diff ? line.otherPath : "";
    for (const std::string& input : {line.program.program.path, line.graph.path, compared})
        if (isTraceFile(input))
            return input;
    return std::nullopt;
}

int dispatch(const CommandLine& line, char** words) {
    if (const std::optional<std::string> path = misplacedRecording(line))
        return complain(
            "'" + *path +
                "' is a recording, and this needs a program or a graph file. A recording opens in "
                "the window, and works with trace, info and export.",
            usageStatus);
    using enum CommandLine::Command;
    switch (line.command) {
    case Window:
        break;
    case RunGraph:
        return runGraphCommand(line.graph);
    case ProfileGraph:
        return profileGraphCommand(line.graph, line.profiling, line.wantsJson);
    case Info:
        return infoCommand(line.graph.path, line.wantsJson);
    case Diff:
        return diffCommand(line.graph.path, line.otherPath, line.wantsJson, line.program.skipsWaits,
                           line.replies);
    case Export:
        return exportTextCommand(line.program, line.otherPath, line.replies);
    case Trace:
        return traceCommand(line.traced, line.wantsJson);
    case Values:
        return valuesCommand(line.values);
    case Run:
        runCommand(line.program);
    case ProfileProgram:
        profileProgramCommand(line.program, line.profiling, line.wantsJson);
    case Explore:
        exploreCommand(line.program, line.exploring, line.replies);
    case Check:
        checkCommand(line.program, line.wantsJson);
    case Worker:
        workerCommand(line.program, line.socket, line.values.descriptor);
    }
    return openWindow(words);
}

} // namespace

int main(int count, char** words) {
    // Each run of a graph frees what the next one needs. Given back to the system, those pages
    // would have to be faulted in again.
    constexpr int largestKeptBlock = 32 << 20;
    keepFreedBlocks(largestKeptBlock);
    prepareStandardStreams();
    CommandLine line;
    try {
        const auto parsed = parseCommandLine({words, static_cast<std::size_t>(count)});
        if (const int* status = std::get_if<int>(&parsed))
            return *status;
        line = std::get<CommandLine>(parsed);
        return dispatch(line, words);
    } catch (const std::exception& error) {
        _exit(line.replies.complain(error.what(), failureStatus));
    }
}
