#pragma once

#include "ui/control/workspace.h"

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;
class QSettings;

namespace flowstep {

class ChangesPane;
class DocumentManager;
class LessonGuide;
class LessonPane;
class OutcomesPane;
class ProgramPane;

/// The panes round the graph, and where they stand. Programs, graph files, lessons and presenter
/// mode each have an arrangement of their own.
class Docks final : public QObject {
    Q_OBJECT

public:
    Docks(QMainWindow& window, Workspace& workspace, DocumentManager& documents, LessonGuide& guide,
          QMenu& menu, QSettings& settings);

    /// Puts the panes where the user last had them, once the window has its size.
    void recall();
    void remember();
    /// Hides the panes and the tool bars, or brings them back.
    void setSuspended(bool isSuspended);
    void presentProgram() { present(m_program, m_scopes); }
    /// Where they stand now.
    QByteArray panes() const;
    void restorePanes(const QByteArray& panes);
    LessonPane& lesson() const;
    ProgramPane& program() const;
    ChangesPane& changes() const;
    OutcomesPane& outcomes() const;

private:
    enum class Use : std::uint8_t { Program, Graph, Lesson, Presenting };

    Use wantedUse() const;
    QString settingsKey() const;
    QDockWidget* add(const char* name, const QString& title, QWidget* pane);
    /// Puts each where it stands at first, in proportion to the window.
    void arrange();
    void arrangeForProgram();
    void arrangeForGraph();
    void arrangeForLesson();
    /// An audience sees a pane only once it has something to show.
    void showWhatMatters();
    void showBars();
    /// A pane that was hidden comes as a tab beside another.
    void present(QDockWidget* dock, QDockWidget* beside);
    void presentRoomily(QDockWidget* dock, QDockWidget* beside);
    void connectFindings();
    void showNeededTitles();
    void followWorkspace();

    QMainWindow& m_window;
    Workspace& m_workspace;
    const LessonGuide& m_guide;
    QMenu& m_menu;
    QSettings& m_settings;
    QList<QDockWidget*> m_all;
    QDockWidget* m_lesson;
    QDockWidget* m_program;
    QDockWidget* m_console;
    QDockWidget* m_figures;
    QDockWidget* m_state;
    QDockWidget* m_inspector;
    QDockWidget* m_scopes;
    QDockWidget* m_run;
    QDockWidget* m_changes;
    QDockWidget* m_stack;
    QDockWidget* m_breakpoints;
    QDockWidget* m_value;
    QDockWidget* m_findings;
    QDockWidget* m_outcomes;
    QDockWidget* m_timeline;
    QAction* m_movable;
    bool m_isArranged = false;
    Use m_use = Use::Program;
    std::map<const QDockWidget*, bool> m_mattered;
    bool m_isSuspended = false;
    int m_timelineHeight = 0;
    bool m_hasShownTimeline = false;
    bool m_hasRaisedScopes = false;
    bool m_hasRaisedFindings = false;
    std::size_t m_fetchCount = 0;
    std::size_t m_breakpointCount = 0;
};

} // namespace flowstep
