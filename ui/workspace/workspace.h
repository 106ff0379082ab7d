#pragma once

#include "ui/layout/hierarchy.h"
#include "ui/source/cursor.h"
#include "ui/source/recording_saver.h"
#include "ui/theme/theme.h"
#include "ui/workspace/debug_options.h"
#include "ui/workspace/other_runs.h"
#include "ui/workspace/run_setup.h"
#include "ui/workspace/selection.h"
#include "ui/workspace/update_queue.h"
#include "ui/workspace/view_options.h"

namespace flowstep {

class LiveRun;

/// Up to so many ops, every thread is stepped and every op and edge is drawn.
inline constexpr int opsOfSmallProgram = 100;

/// What the window is being used for.
enum class Mode : std::uint8_t { StartPage, Debugging, Building, Presenting };

/// Whatever holds edits that a run must use in the place of the file on disk.
class UnsavedEdits {
public:
    virtual ~UnsavedEdits() = default;
    /// Makes a launch use them. The last run is still there.
    virtual void applyTo(Launch& launch) = 0;
    /// Puts a text into a file that lasts as long as the window, and gives its path.
    virtual QString keepText(const QByteArray& text) = 0;
    /// Whether there was an edit after the last launch.
    virtual bool areNewerThanRun() const = 0;
};

/// What the panes share: the run, the cursor, and what the user has chosen. A change takes effect
/// at once, and the panes hear of it in the next flush; see `UpdateQueue`.
class Workspace final : public QObject {
    Q_OBJECT

public:
    Workspace(QString workerExecutable, std::size_t memoryBudget);
    ~Workspace() override;

    /// Calls `show` in each flush that has one of the wanted changes, unless `owner` is in a hidden
    /// pane. It must change nothing here. Like a slot, it may be a member function of `owner`, and
    /// may leave out the last of its parameters `(const Workspace&, Changes)`.
    template <class Owner, class Show>
    void onFlush(Owner* owner, Changes wanted, Show show) const {
        if constexpr (std::is_member_function_pointer_v<Show>)
            onFlush(owner, wanted, std::bind_front(show, owner));
        else if constexpr (std::is_invocable_v<Show, const Workspace&, Changes>)
            m_updates.addViewer(owner, wanted, std::bind_front(show, std::cref(*this)));
        else if constexpr (std::is_invocable_v<Show, const Workspace&>)
            m_updates.addViewer(owner, wanted, [=, this](Changes) { show(*this); });
        else
            m_updates.addViewer(owner, wanted, [=](Changes) { show(); });
    }
    /// For whatever acts on a change, as by seeking or by moving panes.
    void afterFlush(QObject* owner, Changes wanted, UpdateQueue::Listener react) {
        m_updates.addReactor(owner, wanted, std::move(react));
    }
    UpdateQueue& updates() { return m_updates; }

    const QString& workerExecutable() const { return m_means.workerExecutable; }
    /// Another after each load, so do not keep it.
    RunSource& source() { return *m_source; }
    const RunSource& source() const { return *m_source; }
    /// The source, if that is a worker, and else null.
    LiveRun* liveRun();
    const LiveRun* liveRun() const;
    Cursor& cursor() { return m_cursor; }
    const Cursor& cursor() const { return m_cursor; }
    RecordingSaver& saver() { return m_saver; }
    const Launch& launch() const { return m_source->launch(); }
    /// The open file. After Save As, the run in view may still be of its earlier name.
    const QString& filePath() const { return m_filePath; }
    void setFilePath(const QString& path);
    const Recording& recording() const { return m_source->recording(); }
    const Moment& moment() const { return m_cursor.moment(); }

    /// Null if nothing can be edited.
    void setUnsavedEdits(UnsavedEdits* edits) { m_edits = edits; }
    /// Starts afresh, before the first step.
    void load(Launch launch);
    void restart() { load(launch()); }
    /// Restarts a run that has taken no step yet, if its text was edited since.
    void takeUpEdits();
    /// Runs the recorded program again as far as the cursor, out of sight. Once that has caught up
    /// it comes into view, and gets the order.
    void branch(Launch launch, std::optional<command::GiveOrder> order = {});
    /// The branch that is on its way, or null. One that has gone astray stays here until the cursor
    /// moves, and then among the other runs.
    LiveRun* replay() const { return m_replay; }
    const OtherRuns& otherRuns() const { return m_otherRuns; }
    /// Puts one of those, or the replay, in view. The selection and the panes stay.
    void showRun(RunSource& run);
    /// Stops the cursor and the run, and gives up a replay.
    void pause();
    /// Moves the cursor on. A first step is one of the text as it is now.
    void go(const Move& move);
    /// Moves the cursor to where something happened, with that selected.
    void travelTo(StepNumber step, Selection selection = {});
    /// Gives an order about the graph and the session in view, and goes on as far as the stride
    /// says. At an earlier step it only emits `branchWanted`.
    void give(Order order, std::optional<Stride> stride = Stride::Run);
    const std::vector<Breakpoint>& breakpoints() const { return m_source->breakpoints(); }
    void setBreakpoints(std::vector<Breakpoint> breakpoints);

    Mode mode() const { return m_mode; }
    /// The mode, or on the start page the one that it covers.
    Mode workMode() const { return m_workMode; }
    void setMode(Mode mode);
    const Theme& theme() const { return m_theme; }
    void setTheme(const Theme& theme);

    const Selection& selection() const { return m_selection; }
    void select(Selection selection);
    /// Selects it, and unfolds the graph as far as is needed to see it.
    void reveal(Selection selection);
    /// Whether the node is selected, or was built by the selected line, or lies in the selected
    /// scope, or is where the selected thread waits.
    bool isSelected(NodeRef node) const;
    std::vector<NodeId> selectedNodes() const;
    NodeRef firstSelectedNode() const;
    SourceLine selectedLine() const;

    // These follow the current step, unless the user has chosen otherwise since.
    GraphId graph() const;
    SessionId session() const;
    ThreadId thread() const;
    void switchTo(GraphId graph, SessionId session);
    /// Of that graph, at this step.
    const GraphIndex& index() const;
    const Model& model() const;
    /// All of its boxes. A file or a large program is drawn as its model, if it has one.
    const std::shared_ptr<const Hierarchy>& hierarchy() const;

    const ViewOptions& viewOptions() const { return m_viewOptions; }
    template <class T>
    void setViewOption(T ViewOptions::*part, std::type_identity_t<T> value) {
        m_viewOptions.*part = std::move(value);
        m_updates.post(Change::View);
    }
    const DebugOptions& debugOptions() const { return m_debugOptions; }
    template <class T>
    void setDebugOption(T DebugOptions::*part, std::type_identity_t<T> value) {
        m_debugOptions.*part = std::move(value);
        m_cursor.stopsAtErrors = m_debugOptions.stopsAtErrors && !m_debugOptions.isLesson;
        m_updates.post(Change::View);
    }
    /// Null unless there is one for the graph in view.
    const Highlight* highlight() const;
    const RunSetup& runSetup() const { return m_runSetup; }
    void setRunSetup(RunSetup setup);

signals:
    // These cannot wait for a flush. They are for state that is kept with a run or a file, and
    // their receivers must not load.
    /// A worker is about to start, in view or not.
    void runMade(flowstep::LiveRun& run);
    /// Another run is in view, for whatever reason.
    void runReplaced();
    /// Follows that for a file that is opened or restarted. The new source has not started yet.
    void loaded();
    void filePathSet();
    void breakpointsSet();

    /// The worker's answer. That of an earlier run is dropped.
    void graphSaved(const QString& path, const QString& error);

    // What the user has asked for in one pane, and another part of the window does.
    void branchWanted(const flowstep::command::GiveOrder& order);
    void revealWanted();
    /// The Program pane has a tab for that file, so its breakpoints are to be listed.
    void moduleListed(const QString& path);
    /// The user has right-clicked the selection.
    void menuWanted();
    /// The selected op, which is ready, is to be the next to fire.
    void fireWanted();
    /// The user is to be asked for an item of that queue, and the program is then to go on.
    void itemWanted(flowstep::NodeRef queue);
    /// The program is to run in that interpreter from now on.
    void pythonChosen(const QString& python);
    void valueViewWanted();
    /// That pane is to come to the front, or to close.
    void paneWanted(QWidget* pane);
    void paneDismissed(QWidget* pane);

private:
    RunSource* makeSource(Launch launch);
    void attach(RunSource& source);
    void followReplay();
    void endReplay();
    void prepareValues();

    RunSource::Means m_means;
    mutable UpdateQueue m_updates;
    RecordingSaver m_saver;
    QString m_filePath;
    RunSource* m_source;
    Cursor m_cursor;
    OtherRuns m_otherRuns;
    LiveRun* m_replay = nullptr;
    int m_branchCount = 0;
    QTimer m_replayProgress{this};
    QTimer m_rest{this};
    UnsavedEdits* m_edits = nullptr;

    Mode m_mode = Mode::Debugging;
    Mode m_workMode = Mode::Debugging;
    Theme m_theme;
    Selection m_selection;
    struct Choice {
        StepNumber step;
        GraphId graph;
        SessionId session;
    };
    std::optional<Choice> m_choice;
    ViewOptions m_viewOptions;
    DebugOptions m_debugOptions;
    EventNumber m_shownEvents = 0;
    RunSetup m_runSetup;
    mutable std::optional<GraphIndex> m_index;
    mutable EventNumber m_indexedAt = 0;
    mutable std::shared_ptr<const Model> m_model;
    mutable std::shared_ptr<const Hierarchy> m_hierarchy;
};

} // namespace flowstep
