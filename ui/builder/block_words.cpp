#include "ui/builder/block_words.h"

#include "engine/sketch/setting_text.h"
#include "engine/tensor/tensor_text.h"

#include <QCoreApplication>

#include <algorithm>

namespace flowstep {
namespace {

using namespace sketch;

constexpr std::pair<std::string_view, const char*> blockTitles[] = {
    {"Const", QT_TRANSLATE_NOOP("Blocks", "Constant")},
    {"Placeholder", QT_TRANSLATE_NOOP("Blocks", "Placeholder")},
    {compound::variable, QT_TRANSLATE_NOOP("Blocks", "Variable")},
    {compound::shared, QT_TRANSLATE_NOOP("Blocks", "Shared variable")},
    {"Assign", QT_TRANSLATE_NOOP("Blocks", "Assign")},
    {"AssignAdd", QT_TRANSLATE_NOOP("Blocks", "Assign add")},
    {"AssignSub", QT_TRANSLATE_NOOP("Blocks", "Assign subtract")},
    {"Add", QT_TRANSLATE_NOOP("Blocks", "Add")},
    {"Sub", QT_TRANSLATE_NOOP("Blocks", "Subtract")},
    {"Mul", QT_TRANSLATE_NOOP("Blocks", "Multiply")},
    {"RealDiv", QT_TRANSLATE_NOOP("Blocks", "Divide")},
    {"Square", QT_TRANSLATE_NOOP("Blocks", "Square")},
    {"MatMul", QT_TRANSLATE_NOOP("Blocks", "Matrix product")},
    {"Identity", QT_TRANSLATE_NOOP("Blocks", "Identity")},
    {"NoOp", QT_TRANSLATE_NOOP("Blocks", "Group")},
    {compound::uniform, QT_TRANSLATE_NOOP("Blocks", "Random uniform")},
    {compound::normal, QT_TRANSLATE_NOOP("Blocks", "Random normal")},
    {"FIFOQueueV2", QT_TRANSLATE_NOOP("Blocks", "FIFO queue")},
    {"RandomShuffleQueueV2", QT_TRANSLATE_NOOP("Blocks", "Shuffle queue")},
    {"PaddingFIFOQueueV2", QT_TRANSLATE_NOOP("Blocks", "Padding queue")},
    {"PriorityQueueV2", QT_TRANSLATE_NOOP("Blocks", "Priority queue")},
    {"QueueEnqueueV2", QT_TRANSLATE_NOOP("Blocks", "Enqueue")},
    {"QueueEnqueueManyV2", QT_TRANSLATE_NOOP("Blocks", "Enqueue many")},
    {"QueueDequeueV2", QT_TRANSLATE_NOOP("Blocks", "Dequeue")},
    {"QueueDequeueManyV2", QT_TRANSLATE_NOOP("Blocks", "Dequeue many")},
    {"QueueDequeueUpToV2", QT_TRANSLATE_NOOP("Blocks", "Dequeue up to")},
    {"QueueSizeV2", QT_TRANSLATE_NOOP("Blocks", "Queue size")},
    {"QueueIsClosedV2", QT_TRANSLATE_NOOP("Blocks", "Queue is closed")},
    {"QueueCloseV2", QT_TRANSLATE_NOOP("Blocks", "Close queue")},
    {compound::runner, QT_TRANSLATE_NOOP("Blocks", "Queue runner")},
    {compound::minimize, QT_TRANSLATE_NOOP("Blocks", "Minimize")},
};

} // namespace

QString titleOf(std::string_view type) {
    for (const auto& [titled, title] : blockTitles)
        if (titled == type)
            return QCoreApplication::translate("Blocks", title);
    return qt(type);
}

QString summaryOf(const Block& block, const Sketch& sketch) {
    QString title = titleOf(block.type);
    const bool isFed = !block.inputs.empty() && !block.inputs[0].empty();
    if (block.type == compound::shared && isFed)
        return "= " + qt(sketch.at(block.inputs[0][0].block).name);
    for (const auto& [name, value] : block.settings) {
        if (const auto* tensor = std::get_if<Tensor>(&value); tensor != nullptr && !isFed)
            return title + " " + qt(tensorText(*tensor, tensor->shape(), 3)).left(24);
        if (name == "capacity")
            return QCoreApplication::translate("Blocks", "%1 of %2")
                .arg(title, qt(settingText(value)));
        if (name == "optimizer")
            return qt(settingText(value));
    }
    return title;
}

QString typeText(Output output) {
    if (isHandle(output.dtype()))
        return {};
    return qt(fmt::format("{} {}", output.dtype(),
                          output.shape().hasRank() ? toString(output.shape()) : "?"));
}

QString argumentName(const OpType* kind, int argument) {
    return kind == nullptr ? QString() : qt(sketch::inputTitle(*kind, argument));
}

Tone toneOf(const OpType* kind) {
    if (kind != nullptr && kind->role == OpRole::Variable)
        return Tone::Variable;
    return kind != nullptr && kind->role == OpRole::Queue ? Tone::Queue : Tone::Muted;
}

std::vector<Socket> socketsOf(BlockId id, const Block& block, const OpType* kind) {
    std::vector<Socket> sockets;
    for (int argument = 0; argument < std::ssize(block.inputs); ++argument) {
        const auto count = static_cast<int>(block.inputs[argument].size());
        const bool isList = kind != nullptr && kind->inputs[argument].isList;
        const bool hasRoom =
            isList || (count == 0 && !(argument > 0 && isOptional(block, argument)));
        for (int position = 0; position < count + int{hasRoom}; ++position)
            sockets.push_back({id, argument, position});
    }
    return sockets;
}

int outputCountOf(const Block& block, const Part& part, const Kinds& kinds) {
    if (isVariable(block))
        return 1;
    const OpType* kind = kinds.find(block.type);
    return static_cast<int>(part.isFinished() ? part.outputs.size()
                            : kind != nullptr ? kind->outputs.size()
                                              : 0);
}

} // namespace flowstep
