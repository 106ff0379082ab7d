#pragma once

#include "ui/graph/box_item.h"
#include "ui/graph/link_item.h"
#include "ui/layout/layout.h"

#include <QGraphicsScene>

namespace flowstep {

/// The items of one laid-out outline. A change to the graph or its folds makes a new scene.
class GraphScene final : public QGraphicsScene {
public:
    GraphScene(Outline outline, const std::vector<BoxFace>& faces, const Layout& layout,
               const Moment& moment, const Theme& theme);
    ~GraphScene() override { clear(); }

    /// Shows the state at the workspace's step. Returns the box to keep in sight, if any.
    const BoxItem* follow(const Workspace& workspace);

    const Outline& outline() const { return m_outline; }
    const QRectF& extent() const { return m_extent; }
    const std::vector<BoxItem*>& boxes() const { return m_boxes; }
    const std::vector<LinkItem*>& links() const { return m_links; }
    // Each is null where there is none.
    const BoxItem* boxOf(NodeRef node) const;
    const BoxItem* boxNamed(const std::string& path) const;
    const BoxItem* boxAt(QPointF point) const;

private:
    LinkItem* makeLink(const Link& link, const QPainterPath& path, const Moment& moment,
                       const Theme& theme);

    Outline m_outline;
    QRectF m_extent;
    std::vector<BoxItem*> m_boxes; ///< Those of the outline, less its root.
    std::vector<LinkItem*> m_links;
    std::vector<bool> m_isStub;
};

} // namespace flowstep
