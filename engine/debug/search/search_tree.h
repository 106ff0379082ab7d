#pragma once

#include "engine/debug/search/trial.h"

namespace flowstep::search {

/// Which schedules are still to be tried, by dynamic partial-order reduction with source sets and
/// sleep sets: another order is tried only where a trial has shown a race. Several trials may be
/// under way at once.
class SearchTree {
    struct Path;

public:
    struct Job {
        Assignment assignment;
        std::shared_ptr<Path> path; ///< That it branches off from.
    };

    SearchTree() : m_wanted(1) {}

    bool hasJob() const { return !m_wanted.empty(); }
    Job takeJob();
    void report(const Job& job, const Trial& trial);
    /// With no job left or under way, this means that every outcome has been seen.
    bool isExact() const { return m_isExact; }

private:
    /// The state before a move.
    struct Point {
        std::vector<Sleeper> sleepers; ///< With the moves that have been tried from here.
        std::vector<int> wanted;
    };
    struct Wanted {
        std::shared_ptr<Path> path;
        int place = 0;
        int id = 0;
    };

    static const std::shared_ptr<Path>& ownerOf(const std::shared_ptr<Path>& path, int place);
    void want(const std::shared_ptr<Path>& path, const Race& race);

    std::vector<Wanted> m_wanted;
    bool m_isExact = true;
};

} // namespace flowstep::search
