#include "engine/formats/messages.h"

#include "engine/formats/proto/checkpoint.pb.h"
#include "engine/formats/proto/event.pb.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/formats/proto/run_metadata.pb.h"
#include "engine/formats/protobuf_versions.h"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/text_format.h>

namespace flowstep::formats {
namespace {

namespace pb = google::protobuf;

constexpr int maxNesting = 100;

struct FirstError : TextErrorCollector {
    void note(int line, std::string_view message) override {
        if (text.empty())
            text = fmt::format("line {}: {}", line + 1, message);
    }

    std::string text;
};

} // namespace

void parseBinary(const std::string& bytes, pb::Message& message, std::string_view kind) {
    const QuietParsing quiet;
    require(message.ParseFromString(bytes), "These {} bytes are no serialized {}.", bytes.size(),
            kind);
}

void parseText(std::string_view text, pb::Message& message, std::string_view source) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(byteOrderMark))
        text.remove_prefix(byteOrderMark.size());
    FirstError error;
    pb::TextFormat::Parser parser;
    parser.RecordErrorsTo(&error);
    parser.AllowUnknownField(true);
    parser.SetRecursionLimit(maxNesting);
    // Merging lets a field be given twice, as TensorFlow's Python does. The last one counts.
    message.Clear();
    const bool isValid = parser.MergeFromString(std::string(text), &message);
    require(isValid, "Cannot read '{}', {}", source, error.text);
}

std::string textOf(const pb::Message& message) {
    std::string text;
    pb::TextFormat::PrintToString(message, &text);
    return text;
}

std::string oneLineTextOf(const pb::Message& message) {
    pb::TextFormat::Printer printer;
    printer.SetSingleLineMode(true);
    std::string text;
    printer.PrintToString(message, &text);
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string serialize(const pb::Message& message) {
    if (message.ByteSizeLong() > INT_MAX)
        fail(ErrorCode::Value, "A {} cannot be larger than 2 GiB.",
             message.GetDescriptor()->name());
    std::string bytes;
    pb::io::StringOutputStream sink(&bytes);
    pb::io::CodedOutputStream coder(&sink);
    coder.SetSerializationDeterministic(true);
    message.SerializeWithCachedSizes(&coder);
    coder.Trim();
    return bytes;
}

Strings messageSchemas() {
    Strings schemas;
    for (const pb::Descriptor* message :
         {proto::TensorProto::descriptor(), proto::Example::descriptor(),
          proto::GraphDef::descriptor(), proto::MetaGraphDef::descriptor(),
          proto::Event::descriptor(), proto::CheckpointState::descriptor(),
          proto::RunMetadata::descriptor()}) {
        pb::FileDescriptorProto file;
        message->file()->CopyTo(&file);
        schemas.push_back(serialize(file));
    }
    return schemas;
}

} // namespace flowstep::formats
