#include "ui/graph/graph_view.h"

#include <QApplication>
#include <QMouseEvent>

namespace flowstep {

GraphView::GraphView(Workspace& workspace) : m_workspace(workspace) {
    setAccessibleName(tr("Graph"));
    connect(&workspace.debugger(), &Debugger::loaded, this, &GraphView::startAfresh);
    connect(&workspace, &Workspace::changed, this, &GraphView::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &GraphView::showSelection);
    connect(&workspace, &Workspace::themeChanged, this, [this] {
        const Theme& theme = m_workspace.theme();
        setBackgroundBrush(theme.surface());
        setNaturalZoom(1.0 * theme.textSize / sceneTheme(theme).textSize);
    });
    startAfresh();
}

void GraphView::startAfresh() {
    m_runner.cancel();
    m_folds.clear();
    m_version = {};
    m_error.clear();
    install(std::make_unique<GraphScene>(Outline(), std::vector<BoxFace>(), Layout(),
                                         m_workspace.moment(), m_workspace.theme()));
    resetCamera();
}

void GraphView::refresh() {
    const State& state = m_workspace.moment().state();
    if (!state.diagnosis)
        m_hasFramedHang = false;
    else if (!m_hasFramedHang)
        for (const NodeRef root : rootsOfHang())
            reveal(root);
    const GraphId graph = m_workspace.graph();
    Version wanted{graph, m_workspace.moment().changedAt(graph), m_folds,
                   m_workspace.theme().isDark};
    if (wanted != m_version && !m_runner.isBusy()) {
        m_version = std::move(wanted);
        layOutAnew();
    }
    showState();
}

void GraphView::layOutAnew() {
    const Theme theme = sceneTheme(m_workspace.theme());
    const Outline outline = outlineOf(m_workspace.moment(), m_version.graph, m_folds);
    std::vector<BoxFace> faces;
    std::vector<QSizeF> sizes;
    sizes.reserve(outline.boxes.size());
    for (const flowstep::Box& box : outline.boxes)
        sizes.push_back(faces.emplace_back(faceOf(m_workspace.moment(), outline, box, theme)).size);
    m_runner.start(outline, sizes, [=, this](const std::optional<Layout>& layout) {
        if (layout) {
            m_error = layout->error;
            install(
                std::make_unique<GraphScene>(outline, faces, *layout, m_workspace.moment(), theme));
        }
        refresh();
    });
}

void GraphView::install(std::unique_ptr<GraphScene> scene) {
    const QPointF centre = mapToScene(viewport()->rect().center());
    setScene(scene.get());
    m_scene = std::move(scene);
    setExtent(m_scene->extent());
    centerOn(centre);
    m_followedStep = noId;
    if (const BoxItem* toggled = m_scene->boxNamed(std::exchange(m_toggled, {}))) {
        keepInSight(toggled->frame());
        m_followedStep = m_workspace.moment().state().step;
    }
}

void GraphView::showState() {
    const BoxItem* focus = m_scene->follow(m_workspace);
    const State& state = m_workspace.moment().state();
    if (state.diagnosis && !m_hasFramedHang && isSettled()) {
        QRectF area;
        for (const NodeRef root : rootsOfHang())
            if (const BoxItem* item = m_scene->boxOf(root))
                area |= item->boundingRect();
        keepInSight(area);
        m_hasFramedHang = true;
    } else if (m_followedStep != state.step && focus && !m_workspace.debugger().isRunningFree()) {
        keepInSight(focus->boundingRect());
    }
    m_followedStep = m_workspace.debugger().isRunningFree() ? noId : state.step;
    if (m_scene->boxes().empty())
        viewport()->update();
}

void GraphView::showSelection() {
    const Selection& selection = m_workspace.selection();
    const BoxItem* item = selection.kind == Selection::Kind::Scope
                              ? m_scene->boxNamed(selection.scope)
                              : m_scene->boxOf(m_workspace.firstSelectedNode());
    if (item && !underMouse())
        keepInSight(item->frame());
}

std::vector<NodeRef> GraphView::rootsOfHang() const {
    const Moment& moment = m_workspace.moment();
    std::vector<NodeRef> roots = moment.state().diagnosis->rootOps;
    for (const QueueId queue : moment.state().diagnosis->rootQueues)
        roots.push_back(moment.nodeOf(moment.state().queues.at(queue)));
    return roots;
}

void GraphView::reveal(NodeRef node) {
    // Folded families and pages have no name in common with the node, and open a level at a time.
    if (const BoxItem* item = m_scene->boxOf(node); item && item->box().isFoldable)
        m_folds[item->box().path] = true;
    const std::string& name = m_workspace.moment().node(node).name;
    for (auto slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1))
        m_folds[name.substr(0, slash)] = true;
}

void GraphView::toggle(const flowstep::Box& box) {
    m_folds[box.path] = !box.isOpen;
    m_toggled = box.path;
    refresh();
}

void GraphView::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    if (!m_scene->boxes().empty())
        return;
    const bool isAtStart = m_workspace.moment().state().step == 0;
    const Debugger& debugger = m_workspace.debugger();
    const QString hint = isAtStart && debugger.canGoOn()
                             ? tr("The graph grows here as the program builds it.\n\n"
                                  "Press F11 or → to take a step.")
                             : tr("No op has been built.");
    painter->save();
    painter->resetTransform();
    painter->setFont(m_workspace.theme().font(1.15));
    painter->setPen(m_workspace.theme().color(Tone::Muted));
    painter->drawText(viewport()->rect().adjusted(24, 0, -24, 0),
                      Qt::AlignCenter | Qt::TextWordWrap, m_error.isEmpty() ? hint : m_error);
    painter->restore();
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = event->pos();
    CameraView::mousePressEvent(event);
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    CameraView::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton ||
        (event->pos() - m_pressedAt).manhattanLength() >= QApplication::startDragDistance())
        return;
    const QPointF point = mapToScene(event->pos());
    const BoxItem* item = m_scene->boxAt(point);
    if (!item)
        m_workspace.select({});
    else if (item->foldButton().contains(point))
        toggle(item->box());
    else if (item->box().kind == BoxKind::Scope || item->box().isOpen)
        m_workspace.select(Selection::ofScope(item->box().path));
    else
        m_workspace.select(Selection::ofNode({m_scene->outline().graph, item->box().node}));
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    m_pressedAt = {-100, -100}; // The release that follows is no click.
    const QPointF point = mapToScene(event->pos());
    const BoxItem* item = m_scene->boxAt(point);
    if (item && item->box().isFoldable && !item->foldButton().contains(point))
        toggle(item->box());
}

} // namespace flowstep
