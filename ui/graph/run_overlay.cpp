#include "ui/graph/run_overlay.h"

#include "engine/recording/gradient_map.h"
#include "engine/recording/narrator.h"
#include "ui/layout/stages.h"
#include "ui/workspace/wording.h"

#include <array>

namespace flowstep {
namespace {

using namespace event;

/// Where runs or the ops of a folded scope differ, the more urgent state shows.
int urgencyOf(Mark mark) {
    constexpr std::array order{Mark::None,    Mark::Dead,  Mark::Done,  Mark::Waiting, Mark::Ready,
                               Mark::Blocked, Mark::Woken, Mark::Fired, Mark::Failed};
    return static_cast<int>(std::find(order.begin(), order.end(), mark) - order.begin());
}

Mark markOf(const OpStatus& status, bool isThisStep, bool isRunOver) {
    if (!status.state)
        return isRunOver ? Mark::None : Mark::Waiting;
    switch (*status.state) {
    case OpState::Ready:
        return isRunOver ? Mark::None : Mark::Ready;
    case OpState::Blocked:
        return isRunOver ? Mark::Failed : Mark::Blocked;
    case OpState::Woken:
        return isRunOver ? Mark::None : Mark::Woken;
    case OpState::Done:
        return isThisStep ? Mark::Fired : Mark::Done;
    case OpState::Dead:
        return Mark::Dead;
    default:
        return Mark::Failed;
    }
}

} // namespace

RunOverlay::RunOverlay(const Workspace& workspace, const Outline& outline)
    : m_workspace(workspace), m_moment(workspace.moment()), m_outline(outline),
      m_graph(outline.graph), m_nodes(outline.boxOfNode.size()) {
    addRun(workspace.thread());
    for (ThreadId thread = 0; thread < m_moment.state().threads.size(); ++thread)
        if (thread != workspace.thread() && m_moment.runOf(thread).isActive())
            addRun(thread);
    lightChanges();
    if (m_graph == workspace.graph()) {
        followFocus();
        addGradients();
    }
    // Runners that wait for good, and a run beside an excerpt, are no reason to fade the rest.
    const auto& stop = m_moment.state().stop;
    if ((stop && stop->reason == StopReason::Idle) ||
        (workspace.highlight() && workspace.highlight()->isolates))
        m_isRunOn = false;
}

void RunOverlay::addRun(ThreadId thread) {
    const RunState& run = m_moment.runOf(thread);
    const StepEnded& step = m_moment.state().lastStep;
    if (run.id == noId || run.session != m_workspace.session() ||
        m_moment.graphOf(run) != m_graph ||
        (!run.isActive() && run.graphSize != m_moment.nodeCount(m_graph)))
        return;
    const bool isOwn = thread == m_workspace.thread();
    m_isRunOn |= run.isActive() || run.id == step.run;
    const PlanMade& plan = m_moment.structure().plans[run.plan];
    const auto put = [&](NodeId node, Mark mark) {
        if (node >= m_nodes.size())
            return;
        NodeState& state = m_nodes[node];
        // Another thread's progress would blur that of the thread in view. Its waits do show.
        const bool isWait = mark == Mark::Blocked || mark == Mark::Woken || mark == Mark::Fired;
        if (mark == state.mark)
            ++state.threadCount;
        else if (state.mark == Mark::None ||
                 ((isOwn || isWait) && urgencyOf(mark) > urgencyOf(state.mark)))
            state = {mark, thread, 1, false, state.mayHaveNonFinite};
    };
    for (std::size_t place = 0; place < plan.nodes.size(); ++place) {
        const NodeId node = plan.nodes[place];
        const OpStatus& status = run.ops[place];
        put(node, markOf(status, run.id == step.run && node == step.node, !run.isActive()));
        if (node < m_nodes.size() &&
            std::ranges::any_of(status.outputs, &ValueSummary::hasNonFinite))
            m_nodes[node].mayHaveNonFinite = true;
    }
    for (const Port& fed : plan.feeds)
        put(fed.node, Mark::Done);
    if (run.id == step.run)
        m_focus = step.node;
}

void RunOverlay::light(NodeRef ref) {
    if (ref.graph != m_graph || ref.node < 0 || ref.node >= m_nodes.size())
        return;
    m_nodes[ref.node].isLit = true;
    if (m_moment.state().lastStep.node == noId)
        m_focus = ref.node;
}

void RunOverlay::lightChanges() {
    for (const auto* node : m_moment.happened<NodeAdded>())
        light(node->ref);
    for (const auto* binding : m_moment.happened<NameBound>())
        if (binding->kind != SubjectKind::Session)
            light({binding->graph, binding->id});
    for (const auto* reuse : m_moment.happened<VariableReused>())
        light(reuse->ref);
    for (const auto* block : m_moment.happened<ControlBlockEntered>())
        for (const NodeId node : block->dependencies)
            light({block->graph, node});
    for (const auto* write : m_moment.happened<VariableWritten>())
        if (write->session == m_workspace.session())
            light({m_graph, write->variable});
}

int RunOverlay::boxOf(NodeId node) const {
    return node >= 0 && node < m_nodes.size() ? m_outline.boxOfNode[node] : noId;
}

void RunOverlay::followFocus() {
    const Focus focus(m_workspace);
    if (boxOf(focus.op) == noId)
        return;
    m_isBackward = !focus.pass.empty();
    m_carriesGradient = focus.carriesGradient;
    // One box for the whole pass would only draw the eye away from the layer.
    const bool hidesOp =
        m_isBackward && (!focus.box.empty() ||
                         !m_outline.boxes[boxOf(focus.op)].path.starts_with(focus.pass + "/"));
    if (hidesOp && focus.subject != noId && m_nodes[focus.op].mark == Mark::Fired)
        m_nodes[focus.op].mark = Mark::Done;
    m_focus = hidesOp ? focus.subject : focus.op;
    if (!m_isBackward && focus.box.empty())
        return;
    m_layer = boxOf(focus.subject);
    for (int box = m_layer; box > 0; box = m_outline.boxes[box].parent)
        if (m_outline.boxes[box].path == focus.box)
            m_layer = box;
}

void RunOverlay::addGradients() {
    const RunState& run = m_moment.runOf(m_workspace.thread());
    if (run.id == noId || m_moment.graphOf(run) != m_graph ||
        run.session != m_workspace.session() ||
        (!run.isActive() && run.graphSize != m_moment.nodeCount(m_graph)))
        return;
    // Of several edges between two boxes, the largest tensor speaks for all.
    for (const GradientMap::Flow& flow : m_moment.structure().gradientsOf(m_graph)->flows()) {
        const ValueSummary* value = m_moment.valueIn(run, flow.value);
        if (value == nullptr || boxOf(flow.source.node) == boxOf(flow.consumer))
            continue;
        const ValueSummary*& shown = m_gradients[{boxOf(flow.source.node), boxOf(flow.consumer)}];
        if (shown == nullptr || value->shape.elementCount() > shown->shape.elementCount())
            shown = value;
    }
}

LinkGradient RunOverlay::gradientOf(const Link& link) const {
    const auto found = m_gradients.find({link.from, link.to});
    if (found == m_gradients.end() || link.kind != LinkKind::Data)
        return {};
    const ValueSummary& value = *found->second;
    const std::shared_ptr statistics = statisticsIn(value);
    const std::string text = value.shape.elementCount() == 1 ? briefText(value, 3)
                             : statistics != nullptr && value.hasNonFinite
                                 ? nonFiniteText(*statistics)
                                 : normText(value);
    const QString label = "∇ " + qt(text);
    return {link.count > 1 ? tr("%1, 1 of %2").arg(label).arg(link.count) : label,
            m_carriesGradient && link.to == m_layer, value};
}

int RunOverlay::focus() const {
    return m_layer != noId && boxOf(m_focus) != noId &&
                   (!m_isBackward || at(m_focus).mark != Mark::Fired)
               ? m_layer
               : boxOf(m_focus);
}

const RunOverlay::NodeState& RunOverlay::at(NodeId node) const {
    static const NodeState none;
    return node >= 0 && node < m_nodes.size() ? m_nodes[node] : none;
}

NodeId RunOverlay::leadingMember(const Box& box) const {
    NodeId leader = box.node;
    const bool isFolded = box.isFoldable;
    for (const NodeId member : box.members) {
        if (at(member).mark == Mark::None)
            continue;
        // A tucked constant that is merely ready says nothing about its op.
        const int urgency = urgencyOf(at(member).mark);
        if (urgency > urgencyOf(at(leader).mark) && (isFolded || urgency > urgencyOf(Mark::Ready)))
            leader = member;
    }
    // A dead op's own Switch has run, and that makes the op no less dead.
    return at(box.node).mark == Mark::Dead && at(leader).mark == Mark::Done ? box.node : leader;
}

BoxState RunOverlay::stateOf(const Box& box) const {
    BoxState state;
    const Selection& selection = m_workspace.selection();
    const bool isScopeChosen = selection.kind == Selection::Kind::Scope;
    state.isSelected = isScopeChosen && box.isFoldable && selection.scope == box.path;
    const bool isLayer = m_layer != noId && &box == &m_outline.boxes[m_layer];
    state.isLit = isLayer;
    state.isDifferentiated = isLayer && m_carriesGradient;
    if (box.isOpen)
        return state;
    const bool mayBeSelected = !isScopeChosen && selection.kind != Selection::Kind::None;
    for (const NodeId member : box.members) {
        state.isLit |= at(member).isLit;
        state.isSelected |= mayBeSelected && m_workspace.isSelected({m_graph, member});
    }
    const NodeId leader = leadingMember(box);
    state.mark = at(leader).mark;
    state.tag = tagOf(leader);
    if (state.tag.isEmpty() && box.kind == BoxKind::Op)
        state.tag = runnerTagOf(box.node);
    addWait(leader, state);
    const NodeAdded& node = m_moment.node({m_graph, box.node});
    if (box.kind == BoxKind::Variable) {
        addVariable(box, state);
    } else if (node.queue) {
        const QueueState* queue = m_moment.queue(m_workspace.session(), box.node);
        const auto& diagnosis = m_moment.state().diagnosis;
        state.queue.emplace(m_moment, *node.queue, queue);
        state.isRootOfHang = queue && diagnosis &&
                             std::count(diagnosis->rootQueues.begin(), diagnosis->rootQueues.end(),
                                        queue->opened.queue) > 0;
    } else {
        // A dataset's own op has fired long ago, but its stage is at work in each run.
        state.isOutside = m_isRunOn && state.mark == Mark::None && !isDatasetOp(node);
        addValue(shownMember(box, leader), state);
        return state;
    }
    // Variables and queues are always there: only what happens to them now is marked.
    if (urgencyOf(state.mark) <= urgencyOf(Mark::Ready))
        state.mark = Mark::None;
    return state;
}

void RunOverlay::addVariable(const Box& box, BoxState& state) const {
    if (const VariableState* variable = m_moment.variable(m_workspace.session(), box.node)) {
        state.value = ValueGlance({variable->value}, 6);
    } else if (const ValueSummary* stored = m_moment.checkpointValue({m_graph, box.node})) {
        state.value = ValueGlance({*stored}, 6);
        state.isInCheckpoint = true;
    }
    if (const int reuses = m_moment.reuseCount({m_graph, box.node}); reuses > 0)
        state.tag = reuseText(reuses);
}

/// A folded scope shows the first NaN or infinity that was made within it, or else what has just
/// fired.
NodeId RunOverlay::shownMember(const Box& box, NodeId leader) const {
    if (box.kind != BoxKind::Scope)
        return box.node;
    NodeId shown = at(leader).mark == Mark::Fired ? leader : box.node;
    StepNumber earliest = INT64_MAX;
    for (const NodeId member : box.members) {
        if (!at(member).mayHaveNonFinite)
            continue;
        const OpStatus* status = at(member).mark == Mark::Done || at(member).mark == Mark::Fired
                                     ? m_moment.statusIn(m_moment.runOf(at(member).thread), member)
                                     : nullptr;
        if (status != nullptr && status->changedAt < earliest &&
            std::ranges::any_of(status->outputs, &ValueSummary::hasNonFinite) &&
            m_moment.node({m_graph, member}).role != OpRole::Constant) {
            shown = member;
            earliest = status->changedAt;
        }
    }
    return shown;
}

void RunOverlay::addValue(NodeId shown, BoxState& state) const {
    const NodeAdded& node = m_moment.node({m_graph, shown});
    const RunState& run = m_moment.runOf(at(shown).thread);
    if (at(shown).mark == Mark::None || node.role == OpRole::Constant)
        return;
    std::vector<ValueSummary> values;
    for (int index = 0; index < node.outputs.size(); ++index)
        if (const ValueSummary* value = m_moment.valueIn(run, {shown, index});
            value && !isHandle(value->dtype) && (index == 0 || node.role != OpRole::Merge))
            values.push_back(m_moment.current(*value));
    state.value = ValueGlance(std::move(values));
}

void RunOverlay::addWait(NodeId node, BoxState& state) const {
    if (state.mark != Mark::Blocked && state.mark != Mark::Woken)
        return;
    const ThreadId thread = at(node).thread;
    const Actor actor{thread, m_moment.runOf(thread).id, node};
    state.tray = Tray(m_moment, actor);
    if (state.mark == Mark::Woken)
        state.need = tr("has all it needs");
    for (const auto& [queue, waiter] : m_moment.waitsOf(thread))
        if (waiter->actor == actor)
            state.need = plainText(needOf(*queue, *waiter));
}

QString RunOverlay::runnerTagOf(NodeId node) const {
    std::ptrdiff_t threads = 0;
    for (const auto& [since, runner] : m_moment.soFar(m_moment.graph(m_graph).runners))
        threads += std::ranges::count(runner.enqueueOps, node);
    return threads == 0 ? QString() : threads == 1 ? tr("runner") : tr("runner ×%1").arg(threads);
}

QString RunOverlay::tagOf(NodeId node) const {
    const NodeState& state = at(node);
    if (state.mark == Mark::None || state.mark == Mark::Waiting)
        return {};
    QString who = qt(m_moment.threadLabel(state.thread));
    if (state.threadCount > 1)
        who += QStringLiteral(" +%1").arg(state.threadCount - 1);
    if (state.mark == Mark::Blocked)
        return tr("%1 blocked").arg(who);
    if (state.mark == Mark::Woken)
        return tr("%1 wakes").arg(who);
    if (state.mark != Mark::Fired)
        return {};
    QStringList parts;
    if (m_moment.state().threads.size() > 1)
        parts << who;
    const OpStatus* status = m_moment.statusIn(m_moment.runOf(state.thread), node);
    if (status && status->iteration != noId)
        parts << tr("iteration %1").arg(status->iteration);
    return parts.join(", ");
}

Flow RunOverlay::flowOf(const Link& link) const {
    const NodeState& consumer = at(link.consumer);
    if (link.kind == LinkKind::Item && consumer.mark == Mark::Blocked)
        return Flow::Blocked;
    if (consumer.mark == Mark::Fired ||
        (link.kind == LinkKind::Item && consumer.mark == Mark::Woken))
        return Flow::Active;
    if (link.count > 1)
        return Flow::Idle;
    if (consumer.mark == Mark::Dead || at(link.source.node).mark == Mark::Dead)
        return Flow::Dead;
    const bool isOfDataset = isDatasetOp(m_moment.node({m_graph, link.source.node})) ||
                             isDatasetOp(m_moment.node({m_graph, link.consumer}));
    return m_isRunOn && consumer.mark == Mark::None && !isOfDataset ? Flow::Outside : Flow::Idle;
}

} // namespace flowstep
