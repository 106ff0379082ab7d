#pragma once

#include "ui/presenter/rehearsal.h"

class QMenu;

namespace flowstep {

class Docks;
class GraphView;
class LessonGuide;

/// Makes bookmarks of what the window shows, lists them, and shows it again.
class BookmarkActions final : public QObject {
    Q_OBJECT

public:
    BookmarkActions(Workspace& workspace, Rehearsal& rehearsal, LessonGuide& guide, GraphView& view,
                    Docks& docks, QMenu& menu);

private:
    void askForName();
    void restore(const Bookmark& bookmark);
    void list(QMenu& menu);

    Workspace& m_workspace;
    Rehearsal& m_rehearsal;
    LessonGuide& m_guide;
    GraphView& m_view;
    Docks& m_docks;
};

} // namespace flowstep
