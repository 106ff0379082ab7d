#pragma once

#include "engine/protocol/fields.h"
#include "engine/protocol/wire.h"

#include <array>
#include <bit>
#include <cstring>

// Packs any plain struct as wire.h describes. It is slow to compile, so no header includes it.
namespace flowstep::wire {

static_assert(std::endian::native == std::endian::little);
using RecordLength = std::uint32_t;

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;
template <class T>
concept Record = std::is_aggregate_v<T>;
template <class T>
concept List = requires(T list) { list.emplace_back(); };

class Writer {
public:
    explicit Writer(std::string& bytes) : m_bytes(bytes), m_start(bytes.size()) {}

    /// Puts the record's length before it.
    void finish() {
        spill();
        const auto length =
            static_cast<RecordLength>(m_bytes.size() - m_start - sizeof(RecordLength));
        std::memcpy(m_bytes.data() + m_start, &length, sizeof length);
    }

    void write(Number auto number) {
        constexpr std::size_t longestVarint = 10;
        if (m_staged + longestVarint > m_stage.size()) [[unlikely]]
            spill();
        const auto value = static_cast<std::int64_t>(number);
        auto zigzag =
            static_cast<std::uint64_t>(value << 1) ^ static_cast<std::uint64_t>(value >> 63);
        std::size_t place = m_staged;
        for (; zigzag >= 0x80; zigzag >>= 7)
            m_stage[place++] = static_cast<char8_t>(zigzag | 0x80);
        m_stage[place++] = static_cast<char8_t>(zigzag);
        m_staged = place;
    }
    void write(double real) { write(std::bit_cast<std::int64_t>(real)); }

    void write(const std::string& text) {
        write(text.size());
        writeRaw(text.data(), text.size());
    }
    void write(const List auto& list) {
        write(list.size());
        for (const auto& item : list)
            write(item);
    }
    template <class T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value)
            write(*value);
    }
    void write(const PartialShape& shape) {
        write(shape.hasRank() ? std::optional(shape.dims()) : std::nullopt);
    }
    void write(const Tensor& flat) {
        write(flat.dtype());
        if (!flat.hasValue())
            return;
        write(flat.size());
        const std::span bytes = flat.bytes();
        writeRaw(bytes.data(), bytes.size());
        if (flat.dtype() == DType::String)
            for (const std::string& text : flat.values<std::string>())
                write(text);
    }
    void write(const Record auto& record) {
        visitFields(record, [this](const auto&... fields) { (write(fields), ...); });
    }
    void write(const Event& event) {
        write(event.index());
        std::visit([this](const auto& record) { write(record); }, event);
    }

private:
    void spill() {
        m_bytes.append(reinterpret_cast<const char*>(m_stage.data()), std::exchange(m_staged, 0));
    }
    void writeRaw(const void* data, std::size_t count) {
        if (m_staged + count > m_stage.size()) {
            spill();
            m_bytes.append(static_cast<const char*>(data), count);
        } else {
            std::memcpy(m_stage.data() + m_staged, data, count);
            m_staged += count;
        }
    }

    std::string& m_bytes;
    std::size_t m_start;
    /// A string is slow to grow by bytes. Unlike a char, a char8_t cannot alias the other members.
    std::array<char8_t, 256> m_stage;
    std::size_t m_staged = sizeof(RecordLength);
};

class Reader {
public:
    explicit Reader(std::string_view bytes) : m_bytes(bytes) {}

    template <Number T>
    void read(T& number) {
        std::uint64_t zigzag = 0;
        for (int shift = 0;; shift += 7) {
            check(shift < 64);
            const auto byte = static_cast<std::uint8_t>(take(1)[0]);
            zigzag |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80)
                break;
        }
        number = static_cast<T>(static_cast<std::int64_t>((zigzag >> 1) ^ -(zigzag & 1)));
    }
    void read(double& real) { real = std::bit_cast<double>(next<std::int64_t>()); }

    void read(std::string& text) { text = take(readCount()); }
    void read(List auto& list) {
        for (std::size_t left = readCount(); left > 0; --left)
            read(list.emplace_back());
    }
    template <class T>
    void read(std::optional<T>& value) {
        if (next<bool>())
            value = next<T>();
    }
    void read(PartialShape& shape) {
        if (auto dims = next<std::optional<Dims>>())
            shape = std::move(*dims);
    }
    void read(Tensor& flat) {
        const auto dtype = next<DType>();
        if (dtype == DType::Invalid)
            return;
        check(dtype == DType::String || byteWidth(dtype) > 0);
        flat = Tensor(dtype, {static_cast<std::int64_t>(readCount())});
        const auto bytes = flat.mutableBytes();
        std::memcpy(bytes.data(), take(bytes.size()).data(), bytes.size());
        if (dtype == DType::Bool)
            for (std::byte& truth : bytes)
                truth = std::byte{truth != std::byte{0}};
        if (dtype == DType::String)
            for (std::string& text : flat.mutableValues<std::string>())
                read(text);
    }
    void read(Record auto& record) {
        visitFields(record, [this](auto&... fields) { (read(fields), ...); });
    }
    void read(Event& event) {
        readTagged(event, next<std::size_t>(),
                   std::make_index_sequence<std::variant_size_v<Event>>());
    }

    template <class T>
    T next() {
        T value{};
        read(value);
        return value;
    }
    void finish() const { check(m_bytes.empty()); }

private:
    static void check(bool holds) {
        if (!holds)
            fail(ErrorCode::DataLoss, "A record of the run is malformed.");
    }
    std::string_view take(std::size_t count) {
        check(count <= m_bytes.size());
        const std::string_view taken = m_bytes.substr(0, count);
        m_bytes.remove_prefix(count);
        return taken;
    }
    /// Every element takes a byte at least, so a false count cannot cause a huge allocation.
    std::size_t readCount() {
        const auto count = next<std::size_t>();
        check(count <= m_bytes.size());
        return count;
    }
    template <std::size_t... Tag>
    void readTagged(Event& event, std::size_t tag, std::index_sequence<Tag...>) {
        check(((tag == Tag && (read(event.emplace<Tag>()), true)) || ...));
    }

    std::string_view m_bytes;
};

template <class T>
void append(std::string& bytes, const T& record) {
    Writer writer(bytes);
    writer.write(record);
    writer.finish();
}

template <class T>
std::optional<T> take(std::string_view& bytes) {
    RecordLength length = 0;
    if (bytes.size() < sizeof length)
        return std::nullopt;
    std::memcpy(&length, bytes.data(), sizeof length);
    if (bytes.size() - sizeof length < length)
        return std::nullopt;
    Reader reader(bytes.substr(sizeof length, length));
    std::optional<T> record(std::in_place);
    reader.read(*record);
    reader.finish();
    bytes.remove_prefix(sizeof length + length);
    return record;
}

} // namespace flowstep::wire
