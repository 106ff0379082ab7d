#pragma once

namespace flowstep {

class OpRegistry;

void addActivationOps(OpRegistry& registry);
void addSoftmaxOps(OpRegistry& registry);
void addConvolutionOps(OpRegistry& registry);
void addPoolingOps(OpRegistry& registry);
void addBiasOps(OpRegistry& registry);
void addBatchNormOps(OpRegistry& registry);
void addLocalResponseOps(OpRegistry& registry);
void addClassOps(OpRegistry& registry);
void addBlockCellOps(OpRegistry& registry);
void addMetricOps(OpRegistry& registry);

inline void addNnOps(OpRegistry& registry) {
    addActivationOps(registry);
    addSoftmaxOps(registry);
    addConvolutionOps(registry);
    addPoolingOps(registry);
    addBiasOps(registry);
    addBatchNormOps(registry);
    addLocalResponseOps(registry);
    addClassOps(registry);
    addBlockCellOps(registry);
    addMetricOps(registry);
}

} // namespace flowstep
