#include "ui/graph/initial_view.h"

#include <cmath>

namespace flowstep {

QPointF busiestSpot(const GraphScene& scene, QSizeF window) {
    const QRectF& extent = scene.extent();
    const QSizeF play = (extent.size() - window).expandedTo({0, 0});
    QPointF best = extent.center();
    double bestScore = 0;
    for (const BoxItem* anchor : scene.boxes()) {
        const QRectF frame = anchor->frame().translated(-extent.topLeft());
        const QPointF wanted =
            scene.isAcross() ? QPointF(frame.left() - 40, frame.center().y() - window.height() / 2)
                             : QPointF(frame.center().x() - window.width() / 2, frame.top() - 30);
        const QPointF corner(std::clamp(wanted.x(), 0.0, play.width()),
                             std::clamp(wanted.y(), 0.0, play.height()));
        const QRectF seen(extent.topLeft() + corner, window);
        double score = 0;
        for (const BoxItem* item : scene.boxes())
            if (!item->box().isOpen && !item->box().isAside && seen.contains(item->frame()))
                score += std::log(1 + item->box().nodeCount);
        score *=
            1 - (scene.isAcross() ? corner.x() / extent.width() : corner.y() / extent.height());
        if (score > bestScore) {
            bestScore = score;
            best = seen.center();
        }
    }
    return best;
}

} // namespace flowstep
