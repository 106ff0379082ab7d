#include "ui/graph/minimap.h"

#include "ui/graph/graph_view.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>

namespace flowstep {

Minimap::Minimap(GraphView& view) : QWidget(&view), m_view(view) {
    setAccessibleName(tr("Minimap"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setCursor(Qt::PointingHandCursor);
    hide();
    view.viewport()->installEventFilter(this);
    connect(&view, &GraphView::moved, this, &Minimap::refresh);
    connect(&view, &GraphView::redrawn, this, &Minimap::refresh);
}

bool Minimap::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        refresh();
    return false;
}

void Minimap::refresh() {
    constexpr int margin = 8;
    constexpr QSize least(44, 44);
    const QRectF& extent = m_view.graphScene().extent();
    const QSize room = m_view.viewport()->size();
    const QSizeF most(room.width() * 0.17, room.height() * 0.25);
    resize(extent.size().scaled(most, Qt::KeepAspectRatio).toSize().expandedTo(least));
    const auto placeAt = [&](int corner) {
        return QPoint(corner % 2 == 0 ? room.width() - width() - margin : margin,
                      corner < 2 ? room.height() - height() - margin : margin);
    };
    const auto isClear = [&](int corner) {
        const QRectF covered = m_view.mapToScene(QRect(placeAt(corner), size())).boundingRect();
        return std::ranges::none_of(m_view.subjectAreas(), [&](const QRectF& area) {
            return area.intersects(covered) && !area.contains(m_view.seenArea().center());
        });
    };
    // It keeps its corner while it is dragged, and else takes the first that the subject leaves
    // free.
    constexpr std::array corners{0, 1, 2, 3};
    const bool isDragged = underMouse() && QGuiApplication::mouseButtons() != Qt::NoButton;
    const auto* corner = std::ranges::find_if(corners, isClear);
    if (!isDragged && corner != corners.end())
        move(placeAt(*corner));
    setVisible(!extent.isEmpty() && !m_view.isPresenting() &&
               !m_view.seenArea().adjusted(-40, -40, 40, 40).contains(extent) &&
               (isDragged || corner != corners.end()));
    update();
}

QTransform Minimap::fromScene() const {
    const QRectF& extent = m_view.graphScene().extent();
    return QTransform::fromTranslate(-extent.left(), -extent.top()) *
           QTransform::fromScale((width() - 6) / extent.width(), (height() - 6) / extent.height()) *
           QTransform::fromTranslate(3, 3);
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = m_view.graphScene().theme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.backdrop());
    painter.setTransform(fromScene());
    m_view.graphScene().paintOverview(painter);
    painter.resetTransform();
    painter.setPen(theme.border());
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    QColor glass = theme.color(Tone::Accent);
    painter.setPen(QPen(glass, 1.5));
    glass.setAlphaF(0.12F);
    painter.setBrush(glass);
    painter.drawRect(fromScene().mapRect(m_view.seenArea()) &
                     QRectF(rect()).adjusted(1, 1, -1, -1));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    m_view.centerOn(fromScene().inverted().map(event->position()));
}

} // namespace flowstep
