#pragma once

#include "engine/graph/kernel_context.h"
#include "engine/ops/nn/window.h"

namespace flowstep::nn {

struct Convolution {
    Window window;
    /// The filter's last size: the output channels in all, or if depthwise for each input channel.
    std::int64_t filters;
    bool isDepthwise;

    std::int64_t outputChannels() const {
        if (!isDepthwise)
            return filters;
        const bool isKnown = filters != unknownSize && window.channels != unknownSize;
        return isKnown ? filters * window.channels : unknownSize;
    }

    std::int64_t filterSize() const {
        return window.rows.size * window.columns.size * window.channels * filters;
    }

    bool operator==(const Convolution&) const = default;
};

/// A convolution ties three tensors together, and a kernel computes any one from the other two:
/// the output itself, or the gradient of the input or filter from that of the output.
enum class ConvolutionPart : std::uint8_t { Input, Filter, Output };

struct ConvolutionTensors {
    Tensor input;
    Tensor filter;
    Tensor output;

    Tensor& operator[](ConvolutionPart part) {
        return part == ConvolutionPart::Input    ? input
               : part == ConvolutionPart::Filter ? filter
                                                 : output;
    }
};

/// Some images of a convolution, or some rows of one, as a convolution of its own.
struct ConvolutionPiece {
    Convolution convolution;
    // Where its elements begin among those of the whole.
    std::int64_t inputStart = 0;
    std::int64_t outputStart = 0;
};

/// How many pieces the work is worth.
std::int64_t countPieces(const Convolution& whole, ConvolutionPart wanted);
/// No two pieces write to the same input or output. Each has a share of the filter's gradient.
std::vector<ConvolutionPiece> cutIntoPieces(const Convolution& whole, ConvolutionPart wanted);
/// Adds the others to the first, in their order.
void addUpShares(std::span<float* const> shares, std::int64_t size);

/// Overwrites the `wanted` one of three float32 tensors, none of them empty, by means of oneDNN.
/// Returns false if that has no way to.
bool convolveWithOneDnn(KernelContext& k, const Convolution& convolution, ConvolutionPart wanted,
                        ConvolutionTensors& tensors);

/// The same for the input's gradient, by matrix products. It suits an input with few channels, such
/// as a picture, which oneDNN would pad to sixteen.
void spreadToFewChannels(const Convolution& convolution, ConvolutionTensors& tensors);

/// The same for either gradient, if the output's is mostly zeros, as it is below a max pool.
/// Returns false if to skip those would gain nothing, or would hide a NaN.
bool convolveSparseGradient(const Convolution& convolution, ConvolutionPart wanted,
                            ConvolutionTensors& tensors);

} // namespace flowstep::nn
