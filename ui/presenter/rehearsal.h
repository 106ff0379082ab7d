#pragma once

#include "ui/documents/document_manager.h"

namespace flowstep {

/// The bookmarks of a run. A restart or a branch keeps them. Where the run in view has not come to
/// a bookmark in the same way, that is a detour, and the bookmark leads back to the rehearsed run.
class Rehearsal final : public QObject {
    Q_OBJECT

public:
    Rehearsal(Workspace& workspace, DocumentManager& documents, QWidget& window);

    const std::vector<Bookmark>& bookmarks() const { return m_rehearsed.bookmarks; }
    /// The bookmark at the cursor, if any.
    std::optional<int> present() const;
    bool isOnDetour() const;

    /// Replaces one at the same step. A detour becomes the rehearsed run.
    void add(Bookmark bookmark);
    void remove(int index);
    void goTo(int index);
    /// To the next one after the cursor, or the last before it.
    void walk(bool goesBack);
    /// To the bookmark that was visited last.
    void comeBack() { goTo(m_visited); }
    /// Runs the program of a recording again, as far as the cursor. It asks first.
    void goLive();

signals:

    /// The cursor is there, and the rest of the window should follow.
    void reached(const flowstep::Bookmark& bookmark);

private:
    void keep(RunSource* run);
    void addTo(RunSource& run);
    bool hasPassed(const RunSource& run, const Bookmark& bookmark) const;
    void publish();
    bool mayDrop();
    bool adoptRunInView();
    Launch liveLaunch() const;

    Workspace& m_workspace;

    DocumentManager& m_documents;
    QWidget& m_window;
    SavedRehearsal m_rehearsed;
    QPointer<RunSource> m_run; ///< The rehearsed one, while there are bookmarks.
    int m_visited = 0;
    bool m_savesAll = false; ///< Whether the latest save has all the bookmarks.
    bool m_isUnsaved = false;
};

} // namespace flowstep
