#include "engine/recording/breakpoint_match.h"

#include <algorithm>

namespace flowstep {
namespace {

using namespace event;

bool relates(double value, Relation relation, double bound) {
    switch (relation) {
    case Relation::Equal:
        return value == bound;
    case Relation::Unequal:
        return value != bound;
    case Relation::Less:
        return value < bound;
    case Relation::AtMost:
        return value <= bound;
    case Relation::Greater:
        return value > bound;
    default:
        return value >= bound;
    }
}

class Matcher {
public:
    Matcher(const Breakpoint& breakpoint, const State& state, const Structure& structure)
        : m_breakpoint(breakpoint), m_kind(breakpoint.kind), m_state(state),
          m_structure(structure) {}

    bool operator()(const auto& /*event*/) const { return false; }

    bool operator()(const StepEnded& step) const {
        return step.kind == StepKind::Line && m_breakpoint.condition.empty() &&
               isOnLine(m_breakpoint, step.line, m_structure);
    }

    /// A condition cannot be evaluated in the past, so it counts where it has stopped the program.
    bool operator()(const Stopped& stop) const {
        return stop.reason == StopReason::Breakpoint && !m_breakpoint.condition.empty() &&
               isOnLine(m_breakpoint, stop.line, m_structure);
    }

    bool operator()(const OpChanged& change) const {
        if (m_kind == BreakKind::Block)
            return change.state == OpState::Blocked;
        const bool isAboutOps =
            m_kind == BreakKind::Op || m_kind == BreakKind::Scope || m_kind == BreakKind::NonFinite;
        const bool hasFired = change.state == OpState::Done || change.state == OpState::Failed;
        const ThreadState* thread = isAboutOps && hasFired ? m_state.threadOf(change.run) : nullptr;
        if (!thread)
            return false;
        const NodeAdded& node = nodeOf(thread->run.session, change.node);
        // A constant infinity, as for a bound, is there on purpose.
        if (m_kind == BreakKind::NonFinite)
            return node.role != OpRole::Constant &&
                   std::ranges::any_of(change.outputs, &ValueSummary::hasNonFinite);
        const std::string& subject = m_breakpoint.subject;
        const bool isWithin = m_kind == BreakKind::Scope && node.name.starts_with(subject) &&
                              node.name[subject.size()] == '/';
        return (node.name == subject || isWithin) && meetsCondition(change.outputs);
    }

    bool operator()(const VariableWritten& write) const {
        if (m_kind == BreakKind::NonFinite)
            return write.value.hasNonFinite;
        return m_kind == BreakKind::Write &&
               nodeOf(write.session, write.variable).name == m_breakpoint.subject &&
               meetsCondition({&write.value, 1});
    }

    bool operator()(const ItemEnqueued& added) const {
        const QueueState& queue = m_state.queues[added.queue];
        return m_kind == BreakKind::QueueFull &&
               queue.items.size() == queue.opened.layout.capacity && isSubject(queue);
    }

    bool operator()(const ItemTaken& taken) const {
        const QueueState& queue = m_state.queues[taken.queue];
        return m_kind == BreakKind::QueueEmpty && queue.items.empty() && isSubject(queue);
    }

    bool operator()(const StageChanged& change) const {
        const QueueState& stage = m_state.queues[change.queue];
        return ((m_kind == BreakKind::QueueFull && change.size == stage.opened.layout.capacity) ||
                (m_kind == BreakKind::QueueEmpty && change.size == 0)) &&
               isSubject(stage);
    }

    bool operator()(const QueueClosed& closed) const {
        return m_kind == BreakKind::QueueClosed && isSubject(m_state.queues[closed.queue]);
    }

private:
    const NodeAdded& nodeOf(SessionId session, NodeId node) const {
        return m_structure.graphs.at(m_state.sessions.at(session).graph)
            .nodes.at(node)
            .front()
            .value;
    }

    bool isSubject(const QueueState& queue) const {
        return nodeOf(queue.opened.session, queue.opened.node).name == m_breakpoint.subject;
    }

    bool meetsCondition(std::span<const ValueSummary> values) const {
        if (m_breakpoint.relation == Relation::Any)
            return true;
        return std::ranges::any_of(values, [&](const ValueSummary& value) {
            if (!value.head.hasValue() || byteWidth(value.dtype) == 0)
                return false;
            // 0.1 must equal the float32 that was written as 0.1.
            const double bound =
                isFloating(value.dtype)
                    ? Tensor::scalar(m_breakpoint.bound).cast(value.dtype).toDouble()
                    : m_breakpoint.bound;
            if (const Statistics* all = value.statistics.get(); all != nullptr && all->hasRange())
                for (const double extreme : {all->least, all->greatest})
                    if (relates(extreme, m_breakpoint.relation, bound))
                        return true;
            const Tensor reals = value.head.cast(DType::Float64);
            return std::ranges::any_of(reals.values<double>(), [&](double real) {
                return relates(real, m_breakpoint.relation, bound);
            });
        });
    }

    const Breakpoint& m_breakpoint;
    BreakKind m_kind;
    const State& m_state;
    const Structure& m_structure;
};

} // namespace

bool hits(const Event& event, const Breakpoint& breakpoint, const State& state,
          const Structure& structure) {
    return breakpoint.isEnabled && std::visit(Matcher(breakpoint, state, structure), event);
}

bool isOnLine(const Breakpoint& breakpoint, SourceLine line, const Structure& structure) {
    return breakpoint.kind == BreakKind::Line && breakpoint.line == line.line && line.file >= 0 &&
           line.file < structure.files.size() &&
           structure.files[line.file].path == breakpoint.subject;
}

} // namespace flowstep
