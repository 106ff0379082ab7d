#pragma once

#include "engine/protocol/field_tags.h"

#include <compare>
#include <cstdint>

namespace flowstep {

// Each kind counts from 0 in order of creation. Nodes count within their graph.
using GraphId = int;
using NodeId = int;
using SessionId = int;
using PlanId = int;
using RunId = std::int64_t;
using ThreadId = int;
using QueueId = int;
using ItemId = std::int64_t;
using CoordinatorId = int;

inline constexpr int noId = -1;
inline constexpr ThreadId mainThreadId = 0;

/// A duration, or a time from the start of the program.
using Microseconds = std::int64_t;

/// One output of a node.
struct Port {
    NodeId node = noId;
    int index = 0;

    auto operator<=>(const Port&) const = default;

    using Fields = FieldList<Field<1, &Port::node>, Field<2, &Port::index>>;
};

struct NodeRef {
    GraphId graph = noId;
    NodeId node = noId;

    auto operator<=>(const NodeRef&) const = default;

    using Fields = FieldList<Field<1, &NodeRef::graph>, Field<2, &NodeRef::node>>;
};

} // namespace flowstep
