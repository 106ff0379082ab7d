#include "engine/library/flow/assertions.h"
#include "engine/library/nn/metric_support.h"

// The area under a curve that is traced by moving the threshold of a binary classifier.
namespace flowstep::library::metrics {
namespace {

/// How often each outcome was seen, with one element for each threshold.
struct Outcomes {
    Operand truePositives;
    Operand falseNegatives;
    Operand trueNegatives;
    Operand falsePositives;
};

/// Matrices with a row for each threshold and a column for each prediction.
struct Verdicts {
    Output isAbove;
    Output isBelow;
    Output isPositive;
    Output isNegative;
    Output weights; ///< It may be null.
};

AlignedInputs alignProbabilities(Builder& b, const MetricInputs& batch) {
    const DType dtype = ownDType(batch.predictions);
    const auto bound = [&](Relation relation, double limit) {
        return &assertRelation(b, relation, batch.predictions, cast(b, limit, dtype),
                               {.message = "Predictions must lie from 0 to 1."});
    };
    const ControlDependencies checked(
        b, {bound(Relation::GreaterEqual, 0), bound(Relation::LessEqual, 1)});
    return alignBinary(b, batch, DType::Float32);
}

Verdicts judge(Builder& b, const AlignedInputs& x, const Tensor& thresholds) {
    const Ints perThreshold{thresholds.size(), 1};
    const Output scores = reshape(b, x.predictions, Ints{-1, 1});
    const Output labels = reshape(b, x.labels, Ints{1, -1});
    const std::int64_t known = scores.shape().dim(0);
    const Operand perScore = known == unknownSize ? Operand::list({1, sizeAlong(b, scores, 0)})
                                                  : Operand(Ints{1, known});
    const Output column = expandDims(b, b.constant(thresholds), Ints{1});
    const Output limits = tile(b, column, stack(b, perScore));
    Verdicts verdicts;
    verdicts.isAbove = b.op("Greater", {tile(b, transpose(b, scores), perThreshold), limits});
    verdicts.isBelow = b.op("LogicalNot", {verdicts.isAbove});
    verdicts.isPositive = tile(b, labels, perThreshold);
    verdicts.isNegative = b.op("LogicalNot", {verdicts.isPositive});
    if (x.weights) {
        const Output each = broadcastWeights(b, cast(b, *x.weights, DType::Float32), x.predictions);
        verdicts.weights = tile(b, reshape(b, each, Ints{1, -1}), perThreshold);
    }
    return verdicts;
}

/// The stretches of a curve between neighbouring thresholds.
class Strips {
public:
    Strips(Builder& builder, std::int64_t count) : m_builder(builder), m_count(count) {}

    Output area(const Outcomes& seen, const CurveOptions& curve, const char* name) const {
        constexpr double tiny = 1e-6;
        Builder& b = m_builder;
        const bool isRoc = curve.kind == "ROC";
        if (!isRoc && curve.summation == "careful_interpolation")
            return interpolatedArea(seen);
        const auto share = [&](const Operand& top, const Operand& part, const Operand& rest) {
            return legacyDivide(b, top, add(b, sum(part, rest), tiny));
        };
        const auto hitsAmong = [&](const Operand& mistakes) {
            return share(sum(seen.truePositives, tiny), seen.truePositives, mistakes);
        };
        const Output recall = hitsAmong(seen.falseNegatives);
        const Output x =
            isRoc ? share(seen.falsePositives, seen.falsePositives, seen.trueNegatives) : recall;
        const Output y = isRoc ? recall : hitsAmong(seen.falsePositives);
        return reduceSum(b, b.op("Mul", {fall(x), height(y, curve.summation)}), {}, false, name);
    }

private:
    Output sum(const Operand& x, const Operand& y) const {
        return add(m_builder, m_builder.tensor(x), y);
    }
    Output atStart(const Operand& x) const {
        return rangeOf(m_builder, m_builder.tensor(x), {}, m_count);
    }
    Output atEnd(const Operand& x) const { return rangeOf(m_builder, m_builder.tensor(x), 1, {}); }
    Output fall(const Operand& x) const {
        return m_builder.op("Sub", {atStart(x), atEnd(x)}, {}, "sub");
    }

    Output height(Output y, const std::string& summation) const {
        const Operands ends{atStart(y), atEnd(y)};
        if (summation == "minoring" || summation == "majoring")
            return m_builder.op(summation == "minoring" ? "Minimum" : "Maximum", ends);
        if (summation != "trapezoidal" && summation != "careful_interpolation")
            fail(ErrorCode::Value,
                 "summation_method must be trapezoidal, careful_interpolation, minoring or "
                 "majoring, not '{}'.",
                 summation);
        return truediv(m_builder, add(m_builder, ends[0], ends[1]), 2);
    }

    /// Within a strip the hits are taken to be a straight line in the number of positive guesses.
    /// Precision is their ratio, so its integral has a logarithm (Davis and Goadrich, 2006).
    Output interpolatedArea(const Outcomes& seen) const {
        Builder& b = m_builder;
        const Operand& hits = seen.truePositives;
        const Output lostHits = fall(hits);
        const Output guesses = sum(hits, seen.falsePositives);
        const Output slope = shareOf(b, lostHits, fall(guesses), "prec_slope");
        const Output offset =
            b.op("Sub", {atEnd(hits), b.op("Mul", {slope, atEnd(guesses)})}, {}, "sub");
        const Output hasGuesses = b.op("LogicalAnd", {b.op("Greater", {atStart(guesses), 0}),
                                                      b.op("Greater", {atEnd(guesses), 0})});
        const Outputs ends{atStart(guesses), atEnd(guesses)};
        const Output growth =
            b.op("Select", {hasGuesses, shareOf(b, ends[0], ends[1], "recall_relative_ratio"),
                            onesLike(b, atEnd(guesses))});
        const Output integral =
            mul(b, slope, add(b, lostHits, mul(b, offset, b.op("Log", {growth}))));
        const Output positives = b.op("Add", {atEnd(hits), atEnd(seen.falseNegatives)}, {}, "add");
        return reduceSum(b, shareOf(b, integral, positives, "pr_auc_increment"), {}, false,
                         "interpolate_pr_auc");
    }

    Builder& m_builder;
    std::int64_t m_count;
};

} // namespace

Metric areaUnderCurve(Builder& b, const MetricInputs& batch, const CurveOptions& curve,
                      const Name& name) {
    constexpr double margin = 1e-7;
    if (curve.kind != "ROC" && curve.kind != "PR")
        fail(ErrorCode::Value, "curve must be 'ROC' or 'PR', not '{}'.", curve.kind);
    const InVariableScope scope(b, name, "auc");
    Floats thresholds = curve.thresholds;
    thresholds.insert(thresholds.begin(), -margin);
    thresholds.push_back(1 + margin);
    const Verdicts v =
        judge(b, alignProbabilities(b, batch), Tensor::vector(thresholds).cast(DType::Float32));

    Operands totals;
    const auto tally = [&](const char* outcome, Output truth, Output guess) {
        const Variable& total = runningTotal(b, outcome, {std::ssize(thresholds)});
        totals.emplace_back(total);
        const Output hits = cast(b, b.op("LogicalAnd", {truth, guess}), DType::Float32);
        return assignAdd(b, total, reduceSum(b, v.weights ? mul(b, hits, v.weights) : hits, 1))
            .value;
    };
    const Outcomes updated{tally("true_positives", v.isPositive, v.isAbove),
                           tally("false_negatives", v.isPositive, v.isBelow),
                           tally("true_negatives", v.isNegative, v.isBelow),
                           tally("false_positives", v.isNegative, v.isAbove)};
    const Strips strips(b, std::ssize(thresholds) - 1);
    return {strips.area({totals[0], totals[1], totals[2], totals[3]}, curve, "value"),
            strips.area(updated, curve, "update_op")};
}

} // namespace flowstep::library::metrics
