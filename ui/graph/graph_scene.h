#pragma once

#include "ui/graph/box_item.h"
#include "ui/graph/link_item.h"
#include "ui/layout/drag_offsets.h"

#include <QGraphicsScene>

namespace flowstep {

/// All that a scene is made of.
struct Drawing {
    Outline outline;
    std::vector<BoxFace> faces;
    ColourKey colours;
    Layout layout;
};

/// The items of one laid-out outline. A change to the graph or its folds makes a new scene.
class GraphScene final : public QGraphicsScene {
public:
    GraphScene(Drawing drawing, const Moment& moment, const Theme& theme);
    ~GraphScene() override {
        m_stubs.clear();
        clear();
    }

    /// Puts the items where the layout and the user's dragging want them.
    void place(const DragOffsets& dragOffsets);
    /// Shows the state at the workspace's step. Returns the box to keep in sight, if any.
    const BoxItem* follow(const Workspace& workspace);
    /// See `BoxItem::setForFigure`.
    void setForFigure(bool isForFigure);
    /// Bare boxes and lines, which are quick to draw at any scale.
    void paintOverview(QPainter& painter) const;

    const Outline& outline() const { return m_drawing.outline; }
    const ColourKey& colours() const { return m_drawing.colours; }
    bool isAcross() const { return m_drawing.layout.isAcross; }
    const Theme& theme() const { return m_theme; }
    const QRectF& extent() const { return m_extent; }
    const std::vector<BoxItem*>& boxes() const { return m_boxes; }
    const std::vector<LinkItem*>& links() const { return m_links; }

    // Each is null where there is none.
    const BoxItem* boxOf(NodeRef node) const;
    const BoxItem* boxNamed(const std::string& path) const;
    const BoxItem* boxAt(QPointF point) const;

private:
    bool isStub(std::size_t link) const { return m_drawing.layout.links[link].isEmpty(); }
    bool isFree(const QRectF& area) const;
    void routeStub(std::size_t link);
    void placeGradients();
    void keepValuesOffControlEdges();

    Drawing m_drawing;
    Theme m_theme;
    QRectF m_extent;
    std::vector<BoxItem*> m_boxes; ///< Those of the outline, less its root.
    std::vector<LinkItem*> m_links;
    std::vector<std::unique_ptr<LinkItem>> m_stubs;
    std::vector<QRectF> m_written; ///< Boxes, titles and labels, which no other label may cover.
    QList<QLineF> m_overviewLines;
};

} // namespace flowstep
