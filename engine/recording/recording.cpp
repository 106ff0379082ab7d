#include "engine/recording/recording.h"

#include "engine/protocol/wire.h"
#include "engine/recording/breakpoint_match.h"
#include "engine/recording/event_checks.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr std::size_t smallestChunk = std::size_t{64} << 10;

std::uint8_t bitOf(Stride stride) {
    return 1U << static_cast<unsigned>(stride);
}

std::uint8_t stridesArrivingAt(const event::StepEnded& step, ThreadId thread) {
    std::uint8_t bits = 0;
    for (const Stride stride :
         {Stride::AnyStep, Stride::Step, Stride::Line, Stride::Run, Stride::Notable})
        bits |= arrivesAt({stride, thread}, step) ? bitOf(stride) : 0;
    return bits;
}

} // namespace

Recording::Recording(std::size_t budget) : m_budget(budget) {
    startChunk();
}

void Recording::append(const Event& event, std::string_view record) {
    checkEvent(event, m_live, *m_structure);
    const bool wasOpening = m_structure->isOpening();
    m_structure->apply(event, m_live.events + 1);
    m_live.apply(event, *m_structure);
    if (wasOpening) {
        m_chunks.back().keyframe = m_live;
        m_chunks.back().records.clear();
        m_openStepRecords.clear();
        return;
    }
    std::string encoded;
    if (record.empty()) {
        appendRecord(encoded, event);
        record = encoded;
    }
    Chunk& chunk = m_chunks.back();
    chunk.records += record;
    const std::size_t historyBytes = m_history.note(event, m_live);
    chunk.historyBytes += historyBytes;
    m_bytesKept += record.size() + historyBytes;
    m_stopCount += std::holds_alternative<event::Stopped>(event);

    const auto reach = [this](SourceLine line, StepNumber step) {
        if (line.file == 0 &&
            (m_furthestLines.empty() || line.line > m_furthestLines.rbegin()->first))
            m_furthestLines[line.line] = step;
    };
    if (const auto* change = std::get_if<event::ThreadChanged>(&event))
        reach(change->line, m_live.step + 1);
    const auto* step = std::get_if<event::StepEnded>(&event);
    if (!step) {
        m_openStepRecords += record;
        return;
    }
    m_arrivals.push_back({step->thread, stridesArrivingAt(*step, step->thread),
                          stridesArrivingAt(*step, step->thread + 1),
                          trailByte(m_live.fingerprint)});
    m_bytesKept += sizeof(Arrivals);
    reach(step->line, m_live.step);
    m_lastStepRecords.swap(m_openStepRecords);
    m_openStepRecords.clear();
    // So keyframes take half of the budget at most, however large the state.
    if (chunk.records.size() >= std::max(smallestChunk, chunk.keyframeBytes))
        startChunk();
}

void Recording::startChunk() {
    if (!m_chunks.empty())
        m_chunks.back().records.shrink_to_fit();
    m_chunks.push_back({m_live, m_live.footprint(), {}});
    m_bytesKept += m_chunks.back().keyframeBytes;
    while (m_bytesKept > m_budget && m_chunks.size() > 2) {
        const Chunk& oldest = m_chunks.front();
        const StepNumber steps = m_chunks[1].keyframe.step - oldest.keyframe.step;
        m_bytesKept -= oldest.keyframeBytes + oldest.historyBytes + oldest.records.size() +
                       steps * sizeof(Arrivals);
        m_arrivals.erase(m_arrivals.begin(), m_arrivals.begin() + steps);
        m_chunks.pop_front();
        m_history.dropBefore(firstStep());
    }
}

StepNumber Recording::firstStep() const {
    const StepNumber keyframe = m_chunks.front().keyframe.step;
    return keyframe == 0 ? 0 : keyframe + 1;
}

const Recording::Chunk& Recording::chunkOf(StepNumber step) const {
    return *(std::partition_point(m_chunks.begin() + 1, m_chunks.end(),
                                  [&](const Chunk& chunk) { return chunk.keyframe.step < step; }) -
             1);
}

std::optional<StepNumber> Recording::firstStepFrom(int line) const {
    const auto found = m_furthestLines.lower_bound(line);
    return found == m_furthestLines.end() ? std::nullopt : std::optional(found->second);
}

Recording::Sighting Recording::findHit(StepNumber from, bool goesBack,
                                       std::span<const Breakpoint> breakpoints) const {
    const Chunk& chunk = chunkOf(goesBack ? from - 1 : from + 1);
    State state = chunk.keyframe;
    Sighting found{chunk.keyframe.step + 1};
    const StepNumber last = goesBack ? from - 1 : lastStep();
    for (std::string_view records = chunk.records; !records.empty() && state.step < last;) {
        const StepNumber step = state.step + 1;
        const Event event = takeEvent(records).value();
        state.apply(event, *m_structure);
        for (int index = 0; index < breakpoints.size() && (goesBack || step > from); ++index)
            if (hits(event, breakpoints[index], state, *m_structure))
                found = {step, index};
        if (!goesBack && found.breakpoint != noId)
            return found;
    }
    return goesBack ? found : Sighting{state.step};
}

Moment Recording::momentAt(StepNumber step) const {
    step = std::max(step, firstStep());
    std::vector<Event> stepEvents;
    if (step >= lastStep()) {
        for (std::string_view records = m_lastStepRecords; !records.empty();)
            stepEvents.push_back(takeEvent(records).value());
        return {m_structure, m_live, std::move(stepEvents)};
    }
    const Chunk& chunk = chunkOf(step);
    State state = chunk.keyframe;
    for (std::string_view records = chunk.records; state.step < step;) {
        Event event = takeEvent(records).value();
        state.apply(event, *m_structure);
        if (state.step == step - 1 && !std::holds_alternative<event::StepEnded>(event))
            stepEvents.push_back(std::move(event));
    }
    return {m_structure, std::move(state), std::move(stepEvents)};
}

ReplayScript Recording::replayTo(StepNumber step) const {
    ReplayScript replay{step, m_structure->choices, m_structure->clockReadings};
    replay.clockMoves = m_structure->clockMoves;
    std::erase_if(replay.choices, [&](const event::Chosen& choice) { return choice.step >= step; });
    for (StepNumber kept = 0; kept < step - m_chunks.front().keyframe.step; ++kept)
        replay.trail += m_arrivals[kept].trail;
    return replay;
}

bool Recording::arrives(StepNumber step, const Move& move) const {
    const Arrivals& arrivals = m_arrivals[step - m_chunks.front().keyframe.step - 1];
    return (arrivals.thread == move.thread ? arrivals.own : arrivals.others) & bitOf(move.stride);
}

std::optional<StepNumber> Recording::findAfter(StepNumber from, const Move& move) const {
    for (StepNumber step = std::max(from + 1, firstStep()); step <= lastStep(); ++step)
        if (arrives(step, move))
            return step;
    return std::nullopt;
}

std::optional<StepNumber> Recording::findBefore(StepNumber from, const Move& move) const {
    const StepNumber first = std::max<StepNumber>(firstStep(), 1);
    for (StepNumber step = std::min(from - 1, lastStep()); step >= first; --step)
        if (arrives(step, move))
            return step;
    return std::nullopt;
}

} // namespace flowstep
