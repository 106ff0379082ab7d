#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

// The names of fields and enumerators, which C++20 has no way to ask for.
namespace flowstep::python {

template <class... Types>
struct TypeList {};

template <class... Types>
TypeList<Types...> typesOf(const Types&...) {
    return {};
}

/// PYTHON_STRUCT defines it for one struct.
template <class Struct>
struct NamedFields;

/// Lets a struct cross by the names of its fields, as in `PYTHON_STRUCT(SourceLine, file, line);`.
/// Their order does not matter. `declaredTypes` compiles only if each is named exactly once.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PYTHON_STRUCT(Struct, ...)                                                                 \
    template <>                                                                                    \
    struct NamedFields<Struct> : Struct {                                                          \
        static constexpr std::string_view fieldNames = #__VA_ARGS__;                               \
        template <class Visitor>                                                                   \
        auto withFields(const Visitor& visitor) {                                                  \
            return visitor(__VA_ARGS__);                                                           \
        }                                                                                          \
        auto namedTypes() {                                                                        \
            return typesOf(__VA_ARGS__);                                                           \
        }                                                                                          \
        static auto declaredTypes(const Struct& whole) {                                           \
            const auto& [__VA_ARGS__] = whole;                                                     \
            return typesOf(__VA_ARGS__);                                                           \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

/// GCC and Clang spell out the arguments of a template in `__PRETTY_FUNCTION__`, as
/// "[... = {A::First, (A)1}]" and "[... = <A::First, (A)1>]".
template <auto... values>
constexpr auto spelledOut() {
    const std::string_view whole = __PRETTY_FUNCTION__;
    const std::size_t start = whole.rfind("= ") + 3;
    return whole.substr(start, whole.size() - 2 - start);
}

/// All values that an enum can have, from 0 up, as the compiler writes them.
template <class Enum>
constexpr std::string_view enumValues() {
    static_assert(std::is_same_v<std::underlying_type_t<Enum>, std::uint8_t>);
    return []<int... number>(std::integer_sequence<int, number...>) {
        return spelledOut<static_cast<Enum>(number)...>();
    }(std::make_integer_sequence<int, 256>());
}

} // namespace flowstep::python
