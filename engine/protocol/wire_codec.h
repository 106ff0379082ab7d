#pragma once

#include "engine/protocol/field_tags.h"
#include "engine/protocol/wire_bytes.h"
#include "engine/tensor/tensor.h"

// Encodes and decodes any struct that lists its fields as field_tags.h describes. It is slow to
// compile, so no header includes it.
namespace flowstep::wire {

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <class T>
concept Struct = std::is_aggregate_v<T>;
template <class T>
concept List = requires(T list) { list.emplace_back(); };

template <class T>
inline constexpr Form formOf = Number<T> ? Form::Number : Form::Sized;
template <class T>
inline constexpr Form formOf<std::optional<T>> = formOf<T>;

template <class T, class... All>
inline constexpr int countOf = (0 + ... + int{std::is_same_v<T, All>});
template <auto Value>
struct Constant {};
template <auto... Values>
inline constexpr bool areDistinct = ((countOf<Constant<Values>, Constant<Values>...> == 1) && ...);

/// Can initialise any field, so that the fields of a struct can be counted.
template <class Owner, int Tag>
struct AnyValue {
    template <class T>
        requires(!std::is_same_v<T, Owner>)
    operator T() const;
};

template <class T, class... Fields>
constexpr void checkFieldList(FieldList<Fields...> /*list*/) {
    static_assert(areDistinct<Fields::tag...>, "Two fields have the same tag.");
    static_assert(areDistinct<Fields::member...>, "A field has two tags.");
    constexpr bool hasMore = requires { T{AnyValue<T, Fields::tag>{}..., AnyValue<T, 0>{}}; };
    static_assert(!hasMore, "A field has no tag. Add it to the struct's Fields.");
}

class Encoder {
public:
    explicit Encoder(std::string& bytes) : out(bytes) {}

    template <Struct T>
    void write(const T& value) {
        T defaults; // With braces, all its bytes would be cleared first, which is slow.
        write(value, defaults);
    }

    /// The length of the fields, and then those that differ from `defaults`.
    template <Struct T>
    void write(const T& value, const T& defaults) {
        checkFieldList<T>(fieldsOf<T>);
        const std::size_t start = out.beginSized();
        writeFields(value, defaults, fieldsOf<T>);
        out.endSized(start);
    }

    ByteWriter out;

private:
    void write(Number auto number) { out.number(static_cast<std::int64_t>(number)); }
    void write(double real) { out.number(std::bit_cast<std::int64_t>(real)); }
    void write(const std::string& text) { out.sized(text); }
    void write(const PartialShape& shape) { write(shape.dims()); }
    void write(const List auto& list) {
        const std::size_t start = out.beginSized();
        for (const auto& item : list)
            write(item);
        out.endSized(start);
    }
    template <class T>
    void write(const std::optional<T>& value) {
        if (value)
            write(*value);
    }
    template <class T>
    [[gnu::noinline]] void write(const std::shared_ptr<const T>& value) {
        write(*value);
    }

    void write(const Tensor& flat) {
        const std::size_t start = out.beginSized();
        write(flat.dtype());
        write(flat.size());
        const std::span bytes = flat.bytes();
        out.raw(bytes.data(), bytes.size());
        if (flat.dtype() == DType::String)
            for (const std::string& text : flat.values<std::string>())
                write(text);
        out.endSized(start);
    }

    template <class T, class... Fields>
    void writeFields([[maybe_unused]] const T& value, [[maybe_unused]] const T& defaults,
                     FieldList<Fields...> /*list*/) {
        (writeField(Fields::tag, value.*Fields::member, defaults.*Fields::member), ...);
    }
    template <class T>
    void writeField(int tag, const T& value, const T& byDefault) {
        if constexpr (Struct<T>) {
            const std::size_t before = out.size();
            out.varint(keyOf(tag, Form::Sized));
            const std::size_t sizeIfEmpty = out.size() + 1;
            write(value, byDefault);
            if (out.size() == sizeIfEmpty)
                out.truncate(before);
        } else if (!isDefault(value, byDefault)) {
            out.varint(keyOf(tag, formOf<T>));
            write(value);
        }
    }

    template <class T>
    static bool isDefault(const T& value, const T& byDefault) {
        if constexpr (std::is_same_v<T, double>) // As numbers, 0 and -0 are equal.
            return std::bit_cast<std::int64_t>(value) == std::bit_cast<std::int64_t>(byDefault);
        else if constexpr (Number<T>)
            return value == byDefault;
        else if constexpr (std::is_same_v<T, PartialShape>)
            return !value.hasRank();
        else if constexpr (std::is_same_v<T, Tensor>)
            return !value.hasValue();
        else if constexpr (requires { *value; })
            return !value;
        else
            return value.empty();
    }
};

/// Fails with DataLoss on bytes that are malformed.
class Decoder {
public:
    explicit Decoder(std::string_view bytes) : m_in(bytes) {}

    /// Takes all the bytes as fields of `value`. Those that it does not have are skipped.
    template <Struct T>
    void readFields(T& value) {
        while (!m_in.isAtEnd()) {
            const std::uint64_t key = m_in.varint();
            if (readKnownField(key, value, fieldsOf<T>))
                continue;
            if (formOfKey(key) == Form::Sized)
                m_in.sized();
            else
                m_in.varint();
        }
    }

private:
    template <class T, class... Fields>
    bool readKnownField([[maybe_unused]] std::uint64_t key, [[maybe_unused]] T& value,
                        FieldList<Fields...> /*list*/) {
        return ((key / 2 == Fields::tag && readField(key, value.*Fields::member)) || ...);
    }
    template <class T>
    bool readField(std::uint64_t key, T& field) {
        requireWellFormed(formOfKey(key) == formOf<T>);
        read(field);
        return true;
    }

    template <Number T>
    void read(T& number) {
        const std::int64_t wide = m_in.number();
        number = static_cast<T>(wide);
        requireWellFormed(static_cast<std::int64_t>(number) == wide);
    }
    void read(double& real) { real = std::bit_cast<double>(m_in.number()); }
    void read(std::string& text) { text = m_in.sized(); }
    void read(Struct auto& value) { Decoder(m_in.sized()).readFields(value); }
    void read(List auto& list) {
        for (Decoder items(m_in.sized()); !items.m_in.isAtEnd();)
            items.read(list.emplace_back());
    }
    template <class T>
    void read(std::optional<T>& value) {
        read(value.emplace());
    }
    template <class T>
    void read(std::shared_ptr<const T>& value) {
        const auto made = std::make_shared<T>();
        read(*made);
        value = made;
    }

    void read(PartialShape& shape) {
        Dims dims;
        read(dims);
        shape = std::move(dims);
    }
    void read(Tensor& flat) {
        Decoder parts(m_in.sized());
        DType dtype = DType::Invalid;
        parts.read(dtype);
        requireWellFormed(dtype == DType::String || byteWidth(dtype) > 0);
        flat = Tensor(dtype, {static_cast<std::int64_t>(parts.m_in.count())});
        const std::span bytes = flat.mutableBytes();
        if (!bytes.empty())
            std::memcpy(bytes.data(), parts.m_in.raw(bytes.size()).data(), bytes.size());
        if (dtype == DType::Bool)
            for (std::byte& truth : bytes)
                truth = std::byte{truth != std::byte{0}};
        if (dtype == DType::String)
            for (std::string& text : flat.mutableValues<std::string>())
                parts.read(text);
        requireWellFormed(parts.m_in.isAtEnd());
    }

    ByteReader m_in;
};

/// Appends the length of a struct's fields, and then the fields.
template <Struct T>
void append(std::string& bytes, const T& value) {
    Encoder(bytes).write(value);
}

/// Takes what `append` wrote off the front of `bytes`, or leaves it if it is not whole yet.
template <Struct T>
std::optional<T> take(std::string_view& bytes) {
    const std::optional<std::string_view> fields = takeSized(bytes);
    if (!fields)
        return std::nullopt;
    std::optional<T> value(std::in_place);
    Decoder(*fields).readFields(*value);
    return value;
}

} // namespace flowstep::wire
