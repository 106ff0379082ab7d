#pragma once

#include "engine/tensor/tensor.h"

#include <string>
#include <variant>
#include <vector>

namespace flowstep {

using Ints = std::vector<std::int64_t>;
using Floats = std::vector<double>;
using Strings = std::vector<std::string>;
using DTypes = std::vector<DType>;
using Shapes = std::vector<PartialShape>;

/// In the order of AttrValue's alternatives.
enum class AttrKind : std::uint8_t {
    Bool,
    Int,
    Float,
    String,
    Type,
    Shape,
    Tensor,
    Ints,
    Floats,
    Strings,
    Types,
    Shapes,
};

using AttrValue = std::variant<bool, std::int64_t, double, std::string, DType, PartialShape, Tensor,
                               Ints, Floats, Strings, DTypes, Shapes>;

inline AttrKind kindOf(const AttrValue& value) {
    return static_cast<AttrKind>(value.index());
}
std::string toString(const AttrValue& value);

/// Its members are out of line, since a variant's are slow to compile in every caller.
struct Attr {
    Attr(std::string_view name, AttrValue value);
    Attr(const Attr&);
    Attr(Attr&&) noexcept;
    Attr& operator=(const Attr&);
    Attr& operator=(Attr&&) noexcept;
    ~Attr();

    std::string name;
    AttrValue value;
};

/// A node's settings: `Attrs{{"axis", 0}, {"padding", "SAME"}, {"strides", Ints{1, 1}}}`.
class Attrs {
public:
    Attrs() = default;
    Attrs(std::initializer_list<Attr> attrs);

    const AttrValue* find(std::string_view name) const;
    void set(std::string_view name, AttrValue value);

    /// T is one of AttrValue's alternatives. Fails if the attribute is missing or of another kind.
    template <class T>
    const T& get(std::string_view name) const {
        const T* value = std::get_if<T>(find(name));
        if (value == nullptr)
            failOnMissing(name);
        return *value;
    }

    auto begin() const { return m_attrs.begin(); }
    auto end() const { return m_attrs.end(); }

private:
    [[noreturn]] static void failOnMissing(std::string_view name);

    std::vector<Attr> m_attrs;
};

} // namespace flowstep
