// What the type of an op says about the layer that it belongs to.
#pragma once

#include "engine/protocol/build_events.h"

namespace flowstep {

enum class OpKind : std::uint8_t {
    Other,
    Convolution,
    Product, ///< Of matrices.
    Lookup,
    Cell, ///< A recurrent cell in one op.
    Bias,
    Normalization,
    Pooling,
    Activation,
    Softmax,
    Loss,
    Verdict, ///< Turns scores into classes or hits.
    Sum,
    Concatenation,
    Layout,  ///< Gives the same elements in another order or shape.
    Measure, ///< Tells of a tensor's shape, and not of its values.
    Gradient,
    Service, ///< Saves, restores, summarises or checks.
};

OpKind kindOfOp(const event::NodeAdded& node);

/// Whether an op of that kind makes a layer, if it has weights.
inline bool appliesWeights(OpKind kind) {
    return OpKind::Convolution <= kind && kind <= OpKind::Cell;
}

/// The text of an attribute, without quotes. Empty if it has none.
std::string_view attributeOf(const event::NodeAdded& node, std::string_view name);

/// Without the calls that TensorFlow 2 wraps round a model, which tell a reader nothing.
std::string_view withoutOuterCalls(std::string_view name);

/// Flowstep lacks it, and has the user's own TensorFlow compute it.
bool isBorrowed(const event::NodeAdded& node);

/// A stage of a dataset, or the op that starts an iterator on one.
bool isDatasetOp(const event::NodeAdded& node);
/// Whether it takes the next elements of a queue, a reader or a dataset.
bool takesInput(const event::NodeAdded& node);

} // namespace flowstep
