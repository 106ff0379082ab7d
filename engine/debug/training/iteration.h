#pragma once

#include "engine/debug/tracing/run_view.h"
#include "engine/debug/training/training.h"

namespace flowstep::checks {

/// Measures one run that trains. The loss and the rate are taken in each, and the rest only in a
/// sample of them, which gets sparser as the training goes on.
class Iteration {
public:
    /// Unless it is thorough, it takes only the loss and the norms of the weights, and seldom.
    Iteration(Training& training, const RunView& view, bool isThorough);

    /// The tensors that `take` must be offered.
    static Outputs tensorsNeededBy(const TrainingPlan& plan, bool isThorough);

    Training& training() const { return m_training; }
    std::int64_t number() const { return m_number; }
    bool isSampled() const { return m_isSampled; }
    /// Null until it is known, and if it cannot be had.
    const Tensor* loss() const { return m_loss.hasValue() ? &m_loss : nullptr; }
    /// The sum of its elements, which is what an optimizer lowers.
    std::optional<double> lossTotal() const;
    /// In a sampled iteration, for each variable an even sample of its elements before the update.
    const std::vector<double>& elementsOf(const Node& variable) const {
        return m_elements.at(&variable);
    }

    void take(Output tensor, const Tensor& value);
    /// Comes before each update. Tells whether that is the first.
    bool beginUpdates();
    /// Adds what it has found to the training.
    void end(std::int64_t step);

private:
    const Tensor* find(Output tensor) const;
    void computeLoss();
    void measureUpdate(const Update& update);

    Training& m_training;
    std::shared_ptr<const TrainingPlan> m_plan;
    const RunView& m_view;
    bool m_isThorough;
    std::int64_t m_number;
    bool m_isSampled;
    bool m_hasBegunUpdates = false;
    std::map<Output, Tensor> m_taken;
    Tensor m_loss;
    std::map<const Node*, std::vector<double>> m_elements;
};

/// Takes the norms that the variables have now.
void measureWeights(Training& training);

} // namespace flowstep::checks
