#include "engine/ops/data/dataset.h"

#include "engine/ops/op_support.h"

namespace flowstep::data {
namespace {

/// A cursor calls those of its inputs, so a chain's length is paid for in stack.
constexpr int maxDepth = 1000;

} // namespace

Next Cursor::next(SessionServices& session) {
    Next element = m_step ? m_step(session) : Next();
    if (!element)
        m_step = nullptr;
    return element;
}

DatasetPtr datasetOf(const Tensor& handle) {
    return {handle.resource(), &handle.resourceAs<Dataset>()};
}

Dataset& setDataset(KernelContext& k, Opener open) {
    const auto dataset = std::make_shared<Dataset>();
    dataset->open = std::move(open);
    for (int input = 0; input < k.inputCount(); ++input)
        if (k.input(input).dtype() == DType::Variant)
            dataset->depth = std::max(dataset->depth, datasetOf(k.input(input))->depth + 1);
    require(dataset->depth <= maxDepth, "A dataset can be a chain of at most {} steps.", maxDepth);
    k.setOutput(0, Tensor::handle(dataset, DType::Variant));
    return *dataset;
}

void setTransformed(KernelContext& k, std::function<Next(Cursor&, SessionServices&)> step) {
    setDataset(k, [input = datasetOf(k.input(0)), step = std::move(step)](Tour& tour) {
        return Cursor([cursor = input->open(tour), step](SessionServices& session) mutable {
            return step(cursor, session);
        });
    });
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
            scalarShapes, kernel,      noGradient, OpRole::Stateful};
}

} // namespace flowstep::data
