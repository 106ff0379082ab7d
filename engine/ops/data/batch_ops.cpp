#include "engine/graph/constant_value.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"
#include "engine/ops/data/data_ops.h"
#include "engine/ops/data/graph_function.h"
#include "engine/ops/data/stage_buffer.h"

namespace flowstep {
namespace {

using namespace data;

/// Makes one component of a batch from its rows, of which there is at least one.
using Stacker = std::function<Tensor(const std::vector<Tensor>& rows, std::size_t component)>;

struct Batching {
    const Node* stage = nullptr;
    Stacker stack;
    std::int64_t size = 0;
    bool dropsRemainder = false;
};

class Batcher {
public:
    /// If it is fused with a map, all the elements of a batch are lost if one fails, and not only
    /// those before it.
    Batcher(Batching how, const Pass& pass, Cursor input, bool isFusedWithMap)
        : m_how(std::move(how)), m_isFusedWithMap(isFusedWithMap), m_input(std::move(input)),
          m_rows(*pass.iterator, m_how.stage, {QueueKind::Batch, m_how.size}) {}

    Next next(Puller& puller) {
        while (m_rows.size() + m_failedCount < m_how.size && (!m_failure || m_isFusedWithMap)) {
            try {
                Next element = m_input.next(puller);
                if (!element)
                    break;
                m_rows.put(std::move(*element));
            } catch (const Error&) {
                if (m_failedCount++ == 0) // Only the first failure of a batch is reported.
                    m_failure = std::current_exception();
            }
        }
        return puller.isWaiting() ? Next() : finish();
    }

private:
    Next finish() {
        const std::int64_t count = m_rows.size();
        std::vector<std::vector<Tensor>> columns;
        while (m_rows.size() > 0) {
            Element element = m_rows.take();
            columns.resize(element.size());
            for (std::size_t component = 0; component < columns.size(); ++component)
                columns[component].push_back(std::move(element[component]));
        }
        if (std::exchange(m_failedCount, 0) > 0)
            std::rethrow_exception(std::exchange(m_failure, nullptr));
        if (count < (m_how.dropsRemainder ? m_how.size : 1))
            return std::nullopt;
        Element batch;
        for (const std::vector<Tensor>& rows : columns)
            batch.push_back(m_how.stack(rows, batch.size()));
        return batch;
    }

    Batching m_how;
    bool m_isFusedWithMap;
    Cursor m_input;
    StageBuffer m_rows;
    std::int64_t m_failedCount = 0;
    std::exception_ptr m_failure;
};

/// The last input tells whether a short batch is dropped. The first versions of the ops keep it.
Batching batchingFor(const KernelContext& k, int sizeInput, Stacker stack) {
    const std::int64_t size = k.input(sizeInput).toInt();
    require(size > 0, "The batch size must be above 0, not {}.", size);
    const bool mayDrop =
        k.node().type() != "BatchDataset" && k.node().type() != "PaddedBatchDataset";
    return {&k.node(), std::move(stack), size, mayDrop && k.input(k.inputCount() - 1).item<bool>()};
}

Cursor batched(const Batching& how, const Pass& pass, Cursor input, bool isFusedWithMap) {
    const auto batcher = std::make_shared<Batcher>(how, pass, std::move(input), isFusedWithMap);
    return Cursor([batcher](Puller& puller) { return batcher->next(puller); });
}

Tensor stackEqualRows(const std::vector<Tensor>& rows, std::size_t component) {
    for (const Tensor& row : rows)
        require(row.shape() == rows.front().shape(),
                "Cannot batch elements whose component {} has the shapes {} and {}. Use "
                "padded_batch.",
                component, rows.front().shape(), row.shape());
    return stackRows(rows, rows.front().dtype(), rows.front().shape());
}

void batch(KernelContext& k) {
    setDataset(k, [how = batchingFor(k, 1, stackEqualRows),
                   input = datasetOf(k.input(0))](const Pass& pass) {
        return batched(how, pass, input->open(pass), pass.iterator->isOptimized && input->isMap);
    });
}

void mapAndBatch(KernelContext& k) {
    checkedParallelism(k, k.inputCount() - 2);
    const GraphFunction function(k);
    function.mark(setDataset(k, [how = batchingFor(k, k.inputCount() - 3, stackEqualRows),
                                 open = mapped(k, function)](const Pass& pass) {
        return batched(how, pass, open(pass), true);
    }));
}

Shape paddedBatchShape(const PartialShape& declared, const std::vector<Tensor>& rows) {
    Shape shape = declared.dims();
    for (const Tensor& row : rows) {
        require(row.rank() == shape.rank(), "An element of shape {} cannot be padded to {}.",
                row.shape(), declared);
        for (int axis = 0; axis < shape.rank(); ++axis) {
            if (declared.dim(axis) != unknownSize && row.dim(axis) > declared.dim(axis))
                fail(ErrorCode::DataLoss,
                     "An element of shape {} is larger than the padded shape {}.", row.shape(),
                     declared);
            shape[axis] = std::max(shape[axis], row.dim(axis));
        }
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
    for (const Tensor& padding : paddings)
        require(padding.rank() == 0, "A padding value must be a scalar, not of shape {}.",
                padding.shape());
    const Batching how =
        batchingFor(k, 1, [=](const std::vector<Tensor>& rows, std::size_t component) {
            const Shape shape = paddedBatchShape(shapes.at(component), rows);
            std::vector<Tensor> even;
            even.reserve(rows.size());
            for (const Tensor& row : rows)
                even.push_back(padded(row, shape, paddings[component]));
            return stackRows(even, rows.front().dtype(), shape);
        });
    setDataset(k, [how, input = datasetOf(k.input(0))](const Pass& pass) {
        return batched(how, pass, input->open(pass), false);
    });
}

} // namespace

void addDatasetBatchOps(OpRegistry& registry) {
    registry.add(datasetOp(
        "BatchDatasetV2", "Stacks the elements of a dataset into batches.",
        "input_dataset: variant, batch_size: int64, drop_remainder: bool -> handle: variant", batch,
        "parallel_copy: bool = false; output_types: list(type) >= 1; output_shapes: list(shape) >= "
        "1"));
    registry.add(datasetOp(
        "ExperimentalMapAndBatchDataset",
        "Applies a function to each element, and stacks the results into batches.",
        "input_dataset: variant, other_arguments: Targuments, batch_size: int64, "
        "num_parallel_calls: int64, drop_remainder: bool -> handle: variant",
        mapAndBatch,
        "arguments: list(string) = []; results: list(string) = []; Targuments: list(type); "
        "output_types: list(type) >= 1; output_shapes: list(shape) >= 1; "
        "preserve_cardinality: bool = false"));
    registry.add(datasetOp("PaddedBatchDatasetV2",
                           "Pads elements to one shape, and stacks them into batches.",
                           "input_dataset: variant, batch_size: int64, padded_shapes: N * int64, "
                           "padding_values: Toutput_types, drop_remainder: bool -> handle: variant",
                           paddedBatch,
                           "N: int >= 1; parallel_copy: bool = false; "
                           "Toutput_types: list(type) >= 1; output_shapes: list(shape) >= 1"));
    registry.add(datasetOp("BatchDataset", registry.at("BatchDatasetV2").explanation,
                           "input_dataset: variant, batch_size: int64 -> handle: variant", batch));
    registry.add(
        datasetOp("PaddedBatchDataset", registry.at("PaddedBatchDatasetV2").explanation,
                  "input_dataset: variant, batch_size: int64, padded_shapes: N * int64, "
                  "padding_values: Toutput_types -> handle: variant",
                  paddedBatch,
                  "N: int >= 1; Toutput_types: list(type) >= 1; output_shapes: list(shape) >= 1"));
}

} // namespace flowstep
