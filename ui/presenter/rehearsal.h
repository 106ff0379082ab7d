#pragma once

#include "ui/documents/document_manager.h"

namespace flowstep {

/// The bookmarks of a run. When the run is replaced by a restart or a branch, that is a detour, and
/// the rehearsed run is kept aside as a recording to return to.
class Rehearsal final : public QObject {
    Q_OBJECT

public:
    Rehearsal(Workspace& workspace, DocumentManager& documents, QWidget& window);

    const std::vector<Bookmark>& bookmarks() const { return m_rehearsed.bookmarks; }
    /// The bookmark at the cursor, if any.
    std::optional<int> present() const;
    bool isOnDetour() const { return !m_keptPath.isEmpty(); }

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
    void keepAside();
    void publish();
    void arrive();
    bool mayDrop();
    bool adoptDetour();
    Launch liveLaunch() const;

    Workspace& m_workspace;

    DocumentManager& m_documents;
    QWidget& m_window;
    SavedRehearsal m_rehearsed;
    QString m_source;   ///< The file that was opened.
    QString m_keptPath; ///< Of the rehearsed run, during a detour.
    int m_visited = 0;
    int m_detours = 0;
    bool m_isReturning = false;
    bool m_isUnsaved = false;
};

} // namespace flowstep
