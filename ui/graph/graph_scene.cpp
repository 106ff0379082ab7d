#include "ui/graph/graph_scene.h"

namespace flowstep {
namespace {

/// A stub has no route, so it takes the direct way.
QPainterPath directPath(const QRectF& from, const QRectF& to) {
    const bool goesDown = to.center().y() >= from.center().y();
    const QPointF start(from.center().x(), goesDown ? from.bottom() : from.top());
    const QPointF end(to.center().x(), goesDown ? to.top() : to.bottom());
    const QPointF bend(0, goesDown ? 60 : -60);
    QPainterPath path(start);
    path.cubicTo(start + bend, end - bend, end);
    return path;
}

QString labelOf(const Link& link, const event::NodeAdded& source) {
    if (link.count > 1)
        return QStringLiteral("×%1").arg(link.count);
    if (link.kind != LinkKind::Data || link.source.index >= source.outputs.size())
        return {};
    if (source.role == OpRole::Switch)
        return link.source.index == 0 ? QStringLiteral("false") : QStringLiteral("true");
    const PartialShape& shape = source.outputs[link.source.index].shape;
    return shape.rank() > 0 ? qt(toString(shape)) : QString();
}

} // namespace

GraphScene::GraphScene(Outline outline, const std::vector<BoxFace>& faces, const Layout& layout,
                       const Moment& moment, const Theme& theme)
    : m_outline(std::move(outline)) {
    setItemIndexMethod(NoIndex);
    if (layout.boxes.empty()) {
        m_outline = {};
        return;
    }
    for (std::size_t index = 1; index < m_outline.boxes.size(); ++index) {
        addItem(m_boxes.emplace_back(
            new BoxItem(m_outline.boxes[index], faces[index], layout.boxes[index], theme)));
        m_extent |= layout.boxes[index].adjusted(-28, -20, 28, 22);
    }
    for (std::size_t index = 0; index < m_outline.links.size(); ++index) {
        m_isStub.push_back(layout.links[index].isEmpty());
        addItem(m_links.emplace_back(
            makeLink(m_outline.links[index], layout.links[index], moment, theme)));
        if (!m_isStub.back())
            m_extent |= m_links.back()->boundingRect();
    }
}

LinkItem* GraphScene::makeLink(const Link& link, const QPainterPath& path, const Moment& moment,
                               const Theme& theme) {
    const QString label = labelOf(link, moment.node({m_outline.graph, link.source.node}));
    if (!path.isEmpty())
        return new LinkItem(link.kind, path, label, theme);
    BoxItem& from = *m_boxes[link.from - 1];
    BoxItem& to = *m_boxes[link.to - 1];
    from.addStub(link.kind, link.count);
    to.addStub(link.kind, link.count);
    return new LinkItem(link.kind, directPath(from.frame(), to.frame()), label, theme);
}

const BoxItem* GraphScene::follow(const Workspace& workspace) {
    const RunOverlay overlay(workspace, m_outline);
    for (BoxItem* item : m_boxes)
        item->setState(overlay.stateOf(item->box()));
    for (std::size_t index = 0; index < m_links.size(); ++index) {
        const Link& link = m_outline.links[index];
        const Flow flow = overlay.flowOf(link);
        m_links[index]->setFlow(flow);
        // A value below a box says more than the static shape, and would lie on top of it.
        const BoxState& source = m_boxes[link.from - 1]->state();
        const bool isShape =
            link.count == 1 &&
            workspace.moment().node({m_outline.graph, link.source.node}).role != OpRole::Switch;
        m_links[index]->showLabel(!isShape || (source.value.isEmpty() && source.tray == Tray()));
        m_links[index]->setVisible(!m_isStub[index] || flow == Flow::Blocked ||
                                   m_boxes[link.from - 1]->state().isSelected ||
                                   m_boxes[link.to - 1]->state().isSelected);
    }
    return boxOf({m_outline.graph, overlay.focus()});
}

const BoxItem* GraphScene::boxOf(NodeRef node) const {
    const bool isKnown =
        node.graph == m_outline.graph && node.node >= 0 && node.node < m_outline.boxOfNode.size();
    return isKnown ? m_boxes[m_outline.boxOfNode[node.node] - 1] : nullptr;
}

const BoxItem* GraphScene::boxNamed(const std::string& path) const {
    for (const BoxItem* item : m_boxes)
        if (item->box().path == path)
            return item;
    return nullptr;
}

const BoxItem* GraphScene::boxAt(QPointF point) const {
    // Children come after their parents.
    for (auto item = m_boxes.rbegin(); item != m_boxes.rend(); ++item)
        if ((*item)->frame().contains(point))
            return *item;
    return nullptr;
}

} // namespace flowstep
