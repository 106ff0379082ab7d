#include "engine/sketch/edits.h"

#include "engine/graph/name_letters.h"
#include "engine/protocol/catalogue.h"
#include "engine/sketch/block_problems.h"
#include "engine/sketch/ordering.h"
#include "engine/sketch/setting_text.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace flowstep::sketch {
namespace {

constexpr int farthest = 500'000;

/// Gives out names that no block and no scope has, in any case of letters.
class FreeNames {
public:
    explicit FreeNames(const Sketch& sketch) {
        for (const BlockId id : sketch.ids())
            for (std::string name = absl::AsciiStrToLower(sketch.at(id).name);
                 !name.empty() && m_taken.insert(name).second;)
                name = scopeOf(name);
    }

    std::string take(const std::string& wanted) {
        std::string name = wanted;
        for (int& number = m_numbers[wanted]; !m_taken.insert(absl::AsciiStrToLower(name)).second;)
            name = fmt::format("{}_{}", wanted, ++number);
        return name;
    }

private:
    std::unordered_set<std::string> m_taken;
    std::unordered_map<std::string, int> m_numbers;
};

void requireValidName(const std::string& name) {
    constexpr std::size_t longest = 1000;
    if (name.empty() || name.size() > longest || !hasOnlyNameLetters(name) ||
        !(absl::ascii_isalnum(name[0]) || name[0] == '.') || name.ends_with('/') ||
        name.find("//") != std::string::npos)
        throw Refusal(makeMessage("sketch.bad_name", name.substr(0, 60)));
}

void requireRoom(const Sketch& sketch, std::size_t more) {
    if (sketch.ids().size() + more > mostBlocks)
        throw Refusal(makeMessage("sketch.too_large", mostBlocks));
}

/// Gives each its new name, or that with a number if another block has it.
void renameAll(Sketch& sketch, const BlockIds& ids, const Strings& names) {
    for (const BlockId id : ids)
        sketch.edit(id).name.clear();
    std::unordered_set<std::string> others;
    for (const BlockId id : sketch.ids())
        others.insert(sketch.at(id).name);
    for (std::size_t index = 0; index < ids.size(); ++index) {
        requireValidName(names[index]);
        if (others.insert(names[index]).second)
            sketch.edit(ids[index]).name = names[index];
    }
    FreeNames free(sketch);
    for (std::size_t index = 0; index < ids.size(); ++index)
        if (sketch.at(ids[index]).name.empty())
            sketch.edit(ids[index]).name = free.take(names[index]);
}

std::string within(const std::string& name, const std::string& scope) {
    return scope.empty() ? name : name.substr(scope.size() + 1);
}

BlockId addBeside(Sketch& sketch, Block block, BlockId other, int right, int down) {
    block.x = sketch.at(other).x + right;
    block.y = sketch.at(other).y + down;
    return addBlock(sketch, std::move(block));
}

} // namespace

bool hasRole(const Block& block, const Kinds& kinds, OpRole role) {
    const OpType* kind = kinds.find(block.type);
    return kind != nullptr && kind->role == role;
}

BlockId addBlock(Sketch& sketch, Block block) {
    requireRoom(sketch, 1);
    requireValidName(block.name);
    block.name = FreeNames(sketch).take(block.name);
    const BlockIds ids = sketch.ids();
    const auto isInTheWay = [&](BlockId id) {
        return std::abs(sketch.at(id).x - block.x) < columnDistance - 30 &&
               std::abs(sketch.at(id).y - block.y) < rowDistance - 40;
    };
    while (std::ranges::any_of(ids, isInTheWay))
        block.x += columnDistance / 2;
    // Two blocks with one seed would draw the same numbers.
    if (block.type == compound::uniform || block.type == compound::normal)
        block.settings["seed"] = std::int64_t{sketch.idLimit() + 1};
    return sketch.add(std::move(block));
}

void removeBlocks(Sketch& sketch, const BlockIds& ids) {
    for (const BlockId id : ids)
        sketch.erase(id);
    for (const BlockId id : sketch.ids())
        for (const Edge& edge : sketch.edgesInto(id))
            if (!sketch.has(edge.from.block))
                std::erase(sketch.edit(id).wiresAt(edge.to.argument), edge.from);
}

void moveBlocks(Sketch& sketch, const BlockIds& ids, int right, int down) {
    for (const BlockId id : ids) {
        Block& block = sketch.edit(id);
        block.x = std::clamp(block.x + right, -farthest, farthest);
        block.y = std::clamp(block.y + down, -farthest, farthest);
    }
}

void renameBlock(Sketch& sketch, BlockId id, const std::string& name) {
    requireValidName(name);
    if (const BlockId holder = sketch.find(name); holder == noId)
        sketch.edit(id).name = name;
    else if (holder != id)
        throw Refusal(makeMessage("sketch.name_taken", name));
}

void changeSetting(Sketch& sketch, const Kinds& kinds, BlockId id, const std::string& setting,
                   const std::string& text) {
    Block& block = sketch.edit(id);
    const AttrSpec& spec = *kinds.find(block.type)->findAttr(setting);
    try {
        const bool isTensor = spec.kind == AttrKind::Tensor;
        block.settings[setting] =
            parseSetting(text, spec, isTensor ? block.setting<DType>("dtype") : DType::Invalid);
        const auto value = block.settings.find("value");
        if (setting != "dtype" || value == block.settings.end() ||
            kindOf(value->second) != AttrKind::Tensor)
            return;
        const DType dtype = block.setting<DType>("dtype");
        const Tensor old = std::get<Tensor>(value->second);
        require(!isHandle(dtype), "A {} cannot be given a value.", dtype);
        const bool converts = (dtype == DType::String) == (old.dtype() == DType::String);
        value->second = converts ? old.cast(dtype) : Tensor::zeros(dtype, old.shape());
    } catch (const Error& error) {
        throw Refusal(makeMessage("sketch.bad_setting", setting, error.what()));
    }
}

void connect(Sketch& sketch, const Kinds& kinds, const Edge& edge) {
    const auto& [id, argument, position] = edge.to;
    if (!closesLoop(sketch, edge) && dependsOn(sketch, edge.from.block, id))
        throw Refusal(
            edge.from.block == id
                ? makeMessage("sketch.self", sketch.at(id).name)
                : makeMessage("sketch.cycle", sketch.at(edge.from.block).name, sketch.at(id).name));
    Wires& wires = sketch.edit(id).wiresAt(argument);
    if (argument == Socket::control && std::ranges::count(wires, edge.from) > 0)
        throw Refusal(makeMessage("sketch.waits_already", sketch.at(id).name,
                                  sketch.at(edge.from.block).name));
    if (position < std::ssize(wires))
        wires[position] = edge.from;
    else
        wires.push_back(edge.from);
    if (const Part part = Assembly(sketch, kinds).part(id); part.status == BlockStatus::Faulty)
        throw Refusal(part.problem);
}

void connectAnywhere(Sketch& sketch, const Kinds& kinds, Wire from, BlockId to) {
    const Block block = sketch.at(to);
    const OpType* kind = kinds.find(block.type);
    std::optional<Message> lastReason;
    for (int argument = 0; kind != nullptr && argument < std::ssize(block.inputs); ++argument) {
        const auto count = static_cast<int>(block.inputs[argument].size());
        if ((count > 0 && !kind->inputs[argument].isList) ||
            (argument > 0 && isOptional(block, argument)))
            continue;
        try {
            Sketch trial = sketch;
            connect(trial, kinds, {from, {to, argument, count}});
            sketch = std::move(trial);
            return;
        } catch (const Refusal& refusal) {
            lastReason = refusal.message;
        }
    }
    throw Refusal(lastReason.value_or(makeMessage("sketch.no_free_input", block.name)));
}

void connectControl(Sketch& sketch, const Kinds& kinds, Wire from, BlockId to) {
    const bool isEnqueue = hasRole(sketch.at(from.block), kinds, OpRole::Enqueue);
    if (isEnqueue && hasRole(sketch.at(to), kinds, OpRole::Queue))
        return connect(sketch, kinds, {{to}, {from.block, 0}});
    const bool isRunner = sketch.at(to).type == compound::runner;
    if (isEnqueue && isRunner && sketch.at(to).inputs[QueueArgument].empty())
        sketch.edit(to).inputs[QueueArgument] = sketch.at(from.block).inputs[0];
    const int argument = isRunner ? int{OpsArgument} : Socket::control;
    connect(sketch, kinds,
            {from, {to, argument, static_cast<int>(sketch.at(to).wiresAt(argument).size())}});
}

void continueQueueChain(Sketch& sketch, const Kinds& kinds, BlockId before, BlockId added) {
    const auto is = [&](BlockId id, OpRole role) { return hasRole(sketch.at(id), kinds, role); };
    const bool isRunner = sketch.at(added).type == compound::runner;
    Sketch trial = sketch;
    try {
        if (is(before, OpRole::Enqueue) &&
            (isRunner || (is(added, OpRole::Queue) && sketch.at(before).inputs[0].empty())))
            connectControl(trial, kinds, {before}, added);
        else if (is(before, OpRole::Queue) &&
                 (is(added, OpRole::Dequeue) || is(added, OpRole::Enqueue)))
            connect(trial, kinds, {{before}, {added, 0}});
        else if (is(added, OpRole::Enqueue) && !is(before, OpRole::Enqueue))
            connect(trial, kinds, {{before}, {added, 1}});
    } catch (const Refusal&) {
        return; // The block is added all the same, for the user to connect.
    }
    sketch = std::move(trial);
}

void disconnect(Sketch& sketch, Socket socket) {
    Wires& wires = sketch.edit(socket.block).wiresAt(socket.argument);
    if (socket.position < std::ssize(wires))
        wires.erase(wires.begin() + socket.position);
}

BlockId addConstantAt(Sketch& sketch, const Kinds& kinds, Socket socket) {
    const Block user = sketch.at(socket.block);
    const OpType& kind = *kinds.find(user.type);
    const ArgumentSpec& argument = kind.inputs.at(socket.argument);
    DType dtype = dtypeWantedAt(Assembly(sketch, kinds), socket);
    if (const AttrSpec* type = kind.findAttr(argument.typeAttr); dtype == DType::Invalid) {
        const DTypes& allowed = type->allowed;
        const auto allows = [&](DType one) { return std::ranges::count(allowed, one) > 0; };
        dtype = allowed.empty() || allows(DType::Float32) ? DType::Float32
                : allows(DType::Int32)                    ? DType::Int32
                                                          : allowed[0];
    }
    Block constant = kinds.starter("Const");
    constant.name = joined(scopeOf(user.name), argument.name);
    const BlockId id = addBeside(
        sketch, constant, socket.block,
        (2 * socket.argument + 1 - std::ssize(kind.inputs)) * columnDistance / 2, -rowDistance);
    if (!isHandle(dtype))
        changeSetting(sketch, kinds, id, "dtype", std::string(toString(dtype)));
    // It may not fit before the user has typed its value, so it is only marked then.
    Wires& wires = sketch.edit(socket.block).wiresAt(socket.argument);
    wires.resize(std::max<std::size_t>(wires.size(), socket.position + 1));
    wires[socket.position] = {id};
    if (const auto mismatch = findMismatch(Assembly(sketch, kinds), socket.block);
        mismatch && (argument.isRef || isHandle(dtype) || user.type == compound::shared))
        throw Refusal(*mismatch);
    return id;
}

BlockId addRunner(Sketch& sketch, const Kinds& kinds, BlockId enqueue) {
    const BlockId id = addBeside(sketch, kinds.starter(compound::runner), enqueue,
                                 3 * columnDistance / 2, 2 * rowDistance);
    connectControl(sketch, kinds, {enqueue}, id);
    return id;
}

BlockId addMinimize(Sketch& sketch, const Kinds& kinds, BlockId loss) {
    const BlockId id = addBeside(sketch, kinds.starter(compound::minimize), loss, 0, rowDistance);
    connect(sketch, kinds, {{loss}, {id, 0}});
    return id;
}

BlockId shareVariable(Sketch& sketch, const Kinds& kinds, BlockId variable,
                      const std::string& scope) {
    Block shared = kinds.blank(compound::shared);
    shared.name = joined(scope, baseNameOf(sketch.at(variable).name));
    const BlockIds neighbours = scope.empty() ? BlockIds() : blocksIn(sketch, scope);
    const BlockId id = neighbours.empty()
                           ? addBeside(sketch, shared, variable, 2 * columnDistance, 0)
                           : addBeside(sketch, shared, neighbours[0], 0, -rowDistance);
    connect(sketch, kinds, {{variable}, {id, 0}});
    return id;
}

std::string commonScope(const Sketch& sketch, const BlockIds& ids) {
    std::string scope = ids.empty() ? "" : scopeOf(sketch.at(ids[0]).name);
    for (const BlockId id : ids)
        while (!liesIn(sketch.at(id).name, scope))
            scope = scopeOf(scope);
    return scope;
}

BlockIds blocksIn(const Sketch& sketch, const std::string& scope) {
    BlockIds ids = sketch.ids();
    std::erase_if(ids, [&](BlockId id) { return !liesIn(sketch.at(id).name, scope); });
    return ids;
}

void putInScope(Sketch& sketch, const BlockIds& ids, const std::string& scope) {
    const std::string outer = commonScope(sketch, ids);
    requireValidName(scope);
    Strings names;
    for (const BlockId id : ids)
        names.push_back(joined(joined(outer, scope), within(sketch.at(id).name, outer)));
    renameAll(sketch, ids, names);
}

void renameScope(Sketch& sketch, const std::string& scope, const std::string& path) {
    const BlockIds ids = blocksIn(sketch, scope);
    Strings names;
    for (const BlockId id : ids)
        names.push_back(joined(path, within(sketch.at(id).name, scope)));
    renameAll(sketch, ids, names);
}

Sketch excerpt(const Sketch& sketch, const BlockIds& ids) {
    const std::unordered_set<BlockId> kept(ids.begin(), ids.end());
    BlockIds others = sketch.ids();
    std::erase_if(others, [&](BlockId id) { return kept.contains(id); });
    Sketch part = sketch;
    removeBlocks(part, others);
    return part;
}

BlockIds paste(Sketch& sketch, const Sketch& blocks) {
    const BlockIds originals = blocks.ids();
    requireRoom(sketch, originals.size());
    FreeNames free(sketch);
    BlockIds copies;
    BlockIds copyOf(blocks.idLimit());
    for (const BlockId original : originals) {
        Block block = blocks.at(original);
        block.name = free.take(block.name);
        copies.push_back(copyOf[original] = sketch.add(std::move(block)));
    }
    for (const BlockId id : copies)
        for (const Edge& edge : sketch.edgesInto(id))
            sketch.edit(id).wiresAt(edge.to.argument)[edge.to.position].block =
                copyOf[edge.from.block];
    return copies;
}

} // namespace flowstep::sketch
