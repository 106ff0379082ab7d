#pragma once

#include "ui/lessons/lesson_progress.h"
#include "ui/workspace/workspace.h"

#include <QScrollArea>

class QGridLayout;
class QPushButton;
class QVBoxLayout;

namespace flowstep {

class ProgramChooser;

/// The lessons as a gallery, the recent files, and the ways to begin something new.
class StartPage final : public QScrollArea {
    Q_OBJECT

public:
    StartPage(Workspace& workspace, ProgramChooser& chooser, LessonProgress progress);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;

private:
    void rebuild();
    QWidget* makeSide();
    int fittingColumns() const;

    Workspace& m_workspace;
    ProgramChooser& m_chooser;
    LessonProgress m_progress;
    int m_columns = 0;
};

} // namespace flowstep
