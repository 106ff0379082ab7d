#include "engine/driver/file_use.h"

#include "engine/graph/constant_value.h"
#include "engine/graph/graph.h"
#include "engine/graph/signature.h"

#include <algorithm>
#include <unordered_set>

namespace flowstep {
namespace {

/// Without a file's name, the elements are kept in memory.
bool cachesInFile(const Node& node) {
    const std::optional<Tensor> name = constantValue(node.inputs.at(1));
    return !name || name->size() != 1 || !name->item<std::string>().empty();
}

FileAccess accessOf(const Node& node) {
    const auto startsWithAny = [&](std::initializer_list<const char*> stems) {
        return node.obstacle.empty() && std::ranges::any_of(stems, [&](const char* stem) {
                   return node.type().starts_with(stem);
               });
    };
    if (startsWithAny({"WriteFile", "Save", "MergeV2Checkpoints"}) ||
        (startsWithAny({"CacheDataset"}) && cachesInFile(node)))
        return FileAccess::Write;
    return startsWithAny({"ReadFile", "MatchingFiles", "Restore", "ReaderRead", "TextLineDataset",
                          "TFRecordDataset", "FixedLengthRecordDataset",
                          "InitializeTableFromTextFile"})
               ? FileAccess::Read
               : FileAccess::None;
}

/// The nodes of a dataset's function lie below the name of its op, and are in no run's plan.
void addFunctionOf(const Node& node, Nodes& nodes) {
    for (int id = 0; node.op->family == "dataset" && id < node.graph->nodeCount(); ++id)
        if (const Node& other = node.graph->node(id);
            &other != &node && other.name.starts_with(node.name))
            nodes.push_back(&other);
}

} // namespace

FileUse fileUseOf(const RunSignature& signature) {
    FileUse most;
    Nodes inFunctions;
    const auto note = [&](const Node& node) {
        if (const FileAccess access = accessOf(node); access > most.access)
            most = {access, &node};
        addFunctionOf(node, inFunctions);
    };
    for (const Plan::Op& op : Plan(noId, signature).ops)
        note(*op.node);
    for (std::unordered_set<const Node*> seen; !inFunctions.empty();) {
        const Node& node = *inFunctions.back();
        inFunctions.pop_back();
        if (!seen.insert(&node).second)
            continue;
        note(node);
        for (const Output input : node.inputs)
            inFunctions.push_back(input.node);
        std::ranges::copy(node.controlInputs, std::back_inserter(inFunctions));
    }
    return most;
}

Nodes opsOfRunners(const Graph& graph) {
    Nodes ops;
    for (const auto& runner : graph.runners()) {
        std::ranges::copy(runner->enqueueOps, std::back_inserter(ops));
        if (runner->closeOp != nullptr)
            ops.push_back(runner->closeOp);
    }
    return ops;
}

} // namespace flowstep
