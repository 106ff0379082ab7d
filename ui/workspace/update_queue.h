#pragma once

#include <QObject>
#include <QPointer>

#include <functional>
#include <list>

namespace flowstep {

/// What has changed in the workspace.
enum class Change : std::uint16_t {
    Run = 1 << 0,    ///< Another run is in view. All but the theme is new too.
    Cursor = 1 << 1, ///< The step, the recording, or the status of the run.
    Selection = 1 << 2,
    View = 1 << 3,     ///< The view options, the graph in view, the fetches, the breakpoints or the
                       ///< bookmarks.
    Lesson = 1 << 4,   ///< The page, or how far the run has come on it.
    Document = 1 << 5, ///< The text or the sketch that the user edits.
    Mode = 1 << 6,
    Theme = 1 << 7,
    /// With `Run`: a file was opened, or the run began again. Otherwise it is only a branch.
    Start = 1 << 8,
    /// What most panes show.
    Content = Run | Cursor | Selection | View | Theme,
    Any = Content | Lesson | Document | Mode | Start,
};
Q_DECLARE_FLAGS(Changes, Change)

/// Gathers changes, and tells the window of them in one posted flush. So no pane is drawn twice for
/// one event, and nothing runs beneath the code that made the change.
///
/// A flush first calls the viewers, which only show, and then the reactors, which may act. A viewer
/// in a hidden pane is not called, and catches up when the pane is shown. A flush that is due comes
/// before the next key or click, so that input never meets an outdated pane or menu.
class UpdateQueue final : public QObject {
public:
    using Listener = std::function<void(Changes)>;

    UpdateQueue();

    // A listener lasts as long as its owner. At its first call, everything counts as changed.
    /// If `owner` is a widget, the viewer rests while that widget's parent is out of sight. The
    /// widget itself may be hidden, as some hide while they have nothing to say.
    void addViewer(QObject* owner, Changes wanted, Listener show);
    void addReactor(QObject* owner, Changes wanted, Listener react);

    /// A change from within a viewer or a paint event is a bug, and is reported as critical.
    void post(Changes changes);
    bool isPending() const { return m_isPending; }
    /// Does now what is posted, with all that follows from it.
    void flushNow();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Subscription {
        QPointer<QObject> owner;
        Changes wanted;
        Changes unseen;
        Listener call;
    };

    void schedule();
    void flush();

    std::list<Subscription> m_viewers;
    std::list<Subscription> m_reactors;
    QPointer<QWidget> m_lastPainted;
    bool m_isPending = false;
    bool m_isShowing = false;
    int m_depth = 0; ///< Of flushes, which nest when a reactor opens a dialog.
};

} // namespace flowstep

// Inside the namespace, these would hide the operators that combine Qt's keys.
Q_DECLARE_OPERATORS_FOR_FLAGS(flowstep::Changes)
