#include "engine/graph/session_services.h"

namespace flowstep {

QueueSpec queueSpecOf(const Node& handle) {
    if (handle.type() == "ConditionalAccumulator")
        return {{QueueKind::Accumulator},
                {handle.attr<DType>("dtype")},
                {handle.attr<PartialShape>("shape")}};
    if (handle.type() == "SparseConditionalAccumulator") // Its items are rows and their numbers.
        return {{QueueKind::Accumulator}, {DType::Int64, handle.attr<DType>("dtype")}};
    QueueSpec spec{.dtypes = handle.attr<DTypes>("component_types"),
                   .shapes = handle.attr<Shapes>("shapes")};
    spec.layout.capacity = handle.attr<std::int64_t>("capacity");
    if (handle.type().starts_with("RandomShuffle")) {
        spec.layout.kind = QueueKind::RandomShuffle;
        spec.layout.minAfterDequeue = handle.attr<std::int64_t>("min_after_dequeue");
    } else if (handle.type().starts_with("Padding")) {
        spec.layout.kind = QueueKind::PaddingFifo;
    } else if (handle.type().starts_with("Priority")) {
        spec.layout.kind = QueueKind::Priority;
        spec.dtypes.insert(spec.dtypes.begin(), DType::Int64);
        if (!spec.shapes.empty())
            spec.shapes.insert(spec.shapes.begin(), PartialShape::scalar());
    } else if (handle.type() == "Barrier") {
        // An item begins with the number of the insertion that began it, and its key.
        spec.layout = {QueueKind::Barrier};
        spec.dtypes.insert(spec.dtypes.begin(), {DType::Int64, DType::String});
        if (!spec.shapes.empty())
            spec.shapes.insert(spec.shapes.begin(), 2, PartialShape::scalar());
    }
    return spec;
}

} // namespace flowstep
