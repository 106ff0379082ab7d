#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

/// A number of pixels: known now, or a tensor. Arithmetic builds an op only where it has to.
class PixelCount {
public:
    /// Fails with TypeError on a number that is not whole.
    PixelCount(Builder& b, Operand value);

    const Operand& operand() const { return m_value; }
    std::optional<std::int64_t> known() const;

    PixelCount operator+(const PixelCount& other) const;
    PixelCount operator-(const PixelCount& other) const;
    PixelCount operator-() const;
    /// Rounded down, and not below 0.
    PixelCount halfIfPositive() const;
    PixelCount atMost(const PixelCount& other) const;

    /// If both sides are known, a false claim fails with ValueError. Otherwise an Assert is added
    /// to `checks`.
    void requireAtLeast(const PixelCount& least, const std::string& message, Nodes& checks) const;
    void requireAtLeast(int least, const std::string& message, Nodes& checks) const;
    void requirePositive(const std::string& message, Nodes& checks) const;
    void requireEqual(const PixelCount& other, const std::string& message, Nodes& checks) const;

private:
    /// `holds` is whether the comparison is true of the values, where both are known.
    void requireRelation(std::string_view comparison, const PixelCount& other, bool holds,
                         const std::string& message, Nodes& checks) const;

    Builder* m_builder;
    Operand m_value;
};

/// A vector of them: a constant if all are known.
Output stackPixelCounts(Builder& b, const Operands& extents);

} // namespace flowstep::library
