#pragma once

namespace flowstep {

class OpRegistry;

void addControlOps(OpRegistry& registry);
void addStackOps(OpRegistry& registry);
void addTensorArrayOps(OpRegistry& registry);
void addTensorListOps(OpRegistry& registry);
void addLoggingOps(OpRegistry& registry);
void addUpdateOps(OpRegistry& registry);
/// What the functions of TensorFlow 2 need besides.
void addLaterFlowOps(OpRegistry& registry);

inline void addFlowOps(OpRegistry& registry) {
    addControlOps(registry);
    addStackOps(registry);
    addTensorArrayOps(registry);
    addTensorListOps(registry);
    addLoggingOps(registry);
    addUpdateOps(registry);
}

} // namespace flowstep
