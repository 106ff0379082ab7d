#include "app/traced_value.h"

#include "engine/ops/standard_ops.h"
#include "engine/recording/trace_file.h"
#include "engine/values/value_reader.h"

#include <absl/strings/numbers.h>

namespace flowstep {
namespace {

/// Takes such as ":1" or "[3]" off the end of a name, and gives its number.
std::optional<int> takeNumber(std::string_view& name, char opening, std::string_view closing) {
    const std::size_t start = name.rfind(opening);
    int number = 0;
    if (start == std::string_view::npos || !name.ends_with(closing) ||
        !absl::SimpleAtoi(
            std::string(name.substr(start + 1, name.size() - start - 1 - closing.size())),
            &number) ||
        number < 0)
        return std::nullopt;
    name = name.substr(0, start);
    return number;
}

/// By its name in the graph, or else by its Python name.
std::optional<Port> portNamed(const Moment& moment, GraphId graph, std::string_view name) {
    for (NodeId id = 0; id < moment.nodeCount(graph); ++id)
        if (moment.node({graph, id}).name == name)
            return Port{id};
    const auto bound = moment.state().names.find(std::string(name));
    if (bound == moment.state().names.end() || bound->second.value.graph != graph ||
        bound->second.value.kind > event::SubjectKind::Queue)
        return std::nullopt;
    return Port{bound->second.value.id, bound->second.value.output};
}

/// A fetch is what the program got. Any other output is as the op gave it, whatever was written to
/// its buffer afterwards.
const ValueSummary* outputInRun(const SavedRecording& recording, Port port) {
    const Moment& moment = recording.moment;
    const RunState& run = moment.runOf(mainThreadId);
    const std::vector<Port>& fetches = moment.structure().plans[run.plan].fetches;
    if (const auto place = std::ranges::find(fetches, port) - fetches.begin();
        run.end && place < std::ssize(run.end->fetches))
        return &run.end->fetches[place];
    const auto live = recording.liveOutputs.find(port);
    return live != recording.liveOutputs.end() ? &live->second : moment.valueIn(run, port);
}

class WholeValues {
public:
    WholeValues(const SavedRecording& recording, std::string name)
        : m_name(std::move(name)), m_reader(recording.file, traceHeadBytes, m_registry) {}

    Tensor of(const ValueSummary& value) {
        require(!isHandle(value.dtype), "'{}' is a handle, which has no elements.", m_name);
        const reply::ValueSent answer = m_reader.read(value);
        if (answer.elements.hasValue())
            return answer.elements;
        switch (answer.lack) {
        case ValueLack::Gone:
            fail(ErrorCode::NotFound,
                 "The whole of '{}' is gone there: the recording was thinned or cut short.",
                 m_name);
        case ValueLack::NotRecorded:
            fail(ErrorCode::NotFound,
                 "A recording of version 1 has only the first {} elements of '{}'.",
                 ValueSummary::maxElements, m_name);
        case ValueLack::Differs:
            fail(ErrorCode::DataLoss,
                 "This machine computes '{}' with other rounding than the one that recorded it, so "
                 "it was not written.",
                 m_name);
        default:
            fail(ErrorCode::DataLoss, "'{}' cannot be computed again. {}", m_name, answer.detail);
        }
    }

    /// One component of one item, or of all, stacked.
    Tensor ofQueue(const Moment& moment, const QueueState& queue, std::optional<int> place,
                   int component) {
        const auto size = static_cast<int>(queue.items.size());
        require(queue.untoldCount == 0 || place.value_or(size) < size,
                "Only the first {} of the {} elements of '{}' are recorded. Ask for one, as in "
                "NAME[0].",
                size, queue.size(), m_name);
        require(place.value_or(0) < size, "The queue of '{}' holds {} item(s) there.", m_name,
                size);
        std::vector<Tensor> items;
        for (int index = place.value_or(0); index <= place.value_or(size - 1); ++index) {
            const std::vector<ValueSummary>& components = queue.items[index].components;
            require(component < std::ssize(components), "An item of '{}' has {} component(s).",
                    m_name, components.size());
            items.push_back(of(moment.current(components[component])));
            require(items.back().shape() == items.front().shape(),
                    "The items of '{}' differ in shape. Ask for one, as in NAME[0].", m_name);
        }
        return place ? items[0] : stackRows(items, items[0].dtype(), items[0].shape());
    }

private:
    std::string m_name;
    OpRegistry m_registry = graphFileOps();
    ValueReader m_reader;
};

} // namespace

Tensor tracedValue(const SavedRecording& recording, SessionId session, const std::string& name,
                   bool isOfRun) {
    const Moment& moment = recording.moment;
    const GraphId graph =
        session != noId ? moment.state().sessions[session].graph : moment.state().graph;
    std::string_view bare = name;
    const std::optional<int> index = takeNumber(bare, ':', "");
    std::optional<Port> port = portNamed(moment, graph, bare);
    // A Python name such as ops[1] has been tried by now.
    const std::optional<int> item = port ? std::nullopt : takeNumber(bare, '[', "]");
    if (item)
        port = portNamed(moment, graph, bare);
    require(port.has_value(), "No op or Python name is called '{}' at that step.", bare);
    port->index = index.value_or(port->index);
    const event::NodeAdded& node = moment.node({graph, port->node});

    WholeValues whole(recording, name);
    if (node.queue) {
        const QueueState* queue = moment.queue(session, port->node);
        require(queue != nullptr, "By then no run has used the queue '{}'.", bare);
        return whole.ofQueue(moment, *queue, item, port->index);
    }
    require(!item, "'{}' is no queue, so it has no items.", bare);
    require(port->index < std::ssize(node.outputs), "'{}' has {} output(s).", bare,
            node.outputs.size());
    if (node.role == OpRole::Variable) {
        const VariableState* variable = moment.variable(session, port->node);
        require(variable != nullptr, "By then the variable '{}' has no value.", bare);
        return whole.of(variable->value);
    }
    if (isOfRun) {
        const ValueSummary* output = outputInRun(recording, *port);
        require(
            output != nullptr || node.constant.hasValue(),
            "'{}' has no value in that run, which does not need it, skips it or ends before it.",
            name);
        return whole.of(output != nullptr ? *output : node.constant);
    }
    const ValueSummary value =
        moment.valueAt(session, graph, *port, moment.state().lastStep.thread);
    require(value.hasValue(),
            "'{}' has no value at that step: it has not fired in the latest run of any thread.",
            name);
    return whole.of(value);
}

} // namespace flowstep
