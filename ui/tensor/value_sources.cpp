#include "ui/tensor/value_sources.h"

#include "ui/workspace/layer_words.h"
#include "ui/workspace/wording.h"

namespace flowstep {
namespace {

constexpr std::size_t mostSources = 200;

struct Sources {
    Q_DECLARE_TR_FUNCTIONS(ValueSources)
};

void addVariable(const Workspace& workspace, NodeRef ref, std::vector<ValueSource>& list) {
    const Moment& moment = workspace.moment();
    // A helper function gives each layer's weights the same Python name.
    const std::string& inGraph = moment.node(ref).name;
    const QString name = qt(inGraph.find('/') != std::string::npos ? inGraph : moment.nameOf(ref));
    if (const VariableState* variable = moment.variable(workspace.session(), ref.node))
        list.push_back({name, variable->value, variable->previous});
    else if (const ValueSummary* stored = moment.checkpointValue(ref))
        list.push_back({Sources::tr("%1, in the checkpoint").arg(name), *stored});
}

/// Its output, and the constants that are the weights of a frozen model.
void addTensorsOfLayer(const Workspace& workspace, std::vector<ValueSource>& list) {
    const Moment& moment = workspace.moment();
    const GraphId graph = workspace.graph();
    const auto add = [&](Port port) {
        ValueSummary value = moment.valueAt(workspace.session(), graph, port, workspace.thread());
        if (value.head.hasValue() && list.size() < mostSources)
            list.push_back({qt(moment.nameOf(graph, port)), std::move(value)});
    };
    if (const Port output = resultOfSelectedScope(workspace);
        output.node != noId && moment.node({graph, output.node}).role != OpRole::Variable)
        add(output);
    for (const NodeId node : workspace.selectedNodes())
        if (const ValueSummary& constant = moment.node({graph, node}).constant;
            isFloating(constant.dtype) && !constant.shape.empty() &&
            workspace.model().parameters.isFrozen())
            add({node, 0});
}

} // namespace

ValueSources valueSourcesOf(const Workspace& workspace, int item) {
    const Moment& moment = workspace.moment();
    ValueSources sources;
    std::vector<ValueSource>& list = sources.list;
    if (const auto& array = workspace.debugOptions().array) {
        list.push_back(
            {array->name, {array->elements.dtype(), array->elements.shape(), array->elements}});
        return sources;
    }
    const auto addVariables = [&](bool onlySelected) {
        for (const auto& [since, variable] :
             moment.soFar(moment.graph(workspace.graph()).variables))
            if (list.size() < mostSources && (!onlySelected || workspace.isSelected(variable.ref)))
                addVariable(workspace, variable.ref, list);
    };
    if (workspace.selection().kind == Selection::Kind::Scope) {
        addVariables(true);
        addTensorsOfLayer(workspace, list);
        return sources;
    }

    const bool hasSubject = moment.has(workspace.selection().node);
    const NodeRef ref = hasSubject ? workspace.selection().node : moment.nodeOfStep();
    const event::NodeAdded& node = moment.node(ref);
    if (node.role == OpRole::Variable) {
        addVariable(workspace, ref, list);
    } else if (const QueueState* queue = moment.queue(workspace.session(), ref.node)) {
        sources.itemCount = static_cast<int>(queue->items.size());
        const std::vector<ValueSummary> components =
            queue->items.empty()
                ? std::vector<ValueSummary>()
                : moment.current(queue->items[std::min(item, sources.itemCount - 1)].components);
        const QString name = qt(moment.nameOf(ref));
        for (const ValueSummary& component : components)
            list.push_back(
                {components.size() > 1
                     ? Sources::tr("part %1 of %2").arg(QString::number(list.size()), name)
                     : name,
                 component});
    } else {
        for (int index = 0; index < std::min(node.outputs.size(), mostSources); ++index)
            list.push_back({qt(moment.nameOf(ref.graph, {ref.node, index})),
                            moment.valueAt(workspace.session(), ref.graph, {ref.node, index},
                                           workspace.thread())});
    }
    if (!hasSubject)
        addVariables(false);
    std::erase_if(list, [](const ValueSource& source) { return !source.summary.head.hasValue(); });
    return sources;
}

QString lackText(const reply::ValueSent& answer, const Workspace& workspace) {
    if (answer.lack == ValueLack::NotRecorded)
        return Sources::tr("A recording of version 1 has no more.");
    if (answer.lack == ValueLack::Differs)
        return Sources::tr("This machine computes the rest with other rounding than the one that "
                           "recorded it, so that is not shown.");
    if (answer.lack == ValueLack::Failed)
        return Sources::tr("The rest could not be computed again.") + " " +
               qt(answer.detail).left(400).toHtmlEscaped();
    const auto& thinning = workspace.recording().structure().thinning;
    if (!thinning)
        return Sources::tr("The rest is gone.");
    QString text = thinning->failure.empty()
                       ? Sources::tr("The rest is gone, as the history has outgrown its budget.")
                       : Sources::tr("The rest is gone, as the disk had no room for it.");
    const StepNumber step = workspace.moment().state().step;
    if (step >= thinning->keptFrom)
        return text;
    text += " " + Sources::tr("All values are kept from %1 on.").arg(stepLink(thinning->keptFrom));
    const auto nearest =
        std::ranges::min_element(thinning->snapshots, {}, [&](StepNumber snapshot) {
            return std::abs(1.0 * snapshot - step);
        });
    if (nearest != thinning->snapshots.end() && *nearest >= workspace.recording().firstStep())
        text += " " + Sources::tr("The variables are kept at %1 too.").arg(stepLink(*nearest));
    return text;
}

} // namespace flowstep
