#include "engine/python/host/frame_debugger.h"

#include "engine/debug/stepper.h"
#include "engine/protocol/catalogue.h"
#include "engine/python/binding/bridge.h"
#include "engine/python/host/host.h"

#include <frameobject.h>

namespace flowstep::python {
namespace {

py::handle objectOf(PyFrameObject* frame) {
    return reinterpret_cast<PyObject*>(frame);
}

reply::PythonValue valueFrom(ValueDescription described) {
    return {.name = std::move(described.name),
            .text = std::move(described.text),
            .hasParts = described.hasParts,
            .graph = described.graph,
            .port = {described.node, described.output}};
}

} // namespace

void FrameDebugger::reachError(const event::UncaughtError& error,
                               std::vector<LineTracer::Place> places) {
    Scheduler& scheduler = m_host.runtime.scheduler();
    const LogicalThread& thread = scheduler.caller();
    m_failed[thread.id()] = {std::move(places), true};
    m_host.stepper->reachError(thread.id(), error);
    // What the user has ordered there comes before the end of the program.
    if (scheduler.policy().overrules(thread))
        scheduler.passTurn();
    m_failed.erase(thread.id());
}

const LineTracer::Calls& FrameDebugger::callsOf(ThreadId thread) const {
    static const LineTracer::Calls none;
    for (const auto* calls : {&m_failed, &m_host.tracer.calls()})
        if (const auto found = calls->find(thread); found != calls->end())
            return found->second;
    return none;
}

py::list FrameDebugger::framesOf(ThreadId thread) const {
    py::list frames;
    for (const LineTracer::Place& place : callsOf(thread).places)
        frames.insert(0, objectOf(place.frame));
    return frames;
}

py::object FrameDebugger::ask(const char* function, const py::tuple& arguments, bool mayWait) {
    py::object answer;
    const auto act = [&] {
        m_host.tracer.lookAwayDuring([&] {
            answer = py::module_::import("flowstep_host.inspecting").attr(function)(*arguments);
        });
    };
    if (mayWait)
        act();
    else
        m_host.runtime.scheduler().keepTurnDuring(act);
    return answer;
}

std::vector<event::ThreadStack> FrameDebugger::describeStacks() {
    constexpr std::size_t mostThreads = 32;
    constexpr std::size_t mostFrames = 20;
    Call call(m_host);
    std::vector<event::ThreadStack> stacks;
    for (const auto& [thread, live] : m_host.tracer.calls()) {
        const std::vector<LineTracer::Place> places = callsOf(thread).places;
        if (places.empty() || (stacks.size() >= mostThreads && !callsOf(thread).isAtStatement))
            continue;
        event::ThreadStack& stack = stacks.emplace_back(
            event::ThreadStack{.thread = thread, .depth = static_cast<int>(places.size())});
        for (auto place = places.rbegin();
             place != places.rend() && stack.frames.size() < mostFrames; ++place) {
            auto described =
                fromPython<FrameDescription>(call, py::module_::import("flowstep_host.frames")
                                                       .attr("describe")(objectOf(place->frame)));
            stack.frames.push_back({.function = std::move(described.function),
                                    .line = place->statement,
                                    .locals = std::move(described.locals)});
        }
    }
    return stacks;
}

bool FrameDebugger::isReachable() const {
    return !m_host.watchdog.isHolding();
}

reply::Inspected FrameDebugger::inspect(const command::Inspect& question) {
    reply::Inspected answer;
    Call call(m_host);
    try {
        auto found = fromPython<InspectedValue>(
            call, ask("inspect", py::make_tuple(framesOf(question.thread), question.frame,
                                                question.expression, toPython(call, question.line),
                                                toPython(call, question.path))));
        answer.value = valueFrom(std::move(found.value));
        for (ValueDescription& part : found.parts)
            answer.parts.push_back(valueFrom(std::move(part)));
        answer.partCount = found.partCount;
        answer.error = std::move(found.error);
        // To copy a large array takes time, and only a tooltip and the Value pane show it.
        if (!found.array.is_none() && (question.wantsElements || question.line.isKnown())) {
            const Tensor array = fromPython<Tensor>(call, found.array);
            answer.value.array = summarize(array);
            answer.elements = question.wantsElements ? array : Tensor();
        }
    } catch (const std::exception& error) {
        answer.error = error.what();
    }
    return answer;
}

ProgramFrames::Verdict FrameDebugger::test(const std::string& condition) {
    const ThreadId thread = m_host.runtime.scheduler().caller().id();
    if (callsOf(thread).places.empty())
        return {.error =
                    "A condition needs Flowstep's own Python, and this program runs in another."};
    const py::object answer =
        ask("test", py::make_tuple(objectOf(callsOf(thread).places.back().frame), condition));
    return py::isinstance<py::str>(answer) ? Verdict{.error = answer.cast<std::string>()}
                                           : Verdict{answer.cast<bool>()};
}

void FrameDebugger::evaluate(const Order& order) {
    Scheduler& scheduler = m_host.runtime.scheduler();
    LogicalThread& caller = scheduler.caller();
    const bool wasEvaluating = std::exchange(m_isEvaluating, true);
    const bool mayWait = !wasEvaluating && callsOf(caller.id()).isAtStatement &&
                         !scheduler.isInStep() && caller.activity == Activity::Ready;
    // The other threads stand still, unless the code waits for them.
    LogicalThread* const pinned = std::exchange(scheduler.policy().pinned, &caller);
    const std::string code = order.values.empty() ? "" : order.values[0];
    const py::object frame =
        ask("evaluate",
            py::make_tuple(framesOf(order.thread), order.frame, py::bytes(code), mayWait), mayWait);
    if (!frame.is_none())
        PyFrame_LocalsToFast(reinterpret_cast<PyFrameObject*>(frame.ptr()), 1);
    scheduler.policy().pinned = pinned;
    m_isEvaluating = wasEvaluating;
    Journal& journal = m_host.runtime.journal();
    journal.record(event::Remarked{makeMessage("order.evaluated", code)});
    const auto& places = callsOf(caller.id()).places;
    journal.endStep({.thread = caller.id(),
                     .line = places.empty() ? caller.line : places.back().statement,
                     .clock = scheduler.clock().now(),
                     .depth = caller.depth});
}

} // namespace flowstep::python
