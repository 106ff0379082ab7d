#pragma once

#include "engine/tensor/dtype.h"

#include <cstddef>
#include <cstdint>
#include <memory>

namespace flowstep {

/// Whatever a handle tensor points at: a variable, a queue, a reader and so on.
class Resource {
public:
    virtual ~Resource() = default;
};

/// One tensor may take this many bytes.
inline constexpr std::int64_t maxTensorBytes = std::int64_t{8} << 30;

struct Statistics;

/// Names the content of a buffer within one recording. It counts from 1.
using ValueId = std::int64_t;

/// What a recording has found out about the present content of a buffer, so that every alias knows.
struct ContentNotes {
    std::shared_ptr<const Statistics> statistics;
    ValueId id = 0;
    // The rest belongs to `ValueKeeper`.
    int stretch = 0;        ///< The one in which the value was computed, or last stored.
    bool isStored = false;  ///< Its elements were written down, and not only its recipe.
    bool isPrivate = false; ///< It has a path or a password, which a saved recording lacks.
};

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
    /// Whoever writes in place resets these.
    ContentNotes notes;

private:
    static constexpr std::size_t inlineBytes = 32;

    DType m_dtype;
    std::int64_t m_count;
    void* m_data;
    alignas(16) std::byte m_inline[inlineBytes];
};

} // namespace flowstep
