#include "engine/recording/narrator.h"

#include "engine/recording/phrases.h"

namespace flowstep {

using namespace event;

namespace {

Sentences narrateThreadEnd(const Moment& moment) {
    const ThreadId thread = moment.state().lastStep.thread;
    Sentences sentences{{"thread.ends", {moment.threadLabel(thread)}}};
    for (const auto* change : moment.happened<CoordinatorChanged>())
        if (change->stoppedBy == thread && !change->error.empty())
            sentences.push_back({"coordinator.stopped_by_error", {change->error}});
    return sentences;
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
        sentences.push_back({"thread.moves", {moment.threadLabel(step.thread)}});
    return sentences;
}

Message needOf(const QueueState& queue, const Waiter& waiter) {
    const auto isDequeue = [](const Waiter& each) { return each.kind == WaiterKind::Dequeue; };
    const auto head =
        std::find_if(queue.waiters.begin(), queue.waiters.end(),
                     [&](const auto& each) { return isDequeue(each) == isDequeue(waiter); });
    const std::int64_t lacking = waiter.wanted - waiter.moved;
    const std::int64_t minimum = queue.opened.layout.minAfterDequeue;
    if (waiter.kind == WaiterKind::Close ||
        (head != queue.waiters.end() && head->actor != waiter.actor))
        return {"need.turn", {}};
    if (waiter.kind == WaiterKind::Enqueue)
        return counted("need.slots", lacking, {std::to_string(lacking)});
    if (waiter.moved > 0)
        return {"need.rest", {std::to_string(waiter.wanted), std::to_string(waiter.moved)}};
    if (minimum > 0 && !queue.isClosed)
        return {"need.minimum",
                {std::to_string(minimum + lacking), std::to_string(queue.items.size())}};
    return counted("need.items", lacking, {std::to_string(lacking)});
}

std::string briefText(const ValueSummary& value, int digits) {
    constexpr std::int64_t mostElements = 8;
    if (!value.hasValue() || isHandle(value.dtype) || value.shape.elementCount() <= mostElements)
        return valueText(value, mostElements, value.shape.empty() ? digits : std::min(digits, 4));
    return fmt::format("{}{}", value.dtype, value.shape);
}

std::string briefText(std::span<const ValueSummary> components, int digits) {
    const std::string text =
        listText(components, [&](const ValueSummary& value) { return briefText(value, digits); });
    return components.size() > 1 ? "(" + text + ")" : text;
}

std::string listText(const std::vector<std::string>& names) {
    constexpr std::size_t mostNames = 6;
    constexpr std::size_t longEnough = 70;
    std::string text;
    std::size_t count = 0;
    for (; count < std::min(names.size(), mostNames) && text.size() < longEnough; ++count)
        text += (count == 0 ? "" : ", ") + names[count];
    return names.size() > count ? text + ", …" : text;
}

Message counted(const std::string& id, std::int64_t count, std::vector<std::string> arguments) {
    return {id + (count == 1 ? ".one" : ".many"), std::move(arguments)};
}

} // namespace flowstep
