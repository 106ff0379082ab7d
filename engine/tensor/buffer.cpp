#include "engine/tensor/buffer.h"

#include <new>
#include <string>

namespace flowstep {
namespace {

using Handle = std::shared_ptr<Resource>;
constexpr std::align_val_t vectorAlignment{64};

std::int64_t storageWidth(DType dtype) {
    if (dtype == DType::String)
        return sizeof(std::string);
    return isHandle(dtype) ? sizeof(Handle) : byteWidth(dtype);
}

} // namespace

Buffer::Buffer(DType dtype, std::int64_t count) : m_dtype(dtype), m_count(count), m_data(m_inline) {
    const std::int64_t width = storageWidth(dtype);
    if (count > maxTensorBytes || count * width > maxTensorBytes)
        fail(ErrorCode::ResourceExhausted,
             "A tensor of {} {} values is over the limit of {} GiB for one tensor.", count, dtype,
             maxTensorBytes >> 30);
    if (static_cast<std::size_t>(count * width) > inlineBytes)
        m_data = ::operator new(count* width, vectorAlignment, std::nothrow);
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
        ::operator delete(m_data, vectorAlignment);
}

} // namespace flowstep
