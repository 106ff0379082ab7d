#include "engine/runtime/dataflow.h"

#include <algorithm>
#include <utility>

namespace flowstep {

struct Dataflow::Iteration {
    Frame* frame = nullptr;
    int number = 0;
    std::uint32_t age = 0; ///< Among all iterations of the run.
    int openTasks = 0;
    std::vector<Value> values;
    std::vector<Plan::Counter> counters;
    std::vector<std::unique_ptr<Frame>> loops;
};

/// One execution of a loop.
struct Dataflow::Frame {
    int index = 0;
    Iteration* parent = nullptr;
    int missingEnters = 0;
    int begun = 0;
    std::deque<std::unique_ptr<Iteration>> iterations; ///< Those in progress, oldest first.
    std::vector<std::unique_ptr<Iteration>> spares;
    std::vector<Parcel> invariants;
    std::vector<Parcel> deferred; ///< For the iteration that `parallel_iterations` holds back.
    std::vector<int> liveExits;
};

namespace {

constexpr auto firesLater = [](const Dataflow::Task& a, const Dataflow::Task& b) {
    return a.order != b.order ? a.order > b.order : a.op > b.op;
};

[[gnu::always_inline]] inline void clear(std::span<Value> values) {
    for (Value& value : values)
        value = {};
}

} // namespace

Dataflow::Dataflow(const Plan& plan, std::span<const Tensor> feeds, bool listsNewTasks)
    : m_plan(plan), m_listsNewTasks(listsNewTasks), m_root(std::make_unique<Frame>()),
      m_fetched(plan.signature.fetches.size()) {
    Iteration& only = beginIteration(*m_root);
    for (const int source : plan.sources)
        schedule(source, only);
    for (std::size_t index = 0; index < feeds.size(); ++index) {
        Value value{feeds[index]};
        for (const Plan::Edge& edge : plan.feedEdges[index])
            deliver(edge, &value, false, only);
    }
}

Dataflow::~Dataflow() = default;

Dataflow::Task Dataflow::takeReady() {
    if (m_hurried != noId) [[unlikely]] {
        const auto found = std::ranges::find(m_ready, std::exchange(m_hurried, noId), &Task::op);
        if (found != m_ready.end()) {
            const Task task = *found;
            m_ready.erase(found);
            std::ranges::make_heap(m_ready, firesLater);
            return task;
        }
    }
    if (m_ready.size() > 1)
        std::ranges::pop_heap(m_ready, firesLater);
    const Task task = m_ready.back();
    m_ready.pop_back();
    return task;
}

void Dataflow::putBack(Task task) {
    m_ready.push_back(task);
    if (m_ready.size() > 1)
        std::ranges::push_heap(m_ready, firesLater);
}

bool Dataflow::isDead(const Task& task) const {
    const Plan::Op& op = m_plan.ops[task.op];
    return task.iteration->counters[op.counter].isDead && op.role != OpRole::ControlTrigger;
}

std::span<Value> Dataflow::inputs(const Task& task) const {
    const Plan::Op& op = m_plan.ops[task.op];
    return std::span(task.iteration->values).subspan(op.firstSlot, op.inputCount);
}

int Dataflow::iterationOf(const Task& task) {
    return task.iteration->frame->parent != nullptr ? task.iteration->number : noId;
}

void Dataflow::finish(const Task& task, std::span<Value> outputs) {
    Iteration& iteration = *task.iteration;
    Frame& frame = *iteration.frame;
    const bool wasDead = isDead(task);
    clear(inputs(task));
    switch (m_plan.ops[task.op].role) {
    case OpRole::Enter:
        enter(task, outputs[0]);
        break;
    case OpRole::NextIteration:
        if (!wasDead)
            goRound(task, outputs[0]);
        break;
    case OpRole::Exit:
        // Every iteration but the last gives a dead one, so those wait for the end of the loop.
        if (!wasDead) {
            frame.liveExits.push_back(task.op);
            send(task.op, outputs, false, *frame.parent);
        }
        break;
    default:
        send(task.op, outputs, wasDead, iteration, true);
    }
    clear(outputs);
    if (--iteration.openTasks == 0)
        retire(frame);
}

[[gnu::flatten]] void Dataflow::send(int op, std::span<Value> outputs, bool isDead, Iteration& to,
                                     bool mayTake) {
    const std::vector<Plan::Edge>& edges = m_plan.ops[op].edges;
    for (const Plan::Edge& edge : edges) {
        Value* value = edge.output == Plan::control ? nullptr : &outputs[edge.output];
        deliver(edge, value, value != nullptr ? value->isDead() : isDead, to,
                mayTake && &edge == &edges.back());
    }
}

void Dataflow::deliver(const Plan::Edge& edge, Value* value, bool isDead, Iteration& to,
                       bool mayTake) {
    if (edge.target == Plan::fetch) {
        m_fetched[edge.slot] = *value;
        return;
    }
    const Plan::Op& target = m_plan.ops[edge.target];
    Plan::Counter& counter = to.counters[target.counter];
    if (target.role != OpRole::Merge) {
        counter.isDead |= isDead;
    } else if (value != nullptr) {
        // A Merge takes its first live input, and is dead once there is no hope of one.
        if (counter.liveHopes == 0 || (isDead && --counter.liveHopes > 0))
            return;
        counter.liveHopes = 0;
        counter.isDead = isDead;
    }
    if (value != nullptr)
        to.values[edge.slot] = mayTake ? std::move(*value) : *value;
    if (--counter.missing == 0)
        schedule(edge.target, to);
}

void Dataflow::schedule(int op, Iteration& iteration) {
    const bool isWrite = m_plan.ops[op].role == OpRole::Write;
    const Task task{op, iteration.age | (isWrite ? writeBit : 0), &iteration};
    ++iteration.openTasks;
    putBack(task);
    if (m_listsNewTasks)
        newTasks.push_back(task);
}

[[gnu::noinline]] void Dataflow::enter(const Task& task, Value& value) {
    const Plan::Op& op = m_plan.ops[task.op];
    auto& loops = task.iteration->loops;
    auto found = std::ranges::find(loops, op.enteredFrame, &Frame::index);
    if (found == loops.end()) {
        found = loops.insert(
            found, std::make_unique<Frame>(Frame{op.enteredFrame, task.iteration,
                                                 m_plan.frames[op.enteredFrame].enterCount}));
        beginIteration(**found);
    }
    Frame& loop = **found;
    if (op.isInvariant) {
        for (const auto& iteration : loop.iterations)
            send(task.op, {&value, 1}, value.isDead(), *iteration);
        loop.invariants.push_back({task.op, value});
    } else {
        send(task.op, {&value, 1}, value.isDead(), *loop.iterations.front());
    }
    if (--loop.missingEnters == 0)
        retire(loop);
}

[[gnu::noinline]] void Dataflow::goRound(const Task& task, Value& value) {
    Frame& frame = *task.iteration->frame;
    const int next = task.iteration->number + 1 - frame.iterations.front()->number;
    if (next < std::ssize(frame.iterations))
        send(task.op, {&value, 1}, false, *frame.iterations[next], true);
    else if (next < m_plan.frames[frame.index].parallelIterations)
        send(task.op, {&value, 1}, false, beginIteration(frame), true);
    else
        frame.deferred.push_back({task.op, value});
}

[[gnu::noinline]] Dataflow::Iteration& Dataflow::beginIteration(Frame& frame) {
    const Plan::Frame& layout = m_plan.frames[frame.index];
    if (frame.spares.empty())
        frame.spares.push_back(std::make_unique<Iteration>());
    Iteration& iteration = *frame.iterations.emplace_back(std::move(frame.spares.back()));
    frame.spares.pop_back();
    iteration.frame = &frame;
    iteration.number = frame.begun++;
    iteration.age = m_iterationCount++ & ~writeBit;
    iteration.values.resize(layout.slotCount);
    iteration.counters = layout.counters;
    for (auto* parcels : {&frame.invariants, &frame.deferred})
        for (Parcel& parcel : *parcels)
            send(parcel.op, {&parcel.value, 1}, parcel.value.isDead(), iteration);
    frame.deferred.clear();
    return iteration;
}

/// Ends the iterations that have nothing left to do, then their loop, and so on outwards.
[[gnu::noinline]] void Dataflow::retire(Frame& innermost) {
    for (Frame* frame = &innermost; frame->parent != nullptr && frame->missingEnters == 0;) {
        const Iteration& oldest = *frame->iterations.front();
        if (oldest.openTasks > 0 || !oldest.loops.empty())
            return;
        frame->spares.push_back(std::move(frame->iterations.front()));
        frame->iterations.pop_front();
        if (!frame->deferred.empty())
            beginIteration(*frame);
        if (frame->iterations.empty())
            leave(*std::exchange(frame, frame->parent->frame));
    }
}

void Dataflow::leave(Frame& frame) {
    Value dead;
    for (const int exit : m_plan.frames[frame.index].exits)
        if (std::ranges::find(frame.liveExits, exit) == frame.liveExits.end())
            send(exit, {&dead, 1}, true, *frame.parent);
    auto& loops = frame.parent->loops;
    loops.erase(std::ranges::find(loops, &frame, &std::unique_ptr<Frame>::get));
}

} // namespace flowstep
