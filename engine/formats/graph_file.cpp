#include "engine/formats/graph_file.h"

#include "engine/formats/checkpoint_reader.h"
#include "engine/formats/checksum.h"
#include "engine/formats/file_streams.h"
#include "engine/formats/files.h"
#include "engine/formats/graph_def.h"
#include "engine/formats/graph_events.h"
#include "engine/formats/graph_location.h"
#include "engine/formats/messages.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/formats/protobuf_versions.h"
#include "engine/formats/tensor_proto.h"
#include "engine/graph/graph.h"

#include <google/protobuf/wire_format_lite.h>

namespace flowstep::formats {
namespace {

Compression compressionOf(const std::string& path) {
    return InputFile(path).read(2) == "\x1f\x8b" ? Compression::Gzip : Compression::None;
}

/// A record starts with its length and the checksum of that.
bool holdsRecords(const std::string& path, Compression compression) {
    InputFile file(path, compression);
    const std::string length = file.read(sizeof(std::uint64_t));
    return file.read(sizeof(std::uint32_t)) == bytesOf(Checksum().add(length).value());
}

/// Of the message with the most, down to the depth of a SavedModel's graph. It stops counting past
/// the limit, and builds nothing: parsed, a small node takes twenty times its bytes.
int countFields(std::string_view bytes, int depth = 2) {
    using google::protobuf::internal::WireFormatLite;
    google::protobuf::io::CodedInputStream stream(
        reinterpret_cast<const std::uint8_t*>(bytes.data()), static_cast<int>(bytes.size()));
    int most = 0;
    for (int count = 1; most <= maxNodes; ++count) {
        const std::uint32_t tag = stream.ReadTag();
        std::uint32_t length = 0;
        if (WireFormatLite::GetTagWireType(tag) != WireFormatLite::WIRETYPE_LENGTH_DELIMITED) {
            if (tag == 0 || !WireFormatLite::SkipField(&stream, tag))
                break;
            continue;
        }
        if (!stream.ReadVarint32(&length))
            break;
        if (depth > 0 && length > maxNodes)
            most = std::max(most,
                            countFields(bytes.substr(stream.CurrentPosition(), length), depth - 1));
        most = std::max(most, count - 2); // A graph also has its versions and its library.
        stream.Skip(static_cast<int>(length));
    }
    return most;
}

int countTextNodes(std::string_view text) {
    constexpr std::string_view opening = "node {";
    int count = 0;
    for (auto at = text.find(opening); at != text.npos && count <= maxNodes;
         at = text.find(opening, at + 1))
        ++count;
    return count;
}

bool isNode(const proto::NodeDef& node) {
    return !node.name().empty() && !node.op().empty();
}

bool hasReadableName(const proto::NodeDef& node) {
    return isUtf8(node.name());
}

/// One format often parses as another, but then it has no real nodes.
bool isGraph(const proto::GraphDef& graph) {
    return graph.node_size() > 0 && std::ranges::all_of(graph.node(), isNode);
}

/// Keeps the nodes before the place where a parse broke off, less the last, which may be in part.
bool salvage(proto::GraphDef& graph) {
    const int whole =
        std::min<int>(std::ranges::find_if_not(graph.node(), isNode) - graph.node().begin(),
                      graph.node_size() - 1);
    if (whole > 0)
        graph.mutable_node()->DeleteSubrange(whole, graph.node_size() - whole);
    return whole > 0;
}

/// Tries each format with `parse`, and gives the name of the one whose graph `accept` takes.
template <class Parse, class Accept>
std::string readAnyFormat(proto::MetaGraphDef& content, Parse parse, Accept accept) {
    if (parse(content) && accept(*content.mutable_graph_def()))
        return "MetaGraphDef";
    content.Clear();
    if (parse(*content.mutable_graph_def()) && accept(*content.mutable_graph_def()))
        return "GraphDef";
    proto::SavedModel model;
    if (!parse(model) || model.meta_graphs().empty() ||
        !accept(*model.mutable_meta_graphs(0)->mutable_graph_def()))
        return {};
    content.Swap(model.mutable_meta_graphs(0));
    return "SavedModel";
}

/// A broken archive gives what came before the break, and the reason.
std::string readAllAtHand(InputFile& file, std::string& damage) {
    constexpr std::int64_t blockBytes = 1 << 14;
    std::string bytes;
    try {
        for (std::string block; !(block = file.read(blockBytes)).empty();) {
            bytes += block;
            if (std::ssize(bytes) > maxPieceBytes)
                break;
        }
    } catch (const Error& error) {
        damage = error.what();
    }
    require(std::ssize(bytes) <= maxPieceBytes, "'{}' is over the limit of 2 GiB for a graph.",
            file.path());
    return bytes;
}

/// Of its index, as to read all the weights would make opening slow.
void noteDamageOf(const std::string& checkpoint, Strings& warnings) {
    try {
        if (!checkpoint.empty())
            const CheckpointReader reader(checkpoint);
    } catch (const Error& damage) {
        warnings.emplace_back(damage.what());
    }
}

/// In an arena, where a large graph is parsed and freed much sooner.
std::shared_ptr<proto::MetaGraphDef> emptyContent() {
    const auto arena = std::make_shared<google::protobuf::Arena>();
    return {arena, proto::MetaGraphDef::default_instance().New(arena.get())};
}

} // namespace

GraphFile::GraphFile(const std::string& path) : m_content(emptyContent()) {
    const Strings candidates = graphFilesAt(path);
    if (candidates.empty()) {
        const std::string checkpoint = checkpointAt(path);
        require(!checkpoint.empty(),
                "The folder '{}' has no SavedModel, checkpoint or events file.", path);
        readVariables(checkpoint);
        return;
    }
    for (const std::string& candidate : candidates) {
        const Compression compression = compressionOf(candidate);
        const bool isEvents = holdsRecords(candidate, compression);
        InputFile file(candidate, compression);
        if (isEvents)
            readEvents(file);
        else
            readMessage(file);
        if (isGraph(m_content->graph_def())) {
            m_checkpoint = checkpointBeside(candidate, m_format.ends_with("SavedModel"));
            noteDamageOf(m_checkpoint, m_warnings);
            return;
        }
    }
    fail(ErrorCode::InvalidArgument, "{}",
         m_warnings.empty() ? fmt::format("No graph was written to the events of '{}'.", path)
                            : m_warnings.front());
}

void GraphFile::readEvents(InputFile& file) {
    m_format = "events file";
    try {
        readGraphEvents(file, *m_content);
    } catch (const Error& damage) {
        m_warnings.emplace_back(damage.what());
    }
}

void GraphFile::readMessage(InputFile& file) {
    const QuietParsing quiet;
    const std::string bytes = readAllAtHand(file, m_damage);
    const bool isText =
        std::ranges::none_of(bytes, [](char byte) { return byte >= 0 && byte < '\t'; });
    require((isText ? countTextNodes(bytes) : countFields(bytes)) <= maxNodes,
            "'{}' has more than the limit of {} nodes.", file.path(), maxNodes);
    const auto parseBytes = [&](auto& message) { return message.ParseFromString(bytes); };
    const auto parseAsText = [&](auto& message) {
        try {
            parseText(bytes, message, file.path());
            return true;
        } catch (const Error& error) {
            // A text that breaks the syntax does so in every format.
            m_damage = m_damage.empty() ? error.what() : m_damage;
            return false;
        }
    };
    m_format = readAnyFormat(*m_content, parseBytes, isGraph);
    if (!m_format.empty())
        return;
    if (isText)
        m_format = readAnyFormat(*m_content, parseAsText, isGraph);
    if (m_format.empty()) {
        require(!isText || !m_damage.empty(),
                "'{}' holds no nodes that each have a name and an op.", file.path());
        // A parse that fails keeps what it had read.
        const auto parsePart = [&](auto& message) {
            isText ? parseAsText(message) : parseBytes(message);
            return true;
        };
        m_format = readAnyFormat(*m_content, parsePart, salvage);
        if (m_damage.empty())
            m_damage = fmt::format(
                m_format.empty()
                    ? fmt::runtime(
                          "'{}' is cut off, damaged, or no GraphDef, MetaGraphDef or SavedModel.")
                    : fmt::runtime("'{}' is cut off or damaged."),
                file.path());
        require(!m_format.empty(), "{}", m_damage);
        const auto& nodes = m_content->graph_def().node();
        m_damage += fmt::format(" It could be read as far as node {}, '{}'.", nodes.size(),
                                nodes.rbegin()->name());
    }
    if (isText)
        m_format = "text " + m_format;
    if (!std::ranges::all_of(m_content->graph_def().node(), hasReadableName))
        m_warnings.push_back(fmt::format(
            "Some names in '{}' are no UTF-8, and show wrongly. Save it as UTF-8.", file.path()));
}

void GraphFile::readVariables(const std::string& checkpoint) {
    m_format = "checkpoint";
    m_checkpoint = checkpoint;
    const CheckpointReader reader(checkpoint);
    std::map<std::string, std::string> names;
    for (const auto& [name, key] : reader.keysByVariable())
        if (!name.empty() && (name != key || !names.contains(key)))
            names[key] = name;
    for (const auto& [key, entry] : reader.entries()) {
        if (key == "_CHECKPOINTABLE_OBJECT_GRAPH")
            continue;
        proto::NodeDef& node = *m_content->mutable_graph_def()->add_node();
        node.set_name(names.at(key));
        node.set_op("VariableV2");
        (*node.mutable_attr())["dtype"].set_type(static_cast<proto::DataType>(entry.dtypeNumber));
        encodeShape(entry.shape, *(*node.mutable_attr())["shape"].mutable_shape());
    }
    require(isGraph(m_content->graph_def()), "The checkpoint '{}' has no variables.", checkpoint);
}

std::string graphText(GraphFile file) {
    // They would be written as numbers, which no parser takes.
    file.content().DiscardUnknownFields();
    return textOf(file.content().graph_def());
}

std::string graphText(const Graph& graph) {
    proto::GraphDef message;
    encodeGraph(graph, true, message);
    return textOf(message);
}

std::string graphText(const std::deque<Node>& nodes) {
    Nodes listed;
    for (const Node& node : nodes)
        listed.push_back(&node);
    proto::GraphDef message;
    encodeNodes(listed, true, message);
    return textOf(message);
}

} // namespace flowstep::formats
