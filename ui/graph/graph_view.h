#pragma once

#include "ui/graph/camera_view.h"
#include "ui/graph/drawing_builder.h"
#include "ui/graph/step_animation.h"

namespace flowstep {

/// The graph at the workspace's step, as the user has folded it and dragged its boxes.
class GraphView final : public CameraView {
    Q_OBJECT

public:
    /// What the user has done to the picture.
    struct Arrangement {
        Folds folds;
        DragOffsets dragOffsets;
        std::optional<Camera> camera;
    };

    explicit GraphView(Workspace& workspace);

    const GraphScene& graphScene() const { return *m_scene; }
    GraphScene& graphScene() { return *m_scene; }
    const Hierarchy& hierarchy() { return m_drawingBuilder.hierarchy(); }
    /// Whether the scene is that of the present graph.
    bool isSettled() const { return !m_drawingBuilder.isBusy(); }
    bool isPresenting() const { return m_workspace.theme().isPresenting; }
    /// Why there is no picture, if the layout failed.
    const QString& error() const { return m_error; }

    Arrangement arrangement() const { return {m_folds, m_dragOffsets, camera()}; }
    void arrange(Arrangement arrangement);
    /// Shows that part of the scene once it is laid out. With none, it follows the action.
    void frame(const QRectF& area);
    /// What is under way on the edges now.
    const StepAnimation& animation() const { return m_animation; }
    /// Opens a box of the hierarchy, and all round it.
    void unfold(int box);
    void toggle(const flowstep::Box& box);
    /// Gives up the layout that is under way, and keeps the picture that there is.
    void cancelLayout();
    Selection selectionOf(const flowstep::Box& box);
    /// Of the box that is at work and of the one that is selected, in the scene.
    const std::vector<QRectF>& subjectAreas() const { return m_subjectAreas; }

signals:
    /// The scene is another, or shows another state.
    void redrawn();
    /// The user has folded or dragged something.
    void rearranged();

protected:
    void paintOverview(QPainter& painter) const override { m_scene->paintOverview(painter); }
    void paintAnimation(QPainter& painter) const override;
    void zoomed(double factor, QPointF anchor) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    struct Drag {
        std::string key;
        QPointF grip; ///< The pointer's place in the scene, less the box's drag offset.
        bool hasBegun = false;
    };

    void startAfresh();
    void refresh();
    /// The user's, with those that follow the step.
    Folds wantedFolds();
    void install(Drawing drawing);
    void aimAtNewScene(bool isAnotherPicture);
    void showState();
    void aim(const BoxItem* focus);
    void startAnimation();
    const BoxItem* selectedBox();
    void revealSelection();
    std::vector<NodeRef> rootsOfHang() const;
    void unfoldTo(NodeRef node);
    QString hint() const;

    Workspace& m_workspace;
    Folds m_folds;
    Folds m_drawnFolds;
    Folds m_followedFolds;
    StepNumber m_foldedAt = noId;   ///< At that step the user's folds overrule the followed ones.
    StepNumber m_revealedAt = noId; ///< At that step the subject is the selection, and not the op.
    DragOffsets m_dragOffsets;
    std::optional<Camera> m_wantedCamera;
    std::unique_ptr<GraphScene> m_scene;
    std::size_t m_drawnNodes = 0;
    QString m_program;
    QString m_error;
    StepNumber m_followedStep = noId;
    bool m_hasFramedHang = false;
    bool m_isRevealing = false;
    std::string m_toggled;                   ///< The box to keep in sight after the next layout.
    std::vector<std::string> m_openedByZoom; ///< The latest last.
    bool m_isZoomToggle = false;
    std::vector<QRectF> m_subjectAreas;
    std::optional<QRectF> m_wantedFrame;
    std::vector<NodeRef> m_framedNodes;
    StepAnimation m_animation;
    QVariantAnimation m_animationClock;
    StepNumber m_movedAt = 0;
    QPoint m_pressedAt;
    std::optional<Drag> m_drag;
    DrawingBuilder m_drawingBuilder;
};

} // namespace flowstep
