#include "app/hang_report.h"

#include "app/commands.h"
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

std::string hangReport(const Diagnosis& diagnosis, const std::vector<event::FileLoaded>& files) {
    const std::string cause = toText(diagnosis.cause);
    std::string report =
        toText(diagnosis.isCertain ? makeMessage("report.deadlock", diagnosis.code, cause)
                                   : makeMessage("report.stuck", diagnosis.code, cause));
    report += '\n';
    for (const WaitLink& link : diagnosis.chain) {
        report += "  " + toText(link.sentence) + '\n';
        report += quote(makeMessage("report.thread_line"), link.threadLine, files);
        if (link.opLine != link.threadLine)
            report += quote(makeMessage("report.op_line"), link.opLine, files);
        if (link.queueLine != link.opLine)
            report += quote(makeMessage("report.queue_line"), link.queueLine, files);
    }
    return report + toText(makeMessage("report.fix", toText(diagnosis.fix))) + '\n';
}

} // namespace

void reportHang(const Diagnosis& diagnosis, const Runtime& runtime) {
    std::fputs(hangReport(diagnosis, runtime.files()).c_str(), stderr);
    if (diagnosis.isCertain)
        _exit(deadlockStatus);
}

} // namespace flowstep
