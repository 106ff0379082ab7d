#pragma once

#include "ui/lessons/lesson_guide.h"

#include <QWidget>

class QLabel;
class QMenu;
class QPushButton;
class QTextBrowser;

namespace flowstep {

/// The page of the lesson, with the controls that turn it.
class LessonPane final : public QWidget {
    Q_OBJECT

public:
    LessonPane(Workspace& workspace, LessonGuide& guide);

    void addEntriesTo(QMenu& menu);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void write();
    void follow(const QUrl& link);

    Workspace& m_workspace;
    LessonGuide& m_guide;
    QTextBrowser* m_text;
    QLabel* m_position;
    QPushButton* m_back;
    QPushButton* m_again;
    QPushButton* m_next;
    QString m_shown;
};

} // namespace flowstep
