#pragma once

#include "ui/builder/canvas_layout.h"
#include "ui/documents/sketch_document.h"
#include "ui/graph/camera_view.h"
#include "ui/workspace/workspace.h"

namespace flowstep {

/// Shows a sketch, and turns the mouse and the arrow keys into edits.
class Canvas final : public CameraView {
    Q_OBJECT

public:
    /// The type of a block that is dragged here.
    static constexpr const char* typeFormat = "application/x-flowstep-block-type";

    Canvas(const Workspace& workspace, SketchDocument& document);

    const CanvasLayout& canvasLayout() const { return m_canvasLayout; }
    void showAll();
    /// The whole graph if that can be read, and else its top.
    void showStart();
    void showSelection();
    /// Under the selected block, or else in the middle of the view.
    void addBlock(const std::string& type, std::optional<QPointF> place = {});
    /// Starts an edge from the selected block. The arrow keys and Enter choose its end.
    void beginEdge(bool isControl);

signals:
    /// Rich text about what is being done. It is empty when that is over.
    void hinted(const QString& text, bool isObjection);
    void menuWanted();
    void detailsWanted();

protected:
    void drawForeground(QPainter* painter, const QRectF& area) override;
    void paintOverview(QPainter& /*painter*/) const override {}
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Blocks, Band, View, Edge };

    /// An edge of which one end is fixed: its source, or else its socket.
    struct LooseEdge {
        std::optional<sketch::Wire> from;
        sketch::Socket to;
        bool isControl = false;
        bool isFromFoot = false;
        QPointF anchor;
        QPointF end;
        std::pair<const void*, const void*>
            target; ///< The tile and port that it was last tried on.
        bool isRefused = false;
    };

    void rebuild();
    void pressOn(const CanvasLayout::Hit& hit, bool extends);
    void aimEdge(const CanvasLayout::Hit& hit, QPointF point);
    SketchDocument::Edit edgeEdit(const CanvasLayout::Hit& hit) const;
    void endEdge(const CanvasLayout::Hit& hit);
    void dropEdge();
    void goTo(sketch::BlockId id, bool extends);
    sketch::BlockId neighbour(QPointF direction) const;
    QPoint dragShift() const { return (m_pointer - m_pressed).toPoint(); }

    const Workspace& m_workspace;
    SketchDocument& m_document;
    QGraphicsScene m_scene;
    CanvasLayout m_canvasLayout;
    Drag m_drag = Drag::None;
    bool m_hasMoved = false;
    QPointF m_pressed;
    QPointF m_pointer;
    std::optional<LooseEdge> m_edge;
    bool m_hasShown = false;
};

} // namespace flowstep
