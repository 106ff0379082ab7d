#include "app/choices.h"
#include "app/commands.h"
#include "app/hang_report.h"
#include "engine/debug/checks/checker.h"
#include "engine/debug/hang_watcher.h"
#include "engine/recording/trace_file.h"
#include "engine/runtime/runtime.h"

#include <unistd.h>

namespace flowstep {
namespace {

/// Writes the events to a file, and what the program prints to where it would go unrecorded.
class Recorder final : public EventSink {
public:
    explicit Recorder(const RunOptions& options) : m_path(options.recordPath), m_writer(m_path) {
        m_writer.record(event::Started{options.seed, options.preset});
        if (options.schedule)
            m_writer.record(event::ScheduleSet{*options.schedule});
    }

    void record(const Event& event) override {
        m_writer.record(event);
        if (const auto* piece = std::get_if<event::Printed>(&event))
            Runtime::write(piece->stream, piece->text);
        // What a line did must be on disk even if the next one kills the process.
        if (const auto* step = std::get_if<event::StepEnded>(&event);
            step != nullptr && step->kind == event::StepKind::Line)
            m_writer.flush();
    }

    /// Tells whether all was written.
    bool finish(const Event& last) {
        m_writer.record(last);
        m_writer.flush();
        if (!m_writer.failure().empty())
            complain(
                fmt::format("The recording '{}' is cut short: {}.", m_path, m_writer.failure()), 0);
        return m_writer.failure().empty();
    }

private:
    std::string m_path;
    TraceWriter m_writer;
};

} // namespace

void runCommand(const RunOptions& options) {
    std::optional<Recorder> recorder;
    try {
        // A mistyped command must not cost the program's own text, or an earlier recording.
        if (std::error_code error; !options.recordPath.empty()) {
            require(!std::filesystem::equivalent(options.recordPath, options.program.path, error),
                    "The recording would replace the program.");
            if (std::filesystem::exists(options.program.path, error))
                recorder.emplace(options);
        }
    } catch (const Error& error) {
        _exit(complain(error.what(), usageStatus));
    }
    Runtime runtime(options.seed, recorder ? &*recorder : nullptr);
    const auto conductor = setChoices(runtime, options);
    const auto checker = recorder ? std::make_unique<checks::Checker>(runtime) : nullptr;
    const HangWatcher watcher(runtime, [&](const Diagnosis& found) {
        if (checker)
            checker->noteHang(found);
        runtime.journal().record(event::Diagnosed{found});
        if (recorder && found.isCertain)
            recorder->finish(event::Stopped{event::StopReason::Deadlock});
        reportHang(found, runtime);
    });
    const event::ProgramEnded end =
        python::runProgram(options.program, packageFolder(), runtime, {.checker = checker.get()});
    const bool isWhole = !runtime.journal().isOn() || recorder->finish(end);
    _exit(end.exitStatus == 0 && !isWhole ? failureStatus : end.exitStatus);
}

} // namespace flowstep
