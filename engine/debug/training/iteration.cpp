#include "engine/debug/training/iteration.h"

#include "engine/runtime/session.h"
#include "engine/tensor/statistics.h"

#include <algorithm>
#include <cmath>

namespace flowstep::checks {
namespace {

/// A thorough training of n iterations has about 4√n samples, and any other log₂ n.
bool isDue(std::int64_t number, std::int64_t lastSampled, bool isThorough) {
    const std::int64_t gap = number - lastSampled;
    return isThorough ? 4 * gap * gap >= lastSampled || number <= 12 : gap >= lastSampled;
}

std::vector<double> sampleOf(const Tensor& tensor) {
    constexpr std::int64_t mostElements = 2048;
    // Steps of the golden ratio fall in with the length of no axis.
    constexpr double goldenStep = 0.6180339887498949;
    const std::int64_t size = isReal(tensor.dtype()) ? tensor.size() : 0;
    std::vector<std::int64_t> places(std::min(size, mostElements));
    double position = 0;
    for (std::int64_t index = 0; index < std::ssize(places); ++index) {
        places[index] = size <= mostElements ? index : static_cast<std::int64_t>(position * size);
        position += position + goldenStep < 1 ? goldenStep : goldenStep - 1;
    }
    std::vector<double> elements(places.size());
    if (size > 0)
        gatherReals(tensor, places, elements);
    return elements;
}

/// Infinite if an element is not finite.
double normOf(const Tensor& tensor) {
    const Statistics& statistics = *cachedStatisticsOf(tensor);
    return statistics.nans + statistics.infinities > 0 ? HUGE_VAL : statistics.norm;
}

} // namespace

Iteration::Iteration(Training& training, const RunView& view, bool isThorough)
    : m_training(training), m_plan(training.plan), m_view(view), m_isThorough(isThorough),
      m_number(training.iterations + 1),
      m_isSampled(isDue(m_number, training.sampledIteration, isThorough)) {
    const Outputs& fed = view.run.plan().signature.feeds;
    for (std::size_t index = 0; index < fed.size(); ++index) {
        take(fed[index], view.feeds[index]);
        training.fed.insert(fed[index].node);
    }
}

Outputs Iteration::tensorsNeededBy(const TrainingPlan& plan, bool isThorough) {
    Outputs tensors = plan.restOfLoss ? plan.restOfLoss->signature.feeds : Outputs();
    tensors.insert(tensors.end(), {plan.loss, plan.rate});
    if (isThorough) {
        tensors.insert(tensors.end(), plan.flags.begin(), plan.flags.end());
        for (const Update& update : plan.updates)
            tensors.push_back(update.gradient);
        for (const Layer& layer : plan.layers)
            if (layer.activation != nullptr)
                tensors.push_back(layer.activation->inputs[0]);
    }
    std::erase(tensors, Output());
    return tensors;
}

void Iteration::take(Output tensor, const Tensor& value) {
    if (!value.hasValue())
        return;
    if (tensor == m_plan->loss)
        m_loss = value;
    if (tensor == m_plan->rate && value.size() == 1) {
        m_training.firstRate = m_training.rate ? m_training.firstRate : value.toDouble();
        m_training.rate = value.toDouble();
    }
    const auto isNeededForLoss = [&] {
        return m_isThorough && m_plan->restOfLoss &&
               std::ranges::binary_search(m_plan->restOfLoss->signature.feeds, tensor, std::less());
    };
    if (m_isSampled || isNeededForLoss())
        m_taken[tensor] = value;
}

const Tensor* Iteration::find(Output tensor) const {
    const auto found = m_taken.find(tensor);
    return found != m_taken.end() ? &found->second : nullptr;
}

std::optional<double> Iteration::lossTotal() const {
    if (!m_loss.hasValue())
        return std::nullopt;
    if (m_loss.size() == 1)
        return m_loss.toDouble();
    return isAllFinite(m_loss) ? statisticsOf(m_loss).mean * static_cast<double>(m_loss.size())
                               : std::nan("");
}

bool Iteration::beginUpdates() {
    if (std::exchange(m_hasBegunUpdates, true))
        return false;
    if (m_plan->restOfLoss && (m_isSampled || m_isThorough))
        computeLoss();
    if (m_isSampled)
        measureWeights(m_training);
    if (m_isSampled && m_isThorough)
        for (const Node* variable : m_plan->trained)
            m_elements[variable] = sampleOf(m_training.session->valueOf(*variable));
    return true;
}

void Iteration::computeLoss() {
    std::vector<Tensor> feeds;
    for (const Output tensor : m_plan->restOfLoss->signature.feeds) {
        if (find(tensor) == nullptr)
            return;
        feeds.push_back(*find(tensor));
    }
    m_loss = tensorOf(m_view.trail.follow(*m_plan->restOfLoss, feeds, [](auto&&...) {}).front());
}

void Iteration::end(std::int64_t step) {
    m_number = ++m_training.iterations; // Another thread may have trained meanwhile.
    if (const std::optional<double> total = lossTotal())
        m_training.loss.add(m_number, *total);
    // An update within a cond may have been skipped.
    m_isSampled &= m_hasBegunUpdates;
    if (!m_isSampled)
        return;
    if (m_isThorough) {
        for (const Update& update : m_plan->updates)
            measureUpdate(update);
        for (const Layer& layer : m_plan->layers)
            if (const Tensor* input =
                    layer.activation ? find(layer.activation->inputs[0]) : nullptr)
                m_training.units[layer.weights].observe(layer, *input);
        for (const Output flag : m_plan->flags)
            if (const Tensor* value = find(flag); value != nullptr && value->size() == 1)
                m_training.flags[&originOf(flag)] |= value->item<bool>();
    }
    m_training.sampledIteration = m_number;
    m_training.sampledStep = step;
    ++m_training.sampleCount;
}

void Iteration::measureUpdate(const Update& update) {
    WeightRecord& record = m_training.weights[update.variable];
    const Tensor* gradient = find(update.gradient);
    record.gradientNorm = gradient != nullptr ? normOf(*gradient) : 0;
    record.gradientSum += record.gradientNorm;
    const std::vector<double>& before = elementsOf(*update.variable);
    const std::vector<double> after = sampleOf(m_training.session->valueOf(*update.variable));
    double change = 0;
    double size = 0;
    for (std::size_t index = 0; index < std::min(before.size(), after.size()); ++index) {
        change += (after[index] - before[index]) * (after[index] - before[index]);
        size += before[index] * before[index];
    }
    record.updateRatio = change == 0 ? 0 : size == 0 ? 1 : std::sqrt(change / size);
    record.movement +=
        record.updateRatio * static_cast<double>(m_number - m_training.sampledIteration);
}

void measureWeights(Training& training) {
    for (const Node* variable : training.plan->trained) {
        const Tensor value = training.session->valueOf(*variable);
        const double norm = value.hasValue() ? normOf(value) : 0;
        const auto [entry, isNew] = training.weights.try_emplace(variable);
        if (isNew)
            entry->second.firstNorm = norm;
        if (std::isfinite(norm))
            entry->second.norm = norm;
    }
}

} // namespace flowstep::checks
