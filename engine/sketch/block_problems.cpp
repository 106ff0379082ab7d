#include "engine/sketch/block_problems.h"

#include "engine/graph/session_services.h"
#include "engine/protocol/catalogue.h"
#include "engine/sketch/ordering.h"

#include <algorithm>

namespace flowstep::sketch {
namespace {

/// The queue that an enqueue puts into, if that is known.
std::optional<QueueSpec> queueFilledBy(const Assembly& assembly, const Block& block) {
    if (!block.type.starts_with("QueueEnqueue") || block.inputs.at(0).empty())
        return std::nullopt;
    const Output handle = assembly.tensorAt(block.inputs[0][0]);
    if (!handle || originOf(handle).role() != OpRole::Queue)
        return std::nullopt;
    return queueSpecOf(originOf(handle));
}

std::optional<Message> findItemMismatch(const QueueSpec& queue, const Block& block, int position,
                                        Output item) {
    if (position >= std::ssize(queue.dtypes))
        return makeMessage("sketch.many_components", queue.dtypes.size());
    if (position >= std::ssize(queue.shapes))
        return std::nullopt;
    PartialShape wanted = queue.shapes[position];
    if (block.type.starts_with("QueueEnqueueMany"))
        wanted = PartialShape::ofRank(1).concatenated(wanted);
    if (wanted.isCompatibleWith(item.shape()))
        return std::nullopt;
    return makeMessage("sketch.item_shape", block.name, toString(wanted), item.node->name,
                       toString(item.shape()));
}

std::optional<Message> findEdgeMismatch(const Assembly& assembly, const OpType& kind,
                                        const Edge& edge) {
    const Block& block = assembly.sketch().at(edge.to.block);
    const Block& source = assembly.sketch().at(edge.from.block);
    if (source.type == compound::runner)
        return makeMessage("sketch.runner_is_no_op", source.name);
    if (edge.to.argument == Socket::control &&
        (isVariable(block) || block.type == compound::runner))
        return makeMessage("sketch.cannot_wait", block.name);
    if (takesOp(block, edge.to.argument) || !assembly.part(edge.from.block).isFinished() ||
        closesLoop(assembly.sketch(), edge))
        return std::nullopt;
    const ArgumentSpec& argument = kind.inputs.at(edge.to.argument);
    const std::string title = inputTitle(kind, edge.to.argument);
    const Output tensor = assembly.tensorAt(edge.from, argument.isRef);
    if (!tensor)
        return makeMessage("sketch.no_output", source.name, edge.from.output);
    if ((argument.isRef && !tensor.isRef()) ||
        (block.type == compound::shared && !isVariable(source)))
        return makeMessage("sketch.needs_variable", title, block.name, source.name);
    const bool wantsQueue = edge.to.argument == 0 &&
                            (block.type.starts_with("Queue") || block.type == compound::runner);
    if (wantsQueue && tensor.dtype() != DType::Resource)
        return makeMessage("sketch.needs_queue", title, block.name, source.name);
    const DType wanted = dtypeWantedAt(assembly, edge.to);
    const std::string given(toString(tensor.dtype()));
    if (wanted != DType::Invalid && wanted != tensor.dtype())
        return makeMessage("sketch.dtype", title, block.name, std::string(toString(wanted)),
                           source.name, given);
    if (block.type == compound::variable && isHandle(tensor.dtype()))
        return makeMessage("sketch.dtype_unsupported", block.name, source.name, given);
    if (const AttrSpec* type = kind.findAttr(argument.typeAttr);
        type != nullptr && !type->allowed.empty() &&
        std::ranges::count(type->allowed, tensor.dtype()) == 0)
        return makeMessage("sketch.dtype_unsupported", block.name, source.name, given);
    if (const auto queue = queueFilledBy(assembly, block); queue && edge.to.argument == 1)
        return findItemMismatch(*queue, block, edge.to.position, tensor);
    return std::nullopt;
}

bool lacksInput(const Assembly& assembly, const Block& block, const OpType& kind, int index) {
    const ArgumentSpec& argument = kind.inputs[index];
    const std::size_t count = block.inputs[index].size();
    if (const auto queue = queueFilledBy(assembly, block); queue && index == 1)
        return count < queue->dtypes.size();
    for (std::size_t other = 0; other < kind.inputs.size(); ++other)
        if (!argument.countAttr.empty() && kind.inputs[other].countAttr == argument.countAttr &&
            block.inputs[other].size() > count)
            return true;
    // An empty list is a list too, unless its dtype is to come from it.
    const bool mayBeEmpty = argument.isList && block.type != compound::runner &&
                            (argument.hasTypeList() || argument.typeAttr.empty());
    return count == 0 && !mayBeEmpty && !isOptional(block, index);
}

} // namespace

DType dtypeWantedAt(const Assembly& assembly, Socket socket) {
    const Block& block = assembly.sketch().at(socket.block);
    const OpType& kind = *assembly.kinds().find(block.type);
    const ArgumentSpec& argument = kind.inputs.at(socket.argument);
    if (const auto queue = queueFilledBy(assembly, block); queue && socket.argument == 1)
        return socket.position < std::ssize(queue->dtypes) ? queue->dtypes[socket.position]
                                                           : DType::Invalid;
    if (argument.typeAttr.empty() || argument.hasTypeList())
        return argument.dtype;
    for (int index = 0; index < std::ssize(kind.inputs); ++index) {
        if (kind.inputs[index].typeAttr != argument.typeAttr)
            continue;
        for (int position = 0; position < std::ssize(block.inputs[index]); ++position)
            if (const Output other = assembly.tensorAt(block.inputs[index][position]);
                other && socket != Socket{socket.block, index, position})
                return other.dtype();
    }
    return DType::Invalid;
}

std::optional<Message> findMismatch(const Assembly& assembly, BlockId id) {
    const OpType* kind = assembly.kinds().find(assembly.sketch().at(id).type);
    if (kind == nullptr)
        return std::nullopt;
    // The last first, so that of two inputs that differ the later is blamed.
    const std::vector<Edge> edges = assembly.sketch().edgesInto(id);
    for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge)
        if (auto mismatch = findEdgeMismatch(assembly, *kind, *edge))
            return mismatch;
    return std::nullopt;
}

std::optional<Message> findMissing(const Assembly& assembly, BlockId id) {
    const Sketch& sketch = assembly.sketch();
    const Block& block = sketch.at(id);
    const OpType* kind = assembly.kinds().find(block.type);
    if (kind == nullptr)
        return makeMessage("sketch.unknown_op", block.type);
    for (int index = 0; index < std::ssize(kind->inputs); ++index)
        if (lacksInput(assembly, block, *kind, index))
            return makeMessage("sketch.lacks_input", inputTitle(*kind, index));
    for (const AttrSpec* setting : shownSettingsOf(*kind))
        if (!block.settings.contains(setting->name))
            return makeMessage("sketch.lacks_setting", setting->name);
    if (kind->role == OpRole::Queue && block.setting<DTypes>("component_types").empty())
        return makeMessage("sketch.lacks_setting", "component_types");
    for (const Edge& edge : sketch.edgesInto(id))
        if (!closesLoop(sketch, edge) && !assembly.part(edge.from.block).isFinished())
            return makeMessage("sketch.awaits", sketch.at(edge.from.block).name);
    return std::nullopt;
}

} // namespace flowstep::sketch
