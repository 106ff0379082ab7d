#pragma once

#include "ui/builder/board.h"

class QPainter;

namespace flowstep {

/// Draws a board, with what is selected on it.
class BoardPainter {
public:
    BoardPainter(QPainter& painter, const Theme& theme);

    void paint(const Board& board, const QRectF& area, const sketch::BlockIds& selection,
               const std::optional<sketch::Edge>& selectedEdge);
    void paintCable(const QPainterPath& path, LinkKind kind, std::optional<Tone> stress = {});

private:
    void paintFence(const Fence& fence);
    void paintTile(const Tile& tile, bool isSelected);
    void paintPorts(const Tile& tile);

    QPainter& m_painter;
    Theme m_theme;
    bool m_isLegible;
};

} // namespace flowstep
