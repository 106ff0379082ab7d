#include "engine/library/input/batching.h"

#include "engine/graph/constant_value.h"
#include "engine/library/flow/cond.h"
#include "engine/library/input/queue_filling.h"
#include "engine/library/math/elementwise.h"

namespace flowstep::library {
namespace {

PartialShape exampleShape(Output tensor, const BatchOptions& options) {
    const PartialShape& shape = tensor.shape();
    if (shape.rank() < (options.enqueuesMany ? 1 : 0))
        fail(ErrorCode::Value, "'{}' has shape {}, which does not tell the rank of one example.",
             tensor.name(), shape);
    return options.enqueuesMany ? shape.from(1) : shape;
}

/// Unless shapes are given, the first source decides them, and the others must fit.
QueueSpec specFor(const std::vector<Outputs>& sources, const BatchOptions& options) {
    QueueSpec spec{options.layout, {}, options.shapes};
    for (const Output tensor : sources.front()) {
        spec.dtypes.push_back(tensor.dtype());
        if (options.shapes.empty())
            spec.shapes.push_back(exampleShape(tensor, options));
    }
    for (const Outputs& source : sources) {
        if (!std::ranges::equal(source, spec.dtypes, {}, &Output::dtype))
            fail(ErrorCode::Type, "All lists of tensors must have the same dtypes.");
        for (std::size_t index = 0; index < source.size() && options.shapes.empty(); ++index)
            if (!exampleShape(source[index], options).isCompatibleWith(spec.shapes[index]))
                fail(ErrorCode::Value, "'{}' of shape {} does not fit examples of shape {}.",
                     source[index].name(), source[index].shape(), spec.shapes[index]);
    }
    for (const PartialShape& shape : spec.shapes)
        if (spec.layout.kind != QueueKind::PaddingFifo && !shape.isFullyKnown())
            fail(ErrorCode::Value,
                 "All shapes must be fully defined for a batch, but one is {}. Use set_shape or "
                 "tf.reshape, or dynamic_pad=True.",
                 shape);
    return spec;
}

const Node& enqueueKept(Builder& b, const Queue& queue, const Outputs& source, Output keep,
                        bool areMany) {
    Operands item(source.begin(), source.end());
    const auto put = [&] {
        return areMany ? &enqueueMany(b, queue, item) : &enqueue(b, queue, item);
    };
    if (keep.shape().rank() == 1) {
        const Output parts = cast(b, keep, DType::Int32);
        for (Operand& component : item)
            component =
                b.node("DynamicPartition", {component, parts}, {{"num_partitions", 2}}).output(1);
        return *put();
    }
    if (const auto known = constantValue(keep))
        return known->item<bool>() ? *put() : b.node("NoOp", {});
    const Outputs either = cond(
        b, keep, [&] { return Outputs{branchResultFor(b, *put())}; },
        [&] { return Outputs{branchResultFor(b, b.node("NoOp", {}))}; });
    return *either[0].node;
}

} // namespace

Outputs batch(Builder& b, const std::vector<Operands>& sources, const BatchOptions& options,
              const std::string& name) {
    if (sources.empty() || sources.front().empty())
        fail(ErrorCode::Value, "A batch needs at least one tensor.");
    const QueueLayout& layout = options.layout;
    if (layout.kind == QueueKind::RandomShuffle && layout.capacity <= layout.minAfterDequeue)
        fail(ErrorCode::Value, "The capacity {} must be above min_after_dequeue, which is {}.",
             layout.capacity, layout.minAfterDequeue);
    const NameScope scope(b, name);
    std::vector<Outputs> tensors;
    for (const Operands& source : sources) {
        tensors.emplace_back();
        for (const Operand& value : source)
            tensors.back().push_back(b.tensor(value));
    }
    const Output keep = b.tensor(options.keep, DType::Bool);
    if (const int rank = keep.shape().rank(); rank != 0 && (rank != 1 || !options.enqueuesMany))
        fail(ErrorCode::Value,
             "keep_input must be a scalar, or with enqueue_many a vector, not of shape {}.",
             keep.shape());
    const Queue queue = createQueue(b, specFor(tensors, options), options.seed, options.sharedName);
    Nodes enqueueOps;
    for (const Outputs& source : tensors)
        enqueueOps.insert(enqueueOps.end(), std::max(options.threadsPerSource, 0),
                          &enqueueKept(b, queue, source, keep, options.enqueuesMany));
    keepFilled(b, queue, enqueueOps);
    return (options.allowsSmallerLast ? dequeueUpTo : dequeueMany)(b, queue, options.size,
                                                                   scope.name());
}

} // namespace flowstep::library
