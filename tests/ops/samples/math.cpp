#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

Output flags(Scene& s, const Shape& shape) {
    Ints bits(shape.elementCount());
    for (std::size_t index = 0; index < bits.size(); index += 2)
        bits[index] = 1;
    return s.ints(shape, bits, DType::Bool);
}

/// Real inputs and outputs round an op on complex numbers, so that differences can be taken.
Outputs throughComplex(Scene& s, std::string_view type) {
    const Attrs wide{{"Tout", DType::Float64}};
    const Output z =
        s.op("Complex", {s.reals({3}), s.reals({3}, 1, 2)}, {{"Tout", DType::Complex128}})[0];
    const Output result = s.op(type, {z}, type == "Conj" ? Attrs() : wide)[0];
    return type == "Conj" ? s.op("Imag", {result}, wide) : Outputs{result};
}

void addElementwise(Samples& all) {
    all.add("Abs Acos Asin Asinh Atan Atanh Ceil Cos Cosh Erf Erfc Exp Expm1 Floor Inv IsFinite "
            "IsInf IsNan Log1p Neg Reciprocal Rint Round Sigmoid Sign Sin Sinh Square Tan Tanh",
            INPUTS(s.reals({2, 3}, -0.9, 0.9)));
    all.add("Acosh Digamma Lgamma Log Rsqrt Sqrt", INPUTS(s.reals({2, 3}, 1.2, 4)));
    all.add("Add AddV2 Div DivNoNan Equal FloorDiv FloorMod Greater GreaterEqual Less "
            "LessEqual Maximum Minimum Mod Mul MulNoNan NotEqual RealDiv SquaredDifference Sub "
            "Xdivy",
            INPUTS(s.reals({2, 1, 3}), s.reals({2, 1}, -0.83, 0.71)));
    all.add("Pow Xlogy Igamma Igammac", INPUTS(s.reals({2, 3}, 0.5, 2), s.reals({3}, 0.5, 3)));
    all.add("Polygamma Zeta", INPUTS(s.fed(tensorOf({2, 1}, {2, 3})), s.reals({3}, 0.5, 3)));
    all.add("InvGrad ReciprocalGrad RsqrtGrad SigmoidGrad SqrtGrad TanhGrad ApproximateEqual "
            "Atan2",
            INPUTS(s.reals({2, 3}, 0.2, 0.9), s.reals({2, 3})));
    all.add("BitwiseAnd BitwiseOr BitwiseXor LeftShift RightShift TruncateDiv TruncateMod",
            INPUTS(s.ints({2, 1}, {12, -7}), s.ints({2}, {1, 3})));
    all.add("Invert", INPUTS(s.ints({2}, {1, 3})));
    all.add("LogicalAnd LogicalOr", INPUTS(flags(s, {2, 1}), flags(s, {3})));
    all.add("LogicalNot", INPUTS(flags(s, {3})));
    all.add("Select SelectV2", INPUTS(flags(s, {2, 3}), s.reals({2, 3}), s.reals({2, 3})));
    all.add("Select", INPUTS(flags(s, {2}), s.reals({2, 3}), s.reals({2, 3})));
    all.add("SelectV2", INPUTS(flags(s, {3}), s.reals({2, 1}), s.reals({})));
    all.add("ClipByValue", INPUTS(s.reals({2, 3}), s.reals({}, -0.6, -0.4), s.reals({}, 0.4, 0.6)));
    all.add("AddN", INPUTS(Outputs{s.reals({2, 3}), s.reals({2, 3})}));
    all.add("AccumulateNV2", INPUTS(Outputs{s.reals({2}), s.reals({2})}),
            {{"shape", PartialShape{2}}});
    all.add("Cast", INPUTS(s.floats({2, 3})), {{"DstT", DType::Float64}});
    all.add("CheckNumerics", INPUTS(s.reals({2})), {{"message", "finite"}});
    for (const char* type : {"Angle", "ComplexAbs", "Conj", "Imag", "Real"})
        all.addGraph(fmt::format("{} Complex", type),
                     [=](Scene& s) { return throughComplex(s, type); });
}

void addReductions(Samples& all) {
    for (const bool keepsDims : {false, true}) {
        const Attrs attrs{{"keep_dims", keepsDims}};
        all.add("Max Mean Min Prod Sum", INPUTS(s.reals({2, 3, 2}), Ints{0, -1}), attrs);
        all.add("Max Mean Min Prod Sum", INPUTS(s.reals({2, 3}), s.ints({}, {1})), attrs);
        all.add("All Any", INPUTS(flags(s, {2, 3}), 1), attrs);
        all.add("Cumprod Cumsum", INPUTS(s.reals({2, 3}), -1),
                {{"exclusive", keepsDims}, {"reverse", !keepsDims}});
    }
    all.add("ArgMax ArgMin", INPUTS(s.reals({2, 3}), -1));
    all.add("SegmentMax SegmentMean SegmentMin SegmentProd SegmentSum",
            INPUTS(s.reals({4, 2}), s.ints({4}, {0, 0, 2, 2})));
    all.add("UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum",
            INPUTS(s.reals({4, 2}), s.ints({4}, {1, 0, -1, 1}), 2));
    all.add("SparseSegmentMean SparseSegmentSqrtN SparseSegmentSum",
            INPUTS(s.reals({4, 2}), s.ints({3}, {3, 0, 3}), s.ints({3}, {0, 0, 1})));
    all.add("SparseSegmentMeanWithNumSegments SparseSegmentSqrtNWithNumSegments "
            "SparseSegmentSumWithNumSegments",
            INPUTS(s.reals({4, 2}), s.ints({3}, {3, 0, 3}), s.ints({3}, {0, 0, 1}), 3));
    all.add("SparseSegmentMeanGrad SparseSegmentSqrtNGrad",
            INPUTS(s.reals({2, 2}), s.ints({3}, {3, 0, 3}), s.ints({3}, {0, 0, 1}), 4));
    all.add("Bincount", INPUTS(s.ints({3}, {0, 2, 2}), 4, s.reals({3})));
    all.add("HistogramFixedWidth", INPUTS(s.reals({5}), tensorOf({2}, {-1, 1}), 4));
}

void addGenerators(Samples& all) {
    all.add("RandomStandardNormal RandomUniform TruncatedNormal", INPUTS(s.ints({2}, {2, 3})),
            {{"dtype", DType::Float32}});
    all.add("RandomUniformInt", INPUTS(Ints{2, 3}, 0, 9));
    all.add("RandomGamma RandomPoisson RandomPoissonV2",
            INPUTS(Ints{2}, s.fed(tensorOf({3}, {0.5, 2, 30}))));
    all.add("RandomShuffle", INPUTS(s.ints({3, 1}, {1, 2, 3})));
    all.add("Multinomial", INPUTS(s.reals({2, 3}), 4));
    const auto seed = [](Scene& s) { return s.ints({2}, {1, 2}); };
    all.add("StatelessRandomUniform StatelessRandomNormal StatelessTruncatedNormal "
            "StatelessRandomUniformFullInt",
            INPUTS(Ints{2, 3}, seed(s)));
    all.add("StatelessRandomUniformInt", INPUTS(Ints{2, 3}, seed(s), 0, 9));
    all.add("StatelessMultinomial", INPUTS(s.reals({2, 3}), 4, seed(s)));
    all.add("StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg", INPUTS(seed(s)));
    all.add("StatelessRandomGetAlg", INPUTS());
    const auto keyed = [=](Scene& s) {
        const Outputs made = s.op("StatelessRandomGetKeyCounterAlg", {seed(s)});
        return Operands{Ints{2, 3}, made[0], made[1], made[2]};
    };
    all.add("StatelessRandomUniformV2 StatelessRandomNormalV2 StatelessTruncatedNormalV2 "
            "StatelessRandomUniformFullIntV2",
            keyed);
    all.add("StatelessRandomUniformIntV2", [=](Scene& s) {
        Operands inputs = keyed(s);
        inputs.insert(inputs.end(), {0, 9});
        return inputs;
    });
    all.add("Range", INPUTS(7, 0, -2));
    all.add("Range", INPUTS(0, s.ints({}, {3}), 1));
    all.add("LinSpace", INPUTS(0.0, 1.0, 5));
}

} // namespace

void addMathSamples(Samples& all) {
    addElementwise(all);
    addReductions(all);
    addGenerators(all);
}

} // namespace flowstep::samples
