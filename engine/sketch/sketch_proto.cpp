#include "engine/sketch/sketch_proto.h"

#include "engine/formats/attr_proto.h"
#include "engine/formats/graph_def.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace flowstep::sketch {
namespace {

/// In the order of OrderKind.
constexpr std::array<std::string_view, 9> orderNames{
    "run", "initialize", "restore", "start_runners", "", "enqueue", "dequeue", "close", "set"};
constexpr int farthestPlace = 1'000'000;
constexpr int mostSavedOutputs = 10'000;

using Texts = google::protobuf::RepeatedPtrField<std::string>;
using BlocksByName = std::unordered_map<std::string_view, BlockId>;

void encodeWires(const Sketch& sketch, const Wires& wires, Texts& texts) {
    for (const Wire wire : wires) {
        const std::string& name = sketch.at(wire.block).name;
        texts.Add(wire.output == 0 ? std::string(name) : fmt::format("{}:{}", name, wire.output));
    }
}

Wires decodeWires(const Texts& texts, const BlocksByName& blocks) {
    Wires wires;
    for (const std::string& text : texts) {
        const formats::InputName name(text);
        const auto found = blocks.find(name.node);
        require(found != blocks.end() && name.index >= 0 && name.index < mostSavedOutputs,
                "An edge comes from '{}', which is not there.", text);
        wires.push_back({found->second, name.index});
    }
    return wires;
}

Block decodeBlock(const proto::Sketch::Block& message, const BlocksByName& blocks,
                  const Kinds& kinds) {
    const OpType* kind = kinds.find(message.type());
    Block block = kind != nullptr ? kinds.blank(message.type()) : Block{.type = message.type()};
    block.name = message.name();
    block.x = std::clamp(message.x(), -farthestPlace, farthestPlace);
    block.y = std::clamp(message.y(), -farthestPlace, farthestPlace);
    block.after = decodeWires(message.after(), blocks);
    if (kind == nullptr)
        block.inputs.resize(message.input_size());
    for (int index = 0; index < message.input_size(); ++index) {
        Wires wires = decodeWires(message.input(index).from(), blocks);
        require(index < std::ssize(block.inputs) &&
                    (wires.size() <= 1 || kind == nullptr || kind->inputs[index].isList),
                "'{}' has more inputs than a {} takes.", block.name, block.type);
        block.inputs[index] = std::move(wires);
    }
    for (const auto& [name, setting] : message.setting()) {
        const AttrSpec* spec = kind != nullptr ? kind->findAttr(name) : nullptr;
        const auto value =
            formats::decodeAttr(setting, spec != nullptr ? spec->kind : AttrKind::Ints);
        require(value && (spec == nullptr || kindOf(*value) == spec->kind),
                "The setting '{}' of '{}' is of the wrong kind.", name, block.name);
        block.settings[name] = asStored(*value);
    }
    for (const auto& membership : message.collection())
        block.collections.push_back({membership.key(), membership.output()});
    return block;
}

} // namespace

void encodeBlocks(const Sketch& sketch, proto::Sketch& message) {
    for (const BlockId id : sketch.ids()) {
        const Block& block = sketch.at(id);
        proto::Sketch::Block& saved = *message.add_block();
        saved.set_name(block.name);
        saved.set_type(block.type);
        saved.set_x(block.x);
        saved.set_y(block.y);
        for (const Wires& wires : block.inputs)
            encodeWires(sketch, wires, *saved.add_input()->mutable_from());
        encodeWires(sketch, block.after, *saved.mutable_after());
        for (const auto& [name, value] : block.settings)
            formats::encodeAttr(value, (*saved.mutable_setting())[name]);
        for (const auto& [key, output] : block.collections) {
            auto& membership = *saved.add_collection();
            membership.set_key(key);
            membership.set_output(output);
        }
    }
}

Sketch decodeBlocks(const proto::Sketch& message, const Kinds& kinds) {
    BlocksByName blocks;
    for (const proto::Sketch::Block& block : message.block())
        require(!block.name().empty() && blocks.try_emplace(block.name(), blocks.size()).second,
                "Each block needs a name of its own, and '{}' is none.", block.name());
    Sketch sketch;
    for (const proto::Sketch::Block& block : message.block())
        sketch.add(decodeBlock(block, blocks, kinds));
    return sketch;
}

void encodeRuns(const HandRuns& runs, proto::Sketch& message) {
    for (const HandRun& run : runs.runs) {
        proto::Sketch::Run& saved = *message.add_run();
        saved.set_kind(std::string(orderNames.at(static_cast<std::size_t>(run.kind))));
        saved.mutable_subject()->Add(run.subjects.begin(), run.subjects.end());
        saved.mutable_fed()->Add(run.fed.begin(), run.fed.end());
        saved.mutable_value()->Add(run.values.begin(), run.values.end());
        saved.set_error(run.error);
    }
}

HandRuns decodeRuns(const proto::Sketch& message) {
    HandRuns runs{.seed = message.seed()};
    for (const proto::Sketch::Run& run : message.run()) {
        const auto* name = std::ranges::find(orderNames, run.kind());
        require(name != orderNames.end() && !name->empty() && run.fed_size() <= run.value_size(),
                "The saved run of the kind '{}' is damaged.", run.kind());
        runs.runs.push_back({static_cast<OrderKind>(name - orderNames.begin()),
                             {run.subject().begin(), run.subject().end()},
                             {run.fed().begin(), run.fed().end()},
                             {run.value().begin(), run.value().end()},
                             run.error()});
    }
    return runs;
}

} // namespace flowstep::sketch
