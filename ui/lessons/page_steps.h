#pragma once

#include "engine/recording/recording.h"
#include "ui/lessons/lesson.h"

namespace flowstep {

/// The step that each page of a lesson is about, as far as a recording tells.
class PageSteps {
public:
    /// `isOver` says that no more steps will come by themselves.
    void update(const Lesson& lesson, const Recording& recording, bool isOver);

    /// Before the first page, it is 0.
    std::optional<StepNumber> of(int page) const;
    /// The last event of the page before it. What a page claims to be printed comes after that.
    EventNumber startOf(int page, const Recording& recording) const {
        return recording.momentAt(of(page - 1).value_or(0)).state().events;
    }
    /// The first page that is about this step or a later one.
    int pageAt(StepNumber step, const Lesson& lesson) const;
    /// What stops a live run at the step of the first page that has none yet.
    std::vector<Breakpoint> nextGoals(const Lesson& lesson, const Recording& recording) const;
    std::size_t knownCount() const { return m_steps.size(); }

private:
    std::optional<StepNumber> find(const Page& page, const Recording& recording);

    std::vector<StepNumber> m_steps;
    std::optional<StepNumber> m_lastOfAll; ///< For now: a hang may yet be resolved by hand.
    StepNumber m_searched = 0;
};

} // namespace flowstep
