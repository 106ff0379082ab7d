#include "ui/builder/canvas.h"

#include "engine/sketch/edits.h"
#include "ui/builder/block_words.h"
#include "ui/builder/canvas_painter.h"
#include "ui/workspace/wording.h"

#include <QApplication>
#include <QMimeData>
#include <QMouseEvent>
#include <QScrollBar>

#include <algorithm>

namespace flowstep {
namespace {

constexpr QRectF endlessCanvas(-1.1e6, -1.1e6, 2.2e6, 2.2e6);
constexpr int nudgeDistance = 20;

QPointF directionOf(int key) {
    return {double(int{key == Qt::Key_Right} - int{key == Qt::Key_Left}),
            double(int{key == Qt::Key_Down} - int{key == Qt::Key_Up})};
}

} // namespace

Canvas::Canvas(const Workspace& workspace, SketchDocument& document)
    : m_workspace(workspace), m_document(document) {
    setAccessibleName(tr("Canvas"));
    setScene(&m_scene);
    setDragMode(NoDrag);
    setAcceptDrops(true);
    viewport()->setMouseTracking(true);
    setSceneRect(endlessCanvas);
    const auto applyTheme = [this] {
        const double natural = 1.0 * m_workspace.theme().textSize / Theme().textSize;
        setBackgroundBrush(m_workspace.theme().surface());
        setNaturalZoom(natural);
        setCamera({natural, seenArea().center()});
    };
    applyTheme();
    workspace.onFlush(this, Change::Theme, applyTheme);
    connect(&document, &Document::changed, this, &Canvas::rebuild);
    connect(&document, &SketchDocument::selectionChanged, viewport(),
            qOverload<>(&QWidget::update));
    rebuild();
}

void Canvas::rebuild() {
    dropEdge();
    m_canvasLayout = CanvasLayout(m_document.sketch(), m_document.assembly());
    viewport()->update();
}

void Canvas::showEvent(QShowEvent* event) {
    CameraView::showEvent(event);
    if (!std::exchange(m_hasShown, true))
        QTimer::singleShot(0, this, &Canvas::showStart);
}

void Canvas::showStart() {
    constexpr double leastReadable = 0.6;
    showAll();
    if (zoom() >= leastReadable * naturalZoom())
        return;
    const QRectF extent = m_canvasLayout.extent();
    const double readable = 0.8 * naturalZoom();
    setCamera(
        {readable, {extent.center().x(), extent.top() + viewport()->height() / readable / 2}});
}

void Canvas::showAll() {
    const QRectF extent = m_canvasLayout.extent();
    const double natural = 1.0 * m_workspace.theme().textSize / Theme().textSize;
    setCamera({extent.isEmpty() ? natural
                                : std::min({natural, viewport()->width() / extent.width(),
                                            viewport()->height() / extent.height()}),
               extent.center()});
}

void Canvas::showSelection() {
    if (!m_document.selection().empty())
        keepInSight(
            m_canvasLayout.tile(m_document.selection().back()).frame.adjusted(-10, -10, 10, 20));
}

void Canvas::addBlock(const std::string& type, std::optional<QPointF> place) {
    sketch::Block block = m_document.kinds().starter(type);
    const sketch::BlockIds selection = m_document.selection();
    const sketch::Kinds& kinds = m_document.kinds();
    const bool followsSelection = !place && !selection.empty();
    const bool takesItems =
        followsSelection && hasRole(block, kinds, OpRole::Queue) &&
        hasRole(m_document.sketch().at(selection.back()), kinds, OpRole::Enqueue);
    if (followsSelection) // What has no input stands beside it.
        place = m_canvasLayout.tile(selection.back()).frame.center() +
                (block.inputs.empty() && type != "NoOp" && !takesItems
                     ? QPointF(sketch::columnDistance, 0)
                     : QPointF(0, sketch::rowDistance));
    const QPoint point =
        place.value_or(seenArea().center() - QPointF(60, seenArea().height() / 4)).toPoint();
    block.x = point.x();
    block.y = point.y();
    sketch::BlockId id = noId;
    if (m_document.apply(tr("Add %1").arg(titleOf(type)), [&](sketch::Sketch& edited) {
            id = sketch::addBlock(edited, block);
            if (followsSelection)
                continueQueueChain(edited, kinds, selection.back(), id);
        }))
        m_document.select({id});
    showSelection();
    setFocus();
}

void Canvas::drawForeground(QPainter* painter, const QRectF& area) {
    const Theme& theme = m_workspace.theme();
    CanvasPainter artist(*painter, theme);
    artist.paint(m_canvasLayout, area, m_document.selection(), m_document.selectedEdge());
    if (m_edge) {
        QPainterPath path(m_edge->anchor);
        if (m_edge->isControl)
            path.lineTo(m_edge->end);
        else
            path = m_edge->from || m_edge->isFromFoot ? dataCurve(m_edge->anchor, m_edge->end)
                                                      : dataCurve(m_edge->end, m_edge->anchor);
        artist.paintCable(path, m_edge->isControl ? LinkKind::Control : LinkKind::Data,
                          m_edge->isRefused ? Tone::Failed : Tone::Accent);
    }
    if (m_drag == Drag::Band) {
        painter->setPen(QPen(theme.color(Tone::Accent), 0, Qt::DashLine));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(QRectF(m_pressed, m_pointer).normalized());
    }
    if (m_canvasLayout.tiles().empty()) {
        painter->resetTransform();
        painter->setFont(theme.font(1.15));
        painter->setPen(theme.color(Tone::Muted));
        painter->drawText(
            viewport()->rect().adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap,
            tr("Drag an op here from the list on the left, or press / and type its name."));
    }
}

void Canvas::beginEdge(bool isControl) {
    if (m_document.selection().empty())
        return;
    const Tile& tile = m_canvasLayout.tile(m_document.selection().back());
    isControl |= tile.outlets.empty();
    const QPointF anchor = isControl ? tile.handle() : tile.outlets[0].at;
    m_edge = LooseEdge{
        .from = sketch::Wire{tile.id}, .isControl = isControl, .anchor = anchor, .end = anchor};
    emit hinted(
        tr("Go to its end with the arrow keys, and press <b>Enter</b>. <b>Esc</b> gives up."),
        false);
    setFocus();
    viewport()->update();
}

/// Null where the loose end is on nothing.
SketchDocument::Edit Canvas::edgeEdit(const CanvasLayout::Hit& hit) const {
    const LooseEdge& loose = *m_edge;
    if (hit.tile == nullptr || hit.tile->id == (loose.from ? loose.from->block : loose.to.block))
        return {};
    const sketch::Kinds& kinds = m_document.kinds();
    const sketch::Wire from =
        loose.from.value_or(hit.outlet != nullptr ? hit.outlet->wire : sketch::Wire{hit.tile->id});
    const sketch::BlockId target = hit.tile->id;
    if (loose.isControl)
        return [=, &kinds](sketch::Sketch& edited) { connectControl(edited, kinds, from, target); };
    if (loose.from && hit.inlet == nullptr)
        return
            [=, &kinds](sketch::Sketch& edited) { connectAnywhere(edited, kinds, from, target); };
    const sketch::Edge edge{from, loose.from ? hit.inlet->socket : loose.to};
    return [=, &kinds](sketch::Sketch& edited) { sketch::connect(edited, kinds, edge); };
}

void Canvas::aimEdge(const CanvasLayout::Hit& hit, QPointF point) {
    m_edge->end = point;
    viewport()->update();
    const std::pair<const void*, const void*> target(
        hit.tile, hit.inlet != nullptr ? static_cast<const void*>(hit.inlet) : hit.outlet);
    if (std::exchange(m_edge->target, target) == target)
        return;
    const SketchDocument::Edit edit = edgeEdit(hit);
    const std::optional<Message> objection = edit ? m_document.objectionTo(edit) : std::nullopt;
    m_edge->isRefused = objection.has_value();
    emit hinted(objection ? richText({*objection}) : QString(), m_edge->isRefused);
}

void Canvas::endEdge(const CanvasLayout::Hit& hit) {
    const SketchDocument::Edit edit = edgeEdit(hit);
    const LooseEdge loose = *m_edge;
    const bool isOnNothing = hit.tile == nullptr;
    dropEdge();
    if (edit)
        m_document.apply(loose.isControl ? tr("Add Control Edge") : tr("Connect"), edit);
    else if (!loose.from && isOnNothing && m_hasMoved)
        m_document.apply(tr("Disconnect"), [&](sketch::Sketch& edited) {
            if (loose.to.position <
                std::ssize(edited.at(loose.to.block).wiresAt(loose.to.argument)))
                sketch::disconnect(edited, loose.to);
        });
}

void Canvas::dropEdge() {
    if (!std::exchange(m_edge, {}))
        return;
    m_drag = Drag::None;
    emit hinted({}, false);
    viewport()->update();
}

void Canvas::pressOn(const CanvasLayout::Hit& hit, bool extends) {
    sketch::BlockIds selection = m_document.selection();
    m_drag = Drag::Blocks;
    if (hit.inlet != nullptr || hit.outlet != nullptr || hit.isHandle) {
        m_drag = Drag::Edge;
        m_edge =
            LooseEdge{.isControl = hit.isHandle, .anchor = hit.tile->handle(), .end = m_pressed};
        if (hit.inlet != nullptr) {
            m_edge->to = hit.inlet->socket;
            m_edge->isFromFoot = hit.inlet->isAtFoot;
            m_edge->anchor = hit.inlet->at;
        } else {
            m_edge->from = hit.isHandle ? sketch::Wire{hit.tile->id} : hit.outlet->wire;
            m_edge->anchor = hit.isHandle ? m_edge->anchor : hit.outlet->at;
        }
    } else if (hit.tile != nullptr) {
        const bool wasSelected = std::erase(selection, hit.tile->id) > 0;
        if (!wasSelected && !extends)
            selection.clear();
        if (!wasSelected || !extends)
            selection.push_back(hit.tile->id);
        m_document.select(selection);
    } else if (hit.scopeFrame != nullptr) {
        m_document.select(blocksIn(m_document.sketch(), hit.scopeFrame->scope));
    } else if (hit.cable != nullptr) {
        m_drag = Drag::None;
        m_document.selectEdge(hit.cable->edge);
    } else {
        m_drag = Drag::Band;
        m_document.select(extends ? selection : sketch::BlockIds());
    }
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    m_pressed = m_pointer = mapToScene(event->pos());
    m_hasMoved = false;
    const CanvasLayout::Hit hit = m_canvasLayout.hitAt(m_pressed);
    if (m_edge) // It was begun by a key.
        return endEdge(hit);
    if (event->button() == Qt::LeftButton)
        return pressOn(hit,
                       event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier));
    if (event->button() == Qt::RightButton &&
        (hit.tile != nullptr || hit.cable != nullptr || hit.scopeFrame != nullptr))
        pressOn({.tile = hit.tile, .cable = hit.cable, .scopeFrame = hit.scopeFrame}, false);
    m_drag = Drag::View;
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = mapToScene(event->pos());
    if (m_drag == Drag::None) {
        const CanvasLayout::Hit hit = m_canvasLayout.hitAt(m_pointer);
        const bool isPort = hit.inlet != nullptr || hit.outlet != nullptr || hit.isHandle;
        return viewport()->setCursor(isPort ? Qt::CrossCursor : Qt::ArrowCursor);
    }
    m_hasMoved |= dragShift().manhattanLength() * zoom() >= QApplication::startDragDistance();
    if (!m_hasMoved)
        return;
    if (m_drag == Drag::View) {
        const QPoint shift = ((m_pointer - m_pressed) * zoom()).toPoint();
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() - shift.x());
        verticalScrollBar()->setValue(verticalScrollBar()->value() - shift.y());
    } else if (m_drag == Drag::Edge) {
        aimEdge(m_canvasLayout.hitAt(m_pointer), m_pointer);
    } else if (m_drag == Drag::Blocks) {
        sketch::Sketch moved = m_document.sketch();
        moveBlocks(moved, m_document.selection(), dragShift().x(), dragShift().y());
        m_canvasLayout = CanvasLayout(moved, m_document.assembly());
    }
    viewport()->update();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    m_pointer = mapToScene(event->pos());
    const Drag drag = std::exchange(m_drag, Drag::None);
    const CanvasLayout::Hit hit = m_canvasLayout.hitAt(m_pointer);
    sketch::BlockIds selection = m_document.selection();
    if (drag == Drag::Edge) {
        endEdge(hit);
    } else if (drag == Drag::Blocks && m_hasMoved) {
        m_document.move(tr("Move"), [&](sketch::Sketch& edited) {
            moveBlocks(edited, selection, dragShift().x(), dragShift().y());
        });
    } else if (drag == Drag::Blocks && hit.tile != nullptr &&
               event->modifiers() == Qt::NoModifier) {
        m_document.select({hit.tile->id});
    } else if (drag == Drag::Band && m_hasMoved) {
        const QRectF band = QRectF(m_pressed, m_pointer).normalized();
        std::erase_if(selection, [&](sketch::BlockId id) {
            return band.intersects(m_canvasLayout.tile(id).frame);
        });
        for (const Tile& tile : m_canvasLayout.tiles())
            if (band.intersects(tile.frame))
                selection.push_back(tile.id);
        m_document.select(selection);
    } else if (drag == Drag::View && !m_hasMoved && event->button() == Qt::RightButton) {
        emit menuWanted();
    }
    viewport()->update();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    const CanvasLayout::Hit hit = m_canvasLayout.hitAt(mapToScene(event->pos()));
    if (hit.inlet == nullptr || hit.inlet->isConnected)
        return emit detailsWanted();
    const sketch::Socket socket = hit.inlet->socket;
    sketch::BlockId id = noId;
    if (m_document.apply(tr("Add %1").arg(titleOf("Const")), [&](sketch::Sketch& edited) {
            id = addConstantAt(edited, m_document.kinds(), socket);
        }))
        m_document.select({id});
}

void Canvas::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasFormat(typeFormat));
}

void Canvas::dragMoveEvent(QDragMoveEvent* event) {
    event->setAccepted(event->mimeData()->hasFormat(typeFormat));
}

void Canvas::dropEvent(QDropEvent* event) {
    if (const std::string type = event->mimeData()->data(typeFormat).toStdString();
        m_document.kinds().find(type) != nullptr)
        addBlock(type, mapToScene(event->position().toPoint()));
    event->accept();
}

/// The nearest block that way, where a step aside counts double.
sketch::BlockId Canvas::neighbour(QPointF direction) const {
    const sketch::BlockIds& selection = m_document.selection();
    const QPointF start = selection.empty() ? seenArea().center()
                                            : m_canvasLayout.tile(selection.back()).frame.center();
    std::pair<double, sketch::BlockId> best(std::numeric_limits<double>::max(), noId);
    for (const Tile& tile : m_canvasLayout.tiles()) {
        const QPointF way = tile.frame.center() - start;
        const double ahead = QPointF::dotProduct(way, direction);
        if (ahead > 0 || selection.empty())
            best = std::min(best, {2 * way.manhattanLength() - std::abs(ahead), tile.id});
    }
    return best.second;
}

void Canvas::goTo(sketch::BlockId id, bool extends) {
    if (id == noId)
        return;
    sketch::BlockIds selection = extends && !m_edge ? m_document.selection() : sketch::BlockIds();
    std::erase(selection, id);
    selection.push_back(id);
    m_document.select(selection);
    showSelection();
    const Tile& tile = m_canvasLayout.tile(id);
    if (m_edge)
        aimEdge({&tile}, {tile.frame.center().x(), tile.frame.top()});
}

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
        event->accept();
    return CameraView::event(event);
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPointF direction = directionOf(key);
    const bool extends = event->modifiers().testFlag(Qt::ShiftModifier);
    const sketch::BlockIds selection = m_document.selection();
    const std::vector<Tile>& tiles = m_canvasLayout.tiles();
    if (!direction.isNull() && event->modifiers().testFlag(Qt::ControlModifier)) {
        const QPoint shift = (direction * nudgeDistance).toPoint();
        m_document.move(
            tr("Move"),
            [&](sketch::Sketch& edited) { moveBlocks(edited, selection, shift.x(), shift.y()); },
            true);
        showSelection();
    } else if (!direction.isNull()) {
        goTo(neighbour(direction), extends);
    } else if ((key == Qt::Key_PageDown || key == Qt::Key_PageUp) && !tiles.empty()) {
        const std::size_t place = selection.empty()
                                      ? tiles.size() - 1
                                      : &m_canvasLayout.tile(selection.back()) - tiles.data();
        goTo(tiles[(place + (key == Qt::Key_PageDown ? 1 : tiles.size() - 1)) % tiles.size()].id,
             extends);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && !selection.empty()) {
        if (!m_edge)
            return emit detailsWanted();
        endEdge({&m_canvasLayout.tile(selection.back())});
    } else if (key == Qt::Key_Escape && m_edge) {
        dropEdge();
    } else if (key == Qt::Key_Escape) {
        m_document.select({});
    } else if (key == Qt::Key_Menu) {
        emit menuWanted();
    } else {
        event->ignore();
    }
}

} // namespace flowstep
