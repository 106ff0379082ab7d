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

template <class Record, class... Fields>
constexpr std::size_t fieldCount() {
    if constexpr (requires { Record{Fields{}..., AnyField<Record>{}}; })
        return fieldCount<Record, Fields..., AnyField<Record>>();
    else
        return sizeof...(Fields);
}

} // namespace detail

/// Calls `visit` once, with all fields of `record` as its arguments.
template <class Record, class Visit>
void visitFields(Record& record, Visit visit) {
    constexpr std::size_t count = detail::fieldCount<std::remove_const_t<Record>>();
    static_assert(count >= 1 && count <= 12, "add a branch for this many fields");
    if constexpr (count == 1) {
        auto& [a] = record;
        visit(a);
    } else if constexpr (count == 2) {
        auto& [a, b] = record;
        visit(a, b);
    } else if constexpr (count == 3) {
        auto& [a, b, c] = record;
        visit(a, b, c);
    } else if constexpr (count == 4) {
        auto& [a, b, c, d] = record;
        visit(a, b, c, d);
    } else if constexpr (count == 5) {
        auto& [a, b, c, d, e] = record;
        visit(a, b, c, d, e);
    } else if constexpr (count == 6) {
        auto& [a, b, c, d, e, f] = record;
        visit(a, b, c, d, e, f);
    } else if constexpr (count == 7) {
        auto& [a, b, c, d, e, f, g] = record;
        visit(a, b, c, d, e, f, g);
    } else if constexpr (count == 8) {
        auto& [a, b, c, d, e, f, g, h] = record;
        visit(a, b, c, d, e, f, g, h);
    } else if constexpr (count == 9) {
        auto& [a, b, c, d, e, f, g, h, i] = record;
        visit(a, b, c, d, e, f, g, h, i);
    } else if constexpr (count == 10) {
        auto& [a, b, c, d, e, f, g, h, i, j] = record;
        visit(a, b, c, d, e, f, g, h, i, j);
    } else if constexpr (count == 11) {
        auto& [a, b, c, d, e, f, g, h, i, j, k] = record;
        visit(a, b, c, d, e, f, g, h, i, j, k);
    } else if constexpr (count == 12) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l] = record;
        visit(a, b, c, d, e, f, g, h, i, j, k, l);
    }
}

} // namespace flowstep
