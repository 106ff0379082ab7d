#include "ui/builder/canvas_painter.h"

#include <QPainter>

#include <unordered_set>

namespace flowstep {
namespace {

constexpr double tileCorner = 8;
constexpr double portRadius = 5;

} // namespace

CanvasPainter::CanvasPainter(QPainter& painter, const Theme& theme)
    : m_painter(painter), m_theme(canvasTheme(theme)),
      m_isLegible(painter.worldTransform().m11() >= 0.35) {}

void CanvasPainter::paint(const CanvasLayout& canvasLayout, const QRectF& area,
                          const sketch::BlockIds& selection,
                          const std::optional<sketch::Edge>& selectedEdge) {
    const QRectF near = area.adjusted(-120, -30, 30, 30);
    m_painter.setRenderHint(QPainter::Antialiasing, m_isLegible);
    for (const ScopeFrame& scopeFrame : canvasLayout.scopeFrames())
        if (scopeFrame.frame.intersects(area))
            paintScopeFrame(scopeFrame);
    for (const Cable& cable : canvasLayout.cables())
        if (cable.path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(near))
            paintCable(cable.path, cable.kind,
                       cable.edge == selectedEdge ? std::optional(Tone::Accent) : std::nullopt);
    const std::unordered_set<sketch::BlockId> selected(selection.begin(), selection.end());
    for (const Tile& tile : canvasLayout.tiles())
        if (tile.frame.intersects(near))
            paintTile(tile, selected.contains(tile.id));
}

void CanvasPainter::paintScopeFrame(const ScopeFrame& scopeFrame) {
    QColor shade = m_theme.color(Tone::Muted);
    shade.setAlphaF(0.06F);
    m_painter.setPen(QPen(m_theme.border(), 1.4));
    m_painter.setBrush(shade);
    m_painter.drawRoundedRect(scopeFrame.frame, tileCorner + 4, tileCorner + 4);
    if (m_isLegible)
        paintText(m_painter, scopeFrame.header().adjusted(10, 2, -6, 0),
                  printable(qt(sketch::baseNameOf(scopeFrame.scope))),
                  m_theme.font(0.95, QFont::DemiBold), m_theme.color(Tone::Muted));
}

void CanvasPainter::paintCable(const QPainterPath& path, LinkKind kind,
                               std::optional<Tone> stress) {
    const QColor ink = m_theme.color(
        stress.value_or(kind == LinkKind::Control                            ? Tone::Control
                        : kind == LinkKind::Write                            ? Tone::Variable
                        : kind == LinkKind::Handle || kind == LinkKind::Item ? Tone::Queue
                                                                             : Tone::Muted));
    if (!m_isLegible) {
        m_painter.setPen(QPen(ink, 0));
        return m_painter.drawLine(path.elementAt(0), path.currentPosition());
    }
    m_painter.setPen(
        QPen(ink, stress ? 3.2 : 1.8, kind == LinkKind::Control ? Qt::DashLine : Qt::SolidLine));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawPath(path);
    if ((kind != LinkKind::Control && kind != LinkKind::Item) || path.elementCount() < 2)
        return;
    const QLineF last(path.currentPosition(), path.elementAt(path.elementCount() - 2));
    const auto barb = [&](double turn) {
        return QLineF::fromPolar(11, last.angle() + turn).p2() + last.p1();
    };
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(ink);
    m_painter.drawPolygon(QPolygonF{last.p1(), barb(-26), barb(26)});
}

void CanvasPainter::paintTile(const Tile& tile, bool isSelected) {
    const bool isFinished = tile.status == sketch::BlockStatus::Finished;
    const Tone tone = isFinished                                   ? tile.tone
                      : tile.status == sketch::BlockStatus::Faulty ? Tone::Failed
                                                                   : Tone::Blocked;
    if (!m_isLegible)
        return m_painter.fillRect(tile.frame, m_theme.color(isSelected ? Tone::Accent : tone));
    if (isSelected) {
        m_painter.setPen(QPen(m_theme.color(Tone::Accent), 2.4));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRoundedRect(tile.frame.adjusted(-4.5, -4.5, 4.5, 4.5), tileCorner + 4,
                                  tileCorner + 4);
    }
    m_painter.setPen(QPen(m_theme.color(tone), 1.4, isFinished ? Qt::SolidLine : Qt::DashLine));
    m_painter.setBrush(tone == Tone::Muted ? m_theme.surface() : m_theme.tint(tone, 0.06));
    m_painter.drawRoundedRect(tile.frame, tileCorner, tileCorner);
    const QRectF lower(tile.frame.left() + 10, tile.frame.bottom() - 24, tile.frame.width() - 20,
                       17);
    paintText(m_painter, lower.translated(0, -17), tile.title, m_theme.font(1, QFont::DemiBold),
              m_theme.color(Tone::Text), Qt::AlignHCenter, Qt::ElideMiddle);
    paintText(m_painter, lower, tile.subtitle, m_theme.font(0.82), m_theme.color(Tone::Muted),
              Qt::AlignHCenter);
    paintPorts(tile);
    if (isFinished)
        return;
    const QRectF badge(tile.frame.topLeft() - QPointF(8, 8), QSizeF(18, 18));
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(m_theme.color(tone));
    m_painter.drawEllipse(badge);
    paintText(m_painter, badge, tone == Tone::Failed ? "!" : "?", m_theme.font(0.9, QFont::Bold),
              m_theme.surface(), Qt::AlignHCenter);
}

void CanvasPainter::paintPorts(const Tile& tile) {
    const QColor muted = m_theme.color(Tone::Muted);
    const QFont font = m_theme.font(0.74);
    for (const Inlet& inlet : tile.inlets) {
        const double room = tile.frame.width() / tile.inlets.size();
        if (inlet.isAtFoot) {
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(m_theme.color(Tone::Queue));
            m_painter.drawEllipse(inlet.at, portRadius + 0.7, portRadius + 0.7);
            paintText(m_painter, {inlet.at.x() + 9, inlet.at.y() + 5, 150, 15}, inlet.label, font,
                      muted);
            continue;
        }
        m_painter.setPen(QPen(muted, 1.4));
        m_painter.setBrush(inlet.isConnected ? muted : m_theme.surface());
        m_painter.drawEllipse(inlet.at, portRadius, portRadius);
        paintText(m_painter, {inlet.at.x() - room / 2, inlet.at.y() + 5, room, 14}, inlet.label,
                  font, muted, Qt::AlignHCenter);
    }
    for (const Outlet& outlet : tile.outlets) {
        const double room =
            &outlet == &tile.outlets.back() ? 150 : tile.frame.width() / tile.outlets.size() - 14;
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(m_theme.color(Tone::Accent));
        m_painter.drawEllipse(outlet.at, portRadius + 0.7, portRadius + 0.7);
        paintText(m_painter, {outlet.at.x() + 9, outlet.at.y() + 5, room, 15}, outlet.label,
                  m_theme.codeFont(0.78), muted);
    }
    if (!tile.hasHandle)
        return;
    const QPointF centre = tile.handle();
    m_painter.setPen(QPen(m_theme.color(Tone::Control), 1.5));
    m_painter.setBrush(m_theme.tint(Tone::Control, 0.35));
    m_painter.drawPolygon(QPolygonF{centre + QPointF(7, 0), centre + QPointF(0, 7),
                                    centre - QPointF(7, 0), centre - QPointF(0, 7)});
}

} // namespace flowstep
