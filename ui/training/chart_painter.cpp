#include "ui/training/chart_painter.h"

#include "engine/recording/value_text.h"
#include "ui/training/training_pane.h"
#include "ui/workspace/wording.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace flowstep {
namespace {

constexpr double labelScale = 0.8;

/// The last entry by that step.
template <class Entries>
auto entryAt(const Entries& entries, StepNumber step) {
    const auto after = std::ranges::upper_bound(entries, step, {}, &Entries::value_type::step);
    return after == entries.begin() ? nullptr : &*std::prev(after);
}

QString rangeOf(const event::HistogramAdded& histogram) {
    return qt(numberText(histogram.least, 3) + "…" + numberText(histogram.greatest, 3));
}

/// Cuts off what lies left or right of the area, since an SVG file gets no clipping.
QPolygonF cutToWidth(const QPolygonF& line, const QRectF& area) {
    QPolygonF cut;
    for (qsizetype index = 0; index < line.size(); ++index) {
        const QPointF point = line[index];
        const QPointF before = line[std::max<qsizetype>(index - 1, 0)];
        const bool goesRight = before.x() < point.x();
        for (const double edge :
             {goesRight ? area.left() : area.right(), goesRight ? area.right() : area.left()})
            if ((before.x() - edge) * (point.x() - edge) < 0)
                cut << QPointF(edge, std::lerp(before.y(), point.y(),
                                               (edge - before.x()) / (point.x() - before.x())));
        if (point.x() >= area.left() && point.x() <= area.right())
            cut << point;
    }
    for (QPointF& point : cut)
        point.setY(std::clamp(point.y(), area.top(), std::max(area.top(), area.bottom())));
    return cut;
}

} // namespace

ChartPainter::ChartPainter(const Curves& curves, const Chart& chart, const QRectF& area, Span span,
                           const Theme& theme)
    : m_curves(curves), m_chart(chart), m_area(area), m_span(span), m_theme(theme) {
    layOutLegend();
    const double top =
        m_legend.empty() ? area.top() + theme.em(1.4) : m_legend.back().area.bottom();
    m_plotArea = chart.form == Chart::Form::Images
                     ? QRectF(QPointF(area.left(), top), area.bottomRight())
                     : QRectF(QPointF(area.left() + theme.em(3.4), top + theme.em(0.5)),
                              area.bottomRight() - QPointF(theme.em(0.5), theme.em(1.2)));
}

/// A line that the title names needs none. Of very many, it names the first and the last.
void ChartPainter::layOutLegend() {
    const std::size_t count = m_chart.lines.size();
    const event::CurveKind kind = curveOf(m_chart.lines.front()).kind;
    const bool isOfLayers =
        kind >= event::CurveKind::WeightNorm && kind <= event::CurveKind::SaturatedShare;
    if (count == 1 && !isOfLayers)
        return;
    QPointF next(m_area.left(), m_area.top() + m_theme.em(1.4));
    for (std::size_t line = 0; line < count; ++line) {
        if (count > Theme::kindCount && line != 0 && line != count - 1)
            continue;
        // A logarithmic scale has no place for a curve that is 0.
        const auto& points = curveOf(m_chart.lines[line]).points;
        const bool isZero =
            !m_chart.isShare &&
            std::ranges::all_of(points, [](const Curve::Point& point) { return point.value == 0; });
        const QString text = m_chart.lines[line].name + (isZero ? " = 0" : "") +
                             (count > Theme::kindCount && line == 0 ? "  …" : "");
        const double width =
            std::min(textWidth(text, m_theme.font(labelScale)) + m_theme.em(1.9), m_area.width());
        if (next.x() + width > m_area.right() && next.x() > m_area.left())
            next = {m_area.left(), next.y() + m_theme.em(1.1)};
        m_legend.push_back({line, text, {next, QSizeF(width, m_theme.em(1.1))}});
        next.rx() += width;
    }
}

double ChartPainter::iterationAt(double x) const {
    return m_span.first +
           (x - m_plotArea.left()) / m_plotArea.width() * (m_span.last - m_span.first);
}

double ChartPainter::xOf(double iteration) const {
    constexpr double farOutside = 1e4; // Qt does not draw a line to any distance.
    return m_plotArea.left() + m_plotArea.width() * std::clamp((iteration - m_span.first) /
                                                                   (m_span.last - m_span.first),
                                                               -farOutside, farOutside);
}

double ChartPainter::yOf(double value, const Plot& plot) const {
    return m_plotArea.bottom() -
           m_plotArea.height() * std::clamp(plot.axis.heightOf(value), -1e4, 1e4);
}

QColor ChartPainter::colourOf(std::size_t line) const {
    const std::size_t place = m_chart.lines[line].colour;
    if (m_chart.colourCount > Theme::kindCount) {
        // From blue for the first layer to red for the last.
        const float depth =
            std::min(static_cast<float>(place) / static_cast<float>(m_chart.colourCount - 1), 1.0F);
        return QColor::fromHsvF(0.62F * (1 - depth), 0.8F, m_theme.isDark ? 0.95F : 0.75F);
    }
    if (place == 0)
        return m_theme.color(Tone::Accent);
    // The pale colours suit the face of a box, but not a thin line.
    const QColor colour = m_theme.kindColor(static_cast<int>(place));
    return !m_theme.isDark && colour.lightnessF() > 0.55F ? colour.darker(130) : colour;
}

QString ChartPainter::valueText(double value) const {
    if (std::isnan(value))
        return QStringLiteral("NaN");
    return m_chart.isShare ? QString::number(qRound(value * 100)) + '%' : qt(numberText(value, 4));
}

std::optional<ChartPainter::Hit> ChartPainter::atCursor(std::optional<StepNumber> cursor) const {
    const StepNumber step = cursor.value_or(std::numeric_limits<StepNumber>::max());
    const Chart::Line& line = m_chart.lines.front();
    const Curve& curve = curveOf(line);
    if (const Curve::Point* point = curve.pointAt(step))
        return Hit{&line, point->step, point->iteration, valueText(point->value)};
    if (const auto* entry = entryAt(curve.histograms.entries, step))
        return Hit{&line, entry->step, entry->value.iteration, rangeOf(entry->value)};
    if (const auto* entry = entryAt(curve.images.entries, step))
        return Hit{&line, entry->step, entry->value.iteration};
    return std::nullopt;
}

void ChartPainter::paint(QPainter& painter, const Plot& plot,
                         std::optional<StepNumber> cursor) const {
    const std::optional<Hit> now = atCursor(cursor);
    painter.save();
    // Without a cursor the heading tells of the last point, which a zoom may have left out.
    paintHeading(painter, cursor || (now && static_cast<double>(now->iteration) <= m_span.last) ||
                                  m_chart.form == Chart::Form::Images
                              ? now
                              : std::nullopt);
    if (m_chart.form != Chart::Form::Images)
        paintAxes(painter, plot);
    painter.setClipRect(m_plotArea.adjusted(-3, -3, 3, 3), Qt::IntersectClip);
    if (m_chart.form == Chart::Form::Lines)
        paintLines(painter, plot);
    else if (m_chart.form == Chart::Form::Histograms)
        paintHistograms(painter, plot);
    else if (now)
        paintImage(painter, now->step);
    if (now && cursor && m_chart.form != Chart::Form::Images) {
        const double x = xOf(static_cast<double>(now->iteration));
        painter.fillRect(QRectF(x - 0.5, m_plotArea.top(), 1.5, m_plotArea.height()),
                         m_theme.color(Tone::Text));
    }
    painter.restore();
}

void ChartPainter::paintHeading(QPainter& painter, const std::optional<Hit>& now) const {
    QRectF heading(m_area.topLeft(), QSizeF(m_area.width(), m_theme.em(1.4)));
    if (now) {
        const QString iteration = countText(now->iteration);
        const bool hasOneValue = m_chart.lines.size() == 1 && !now->value.isEmpty();
        const double width =
            paintText(painter, heading,
                      hasOneValue ? TrainingPane::tr("%1 at %2").arg(now->value, iteration)
                                  : TrainingPane::tr("at %1").arg(iteration),
                      m_theme.font(labelScale), m_theme.color(Tone::Muted), Qt::AlignRight);
        heading.setWidth(heading.width() - width - m_theme.em(0.5));
    }
    paintText(painter, heading, m_chart.title, m_theme.font(0.9, QFont::DemiBold),
              m_theme.color(Tone::Text), Qt::AlignLeft, Qt::ElideMiddle);
    for (const LegendEntry& entry : m_legend) {
        painter.fillRect(
            QRectF(entry.area.left(), entry.area.center().y() - 1.5, m_theme.em(0.9), 3),
            colourOf(entry.line));
        paintText(painter, entry.area.adjusted(m_theme.em(1.1), 0, 0, 0), entry.text,
                  m_theme.font(labelScale), m_theme.color(Tone::Muted), Qt::AlignLeft,
                  Qt::ElideMiddle);
    }
}

void ChartPainter::paintAxes(QPainter& painter, const Plot& plot) const {
    const QFont font = m_theme.font(labelScale);
    const QColor ink = m_theme.color(Tone::Muted);
    const QColor rule = m_theme.tint(Tone::Muted, 0.18);
    const double height = m_theme.em(1.1);
    double lastY = HUGE_VAL;
    for (const double tick :
         plot.axis.ticks(std::max(2, qRound(m_plotArea.height()) / m_theme.em(1.8)))) {
        const double y = yOf(tick, plot);
        if (lastY - y < height * 0.8)
            continue;
        lastY = y;
        painter.fillRect(QRectF(m_plotArea.left(), y, m_plotArea.width(), 1), rule);
        // A label may reach into the gap between two charts.
        paintText(painter,
                  {m_area.left() - m_theme.em(0.6), y - height / 2, 1.0 * m_theme.em(3.7), height},
                  m_chart.isShare ? valueText(tick) : QString::number(tick, 'g', 4), font, ink,
                  Qt::AlignRight);
    }
    const double widest = textWidth(countText(std::llround(m_span.last)), font) + m_theme.em(2);
    for (const double tick :
         roundTicks(m_span.first, m_span.last,
                    std::max(1, qRound(m_plotArea.width() / widest - 0.5)), 1)) {
        const QString label = countText(std::llround(tick));
        const double x = xOf(tick);
        const double width = textWidth(label, font) + 2;
        painter.fillRect(QRectF(x, m_plotArea.top(), 1, m_plotArea.height()), rule);
        paintText(painter,
                  {std::min(x - width / 2, m_area.right() - width), m_plotArea.bottom() + 2, width,
                   height},
                  label, font, ink);
    }
}

void ChartPainter::paintLines(QPainter& painter, const Plot& plot) const {
    for (std::size_t line = 0; line < plot.lines.size(); ++line) {
        for (QPolygonF piece : plot.lines[line]) {
            for (QPointF& point : piece)
                point = {xOf(point.x()), yOf(point.y(), plot)};
            piece = cutToWidth(piece, m_plotArea.adjusted(-1, 0, 1, 0));
            // A wide, smooth pen is slow on a line that goes up and down in each column.
            const bool isDense = static_cast<double>(piece.size()) > m_plotArea.width() / 3;
            painter.setRenderHint(QPainter::Antialiasing, !isDense);
            painter.setPen(QPen(colourOf(line), isDense ? 0 : 1.6));
            painter.drawPolyline(piece);
            if (piece.size() == 1)
                painter.fillRect(QRectF(piece[0] - QPointF(2, 2), QSizeF(4, 4)), colourOf(line));
        }
    }
    if (plot.nonFinite.empty())
        return;
    const QColor alarm = m_theme.color(Tone::Failed);
    for (const double iteration : plot.nonFinite)
        painter.fillRect(QRectF(xOf(iteration) - 1, m_plotArea.top() - 3, 3, 4), alarm);
    const QFont font = m_theme.font(labelScale, QFont::DemiBold);
    const QString label = TrainingPane::tr("NaN or inf");
    const double width = textWidth(label, font) + 4;
    // To the left, as the curve has mostly shot up just before.
    const QRectF area(std::max(xOf(plot.nonFinite.front()) - width - 6, m_plotArea.left() + 2),
                      m_plotArea.top() + 2, width, m_theme.em(1.1));
    painter.fillRect(area, m_theme.surface());
    paintText(painter, area, label, font, alarm);
}

/// Each is a column, which is darker where more of its elements lie.
void ChartPainter::paintHistograms(QPainter& painter, const Plot& plot) const {
    const auto& entries = curveOf(m_chart.lines.front()).histograms.entries;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const event::HistogramAdded& histogram = entries[index].value;
        const double left = std::floor(xOf(static_cast<double>(histogram.iteration))) - 2;
        const double right =
            index + 1 < entries.size()
                ? std::floor(xOf(static_cast<double>(entries[index + 1].value.iteration))) - 2
                : m_plotArea.right() + 2;
        const double bottom = yOf(histogram.least, plot);
        const double height = (bottom - yOf(histogram.greatest, plot)) / histogram.binCount;
        // The fullest bin comes last, as several may fall on one pixel.
        std::array<int, event::HistogramAdded::binCount> order;
        std::iota(order.begin(), order.end(), 0);
        const auto shareOf = [&](int bin) {
            return static_cast<unsigned char>(histogram.bins[bin]) / 255.0;
        };
        std::ranges::sort(order, {}, shareOf);
        for (const int bin : order)
            if (shareOf(bin) > 0 && right > left)
                painter.fillRect(
                    QRectF(left, bottom - (bin + 1) * height, right - left, std::max(height, 1.5)) &
                        m_plotArea.adjusted(-2, -2, 2, 2),
                    m_theme.tint(Tone::Accent, 0.08 + 0.92 * shareOf(bin)));
    }
}

void ChartPainter::paintImage(QPainter& painter, StepNumber step) const {
    const std::string& encoded =
        entryAt(curveOf(m_chart.lines.front()).images.entries, step)->value.encoded;
    const QImage image = QImage::fromData(QByteArrayView(encoded.data(), std::ssize(encoded)));
    if (image.isNull()) {
        paintText(painter, m_plotArea, TrainingPane::tr("This image cannot be read."),
                  m_theme.font(labelScale), m_theme.color(Tone::Muted));
        return;
    }
    const QSizeF size = QSizeF(image.size()).scaled(m_plotArea.size(), Qt::KeepAspectRatio);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, size.width() < image.width());
    painter.drawImage(QRectF(m_plotArea.topLeft(), size), image);
}

std::optional<ChartPainter::Hit> ChartPainter::nearest(QPointF place, const Plot& plot) const {
    const double wanted = iterationAt(place.x());
    const auto distanceOf = [&](std::int64_t iteration) {
        return std::abs(static_cast<double>(iteration) - wanted);
    };
    std::optional<Hit> best;
    double shortest = HUGE_VAL;
    for (const Chart::Line& line : m_chart.lines) {
        const Curve& curve = curveOf(line);
        const auto& histograms = curve.histograms.entries;
        if (!histograms.empty()) {
            const auto& entry = *std::ranges::min_element(
                histograms, {}, [&](const auto& each) { return distanceOf(each.value.iteration); });
            return Hit{&line, entry.step, entry.value.iteration, rangeOf(entry.value)};
        }
        if (curve.points.empty())
            continue;
        const Curve::Point& point = *std::ranges::min_element(
            curve.points, {}, [&](const Curve::Point& each) { return distanceOf(each.iteration); });
        const double y = yOf(point.value, plot);
        const double distance = std::hypot(xOf(static_cast<double>(point.iteration)) - place.x(),
                                           (std::isnan(y) ? m_plotArea.top() : y) - place.y());
        if (distance < shortest) {
            shortest = distance;
            best = {&line, point.step, point.iteration, valueText(point.value)};
        }
    }
    return best;
}

} // namespace flowstep
