#pragma once

#include "engine/debug/search/search_tree.h"
#include "engine/tensor/philox.h"

#include <map>

namespace flowstep::search {

/// One way in which a program can end: its output and its exit status.
struct Outcome {
    Trial shortest; ///< Of the trials that ended so, the one with the fewest detours.
    std::int64_t count = 0;
};

/// Hands out the trials of one search, and gathers what came of them.
class Exploration {
public:
    static constexpr std::size_t mostOutcomes = 10'000;
    static constexpr std::size_t mostOutputBytes = 256 << 20;
    /// The outcomes after these keep no moves.
    static constexpr std::size_t mostCompared = 16;

    explicit Exploration(std::uint64_t seed) : m_random(seed, 2) {}

    /// False while the next job depends on a trial that is under way, and at the end.
    bool hasJob() const;
    /// That share of the jobs are samples: a few detours, taken at random. Half are, once the
    /// search can no longer be complete.
    SearchTree::Job takeJob(double sampleShare);
    void report(const SearchTree::Job& job, Trial trial);

    /// In the order in which they were first seen.
    const std::vector<Outcome>& outcomes() const { return m_outcomes; }
    std::int64_t trialCount() const { return m_trialCount; }
    /// Why there may be other outcomes.
    std::vector<Message> doubts() const;
    bool isComplete() const { return doubts().empty(); }

private:
    Schedule drawSample();

    SearchTree m_tree;
    Philox m_random;
    std::vector<Outcome> m_outcomes;
    std::map<std::pair<int, std::string>, std::size_t> m_places;
    std::vector<Message> m_doubts;
    std::size_t m_outputBytes = 0;
    std::int64_t m_trialCount = 0;
    std::int64_t m_choiceCount = 0; ///< Of the last trial that came to an end.
    int m_underWay = 0;
    double m_samplesDue = 0;
};

} // namespace flowstep::search
