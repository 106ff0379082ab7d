#include "engine/formats/staging_areas.h"

#include "engine/formats/attr_proto.h"
#include "engine/formats/proto/graph.pb.h"
#include "engine/graph/graph.h"

#include <algorithm>
#include <set>

namespace flowstep::formats {
namespace {

struct StagingOp {
    std::string_view type;
    const char* ofQueue;
    const char* dtypesAttr;
};

constexpr StagingOp stagingOps[] = {{"Stage", "QueueEnqueueV2", "Tcomponents"},
                                    {"Unstage", "QueueDequeueV2", "component_types"},
                                    {"StagePeek", "QueuePeek", "component_types"},
                                    {"StageSize", "QueueSizeV2", nullptr},
                                    {"StageClear", "QueueClear", nullptr}};

} // namespace

void lowerStagingAreas(proto::GraphDef& definition, const Graph& graph) {
    std::set<std::string> areas;
    for (int position = 0, count = definition.node_size(); position < count; ++position) {
        proto::NodeDef& node = *definition.mutable_node(position);
        const auto* op = std::ranges::find(stagingOps, node.op(), &StagingOp::type);
        // A limit in bytes is none that a queue has, so that op stays unknown.
        if (op == std::end(stagingOps) || attrOf(node, "memory_limit").i() != 0)
            continue;
        const std::string& shared = attrOf(node, "shared_name").s();
        const std::string area = (shared.empty() ? node.name() : shared) + "_area";
        const proto::AttrValue dtypes = attrOf(node, "dtypes");
        if (graph.findNode(area) == nullptr && areas.insert(area).second) {
            proto::NodeDef& queue = *definition.add_node();
            const std::int64_t capacity = attrOf(node, "capacity").i();
            queue.set_name(area);
            queue.set_op("FIFOQueueV2");
            (*queue.mutable_attr())["component_types"] = dtypes;
            (*queue.mutable_attr())["capacity"].set_i(capacity > 0 ? capacity : -1);
            (*queue.mutable_attr())[lineAttr] = attrOf(node, lineAttr);
        }
        for (const char* name : {"capacity", "memory_limit", "dtypes", "container", "shared_name"})
            node.mutable_attr()->erase(name);
        if (op->dtypesAttr != nullptr)
            (*node.mutable_attr())[op->dtypesAttr] = dtypes;
        (*node.mutable_attr())[writtenTypeAttr].set_s(node.op());
        node.set_op(op->ofQueue);
        node.add_input(area);
        std::rotate(node.mutable_input()->rbegin(), node.mutable_input()->rbegin() + 1,
                    node.mutable_input()->rend());
    }
}

} // namespace flowstep::formats
