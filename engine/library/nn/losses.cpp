#include "engine/library/nn/losses.h"

#include "engine/library/nn/cross_entropy.h"
#include "engine/library/nn/support.h"
#include "engine/library/nn/weighting.h"

namespace flowstep::library::losses {
namespace {

Output countWeighted(Builder& b, Output losses, const Operand& weights) {
    const NameScope scope(b, "num_present");
    const Output present = b.op(
        "Select", {b.op("Equal", {weights, 0.0}), zerosLike(b, weights), onesLike(b, weights)});
    return reduceSum(b, broadcastWeights(b, present, losses), {}, false, scope.name());
}

/// What the weighted sum is divided by.
Output divisor(Builder& b, Output losses, const Operand& weights, const std::string& reduction) {
    if (reduction == "weighted_mean")
        return reduceSum(b, mul(b, onesLike(b, losses), weights));
    if (reduction == "weighted_sum_by_nonzero_weights")
        return countWeighted(b, losses, weights);
    if (reduction != "weighted_sum_over_batch_size")
        fail(ErrorCode::Value, "'{}' is none of the values in tf.losses.Reduction.", reduction);
    const NameScope scope(b, "num_elements");
    return cast(b, sizeOf(b, losses, DType::Int32, scope.name()), losses.dtype());
}

/// The weighted loss, built in the open scope.
Output combine(Builder& b, const Operand& elements, const LossOptions& options) {
    const ControlDependencies checked(b, {&checkWeights(b, options.weights, elements)});
    const Output given = b.tensor(elements);
    const Output losses = cast(b, given, DType::Float32);
    // A resource variable is read anew for each use.
    const Operand weights =
        options.weights.variable() != nullptr && ownDType(options.weights) == DType::Float32
            ? options.weights
            : cast(b, options.weights, DType::Float32);
    Output loss = b.op("Mul", {losses, weights});
    if (options.reduction != "none")
        loss = reduceSum(b, loss);
    if (options.reduction != "none" && options.reduction != "weighted_sum") {
        const Output count = divisor(b, losses, weights, options.reduction);
        loss = b.op("DivNoNan", {reduceSum(b, loss), count}, {}, "value");
    }
    loss = cast(b, loss, given.dtype());
    if (options.collection)
        b.graph().addToCollection(*options.collection, loss);
    return loss;
}

using ElementLoss = std::function<Output(Output labels, Output predictions)>;

Output compare(Builder& b, const char* defaultName, const Operand& labels,
               const Operand& predictions, const LossOptions& options, const ElementLoss& loss) {
    const NameScope scope(b, options.scope, defaultName);
    const Output guess = cast(b, predictions, DType::Float32);
    const Output truth = cast(b, labels, DType::Float32);
    requireSameShape(guess, truth);
    return combine(b, loss(truth, guess), options);
}

Output compareLogits(Builder& b, const char* defaultName, const Operand& labels,
                     const Operand& logits, const LossOptions& options, const ElementLoss& loss) {
    const NameScope scope(b, options.scope, defaultName);
    const Output scores = b.tensor(logits);
    const Output truth = cast(b, labels, scores.dtype());
    requireSameShape(scores, truth);
    return combine(b, loss(truth, scores), options);
}

} // namespace

Output weighted(Builder& b, const Operand& losses, const LossOptions& options) {
    const NameScope scope(b, options.scope, "weighted_loss");
    return combine(b, losses, options);
}

Output absoluteDifference(Builder& b, const Operand& labels, const Operand& predictions,
                          const LossOptions& options) {
    return compare(b, "absolute_difference", labels, predictions, options, [&](Output y, Output p) {
        return b.op("Abs", {b.op("Sub", {p, y})});
    });
}

Output meanSquaredError(Builder& b, const Operand& labels, const Operand& predictions,
                        const LossOptions& options) {
    return compare(b, "mean_squared_error", labels, predictions, options, [&](Output y, Output p) {
        return b.op("SquaredDifference", {p, y});
    });
}

Output hinge(Builder& b, const Operand& labels, const Operand& logits, const LossOptions& options) {
    return compare(b, "hinge_loss", labels, logits, options, [&](Output y, Output p) {
        const Output one = onesLike(b, y);
        const Output sign = b.op("Sub", {mul(b, 2, y), one});
        return b.op("Relu", {b.op("Sub", {one, b.op("Mul", {sign, p})})});
    });
}

Output huber(Builder& b, const Operand& labels, const Operand& predictions, const Operand& delta,
             const LossOptions& options) {
    return compare(b, "huber_loss", labels, predictions, options, [&](Output y, Output p) {
        const Output error = b.op("Abs", {b.op("Sub", {p, y})});
        const Output near = b.op("Minimum", {error, delta});
        const Output far = b.op("Sub", {error, near});
        return b.op("Add", {b.op("Mul", {b.tensor(0.5), b.op("Mul", {near, near})}),
                            b.op("Mul", {delta, far})});
    });
}

Output logLoss(Builder& b, const Operand& labels, const Operand& predictions,
               const Operand& epsilon, const LossOptions& options) {
    return compare(b, "log_loss", labels, predictions, options, [&](Output y, Output p) {
        const auto logOf = [&](Output x) { return b.op("Log", {add(b, x, epsilon)}); };
        const Output positive = neg(b, b.op("Mul", {y, logOf(p)}));
        return sub(b, positive, b.op("Mul", {sub(b, 1, y), logOf(sub(b, 1, p))}));
    });
}

Output cosineDistance(Builder& b, const Operand& labels, const Operand& predictions, int axis,
                      const LossOptions& options) {
    return compare(b, "cosine_distance_loss", labels, predictions, options,
                   [&](Output y, Output p) {
                       return sub(b, 1, reduceSum(b, b.op("Mul", {p, y}), Ints{axis}, true));
                   });
}

Output sigmoidCrossEntropy(Builder& b, const Operand& labels, const Operand& logits,
                           double smoothing, const LossOptions& options) {
    const auto loss = [&](Output y, Output scores) {
        if (smoothing > 0)
            y = add(b, mul(b, y, 1 - smoothing), smoothing / 2);
        return library::sigmoidCrossEntropy(b, y, scores, "xentropy");
    };
    return compareLogits(b, "sigmoid_cross_entropy_loss", labels, logits, options, loss);
}

Output softmaxCrossEntropy(Builder& b, const Operand& labels, const Operand& logits,
                           double smoothing, const LossOptions& options) {
    const auto loss = [&](Output y, Output scores) {
        if (smoothing > 0) {
            const Output share = truediv(b, smoothing, cast(b, sizeAlong(b, y, -1), y.dtype()));
            y = add(b, mul(b, y, 1 - smoothing), share);
        }
        y = b.op("StopGradient", {y}, {}, "labels_stop_gradient");
        return library::softmaxCrossEntropy(b, y, scores, -1, "xentropy");
    };
    return compareLogits(b, "softmax_cross_entropy_loss", labels, logits, options, loss);
}

Output sparseSoftmaxCrossEntropy(Builder& b, const Operand& labels, const Operand& logits,
                                 const LossOptions& options) {
    const NameScope scope(b, options.scope, "sparse_softmax_cross_entropy_loss");
    const auto [classes, scores] = dropSpareAxis(b, labels, logits, 1);
    const Output weights = dropSpareWeightAxis(b, options.weights, classes);
    return combine(b, library::sparseSoftmaxCrossEntropy(b, classes, scores, "xentropy"),
                   {weights, options.reduction, options.collection});
}

Output l1Penalty(Builder& b, const Operand& weights, const Operand& scale, const Name& name) {
    const NameScope scope(b, name, "l1_regularizer");
    const Output factor = b.tensor(scale, ownDType(weights), "scale");
    return b.op("Mul", {factor, reduceSum(b, abs(b, weights))}, {}, scope.name());
}

Output l2Penalty(Builder& b, const Operand& weights, const Operand& scale, const Name& name) {
    const NameScope scope(b, name, "l2_regularizer");
    const Output factor = b.tensor(scale, ownDType(weights), "scale");
    return b.op("Mul", {factor, b.op("L2Loss", {weights})}, {}, scope.name());
}

} // namespace flowstep::library::losses
