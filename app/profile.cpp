#include "app/chrome_trace.h"
#include "app/graph_job.h"
#include "app/hang_report.h"
#include "app/json_text.h"
#include "app/standard_streams.h"
#include "engine/debug/checks/checker.h"
#include "engine/formats/files.h"
#include "engine/formats/output_guard.h"
#include "engine/recording/scope_costs.h"

#include <fcntl.h>
#include <unistd.h>

namespace flowstep {
namespace {

using Json = nlohmann::ordered_json;

Json reportOf(const Profiler& profiler, const Runtime& runtime) {
    const auto nodeAt = [&](NodeRef ref) -> const Node& {
        return runtime.graphs.at(ref.graph)->node(ref.node);
    };
    const auto secondsOf = [](std::int64_t nanoseconds) {
        return static_cast<double>(nanoseconds) / 1e9;
    };
    const std::vector<OpCost> costs = profiler.costs();
    Json report{{"seconds", 0.0}, {"ops", Json::array()}, {"scopes", Json::array()}};
    std::int64_t total = 0;
    for (const OpCost& cost : costs) {
        total += cost.nanoseconds;
        report["ops"].push_back({{"name", nodeAt(cost.node).name},
                                 {"op", nodeAt(cost.node).shownType()},
                                 {"calls", cost.calls},
                                 {"seconds", secondsOf(cost.nanoseconds)},
                                 {"bytes", cost.bytes}});
    }
    report["seconds"] = secondsOf(total);
    for (const ScopeCost& scope :
         costsByScope(costs, [&](NodeRef ref) -> std::string_view { return nodeAt(ref).name; }))
        report["scopes"].push_back({{"name", scope.path},
                                    {"calls", scope.calls},
                                    {"seconds", secondsOf(scope.nanoseconds)},
                                    {"bytes", scope.bytes}});
    return report;
}

std::string tablesOf(const Json& report) {
    constexpr std::size_t mostRows = 20;
    const double total = report["seconds"];
    std::string text;
    for (const char* list : {"ops", "scopes"}) {
        const Json& rows = report[list];
        if (rows.empty())
            continue;
        text += fmt::format("{:>11} {:>6} {:>9} {:>13}  {} {} of {}\n", "ms", "share", "calls",
                            "bytes", "the slowest", std::min(mostRows, rows.size()),
                            fmt::format("{} {}", rows.size(), list));
        for (std::size_t index = 0; index < std::min(mostRows, rows.size()); ++index) {
            const Json& row = rows[index];
            const double seconds = row["seconds"];
            text +=
                fmt::format("{:11.3f} {:5.1f}% {:9} {:13}  {}{}\n", seconds * 1e3,
                            total > 0 ? 100 * seconds / total : 0, row["calls"].get<std::int64_t>(),
                            row["bytes"].get<std::int64_t>(), row["name"].get<std::string>(),
                            row.contains("op") ? " (" + row["op"].get<std::string>() + ")" : "");
        }
        text += '\n';
    }
    return text + fmt::format("{:11.3f} ms in all ops\n", total * 1e3);
}

/// The file for `--trace`. A program may change the working folder, so its path is made absolute.
class TraceTarget {
public:
    TraceTarget(const std::string& path, const Strings& inputs)
        : m_paths(path.empty() ? Strings() : Strings{std::filesystem::absolute(path)}),
          m_guard(m_paths, inputs) {}

    void write(const Profiler& profiler, Runtime& runtime) const {
        for (const std::string& path : m_paths) {
            m_guard.requireUnread();
            formats::replaceFile(path, chromeTraceOf(profiler, runtime));
        }
    }

private:
    Strings m_paths;
    formats::OutputGuard m_guard;
};

int printProfile(const Profiler& profiler, Runtime& runtime, const TraceTarget& trace,
                 bool wantsJson) {
    const Json report = reportOf(profiler, runtime);
    const int status = printOutput(wantsJson ? jsonText(report) + '\n' : tablesOf(report));
    trace.write(profiler, runtime);
    return status;
}

} // namespace

int profileGraphCommand(const GraphRunOptions& options, const ProfileOptions& profile,
                        bool wantsJson) {
    std::optional<GraphJob> job;
    std::optional<TraceTarget> trace;
    try {
        job.emplace(options, true);
        trace.emplace(profile.tracePath, job->inputs());
    } catch (const Error& error) {
        return complain(error.what(), usageStatus);
    }
    job->start();
    Profiler profiler(profile.tracePath.empty() ? 0 : firingsInTrace);
    job->runtime().profiler = &profiler;
    for (int run = 0; run < profile.runs; ++run)
        job->run();
    return printProfile(profiler, job->runtime(), *trace, wantsJson);
}

void profileProgramCommand(const RunOptions& options, const ProfileOptions& profile,
                           bool wantsJson) {
    std::optional<TraceTarget> trace;
    try {
        Strings inputs = options.program.arguments;
        inputs.push_back(options.program.path);
        trace.emplace(profile.tracePath, inputs);
    } catch (const Error& error) {
        _exit(complain(error.what(), usageStatus));
    }
    // What the program prints is no part of the report.
    const int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    Runtime runtime(options.seed);
    runtime.keepsDroppedGraphs = true;
    if (options.skipsWaits)
        runtime.scheduler().skipWaits();
    Profiler profiler(profile.tracePath.empty() ? 0 : firingsInTrace);
    runtime.profiler = &profiler;
    checks::Checker checker(runtime, checks::Checker::Aim::Failures);
    const auto watcher = watchForHangs(runtime, options.patience,
                                       [&](const Diagnosis& found) { reportHang(found, runtime); });
    const event::ProgramEnded end =
        python::runProgram(options.program, packageFolder(), runtime, {.checker = &checker});
    if (runtime.isChildProcess || runtime.files().empty()) // Or it could not be read.
        _exit(end.exitStatus);
    std::fflush(stdout);
    dup2(output, STDOUT_FILENO);
    const int status = printProfile(profiler, runtime, *trace, wantsJson);
    _exit(end.exitStatus != 0 ? end.exitStatus : status);
}

} // namespace flowstep
