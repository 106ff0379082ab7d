#include "engine/graph/constant_value.h"
#include "engine/graph/control_flow_context.h"
#include "engine/graph/graph.h"
#include "engine/graph/signature.h"
#include "engine/library/core/grouping.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"
#include "engine/python/binding/bridge.h"
#include "engine/python/host/host.h"

namespace flowstep::python {

PYTHON_STRUCT(ArgumentSpec, name, dtype, typeAttr, countAttr, isList, isRef);
PYTHON_STRUCT(AttrSpec, name, kind, allowed, defaultValue, choices, minimum, isFixed);

/// All that an op declares.
struct OpDeclaration {
    std::vector<ArgumentSpec> inputs;
    std::vector<ArgumentSpec> outputs;
    std::vector<AttrSpec> attributes;
};
PYTHON_STRUCT(OpDeclaration, inputs, outputs, attributes);

/// The part of that which building an op needs, and which is much quicker to convert.
struct OpOutline {
    Strings inputs;
    Strings attributes;
    bool givesOneList = false;
    bool isRepeatable = false; ///< Whether running it again changes nothing, and gives the same.
};
PYTHON_STRUCT(OpOutline, inputs, attributes, givesOneList, isRepeatable);

enum class GradientKind : std::uint8_t {
    Missing, ///< Asking for the op's gradient is an error.
    None,    ///< Gradients stop at the op.
    Rule,
};

namespace {

using Settings = std::map<std::string, py::object>;

/// The items of a list input are converted one by one, as each has its own dtype and shape.
Operands inputsFor(Call& call, const OpType& op, const std::vector<py::object>& given) {
    Operands inputs;
    for (const py::object& value : given) {
        const bool isList = inputs.size() < op.inputs.size() && op.inputs[inputs.size()].isList &&
                            (PyList_Check(value.ptr()) || PyTuple_Check(value.ptr()));
        inputs.push_back(isList ? Operand::list(fromPython<Operands>(call, value))
                                : fromPython<Operand>(call, value));
    }
    return inputs;
}

/// None stands for the default.
const Node& buildOp(Call& call, const std::string& type, const std::vector<py::object>& given,
                    const Settings& settings, const Name& name) {
    const OpType& op = call.host().graphs.registry().at(type);
    const Operands inputs = inputsFor(call, op, given);
    Attrs attrs;
    for (const auto& [key, value] : settings) {
        const AttrSpec* spec = op.findAttr(key);
        if (spec == nullptr)
            fail(ErrorCode::Type, "{} has no attribute '{}'.", type, key);
        if (!value.is_none())
            attrs.set(key, takeAttr(call, value, spec->kind));
    }
    return call.builder().node(type, inputs, attrs, name);
}

OpOutline outlineOf(Host& host, const std::string& type) {
    const auto namesOf = [](const auto& specs) {
        Strings names;
        for (const auto& spec : specs)
            names.push_back(spec.name);
        return names;
    };
    constexpr OpRole changing[] = {OpRole::Write,   OpRole::Random,     OpRole::Enqueue,
                                   OpRole::Dequeue, OpRole::CloseQueue, OpRole::Stateful};
    const OpType& op = host.graphs.registry().at(type);
    return {.inputs = namesOf(op.inputs),
            .attributes = namesOf(op.attrs),
            .givesOneList = op.outputs.size() == 1 && op.outputs[0].isList,
            .isRepeatable = std::ranges::count(changing, op.role) == 0};
}

OpDeclaration declarationOf(Host& host, const std::string& type) {
    const OpType& op = host.graphs.registry().at(type);
    return {.inputs = op.inputs, .outputs = op.outputs, .attributes = op.attrs};
}

/// `tf.constant`: too few values are padded with the last.
Output constant(Builder& b, const Operand& value, DType dtype, const std::optional<Ints>& sizes,
                bool verifiesShape, const Name& name) {
    if (value.literal() == nullptr && value.graph() == nullptr)
        fail(ErrorCode::Value, "A constant needs lists of equal length at each depth.");
    if (value.literal() == nullptr)
        fail(ErrorCode::Type, "A constant is made of plain values, not tensors. Use tf.stack.");
    const Tensor given = value.literal()->as(dtype);
    const Shape shape = sizes ? Shape(std::span(*sizes)) : given.shape();
    if (verifiesShape && shape != given.shape())
        fail(ErrorCode::Type, "Expected a value of shape {}, got {}.", shape, given.shape());
    if (sizes && shape.elementCount() == 0)
        return b.constant(Tensor(dtype == DType::Invalid ? DType::Float32 : dtype, shape), name);
    if (given.size() > shape.elementCount())
        fail(ErrorCode::Value, "Too many elements: shape {} has room for {}, but {} were given.",
             shape, shape.elementCount(), given.size());
    return given.size() == shape.elementCount() ? b.constant(given.reshaped(shape), name)
                                                : b.filledConstant(given, shape, name);
}

void bindInspection(Api& api) {
    api.def("inputs_of", [](const Node& node) { return node.inputs; });
    api.def("control_inputs_of", [](const Node& node) { return node.controlInputs; });
    api.def("consumers_of", [](const Node& node) { return node.consumers; });
    api.def("attribute_of", [](const Node& node, const std::string& name) {
        const AttrValue* value = node.attrs.find(name);
        if (value == nullptr)
            fail(ErrorCode::Value, "Op '{}' has no attribute '{}'.", node.name, name);
        return *value;
    });
    api.def("origin_of", [](Output handle) -> const Node& {
        if (!handle)
            Output::failOnNull();
        return originOf(handle);
    });
    api.def("device_of", [](const Node& node) { return node.device; });
    api.def("line_of", [](const Node& node) { return node.line; });
    api.def("is_fetchable", [](const Node& node) { return node.context == nullptr; });
    api.def("static_shape", [](Output tensor) { return tensor.shape(); });
    api.def("set_shape", [](Builder& b, Output tensor, const PartialShape& shape) {
        b.graph().refineShape(tensor, shape);
    });
    api.def("constant_value", constantValue);
    api.def("static_value", staticValue);
    api.def("colocation_of", [](const Node& node) { return node.colocation; });
    api.def("lies_in_loop",
            [](const Node& node) { return node.context != nullptr && node.context->isInLoop(); });
    api.def("broadcast_shapes", broadcastShapes);
}

} // namespace

void bindOps(Api& api) {
    bindInspection(api);
    api.def("build_op", buildOp);
    api.def("replace_input", [](const Node& node, int position, Output input) {
        require(position >= 0 && position < std::ssize(node.inputs) &&
                    input.dtype() == node.inputs[position].dtype(),
                "'{}' has no input {} of the dtype {}.", node.name, position, input.dtype());
        node.graph->replaceInput(node, position, input);
    });
    api.def("outline_of", outlineOf);
    api.def("gradient_kind", [](Host& host, const std::string& type) {
        const OpType* op = host.graphs.registry().find(type);
        if (op == nullptr || op->gradient == nullptr)
            return GradientKind::Missing;
        return op->gradient == noGradient ? GradientKind::None : GradientKind::Rule;
    });
    api.def("declaration_of", declarationOf);
    api.def("keyword_for", [](Host& host, const std::string& type, const std::string& name) {
        return host.graphs.registry().at(type).keywordFor(name);
    });
    api.def("output_list_sizes", [](const Node& node) {
        Ints sizes; // -1 for what is no list.
        for (const ArgumentSpec& output : node.op->outputs)
            sizes.push_back(output.isList ? output.count(node.attrs) : -1);
        return sizes;
    });
    api.def("dtype_numbers", [] {
        std::map<std::string, int> numbers;
        for (const DType dtype : allDTypes())
            numbers.emplace(toString(dtype), static_cast<int>(dtype));
        return numbers;
    });
    api.def("op_types", [](Host& host) {
        Strings types;
        for (const OpType* op : host.graphs.registry().all())
            types.emplace_back(op->type);
        return types;
    });
    api.def("constant", constant);
    api.def("convert", [](Builder& b, const Operand& value, DType dtype, const Name& name) {
        return b.tensor(value, dtype, name);
    });
    api.def("convert_preferring",
            [](Builder& b, const Operand& value, DType dtype, const Name& name) {
                return b.tensorPreferring(value, dtype, name);
            });
    api.def("identity", library::identity);
    api.def("group", library::group);
    api.def("with_dependencies", library::withDependencies);
}

} // namespace flowstep::python
