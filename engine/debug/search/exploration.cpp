#include "engine/debug/search/exploration.h"

#include "engine/protocol/catalogue.h"

#include <cmath>

namespace flowstep::search {
namespace {

constexpr int mostDetours = 4;
constexpr int mostOptions = 12;

} // namespace

bool Exploration::hasJob() const {
    const bool needsSamples = !m_tree.isExact() && m_choiceCount > 0;
    return (m_tree.hasJob() || needsSamples) && m_outcomes.size() < mostOutcomes &&
           m_outputBytes < mostOutputBytes;
}

SearchTree::Job Exploration::takeJob(double sampleShare) {
    if (m_choiceCount > 0)
        m_samplesDue += m_tree.isExact() ? sampleShare : 0.5;
    if (m_samplesDue >= 1 || !m_tree.hasJob()) {
        m_samplesDue = 0;
        return {{.sample = drawSample()}};
    }
    ++m_underWay;
    return m_tree.takeJob();
}

std::vector<Message> Exploration::doubts() const {
    std::vector<Message> all = m_doubts;
    if (m_tree.hasJob() || m_underWay > 0 || (all.empty() && !m_tree.isExact()))
        all.push_back(makeMessage("doubt.unfinished"));
    return all;
}

Schedule Exploration::drawSample() {
    std::map<std::int64_t, int> options;
    for (auto left = 1 + m_random.nextWord() % mostDetours; left > 0; --left) {
        // As many fall on the first ten choices as on the next ninety, and so on.
        const double reach = std::pow(m_choiceCount + 1, (m_random.nextWord() % 1024 + 1) / 1024.0);
        const std::int64_t span = left % 2 == 0 ? static_cast<std::int64_t>(reach) : m_choiceCount;
        const std::int64_t choice = m_random.nextWord() % span;
        options[choice] = 1 + static_cast<int>(m_random.nextWord() % mostOptions);
    }
    Schedule sample;
    for (const auto& [choice, option] : options)
        sample.push_back({choice, option});
    return sample;
}

void Exploration::report(const SearchTree::Job& job, Trial trial) {
    ++m_trialCount;
    for (const Message& doubt : trial.doubts)
        if (std::ranges::count(m_doubts, doubt) == 0)
            m_doubts.push_back(doubt);
    if (!job.assignment.sample) {
        --m_underWay;
        m_tree.report(job, trial);
    }
    if (!trial.ending)
        return;
    if (m_choiceCount == 0 || job.assignment.sample)
        m_choiceCount = std::max<std::int64_t>(trial.choiceCount, m_choiceCount > 0);
    const auto [entry, isNew] =
        m_places.try_emplace({trial.ending->status, trial.output}, m_outcomes.size());
    if (isNew) {
        m_outcomes.emplace_back();
        m_outputBytes += 2 * trial.output.size();
    }
    Outcome& outcome = m_outcomes[entry->second];
    ++outcome.count;
    if (entry->second >= mostCompared)
        trial.moves = {};
    trial.races = {};
    if (isNew || trial.schedule.size() < outcome.shortest.schedule.size())
        outcome.shortest = std::move(trial);
}

} // namespace flowstep::search
