#include "engine/recording/history.h"

namespace flowstep {
namespace {

using namespace event;
using Phase = History::Phase;

template <class T>
std::size_t extend(std::deque<History::Change<T>>& list, StepNumber step, T value) {
    if (!list.empty() && list.back().step == step) {
        list.back().value = value;
        return 0;
    }
    list.push_back({step, value});
    return sizeof list.back();
}

Phase phaseOf(Activity activity) {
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

/// The last change before that step stays, as it still holds then.
void trim(auto& list, StepNumber step) {
    while (list.size() > 1 && list[1].step <= step)
        list.pop_front();
}

} // namespace

std::size_t History::note(const Event& event, const State& state) {
    const StepNumber step = state.step + 1;
    const auto noteDepth = [&](QueueId queue) {
        return extend(grownTo(depths, queue), step,
                      static_cast<float>(state.queues[queue].items.size()));
    };
    if (const auto* change = std::get_if<OpChanged>(&event)) {
        const bool isWait = change->state == OpState::Blocked || change->state == OpState::Woken;
        const ThreadState* thread = isWait ? state.threadOf(change->run) : nullptr;
        return thread ? extend(grownTo(lanes, thread->now.thread), step,
                               change->state == OpState::Blocked ? Phase::Blocked : Phase::Run)
                      : 0;
    }
    if (const auto* change = std::get_if<ThreadChanged>(&event))
        return extend(grownTo(lanes, change->thread), step, phaseOf(change->activity));
    if (const auto* started = std::get_if<ThreadStarted>(&event))
        return extend(grownTo(lanes, started->thread), step, Phase::Code);
    if (const auto* write = std::get_if<VariableWritten>(&event)) {
        const Tensor& head = write->value.head;
        const bool isNumber =
            head.size() == 1 && (isFloating(head.dtype()) || isInteger(head.dtype()));
        return isNumber ? extend(scalars[{write->session, write->variable}], step,
                                 static_cast<float>(head.toDouble()))
                        : 0;
    }
    if (const auto* taken = std::get_if<ItemTaken>(&event)) {
        const RecordedItem& item = state.queues[taken->queue].holdingOf(taken->by)->items.back();
        handOvers.push_back({item.enqueuedAt, step, item.enqueuedBy, taken->by.thread});
        return sizeof(HandOver) + noteDepth(taken->queue);
    }
    if (const auto* added = std::get_if<ItemEnqueued>(&event))
        return noteDepth(added->queue);
    if (const auto* opened = std::get_if<QueueOpened>(&event))
        return noteDepth(opened->queue);
    const auto* released = std::get_if<ItemsReleased>(&event);
    return released && released->fate == ItemFate::PutBack ? noteDepth(released->queue) : 0;
}

void History::dropBefore(StepNumber step) {
    for (Lane& lane : lanes)
        trim(lane, step);
    for (Series& series : depths)
        trim(series, step);
    for (auto& [variable, series] : scalars)
        trim(series, step);
    while (!handOvers.empty() && handOvers.front().takenAt < step)
        handOvers.pop_front();
}

} // namespace flowstep
