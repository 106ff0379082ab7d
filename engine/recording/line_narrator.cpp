#include "engine/recording/phrases.h"

#include <absl/strings/ascii.h>

namespace flowstep {
namespace {

using namespace event;

std::size_t indentOf(std::string_view line) {
    return line.find_first_not_of(" \t");
}

/// Tells what a line of the program did. A line may do several things; the chief ones are told.
class LineNarrator {
public:
    explicit LineNarrator(const Moment& moment)
        : m_moment(moment), m_step(moment.state().lastStep),
          m_thread(moment.threadLabel(m_step.thread)), m_built(moment.happened<NodeAdded>()) {}

    Sentences tell() {
        for (const auto* remark : m_moment.happened<Remarked>())
            if (remark->message.id == "order.evaluated")
                return {remark->message};
        tellBlocks();
        tellReuse();
        if (m_step.run == noId)
            tellBuilding();
        tellSessions();
        tellThreads();
        tellOutput();
        tellRun();
        tellWait();
        for (const auto* remark : m_moment.happened<Remarked>())
            m_sentences.push_back(remark->message);
        if (m_sentences.empty())
            tellNames();
        for (const auto* item : m_moment.happened<Collected>())
            if (m_sentences.empty())
                say("collection.adds", m_moment.nameOf(item->ref), item->key);
        return std::move(m_sentences);
    }

private:
    template <class... Arguments>
    void say(MessageId<sizeof...(Arguments)> id, const Arguments&... arguments) {
        m_sentences.push_back(makeMessage(id, arguments...));
    }
    std::string namesOf(GraphId graph, const std::vector<NodeId>& nodes) const {
        return listText(nodes, [&](NodeId node) { return m_moment.nameOf({graph, node}); });
    }
    /// The name that this line gave to a node, or else what it was called before.
    std::string newNameOf(NodeRef ref) const {
        for (const auto* binding : m_moment.happened<NameBound>())
            if (NodeRef{binding->graph, binding->id} == ref)
                return binding->name;
        return m_moment.nameOf(ref);
    }

    void tellBlocks() {
        for (const auto* scope : m_moment.happened<ScopeEntered>())
            tellScope(*scope);
        for (const auto* scope : m_moment.happened<ReuseTurnedOn>())
            scope->path.empty() ? say("scope.root_reuse_on") : say("scope.reuse_on", scope->path);
        for (const auto* block : m_moment.happened<ControlBlockEntered>())
            block->dependencies.empty()
                ? say("control.clears")
                : say("control.opens", namesOf(block->graph, block->dependencies));
    }

    void tellScope(const ScopeEntered& scope) {
        if (scope.path.empty())
            say("scope.root");
        else if (!scope.isVariableScope)
            say("scope.name", scope.path);
        else if (scope.reuse == Reuse::Yes)
            say("scope.reusing", scope.path);
        else if (scope.reuse == Reuse::No)
            say("scope.variable", scope.path);
        else
            say("scope.auto", scope.path);
    }

    void tellReuse() {
        const auto reuses = m_moment.happened<VariableReused>();
        if (reuses.empty())
            return;
        const std::string names =
            listText(reuses, [&](const auto* reuse) { return m_moment.node(reuse->ref).name; });
        if (reuses.size() == 1 && newNameOf(reuses[0]->ref) != names)
            say("variable.reused.named", names, newNameOf(reuses[0]->ref));
        else if (reuses.size() == 1)
            say("variable.reused.one", names);
        else
            say("variable.reused.many", names);
    }

    void tellBuilding() {
        const auto variables = m_moment.happened<VariableCreated>();
        const auto runners = m_moment.happened<RunnerCreated>();
        const auto queue = std::find_if(m_built.begin(), m_built.end(), [](const NodeAdded* node) {
            return node->role == OpRole::Queue;
        });
        if (!variables.empty())
            tellVariables(variables);
        if (queue != m_built.end())
            tellQueue(**queue);
        for (const auto* runner : runners)
            tellRunner(*runner);
        const NodeAdded* named = namedNewOp();
        const bool isTold = !variables.empty() || !runners.empty() || queue != m_built.end();
        if (named || (!isTold && !m_built.empty()))
            tellOp(named ? *named : *m_built.back());
    }

    void tellRunner(const RunnerCreated& runner) {
        const std::string queue = m_moment.nameOf(runner.queue);
        const std::size_t count = runner.enqueueOps.size();
        if (count == 1)
            say("runner.made.one", queue, count,
                m_moment.nameOf({runner.queue.graph, runner.enqueueOps[0]}));
        else
            say("runner.made.many", queue, count);
    }

    const NodeAdded* namedNewOp() const {
        for (auto node = m_built.rbegin(); node != m_built.rend(); ++node)
            if (!m_moment.bindingsOf((*node)->ref).empty() && (*node)->role != OpRole::Queue &&
                (*node)->role != OpRole::Variable)
                return *node;
        return nullptr;
    }

    void tellVariables(const std::vector<const VariableCreated*>& variables) {
        const std::string names = listText(
            variables, [&](const auto* variable) { return m_moment.node(variable->ref).name; });
        const std::string pythonName = m_moment.nameOf(variables[0]->ref);
        if (variables.size() > 1)
            say("variable.made.many", variables.size(), names);
        else if (pythonName == names)
            say("variable.made.one", names);
        else
            say("variable.made.as", pythonName, names);
    }

    void tellQueue(const NodeAdded& node) {
        const QueueLayout& layout = *node.queue;
        const std::string name = m_moment.nameOf(node.ref);
        const std::string capacity = layout.capacity < 0 ? "∞" : std::to_string(layout.capacity);
        if (layout.kind == QueueKind::RandomShuffle)
            say("queue.made.shuffle", name, capacity, layout.minAfterDequeue);
        else if (layout.kind == QueueKind::Priority)
            say("queue.made.priority", name, capacity);
        else if (layout.kind == QueueKind::Accumulator)
            say("queue.made.accumulator", name);
        else if (layout.kind == QueueKind::Barrier)
            say("queue.made.barrier", name);
        else
            say("queue.made.fifo", name, capacity);
    }

    std::string inputText(GraphId graph, Port port) const {
        const NodeAdded& source = m_moment.node({graph, port.node});
        const bool isLiteral =
            source.constant.hasValue() && m_moment.bindingsOf(source.ref).empty();
        return isLiteral ? briefText(source.constant) : m_moment.nameOf(graph, port);
    }

    /// TensorFlow may hang an op's control edge on a constant that was made for it.
    std::vector<NodeId> controlInputsOf(const NodeAdded& node) const {
        std::vector<NodeId> controls = node.controlInputs;
        for (const Port& input : node.inputs) {
            const NodeAdded& source = m_moment.node({node.ref.graph, input.node});
            if (controls.empty() && source.role == OpRole::Constant)
                controls = source.controlInputs;
        }
        return controls;
    }

    void tellOp(const NodeAdded& node) {
        const GraphId graph = node.ref.graph;
        const std::string name = m_moment.nameOf(node.ref);
        const std::string inputs =
            listText(node.inputs, [&](Port port) { return inputText(graph, port); });
        const std::string first = node.inputs.empty() ? "" : inputText(graph, node.inputs[0]);
        const std::string controls = namesOf(graph, controlInputsOf(node));
        if (node.role == OpRole::NoOp && !controls.empty())
            return say("build.group", name, controls);
        if (node.role == OpRole::Constant)
            say("build.constant", name, briefText(node.constant));
        else if (node.role == OpRole::Placeholder)
            say("build.placeholder", name);
        else if (node.role == OpRole::Enqueue && node.inputs.size() > 1)
            say("build.enqueue", name, first, inputText(graph, node.inputs[1]));
        else if (node.role == OpRole::Dequeue)
            say("build.dequeue", name, first);
        else if (node.role == OpRole::Write)
            say("build.write", name, first, node.type);
        else if (m_built.size() > node.inputs.size() + 2)
            say("build.many", name, m_built.size());
        else
            say("build.op", name, node.type + "(" + inputs + ")");
        if (!controls.empty())
            say("build.control", name, controls);
    }

    void tellSessions() {
        if (!m_moment.happened<SessionOpened>().empty())
            say("session.opens");
        if (!m_moment.happened<SessionClosed>().empty())
            say("session.closes");
    }

    void tellThreads() {
        auto started = m_moment.happened<ThreadStarted>();
        std::erase_if(started, [](const auto* thread) {
            return thread->thread == mainThreadId || thread->kind >= ThreadKind::Hand;
        });
        const std::string labels = listText(started, [](const auto* each) { return each->label; });
        if (started.size() == 1)
            say("thread.starts.one", m_thread, labels);
        else if (!started.empty())
            say("thread.starts.many", m_thread, labels, started.size());
        for (const auto* binding : m_moment.happened<NameBound>())
            if (binding->kind == SubjectKind::Coordinator &&
                !m_moment.happened<CoordinatorChanged>().empty())
                return say("coordinator.made", binding->name);
        for (const auto* change : m_moment.happened<CoordinatorChanged>())
            if (change->stoppedBy == m_step.thread && change->awaited.empty() &&
                m_moment.sourceText(m_step.line).find("join") == std::string_view::npos)
                return say("coordinator.stops", m_thread);
    }

    void tellOutput() {
        constexpr std::size_t mostBytes = 90;
        std::string all;
        for (const auto* piece : m_moment.happened<Printed>())
            all += piece->text;
        std::string text(absl::StripAsciiWhitespace(all));
        std::size_t end = std::min(text.find('\n'), mostBytes);
        while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) // Inside a character.
            --end;
        if (end < text.size())
            text = text.substr(0, end) + "…";
        if (!text.empty())
            say("print.text", m_thread, text);
        else if (!all.empty())
            say("print.blank", m_thread);
        if (!m_moment.happened<FigureDrawn>().empty())
            say("print.figure", m_thread);
    }

    void tellRun() {
        const RunState& run = m_moment.runOf(m_step.thread);
        if (m_step.run == noId || run.id != m_step.run)
            return;
        // Under a schedule, the end of a run is a step of its own.
        if (run.end && m_moment.happened<RunBegan>().empty())
            return;
        const PlanMade& plan = m_moment.structure().plans[run.plan];
        std::vector<std::string> wanted;
        wanted.reserve(plan.fetches.size() + plan.targets.size());
        for (const Port& port : plan.fetches)
            wanted.push_back(m_moment.nameOf(plan.graph, port));
        for (const NodeId node : plan.targets)
            wanted.push_back(m_moment.nameOf({plan.graph, node}));
        say("run.begins", m_thread, listText(wanted), plan.nodes.size(),
            m_moment.nodeCount(plan.graph));
        if (!plan.feeds.empty())
            say("run.feeds", listText(plan.feeds, [&](Port port) {
                    const ValueSummary* value = m_moment.valueIn(run, port);
                    return m_moment.nameOf(plan.graph, port) + " = " +
                           (value ? briefText(*value) : "?");
                }));
    }

    void tellWait() {
        const ThreadChanged* last = nullptr;
        for (const auto* change : m_moment.happened<ThreadChanged>())
            if (change->thread == m_step.thread)
                last = change;
        switch (last ? last->activity : Activity::Ready) {
        case Activity::Sleeping:
            return say("wait.sleep", m_thread,
                       fmt::format("{:.3g}",
                                   (last->deadline.value_or(m_step.clock) - m_step.clock) / 1e6));
        case Activity::AwaitingLock:
            return say("wait.lock", m_thread);
        case Activity::JoiningThread:
            return say("wait.thread", m_thread, m_moment.threadLabel(last->target));
        case Activity::AwaitingStop:
            return say("wait.stop", m_thread);
        case Activity::JoiningThreads:
            return say("wait.join", m_thread);
        case Activity::AwaitingExit:
            return say("wait.exit");
        case Activity::Outside:
            return say("wait.outside", m_thread);
        default:
            return;
        }
    }

    /// No event marks the end of a block, but the program's indentation does.
    bool isInControlBlock() const {
        const SourceLine start = m_moment.state().controlBlock;
        if (!start.isKnown() || start.file != m_step.line.file || start.line >= m_step.line.line)
            return false;
        const std::size_t outer = indentOf(m_moment.sourceText(start));
        for (int line = start.line + 1; line <= m_step.line.line; ++line)
            if (indentOf(m_moment.sourceText({start.file, line})) <= outer)
                return false;
        return true;
    }

    void tellNames() {
        const auto bindings = m_moment.happened<NameBound>();
        if (bindings.empty())
            return;
        const NameBound& binding = *bindings[0];
        if (binding.kind == SubjectKind::Thread)
            return say("name.thread", binding.name, m_moment.threadLabel(binding.id));
        if (binding.graph == noId || binding.kind == SubjectKind::Session)
            return say("name.object", binding.name);
        const NodeRef ref{binding.graph, binding.id};
        const std::string known = m_moment.nameOf(ref);
        const std::string original = known == binding.name ? m_moment.node(ref).name : known;
        if (isInControlBlock())
            say("name.alias_in_block", binding.name, original);
        else
            say("name.alias", binding.name, original);
    }

    const Moment& m_moment;
    const StepEnded& m_step;
    std::string m_thread;
    std::vector<const NodeAdded*> m_built;
    Sentences m_sentences;
};

} // namespace

Sentences narrateLine(const Moment& moment) {
    return LineNarrator(moment).tell();
}

} // namespace flowstep
