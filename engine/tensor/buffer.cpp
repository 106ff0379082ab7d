#include "engine/tensor/buffer.h"

#include <cstdlib>
#include <string>

namespace flowstep {
namespace {

using Handle = std::shared_ptr<Resource>;
constexpr std::size_t vectorAlignment = 64;

/// glibc cannot hand a freed aligned block to the next request of that size, so a heap of them only
/// grows. This aligns a plain block instead, and notes the padding in the byte before the data.
void* allocateAligned(std::size_t size) {
    auto* block = static_cast<unsigned char*>(std::malloc(size + vectorAlignment));
    if (block == nullptr)
        return nullptr;
    const std::size_t padding =
        vectorAlignment - reinterpret_cast<std::uintptr_t>(block) % vectorAlignment;
    block[padding - 1] = static_cast<unsigned char>(padding);
    return block + padding;
}

void freeAligned(void* data) {
    auto* bytes = static_cast<unsigned char*>(data);
    std::free(bytes - bytes[-1]);
}

std::int64_t storageWidth(DType dtype) {
    if (dtype == DType::String)
        return sizeof(std::string);
    return isHandle(dtype) ? sizeof(Handle) : byteWidth(dtype);
}

} // namespace

Buffer::Buffer(DType dtype, std::int64_t count) : m_dtype(dtype), m_count(count), m_data(m_inline) {
    if (dtype == DType::Invalid)
        fail(ErrorCode::Type, "A dtype is needed here, and not None.");
    const std::int64_t width = storageWidth(dtype);
    if (count > maxTensorBytes || count * width > maxTensorBytes)
        fail(ErrorCode::ResourceExhausted,
             "A tensor of {} {} values is over the limit of {} GiB for one tensor.", count, dtype,
             maxTensorBytes >> 30);
    if (static_cast<std::size_t>(count * width) > inlineBytes)
        m_data = allocateAligned(count * width);
    if (m_data == nullptr)
        fail(ErrorCode::ResourceExhausted, "There is no memory left for {} {} values.", count,
             dtype);
    if (dtype == DType::String)
        std::uninitialized_default_construct_n(static_cast<std::string*>(m_data), count);
    else if (isHandle(dtype))
        std::uninitialized_default_construct_n(static_cast<Handle*>(m_data), count);
}

Buffer::~Buffer() {
    if (m_dtype == DType::String)
        std::destroy_n(static_cast<std::string*>(m_data), m_count);
    else if (isHandle(m_dtype))
        std::destroy_n(static_cast<Handle*>(m_data), m_count);
    if (m_data != m_inline)
        freeAligned(m_data);
}

} // namespace flowstep
