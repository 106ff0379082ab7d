#include "engine/sketch/sketch_file.h"

#include "engine/formats/checksum.h"
#include "engine/formats/files.h"
#include "engine/formats/graph_loader.h"
#include "engine/formats/messages.h"
#include "engine/formats/meta_graph.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/graph/graph.h"
#include "engine/sketch/from_graph.h"
#include "engine/sketch/sketch_proto.h"

#include <filesystem>
#include <unordered_map>

namespace flowstep::sketch {
namespace {

constexpr int formatVersion = 1;
constexpr const char* collectionKey = "flowstep_sketch";

std::uint32_t checksumOf(const proto::GraphDef& graph) {
    return formats::Checksum().add(formats::serialize(graph)).value();
}

/// The graph has the value of a finished constant, which may be large, so its block goes without.
void moveConstants(proto::Sketch& message, const proto::GraphDef& graph, bool intoBlocks) {
    std::unordered_map<std::string_view, const proto::NodeDef*> constants;
    for (const proto::NodeDef& node : graph.node())
        if (node.op() == "Const" && node.attr().contains("value"))
            constants[node.name()] = &node;
    for (proto::Sketch::Block& block : *message.mutable_block()) {
        const auto constant = constants.find(block.name());
        if (block.type() != "Const" || constant == constants.end())
            continue;
        const proto::AttrValue& value = constant->second->attr().at("value");
        auto& settings = *block.mutable_setting();
        if (intoBlocks)
            settings.insert({"value", value});
        else if (formats::serialize(settings["value"]) == formats::serialize(value))
            settings.erase("value");
    }
}

/// Keeps the places of the blocks that are still there, and the blocks that were in no graph.
void restoreLayout(SketchFile& file, const Sketch& saved, const Kinds& kinds) {
    std::unordered_map<std::string, BlockId> traced;
    for (const BlockId id : file.sketch.ids())
        traced[file.sketch.at(id).name] = id;
    const Assembly assembly(saved, kinds);
    BlockIds added;
    std::vector<bool> isPlaced(file.sketch.idLimit());
    for (const BlockId id : saved.ids()) {
        const Block& block = saved.at(id);
        if (const auto found = traced.find(block.name); found != traced.end()) {
            file.sketch.edit(found->second).x = block.x;
            file.sketch.edit(found->second).y = block.y;
            isPlaced[found->second] = true;
        } else if (!assembly.part(id).isFinished()) {
            added.push_back(traced[block.name] = file.sketch.add(block));
        }
    }
    for (const BlockId id : added) {
        Block& block = file.sketch.edit(id);
        for (int argument = Socket::control; argument < std::ssize(block.inputs); ++argument) {
            Wires& wires = block.wiresAt(argument);
            std::erase_if(wires,
                          [&](Wire wire) { return !traced.contains(saved.at(wire.block).name); });
            for (Wire& wire : wires)
                wire.block = traced.at(saved.at(wire.block).name);
        }
    }
    for (BlockId id = 0; id < isPlaced.size(); ++id)
        if (!isPlaced[id])
            file.unplaced.push_back(id);
}

SketchFile decodeFile(proto::MetaGraphDef& content, const std::string& source, const Kinds& kinds) {
    proto::Sketch message;
    if (const auto found = content.collection_def().find(collectionKey);
        found != content.collection_def().end()) {
        const auto& lines = found->second.bytes_list().value();
        // The first says how to read the rest.
        formats::parseText(lines.empty() ? "" : lines[0], message, source);
        require(
            message.version() <= formatVersion,
            "'{}' was saved by a newer Flowstep, in version {} of the format. This one reads up "
            "to version {}.",
            source, message.version(), formatVersion);
        std::string text;
        for (const std::string& line : lines)
            text.append(line).append("\n");
        formats::parseText(text, message, fmt::format("{} in {}", collectionKey, source));
        moveConstants(message, content.graph_def(), true);
    }
    SketchFile file{decodeBlocks(message, kinds), decodeRuns(message)};
    if (message.version() > 0 && message.graph_checksum() == checksumOf(content.graph_def()))
        return file;
    Graph graph(kinds.ops());
    const Strings faults = formats::loadGraph(graph, content);
    require(faults.empty(), "The graph of '{}' is faulty. {}", source,
            faults.empty() ? "" : faults[0]);
    const Sketch saved = std::exchange(file.sketch, sketchOf(graph, kinds));
    file.isTraced = true;
    restoreLayout(file, saved, kinds);
    return file;
}

} // namespace

std::string sketchText(const Assembly& assembly, const HandRuns& runs) {
    auto content = formats::parsed<proto::MetaGraphDef>(
        formats::serializeMetaGraph(assembly.graph()), "MetaGraphDef");
    // What is inferred would only go stale under an edit by hand.
    for (proto::NodeDef& node : *content.mutable_graph_def()->mutable_node())
        node.mutable_attr()->erase("_output_shapes");
    proto::Sketch message;
    encodeBlocks(assembly.sketch(), message);
    encodeRuns(runs, message);
    moveConstants(message, content.graph_def(), false);
    auto& lines = *(*content.mutable_collection_def())[collectionKey].mutable_bytes_list();
    // The graph counts as it is read back, since a NaN in a text loses its payload.
    proto::GraphDef reread;
    formats::parseText(formats::textOf(content.graph_def()), reread, "the graph");
    lines.add_value(fmt::format("version: {} graph_checksum: {} seed: {}", formatVersion,
                                checksumOf(reread), runs.seed));
    for (const proto::Sketch::Block& block : message.block())
        lines.add_value("block { " + formats::oneLineTextOf(block) + " }");
    for (const proto::Sketch::Run& run : message.run())
        lines.add_value("run { " + formats::oneLineTextOf(run) + " }");
    return formats::textOf(content);
}

bool isSketchText(std::string_view bytes) {
    return bytes.find(fmt::format("\"{}\"", collectionKey)) != std::string_view::npos &&
           bytes.find("collection_def") != std::string_view::npos;
}

SketchFile parseSketch(std::string_view text, const std::string& source, const Kinds& kinds) {
    proto::MetaGraphDef content;
    formats::parseText(text, content, source);
    require(content.collection_def().contains(collectionKey) || content.graph_def().node_size() > 0,
            "'{}' holds no graph.", source);
    return decodeFile(content, source, kinds);
}

SketchFile readSketch(const std::string& path, const Kinds& kinds) {
    // A sketch may have no node yet, and is then no graph file.
    if (std::error_code none; std::filesystem::file_size(path, none) <= mostSketchBytes)
        if (const std::string bytes = formats::readFile(path); isSketchText(bytes))
            return parseSketch(bytes, path, kinds);
    formats::GraphFile file(path);
    require(file.damage().empty(), "{}", file.damage());
    return decodeFile(file.content(), path, kinds);
}

std::string blocksText(const Sketch& sketch) {
    proto::Sketch message;
    encodeBlocks(sketch, message);
    return formats::textOf(message);
}

Sketch parseBlocks(const std::string& text, const Kinds& kinds) {
    proto::Sketch message;
    formats::parseText(text, message, "the clipboard");
    return decodeBlocks(message, kinds);
}

} // namespace flowstep::sketch
