#pragma once

#include <cstddef>
#include <type_traits>

// Walks the fields of a plain struct, so that a record's declaration is also its wire format.
namespace flowstep {
namespace detail {

template <class Record>
struct AnyField {
    template <class T>
        requires(!std::is_same_v<T, Record>)
    operator T() const;
};

/// Too few values fail too where a field has no default, so this counts on to the first success.
template <class Record, class... Fields>
constexpr std::size_t fieldCount() {
    constexpr bool areEnough = requires { Record{Fields{}...}; };
    if constexpr (!areEnough || requires { Record{Fields{}..., AnyField<Record>{}}; })
        return fieldCount<Record, Fields..., AnyField<Record>>();
    else
        return sizeof...(Fields);
}

} // namespace detail

/// Calls `visit` once, with all fields of `record` as its arguments.
template <class Record, class Visit>
auto visitFields(Record& record, Visit visit) {
    constexpr std::size_t count = detail::fieldCount<std::remove_const_t<Record>>();
    static_assert(count >= 1 && count <= 13, "add a branch for this many fields");
    if constexpr (count == 1) {
        auto& [a] = record;
        return visit(a);
    } else if constexpr (count == 2) {
        auto& [a, b] = record;
        return visit(a, b);
    } else if constexpr (count == 3) {
        auto& [a, b, c] = record;
        return visit(a, b, c);
    } else if constexpr (count == 4) {
        auto& [a, b, c, d] = record;
        return visit(a, b, c, d);
    } else if constexpr (count == 5) {
        auto& [a, b, c, d, e] = record;
        return visit(a, b, c, d, e);
    } else if constexpr (count == 6) {
        auto& [a, b, c, d, e, f] = record;
        return visit(a, b, c, d, e, f);
    } else if constexpr (count == 7) {
        auto& [a, b, c, d, e, f, g] = record;
        return visit(a, b, c, d, e, f, g);
    } else if constexpr (count == 8) {
        auto& [a, b, c, d, e, f, g, h] = record;
        return visit(a, b, c, d, e, f, g, h);
    } else if constexpr (count == 9) {
        auto& [a, b, c, d, e, f, g, h, i] = record;
        return visit(a, b, c, d, e, f, g, h, i);
    } else if constexpr (count == 10) {
        auto& [a, b, c, d, e, f, g, h, i, j] = record;
        return visit(a, b, c, d, e, f, g, h, i, j);
    } else if constexpr (count == 11) {
        auto& [a, b, c, d, e, f, g, h, i, j, k] = record;
        return visit(a, b, c, d, e, f, g, h, i, j, k);
    } else if constexpr (count == 12) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l] = record;
        return visit(a, b, c, d, e, f, g, h, i, j, k, l);
    } else if constexpr (count == 13) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l, m] = record;
        return visit(a, b, c, d, e, f, g, h, i, j, k, l, m);
    }
}

} // namespace flowstep
