#pragma once

#include "engine/sketch/assembly.h"
#include "ui/layout/outline.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>
#include <QPainterPath>

namespace flowstep {

struct Inlet {
    sketch::Socket socket;
    QPointF at;
    QString label;
    bool isConnected = false;
    bool isAtFoot = false; ///< An enqueue's queue is drawn as where its items go.
};

struct Outlet {
    sketch::Wire wire;
    QPointF at;
    QString label; ///< Its dtype and shape, once they are known.
};

/// A block as it is drawn. Inputs are at the top, outputs at the bottom, and the handle for control
/// edges is at the right.
struct Tile {
    sketch::BlockId id = noId;
    QRectF frame;
    QString title;
    QString subtitle;
    Tone tone = Tone::Muted;
    sketch::BlockStatus status = sketch::BlockStatus::Finished;
    std::vector<Inlet> inlets;
    std::vector<Outlet> outlets;
    bool hasHandle = true;

    QPointF handle() const { return {frame.right(), frame.center().y()}; }
};

struct Cable {
    sketch::Edge edge;
    LinkKind kind = LinkKind::Data;
    QPainterPath path;
    bool isReversed = false; ///< It is drawn from the block that has the input.
};

/// The frame round the blocks of a scope.
struct ScopeFrame {
    std::string scope;
    QRectF frame;

    QRectF header() const;
};

/// Where everything on the canvas is.
class CanvasLayout {
    Q_DECLARE_TR_FUNCTIONS(CanvasLayout)

public:
    /// What lies at a point. At most one of the pointers is set, but for a tile with its port.
    struct Hit {
        const Tile* tile = nullptr;
        const Inlet* inlet = nullptr;
        const Outlet* outlet = nullptr;
        bool isHandle = false;
        const Cable* cable = nullptr;
        const ScopeFrame* scopeFrame = nullptr;
    };

    CanvasLayout() = default;
    /// The sketch differs from the assembly's in the places of its blocks at most.
    CanvasLayout(const sketch::Sketch& sketch, const sketch::Assembly& assembly);

    const std::vector<Tile>& tiles() const { return m_tiles; }
    const Tile& tile(sketch::BlockId id) const { return m_tiles.at(m_places.at(id)); }
    const std::vector<Cable>& cables() const { return m_cables; }
    /// The outer before the inner.
    const std::vector<ScopeFrame>& scopeFrames() const { return m_scopeFrames; }
    QRectF extent() const { return m_extent; }
    Hit hitAt(QPointF point) const;

private:
    void addCables(const sketch::Sketch& sketch, const sketch::Assembly& assembly);

    std::vector<Tile> m_tiles;
    std::vector<int> m_places;
    std::vector<Cable> m_cables;
    std::vector<ScopeFrame> m_scopeFrames;
    QRectF m_extent;
};

/// A line from an output down to an input.
QPainterPath dataCurve(QPointF from, QPointF to);
/// The theme at the size that the canvas is measured in.
Theme canvasTheme(Theme theme);

} // namespace flowstep
