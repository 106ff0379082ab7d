#include "engine/graph/node_typing.h"

#include "engine/graph/shape_context.h"
#include "engine/graph/signature.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr std::int64_t maxOutputs = 1'000'000;

void checkInput(Node& node, const ArgumentSpec& argument, std::size_t position, Output input) {
    const DType wanted = argument.dtypeAt(node.attrs, position);
    if (wanted == DType::Invalid)
        node.attrs.set(argument.typeAttr, input.dtype());
    else if (input.dtype() != wanted)
        fail(ErrorCode::Type,
             "Input '{}' of {} must be {}, but '{}' is {}. Types are never promoted; use tf.cast.",
             argument.name, node.type(), wanted, input.name(), input.dtype());
    if (argument.isRef && !input.isRef())
        fail(ErrorCode::Type,
             "Input '{}' of {} must be a mutable tensor (a variable), and '{}' is not.",
             argument.name, node.type(), input.name());
}

void checkInputs(Node& node) {
    std::size_t next = 0;
    for (const ArgumentSpec& argument : node.op->inputs) {
        for (std::int64_t position = 0; position < argument.count(node.attrs); ++position) {
            require(next < node.inputs.size(), "Input '{}' is missing.", argument.name);
            checkInput(node, argument, position, node.inputs[next++]);
        }
    }
    require(next == node.inputs.size(), "It takes {} input(s), not {}.", next, node.inputs.size());
}

void completeAttr(Node& node, const AttrSpec& spec) {
    const AttrValue* value = node.attrs.find(spec.name);
    if (value == nullptr) {
        if (!spec.defaultValue)
            fail(ErrorCode::Type, "{} needs a value for '{}'.", node.type(), spec.name);
        node.attrs.set(spec.name, *spec.defaultValue);
    } else if (spec.kind == AttrKind::Float && kindOf(*value) == AttrKind::Int) {
        node.attrs.set(spec.name, static_cast<double>(std::get<std::int64_t>(*value)));
    } else if (kindOf(*value) != spec.kind) {
        fail(ErrorCode::Type, "'{}' of {} cannot be {}.", spec.name, node.type(), toString(*value));
    } else if (!spec.allowed.empty()) {
        const auto* list = std::get_if<DTypes>(value);
        for (const DType dtype : list != nullptr ? *list : DTypes{std::get<DType>(*value)})
            if (std::ranges::find(spec.allowed, dtype) == spec.allowed.end())
                fail(ErrorCode::Type, "{} does not work on {}: its '{}' must be one of {}.",
                     node.type(), dtype, spec.name, toString(AttrValue(spec.allowed)));
    }
}

std::int64_t numberOrLength(const AttrValue& value) {
    return std::visit(
        []<class T>(const T& content) -> std::int64_t {
            if constexpr (std::is_same_v<T, std::int64_t>)
                return content;
            else if constexpr (requires { content.front(); })
                return std::ssize(content);
            else
                return 0;
        },
        value);
}

void checkAttr(const Node& node, const AttrSpec& spec) {
    if (spec.choices.empty() && !spec.minimum && !spec.isFixed)
        return;
    const AttrValue& value = *node.attrs.find(spec.name);
    if (!spec.choices.empty() &&
        std::ranges::find(spec.choices, std::get<std::string>(value)) == spec.choices.end())
        fail(ErrorCode::Value, "'{}' of {} is {}, but must be one of {}.", spec.name, node.type(),
             toString(value), toString(AttrValue(spec.choices)));
    if (spec.minimum && numberOrLength(value) < *spec.minimum)
        fail(ErrorCode::Value, "{}'{}' of {} is {}, but must be at least {}.",
             spec.kind == AttrKind::Int ? "" : "The length of ", spec.name, node.type(),
             numberOrLength(value), *spec.minimum);
    if (spec.isFixed && toString(value) != toString(*spec.defaultValue))
        fail(ErrorCode::NotImplemented, "Flowstep runs {} only where its '{}' is {}, not {}.",
             node.type(), spec.name, toString(*spec.defaultValue), toString(value));
}

void inferOutputs(Node& node) {
    for (const ArgumentSpec& argument : node.op->outputs) {
        const std::int64_t count = argument.count(node.attrs);
        require(0 <= count && count <= maxOutputs, "It cannot have {} outputs.", count);
        for (std::int64_t position = 0; position < count; ++position)
            node.outputTypes.push_back(
                {argument.dtypeAt(node.attrs, position), argument.isRef, {}});
    }
    if (node.op->shape == nullptr)
        return;
    Shapes shapes = node.op->shape(ShapeContext(node));
    if (shapes.size() != node.outputTypes.size())
        fail(ErrorCode::Internal, "The shape rule of {} gave {} shapes for {} outputs.",
             node.type(), shapes.size(), node.outputTypes.size());
    for (std::size_t index = 0; index < shapes.size(); ++index)
        node.outputTypes[index].shape = std::move(shapes[index]);
}

} // namespace

void inferTypes(Node& node, std::optional<Graph::Refusal>& refusal) {
    try {
        checkInputs(node);
        // An empty list of inputs tells no dtype, and its length is the fault to name.
        for (const AttrSpec& spec : node.op->attrs)
            if (spec.kind == AttrKind::Int && std::get_if<std::int64_t>(node.attrs.find(spec.name)))
                checkAttr(node, spec);
        for (const AttrSpec& spec : node.op->attrs) {
            completeAttr(node, spec);
            checkAttr(node, spec);
        }
        inferOutputs(node);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::InvalidArgument)
            throw;
        Shapes shapes;
        for (const Output input : node.inputs)
            shapes.push_back(input.shape());
        const std::string message =
            fmt::format("Cannot build '{}' ({}) on inputs of shapes {}. {}", node.name, node.type(),
                        toString(AttrValue(shapes)), error.what());
        if (!node.outputTypes.empty()) // Then it came as far as the shape rule.
            refusal = {node, message};
        throw Error(ErrorCode::Value, message);
    }
}

} // namespace flowstep
