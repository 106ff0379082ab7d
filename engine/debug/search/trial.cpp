#include "engine/debug/search/trial.h"

#include "engine/debug/search/races.h"
#include "engine/debug/search/search_director.h"
#include "engine/protocol/catalogue.h"
#include "engine/protocol/wire_codec.h"

#include <algorithm>
#include <filesystem>

namespace flowstep::search {
namespace {

Message describeDoubt(Doubt doubt) {
    switch (doubt) {
    case Doubt::Timing:
        return makeMessage("doubt.timing");
    case Doubt::Outside:
        return makeMessage("doubt.outside");
    case Doubt::Randomness:
        return makeMessage("doubt.randomness");
    case Doubt::Clock:
        return makeMessage("doubt.clock");
    case Doubt::Stuck:
        return makeMessage("doubt.stuck");
    case Doubt::ReadOnly:
        return makeMessage("doubt.read_only");
    case Doubt::Length:
        break;
    }
    return makeMessage("doubt.long");
}

/// Gives a trial what it takes to explain it in another process.
void addNames(const SearchDirector& director, Trial& trial) {
    for (const LogicalThread& thread : director.runtime().scheduler().threads())
        trial.threadLabels.push_back(thread.label);
    for (const event::FileLoaded& file : director.runtime().files())
        trial.fileNames.push_back(std::filesystem::path(file.path).filename());
    for (Move& move : trial.moves)
        for (Access& access : move.footprint)
            if (access.name.empty())
                access.name = director.footprints().nameOf(access.object);
}

} // namespace

void wakeSleepers(std::vector<Sleeper>& sleepers, const Footprint& made) {
    std::erase_if(sleepers, [&](const Sleeper& each) { return conflict(*each.footprint, made); });
}

std::string pack(const Trial& trial) {
    std::string bytes;
    wire::append(bytes, trial);
    return bytes;
}

Trial unpack(std::string_view bytes) {
    return wire::take<Trial>(bytes).value_or(Trial());
}

TrialRunner::TrialRunner(SearchDirector& director, Assignment assignment,
                         std::function<void()> giveUp)
    : m_director(director), m_assignment(std::move(assignment)), m_giveUp(std::move(giveUp)) {
    if (m_assignment.sample)
        director.follow(*m_assignment.sample);
    else
        director.pick = [this](const std::vector<int>& ids) { return pick(ids); };
}

int TrialRunner::pick(const std::vector<int>& ids) {
    auto found = ids.end();
    if (m_place < m_assignment.opening.size()) {
        found = std::ranges::find(ids, m_assignment.opening[m_place]);
    } else {
        wakeSleepers(m_assignment.sleepers, m_director.moves().back().footprint);
        // A thread that spins may be waiting for a sleeper. To wake one costs only time.
        constexpr std::size_t longestSleep = 2000;
        if (m_place > m_assignment.opening.size() + longestSleep)
            m_assignment.sleepers.clear();
        found = std::ranges::find_if(ids, [&](int id) {
            return std::ranges::count(m_assignment.sleepers, id, &Sleeper::id) == 0;
        });
    }
    if (found == ids.end())
        m_giveUp();
    ++m_place;
    return static_cast<int>(found - ids.begin());
}

Trial TrialRunner::finish(std::optional<Ending> ending) {
    if (ending)
        m_director.finish();
    const auto opened = static_cast<int>(m_assignment.opening.size());
    const bool hasRepeated = m_place >= opened;
    Trial trial{.ending = std::move(ending),
                .schedule = m_director.detoursTaken(),
                .choiceCount = m_director.choiceCount(),
                .isExact = m_director.isExact() && hasRepeated,
                .moves = m_director.moves()};
    addNames(m_director, trial);
    std::ranges::transform(m_director.doubts(), std::back_inserter(trial.doubts), describeDoubt);
    if (!hasRepeated)
        trial.doubts.push_back(makeMessage("doubt.repeats"));
    if (!hasRepeated || m_assignment.sample)
        return trial;
    trial.races = findRaces(trial.moves, opened - 1);
    for (const Race& race : m_director.cutOff())
        if (race.at >= opened - 1 && race.at < std::ssize(trial.moves))
            trial.races.push_back(race);
    for (Move& move : trial.moves)
        move.causes = {};
    return trial;
}

} // namespace flowstep::search
