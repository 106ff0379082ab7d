#pragma once

#include "ui/lessons/lesson_guide.h"

#include <QWidget>

class QLabel;
class QMenu;
class QPushButton;
class QTextBrowser;

namespace flowstep {

class DocumentManager;

/// The page of the lesson, with the controls that turn it.
class LessonPane final : public QWidget {
    Q_OBJECT

public:
    LessonPane(Workspace& workspace, DocumentManager& documents, LessonGuide& guide);

    void addEntriesTo(QMenu& menu);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void write();
    void bringBackOriginal();
    void follow(const QUrl& link);

    Workspace& m_workspace;
    DocumentManager& m_documents;
    LessonGuide& m_guide;
    QTextBrowser* m_text;
    QLabel* m_position;
    QPushButton* m_back;
    QPushButton* m_again;
    QPushButton* m_next;
    QPushButton* m_nextLesson;
    QString m_shown;
};

} // namespace flowstep
