#pragma once

#include "app/commands.h"

#include <span>
#include <variant>

namespace flowstep {

/// What the words of a command line ask for.
struct CommandLine {
    enum class Command {
        Window,
        Run,
        RunGraph,
        ProfileProgram,
        ProfileGraph,
        Info,
        Diff,
        Export,
        Trace,
        Explore,
        Check,
        Worker,
        Values
    };

    Command command = Command::Window;
    RunOptions program;
    GraphRunOptions graph;
    TraceOptions traced;
    ValuesOptions values;
    ExploreOptions exploring;
    ProfileOptions profiling;
    /// The later file of `diff`, or the one that `export` writes.
    std::string otherPath;
    bool wantsJson = false;
    int socket = -1;
    ReplyPipe replies;
};

/// Gives the exit status instead where it has printed help, the version or a complaint.
std::variant<CommandLine, int> parseCommandLine(std::span<char*> words);

} // namespace flowstep
