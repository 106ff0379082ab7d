#include "engine/library/math/products.h"

#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/selecting.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/math/reductions.h"

#include <algorithm>

namespace flowstep::library {
namespace {

/// One side of a tensordot, as a matrix.
struct Flattened {
    Output matrix;
    Dims freeSizes;
    Output runningSizes; ///< Null if the static shape tells all.
};

Dims sizesAt(const PartialShape& shape, const Ints& axes) {
    Dims sizes;
    for (const std::int64_t axis : axes)
        sizes.push_back(shape.dim(axis));
    return sizes;
}

Flattened flatten(Builder& b, Output x, Ints summed, bool sumsRows) {
    if (!x.shape().hasRank())
        fail(ErrorCode::Value, "tensordot needs to know the rank of '{}'.", x.name());
    for (std::int64_t& axis : summed)
        axis = normalizeAxis(axis, x.shape().rank());
    Ints free;
    for (int axis = 0; axis < x.shape().rank(); ++axis)
        if (std::ranges::count(summed, axis) == 0)
            free.push_back(axis);
    const Dims freeSizes = sizesAt(x.shape(), free);
    if (x.shape().isFullyKnown()) {
        Ints order = sumsRows ? summed : free;
        std::ranges::copy(sumsRows ? free : summed, std::back_inserter(order));
        Ints sides{Shape(freeSizes).elementCount(),
                   Shape(sizesAt(x.shape(), summed)).elementCount()};
        if (sumsRows)
            std::ranges::reverse(sides);
        return {reshape(b, transpose(b, x, order), sides), freeSizes};
    }
    const Output summedAxes = b.tensor(summed, DType::Int32, "axes");
    const Output freeAxes = b.tensor(free, DType::Int32, "free");
    const Output shape = shapeOf(b, x);
    const Output running = gather(b, shape, freeAxes);
    const Output summedSizes = gather(b, shape, summedAxes);
    Outputs order{freeAxes, summedAxes};
    Outputs sides{reduce(b, "Prod", running), reduce(b, "Prod", summedSizes)};
    if (sumsRows) {
        std::ranges::reverse(order);
        std::ranges::reverse(sides);
    }
    const Output permutation = concat(b, order, 0);
    const Output matrixShape = stack(b, sides);
    return {reshape(b, transpose(b, x, permutation), matrixShape), freeSizes, running};
}

Output adjusted(Builder& b, Output x, MatrixUse use, bool opConjugates) {
    if (use.isTransposed && use.isAdjoint)
        fail(ErrorCode::Value, "A matrix can be transposed or adjoint, but not both.");
    return (opConjugates ? use.isTransposed : use.isAdjoint) ? conj(b, x) : x;
}

} // namespace

Output matmul(Builder& b, const Operand& x, const Operand& y, MatrixUse xUse, MatrixUse yUse,
              const Name& name) {
    const NameScope scope(b, name, "MatMul");
    const Output left = b.tensor(x, DType::Invalid, "a");
    const Output right = b.tensor(y, DType::Invalid, "b");
    const auto mayBeBatch = [](Output m) { return !m.shape().hasRank() || m.shape().rank() > 2; };
    const bool isBatch = mayBeBatch(left) || mayBeBatch(right);
    const Operands inputs{adjusted(b, left, xUse, isBatch), adjusted(b, right, yUse, isBatch)};
    return b.op(isBatch ? "BatchMatMulV2" : "MatMul", inputs,
                {{isBatch ? "adj_x" : "transpose_a", xUse.isTransposed || xUse.isAdjoint},
                 {isBatch ? "adj_y" : "transpose_b", yUse.isTransposed || yUse.isAdjoint}},
                scope.name());
}

Output tensordot(Builder& b, const Operand& x, const Operand& y, const Ints& xAxes,
                 const Ints& yAxes, const Name& name) {
    if (xAxes.size() != yAxes.size())
        fail(ErrorCode::Value, "tensordot needs equally many axes of both tensors, not {} and {}.",
             xAxes.size(), yAxes.size());
    const NameScope scope(b, name, "Tensordot");
    const Output first = b.tensor(x, DType::Invalid, "a");
    const Output second = b.tensor(y, DType::Invalid, "b");
    const Flattened left = flatten(b, first, xAxes, false);
    const Flattened right = flatten(b, second, yAxes, true);
    const Output product = matmul(b, left.matrix, right.matrix);
    const PartialShape shape = PartialShape(left.freeSizes).concatenated(right.freeSizes);
    if (!left.runningSizes && !right.runningSizes)
        return reshape(b, product, shape.dims(), scope.name());
    Outputs sizes;
    for (const Flattened* side : {&left, &right})
        sizes.push_back(side->runningSizes ? side->runningSizes
                                           : b.tensor(side->freeSizes, DType::Int32));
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
