#pragma once

#include "engine/graph/session_services.h"

namespace flowstep {

/// For an op that fires once more, apart from any run. It can reach no queue, stream or program.
class DetachedServices : public SessionServices {
private:
    [[noreturn]] static void refuse() {
        fail(ErrorCode::FailedPrecondition, "This op can fire only within a run.");
    }

    void noteWrite(VariableCell& /*variable*/) override {}
    void noteFirstRead(const std::string& /*path*/, bool /*hasRecord*/) override {}
    bool isResuming() const override { return false; }

    void print(std::string_view /*text*/) override { refuse(); }
    void printToOutput(std::string_view /*text*/) override { refuse(); }
    std::shared_ptr<Resource> openQueue() override { refuse(); }
    bool enqueue(QueueResource& /*queue*/, std::vector<QueueItem> /*items*/) override { refuse(); }
    std::optional<std::vector<QueueItem>> dequeue(QueueResource& /*queue*/, std::int64_t /*count*/,
                                                  Taking /*taking*/) override {
        refuse();
    }
    bool dequeueInto(QueueResource& /*queue*/, std::vector<QueueItem>& /*inbox*/) override {
        refuse();
    }
    bool closeQueue(QueueResource& /*queue*/, bool /*cancelsEnqueues*/) override { refuse(); }
    std::optional<std::vector<Tensor>> callProgram(const std::string& /*token*/,
                                                   std::vector<Tensor> /*arguments*/) override {
        refuse();
    }
    std::function<void()> suspend() override { refuse(); }
    std::vector<Tensor> evaluate(const FunctionCall& /*call*/) override { refuse(); }
    DatasetServices& datasets() override { refuse(); }
    int thread() const override { refuse(); }
};

} // namespace flowstep
