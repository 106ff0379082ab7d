#include "ui/timeline/timeline.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <set>

namespace flowstep {
namespace {

using Phase = History::Phase;

constexpr double fewestSteps = 20;
constexpr double rightMargin = 10;

/// The first change after a step.
template <class List>
auto after(const List& list, double step) {
    return std::ranges::partition_point(list,
                                        [&](const auto& change) { return change.step <= step; });
}

} // namespace

Timeline::Timeline(Workspace& workspace) : m_workspace(workspace) {
    setAccessibleName(tr("Timeline"));
    setToolTip(
        tr("Blue: in a run. Grey: in the program's code. Hatched: blocked at a queue. A thin line: "
           "waiting.<br>"
           "A slanted line follows an item from one thread to another. Ctrl and the wheel zoom."));
    workspace.onFlush(this, Change::Run, [this](const Workspace&, Changes changes) {
        m_isZoomed &= !changes.testFlag(Change::Start);
        m_look = {};
    });
    workspace.onFlush(this, Change::Content, &Timeline::refresh);
}

void Timeline::refresh() {
    const Recording& recording = m_workspace.recording();
    const auto first = static_cast<double>(recording.firstStep());
    const double whole = std::max(recording.lastStep() - first, fewestSteps);
    const auto cursor = static_cast<double>(m_workspace.moment().state().step);
    m_isZoomed &= m_span < whole;
    if (!m_isZoomed)
        m_span = whole;
    else if (cursor < m_first || cursor > m_first + m_span)
        m_first = cursor - m_span / 2;
    m_first = std::clamp(m_first, first, first + whole - m_span);

    const std::vector<Track> shown = tracks();
    QStringList labels;
    std::size_t points = 0;
    for (const Track& track : shown) {
        labels << track.label;
        points += track.series ? track.series->size() : track.loss ? track.loss->points.size() : 0;
    }
    setAccessibleDescription(labels.join(", "));
    setMinimumHeight(shown.empty() ? 0 : qRound(shown.back().area.bottom()) + 4);
    // Among many steps, one more changes no pixel.
    const auto pixel = [&](double step) { return qRound64(step / m_span * width()); };
    const Look look{labels,
                    points,
                    m_workspace.selection(),
                    m_workspace.theme(),
                    {pixel(m_first), pixel(cursor - m_first), pixel(recording.lastStep() - m_first),
                     qRound64(std::log(m_span) * width())}};
    if (std::exchange(m_look, look) != look)
        update();
}

std::vector<Timeline::Track> Timeline::tracks() const {
    constexpr std::size_t mostOfAKind = 64;
    const Recording& recording = m_workspace.recording();
    const History& history = recording.history();
    const Moment& moment = m_workspace.moment();
    const Theme& theme = m_workspace.theme();
    std::vector<Track> tracks;
    double top = 5;
    const auto add = [&](Track track) {
        track.area = {labelWidth(), top, width() - labelWidth() - rightMargin,
                      1.0 * theme.em(track.lane ? 1.1 : 1.7)};
        top = track.area.bottom() + 2;
        tracks.push_back(std::move(track));
    };
    const auto addPlot = [&](SessionId session, NodeId node, const History::Series& series) {
        const NodeRef ref{recording.live().sessions.at(session).graph, node};
        const std::string name =
            moment.has(ref)
                ? moment.nameOf(ref)
                : recording.structure().graphs.at(ref.graph).nodes.at(node).front().value.name;
        add({.label = qt(name), .target = Selection::ofNode(ref), .series = &series});
    };
    // A closer only waits, until the very end.
    for (ThreadId thread = 0; thread < history.lanes.size() && tracks.size() < mostOfAKind;
         ++thread)
        if (recording.structure().threads.at(thread).kind != event::ThreadKind::Closer)
            add({.label = qt(moment.threadLabel(thread)),
                 .target = Selection::ofThread(thread),
                 .lane = &history.lanes[thread]});
    for (QueueId queue = 0; queue < std::min(history.depths.size(), mostOfAKind); ++queue)
        addPlot(recording.live().queues[queue].opened.session,
                recording.live().queues[queue].opened.node, history.depths[queue]);
    // In a training, a bias or an optimizer's counter tells nothing.
    std::set<NodeRef> weights;
    for (const Curve& curve : recording.curves().all()) {
        if (curve.nodes.empty())
            continue;
        if (curve.kind == event::CurveKind::WeightNorm)
            weights.insert(curve.nodes.front());
        else if (curve.kind == event::CurveKind::Loss && tracks.size() < 3 * mostOfAKind)
            add({.label = qt(curve.name),
                 .target = Selection::ofNode(curve.nodes.front()),
                 .loss = &curve});
    }
    for (const auto& [variable, series] : history.scalars) {
        if (tracks.size() >= 3 * mostOfAKind)
            break;
        // Of a file's model, most are only restored.
        if (series.size() < 2 && m_workspace.source().isGraphFile())
            continue;
        const auto [session, node] = variable;
        if (weights.empty() ||
            weights.contains({recording.live().sessions.at(session).graph, node}))
            addPlot(session, node, series);
    }
    return tracks;
}

double Timeline::xOf(StepNumber step) const {
    return labelWidth() + (step - m_first) / m_span * (width() - labelWidth() - rightMargin);
}

double Timeline::stepAt(double x) const {
    return m_first + (x - labelWidth()) / (width() - labelWidth() - rightMargin) * m_span;
}

void Timeline::paintEvent(QPaintEvent* event) {
    const Theme& theme = m_workspace.theme();
    QPainter painter(this);
    painter.fillRect(event->rect(), theme.surface());
    const std::vector<Track> shown = tracks();
    for (const Track& track : shown) {
        if (track.area.bottom() < event->rect().top() || track.area.top() > event->rect().bottom())
            continue;
        const bool isSelected = track.target == m_workspace.selection();
        paintText(painter, {8, track.area.top(), labelWidth() - 14, track.area.height()},
                  track.label, theme.font(0.86, isSelected ? QFont::DemiBold : QFont::Normal),
                  theme.color(isSelected ? Tone::Text : Tone::Muted), Qt::AlignLeft,
                  Qt::ElideMiddle);
        if (track.lane)
            paintLane(painter, track);
        else if (track.loss)
            paintSeries(painter, track, track.loss->points);
        else
            paintSeries(painter, track, *track.series);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(QRectF(labelWidth() - 2, 0, width(), height()));
    paintHandOvers(painter, shown);
    const double x = xOf(m_workspace.moment().state().step);
    painter.setPen(QPen(theme.color(Tone::Text), 2));
    painter.drawLine(QPointF(x, 0), QPointF(x, height()));
}

/// A column of pixels at a time, so that the cost does not grow with the steps.
void Timeline::paintLane(QPainter& painter, const Track& track) const {
    const Theme& theme = m_workspace.theme();
    const Recording& recording = m_workspace.recording();
    const QRectF bar = track.area.adjusted(0, 2, 0, -2);
    const auto paintStretch = [&](double left, double right, Phase phase, bool isMoving) {
        const QRectF area(left, bar.top(), right - left, bar.height());
        if (phase == Phase::Waiting) {
            painter.fillRect(QRectF(left, bar.center().y() - 1, right - left, 2), theme.border());
        } else if (phase == Phase::Blocked) {
            painter.fillRect(area, theme.tint(Tone::Blocked, 0.2));
            painter.fillRect(area, QBrush(theme.color(Tone::Blocked), Qt::BDiagPattern));
        } else if (phase != Phase::Absent) {
            painter.fillRect(area, theme.tint(phase == Phase::Run ? Tone::Accent : Tone::Muted,
                                              isMoving ? 0.9 : 0.25));
        }
    };
    std::pair last(Phase::Absent, false);
    double start = bar.left();
    const int end = qRound(std::min(bar.right(), xOf(recording.lastStep())));
    for (int x = qRound(bar.left()); x < end; ++x) {
        // Step N is drawn between N - 1 and N.
        const auto step = std::clamp<StepNumber>(std::ceil(stepAt(x + 0.5)),
                                                 std::max<StepNumber>(recording.firstStep(), 1),
                                                 recording.lastStep());
        const bool isMoving = recording.threadAt(step) == track.target.thread;
        const auto next = after(*track.lane, step - int{isMoving});
        Phase phase = next == track.lane->begin() ? Phase::Absent : std::prev(next)->value;
        if (isMoving && phase != Phase::Run)
            phase = Phase::Code;
        if (std::pair(phase, isMoving) != last) {
            paintStretch(start, x, last.first, last.second);
            last = {phase, isMoving};
            start = x;
        }
    }
    paintStretch(start, end, last.first, last.second);
}

void Timeline::paintSeries(QPainter& painter, const Track& track, const auto& series) const {
    constexpr std::ptrdiff_t mostPoints = 600;
    const Theme& theme = m_workspace.theme();
    const auto begin = after(series, m_first) - int{after(series, m_first) != series.begin()};
    const auto end = after(series, m_first + m_span);
    const bool isQueue = m_workspace.recording()
                             .structure()
                             .graphs[track.target.node.graph]
                             .nodes[track.target.node.node]
                             .front()
                             .value.queue.has_value();
    std::vector<History::Change<double>> points;
    for (std::ptrdiff_t place = 0; place < end - begin; place += 1 + (end - begin) / mostPoints)
        if (std::isfinite(begin[place].value))
            points.push_back({begin[place].step, begin[place].value});
    if (points.empty())
        return;
    const auto [least, most] = std::ranges::minmax(points, {}, &History::Change<double>::value);
    const double low = isQueue ? 0 : least.value;
    const QRectF plot = track.area.adjusted(0, 2, 0, -2);
    QPolygonF line;
    for (const auto& point : points) {
        const double x = std::max(xOf(point.step), plot.left());
        if (!line.isEmpty())
            line << QPointF(x, line.last().y());
        line << QPointF(x,
                        plot.bottom() -
                            plot.height() *
                                (most.value > low ? (point.value - low) / (most.value - low) : 0));
    }
    line << QPointF(std::min(plot.right(), xOf(m_workspace.recording().lastStep())),
                    line.last().y());
    const QColor ink = theme.color(isQueue ? Tone::Queue : Tone::Variable);
    painter.fillRect(track.area, theme.mixed(ink, 0.05));
    painter.setPen(QPen(ink, 0));
    painter.drawPolyline(line);
    const QString range = low == most.value
                              ? QString::number(low, 'g', 4)
                              : tr("%1 to %2").arg(low, 0, 'g', 4).arg(most.value, 0, 'g', 4);
    const QFont font = theme.font(0.78);
    QColor veil = theme.mixed(ink, 0.05);
    veil.setAlphaF(0.85F);
    painter.fillRect(QRectF(plot.left() + 2, plot.center().y() - theme.em(0.4),
                            textWidth(range, font) + 4, theme.em(0.8)),
                     veil);
    paintText(painter, plot.adjusted(4, 0, 0, 0), range, font, ink);
}

void Timeline::paintHandOvers(QPainter& painter, const std::vector<Track>& tracks) const {
    const auto& all = m_workspace.recording().history().handOvers;
    const auto takenAfter = [&](double step) {
        return std::ranges::partition_point(
            all, [&](const History::HandOver& each) { return each.takenAt <= step; });
    };
    const std::ranges::subrange inSight(takenAfter(m_first), takenAfter(m_first + m_span));
    // Closer than this they would only be a smear.
    if (std::ssize(inSight) > width() / 8)
        return;
    std::map<ThreadId, double> middles;
    for (const Track& track : tracks)
        if (track.lane)
            middles[track.target.thread] = track.area.center().y();
    painter.setPen(QPen(m_workspace.theme().color(Tone::Queue), 1.2));
    painter.setBrush(m_workspace.theme().color(Tone::Queue));
    for (const History::HandOver& each : inSight) {
        if (each.from == each.to || !middles.contains(each.from) || !middles.contains(each.to))
            continue;
        const QPointF head(xOf(each.takenAt), middles[each.to]);
        painter.drawLine(QPointF(xOf(each.putAt), middles[each.from]), head);
        painter.drawEllipse(head, 2, 2);
    }
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    if (event->position().x() >= labelWidth() - 4)
        return mouseMoveEvent(event);
    for (const Track& track : tracks())
        if (event->position().y() >= track.area.top() &&
            event->position().y() <= track.area.bottom() &&
            (track.lane || m_workspace.moment().has(track.target.node)))
            return m_workspace.select(track.target);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    m_workspace.travelTo(
        std::llround(std::clamp(stepAt(event->position().x()), m_first, m_first + m_span)));
}

void Timeline::wheelEvent(QWheelEvent* event) {
    if (!(event->modifiers() & Qt::ControlModifier))
        return event->ignore();
    const auto cursor = static_cast<double>(m_workspace.moment().state().step);
    const double span = std::max(m_span * std::pow(0.997, event->angleDelta().y()), fewestSteps);
    m_first = cursor - (cursor - m_first) * span / m_span;
    m_span = span;
    m_isZoomed = true;
    refresh();
}

} // namespace flowstep
