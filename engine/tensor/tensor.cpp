#include "engine/tensor/tensor.h"

#include <algorithm>
#include <cstring>

namespace flowstep {
namespace {

std::shared_ptr<Resource>* handlesOf(const Tensor& tensor) {
    return static_cast<std::shared_ptr<Resource>*>(tensor.buffer()->data());
}

void requireRange(const Tensor& tensor, std::int64_t start, std::int64_t count) {
    require(start >= 0 && count >= 0 && count <= tensor.size() - start,
            "{} elements from {} on lie outside a tensor of shape {}.", count, start,
            tensor.shape());
}

void copyPadded(const Tensor& row, Tensor& target, std::int64_t targetStart,
                const Shape& rowShape) {
    require(row.rank() == rowShape.rank() &&
                std::ranges::equal(row.shape(), rowShape, std::less_equal<>()),
            "A row of shape {} does not fit into shape {}.", row.shape(), rowShape);
    for (std::int64_t start = 0; start < row.size(); start += row.dim(-1)) {
        std::int64_t offset = 0;
        std::int64_t stride = 1;
        std::int64_t rest = start;
        for (int axis = row.rank() - 1; axis >= 0; --axis) {
            offset += rest % row.dim(axis) * stride;
            rest /= row.dim(axis);
            stride *= rowShape[axis];
        }
        copyElements(row, start, target, targetStart + offset, row.dim(-1));
    }
}

} // namespace

Tensor::Tensor(DType dtype, const Shape& shape) {
    const std::int64_t size = shape.elementCount();
    m_body = new Body{1, dtype, shape, size, nullptr, {dtype, size}};
    m_body->origin = m_body;
}

void Tensor::release(Body* body) noexcept {
    // A sole owner has nobody to agree with, and can spare the locked instruction.
    if (body->owners.load(std::memory_order_acquire) != 1 && --body->owners != 0)
        return;
    Body* origin = body->origin != body ? body->origin : nullptr;
    delete body;
    if (origin != nullptr)
        release(origin);
}

const Shape& Tensor::noShape() {
    static const Shape none;
    return none;
}

Tensor Tensor::zeros(DType dtype, const Shape& shape) {
    Tensor tensor(dtype, shape);
    std::ranges::fill(tensor.mutableBytes(), std::byte{0});
    return tensor;
}

Tensor Tensor::handle(std::shared_ptr<Resource> resource, DType dtype) {
    Tensor tensor(dtype, {});
    *handlesOf(tensor) = std::move(resource);
    return tensor;
}

Tensor Tensor::fromInts(std::span<const std::int64_t> values, DType dtype) {
    Tensor tensor(DType::Int64, {static_cast<std::int64_t>(values.size())});
    std::ranges::copy(values, tensor.mutableValues<std::int64_t>().begin());
    return tensor.cast(dtype);
}

std::span<const std::byte> Tensor::bytes() const {
    return {static_cast<const std::byte*>(buffer()->data()), size() * byteWidth(dtype())};
}

std::span<std::byte> Tensor::mutableBytes() {
    return {static_cast<std::byte*>(buffer()->data()), size() * byteWidth(dtype())};
}

std::int64_t Tensor::toInt() const {
    return dtype() == DType::Int32 ? item<std::int32_t>() : cast(DType::Int64).item<std::int64_t>();
}

double Tensor::toDouble() const {
    return dtype() == DType::Float32 ? item<float>() : cast(DType::Float64).item<double>();
}

std::vector<std::int64_t> Tensor::toInts() const {
    if (dtype() == DType::Int32)
        return {values<std::int32_t>().begin(), values<std::int32_t>().end()};
    const Tensor wide = cast(DType::Int64);
    return {wide.values<std::int64_t>().begin(), wide.values<std::int64_t>().end()};
}

const std::shared_ptr<Resource>& Tensor::resource() const {
    require(isHandle(dtype()), "A handle is needed here, not a {} tensor.", dtype());
    requireOneElement();
    return *handlesOf(*this);
}

Tensor Tensor::reshaped(const Shape& shape) const {
    require(hasValue() && shape.elementCount() == size(),
            "{} values cannot take shape {}, which has {}.", size(), shape, shape.elementCount());
    if (shape == this->shape())
        return *this;
    Tensor alias;
    alias.m_body = new Body{1, dtype(), shape, size(), m_body->origin, {dtype(), 0}};
    ++m_body->origin->owners;
    return alias;
}

Tensor Tensor::clone() const {
    Tensor copy(dtype(), shape());
    copyElements(*this, 0, copy, 0, size());
    return copy;
}

Tensor Tensor::snapshot() const {
    Tensor copy = clone();
    copy.buffer()->notes = buffer()->notes;
    return copy;
}

Tensor Tensor::row(std::int64_t index) const {
    require(index >= 0 && index < dim(0), "A tensor of shape {} has no row {}.", shape(), index);
    Tensor result(dtype(), shape().from(1));
    copyElements(*this, index * result.size(), result, 0, result.size());
    return result;
}

void Tensor::requireStoredAs(DType wanted) const {
    if (hasValue() && storageType(dtype()) == wanted)
        return;
    fail(ErrorCode::InvalidArgument, "A {} tensor is needed here, not a {} one.", wanted, dtype());
}

void Tensor::requireOneElement() const {
    require(size() == 1, "A single value is needed here, not a tensor of shape {}.", shape());
}

void copyElements(const Tensor& source, std::int64_t sourceStart, Tensor& target,
                  std::int64_t targetStart, std::int64_t count) {
    require(source.dtype() == target.dtype(), "{} values cannot go into a {} tensor.",
            source.dtype(), target.dtype());
    requireRange(source, sourceStart, count);
    requireRange(target, targetStart, count);
    if (const std::size_t width = byteWidth(source.dtype()))
        std::memmove(target.mutableBytes().data() + targetStart * width,
                     source.bytes().data() + sourceStart * width, count * width);
    else if (source.dtype() == DType::String)
        std::copy_n(source.values<std::string>().begin() + sourceStart, count,
                    target.mutableValues<std::string>().begin() + targetStart);
    else
        std::copy_n(handlesOf(source) + sourceStart, count, handlesOf(target) + targetStart);
}

void fillElements(const Tensor& source, std::int64_t sourceIndex, Tensor& target,
                  std::int64_t targetStart, std::int64_t count) {
    if (count <= 0)
        return;
    copyElements(source, sourceIndex, target, targetStart, 1);
    for (std::int64_t done = 1; done < count; done *= 2)
        copyElements(target, targetStart, target, targetStart + done, std::min(done, count - done));
}

Tensor stackRows(std::span<const Tensor> rows, DType dtype, const Shape& rowShape) {
    const std::int64_t rowSize = rowShape.elementCount();
    Tensor stacked =
        Tensor::zeros(dtype, Shape{static_cast<std::int64_t>(rows.size())}.concatenated(rowShape));
    std::int64_t start = 0;
    for (const Tensor& row : rows) {
        if (row.shape() == rowShape)
            copyElements(row, 0, stacked, start, rowSize);
        else
            copyPadded(row, stacked, start, rowShape);
        start += rowSize;
    }
    return stacked;
}

} // namespace flowstep
