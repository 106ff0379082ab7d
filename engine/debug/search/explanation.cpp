#include "engine/debug/search/explanation.h"

#include "engine/protocol/catalogue.h"

#include <fmt/format.h>

namespace flowstep::search {
namespace {

/// The part of a line around that place.
std::string excerptAt(std::string_view output, std::size_t place) {
    constexpr std::size_t reach = 30;
    const auto isWithinCharacter = [&](std::size_t at) {
        return at < output.size() && (output[at] & 0xc0) == 0x80;
    };
    const std::size_t lineStart = output.substr(0, place).rfind('\n') + 1;
    const std::size_t lineEnd = std::min(output.find('\n', place), output.size());
    std::size_t start = place - std::min(place - lineStart, reach);
    std::size_t end = std::min(place + reach, lineEnd);
    while (start > lineStart && isWithinCharacter(start))
        --start;
    while (isWithinCharacter(end))
        ++end;
    return fmt::format("{}{}{}", start > lineStart ? "…" : "", output.substr(start, end - start),
                       end < lineEnd ? "…" : "");
}

Message describeOutput(const std::string& own, const std::string& other, std::size_t otherNumber) {
    const std::size_t place = std::ranges::mismatch(own, other).in1 - own.begin();
    const bool startsLine = place == 0 || own[place - 1] == '\n';
    if (startsLine && place == own.size())
        return makeMessage("outcome.prints_less", excerptAt(other, place), otherNumber);
    if (startsLine && place == other.size())
        return makeMessage("outcome.prints_more", excerptAt(own, place), otherNumber);
    return makeMessage("outcome.prints", excerptAt(own, place), otherNumber,
                       excerptAt(other, place));
}

Message describeEnding(const Ending& ending) {
    if (ending.kind != Ending::Kind::Exit)
        return ending.kind == Ending::Kind::Deadlock ? makeMessage("outcome.deadlock", ending.error)
                                                     : makeMessage("outcome.stuck", ending.error);
    const std::string error = ending.error.substr(0, ending.error.find('\n'));
    return ending.status == 0
               ? makeMessage("outcome.ends_well")
               : makeMessage("outcome.fails", error.substr(0, error.size() - error.ends_with('.')));
}

/// One access of one move.
struct Touch {
    const Move* move = nullptr;
    const Access* access = nullptr;
    std::size_t otherPlace = SIZE_MAX; ///< Of the same one in the other schedule.
};

struct Swap {
    Touch first;
    Touch second;
};

/// Finds an access again in another schedule. The last part counts its repeats.
using TouchKey = std::tuple<ThreadId, std::string_view, int, int, ObjectKey, bool, int>;

std::vector<std::pair<TouchKey, Touch>> touchesOf(std::span<const Move> moves) {
    constexpr std::size_t mostTouches = 1000;
    std::vector<std::pair<TouchKey, Touch>> touches;
    std::map<TouchKey, int> counts;
    for (const Move& move : moves) {
        for (const Access& access : move.footprint) {
            // What changes a thing mostly reads it too.
            if (!access.writes && std::ranges::any_of(move.footprint, [&](const Access& other) {
                    return other.writes && other.name == access.name && !access.name.empty();
                }))
                continue;
            TouchKey key{move.thread,   move.op, access.line.file, access.line.line, access.object,
                         access.writes, 0};
            std::get<6>(key) = counts[key]++;
            touches.emplace_back(key, Touch{&move, &access});
        }
        if (touches.size() > mostTouches)
            break;
    }
    return touches;
}

/// The higher, the more a swap of such accesses tells the user.
int interestOf(const Swap& swap) {
    const Access& access = *swap.first.access;
    const int byKind = !access.name.empty()           ? 4
                       : access.object == lockLineKey ? 3
                       : access.object == outputKey   ? 2
                                                      : 1;
    return byKind + (swap.first.otherPlace != SIZE_MAX ? 4 : 0);
}

/// Two conflicting accesses of `one` that come the other way round in `other`, or of which that
/// has only the second.
std::optional<Swap> findSwap(std::span<const Move> one, std::span<const Move> other) {
    const auto shared =
        std::ranges::mismatch(one, other, {}, &Move::id, &Move::id).in1 - one.begin();
    std::map<TouchKey, std::size_t> otherPlaces;
    for (const auto& [key, touch] : touchesOf(other.subspan(shared)))
        otherPlaces.emplace(key, otherPlaces.size());
    std::vector<Touch> touches;
    for (auto [key, touch] : touchesOf(one.subspan(shared))) {
        if (const auto found = otherPlaces.find(key); found != otherPlaces.end())
            touch.otherPlace = found->second;
        touches.push_back(touch);
    }
    std::optional<Swap> best;
    for (std::size_t later = 0; later < touches.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            const Swap swap{touches[earlier], touches[later]};
            const bool areOrdered = swap.first.move->thread == swap.second.move->thread &&
                                    (swap.first.move == swap.second.move ||
                                     swap.first.move->op.empty() || swap.second.move->op.empty());
            if (swap.first.otherPlace > swap.second.otherPlace && !areOrdered &&
                conflict(*swap.first.access, *swap.second.access) &&
                swap.first.access->instance == swap.second.access->instance &&
                (!best || interestOf(swap) > interestOf(*best)))
                best = swap;
        }
    }
    return best;
}

/// Such as "Thread-1 (race.py:6)", or for an op "Thread-1 (Assign)".
std::string actorOf(const Touch& touch, const Touch& rival, const Trial& trial) {
    const Move& move = *touch.move;
    if (move.thread == rival.move->thread)
        return move.op;
    const SourceLine line = touch.access->line;
    const std::string& label = trial.threadLabels.at(move.thread);
    if (!move.op.empty())
        return fmt::format("{} ({})", label, move.op);
    return line.isKnown()
               ? fmt::format("{} ({}:{})", label, trial.fileNames.at(line.file), line.line)
               : label;
}

Message describeSwap(const Swap& swap, const Trial& trial) {
    const std::string first = actorOf(swap.first, swap.second, trial);
    const std::string second = actorOf(swap.second, swap.first, trial);
    const Access& access = *swap.first.access;
    if (access.object == outputKey)
        return makeMessage("race.prints_first", first, second);
    if (access.object == lockLineKey)
        return makeMessage("race.locks_first", first, second);
    if (access.name.empty())
        return makeMessage("race.comes_first", first, second);
    if (!access.writes)
        return makeMessage("race.reads_first", first, second, access.name);
    return swap.second.access->writes
               ? makeMessage("race.changes_first", first, second, access.name)
               : makeMessage("race.writes_first", first, second, access.name);
}

std::optional<Message> describeRace(const Trial& own, const Trial& other) {
    const std::optional<Swap> here = findSwap(own.moves, other.moves);
    const std::optional<Swap> there = findSwap(other.moves, own.moves);
    if (there && (!here || interestOf(*there) > interestOf(*here)))
        return describeSwap({there->second, there->first}, other);
    return here ? std::optional(describeSwap(*here, own)) : std::nullopt;
}

} // namespace

std::vector<Message> explainOutcome(const std::vector<Outcome>& outcomes, std::size_t index) {
    const Trial& own = outcomes[index].shortest;
    const std::size_t otherIndex = std::min<std::size_t>(index == 0 ? 1 : 0, outcomes.size() - 1);
    const Trial& other = outcomes[otherIndex].shortest;
    std::vector<Message> sentences;
    if (own.ending->status != 0 || (own.output == other.output && otherIndex != index))
        sentences.push_back(describeEnding(*own.ending));
    if (own.output != other.output)
        sentences.push_back(describeOutput(own.output, other.output, otherIndex + 1));
    if (const std::optional<Message> race = describeRace(own, other))
        sentences.push_back(*race);
    return sentences;
}

} // namespace flowstep::search
