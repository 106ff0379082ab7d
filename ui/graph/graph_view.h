#pragma once

#include "ui/graph/camera_view.h"
#include "ui/graph/graph_scene.h"
#include "ui/layout/layout_runner.h"

namespace flowstep {

/// The graph at the workspace's step. It lays out anew whenever the graph or a fold changes.
class GraphView final : public CameraView {
    Q_OBJECT

public:
    explicit GraphView(Workspace& workspace);

    const GraphScene& graphScene() const { return *m_scene; }
    /// Whether the scene is that of the present graph.
    bool isSettled() const { return !m_runner.isBusy(); }

protected:
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    /// All that a scene depends on.
    struct Version {
        GraphId graph = noId;
        EventNumber changedAt = 0;
        Folds folds;
        bool isDark = false;

        bool operator==(const Version&) const = default;
    };

    void startAfresh();
    void refresh();
    void layOutAnew();
    void install(std::unique_ptr<GraphScene> scene);
    void showState();
    void showSelection();
    std::vector<NodeRef> rootsOfHang() const;
    void reveal(NodeRef node);
    void toggle(const flowstep::Box& box);

    Workspace& m_workspace;
    Folds m_folds;
    Version m_version;
    std::unique_ptr<GraphScene> m_scene;
    QString m_error;
    StepNumber m_followedStep = noId;
    bool m_hasFramedHang = false;
    std::string m_toggled; ///< The box to keep in sight after the next layout.
    QPoint m_pressedAt;
    LayoutRunner m_runner;
};

} // namespace flowstep
