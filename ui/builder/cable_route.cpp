#include "ui/builder/cable_route.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr double clearance = 22;
constexpr double bend = 24;

QRectF crossedBy(const QPainterPath& path, std::span<const QRectF> boxes) {
    QRectF crossed;
    for (const QRectF& box : boxes)
        if (crosses(path, box))
            crossed |= box;
    return crossed;
}

QPainterPath detour(const QPainterPath& curve, const QRectF& avoided, bool goesLeft) {
    const QPointF start = curve.elementAt(0);
    const QPointF end = curve.elementAt(3);
    const auto towards = [](QPointF from, QPointF handle) {
        QLineF line(from, handle);
        line.setLength(bend);
        return line.p2();
    };
    const double x = goesLeft ? avoided.left() - clearance : avoided.right() + clearance;
    const bool goesDown = end.y() >= start.y();
    const QPointF onward(0, goesDown ? bend : -bend);
    const QPointF first(x, goesDown ? avoided.top() : avoided.bottom());
    const QPointF last(x, goesDown ? avoided.bottom() : avoided.top());
    QPainterPath path(start);
    path.cubicTo(towards(start, curve.elementAt(1)), first - 1.6 * onward, first);
    path.lineTo(last);
    path.cubicTo(last + 1.6 * onward, towards(end, curve.elementAt(2)), end);
    return path;
}

} // namespace

bool crosses(const QPainterPath& path, const QRectF& box) {
    if (!path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(box))
        return false;
    QPainterPathStroker stroker;
    return stroker.createStroke(path).intersects(box);
}

QPainterPath routedRound(const QPainterPath& curve, std::span<const QRectF> boxes) {
    constexpr int mostRounds = 6;
    const QRectF crossed = crossedBy(curve, boxes);
    if (crossed.isNull() || curve.elementCount() != 4)
        return curve;
    std::vector<QPainterPath> clear;
    for (const bool goesLeft : {true, false}) {
        QRectF avoided = crossed;
        for (int round = 0; round < mostRounds; ++round) {
            const QPainterPath path = detour(curve, avoided, goesLeft);
            const QRectF more = crossedBy(path, boxes);
            if (more.isNull())
                clear.push_back(path);
            if (more.isNull() || avoided.contains(more))
                break;
            avoided |= more;
        }
    }
    return clear.empty() ? curve : *std::ranges::min_element(clear, {}, &QPainterPath::length);
}

} // namespace flowstep
