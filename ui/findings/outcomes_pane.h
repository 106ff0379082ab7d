#pragma once

#include "ui/findings/schedule_search.h"
#include "ui/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace flowstep {

/// The ways in which the program can end. A click loads the schedule of one.
class OutcomesPane final : public QWidget {
    Q_OBJECT

public:
    explicit OutcomesPane(Workspace& workspace);

    /// Starts a search.
    QAction* action() const { return m_action; }
    bool isBusy() const { return m_search.isBusy(); }

private:
    void explore();
    void showSummary();
    void listOutcomes();
    int presentOutcome() const;
    void loadOutcome(int row);
    void revealRace();
    void dismiss();

    Workspace& m_workspace;
    ScheduleSearch m_search;
    Launch m_launch;    ///< That was explored.
    std::string m_text; ///< Of the program, at that time.
    QAction* m_action;
    QLabel* m_summary;
    QPushButton* m_button;
    QListWidget* m_list;
    QLabel* m_race;
    bool m_isTravelling = false;
};

} // namespace flowstep
