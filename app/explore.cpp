#include "app/commands.h"
#include "app/hang_report.h"
#include "app/json_text.h"
#include "app/standard_streams.h"
#include "app/trial_pool.h"
#include "engine/debug/search/exploration.h"
#include "engine/debug/search/races.h"
#include "engine/debug/search/search_director.h"

#include <absl/strings/str_replace.h>

#include <csignal>
#include <cstring>
#include <unistd.h>

namespace flowstep {
namespace {

using Clock = std::chrono::steady_clock;
using search::Exploration;
using search::Outcome;

/// The library that keeps each schedule's files apart must be loaded ahead of the C library.
void restartWithScratchLibrary(char** words) {
    constexpr std::string_view name = "libflowstep-scratch.so";
    const auto extend = [](const char* variable, const std::string& first) {
        const char* rest = getenv(variable);
        setenv(variable, (rest != nullptr ? first + ":" + rest : first).c_str(), 1);
    };
    if (const char* loaded = getenv("LD_PRELOAD");
        loaded != nullptr && std::string_view(loaded).starts_with(name))
        return;
    require(std::filesystem::exists(ownFolder() / "lib/flowstep" / name), "{} is missing.", name);
    // LD_PRELOAD cannot hold a path with a space.
    extend("LD_LIBRARY_PATH", ownFolder() / "lib/flowstep");
    extend("LD_PRELOAD", std::string(name));
    setenv("OMP_WAIT_POLICY", "passive", 0);
    execv("/proc/self/exe", words);
    fail(ErrorCode::Internal, "Flowstep cannot start itself again: {}.", std::strerror(errno));
}

/// Makes Ctrl+C end the search, with a report of what it has found.
class Interruption {
public:
    Interruption() : m_programsHandler(std::signal(SIGINT, note)) { std::signal(SIGTERM, note); }
    static bool hasCome() { return isNoted != 0; }
    void release() const { std::signal(SIGINT, m_programsHandler); }

private:
    static void note(int /*signal*/) { isNoted = 1; }

    static inline volatile std::sig_atomic_t isNoted = 0;
    void (*m_programsHandler)(int);
};

nlohmann::ordered_json describe(const Outcome& outcome, const std::vector<Outcome>& all) {
    const search::Trial& trial = outcome.shortest;
    nlohmann::ordered_json races = nlohmann::ordered_json::array();
    for (const Outcome& other :
         std::span(all).first(std::min(all.size(), Exploration::mostCompared)))
        races.push_back(findSwappedOps(trial.moves, other.shortest.moves));
    return {{"stdout", trial.output},
            {"status", trial.ending->status},
            {"schedule", toText(trial.schedule)},
            {"error", orNull(trial.ending->error)},
            {"count", outcome.count},
            {"races", races}};
}

std::string linesOf(const Exploration& found) {
    std::string text;
    for (const Outcome& outcome : found.outcomes()) {
        const search::Trial& trial = outcome.shortest;
        text += fmt::format("--schedule {}\n", toText(trial.schedule));
        const Strings ops = findSwappedOps(trial.moves, found.outcomes()[0].shortest.moves);
        if (!ops.empty())
            text += fmt::format("  here {} comes before {}\n", ops[0], ops[1]);
        if (trial.ending->status != 0)
            text +=
                fmt::format("  {}{}\n", trial.ending->status == deadlockStatus ? "Deadlock: " : "",
                            trial.ending->error);
        const std::string lines =
            trial.output.substr(0, trial.output.size() - int{trial.output.ends_with('\n')});
        if (!trial.output.empty())
            text += fmt::format("  | {}\n", absl::StrReplaceAll(lines, {{"\n", "\n  | "}}));
    }
    return text + fmt::format("{} outcome(s) in {} schedule(s). {}\n", found.outcomes().size(),
                              found.trialCount(),
                              found.isComplete()
                                  ? "There are no others."
                                  : "The search is not complete, so there may be more.");
}

nlohmann::ordered_json jsonOf(const Exploration& found) {
    nlohmann::ordered_json outcomes = nlohmann::ordered_json::array();
    for (const Outcome& outcome : found.outcomes())
        outcomes.push_back(describe(outcome, found.outcomes()));
    return {{"complete", found.isComplete()},
            {"schedules", found.trialCount()},
            {"outcomes", outcomes}};
}

/// The search, in the process that forks, and one trial in each process that it forks.
class Explorer {
public:
    Explorer(const RunOptions& run, const ExploreOptions& options, ReplyPipe replies)
        : m_options(options), m_replies(replies), m_runtime(run.seed), m_director(m_runtime),
          m_exploration(run.seed),
          m_watcher(watchForHangs(m_runtime, {}, [this](const Diagnosis& found) {
              if (found.isCertain)
                  endTrial(search::Ending{deadlockStatus, found.code});
          })) {}

    [[noreturn]] void run(const python::Program& program) {
        const python::ProgramObservers observers{
            .beforeFirstLine = [this] { search(); },
            .afterLastLine =
                [this](const event::ProgramEnded& end) {
                    if (m_trial)
                        endTrial(search::Ending{end.exitStatus, failureText(end)});
                }};
        const event::ProgramEnded end =
            python::runProgram(program, packageFolder(), m_runtime, observers);
        // Only a program that never reached its first line, such as one that cannot be read, gets
        // here.
        m_replies.sendFailure(end, m_runtime);
        _exit(end.exitStatus);
    }

private:
    /// Returns only in the process of a trial.
    void search() {
        const Interruption interruption;
        m_pool.emplace();
        for (bool goesOn = true; goesOn;
             goesOn = elapsed() < m_options.seconds && !Interruption::hasCome()) {
            while (m_pool->hasRoom() && m_exploration.hasJob()) {
                const auto job = m_exploration.takeJob(sampleShare());
                if (m_pool->start(job)) {
                    interruption.release();
                    m_trial.emplace(m_director, job.assignment, [this] { endTrial({}); });
                    return;
                }
            }
            if (m_pool->isIdle())
                break;
            if (auto done = m_pool->collect(Clock::now() + std::chrono::milliseconds(100)))
                m_exploration.report(done->first, std::move(done->second));
            showProgress();
        }
        m_pool.reset();
        report();
    }

    [[noreturn]] void endTrial(std::optional<search::Ending> ending) {
        m_pool->deliver(m_trial->finish(std::move(ending)));
    }

    /// A search that will end in time loses little to the samples.
    double sampleShare() const {
        const double spent = elapsed() / m_options.seconds;
        return spent > 0.7 ? 0.5 : spent > 0.05 ? 0.125 : 0;
    }

    double elapsed() const { return std::chrono::duration<double>(Clock::now() - m_start).count(); }

    void showProgress() {
        const int seconds = static_cast<int>(elapsed());
        if (std::exchange(m_shownSeconds, seconds) == seconds)
            return;
        const std::int64_t schedules = m_exploration.trialCount();
        const std::size_t outcomes = m_exploration.outcomes().size();
        m_replies.sendProgress({{"schedules", schedules}, {"outcomes", outcomes}});
        std::fputs(fmt::format("{} s: {} schedules, {} outcomes{}", seconds, schedules, outcomes,
                               isatty(STDERR_FILENO) ? '\r' : '\n')
                       .c_str(),
                   stderr);
    }

    [[noreturn]] void report() const {
        if (m_shownSeconds > 0 && isatty(STDERR_FILENO))
            std::fputc('\n', stderr);
        if (m_replies.isOpen()) {
            m_replies.sendResult(jsonOf(m_exploration));
            _exit(0);
        }
        _exit(printOutput(m_options.wantsJson ? jsonText(jsonOf(m_exploration)) + '\n'
                                              : linesOf(m_exploration)));
    }

    ExploreOptions m_options;
    ReplyPipe m_replies;
    Runtime m_runtime;
    search::SearchDirector m_director;
    Exploration m_exploration;
    std::unique_ptr<HangWatcher> m_watcher;
    std::optional<TrialPool> m_pool;
    std::optional<search::TrialRunner> m_trial;
    Clock::time_point m_start = Clock::now();
    int m_shownSeconds = 0;
};

} // namespace

void exploreCommand(const RunOptions& options, const ExploreOptions& explore, ReplyPipe replies,
                    char** words) {
    restartWithScratchLibrary(words);
    Explorer(options, explore, replies).run(options.program);
}

} // namespace flowstep
