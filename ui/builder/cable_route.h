#pragma once

#include <QPainterPath>

#include <span>

namespace flowstep {

bool crosses(const QPainterPath& path, const QRectF& box);

/// A single curve as it is, or with a stretch beside the boxes that it would cross. It keeps its
/// ends and their directions.
QPainterPath routedRound(const QPainterPath& curve, std::span<const QRectF> boxes);

} // namespace flowstep
