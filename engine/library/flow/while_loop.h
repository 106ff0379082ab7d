#pragma once

#include "engine/graph/builder.h"

#include <functional>

namespace flowstep::library {

struct LoopOptions {
    /// One per variable, if any. By default each keeps the static shape that it starts with.
    std::vector<std::optional<PartialShape>> shapeInvariants;
    std::int64_t parallelIterations = 10;
    bool allowsGradients = true;
    std::optional<Operand> maximumIterations;
};

using LoopTest = std::function<Operand(const Outputs& variables)>;
using LoopBody = std::function<Outputs(const Outputs& variables)>;

/// `tf.while_loop` on a flat list. Each function is called once, to build the loop. A TensorArray
/// goes round as its flow.
Outputs whileLoop(Builder& b, const LoopTest& test, const LoopBody& body, const Operands& initial,
                  const LoopOptions& options = {}, const Name& name = {});

} // namespace flowstep::library
