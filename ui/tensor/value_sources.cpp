#include "ui/tensor/value_sources.h"

namespace flowstep {

std::vector<ValueSource> valueSourcesOf(const Workspace& workspace) {
    constexpr std::size_t mostSources = 200;
    const Moment& moment = workspace.moment();
    const NodeRef ref =
        moment.has(workspace.selection().node) ? workspace.selection().node : moment.nodeOfStep();
    const SessionId session = workspace.session();
    const QString name = qt(moment.nameOf(ref));
    if (const VariableState* variable = moment.variable(session, ref.node))
        return {{name,
                 variable->value,
                 variable->previous,
                 {.session = session, .node = ref.node, .step = variable->writtenAt}}};

    std::vector<ValueSource> sources;
    const auto add = [&](const QString& label, const ValueSummary& value, ValueAddress address) {
        // An alias may have changed at any step.
        if (value.buffer != 0)
            address.step = moment.state().step;
        if (value.head.hasValue())
            sources.push_back({label, moment.current(value), {}, address});
    };
    if (const QueueState* queue = moment.queue(session, ref.node)) {
        for (std::size_t place = 0; place < queue->items.size() && sources.size() < mostSources;
             ++place) {
            const RecordedItem& item = queue->items[place];
            for (int index = 0; index < item.components.size(); ++index)
                add(Workspace::tr("%1, item %2").arg(name, QString::number(place)) +
                        (item.components.size() > 1 ? Workspace::tr(", part %1").arg(index)
                                                    : QString()),
                    item.components[index],
                    {session, ref.node, index, item.id, noId, item.enqueuedAt});
        }
        return sources;
    }
    const event::NodeAdded& node = moment.node(ref);
    const RunState& run = moment.runOf(workspace.thread());
    const bool isOfGraph = moment.graphOf(run) == ref.graph;
    const OpStatus* status = isOfGraph ? moment.statusIn(run, ref.node) : nullptr;
    for (int index = 0; index < std::min(node.outputs.size(), mostSources); ++index) {
        const ValueSummary* value = isOfGraph ? moment.valueIn(run, {ref.node, index}) : nullptr;
        // A feed has no step, and is another with each run.
        add(qt(moment.nameOf(ref.graph, {ref.node, index})), value ? *value : node.constant,
            {session, ref.node, index, noId, workspace.thread(),
             status ? status->changedAt : -run.id});
    }
    return sources;
}

Tensor wholeOf(const ValueSummary& summary) {
    const bool isWhole =
        summary.head.hasValue() && summary.head.size() == summary.shape.elementCount();
    return isWhole ? summary.head.reshaped(summary.shape) : Tensor();
}

} // namespace flowstep
