#pragma once

#include "app/reply_pipe.h"
#include "engine/python/program.h"
#include "engine/recording/history_budget.h"

#include <fmt/format.h>

#include "engine/platform/installation.h"
#include <filesystem>

namespace flowstep {

inline constexpr int failureStatus = 1;
inline constexpr int usageStatus = 2;
inline constexpr int deadlockStatus = 3;

struct RunOptions {
    python::Program program;
    int seed = 0;
    Preset preset = Preset::Fair;
    std::optional<Schedule> schedule;
    std::string recordPath;
    HistoryBudget history;
    bool skipsWaits = false;
    std::optional<double> patience; ///< In seconds.
};

struct ExploreOptions {
    double seconds = 45;
    bool wantsJson = false;
};

struct GraphRunOptions {
    std::string path;
    std::string checkpoint;
    std::string signature;          ///< If it is given, feeds and fetches go by its names.
    std::vector<std::string> feeds; ///< As NAME=VALUE.
    std::vector<std::string> fetches;
    std::string outFolder;
    int seed = 0;
    bool startsRunners = false;
    bool allowsStandIns = false;
    bool allowsWrites = false;
};

/// `flowstep info`.
int infoCommand(const std::string& path, bool wantsJson);
struct TraceOptions {
    std::string path;
    std::optional<std::int64_t> step;
    std::optional<std::int64_t> run;
    std::optional<int> session;
    std::string value; ///< The name of what is to be written whole.
    std::string outPath;
};

/// `flowstep trace`.
int traceCommand(const TraceOptions& options, bool wantsJson);

struct ValuesOptions {
    int descriptor = -1;     ///< Of the file that has the values.
    std::int64_t offset = 0; ///< Of its first block.
};

/// `flowstep values`: gives the window whole tensors.
int valuesCommand(const ValuesOptions& options);

/// `flowstep diff`.
int diffCommand(const std::string& before, const std::string& after, bool wantsJson,
                bool skipsWaits, ReplyPipe replies);

/// `flowstep check`.
[[noreturn]] void checkCommand(const RunOptions& options, bool wantsJson);
/// `flowstep explore`.
[[noreturn]] void exploreCommand(const RunOptions& options, const ExploreOptions& explore,
                                 ReplyPipe replies);

/// `flowstep export` to a text GraphDef or to Python. A program is run, and its largest graph
/// written. So is that of a recording.
int exportTextCommand(const RunOptions& options, const std::string& outPath, ReplyPipe replies);

/// `flowstep run GRAPH`.
int runGraphCommand(const GraphRunOptions& options);

struct ProfileOptions {
    std::string tracePath;
    int runs = 1; ///< Of a graph file.
};

/// `flowstep profile GRAPH`.
int profileGraphCommand(const GraphRunOptions& options, const ProfileOptions& profile,
                        bool wantsJson);
/// `flowstep profile PROGRAM`.
[[noreturn]] void profileProgramCommand(const RunOptions& options, const ProfileOptions& profile,
                                        bool wantsJson);
/// `flowstep run PROGRAM`.
[[noreturn]] void runCommand(const RunOptions& options);
/// `flowstep worker`: runs a program or a graph for the window at the other end of a socket. It
/// writes the run's values to `valueFile`, unless that descriptor is -1.
[[noreturn]] void workerCommand(const RunOptions& options, int socket, int valueFile);

/// Writes to standard error, and gives `status` back.
inline int complain(std::string_view message, int status) {
    std::fputs(fmt::format("flowstep: {}\n", message).c_str(), stderr);
    return status;
}

/// Empty for a program that has ended well.
inline std::string failureText(const event::ProgramEnded& end) {
    return end.error
               ? end.error->type + (end.error->message.empty() ? "" : ": ") + end.error->message
           : end.exitStatus != 0 ? fmt::format("exit status {}", end.exitStatus)
                                 : "";
}

} // namespace flowstep
