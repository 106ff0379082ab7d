#include "engine/graph/constant_value.h"
#include "engine/graph/op_registry.h"
#include "engine/ops/data/data_ops.h"
#include "engine/ops/data/dataset.h"

namespace flowstep {
namespace {

using namespace data;

/// Makes one component of a batch from its rows, of which there is at least one.
using Stacker = std::function<Tensor(const std::vector<Tensor>& rows, std::size_t component)>;

/// Input 1 is the batch size, and the last input tells whether a short batch is dropped.
void setBatches(KernelContext& k, const Stacker& stack) {
    const std::int64_t size = k.input(1).toInt();
    require(size > 0, "The batch size must be above 0, not {}.", size);
    const std::int64_t least = k.input(k.inputCount() - 1).item<bool>() ? size : 1;
    setTransformed(k, [=](Cursor& input, SessionServices& session) -> Next {
        std::vector<std::vector<Tensor>> columns;
        std::int64_t count = 0;
        for (Next element; count < size && (element = input.next(session)); ++count) {
            columns.resize(element->size());
            for (std::size_t component = 0; component < columns.size(); ++component)
                columns[component].push_back(std::move((*element)[component]));
        }
        if (count < least)
            return std::nullopt;
        Element batch;
        for (const std::vector<Tensor>& rows : columns)
            batch.push_back(stack(rows, batch.size()));
        return batch;
    });
}

void batch(KernelContext& k) {
    setBatches(k, [](const std::vector<Tensor>& rows, std::size_t component) {
        for (const Tensor& row : rows)
            require(row.shape() == rows.front().shape(),
                    "Cannot batch elements whose component {} has the shapes {} and {}. Use "
                    "padded_batch.",
                    component, rows.front().shape(), row.shape());
        return stackRows(rows, rows.front().dtype(), rows.front().shape());
    });
}

Shape paddedShape(const PartialShape& declared, const std::vector<Tensor>& rows) {
    Shape shape = declared.dims();
    for (const Tensor& row : rows) {
        bool fits = row.rank() == shape.rank();
        for (int axis = 0; fits && axis < shape.rank(); ++axis) {
            fits = declared.dim(axis) == unknownSize || row.dim(axis) <= declared.dim(axis);
            shape[axis] = std::max(shape[axis], row.dim(axis));
        }
        require(fits, "An element of shape {} cannot be padded to {}.", row.shape(), declared);
    }
    return shape;
}

Tensor padded(const Tensor& row, const Shape& shape, const Tensor& padding) {
    if (row.shape() == shape)
        return row;
    Tensor result(row.dtype(), shape);
    fillElements(padding, 0, result, 0, result.size());
    const std::int64_t run = row.dim(-1);
    for (std::int64_t start = 0; start < row.size(); start += run) {
        std::int64_t target = 0;
        std::int64_t stride = 1;
        std::int64_t rest = start;
        for (int axis = row.rank() - 1; axis >= 0; --axis) {
            target += rest % row.dim(axis) * stride;
            rest /= row.dim(axis);
            stride *= shape[axis];
        }
        copyElements(row, start, result, target, run);
    }
    return result;
}

void paddedBatch(KernelContext& k) {
    const auto count = static_cast<int>(k.attr<std::int64_t>("N"));
    require(count == std::ssize(k.attr<DTypes>("Toutput_types")),
            "It needs one padded shape and one padding value per component.");
    Shapes shapes;
    for (const Tensor& sizes : inputsFrom(k, 2, count))
        shapes.push_back(shapeFromSizes(sizes));
    const Element paddings = inputsFrom(k, 2 + count, count);
    setBatches(k, [=](const std::vector<Tensor>& rows, std::size_t component) {
        const Shape shape = paddedShape(shapes.at(component), rows);
        std::vector<Tensor> even;
        even.reserve(rows.size());
        for (const Tensor& row : rows)
            even.push_back(padded(row, shape, paddings[component]));
        return stackRows(even, rows.front().dtype(), shape);
    });
}

} // namespace

void addDatasetBatchOps(OpRegistry& registry) {
    registry.add(datasetOp(
        "BatchDatasetV2", "Stacks the elements of a dataset into batches.",
        "input_dataset: variant, batch_size: int64, drop_remainder: bool -> handle: variant",
        batch));
    registry.add(datasetOp(
        "PaddedBatchDatasetV2", "Pads elements to one shape, and stacks them into batches.",
        "input_dataset: variant, batch_size: int64, padded_shapes: N * int64, "
        "padding_values: Toutput_types, drop_remainder: bool -> handle: variant",
        paddedBatch, "N: int; Toutput_types: list(type); output_shapes: list(shape)"));
}

} // namespace flowstep
