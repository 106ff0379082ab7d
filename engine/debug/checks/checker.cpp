#include "engine/debug/checks/checker.h"

#include "engine/debug/checks/plan_checks.h"
#include "engine/debug/queue_use.h"
#include "engine/graph/graph.h"

#include <absl/strings/str_split.h>

#include <algorithm>

namespace flowstep::checks {

Checker::Checker(Runtime& runtime) : m_runtime(runtime) {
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

void Checker::addAll(std::vector<Finding> findings) {
    for (Finding& finding : findings)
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
    const Plan& plan = thread.run->plan();
    const Session& session = thread.run->session();
    if (m_plans.insert(plan.id).second) {
        addAll(findUnorderedAccesses(plan));
        addAll(findEffectsOutsideCond(plan, thread.kind == ThreadKind::Runner));
        m_updates.notePlan(session.graph(), plan);
        m_values.notePlan(session, plan);
    }
    if (thread.kind != ThreadKind::Program || thread.script)
        return;
    for (const auto& finding : {m_growth.noteRun(session.graph()), m_batches.noteRun(thread)})
        if (finding)
            add(*finding);
}

void Checker::runFailed(const LogicalThread& thread) {
    m_values.noteFailure(thread);
}

void Checker::sessionCloses(Session& session, bool isOnPurpose) {
    addAll(m_values.conclude(&session));
    for (const LogicalThread& thread : m_runtime.scheduler().threads()) {
        if (!isOnPurpose || thread.hasEnded() || thread.kind != ThreadKind::Runner ||
            thread.session != session.id() ||
            (thread.coordinator != noId &&
             m_runtime.coordinator(thread.coordinator).isStopRequested()))
            continue;
        const Node& op = session.graph().node(thread.op.node);
        const auto owner = std::ranges::find_if(session.graph().runners(), [&](const auto& runner) {
            return std::ranges::count(runner->enqueueOps, &op) > 0;
        });
        const Node* handle = owner != session.graph().runners().end() ? (*owner)->queue : &op;
        // The threads of a closed queue are about to end by themselves.
        if (const LiveQueue* queue = session.findQueue(*handle);
            queue == nullptr || !queue->isClosed())
            add(findingOf("session_closed_under_runners", {handle, &op},
                          m_runtime.scheduler().caller().line));
    }
}

bool Checker::letsGoOf(const Graph& graph) {
    const auto namesGraph = [&](const Finding& finding) {
        return std::ranges::count(finding.nodes, graph.id(), &NodeRef::graph) > 0;
    };
    if (std::ranges::any_of(m_findings, namesGraph) || m_values.suspects(graph) ||
        std::ranges::any_of(m_updates.conclude(), namesGraph))
        return false;
    m_updates.forget(graph);
    m_values.forget(graph);
    return true;
}

void Checker::noteEmptyBlock(const Nodes& dependencies) {
    add(findingOf("empty_control_block", dependencies, m_runtime.scheduler().caller().line));
}

void Checker::noteVariable(const Variable& variable, const std::string& scope,
                           const std::string& entry, Reuse reuse) {
    const Node& node = *variable.handle.node;
    const std::string key = fmt::format("{} {} {} {} {}", node.graph->id(), node.line.file,
                                        node.line.line, variable.shape(), scope);
    const std::pair opening(entry, reuse);
    const bool isTwin = m_firstVariables.try_emplace(key, opening).first->second != opening;
    // Reuse is often left on at the root, and a counter is often made inside a model.
    const bool isPlainlyMeant = reuse == Reuse::Yes && !scope.empty() && variable.isTrainable;
    if (reuse == Reuse::No || !(isTwin || isPlainlyMeant))
        return;
    Finding finding = findingOf("variable_not_shared", {&node}, node.line);
    finding.why.arguments.push_back(scope);
    add(std::move(finding));
}

void Checker::noteHang(const Diagnosis& diagnosis) {
    if (!diagnosis.isCertain)
        return;
    addAll(m_values.conclude(nullptr));
    Finding finding{diagnosis.code, diagnosis.cause, diagnosis.fix, diagnosis.rootOps};
    for (const WaitLink& link : diagnosis.chain)
        for (const SourceLine line : {link.threadLine, link.opLine})
            finding.line = finding.line.isKnown() ? finding.line : line;
    add(std::move(finding));
}

void Checker::noteEnd(bool isSuccess) {
    addAll(m_values.conclude(nullptr));
    if (isSuccess)
        addAll(m_updates.conclude());
}

} // namespace flowstep::checks
