#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QTreeWidget;

namespace flowstep {

/// The time and the memory that the run has spent, by op, by scope or by type of op.
class ProfilePane final : public QWidget {
    Q_OBJECT

public:
    explicit ProfilePane(Workspace& workspace);

private:
    void refresh();
    void saveTrace();

    Workspace& m_workspace;
    QComboBox* m_grouping;
    QComboBox* m_measure;
    QPushButton* m_colour;
    QPushButton* m_save;
    QLabel* m_note;
    QTreeWidget* m_table;
    std::vector<Selection> m_targets;
    QString m_tracePath;
};

} // namespace flowstep
