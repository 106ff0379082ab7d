#pragma once

#include "engine/protocol/field_tags.h"

#include <cstdint>
#include <string>

namespace flowstep {

enum class BreakKind : std::uint8_t {
    Line,
    Op,
    Scope,
    Write, ///< Of a variable.
    QueueFull,
    QueueEmpty,
    QueueClosed,
    Block,     ///< Of any op.
    NonFinite, ///< Any op gives a NaN or an infinity.
};

enum class Relation : std::uint8_t { Any, Equal, Unequal, Less, AtMost, Greater, AtLeast };

/// It goes by names, and so outlasts a restart.
struct Breakpoint {
    BreakKind kind = BreakKind::Line;
    std::string subject; ///< The path of a file, or the name of a node or a scope.
    int line = 0;
    /// Must hold between `bound` and some recorded element of the value that is given or written.
    Relation relation = Relation::Any;
    double bound = 0;
    std::int64_t firstHit = 1; ///< Earlier hits are only counted.
    bool isEnabled = true;
    std::string condition; ///< For a line: a Python expression that must be true.

    bool isAt(const Breakpoint& other) const {
        return kind == other.kind && subject == other.subject && line == other.line;
    }
    bool operator==(const Breakpoint&) const = default;

    using Fields = FieldList<Field<1, &Breakpoint::kind>, Field<2, &Breakpoint::subject>,
                             Field<3, &Breakpoint::line>, Field<4, &Breakpoint::relation>,
                             Field<5, &Breakpoint::bound>, Field<6, &Breakpoint::firstHit>,
                             Field<7, &Breakpoint::isEnabled>, Field<8, &Breakpoint::condition>>;
};

} // namespace flowstep
