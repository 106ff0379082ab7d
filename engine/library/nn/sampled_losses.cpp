#include "engine/library/nn/cross_entropy.h"
#include "engine/library/nn/embedding.h"
#include "engine/library/nn/support.h"

namespace flowstep::library {
namespace {

Output sumOfRows(Builder& b, Output matrix) {
    const Output column =
        ones(b, stack(b, Operand::list({sizeAlong(b, matrix, 1), 1})), matrix.dtype());
    return reshape(b, b.op("MatMul", {matrix, column}), Ints{-1});
}

/// The product of each input with the weights of its own true classes.
Output trueProducts(Builder& b, const Operand& inputs, Output weights, std::int64_t perExample) {
    const Output width = rangeOf(b, shapeOf(b, weights), 1, 2);
    const Output grouped = concat(b, Operand::list({Ints{-1, perExample}, width}), 0);
    const Output terms = b.op("Mul", {expandDims(b, inputs, 1), reshape(b, weights, grouped)});
    const Output rows = reshape(b, terms, concat(b, Operand::list({Ints{-1}, width}), 0));
    return reshape(b, sumOfRows(b, rows), Ints{-1, perExample});
}

/// Hugely negative where a candidate is the example's true class, and else 0.
Output accidentalHits(Builder& b, Output labels, Output candidates, const SamplerOptions& sampling,
                      DType dtype) {
    const Node& hits = b.node("ComputeAccidentalHits", {labels, candidates},
                              {{"num_true", sampling.truePerExample}});
    const Outputs columns{reshape(b, hits.output(0), Ints{-1, 1}),
                          reshape(b, cast(b, hits.output(1), DType::Int32), Ints{-1, 1})};
    const Output places = concat(b, columns, 1, "sparse_indices");
    const Output shape = concat(
        b, Outputs{rangeOf(b, shapeOf(b, labels), {}, 1), expandDims(b, sampling.sampleSize, 0)},
        0);
    return b.op("SparseToDense", {places, shape, cast(b, hits.output(2), dtype), 0.0},
                {{"validate_indices", false}});
}

/// The logits of the true classes and then of the candidates, and the labels that go with them.
std::pair<Output, Output> sampledLogits(Builder& b, const SampledLayer& layer,
                                        const Operand& givenLabels, const Operand& inputs,
                                        const Name& name) {
    const NameScope scope(b, name, "compute_sampled_logits");
    const std::int64_t perExample = layer.sampling.truePerExample;
    const Output labels = cast(b, givenLabels, DType::Int64);
    const Output flat = reshape(b, labels, Ints{-1});
    Operands drawn = layer.sample;
    if (drawn.empty())
        for (const Output part :
             sampleCandidates(b, "LogUniformCandidateSampler", labels, layer.sampling))
            drawn.emplace_back(part);
    if (drawn.size() != 3)
        fail(ErrorCode::Value, "sampled_values must be the three results of a candidate sampler.");
    Outputs sample;
    for (const Operand& part : drawn)
        sample.push_back(b.op("StopGradient", {part}));
    const Output candidates = cast(b, sample[0], DType::Int64);
    const Output ids = concat(b, Outputs{flat, candidates}, 0);

    const auto trueRowsAnd = [&](int second) {
        return stack(b, Operand::list({sizeAlong(b, flat, 0), second}));
    };
    const Output weights = cast(b, embeddingLookup(b, layer.weights, ids), ownDType(inputs));
    const Output trueWeights = slice(b, weights, Ints{0, 0}, trueRowsAnd(-1));
    const Output otherWeights = slice(b, weights, trueRowsAnd(0), Ints{-1, -1});
    Output others = b.op("MatMul", {inputs, otherWeights}, {{"transpose_b", true}});
    const Output biases = cast(b, embeddingLookup(b, layer.biases, ids), ownDType(inputs));
    const Output trueBiases = slice(b, biases, Ints{0}, shapeOf(b, flat));
    const Output otherBiases = slice(b, biases, shapeOf(b, flat), Ints{-1});

    Output trues = trueProducts(b, inputs, trueWeights, perExample);
    trues = add(b, trues, reshape(b, trueBiases, Ints{-1, perExample}));
    others = add(b, others, otherBiases);
    if (layer.removesAccidentalHits)
        others =
            add(b, others, accidentalHits(b, labels, candidates, layer.sampling, others.dtype()));
    trues = sub(b, trues, b.op("Log", {sample[1]}));
    others = sub(b, others, b.op("Log", {sample[2]}));
    return {
        concat(b, Outputs{trues, others}, 1),
        concat(b, Outputs{truediv(b, onesLike(b, trues), perExample), zerosLike(b, others)}, 1)};
}

} // namespace

Output nceLoss(Builder& b, const SampledLayer& layer, const Operand& labels, const Operand& inputs,
               const Name& name) {
    const auto [logits, wanted] = sampledLogits(b, layer, labels, inputs, name);
    return sumOfRows(b, sigmoidCrossEntropy(b, wanted, logits, "sampled_losses"));
}

Output sampledSoftmaxLoss(Builder& b, const SampledLayer& layer, const Operand& labels,
                          const Operand& inputs, const Name& name) {
    const auto [logits, wanted] = sampledLogits(b, layer, labels, inputs, name);
    return softmaxCrossEntropy(b, b.op("StopGradient", {wanted}, {}, "labels_stop_gradient"),
                               logits);
}

} // namespace flowstep::library
