#include "ui/training/plot.h"

#include <algorithm>
#include <cmath>

namespace flowstep {
namespace {

struct Extent {
    double least = HUGE_VAL;
    double greatest = -HUGE_VAL;

    bool isEmpty() const { return least > greatest; }
    void add(double value) {
        least = std::min(least, value);
        greatest = std::max(greatest, value);
    }
};

/// Turns the points of one line into at most two for each column that they pass: the lowest and
/// the highest.
class LineReducer {
public:
    LineReducer(Span span, int columns, bool isLogarithmic)
        : m_span(span), m_scale(columns / (span.last - span.first)), m_columns(columns),
          m_isLogarithmic(isLogarithmic) {}

    void add(const Curve::Point& point) {
        const auto iteration = static_cast<double>(point.iteration);
        const double column =
            std::clamp(std::floor((iteration - m_span.first) * m_scale), -1.0, m_columns + 1.0);
        const bool isInSpan = iteration >= m_span.first && iteration <= m_span.last;
        if (!std::isfinite(point.value) || (m_isLogarithmic && point.value <= 0)) {
            endPiece();
            if (isInSpan && !std::isfinite(point.value) &&
                std::exchange(m_markedColumn, column) != column)
                nonFinite.push_back(iteration);
            return;
        }
        const QPointF place(iteration, point.value);
        if (isInSpan)
            extent.add(point.value);
        if (!m_column || column != *m_column) {
            endColumn();
            m_column = column;
            m_lowest = m_highest = place;
        } else if (column < 0) {
            m_lowest = m_highest = place; // Before the span, only the last point counts.
        } else if (isInSpan) {
            m_lowest = place.y() < m_lowest.y() ? place : m_lowest;
            m_highest = place.y() > m_highest.y() ? place : m_highest;
        }
    }

    std::vector<QPolygonF> takePieces() {
        endPiece();
        return std::move(m_pieces);
    }

    Extent extent;
    std::vector<double> nonFinite;

private:
    void endColumn() {
        if (!std::exchange(m_column, std::nullopt))
            return;
        const auto [early, late] = std::ranges::minmax(m_lowest, m_highest, {}, &QPointF::x);
        m_piece << early;
        if (m_lowest != m_highest)
            m_piece << late;
    }

    /// A curve that breaks off at every other point would have too many pieces to paint.
    void endPiece() {
        endColumn();
        if (!m_piece.isEmpty() && std::ssize(m_pieces) < 4 * m_columns)
            m_pieces.push_back(m_piece);
        m_piece.clear();
    }

    Span m_span;
    double m_scale;
    int m_columns;
    bool m_isLogarithmic;
    std::optional<double> m_column;
    double m_markedColumn = -1;
    QPointF m_lowest;
    QPointF m_highest;
    QPolygonF m_piece;
    std::vector<QPolygonF> m_pieces;
};

} // namespace

Span spanOf(const Curves& curves, const std::vector<Chart>& charts) {
    Extent extent;
    for (const Chart& chart : charts) {
        for (const Chart::Line& line : chart.lines) {
            const Curve& curve = curves.all()[line.curve];
            for (const Curve::Point& point : curve.points)
                extent.add(static_cast<double>(point.iteration));
            for (const auto& entry : curve.histograms.entries)
                extent.add(static_cast<double>(entry.value.iteration));
        }
    }
    // The step of a summary may be so large that adding 1 changes nothing.
    return extent.isEmpty()
               ? Span()
               : Span{extent.least,
                      std::max(extent.greatest, extent.least + 1 + std::abs(extent.least) * 1e-9)};
}

std::vector<double> roundTicks(double least, double greatest, int count, double leastStep) {
    const double rough = std::max((greatest / count - least / count), leastStep);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough > 5 * power   ? 10
                                 : rough > 2 * power ? 5
                                 : rough > power     ? 2
                                                     : 1);
    std::vector<double> ticks;
    const double first = std::ceil(least / step);
    for (int index = 0; index <= count && (first + index) * step <= greatest; ++index)
        ticks.push_back((first + index) * step + 0.0); // Adding 0 turns -0 into 0.
    return ticks;
}

ValueAxis::ValueAxis(double least, double greatest, bool isLogarithmic)
    : m_isLogarithmic(isLogarithmic) {
    m_low = scaled(least);
    m_high = scaled(greatest);
    // A flat line runs through the middle.
    if (const double size = std::max(std::abs(m_low), std::abs(m_high));
        m_high - m_low <= size * 1e-6) {
        const double room = isLogarithmic || size == 0 ? 1 : size / 2;
        m_low -= room;
        m_high += room;
    }
}

double ValueAxis::scaled(double value) const {
    constexpr double largest = 1e300; // So that the difference of two is finite.
    return m_isLogarithmic ? std::log10(value) : std::clamp(value, -largest, largest);
}

double ValueAxis::heightOf(double value) const {
    return (scaled(value) - m_low) / (m_high - m_low);
}

std::vector<double> ValueAxis::ticks(int count) const {
    if (!m_isLogarithmic)
        return roundTicks(m_low, m_high, count);
    std::vector<double> ticks = roundTicks(m_low, m_high, count, 1);
    if (ticks.size() < 2)
        return roundTicks(std::pow(10, m_low), std::pow(10, m_high), count);
    for (double& tick : ticks)
        tick = std::pow(10, tick);
    return ticks;
}

Plot::Plot(const Curves& curves, const Chart& chart, Span span, int columns, bool isLogarithmic) {
    isLogarithmic &= chart.form == Chart::Form::Lines && !chart.isShare;
    Extent extent;
    for (const Chart::Line& line : chart.lines) {
        const Curve& curve = curves.all()[line.curve];
        LineReducer reducer(span, std::max(columns, 1), isLogarithmic);
        for (const Curve::Point& point : curve.points)
            reducer.add(point);
        lines.push_back(reducer.takePieces());
        nonFinite.insert(nonFinite.end(), reducer.nonFinite.begin(), reducer.nonFinite.end());
        // A span between two samples has only the line that crosses it.
        if (reducer.extent.isEmpty())
            for (const QPolygonF& piece : lines.back())
                for (const QPointF point : piece)
                    reducer.extent.add(point.y());
        for (const auto& [step, histogram] : curve.histograms.entries) {
            const auto iteration = static_cast<double>(histogram.iteration);
            if (iteration > span.last && !reducer.extent.isEmpty())
                break;
            reducer.extent.add(histogram.least);
            reducer.extent.add(histogram.greatest);
        }
        if (!reducer.extent.isEmpty()) {
            extent.add(reducer.extent.least);
            extent.add(reducer.extent.greatest);
        }
    }
    if (!chart.isShare && !extent.isEmpty())
        axis = {extent.least, extent.greatest, isLogarithmic};
}

} // namespace flowstep
