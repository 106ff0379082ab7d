#pragma once

#include "engine/protocol/command.h"
#include "engine/recording/chunk_list.h"
#include "engine/recording/curves.h"
#include "engine/recording/history.h"
#include "engine/recording/moment.h"

namespace flowstep {

/// The events of one program, kept packed. Past the memory budget the older steps move to the disk,
/// and past the disk budget the oldest go.
class Recording {
public:
    static constexpr std::size_t defaultBudget = std::size_t{256} << 20;

    explicit Recording(std::size_t budget = defaultBudget, std::int64_t diskBudget = 0);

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
    /// In memory.
    std::size_t bytesKept() const;
    const ChunkList& chunks() const { return m_chunks; }
    /// Moves all that it can to the disk, for a run that is out of sight.
    void setAside();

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
    const Curves& curves() const { return m_curves; }
    /// Who made a step that is kept.
    ThreadId threadAt(StepNumber step) const { return marksOf(step).thread; }

private:
    /// What is known of a step without reading its chunk. There may be tens of millions.
    struct Marks {
        ThreadId thread : 19 = 0;
        unsigned strides : 5 = 0; ///< Those that arrive there, for a move about its own thread.
        unsigned trail : 8 = 0;
    };

    void keepToBudget();
    const Marks& marksOf(StepNumber step) const { return m_marks[step - m_chunks.start() - 1]; }
    const event::StepEnded& endOf(StepNumber step) const;
    bool arrives(StepNumber step, const Move& move) const;

    std::size_t m_budget;
    std::shared_ptr<Structure> m_structure = std::make_shared<Structure>();
    State m_live;
    History m_history;
    Curves m_curves;
    ChunkList m_chunks;
    std::deque<Marks> m_marks; ///< One for each step in the chunks.
    std::map<int, StepNumber> m_furthestLines;
    std::string m_lastStepRecords; ///< Without its StepEnded.
    std::string m_openStepRecords; ///< Those since the last StepEnded.
    std::int64_t m_stopCount = 0;
    /// Of the chunk that was last searched, and the step before those.
    mutable std::vector<event::StepEnded> m_ends;
    mutable StepNumber m_endsAfter = 0;
};

} // namespace flowstep
