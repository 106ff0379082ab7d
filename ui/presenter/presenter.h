#pragma once

#include "ui/presenter/rehearsal.h"

class QAction;
class QKeyEvent;
class QLabel;
class QMainWindow;
class QMenu;

namespace flowstep {

class LessonGuide;

/// Presenter mode: the whole screen, large type, and the keys of a clicker.
class Presenter final : public QObject {
    Q_OBJECT

public:
    Presenter(Workspace& workspace, Rehearsal& rehearsal, LessonGuide& guide, QMainWindow& window,
              QMenu& menu);

    QAction* action() const { return m_action; }
    /// Names the bookmark, or tells of a detour. For the caller to place.
    QWidget* caption() const;
    void setPresenting(bool isPresenting);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::function<void()> actFor(const QKeyEvent& key);
    void click(bool goesBack);
    void showCaption();

    Workspace& m_workspace;
    Rehearsal& m_rehearsal;
    LessonGuide& m_guide;
    QMainWindow& m_window;
    QAction* m_action;
    QLabel* m_caption;
    QWidget* m_blank;
    int m_deskTextSize = 0;
    Qt::WindowStates m_deskState;
};

} // namespace flowstep
