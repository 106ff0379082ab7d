#pragma once

namespace flowstep {

class OpRegistry;

void addControlOps(OpRegistry& registry);

inline void addFlowOps(OpRegistry& registry) {
    addControlOps(registry);
}

} // namespace flowstep
