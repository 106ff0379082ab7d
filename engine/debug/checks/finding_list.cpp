#include "engine/debug/checks/finding_list.h"

#include "engine/protocol/catalogue.h"

#include <absl/strings/str_split.h>

#include <algorithm>

namespace flowstep::checks {
namespace {

/// The code of a cause, and that of a finding which only follows from it.
constexpr std::pair<std::string_view, std::string_view> consequences[] = {
    {"training_diverges", "first_nan"},
    {"training_diverges", "nan_gradient"},
    {"training_diverges", "dead_units"},
    {"training_diverges", "vanishing_gradient"},
    {"first_nan", "training_diverges"},
    {"nan_gradient", "training_diverges"},
    {"identical_units", "dead_units"},
    {"identical_units", "vanishing_gradient"},
    {"uninitialized_variable", "runner_failed"},
    {"runner_failed", "no_producer"},
    {"empty_control_block", "assertion_never_run"},
};

bool isSameMistake(const Finding& earlier, const Finding& later) {
    if (earlier.code == later.code)
        return earlier.line == later.line && (later.line.isKnown() || earlier.nodes == later.nodes);
    const auto graphOf = [](const Finding& finding) {
        return finding.nodes.empty() ? noId : finding.nodes.front().graph;
    };
    return graphOf(earlier) == graphOf(later) &&
           std::ranges::count(consequences, std::pair<std::string_view, std::string_view>(
                                                earlier.code, later.code)) > 0;
}

} // namespace

int FindingList::add(Finding finding) {
    const auto same = std::ranges::find_if(
        m_findings, [&](const Finding& earlier) { return isSameMistake(earlier, finding); });
    if (same != m_findings.end())
        return static_cast<int>(same - m_findings.begin());
    if (m_findings.size() == mostFindings || isSilenced(finding))
        return noId;
    m_runtime.journal().record(event::Found{finding});
    m_findings.push_back(std::move(finding));
    return static_cast<int>(m_findings.size()) - 1;
}

bool FindingList::isSilenced(const Finding& finding) const {
    constexpr std::string_view marker = "flowstep: ignore";
    if (!finding.line.isKnown() || finding.line.file >= std::ssize(m_runtime.files()))
        return false;
    int number = 0;
    std::int64_t openBrackets = 0;
    for (const absl::string_view piece :
         absl::StrSplit(m_runtime.files()[finding.line.file].text, '\n')) {
        if (++number < finding.line.line)
            continue;
        const std::string_view line(piece.data(), piece.size());
        if (line.find(finding.code, line.find(marker, line.find('#'))) != std::string_view::npos)
            return true;
        // The statement goes on while a bracket is open.
        openBrackets += std::ranges::count(line, '(') - std::ranges::count(line, ')');
        if (openBrackets <= 0)
            break;
    }
    return false;
}

std::string findingText(const Finding& finding, const std::vector<event::FileLoaded>& files,
                        const std::string& path) {
    const SourceLine line = finding.line;
    std::string text = line.isKnown() ? fmt::format("{}:{}: ", files.at(line.file).path, line.line)
                       : path.empty() ? ""
                                      : path + ": ";
    text += fmt::format("{}: {}\n", finding.code, toText(finding.why));
    for (const Message& sentence : finding.evidence)
        text += fmt::format("    {}\n", toText(sentence));
    return text + fmt::format("    {}\n", toText(makeMessage("report.fix", toText(finding.fix))));
}

} // namespace flowstep::checks
