#include "engine/library/array/patterns.h"

#include "engine/graph/arithmetic.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/math/reductions.h"

namespace flowstep::library {
namespace {

DType oneHotDType(Builder& b, const OneHotOptions& options) {
    DType dtype = options.dtype;
    for (const auto& value : {options.on, options.off}) {
        if (!value)
            continue;
        const DType own = b.tensor(*value).dtype();
        if (dtype != DType::Invalid && own != dtype)
            fail(ErrorCode::Type, "on_value, off_value and dtype must agree, not be {} and {}.",
                 dtype, own);
        dtype = own;
    }
    return dtype == DType::Invalid ? DType::Float32 : dtype;
}

/// The shape that lays a vector along one of `rank` axes.
Ints along(std::size_t axis, std::size_t rank) {
    Ints shape(rank, 1);
    shape[axis] = -1;
    return shape;
}

Output diagonalMatrices(Builder& b, const Operand& diagonalsShape,
                        const std::optional<Operand>& shapeUnlessSquare, DType dtype) {
    const Output diagonals = ones(b, diagonalsShape, dtype);
    if (!shapeUnlessSquare)
        return b.op("MatrixDiag", {diagonals});
    return b.op("MatrixSetDiag", {zeros(b, *shapeUnlessSquare, dtype), diagonals});
}

Output eyeOfKnownShape(Builder& b, std::int64_t rows, std::int64_t columns, const Ints& batch,
                       DType dtype) {
    Ints diagonals = batch;
    diagonals.push_back(std::min(rows, columns));
    Ints matrices = batch;
    matrices.insert(matrices.end(), {rows, columns});
    return diagonalMatrices(
        b, diagonals, rows == columns ? std::nullopt : std::optional<Operand>(matrices), dtype);
}

} // namespace

Output oneHot(Builder& b, const Operand& indices, const Operand& depth,
              const OneHotOptions& options, const Name& name) {
    const NameScope scope(b, name, "one_hot");
    const DType dtype = oneHotDType(b, options);
    const Operand on = options.on ? *options.on : b.tensor(1, dtype, "on_value");
    const Operand off = options.off ? *options.off : b.tensor(0, dtype, "off_value");
    return b.op("OneHot", {indices, depth, on, off}, {{"axis", options.axis}, {"T", dtype}},
                scope.name());
}

Output sequenceMask(Builder& b, const Operand& lengths, const std::optional<Operand>& width,
                    DType dtype, const Name& name) {
    const NameScope scope(b, name, "SequenceMask");
    const Output given = b.tensor(lengths);
    Output limit = width ? b.tensor(*width) : reduce(b, "Max", given);
    if (!width)
        limit = b.op("Maximum", {b.tensor(0, limit.dtype()), limit});
    const Output first = b.tensor(0, limit.dtype());
    const Output places = b.op("Range", {first, limit, b.tensor(1, limit.dtype())});
    const Output ends = b.op("Cast", {expandDims(b, given, -1)}, {{"DstT", limit.dtype()}});
    return cast(b, b.op("Less", {places, ends}), dtype);
}

Outputs meshgrid(Builder& b, const Operands& vectors, bool isCartesian, const Name& name) {
    const NameScope scope(b, name, "meshgrid");
    const std::size_t rank = vectors.size();
    Outputs grids;
    for (const Operand& vector : vectors)
        grids.push_back(reshape(b, stack(b, vector), along(grids.size(), rank)));
    Outputs sizes;
    for (const Operand& vector : vectors)
        sizes.push_back(sizeOf(b, vector));
    if (isCartesian && rank > 1) {
        grids[0] = reshape(b, grids[0], along(1, rank));
        grids[1] = reshape(b, grids[1], along(0, rank));
        std::swap(sizes[0], sizes[1]);
    }
    const Output whole = rank > 0 ? ones(b, sizes, grids[0].dtype()) : Output();
    for (Output& grid : grids)
        grid = mul(b, grid, whole);
    return grids;
}

Output eye(Builder& b, const Operand& rows, const std::optional<Operand>& columns,
           const std::optional<Operand>& batchShape, DType dtype, const Name& name) {
    const NameScope scope(b, name, "eye");
    const Operand width = columns.value_or(rows);
    const Operand batch = batchShape.value_or(Ints());
    if (rows.literal() != nullptr && width.literal() != nullptr && batch.literal() != nullptr)
        return eyeOfKnownShape(b, rows.literal()->value.toInt(), width.literal()->value.toInt(),
                               batch.literal()->value.toInts(), dtype);
    const Output shorter = b.op("Minimum", {rows, width});
    const Output leading = b.tensor(batch, DType::Int32, "shape");
    const Output diagonals = concat(b, Operand::list({leading, Outputs{shorter}}), 0);
    std::optional<Operand> matrices;
    if (columns)
        matrices = concat(b, Operand::list({leading, Operand::list({rows, width})}), 0);
    return diagonalMatrices(b, diagonals, matrices, dtype);
}

} // namespace flowstep::library
