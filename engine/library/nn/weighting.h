#pragma once

#include "engine/library/nn/types.h"

// How losses and metrics line up labels, predictions and weights.
namespace flowstep::library {

/// An op that fails unless `weights` is a scalar, or has the rank of `values` and sizes that are 1
/// or the same. Where the static shapes already show a misfit, fails at once with ValueError.
const Node& checkWeights(Builder& b, const Operand& weights, const Operand& values);
/// The weights in the shape of `values`.
Output broadcastWeights(Builder& b, Output weights, Output values);

struct LabelledPredictions {
    Output labels;
    Output predictions;
};

/// Drops a last axis of size 1 from whichever has one axis too many. The predictions are meant to
/// have `rankDifference` more than the labels.
LabelledPredictions dropSpareAxis(Builder& b, const Operand& labels, const Operand& predictions,
                                  int rankDifference = 0);
/// Drops the last axis of weights that have one more than the labels.
Output dropSpareWeightAxis(Builder& b, const Operand& weights, Output labels);
/// Drops or adds a last axis, if that gives the weights the rank of `values`. A scalar stays one.
Output alignWeights(Builder& b, const Operand& weights, Output values);

} // namespace flowstep::library
