#include "engine/library/input/producers.h"

#include "engine/graph/collections.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/selecting.h"
#include "engine/library/array/slicing.h"
#include "engine/library/core/grouping.h"
#include "engine/library/core/variables.h"
#include "engine/library/flow/assertions.h"
#include "engine/library/input/queue_filling.h"
#include "engine/library/math/random.h"
#include "engine/library/math/reductions.h"

namespace flowstep::library {

Output limitEpochs(Builder& b, const Operand& tensor, std::optional<std::int64_t> epochs,
                   const Name& name) {
    if (!epochs)
        return b.tensor(tensor);
    if (*epochs <= 0)
        fail(ErrorCode::Value, "num_epochs must be above 0, not {}.", *epochs);
    const NameScope scope(b, name, "limit_epochs");
    const Variable& counter =
        createVariable(b, {.initialValue = b.constant(Tensor::scalar(std::int64_t{0})),
                           .name = "epochs",
                           .isTrainable = false,
                           .collections = Strings{collection::localVariables}});
    const ControlDependencies counted(b, {countUpTo(b, counter, *epochs).node});
    return identity(b, tensor, scope.name());
}

Queue produceRows(Builder& b, const Operand& rows, const PartialShape& rowShape,
                  const ProducerOptions& options, const Name& summaryName, const Name& name) {
    const NameScope scope(b, name, "input_producer");
    Output epoch = b.tensor(rows, DType::Invalid, "input_tensor");
    if (epoch.shape().rank() == 0)
        fail(ErrorCode::Value, "'{}' is a scalar, and has no rows. Give a list.", epoch.name());
    if (!epoch.shape().from(1).isCompatibleWith(rowShape))
        fail(ErrorCode::Value, "'{}' has shape {}, and so no rows of shape {}.", epoch.name(),
             epoch.shape(), rowShape);
    const PartialShape shape = epoch.shape().from(1).merged(rowShape);
    if (!shape.isFullyKnown())
        fail(ErrorCode::Value, "The rows of '{}' need a fully known shape, not {}.", epoch.name(),
             shape);
    if (options.shuffles)
        epoch = randomShuffle(b, epoch, options.seed);
    epoch = limitEpochs(b, epoch, options.epochs);
    Queue queue = createQueue(b, {{.capacity = options.capacity}, {epoch.dtype()}, {shape}}, {},
                              options.sharedName, name.value_or("FIFOQueueV2"));
    keepFilled(b, queue, {&enqueueMany(b, queue, {epoch})}, summaryName, options.cancelOp);
    return queue;
}

Queue produceStrings(Builder& b, const Operand& strings, const ProducerOptions& options,
                     const Name& name) {
    constexpr const char* complaint = "string_input_producer needs at least one string.";
    if (strings.literal() != nullptr && strings.literal()->value.size() == 0)
        fail(ErrorCode::Value, "{}", complaint);
    const NameScope scope(b, name, "input_producer");
    Output checked = b.tensor(strings, DType::String);
    {
        const Output hasAny = b.op("Greater", {sizeOf(b, checked), 0});
        const ControlDependencies check(b, {&assertTrue(b, hasAny, {complaint})});
        checked = identity(b, checked);
    }
    return produceRows(b, checked, PartialShape::scalar(), options, {}, scope.name());
}

Queue produceRange(Builder& b, const Operand& limit, const ProducerOptions& options,
                   const Name& name) {
    const NameScope scope(b, name, "input_producer");
    return produceRows(b, range(b, 0, limit), PartialShape::scalar(), options, {}, scope.name());
}

Outputs produceSlices(Builder& b, const Operands& tensors, const ProducerOptions& options,
                      const Name& name) {
    if (tensors.empty())
        fail(ErrorCode::Value, "slice_input_producer needs at least one tensor.");
    const NameScope scope(b, name, "input_producer");
    Outputs slices;
    for (const Operand& tensor : tensors)
        slices.push_back(b.tensor(tensor));
    const Queue indices = produceRange(b, itemOf(b, shapeOf(b, slices[0]), 0), options);
    const Output index = dequeue(b, indices)[0];
    for (Output& slice : slices)
        slice = gather(b, slice, index);
    return slices;
}

} // namespace flowstep::library
