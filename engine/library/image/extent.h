#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

/// A number of pixels: known now, or a tensor. Arithmetic builds an op only where it has to.
class Extent {
public:
    Extent(Builder& b, Operand value) : m_builder(&b), m_value(std::move(value)) {}

    const Operand& operand() const { return m_value; }
    std::optional<std::int64_t> known() const;

    Extent operator+(const Extent& other) const;
    Extent operator-(const Extent& other) const;
    Extent operator-() const;
    /// Rounded down, and not below 0.
    Extent halfIfPositive() const;
    Extent atMost(const Extent& other) const;

    /// If both sides are known, a false claim fails with ValueError. Otherwise an Assert is added
    /// to `checks`.
    void requireAtLeast(const Extent& least, const std::string& message, Nodes& checks) const;
    void requireAtLeast(int least, const std::string& message, Nodes& checks) const;

private:
    Builder* m_builder;
    Operand m_value;
};

/// A vector of them: a constant if all are known.
Output stackExtents(Builder& b, const Operands& extents);

} // namespace flowstep::library
