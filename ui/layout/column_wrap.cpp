#include "ui/layout/column_wrap.h"

#include <QLineF>

#include <algorithm>
#include <cmath>

namespace flowstep {
namespace {

constexpr int mostColumns = 12;
constexpr double laneWidth = 9;
constexpr double channelMargin = 22;
constexpr double asideGap = 34;

/// The heights at which a line across would meet no box.
std::vector<double> gapsBetween(std::vector<QRectF> boxes) {
    std::ranges::sort(boxes, {}, &QRectF::top);
    std::vector<double> gaps;
    for (double bottom = boxes.front().bottom(); const QRectF& box : boxes) {
        if (box.top() > bottom)
            gaps.push_back((bottom + box.top()) / 2);
        bottom = std::max(bottom, box.bottom());
    }
    return gaps;
}

/// About evenly spaced. Each edge that a cut crosses counts as so much unevenness.
std::vector<double> cutsFor(const ScopeDrawing& drawing, const std::vector<double>& gaps,
                            int columns) {
    constexpr double costOfCrossing = 45;
    const QRectF extent = drawing.extent();
    std::vector<double> cuts;
    for (int column = 1; column < columns; ++column) {
        const double start = cuts.empty() ? extent.top() : cuts.back();
        const double even = start + (extent.bottom() - start) / (columns - column + 1);
        const auto costOf = [&](double gap) {
            return std::abs(gap - even - 1) +
                   costOfCrossing *
                       std::ranges::count_if(drawing.splines, [&](const QPolygonF& spline) {
                           return !spline.isEmpty() && spline.first().y() < gap &&
                                  gap < spline.last().y();
                       });
        };
        const auto best =
            std::ranges::min_element(std::ranges::upper_bound(gaps, start), gaps.end(), {}, costOf);
        if (best != gaps.end())
            cuts.push_back(*best);
    }
    return cuts;
}

/// By de Casteljau's construction: seven points, of which the middle one is on the curve.
QPolygonF dividedCurve(const QPointF* points, double at) {
    const auto between = [at](QPointF from, QPointF to) { return from + (to - from) * at; };
    const QPointF first = between(points[0], points[1]);
    const QPointF middle = between(points[1], points[2]);
    const QPointF last = between(points[2], points[3]);
    const QPointF before = between(first, middle);
    const QPointF after = between(middle, last);
    return QList<QPointF>{points[0], first, before, between(before, after), after, last, points[3]};
}

/// Leaves the spline with what lies below that height, and gives the rest.
QPolygonF takeAbove(QPolygonF& spline, double height) {
    qsizetype start = 0;
    while (start + 4 < spline.size() && spline[start + 3].y() < height)
        start += 3;
    double at = 0.5;
    for (int halvings = 2; halvings < 16; ++halvings)
        at += std::ldexp(dividedCurve(&spline[start], at)[3].y() < height ? 1 : -1, -halvings);
    const QPolygonF divided = dividedCurve(&spline[start], at);
    QPolygonF above = spline.first(start) + divided.first(4);
    spline = divided.last(4) + spline.sliced(start + 4);
    return above;
}

/// Goes on through the corners, which it rounds, to the last of them.
void appendRoute(QPolygonF& spline, const QList<QPointF>& corners) {
    constexpr double radius = 9;
    const auto towards = [](QPointF from, QPointF to) {
        const double length = QLineF(from, to).length();
        return length > 0 ? from + (to - from) * std::min(radius / length, 0.5) : from;
    };
    const auto lineTo = [&](QPointF end) { spline << QPointF(spline.last()) << end << end; };
    for (qsizetype index = 0; index + 1 < corners.size(); ++index) {
        lineTo(towards(corners[index], spline.last()));
        spline << corners[index] << corners[index] << towards(corners[index], corners[index + 1]);
    }
    lineTo(corners.last());
}

class Columns {
public:
    Columns(const ScopeDrawing& drawing, std::vector<double> cuts)
        : m_drawing(drawing), m_cuts(std::move(cuts)), m_areas(m_cuts.size() + 1),
          m_lanes(m_cuts.size() + 1) {
        for (const QRectF& box : drawing.boxes)
            m_areas[columnAt(box.top())] |= box;
        for (QPolygonF spline : drawing.splines) {
            std::vector<Piece>& pieces = m_pieces.emplace_back();
            if (spline.size() < 4)
                continue;
            const int last = columnAt(spline.last().y());
            for (int column = columnAt(spline.first().y()); column < last; ++column)
                pieces.push_back({takeAbove(spline, m_cuts[column]), column, m_lanes[column]++});
            pieces.push_back({spline, last});
            for (const Piece& piece : pieces)
                m_areas[piece.column] |= piece.spline.boundingRect().adjusted(0, 0, 1, 0);
        }
        // The first boxes of all columns stand level.
        double left = 0;
        for (std::size_t column = 0; column < m_areas.size(); ++column) {
            const double top =
                column == 0 ? m_areas[0].top() : topOfBoxesIn(static_cast<int>(column));
            m_shifts.emplace_back(left - m_areas[column].left(), -top);
            m_areas[column].translate(m_shifts.back());
            left = m_areas[column].right() + 2 * channelMargin + laneWidth * (m_lanes[column] - 1);
        }
    }

    const QRectF& lastColumn() const { return m_areas.back(); }

    ScopeDrawing drawing() const {
        ScopeDrawing wrapped;
        for (const QRectF& box : m_drawing.boxes)
            wrapped.boxes.push_back(box.translated(m_shifts[columnAt(box.top())]));
        for (const std::vector<Piece>& pieces : m_pieces) {
            QPolygonF& spline = wrapped.splines.emplace_back();
            const Piece* before = nullptr;
            for (const Piece& piece : pieces) {
                const QPolygonF points = piece.spline.translated(m_shifts[piece.column]);
                if (before != nullptr)
                    appendRoute(spline, routeBetween(spline.last(), points.first(), *before));
                spline += points.sliced(before != nullptr ? 1 : 0);
                before = &piece;
            }
        }
        return wrapped;
    }

private:
    struct Piece {
        QPolygonF spline;
        int column = 0;
        int lane = 0; ///< In the channel to the next column.
    };

    int columnAt(double height) const {
        return static_cast<int>(std::ranges::upper_bound(m_cuts, height) - m_cuts.begin());
    }

    double topOfBoxesIn(int column) const {
        double top = HUGE_VAL;
        for (const QRectF& box : m_drawing.boxes)
            top = columnAt(box.top()) == column ? std::min(top, box.top()) : top;
        return top;
    }

    QList<QPointF> routeBetween(QPointF from, QPointF to, const Piece& piece) const {
        const double below = from.y() + laneWidth * (piece.lane + 1);
        const double channel =
            m_areas[piece.column].right() + channelMargin + laneWidth * piece.lane;
        const double above = to.y() - laneWidth * (m_lanes[piece.column] - piece.lane);
        return {{from.x(), below}, {channel, below}, {channel, above}, {to.x(), above}, to};
    }

    const ScopeDrawing& m_drawing;
    std::vector<double> m_cuts;
    std::vector<QRectF> m_areas;
    std::vector<int> m_lanes;
    std::vector<QPointF> m_shifts;
    std::vector<std::vector<Piece>> m_pieces;
};

/// In a row or a column that starts at that corner.
std::vector<QRectF> linedUp(std::vector<QRectF> boxes, QPointF corner, Qt::Orientation direction) {
    for (QRectF& box : boxes) {
        box.moveTopLeft(corner);
        corner += direction == Qt::Horizontal ? QPointF(box.width() + asideGap, 0)
                                              : QPointF(0, box.height() + asideGap * 0.7);
    }
    return boxes;
}

} // namespace

QRectF ScopeDrawing::extent() const {
    QRectF covered;
    for (const auto* list : {&boxes, &asides})
        for (const QRectF& box : *list)
            covered |= box;
    for (const QPolygonF& spline : splines)
        covered |= spline.boundingRect();
    return covered;
}

ScopeDrawing wrapIntoColumns(const ScopeDrawing& drawing, QSizeF room) {
    // One more column must be worth the longer way of the eye.
    constexpr double leastGain = 1.08;
    const std::vector<double> gaps = gapsBetween(drawing.boxes);
    ScopeDrawing best;
    double bestScale = 0;
    for (int count = 1; count <= std::min<int>(mostColumns, gaps.size() + 1); ++count) {
        const Columns columns(drawing, cutsFor({drawing.boxes, drawing.splines}, gaps, count));
        ScopeDrawing wrapped = columns.drawing();
        const QRectF model = wrapped.extent();
        const double toBeat = bestScale * leastGain;
        for (const auto& [corner, direction] :
             {std::pair(model.topRight() + QPointF(2 * asideGap, 0), Qt::Vertical),
              {model.bottomLeft() + QPointF(0, asideGap), Qt::Horizontal},
              {columns.lastColumn().bottomLeft() + QPointF(0, 2 * asideGap), Qt::Vertical}}) {
            wrapped.asides = linedUp(drawing.asides, corner, direction);
            const QSizeF size = wrapped.extent().size();
            const double scale =
                std::min({room.width() / size.width(), room.height() / size.height(), 1.0});
            if (scale > toBeat && scale > bestScale)
                std::tie(best, bestScale) = std::tie(wrapped, scale);
        }
    }
    return best;
}

} // namespace flowstep
