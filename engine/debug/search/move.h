#pragma once

#include "engine/protocol/ids.h"
#include "engine/tensor/source_line.h"

#include <algorithm>
#include <string>
#include <vector>

namespace flowstep::search {

/// Stands for a variable, a queue or the like, and is the same in every schedule of a program.
using ObjectKey = std::uint64_t;
/// All that a library's code can reach, with the files. What may touch anything writes to it, and
/// what may be touched by that reads it.
inline constexpr ObjectKey worldKey = 0;
// Other keys have the second bit set.
inline constexpr ObjectKey outputKey = 4;
inline constexpr ObjectKey lockLineKey = 8;   ///< The order in which threads ask for a lock.
inline constexpr ObjectKey lockStateKey = 12; ///< Whether it is held.
inline constexpr ObjectKey lockTakenKey = 16;

ObjectKey keyNamed(std::string_view kind, std::int64_t owner = 0, std::string_view name = {});

struct Access {
    ObjectKey object = worldKey;
    bool writes = false;
    /// Tells apart the Python objects that have one key, but only within one schedule.
    std::uint64_t instance = 0;
    std::string name; ///< As the user knows the object, if at all.
    SourceLine line;

    bool operator==(const Access& other) const {
        return object == other.object && writes == other.writes && instance == other.instance;
    }

    using Fields =
        FieldList<Field<1, &Access::object>, Field<2, &Access::writes>, Field<3, &Access::instance>,
                  Field<4, &Access::name>, Field<5, &Access::line>>;
};

using Footprint = std::vector<Access>;

inline void add(Footprint& footprint, const Access& access) {
    if (std::ranges::find(footprint, access) == footprint.end())
        footprint.push_back(access);
}

/// Whether the order of two accesses may matter. They may be of different schedules.
inline bool conflict(const Access& one, const Access& other) {
    return one.object == other.object && (one.writes || other.writes);
}

inline bool conflict(const Footprint& one, const Footprint& other) {
    for (const Access& here : one)
        for (const Access& there : other)
            if (conflict(here, there))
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
