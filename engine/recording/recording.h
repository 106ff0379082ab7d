#pragma once

#include "engine/protocol/command.h"
#include "engine/recording/history.h"
#include "engine/recording/moment.h"

namespace flowstep {

/// The events of one program, kept packed, in chunks that each open with a keyframe. A seek
/// replays one chunk at most. Past the memory budget the oldest chunks go.
class Recording {
public:
    static constexpr std::size_t defaultBudget = std::size_t{256} << 20;

    explicit Recording(std::size_t budget = defaultBudget);

    /// Throws on an event that does not fit those before it. `record` may hold the event's bytes,
    /// so that it need not be encoded again.
    void append(const Event& event, std::string_view record = {});

    /// The state after every event so far, those of an unfinished step too.
    const State& live() const { return m_live; }
    const Structure& structure() const { return *m_structure; }
    StepNumber lastStep() const { return m_live.step; }
    /// The earliest step that is not gone. Step 0 is the start, before anything has happened.
    StepNumber firstStep() const;
    /// How many times the worker has stopped to wait for a command.
    std::int64_t stopCount() const { return m_stopCount; }
    std::size_t bytesKept() const { return m_bytesKept; }

    /// Clamps to the steps that are kept. The last step comes with the events that followed it.
    Moment momentAt(StepNumber step) const;
    /// The nearest kept step after or before `from` where the move arrives.
    std::optional<StepNumber> findAfter(StepNumber from, const Move& move) const;
    std::optional<StepNumber> findBefore(StepNumber from, const Move& move) const;
    /// Looks for the nearest step that hits a breakpoint, as far as the end of one chunk. Gives it,
    /// or else the last step that it has looked at.
    struct Sighting {
        StepNumber step = 0;
        int breakpoint = noId;
    };
    Sighting findHit(StepNumber from, bool goesBack, std::span<const Breakpoint> breakpoints) const;

    /// The first step on that line of the program's own file, or on one below it.
    std::optional<StepNumber> firstStepFrom(int line) const;

    /// What runs the program again as far as a step that is kept.
    ReplayScript replayTo(StepNumber step) const;

    const History& history() const { return m_history; }
    /// Who made a step that is kept.
    ThreadId threadAt(StepNumber step) const {
        return m_arrivals[step - m_chunks.front().keyframe.step - 1].thread;
    }

private:
    struct Chunk {
        State keyframe;
        std::size_t keyframeBytes = 0;
        std::string records;
        std::size_t historyBytes = 0;
    };
    /// The strides that arrive at a step, for moves about the step's own thread and the others.
    struct Arrivals {
        ThreadId thread = noId;
        std::uint8_t own = 0;
        std::uint8_t others = 0;
        char trail = 0;
    };

    void startChunk();
    const Chunk& chunkOf(StepNumber step) const;
    bool arrives(StepNumber step, const Move& move) const;

    std::size_t m_budget;
    std::size_t m_bytesKept = 0;
    std::shared_ptr<Structure> m_structure = std::make_shared<Structure>();
    State m_live;
    History m_history;
    std::deque<Chunk> m_chunks;
    std::deque<Arrivals> m_arrivals; ///< One for each step in the chunks.
    std::map<int, StepNumber> m_furthestLines;
    std::string m_lastStepRecords; ///< Without its StepEnded.
    std::string m_openStepRecords; ///< Those since the last StepEnded.
    std::int64_t m_stopCount = 0;
};

} // namespace flowstep
