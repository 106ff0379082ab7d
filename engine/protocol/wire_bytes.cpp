#include "engine/protocol/wire_bytes.h"

#include "engine/tensor/error.h"

namespace flowstep::wire {

void failAsMalformed() {
    fail(ErrorCode::DataLoss, "A record of the run is malformed.");
}

void ByteWriter::grow(std::size_t count) {
    constexpr std::size_t roomForMostRecords = 54;
    const std::size_t used = size();
    m_bytes.append(count + roomForMostRecords, '\0');
    m_begin = reinterpret_cast<char8_t*>(m_bytes.data());
    m_next = m_begin + used;
    m_end = m_begin + m_bytes.size();
}

/// `beginSized` has left room for one byte only.
void ByteWriter::insertLongLength(std::size_t start) {
    const std::size_t length = size() - start;
    const std::size_t extraBytes = (std::bit_width(length) - 1) / 7;
    reserve(extraBytes);
    std::memmove(m_begin + start + extraBytes, m_begin + start, length);
    putVarint(m_begin + start - 1, length);
    m_next += extraBytes;
}

std::uint64_t ByteReader::longVarint() {
    const std::optional<std::uint64_t> value = tryVarint();
    if (!value)
        failAsMalformed();
    return *value;
}

} // namespace flowstep::wire
