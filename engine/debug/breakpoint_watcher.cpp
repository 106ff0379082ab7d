#include "engine/debug/breakpoint_watcher.h"

#include "engine/recording/breakpoint_match.h"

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
    // No breakpoint asks about more of a node than this.
    if (const auto* node = std::get_if<event::NodeAdded>(&event))
        m_structure.addNode({.ref = node->ref, .name = node->name, .role = node->role},
                            m_state.events + 1);
    else if (std::holds_alternative<event::PlanMade>(event) ||
             std::holds_alternative<event::FileLoaded>(event))
        m_structure.apply(event, m_state.events + 1);
    m_state.apply(event, m_structure);
    for (Watch& watch : m_watches)
        if (watch.breakpoint.kind != BreakKind::Line)
            watch.isHit = watch.isHit || hits(event, watch.breakpoint, m_state, m_structure);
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

std::optional<BreakpointWatcher::Hit> BreakpointWatcher::reach(SourceLine line) {
    for (int index = 0; index < m_watches.size(); ++index) {
        Watch& watch = m_watches[index];
        if (watch.breakpoint.isEnabled && isOnLine(watch.breakpoint, line, m_structure) &&
            ++watch.count >= watch.breakpoint.firstHit)
            return Hit{index, watch.count};
    }
    return std::nullopt;
}

} // namespace flowstep
