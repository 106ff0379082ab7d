#include "engine/ops/math/reduction/segment_gradients.h"

#include "engine/ops/math/gradient_support.h"

namespace flowstep {
namespace {

Output rowsAt(const GradientContext& g, Output table, Output ids) {
    return g.op("GatherV2", {table, ids, 0});
}

Output dataRowCount(const GradientContext& g) {
    return compose::itemOf(g.builder(), compose::shapeOf(g.builder(), g.input(0)), 0);
}

/// Looks up the segment of each row of the data, where a negative id stands for none.
class UnsortedLookup {
public:
    explicit UnsortedLookup(const GradientContext& g)
        : m_context(g),
          m_safeIds(g.op("Maximum", {g.input(1), compose::zerosLike(g.builder(), g.input(1))})) {}

    /// Gives zeros for the rows that are in no segment.
    Output perRow(Output perSegment) {
        const Output rows = rowsAt(m_context, perSegment, m_safeIds);
        if (!m_isUsed)
            m_isUsed = usedElements(rows);
        return m_context.op("Select",
                            {m_isUsed, rows, compose::zerosLike(m_context.builder(), rows)});
    }
    /// Which elements of the data are in a segment. It is there after the first `perRow`.
    Output isUsed() const { return m_isUsed; }

private:
    Output usedElements(Output rows) const {
        Builder& b = m_context.builder();
        const Output ids = m_context.input(1);
        Output flags = b.op("GreaterEqual", {ids, 0});
        if (rows.shape().hasRank() && ids.shape().hasRank()) {
            while (flags.shape().rank() < rows.shape().rank())
                flags = compose::expandDims(b, flags, -1);
        } else {
            const Outputs ranks{compose::rankOf(b, rows), compose::rankOf(b, ids)};
            const Outputs sizes{compose::shapeOf(b, ids),
                                compose::ones(b, sub(b, ranks[0], ranks[1]), DType::Int32)};
            flags = compose::reshape(b, flags, compose::concat(b, sizes, 0));
        }
        return b.op("LogicalAnd", {flags, compose::onesLike(b, rows, DType::Bool)}, {}, "and");
    }

    const GradientContext& m_context;
    Output m_safeIds;
    Output m_isUsed;
};

} // namespace

Gradients segmentSumGradient(GradientContext& g) {
    return {rowsAt(g, g.upstream(), g.input(1))};
}

Gradients segmentMeanGradient(GradientContext& g) {
    Builder& b = g.builder();
    const Output ids = g.input(1);
    const Output rank = compose::rankOf(b, g.input(0));
    const Outputs column{compose::shapeOf(b, ids),
                         g.op("Fill", {compose::expandDims(b, sub(b, rank, 1), 0), 1})};
    const Output ones = g.op("Fill", {compose::concat(b, column, 0), scalarLike(b, 1, g.output())});
    const Output sizes = g.op("SegmentSum", {ones, ids});
    return {rowsAt(g, truediv(b, g.upstream(), sizes), ids)};
}

/// Rows that tie for the extreme share the gradient equally.
Gradients segmentExtremeGradient(GradientContext& g) {
    Builder& b = g.builder();
    const Output ids = g.input(1);
    const Output zeros = compose::zerosLike(b, g.input(0));
    const Output isChosen = g.op("Equal", {g.input(0), rowsAt(g, g.output(), ids)});
    const Output ties = g.op("SegmentSum", {compose::cast(b, isChosen, zeros.dtype()), ids});
    return {g.op("Select", {isChosen, rowsAt(g, truediv(b, g.upstream(), ties), ids), zeros})};
}

Gradients unsortedSumGradient(GradientContext& g) {
    return {UnsortedLookup(g).perRow(g.upstream())};
}

Gradients unsortedExtremeGradient(GradientContext& g) {
    Builder& b = g.builder();
    UnsortedLookup lookup(g);
    const Output isExtreme = g.op("Equal", {g.input(0), lookup.perRow(g.output())});
    const Output isChosen = g.op("LogicalAnd", {isExtreme, lookup.isUsed()});
    const Output ties = g.op("UnsortedSegmentSum", {compose::cast(b, isChosen, g.output().dtype()),
                                                    g.input(1), g.input(2)});
    const Output shares = lookup.perRow(truediv(b, g.upstream(), ties));
    return {g.op("Select", {isChosen, shares, compose::zerosLike(b, shares)})};
}

Gradients sparseSegmentSumGradient(GradientContext& g) {
    const Output count = dataRowCount(g);
    return {g.op("UnsortedSegmentSum", {rowsAt(g, g.upstream(), g.input(2)), g.input(1), count})};
}

Gradients sparseSegmentMeanGradient(GradientContext& g) {
    const bool takesRoot = g.node().type().starts_with("SparseSegmentSqrtN");
    const Output count = dataRowCount(g);
    return {g.op(takesRoot ? "SparseSegmentSqrtNGrad" : "SparseSegmentMeanGrad",
                 {g.upstream(), g.input(1), g.input(2), count})};
}

} // namespace flowstep
