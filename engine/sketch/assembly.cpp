#include "engine/sketch/assembly.h"

#include "engine/graph/graph.h"
#include "engine/graph/session_services.h"
#include "engine/protocol/catalogue.h"
#include "engine/sketch/block_problems.h"
#include "engine/sketch/compounds.h"
#include "engine/sketch/ordering.h"

namespace flowstep::sketch {
namespace {

/// With those that follow from the number of inputs, their dtypes and the queue that they reach.
Attrs attrsFor(const Block& block, const OpType& op, const Outputs& inputs) {
    Attrs attrs;
    for (const auto& [name, value] : block.settings)
        attrs.set(name, value);
    auto next = inputs.begin();
    for (std::size_t index = 0; index < op.inputs.size(); ++index) {
        const ArgumentSpec& argument = op.inputs[index];
        DTypes dtypes;
        while (dtypes.size() < block.inputs[index].size())
            dtypes.push_back(next++->dtype());
        if (argument.hasTypeList())
            attrs.set(argument.typeAttr, dtypes);
        else if (argument.isList)
            attrs.set(argument.countAttr, std::ssize(dtypes));
    }
    if (op.role == OpRole::Dequeue && op.findAttr("component_types") != nullptr)
        if (const Node& queue = originOf(inputs.at(0)); queue.role() == OpRole::Queue)
            attrs.set("component_types", queueSpecOf(queue).dtypes);
    return attrs;
}

} // namespace

Assembly::Assembly(Sketch sketch, const Kinds& kinds)
    : m_sketch(std::move(sketch)), m_kinds(kinds) {
    const BlockIds order = buildingOrder(m_sketch);
    while (!build(order)) {
    }
}

bool Assembly::build(const BlockIds& order) {
    m_graph = std::make_shared<Graph>(m_kinds.ops());
    m_parts.assign(m_sketch.idLimit(), {BlockStatus::Faulty, makeMessage("sketch.in_cycle")});
    m_order.clear();
    m_backEdges.clear();
    bool isClean = true;
    for (const BlockId id : order) {
        const int firstNode = m_graph->nodeCount();
        Part& part = m_parts[id] = buildBlock(id);
        part.firstNode = firstNode;
        part.endNode = m_graph->nodeCount();
        if (part.isFinished()) {
            m_order.push_back(id);
        } else if (part.endNode > firstNode) { // A compound has failed half way.
            m_ruledOut[id] = part;
            isClean = false;
        }
    }
    return closeLoops() && isClean;
}

Part Assembly::buildBlock(BlockId id) {
    if (const auto known = m_ruledOut.find(id); known != m_ruledOut.end())
        return known->second;
    try {
        if (const auto mismatch = findMismatch(*this, id))
            return {BlockStatus::Faulty, *mismatch};
        if (const auto lack = findMissing(*this, id))
            return {BlockStatus::Unfinished, *lack};
        const Block& block = m_sketch.at(id);
        if (m_graph->findNode(block.name) != nullptr)
            return {BlockStatus::Faulty, makeMessage("sketch.name_taken", block.name)};
        return m_kinds.isCompound(block.type) ? buildCompound(*this, block, *m_graph) : buildOp(id);
    } catch (const Refusal& refusal) {
        return {BlockStatus::Faulty, refusal.message};
    } catch (const std::exception& error) {
        return {BlockStatus::Faulty, makeMessage("sketch.engine", error.what())};
    }
}

Part Assembly::buildOp(BlockId id) {
    const Block& block = m_sketch.at(id);
    NodeSpec spec{.name = block.name, .op = &m_kinds.ops().at(block.type)};
    std::vector<Edge> backEdges;
    for (const Edge& edge : m_sketch.edgesInto(id)) {
        if (edge.to.argument == Socket::control)
            continue;
        if (closesLoop(m_sketch, edge)) {
            require(!spec.inputs.empty(), "Its first input must be what enters the loop.");
            backEdges.push_back(edge);
            spec.inputs.push_back(spec.inputs.front());
        } else {
            spec.inputs.push_back(tensorAt(edge.from, spec.op->inputs[edge.to.argument].isRef));
        }
    }
    spec.controlInputs = opsAt(block.after);
    spec.attrs = attrsFor(block, *spec.op, spec.inputs);
    const Node& node = m_graph->addNode(std::move(spec));
    m_backEdges.insert(m_backEdges.end(), backEdges.begin(), backEdges.end());
    if (changesShape(id))
        m_graph->overrideShape(node.output(), {});
    for (const auto& [key, output] : block.collections) {
        if (output >= 0 && output < node.outputCount())
            m_graph->addToCollection(key, node.output(output));
        else
            m_graph->addToCollection(key, &node);
    }
    return {.status = BlockStatus::Finished, .node = &node, .outputs = node.outputs()};
}

/// A loop is first built as if its values kept their shapes.
bool Assembly::closeLoops() {
    bool holds = true;
    for (const Edge& edge : m_backEdges) {
        const BlockId id = edge.to.block;
        const Output merged = m_parts[id].outputs.at(0);
        const Output next = tensorAt(edge.from);
        if (next && next.dtype() == merged.dtype() &&
            next.shape().relaxed(merged.shape()) == merged.shape()) {
            m_graph->replaceInput(*merged.node, edge.to.position, next);
            continue;
        }
        holds = false;
        if (changesShape(id) || (next && next.dtype() != merged.dtype()))
            m_ruledOut[id] = {BlockStatus::Unfinished,
                              makeMessage("sketch.loop_open", m_sketch.at(edge.from.block).name)};
        m_changingMerges.insert(id);
    }
    return holds;
}

Output Assembly::tensorAt(Wire wire, bool wantsRef) const {
    const Part& source = part(wire.block);
    if (wire.output >= std::ssize(source.outputs))
        return {};
    const bool standsForVariable = source.variable != nullptr && wire.output == ValueOutput;
    return source.outputs[wantsRef && standsForVariable ? int{ItselfOutput} : wire.output];
}

Nodes Assembly::opsAt(const Wires& wires) const {
    Nodes ops;
    for (const Wire wire : wires) {
        const Output tensor = tensorAt(wire);
        ops.push_back(tensor ? tensor.node : part(wire.block).node);
    }
    return ops;
}

} // namespace flowstep::sketch
