#pragma once

#include "engine/tensor/buffer.h"
#include "engine/tensor/dtype.h"
#include "engine/tensor/shape.h"

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace flowstep {

/// A dtype, a shape and a shared buffer in row-major order. Copying a Tensor makes an alias.
class Tensor {
public:
    /// No value at all, as of a variable that was never initialised.
    Tensor() = default;
    /// Numbers are left uninitialised.
    Tensor(DType dtype, const Shape& shape);
    Tensor(const Tensor& other) noexcept : m_body(other.m_body) {
        if (m_body != nullptr)
            m_body->owners.fetch_add(1, std::memory_order_relaxed);
    }
    Tensor(Tensor&& other) noexcept : m_body(std::exchange(other.m_body, nullptr)) {}
    Tensor& operator=(Tensor other) noexcept {
        std::swap(m_body, other.m_body);
        return *this;
    }
    ~Tensor() {
        if (m_body != nullptr)
            release(m_body);
    }

    static Tensor zeros(DType dtype, const Shape& shape);
    static Tensor handle(std::shared_ptr<Resource> resource, DType dtype = DType::Resource);
    /// A vector of any numeric dtype.
    static Tensor fromInts(std::span<const std::int64_t> values, DType dtype = DType::Int32);

    template <class T>
    static Tensor scalar(T value) {
        Tensor tensor(dtypeOf<T>, {});
        tensor.mutableValues<T>()[0] = std::move(value);
        return tensor;
    }
    template <class T>
    static Tensor vector(const std::vector<T>& values) {
        Tensor tensor(dtypeOf<T>, {static_cast<std::int64_t>(values.size())});
        std::copy(values.begin(), values.end(), tensor.mutableValues<T>().begin());
        return tensor;
    }

    bool hasValue() const { return m_body != nullptr; }
    DType dtype() const { return hasValue() ? m_body->dtype : DType::Invalid; }
    const Shape& shape() const { return hasValue() ? m_body->shape : noShape(); }
    int rank() const { return shape().rank(); }
    /// A negative axis counts from the end.
    std::int64_t dim(int axis) const { return shape()[normalizeAxis(axis, rank())]; }
    std::int64_t size() const { return hasValue() ? m_body->size : 0; }

    template <class T>
    std::span<const T> values() const {
        return {static_cast<const T*>(checkedData(dtypeOf<T>)), static_cast<std::size_t>(size())};
    }
    template <class T>
    std::span<T> mutableValues() {
        return {static_cast<T*>(checkedData(dtypeOf<T>)), static_cast<std::size_t>(size())};
    }
    /// The one element. Fails if there are more or none.
    template <class T>
    const T& item() const {
        requireOneElement();
        return values<T>()[0];
    }
    /// The raw elements; empty for strings and handles.
    std::span<const std::byte> bytes() const;
    std::span<std::byte> mutableBytes();

    // These read any numeric dtype.
    std::int64_t toInt() const;
    double toDouble() const;
    std::vector<std::int64_t> toInts() const;

    const std::shared_ptr<Resource>& resource() const;
    /// Fails if the handle points at something else.
    template <class T>
    T& resourceAs() const {
        auto* found = dynamic_cast<T*>(resource().get());
        require(found != nullptr, "The handle belongs to another kind of resource.");
        return *found;
    }

    /// An alias with another shape of the same element count.
    Tensor reshaped(const Shape& shape) const;
    /// A copy in a buffer of its own.
    Tensor clone() const;
    /// The same, for a copy that stays as it is, so that a recording knows it for the same value.
    Tensor snapshot() const;
    /// A copy of one index of the first axis, without that axis.
    Tensor row(std::int64_t index) const;
    /// Converts as C++ does; an alias if the dtype is the same already.
    Tensor cast(DType dtype) const;

    Buffer* buffer() const { return hasValue() ? &m_body->origin->buffer : nullptr; }
    bool isSoleOwner() const {
        return hasValue() && m_body->owners == 1 && m_body->origin->owners == 1;
    }

private:
    /// All but one pointer lies here, as the executor moves tensors far more often than it makes
    /// them.
    struct Body {
        std::atomic<int> owners;
        DType dtype;
        Shape shape;
        std::int64_t size;
        Body* origin; ///< Has the buffer. Another body, of which this is an owner, after a reshape.
        Buffer buffer;
    };

    static void release(Body* body) noexcept;
    static const Shape& noShape();
    void* checkedData(DType wanted) const {
        if (!hasValue() || wanted != m_body->dtype) [[unlikely]]
            requireStoredAs(wanted);
        return m_body->origin->buffer.data();
    }
    void requireStoredAs(DType wanted) const;
    void requireOneElement() const;

    Body* m_body = nullptr;
};

/// Copies `count` elements between tensors of one dtype, whichever it is. Checks the bounds.
void copyElements(const Tensor& source, std::int64_t sourceStart, Tensor& target,
                  std::int64_t targetStart, std::int64_t count);
/// Writes one element of `source` to `count` places of `target`.
void fillElements(const Tensor& source, std::int64_t sourceIndex, Tensor& target,
                  std::int64_t targetStart, std::int64_t count);
/// Stacks tensors along a new first axis. Each is padded at its ends, with zeros or empty strings,
/// up to `rowShape`.
Tensor stackRows(std::span<const Tensor> rows, DType dtype, const Shape& rowShape);

} // namespace flowstep
