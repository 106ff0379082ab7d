#pragma once

#include "ui/graph/graph_view.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace flowstep {

/// Says what keeps the view from showing the whole graph, and offers to end that: a highlight, or
/// work that takes a while.
class Banner final : public QWidget {
    Q_OBJECT

public:
    Banner(Workspace& workspace, GraphView& view);

private:
    void refresh();
    void end();
    bool isWorking() const { return m_workspace.source().isOpening() || !m_view.isSettled(); }

    Workspace& m_workspace;
    GraphView& m_view;
    QLabel* m_text;
    QProgressBar* m_progress;
    QPushButton* m_button;
    QTimer m_patience;
    bool m_isSlow = false;
};

} // namespace flowstep
