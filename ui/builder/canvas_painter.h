#pragma once

#include "ui/builder/canvas_layout.h"

class QPainter;

namespace flowstep {

/// Draws the canvas, with what is selected on it.
class CanvasPainter {
public:
    CanvasPainter(QPainter& painter, const Theme& theme);

    void paint(const CanvasLayout& canvasLayout, const QRectF& area,
               const sketch::BlockIds& selection, const std::optional<sketch::Edge>& selectedEdge);
    void paintCable(const QPainterPath& path, LinkKind kind, std::optional<Tone> stress = {});

private:
    void paintScopeFrame(const ScopeFrame& scopeFrame);
    void paintTile(const Tile& tile, bool isSelected);
    void paintPorts(const Tile& tile);

    QPainter& m_painter;
    Theme m_theme;
    bool m_isLegible;
};

} // namespace flowstep
