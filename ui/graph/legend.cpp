#include "ui/graph/legend.h"

#include "ui/graph/graph_view.h"

#include <QPainter>

namespace flowstep {

double paintColourKey(QPainter* painter, const std::vector<ColourKey::Entry>& entries,
                      const QRectF& area, const Theme& theme) {
    const QFont font = theme.font(0.9);
    const double row = theme.em(1.6);
    QPointF place(theme.em(0.7), 0);
    for (const ColourKey::Entry& entry : entries) {
        const double width = std::min<double>(textWidth(entry.name, font), theme.em(24));
        if (place.x() + theme.em(1.3) + width > area.width() && &entry != entries.data())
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
    return entries.empty() ? 0 : place.y() + row;
}

void paintLinkKey(QPainter& painter, const std::set<LinkKind>& kinds, const QRectF& row,
                  const Theme& theme) {
    const QFont font = theme.font(0.9);
    double x = row.left() + theme.em(0.7);
    for (const auto& [kind, name] : {std::pair(LinkKind::Data, LinkLegend::tr("data")),
                                     {LinkKind::Control, LinkLegend::tr("control")},
                                     {LinkKind::Write, LinkLegend::tr("writes")},
                                     {LinkKind::Item, LinkLegend::tr("queue items")}}) {
        if (!kinds.contains(kind) || x + theme.em(2.8) + textWidth(name, font) > row.right())
            continue;
        QPainterPath path({x, row.center().y()});
        path.lineTo(x + theme.em(2.4), row.center().y());
        paintLink(painter, path, kind, Flow::Idle, theme);
        x += theme.em(2.8);
        x += theme.em(1) + paintText(painter, {x, row.top(), row.right() - x, row.height()}, name,
                                     font, theme.color(Tone::Muted));
    }
}

std::vector<std::pair<Mark, QString>> markMeanings() {
    return {{Mark::Waiting, LinkLegend::tr("The op waits for its inputs.")},
            {Mark::Ready, LinkLegend::tr("The op has all its inputs, and may fire next.")},
            {Mark::Fired, LinkLegend::tr("The op has fired in this step.")},
            {Mark::Done, LinkLegend::tr("The op has fired earlier in this run.")},
            {Mark::Blocked, LinkLegend::tr("The op is blocked, as at an empty or a full queue.")},
            {Mark::Woken, LinkLegend::tr("The op was blocked, and can now go on.")},
            {Mark::Dead, LinkLegend::tr("The op is skipped, as its branch was not taken.")},
            {Mark::Failed, LinkLegend::tr("The op has failed.")}};
}

std::vector<std::pair<LinkKind, QString>> linkMeanings() {
    return {{LinkKind::Data, LinkLegend::tr("A tensor flows along it.")},
            {LinkKind::Control,
             LinkLegend::tr("A control edge. It carries no value, and only sets the order.")},
            {LinkKind::Write, LinkLegend::tr("The op changes the variable.")},
            {LinkKind::Item, LinkLegend::tr("Items go into a queue, or come out of it.")}};
}

void LinkLegend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLinkKey(painter, {LinkKind::Data, LinkKind::Control, LinkKind::Write, LinkKind::Item},
                 rect(), m_workspace.theme());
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
    setFixedHeight(qRound(paintColourKey(nullptr, key.entries(), rect(), m_workspace.theme())));
    update();
}

void ColourLegend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintColourKey(&painter, m_view.graphScene().colours().entries(), rect(), m_workspace.theme());
}

} // namespace flowstep
