#pragma once

#include "engine/recording/state.h"

namespace flowstep {

/// What a timeline shows of a recording. Each list is in the order of the steps.
class History {
public:
    enum class Phase : std::uint8_t { Absent, Code, Run, Blocked, Waiting };

    /// Holds from its step until the next.
    template <class T>
    struct Change {
        StepNumber step = 0;
        T value{};
    };
    using Lane = std::deque<Change<Phase>>;
    using Series = std::deque<Change<double>>;

    /// An item that one thread put into a queue, and another took out.
    struct HandOver {
        StepNumber putAt = 0;
        StepNumber takenAt = 0;
        ThreadId from = noId;
        ThreadId to = noId;
    };

    std::vector<Lane> lanes;                       ///< By thread.
    std::vector<std::deque<Change<PlanId>>> plans; ///< Of each thread's runs.
    std::vector<Series> depths;                    ///< By queue.
    std::map<std::pair<SessionId, NodeId>, Series> scalars;
    std::deque<HandOver> handOvers;
    /// Where each run of the main thread ended, with its number, counted from 1.
    Series runEnds;

    /// `state` must have seen the event.
    void note(const Event& event, const State& state);
    /// That of the thread's present or last run, or `noId`.
    PlanId planAt(ThreadId thread, StepNumber step) const;
    void dropBefore(StepNumber step);
    std::size_t bytes() const { return m_bytes; }

private:
    template <class T>
    void extend(std::deque<Change<T>>& list, StepNumber step, T value);
    void trim(auto& list, StepNumber step);

    std::size_t m_bytes = 0;
};

} // namespace flowstep
