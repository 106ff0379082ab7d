#include "ui/theme/queue_picture.h"

#include "engine/recording/narrator.h"

#include <QPainter>

namespace flowstep {
namespace {

constexpr int mostColumns = 6;
constexpr int mostSlots = 12;
constexpr int mostTraySlots = 5;
constexpr double rowHeight = 2.1;
constexpr double captionHeight = 1.3;

ValueGlance glanceOf(const Moment& moment, const RecordedItem& item) {
    return ValueGlance(moment.current(item.components), 3);
}

void paintSlotValue(QPainter& painter, const QRectF& slot, const ValueGlance& value,
                    const QColor& ink, const Theme& theme) {
    value.paint(painter, slot.adjusted(2, 0, -2, 0), {theme.font(1, QFont::DemiBold), ink}, theme);
}

void paintSlotText(QPainter& painter, const QRectF& slot, const QString& text, const QColor& ink,
                   const Theme& theme) {
    QFont font = theme.font(1, QFont::DemiBold);
    if (textWidth(text, font) > slot.width() - 4)
        font = theme.font(0.8, QFont::Medium);
    paintText(painter, slot.adjusted(2, 0, -2, 0), text, font, ink, Qt::AlignHCenter);
}

} // namespace

QueuePicture::QueuePicture(const Moment& moment, const QueueLayout& layout, const QueueState* queue)
    : m_layout(layout) {
    if (!queue)
        return;
    m_size = queue->size();
    m_isClosed = queue->isClosed;
    for (int index = 0; index < std::min<std::int64_t>(std::ssize(queue->items), slotCount());
         ++index) {
        RecordedItem item = queue->items[index];
        // A barrier's item begins with a serial number, and its key tells more.
        if (layout.kind == QueueKind::Barrier && item.components.size() > 1)
            item.components = {item.components[1]};
        m_items.push_back({glanceOf(moment, item), item.enqueuedAt == moment.state().step,
                           !item.components.empty() && item.components[0].buffer != 0});
    }
}

int QueuePicture::slotCount() const {
    return m_layout.capacity < 0 ? mostSlots
                                 : std::clamp<std::int64_t>(m_layout.capacity, 1, mostSlots);
}

int QueuePicture::rowCount() const {
    return (slotCount() + mostColumns - 1) / mostColumns;
}

int QueuePicture::columnCount() const {
    return (slotCount() + rowCount() - 1) / rowCount();
}

QString QueuePicture::minimumText() const {
    return m_layout.minAfterDequeue > 0
               ? QStringLiteral("min_after_dequeue = %1").arg(m_layout.minAfterDequeue)
               : QString();
}

QSizeF QueuePicture::size(const Theme& theme) const {
    const QString caption = minimumText();
    return {std::max<double>(theme.em(3.5 * columnCount()),
                             textWidth(caption, theme.font(0.86)) + theme.em(1)),
            1.0 * theme.em(rowHeight * rowCount() + (caption.isEmpty() ? 0 : captionHeight))};
}

int QueuePicture::itemSlotCount() const {
    return std::min(static_cast<int>(m_items.size()), slotCount() - int{m_size > slotCount()});
}

QRectF QueuePicture::cellAt(int slot, const QRectF& area, const Theme& theme) const {
    const QSizeF cell(area.width() / columnCount(), theme.em(rowHeight));
    const int row = slot / columnCount();
    return {area.topLeft() + QPointF(slot % columnCount() * cell.width(), row * cell.height()),
            cell};
}

void QueuePicture::paint(QPainter& painter, const QRectF& area, const Theme& theme) const {
    for (int index = 0; index < slotCount(); ++index)
        paintSlot(painter, cellAt(index, area, theme).adjusted(2.5, 2.5, -2.5, -2.5), index, theme);
    if (m_layout.minAfterDequeue <= 0)
        return;
    const QColor ink = theme.color(m_isClosed ? Tone::Muted : Tone::Blocked);
    const QRectF caption(area.left() + 3, area.top() + rowCount() * theme.em(rowHeight),
                         area.width(), theme.em(captionHeight));
    painter.setPen(QPen(ink, 3, m_isClosed ? Qt::DotLine : Qt::SolidLine, Qt::RoundCap));
    if (m_layout.minAfterDequeue < slotCount()) {
        const QRectF last = cellAt(static_cast<int>(m_layout.minAfterDequeue) - 1, area, theme);
        painter.drawLine(last.topRight(), last.bottomRight());
    }
    painter.drawLine(caption.topLeft() + QPointF(1, 5), caption.bottomLeft() + QPointF(1, -3));
    paintText(painter, caption.adjusted(8, 1, 0, 1), minimumText(), theme.font(0.86), ink);
}

void QueuePicture::paintSlot(QPainter& painter, const QRectF& slot, int index,
                             const Theme& theme) const {
    const bool isCut = m_layout.capacity != slotCount() || m_size > slotCount();
    const bool standsForRest = isCut && index == slotCount() - 1 && m_size != slotCount();
    const bool isFull = index < m_items.size();
    const Item item = isFull && !standsForRest ? m_items[index] : Item();
    const Tone tone = item.isAlias ? Tone::Variable : Tone::Queue;
    painter.setPen(QPen(isFull ? theme.color(tone) : theme.border(), 1.2));
    painter.setBrush(item.isNew ? theme.color(tone)
                     : isFull   ? theme.tint(tone, 0.16)
                                : theme.surface());
    painter.drawRoundedRect(slot, 4, 4);
    const QColor ink =
        item.isNew ? theme.surface() : theme.color(isFull ? Tone::Text : Tone::Muted);
    if (standsForRest)
        paintSlotText(painter, slot,
                      isFull ? QStringLiteral("+%1").arg(m_size - index) : QStringLiteral("…"), ink,
                      theme);
    else
        paintSlotValue(painter, slot, item.value, ink, theme);
}

QString QueuePicture::fillText() const {
    const QString fill =
        tr("%1 of %2")
            .arg(m_size)
            .arg(m_layout.capacity < 0 ? QStringLiteral("∞") : QString::number(m_layout.capacity));
    return m_isClosed ? tr("%1, closed").arg(fill) : fill;
}

QString QueuePicture::itemsText() const {
    QStringList texts;
    for (const Item& item : m_items)
        for (const ValueSummary& component : item.value.values())
            texts << qt(briefText(component, 3));
    return texts.join(", ");
}

QStringList QueuePicture::slotTexts() const {
    QStringList texts(slotCount());
    for (int slot = 0; slot < itemSlotCount(); ++slot)
        texts[slot] = m_items[slot].value.text();
    if (m_size > slotCount())
        texts.last() = QStringLiteral("+%1").arg(m_size - itemSlotCount());
    return texts;
}

QStringList Tray::slotTexts() const {
    if (m_wanted > mostTraySlots)
        return {QStringLiteral("%1 / %2").arg(m_held).arg(m_wanted)};
    QStringList texts(m_wanted, "?");
    for (int slot = 0; slot < std::min(std::ssize(m_items), m_wanted); ++slot)
        texts[slot] = m_items[slot].text();
    return texts;
}

Tray::Tray(const Moment& moment, const event::Actor& actor) {
    for (const QueueState& queue : moment.state().queues) {
        if (const Holding* holding = queue.holdingOf(actor)) {
            m_wanted = m_held = static_cast<std::int64_t>(holding->items.size());
            for (int index = 0; index < std::min<std::int64_t>(m_held, mostTraySlots); ++index)
                m_items.push_back(glanceOf(moment, holding->items[index]));
        }
        for (const event::Waiter& waiter : queue.waiters)
            if (waiter.actor == actor && waiter.kind == event::WaiterKind::Dequeue)
                m_wanted = waiter.wanted;
    }
}

void Tray::paint(QPainter& painter, const QRectF& area, Qt::Alignment side,
                 const Theme& theme) const {
    // Many slots become one bar, which fills up.
    const bool isBar = m_wanted > mostTraySlots;
    const int count = isBar ? 1 : static_cast<int>(m_wanted);
    const double width = std::min<double>(area.width() / count, theme.em(isBar ? 9 : 3.5));
    const double left =
        side == Qt::AlignHCenter ? area.center().x() - width * count / 2 : area.left();
    for (int index = 0; index < count; ++index) {
        const QRectF slot(left + index * width + 2, area.top() + 1, width - 4, area.height() - 2);
        const bool isFull = isBar ? m_held == m_wanted : index < m_held;
        painter.setPen(QPen(theme.color(isFull ? Tone::Queue : Tone::Blocked), 1.4,
                            isFull ? Qt::SolidLine : Qt::DashLine));
        painter.setBrush(isFull ? theme.tint(Tone::Queue, 0.16) : theme.surface());
        painter.drawRoundedRect(slot, 4, 4);
        if (isBar)
            painter.fillRect(QRectF(slot.left() + 2, slot.top() + 2,
                                    (slot.width() - 4) * m_held / m_wanted, slot.height() - 4),
                             theme.tint(Tone::Queue, 0.3));
        const QColor ink = theme.color(isFull || isBar ? Tone::Text : Tone::Blocked);
        if (!isBar && index < std::ssize(m_items))
            paintSlotValue(painter, slot, m_items[index], ink, theme);
        else
            paintSlotText(painter, slot,
                          isBar ? QStringLiteral("%1 / %2").arg(m_held).arg(m_wanted) : "?", ink,
                          theme);
    }
}

QString queueKindText(QueueKind kind) {
    switch (kind) {
    case QueueKind::RandomShuffle:
        return QueuePicture::tr("shuffle queue");
    case QueueKind::Priority:
        return QueuePicture::tr("priority queue");
    case QueueKind::PaddingFifo:
        return QueuePicture::tr("padding queue");
    case QueueKind::ShuffleBuffer:
    case QueueKind::PrefetchBuffer:
        return QueuePicture::tr("buffer");
    case QueueKind::Batch:
        return QueuePicture::tr("next batch");
    case QueueKind::Accumulator:
        return QueuePicture::tr("accumulator");
    case QueueKind::Barrier:
        return QueuePicture::tr("barrier");
    default:
        return QueuePicture::tr("FIFO queue");
    }
}

} // namespace flowstep
