#include "engine/library/image/extent.h"

#include "engine/graph/arithmetic.h"
#include "engine/library/array/joining.h"
#include "engine/library/flow/assertions.h"

namespace flowstep::library {

std::optional<std::int64_t> Extent::known() const {
    const Literal* literal = m_value.literal();
    return literal != nullptr ? std::optional(literal->value.toInt()) : std::nullopt;
}

Extent Extent::operator+(const Extent& other) const {
    if (known() && other.known())
        return {*m_builder, *known() + *other.known()};
    return {*m_builder, add(*m_builder, m_value, other.m_value)};
}

Extent Extent::operator-(const Extent& other) const {
    if (known() && other.known())
        return {*m_builder, *known() - *other.known()};
    return {*m_builder, sub(*m_builder, m_value, other.m_value)};
}

Extent Extent::operator-() const {
    return {*m_builder, known() ? Operand(-*known()) : neg(*m_builder, m_value)};
}

Extent Extent::halfIfPositive() const {
    if (known())
        return {*m_builder, std::max<std::int64_t>(*known() / 2, 0)};
    const Output half = m_builder->op("FloorDiv", {m_value, 2}, {}, "floordiv");
    return {*m_builder, m_builder->op("Maximum", {half, 0})};
}

Extent Extent::atMost(const Extent& other) const {
    if (known() && other.known())
        return {*m_builder, std::min(*known(), *other.known())};
    return {*m_builder, m_builder->op("Minimum", {m_value, other.m_value})};
}

void Extent::requireAtLeast(const Extent& least, const std::string& message, Nodes& checks) const {
    if (!known() || !least.known())
        checks.push_back(&assertTrue(
            *m_builder, m_builder->op("GreaterEqual", {m_value, least.m_value}), {message}));
    else if (*known() < *least.known())
        fail(ErrorCode::Value, "{}", message);
}

void Extent::requireAtLeast(int least, const std::string& message, Nodes& checks) const {
    requireAtLeast({*m_builder, least}, message, checks);
}

Output stackExtents(Builder& b, const Operands& extents) {
    Ints known;
    for (const Operand& extent : extents)
        if (extent.literal() != nullptr)
            known.push_back(extent.literal()->value.toInt());
    return stack(b, known.size() == extents.size() ? Operand(known) : Operand::list(extents));
}

} // namespace flowstep::library
