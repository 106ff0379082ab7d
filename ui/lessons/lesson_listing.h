#pragma once

#include "ui/documents/document_manager.h"

class QAction;
class QMenu;

namespace flowstep {

class LessonGuide;
class ProgramPane;

/// Keeps the Markdown of a lesson out of the program pane, since it shows beside it, and the code
/// of the page in sight.
class LessonListing final : public QObject {
    Q_OBJECT

public:
    LessonListing(const Workspace& workspace, LessonGuide& guide, DocumentManager& documents,
                  ProgramPane& pane, QMenu& menu);

private:
    void apply();
    void showCodeOfPage();

    LessonGuide& m_guide;
    DocumentManager& m_documents;
    ProgramPane& m_pane;
    QAction* m_showsText;
    std::pair<int, bool> m_shownPage;
    bool m_isOutdated = true; ///< The hidden lines are those of an earlier run.
};

} // namespace flowstep
