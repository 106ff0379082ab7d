#include "engine/sketch/compounds.h"

#include "engine/graph/graph.h"
#include "engine/library/core/queues.h"
#include "engine/library/core/variables.h"
#include "engine/library/gradients/gradients.h"
#include "engine/library/math/random.h"
#include "engine/library/training/optimizer.h"
#include "engine/protocol/catalogue.h"

#include <unordered_set>

namespace flowstep::sketch {
namespace {

constexpr std::int64_t mostRunnerThreads = 64;

Part partOf(const Variable& variable) {
    return {.status = BlockStatus::Finished,
            .node = variable.handle.node,
            .outputs = {variable.snapshot, variable.handle, variable.initializer->output()},
            .variable = &variable};
}

Part buildVariable(const Assembly& assembly, const Block& block, Builder& b) {
    library::VariableOptions options{.name = block.name + "/",
                                     .isTrainable = block.setting<bool>("trainable")};
    if (block.inputs[0].empty())
        options.initialValue = block.setting<Tensor>("value");
    else
        options.initialValue = assembly.tensorAt(block.inputs[0][0]);
    if (!block.collections.empty()) {
        options.collections.emplace();
        for (const Membership& membership : block.collections)
            options.collections->push_back(membership.key);
    }
    return partOf(library::createVariable(b, options));
}

Part buildRandom(const Block& block, Builder& b) {
    const auto& shape = block.setting<PartialShape>("shape");
    if (!shape.isFullyKnown())
        throw Refusal(makeMessage("sketch.random_shape"));
    const bool isUniform = block.type == compound::uniform;
    const std::int64_t seed = block.setting<std::int64_t>("seed");
    const Output drawn = (isUniform ? library::randomUniform : library::randomNormal)(
        b, Tensor::fromInts(shape.dims()), block.setting<double>(isUniform ? "minval" : "mean"),
        block.setting<double>(isUniform ? "maxval" : "stddev"), block.setting<DType>("dtype"),
        seed == 0 ? library::Seed() : seed, block.name + "/");
    return {.status = BlockStatus::Finished, .node = drawn.node, .outputs = {drawn}};
}

Part buildRunner(const Assembly& assembly, const Block& block, Builder& b) {
    const Node& queue = *assembly.tensorAt(block.inputs[QueueArgument][0]).node;
    if (queue.role() != OpRole::Queue)
        throw Refusal(makeMessage("sketch.needs_queue", "queue", block.name, queue.name));
    const std::int64_t threads = block.setting<std::int64_t>("threads");
    if (threads < 1 || threads > mostRunnerThreads)
        throw Refusal(makeMessage("sketch.threads", mostRunnerThreads));
    QueueRunner runner{.endOfInput = {}};
    for (std::int64_t thread = 0; thread < threads; ++thread)
        for (const Node* op : assembly.opsAt(block.inputs[OpsArgument]))
            runner.enqueueOps.push_back(op);
    for (const Node* op : assembly.opsAt(block.inputs[CloseArgument]))
        runner.closeOp = op;
    for (const Node* op : assembly.opsAt(block.inputs[CancelArgument]))
        runner.cancelOp = op;
    for (const std::int64_t code : block.setting<Ints>("ends_on"))
        runner.endOfInput.push_back(static_cast<ErrorCode>(code));
    b.graph().addToCollection(collection::queueRunners,
                              &library::createQueueRunner(b, library::Queue::of(queue), runner));
    return {BlockStatus::Finished};
}

/// TensorFlow's defaults, but for the learning rate.
library::UpdateRule ruleOf(const std::string& optimizer, double rate) {
    const library::UpdateRule::Setting lr{"lr", "learning_rate", rate};
    if (optimizer == "Momentum")
        return {optimizer, {lr, {"momentum", "momentum", minimizeMomentum}}, {{"accum"}}};
    if (optimizer == "Adagrad")
        return {optimizer, {lr}, {{"accum", 0.1}}};
    if (optimizer == "RMSProp")
        return {
            optimizer,
            {lr, {"rho", "decay", 0.9}, {"momentum", "momentum", 0}, {"epsilon", "epsilon", 1e-10}},
            {{"ms", 1}, {"mom"}}};
    if (optimizer == "Adam")
        return {optimizer,
                {lr,
                 {"beta1", "beta1", 0.9, true},
                 {"beta2", "beta2", 0.999, true},
                 {"epsilon", "epsilon", 1e-8}},
                {{"m"}, {"v"}}};
    require(optimizer == "GradientDescent", "There is no optimizer named '{}'.", optimizer);
    return {optimizer, {{"alpha", "learning_rate", rate}}};
}

/// Blocks do not say which cond or loop they lie in, and gradients would have to know.
void refuseControlFlowBefore(const Node& loss) {
    std::unordered_set<const Node*> seen;
    for (Nodes pending{&loss}; !pending.empty();) {
        const Node& node = *pending.back();
        pending.pop_back();
        if (node.role() == OpRole::Merge || node.role() == OpRole::Switch)
            throw Refusal(makeMessage("sketch.minimize_flow", node.name));
        for (const Output input : node.inputs)
            if (seen.insert(input.node).second)
                pending.push_back(input.node);
    }
}

Part buildMinimize(const Assembly& assembly, const Block& block, Builder& b) {
    const Output loss = assembly.tensorAt(block.inputs[0][0]);
    refuseControlFlowBefore(*loss.node);
    const auto variables = b.graph().collected<const Variable*>(collection::trainableVariables);
    Outputs handles;
    for (const Variable* variable : variables)
        handles.push_back(variable->handle);
    const Gradients slopes = library::gradients(b, {loss}, handles, {.isGated = true});
    std::vector<library::Update> updates;
    for (std::size_t index = 0; index < variables.size(); ++index)
        if (slopes[index])
            updates.push_back({slopes[index], variables[index]});
    if (updates.empty())
        throw Refusal(makeMessage("sketch.nothing_to_train", loss.node->name));
    const library::UpdateRule rule =
        ruleOf(block.setting<std::string>("optimizer"), block.setting<double>("learning_rate"));
    return {.status = BlockStatus::Finished,
            .node = &library::applyGradients(b, rule, updates, block.name + "/")};
}

} // namespace

Part buildCompound(const Assembly& assembly, const Block& block, Graph& graph) {
    if (block.type == compound::shared)
        return partOf(*assembly.part(block.inputs[0][0].block).variable);
    Builder b(graph);
    if (block.type == compound::variable)
        return buildVariable(assembly, block, b);
    if (block.type == compound::runner)
        return buildRunner(assembly, block, b);
    const ControlDependencies after(b, assembly.opsAt(block.after));
    return block.type == compound::minimize ? buildMinimize(assembly, block, b)
                                            : buildRandom(block, b);
}

} // namespace flowstep::sketch
