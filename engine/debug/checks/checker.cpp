#include "engine/debug/checks/checker.h"

#include "engine/debug/checks/check_list.h"
#include "engine/graph/graph.h"

#include <absl/strings/str_split.h>

#include <algorithm>
#include <functional>

namespace flowstep::checks {

bool namesGraph(const Findings& findings, const Graph& graph) {
    return std::ranges::any_of(findings, [&](const Finding& finding) {
        return std::ranges::count(finding.nodes, graph.id(), &NodeRef::graph) > 0;
    });
}

Checker::Checker(Runtime& runtime) : m_runtime(runtime) {
    std::ranges::move(makeChecks(), std::back_inserter(m_checks));
    runtime.observer = this;
}

Checker::~Checker() {
    m_runtime.observer = nullptr;
}

void Checker::add(Finding finding) {
    const auto isRepeated = [&](const Finding& earlier) {
        return earlier.code == finding.code && earlier.line == finding.line &&
               (finding.line.isKnown() || earlier.nodes == finding.nodes);
    };
    if (m_findings.size() == mostFindings || std::ranges::any_of(m_findings, isRepeated) ||
        isSilenced(finding))
        return;
    m_runtime.journal().record(event::Found{finding});
    m_findings.push_back(std::move(finding));
}

template <class Notification, class... Arguments>
void Checker::notifyChecks(Notification notification, Arguments&&... arguments) {
    for (const auto& check : m_checks)
        for (Finding& finding : std::invoke(notification, *check, arguments...))
            add(std::move(finding));
}

bool Checker::isSilenced(const Finding& finding) const {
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

void Checker::runBegins(const LogicalThread& thread) {
    if (const Plan& plan = thread.run->plan(); m_plansSeen.insert(plan.id).second) {
        notifyChecks(&Check::inspectPlan, plan, thread.kind == ThreadKind::Runner);
        notifyChecks(&Check::planFirstRuns, thread.run->session(), plan);
    }
    if (thread.kind == ThreadKind::Program && !thread.script)
        notifyChecks(&Check::programRuns, thread);
}

void Checker::runFailed(const LogicalThread& thread) {
    notifyChecks(&Check::runFailed, thread);
}

void Checker::sessionCloses(Session& session, bool isOnPurpose) {
    notifyChecks(&Check::sessionCloses, session, isOnPurpose);
}

bool Checker::letsGoOf(const Graph& graph) {
    if (namesGraph(m_findings, graph) ||
        std::ranges::any_of(m_checks, [&](const auto& check) { return check->needsGraph(graph); }))
        return false;
    for (const auto& check : m_checks)
        check->forgetGraph(graph);
    return true;
}

void Checker::noteEmptyBlock(const Nodes& dependencies) {
    notifyChecks(&Check::controlBlockWasEmpty, dependencies, m_runtime.scheduler().caller().line);
}

void Checker::noteVariable(const Variable& variable, const std::string& scope,
                           const std::string& entry, Reuse reuse) {
    notifyChecks(&Check::variableCreated, NewVariable{variable, scope, entry, reuse});
}

void Checker::noteHang(const Diagnosis& diagnosis) {
    if (diagnosis.isFinal())
        notifyChecks(&Check::programHangs, diagnosis);
}

void Checker::noteEnd(bool isSuccess) {
    notifyChecks(&Check::programEnds, isSuccess);
}

} // namespace flowstep::checks
