#pragma once

#include "ui/workspace/workspace.h"

#include <QSet>
#include <QWidget>

class QLabel;
class QTreeWidget;
class QTreeWidgetItem;

namespace flowstep {

class EntryLine;

/// The watches, and each thread's calls of the user's own code with their locals. The thread in
/// view comes first.
class StackPane final : public QWidget {
    Q_OBJECT

public:
    explicit StackPane(Workspace& workspace);

private:
    class Row;

    void refresh();
    void addWatches();
    void addStack(const event::ThreadStack& stack, bool namesThread);
    Row* addRow(QTreeWidgetItem* parent, const QString& name, const QString& text,
                command::Inspect question);
    /// Asks for the row's value and its parts.
    void fill(Row& row);
    void take(Row& row, const reply::Inspected& answer);
    QString textOf(const reply::PythonValue& value) const;
    void choose(const Row& row);
    void removeWatch(const Row* row);

    Workspace& m_workspace;
    QTreeWidget* m_tree;
    QLabel* m_hint;
    EntryLine* m_newWatch;
    QSet<QString> m_opened; ///< Rows stay open from one stop to the next.
    /// What the rows were made for.
    std::tuple<const RunSource*, EventNumber, bool, ThreadId, int, QStringList> m_shown;
    int m_generation = 0;
};

} // namespace flowstep
