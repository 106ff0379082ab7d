#include "engine/ops/math/matrix_product.h"

#include "engine/tensor/parallel.h"

#include <Eigen/Core>
#include <oneapi/dnnl/dnnl.h>

#include <vector>

namespace flowstep {
namespace {

/// Below this many multiplications, a library's preparations cost more than they save.
constexpr std::int64_t largeProduct = 16'384;

/// The `rows` by `columns` matrix in row-major order, copied to `room` if it is stored transposed.
template <class T>
const T* upright(const T* stored, bool isTransposed, std::int64_t rows, std::int64_t columns,
                 std::vector<T>& room) {
    if (!isTransposed || rows == 1 || columns == 1)
        return stored;
    room.resize(rows * columns);
    for (std::int64_t row = 0; row < rows; ++row)
        for (std::int64_t column = 0; column < columns; ++column)
            room[row * columns + column] = stored[column * rows + row];
    return room.data();
}

template <class T>
void multiplyByLoops(const T* a, const T* b, T* product, const ProductLayout& layout) {
    const std::int64_t columns = layout.columns;
    std::fill_n(product, layout.rows * columns, T(0));
    for (std::int64_t row = 0; row < layout.rows; ++row, product += columns) {
        for (std::int64_t inner = 0; inner < layout.depth; ++inner) {
            const T factor = a[row * layout.depth + inner];
            const T* terms = b + inner * columns;
#pragma omp simd
            for (std::int64_t column = 0; column < columns; ++column)
                product[column] += factor * terms[column];
        }
    }
}

/// Some rows and columns of a product.
struct Tile {
    std::int64_t row = 0;
    std::int64_t rows = 0;
    std::int64_t column = 0;
    std::int64_t columns = 0;
};

/// Each tile packs its share of both factors anew. So there are few, unless they are large.
void forEachTile(const ProductLayout& layout, absl::FunctionRef<void(const Tile&)> body) {
    constexpr std::int64_t leastWork = 3'000'000;
    constexpr std::int64_t fewTiles = 8;
    constexpr std::int64_t shortSide = 64;
    constexpr std::int64_t longSide = 512;
    constexpr std::int64_t vectorWidth = 16;
    std::int64_t rows = layout.rows;
    std::int64_t columns = layout.columns;
    for (std::int64_t count = 1; rows * columns * layout.depth >= 2 * leastWork; count *= 2) {
        std::int64_t& longer = rows >= columns ? rows : columns;
        if (longer < 2 * (count < fewTiles ? shortSide : longSide))
            break;
        longer = (longer + 2 * vectorWidth - 1) / (2 * vectorWidth) * vectorWidth;
    }
    const std::int64_t across = (layout.columns + columns - 1) / columns;
    forEachPiece((layout.rows + rows - 1) / rows * across, [&](std::int64_t piece) {
        const std::int64_t row = piece / across * rows;
        const std::int64_t column = piece % across * columns;
        body({row, std::min(rows, layout.rows - row), column,
              std::min(columns, layout.columns - column)});
    });
}

void multiplyByEigen(const double* a, const double* b, double* product,
                     const ProductLayout& layout) {
    using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    forEachTile(layout, [&](const Tile& tile) {
        Matrix::Map(product, layout.rows, layout.columns)
            .block(tile.row, tile.column, tile.rows, tile.columns)
            .noalias() =
            Matrix::Map(a, layout.rows, layout.depth).middleRows(tile.row, tile.rows) *
            Matrix::Map(b, layout.depth, layout.columns).middleCols(tile.column, tile.columns);
    });
}

void multiplyByOneDnn(const float* a, const float* b, float* product, const ProductLayout& layout) {
    const std::int64_t strideOfA = layout.transposesA ? layout.rows : layout.depth;
    const std::int64_t strideOfB = layout.transposesB ? layout.depth : layout.columns;
    forEachTile(layout, [&](const Tile& tile) {
        const WithoutOpenMp alone;
        const dnnl_status_t status = dnnl_sgemm(
            layout.transposesA ? 'T' : 'N', layout.transposesB ? 'T' : 'N', tile.rows, tile.columns,
            layout.depth, 1, a + tile.row * (layout.transposesA ? 1 : strideOfA), strideOfA,
            b + tile.column * (layout.transposesB ? strideOfB : 1), strideOfB, 0,
            product + tile.row * layout.columns + tile.column, layout.columns);
        if (status != dnnl_success)
            fail(ErrorCode::Internal, "oneDNN could not multiply the matrices (status {}).",
                 static_cast<int>(status));
    });
}

} // namespace

template <class T>
void multiplyMatrices(const T* a, const T* b, T* product, const ProductLayout& layout) {
    const bool isLarge = layout.rows * layout.depth * layout.columns >= largeProduct;
    if constexpr (std::is_same_v<T, float>)
        if (isLarge)
            return multiplyByOneDnn(a, b, product, layout);
    std::vector<T> roomForA;
    std::vector<T> roomForB;
    a = upright(a, layout.transposesA, layout.rows, layout.depth, roomForA);
    b = upright(b, layout.transposesB, layout.depth, layout.columns, roomForB);
    if constexpr (std::is_same_v<T, double>)
        if (isLarge)
            return multiplyByEigen(a, b, product, layout);
    multiplyByLoops(a, b, product, layout);
}

template void multiplyMatrices(const float*, const float*, float*, const ProductLayout&);
template void multiplyMatrices(const double*, const double*, double*, const ProductLayout&);
template void multiplyMatrices(const std::int32_t*, const std::int32_t*, std::int32_t*,
                               const ProductLayout&);
template void multiplyMatrices(const std::int64_t*, const std::int64_t*, std::int64_t*,
                               const ProductLayout&);
template void multiplyMatrices(const Complex64*, const Complex64*, Complex64*,
                               const ProductLayout&);
template void multiplyMatrices(const Complex128*, const Complex128*, Complex128*,
                               const ProductLayout&);

} // namespace flowstep
