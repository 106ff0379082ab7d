#pragma once

#include "ui/theme/theme.h"

#include <map>
#include <set>

namespace flowstep {

/// The background of a line.
enum class LineBand : std::uint8_t {
    Selected,
    Origin, ///< The line that built the op of this step.
    Current,
    Blocked,
    Failed,
};

/// What is drawn on and beside the lines of a text, which count from 1.
struct LineMarks {
    std::map<int, LineBand> bands;
    std::map<int, Mark> signs;
    std::set<int> breakpoints;
    std::set<int> underlined;
    int noteLine = 0;
    QString note; ///< Stands in a row of its own, below `noteLine`.

    bool operator==(const LineMarks&) const = default;
};

} // namespace flowstep
