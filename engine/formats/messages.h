#pragma once

#include "engine/graph/attr.h"

namespace google::protobuf {
class Message;
}

// Protobuf messages as bytes and as text. Outside engine/formats they travel as bytes.
namespace flowstep::formats {

/// Fails with InvalidArgument, saying that the bytes are no `kind`.
void parseBinary(const std::string& bytes, google::protobuf::Message& message,
                 std::string_view kind);
/// Skips fields that our schema lacks. Fails with InvalidArgument, naming the line of `source`.
void parseText(std::string_view text, google::protobuf::Message& message, std::string_view source);
/// Equal messages give equal bytes. Fails past protobuf's limit of 2 GiB.
/// In the text format. protobuf's own `DebugString` gives what cannot be read back.
std::string textOf(const google::protobuf::Message& message);
std::string oneLineTextOf(const google::protobuf::Message& message);

std::string serialize(const google::protobuf::Message& message);

template <class Message>
Message parsed(const std::string& bytes, std::string_view kind) {
    Message message;
    parseBinary(bytes, message, kind);
    return message;
}

/// Our .proto files as serialized FileDescriptorProtos, each after those that it imports.
Strings messageSchemas();

} // namespace flowstep::formats
