// Graphs and what lies in them. Each has one Python object. The graph's object holds the others,
// and the engine holds none, so that Python's collector sees when the program has dropped a graph.
#include "engine/graph/graph.h"
#include "engine/python/binding/bridge.h"
#include "engine/python/host/host.h"
#include "engine/runtime/run.h"

namespace flowstep::python {
namespace {

/// An extension of the graph.
struct GraphObject {
    py::weakref object;
    /// What the object's handle holds. The graph is dropped with the last copy.
    std::weak_ptr<Graph> lease;
};

py::object objectIfAny(const Graph& graph) {
    const py::weakref& object = const_cast<Graph&>(graph).extensions.get<GraphObject>().object;
    return object ? object() : py::none();
}

/// Looks in one of the dicts of the graph's object, and calls `make` the first time.
template <class Make>
py::object wrapperIn(Call& call, const Graph& graph, const char* table, std::int64_t key,
                     const Make& make) {
    const py::object owner = give(call, graph);
    const py::dict wrappers = owner.attr(table);
    const py::int_ number(key);
    if (PyObject* known = PyDict_GetItem(wrappers.ptr(), number.ptr()))
        return py::reinterpret_borrow<py::object>(known);
    py::object made = make(owner);
    wrappers[number] = made;
    return made;
}

std::optional<Tensor> plainScalar(py::handle object) {
    if (PyBool_Check(object.ptr()))
        return Tensor::scalar(object.ptr() == Py_True);
    if (PyLong_CheckExact(object.ptr())) {
        int overflow = 0;
        const std::int64_t number = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
        return overflow == 0 ? std::optional(Tensor::scalar(number)) : std::nullopt;
    }
    if (PyFloat_CheckExact(object.ptr()))
        return Tensor::scalar(PyFloat_AsDouble(object.ptr()));
    return std::nullopt;
}

/// Makes a list that holds itself a RecursionError.
struct RecursionGuard {
    RecursionGuard() {
        if (Py_EnterRecursiveCall(" while making a tensor") != 0)
            throw py::error_already_set();
    }
    ~RecursionGuard() { Py_LeaveRecursiveCall(); }
    RecursionGuard(const RecursionGuard&) = delete;
    RecursionGuard& operator=(const RecursionGuard&) = delete;
};

} // namespace

Output take(Call& call, py::handle object, As<Output>) {
    if (object.is_none())
        return {};
    const Operand operand = take(call, object, As<Operand>());
    return operand.output() ? operand.output() : call.builder().tensor(operand);
}

Operand take(Call& call, py::handle object, As<Operand>) {
    if (auto scalar = plainScalar(object))
        return Literal{std::move(*scalar), Literal::Origin::Script};
    const std::any* content = contentOf(object);
    if (const auto* output = std::any_cast<Output>(content)) {
        call.notice(output->node->graph);
        return *output;
    }
    if (std::any_cast<const Variable*>(content) != nullptr)
        return take(call, object, As<Variable>());

    const RecursionGuard guard;
    const auto [form, value] =
        fromPython<DescribedOperand>(call, bridged(call, "describe_operand")(object));
    switch (form) {
    case OperandForm::Script:
        return Literal{take(call, value, As<Tensor>()), Literal::Origin::Script};
    case OperandForm::Array:
        return Literal{take(call, value, As<Tensor>()), Literal::Origin::Array};
    case OperandForm::List:
        return Operand::list(fromPython<Operands>(call, value));
    default:
        return take(call, value, As<Operand>());
    }
}

Gradient take(Call& call, py::handle object, As<Gradient>) {
    if (!py::hasattr(object, "dense_shape"))
        return take(call, object, As<Output>());
    const auto part = [&](const char* name) { return take(call, object.attr(name), As<Output>()); };
    return {part("values"), part("indices"), part("dense_shape")};
}

const Node& take(Call& call, py::handle object, As<Node>) {
    const Node* const* node = heldBy<const Node*>(object);
    if (node == nullptr)
        node = heldBy<const Node*>(py::getattr(object, "op", py::none()));
    if (node == nullptr)
        refuse(object, "an op or a tensor");
    call.notice((*node)->graph);
    return **node;
}

const Variable& take(Call& call, py::handle object, As<Variable>) {
    const Variable* const* variable = heldBy<const Variable*>(object);
    if (variable == nullptr)
        refuse(object, "a variable");
    call.notice((*variable)->handle.node->graph);
    return **variable;
}

Graph& take(Call& call, py::handle object, As<Graph>) {
    const auto* graph = heldBy<std::shared_ptr<Graph>>(object);
    if (graph == nullptr)
        refuse(object, "a graph");
    call.notice(graph->get());
    return **graph;
}

void adoptGraph(Host& host, Graph& graph, const py::object& wrapper) {
    auto& own = graph.extensions.get<GraphObject>();
    std::shared_ptr<Graph> lease = own.lease.lock();
    if (lease == nullptr)
        lease.reset(&graph, [&host](Graph* dropped) { host.graphs.drop(*dropped); });
    own = {py::weakref(wrapper), lease};
    wrapper.attr("_handle") = makeHandle(lease);
    wrapper.attr("_id") = graph.id();
}

py::object give(Call& call, const Graph& graph) {
    py::object wrapper = objectIfAny(graph);
    if (wrapper.is_none()) {
        wrapper = bridged(call, "make_graph")();
        adoptGraph(call.host(), const_cast<Graph&>(graph), wrapper);
        if (&graph == call.host().graphs.globalGraph())
            call.host().globalGraph = wrapper;
    }
    return wrapper;
}

py::object give(Call& call, const Node& node) {
    return wrapperIn(call, *node.graph, "_operations", node.id, [&](const py::object& graph) {
        OperationParts parts{
            .handle = {&node}, .id = node.id, .name = node.name, .type = std::string(node.type())};
        for (const Output output : node.outputs())
            parts.outputs.push_back({.handle = {output},
                                     .dtypeNumber = static_cast<int>(output.dtype()),
                                     .isRef = output.isRef()});
        return bridged(call, "make_operation")(graph, toPython(call, parts));
    });
}

py::object give(Call& call, Output output) {
    if (!output)
        return py::none();
    return give(call, *output.node).attr("_outputs")[py::int_(output.index)];
}

py::object give(Call& call, const Variable& variable) {
    const auto address = reinterpret_cast<std::int64_t>(&variable);
    return wrapperIn(call, *variable.handle.node->graph, "_variables", address, [&](py::handle) {
        const VariableParts parts{.handle = {&variable},
                                  .storage = variable.handle,
                                  .snapshot = variable.snapshot,
                                  .initializer = variable.initializer,
                                  .initialValue = variable.initialValue,
                                  .isTrainable = variable.isTrainable,
                                  .writtenBy = variable.readAfter};
        return bridged(call, "make_variable")(toPython(call, parts));
    });
}

py::object give(Call& call, const Operand& operand) {
    if (operand.variable() != nullptr)
        return give(call, *operand.variable());
    if (const Literal* literal = operand.literal()) {
        const py::object array = give(call, literal->value);
        const bool isPlain =
            literal->origin == Literal::Origin::Script || literal->origin == Literal::Origin::Code;
        return isPlain ? array.attr("tolist")() : array;
    }
    return give(call, operand.output() ? operand.output() : call.builder().tensor(operand));
}

py::object give(Call& call, const Gradient& gradient) {
    if (!gradient.isSparse())
        return give(call, gradient.values);
    return bridged(call, "make_slices")(give(call, gradient.values), give(call, gradient.indices),
                                        give(call, gradient.denseShape));
}

py::object give(Call& call, const RunError& error) {
    return bridged(call, "make_error")(toPython(call, error.code()), exceptionName(error.code()),
                                       give(call, std::string(error.what())),
                                       toPython(call, error.node()));
}

} // namespace flowstep::python
