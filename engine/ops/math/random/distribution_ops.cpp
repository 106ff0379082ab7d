#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/random/random_draws.h"

#include <algorithm>

// Random ops whose distribution is given by a tensor of parameters.
namespace flowstep {
namespace {

/// The running sum of unnormalised chances. A logit that is not finite has none.
void sumChances(std::span<const double> logits, Floats& sums) {
    double largest = std::numeric_limits<double>::lowest();
    for (const double logit : logits)
        largest = std::isfinite(logit) ? std::max(largest, logit) : largest;
    double total = 0;
    sums.clear();
    for (const double logit : logits)
        sums.push_back(total += std::isfinite(logit) ? std::exp(logit - largest) : 0);
}

void multinomialKernel(KernelContext& k) {
    Tensor classes(DType::Int64, k.inferShape());
    const Tensor logits = k.input(0).cast(DType::Float64);
    const std::int64_t classCount = logits.dim(1);
    const std::int64_t drawCount = classes.dim(1);
    require(classCount > 0, "There is no class to draw.");
    constexpr std::int64_t width = 2; // Each draw is a float64, whatever the logits are.
    Philox stream = reserveValues(k, classes.dim(0) * ((drawCount + 3) / 4 * 4) * width);
    Floats sums;
    for (std::int64_t row = 0; row < classes.dim(0); ++row) {
        sumChances(logits.values<double>().subspan(row * classCount, classCount), sums);
        for (auto& drawn :
             classes.mutableValues<std::int64_t>().subspan(row * drawCount, drawCount))
            drawn = std::ranges::upper_bound(sums, drawUniform<double>(stream) * sums.back()) -
                    sums.begin();
    }
    setNarrowedOutput(k, std::move(classes));
}

constexpr OpDef multinomialOp{
    .type = "Multinomial",
    .explanation = "Draws class numbers for each row of log-chances, afresh in each run.",
    .signature = "logits: T, num_samples: int32 -> output: output_dtype",
    .attributes = "seed: int = 0; seed2: int = 0; T: {real}; output_dtype: {index} = int64",
    .shape =
        [](const ShapeContext& c) {
            c.input(1).withRank(0);
            const auto count = c.value(1);
            require(!count || count->toInt() >= 0, "The number of samples cannot be negative.");
            return Shapes{{c.input(0).withRank(2).dim(0), count ? count->toInt() : unknownSize}};
        },
    .kernel = multinomialKernel,
    .gradient = noGradient,
    .role = OpRole::Random,
};

/// The numbers for one sample. Each block gives two, and the second is used first.
class SampleSource {
public:
    explicit SampleSource(Philox stream) : m_stream(stream) {}

    double uniform() {
        if (m_uniformsLeft == 0)
            m_uniforms = {drawUniform<double>(m_stream), drawUniform<double>(m_stream)};
        return m_uniforms[m_uniformsLeft = 1 - m_uniformsLeft];
    }
    double normal() {
        if (m_normalsLeft == 0)
            m_normals = drawNormalPair<double>(m_stream);
        return m_normals[m_normalsLeft = 1 - m_normalsLeft];
    }

private:
    Philox m_stream;
    std::array<double, 2> m_uniforms{};
    std::array<double, 2> m_normals{};
    int m_uniformsLeft = 0;
    int m_normalsLeft = 0;
};

/// Marsaglia and Tsang, "A simple method for generating gamma variables" (2000).
double drawGamma(double alpha, SampleSource& source) {
    if (!(alpha > 0) || std::isinf(alpha))
        return alpha < 0 ? std::numeric_limits<double>::quiet_NaN() : alpha;
    if (alpha == 1)
        return -std::log(1 - source.uniform());
    const double d = alpha + (alpha < 1 ? 2.0 : -1.0) / 3;
    while (true) {
        const double x = source.normal();
        const double v = std::pow(1 + x / (3 * std::sqrt(d)), 3);
        if (v > 0 && std::log(source.uniform()) < x * x / 2 + d * (1 - v + std::log(v)))
            return d * v * (alpha < 1 ? std::pow(source.uniform(), 1 / alpha) : 1);
    }
}

/// Hörmann, "The transformed rejection method for generating Poisson random variables" (1993).
double drawLargePoisson(double rate, SampleSource& source) {
    const double b = 0.931 + 2.53 * std::sqrt(rate);
    const double a = -0.059 + 0.02483 * b;
    while (true) {
        const double u = source.uniform() - 0.5;
        const double v = source.uniform();
        const double margin = 0.5 - std::abs(u);
        const double count = std::floor((2 * a / margin + b) * u + rate + 0.43);
        if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2))
            return count;
        if (count < 0 || (margin < 0.013 && v > margin))
            continue;
        const double height = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b);
        if (std::log(height) <= count * std::log(rate) - rate - std::lgamma(count + 1))
            return count;
    }
}

double drawPoisson(double rate, SampleSource& source) {
    if (!std::isfinite(rate))
        return rate;
    if (rate >= 10)
        return drawLargePoisson(rate, source);
    const double threshold = std::exp(-rate);
    int count = 0;
    for (double product = source.uniform(); product > threshold; product *= source.uniform())
        ++count;
    return count;
}

/// All samples of the first parameter take their blocks first, though the result interleaves them.
template <double (*Draw)(double, SampleSource&)>
void drawForEachParameter(KernelContext& k) {
    Tensor result(DType::Float64, k.inferShape());
    const Tensor parameters = k.input(1).cast(DType::Float64);
    const Philox stream = reserveValues(k, result.size());
    for (std::int64_t index = 0; index < result.size(); ++index) {
        const std::int64_t parameter = index % parameters.size();
        const std::int64_t turn =
            parameter * (result.size() / parameters.size()) + index / parameters.size();
        SampleSource source(skipped(stream, turn * blocksPerValue));
        result.mutableValues<double>()[index] =
            Draw(parameters.values<double>()[parameter], source);
    }
    setNarrowedOutput(k, std::move(result));
}

Shapes samplesThenParameters(const ShapeContext& c) {
    c.input(0).withRank(1);
    return {c.valueAsShape(0).concatenated(c.input(1))};
}

constexpr OpDef gammaOp{
    .type = "RandomGamma",
    .explanation = "Draws numbers from gamma distributions, afresh in each run.",
    .signature = "shape: S, alpha: T -> output: T",
    .attributes = "seed: int = 0; seed2: int = 0; S: {index}; T: {floating}",
    .shape = samplesThenParameters,
    .kernel = drawForEachParameter<drawGamma>,
    .role = OpRole::Random,
};

constexpr OpDef poissonOp{
    .type = "RandomPoissonV2",
    .explanation = "Draws counts from Poisson distributions, afresh in each run.",
    .signature = "shape: S, rate: R -> output: dtype",
    .attributes = "seed: int = 0; seed2: int = 0; S: {index}; R: {floating, index} = float64; "
                  "dtype: {floating, index} = int64",
    .shape = samplesThenParameters,
    .kernel = drawForEachParameter<drawPoisson>,
    .role = OpRole::Random,
};

} // namespace

void addDistributionOps(OpRegistry& registry) {
    OpDef statelessMultinomialOp = multinomialOp;
    statelessMultinomialOp.type = "StatelessMultinomial";
    statelessMultinomialOp.explanation =
        "Draws class numbers for each row of log-chances, the same ones for the same seed.";
    statelessMultinomialOp.signature =
        "logits: T, num_samples: int32, seed: Tseed -> output: output_dtype";
    statelessMultinomialOp.attributes =
        "T: {real}; Tseed: {index} = int64; output_dtype: {index} = int64";
    statelessMultinomialOp.role = OpRole::Compute;
    OpDef oldPoissonOp = poissonOp;
    oldPoissonOp.type = "RandomPoisson";
    oldPoissonOp.signature = "shape: S, rate: dtype -> output: dtype";
    oldPoissonOp.attributes = "seed: int = 0; seed2: int = 0; S: {index}; dtype: {floating}";
    for (const OpDef& op :
         {multinomialOp, statelessMultinomialOp, gammaOp, poissonOp, oldPoissonOp})
        registry.add(op);
}

} // namespace flowstep
