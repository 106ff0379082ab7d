#pragma once

#include "ui/docks/default_layout.h"
#include "ui/workspace/workspace.h"

class QAction;
class QMenu;
class QSettings;

namespace flowstep {

/// Makes the panes of the table, and keeps them where the user wants them in each arrangement.
class Docks final : public QObject {
    Q_OBJECT

public:
    Docks(QMainWindow& window, const PaneContext& context, QMenu& menu, QSettings& settings);

    /// Puts the panes where the user last had them, once the window has its size.
    void recall();
    void remember();
    /// The start page and the builder have no panes and no tool bars.
    void setMode(Mode mode);

    /// Where they stand now.
    QByteArray panes() const;
    void restorePanes(const QByteArray& panes);

private:
    bool isSuspended() const { return m_mode == Mode::StartPage || m_mode == Mode::Building; }
    Arrangement wantedArrangement() const;
    QString settingsKey() const;
    void add(Pane pane, const PaneContext& context, QMenu& menu);
    void reset();
    void showBars();
    void showNeededTitles();

    void follow(Changes changes);
    void followCue(Dock& dock, Changes changes);
    bool showsUsersChoiceBelow() const;
    void showWhatAudienceNeeds();
    void growBottomPane();
    void makeRoomForError();
    /// A pane that was closed comes as a tab in its slot.
    void bringToFront(const Dock& dock);
    const Dock& dockOf(const QWidget* content) const;

    QMainWindow& m_window;
    const Workspace& m_workspace;
    const LessonGuide& m_guide;
    QSettings& m_settings;
    std::vector<Dock> m_docks;
    QAction* m_movable = nullptr;
    Mode m_mode = Mode::Debugging;
    Arrangement m_arrangement = Arrangement::Program;
    bool m_isArranged = false;
    bool m_hasMadeRoom = false; ///< For the error of this run.
    int m_bottomHeight = 0;     ///< What the bottom pane last asked for.
};

} // namespace flowstep
