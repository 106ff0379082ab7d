#include "engine/runtime/run_services.h"

#include "engine/runtime/live_queue.h"
#include "engine/runtime/runtime.h"
#include "engine/runtime/value_observer.h"

#include <utility>

namespace flowstep {

using event::WaiterKind;

std::shared_ptr<Resource>& Run::Services::ownResource() {
    return m_run.session().resourceOf(m_node);
}

Philox& Run::Services::randomStream() {
    return m_run.session().randomStreamOf(m_node);
}

void Run::Services::noteWrite(VariableCell& variable) {
    m_run.session().noteWrite(variable, m_node);
}

void Run::Services::noteFirstRead(const std::string& path, bool hasRecord) {
    if (m_run.m_probe != nullptr)
        m_run.m_probe->firstRead(m_task.op, path, hasRecord);
}

void Run::Services::print(std::string_view text) {
    m_run.session().runtime().print(actor().thread, event::Stream::Error, text);
}

void Run::Services::printToOutput(std::string_view text) {
    m_run.session().runtime().print(actor().thread, event::Stream::Output, text);
}

std::shared_ptr<Resource> Run::Services::openQueue() {
    return m_run.session().openQueue(m_node);
}

bool Run::Services::enqueue(QueueResource& queue, std::vector<QueueItem> items) {
    if (std::exchange(m_resumed, {}) != nullptr)
        return true;
    const auto wait = newWait(WaiterKind::Enqueue);
    wait->wanted = std::ssize(items);
    wait->items = std::move(items);
    return submit(queue, wait);
}

std::optional<std::vector<QueueItem>> Run::Services::dequeue(QueueResource& queue,
                                                             std::int64_t count, Taking taking) {
    std::shared_ptr<Wait> wait = std::exchange(m_resumed, {});
    if (wait == nullptr) {
        wait = newWait();
        wait->wanted = count;
        wait->taking = taking;
        if (!submit(queue, wait))
            return std::nullopt;
    }
    if (ValueObserver* values = m_run.m_reports ? m_run.m_journal.values : nullptr)
        values->itemsTaken(wait->items);
    return std::move(wait->items);
}

bool Run::Services::dequeueInto(QueueResource& queue, std::vector<QueueItem>& inbox) {
    const auto wait = newWait();
    wait->wanted = 1;
    wait->inbox = &inbox;
    return submit(queue, wait);
}

bool Run::Services::closeQueue(QueueResource& queue, bool cancelsEnqueues) {
    if (cancelsEnqueues)
        static_cast<LiveQueue&>(queue).closeAndCancel(actor());
    return cancelsEnqueues || std::exchange(m_resumed, {}) != nullptr ||
           submit(queue, newWait(WaiterKind::Close));
}

std::optional<std::vector<Tensor>> Run::Services::callProgram(const std::string& token,
                                                              std::vector<Tensor> arguments) {
    if (const auto resumed = std::exchange(m_resumed, {}))
        return std::move(resumed->tensors);
    ProgramFunctions* functions = m_run.session().runtime().functions;
    require(functions != nullptr, "Only the program that built this op has its Python function.");
    if (m_run.m_thread == nullptr)
        return functions->callNow(token, std::move(arguments));
    const auto wait = newWait();
    wait->tensors = std::move(arguments);
    block(wait);
    functions->callLater(token, wait);
    return std::nullopt;
}

std::function<void()> Run::Services::suspend() {
    const auto wait = newWait();
    wait->isForData = true;
    block(wait);
    return [wait] { wait->end(); };
}

std::vector<Tensor> Run::Services::evaluate(const FunctionCall& call) {
    const std::shared_ptr<Run> inner = m_run.session().beginFunction(call, nullptr);
    while (inner->hasReadyOp())
        inner->step();
    if (!inner->isOver())
        inner->abort({Error(ErrorCode::Unimplemented, "What a one-shot iterator needs to make its "
                                                      "dataset cannot wait for a queue."),
                      nullptr});
    return inner->takeResults();
}

DatasetServices& Run::Services::datasets() {
    return m_run.session().datasets();
}

std::shared_ptr<Wait> Run::Services::newWait(WaiterKind kind) const {
    return std::make_shared<Wait>(
        Wait{.run = &m_run, .task = m_task, .actor = actor(), .kind = kind});
}

bool Run::Services::submit(QueueResource& queue, const std::shared_ptr<Wait>& wait) {
    static_cast<LiveQueue&>(queue).submit(*wait);
    if (wait->error)
        throw Error(*wait->error);
    if (!wait->isOver)
        block(wait);
    return wait->isOver;
}

void Run::Services::block(const std::shared_ptr<Wait>& wait) {
    wait->isBlocked = true;
    m_hasBlocked = true;
    m_run.m_waits.push_back(wait);
}

event::Actor Run::Services::actor() const {
    return {m_run.m_thread != nullptr ? m_run.m_thread->id() : mainThreadId, m_run.id(), m_node.id};
}

} // namespace flowstep
