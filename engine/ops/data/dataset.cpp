#include "engine/ops/data/dataset.h"

#include "engine/graph/signature.h"
#include "engine/ops/data/stage_buffer.h"
#include "engine/ops/op_support.h"

namespace flowstep::data {
namespace {

/// A cursor calls those of its inputs, so a chain's length is paid for in stack.
constexpr int maxDepth = 1000;

/// Counts, sizes and other settings are scalars.
Shapes datasetShape(const ShapeContext& c) {
    int input = 0;
    for (const ArgumentSpec& argument : c.node().op->inputs) {
        if (!argument.isList && argument.name != "filenames" && argument.name != "optimizations")
            require(c.input(input).rank() <= 0, "{} must be a scalar, not of shape {}.",
                    argument.name, c.input(input));
        input += static_cast<int>(argument.count(c.node().attrs));
    }
    return scalarShapes(c);
}

} // namespace

Next Cursor::next(Puller& puller) {
    Next element = m_step ? m_step(puller) : Next();
    if (!element && !puller.isWaiting())
        m_step = nullptr;
    return element;
}

void IteratorState::reportStages(int thread) {
    for (const auto& stage : std::exchange(endedStages, {}))
        stage->report({}, INT64_MAX, thread);
    for (StageBuffer* stage : recordedStages)
        stage->report(thread);
}

Pass Pass::branch(std::int64_t index) const {
    Pass inner = nested(index);
    if (iterator->isOptimized && copy == branches)
        inner.copy = inner.branches;
    return inner;
}

Pass Pass::nested(std::int64_t index) const {
    Pass inner = *this;
    inner.branches.push_back(index);
    return inner;
}

DatasetPtr datasetOf(const Tensor& handle) {
    return {handle.resource(), &handle.resourceAs<Dataset>()};
}

Dataset& setDataset(KernelContext& k, Opener open) {
    k.validate();
    const auto dataset = std::make_shared<Dataset>();
    dataset->open = std::move(open);
    for (int input = 0; input < k.inputCount(); ++input) {
        // The variants that carry a sparse tensor are no scalars.
        if (k.input(input).dtype() != DType::Variant || k.input(input).rank() > 0)
            continue;
        const DatasetPtr source = datasetOf(k.input(input));
        dataset->depth = std::max(dataset->depth, source->depth + 1);
        dataset->callsFunctions |= source->callsFunctions;
        dataset->hasEffects |= source->hasEffects;
    }
    require(dataset->depth <= maxDepth, "A dataset can be a chain of at most {} steps.", maxDepth);
    k.setOutput(0, Tensor::handle(dataset, DType::Variant));
    return *dataset;
}

void setTransformed(KernelContext& k, std::function<Next(Cursor&, Puller&)> step) {
    setDataset(k, [input = datasetOf(k.input(0)), step = std::move(step)](const Pass& pass) {
        return Cursor([cursor = input->open(pass), step](Puller& puller) mutable {
            return step(cursor, puller);
        });
    });
}

void setUnchanged(KernelContext& k) {
    k.validate();
    forwardFirstInput(k);
}

std::int64_t checkedParallelism(const KernelContext& k, int input) {
    const std::int64_t count = k.input(input).toInt();
    require(count > 0 || count == -1, "num_parallel_calls must be above 0, or AUTOTUNE, not {}.",
            count);
    return count;
}

Element inputsFrom(const KernelContext& k, int first, std::size_t count) {
    Element tensors;
    while (tensors.size() < count)
        tensors.push_back(k.input(first++));
    return tensors;
}

OpDef datasetOp(std::string_view type, std::string_view explanation, std::string_view signature,
                void (*kernel)(KernelContext&), std::string_view attributes) {
    return {type,         explanation, signature,  attributes,
            datasetShape, kernel,      noGradient, OpRole::Stateful};
}

} // namespace flowstep::data
