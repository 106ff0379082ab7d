#pragma once

#include "engine/tensor/dispatch.h"

#include <cstdint>

namespace flowstep {

/// The product of a `rows` by `depth` and a `depth` by `columns` matrix, both in row-major order.
/// A transposed factor is stored the other way round.
struct ProductLayout {
    std::int64_t rows = 0;
    std::int64_t depth = 0;
    std::int64_t columns = 0;
    bool transposesA = false;
    bool transposesB = false;
};

/// T is one of NumberTypes. Overwrites `product`.
template <class T>
void multiplyMatrices(const T* a, const T* b, T* product, const ProductLayout& layout);

} // namespace flowstep
