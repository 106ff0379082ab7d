#pragma once

#include "engine/recording/state.h"

namespace flowstep {

/// What a timeline shows of a recording. Each list is in the order of the steps.
struct History {
    enum class Phase : std::uint8_t { Absent, Code, Run, Blocked, Waiting };

    /// Holds from its step until the next.
    template <class T>
    struct Change {
        StepNumber step = 0;
        T value{};
    };
    using Lane = std::deque<Change<Phase>>;
    using Series = std::deque<Change<float>>;

    /// An item that one thread put into a queue, and another took out.
    struct HandOver {
        StepNumber putAt = 0;
        StepNumber takenAt = 0;
        ThreadId from = noId;
        ThreadId to = noId;
    };

    std::vector<Lane> lanes;    ///< By thread.
    std::vector<Series> depths; ///< By queue.
    std::map<std::pair<SessionId, NodeId>, Series> scalars;
    std::deque<HandOver> handOvers;

    /// `state` must have seen the event. Gives the bytes that this adds.
    std::size_t note(const Event& event, const State& state);
    void dropBefore(StepNumber step);
};

} // namespace flowstep
