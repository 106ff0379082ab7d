#pragma once

#include "ui/workspace/workspace.h"

#include <QScrollArea>

#include <functional>

class QBoxLayout;
class QCheckBox;
class QPushButton;

namespace flowstep {

class RowList;

/// Does by hand what a program would: prepares a session, and runs fetches with feeds.
class RunPane final : public QScrollArea {
    Q_OBJECT

public:
    explicit RunPane(Workspace& workspace);

private:
    QPushButton* addButton(QBoxLayout& row, const QString& text, const QString& tip,
                           const std::function<void()>& act);
    void addRunButtons(QBoxLayout& column);
    void addSessionButtons(QBoxLayout& column);
    void restore(bool asks);
    void showResults();
    void refresh(const Workspace& workspace);

    Workspace& m_workspace;
    QPushButton* m_run = nullptr;
    QPushButton* m_step = nullptr;
    QPushButton* m_initialize = nullptr;
    QPushButton* m_restore = nullptr;
    QPushButton* m_restoreOther = nullptr;
    QPushButton* m_runners = nullptr;
    QCheckBox* m_standIns;
    RowList* m_results;
};

} // namespace flowstep
