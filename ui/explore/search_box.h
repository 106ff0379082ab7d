#pragma once

#include "ui/workspace/workspace.h"

#include <QLineEdit>

class QListWidget;

namespace flowstep {

/// The nodes whose name, Python name or type holds the text, whatever its case, or else matches it
/// as a regular expression. Whole names and types come first.
std::vector<NodeId> searchNodes(const Moment& moment, GraphId graph, const QString& text);

/// Lists the hits as the user types. Enter and the arrow keys reveal one after another.
class SearchBox final : public QLineEdit {
    Q_OBJECT

public:
    /// The list lies over a corner of `canvas`.
    SearchBox(Workspace& workspace, QWidget& canvas);

    void begin();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search();
    void moveBy(int rows);

    Workspace& m_workspace;
    QListWidget* m_list;
    std::vector<NodeId> m_hits; ///< Those that are listed.
    QTimer m_pause;
};

} // namespace flowstep
