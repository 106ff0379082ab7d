#pragma once

namespace flowstep {

class OpRegistry;

void addActivationOps(OpRegistry& registry);
void addSoftmaxOps(OpRegistry& registry);
void addConvolutionOps(OpRegistry& registry);
void addPatchOps(OpRegistry& registry);
void addPoolingOps(OpRegistry& registry);
void addBiasOps(OpRegistry& registry);
void addBatchNormOps(OpRegistry& registry);
void addLocalResponseOps(OpRegistry& registry);
void addClassOps(OpRegistry& registry);
void addBlockCellOps(OpRegistry& registry);
void addMetricOps(OpRegistry& registry);
void addBeamOps(OpRegistry& registry);
void addCtcOps(OpRegistry& registry);
void addVolumeOps(OpRegistry& registry);

void redeclareConvolutionOps(OpRegistry& registry);
void redeclarePoolingOps(OpRegistry& registry);
void redeclareBatchNormOps(OpRegistry& registry);

inline void addLaterNnOps(OpRegistry& registry) {
    redeclareConvolutionOps(registry);
    redeclarePoolingOps(registry);
    redeclareBatchNormOps(registry);
}

inline void addNnOps(OpRegistry& registry) {
    addActivationOps(registry);
    addSoftmaxOps(registry);
    addConvolutionOps(registry);
    addPatchOps(registry);
    addPoolingOps(registry);
    addBiasOps(registry);
    addBatchNormOps(registry);
    addLocalResponseOps(registry);
    addClassOps(registry);
    addBlockCellOps(registry);
    addMetricOps(registry);
    addBeamOps(registry);
    addCtcOps(registry);
    addVolumeOps(registry);
}

} // namespace flowstep
