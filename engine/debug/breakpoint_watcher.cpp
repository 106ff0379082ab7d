#include "engine/debug/breakpoint_watcher.h"

#include "engine/recording/breakpoint_match.h"
#include "engine/recording/itinerary.h"

#include <algorithm>
#include <utility>

namespace flowstep {

void BreakpointWatcher::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    const std::vector<Watch> before = std::exchange(m_watches, {});
    for (Breakpoint& breakpoint : breakpoints) {
        const auto old = std::ranges::find_if(
            before, [&](const Watch& watch) { return watch.breakpoint.isAt(breakpoint); });
        m_watches.push_back({std::move(breakpoint), old == before.end() ? 0 : old->count});
    }
}

void BreakpointWatcher::observe(const Event& event) {
    // Neither a breakpoint nor an itinerary asks about more of a node than this.
    if (const auto* node = std::get_if<event::NodeAdded>(&event)) {
        event::NodeAdded kept{node->ref,    node->name,          node->type,   node->role,
                              node->inputs, node->controlInputs, node->outputs};
        if (node->role == OpRole::Enter)
            kept.attributes = node->attributes;
        m_structure.addNode(std::move(kept), m_state.events + 1);
    } else if (std::holds_alternative<event::PlanMade>(event) ||
               std::holds_alternative<event::NodeRewired>(event) ||
               std::holds_alternative<event::ShapeSet>(event) ||
               std::holds_alternative<event::FileLoaded>(event)) {
        m_structure.apply(event, m_state.events + 1);
    }
    m_state.apply(event, m_structure);
    for (Watch& watch : m_watches)
        if (watch.breakpoint.kind != BreakKind::Line)
            watch.isHit = watch.isHit || hits(event, watch.breakpoint, m_state, m_structure);
}

bool BreakpointWatcher::mayHitInFunction(bool callsPython) const {
    return std::ranges::any_of(m_watches, [&](const Watch& watch) {
        const BreakKind kind = watch.breakpoint.kind;
        return watch.breakpoint.isEnabled && kind != BreakKind::Write &&
               (kind != BreakKind::Line || callsPython);
    });
}

std::optional<BreakpointWatcher::Hit> BreakpointWatcher::takeHit() {
    std::optional<Hit> first;
    for (int index = 0; index < m_watches.size(); ++index) {
        Watch& watch = m_watches[index];
        if (std::exchange(watch.isHit, false) && ++watch.count >= watch.breakpoint.firstHit &&
            !first)
            first = {index, watch.count};
    }
    return first;
}

std::optional<BreakpointWatcher::Hit> BreakpointWatcher::reach(SourceLine line,
                                                               ProgramFrames& frames) {
    for (int index = 0; index < m_watches.size(); ++index) {
        const Breakpoint& breakpoint = m_watches[index].breakpoint;
        if (!breakpoint.isEnabled || !isOnLine(breakpoint, line, m_structure))
            continue;
        // The breakpoints may be changed while Python runs.
        const std::int64_t firstHit = breakpoint.firstHit;
        const ProgramFrames::Verdict verdict = breakpoint.condition.empty()
                                                   ? ProgramFrames::Verdict{true}
                                                   : frames.test(std::string(breakpoint.condition));
        if (index < m_watches.size() &&
            (!verdict.error.empty() || (verdict.isTrue && ++m_watches[index].count >= firstHit)))
            return Hit{index, m_watches[index].count, verdict.error};
    }
    return std::nullopt;
}

bool BreakpointWatcher::ends(const Move& move) const {
    const event::StepEnded& step = m_state.lastStep;
    // A thread with lines goes on until it stands before the next.
    if (move.stride == Stride::Line && step.line.isKnown())
        return step.thread == move.thread && step.kind == event::StepKind::ThreadEnded;
    return arrivesAt(move, step) ||
           (move.followsItinerary() && step.thread == move.thread && step.node != noId &&
            m_structure.itineraryOf(m_state.threads[step.thread].run.plan)->ends(move, step));
}

} // namespace flowstep
