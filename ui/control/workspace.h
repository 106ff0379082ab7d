#pragma once

#include "ui/control/debugger.h"
#include "ui/control/run_setup.h"
#include "ui/control/view_options.h"
#include "ui/theme/theme.h"

namespace flowstep {

/// The one thing that the user has picked, in whichever pane. Variables and queues are nodes.
struct Selection {
    enum class Kind : std::uint8_t { None, Line, Node, Scope, Thread };

    Kind kind = Kind::None;
    SourceLine line;
    NodeRef node;
    std::string scope;
    ThreadId thread = noId;
    /// Sorted. For a family or a page, whose nodes have no name in common.
    std::vector<NodeId> members;

    static Selection ofLine(SourceLine line) { return {.kind = Kind::Line, .line = line}; }
    static Selection ofNode(NodeRef node) { return {.kind = Kind::Node, .node = node}; }
    static Selection ofScope(std::string path) {
        return {.kind = Kind::Scope, .scope = std::move(path)};
    }
    static Selection ofThread(ThreadId thread) { return {.kind = Kind::Thread, .thread = thread}; }

    /// Rich text that selects this when clicked. `text` is plain.
    QString link(const QString& text) const;
    /// The selection behind the address of such a link.
    static Selection fromAddress(const QString& address);

    bool operator==(const Selection&) const = default;
};

/// What the panes share: the debugger, the theme, and what the user has chosen.
class Workspace final : public QObject {
    Q_OBJECT

public:
    Workspace(const QString& workerExecutable, std::size_t memoryBudget);

    Debugger& debugger() { return m_debugger; }
    const Debugger& debugger() const { return m_debugger; }
    const Moment& moment() const { return m_debugger.moment(); }

    const Theme& theme() const { return m_theme; }
    void setTheme(const Theme& theme);

    const Selection& selection() const { return m_selection; }
    void select(Selection selection);
    /// Whether the node is selected, or was built by the selected line, or lies in the selected
    /// scope, or is where the selected thread waits.
    bool isSelected(NodeRef node) const;
    /// Selects it, and unfolds the graph as far as is needed to see it.
    void reveal(Selection selection);
    /// Moves the cursor to where something happened, with that selected.
    void travelTo(StepNumber step, Selection selection = {});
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

    const ViewOptions& viewOptions() const { return m_viewOptions; }
    template <class T>
    void setViewOption(T ViewOptions::*part, std::type_identity_t<T> value) {
        m_viewOptions.*part = std::move(value);
        emit changed();
    }
    /// Null unless there is one for the graph in view.
    const Highlight* highlight() const;
    /// Gives an order about the graph and the session in view.
    void give(Order order, std::optional<Stride> stride = Stride::Run);
    const RunSetup& runSetup() const { return m_runSetup; }
    void setRunSetup(RunSetup setup);

signals:
    /// Anything above has changed. The other signals come first.
    void changed();
    void selectionChanged();
    void revealWanted();
    /// The user has right-clicked the selection.
    void menuWanted();
    /// The user has asked that the selected op, which is ready, be the next to fire.
    void fireWanted();
    void valueViewWanted();
    void themeChanged();

private:
    Debugger m_debugger;
    Theme m_theme;
    Selection m_selection;
    struct Choice {
        StepNumber step;
        GraphId graph;
        SessionId session;
    };
    std::optional<Choice> m_choice;
    ViewOptions m_viewOptions;
    RunSetup m_runSetup;
    QString m_path;
    mutable std::optional<GraphIndex> m_index;
    mutable EventNumber m_indexedAt = 0;
};

/// The catalogue's sentences as rich text, with what fills their blanks in bold.
QString richText(const std::vector<Message>& messages);
QString plainText(const Message& message);
/// What the engine says of a type of op or of its family, in the window's language.
QString explanationText(std::string_view english);
QString reuseText(int count);
/// Rich text that goes to a step when clicked.
QString stepLink(StepNumber step);
/// With the digits grouped.
QString countText(std::int64_t count);
/// Such as "line 12", or "helpers.py, line 3" outside the program's own file.
QString lineText(const Moment& moment, SourceLine line);

} // namespace flowstep
