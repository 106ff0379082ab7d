#include "app/commands.h"
#include "app/hang_report.h"
#include "app/json_text.h"
#include "app/outcome_report.h"
#include "app/standard_streams.h"
#include "app/trial_pool.h"
#include "engine/debug/search/exploration.h"
#include "engine/debug/search/search_director.h"
#include "engine/platform/own_process.h"

#include <absl/strings/match.h>

#include <csignal>
#include <unistd.h>

namespace flowstep {
namespace {

using Clock = std::chrono::steady_clock;
using search::Exploration;

/// A schedule that has been probably stuck for so many seconds counts as an outcome.
constexpr double schedulePatience = 2;

std::vector<std::filesystem::path> placesOf(const python::Program& program) {
    std::vector<std::filesystem::path> places{".", program.path, "/var/tmp",
                                              std::filesystem::temp_directory_path()};
    if (const char* home = getenv("HOME"))
        places.emplace_back(home);
    for (const std::string& argument : program.arguments)
        places.emplace_back(argument.substr(argument.find('=') + 1));
    return places;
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

/// The search, in the process that forks, and one trial in each process that it forks.
class Explorer {
public:
    Explorer(const RunOptions& run, const ExploreOptions& options, ReplyPipe replies)
        : m_options(options), m_replies(replies), m_runtime(run.seed), m_director(m_runtime),
          m_exploration(run.seed),
          m_watcher(watchForHangs(m_runtime, schedulePatience, [this](const Diagnosis& found) {
              if (!found.isFinal())
                  return;
              if (!found.isCertain)
                  m_director.noteDoubt(Doubt::Stuck);
              endTrial(search::Ending{deadlockStatus, found.code,
                                      found.isCertain ? search::Ending::Kind::Deadlock
                                                      : search::Ending::Kind::Stuck});
          })) {}

    [[noreturn]] void run(const python::Program& program) {
        const python::ProgramObservers observers{
            .beforeFirstLine = [&] { search(program); },
            .afterLastLine =
                [this](const event::ProgramEnded& end) {
                    if (m_trial)
                        endTrial(search::Ending{end.exitStatus, failureText(end)});
                }};
        const event::ProgramEnded end =
            python::runProgram(program, packageFolder(), m_runtime, observers);
        // Only a program that never reached its first line, such as one that cannot be read, gets
        // here, and a process that the program has forked off.
        if (!m_runtime.isChildProcess)
            m_replies.sendFailure(end, m_runtime);
        _exit(end.exitStatus);
    }

private:
    /// Returns only in the process of a trial.
    void search(const python::Program& program) {
        const Interruption interruption;
        m_pool.emplace(placesOf(program));
        for (bool goesOn = true; goesOn; goesOn = elapsed() < m_options.seconds &&
                                                  !Interruption::hasCome() &&
                                                  !m_pool->hasRefused()) {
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
        const bool hasRefused = m_pool->hasRefused();
        m_pool.reset();
        report(hasRefused);
    }

    [[noreturn]] void endTrial(std::optional<search::Ending> ending) {
        if (ending && absl::StrContains(ending->error, std::strerror(EROFS)))
            m_director.noteDoubt(Doubt::ReadOnly);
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

    [[noreturn]] void report(bool hasRefused) const {
        if (m_shownSeconds > 0 && isatty(STDERR_FILENO))
            std::fputc('\n', stderr);
        if (m_replies.isOpen()) {
            m_replies.sendResult(outcomeJson(m_exploration, true));
            _exit(0);
        }
        if (hasRefused && m_options.wantsJson)
            complain(toText(m_exploration.doubts()), 0);
        _exit(printOutput(m_options.wantsJson ? jsonText(outcomeJson(m_exploration, false)) + '\n'
                                              : outcomeLines(m_exploration),
                          hasRefused ? failureStatus : 0));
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

void exploreCommand(const RunOptions& options, const ExploreOptions& explore, ReplyPipe replies) {
    Explorer(options, explore, replies).run(options.program);
}

} // namespace flowstep
