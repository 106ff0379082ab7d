#include "engine/recording/narrator.h"

#include "engine/recording/phrases.h"

namespace flowstep {

using namespace event;

namespace {

Sentences narrateThreadEnd(const Moment& moment) {
    const ThreadId thread = moment.state().lastStep.thread;
    const std::string label = moment.threadLabel(thread);
    const auto error = moment.structure().threadErrors.find(thread);
    Sentences sentences{error == moment.structure().threadErrors.end()
                            ? makeMessage("thread.ends", label)
                            : makeMessage("thread.fails", label, error->second)};
    for (const auto* change : moment.happened<CoordinatorChanged>())
        if (change->stoppedBy == thread && !change->error.empty())
            sentences.push_back(makeMessage("coordinator.stopped_by_error", change->error));
    return sentences;
}

/// What a blocked op waits for, in a few words and in a whole sentence.
struct Need {
    Message label;
    Message sentence;
};

Need describeNeed(const QueueState& queue, const Waiter& waiter, const std::string& thread,
                  const std::string& op, const std::string& queueName) {
    const auto isDequeue = [](const Waiter& each) { return each.kind == WaiterKind::Dequeue; };
    const auto head =
        std::find_if(queue.waiters.begin(), queue.waiters.end(),
                     [&](const auto& each) { return isDequeue(each) == isDequeue(waiter); });
    const std::int64_t lacking = waiter.wanted - waiter.moved;
    const std::int64_t minimum = queue.opened.layout.minAfterDequeue;
    if (waiter.kind == WaiterKind::Close ||
        (head != queue.waiters.end() && head->actor != waiter.actor))
        return {makeMessage("need.turn"), makeMessage("blocked.need.turn", thread, op, queueName)};
    if (waiter.kind == WaiterKind::Enqueue && lacking == 1)
        return {makeMessage("need.slots.one"),
                makeMessage("blocked.need.slots.one", thread, op, queueName)};
    if (waiter.kind == WaiterKind::Enqueue)
        return {makeMessage("need.slots.many", lacking),
                makeMessage("blocked.need.slots.many", thread, op, queueName, lacking)};
    if (waiter.moved > 0)
        return {
            makeMessage("need.rest", waiter.wanted, waiter.moved),
            makeMessage("blocked.need.rest", thread, op, queueName, waiter.wanted, waiter.moved)};
    if (minimum > 0 && !queue.isClosed)
        return {makeMessage("need.minimum", minimum + lacking, queue.items.size()),
                makeMessage("blocked.need.minimum", thread, op, queueName, minimum + lacking,
                            queue.items.size())};
    if (lacking == 1)
        return {makeMessage("need.items.one"),
                makeMessage("blocked.need.items.one", thread, op, queueName)};
    return {makeMessage("need.items.many", lacking),
            makeMessage("blocked.need.items.many", thread, op, queueName, lacking)};
}

} // namespace

std::vector<Message> narrate(const Moment& moment) {
    if (moment.state().step == 0)
        return {};
    const StepEnded& step = moment.state().lastStep;
    Sentences sentences = step.kind == StepKind::Line          ? narrateLine(moment)
                          : step.kind == StepKind::ThreadEnded ? narrateThreadEnd(moment)
                          : step.kind == StepKind::RunTimedOut ? Sentences()
                                                               : narrateOp(moment);
    addConsequences(moment, sentences);
    if (sentences.empty())
        sentences.push_back(makeMessage("thread.moves", moment.threadLabel(step.thread)));
    return sentences;
}

Message needOf(const QueueState& queue, const Waiter& waiter) {
    return describeNeed(queue, waiter, {}, {}, {}).label;
}

Message blockedSentence(const QueueState& queue, const Waiter& waiter, const std::string& thread,
                        const std::string& op, const std::string& queueName) {
    return describeNeed(queue, waiter, thread, op, queueName).sentence;
}

std::string listText(const std::vector<std::string>& names) {
    constexpr std::size_t mostNames = 6;
    constexpr std::size_t longEnough = 70;
    std::string text;
    std::size_t count = 0;
    for (; count < std::min(names.size(), mostNames) && text.size() < longEnough; ++count)
        text += (count == 0 ? "" : ", ") + names[count];
    return names.size() > count ? fmt::format("{} (+{})", text, names.size() - count) : text;
}

} // namespace flowstep
