#include "ui/graph/legend.h"

#include "ui/graph/graph_view.h"

#include <QPainter>

namespace flowstep {

double paintColourKey(QPainter* painter, const ColourKey& key, const QRectF& area,
                      const Theme& theme) {
    const QFont font = theme.font(0.9);
    const double row = theme.em(1.6);
    QPointF place(theme.em(0.7), 0);
    for (const ColourKey::Entry& entry : key.entries()) {
        const double width = std::min<double>(textWidth(entry.name, font), theme.em(24));
        if (place.x() + theme.em(1.3) + width > area.width() && &entry != key.entries().data())
            place = {1.0 * theme.em(0.7), place.y() + row};
        if (painter) {
            const QPointF corner = area.topLeft() + place;
            painter->fillRect(
                QRectF(corner + QPointF(0, theme.em(0.35)), QSizeF(1, 1) * theme.em(0.9)),
                entry.colour);
            paintText(*painter, {corner.x() + theme.em(1.3), corner.y(), width, row}, entry.name,
                      font, theme.color(Tone::Text), Qt::AlignLeft, Qt::ElideMiddle);
        }
        place.rx() += theme.em(2.3) + width;
    }
    return key.entries().empty() ? 0 : place.y() + row;
}

void LinkLegend::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = m_workspace.theme();
    const QFont font = theme.font(0.9);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    double x = theme.em(0.7);
    for (const auto& [kind, name] : {std::pair(LinkKind::Data, tr("data")),
                                     {LinkKind::Control, tr("control")},
                                     {LinkKind::Write, tr("writes")},
                                     {LinkKind::Item, tr("queue items")}}) {
        if (x + theme.em(2.8) + textWidth(name, font) > width())
            return;
        QPainterPath path({x, height() / 2.0});
        path.lineTo(x + theme.em(2.4), height() / 2.0);
        paintLink(painter, path, kind, Flow::Idle, theme);
        x += theme.em(2.8);
        x += theme.em(1) + paintText(painter, {x, 0, width() - x, 1.0 * height()}, name, font,
                                     theme.color(Tone::Muted));
    }
}

ColourLegend::ColourLegend(const Workspace& workspace, const GraphView& view)
    : m_workspace(workspace), m_view(view) {
    setAccessibleName(tr("Colours"));
    setFixedHeight(0);
    connect(&view, &GraphView::redrawn, this, &ColourLegend::refresh);
}

void ColourLegend::refresh() {
    const ColourKey& key = m_view.graphScene().colours();
    QStringList names;
    for (const ColourKey::Entry& entry : key.entries())
        names << entry.name;
    setAccessibleDescription(names.join(", "));
    setFixedHeight(qRound(paintColourKey(nullptr, key, rect(), m_workspace.theme())));
    update();
}

void ColourLegend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintColourKey(&painter, m_view.graphScene().colours(), rect(), m_workspace.theme());
}

} // namespace flowstep
