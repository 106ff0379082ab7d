#pragma once

#include "ui/presenter/rehearsal.h"

class QAction;
class QKeyEvent;
class QLabel;
class QMainWindow;
class QMenu;

namespace flowstep {

class LessonGuide;

/// What presenter mode adds: large type, a caption, and the keys of a clicker.
class Presenter final : public QObject {
    Q_OBJECT

public:
    Presenter(Workspace& workspace, Rehearsal& rehearsal, LessonGuide& guide, QMainWindow& window,
              QMenu& menu);

    /// Names the bookmark, or tells of a detour. For the caller to place.
    QWidget* caption() const;
    /// Follows the workspace's mode.
    void setActive(bool isActive);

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
    int m_usualTextSize = 0;
};

} // namespace flowstep
