#include "engine/ops/nn/kernel_support.h"
#include "engine/ops/nn/nn_ops.h"

#include <algorithm>
#include <cmath>

namespace flowstep {
namespace {

using namespace nn;

/// Local response normalisation of the channels of one pixel.
class LocalResponse {
public:
    LocalResponse(const KernelContext& k, std::int64_t channels)
        : m_channels(channels), m_radius(std::min(k.attr<std::int64_t>("depth_radius"), channels)),
          m_bias(k.attr<double>("bias")), m_alpha(k.attr<double>("alpha")),
          m_beta(k.attr<double>("beta")) {}

    void forwards(const float* x, float* y) const {
        for (std::int64_t c = 0; c < m_channels; ++c)
            y[c] = x[c] * damping(energy(x, c));
    }
    /// Adds to `toX`.
    void backwards(const float* toY, const float* x, const float* y, float* toX) const {
        for (std::int64_t c = 0; c < m_channels; ++c) {
            const float total = energy(x, c);
            const float pull = -2 * m_alpha * m_beta * y[c] * toY[c] / total;
            toX[c] += toY[c] * damping(total);
            for (std::int64_t near = first(c); near < end(c); ++near)
                toX[near] += pull * x[near];
        }
    }

private:
    std::int64_t first(std::int64_t c) const { return std::max<std::int64_t>(0, c - m_radius); }
    std::int64_t end(std::int64_t c) const { return std::min(m_channels, c + m_radius + 1); }
    float damping(float energy) const { return std::pow(energy, -m_beta); }
    float energy(const float* x, std::int64_t c) const {
        float sum = 0;
        for (std::int64_t near = first(c); near < end(c); ++near)
            sum += x[near] * x[near];
        return m_bias + m_alpha * sum;
    }

    std::int64_t m_channels;
    std::int64_t m_radius;
    float m_bias;
    float m_alpha;
    float m_beta;
};

void localResponse(KernelContext& k) {
    constexpr std::int64_t costPerElement = 16;
    require(k.attr<std::int64_t>("depth_radius") >= 0, "depth_radius cannot be negative.");
    Tensor result = Tensor::zeros(computeType(k.outputDType(0)), k.inferShape());
    const std::int64_t channels = result.dim(3);
    std::vector<Tensor> inputs(k.inputCount());
    for (int index = 0; index < k.inputCount(); ++index)
        inputs[index] = widenedInput(k, index);
    const LocalResponse response(k, channels);
    const std::int64_t pixels = channels == 0 ? 0 : result.size() / channels;
    parallelFor(pixels, channels * costPerElement, [&](auto first, auto last) {
        for (std::int64_t start = first * channels; start < last * channels; start += channels) {
            const auto in = [&](int index) { return &inputs[index].values<float>()[start]; };
            float* out = &result.mutableValues<float>()[start];
            if (inputs.size() == 1)
                response.forwards(in(0), out);
            else
                response.backwards(in(0), in(1), in(2), out);
        }
    });
    setNarrowedOutput(k, result);
}

Shapes localResponseShape(const ShapeContext& c) {
    PartialShape shape = PartialShape::ofRank(4);
    for (int index = 0; index < c.inputCount(); ++index)
        shape = shape.merged(c.input(index));
    return {shape};
}

constexpr OpDef lrnOp{
    .type = "LRN",
    .explanation = "Damps each channel of a pixel by how strong its neighbouring channels are.",
    .signature = "input: T -> output: T",
    .attributes = "depth_radius: int = 5; bias: float = 1; alpha: float = 1; beta: float = 0.5; "
                  "T: {float16, float32} = float32",
    .shape = localResponseShape,
    .kernel = localResponse,
    .gradient = [](GradientContext& c) -> Gradients {
        return {c.op("LRNGrad", {c.upstream(), c.input(0), c.output()}, settingsOf(c))};
    },
};

constexpr OpDef lrnGradOp{
    .type = "LRNGrad",
    .explanation = "Gives the gradient of a local response normalisation's input.",
    .signature = "input_grads: T, input_image: T, output_image: T -> output: T",
    .attributes = lrnOp.attributes,
    .shape = localResponseShape,
    .kernel = localResponse,
};

} // namespace

void addLocalResponseOps(OpRegistry& registry) {
    registry.add(lrnOp);
    registry.add(lrnGradOp);
}

} // namespace flowstep
