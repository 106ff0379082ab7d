#pragma once

#include "engine/library/core/variables.h"

#include <map>

namespace flowstep::library {

/// Moves `average`, a variable, towards `value` by the share `1 - decay`. With `removesBias` it
/// keeps two more variables, to make up for having started at zero.
Assignment assignMovingAverage(Builder& b, const Operand& average, const Operand& value,
                               const Operand& decay, bool removesBias = true,
                               const Name& name = {});

/// `tf.train.ExponentialMovingAverage`. It serves one graph.
class MovingAverages {
public:
    MovingAverages(std::string name, bool removesBias)
        : m_name(std::move(name)), m_removesBias(removesBias) {}

    /// The op that updates the average of each variable or tensor. The averages of variables start
    /// at their initial values, and others at zero. With `updateCount`, the decay is less at first.
    const Node& apply(Builder& b, const Operands& values, const Operand& decay,
                      const std::optional<Operand>& updateCount = {});
    /// Null before `apply`.
    const Variable* averageOf(const Operand& value) const;

private:
    const Variable& createAverage(Builder& b, const Operand& value) const;

    std::string m_name;
    bool m_removesBias;
    std::map<Output, const Variable*> m_averages;
};

} // namespace flowstep::library
