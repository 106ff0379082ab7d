#include "ui/graph/graph_view.h"

#include "ui/graph/following.h"
#include "ui/graph/graph_tips.h"
#include "ui/graph/initial_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

#include <algorithm>

namespace flowstep {

GraphView::GraphView(Workspace& workspace) : m_workspace(workspace), m_drawingBuilder(workspace) {
    setAccessibleName(tr("Graph"));
    connect(&workspace, &Workspace::loaded, this, &GraphView::startAfresh);
    connect(&workspace, &Workspace::runReplaced, this, [this] { m_drawingBuilder.forget(); });
    connect(&workspace, &Workspace::revealWanted, this, &GraphView::revealSelection);
    workspace.onFlush(this, Change::Theme, [this] {
        const Theme& theme = m_workspace.theme();
        setBackgroundBrush(theme.surface());
        setManner(theme.isPresenting, theme.isAnimated());
        setNaturalZoom(1.0 * theme.textSize / sceneTheme(theme).textSize);
    });
    workspace.onFlush(this, Change::Content, &GraphView::refresh);
    workspace.onFlush(this, Change::Selection, [this] {
        if (const BoxItem* item = selectedBox(); item && !underMouse())
            keepInSight(item->frame());
    });
    m_animationClock.setDuration(650);
    m_animationClock.setEasingCurve(QEasingCurve::InOutQuad);
    m_animationClock.setStartValue(0.0);
    m_animationClock.setEndValue(1.0);
    connect(&m_animationClock, &QVariantAnimation::valueChanged, viewport(),
            qOverload<>(&QWidget::update));
    connect(&m_animationClock, &QVariantAnimation::finished, this, [this] { m_animation = {}; });
    startAfresh();
}

void GraphView::startAfresh() {
    m_folds.clear();
    m_followedFolds.clear();
    m_openedByZoom.clear();
    m_foldedAt = noId;
    m_revealedAt = noId;
    m_dragOffsets.clear();
    m_wantedCamera.reset();
    install({});
    // A restart keeps the zoom that the user chose.
    const QString& program = m_workspace.launch().program;
    if (std::exchange(m_program, program) != program)
        resetCamera();
}

void GraphView::arrange(Arrangement arrangement) {
    m_folds = std::move(arrangement.folds);
    m_dragOffsets = std::move(arrangement.dragOffsets);
    m_wantedCamera = arrangement.camera;
    m_scene->place(m_dragOffsets);
    setExtent(m_scene->extent());
    refresh();
}

void GraphView::refresh() {
    if (!m_workspace.moment().state().diagnosis)
        m_hasFramedHang = false;
    else if (!m_hasFramedHang)
        for (const NodeRef root : rootsOfHang())
            unfoldTo(root);
    if (!m_workspace.source().isOpening())
        m_drawingBuilder.update(wantedFolds(),
                                [this, folds = m_folds](std::optional<Drawing> drawing) {
                                    if (drawing) {
                                        m_drawnFolds = folds;
                                        install(std::move(*drawing));
                                    }
                                    refresh();
                                });
    showState();
}

Folds GraphView::wantedFolds() {
    const DebugOptions& options = m_workspace.debugOptions();
    // A file's run that is over leaves the first view, with its results on the layers.
    const auto& state = m_workspace.moment().state();
    const bool hasResults = m_workspace.source().isGraphFile() && state.lastStep.endsRun &&
                            std::ranges::none_of(state.threads, [](const ThreadState& thread) {
                                return thread.run.end && thread.run.end->failure;
                            });
    if (!options.followsAction || options.isLesson || hasResults) {
        m_followedFolds.clear();
    } else if (m_workspace.source().status() != RunSource::Status::Moving &&
               m_revealedAt != state.step) {
        m_revealedAt = noId;
        // A backward op with no forward op leaves the picture as it is.
        if (const Focus focus(m_workspace); focus.op == noId || focus.subject != noId)
            m_followedFolds = foldsToFollow(focus, hierarchy(), m_folds);
    }
    const bool isUsersTurn = m_foldedAt == m_workspace.moment().state().step;
    Folds folds = isUsersTurn ? m_folds : m_followedFolds;
    folds.merge(Folds(isUsersTurn ? m_followedFolds : m_folds));
    return folds;
}

void GraphView::cancelLayout() {
    m_drawingBuilder.cancel();
    m_folds = m_drawnFolds;
}

void GraphView::install(Drawing drawing) {
    m_error = drawing.layout.error;
    const std::size_t nodes =
        drawing.outline.boxes.empty() ? 0 : drawing.outline.boxes[0].nodeCount;
    // A program's graph grows, and stays the same picture.
    const bool isAnotherPicture =
        m_scene && (drawing.layout.isAcross != m_scene->isAcross() ||
                    (nodes != m_drawnNodes &&
                     (m_workspace.moment().state().isByHand || m_workspace.highlight())));
    m_drawnNodes = nodes;
    const QPointF centre = seenArea().center();
    const BoxItem* toggled = m_scene ? m_scene->boxNamed(m_toggled) : nullptr;
    const QPointF fromToggled = toggled ? centre - toggled->frame().topLeft() : QPointF();

    auto scene = std::make_unique<GraphScene>(std::move(drawing), m_workspace.moment(),
                                              sceneTheme(m_workspace.theme()));
    scene->place(m_dragOffsets);
    setScene(scene.get());
    m_scene = std::move(scene);
    m_drag.reset();
    m_animation = {};
    m_framedNodes.clear();
    setPrefersWhole(m_workspace.source().isGraphFile() && !m_workspace.theme().isPresenting &&
                    std::ranges::none_of(m_scene->outline().boxes, [&](const flowstep::Box& box) {
                        return box.isOpen &&
                               (m_folds.contains(box.path) || m_followedFolds.contains(box.path));
                    }));
    setExtent(m_scene->extent());
    m_followedStep = noId;
    toggled = m_scene->boxNamed(std::exchange(m_toggled, {}));
    if (std::exchange(m_isZoomToggle, false) && toggled) {
        // Back between the two scales at which boxes open and fold, so that each takes a new move.
        const QRectF frame = toggled->boundingRect();
        const double fitting =
            std::min(viewport()->width() / frame.width(), viewport()->height() / frame.height());
        setCamera({std::clamp(fitting, 0.8 * naturalZoom(), naturalZoom()), frame.center()});
        keepInSight(frame);
        m_followedStep = m_workspace.moment().state().step;
    } else if (toggled) {
        centerOn(toggled->frame().topLeft() + fromToggled);
        keepInSight(toggled->frame());
        m_followedStep = m_workspace.moment().state().step;
    } else {
        centerOn(centre);
        aimAtNewScene(isAnotherPicture);
    }
}

void GraphView::aimAtNewScene(bool isAnotherPicture) {
    if (m_scene->boxes().empty())
        return;
    if (const auto camera = std::exchange(m_wantedCamera, {});
        camera && m_workspace.source().isGraphFile())
        return setCamera(*camera);
    if (!isAnotherPicture)
        return;
    resetCamera();
    centerOn(busiestSpot(*m_scene, seenArea().size()));
    if (const BoxItem* item = selectedBox()) {
        keepInSight(item->frame());
        m_followedStep = m_workspace.moment().state().step;
    }
}

void GraphView::frame(const QRectF& area) {
    m_wantedFrame = area;
    refresh();
}

void GraphView::aim(const BoxItem* focus) {
    const State& state = m_workspace.moment().state();
    const bool isRunningFree = m_workspace.source().isRunningFree();
    const auto areaOf = [this](const std::vector<NodeRef>& nodes) {
        QRectF area;
        for (const NodeRef node : nodes)
            if (const BoxItem* item = m_scene->boxOf(node))
                area |= item->boundingRect();
        return area;
    };
    const std::vector<NodeRef>& pointedAt = m_workspace.viewOptions().pointedAt;
    const auto waits = [&] { return areaOf(allQueuesAndWaiters(m_workspace.moment())); };
    const auto wanted = isSettled() ? std::exchange(m_wantedFrame, {}) : std::nullopt;
    if (wanted && !wanted->isEmpty()) {
        setCamera({std::min(viewport()->width() / wanted->width(),
                            viewport()->height() / wanted->height()),
                   wanted->center()});
    } else if (state.diagnosis && !m_hasFramedHang && isSettled()) {
        const QRectF roots = areaOf(rootsOfHang());
        frameFirstOf({roots | waits() | areaOf(pointedAt), roots | waits(), roots});
        m_hasFramedHang = true;
    } else if (wanted || m_framedNodes != pointedAt ||
               (m_followedStep != state.step && !isRunningFree)) {
        if (wanted)
            resetCamera();
        if (!pointedAt.empty()) {
            frameFirstOf({areaOf(pointedAt), areaOf({pointedAt[0]})});
        } else if (focus != nullptr) {
            const QRectF op = focus->boundingRect();
            const QRectF withTouched = op | areaOf(touchedByStep(m_workspace.moment()));
            // In a model, some runner always waits, and is not what the step is about.
            const bool isSmall = std::cmp_less_equal(m_drawnNodes, opsOfSmallProgram);
            if (withTouched != op || (isSmall && !waits().isEmpty()))
                frameFirstOf({isSmall ? withTouched | waits() : withTouched, withTouched, op});
            else
                keepInSight(op);
        }
    }
    m_framedNodes = pointedAt;
    m_followedStep = isRunningFree ? noId : state.step;
}

void GraphView::startAnimation() {
    const StepNumber step = m_workspace.moment().state().step;
    const StepNumber before = std::exchange(m_movedAt, step);
    if (before == step)
        return;
    m_animationClock.stop();
    const bool moves =
        m_workspace.theme().isAnimated() && step > before && !m_workspace.source().isRunningFree();
    m_animation = moves ? StepAnimation(m_workspace, *m_scene) : StepAnimation();
    if (!m_animation.tokens().empty())
        m_animationClock.start();
}

void GraphView::paintAnimation(QPainter& painter) const {
    m_animation.paint(painter, m_animationClock.currentValue().toDouble());
}

void GraphView::showState() {
    const BoxItem* focus = m_scene->follow(m_workspace);
    m_subjectAreas.clear();
    for (const BoxItem* item : m_scene->boxes())
        if (item == focus || item->state().isRootOfHang ||
            (item->state().isSelected && m_workspace.selection().kind != Selection::Kind::Line))
            m_subjectAreas.push_back(item->boundingRect());
    aim(focus);
    startAnimation();
    if (isSettled() && std::exchange(m_isRevealing, false)) {
        makeReadable();
        if (const BoxItem* item = selectedBox())
            keepInSight(item->frame());
    }
    viewport()->update();
    emit redrawn();
}

const BoxItem* GraphView::selectedBox() {
    const Selection& selection = m_workspace.selection();
    const BoxItem* scope =
        selection.kind == Selection::Kind::Scope ? m_scene->boxNamed(selection.scope) : nullptr;
    return scope ? scope : m_scene->boxOf(m_workspace.firstSelectedNode());
}

void GraphView::revealSelection() {
    const Selection selection = m_workspace.selection();
    const NodeRef node = m_workspace.firstSelectedNode();
    if (selection.kind == Selection::Kind::Node && m_workspace.moment().has(node) &&
        hierarchy().leaves[node.node] == noId) {
        m_workspace.setViewOption(&ViewOptions::highlight, nullptr);
        m_workspace.setViewOption(&ViewOptions::showsControlOnly, false);
    }
    if (selection.kind == Selection::Kind::Node)
        unfoldTo(node);
    else if (const int scope = selection.kind == Selection::Kind::Scope
                                   ? hierarchy().find(selection.scope)
                                   : noId;
             scope != noId)
        unfoldAround(hierarchy(), scope, m_folds);
    m_isRevealing = true;
    m_revealedAt = m_workspace.moment().state().step;
    refresh();
    emit rearranged();
}

std::vector<NodeRef> GraphView::rootsOfHang() const {
    const Moment& moment = m_workspace.moment();
    std::vector<NodeRef> roots = moment.state().diagnosis->rootOps;
    for (const QueueId queue : moment.state().diagnosis->rootQueues)
        roots.push_back(moment.nodeOf(moment.state().queues.at(queue)));
    return roots;
}

void GraphView::unfoldTo(NodeRef node) {
    const Hierarchy& tree = hierarchy();
    if (node.graph != tree.graph || !m_workspace.moment().has(node) ||
        tree.leaves[node.node] == noId)
        return;
    // A folded variable is the variable, and needs no unfolding.
    const flowstep::Box& parent = tree.boxes[tree.boxes[tree.leaves[node.node]].parent];
    const bool isItsOwn = parent.kind == BoxKind::Variable && parent.node == node.node;
    unfoldAround(tree, isItsOwn ? parent.origin : tree.leaves[node.node], m_folds);
}

void GraphView::unfold(int box) {
    unfoldAround(hierarchy(), box, m_folds);
    m_folds[hierarchy().boxes[box].path] = true;
    refresh();
}

void GraphView::toggle(const flowstep::Box& box) {
    m_folds[box.path] = !box.isOpen;
    m_foldedAt = m_workspace.moment().state().step;
    m_toggled = box.path;
    refresh();
    emit rearranged();
}

void GraphView::zoomed(double factor, QPointF anchor) {
    // As parts of the natural zoom.
    constexpr double opensAbove = 2;
    constexpr double foldsBelow = 0.5;
    if (!isSettled())
        return;
    const BoxItem* item = nullptr;
    if (factor > 1 && zoom() > opensAbove * naturalZoom()) {
        double nearest = seenArea().height() / 4;
        for (const BoxItem* other : m_scene->boxes()) {
            const double distance = other->frame().contains(anchor)
                                        ? 0
                                        : QLineF(other->frame().center(), anchor).length();
            if (!other->box().isOpen && distance < nearest)
                std::tie(item, nearest) = std::tie(other, distance);
        }
        if (item == nullptr || item->box().kind != BoxKind::Scope)
            return;
        m_openedByZoom.push_back(item->box().path);
    } else if (factor < 1 && zoom() < foldsBelow * naturalZoom()) {
        // What the user has opened by hand stays open, so that it can be seen from afar.
        for (; !m_openedByZoom.empty() && (item == nullptr || !item->box().isOpen);
             m_openedByZoom.pop_back())
            item = m_scene->boxNamed(m_openedByZoom.back());
        if (item == nullptr || !item->box().isOpen)
            return;
    } else {
        return;
    }
    m_isZoomToggle = true;
    toggle(item->box());
}

Selection GraphView::selectionOf(const flowstep::Box& box) {
    if (box.kind != BoxKind::Scope && !box.isOpen)
        return Selection::ofNode({m_scene->outline().graph, box.node});
    Selection selection = Selection::ofScope(box.path);
    if (const int group = box.isGroup ? hierarchy().find(box.path) : noId; group != noId) {
        selection.members = hierarchy().nodesUnder(group);
        std::ranges::sort(selection.members);
    }
    return selection;
}

QString GraphView::hint() const {
    if (!m_error.isEmpty())
        return m_error;
    if (m_workspace.source().isOpening() || !isSettled())
        return {};
    if (m_workspace.viewOptions().showsControlOnly)
        return tr("There are no control edges here.");
    if (m_workspace.source().isGraphFile())
        return tr("There is no graph to show.");
    return m_workspace.moment().state().step == 0 && m_workspace.cursor().canGoOn()
               ? tr("The graph grows here as the program builds it.\n\nPress F11 or → to take a "
                    "step.")
               : tr("No op has been built.");
}

void GraphView::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    if (!m_scene->boxes().empty())
        return;
    painter->save();
    painter->resetTransform();
    painter->setFont(m_workspace.theme().font(1.15));
    painter->setPen(m_workspace.theme().color(Tone::Muted));
    painter->drawText(viewport()->rect().adjusted(24, 0, -24, 0),
                      Qt::AlignCenter | Qt::TextWordWrap, hint());
    painter->restore();
}

bool GraphView::viewportEvent(QEvent* event) {
    constexpr double edgeReach = 6; // In pixels of the screen.
    if (event->type() != QEvent::ToolTip)
        return CameraView::viewportEvent(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    QToolTip::showText(help.globalPos(),
                       tipAt(m_workspace, *m_scene, mapToScene(help.pos()), edgeReach / zoom()),
                       viewport(), QRect(help.pos(), QSize()).adjusted(-12, -12, 12, 12));
    return true;
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = event->pos();
    const QPointF point = mapToScene(event->pos());
    const BoxItem* item = m_scene->boxAt(point);
    if (event->button() == Qt::RightButton && item) {
        m_workspace.select(selectionOf(item->box()));
        emit m_workspace.menuWanted();
        return;
    }
    // An open scope is dragged by its title, and the rest of it pans.
    const bool isGripped =
        item && (!item->box().isOpen || point.y() < item->frame().top() + scopeHeaderHeight);
    if (event->button() != Qt::LeftButton || !isGripped)
        return CameraView::mousePressEvent(event);
    const auto nudge = m_dragOffsets.find(dragKey(item->box()));
    m_drag = {dragKey(item->box()),
              point - (nudge == m_dragOffsets.end() ? QPointF() : nudge->second)};
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag)
        return CameraView::mouseMoveEvent(event);
    m_drag->hasBegun |=
        (event->pos() - m_pressedAt).manhattanLength() >= QApplication::startDragDistance();
    if (!m_drag->hasBegun)
        return;
    m_dragOffsets[m_drag->key] = mapToScene(event->pos()) - m_drag->grip;
    m_scene->place(m_dragOffsets);
    viewport()->update();
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto drag = std::exchange(m_drag, {}); drag && drag->hasBegun) {
        const Camera before{zoom(), seenArea().center()};
        setExtent(m_scene->extent() | seenArea());
        setCamera(before);
        emit redrawn();
        emit rearranged();
        return;
    }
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
    else
        m_workspace.select(selectionOf(item->box()));
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    m_pressedAt = {-100, -100}; // The release that follows is no click.
    const QPointF point = mapToScene(event->pos());
    const BoxItem* item = m_scene->boxAt(point);
    if (item && item->box().isFoldable && !item->foldButton().contains(point))
        toggle(item->box());
    else if (item && !item->box().isFoldable && item->state().mark == Mark::Ready)
        emit m_workspace.fireWanted();
}

} // namespace flowstep
