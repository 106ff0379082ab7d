#include "ui/graph/graph_scene.h"

#include "ui/graph/highlight_overlay.h"
#include "ui/workspace/wording.h"

#include <QPainter>
#include <algorithm>

namespace flowstep {
namespace {

constexpr int mostStubsDrawn = 200;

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
        return "×" + countText(link.count);
    if (link.kind != LinkKind::Data || link.source.index >= source.outputs.size())
        return {};
    if (source.role == OpRole::Switch)
        return link.source.index == 0 ? QStringLiteral("false") : QStringLiteral("true");
    const PartialShape& shape = source.outputs[link.source.index].shape;
    return shape.rank() > 0 ? qt(toString(shape)) : QString();
}

} // namespace

GraphScene::GraphScene(Drawing drawing, const Moment& moment, const Theme& theme)
    : m_drawing(std::move(drawing)), m_theme(theme) {
    setItemIndexMethod(NoIndex);
    if (m_drawing.layout.boxes.empty())
        m_drawing.outline = {};
    for (std::size_t index = 1; index < outline().boxes.size(); ++index)
        addItem(m_boxes.emplace_back(
            new BoxItem(outline().boxes[index], m_drawing.faces[index], {}, theme)));
    for (BoxItem* item : m_boxes)
        if (outline().isModel)
            item->hideStubCounts();
    for (const Link& link : outline().links) {
        // A layer tells its shape itself.
        const bool isTold = !m_drawing.faces[link.from].detail.isEmpty() && !isStub(m_links.size());
        LinkItem* item = m_links.emplace_back(new LinkItem(
            link.kind,
            isTold ? QString() : labelOf(link, moment.node({outline().graph, link.source.node})),
            theme));
        // There may be thousands of stubs, so each joins the scene only when it is to be seen.
        if (isStub(m_links.size() - 1)) {
            item->hide();
            m_stubs.emplace_back(item);
            m_boxes[link.from - 1]->addStub(link.kind, link.count);
            m_boxes[link.to - 1]->addStub(link.kind, link.count);
        } else {
            addItem(item);
        }
    }
}

void GraphScene::place(const DragOffsets& dragOffsets) {
    const Layout layout = withDragOffsets(m_drawing.layout, outline(), dragOffsets);
    m_extent = {};
    m_overviewLines.clear();
    m_written.clear();
    for (std::size_t index = 0; index < m_boxes.size(); ++index) {
        const QRectF& frame = layout.boxes[index + 1];
        m_boxes[index]->setFrame(frame);
        m_extent |= frame.adjusted(-28, -20, 28, 22);
        // Of an open scope, only the title is in the way.
        m_written.push_back(m_boxes[index]->box().isOpen
                                ? QRectF(frame.topLeft(), m_boxes[index]->face().size)
                                : frame.adjusted(0, 0, 4, 2));
    }
    for (std::size_t index = 0; index < m_links.size(); ++index) {
        const QPainterPath& path = layout.links[index];
        if (isStub(index)) {
            if (m_links[index]->isVisible())
                routeStub(index);
            continue;
        }
        if (path != m_links[index]->path() || !isFree(m_links[index]->labelArea())) {
            m_links[index]->setPath(path);
            m_links[index]->placeLabel(std::bind_front(&GraphScene::isFree, this));
        }
        if (!m_links[index]->labelArea().isEmpty())
            m_written.push_back(m_links[index]->labelArea());
        m_extent |= m_links[index]->boundingRect();
        for (int end = 3; end < path.elementCount(); end += 3)
            m_overviewLines << QLineF(path.elementAt(end - 3), path.elementAt(end));
    }
    keepValuesOffControlEdges();
}

void GraphScene::keepValuesOffControlEdges() {
    std::vector<std::optional<double>> exits(m_boxes.size());
    for (const LinkKind kind : {LinkKind::Control, LinkKind::Data})
        for (std::size_t index = 0; index < m_links.size() && !isAcross(); ++index) {
            const Link& link = outline().links[index];
            if (link.kind != kind || isStub(index) || m_links[index]->path().isEmpty())
                continue;
            const QPointF start = m_links[index]->path().elementAt(0);
            if (kind == LinkKind::Data)
                exits[link.from - 1].reset();
            else if (start.y() > m_boxes[link.from - 1]->frame().center().y())
                exits[link.from - 1] = start.x();
        }
    for (std::size_t index = 0; index < m_boxes.size(); ++index)
        m_boxes[index]->setControlExit(exits[index]);
}

bool GraphScene::isFree(const QRectF& area) const {
    return std::ranges::none_of(m_written,
                                [&](const QRectF& other) { return other.intersects(area); });
}

void GraphScene::setForFigure(bool isForFigure) {
    for (BoxItem* item : m_boxes)
        item->setForFigure(isForFigure);
    // Of the edges that are only counted, the selection's would cross the picture.
    for (std::size_t index = 0; index < m_links.size(); ++index)
        if (isStub(index) && m_links[index]->flow() != Flow::Blocked)
            m_links[index]->setOpacity(isForFigure ? 0 : 1);
}

void GraphScene::routeStub(std::size_t link) {
    const QTransform turn = isAcross() ? QTransform(0, 1, 1, 0, 0, 0) : QTransform();
    const auto frameOf = [&](int box) { return turn.mapRect(m_boxes[box - 1]->frame()); };
    m_links[link]->setPath(turn.map(
        directPath(frameOf(outline().links[link].from), frameOf(outline().links[link].to))));
    m_links[link]->placeLabel([this](const QRectF& area) {
        return isFree(area) && std::ranges::none_of(m_stubs, [&](const auto& other) {
                   return other->isVisible() && other->labelArea().intersects(area);
               });
    });
    if (!m_links[link]->scene())
        addItem(m_links[link]);
}

const BoxItem* GraphScene::follow(const Workspace& workspace) {
    const RunOverlay overlay(workspace, outline());
    const HighlightOverlay viewOptions(workspace, outline());
    for (int index = 0; index < m_boxes.size(); ++index) {
        BoxState state = overlay.stateOf(outline().boxes[index + 1]);
        viewOptions.apply(index + 1, state);
        m_boxes[index]->setState(std::move(state));
    }
    int stubsDrawn = 0;
    for (std::size_t index = 0; index < m_links.size(); ++index) {
        const Link& link = outline().links[index];
        const Flow flow = viewOptions.flowOf(link, overlay.flowOf(link));
        m_links[index]->setFlow(flow);
        m_links[index]->setGradient(overlay.gradientOf(link));
        // A value below a box says more than the static shape, and would lie on top of it.
        const BoxState& source = m_boxes[link.from - 1]->state();
        const bool isShape =
            link.count == 1 &&
            workspace.moment().node({outline().graph, link.source.node}).role != OpRole::Switch;
        m_links[index]->showLabel(!isShape || (source.value.isEmpty() && source.tray == Tray()));
        if (!isStub(index))
            continue;
        const bool isWanted = flow == Flow::Blocked ||
                              ((source.isSelected || m_boxes[link.to - 1]->state().isSelected) &&
                               ++stubsDrawn <= mostStubsDrawn);
        if (isWanted && !m_links[index]->isVisible())
            routeStub(index);
        m_links[index]->setVisible(isWanted);
    }
    placeGradients();
    return overlay.focus() != noId ? m_boxes[overlay.focus() - 1] : nullptr;
}

/// Each goes where it covers no box, badge or other gradient.
void GraphScene::placeGradients() {
    const auto hasGradient = [](const LinkItem* link) {
        return link->isVisible() && !link->gradient().text.isEmpty();
    };
    if (std::ranges::none_of(m_links, hasGradient))
        return;
    std::vector<QRectF> taken;
    for (const BoxItem* item : m_boxes)
        if (!item->box().isOpen)
            taken.insert(taken.end(), {item->frame().adjusted(0, 0, 4, 4), item->usedBadgeArea(),
                                       item->usedTagArea()});
    for (LinkItem* link : m_links)
        if (hasGradient(link))
            taken.push_back(link->placeGradient([&](const QRectF& area) {
                return std::ranges::none_of(
                    taken, [&](const QRectF& other) { return other.intersects(area); });
            }));
}

void GraphScene::paintOverview(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(m_theme.tint(Tone::Muted, 0.35), 0));
    painter.setBrush(Qt::NoBrush);
    painter.drawLines(m_overviewLines);
    for (const BoxItem* item : m_boxes)
        if (item->box().isOpen)
            painter.drawRect(item->frame());
        else
            painter.fillRect(item->frame(), item->farColor());
}

const BoxItem* GraphScene::boxOf(NodeRef node) const {
    const std::vector<int>& boxOfNode = outline().boxOfNode;
    const bool isShown = node.graph == outline().graph && node.node >= 0 &&
                         node.node < boxOfNode.size() && boxOfNode[node.node] != noId;
    return isShown ? m_boxes[boxOfNode[node.node] - 1] : nullptr;
}

const BoxItem* GraphScene::boxNamed(const std::string& path) const {
    for (const BoxItem* item : m_boxes)
        if (item->box().path == path)
            return item;
    return nullptr;
}

const BoxItem* GraphScene::boxAt(QPointF point) const {
    // Children come after their parents, and a box may have been dragged over another's scope.
    for (const bool isOpen : {false, true})
        for (auto item = m_boxes.rbegin(); item != m_boxes.rend(); ++item)
            if ((*item)->box().isOpen == isOpen && (*item)->frame().contains(point))
                return *item;
    return nullptr;
}

} // namespace flowstep
