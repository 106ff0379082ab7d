#pragma once

#include "engine/runtime/run.h"

namespace flowstep {

/// The session as one firing op sees it.
class Run::Services final : public SessionServices {
public:
    /// `resumed` is the op's wait, if that is over and the kernel is called again.
    Services(Run& run, const Dataflow::Task& task, std::shared_ptr<Wait> resumed)
        : m_run(run), m_task(task), m_node(*run.plan().ops[task.op].node),
          m_resumed(std::move(resumed)), m_isResuming(m_resumed != nullptr) {}

    bool hasBlocked() const { return m_hasBlocked; }

    std::shared_ptr<Resource>& ownResource() override;
    Philox& randomStream() override;
    void noteWrite(VariableCell& variable) override;
    void noteFirstRead(const std::string& path, bool hasRecord) override;
    void print(std::string_view text) override;
    void printToOutput(std::string_view text) override;
    bool isResuming() const override { return m_isResuming; }
    std::shared_ptr<Resource> openQueue() override;
    bool enqueue(QueueResource& queue, std::vector<QueueItem> items) override;
    std::optional<std::vector<QueueItem>> dequeue(QueueResource& queue, std::int64_t count,
                                                  Taking taking) override;
    bool dequeueInto(QueueResource& queue, std::vector<QueueItem>& inbox) override;
    bool closeQueue(QueueResource& queue, bool cancelsEnqueues) override;
    std::optional<std::vector<Tensor>> callProgram(const std::string& token,
                                                   std::vector<Tensor> arguments) override;
    std::function<void()> suspend() override;
    std::vector<Tensor> evaluate(const FunctionCall& call) override;
    DatasetServices& datasets() override;
    int thread() const override { return actor().thread; }

private:
    std::shared_ptr<Wait> newWait(event::WaiterKind kind = event::WaiterKind::Dequeue) const;
    /// Whether the queue served it at once.
    bool submit(QueueResource& queue, const std::shared_ptr<Wait>& wait);
    void block(const std::shared_ptr<Wait>& wait);
    event::Actor actor() const;

    Run& m_run;
    Dataflow::Task m_task;
    const Node& m_node;
    std::shared_ptr<Wait> m_resumed;
    bool m_isResuming;
    bool m_hasBlocked = false;
};

} // namespace flowstep
