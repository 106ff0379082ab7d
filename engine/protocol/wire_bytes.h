#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

// The pieces of which records are made: varints, and runs of bytes that follow their length.
namespace flowstep::wire {

static_assert(std::endian::native == std::endian::little, "A tensor's elements are copied raw.");

/// What follows the key of a field. With this a reader can skip a field that it does not know.
enum class Form : std::uint8_t { Number, Sized };

constexpr std::uint64_t keyOf(int tag, Form form) {
    return 2 * tag + static_cast<int>(form);
}
constexpr Form formOfKey(std::uint64_t key) {
    return static_cast<Form>(key % 2);
}

[[noreturn]] void failAsMalformed();

inline void requireWellFormed(bool holds) {
    if (!holds) [[unlikely]]
        failAsMalformed();
}

inline char8_t* putVarint(char8_t* place, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        *place++ = static_cast<char8_t>(value | 0x80);
    *place++ = static_cast<char8_t>(value);
    return place;
}

/// It keeps small negative numbers short.
inline std::uint64_t zigzagOf(std::int64_t value) {
    return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}

/// Appends to a string, which is slow to grow byte by byte. So it keeps spare room at the end of
/// the string, until it is destroyed.
class ByteWriter {
public:
    explicit ByteWriter(std::string& bytes)
        : m_bytes(bytes), m_begin(reinterpret_cast<char8_t*>(bytes.data())),
          m_next(m_begin + bytes.size()), m_end(m_next) {}
    ~ByteWriter() { m_bytes.erase(size()); }
    ByteWriter(const ByteWriter&) = delete;
    ByteWriter& operator=(const ByteWriter&) = delete;

    void varint(std::uint64_t value) {
        reserve(longestVarint);
        m_next = putVarint(m_next, value);
    }
    void number(std::int64_t value) { varint(zigzagOf(value)); }
    void raw(const void* data, std::size_t count) {
        reserve(count);
        if (count > 0)
            std::memcpy(m_next, data, count);
        m_next += count;
    }
    void sized(std::string_view text) {
        varint(text.size());
        raw(text.data(), text.size());
    }
    /// `endSized` takes what this gives, and puts the length before all that was written between.
    std::size_t beginSized() {
        varint(0);
        return size();
    }
    void endSized(std::size_t start) {
        if (size() - start < 0x80)
            m_begin[start - 1] = static_cast<char8_t>(size() - start);
        else
            insertLongLength(start);
    }

    std::size_t size() const { return m_next - m_begin; }
    void truncate(std::size_t size) { m_next = m_begin + size; }

private:
    static constexpr std::size_t longestVarint = 10;

    void reserve(std::size_t count) {
        if (static_cast<std::size_t>(m_end - m_next) < count) [[unlikely]]
            grow(count);
    }
    void grow(std::size_t count);
    void insertLongLength(std::size_t start);

    std::string& m_bytes;
    // Unlike a char, a char8_t cannot alias these pointers.
    char8_t* m_begin;
    char8_t* m_next;
    char8_t* m_end;
};

/// Reads what a ByteWriter wrote. Where the bytes end too soon it fails with DataLoss.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : m_rest(bytes) {}

    /// Gives nothing if the bytes end too soon.
    std::optional<std::uint64_t> tryVarint() {
        std::uint64_t value = 0;
        for (int shift = 0; !m_rest.empty(); shift += 7) {
            requireWellFormed(shift < 64);
            const auto byte = static_cast<std::uint8_t>(m_rest.front());
            m_rest.remove_prefix(1);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80)
                return value;
        }
        return std::nullopt;
    }
    std::uint64_t varint() {
        if (!m_rest.empty() && static_cast<std::uint8_t>(m_rest.front()) < 0x80) [[likely]]
            return static_cast<std::uint8_t>(raw(1).front());
        return longVarint();
    }
    std::int64_t number() {
        const std::uint64_t zigzag = varint();
        return static_cast<std::int64_t>((zigzag >> 1) ^ -(zigzag & 1));
    }
    /// A number of elements that follow. Each takes a byte at least, so a false count cannot cause
    /// a huge allocation.
    std::size_t count() {
        const auto claimed = static_cast<std::size_t>(number());
        requireWellFormed(claimed <= m_rest.size());
        return claimed;
    }
    std::string_view raw(std::size_t count) {
        requireWellFormed(count <= m_rest.size());
        const std::string_view taken(m_rest.data(), count);
        m_rest.remove_prefix(count);
        return taken;
    }
    std::string_view sized() { return raw(varint()); }

    std::string_view rest() const { return m_rest; }
    bool isAtEnd() const { return m_rest.empty(); }

private:
    std::uint64_t longVarint();

    std::string_view m_rest;
};

/// Takes a length and that many bytes off the front of `bytes`, unless some are still to come.
inline std::optional<std::string_view> takeSized(std::string_view& bytes) {
    ByteReader reader(bytes);
    const std::optional<std::uint64_t> length = reader.tryVarint();
    if (!length || *length > reader.rest().size())
        return std::nullopt;
    const std::string_view taken = reader.raw(*length);
    bytes = reader.rest();
    return taken;
}

} // namespace flowstep::wire
