// Turns a node's attributes into their stored form, and back.
#pragma once

#include "engine/values/parcel.h"

#include <absl/functional/function_ref.h>

namespace flowstep {

StoredAttr storedAttrOf(const Attr& attr, absl::FunctionRef<ValueRef(const Tensor&)> refer);

/// Fails with DataLoss on an attribute that is malformed.
Attrs attrsOf(const NodeDefinition& node, absl::FunctionRef<Tensor(const ValueRef&)> fetch);

} // namespace flowstep
