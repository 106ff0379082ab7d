#include "engine/debug/search/footprints.h"

#include "engine/runtime/live_queue.h"
#include "engine/runtime/session.h"

#include <algorithm>

namespace flowstep::search {

ObjectKey keyNamed(std::string_view kind, std::int64_t owner, std::string_view name) {
    constexpr std::size_t prime = 0x100000001b3;
    const std::hash<std::string_view> hash;
    return ((hash(kind) * prime + owner) * prime ^ hash(name)) * 4 | 2;
}

namespace {

ObjectKey bindingOf(ObjectKey variable) {
    return variable ^ 1;
}

const Resource* resourceIn(const Value& value) {
    if (value.variable != nullptr)
        return value.variable;
    return value.tensor.dtype() == DType::Resource ? value.tensor.resource().get() : nullptr;
}

bool isAlias(const Value& value) {
    return value.tensor.hasValue() && value.tensor.buffer()->variableTag != 0;
}

/// Tensor arrays and stacks belong to one run, whose edges order their ops.
bool hasSharedState(const Node& node) {
    const std::string_view type = node.type();
    switch (node.role()) {
    case OpRole::Stateful:
        return !type.starts_with("TensorArray") && !type.starts_with("Stack") &&
               type.find("Dataset") == std::string_view::npos && type != "Assert";
    case OpRole::Read:
    case OpRole::Write:
    case OpRole::Random:
    case OpRole::Enqueue:
    case OpRole::Dequeue:
    case OpRole::CloseQueue:
        return true;
    default:
        return false;
    }
}

bool onlyLooks(const Node& node) {
    const std::string_view type = node.type();
    return node.role() == OpRole::Read || type.starts_with("QueueSize") ||
           type.starts_with("QueueIsClosed") || type.starts_with("LookupTableFind");
}

bool passesOn(const Node& node, std::size_t input) {
    const OpRole role = node.role();
    return role == OpRole::Merge ||
           (input == 0 && (role == OpRole::Alias || role >= OpRole::Switch));
}

/// Of two live inputs a Merge takes the first. That of a loop gets one in each iteration.
bool isRacedFor(const Plan& plan, const Plan::Op& from, const Plan::Edge& edge) {
    return edge.target != Plan::fetch && edge.output != Plan::control &&
           plan.ops[edge.target].role == OpRole::Merge && from.role != OpRole::Enter &&
           from.role != OpRole::NextIteration;
}

} // namespace

bool Footprints::isVisible(const Plan& plan, const Plan::Op& op, std::span<const Value> inputs) {
    for (std::size_t index = 0; index < inputs.size(); ++index)
        if (inputs[index].variable != nullptr ||
            (isAlias(inputs[index]) && !passesOn(*op.node, index)))
            return true;
    return hasSharedState(*op.node) || std::ranges::any_of(op.edges, [&](const Plan::Edge& edge) {
               return isRacedFor(plan, op, edge);
           });
}

void Footprints::addOp(Session& session, const Node& node, std::span<const Value> inputs,
                       Footprint& to) {
    const OpRole role = node.role();
    if (role == OpRole::Variable || role == OpRole::Queue || role == OpRole::Handle)
        m_opened.emplace_back(&session, &node);
    for (std::size_t index = 0; index < inputs.size(); ++index)
        addRead(inputs[index], !passesOn(node, index), to);
    if (!hasSharedState(node))
        return;
    if (role == OpRole::Random)
        return add(to, {keyNamed("random", session.id(), node.name), true});

    bool hasResource = false;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        // Only an optimizer's op writes to more reference variables than its first.
        const bool isTarget = inputs[index].variable == nullptr ||
                              (role != OpRole::Stateful && index == 0) ||
                              node.type().find("Apply") != std::string_view::npos;
        if (const Resource* resource = resourceIn(inputs[index]); resource != nullptr && isTarget) {
            hasResource = true;
            addUse(node, *resource, inputs, to);
        }
    }
    if (!hasResource)
        add(to, {worldKey, true});
}

void Footprints::addUse(const Node& node, const Resource& resource, std::span<const Value> inputs,
                        Footprint& to) {
    add(to, {keyOf(&resource), !onlyLooks(node)});
    if (const auto* variable = dynamic_cast<const VariableCell*>(&resource);
        variable != nullptr && node.role() == OpRole::Write && !variable->isResource())
        m_writes.push_back({variable, variable->isInitialized() ? variable->read() : Tensor()});
    if (node.role() == OpRole::Enqueue) {
        Footprint reads;
        for (const Value& component : inputs)
            addRead(component, true, reads);
        for (const Access& read : reads)
            m_aliases[&resource].insert(read.object);
    }
    addQueue(resource, to);
}

void Footprints::addEffects(Footprint& to) {
    for (const auto& [session, node] : std::exchange(m_opened, {})) {
        const auto* shared = std::get_if<std::string>(node->attrs.find("shared_name"));
        if (const Resource* resource = session->resourceOf(*node).get()) {
            const ObjectKey key = m_resources[resource] =
                keyNamed("resource", session->id(),
                         shared != nullptr && !shared->empty() ? *shared : node->name);
            m_names.try_emplace(key, node->name);
        }
        // It may have got its value from no op.
        if (const auto* variable =
                dynamic_cast<const VariableCell*>(session->resourceOf(*node).get());
            variable != nullptr && variable->isInitialized() && !variable->isResource())
            m_buffers[variable->read().buffer()->variableTag] = keyOf(variable);
    }
    for (const auto& [variable, before] : std::exchange(m_writes, {})) {
        if (!variable->isInitialized())
            continue;
        const Tensor& after = variable->read();
        m_buffers[after.buffer()->variableTag] = keyOf(variable);
        if (after.buffer() != before.buffer() || after.shape() != before.shape())
            add(to, {bindingOf(keyOf(variable)), true});
    }
}

void Footprints::addRun(const LogicalThread& thread, const Plan::Op* op, Footprint& to) {
    add(to, {keyNamed("run", thread.id())});
    add(to, {closing(thread.run->session()).object});
    const Plan& plan = thread.run->plan();
    for (const Plan::Edge& edge :
         op != nullptr ? std::span(op->edges) : std::span<const Plan::Edge>())
        if (isRacedFor(plan, *op, edge))
            add(to, {keyNamed("merge", thread.id(), plan.ops[edge.target].node->name), true});
}

void Footprints::addResults(const Run& run, Footprint& to) const {
    for (const Value& value : run.flow().fetched())
        addRead(value, true, to);
}

Footprint Footprints::ofFailure(const LogicalThread& thread) const {
    Footprint footprint{{keyNamed("run", thread.id()), true}};
    for (const auto& wait : thread.run->waits())
        if (wait->queue != nullptr) {
            add(footprint, {keyOf(wait->queue), true});
            addQueue(*wait->queue, footprint);
        }
    return footprint;
}

Access Footprints::closing(const Session& session) {
    return {keyNamed("session", session.id()), true};
}

void Footprints::addRead(const Value& value, bool readsElements, Footprint& to) const {
    if (value.variable != nullptr) {
        add(to, {bindingOf(keyOf(value.variable))});
        if (readsElements)
            add(to, {keyOf(value.variable)});
    } else if (readsElements && isAlias(value)) {
        add(to, {m_buffers.at(value.tensor.buffer()->variableTag)});
    }
}

void Footprints::addQueue(const Resource& queue, Footprint& to) const {
    if (const auto found = m_aliases.find(&queue); found != m_aliases.end())
        for (const ObjectKey variable : found->second)
            add(to, {variable});
}

std::string Footprints::nameOf(ObjectKey key) const {
    const auto found = m_names.find(key & ~ObjectKey{1}); // A binding has its variable's name.
    return found != m_names.end() ? found->second : std::string();
}

ObjectKey Footprints::keyOf(const Resource* resource) const {
    const auto found = m_resources.find(resource);
    return found != m_resources.end() ? found->second : worldKey;
}

} // namespace flowstep::search
