#pragma once

namespace flowstep {

class OpRegistry;

void addControlOps(OpRegistry& registry);
void addStackOps(OpRegistry& registry);
void addTensorArrayOps(OpRegistry& registry);
void addLoggingOps(OpRegistry& registry);
void addUpdateOps(OpRegistry& registry);

inline void addFlowOps(OpRegistry& registry) {
    addControlOps(registry);
    addStackOps(registry);
    addTensorArrayOps(registry);
    addLoggingOps(registry);
    addUpdateOps(registry);
}

} // namespace flowstep
