#include "ui/state/row_list.h"

#include "ui/workspace/value_tip.h"
#include "ui/workspace/wording.h"

#include <QMouseEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QTextLayout>
#include <QToolTip>

#include <cmath>

namespace flowstep {
namespace {

// In ems.
constexpr double headingHeight = 2;
constexpr double lineHeight = 1.5;
constexpr double detailHeight = 1.3;
constexpr double trayHeight = 1.9;
constexpr double padding = 0.2;

void paintHistory(QPainter& painter, const std::vector<float>& history, const QRectF& area,
                  const QColor& ink) {
    if (!std::all_of(history.begin(), history.end(),
                     [](float each) { return std::isfinite(each); }))
        return;
    const auto [low, high] = std::minmax_element(history.begin(), history.end());
    QPolygonF line;
    for (const double value : history)
        line << QPointF(area.left() + area.width() * line.size() / (history.size() - 1.0),
                        area.bottom() -
                            area.height() *
                                (*high > *low ? (value - *low) / (1.0 * *high - *low) : 0.5));
    painter.setPen(QPen(ink, 1.5));
    painter.setBrush(ink);
    painter.drawPolyline(line);
    painter.drawEllipse(line.last(), 1.6, 1.6);
}

QFont valueFontOf(const Row& row, const Theme& theme) {
    return row.tone == Tone::Variable ? theme.codeFont(1.05, QFont::Bold)
           : row.queue                ? theme.font(0.93, QFont::DemiBold)
                                      : theme.font(0.93);
}

QString spokenText(const Row& row) {
    QStringList parts{row.title, row.note, row.value};
    if (row.queue)
        parts << "[" + row.queue->itemsText() + "]";
    if (row.showsGlance)
        parts << row.glance.text();
    parts << row.details;
    parts.removeAll(QString());
    return parts.join("; ");
}

} // namespace

RowList::RowList(Workspace& workspace, const QString& heading, Source source)
    : RowList(workspace, heading, [source](const Workspace& now, Changes, std::vector<Row>& rows) {
          rows = source(now);
      }) {}

RowList::RowList(Workspace& workspace, const QString& heading, Updater update)
    : m_workspace(workspace), m_update(std::move(update)) {
    setAccessibleName(heading);
    setFixedHeight(0);
    setMouseTracking(true);
    workspace.onFlush(this, Change::Content, &RowList::refresh);
}

void RowList::refresh(const Workspace& workspace, Changes changes) {
    m_update(workspace, changes, m_rows);
    constexpr std::size_t mostSpoken = 200;
    QStringList spoken;
    for (Row& row : std::span(m_rows).first(std::min(m_rows.size(), mostSpoken))) {
        if (row.spokenText.isEmpty())
            row.spokenText = spokenText(row);
        spoken << row.spokenText;
    }
    setAccessibleDescription(spoken.join('\n'));
    layOutRows();
}

void RowList::layOutRows() {
    const Theme& theme = m_workspace.theme();
    m_tops = {theme.em(headingHeight)};
    for (Row& row : m_rows) {
        if (!row.linesBelow)
            row.linesBelow = linesBelow(row);
        m_tops.push_back(m_tops.back() + heightOf(row));
    }
    setFixedHeight(m_rows.empty() ? 0 : m_tops.back() + theme.em(0.3));
    update();
}

void RowList::resizeEvent(QResizeEvent* event) {
    if (event->size().width() == event->oldSize().width())
        return;
    for (Row& row : m_rows)
        row.linesBelow.reset();
    layOutRows();
}

double RowList::textRoomOf(const Row& row) const {
    return width() - m_workspace.theme().em(1.5 + (row.isNested ? 1 : 0) +
                                            (row.mark != Mark::None ? 1.6 : 0));
}

bool RowList::hasRoomForNote(const Row& row) const {
    const Theme& theme = m_workspace.theme();
    return textWidth(row.title, theme.font(1, QFont::DemiBold)) + theme.em(0.9) +
               textWidth(row.note, theme.font(0.93)) +
               textWidth(row.value, valueFontOf(row, theme)) <=
           textRoomOf(row);
}

/// What a thread waits for must be read whole. A variable's other name may be left out.
QStringList RowList::linesBelow(const Row& row) const {
    if (row.mark == Mark::None)
        return row.details;
    QStringList lines;
    for (const QString& text :
         hasRoomForNote(row) ? row.details : QStringList(row.note) + row.details) {
        // A count stays with the word before it.
        static const QRegularExpression spaceBeforeCount(" (?=\\d+$)");
        QTextLayout layout(QString(text).replace(spaceBeforeCount, "\u00A0"),
                           m_workspace.theme().font(0.93, QFont::DemiBold));
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(std::max<double>(textRoomOf(row), m_workspace.theme().em(6)));
            lines << text.mid(line.textStart(), line.textLength()).trimmed();
        }
        layout.endLayout();
    }
    return lines;
}

int RowList::heightOf(const Row& row) const {
    const Theme& theme = m_workspace.theme();
    return theme.em(2 * padding + lineHeight +
                    detailHeight * (row.linesBelow.value().size() + int{row.showsGlance}) +
                    (row.tray.isEmpty() ? 0 : trayHeight)) +
           (row.queue ? qRound(row.queue->size(theme).height()) : 0);
}

QRect RowList::areaOf(std::size_t row) const {
    const int margin = m_workspace.theme().em(0.35);
    return {margin, m_tops[row], width() - 2 * margin, m_tops[row + 1] - m_tops[row]};
}

void RowList::paintEvent(QPaintEvent* event) {
    const Theme& theme = m_workspace.theme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintText(painter, QRectF(theme.em(0.7), 2, width(), theme.em(headingHeight)), accessibleName(),
              theme.font(1, QFont::DemiBold), theme.color(Tone::Muted));
    if (y() > 0)
        painter.fillRect(0, 0, width(), 1, theme.tint(Tone::Muted, 0.18));
    for (std::size_t row = 0; row < m_rows.size() && m_tops[row] <= event->rect().bottom(); ++row)
        if (m_tops[row + 1] > event->rect().top())
            paintRow(painter, m_rows[row], areaOf(row));
}

void RowList::paintRow(QPainter& painter, const Row& row, QRectF area) const {
    const Theme& theme = m_workspace.theme();
    const bool isSelected =
        !row.isNested && row.target.kind != Selection::Kind::None &&
        (row.target == m_workspace.selection() ||
         (row.target.kind == Selection::Kind::Node && m_workspace.isSelected(row.target.node)));
    if (row.isNested)
        area.adjust(theme.em(0.5), 0, -theme.em(0.5), 0);
    painter.setPen(isSelected ? QPen(theme.color(Tone::Text), 1.4) : QPen(Qt::NoPen));
    painter.setBrush(row.isLit ? QBrush(theme.tint(row.tone)) : QBrush());
    painter.drawRoundedRect(area.adjusted(0, 1, 0, -1), 6, 6);

    QRectF line(area.left() + theme.em(0.35), area.top() + theme.em(padding),
                area.width() - theme.em(0.7), theme.em(lineHeight));
    if (row.mark != Mark::None) {
        theme.paintMark(painter, row.mark, {line.left() + theme.em(0.6), line.center().y()},
                        theme.textSize * 0.6);
        line.setLeft(line.left() + theme.em(1.6));
    }
    paintFirstLine(painter, row, line);
    const auto next = [&](double height) {
        return line = {line.left(), line.bottom(), line.width(), height};
    };
    if (row.queue)
        row.queue->paint(painter, next(row.queue->size(theme).height()), theme);
    if (row.showsGlance)
        row.glance.paint(painter, next(theme.em(detailHeight)),
                         {.font = theme.font(),
                          .ink = theme.color(Tone::Muted),
                          .side = Qt::AlignLeft,
                          .showsShape = false},
                         theme);
    const bool isUrgent = row.mark == Mark::Blocked || row.mark == Mark::Woken;
    const bool hasRoomForHistory =
        textWidth(row.details.value(0), theme.font(0.93)) + theme.em(4) <= line.width();
    const double historyWidth = row.history.size() > 1 && hasRoomForHistory ? theme.em(4) : 0;
    for (const QString& detail : row.linesBelow.value())
        paintText(painter, next(theme.em(detailHeight)).adjusted(0, 0, -historyWidth, 0), detail,
                  theme.font(0.93, isUrgent ? QFont::DemiBold : QFont::Normal),
                  theme.color(isUrgent ? row.tone : Tone::Muted));
    if (historyWidth > 0)
        paintHistory(painter, row.history,
                     line.adjusted(line.width() - historyWidth + 4, 3, -2, -3),
                     theme.color(row.tone));
    if (!row.tray.isEmpty())
        row.tray.paint(painter, next(theme.em(trayHeight)).adjusted(-2, 1, 0, -1), Qt::AlignLeft,
                       theme);
}

void RowList::paintFirstLine(QPainter& painter, const Row& row, QRectF line) const {
    const Theme& theme = m_workspace.theme();
    const QFont valueFont = valueFontOf(row, theme);
    const double valueWidth =
        paintText(painter, line.adjusted(line.width() * 0.4, 0, 0, 0), row.value, valueFont,
                  theme.color(row.tone), Qt::AlignRight);
    line.adjust(0, 0, valueWidth > 0 ? -valueWidth - 6 : 0, 0);
    const double used = paintText(painter, line, row.title, theme.font(1, QFont::DemiBold),
                                  theme.color(Tone::Text), Qt::AlignLeft, Qt::ElideMiddle);
    if (hasRoomForNote(row))
        paintText(painter, line.adjusted(used + theme.em(0.45), 0, 0, 0), row.note,
                  theme.font(0.93),
                  theme.color(row.isLit && row.mark != Mark::None ? row.tone : Tone::Muted));
}

QRectF RowList::originArea(std::size_t row, int origin) const {
    const Theme& theme = m_workspace.theme();
    const QRectF inner =
        QRectF(areaOf(row)).adjusted(theme.em(0.35), theme.em(padding), -theme.em(0.35), 0);
    if (m_rows[row].queue)
        return m_rows[row].queue->cellAt(origin, inner.translated(0, theme.em(lineHeight)), theme);
    const double width =
        std::min(textWidth(m_rows[row].value, theme.codeFont(1.05)) + 8, inner.width() * 0.6);
    return {inner.right() - width, inner.top(), width, 1.0 * theme.em(lineHeight)};
}

std::optional<std::pair<StepNumber, ThreadId>> RowList::originAt(QPointF point) const {
    for (std::size_t row = 0; row < m_rows.size(); ++row)
        for (int origin = 0;
             origin < m_rows[row].origins.size() && areaOf(row).contains(point.toPoint()); ++origin)
            if (originArea(row, origin).contains(point))
                return m_rows[row].origins[origin];
    return std::nullopt;
}

QString RowList::tipAt(QPointF point) const {
    const Moment& moment = m_workspace.moment();
    const Theme& theme = m_workspace.theme();
    QString tip;
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const Row& row = m_rows[index];
        if (!areaOf(index).contains(point.toPoint()))
            continue;
        tip = valueTip(row.glance.values(), theme);
        const QueueState* queue =
            row.queue ? moment.queue(m_workspace.session(), row.target.node.node) : nullptr;
        for (int slot = 0; queue != nullptr && slot < row.origins.size(); ++slot)
            if (originArea(index, slot).contains(point))
                tip = itemTip(moment, *queue, slot, theme);
    }
    if (const auto origin = originAt(point))
        tip += "<nobr>" +
               tr("Click to go to step %1, where this came from").arg(countText(origin->first)) +
               "</nobr>";
    return tip;
}

bool RowList::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    QToolTip::showText(help.globalPos(), tipAt(help.pos()), this,
                       QRect(help.pos(), QSize()).adjusted(-12, -12, 12, 12));
    return true;
}

void RowList::mouseMoveEvent(QMouseEvent* event) {
    setCursor(originAt(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

/// Up and Down select, and Enter goes to where the value came from.
void RowList::keyPressEvent(QKeyEvent* event) {
    std::vector<Row> rows = m_rows;
    std::erase_if(rows, [](const Row& row) {
        return row.isNested || row.target.kind == Selection::Kind::None;
    });
    const auto place =
        std::ranges::find(rows, m_workspace.selection(), &Row::target) - rows.begin();
    const auto count = std::ssize(rows);
    if (count > 0 && event->key() == Qt::Key_Down)
        m_workspace.select(rows[place + 1 < count ? place + 1 : 0].target);
    else if (count > 0 && event->key() == Qt::Key_Up)
        m_workspace.select(rows[(place + count - 1) % count].target);
    else if (place < count && event->key() == Qt::Key_Return && !rows[place].origins.empty())
        m_workspace.travelTo(rows[place].origins[0].first);
    else
        event->ignore();
}

void RowList::mousePressEvent(QMouseEvent* event) {
    const bool wantsMenu = event->button() == Qt::RightButton;
    if (const auto origin = originAt(event->position()); origin && !wantsMenu)
        return m_workspace.travelTo(origin->first, origin->second == noId
                                                       ? Selection()
                                                       : Selection::ofThread(origin->second));
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        if (!areaOf(row).contains(event->pos()))
            continue;
        const Selection target = m_rows[row].target;
        m_workspace.select(target == m_workspace.selection() && !wantsMenu ? Selection() : target);
        if (wantsMenu)
            emit m_workspace.menuWanted();
        return;
    }
}

} // namespace flowstep
