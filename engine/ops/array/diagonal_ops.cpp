#include "engine/ops/array/array_support.h"

#include <algorithm>

namespace flowstep {
namespace {

using namespace array;

/// The main diagonal of each matrix in the last two axes.
View diagonalsOf(const Shape& matrices) {
    View view = View::of(matrices);
    const std::int64_t columns = view.shape.back();
    view.shape.pop_back();
    view.strides.pop_back();
    view.shape.back() = std::min(view.shape.back(), columns);
    view.strides.back() += 1;
    return view;
}

PartialShape diagonalsShape(const PartialShape& matrices) {
    matrices.withRankAtLeast(2);
    // The unknown size is -1, and so the least.
    return withSize(withoutAxis(matrices, -1), -1, std::min(matrices.dim(-2), matrices.dim(-1)));
}

constexpr OpDef diagOp{
    .type = "Diag",
    .explanation = "Puts values on the diagonal of a square of zeros.",
    .signature = "diagonal: T -> output: T",
    .attributes = "T: {floating, index, complex}",
    .shape =
        [](const ShapeContext& c) {
            return Shapes{c.input(0).withRankAtLeast(1).concatenated(c.input(0))};
        },
    .kernel =
        [](KernelContext& k) {
            Tensor result = Tensor::zeros(k.outputDType(0), k.inferShape());
            paste(k.input(0), result, diagonalsOf({k.input(0).size(), k.input(0).size()}));
            k.setOutput(0, std::move(result));
        },
    .gradient = [](GradientContext& c) { return Gradients{c.op("DiagPart", {c.upstream()})}; },
};

constexpr OpDef diagPartOp{
    .type = "DiagPart",
    .explanation = "Gives the diagonal of a square tensor.",
    .signature = "input: T -> diagonal: T",
    .attributes = diagOp.attributes,
    .shape =
        [](const ShapeContext& c) {
            const PartialShape input = c.input(0).withRankAtLeast(2);
            const int half = input.rank() / 2;
            return Shapes{input.slice(0, half).merged(input.from(half))};
        },
    .kernel =
        [](KernelContext& k) {
            const Shape shape = k.inferShape();
            const std::int64_t count = shape.elementCount();
            k.setOutput(0, copyOf(k.input(0), diagonalsOf({count, count}), shape));
        },
    .gradient = [](GradientContext& c) { return Gradients{c.op("Diag", {c.upstream()})}; },
};

constexpr OpDef matrixDiagOp{
    .type = "MatrixDiag",
    .explanation = "Makes a diagonal matrix of each vector in a batch.",
    .signature = diagOp.signature,
    .attributes = "T: type",
    .shape =
        [](const ShapeContext& c) {
            return Shapes{withNewAxis(c.input(0), -1, c.input(0).dim(-1))};
        },
    .kernel =
        [](KernelContext& k) {
            Tensor result = Tensor::zeros(k.outputDType(0), k.inferShape());
            paste(k.input(0), result, diagonalsOf(result.shape()));
            k.setOutput(0, std::move(result));
        },
    .gradient =
        [](GradientContext& c) { return Gradients{c.op("MatrixDiagPart", {c.upstream()})}; },
};

constexpr OpDef matrixDiagPartOp{
    .type = "MatrixDiagPart",
    .explanation = "Gives the diagonal of each matrix in a batch.",
    .signature = diagPartOp.signature,
    .attributes = "T: type",
    .shape = [](const ShapeContext& c) { return Shapes{diagonalsShape(c.input(0))}; },
    .kernel =
        [](KernelContext& k) {
            const Shape shape = k.inferShape();
            k.setOutput(0, copyOf(k.input(0), diagonalsOf(k.input(0).shape()), shape));
        },
    .gradient =
        [](GradientContext& c) {
            const PartialShape& shape = c.input(0).shape();
            if (shape.dim(-1) != unknownSize && shape.dim(-1) == shape.dim(-2))
                return Gradients{c.op("MatrixDiag", {c.upstream()})};
            const Output zeros = compose::zerosLike(c.builder(), c.input(0));
            return Gradients{c.op("MatrixSetDiag", {zeros, c.upstream()})};
        },
};

/// The shape of the diagonals of a gradient, found while it runs.
Output diagonalSizes(Builder& b, Output matrices) {
    const ColocateWith beside(b, matrices.node);
    const Output shape = compose::shapeOf(b, matrices);
    const Output rank = compose::rankOf(b, matrices);
    const Output batch = compose::slice(b, shape, Ints{0}, Outputs{sub(b, rank, 2)});
    const Output sides = compose::slice(b, shape, Outputs{sub(b, rank, 2)}, Ints{2});
    return compose::concat(b, Operand::list({batch, Outputs{compose::reduce(b, "Min", sides)}}), 0);
}

Gradients setDiagonalGradient(GradientContext& c) {
    Builder& b = c.builder();
    const Output upstream = c.upstream();
    const PartialShape known = diagonalsShape(c.output().shape().merged(upstream.shape()));
    const Operand sizes = known.isFullyKnown() ? Operand(known.dims()) : diagonalSizes(b, upstream);
    return {c.op("MatrixSetDiag", {upstream, compose::zeros(b, sizes, upstream.dtype())}),
            c.op("MatrixDiagPart", {upstream})};
}

constexpr OpDef matrixSetDiagOp{
    .type = "MatrixSetDiag",
    .explanation = "Copies matrices, with new values on their diagonals.",
    .signature = "input: T, diagonal: T -> output: T",
    .attributes = "T: type",
    .shape =
        [](const ShapeContext& c) {
            const PartialShape diagonals = diagonalsShape(c.input(0)).merged(c.input(1));
            return Shapes{c.input(0).merged(
                withoutAxis(diagonals, -1).concatenated(PartialShape::ofRank(2)))};
        },
    .kernel =
        [](KernelContext& k) {
            Tensor result = k.input(0).clone();
            paste(k.input(1), result, diagonalsOf(k.inferShape()));
            k.setOutput(0, std::move(result));
        },
    .gradient = setDiagonalGradient,
};

void keepBand(KernelContext& k) {
    Tensor result = Tensor::zeros(k.outputDType(0), k.input(0).shape());
    const std::int64_t rows = result.dim(-2);
    const std::int64_t columns = result.dim(-1);
    require(k.input(1).rank() == 0 && k.input(2).rank() == 0,
            "num_lower and num_upper must be scalars.");
    const std::int64_t below = k.input(1).toInt();
    const std::int64_t above = k.input(2).toInt();
    require(below <= rows && above <= columns,
            "A band of {} diagonals below and {} above does not fit into {} by {}.", below, above,
            rows, columns);
    for (std::int64_t start = 0; start < result.size(); start += columns) {
        const std::int64_t row = start / columns % rows;
        const std::int64_t first = below < 0 ? 0 : std::max<std::int64_t>(row - below, 0);
        const std::int64_t end = above < 0 ? columns : std::min(row + above + 1, columns);
        if (first < end)
            copyElements(k.input(0), start + first, result, start + first, end - first);
    }
    k.setOutput(0, std::move(result));
}

constexpr OpDef bandPartOp{
    .type = "MatrixBandPart",
    .explanation = "Keeps a band round the diagonal of each matrix, and zeroes the rest.",
    .signature = "input: T, num_lower: Tindex, num_upper: Tindex -> band: T",
    .attributes = "T: type; Tindex: {index} = int64",
    .shape = shapeOfFirstInput,
    .kernel = keepBand,
    .gradient =
        [](GradientContext& c) {
            return Gradients{c.op("MatrixBandPart", {c.upstream(), c.input(1), c.input(2)})};
        },
};

} // namespace

void addDiagonalOps(OpRegistry& registry) {
    for (const OpDef& op :
         {diagOp, diagPartOp, matrixDiagOp, matrixDiagPartOp, matrixSetDiagOp, bandPartOp})
        registry.add(op);
}

} // namespace flowstep
