#include "engine/sketch/python/graph_writer.h"

#include "engine/graph/graph.h"
#include "engine/sketch/compounds.h"
#include "engine/sketch/ordering.h"
#include "engine/sketch/python/calls.h"
#include "engine/sketch/python/literals.h"

#include <algorithm>

namespace flowstep::sketch::python {

GraphWriter::GraphWriter(const Assembly& assembly, Listing& listing)
    : m_assembly(assembly), m_sketch(assembly.sketch()), m_listing(listing), m_homes(m_sketch),
      m_scopes(listing), m_bound(m_sketch.idLimit()) {}

void GraphWriter::write() {
    for (const BlockId id : m_assembly.order())
        if (m_sketch.at(id).type == compound::shared)
            m_scopes.keep(m_homes.of(m_sketch.at(variableBehind(id)).name));
    for (const BlockId id : m_assembly.order())
        writeBlock(id);
    if (!m_awaited.empty())
        m_listing.close();
    m_scopes.moveTo("");
    if (!m_hasLoops)
        return;
    m_listing.skipLine();
    m_listing.add("# These edges close the loops.");
    for (const BlockId id : m_assembly.order())
        for (const Edge& edge : m_sketch.edgesInto(id))
            if (closesLoop(m_sketch, edge))
                m_listing.add(fmt::format("{}.op._update_input({}, {})", tensorAt({id}),
                                          edge.to.position, tensorAt(edge.from)));
}

void GraphWriter::writeBlock(BlockId id) {
    const Block& block = m_sketch.at(id);
    // What these build is named after the scope that is open, and the graph has it at the root.
    const bool isAtRoot = block.type == compound::minimize || block.type == compound::runner;
    await(id, isAtRoot ? "" : m_homes.of(block.name));
    if (block.type == compound::variable)
        writeVariable(id);
    else if (block.type == compound::shared)
        writeShared(id);
    else if (block.type == compound::runner)
        writeRunner(block);
    else if (block.type == compound::minimize)
        bind(id, minimizeCall(block), {});
    else if (m_assembly.kinds().isCompound(block.type))
        bind(id, randomCall(block), {""});
    else
        writeOp(id);
    const Part& part = m_assembly.part(id);
    if (part.endNode - part.firstNode > 1)
        for (int node = part.firstNode; node < part.endNode; ++node)
            for (std::string name = m_assembly.graph().node(node).name;
                 !name.empty() && !liesIn(block.name, name); name = scopeOf(name))
                m_scopes.noteUsed(name);
}

void GraphWriter::await(BlockId id, const std::string& scope) {
    const Block& block = m_sketch.at(id);
    const Wires awaited = block.type == "NoOp" ? Wires() : block.after;
    // TensorFlow gives an op no control edges if one of its inputs has them already.
    const bool inherits = std::ranges::any_of(m_sketch.edgesInto(id), [this](const Edge& edge) {
        return m_builtWhileAwaiting.contains(edge.from.block);
    });
    if (awaited != m_awaited || inherits || scope != m_scopes.present()) {
        if (!m_awaited.empty())
            m_listing.close();
        m_scopes.moveTo(scope);
        if (!awaited.empty())
            m_listing.open(
                fmt::format("with tf.control_dependencies({}):", listOf(opsAt(awaited))));
        m_awaited = awaited;
        m_builtWhileAwaiting.clear();
    }
    if (!awaited.empty())
        m_builtWhileAwaiting.insert(id);
}

void GraphWriter::bind(BlockId id, const std::string& call, const Strings& outputs) {
    const Part& part = m_assembly.part(id);
    Bound& bound = m_bound[id];
    bound.name = m_listing.nameFor(m_sketch.at(id).name);
    m_listing.add(bound.name + " = " + call);
    for (const std::string& suffix : outputs)
        bound.outputs.push_back(bound.name + suffix);
    for (std::size_t index = 0; index < outputs.size(); ++index)
        m_spellings.try_emplace(part.outputs[index].name(), bound.outputs[index]);
    if (outputs.empty())
        m_spellings.try_emplace(part.node->name, bound.name);
    if (part.variable != nullptr)
        m_spellings[part.variable->handle.name()] = m_bound[variableBehind(id)].name;
    if (part.variable != nullptr || part.node->role() == OpRole::Queue)
        m_objects.try_emplace(part.node->name, bound.name);
}

void GraphWriter::writeOp(BlockId id) {
    const Block& block = m_sketch.at(id);
    const Node& node = *m_assembly.part(id).node;
    CallInputs inputs{std::vector<Strings>(block.inputs.size()), opsAt(block.after)};
    for (const Edge& edge : m_sketch.edgesInto(id)) {
        if (edge.to.argument == Socket::control)
            continue;
        Strings& argument = inputs.arguments[edge.to.argument];
        if (!closesLoop(m_sketch, edge)) {
            argument.push_back(tensorAt(edge.from));
            continue;
        }
        // Until the loop is closed, something of the right static shape stands in.
        argument.push_back(m_assembly.changesShape(id) && node.inputs[0].shape().hasRank()
                               ? fmt::format("tf.placeholder({}, name={})",
                                             literal(node.output().dtype()),
                                             m_scopes.spell(block.name + "/any_shape"))
                               : std::string(argument.front()));
        m_hasLoops = true;
    }
    if (!node.inputs.empty() && node.inputs[0].node->role() == OpRole::Queue)
        inputs.queue = objectOf(node.inputs[0].node->name);
    inputs.name = m_scopes.spell(block.name);
    const Call call = callFor(node, inputs);
    bind(id, call.text, call.outputs);
    for (const auto& [key, output] : block.collections) {
        const bool isTensor = output >= 0 && output < node.outputCount();
        m_listing.add(fmt::format("tf.add_to_collection({}, {})", quoted(key),
                                  node.outputCount() == 0 ? m_bound[id].name
                                  : isTensor              ? tensorAt({id, output})
                                                          : tensorAt({id}) + ".op"));
    }
}

void GraphWriter::writeVariable(BlockId id) {
    const Block& block = m_sketch.at(id);
    const std::string first = block.inputs[0].empty()
                                  ? initialValueLiteral(block.setting<Tensor>("value"))
                                  : tensorAt(block.inputs[0][0]);
    m_bound[id].isShareable = m_scopes.suitsGetVariable(block.name);
    const std::string name = m_scopes.spell(block.name);
    Strings arguments = m_bound[id].isShareable ? Strings{name, "initializer=" + first}
                                                : Strings{first, "name=" + name};
    if (const DType dtype = m_assembly.part(id).variable->dtype(); dtype != DType::Float32)
        arguments.push_back("dtype=" + literal(dtype));
    if (!block.setting<bool>("trainable"))
        arguments.emplace_back("trainable=False");
    Strings keys;
    for (const Membership& membership : block.collections)
        keys.push_back(membership.key);
    if (!keys.empty())
        arguments.push_back("collections=" + literal(keys));
    bind(id,
         fmt::format("tf.{}({})", m_bound[id].isShareable ? "get_variable" : "Variable",
                     commaSeparated(arguments)),
         {"", ".op.outputs[0]", ".initializer.outputs[0]"});
}

BlockId GraphWriter::variableBehind(BlockId id) const {
    while (m_sketch.at(id).type == compound::shared)
        id = m_sketch.at(id).inputs[0][0].block;
    return id;
}

void GraphWriter::writeShared(BlockId id) {
    const BlockId original = variableBehind(id);
    const std::string& name = m_sketch.at(original).name;
    const std::string home = m_homes.of(name);
    const Strings outputs{"", ".op.outputs[0]", ".initializer.outputs[0]"};
    if (!m_bound[original].isShareable)
        return bind(id, m_bound[original].name, outputs);
    m_listing.open(
        fmt::format("with tf.variable_scope({}, reuse=True, auxiliary_name_scope=False):",
                    m_scopes.kept(home)));
    const DType dtype = m_assembly.part(id).variable->dtype();
    bind(id,
         fmt::format("tf.get_variable({}{})",
                     quoted(name.substr(home.empty() ? 0 : home.size() + 1)),
                     dtype == DType::Float32 ? "" : ", dtype=" + literal(dtype)),
         outputs);
    m_listing.close();
}

void GraphWriter::writeRunner(const Block& block) {
    std::string ops = listOf(opsAt(block.inputs[OpsArgument]));
    if (const std::int64_t threads = block.setting<std::int64_t>("threads"); threads > 1)
        ops += fmt::format(" * {}", threads);
    Strings arguments{m_bound[block.inputs[QueueArgument][0].block].name, ops};
    for (const std::string& op : opsAt(block.inputs[CloseArgument]))
        arguments.push_back("close_op=" + op);
    for (const std::string& op : opsAt(block.inputs[CancelArgument]))
        arguments.push_back("cancel_op=" + op);
    Strings errors;
    for (const std::int64_t code : block.setting<Ints>("ends_on"))
        errors.push_back(fmt::format("tf.errors.{}", exceptionName(static_cast<ErrorCode>(code))));
    if (errors != Strings{"tf.errors.OutOfRangeError"} && !errors.empty())
        arguments.push_back(
            fmt::format("queue_closed_exception_types=({},)", commaSeparated(errors)));
    m_listing.add(fmt::format("tf.train.add_queue_runner(tf.train.QueueRunner({}))",
                              commaSeparated(arguments)));
}

std::string GraphWriter::randomCall(const Block& block) {
    Strings arguments{literal(block.setting<PartialShape>("shape"))};
    for (const char* setting : {"minval", "maxval", "mean", "stddev"})
        if (block.settings.contains(setting))
            arguments.push_back(fmt::format("{}={}", setting, literal(block.settings.at(setting))));
    if (const DType dtype = block.setting<DType>("dtype"); dtype != DType::Float32)
        arguments.push_back("dtype=" + literal(dtype));
    if (const std::int64_t seed = block.setting<std::int64_t>("seed"); seed != 0)
        arguments.push_back("seed=" + literal(seed));
    return fmt::format("{}({}, name={})", block.type, commaSeparated(arguments),
                       m_scopes.spell(block.name));
}

std::string GraphWriter::minimizeCall(const Block& block) {
    const auto& optimizer = block.setting<std::string>("optimizer");
    return fmt::format("tf.train.{}Optimizer({}{}).minimize({}, name={})", optimizer,
                       literal(block.setting<double>("learning_rate")),
                       optimizer == "Momentum" ? ", " + literal(minimizeMomentum) : "",
                       tensorAt(block.inputs[0][0]), m_scopes.spell(block.name));
}

std::string GraphWriter::tensorAt(Wire wire) const {
    return m_bound[wire.block].outputs.at(wire.output);
}

Strings GraphWriter::opsAt(const Wires& wires) const {
    Strings ops;
    for (const Wire wire : wires) {
        const Bound& bound = m_bound[wire.block];
        if (isVariable(m_sketch.at(wire.block)))
            ops.push_back(bound.name + (wire.output == ValueOutput    ? ".value()"
                                        : wire.output == ItselfOutput ? ".op"
                                                                      : ".initializer"));
        else
            ops.push_back(bound.outputs.empty() ? bound.name : bound.outputs[0]);
    }
    return ops;
}

std::string GraphWriter::spellingOf(const std::string& name) const {
    const auto found = m_spellings.find(name);
    return found == m_spellings.end() ? quoted(name) : found->second;
}

std::string GraphWriter::objectOf(const std::string& node) const {
    const auto found = m_objects.find(node);
    return found == m_objects.end() ? "" : found->second;
}

} // namespace flowstep::sketch::python
