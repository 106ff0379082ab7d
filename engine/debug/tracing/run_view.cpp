#include "engine/debug/tracing/run_view.h"

namespace flowstep::checks {

void RunView::fireAgain(const Nodes& ops, Trail::Visitor visit) const {
    std::optional<Plan> plan;
    try {
        plan.emplace(noId, RunSignature{.feeds = run.plan().signature.feeds, .targets = ops});
    } catch (const Error&) {
        return; // They cannot be part of one run, so there is nothing to see.
    }
    trail.follow(*plan, feeds, visit);
}

ShapesSeen RunView::shapesBefore(const Nodes& ops) const {
    ShapesSeen shapes;
    for (std::size_t index = 0; index < feeds.size(); ++index)
        shapes[run.plan().signature.feeds[index]] = feeds[index].shape();
    Nodes sources;
    for (const Node* op : ops)
        for (const Output input : op->inputs)
            if (!shapes.contains(input))
                sources.push_back(input.node);
    fireAgain(sources, [&](const Node& op, auto /*inputs*/, std::span<const Value> outputs) {
        for (int index = 0; index < std::ssize(outputs); ++index)
            if (const Tensor& tensor = tensorOf(outputs[index]); tensor.hasValue())
                shapes[op.output(index)] = tensor.shape();
    });
    return shapes;
}

} // namespace flowstep::checks
