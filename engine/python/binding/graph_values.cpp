// Graphs and what lies in them. Each has one Python object, which lives as long as the graph.
#include "engine/graph/graph.h"
#include "engine/python/binding/conversion.h"
#include "engine/runtime/run.h"

namespace flowstep::python {
namespace {

struct Wrappers {
    py::object graph;
    std::vector<py::object> nodes;
    std::unordered_map<const Variable*, py::object> variables;
};

Wrappers& wrappersOf(const Graph& graph) {
    return const_cast<Graph&>(graph).extensions.get<Wrappers>();
}

std::optional<Tensor> plainScalar(Call& call, py::handle object) {
    if (PyBool_Check(object.ptr()))
        return Tensor::scalar(object.ptr() == Py_True);
    if (PyLong_CheckExact(object.ptr()))
        return Tensor::scalar(take(call, object, As<std::int64_t>()));
    if (PyFloat_CheckExact(object.ptr()))
        return Tensor::scalar(PyFloat_AsDouble(object.ptr()));
    return std::nullopt;
}

/// What the bridge's `describe_operand` makes of a value.
enum class OperandForm : std::uint8_t { Script, Array, List, Other };

} // namespace

Output take(Call& call, py::handle object, As<Output>) {
    if (object.is_none())
        return {};
    const Operand operand = take(call, object, As<Operand>());
    return operand.output() ? operand.output() : call.builder().tensor(operand);
}

Operand take(Call& call, py::handle object, As<Operand>) {
    if (auto scalar = plainScalar(call, object))
        return Literal{std::move(*scalar), Literal::Origin::Script};
    const std::any* content = contentOf(object);
    if (const auto* output = std::any_cast<Output>(content)) {
        call.notice(output->node->graph);
        return *output;
    }
    if (std::any_cast<const Variable*>(content) != nullptr)
        return take(call, object, As<Variable>());

    const py::tuple described = bridged(call, "describe_operand")(object);
    const py::object value = described[1];
    switch (static_cast<OperandForm>(described[0].cast<int>())) {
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
    Graph* const* graph = heldBy<Graph*>(object);
    if (graph == nullptr)
        refuse(object, "a graph");
    call.notice(*graph);
    return **graph;
}

void adoptGraph(Graph& graph, const py::object& wrapper) {
    wrappersOf(graph).graph = wrapper;
    wrapper.attr("_handle") = makeHandle(&graph);
    wrapper.attr("_id") = graph.id();
}

py::object give(Call& call, const Graph& graph) {
    if (!wrappersOf(graph).graph)
        adoptGraph(const_cast<Graph&>(graph), bridged(call, "make_graph")());
    return wrappersOf(graph).graph;
}

py::object give(Call& call, const Node& node) {
    std::vector<py::object>& wrappers = wrappersOf(*node.graph).nodes;
    if (node.id < std::ssize(wrappers) && wrappers[node.id])
        return wrappers[node.id];
    py::list outputs;
    for (const Output output : node.outputs())
        outputs.append(
            py::make_tuple(makeHandle(output), static_cast<int>(output.dtype()), output.isRef()));
    py::object wrapper = bridged(call, "make_operation")(makeHandle(&node), give(call, *node.graph),
                                                         node.id, node.name, node.type(), outputs);
    wrappers.resize(std::max<std::size_t>(wrappers.size(), node.id + 1));
    return wrappers[node.id] = std::move(wrapper);
}

py::object give(Call& call, Output output) {
    if (!output)
        return py::none();
    return give(call, *output.node).attr("_outputs")[py::int_(output.index)];
}

py::object give(Call& call, const Variable& variable) {
    py::object& wrapper = wrappersOf(*variable.handle.node->graph).variables[&variable];
    if (!wrapper)
        wrapper = bridged(call, "make_variable")(
            makeHandle(&variable), give(call, variable.handle), give(call, variable.snapshot),
            toPython(call, variable.initializer), give(call, variable.initialValue),
            variable.isTrainable, toPython(call, variable.readAfter));
    return wrapper;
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
    return bridged(call, "make_error")(static_cast<int>(error.code()), exceptionName(error.code()),
                                       give(call, std::string(error.what())),
                                       toPython(call, error.node()));
}

} // namespace flowstep::python
