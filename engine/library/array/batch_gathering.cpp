#include "engine/library/array/batch_gathering.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/patterns.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/array/selecting.h"
#include "engine/library/array/slicing.h"

#include <numeric>

namespace flowstep::library {
namespace {

Ints axesBetween(int first, int end) {
    Ints axes(end - first);
    std::iota(axes.begin(), axes.end(), first);
    return axes;
}

Output joinedVectors(Builder& b, const Operands& vectors) {
    return concat(b, Operand::list(vectors), 0);
}

/// The indices as rows of a table in which the batch's axes and the picked one are flattened.
Output flatRows(Builder& b, Output picks, Output tableShape, int batch) {
    const DType dtype = picks.dtype();
    const int rank = picks.shape().rank();
    Output rowsPerEntry = ones(b, Ints(), dtype);
    const Output sizes = b.op("Cast", {tableShape}, {{"DstT", dtype}});
    for (int axis = batch - 1; axis >= 0; --axis) {
        Operands alongAxis(rank, 1);
        alongAxis[axis] = itemOf(b, sizes, axis);
        rowsPerEntry = mul(b, rowsPerEntry, itemOf(b, sizes, axis + 1));
        const Output entries =
            b.op("Range", {zeros(b, Ints(), dtype), alongAxis[axis], ones(b, Ints(), dtype)});
        const Output starts = mul(b, entries, rowsPerEntry);
        picks = add(b, picks, reshape(b, starts, stack(b, Operand::list(alongAxis))));
    }
    return reshape(b, picks, Ints{-1});
}

Output gatherAfterBatch(Builder& b, Output table, Output picks, int batch) {
    if (table.shape().hasRank() &&
        !table.shape().slice(0, batch).isCompatibleWith(picks.shape().slice(0, batch)))
        fail(ErrorCode::Value, "The shapes {} and {} differ in their {} axes of the batch.",
             table.shape(), picks.shape(), batch);
    const Output picksShape = shapeOf(b, picks);
    const Output tableShape = shapeOf(b, table);
    const Output rows = flatRows(b, picks, tableShape, batch);
    const Output rowShape = rangeOf(b, tableShape, batch + 1, {});
    const Output rowCount = b.op("Prod", {rangeOf(b, tableShape, {}, batch + 1), Ints{0}});
    const Output picked =
        gather(b, reshape(b, table, joinedVectors(b, {Outputs{rowCount}, rowShape})), rows);
    const Output result = reshape(b, picked, joinedVectors(b, {picksShape, rowShape}));
    b.graph().refineShape(result, picks.shape()
                                      .slice(0, batch)
                                      .merged(table.shape().slice(0, batch))
                                      .concatenated(picks.shape().from(batch))
                                      .concatenated(table.shape().from(batch + 1)));
    return result;
}

/// Moves the axis up to the batch's, picks there, and moves the axes of the indices back.
Output gatherAlongLaterAxis(Builder& b, Output table, Output picks, int batch, int givenAxis) {
    const int rank = table.shape().rank();
    const int axis = givenAxis < 0 ? givenAxis + rank : givenAxis;
    if (axis < batch || axis >= rank)
        fail(ErrorCode::Value, "Shape {} is not known to have an axis {} after {} of the batch.",
             table.shape(), givenAxis, batch);
    const Output between = b.op("Range", {batch, axis, 1});
    const Output after = b.op("Range", {axis + 1, rankOf(b, table), 1});
    const Output moved =
        transpose(b, table, joinedVectors(b, {axesBetween(0, batch), Ints{axis}, between, after}));
    const Output picked = gatherAfterBatch(b, moved, picks, batch);
    const int picksEnd = picks.shape().rank();
    const int betweenEnd = picksEnd + axis - batch;
    return transpose(
        b, picked,
        joinedVectors(b, {axesBetween(0, batch), b.op("Range", {picksEnd, betweenEnd, 1}),
                          axesBetween(batch, picksEnd),
                          b.op("Range", {betweenEnd, rankOf(b, picked), 1})}));
}

/// A row for each entry of a batch, with its index on each axis.
Output batchPositions(Builder& b, Output batchShape, DType dtype) {
    Operands counts;
    for (const Output size : unstack(b, batchShape))
        counts.emplace_back(b.op("Cast", {b.op("Range", {0, size, 1})}, {{"DstT", dtype}}));
    Outputs columns = meshgrid(b, counts, false);
    for (Output& column : columns)
        column = reshape(b, column, Ints{-1});
    return transpose(b, stack(b, columns));
}

void requireAxisAfterBatch(Output x, int batch) {
    if (batch < 0 || (x.shape().hasRank() && batch >= x.shape().rank()))
        fail(ErrorCode::Value, "batch_dims is {}, which does not suit '{}', of shape {}.", batch,
             x.name(), x.shape());
}

} // namespace

Output batchGather(Builder& b, const Operand& params, const Operand& indices,
                   std::optional<int> batchAxes, std::optional<int> axis, const Name& name) {
    const NameScope scope(b, name, "BatchGather");
    const Output picks = b.tensor(indices, DType::Invalid, "indices");
    const Output table = b.tensor(params, DType::Invalid, "params");
    if (!picks.shape().hasRank())
        fail(ErrorCode::Value, "To gather by batches, the rank of the indices must be known.");
    int batch = batchAxes.value_or(-1);
    batch += batch < 0 ? picks.shape().rank() : 0;
    requireAxisAfterBatch(picks, batch);
    requireAxisAfterBatch(table, batch);
    return axis && *axis != batch ? gatherAlongLaterAxis(b, table, picks, batch, *axis)
                                  : gatherAfterBatch(b, table, picks, batch);
}

Output batchGatherNd(Builder& b, const Operand& params, const Operand& indices, int batchAxes,
                     const Name& name) {
    const NameScope scope(b, name, "BatchGatherND");
    const Output picks = b.tensor(indices, DType::Invalid, "indices");
    const Output table = b.tensor(params, DType::Invalid, "params");
    requireAxisAfterBatch(picks, batchAxes);
    requireAxisAfterBatch(table, batchAxes);
    const Output tableShape = shapeOf(b, table);
    const Output picksShape = shapeOf(b, picks);
    const Output batchShape = rangeOf(b, tableShape, {}, batchAxes);
    const Output entryCount = b.op("Prod", {batchShape, Ints{0}});
    const Output innerRank = sub(b, sub(b, rankOf(b, picks), batchAxes), 1);
    const Output innerShape = rangeOf(b, picksShape, batchAxes, -1);

    // Each tuple of indices gets the position of its entry in the batch in front.
    Output positions = batchPositions(b, batchShape, picks.dtype());
    const Output sizes = shapeOf(b, positions);
    positions =
        reshape(b, positions,
                joinedVectors(b, {rangeOf(b, sizes, {}, 1), ones(b, innerRank, DType::Int32),
                                  rangeOf(b, sizes, 1, {})}));
    positions = tile(b, positions, joinedVectors(b, {Ints{1}, innerShape, Ints{1}}));
    const Output tuples = reshape(
        b, picks, joinedVectors(b, {Outputs{entryCount}, rangeOf(b, picksShape, batchAxes, {})}));
    const Output picked = b.op("GatherNd", {table, concat(b, Outputs{positions, tuples}, -1)});
    return reshape(b, picked,
                   joinedVectors(b, {batchShape, rangeOf(b, shapeOf(b, picked), 1, {})}));
}

} // namespace flowstep::library
