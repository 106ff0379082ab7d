#pragma once

#include <cstdint>
#include <string_view>

namespace flowstep::formats {

/// The masked CRC32C that records and checkpoints carry.
class Checksum {
public:
    Checksum& add(std::string_view bytes);
    std::uint32_t value() const;

private:
    std::uint32_t m_state = ~0U;
};

/// A number as it lies in a file. Flowstep runs on little-endian machines only.
template <class Number>
std::string_view bytesOf(const Number& number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

} // namespace flowstep::formats
