#pragma once

#include "ui/control/workspace.h"

class QMenu;

namespace flowstep {

class ChangesPane;
class GraphView;

/// The entries of the File menu that compare the graph with another, and write it out.
class GraphFileActions final : public QObject {
    Q_OBJECT

public:
    GraphFileActions(Workspace& workspace, GraphView& view, ChangesPane& changes, QMenu& menu);

private:
    /// Empty if the user thinks better of it. The name gets the suffix of the chosen filter.
    QString askWhereToWrite(const QString& title, const QStringList& filters) const;
    void exportView();
    void complain(const QString& error) const;

    Workspace& m_workspace;
    GraphView& m_view;
    QString m_textPath;
};

} // namespace flowstep
