#include "app/hang_report.h"

#include "app/commands.h"
#include "engine/platform/processes.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/runtime.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <unistd.h>

namespace flowstep {
namespace {

std::string quote(const Message& label, SourceLine place,
                  const std::vector<event::FileLoaded>& files) {
    if (!place.isKnown() || place.file >= std::ssize(files))
        return {};
    const event::FileLoaded& file = files[place.file];
    const std::vector<std::string> lines = absl::StrSplit(file.text, '\n');
    std::string text = place.line <= std::ssize(lines) ? lines[place.line - 1] : "";
    absl::StripAsciiWhitespace(&text);
    return fmt::format("    {} {}:{}: {}\n", toText(label), file.path, place.line, text);
}

Message headingOf(const Diagnosis& diagnosis) {
    const std::string cause = toText(diagnosis.cause);
    if (diagnosis.isProgress)
        return makeMessage("report.progress", cause);
    if (diagnosis.isOutOfPatience)
        return makeMessage("report.out_of_patience", diagnosis.code, cause);
    return diagnosis.isCertain ? makeMessage("report.deadlock", diagnosis.code, cause)
                               : makeMessage("report.stuck", diagnosis.code, cause);
}

std::string hangReport(const Diagnosis& diagnosis, const std::vector<event::FileLoaded>& files) {
    std::string report = toText(headingOf(diagnosis)) + '\n';
    for (const auto* links : {&diagnosis.chain, &diagnosis.helpers}) {
        for (const WaitLink& link : *links) {
            report += "  " + toText(link.sentence) + '\n';
            if (diagnosis.isProgress)
                continue;
            report += quote(makeMessage("report.thread_line"), link.threadLine, files);
            if (link.opLine != link.threadLine)
                report += quote(makeMessage("report.op_line"), link.opLine, files);
            if (link.queueLine != link.opLine)
                report += quote(makeMessage("report.queue_line"), link.queueLine, files);
        }
    }
    if (!diagnosis.isProgress)
        report += toText(makeMessage("report.fix", toText(diagnosis.fix))) + '\n';
    return report;
}

} // namespace

void reportHang(const Diagnosis& diagnosis, const Runtime& runtime) {
    std::fputs(hangReport(diagnosis, runtime.files()).c_str(), stderr);
    if (diagnosis.isFinal())
        _exit(deadlockStatus);
}

std::unique_ptr<HangWatcher> watchForHangs(Runtime& runtime, std::optional<double> patience,
                                           std::function<void(const Diagnosis&)> report) {
    auto watcher = std::make_unique<HangWatcher>(
        runtime, [&runtime, report = std::move(report)](const Diagnosis& found) {
            // A pool's workers would wait for ever, and keep the program's output open.
            if (found.isFinal() && runtime.scheduler().pacer == nullptr)
                endChildProcesses();
            if (runtime.isChildProcess)
                reportHang(found, runtime);
            else
                report(found);
        });
    if (patience)
        watcher->patience = static_cast<Microseconds>(*patience * 1e6);
    return watcher;
}

} // namespace flowstep
