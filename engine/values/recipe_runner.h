#pragma once

#include "engine/graph/graph.h"
#include "engine/graph/session_services.h"
#include "engine/values/parcel.h"

namespace flowstep {

/// Fires one node by itself, with no session, as its recipes say.
class RecipeRunner final : SessionServices {
public:
    /// Fails on an op that may not be computed again, and on attributes that do not suit it.
    RecipeRunner(const OpRegistry& registry, const std::string& type, Attrs attrs,
                 const Recipe& recipe);

    /// Whether its inputs are of the kinds and shapes that the node was built for.
    bool suits(const Recipe& recipe) const;

    /// Gives the values at the recipe's places. It writes to no input that anything else holds.
    std::vector<Tensor> run(const Recipe& recipe, std::vector<Tensor> inputs);

private:
    std::shared_ptr<Resource>& ownResource() override { return m_resource; }
    Philox& randomStream() override { return m_random; }
    void noteWrite(VariableCell& /*variable*/) override {}
    bool isResuming() const override { return false; }

    // The ops that need these have their outputs stored.
    [[noreturn]] void refuse() const;
    Philox& randomStreamOf(const Node& /*node*/) override { refuse(); }
    void print(std::string_view /*text*/) override { refuse(); }
    void printToOutput(std::string_view /*text*/) override { refuse(); }
    std::shared_ptr<Resource> openQueue() override { refuse(); }
    bool enqueue(QueueResource& /*queue*/, std::vector<QueueItem> /*items*/) override { refuse(); }
    std::optional<std::vector<QueueItem>> dequeue(QueueResource& /*queue*/, std::int64_t /*count*/,
                                                  bool /*acceptsFewer*/) override {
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
    std::vector<Tensor> evaluate(const Outputs& /*fetches*/,
                                 const std::vector<Feed>& /*feeds*/) override {
        refuse();
    }

    Graph m_graph; ///< The node, and one for each of its inputs.
    std::vector<RecipeInput> m_inputs;
    const Node* m_node = nullptr;
    std::shared_ptr<Resource> m_resource;
    Philox m_random{0, 0};
};

} // namespace flowstep
