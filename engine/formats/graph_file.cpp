#include "engine/formats/graph_file.h"

#include "engine/formats/checkpoint.h"
#include "engine/formats/checkpoint_state.h"
#include "engine/formats/checksum.h"
#include "engine/formats/files.h"
#include "engine/formats/messages.h"
#include "engine/formats/proto/event.pb.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/formats/records.h"

#include <filesystem>

namespace flowstep::formats {
namespace {

namespace fs = std::filesystem;

Compression compressionOf(const std::string& path) {
    return InputFile(path).read(2) == "\x1f\x8b" ? Compression::Gzip : Compression::None;
}

/// A record starts with its length and the checksum of that.
bool holdsRecords(const std::string& path, Compression compression) {
    InputFile file(path, compression);
    const std::string length = file.read(sizeof(std::uint64_t));
    return file.read(sizeof(std::uint32_t)) == bytesOf(Checksum().add(length).value());
}

/// One format often parses as another, but then it has no real nodes.
bool isGraph(const proto::GraphDef& graph) {
    return graph.node_size() > 0 && std::ranges::none_of(graph.node(), [](const auto& node) {
               return node.name().empty() || node.op().empty();
           });
}

/// Tries each format with `parse`, and gives the name of the one that fits.
template <class Parse>
std::string readAnyFormat(proto::MetaGraphDef& content, Parse parse) {
    if (parse(content) && isGraph(content.graph_def()))
        return "MetaGraphDef";
    content.Clear();
    if (parse(*content.mutable_graph_def()) && isGraph(content.graph_def()))
        return "GraphDef";
    proto::SavedModel model;
    if (!parse(model) || model.meta_graphs().empty() || !isGraph(model.meta_graphs(0).graph_def()))
        return {};
    content.Swap(model.mutable_meta_graphs(0));
    return "SavedModel";
}

/// Keeps the last graph of an events file, with its collections if they are there.
void readGraphEvents(InputFile& file, proto::MetaGraphDef& content) {
    while (const std::optional<std::string> record = readRecord(file)) {
        const auto event = parsed<proto::Event>(*record, "Event");
        if (event.what_case() == proto::Event::kMetaGraphDef)
            content = parsed<proto::MetaGraphDef>(event.meta_graph_def(), "MetaGraphDef");
        if (event.what_case() == proto::Event::kGraphDef) {
            auto graph = parsed<proto::GraphDef>(event.graph_def(), "GraphDef");
            content.Clear();
            content.mutable_graph_def()->Swap(&graph);
        }
    }
}

/// The files that a path may stand for, the likeliest first.
Strings candidatesFor(const fs::path& path) {
    if (path.extension() == ".index")
        return {fs::path(path).replace_extension(".meta")};
    if (!fs::exists(path) && checkpointExists(path))
        return {path.string() + ".meta"};
    if (!fs::is_directory(path))
        return {path};
    for (const char* name : {"saved_model.pb", "saved_model.pbtxt"})
        if (fs::exists(path / name))
            return {path / name};
    Strings files;
    for (const auto& entry :
         fs::recursive_directory_iterator(path, fs::directory_options::skip_permission_denied))
        if (entry.path().filename().string().find("tfevents") != std::string::npos)
            files.push_back(entry.path());
    // Their names hold the time at which they were begun.
    std::ranges::sort(files, std::greater(), [](const fs::path& file) { return file.filename(); });
    if (const auto state = readCheckpointState(path); state && fs::exists(state->latest + ".meta"))
        files.insert(files.begin(), state->latest + ".meta");
    require(!files.empty(), "The folder '{}' has no SavedModel, checkpoint or events file.",
            path.string());
    return files;
}

std::string checkpointBeside(const fs::path& file, bool isSavedModel) {
    const std::string prefix = isSavedModel ? file.parent_path() / "variables/variables"
                                            : fs::path(file).replace_extension();
    return checkpointExists(prefix) ? prefix : "";
}

} // namespace

GraphFile::GraphFile(const std::string& path) : m_content(std::make_shared<proto::MetaGraphDef>()) {
    for (const std::string& candidate : candidatesFor(path)) {
        const Compression compression = compressionOf(candidate);
        const bool isEvents = holdsRecords(candidate, compression);
        InputFile file(candidate, compression);
        if (isEvents)
            readEvents(file);
        else
            readMessage(file.readRest(), candidate);
        if (isGraph(m_content->graph_def())) {
            m_checkpoint = checkpointBeside(candidate, m_format.ends_with("SavedModel"));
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

void GraphFile::readMessage(const std::string& bytes, const std::string& path) {
    const google::protobuf::LogSilencer quiet;
    m_format =
        readAnyFormat(*m_content, [&](auto& message) { return message.ParseFromString(bytes); });
    if (!m_format.empty())
        return;
    require(std::ranges::none_of(bytes, [](char byte) { return byte >= 0 && byte < '\t'; }),
            "'{}' is cut off, damaged, or no GraphDef, MetaGraphDef or SavedModel.", path);
    // A text that breaks the syntax does so in every format, and fails here with its line.
    m_format = readAnyFormat(*m_content, [&](auto& message) {
        parseText(bytes, message, path);
        return true;
    });
    require(!m_format.empty(), "'{}' holds no nodes that each have a name and an op.", path);
    m_format = "text " + m_format;
}

} // namespace flowstep::formats
