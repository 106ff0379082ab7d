#include "engine/library/nn/sequences.h"

#include "engine/library/nn/cross_entropy.h"
#include "engine/library/nn/support.h"

namespace flowstep::library {
namespace {

Output withRank(Output tensor, int rank, const char* what) {
    if (tensor.shape().rank() != rank)
        fail(ErrorCode::Value, "The {} of a sequence loss need {} axes, not shape {}.", what, rank,
             tensor.shape());
    return tensor;
}

} // namespace

Output sequenceLoss(Builder& b, const Operand& logits, const Operand& targets,
                    const Operand& weights, AxisReduction overTime, AxisReduction overBatch,
                    const StepLoss& loss, const Name& name) {
    const bool poolsBoth = overTime != AxisReduction::Keep && overBatch != AxisReduction::Keep;
    if (poolsBoth && overTime != overBatch)
        fail(ErrorCode::Value,
             "A sequence loss cannot sum over one axis and average over the other.");
    const NameScope scope(b, name, "sequence_loss");
    const Output scores = withRank(b.tensor(logits), 3, "logits");
    const Output factors = withRank(b.tensor(weights), 2, "weights");
    const Output rows = reshape(b, scores, Operand::list({-1, sizeAlong(b, scores, 2)}));
    const Output labels = reshape(b, withRank(b.tensor(targets), 2, "targets"), Ints{-1});
    Output losses = loss ? loss(labels, rows) : sparseSoftmaxCrossEntropy(b, labels, rows);
    losses = mul(b, losses, reshape(b, factors, Ints{-1}));
    if (!poolsBoth)
        losses = reshape(b, losses, rangeOf(b, shapeOf(b, scores), 0, 2));
    if (overTime == AxisReduction::Keep && overBatch == AxisReduction::Keep)
        return losses;

    const Axes axes = poolsBoth ? Axes() : Ints{overTime == AxisReduction::Keep ? 0 : 1};
    const bool sums = overTime == AxisReduction::Sum || overBatch == AxisReduction::Sum;
    const Output total = reduceSum(b, losses, axes);
    const Output divisor =
        sums ? cast(b, countNonzero(b, factors, axes, false, DType::Int64), losses.dtype())
             : reduceSum(b, factors, axes);
    return b.op("DivNoNan", {total, divisor}, {}, "div_no_nan");
}

Output lossByExample(Builder& b, const SequenceSteps& steps, bool averagesOverTime,
                     const StepLoss& loss, const Name& name) {
    if (steps.targets.size() != steps.logits.size() || steps.weights.size() != steps.logits.size())
        fail(ErrorCode::Value,
             "There are {} logits, {} targets and {} weights; each step needs one.",
             steps.logits.size(), steps.targets.size(), steps.weights.size());
    const NameScope scope(b, name, "sequence_loss_by_example");
    Outputs terms;
    for (std::size_t step = 0; step < steps.logits.size(); ++step) {
        const Output logits = b.tensor(steps.logits[step]);
        const Operand& targets = steps.targets[step];
        const Output losses =
            loss ? loss(b.tensor(targets), logits)
                 : sparseSoftmaxCrossEntropy(b, reshape(b, targets, Ints{-1}), logits);
        terms.push_back(mul(b, losses, steps.weights[step]));
    }
    const Output sum = addN(b, terms);
    return averagesOverTime ? truediv(b, sum, add(b, addN(b, Operand::list(steps.weights)), 1e-12))
                            : sum;
}

Output lossOfSteps(Builder& b, const SequenceSteps& steps, bool averagesOverTime,
                   bool averagesOverBatch, const StepLoss& loss, const Name& name) {
    const NameScope scope(b, name, "sequence_loss");
    const Output sum = reduceSum(b, lossByExample(b, steps, averagesOverTime, loss));
    if (!averagesOverBatch)
        return sum;
    return truediv(b, sum, cast(b, sizeAlong(b, b.tensor(steps.targets[0]), 0), sum.dtype()));
}

} // namespace flowstep::library
