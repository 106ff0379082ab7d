#include "engine/library/image/pixel_count.h"

#include "engine/graph/arithmetic.h"
#include "engine/library/array/joining.h"
#include "engine/library/flow/assertions.h"

namespace flowstep::library {

PixelCount::PixelCount(Builder& b, Operand value) : m_builder(&b), m_value(std::move(value)) {
    const Literal* literal = m_value.literal();
    if (literal != nullptr && (!isInteger(literal->value.dtype()) || literal->value.rank() != 0))
        fail(ErrorCode::Type, "A number of pixels must be one integer, not {} of shape {}.",
             literal->naturalDType(), literal->value.shape());
}

std::optional<std::int64_t> PixelCount::known() const {
    const Literal* literal = m_value.literal();
    return literal != nullptr ? std::optional(literal->value.toInt()) : std::nullopt;
}

PixelCount PixelCount::operator+(const PixelCount& other) const {
    if (known() && other.known())
        return {*m_builder, *known() + *other.known()};
    return {*m_builder, add(*m_builder, m_value, other.m_value)};
}

PixelCount PixelCount::operator-(const PixelCount& other) const {
    if (known() && other.known())
        return {*m_builder, *known() - *other.known()};
    return {*m_builder, sub(*m_builder, m_value, other.m_value)};
}

PixelCount PixelCount::operator-() const {
    return {*m_builder, known() ? Operand(-*known()) : neg(*m_builder, m_value)};
}

PixelCount PixelCount::halfIfPositive() const {
    if (known())
        return {*m_builder, std::max<std::int64_t>(*known() / 2, 0)};
    const Output half = m_builder->op("FloorDiv", {m_value, 2}, {}, "floordiv");
    return {*m_builder, m_builder->op("Maximum", {half, 0})};
}

PixelCount PixelCount::atMost(const PixelCount& other) const {
    if (known() && other.known())
        return {*m_builder, std::min(*known(), *other.known())};
    return {*m_builder, m_builder->op("Minimum", {m_value, other.m_value})};
}

void PixelCount::requireRelation(std::string_view comparison, const PixelCount& other, bool holds,
                                 const std::string& message, Nodes& checks) const {
    if (!known() || !other.known())
        checks.push_back(&assertTrue(
            *m_builder, m_builder->op(comparison, {m_value, other.m_value}), {message}));
    else if (!holds)
        fail(ErrorCode::Value, "{}", message);
}

void PixelCount::requirePositive(const std::string& message, Nodes& checks) const {
    requireRelation("Greater", {*m_builder, 0}, known() > 0, message, checks);
}

void PixelCount::requireEqual(const PixelCount& other, const std::string& message,
                              Nodes& checks) const {
    requireRelation("Equal", other, known() == other.known(), message, checks);
}

void PixelCount::requireAtLeast(const PixelCount& least, const std::string& message,
                                Nodes& checks) const {
    // Python turns a comparison round if only its right side is a tensor.
    if (known())
        least.requireRelation("LessEqual", *this, known() >= least.known(), message, checks);
    else
        requireRelation("GreaterEqual", least, false, message, checks);
}

void PixelCount::requireAtLeast(int least, const std::string& message, Nodes& checks) const {
    requireAtLeast({*m_builder, least}, message, checks);
}

Output stackPixelCounts(Builder& b, const Operands& extents) {
    Ints known;
    for (const Operand& extent : extents)
        if (extent.literal() != nullptr)
            known.push_back(extent.literal()->value.toInt());
    return stack(b, known.size() == extents.size() ? Operand(known) : Operand::list(extents));
}

} // namespace flowstep::library
