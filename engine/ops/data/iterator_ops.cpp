#include "engine/graph/graph.h"
#include "engine/ops/data/data_ops.h"
#include "engine/ops/data/graph_function.h"
#include "engine/ops/data/producer.h"
#include "engine/ops/op_support.h"

#include <absl/cleanup/cleanup.h>

namespace flowstep {
namespace {

using namespace data;

using WaitingOps = std::vector<std::function<void()>>;

void wakeAll(WaitingOps& ops) {
    for (const auto& wake : std::exchange(ops, {}))
        wake();
}

/// An op that pulls. It runs functions within its own step.
class OpPuller final : public Puller {
public:
    OpPuller(SessionServices& session, WaitingOps& waiting)
        : m_session(session), m_waiting(waiting) {}

private:
    Next call(const FunctionCall& function) override { return m_session.evaluate(function); }
    Element results() override { fail(ErrorCode::Internal, "An op never waits for a function."); }
    std::function<void()> wait() override {
        m_isWaiting = true;
        m_waiting.push_back(m_session.suspend());
        return [&waiting = m_waiting] { wakeAll(waiting); };
    }

    SessionServices& m_session;
    WaitingOps& m_waiting;
};

class Iterator : public Resource {
public:
    explicit Iterator(const Node& node) : m_node(node) {}

    const Node& node() const { return m_node; }
    bool isInitialized() const { return m_state != nullptr; }

    void start(SessionServices& session, const std::function<DatasetPtr()>& make) {
        claim();
        const absl::Cleanup release = [this] { m_isBusy = false; };
        const DatasetPtr dataset = make();
        m_cursor = {};
        if (m_state != nullptr)
            m_state->reportStages(session.thread());
        wakeAll(m_waiting);
        DatasetServices& services = session.datasets();
        m_state = std::make_unique<IteratorState>(IteratorState{services});
        m_cursor = dataset->open({m_state.get()});
        if (dataset->callsFunctions && (dataset->hasEffects || !services.isDirected()))
            m_cursor = produced(std::move(m_cursor), *m_state);
    }

    /// Gives nothing if the op has to wait.
    Next next(SessionServices& session) {
        if (!isInitialized())
            fail(ErrorCode::FailedPrecondition,
                 "Iterator '{}' has not been initialized. Run its initializer first.", m_node.name);
        claim();
        const absl::Cleanup release = [&] {
            m_isBusy = false;
            m_state->reportStages(session.thread());
        };
        OpPuller puller(session, m_waiting);
        Next element = m_cursor.next(puller);
        for (const auto& [path, hasRecord] : std::exchange(m_state->firstReads, {}))
            session.noteFirstRead(path, hasRecord);
        if (!element && !puller.isWaiting())
            fail(ErrorCode::OutOfRange, "End of sequence: iterator '{}' has no more elements.",
                 m_node.name);
        return element;
    }

private:
    /// A dataset's functions may call into the program, which may use the iterator again.
    void claim() {
        if (m_isBusy)
            fail(ErrorCode::FailedPrecondition,
                 "Iterator '{}' is used while it is still working on an element.", m_node.name);
        m_isBusy = true;
    }

    const Node& m_node;
    std::unique_ptr<IteratorState> m_state;
    WaitingOps m_waiting;
    Cursor m_cursor;
    bool m_isBusy = false;
};

/// The op of `k` may leave its list of dtypes or of shapes empty, which fits all.
void requireSameElements(const KernelContext& k, const Iterator& iterator) {
    const auto& dtypes = iterator.node().attr<DTypes>("output_types");
    const auto& shapes = iterator.node().attr<Shapes>("output_shapes");
    const auto& wantedTypes = k.attr<DTypes>("output_types");
    const auto& wantedShapes = k.attr<Shapes>("output_shapes");
    require((wantedTypes.empty() || wantedTypes == dtypes) &&
                (wantedShapes.empty() ||
                 std::ranges::equal(wantedShapes, shapes, &PartialShape::isCompatibleWith)),
            "Iterator '{}' gives {} of the shapes {}, not {} of {}.", iterator.node().name,
            toString(AttrValue(dtypes)), toString(AttrValue(shapes)),
            toString(AttrValue(wantedTypes)), toString(AttrValue(wantedShapes)));
}

Iterator& openIterator(KernelContext& k) {
    auto& iterator = k.state<Iterator>(k.node());
    requireSameElements(k, iterator);
    k.setOutput(0, Tensor::handle(k.session().ownResource()));
    return iterator;
}

void openOneShot(KernelContext& k) {
    if (Iterator& iterator = openIterator(k); !iterator.isInitialized())
        iterator.start(k.session(), [&] { return makeDataset(k); });
}

void getNext(KernelContext& k) {
    const Next next = k.input(0).resourceAs<Iterator>().next(k.session());
    if (!next)
        return;
    const Element& element = *next;
    require(std::ssize(element) == k.outputCount(), "The element has {} component(s), not {}.",
            element.size(), k.outputCount());
    // Shapes are not checked, so a short last batch passes a set_shape, as it does in TensorFlow.
    for (int index = 0; index < k.outputCount(); ++index) {
        const Tensor& tensor = element[index];
        require(tensor.dtype() == k.outputDType(index), "Component {} must be {}, not {}.", index,
                k.outputDType(index), tensor.dtype());
        k.setOutput(index, tensor);
    }
}

void fromStringHandle(KernelContext& k) {
    require(k.input(0).rank() == 0, "The handle of an iterator must be a scalar.");
    const Node* node = k.node().graph->findNode(k.input(0).item<std::string>());
    require(node != nullptr && (node->type() == "Iterator" || node->type() == "IteratorV2" ||
                                node->type() == "OneShotIterator"),
            "The string is no handle of an iterator. Feed the value of iterator.string_handle().");
    const Tensor handle = k.session().evaluate({.results = {node->output()}}).front();
    requireSameElements(k, handle.resourceAs<Iterator>());
    k.setOutput(0, handle);
}

constexpr OpDef iteratorOp{
    .type = "IteratorV2",
    .explanation = "Holds a place in a dataset. An initializer must first give it one.",
    .signature = "-> handle: resource",
    .attributes = "shared_name: string; container: string; output_types: list(type) >= 1; "
                  "output_shapes: list(shape) >= 1",
    .shape = scalarShapes,
    .kernel = [](KernelContext& k) { openIterator(k); },
    .gradient = noGradient,
    .role = OpRole::Handle,
};

constexpr OpDef oneShotOp{
    .type = "OneShotIterator",
    .explanation = "Holds a place in a dataset. It starts by itself, and cannot start again.",
    .signature = "-> handle: resource",
    .attributes =
        "arguments: list(string) = []; results: list(string) = []; shared_name: string =; "
        "container: string =; output_types: list(type) >= 1; output_shapes: list(shape) >= 1",
    .shape = scalarShapes,
    .kernel = openOneShot,
    .gradient = noGradient,
    .role = OpRole::Handle,
};

constexpr OpDef makeIteratorOp{
    .type = "MakeIterator",
    .explanation = "Sets an iterator to the start of a dataset.",
    .signature = "dataset: variant, iterator: resource ->",
    .kernel =
        [](KernelContext& k) {
            k.input(1).resourceAs<Iterator>().start(k.session(),
                                                    [&] { return datasetOf(k.input(0)); });
        },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef getNextOp{
    .type = "IteratorGetNext",
    .explanation = "Works out an iterator's next element. Each run that needs it takes another.",
    .signature = "iterator: resource -> components: output_types",
    .attributes = "output_types: list(type) >= 1; output_shapes: list(shape) >= 1",
    .shape = [](const ShapeContext& c) { return c.attr<Shapes>("output_shapes"); },
    .kernel = getNext,
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef toStringHandleOp{
    .type = "IteratorToStringHandle",
    .explanation = "Gives a string that stands for an iterator, so that it can be fed.",
    .signature = "resource_handle: resource -> string_handle: string",
    .shape = scalarShapes,
    .kernel =
        [](KernelContext& k) {
            k.setOutput(0, Tensor::scalar(k.input(0).resourceAs<Iterator>().node().name));
        },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef fromStringHandleOp{
    .type = "IteratorFromStringHandleV2",
    .explanation = "Finds the iterator that a string stands for.",
    .signature = "string_handle: string -> resource_handle: resource",
    .attributes = "output_types: list(type) = []; output_shapes: list(shape) = []",
    .shape = scalarShapes,
    .kernel = fromStringHandle,
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

} // namespace

void addIteratorOps(OpRegistry& registry) {
    for (const OpDef& op :
         {iteratorOp, oneShotOp, makeIteratorOp, getNextOp, toStringHandleOp, fromStringHandleOp})
        registry.add(op);
    registry.addAlias("Iterator", iteratorOp.type);
    registry.addAlias("IteratorFromStringHandle", fromStringHandleOp.type);
}

} // namespace flowstep
