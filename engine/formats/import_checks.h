#pragma once

#include "engine/graph/attr.h"

namespace flowstep {
class OpRegistry;
namespace proto {
class GraphDef;
class NodeDef;
} // namespace proto

namespace formats {

/// The names of the nodes in its attribute "_class".
Strings colocationOf(const proto::NodeDef& node);

/// Refuses the versions, names and ops that `tf.import_graph_def` refuses. A file that is opened to
/// be looked at need not pass.
void requireImportable(const proto::GraphDef& definition, const OpRegistry& registry);

} // namespace formats
} // namespace flowstep
