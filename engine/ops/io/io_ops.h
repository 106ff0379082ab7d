#pragma once

namespace flowstep {

class OpRegistry;

void addDecodeOps(OpRegistry& registry);
void addExampleOps(OpRegistry& registry);
void addFileOps(OpRegistry& registry);
void addCheckpointOps(OpRegistry& registry);
void addReaderOps(OpRegistry& registry);
void addSummaryOps(OpRegistry& registry);

inline void addIoOps(OpRegistry& registry) {
    addDecodeOps(registry);
    addExampleOps(registry);
    addFileOps(registry);
    addCheckpointOps(registry);
    addReaderOps(registry);
    addSummaryOps(registry);
}

} // namespace flowstep
