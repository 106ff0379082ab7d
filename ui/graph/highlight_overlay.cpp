#include "ui/graph/highlight_overlay.h"

#include "ui/workspace/wording.h"

namespace flowstep {

HighlightOverlay::HighlightOverlay(const Workspace& workspace, const Outline& outline)
    : m_outline(outline), m_allowsStandIns(workspace.runSetup().allowsStandIns),
      m_flags(outline.boxes.size() + 1) {
    if (outline.graph != workspace.graph())
        return;
    const Moment& moment = workspace.moment();
    if (const Highlight* highlight = workspace.highlight();
        highlight && !highlight->isolates && !highlight->nodes.empty()) {
        m_trace = highlight;
        for (NodeId node = 0; node < highlight->nodes.size(); ++node)
            flagsOf(node).isTraced |= highlight->nodes[node];
    }
    const auto named = [&](const std::string& name) -> Flags& {
        return flagsOf(workspace.index().find(moment, name));
    };
    if (const auto& comparison = workspace.viewOptions().comparison) {
        for (const std::string& name : comparison->added)
            ++named(name).added;
        for (const auto& [name, changes] : comparison->changed)
            ++named(name).changed;
    }
    if (const auto& racers = workspace.viewOptions().racingOps; racers.size() == 2) {
        named(racers[0]).wins = true;
        named(racers[1]).loses = true;
    }
    for (const auto& [since, finding] : moment.soFar(moment.structure().findings))
        for (const NodeRef node : finding.nodes)
            if (node.graph == outline.graph)
                flagsOf(node.node).hasFinding = true;
    for (const NodeRef node : workspace.viewOptions().pointedAt)
        if (node.graph == outline.graph)
            flagsOf(node.node).isPointedAt = true;
    for (const Breakpoint& breakpoint : workspace.breakpoints()) {
        if (breakpoint.isEnabled && breakpoint.kind == BreakKind::Scope)
            m_brokenScopes.insert(breakpoint.subject);
        else if (breakpoint.isEnabled && breakpoint.kind != BreakKind::Line &&
                 !breakpoint.subject.empty())
            named(breakpoint.subject).hasBreakpoint = true;
    }
    for (const std::string& name : workspace.runSetup().fetches)
        named(name).isFetched = true;
    for (const auto& [name, output] : workspace.runSetup().fed)
        named(name).isFed = true;
}

HighlightOverlay::Flags& HighlightOverlay::flagsOf(NodeId node) {
    const bool isShown =
        node >= 0 && node < m_outline.boxOfNode.size() && m_outline.boxOfNode[node] != noId;
    return isShown ? m_flags[m_outline.boxOfNode[node]] : m_flags.back();
}

void HighlightOverlay::apply(int box, BoxState& state) const {
    const Box& drawn = m_outline.boxes[box];
    const Flags& flags = m_flags[box];
    if (drawn.isOpen)
        return;
    state.hasBreakpoint = flags.hasBreakpoint || m_brokenScopes.contains(drawn.path);
    state.isPointedAt = flags.isPointedAt;
    if (m_trace) {
        state.isTraced = flags.isTraced;
        state.isOutside = !flags.isTraced;
    }
    QStringList words;
    const auto say = [&](int count, const QString& word, Tone tone, bool countsOne = false) {
        if (count == 0)
            return;
        words << (count > 1 || countsOne ? countText(count) + " " + word : word);
        state.flagTone = tone;
    };
    // A bare "added" would seem to speak of the whole scope.
    const bool isScope = drawn.kind == BoxKind::Scope;
    say(flags.added, tr("added"), Tone::Done, isScope);
    say(flags.changed, tr("changed"), Tone::Blocked, isScope);
    say(drawn.obstacleCount, m_allowsStandIns ? tr("zero stand-in") : tr("cannot run"),
        Tone::Failed);
    say(drawn.borrowedCount, tr("borrowed"), Tone::Muted);
    say(flags.hasFinding, tr("finding"), Tone::Blocked);
    say(flags.wins, tr("races: first"), Tone::Failed);
    say(flags.loses, tr("races: second"), Tone::Failed);
    say(flags.isFed, tr("fed"), Tone::Accent);
    say(flags.isFetched, tr("fetch"), Tone::Accent);
    state.flag = words.join(", ");
}

Flow HighlightOverlay::flowOf(const Link& link, Flow inRun) const {
    if (!m_trace)
        return inRun;
    const bool isTraced = link.count == 1
                              ? m_trace->has(link.source.node) && m_trace->has(link.consumer)
                              : m_flags[link.from].isTraced && m_flags[link.to].isTraced;
    return isTraced ? Flow::Active : Flow::Outside;
}

} // namespace flowstep
