#pragma once

#include "ui/graph/graph_scene.h"
#include "ui/layout/layout_runner.h"
#include "ui/workspace/workspace.h"

namespace flowstep {

/// Makes the drawing of the workspace's graph, and does again only the stages that are outdated.
class DrawingBuilder {
public:
    explicit DrawingBuilder(const Workspace& workspace) : m_workspace(workspace) {}

    /// Of the graph in view, as far as the view options show it.
    const Hierarchy& hierarchy();
    /// Starts a drawing, unless the last is up to date or one is under way. `done` is called with
    /// nothing if it was cancelled.
    void update(const Folds& folds, std::function<void(std::optional<Drawing>)> done);
    bool isBusy() const { return m_runner.isBusy(); }
    void cancel() { m_runner.cancel(); }
    /// For another program, whose events count from 1 again.
    void forget();

private:
    /// All that a hierarchy depends on.
    struct Content {
        GraphId graph = noId;
        EventNumber changedAt = 0;
        std::shared_ptr<const Highlight> excerpt;
        bool showsControlOnly = false;
        bool operator==(const Content&) const = default;
    };
    /// All that a drawing depends on.
    struct Version {
        Content content;
        Folds folds;
        Theme theme;
        bool isAcross = false;
        Colouring colouring = Colouring::None;
        LayerLevels levels;
        bool operator==(const Version&) const = default;
    };

    Content wantedContent() const;
    BoxFace faceIn(const Drawing& drawing, const Box& box, const Theme& theme);

    const Workspace& m_workspace;
    Content m_content;
    std::optional<Hierarchy> m_excerpt;
    std::optional<Version> m_version;
    LayoutRunner m_runner;
};

} // namespace flowstep
