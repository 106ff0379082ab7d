// A barrier is a queue of the items that have all their components. The others lie beside it.
#include "engine/ops/core/core_ops.h"
#include "engine/ops/core/queue_support.h"

#include <algorithm>
#include <map>

namespace flowstep {
namespace {

/// An item's own components come after its number and its key.
constexpr int firstComponent = 2;

struct BarrierState : Resource {
    std::map<std::string, QueueItem> incomplete;
    std::int64_t nextNumber = INT64_MIN;
    /// It takes no new key. Its queue is closed once the incomplete items are complete.
    bool isClosed = false;
};

void insertIntoBarrier(KernelContext& k) {
    QueueResource& queue = queueOf(k);
    auto& state = companionOf<BarrierState>(k);
    const std::int64_t component = k.attr<std::int64_t>("component_index") + firstComponent;
    const Tensor& keys = k.input(1);
    const Tensor& values = k.input(2);
    const QueueSpec& spec = queue.spec();
    require(firstComponent <= component && component < std::ssize(spec.dtypes) &&
                spec.dtypes[component] == values.dtype(),
            "Barrier {} has no component {} of the dtype {}.", queue.node().name,
            component - firstComponent, values.dtype());
    require(keys.rank() == 1 && values.rank() > 0 && values.dim(0) == keys.size() &&
                (spec.shapes.empty() ||
                 spec.shapes[component].isCompatibleWith(values.shape().from(1))),
            "Values of shape {} do not fit barrier {} and keys of shape {}.", values.shape(),
            queue.node().name, keys.shape());
    require(keys.size() == 0 || values.size() > 0, "The values for a barrier cannot be empty.");
    std::vector<QueueItem> complete;
    bool hasNewKey = false;
    for (std::int64_t row = 0; const std::string& key : keys.values<std::string>()) {
        if (queue.isClosed() || (state.isClosed && !state.incomplete.contains(key)))
            fail(ErrorCode::Cancelled,
                 "Barrier {} is closed, so it takes no value for the key '{}'.", queue.node().name,
                 key);
        QueueItem& item = state.incomplete[key];
        if (item.empty()) {
            item = {Tensor::scalar(state.nextNumber), Tensor::scalar(key)};
            item.resize(spec.dtypes.size());
            hasNewKey = true;
        }
        require(!item[component].hasValue(),
                "The key '{}' of barrier {} has its component {} already.", key, queue.node().name,
                component - firstComponent);
        item[component] = values.row(row++);
        if (std::ranges::all_of(item, &Tensor::hasValue))
            complete.push_back(std::move(state.incomplete.extract(key).mapped()));
    }
    state.nextNumber += int{hasNewKey};
    // The queue has no limit, so neither of these waits.
    k.session().enqueue(queue, std::move(complete));
    if (state.isClosed && state.incomplete.empty())
        k.session().closeQueue(queue, false);
}

void takeFromBarrier(KernelContext& k) {
    QueueResource& queue = queueOf(k);
    const auto& state = companionOf<BarrierState>(k);
    const std::int64_t count = k.input(1).toInt();
    const bool acceptsFewer = k.attr<bool>("allow_small_batch");
    require(count >= 0, "It cannot take {} items.", count);
    require(std::ranges::equal(k.attr<DTypes>("component_types"),
                               std::span(queue.spec().dtypes).subspan(firstComponent)),
            "Barrier {} has components of other dtypes.", queue.node().name);
    std::int64_t wanted = count;
    if (state.isClosed && !k.session().isResuming()) {
        const std::int64_t toCome =
            queue.size() + (acceptsFewer ? 0 : std::ssize(state.incomplete));
        wanted = acceptsFewer ? std::min(count, toCome) : count;
        if (toCome < std::max<std::int64_t>(wanted, 1))
            fail(ErrorCode::OutOfRange,
                 "Barrier {} is closed and has {} item(s) to give, but {} are needed.",
                 queue.node().name, toCome, count);
    }
    const auto items =
        k.session().dequeue(queue, wanted, acceptsFewer ? Taking::UpTo : Taking::Exactly);
    for (int component = 0; items && component < k.outputCount(); ++component) {
        std::vector<Tensor> rows;
        for (const QueueItem& item : *items) {
            rows.push_back(item[component]);
            require(rows.back().shape() == rows.front().shape(),
                    "Items of the shapes {} and {} cannot be stacked.", rows.front().shape(),
                    rows.back().shape());
        }
        k.setOutput(component, stackRows(rows, k.outputDType(component),
                                         rows.empty() ? Shape() : rows[0].shape()));
    }
}

void closeBarrier(KernelContext& k) {
    auto& state = companionOf<BarrierState>(k);
    const bool cancels = k.attr<bool>("cancel_pending_enqueues");
    if (state.isClosed && !cancels)
        fail(ErrorCode::Cancelled, "Barrier {} is closed already.", queueOf(k).node().name);
    state.isClosed = true;
    if (cancels)
        state.incomplete.clear();
    if (state.incomplete.empty() && !queueOf(k).isClosed())
        k.session().closeQueue(queueOf(k), cancels);
}

void setCount(KernelContext& k, std::int64_t count) {
    k.setOutput(0, Tensor::scalar(static_cast<std::int32_t>(count)));
}

} // namespace

void addBarrierOps(OpRegistry& registry) {
    for (const OpDef& op : std::initializer_list<OpDef>{
             {"Barrier",
              "Gathers the components of each item by its key, and gives out those that are "
              "complete.",
              "-> handle: resource",
              "component_types: list(type) >= 1; shapes: list(shape) = []; capacity: int == -1; "
              "container: string =; shared_name: string =",
              scalarShapes, openQueue, noGradient, OpRole::Queue},
             {"BarrierInsertMany", "Gives one component to the item of each key in a barrier.",
              "handle: resource, keys: string, values: T ->", "T: type; component_index: int",
              nullptr, insertIntoBarrier, noGradient, OpRole::Enqueue},
             {"BarrierTakeMany",
              "Takes n complete items from a barrier, and waits until it has them.",
              "handle: resource, num_elements: int32 -> indices: int64, keys: string, values: "
              "component_types",
              "component_types: list(type) >= 1; allow_small_batch: bool = false; "
              "wait_for_incomplete: bool == false; timeout_ms: int == -1",
              nullptr, takeFromBarrier, noGradient, OpRole::Dequeue},
             {"BarrierClose",
              "Closes a barrier to new keys. The items that it has begun may still be completed.",
              "handle: resource ->", "cancel_pending_enqueues: bool = false", nullptr, closeBarrier,
              noGradient, OpRole::CloseQueue},
             {"BarrierReadySize", "Counts the complete items in a barrier.",
              "handle: resource -> size: int32", "", scalarShapes,
              [](KernelContext& k) { setCount(k, queueOf(k).size()); }, noGradient,
              OpRole::Stateful},
             {"BarrierIncompleteSize", "Counts the items in a barrier that lack a component.",
              "handle: resource -> size: int32", "", scalarShapes,
              [](KernelContext& k) {
                  setCount(k, std::ssize(companionOf<BarrierState>(k).incomplete));
              },
              noGradient, OpRole::Stateful}})
        registry.add(op);
}

} // namespace flowstep
