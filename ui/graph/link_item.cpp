#include "ui/graph/link_item.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace flowstep {
namespace {

constexpr double labelSize = 0.78;
constexpr double smallestLabelScale = 0.5;

QFont gradientFont(const Theme& theme) {
    return theme.font(0.84, QFont::DemiBold);
}

QColor inkOf(LinkKind kind, Flow flow, const Theme& theme) {
    if (flow == Flow::Blocked)
        return theme.color(Tone::Blocked);
    const Tone tone = flow == Flow::Dead          ? Tone::Muted
                      : kind == LinkKind::Control ? Tone::Control
                      : kind == LinkKind::Write   ? Tone::Variable
                      : kind != LinkKind::Data    ? Tone::Queue
                      : flow == Flow::Active      ? Tone::Accent
                                                  : Tone::Muted;
    return flow == Flow::Outside || flow == Flow::Dead ? theme.tint(tone, 0.4) : theme.color(tone);
}

/// Its tip is at the origin, and it points along x.
void paintHead(QPainter& painter, LinkKind kind, const QColor& ink, const Theme& theme) {
    painter.setPen(QPen(ink, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(kind == LinkKind::Control ? theme.surface() : ink);
    if (kind == LinkKind::Write)
        painter.drawPolygon(QPolygonF({{0, 0}, {-7, -5}, {-14, 0}, {-7, 5}}));
    else if (kind == LinkKind::Data || kind == LinkKind::Handle)
        painter.drawPolygon(QPolygonF({{-1, 0}, {-9, -3.6}, {-9, 3.6}}));
    else
        painter.drawPolygon(QPolygonF({{0, 0}, {-11, -5.5}, {-11, 5.5}}));
}

} // namespace

void paintLink(QPainter& painter, const QPainterPath& path, LinkKind kind, Flow flow,
               const Theme& theme) {
    const QColor ink = inkOf(kind, flow, theme);
    const double width = (kind == LinkKind::Item      ? 3.4
                          : kind == LinkKind::Write   ? 4.4
                          : kind == LinkKind::Control ? 2.2
                                                      : 1.6) +
                         (flow == Flow::Active ? 1.2 : 0);
    QPen pen(ink, width, Qt::SolidLine, Qt::FlatCap);
    if (kind == LinkKind::Control)
        pen.setDashPattern({3, 2});
    else if (kind == LinkKind::Handle || flow == Flow::Dead)
        pen.setDashPattern({1, 2});
    painter.strokePath(path, pen);
    if (kind == LinkKind::Write) // A double line.
        painter.strokePath(path, QPen(theme.surface(), 1.6, Qt::SolidLine, Qt::FlatCap));

    const QPointF tip = path.currentPosition();
    QPointF neck = tip;
    for (int place = path.elementCount() - 2; place >= 0 && (neck - tip).manhattanLength() < 10;
         --place)
        neck = path.elementAt(place);
    painter.save();
    painter.translate(tip);
    painter.rotate(-QLineF(neck, tip).angle());
    paintHead(painter, kind, ink, theme);
    painter.restore();
}

LinkItem::LinkItem(LinkKind kind, QString label, const Theme& theme)
    : m_kind(kind), m_label(std::move(label)), m_theme(theme) {}

void LinkItem::setPath(const QPainterPath& path) {
    prepareGeometryChange();
    m_path = path;
    m_bounds = m_path.controlPointRect().adjusted(-12, -12, 12, 12);
    m_labelArea = {};
}

void LinkItem::placeLabel(const std::function<bool(const QRectF&)>& isFree) {
    if (m_label.isEmpty())
        return;
    const QSizeF size(textWidth(m_label, m_theme.font(labelSize)), 16);
    for (const double part : {0.55, 0.3, 0.75}) {
        const QPointF point = m_path.pointAtPercent(part);
        const QLineF course(m_path.pointAtPercent(part - 0.05), point);
        const bool isLevel = std::abs(course.dx()) > 2 * std::abs(course.dy());
        for (const QPointF offset :
             {isLevel ? QPointF(-size.width() / 2 - 4, -19) : QPointF(7, -8),
              isLevel ? QPointF(-size.width() / 2 - 4, 3) : QPointF(-7 - size.width(), -8)}) {
            if (const QRectF area(point + offset, size); isFree(area)) {
                prepareGeometryChange();
                m_bounds |= area;
                m_labelArea = area;
                return;
            }
        }
    }
}

void LinkItem::setFlow(Flow flow) {
    if (std::exchange(m_flow, flow) == flow)
        return;
    setZValue(flow == Flow::Active || flow == Flow::Blocked ? 0.5 : flow == Flow::Idle ? 0 : -0.5);
    update();
}

void LinkItem::setGradient(LinkGradient gradient) {
    if (gradient.text != m_gradient.text || gradient.isNew != m_gradient.isNew)
        update();
    m_gradient = std::move(gradient);
}

QRectF LinkItem::placeGradient(const std::function<bool(const QRectF&)>& isFree) {
    QRectF area(0, 0, textWidth(m_gradient.text, gradientFont(m_theme)) + 10, 18);
    const auto fits = [&] {
        for (const double side : {0.0, 1.0, -1.0, 2.0, -2.0})
            for (const double part : {0.5, 0.65, 0.35, 0.8, 0.2}) {
                area.moveCenter(m_path.pointAtPercent(part) +
                                QPointF(side * (area.width() / 2 + 8), 0));
                if (isFree(area))
                    return true;
            }
        return false;
    };
    if (const QRectF found = fits() ? area : QRectF(); found != m_gradientArea) {
        prepareGeometryChange();
        m_gradientArea = found;
        m_bounds |= found.adjusted(-2, -2, 2, 2);
    }
    return m_gradientArea;
}

/// The link is drawn against its direction.
void LinkItem::paintGradient(QPainter& painter, bool hasText) const {
    const QColor ink = m_theme.color(Tone::Accent);
    paintLink(painter, m_path.toReversed(), m_kind, Flow::Active, m_theme);
    if (!hasText || m_gradientArea.isEmpty())
        return;
    painter.setPen(QPen(ink, 1.2));
    painter.setBrush(m_gradient.isNew ? ink : m_theme.surface());
    painter.drawRoundedRect(m_gradientArea, 4, 4);
    paintText(painter, m_gradientArea, m_gradient.text, gradientFont(m_theme),
              m_gradient.isNew ? m_theme.surface() : ink, Qt::AlignHCenter);
}

void LinkItem::showLabel(bool isShown) {
    if (std::exchange(m_isLabelShown, isShown) != isShown)
        update();
}

void LinkItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                     QWidget* /*widget*/) {
    const double scale =
        QStyleOptionGraphicsItem::levelOfDetailFromTransform(painter->worldTransform());
    if (scale < smallestLabelScale / 2)
        return painter->strokePath(m_path, QPen(inkOf(m_kind, m_flow, m_theme), 0));
    if (!m_gradient.text.isEmpty())
        return paintGradient(*painter, scale >= smallestLabelScale);
    paintLink(*painter, m_path, m_kind, m_flow, m_theme);
    if (m_isLabelShown && scale >= smallestLabelScale)
        paintText(*painter, m_labelArea, m_label, m_theme.font(labelSize),
                  inkOf(m_kind, m_flow, m_theme));
}

} // namespace flowstep
