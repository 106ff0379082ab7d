#pragma once

#include "ui/documents/desk.h"

class QAction;
class QMenu;

namespace flowstep {

class Guide;
class ProgramPane;

/// Keeps the Markdown of a lesson out of the program pane, since it shows beside it, and the code
/// of the page in sight.
class LessonListing final : public QObject {
    Q_OBJECT

public:
    LessonListing(Guide& guide, Desk& desk, ProgramPane& pane, QMenu& menu);

private:
    void apply();
    void showCodeOfPage();

    Guide& m_guide;
    Desk& m_desk;
    ProgramPane& m_pane;
    QAction* m_showsText;
    std::pair<int, bool> m_shownPage;
};

} // namespace flowstep
