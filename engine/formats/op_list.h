#pragma once

namespace flowstep {
class OpRegistry;
namespace proto {
class GraphDef;
class OpList;
} // namespace proto

// A MetaGraphDef declares the ops that it uses, so that a reader of another age can tell which
// attributes were left at their defaults.
namespace formats {

/// Declares the types of op that the graph uses and the registry has, sorted by name.
void declareOps(const proto::GraphDef& graph, const OpRegistry& registry, proto::OpList& list);

/// Removes each attribute that our op lacks, if it has the default that the writer declared.
void removeNewerDefaults(proto::GraphDef& graph, const OpRegistry& registry,
                         const proto::OpList& writersOps);

} // namespace formats
} // namespace flowstep
