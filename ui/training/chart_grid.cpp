#include "ui/training/chart_grid.h"

#include "ui/workspace/wording.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace flowstep {

ChartGrid::ChartGrid(Workspace& workspace) : m_workspace(workspace) {
    // While the program trains, the curves are drawn anew only so often.
    constexpr int reloadMilliseconds = 250;
    setAccessibleName(tr("Curves"));
    m_reload.setSingleShot(true);
    m_reload.setInterval(reloadMilliseconds);
    connect(&m_reload, &QTimer::timeout, this, &ChartGrid::reload);
    workspace.onFlush(this, Change::Run | Change::Cursor | Change::Theme, &ChartGrid::follow);
}

void ChartGrid::follow(const Workspace& workspace, Changes changes) {
    if (changes.testFlag(Change::Start) && !m_log)
        m_zoom.reset();
    const bool isMoving = workspace.source().status() == RunSource::Status::Moving;
    if (changes.testAnyFlags(Change::Run | Change::Theme) ||
        (!isMoving && m_loadedVersion != curves().version()))
        reload();
    else if (!isMoving)
        update();
    else if (!m_reload.isActive())
        m_reload.start();
}

void ChartGrid::choose(Topic topic, std::shared_ptr<const Curves> log) {
    // Summaries count the program's own steps, and the rest the iterations.
    if ((topic == Topic::Summaries) != (m_topic == Topic::Summaries) || !log != !m_log)
        m_zoom.reset();
    m_topic = topic;
    m_log = std::move(log);
    reload();
}

void ChartGrid::setLogarithmic(bool isLogarithmic) {
    m_isLogarithmic = isLogarithmic;
    layOut();
}

void ChartGrid::setRoom(QSize room) {
    m_room = room;
    layOut();
}

void ChartGrid::reload() {
    m_reload.stop();
    m_loaded = &curves();
    m_loadedCount = m_loaded->all().size();
    m_loadedVersion = m_loaded->version();
    m_charts = chartsOf(*m_loaded, m_topic);
    m_whole = spanOf(*m_loaded, m_charts);
    m_drag = m_drag && m_drag->chart < m_charts.size() ? m_drag : std::nullopt;
    QStringList titles;
    for (const Chart& chart : m_charts)
        titles << chart.title;
    setAccessibleDescription(titles.join(", "));
    layOut();
    emit changed();
}

void ChartGrid::layOut() {
    const Theme& theme = m_workspace.theme();
    const int count = std::max(static_cast<int>(m_charts.size()), 1);
    m_columns = std::clamp(m_room.width() / theme.em(18), 1, count);
    const int rows = (count + m_columns - 1) / m_columns;
    m_cell = {1.0 * m_room.width() / m_columns,
              1.0 * std::max(m_room.height() / rows, theme.em(10.5))};
    resize(m_room.width(), std::max(qRound(m_cell.height() * rows), m_room.height()));
    m_plots.clear();
    update();
}

bool ChartGrid::isCurrent() const {
    return m_loaded == &curves() && m_loadedCount <= curves().all().size();
}

QRectF ChartGrid::areaOf(std::size_t chart) const {
    const int place = static_cast<int>(chart);
    const int row = place / m_columns;
    const double gap = m_workspace.theme().em(0.7);
    return QRectF({place % m_columns * m_cell.width(), row * m_cell.height()}, m_cell)
        .adjusted(gap, 2, -gap, -2);
}

std::optional<std::size_t> ChartGrid::chartAt(QPointF place) const {
    for (std::size_t chart = 0; chart < m_charts.size() && isCurrent(); ++chart)
        if (areaOf(chart).contains(place) && m_charts[chart].form != Chart::Form::Images)
            return chart;
    return std::nullopt;
}

ChartPainter ChartGrid::painterOf(std::size_t chart) const {
    return {curves(), m_charts[chart], areaOf(chart), span(), m_workspace.theme()};
}

const Plot& ChartGrid::plotOf(std::size_t chart) const {
    return m_plots
        .try_emplace(chart, curves(), m_charts[chart], span(), qRound(m_cell.width()),
                     m_isLogarithmic)
        .first->second;
}

void ChartGrid::paintCharts(QPainter& painter, const QRect& area, bool hasCursor) const {
    const auto cursor =
        hasCursor && !m_log ? std::optional(m_workspace.moment().state().step) : std::nullopt;
    painter.fillRect(area, m_workspace.theme().surface());
    for (std::size_t chart = 0; chart < m_charts.size() && isCurrent(); ++chart)
        if (areaOf(chart).intersects(area))
            painterOf(chart).paint(painter, plotOf(chart), cursor);
}

void ChartGrid::paintEvent(QPaintEvent* event) {
    const Theme& theme = m_workspace.theme();
    QPainter painter(this);
    paintCharts(painter, event->rect(), true);
    if (m_charts.empty()) {
        painter.setFont(theme.font(0.93));
        painter.setPen(theme.color(Tone::Muted));
        painter.drawText(rect().adjusted(9, 9, -9, -9), Qt::TextWordWrap,
                         m_log ? tr("No summary has been found in this folder.")
                         : m_topic == Topic::Summaries
                             ? tr("The program has written no summary so far.")
                         : m_topic == Topic::IdleUnits && !curves().all().empty()
                             ? tr("No trained layer has a ReLU, a sigmoid or a tanh.")
                             : tr("Curves appear here once the program trains with gradients."));
    }
    if (m_drag && m_drag->isZoom() && isCurrent()) {
        const QRectF plot = painterOf(m_drag->chart).plotArea();
        QColor veil = theme.color(Tone::Accent);
        veil.setAlphaF(0.2F);
        painter.fillRect(
            QRectF(QPointF(m_drag->start.x(), plot.top()), QPointF(m_drag->end.x(), plot.bottom()))
                    .normalized() &
                plot,
            veil);
    }
}

std::optional<ChartPainter::Hit> ChartGrid::hitAt(QPointF place) const {
    const std::optional<std::size_t> chart = chartAt(place);
    return chart ? painterOf(*chart).nearest(place, plotOf(*chart)) : std::nullopt;
}

void ChartGrid::mousePressEvent(QMouseEvent* event) {
    if (const auto chart = chartAt(event->position()); chart && event->button() == Qt::LeftButton)
        m_drag = {*chart, event->position(), event->position()};
}

void ChartGrid::mouseMoveEvent(QMouseEvent* event) {
    if (m_drag)
        m_drag->end = event->position();
    update();
}

void ChartGrid::mouseReleaseEvent(QMouseEvent* event) {
    std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (!drag || !isCurrent())
        return;
    drag->end = event->position();
    if (drag->isZoom()) {
        const ChartPainter painter = painterOf(drag->chart);
        const auto [left, right] = std::minmax({drag->start.x(), drag->end.x()});
        zoomTo({painter.iterationAt(left), painter.iterationAt(right)});
    } else if (const auto hit = hitAt(drag->start); hit && !m_log) {
        const std::vector<NodeRef>& nodes = curves().all()[hit->line->curve].nodes;
        const Selection subject = nodes.empty() ? Selection() : Selection::ofNode(nodes.front());
        m_workspace.travelTo(hit->step);
        if (subject.kind != Selection::Kind::None)
            m_workspace.reveal(subject);
    }
}

void ChartGrid::wheelEvent(QWheelEvent* event) {
    const std::optional<std::size_t> chart = chartAt(event->position());
    if (!chart || !(event->modifiers() & Qt::ControlModifier))
        return event->ignore();
    const double pivot = painterOf(*chart).iterationAt(event->position().x());
    const double factor = std::pow(0.997, event->angleDelta().y());
    zoomTo({pivot - (pivot - span().first) * factor, pivot + (span().last - pivot) * factor});
}

void ChartGrid::zoomTo(Span wanted) {
    const double fewest = std::max(2.0, std::abs(m_whole.last) * 1e-9);
    wanted.first = std::max(std::min(wanted.first, m_whole.last - fewest), m_whole.first);
    wanted.last = std::min(std::max(wanted.last, wanted.first + fewest), m_whole.last);
    m_zoom = wanted == m_whole ? std::nullopt : std::optional(wanted);
    layOut();
    emit changed();
}

void ChartGrid::showWholeSpan() {
    zoomTo(m_whole);
}

bool ChartGrid::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    if (const auto hit = hitAt(help->pos()))
        text = "<p style='white-space:pre'>" +
               tr("%1: <b>%2</b> at %3")
                   .arg(hit->line->name.toHtmlEscaped(), hit->value.toHtmlEscaped(),
                        countText(hit->iteration)) +
               "<br>" + (m_log ? tr("Drag to zoom.") : tr("Click to go there. Drag to zoom."));
    QToolTip::showText(help->globalPos(), text, this);
    return true;
}

} // namespace flowstep
