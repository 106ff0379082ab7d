#include "engine/recording/phrases.h"

#include <array>

namespace flowstep {
namespace {

using namespace event;

std::string_view symbolOf(std::string_view type) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 13> symbols{
        {{"Add", "+"},
         {"AddV2", "+"},
         {"Sub", "−"},
         {"Mul", "×"},
         {"RealDiv", "/"},
         {"FloorDiv", "//"},
         {"FloorMod", "%"},
         {"Pow", "**"},
         {"Less", "<"},
         {"LessEqual", "≤"},
         {"Greater", ">"},
         {"GreaterEqual", "≥"},
         {"Equal", "=="}}};
    for (const auto& [name, symbol] : symbols)
        if (name == type)
            return symbol;
    return {};
}

std::string nameOfQueue(const Moment& moment, QueueId queue) {
    return moment.nameOf(moment.nodeOf(moment.state().queues.at(queue)));
}

bool isOwn(const Moment& moment, const Actor& actor) {
    const StepEnded& step = moment.state().lastStep;
    return actor.run == step.run && actor.node == step.node;
}

/// For the one value that a sentence is about.
std::string withHistogram(const ValueSummary& value) {
    const std::shared_ptr statistics = isListed(value) ? nullptr : statisticsIn(value);
    const std::string bars = statistics != nullptr ? histogramText(*statistics) : "";
    return briefText(value) + (bars.empty() ? "" : " ") + bars;
}

class OpNarrator {
public:
    explicit OpNarrator(const Moment& moment)
        : m_moment(moment), m_step(moment.state().lastStep), m_run(moment.runOf(m_step.thread)),
          m_graph(moment.graphOf(m_run)), m_node(moment.node({m_graph, m_step.node})),
          m_name(moment.nameOf(m_node.ref)), m_thread(moment.threadLabel(m_step.thread)) {
        for (const auto* change : moment.happened<OpChanged>())
            if (change->run == m_step.run && change->node == m_step.node &&
                change->state != OpState::Ready)
                m_change = *change;
        m_result = m_change.outputs.size() == 1 ? withHistogram(m_change.outputs[0])
                                                : briefText(m_change.outputs);
    }

    Sentences tell() {
        if (m_change.state == OpState::Failed)
            return {}; // The end of its run says why.
        if (m_change.state == OpState::Dead)
            say("op.dead", m_name);
        else if (m_step.kind == StepKind::OpBlocked)
            tellBlocked();
        else if (m_step.kind == StepKind::OpResumed && m_result.empty())
            say("op.resumes", m_thread, m_name);
        else if (m_step.kind == StepKind::OpResumed)
            say("op.resumes_with", m_thread, m_name, m_result);
        else if (m_sentences = narrateGradient(m_moment); m_sentences.empty())
            tellFired();
        if (m_change.iteration != noId && m_node.role != OpRole::NextIteration &&
            m_node.role != OpRole::Enter && m_node.role != OpRole::Exit)
            say("op.iteration", m_change.iteration);
        return std::move(m_sentences);
    }

private:
    template <class... Arguments>
    void say(MessageId<sizeof...(Arguments)> id, const Arguments&... arguments) {
        m_sentences.push_back(makeMessage(id, arguments...));
    }
    std::string inputName(std::size_t index) const {
        return index < m_node.inputs.size() ? m_moment.nameOf(m_graph, m_node.inputs[index]) : "";
    }
    std::string controlNames() const {
        return listText(m_node.controlInputs, [&](NodeId node) {
            return m_moment.nameOf({m_graph, node});
        });
    }
    std::string liveResult() const {
        for (const ValueSummary& output : m_change.outputs)
            if (output.hasValue())
                return briefText(output);
        return {};
    }

    void tellFired() {
        const bool isRead = m_moment.variableReadBy(m_node.ref) != noId;
        if (!m_moment.happened<VariableWritten>().empty())
            tellWrite();
        else if (isRead && !m_result.empty())
            say("op.read", m_name, inputName(0), m_result);
        else if (!tellEnqueue() && !tellDequeue())
            tellByRole();
        tellChangedAliases();
        if (!m_node.controlInputs.empty() && m_node.role != OpRole::NoOp &&
            m_change.iteration == noId)
            say("op.waited", controlNames());
    }

    void tellChangedAliases() {
        const auto writes = m_moment.happened<VariableWritten>();
        for (const Port& input : m_node.inputs) {
            const ValueSummary* value = m_moment.valueIn(m_run, input);
            const auto isOwnWrite = [&](const VariableWritten* write) {
                return write->value.buffer == value->buffer;
            };
            if (value == nullptr || value->buffer == 0 || std::ranges::any_of(writes, isOwnWrite) ||
                m_moment.node({m_graph, input.node}).role == OpRole::Variable)
                continue;
            const std::string before = briefText(*value);
            if (const std::string now = briefText(m_moment.current(*value)); now != before)
                return say("op.alias_changed", m_moment.nameOf(m_graph, input), before, now);
        }
    }

    void tellByRole() {
        switch (m_node.role) {
        case OpRole::Constant:
            return say("op.constant", m_name, m_result);
        case OpRole::Variable:
        case OpRole::Queue:
        case OpRole::Handle:
            return say("op.handle", m_name);
        case OpRole::Alias:
            // Its elements are the same, but its value is not.
            if (m_node.type == "Reshape" || m_node.type == "Squeeze" || m_node.type == "ExpandDims")
                return tellComputed();
            return say("op.alias", m_name, inputName(0), m_result);
        case OpRole::NoOp:
        case OpRole::ControlTrigger:
            return m_node.controlInputs.empty() ? say("op.nothing", m_name)
                                                : say("op.group", m_name, controlNames());
        case OpRole::Random:
            return say("op.random", m_name, m_result);
        case OpRole::CloseQueue:
            return; // Told with the consequences, as a close may also happen in another's step.
        case OpRole::Switch:
            return m_change.outputs.size() > 1 && m_change.outputs[1].hasValue()
                       ? say("op.switch.true", m_name, liveResult())
                       : say("op.switch.false", m_name, liveResult());
        case OpRole::Merge:
            return say("op.merge", m_name, liveResult());
        case OpRole::Enter:
            return say("op.enter", m_name, m_result);
        case OpRole::Exit:
            return say("op.exit", m_name, m_result);
        case OpRole::NextIteration:
            return say("op.next", m_name, m_result);
        default:
            return tellComputed();
        }
    }

    /// Nothing unless all are short, and surely the ones that this iteration saw.
    std::vector<std::string> inputValues() const {
        constexpr std::size_t longest = 24;
        std::vector<std::string> values;
        for (const Port& input : m_node.inputs) {
            const ValueSummary* value = m_moment.valueIn(m_run, input);
            const OpStatus* source = m_moment.statusIn(m_run, input.node);
            if (!value || isHandle(value->dtype) ||
                (source && source->iteration != m_change.iteration))
                return {};
            values.push_back(isListed(*value) ? briefText(m_moment.current(*value))
                                              : fmt::format("{}{}", value->dtype, value->shape));
            if (values.back().size() > longest)
                return {};
        }
        return values;
    }

    void tellComputed() {
        const std::vector<std::string> inputs = inputValues();
        const std::string_view symbol = symbolOf(m_node.type);
        if (m_result.empty())
            say("op.runs", m_name, m_node.type);
        else if (inputs.size() == 2 && !symbol.empty())
            say("op.computes", m_name, fmt::format("{} {} {}", inputs[0], symbol, inputs[1]),
                m_result);
        else if (!inputs.empty())
            say("op.computes", m_name, m_node.type + "(" + listText(inputs) + ")", m_result);
        else if (m_name == m_node.type)
            say("layer.gives", m_name, m_result);
        else
            say("op.gives", m_name, m_node.type, m_result);
    }

    void tellWrite() {
        auto writes = m_moment.happened<VariableWritten>();
        const auto chief = std::find_if(writes.begin(), writes.end(), [&](const auto* write) {
            return !m_node.inputs.empty() && write->variable == m_node.inputs[0].node;
        });
        const VariableWritten& write = **(chief == writes.end() ? writes.begin() : chief);
        const std::string variable = m_moment.nameOf({m_graph, write.variable});
        const std::string before =
            briefText(m_moment.variable(write.session, write.variable)->previous);
        const std::string after = briefText(write.value);
        if (before.empty())
            say("write.first", m_name, variable, withHistogram(write.value));
        else if (before != after && isListed(write.value))
            say("write.change", m_name, variable, before, after);
        else
            say("write.update", m_name, variable, withHistogram(write.value));
    }

    bool tellEnqueue() {
        auto items = m_moment.happened<ItemEnqueued>();
        std::erase_if(items, [&](const auto* item) { return !isOwn(m_moment, item->by); });
        if (items.empty())
            return false;
        const QueueId queue = items[0]->queue;
        const std::size_t size = m_moment.state().queues[queue].items.size();
        const bool isPassedOn = !m_moment.happened<ItemTaken>().empty();
        const std::string values =
            listText(items, [](const auto* item) { return briefText(item->components); });
        if (isPassedOn)
            say("queue.puts", m_name, values, nameOfQueue(m_moment, queue));
        else
            say("queue.puts_holding", m_name, values, nameOfQueue(m_moment, queue), size);
        if (!isPassedOn && !items[0]->components.empty() && items[0]->components[0].buffer != 0)
            say("queue.alias");
        return true;
    }

    bool tellDequeue() {
        for (const auto* taken : m_moment.happened<ItemTaken>())
            if (isOwn(m_moment, taken->by)) {
                say("queue.takes", m_name, m_result, nameOfQueue(m_moment, taken->queue),
                    m_moment.state().queues[taken->queue].items.size());
                if (!m_change.outputs.empty() && m_change.outputs[0].buffer != 0)
                    say("queue.alias_taken");
                return true;
            }
        return false;
    }

    void tellBlocked() {
        tellEnqueue();
        for (const auto& [queue, waiter] : m_moment.waitsOf(m_step.thread))
            if (isOwn(m_moment, waiter->actor)) {
                m_sentences.push_back(blockedSentence(*queue, *waiter, m_thread, m_name,
                                                      m_moment.nameOf(m_moment.nodeOf(*queue))));
                if (waiter->kind == WaiterKind::Dequeue)
                    tellSuppliers(*queue);
                return;
            }
        if (m_node.type == "IteratorGetNext")
            say("blocked.data", m_thread, m_name);
        else
            say("blocked.elsewhere", m_thread, m_name);
    }

    void tellSuppliers(const QueueState& queue) {
        std::vector<std::string> suppliers;
        for (const ThreadState& thread : m_moment.state().threads) {
            if (thread.now.activity == Activity::Ended || thread.now.thread < 0 ||
                thread.now.thread >= m_moment.structure().threads.size())
                continue;
            const NodeAdded& op = m_moment.node(m_moment.structure().threads[thread.now.thread].op);
            if (op.role == OpRole::Enqueue && op.inputs[0].node == queue.opened.node)
                suppliers.push_back(m_moment.threadLabel(thread.now.thread));
        }
        if (!suppliers.empty())
            say("blocked.suppliers", listText(suppliers));
    }

    const Moment& m_moment;
    const StepEnded& m_step;
    const RunState& m_run;
    GraphId m_graph;
    const NodeAdded& m_node;
    std::string m_name;
    std::string m_thread;
    OpChanged m_change;
    std::string m_result;
    Sentences m_sentences;
};

ThreadId threadOfRun(const Moment& moment, RunId run) {
    for (const ThreadState& thread : moment.state().threads)
        if (thread.run.id == run)
            return thread.now.thread;
    return noId;
}

void addQueueChanges(const Moment& moment, Sentences& sentences) {
    for (const auto* closed : moment.happened<QueueClosed>()) {
        const std::string thread = moment.threadLabel(closed->by.thread);
        const std::string queue = nameOfQueue(moment, closed->queue);
        sentences.push_back(closed->cancelsEnqueues ? makeMessage("queue.cancels", thread, queue)
                                                    : makeMessage("queue.closes", thread, queue));
    }
    for (const auto* released : moment.happened<ItemsReleased>()) {
        if (released->fate == ItemFate::Delivered)
            continue;
        const std::string op = moment.nameOf(moment.nodeOf(released->by));
        sentences.push_back(released->fate == ItemFate::Lost ? makeMessage("queue.lost", op)
                                                             : makeMessage("queue.put_back", op));
    }
    const auto taken = moment.happened<ItemTaken>();
    if (taken.empty() || isOwn(moment, taken.back()->by))
        return;
    for (const auto& [queue, waiter] : moment.waitsOf(taken.back()->by.thread))
        if (waiter->actor == taken.back()->by)
            sentences.push_back(makeMessage("queue.gathers",
                                            moment.nameOf(moment.nodeOf(waiter->actor)),
                                            waiter->moved, waiter->wanted));
}

void addStageChanges(const Moment& moment, Sentences& sentences) {
    for (const auto* change : moment.happened<StageChanged>()) {
        const QueueLayout& layout = moment.state().queues[change->queue].opened.layout;
        const std::string stage = nameOfQueue(moment, change->queue);
        if (layout.kind != QueueKind::Batch)
            sentences.push_back(change->size == 1
                                    ? makeMessage("stage.holds.one", stage)
                                    : makeMessage("stage.holds.many", stage, change->size));
        else if (change->size > 0)
            sentences.push_back(makeMessage("stage.batch", stage, change->size, layout.capacity));
    }
}

void addWakes(const Moment& moment, Sentences& sentences) {
    std::vector<std::string> threads;
    std::string op;
    for (const auto* change : moment.happened<OpChanged>())
        if (change->state == OpState::Woken) {
            const Actor actor{threadOfRun(moment, change->run), change->run, change->node};
            threads.push_back(moment.threadLabel(actor.thread));
            op = moment.nameOf(moment.nodeOf(actor));
        }
    if (threads.size() == 1)
        sentences.push_back(makeMessage("queue.wakes.one", threads[0], op));
    else if (!threads.empty())
        sentences.push_back(makeMessage("queue.wakes.many", listText(threads)));
}

void addRunEnd(const Moment& moment, const RunEnded& end, Sentences& sentences) {
    const ThreadId thread = threadOfRun(moment, end.run);
    if (end.failure && end.failure->code == ErrorCode::DeadlineExceeded) {
        sentences.insert(sentences.begin(),
                         makeMessage("run.times_out", moment.threadLabel(thread)));
    } else if (end.failure) {
        const NodeRef op{moment.graphOf(moment.runOf(thread)), end.failure->node};
        const std::string label = moment.threadLabel(thread);
        const std::string_view error = exceptionName(end.failure->code);
        sentences.push_back(moment.has(op)
                                ? makeMessage("run.op_fails", label, error, moment.nameOf(op))
                                : makeMessage("run.fails", label, error));
    } else if (!end.fetches.empty() &&
               moment.structure().threads[thread].kind == ThreadKind::Data) {
        sentences.push_back(makeMessage("stage.returns", briefText(end.fetches)));
    } else if (!end.fetches.empty()) {
        sentences.push_back(makeMessage("run.returns", briefText(end.fetches)));
    } else if (sentences.empty()) {
        sentences.push_back(makeMessage("run.ends", moment.threadLabel(thread)));
    }
}

} // namespace

Sentences narrateOp(const Moment& moment) {
    return OpNarrator(moment).tell();
}

void addConsequences(const Moment& moment, Sentences& sentences) {
    addQueueChanges(moment, sentences);
    addStageChanges(moment, sentences);
    addWakes(moment, sentences);
    for (const auto* end : moment.happened<RunEnded>())
        if (end->run == moment.state().lastStep.run)
            addRunEnd(moment, *end, sentences);
}

} // namespace flowstep
