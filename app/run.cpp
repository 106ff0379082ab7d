#include "app/choices.h"
#include "app/commands.h"
#include "app/hang_report.h"
#include "app/recorder.h"
#include "app/standard_streams.h"
#include "engine/debug/checks/checker.h"
#include "engine/formats/output_guard.h"
#include "engine/protocol/catalogue.h"
#include "engine/recording/trace_file.h"
#include "engine/runtime/runtime.h"

#include <unistd.h>

namespace flowstep {
namespace {

void requireRoomForRecording(const RunOptions& options) {
    const std::string& path = options.recordPath;
    require(!formats::isPartOfInput(path, options.program.path),
            "The recording would replace the program.");
    require(!holdsOtherThanTrace(path),
            "'{}' is no recording, so --record does not replace it. Choose another name.", path);
    for (const std::string& argument : options.program.arguments)
        require(!formats::isPartOfInput(path, argument.substr(argument.find('=') + 1)),
                "The recording would replace '{}', which the program is given.", path);
}

} // namespace

void runCommand(const RunOptions& options) {
    std::optional<Recorder> recorder;
    try {
        // A mistyped command must not cost the program's own text, or an earlier recording.
        if (std::error_code error; !options.recordPath.empty()) {
            requireRoomForRecording(options);
            if (std::filesystem::exists(options.program.path, error))
                recorder.emplace(options);
        }
    } catch (const Error& error) {
        _exit(complain(error.what(), usageStatus));
    }
    Runtime runtime(options.seed, recorder ? &recorder->keeper() : nullptr);
    if (recorder) {
        runtime.journal().values = &recorder->keeper();
        runtime.journal().briefSteps = &*recorder;
    }
    runtime.isChildProcess = !options.program.childCode.empty();
    const auto director = setChoices(runtime, options);
    using Aim = checks::Checker::Aim;
    checks::Checker checker(runtime, recorder ? Aim::AllMistakes : Aim::Failures);
    checker.whenFutile = [&](const Finding& finding) {
        runtime.print(mainThreadId, event::Stream::Error,
                      checks::findingText(finding, runtime.files()));
    };
    const auto watcher = watchForHangs(runtime, options.patience, [&](const Diagnosis& found) {
        checker.noteHang(found);
        runtime.journal().record(event::Diagnosed{found});
        if (recorder && found.isFinal())
            recorder->finish(event::Stopped{event::StopReason::Deadlock});
        reportHang(found, runtime);
        if (!found.isProgress && !options.patience)
            complain(toText(makeMessage("report.waits_on")), 0);
    });
    const python::ProgramObservers observers{.checker = &checker,
                                             .afterPassword = [&](const std::string& password) {
                                                 if (recorder)
                                                     recorder->keeper().passwords.add(password);
                                             }};
    const event::ProgramEnded end =
        python::runProgram(options.program, packageFolder(), runtime, observers);
    const bool isWhole = !runtime.journal().isOn() || recorder->finish(end);
    _exit(end.exitStatus == 0 && !isWhole ? failureStatus : statusAfterPrinting(end.exitStatus));
}

} // namespace flowstep
