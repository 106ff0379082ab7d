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
            return Gradients{
                c.op("MatrixSetDiag", {c.op("ZerosLike", {c.input(0)}), c.upstream()})};
        },
};

constexpr OpDef matrixSetDiagOp{
    .type = "MatrixSetDiag",
    .explanation = "Copies matrices, with new values on their diagonals.",
    .signature = "input: T, diagonal: T -> output: T",
    .attributes = "T: type",
    .shape =
        [](const ShapeContext& c) {
            diagonalsShape(c.input(0)).merged(c.input(1));
            return shapeOfFirstInput(c);
        },
    .kernel =
        [](KernelContext& k) {
            Tensor result = k.input(0).clone();
            paste(k.input(1), result, diagonalsOf(k.inferShape()));
            k.setOutput(0, std::move(result));
        },
    .gradient =
        [](GradientContext& c) {
            const Output diagonal = c.op("MatrixDiagPart", {c.upstream()});
            return Gradients{c.op("MatrixSetDiag", {c.upstream(), c.op("ZerosLike", {diagonal})}),
                             diagonal};
        },
};

void keepBand(KernelContext& k) {
    Tensor result = Tensor::zeros(k.outputDType(0), k.inferShape());
    const std::int64_t rows = result.dim(-2);
    const std::int64_t columns = result.dim(-1);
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
    .shape = [](const ShapeContext& c) { return Shapes{c.input(0).withRankAtLeast(2)}; },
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
