#pragma once

#include "ui/source/run_source.h"

namespace flowstep {

/// The runs of the open file that are not in view: those that the user has branched off from or to,
/// and the one that has the bookmarks.
class OtherRuns {
public:
    static constexpr std::size_t mostRuns = 8;

    struct Entry {
        RunSource* run = nullptr;
        StepNumber step = 0; ///< Where the user left it.
    };

    /// The one that was left last comes last.
    const std::vector<Entry>& entries() const { return m_entries; }
    /// The one that the next `add` would drop, or null.
    const RunSource* nextToDrop() const;

    /// Only this one keeps its process, as each may hold a whole model.
    void add(RunSource& run, StepNumber step);
    /// Gives the step at which it was left.
    std::optional<StepNumber> take(const RunSource& run);
    /// Drops all that are not `isKept`.
    void clear();

private:
    std::vector<Entry> m_entries;
};

/// Such as "Branch 2, from step 1,200".
QString runTitle(const RunSource& run);

} // namespace flowstep
