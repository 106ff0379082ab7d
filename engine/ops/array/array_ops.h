#pragma once

namespace flowstep {

class OpRegistry;

void addShapeOps(OpRegistry& registry);
void addJoinOps(OpRegistry& registry);
void addPartitionOps(OpRegistry& registry);
void addPassingOps(OpRegistry& registry);
void addSliceOps(OpRegistry& registry);
void addGatherOps(OpRegistry& registry);
void addScatterOps(OpRegistry& registry);
void addLayoutOps(OpRegistry& registry);
void addPadOps(OpRegistry& registry);
void addDiagonalOps(OpRegistry& registry);
void addSearchOps(OpRegistry& registry);
/// Only TensorFlow 2 has these.
void addBandOps(OpRegistry& registry);

inline void addArrayOps(OpRegistry& registry) {
    addShapeOps(registry);
    addJoinOps(registry);
    addPartitionOps(registry);
    addPassingOps(registry);
    addSliceOps(registry);
    addGatherOps(registry);
    addScatterOps(registry);
    addLayoutOps(registry);
    addPadOps(registry);
    addDiagonalOps(registry);
    addSearchOps(registry);
}

} // namespace flowstep
