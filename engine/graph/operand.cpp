#include "engine/graph/operand.h"

#include "engine/graph/variable.h"
#include "engine/tensor/tensor_text.h"

#include <algorithm>
#include <utility>

namespace flowstep {
namespace {

using Origin = Literal::Origin;

bool fitsInt32(const Tensor& value) {
    return std::ranges::all_of(value.values<std::int64_t>(), [](std::int64_t number) {
        return std::in_range<std::int32_t>(number);
    });
}

/// Whether nothing is lost by the kind of conversion: bool to int to float to complex.
bool widens(DType from, DType to) {
    const auto level = [](DType dtype) {
        return isComplex(dtype) ? 3 : isFloating(dtype) ? 2 : isInteger(dtype) ? 1 : 0;
    };
    return level(from) <= level(to);
}

bool canBecome(const Literal& literal, DType dtype) {
    const DType own = literal.value.dtype();
    if (own == dtype || (literal.value.size() == 0 && !isHandle(dtype)))
        return true;
    if (byteWidth(own) == 0 || byteWidth(dtype) == 0)
        return false;
    return literal.origin != Origin::Script || widens(own, dtype);
}

} // namespace

DType Literal::naturalDType() const {
    if (origin == Origin::Array || origin == Origin::Exact)
        return value.dtype();
    if (value.dtype() == DType::Float64)
        return DType::Float32;
    return value.dtype() == DType::Int64 && fitsInt32(value) ? DType::Int32 : value.dtype();
}

bool Literal::suits(DType preferred) const {
    if (origin == Origin::Exact || !canBecome(*this, preferred))
        return false;
    if (preferred == DType::Int32 && value.dtype() == DType::Int64)
        return fitsInt32(value);
    return value.size() == 0 || widens(value.dtype(), preferred);
}

Tensor Literal::as(DType dtype) const {
    if (dtype == DType::Invalid)
        dtype = naturalDType();
    if (!canBecome(*this, dtype))
        fail(ErrorCode::Type, "Expected {}, got {}, which is {}.", dtype,
             tensorText(value, value.shape(), 4), naturalDType());
    return value.size() == 0 ? Tensor(dtype, value.shape()) : value.cast(dtype);
}

Operand::Operand(Output output) : m_output(output) {
    if (!output)
        fail(ErrorCode::Value, "None cannot be the input of an op.");
}
Operand::Operand(const Variable& variable) : m_variable(&variable) {}
Operand::Operand(Literal literal) : m_literal(std::move(literal)) {}
Operand::Operand(Tensor value) : m_literal{std::move(value), Origin::Exact} {}
Operand::Operand(int value) : Operand(std::int64_t{value}) {}
Operand::Operand(std::int64_t value) : m_literal{Tensor::scalar(value), Origin::Code} {}
Operand::Operand(double value) : m_literal{Tensor::scalar(value), Origin::Code} {}
Operand::Operand(bool value) : m_literal{Tensor::scalar(value), Origin::Code} {}
Operand::Operand(const char* value) : Operand(std::string(value)) {}
Operand::Operand(const std::string& value) : Operand(Tensor::scalar(value)) {}
Operand::Operand(const Ints& values) : m_literal{Tensor::vector(values), Origin::Code} {}
Operand::Operand(const Dims& values) : Operand(Ints(values.begin(), values.end())) {}
Operand::Operand(const Outputs& outputs) : m_items(outputs.begin(), outputs.end()) {}

Operand Operand::list(std::vector<Operand> items) {
    Operand operand;
    operand.m_items = std::move(items);
    return operand;
}

Operand::Operand(const Operand&) = default;
Operand::Operand(Operand&&) noexcept = default;
Operand& Operand::operator=(const Operand&) = default;
Operand& Operand::operator=(Operand&&) noexcept = default;
Operand::~Operand() = default;

std::vector<Operand> Operand::items() const {
    if (isList())
        return m_items;
    if (literal() == nullptr || m_literal.value.rank() == 0)
        fail(ErrorCode::Type, "A list of tensors is needed here, not a single one.");
    std::vector<Operand> rows;
    rows.reserve(m_literal.value.dim(0));
    for (std::int64_t index = 0; index < m_literal.value.dim(0); ++index)
        rows.emplace_back(Literal{m_literal.value.row(index), m_literal.origin});
    return rows;
}

const Operand* Operand::firstTensor() const {
    if (m_output || m_variable != nullptr)
        return this;
    for (const Operand& item : m_items)
        if (const Operand* found = item.firstTensor())
            return found;
    return nullptr;
}

DType Operand::tensorDType() const {
    const Operand* first = firstTensor();
    if (first == nullptr)
        return DType::Invalid;
    return first->m_output ? first->m_output.dtype() : first->m_variable->dtype();
}

Graph* Operand::graph() const {
    const Operand* first = firstTensor();
    if (first == nullptr)
        return nullptr;
    return (first->m_output ? first->m_output : first->m_variable->handle).node->graph;
}

} // namespace flowstep
