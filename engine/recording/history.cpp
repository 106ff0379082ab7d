#include "engine/recording/history.h"

#include <algorithm>

namespace flowstep {
namespace {

using namespace event;

History::Phase phaseOf(Activity activity) {
    using Phase = History::Phase;
    switch (activity) {
    case Activity::Ready:
        return Phase::Code;
    case Activity::InRun:
        return Phase::Run;
    case Activity::Ended:
    case Activity::Idle:
        return Phase::Absent;
    default:
        return Phase::Waiting;
    }
}

} // namespace

template <class T>
void History::extend(std::deque<Change<T>>& list, StepNumber step, T value) {
    if (!list.empty() && list.back().step == step) {
        list.back().value = value;
    } else {
        list.push_back({step, value});
        m_bytes += sizeof list.back();
    }
}

/// The last change before that step stays, as it still holds then.
void History::trim(auto& list, StepNumber step) {
    for (; list.size() > 1 && list[1].step <= step; list.pop_front())
        m_bytes -= sizeof list.front();
}

void History::note(const Event& event, const State& state) {
    const StepNumber step = state.step + 1;
    const auto noteDepth = [&](QueueId queue) {
        extend(grownTo(depths, queue), step, static_cast<double>(state.queues[queue].size()));
    };
    if (const auto* change = std::get_if<OpChanged>(&event)) {
        const bool isWait = change->state == OpState::Blocked || change->state == OpState::Woken;
        if (const ThreadState* thread = isWait ? state.threadOf(change->run) : nullptr)
            extend(grownTo(lanes, thread->now.thread), step,
                   change->state == OpState::Blocked ? Phase::Blocked : Phase::Run);
    } else if (const auto* change = std::get_if<ThreadChanged>(&event)) {
        extend(grownTo(lanes, change->thread), step, phaseOf(change->activity));
    } else if (const auto* started = std::get_if<ThreadStarted>(&event)) {
        extend(grownTo(lanes, started->thread), step, Phase::Code);
    } else if (const auto* began = std::get_if<RunBegan>(&event)) {
        if (auto& list = grownTo(plans, began->thread);
            list.empty() || list.back().value != began->plan)
            extend(list, step, began->plan);
    } else if (const auto* ended = std::get_if<RunEnded>(&event)) {
        if (state.threadOf(ended->run)->now.thread == mainThreadId)
            extend(runEnds, step, static_cast<double>(state.mainRunCount));
    } else if (const auto* write = std::get_if<VariableWritten>(&event)) {
        const Tensor& head = write->value.head;
        if (head.size() == 1 && (isFloating(head.dtype()) || isInteger(head.dtype())))
            extend(scalars[{write->session, write->variable}], step, head.toDouble());
    } else if (const auto* taken = std::get_if<ItemTaken>(&event)) {
        const RecordedItem& item = state.queues[taken->queue].holdingOf(taken->by)->items.back();
        handOvers.push_back({item.enqueuedAt, step, item.enqueuedBy, taken->by.thread});
        m_bytes += sizeof(HandOver);
        noteDepth(taken->queue);
    } else if (const auto* added = std::get_if<ItemEnqueued>(&event)) {
        noteDepth(added->queue);
    } else if (const auto* stage = std::get_if<StageChanged>(&event)) {
        noteDepth(stage->queue);
    } else if (const auto* opened = std::get_if<QueueOpened>(&event)) {
        noteDepth(opened->queue);
    } else if (const auto* released = std::get_if<ItemsReleased>(&event);
               released != nullptr && released->fate == ItemFate::PutBack) {
        noteDepth(released->queue);
    }
}

PlanId History::planAt(ThreadId thread, StepNumber step) const {
    if (thread >= std::ssize(plans))
        return noId;
    const auto after = std::ranges::upper_bound(plans[thread], step, {}, &Change<PlanId>::step);
    return after == plans[thread].begin() ? noId : std::prev(after)->value;
}

void History::dropBefore(StepNumber step) {
    for (auto& list : plans)
        trim(list, step);
    for (Lane& lane : lanes)
        trim(lane, step);
    for (Series& series : depths)
        trim(series, step);
    for (auto& [variable, series] : scalars)
        trim(series, step);
    trim(runEnds, step);
    for (; !handOvers.empty() && handOvers.front().takenAt < step; handOvers.pop_front())
        m_bytes -= sizeof(HandOver);
}

} // namespace flowstep
