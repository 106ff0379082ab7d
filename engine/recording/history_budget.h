#pragma once

#include <cstdint>

namespace flowstep {

/// The room on disk that the past of one run may take, and how it is shared out.
struct HistoryBudget {
    int mebibytes = 2048;

    std::int64_t forValues() const { return (std::int64_t{mebibytes} << 20) / 2; }
    /// The window has two such files: the steps that have left memory, and all steps as Save needs
    /// them.
    std::int64_t forSteps() const { return (std::int64_t{mebibytes} << 20) / 4; }

    bool operator==(const HistoryBudget&) const = default;
};

} // namespace flowstep
