#pragma once

namespace flowstep {

class OpRegistry;

void addBasicOps(OpRegistry& registry);
void addVariableOps(OpRegistry& registry);
void addQueueOps(OpRegistry& registry);
void addAccumulatorOps(OpRegistry& registry);
void addBarrierOps(OpRegistry& registry);

inline void addCoreOps(OpRegistry& registry) {
    addBasicOps(registry);
    addVariableOps(registry);
    addQueueOps(registry);
    addAccumulatorOps(registry);
    addBarrierOps(registry);
}

} // namespace flowstep
