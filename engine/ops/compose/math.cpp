#include "engine/ops/compose/math.h"

#include "engine/graph/graph.h"
#include "engine/ops/compose/generators.h"

#include <numeric>

namespace flowstep::compose {
namespace {

Output allAxes(Builder& b, const Operand& x) {
    if (!x.output() || !x.output().shape().hasRank())
        return range(b, 0, rankOf(b, x));
    Ints axes(x.output().shape().rank());
    std::iota(axes.begin(), axes.end(), 0);
    return b.tensor(axes, DType::Int32);
}

Output adjusted(Builder& b, Output x, MatrixUse use, bool opConjugates) {
    if (use.isTransposed && use.isAdjoint)
        fail(ErrorCode::Value, "A matrix can be transposed or adjoint, but not both.");
    return (opConjugates ? use.isTransposed : use.isAdjoint) ? conj(b, x) : x;
}

} // namespace

Output cast(Builder& b, const Operand& x, DType dtype, const Name& name) {
    if (const Output tensor = x.output(); tensor && !tensor.isRef() && tensor.dtype() == dtype)
        return tensor;
    const NameScope scope(b, name, "Cast");
    const Output tensor = b.tensor(x, DType::Invalid, "x");
    return tensor.dtype() == dtype ? tensor
                                   : b.op("Cast", {tensor}, {{"DstT", dtype}}, scope.name());
}

Output conj(Builder& b, const Operand& x, const Name& name) {
    const auto isReal = [](Output z) { return isFloating(z.dtype()) || isInteger(z.dtype()); };
    if (x.output() && isReal(x.output()))
        return x.output();
    const NameScope scope(b, name, "Conj");
    const Output z = b.tensor(x, DType::Invalid, "x");
    return isReal(z) ? z : b.op("Conj", {z}, {}, scope.name());
}

Output reduce(Builder& b, std::string_view type, const Operand& x, const Axes& axes, bool keepsDims,
              const Name& name) {
    const Operand along = axes ? *axes : Operand(allAxes(b, x));
    const Output result = b.op(type, {x, along}, {{"keep_dims", keepsDims}}, name);
    if (!axes && !keepsDims && !result.shape().hasRank())
        b.graph().refineShape(result, PartialShape::scalar());
    return result;
}

Output reduceSum(Builder& b, const Operand& x, const Axes& axes, bool keepsDims, const Name& name) {
    return reduce(b, "Sum", x, axes, keepsDims, name);
}

Output matmul(Builder& b, const Operand& x, const Operand& y, MatrixUse xUse, MatrixUse yUse,
              const Name& name) {
    const NameScope scope(b, name, "MatMul");
    const Output left = b.tensor(x, DType::Invalid, "a");
    const Output right = b.tensor(y, DType::Invalid, "b");
    const auto mayBeBatch = [](Output m) { return !m.shape().hasRank() || m.shape().rank() > 2; };
    const bool isSparse = xUse.isSparse || yUse.isSparse;
    const bool isBatch = !isSparse && (mayBeBatch(left) || mayBeBatch(right));
    const Operands inputs{adjusted(b, left, xUse, isBatch), adjusted(b, right, yUse, isBatch)};
    Attrs attrs{{isBatch ? "adj_x" : "transpose_a", xUse.isTransposed || xUse.isAdjoint},
                {isBatch ? "adj_y" : "transpose_b", yUse.isTransposed || yUse.isAdjoint}};
    if (!isSparse || left.dtype() != DType::Float32)
        return b.op(isBatch ? "BatchMatMulV2" : "MatMul", inputs, attrs, scope.name());
    attrs.set("a_is_sparse", xUse.isSparse);
    attrs.set("b_is_sparse", yUse.isSparse);
    return b.op("SparseMatMul", inputs, attrs, scope.name());
}

} // namespace flowstep::compose
