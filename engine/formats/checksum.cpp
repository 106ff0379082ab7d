#include "engine/formats/checksum.h"

#include <isa-l/crc.h>

#include <bit>
#include <climits>

namespace flowstep::formats {

static_assert(std::endian::native == std::endian::little);

Checksum& Checksum::add(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::string_view part = bytes.substr(0, INT_MAX);
        auto* data = reinterpret_cast<unsigned char*>(const_cast<char*>(part.data()));
        m_state = crc32_iscsi(data, static_cast<int>(part.size()), m_state);
        bytes.remove_prefix(part.size());
    }
    return *this;
}

std::uint32_t Checksum::value() const {
    return std::rotr(~m_state, 15) + 0xa282ead8U;
}

} // namespace flowstep::formats
