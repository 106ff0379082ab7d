#include "engine/debug/search/races.h"

#include <algorithm>
#include <map>

namespace flowstep::search {
namespace {

/// Which moves must come before which. The moves are dealt into chains that are ordered throughout,
/// and each has a clock: the last move of every chain that comes before it.
class Precedence {
public:
    using Clock = std::vector<int>;

    bool precedes(int move, const Clock& clock) const {
        if (move < m_first)
            return true;
        const int chain = m_entries[move - m_first].chain;
        return chain < std::ssize(clock) && clock[chain] >= move;
    }
    const Clock& clockOf(int move) const { return m_entries[move - m_first].clock; }

    void absorb(int move, Clock& clock) const {
        if (precedes(move, clock))
            return;
        const Clock& other = clockOf(move);
        clock.resize(std::max(clock.size(), other.size()), noId);
        for (std::size_t chain = 0; chain < other.size(); ++chain)
            clock[chain] = std::max(clock[chain], other[chain]);
    }

    /// Whatever comes later is held to follow all moves so far.
    void forgetBefore(int move) {
        m_first = move;
        m_entries.clear();
        m_chainEnds.clear();
    }

    bool followsAll(const Clock& clock) const { return clock == m_chainEnds; }

    void append(Clock clock) {
        const int move = m_first + static_cast<int>(m_entries.size());
        const auto chain = static_cast<int>(
            std::ranges::find_if(m_chainEnds, [&](int end) { return precedes(end, clock); }) -
            m_chainEnds.begin());
        m_chainEnds.resize(std::max<std::size_t>(m_chainEnds.size(), chain + 1));
        clock.resize(m_chainEnds.size(), noId);
        clock[chain] = m_chainEnds[chain] = move;
        m_entries.push_back({chain, std::move(clock)});
    }

private:
    struct Entry {
        int chain;
        Clock clock;
    };

    int m_first = 0;
    std::vector<Entry> m_entries;
    std::vector<int> m_chainEnds;
};

class RaceFinder {
public:
    explicit RaceFinder(std::span<const Move> moves)
        : m_moves(moves), m_lastBefore(moves.size(), noId), m_lastOfferBy(moves.size() + 1) {
        // How late an offer still is made, among the moves from each place on.
        m_lastOfferBy.back() = INT32_MAX;
        for (std::size_t place = moves.size(); place-- > 0;)
            m_lastOfferBy[place] = std::min(m_lastOfferBy[place + 1], moves[place].offeredAt);
    }

    void add(int place, std::vector<Race>* races) {
        const Move& move = m_moves[place];
        if (move.followsAll)
            m_order.forgetBefore(place);
        Precedence::Clock clock;
        for (const int cause : move.causes)
            follow(place, cause, clock);
        std::vector<int> rivals;
        for (const int earlier : takeConflicts(place)) {
            if (!m_order.precedes(earlier, clock))
                rivals.push_back(earlier);
            follow(place, earlier, clock);
        }
        for (const int rival : rivals)
            if (Race race = reversal(rival, place, clock);
                races != nullptr && !race.openers.empty())
                races->push_back(std::move(race));
        // With one thread that is so at the end of each run, which keeps the clocks short.
        if (m_order.followsAll(clock) && m_lastOfferBy[place + 1] > place) {
            m_order.forgetBefore(place);
            clock.clear();
        }
        m_order.append(std::move(clock));
    }

private:
    struct Use {
        int write = noId;
        std::vector<int> readsSince;
    };

    void follow(int place, int earlier, Precedence::Clock& clock) {
        m_order.absorb(earlier, clock);
        m_lastBefore[place] = std::max(m_lastBefore[place], earlier);
    }

    /// The latest first.
    std::vector<int> takeConflicts(int place) {
        std::vector<int> conflicts;
        for (const Access& access : m_moves[place].footprint) {
            Use& use = m_uses[{access.object, access.instance}];
            conflicts.push_back(use.write);
            if (access.writes) {
                conflicts.insert(conflicts.end(), use.readsSince.begin(), use.readsSince.end());
                use = {place};
            } else {
                use.readsSince.push_back(place);
            }
        }
        std::erase_if(conflicts, [&](int other) { return other == noId || other == place; });
        std::ranges::sort(conflicts, std::greater());
        return conflicts;
    }

    /// The moves that could have come in the place of `earlier`, on a way to `later` without it.
    Race reversal(int earlier, int later, const Precedence::Clock& clock) const {
        Race race{earlier};
        if (m_lastBefore[later] == earlier && m_moves[later].offeredAt <= earlier)
            race.openers.push_back(m_moves[later].id);
        std::vector<int> bystanders;
        for (int place = earlier + 1; place < later && m_lastOfferBy[place] <= earlier; ++place)
            if (m_lastBefore[place] < earlier && m_moves[place].offeredAt <= earlier)
                (m_order.precedes(place, clock) ? race.openers : bystanders)
                    .push_back(m_moves[place].id);
        if (!race.openers.empty())
            race.openers.insert(race.openers.end(), bystanders.begin(), bystanders.end());
        return race;
    }

    std::span<const Move> m_moves;
    std::vector<int> m_lastBefore;
    std::vector<int> m_lastOfferBy;
    Precedence m_order;
    std::map<std::pair<ObjectKey, std::uint64_t>, Use> m_uses;
};

/// An op's move, known by its thread and by how often that has fired it.
using Firing = std::tuple<ThreadId, std::string_view, int>;

std::vector<std::pair<Firing, const Move*>> firingsOf(std::span<const Move> moves) {
    constexpr std::size_t mostFirings = 300;
    std::vector<std::pair<Firing, const Move*>> firings;
    std::map<std::pair<ThreadId, std::string_view>, int> counts;
    for (const Move& move : moves)
        if (!move.op.empty() && firings.size() < mostFirings)
            firings.push_back({{move.thread, move.op, counts[{move.thread, move.op}]++}, &move});
    return firings;
}

} // namespace

std::vector<Race> findRaces(std::span<const Move> moves, int from) {
    std::vector<Race> races;
    RaceFinder finder(moves);
    for (int place = 0; place < std::ssize(moves); ++place)
        finder.add(place, place >= from ? &races : nullptr);
    return races;
}

std::vector<std::string> findSwappedOps(std::span<const Move> one, std::span<const Move> other) {
    const auto shared =
        std::ranges::mismatch(one, other, {}, &Move::id, &Move::id).in1 - one.begin();
    std::map<Firing, std::size_t> otherPlaces;
    for (const auto& [firing, move] : firingsOf(other.subspan(shared)))
        otherPlaces.emplace(firing, otherPlaces.size());
    const auto firings = firingsOf(one.subspan(shared));
    std::vector<std::size_t> places;
    for (const auto& [firing, move] : firings) {
        const auto found = otherPlaces.find(firing);
        places.push_back(found != otherPlaces.end() ? found->second : SIZE_MAX);
    }
    for (std::size_t later = 0; later < firings.size(); ++later)
        for (std::size_t earlier = later; earlier-- > 0;)
            if (places[earlier] > places[later] &&
                conflict(firings[earlier].second->footprint, firings[later].second->footprint))
                return {firings[earlier].second->op, firings[later].second->op};
    return {};
}

} // namespace flowstep::search
