#pragma once

#include <QPolygonF>

#include <vector>

namespace flowstep {

/// What lies directly within a scope, laid out from the top down.
struct ScopeDrawing {
    std::vector<QRectF> boxes;
    std::vector<QPolygonF> splines; ///< Cubic, and each from its upper end.
    std::vector<QRectF> asides;     ///< Boxes with no edge, of which only the size counts.

    QRectF extent() const;
};

/// Cuts a tall drawing where few edges cross, and sets the parts side by side as the columns of a
/// page, so that it shows as large as it can in that room. The asides go where there is space.
ScopeDrawing wrapIntoColumns(const ScopeDrawing& drawing, QSizeF room);

} // namespace flowstep
