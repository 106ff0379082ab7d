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

/// 0 if there are no lengths.
Output longestOf(Builder& b, Output lengths) {
    const Axes all = lengths.shape().hasRank() ? Axes() : b.op("Range", {0, rankOf(b, lengths), 1});
    const Output longest = reduce(b, "Max", lengths, all);
    return b.op("Maximum", {b.tensor(0, longest.dtype()), longest});
}

} // namespace

Output oneHot(Builder& b, const Operand& indices, const Operand& depth,
              const OneHotOptions& options, const Name& name) {
    const NameScope scope(b, name, "one_hot");
    const DType dtype = oneHotDType(b, options);
    if (dtype == DType::Bool && !(options.on && options.off))
        fail(ErrorCode::Type, "With the dtype bool, give both on_value and off_value.");
    const Operand on = options.on ? *options.on : b.tensor(1, dtype, "on_value");
    const Operand off = options.off ? *options.off : b.tensor(0, dtype, "off_value");
    return b.op("OneHot", {indices, depth, on, off}, {{"axis", options.axis}, {"T", dtype}},
                scope.name());
}

Output sequenceMask(Builder& b, const Operand& lengths, const std::optional<Operand>& width,
                    DType dtype, const Name& name) {
    const NameScope scope(b, name, "SequenceMask");
    const Output given = b.tensor(lengths);
    const Output limit = width ? b.tensor(*width) : longestOf(b, given);
    const Output first = b.tensor(0, limit.dtype());
    const Output places = b.op("Range", {first, limit, b.tensor(1, limit.dtype())});
    const Output ends = b.op("Cast", {expandDims(b, given, -1)}, {{"DstT", limit.dtype()}});
    return cast(b, b.op("Less", {places, ends}), dtype);
}

Outputs meshgrid(Builder& b, const Operands& vectors, bool isCartesian, const Name& name) {
    const NameScope scope(b, name, "meshgrid");
    const std::size_t rank = vectors.size();
    if (rank == 0)
        fail(ErrorCode::Index, "A grid needs at least one vector.");
    Outputs grids;
    for (const Operand& vector : vectors)
        grids.push_back(reshape(b, stack(b, vector), along(grids.size(), rank)));
    Outputs sizes;
    for (const Operand& vector : vectors)
        sizes.push_back(sizeOf(b, vector));
    const DType dtype = b.tensor(vectors[0]).dtype();
    if (isCartesian && rank > 1) {
        grids[0] = reshape(b, grids[0], along(1, rank));
        grids[1] = reshape(b, grids[1], along(0, rank));
        std::swap(sizes[0], sizes[1]);
    }
    const Output whole = ones(b, sizes, dtype);
    for (Output& grid : grids)
        grid = mul(b, grid, whole);
    return grids;
}

} // namespace flowstep::library
