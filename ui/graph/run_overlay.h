#pragma once

#include "ui/layout/outline.h"
#include "ui/theme/queue_picture.h"
#include "ui/workspace/focus.h"
#include "ui/workspace/workspace.h"

namespace flowstep {

/// How a box looks at one step.
struct BoxState {
    Mark mark = Mark::None;
    bool isOutside = false; ///< A run is on and does not need it, or a trace leaves it out.
    bool isLit = false;     ///< This step built, named, reused or wrote it.
    bool isDifferentiated = false;
    bool isTraced = false;
    bool isPointedAt = false;
    bool hasBreakpoint = false;
    bool isSelected = false;
    bool isRootOfHang = false;
    QString tag;                 ///< Who runs it, and in which iteration.
    ValueGlance value;           ///< What it gave, or what a variable holds.
    bool isInCheckpoint = false; ///< The variable has no value yet, and that is the checkpoint's.
    QString need;                ///< What it lacks, while it is blocked.
    Tray tray;                   ///< What a dequeue holds while it waits.
    std::optional<QueuePicture> queue;
    QString flag; ///< What a highlight or the user's choices say of it, such as "added" or "fetch".
    Tone flagTone = Tone::Text;

    bool operator==(const BoxState&) const = default;
};

enum class Flow : std::uint8_t {
    Idle,
    Outside,
    Active, ///< The op of this step used it.
    Blocked,
    Dead,
};

/// What has flowed back along a link in the run in view.
struct LinkGradient {
    QString text;       ///< Its value or its norm. Empty if there is none.
    bool isNew = false; ///< It comes out of the box that is lit.
    ValueSummary value;
};

/// Lays the runs of all threads over an outline. Lives for one step.
class RunOverlay {
    Q_DECLARE_TR_FUNCTIONS(RunOverlay)

public:
    RunOverlay(const Workspace& workspace, const Outline& outline);

    BoxState stateOf(const Box& box) const;
    Flow flowOf(const Link& link) const;
    LinkGradient gradientOf(const Link& link) const;
    /// The box of the outline that the eye should be on, or `noId`.
    int focus() const;

private:
    struct NodeState {
        Mark mark = Mark::None;
        ThreadId thread = noId; ///< Whose run gave the mark.
        int threadCount = 0;    ///< How many runs have it in that state.
        bool isLit = false;
        bool mayHaveNonFinite = false; ///< In any of the runs.
    };

    void addRun(ThreadId thread);
    void light(NodeRef ref);
    void lightChanges();
    void followFocus();
    void addGradients();
    int boxOf(NodeId node) const;
    const NodeState& at(NodeId node) const;
    NodeId leadingMember(const Box& box) const;
    NodeId shownMember(const Box& box, NodeId leader) const;
    void addValue(NodeId shown, BoxState& state) const;
    void addWait(NodeId node, BoxState& state) const;
    QString tagOf(NodeId node) const;
    QString runnerTagOf(NodeId node) const;
    void addVariable(const Box& box, BoxState& state) const;

    const Workspace& m_workspace;
    const Moment& m_moment;
    const Outline& m_outline;
    GraphId m_graph;
    std::vector<NodeState> m_nodes;
    bool m_isRunOn = false;
    NodeId m_focus = noId;
    int m_layer = noId; ///< The box that is being differentiated, or stepped over.
    bool m_isBackward = false;
    bool m_carriesGradient = false;
    std::map<std::pair<int, int>, const ValueSummary*> m_gradients; ///< By the boxes of an edge.
};

} // namespace flowstep
