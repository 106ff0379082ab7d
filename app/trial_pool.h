#pragma once

#include "engine/debug/search/search_tree.h"
#include "engine/platform/isolation/file_overlay.h"

#include <chrono>
#include <deque>
#include <filesystem>

namespace flowstep {

/// Runs each trial in a forked process, whose output and files are its own.
class TrialPool {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    /// `places` are paths near which the program is likely to write.
    explicit TrialPool(const std::vector<std::filesystem::path>& places);
    /// Kills the trials that are under way.
    ~TrialPool();
    TrialPool(const TrialPool&) = delete;
    TrialPool& operator=(const TrialPool&) = delete;

    bool hasRoom() const { return m_trials.size() < m_width; }
    bool isIdle() const { return m_trials.empty(); }
    /// Whether a trial was ended because its writes could not be kept apart.
    bool hasRefused() const { return m_hasRefused; }
    /// Returns twice, as `fork` does: in the trial's process with true. That must end by `deliver`.
    bool start(const search::SearchTree::Job& job);
    [[noreturn]] void deliver(const search::Trial& trial) const;
    /// The oldest trial, so that a search goes the same way each time. Nothing if it is not done by
    /// the deadline, or a signal came.
    std::optional<std::pair<search::SearchTree::Job, search::Trial>> collect(Deadline deadline);

private:
    struct Running {
        search::SearchTree::Job job;
        pid_t process = 0;
        int report = -1; ///< A pipe.
        int output = -1; ///< A file in memory.
        std::filesystem::path scratch;
        std::string bytes;
    };

    void isolate(const Running& trial) const;
    /// Gives its status, as `waitpid` does.
    static int end(const Running& trial);

    std::size_t m_width;
    std::filesystem::path m_folder;
    std::optional<FileOverlay> m_overlay;
    std::deque<Running> m_trials;
    std::int64_t m_count = 0;
    int m_report = -1;
    bool m_hasRefused = false;
};

} // namespace flowstep
