#pragma once

#include "engine/debug/tracing/backward_passes.h"
#include "engine/debug/tracing/graph_walks.h"

namespace flowstep::checks {

/// The write by which a run trains one variable.
struct Update {
    const Node* op = nullptr;
    const Node* variable = nullptr;
    Output applied;  ///< What the op takes, after any clipping or scaling.
    Output gradient; ///< As the backward pass gives it.
};

/// A product or convolution with trained weights, and what follows it.
struct Layer {
    const Node* weights = nullptr;
    const Node* op = nullptr;
    const Node* activation = nullptr; ///< A ReLU, sigmoid or tanh, or null.
    Nodes nodes;                      ///< From the op to the activation, with their variables.
    int unitAxis = -1;                ///< Of the activation.
    int layersAbove = 0;              ///< The most trained layers on a way from it to the loss.
};

/// What a plan trains, and how.
struct TrainingPlan {
    /// Null if the plan has no optimizer, and writes no gradient's work to a trainable variable.
    static std::shared_ptr<const TrainingPlan> of(const Plan& plan, const BackwardPasses& backward);

    std::vector<Update> updates; ///< One for each variable.
    Output loss;                 ///< It may be null, and need not be part of the plan.
    Output rate;                 ///< It may be null.
    OrderedNodes forward;        ///< What the loss and the gradients are computed from.
    OrderedNodes trained;        ///< The variables.
    std::vector<Layer> layers;
    Outputs flags; ///< The predicates of the conds.

    /// A run that fetches no loss computes only what the gradients need of it. This plan does the
    /// rest, and is fed tensors of the run.
    std::optional<Plan> restOfLoss;

    const Node& optimizer() const { return *updates.front().op; }
};

/// The layers among the forward ops, the oldest first.
std::vector<Layer> findLayers(const OrderedNodes& forward, const OrderedNodes& trained);

/// The variable that a product or a convolution takes as its weights, or null for any other op.
const Node* weightsOf(const Node& op);

} // namespace flowstep::checks
