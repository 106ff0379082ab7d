#pragma once

#include "engine/graph/attr.h"

#include <optional>

namespace flowstep {
struct OpType;
namespace proto {
class AttrValue;
class NodeDef;
} // namespace proto

namespace formats {

/// Our own note on the IdentityN or NoOp that ends an inlined call, which names the function.
inline constexpr const char* calleeAttr = "function";
/// The type that a node had before the loader rewrote it.
inline constexpr const char* writtenTypeAttr = "_written_type";
// The client in the user's own TensorFlow adds these to the nodes that it sends.
inline constexpr const char* lineAttr = "_source_line"; ///< The numbers of its file and its line.
inline constexpr const char* outputTypesAttr = "_output_types";
inline constexpr const char* borrowTokenAttr =
    "_borrow_token"; ///< Only an op with no state has one.

/// The attribute of that name, or an empty one.
const proto::AttrValue& attrOf(const proto::NodeDef& node, const std::string& name);

void encodeAttr(const AttrValue& value, proto::AttrValue& message);
/// A function is given by its name. `kind` matters only for an empty list.
std::optional<AttrValue> decodeAttr(const proto::AttrValue& value, AttrKind kind = AttrKind::Ints);

/// Those that the op declares. `producer` is the version of the file's format.
Attrs decodeDeclaredAttrs(const proto::NodeDef& node, const OpType& op, int producer);
/// The same, for a node that is to run. Fails on any other attribute that could change its result.
Attrs decodeAttrs(const proto::NodeDef& node, const OpType& op, int producer);

/// The static shapes of its outputs, if the file has them.
Shapes recordedShapes(const proto::NodeDef& node);

} // namespace formats
} // namespace flowstep
