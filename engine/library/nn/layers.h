#pragma once

#include "engine/library/core/random_seed.h"
#include "engine/library/nn/convolution.h"
#include "engine/library/nn/types.h"

// What the layers of `tf.layers` compute, given their variables. All build in the open scope.
namespace flowstep::library {

/// Multiplies the last axis of `x` by a matrix.
Output denseProduct(Builder& b, Output x, const Operand& kernel);
Output convolutionLayer(Builder& b, Output x, const Variable& kernel, const Sliding& sliding);
/// Works out the size of the larger images. `sliding` has two strides.
Output transposedConvolutionLayer(Builder& b, Output x, const Variable& kernel,
                                  const Sliding& sliding);
/// Keeps the first axis and joins the others.
Output flatten(Builder& b, Output x, bool hasChannelsFirst = false);
Output dropoutLayer(Builder& b, Output x, const Operand& rate, const Operand& isTraining,
                    const MaybeOperand& noiseShape, Seed seed);
/// Normalises each example over `axes`.
Output layerNormalization(Builder& b, Output x, const Ints& axes, const MaybeOperand& offset,
                          const MaybeOperand& scale, double epsilon);

/// A cond, or just the one branch if the flag is known before a run.
Outputs byPhase(Builder& b, const Operand& isTraining, const std::function<Outputs()>& training,
                const std::function<Outputs()>& inference);
std::optional<bool> knownPhase(const Operand& isTraining);

} // namespace flowstep::library
