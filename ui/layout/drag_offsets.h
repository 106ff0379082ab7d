#pragma once

#include "ui/layout/layout.h"

namespace flowstep {

/// How far the user has dragged boxes from where the layout puts them, by `dragKey`.
using DragOffsets = std::map<std::string, QPointF>;

/// A scope and the op within it may have one path.
inline std::string dragKey(const Box& box) {
    return box.isFoldable ? box.path + "/" : box.path;
}

/// Moves the boxes with all that they hold. Their scopes grow round them, and their links follow.
Layout withDragOffsets(Layout layout, const Outline& outline, const DragOffsets& dragOffsets);

} // namespace flowstep
