#include "engine/driver/file_use.h"

#include "engine/graph/graph.h"
#include "engine/graph/signature.h"

#include <algorithm>
#include <array>

namespace flowstep {
namespace {

bool usesFiles(const Node& node) {
    constexpr std::array stems{"ReadFile",        "WriteFile",
                               "MatchingFiles",   "Save",
                               "Restore",         "MergeV2Checkpoints",
                               "ReaderRead",      "TextLineDataset",
                               "TFRecordDataset", "FixedLengthRecordDataset"};
    return node.obstacle.empty() && std::ranges::any_of(stems, [&](const char* stem) {
               return node.type().starts_with(stem);
           });
}

} // namespace

const Node* fileOpOf(const RunSignature& signature) {
    const Graph* graphWithDataset = nullptr;
    for (const Plan::Op& op : Plan(noId, signature).ops) {
        if (usesFiles(*op.node))
            return op.node;
        if (op.node->op->family == "dataset")
            graphWithDataset = op.node->graph;
    }
    // A dataset's function may run any part of the graph.
    for (int id = 0; graphWithDataset != nullptr && id < graphWithDataset->nodeCount(); ++id)
        if (usesFiles(graphWithDataset->node(id)))
            return &graphWithDataset->node(id);
    return nullptr;
}

} // namespace flowstep
