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
