#include "engine/sketch/from_graph.h"

#include "engine/graph/graph.h"
#include "engine/graph/repeated_constant.h"

#include <algorithm>
#include <unordered_set>

namespace flowstep::sketch {
namespace {

constexpr std::int64_t mostRepeatedBytes = 256 << 20;

class SketchExtractor {
public:
    SketchExtractor(const Graph& graph, const Kinds& kinds)
        : m_graph(graph), m_kinds(kinds), m_wires(graph.nodeCount()),
          m_isAwaited(graph.nodeCount()), m_needsVariable(graph.nodeCount()),
          m_owners(graph.nodeCount()) {}

    Sketch run() {
        for (int id = 0; id < m_graph.nodeCount(); ++id)
            survey(m_graph.node(id));
        for (int id = 0; id < m_graph.nodeCount(); ++id)
            claimParts(m_graph.node(id));
        for (int id = 0; id < m_graph.nodeCount(); ++id)
            addBlockFor(m_graph.node(id));
        for (int id = 0; id < m_graph.nodeCount(); ++id)
            wire(m_graph.node(id));
        for (const auto& [key, items] : m_graph.collections())
            for (const CollectionItem& item : items)
                collect(key, item);
        for (const BlockId id : m_sketch.ids())
            if (const auto& keys = m_sketch.at(id).collections;
                keys.size() == 1 && keys[0].key == collection::globalVariables)
                m_sketch.edit(id).collections.clear();
        return std::move(m_sketch);
    }

private:
    /// Which variable's block a node is part of, and as which output.
    struct Owner {
        const Node* variable = nullptr;
        int output = noId;
    };

    void survey(const Node& node) {
        m_needsVariable[node.id] =
            node.role() == OpRole::Variable || std::ranges::any_of(node.inputs, [&](Output input) {
                return m_needsVariable[input.node->id];
            });
        for (const Node* awaited : node.controlInputs)
            m_isAwaited[awaited->id] = true;
    }

    const Node* partOf(const Node& variable, const char* suffix, std::string_view type) const {
        const Node* part = m_graph.findNode(variable.name + suffix);
        const bool fits = part != nullptr && part->type() == type && part->controlInputs.empty() &&
                          (type == "Const" || part->inputs[0].node == &variable);
        return fits ? part : nullptr;
    }

    /// Only where `tf.Variable` would build the very same ops.
    void claimParts(const Node& node) {
        if (node.type() != "VariableV2" || !node.controlInputs.empty())
            return;
        const Node* assign = partOf(node, "/Assign", "Assign");
        const Node* read = partOf(node, "/read", "Identity");
        if (assign == nullptr || read == nullptr || !assign->attr<bool>("validate_shape") ||
            !node.attr<std::string>("shared_name").empty())
            return;
        const Output first = assign->inputs[1];
        if (m_needsVariable[first.node->id] || !first.shape().isFullyKnown() ||
            first.shape() != node.output().shape())
            return;
        m_owners[node.id] = {&node, ItselfOutput};
        m_owners[assign->id] = {&node, InitializerOutput};
        m_owners[read->id] = {&node, ValueOutput};
        if (first.node == partOf(node, "/initial_value", "Const") &&
            first.node->consumers.size() == 1 && !m_isAwaited[first.node->id])
            m_owners[first.node->id] = {&node};
    }

    Tensor valueOf(const Node& constant) {
        if (constant.op != &repeatedConstantOp())
            return constant.attr<Tensor>("value");
        const Shape shape = constant.output().shape().toShape();
        const auto width = std::max<std::int64_t>(byteWidth(constant.output().dtype()), 8);
        m_repeatedBytes += std::min(shape.elementCount(), mostRepeatedBytes) * width;
        require(m_repeatedBytes <= mostRepeatedBytes,
                "With '{}', the constants of the graph take over {} MiB.", constant.name,
                mostRepeatedBytes >> 20);
        return repeatedTo(constant.attr<Tensor>("listed"), shape);
    }

    Block variableBlock(const Node& node) {
        Block block = m_kinds.blank(compound::variable);
        const Node& first = *m_graph.nodeNamed(node.name + "/Assign").inputs[1].node;
        const DType dtype = node.output().dtype();
        const Variable* known = m_graph.variableOf(node);
        block.settings["dtype"] = dtype;
        block.settings["value"] =
            m_owners[first.id].variable == &node ? valueOf(first) : Tensor::zeros(dtype, {});
        // A bare GraphDef does not tell.
        block.settings["trainable"] = m_graph.collections().empty()
                                          ? isFloating(dtype)
                                          : known != nullptr && known->isTrainable;
        return block;
    }

    Block opBlock(const Node& node) {
        if (!node.obstacle.empty()) {
            // The name of a known op would promise arguments that this block lacks.
            const std::string type(node.shownType());
            return {.type = m_kinds.find(type) == nullptr ? type : type + "?", .inputs = {{}}};
        }
        Block block = m_kinds.blank(node.type());
        for (const AttrSpec* setting : settingsOf(*m_kinds.find(node.type())))
            if (const AttrValue* value = node.attrs.find(setting->name))
                block.settings[setting->name] = asStored(*value);
        if (node.type() == "Const")
            block.settings["value"] = valueOf(node);
        return block;
    }

    void addBlockFor(const Node& node) {
        const Node* owner = m_owners[node.id].variable;
        if (owner != nullptr && owner != &node)
            return;
        Block block = owner != nullptr ? variableBlock(node) : opBlock(node);
        block.name = node.name;
        m_wires[node.id] = m_sketch.add(std::move(block));
    }

    Wire wireFrom(Output output, bool isForRef = false) const {
        const auto [variable, place] = m_owners[output.node->id];
        if (variable == nullptr)
            return {m_wires[output.node->id], output.index};
        return {m_wires[variable->id],
                isForRef && place == ItselfOutput ? int{ValueOutput} : place};
    }

    void wire(const Node& node) {
        const auto [variable, place] = m_owners[node.id];
        if (variable != nullptr) {
            if (place == InitializerOutput && m_owners[node.inputs[1].node->id].variable == nullptr)
                m_sketch.edit(m_wires[variable->id]).inputs[0] = {wireFrom(node.inputs[1])};
            return;
        }
        Block& block = m_sketch.edit(m_wires[node.id]);
        auto next = node.inputs.begin();
        for (std::size_t index = 0; index < block.inputs.size(); ++index) {
            const bool isKnown = node.obstacle.empty();
            const auto count =
                isKnown ? node.op->inputs[index].count(node.attrs) : std::ssize(node.inputs);
            while (std::ssize(block.inputs[index]) < count)
                block.inputs[index].push_back(
                    wireFrom(*next++, isKnown && node.op->inputs[index].isRef));
        }
        std::unordered_set<const Node*> seen;
        for (const Node* awaited : node.controlInputs)
            if (seen.insert(awaited).second)
                block.after.push_back(wireFrom(awaited->output()));
    }

    void collect(const std::string& key, const CollectionItem& item) {
        const auto join = [&](const Node& node, int output) {
            if (m_owners[node.id].variable == nullptr)
                m_sketch.edit(m_wires[node.id]).collections.push_back({key, output});
        };
        if (const auto* node = std::get_if<const Node*>(&item))
            join(**node, noId);
        if (const auto* output = std::get_if<Output>(&item))
            join(*output->node, output->index);
        if (const auto* variable = std::get_if<const Variable*>(&item)) {
            const Node& node = *(*variable)->handle.node;
            if (m_owners[node.id].variable != nullptr && key != collection::trainableVariables)
                m_sketch.edit(m_wires[node.id]).collections.push_back({key});
        }
        if (const auto* runner = std::get_if<const QueueRunner*>(&item))
            addRunner(**runner);
    }

    void addRunner(const QueueRunner& runner) {
        Block block = m_kinds.blank(compound::runner);
        block.name = runner.queue->name + "_runner";
        while (m_graph.findNode(block.name) != nullptr || !m_runnerNames.insert(block.name).second)
            block.name += "_";
        block.inputs[QueueArgument] = {wireFrom(runner.queue->output())};
        block.inputs[CloseArgument] = {wireFrom(runner.closeOp->output())};
        block.inputs[CancelArgument] = {wireFrom(runner.cancelOp->output())};
        for (const Node* op : runner.enqueueOps)
            block.inputs[OpsArgument].push_back(wireFrom(op->output()));
        Ints codes;
        for (const ErrorCode code : runner.endOfInput)
            codes.push_back(static_cast<int>(code));
        block.settings["ends_on"] = codes;
        m_sketch.add(std::move(block));
    }

    const Graph& m_graph;
    const Kinds& m_kinds;
    Sketch m_sketch;
    BlockIds m_wires; ///< The block of each node that has its own.
    std::vector<bool> m_isAwaited;
    std::vector<bool> m_needsVariable;
    std::vector<Owner> m_owners;
    std::unordered_set<std::string> m_runnerNames;
    std::int64_t m_repeatedBytes = 0;
};

} // namespace

Sketch sketchOf(const Graph& graph, const Kinds& kinds) {
    return SketchExtractor(graph, kinds).run();
}

} // namespace flowstep::sketch
