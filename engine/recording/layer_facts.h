#pragma once

#include "engine/recording/model.h"

namespace flowstep {

enum class LayerKind : std::uint8_t {
    Other,
    Input,
    Embedding,
    Dense,
    Convolution,
    Depthwise,
    Separable,
    Transposed,
    Residual, ///< Convolutions with a shortcut round them.
    Branches, ///< Convolutions side by side, whose results are joined.
    Recurrent,
    Lstm,
    Gru,
    Attention,
    Transformer,
    BatchNorm,
    LayerNorm,
    LocalNorm,
    MaxPooling,
    MeanPooling,
    Spectrum,
    Dropout,
    Activation,
    Softmax,
    Loss,
    Verdict,
    Sum,
    Concatenation,
    Reshape,
};

inline bool isRecurrent(LayerKind kind) {
    return LayerKind::Recurrent <= kind && kind <= LayerKind::Gru;
}

/// What some nodes of a model do together. Its sizes count each unknown size as 1, and each loop
/// once.
struct LayerFacts {
    LayerKind kind = LayerKind::Other;
    int weightCount = 0; ///< Of the filters, matrices and tables that it applies.
    int denseCount = 0;  ///< Of those, the matrices.
    /// Most of them belong to an earlier layer, as in a second tower.
    bool sharesWeights = false;
    bool hasLoss = false;
    Dims window; ///< Of its filter or its pooling, if it has just one.
    std::string activation;
    Port output; ///< The largest that others use. It has no node if the layer has no data.
    PartialShape shape;
    std::int64_t parameters = 0;
    double operations = 0; ///< Multiplications, additions and the like.
    double weightBytes = 0;
    double activationBytes = 0;
    std::uint64_t fingerprint = 0; ///< The same for layers that are built alike.
};

LayerFacts factsOfLayer(const Moment& moment, const GraphIndex& index, const Model& model,
                        std::vector<NodeId> nodes);

} // namespace flowstep
