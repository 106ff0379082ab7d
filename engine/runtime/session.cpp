#include "engine/runtime/session.h"

#include "engine/graph/control_flow_context.h"
#include "engine/graph/graph.h"
#include "engine/runtime/director.h"
#include "engine/runtime/live_queue.h"
#include "engine/runtime/runtime.h"

#include <algorithm>

namespace flowstep {
namespace {

/// A program that builds new ops for every run would otherwise keep a plan for each.
constexpr std::size_t maxPlans = 512;

std::vector<Port> portsOf(const Outputs& outputs) {
    std::vector<Port> ports;
    for (const Output output : outputs)
        ports.push_back({output.node->id, output.index});
    return ports;
}

event::PlanMade describe(const Plan& plan, GraphId graph) {
    event::PlanMade made{.plan = plan.id,
                         .graph = graph,
                         .feeds = portsOf(plan.signature.feeds),
                         .fetches = portsOf(plan.signature.fetches)};
    for (const Plan::Op& op : plan.ops)
        made.nodes.push_back(op.node->id);
    for (const Node* target : plan.signature.targets)
        made.targets.push_back(target->id);
    return made;
}

/// Whether a run can end an input, or make room in a queue.
bool takesInput(const Plan& plan) {
    return std::ranges::any_of(plan.ops, [](const Plan::Op& op) {
        return op.role == OpRole::Enqueue || op.role == OpRole::Dequeue ||
               op.node->type() == "IteratorGetNext" || op.node->type() == "PyFunc";
    });
}

std::string resourceKeyOf(const Node& node) {
    const auto textOf = [&](std::string_view attr) {
        const auto* text = std::get_if<std::string>(node.attrs.find(attr));
        return text != nullptr ? *text : std::string();
    };
    std::string name = textOf("shared_name");
    const auto* sharesName = std::get_if<bool>(node.attrs.find("use_node_name_sharing"));
    // A variable is always shared under its own name, and so is a store of sparse tensors.
    if (name.empty() && (node.role() == OpRole::Variable || node.type().ends_with("ToTensorsMap") ||
                         (sharesName != nullptr && *sharesName)))
        name = node.name;
    return name.empty() ? ":" + node.name : textOf("container") + ":" + name + ":";
}

} // namespace

std::vector<Tensor> Session::run(const RunRequest& request) {
    m_runtime.scheduler().requireCanWait();
    LogicalThread& caller = m_runtime.scheduler().caller();
    begin(caller, request);
    m_runtime.scheduler().awaitRun();
    return caller.run->takeResults();
}

void Session::begin(LogicalThread& thread, const RunRequest& request) {
    check(request);
    for (std::size_t index = 0; index < request.feeds.size(); ++index) {
        const Output tensor = request.feeds[index];
        const Tensor& value = request.values.at(index);
        if (value.dtype() == tensor.dtype() && tensor.shape().isCompatibleWith(value.shape()))
            continue;
        const Error error(ErrorCode::Value,
                          fmt::format("Cannot feed a {} value of shape {} to '{}', which is {} of "
                                      "shape {}.",
                                      value.dtype(), value.shape(), tensor.name(), tensor.dtype(),
                                      tensor.shape()));
        if (m_runtime.observer != nullptr && value.dtype() == tensor.dtype())
            m_runtime.observer->feedRefused(tensor, value.shape(), error);
        throw Error(error);
    }
    thread.run = std::make_shared<Run>(*this, &thread, planFor(request), request.values);
    thread.run->tracer = request.tracer;
    if (thread.purpose == Purpose::Housekeeping && takesInput(thread.run->plan()))
        thread.purpose = Purpose::Any;
    if (m_runtime.observer != nullptr)
        m_runtime.observer->runBegins(thread);
    thread.run->begin(request.values, m_runtime.scheduler().deadlineIn(
                                          request.timeout ? request.timeout : defaultTimeout));
}

std::shared_ptr<Run> Session::beginFunction(const FunctionCall& call, LogicalThread* thread) {
    RunRequest request{{.fetches = call.results}};
    for (const Feed& feed : call.feeds) {
        request.feeds.push_back(feed.tensor);
        request.values.push_back(feed.value);
    }
    auto run = std::make_shared<Run>(*this, thread, planFor(request), request.values, call.streams);
    if (thread != nullptr)
        thread->run = run;
    run->begin(request.values, {});
    return run;
}

void Session::check(const RunSignature& signature) const {
    if (m_isClosed)
        fail(ErrorCode::Runtime, "This is a closed Session, so it runs nothing more.");
    if (m_graph.nodeCount() == 0)
        fail(ErrorCode::Runtime, "The session's graph is empty. Build some ops before running it.");
    const auto checkFetch = [&](const Node& node) {
        if (node.graph != &m_graph)
            fail(ErrorCode::Value, "'{}' is not in this session's graph.", node.name);
        if (node.context != nullptr)
            fail(ErrorCode::Value, "'{}' is inside a cond or a loop, so it is not fetchable.",
                 node.name);
    };
    for (const Output fetch : signature.fetches)
        checkFetch(*fetch.node);
    for (const Node* target : signature.targets)
        checkFetch(*target);
    for (const Output feed : signature.feeds) {
        if (feed.node->graph != &m_graph)
            fail(ErrorCode::Type, "'{}' is fed, but is not in this session's graph.", feed.name());
        if (feed.node->context != nullptr && feed.node->context->isInLoop())
            fail(ErrorCode::Value, "'{}' is inside a loop, so it may not be fed.", feed.name());
    }
}

void Session::close(bool isOnPurpose) {
    if (m_isClosed)
        return;
    if (m_runtime.observer != nullptr)
        m_runtime.observer->sessionCloses(*this, isOnPurpose);
    m_isClosed = true;
    for (const LogicalThread& thread : m_runtime.scheduler().threads())
        if (thread.activity == Activity::InRun && &thread.run->session() == this)
            thread.run->abort(
                {Error(ErrorCode::Cancelled, "The session was closed during this run."), nullptr});
    m_runtime.journal().record(event::SessionClosed{m_id});
    forgetState();
}

void Session::abandon() {
    if (!m_runtime.keepsAbandonedSessions)
        forgetState();
}

bool Session::isSpent() const {
    return m_hasForgotten ||
           std::ranges::any_of(m_runtime.scheduler().threads(), [&](const LogicalThread& thread) {
               return thread.hasEnded() && thread.run != nullptr &&
                      &thread.run->session() == this &&
                      (!thread.run->isOver() || thread.kind == ThreadKind::Runner);
           });
}

void Session::forgetState() {
    m_hasForgotten = true;
    m_plans.clear();
    m_resourcesByNode = decltype(m_resourcesByNode)();
    m_resources = decltype(m_resources)();
    m_randomStreams = decltype(m_randomStreams)();
    m_openedQueues = decltype(m_openedQueues)();
}

std::shared_ptr<const Plan> Session::planFor(const RunSignature& signature) {
    m_planKey.clear();
    for (const Outputs* outputs : {&signature.feeds, &signature.fetches}) {
        for (const Output output : *outputs)
            m_planKey.insert(m_planKey.end(), {output.node->id, output.index});
        m_planKey.push_back(noId);
    }
    for (const Node* target : signature.targets)
        m_planKey.push_back(target->id);
    if (m_rewirings != m_graph.rewirings() || m_plans.size() > maxPlans)
        m_plans.clear();
    m_rewirings = m_graph.rewirings();

    std::shared_ptr<const Plan>& plan = m_plans[m_planKey];
    if (plan == nullptr) {
        plan = std::make_shared<Plan>(m_runtime.newPlanId(), signature);
        if (m_runtime.journal().isOn())
            m_runtime.journal().record(describe(*plan, m_graph.id()));
    }
    return plan;
}

std::shared_ptr<Resource>& Session::resourceOf(const Node& node) {
    if (node.id >= std::ssize(m_resourcesByNode))
        m_resourcesByNode.resize(node.id + 1);
    auto*& slot = m_resourcesByNode[node.id];
    if (slot == nullptr)
        slot = &m_resources[resourceKeyOf(node)];
    return *slot;
}

Philox& Session::randomStreamOf(const Node& node) {
    if (const auto found = m_randomStreams.find(node.id); found != m_randomStreams.end())
        return found->second;
    const auto seedNamed = [&](std::string_view name) {
        const auto* seed = std::get_if<std::int64_t>(node.attrs.find(name));
        return seed != nullptr ? static_cast<std::uint64_t>(*seed) : 0;
    };
    // The top bit keeps the streams of unseeded ops apart from all that a program can ask for.
    const bool isSeeded = seedNamed("seed") != 0 || seedNamed("seed2") != 0;
    const bool draws = node.role() != OpRole::Queue || node.type().starts_with("RandomShuffle");
    if (Director* director = m_runtime.scheduler().director;
        director != nullptr && draws && !isSeeded)
        director->noteDoubt(Doubt::Randomness);
    const Philox stream = isSeeded
                              ? Philox(seedNamed("seed"), seedNamed("seed2"))
                              : Philox(m_runtime.seed(), std::uint64_t{1} << 63 |
                                                             std::uint64_t(m_id) << 32 | node.id);
    return m_randomStreams.emplace(node.id, stream).first->second;
}

std::shared_ptr<Resource> Session::openQueue(const Node& handle) {
    std::shared_ptr<Resource>& slot = resourceOf(handle);
    if (m_openedQueues.contains(handle.id))
        return slot;
    if (slot == nullptr)
        slot = std::make_shared<LiveQueue>(m_runtime.newQueueId(), handle, randomStreamOf(handle),
                                           m_runtime.journal());
    const LiveQueue* queue = findQueue(handle);
    require(queue != nullptr && queue->spec() == queueSpecOf(handle),
            "Queue {} has the shared_name of something with other settings.", handle.name);
    m_openedQueues.insert(handle.id);
    m_runtime.journal().record(
        event::QueueOpened{queue->id(), m_id, handle.id, queue->spec().layout});
    return slot;
}

const LiveQueue* Session::findQueue(const Node& handle) {
    return dynamic_cast<const LiveQueue*>(resourceOf(handle).get());
}

Tensor Session::valueOf(const Node& variable) {
    const auto* cell = dynamic_cast<const VariableCell*>(resourceOf(variable).get());
    return cell != nullptr ? cell->value() : Tensor();
}

std::vector<Tensor> Session::variableValues() const {
    std::vector<Tensor> values;
    for (const auto& [key, resource] : m_resources)
        if (const auto* cell = dynamic_cast<const VariableCell*>(resource.get());
            cell != nullptr && cell->isInitialized())
            values.push_back(cell->read());
    return values;
}

Tensor Session::findHeld(ValueId id) const {
    const auto isWanted = [id](const Tensor& value) { return value.buffer()->notes.id == id; };
    for (const Tensor& value : variableValues())
        if (isWanted(value))
            return value;
    for (const auto& [key, resource] : m_resources)
        if (const auto* queue = dynamic_cast<const LiveQueue*>(resource.get()))
            for (const StoredItem& item : queue->items())
                if (const auto found = std::ranges::find_if(item.components, isWanted);
                    found != item.components.end())
                    return *found;
    return {};
}

void Session::setVariable(const Node& variable, const Tensor& value) {
    std::shared_ptr<Resource>& slot = resourceOf(variable);
    if (slot == nullptr)
        slot = std::make_shared<VariableCell>(variable);
    auto* cell = dynamic_cast<VariableCell*>(slot.get());
    require(cell != nullptr, "'{}' has the shared_name of something else.", variable.name);
    cell->assign(value);
    noteWrite(*cell, variable);
}

void Session::noteWrite(VariableCell& variable, const Node& writer) {
    Buffer& buffer = *variable.read().buffer();
    if (buffer.variableTag == 0 && !variable.isResource())
        buffer.variableTag = m_runtime.newBufferTag();
    if (writer.attrs.find("limit") != nullptr)
        m_runtime.noteCountUp();
    if (m_runtime.journal().isOn())
        m_runtime.journal().record(event::VariableWritten{
            m_id, variable.node().id, m_runtime.journal().summarize(variable.read())});
}

} // namespace flowstep
