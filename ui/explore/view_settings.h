#pragma once

#include "ui/graph/graph_view.h"

class QSettings;

namespace flowstep {

/// Keeps each file's folds, dragged boxes, camera, direction and colours in the settings.
class ViewSettings final : public QObject {
    Q_OBJECT

public:
    ViewSettings(Workspace& workspace, GraphView& view, QSettings& settings);
    ~ViewSettings() override { store(); }

private:
    void note();
    void store();
    void recall();

    Workspace& m_workspace;
    GraphView& m_view;
    QSettings& m_settings;
    QString m_key;
    /// As it last was with a picture, since the next file clears the view before this hears of it.
    std::optional<std::pair<GraphView::Arrangement, ViewOptions>> m_unstored;
    QTimer m_pause;
};

/// As JSON. Empty if all is as it is at first.
QString viewText(const GraphView::Arrangement& arrangement, const ViewOptions& viewOptions);
void applyViewText(const QString& text, GraphView& graph, Workspace& workspace);

} // namespace flowstep
