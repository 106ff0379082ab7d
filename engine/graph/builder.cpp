#include "engine/graph/builder.h"

#include "engine/graph/control_flow_context.h"
#include "engine/graph/graph.h"
#include "engine/graph/listing_order.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/repeated_constant.h"
#include "engine/graph/signature.h"

#include <algorithm>
#include <unordered_set>

namespace flowstep {
namespace {

/// The dtype that the first literal of a type attribute takes, if it suits.
DType preferredDType(const OpType& op, const ArgumentSpec& argument, const Operand& operand,
                     const Operands& operands) {
    const Literal* literal = operand.literal();
    if (literal != nullptr && literal->origin == Literal::Origin::Code)
        for (std::size_t other = 0; other < operands.size(); ++other)
            if (op.inputs[other].typeAttr == argument.typeAttr &&
                operands[other].tensorDType() != DType::Invalid)
                return operands[other].tensorDType();
    const auto& fallback = op.findAttr(argument.typeAttr)->defaultValue;
    return fallback && kindOf(*fallback) == AttrKind::Type ? std::get<DType>(*fallback)
                                                           : DType::Invalid;
}

DType ifItSuits(const Operand& operand, DType preferred) {
    const Literal* literal = operand.literal();
    const bool suits =
        literal != nullptr && preferred != DType::Invalid && literal->suits(preferred);
    return suits ? preferred : DType::Invalid;
}

std::string itemName(const std::string& argument, std::size_t position) {
    return argument + "_" + std::to_string(position);
}

} // namespace

void requireOutsideLoops(const Node& node) {
    if (node.context != nullptr && node.context->isInLoop())
        fail(ErrorCode::Value,
             "'{}' is in a while loop, so only ops of that loop can use it. Return it as a loop "
             "variable instead.",
             node.name);
}

const Node& Builder::node(std::string_view type, const Operands& inputs, const Attrs& attrs,
                          const Name& name) {
    NodeSpec spec{.op = &m_graph.registry().at(type), .attrs = attrs};
    if (inputs.size() != spec.op->inputs.size())
        fail(ErrorCode::Type, "{} takes {} input(s), not {}.", type, spec.op->inputs.size(),
             inputs.size());
    m_graph.requireNotFinalized();
    const NameScope scope(*this, name, type);
    spec.name = m_nameScope;
    for (std::size_t index = 0; index < inputs.size(); ++index)
        addInput(spec, index, inputs);
    return add(std::move(spec));
}

Output Builder::filledConstant(const Tensor& listed, const Shape& shape, const Name& name) {
    const NameScope scope(*this, name, "Const");
    NodeSpec spec{.name = m_nameScope,
                  .op = &m_graph.registry().at("Const"),
                  .attrs = {{"dtype", listed.dtype()}, {"value", repeatedTo(listed, shape)}}};
    if (listed.size() != shape.elementCount())
        spec.listedCount = listed.size();
    return add(std::move(spec)).output();
}

Output Builder::op(std::string_view type, const Operands& inputs, const Attrs& attrs,
                   const Name& name) {
    const Node& built = node(type, inputs, attrs, name);
    return built.outputCount() > 0 ? built.output() : Output();
}

Output Builder::constant(Tensor value, const Name& name) {
    const DType dtype = value.dtype();
    return op("Const", {}, {{"dtype", dtype}, {"value", std::move(value)}}, name);
}

Output Builder::tensor(const Operand& operand, DType dtype, const Name& name) {
    const Output output = convert(operand, dtype, name);
    if (dtype != DType::Invalid && output.dtype() != dtype)
        fail(ErrorCode::Value, "A {} tensor is needed, but '{}' is {}. Use tf.cast.", dtype,
             output.name(), output.dtype());
    return output;
}

Output Builder::tensorPreferring(const Operand& operand, DType preferred, const Name& name) {
    return convert(operand, ifItSuits(operand, preferred), name);
}

Nodes Builder::controlInputsFor(const Outputs& inputs) const {
    Nodes waits;
    if (m_controlBlocks.empty())
        return waits;
    std::unordered_set<const Node*> covered;
    for (const Output input : inputs)
        covered.insert(input.node);
    for (const ControlBlock& block : m_controlBlocks) {
        const bool isImplied = std::ranges::any_of(inputs, [&](Output input) {
            return std::ranges::binary_search(block.builtIds, input.node->id);
        });
        if (!isImplied)
            for (const Node* dependency : block.dependencies)
                if (covered.insert(dependency).second)
                    waits.push_back(dependency);
    }
    return waits;
}

void Builder::addInput(NodeSpec& spec, std::size_t argumentIndex, const Operands& operands) {
    const ArgumentSpec& argument = spec.op->inputs[argumentIndex];
    const Operand& given = operands[argumentIndex];
    const Operands items = argument.isList ? given.items() : Operands();
    DTypes dtypes;
    for (std::size_t position = 0; position < (argument.isList ? items.size() : 1); ++position) {
        const Operand& item = argument.isList ? items[position] : given;
        DType dtype = argument.dtypeAt(spec.attrs, position);
        const bool decidesType = dtype == DType::Invalid && !argument.hasTypeList();
        if (decidesType && argument.isList)
            dtype = given.tensorDType();
        if (decidesType && dtype == DType::Invalid)
            dtype = ifItSuits(item, preferredDType(*spec.op, argument, item, operands));

        const bool wantsHandle = argument.isRef || dtype == DType::Resource;
        const Output input =
            wantsHandle && item.variable() != nullptr
                ? item.variable()->handle
                : convert(item, dtype,
                          argument.isList ? itemName(argument.name, position) : argument.name);
        if (decidesType)
            spec.attrs.set(argument.typeAttr, input.dtype());
        spec.inputs.push_back(input);
        dtypes.push_back(input.dtype());
    }
    if (argument.hasTypeList() && spec.attrs.find(argument.typeAttr) == nullptr)
        spec.attrs.set(argument.typeAttr, std::move(dtypes));
    else if (!argument.countAttr.empty() && spec.attrs.find(argument.countAttr) == nullptr)
        spec.attrs.set(argument.countAttr, std::ssize(items));
}

Output Builder::convert(const Operand& operand, DType dtype, const Name& name) {
    if (operand.output())
        return operand.output();
    if (operand.variable() != nullptr)
        return read(*operand.variable());
    if (operand.literal() != nullptr)
        return constant(operand.literal()->as(dtype), name);
    return pack(operand, dtype, name);
}

Output Builder::read(const Variable& variable) {
    // One with a caching device keeps an Identity of its first read.
    if (!variable.isResource() || variable.snapshot.node->type() == "Identity")
        return variable.snapshot;
    const ColocateWith anywhere(*this, nullptr, variable.readAfter == nullptr);
    const ControlDependencies after(*this, variable.readAfter != nullptr ? Nodes{variable.readAfter}
                                                                         : Nodes());
    return op("ReadVariableOp", {variable.handle}, {{"dtype", variable.dtype()}});
}

Output Builder::pack(const Operand& list, DType dtype, const Name& name) {
    Operands items = list.items();
    if (items.empty())
        return constant(Tensor(dtype == DType::Invalid ? DType::Float32 : dtype, {0}), name);
    if (dtype == DType::Invalid)
        dtype = list.tensorDType();
    // This is the one place where TensorFlow casts by itself.
    if (const DType own = list.tensorDType(); own != DType::Invalid && own != dtype)
        for (Operand& item : items)
            if (item.output() && item.output().dtype() != dtype)
                item = op("Cast", {item}, {{"DstT", dtype}});
    const NameScope scope(*this, name, "packed");
    Outputs rows;
    for (const Operand& item : items) {
        rows.push_back(convert(item, dtype, std::to_string(rows.size())));
        dtype = dtype == DType::Invalid ? rows.back().dtype() : dtype;
    }
    return op("Pack", {rows}, {}, scope.name());
}

const Node& Builder::add(NodeSpec spec) {
    if (spec.name.empty())
        fail(ErrorCode::Value, "An op cannot have an empty name.");
    spec.colocation = m_colocation;
    // An op that writes to a variable stands with it.
    for (std::size_t at = 0; at < std::min(spec.op->inputs.size(), spec.inputs.size()); ++at)
        if (spec.op->inputs[at].isRef)
            addColocation(spec.colocation, *spec.inputs[at].node);
    if (!m_container.empty() && spec.op->findAttr("container") != nullptr) {
        const auto* own = std::get_if<std::string>(spec.attrs.find("container"));
        if (own == nullptr || own->empty())
            spec.attrs.set("container", m_container);
    }
    // An op that is told to stand with another heeds no device block.
    spec.device = m_colocation.empty() ? device : "";
    for (const std::string& name : spec.colocation)
        if (const Node* other = m_graph.findNode(name); other != nullptr && !other->device.empty())
            spec.device = other->device;
    spec.controlInputs = controlInputsFor(spec.inputs);
    spec.context = m_context;
    const int firstId = m_graph.nodeCount();
    if (m_context != nullptr)
        m_context->admit(*this, spec);
    else
        for (const Output input : spec.inputs)
            requireOutsideLoops(*input.node);
    const Node& added = m_graph.addNode(std::move(spec));
    listLastNodeBefore(m_graph, firstId);
    for (ControlBlock& block : m_controlBlocks)
        block.builtIds.push_back(added.id);
    if (chooseDevice && m_colocation.empty())
        m_graph.setDevice(added, std::function(chooseDevice)(&added));
    return added;
}

} // namespace flowstep
