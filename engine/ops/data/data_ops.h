#pragma once

namespace flowstep {

class OpRegistry;

void addDatasetBatchOps(OpRegistry& registry);
void addDatasetFunctionOps(OpRegistry& registry);
void addDatasetOrderOps(OpRegistry& registry);
void addDatasetRegroupingOps(OpRegistry& registry);
void addDatasetSourceOps(OpRegistry& registry);
void addDatasetCacheOp(OpRegistry& registry);
void addIteratorOps(OpRegistry& registry);

inline void addDataOps(OpRegistry& registry) {
    addDatasetBatchOps(registry);
    addDatasetFunctionOps(registry);
    addDatasetOrderOps(registry);
    addDatasetRegroupingOps(registry);
    addDatasetSourceOps(registry);
    addDatasetCacheOp(registry);
    addIteratorOps(registry);
}

} // namespace flowstep
