#include "engine/recording/recording.h"

#include "engine/protocol/wire.h"
#include "engine/recording/breakpoint_match.h"
#include "engine/recording/event_checks.h"
#include "engine/recording/itinerary.h"

#include <algorithm>

namespace flowstep {
namespace {

std::uint8_t bitOf(Stride stride) {
    return 1U << static_cast<unsigned>(stride);
}

std::uint8_t stridesArrivingAt(const event::StepEnded& step) {
    std::uint8_t bits = 0;
    for (const Stride stride :
         {Stride::AnyStep, Stride::Step, Stride::Line, Stride::Run, Stride::Notable})
        bits |= arrivesAt({stride, step.thread}, step) ? bitOf(stride) : 0;
    return bits;
}

} // namespace

Recording::Recording(std::size_t budget, std::int64_t diskBudget)
    : m_budget(budget), m_chunks(m_structure, diskBudget) {
    m_chunks.begin(m_live);
}

void Recording::append(const Event& event, std::string_view record) {
    checkEvent(event, m_live, *m_structure);
    if (!m_curves.fits(event))
        fail(ErrorCode::DataLoss, "A record of the run names a curve that does not exist.");
    const bool wasOpening = m_structure->isOpening();
    m_structure->apply(event, m_live.events + 1);
    m_live.apply(event, *m_structure);
    if (wasOpening) {
        if (!m_structure->isOpening())
            m_chunks.restart(m_live);
        m_openStepRecords.clear();
        return;
    }
    std::string encoded;
    if (record.empty()) {
        appendRecord(encoded, event);
        record = encoded;
    }
    m_chunks.append(record);
    m_history.note(event, m_live);
    m_curves.note(event, m_live.step + 1);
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
    m_marks.push_back({step->thread, stridesArrivingAt(*step),
                       static_cast<unsigned char>(trailByte(m_live.fingerprint))});
    reach(step->line, m_live.step);
    m_lastStepRecords.swap(m_openStepRecords);
    m_openStepRecords.clear();
    if (m_chunks.isLastFull()) {
        m_chunks.begin(m_live);
        keepToBudget();
    }
}

/// The recent chunks and the keyframes of the older ones each have a quarter of the budget, once
/// the marks and the history need the rest.
void Recording::keepToBudget() {
    while (bytesKept() > m_budget) {
        if (m_chunks.thinKeyframes(m_budget / 4) || m_chunks.spill(m_budget / 4))
            continue;
        // If the state itself is that large, dropping steps frees next to nothing.
        const bool wouldHelp = m_chunks.wantsToSpill(m_budget / 4) ||
                               bytesKept() - m_chunks.memoryBytes() > m_budget / 2;
        const StepNumber start = m_chunks.start();
        if (!wouldHelp || !m_chunks.dropOldest())
            return;
        m_marks.erase(m_marks.begin(), m_marks.begin() + (m_chunks.start() - start));
        m_history.dropBefore(firstStep());
    }
}

void Recording::setAside() {
    while (m_chunks.thinKeyframes(m_budget / 16) || m_chunks.spill(m_budget / 16)) {
    }
}

std::size_t Recording::bytesKept() const {
    return m_chunks.memoryBytes() + m_marks.size() * sizeof(Marks) + m_history.bytes();
}

StepNumber Recording::firstStep() const {
    return m_chunks.start() == 0 ? 0 : m_chunks.start() + 1;
}

std::optional<StepNumber> Recording::firstStepFrom(int line) const {
    const auto found = m_furthestLines.lower_bound(line);
    return found == m_furthestLines.end() ? std::nullopt : std::optional(found->second);
}

Recording::Sighting Recording::findHit(StepNumber from, bool goesBack,
                                       std::span<const Breakpoint> breakpoints) const {
    const ChunkList::Opened chunk = m_chunks.open(goesBack ? from - 1 : from + 1);
    State state = *chunk.keyframe;
    Sighting found{state.step + 1};
    const StepNumber last = goesBack ? from - 1 : lastStep();
    for (std::string_view records = *chunk.records; !records.empty() && state.step < last;) {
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
    const ChunkList::Opened chunk = m_chunks.open(step);
    State state = *chunk.keyframe;
    for (std::string_view records = *chunk.records; state.step < step;) {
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
    replay.detailSwitches = m_structure->detailSwitches;
    std::erase_if(replay.choices, [&](const event::Chosen& choice) { return choice.step >= step; });
    for (StepNumber kept = m_chunks.start() + 1; kept <= step; ++kept)
        replay.trail += static_cast<char>(marksOf(kept).trail);
    return replay;
}

const event::StepEnded& Recording::endOf(StepNumber step) const {
    if (step <= m_endsAfter || step > m_endsAfter + std::ssize(m_ends)) {
        const ChunkList::Opened chunk = m_chunks.open(step);
        m_endsAfter = chunk.keyframe->step;
        m_ends.clear();
        for (std::string_view records = *chunk.records; !records.empty();)
            if (const Event event = takeEvent(records).value();
                std::holds_alternative<event::StepEnded>(event))
                m_ends.push_back(std::get<event::StepEnded>(event));
    }
    return m_ends.at(step - m_endsAfter - 1);
}

/// It reads a chunk only if the marks and the plan leave the question open.
bool Recording::arrives(StepNumber step, const Move& move) const {
    const Marks& marks = marksOf(step);
    if (move.isOfOneThread() && marks.thread != move.thread)
        return false;
    if (!move.followsItinerary())
        return (marks.strides & bitOf(move.stride)) != 0 &&
               (move.depth == Move::anyDepth || arrivesAt(move, endOf(step)));
    const PlanId plan = m_history.planAt(move.thread, step);
    if (plan == noId || (marks.strides & bitOf(Stride::Step)) == 0)
        return false;
    const auto itinerary = m_structure->itineraryOf(plan);
    return (move.stride == Stride::Layer || itinerary->mayEnd(move)) &&
           (arrivesAt(move, endOf(step)) || itinerary->ends(move, endOf(step)));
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
