#include "ui/lessons/page_steps.h"

#include <algorithm>

namespace flowstep {

void PageSteps::update(const Lesson& lesson, const Recording& recording, bool isOver) {
    while (m_steps.size() < lesson.pages.size()) {
        const std::optional<StepNumber> step = find(lesson.pages[m_steps.size()], recording);
        if (!step)
            break;
        m_steps.push_back(m_searched = *step);
    }
    m_lastOfAll = isOver ? std::optional(recording.lastStep()) : std::nullopt;
}

std::optional<StepNumber> PageSteps::find(const Page& page, const Recording& recording) {
    // Looking further would hold up the window.
    constexpr StepNumber mostSearchedSteps = 50'000;
    const StepNumber start = m_steps.empty() ? 0 : m_steps.back();
    if (page.limitLine == 0)
        return start;
    const State& live = recording.live();
    std::optional<StepNumber> limit;
    if (const auto first = recording.firstStepFrom(page.limitLine))
        limit = std::max(*first - 1, start);
    else if (live.end ||
             (live.stop && live.stop->line.file == 0 && live.stop->line.line >= page.limitLine))
        limit = live.step;
    const StepNumber last = limit.value_or(live.step);
    if (const auto& stop = live.stop;
        page.until && stop && stop->breakpoint != noId && !stop->line.isKnown())
        m_searched = last - m_searched > mostSearchedSteps ? last - 1 : m_searched;
    while (page.until && m_searched < last && m_searched >= recording.firstStep() &&
           last - m_searched <= mostSearchedSteps) {
        const Recording::Sighting found = recording.findHit(m_searched, false, {&*page.until, 1});
        if (found.breakpoint != noId && found.step <= last)
            return found.step;
        m_searched = found.step;
    }
    return limit;
}

std::optional<StepNumber> PageSteps::of(int page) const {
    return page < 0 ? 0 : page < m_steps.size() ? m_steps[page] : m_lastOfAll;
}

int PageSteps::pageAt(StepNumber step, const Lesson& lesson) const {
    auto page = static_cast<int>(std::ranges::lower_bound(m_steps, step) - m_steps.begin());
    return std::min(page, static_cast<int>(lesson.pages.size()) - 1);
}

std::vector<Breakpoint> PageSteps::nextGoals(const Lesson& lesson,
                                             const Recording& recording) const {
    // Not every line of a statement is one that Python stops at.
    constexpr std::size_t mostLines = 40;
    const Page& page = lesson.pages.at(m_steps.size());
    std::vector<Breakpoint> goals;
    for (const int line : lesson.codeLines)
        if (line >= page.limitLine && goals.size() < mostLines)
            goals.push_back({BreakKind::Line, recording.structure().files.at(0).path, line});
    if (page.until)
        goals.push_back(*page.until);
    return goals;
}

} // namespace flowstep
