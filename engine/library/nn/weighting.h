#pragma once

#include "engine/graph/builder.h"

// How losses and metrics line up labels, predictions and weights.
namespace flowstep::library {

/// An op that fails unless `weights` is a scalar, or has the rank of `values` and sizes that are 1
/// or the same. Where the static shapes already show a misfit, fails at once with ValueError.
const Node& checkWeights(Builder& b, const Operand& weights, Output values);
/// The weights in the shape of `values`.
Output broadcastWeights(Builder& b, Output weights, Output values);

/// Drops a last axis of size 1 from whichever has one axis too many. The predictions are meant to
/// have `rankDifference` more than the labels.
void dropSpareAxis(Builder& b, Output& labels, Output& predictions, int rankDifference = 0);

} // namespace flowstep::library
