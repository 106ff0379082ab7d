#include "engine/library/math/products.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/selecting.h"
#include "engine/library/math/reductions.h"

#include <algorithm>

namespace flowstep::library {
namespace {

/// One side of a tensordot, as a matrix.
struct Flattened {
    Output matrix;
    PartialShape freeSizes;
    Output runningSizes; ///< Null if the static shape tells all.
};

Dims sizesAt(const PartialShape& shape, const Ints& axes) {
    Dims sizes;
    for (const std::int64_t axis : axes)
        sizes.push_back(shape.dim(axis));
    return sizes;
}

/// `free` and `summed` are vectors of axes.
Flattened flattenWhileRunning(Builder& b, Output x, Output shape, Output free, Output summed,
                              bool sumsRows) {
    const Output running = gather(b, shape, free);
    const Output summedSizes = gather(b, shape, summed);
    Outputs order{free, summed};
    Outputs sides{reduce(b, "Prod", running), reduce(b, "Prod", summedSizes)};
    if (sumsRows) {
        std::ranges::reverse(order);
        std::ranges::reverse(sides);
    }
    const Output permutation = concat(b, order, 0);
    const Output matrixShape = stack(b, sides);
    return {reshape(b, transpose(b, x, permutation), matrixShape), {}, running};
}

Flattened flattenKnownAxes(Builder& b, Output x, Ints summed, bool sumsRows) {
    const int rank = x.shape().rank();
    for (std::int64_t& axis : summed) {
        if (axis < -rank || axis >= rank)
            fail(ErrorCode::Index, "Shape {} has no axis {} to sum over.", x.shape(), axis);
        axis = normalizeAxis(axis, rank);
    }
    Ints free;
    for (int axis = 0; axis < rank; ++axis)
        if (std::ranges::count(summed, axis) == 0)
            free.push_back(axis);
    const Dims freeSizes = sizesAt(x.shape(), free);
    if (!x.shape().isFullyKnown()) {
        const Output summedAxes = b.tensor(summed, DType::Int32, "axes");
        const Output freeAxes = b.tensor(free, DType::Int32, "free");
        Flattened result = flattenWhileRunning(b, x, shapeOf(b, x), freeAxes, summedAxes, sumsRows);
        result.freeSizes = freeSizes;
        return result;
    }
    Ints order = sumsRows ? summed : free;
    std::ranges::copy(sumsRows ? free : summed, std::back_inserter(order));
    Ints sides{Shape(freeSizes).elementCount(), Shape(sizesAt(x.shape(), summed)).elementCount()};
    if (sumsRows)
        std::ranges::reverse(sides);
    return {reshape(b, transpose(b, x, order), sides), freeSizes};
}

Flattened flatten(Builder& b, Output x, const Operand& axes, bool sumsRows) {
    if (x.shape().hasRank() && axes.literal() != nullptr)
        return flattenKnownAxes(b, x, axes.literal()->value.toInts(), sumsRows);
    const Output shape = shapeOf(b, x);
    const Output rank = rankOf(b, x);
    const Output given = b.tensor(axes, DType::Int32, "axes");
    const Output countsFromStart = b.op("GreaterEqual", {given, 0});
    const Output summed = where(b, countsFromStart, given, add(b, given, rank));
    const Output free = b.op("ListDiff", {range(b, 0, rank), summed});
    return flattenWhileRunning(b, x, shape, free, summed, sumsRows);
}

} // namespace

Output tensordot(Builder& b, const Operand& x, const Operand& y, const Operand& xAxes,
                 const Operand& yAxes, const Name& name) {
    const NameScope scope(b, name, "Tensordot");
    const Output first = b.tensor(x, DType::Invalid, "a");
    const Output second = b.tensor(y, DType::Invalid, "b");
    const Flattened left = flatten(b, first, xAxes, false);
    const Flattened right = flatten(b, second, yAxes, true);
    const Output product = matmul(b, left.matrix, right.matrix);
    const PartialShape shape = left.freeSizes.concatenated(right.freeSizes);
    if (!left.runningSizes && !right.runningSizes)
        return reshape(b, product, shape.dims(), scope.name());
    Outputs sizes;
    for (const Flattened* side : {&left, &right})
        sizes.push_back(side->runningSizes ? side->runningSizes
                                           : b.tensor(side->freeSizes.dims(), DType::Int32));
    const Output result = reshape(b, product, concat(b, sizes, 0), scope.name());
    b.graph().refineShape(result, shape);
    return result;
}

Output trace(Builder& b, const Operand& x, const Name& name) {
    const NameScope scope(b, name, "Trace");
    const Output diagonal = b.op("MatrixDiagPart", {b.tensor(x, DType::Invalid, "x")});
    return reduceSum(b, diagonal, Ints{-1}, false, scope.name());
}

} // namespace flowstep::library
