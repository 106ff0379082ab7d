#include "ui/graph/graph_tips.h"

#include "ui/workspace/value_tip.h"

#include <QPainterPathStroker>

namespace flowstep {
namespace {

QString boxTip(const Workspace& workspace, const BoxItem& item, GraphId graph, QPointF point,
               const Theme& sceneTheme) {
    const Moment& moment = workspace.moment();
    const BoxState& state = item.state();
    const QueueState* queue = moment.queue(workspace.session(), item.box().node);
    for (int slot = 0; queue != nullptr && state.queue && slot < state.queue->itemSlotCount();
         ++slot)
        if (state.queue->cellAt(slot, item.queueArea(), sceneTheme).contains(point))
            return itemTip(moment, *queue, slot, workspace.theme());
    const event::NodeAdded& node = moment.node({graph, item.box().node});
    const bool showsConstant = state.value.isEmpty() && item.box().kind == BoxKind::Op;
    return item.description() +
           valueTip(showsConstant ? std::span(&node.constant, 1) : std::span(state.value.values()),
                    workspace.theme());
}

QString linkTip(const Workspace& workspace, const Link& link, GraphId graph,
                const ValueSummary& gradient) {
    const Moment& moment = workspace.moment();
    const auto escaped = [](const std::string& name) {
        return printable(qt(name)).toHtmlEscaped();
    };
    const bool carriesValue = link.kind != LinkKind::Control;
    QString tip = "<nobr>" +
                  escaped(carriesValue ? moment.nameOf(graph, link.source)
                                       : moment.nameOf({graph, link.source.node})) +
                  " → " + escaped(moment.nameOf({graph, link.consumer})) + "</nobr>";
    if (link.count > 1)
        tip += "<br>" + BoxItem::tr("This is the first of %1 edges.").arg(link.count);
    const ValueSummary value =
        carriesValue ? moment.valueAt(workspace.session(), graph, link.source, workspace.thread())
                     : ValueSummary();
    tip += valueTip({&value, 1}, workspace.theme());
    if (gradient.hasValue())
        tip += "<br>" + BoxItem::tr("Its gradient, whose norm stands on the edge:") +
               valueTip({&gradient, 1}, workspace.theme());
    return tip;
}

} // namespace

QString tipAt(const Workspace& workspace, const GraphScene& scene, QPointF point, double reach) {
    const GraphId graph = scene.outline().graph;
    const BoxItem* box = scene.boxAt(point);
    if (box == nullptr || box->box().isOpen) {
        for (const BoxItem* item : scene.boxes())
            if (!item->state().value.isEmpty() && item->badgeArea().contains(point))
                return boxTip(workspace, *item, graph, point, scene.theme());
        QPainterPathStroker stroker;
        stroker.setWidth(2 * reach);
        for (std::size_t index = 0; index < scene.links().size(); ++index) {
            const LinkItem& link = *scene.links()[index];
            if (link.isVisible() &&
                link.boundingRect().adjusted(-reach, -reach, reach, reach).contains(point) &&
                stroker.createStroke(link.path()).contains(point))
                return linkTip(workspace, scene.outline().links[index], graph,
                               link.gradient().value);
        }
    }
    return box != nullptr ? boxTip(workspace, *box, graph, point, scene.theme()) : QString();
}

} // namespace flowstep
