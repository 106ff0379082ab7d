#include "engine/sketch/kinds.h"

#include "engine/ops/standard_ops.h"

#include <algorithm>

namespace flowstep::sketch {
namespace {

constexpr PaletteEntry paletteTable[] = {
    {"Const", "constant"},
    {"Placeholder", "placeholder"},
    {compound::variable, "variable"},
    {"Assign", "assign"},
    {"AssignAdd", "assign_add"},
    {"AssignSub", "assign_sub"},
    {"Add", "add"},
    {"Sub", "subtract"},
    {"Mul", "multiply"},
    {"RealDiv", "divide"},
    {"Square", "square"},
    {"MatMul", "matmul"},
    {"Identity", "identity"},
    {"NoOp", "group"},
    {compound::uniform, "random_uniform"},
    {compound::normal, "random_normal"},
    {"FIFOQueueV2", "fifo_queue"},
    {"RandomShuffleQueueV2", "shuffle_queue"},
    {"PaddingFIFOQueueV2", "padding_queue"},
    {"PriorityQueueV2", "priority_queue"},
    {"QueueEnqueueV2", "enqueue"},
    {"QueueEnqueueManyV2", "enqueue_many"},
    {"QueueDequeueV2", "dequeue"},
    {"QueueDequeueManyV2", "dequeue_many"},
    {"QueueDequeueUpToV2", "dequeue_up_to"},
    {"QueueSizeV2", "queue_size"},
    {"QueueIsClosedV2", "queue_is_closed"},
    {"QueueCloseV2", "close_queue"},
    {compound::runner, "queue_runner"},
    {compound::minimize, "minimize"},
};

constexpr OpDef compoundTable[] = {
    {.type = compound::variable,
     .explanation = "Keeps a value from one run to the next. It starts as its value, or as its "
                    "input if it has one.",
     .signature = "initial_value: T -> value: T, itself: T, initializer: T",
     .attributes = "T: type; dtype: type; value: tensor; trainable: bool = true",
     .role = OpRole::Variable},
    {.type = compound::shared,
     .explanation = "Uses a variable of another scope, as get_variable does with reuse=True. It "
                    "builds no op.",
     .signature = "variable: T -> value: T, itself: T",
     .attributes = "T: type",
     .role = OpRole::Variable},
    {.type = compound::uniform,
     .explanation = "Draws new numbers between two bounds in each run. Seed 0 stands for no seed.",
     .signature = "-> output: dtype",
     .attributes = "shape: shape = []; minval: float = 0; maxval: float = 1; "
                   "dtype: {floating} = float32; seed: int = 0",
     .role = OpRole::Random},
    {.type = compound::normal,
     .explanation = "Draws new numbers from a bell curve in each run. Seed 0 stands for no seed.",
     .signature = "-> output: dtype",
     .attributes = "shape: shape = []; mean: float = 0; stddev: float = 1; "
                   "dtype: {floating} = float32; seed: int = 0",
     .role = OpRole::Random},
    {.type = compound::runner,
     .explanation = "Runs ops over and over on threads of its own, to keep a queue filled.",
     .signature = "queue: resource, ops: Tops, close_op: T, cancel_op: T ->",
     .attributes = "Tops: list(type); T: type; threads: int = 1; ends_on: list(int) = [11]",
     .role = OpRole::Stateful},
    {.type = compound::minimize,
     .explanation = "Adds gradients and an optimizer. Each run moves the trainable variables so "
                    "that the loss gets smaller.",
     .signature = "loss: T ->",
     .attributes = "T: {floating}; optimizer: string = GradientDescent; learning_rate: float = 0.1",
     .role = OpRole::Stateful},
};

double asStoredReal(double real) {
    return std::stod(fmt::format("{}", static_cast<float>(real)));
}

} // namespace

bool isOptional(const Block& block, int argument) {
    return block.type == compound::variable ||
           (block.type == compound::runner && argument >= CloseArgument);
}

bool takesOp(const Block& block, int argument) {
    return argument == Socket::control ||
           (block.type == compound::runner && argument >= OpsArgument);
}

Strings choicesFor(const Block& block, const AttrSpec& setting) {
    if (setting.kind == AttrKind::Bool)
        return {"True", "False"};
    if (block.type == compound::minimize && setting.name == "optimizer")
        return {"GradientDescent", "Momentum", "Adagrad", "RMSProp", "Adam"};
    if (setting.name == "padding" && setting.kind == AttrKind::String)
        return {"SAME", "VALID"};
    Strings names;
    if (setting.kind == AttrKind::Type)
        for (const DType dtype : setting.allowed.empty() ? allDTypes() : std::span(setting.allowed))
            if (!setting.allowed.empty() || storageType(dtype) == dtype)
                names.emplace_back(toString(dtype));
    return names;
}

std::vector<const AttrSpec*> settingsOf(const OpType& kind) {
    std::vector<const AttrSpec*> settings;
    for (const AttrSpec& attr : kind.attrs)
        if (std::ranges::none_of(kind.inputs, [&](const ArgumentSpec& input) {
                return input.typeAttr == attr.name || input.countAttr == attr.name;
            }))
            settings.push_back(&attr);
    return settings;
}

std::string inputTitle(const OpType& kind, std::size_t argument) {
    const std::string& name = kind.inputs.at(argument).name;
    if (name == "handle" && kind.type.starts_with("Queue"))
        return "queue";
    return name == "components" ? "item" : name;
}

std::vector<const AttrSpec*> shownSettingsOf(const OpType& kind) {
    std::vector<const AttrSpec*> settings = settingsOf(kind);
    std::erase_if(settings, [&](const AttrSpec* setting) {
        const std::string& name = setting->name;
        // TensorFlow refuses any timeout_ms, and a dequeue takes its dtypes from its queue.
        return name == "ends_on" || name == "container" || name == "timeout_ms" ||
               (name == "component_types" && kind.role == OpRole::Dequeue);
    });
    return settings;
}

AttrValue asStored(AttrValue value) {
    if (auto* real = std::get_if<double>(&value))
        *real = asStoredReal(*real);
    if (auto* reals = std::get_if<Floats>(&value))
        std::ranges::transform(*reals, reals->begin(), asStoredReal);
    return value;
}

std::span<const PaletteEntry> paletteEntries() {
    return paletteTable;
}

Kinds::Kinds() : m_ops(standardOps()) {
    m_compounds.beginFamily("basic");
    for (const OpDef& definition : compoundTable)
        m_compounds.add(definition);
}

const OpType* Kinds::find(std::string_view type) const {
    const OpType* found = m_ops.find(type);
    return found != nullptr ? found : m_compounds.find(type);
}

std::vector<const OpType*> Kinds::all() const {
    std::vector<const OpType*> kinds = m_compounds.all();
    for (const OpType* op : m_ops.all())
        kinds.push_back(op);
    return kinds;
}

Block Kinds::blank(std::string_view type) const {
    const OpType& kind = isCompound(type) ? m_compounds.at(type) : m_ops.at(type);
    Block block{.name = std::string(type), .type = std::string(type)};
    block.inputs.resize(kind.inputs.size());
    for (const AttrSpec* setting : settingsOf(kind))
        if (setting->defaultValue)
            block.settings[setting->name] = asStored(*setting->defaultValue);
    return block;
}

Block Kinds::starter(std::string_view type) const {
    Block block = blank(type);
    const OpType& kind = *find(type);
    if (const auto* entry = std::ranges::find(paletteTable, type, &PaletteEntry::type);
        entry != std::end(paletteTable))
        block.name = entry->name;
    else if (type == compound::shared)
        block.name = "shared";
    for (const AttrSpec* setting : settingsOf(kind))
        if (setting->kind == AttrKind::Type &&
            (setting->allowed.empty() || std::ranges::count(setting->allowed, DType::Float32) > 0))
            block.settings.try_emplace(setting->name, DType::Float32);
    if (type == "Const" || type == compound::variable)
        block.settings["value"] = Tensor::scalar(type == "Const" ? 1.0F : 0.0F);
    if (type == compound::uniform || type == compound::normal)
        block.settings["seed"] = std::int64_t{1};
    if (kind.role == OpRole::Queue) {
        block.settings["component_types"] = DTypes{DType::Float32};
        block.settings["shapes"] = Shapes{PartialShape::scalar()};
        block.settings["capacity"] = std::int64_t{3};
        // An accumulator blocks as a queue does, and has none of these.
        std::erase_if(block.settings,
                      [&](const auto& setting) { return kind.findAttr(setting.first) == nullptr; });
    }
    return block;
}

} // namespace flowstep::sketch
