#pragma once

#include "engine/protocol/ids.h"

#include <string>
#include <vector>

namespace flowstep::search {

/// Stands for a variable, a queue or the like, and is the same in every schedule of a program.
using ObjectKey = std::uint64_t;
/// All that Python code can reach, with the output and the files.
inline constexpr ObjectKey worldKey = 0;

struct Access {
    ObjectKey object = worldKey;
    bool writes = false;

    bool operator==(const Access&) const = default;

    using Fields = FieldList<Field<1, &Access::object>, Field<2, &Access::writes>>;
};

using Footprint = std::vector<Access>;

/// Whether the order of two moves may matter.
inline bool conflict(const Footprint& one, const Footprint& other) {
    for (const Access& here : one)
        for (const Access& there : other)
            if (here.object == there.object && (here.writes || there.writes))
                return true;
    return false;
}

/// What one choice sets going: a stretch of a thread's code, an op that touches shared state, or
/// the taking of a run's results. The pure ops that it makes ready are part of it.
struct Move {
    /// Counts the moves as they become possible, so schedules agree on it as far as they agree.
    int id = 0;
    ThreadId thread = noId;
    std::string op;
    int offeredAt = 0; ///< How many moves had been made when it became possible.
    /// Earlier moves that it could not have come before. Leaving one out costs only time.
    std::vector<int> causes;
    bool followsAll = false; ///< Nobody could move before it, until a timer fired.
    Footprint footprint;

    using Fields = FieldList<Field<1, &Move::id>, Field<2, &Move::thread>, Field<3, &Move::op>,
                             Field<4, &Move::offeredAt>, Field<5, &Move::causes>,
                             Field<6, &Move::followsAll>, Field<7, &Move::footprint>>;
};

/// A move at a place in a schedule could have come later, if one of these had come in its place.
struct Race {
    int at = 0;
    std::vector<int> openers; ///< Ids, the most promising first.

    using Fields = FieldList<Field<1, &Race::at>, Field<2, &Race::openers>>;
};

} // namespace flowstep::search
