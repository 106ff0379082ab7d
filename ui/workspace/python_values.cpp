#include "ui/workspace/python_values.h"

#include "ui/source/live_run.h"

namespace flowstep {

bool canInspect(const Workspace& workspace) {
    const State& state = workspace.moment().state();
    return workspace.cursor().isLive() && !state.isByHand && state.stop &&
           !state.stop->stacks.empty();
}

DebugOptions::Frame frameInView(const Workspace& workspace) {
    const auto& stop = workspace.moment().state().stop;
    const auto has = [&](DebugOptions::Frame frame) {
        return stop && std::ranges::any_of(stop->stacks, [&](const event::ThreadStack& stack) {
                   return stack.thread == frame.thread && frame.index < std::ssize(stack.frames);
               });
    };
    if (const auto& chosen = workspace.debugOptions().frame; chosen && has(*chosen))
        return *chosen;
    return {has({workspace.thread()}) ? workspace.thread() : mainThreadId};
}

void inspect(const Workspace& workspace, const command::Inspect& question, const QObject* context,
             const std::function<void(const reply::Inspected&)>& use) {
    const LiveRun* run = workspace.liveRun();
    run->inspect(question, context,
                 [&workspace, run, use,
                  stop = run->recording().stopCount()](const reply::Inspected& answer) {
                     if (workspace.liveRun() == run && canInspect(workspace) &&
                         run->recording().stopCount() == stop)
                         use(answer);
                 });
}

void openValue(Workspace& workspace, command::Inspect question, const QString& name) {
    question.wantsElements = true;
    inspect(workspace, question, &workspace, [&workspace, name](const reply::Inspected& answer) {
        const reply::PythonValue& value = answer.value;
        const NodeRef node{value.graph, value.port.node};
        const bool isArray = answer.elements.hasValue() &&
                             answer.elements.size() == value.array.shape.elementCount();
        if (isArray)
            workspace.setDebugOption(
                &DebugOptions::array,
                DebugOptions::Array{name, answer.elements.reshaped(value.array.shape)});
        if (workspace.moment().has(node))
            workspace.reveal(Selection::ofNode(node));
        if (isArray || workspace.moment().has(node))
            emit workspace.valueViewWanted();
    });
}

ValueSummary lastValueOf(const Workspace& workspace, GraphId graph, Port port) {
    const Moment& moment = workspace.moment();
    return moment.valueAt(graph == workspace.graph() ? workspace.session() : noId, graph, port,
                          workspace.thread());
}

QString tensorText(const Moment& moment, GraphId graph, Port port) {
    const event::NodeAdded& node = moment.node({graph, port.node});
    if (port.index < 0 || port.index >= std::ssize(node.outputs) ||
        isHandle(node.outputs[port.index].dtype))
        return qt(fmt::format("{} ({})", node.name, node.type));
    const event::OutputType& output = node.outputs[port.index];
    return qt(
        fmt::format("{}:{} {}{}", node.name, port.index, output.dtype, toString(output.shape)));
}

} // namespace flowstep
