#pragma once

#include "engine/library/core/random_seed.h"
#include "engine/library/nn/types.h"

namespace flowstep::library {

/// A matrix whose rows may be spread over several tensors.
struct EmbeddingTable {
    Operands shards;
    /// Whether each shard holds a run of rows ("div"), or they take turns ("mod").
    bool holdsRuns = false;
};

Output embeddingLookup(Builder& b, const EmbeddingTable& table, const Operand& ids,
                       const MaybeOperand& maxNorm = {}, const Name& name = {});

struct SamplerOptions {
    std::int64_t sampleSize = 1;
    std::int64_t classCount = 1;
    std::int64_t truePerExample = 1;
    bool isUnique = true;
    Seed seed;
};

/// The candidates, and how often the true classes and the candidates are expected to be drawn.
/// `type` is that of a sampler op.
Outputs sampleCandidates(Builder& b, const std::string& type, const Operand& trueClasses,
                         const SamplerOptions& sampling, const Name& name = {});

/// An output layer over many classes, of which each step scores only a sample.
struct SampledLayer {
    EmbeddingTable weights;
    EmbeddingTable biases;
    SamplerOptions sampling;
    Operands sample; ///< As from `sampleCandidates`; if empty, drawn log-uniformly.
    bool removesAccidentalHits = false;
};

Output nceLoss(Builder& b, const SampledLayer& layer, const Operand& labels, const Operand& inputs,
               const Name& name = {});
Output sampledSoftmaxLoss(Builder& b, const SampledLayer& layer, const Operand& labels,
                          const Operand& inputs, const Name& name = {});

} // namespace flowstep::library
