// An accumulator is a queue of the gradients that it has accepted. They are added up when taken.
#include "engine/ops/array/array_support.h"
#include "engine/ops/core/core_ops.h"
#include "engine/ops/core/queue_support.h"

#include <algorithm>
#include <map>

namespace flowstep {
namespace {

using array::Combine;

struct AccumulatorState : Resource {
    std::int64_t globalStep = 0;
    Shape heldShape; ///< Of the gradients that it holds, or of the rows of sparse ones.
};

/// Whether the gradient is no older than the accumulator's step.
bool isFresh(const KernelContext& k) {
    return !k.session().isResuming() &&
           k.input(1).toInt() >= companionOf<AccumulatorState>(k).globalStep;
}

void accumulate(KernelContext& k, const PartialShape& declared, const Shape& shape,
                QueueItem gradient) {
    QueueResource& queue = queueOf(k);
    Shape& held = companionOf<AccumulatorState>(k).heldShape;
    require(k.attr<DType>("dtype") == queue.spec().dtypes.back(), "Accumulator {} holds {}.",
            queue.node().name, queue.spec().dtypes.back());
    const PartialShape wanted = queue.size() > 0 ? PartialShape(held) : declared;
    require(wanted.isCompatibleWith(shape), "Accumulator {} takes gradients of shape {}, not {}.",
            queue.node().name, wanted, shape);
    held = shape;
    k.session().enqueue(queue, {std::move(gradient)});
}

void applyDense(KernelContext& k) {
    if (isFresh(k))
        accumulate(k, queueOf(k).node().attr<PartialShape>("shape"), k.input(2).shape(),
                   {k.input(2).clone()});
}

void applySparse(KernelContext& k) {
    if (!isFresh(k))
        return;
    const Tensor& rows = k.input(3);
    require(k.input(2).rank() == 1 && rows.rank() > 0 && rows.dim(0) == k.input(2).size(),
            "The gradient needs one index for each row, but their shapes are {} and {}.",
            k.input(2).shape(), rows.shape());
    const auto& whole = queueOf(k).node().attr<PartialShape>("shape");
    require(!k.attr<bool>("has_known_shape") || whole.isCompatibleWith(Shape(k.input(4).toInts())),
            "Accumulator {} takes gradients of shape {}.", queueOf(k).node().name, whole);
    for (const std::int64_t index : k.input(2).toInts())
        require(whole.rank() < 1 || whole.dim(0) == unknownSize || index < whole.dim(0),
                "The row {} lies outside the shape {}.", index, whole);
    accumulate(k, whole.rank() > 0 ? whole.from(1) : PartialShape(), rows.shape().from(1),
               {k.input(2).clone(), rows.clone()});
}

/// Nothing if it has to wait.
std::optional<std::vector<QueueItem>> takeGradients(KernelContext& k) {
    const std::int64_t count = k.input(1).toInt();
    require(count > 0, "num_required must be above 0, not {}.", count);
    auto gradients = k.session().dequeue(queueOf(k), count, Taking::AtLeast);
    companionOf<AccumulatorState>(k).globalStep += int{gradients.has_value()};
    return gradients;
}

bool takesMean(const KernelContext& k) {
    return queueOf(k).node().attr<std::string>("reduction_type") == "MEAN";
}

void divideRow(Tensor& rows, std::int64_t row, std::int64_t divisor) {
    array::combineRows(
        Combine::Divide, rows, {row},
        filledWith(Tensor::scalar(divisor).cast(rows.dtype()), rows.shape().from(1)));
}

void takeDense(KernelContext& k) {
    const auto gradients = takeGradients(k);
    if (!gradients)
        return;
    const Tensor& first = gradients->front()[0];
    Tensor sum = Tensor::zeros(first.dtype(), Shape{1}.concatenated(first.shape()));
    for (const QueueItem& gradient : *gradients)
        array::combineRows(Combine::Add, sum, {0}, gradient[0]);
    if (takesMean(k))
        divideRow(sum, 0, std::ssize(*gradients));
    k.setOutput(0, sum.reshaped(first.shape()));
}

/// The mean of a row is over the gradients that have it.
void takeSparse(KernelContext& k) {
    const auto gradients = takeGradients(k);
    if (!gradients)
        return;
    std::map<std::int64_t, std::int64_t> counts;
    for (const QueueItem& gradient : *gradients)
        for (const std::int64_t index : gradient[0].toInts())
            ++counts[index];
    Ints indices;
    for (const auto& entry : counts)
        indices.push_back(entry.first);
    const Shape rowShape = gradients->front()[1].shape().from(1);
    Tensor sums = Tensor::zeros(gradients->front()[1].dtype(),
                                Shape{std::ssize(indices)}.concatenated(rowShape));
    for (const QueueItem& gradient : *gradients) {
        Ints rows = gradient[0].toInts();
        for (std::int64_t& row : rows)
            row = std::ranges::lower_bound(indices, row) - indices.begin();
        array::combineRows(Combine::Add, sums, rows, gradient[1]);
    }
    for (std::int64_t row = 0; row < std::ssize(indices) && takesMean(k); ++row)
        divideRow(sums, row, counts[indices[row]]);
    const auto& whole = queueOf(k).node().attr<PartialShape>("shape");
    Ints sizes{whole.rank() > 0 ? whole.dim(0) : unknownSize};
    sizes.insert(sizes.end(), rowShape.begin(), rowShape.end());
    k.setOutput(0, Tensor::vector(indices));
    k.setOutput(1, std::move(sums));
    k.setOutput(2, Tensor::vector(sizes));
}

} // namespace

void addAccumulatorOps(OpRegistry& registry) {
    constexpr std::string_view settings =
        "dtype: {floating}; shape: shape; container: string =; shared_name: string =; "
        "reduction_type: string {MEAN, SUM} = MEAN";
    constexpr std::string_view gathers =
        "Gathers gradients from several threads, and drops those that are out of date.";
    constexpr std::string_view applies =
        "Adds a gradient to an accumulator, unless its step is an earlier one.";
    constexpr std::string_view takes =
        "Waits until an accumulator has enough gradients, and takes their mean or sum.";
    for (const OpDef& op : std::initializer_list<OpDef>{
             {"ConditionalAccumulator", gathers, "-> handle: resource", settings, scalarShapes,
              openQueue, noGradient, OpRole::Queue},
             {"SparseConditionalAccumulator", gathers, "-> handle: resource", settings,
              scalarShapes, openQueue, noGradient, OpRole::Queue},
             {"AccumulatorApplyGradient", applies,
              "handle: resource, local_step: int64, gradient: dtype ->", "dtype: {floating}",
              nullptr, applyDense, noGradient, OpRole::Enqueue},
             {"SparseAccumulatorApplyGradient", applies,
              "handle: resource, local_step: int64, gradient_indices: int64, gradient_values: "
              "dtype, gradient_shape: int64 ->",
              "dtype: {floating}; has_known_shape: bool", nullptr, applySparse, noGradient,
              OpRole::Enqueue},
             {"AccumulatorTakeGradient", takes,
              "handle: resource, num_required: int32 -> average: dtype", "dtype: {floating}",
              nullptr, takeDense, noGradient, OpRole::Dequeue},
             {"SparseAccumulatorTakeGradient", takes,
              "handle: resource, num_required: int32 -> indices: int64, values: dtype, shape: "
              "int64",
              "dtype: {floating}", nullptr, takeSparse, noGradient, OpRole::Dequeue},
             {"AccumulatorNumAccumulated", "Counts the gradients in an accumulator.",
              "handle: resource -> num_accumulated: int32", "", scalarShapes,
              [](KernelContext& k) {
                  k.setOutput(0, Tensor::scalar(static_cast<std::int32_t>(queueOf(k).size())));
              },
              noGradient, OpRole::Stateful},
             {"AccumulatorSetGlobalStep",
              "Sets the step before which an accumulator drops gradients.",
              "handle: resource, new_global_step: int64 ->", "", nullptr,
              [](KernelContext& k) {
                  companionOf<AccumulatorState>(k).globalStep = k.input(1).toInt();
              },
              noGradient, OpRole::Stateful}})
        registry.add(op);
}

} // namespace flowstep
