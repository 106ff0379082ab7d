#pragma once

#include "engine/tensor/dtype.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

namespace flowstep {

/// Whatever a handle tensor points at: a variable, a queue, a reader and so on.
class Resource {
public:
    virtual ~Resource() = default;
};

/// One tensor may take this many bytes.
inline constexpr std::int64_t maxTensorBytes = std::int64_t{8} << 30;

/// The elements of a tensor. Tensors share a buffer, so a write shows through every alias.
class Buffer {
public:
    /// Numbers are left uninitialised; strings and handles are empty.
    Buffer(DType dtype, std::int64_t count);
    ~Buffer();
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    void* data() const { return m_data; }

    /// Not 0 once a reference variable has kept its value here, so that it may change in place.
    std::uint64_t variableTag = 0;
    /// Saves a recording from scanning it at every alias. Whoever writes in place forgets it.
    std::optional<bool> hasNonFinite;

private:
    static constexpr std::size_t inlineBytes = 32;

    DType m_dtype;
    std::int64_t m_count;
    void* m_data;
    alignas(16) std::byte m_inline[inlineBytes];
};

} // namespace flowstep
