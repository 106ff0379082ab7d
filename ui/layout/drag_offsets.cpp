#include "ui/layout/drag_offsets.h"

namespace flowstep {

Layout withDragOffsets(Layout layout, const Outline& outline, const DragOffsets& dragOffsets) {
    if (dragOffsets.empty() || layout.boxes.empty())
        return layout;
    std::vector<QPointF> shifts(outline.boxes.size());
    for (std::size_t index = 1; index < shifts.size(); ++index) {
        const auto own = dragOffsets.find(dragKey(outline.boxes[index]));
        shifts[index] = shifts[outline.boxes[index].parent] +
                        (own == dragOffsets.end() ? QPointF() : own->second);
        layout.boxes[index].translate(shifts[index]);
    }
    for (std::size_t index = shifts.size() - 1; index > 0; --index)
        layout.boxes[outline.boxes[index].parent] |=
            layout.boxes[index].adjusted(-10, -scopeHeaderHeight - 4, 10, 10);

    for (std::size_t index = 0; index < layout.links.size(); ++index) {
        QPainterPath& path = layout.links[index];
        const QPointF atTail = shifts[outline.links[index].from];
        const QPointF atHead = shifts[outline.links[index].to];
        // The two points at each end move together, so that a link meets its boxes as before.
        const double bent = std::max(path.elementCount() - 3, 1);
        for (int place = 0; place < path.elementCount(); ++place) {
            const double share = std::clamp((place - 1) / bent, 0.0, 1.0);
            const QPointF point =
                QPointF(path.elementAt(place)) + atTail + (atHead - atTail) * share;
            path.setElementPositionAt(place, point.x(), point.y());
        }
    }
    return layout;
}

} // namespace flowstep
