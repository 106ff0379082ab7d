#pragma once

#include "ui/layout/dot.h"
#include "ui/layout/outline.h"

#include <QPainterPath>

namespace flowstep {

inline constexpr double scopeHeaderHeight = 28;

struct Layout {
    std::vector<QRectF> boxes;
    std::vector<QPainterPath> links; ///< From tail to arrow. Empty for a stub.
    bool isAcross = false;           ///< The flow is from left to right.
    QString error;                   ///< If set, nothing else is.
};

/// Lays out each open scope by itself, innermost first, so that a change lays out again only the
/// scopes round it. `sizes` has each box's size; for an open box, that of its title.
Layout layOut(const Outline& outline, const std::vector<QSizeF>& sizes, Dot& dot,
              bool isAcross = false);

} // namespace flowstep
