#pragma once

#include "ui/explore/graph_comparer.h"
#include "ui/workspace/workspace.h"

#include <QTemporaryDir>
#include <QWidget>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace flowstep {

/// How the graph in view differs from an earlier graph file or program. `flowstep diff` finds that
/// out, and it is marked in the graph.
class ChangesPane final : public QWidget {
    Q_OBJECT

public:
    explicit ChangesPane(Workspace& workspace);

    void compareWith(const QString& earlier);
    bool isBusy() const { return m_isBusy; }

private:
    void start(const QString& present);
    void showChanges(const GraphChanges& changes);
    void finish(const QString& text);
    void stop();
    void dismiss();

    Workspace& m_workspace;
    QLabel* m_summary;
    QPushButton* m_button;
    QTreeWidget* m_tree;
    QString m_earlier;
    bool m_isBusy = false;
    QTemporaryDir m_folder;
    GraphComparer m_comparer;
};

} // namespace flowstep
