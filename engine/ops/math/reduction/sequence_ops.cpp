#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/reduction/reducers.h"

#include <algorithm>

// Ops that make a sequence, or go along one axis in order.
namespace flowstep {
namespace {

void requireScalarInputs(const ShapeContext& c) {
    for (int index = 0; index < c.inputCount(); ++index)
        c.input(index).withRank(0);
}

std::int64_t rangeLength(const Tensor& start, const Tensor& limit, const Tensor& delta) {
    long double length = 0;
    dispatch(RealTypes{}, start.dtype(), [&]<class T>() {
        const T first = start.item<T>();
        const T last = limit.item<T>();
        const T step = delta.item<T>();
        require(step != 0, "A range cannot go in steps of 0.");
        require(step > 0 ? first <= last : first >= last, "Steps of {} never lead from {} to {}.",
                step, first, last);
        using Exact = std::conditional_t<std::is_integral_v<T>, long double, T>;
        length = std::ceil((Exact(last) - Exact(first)) / Exact(step));
    });
    require(length < 0x1p62, "The range has too many elements.");
    return static_cast<std::int64_t>(length);
}

constexpr OpDef rangeOp{
    .type = "Range",
    .explanation = "Counts from a start up to, but not including, a limit.",
    .signature = "start: Tidx, limit: Tidx, delta: Tidx -> output: Tidx",
    .attributes = "Tidx: {float32, float64, index} = int32",
    .shape =
        [](const ShapeContext& c) {
            requireScalarInputs(c);
            const auto start = c.value(0);
            const auto limit = c.value(1);
            const auto delta = c.value(2);
            return Shapes{
                {start && limit && delta ? rangeLength(*start, *limit, *delta) : unknownSize}};
        },
    .kernel =
        [](KernelContext& k) {
            Tensor& result = k.allocateOutput(0, k.inferShape());
            dispatch(RealTypes{}, result.dtype(), [&]<class T>() {
                T next = k.input(0).item<T>();
                const T step = k.input(2).item<T>();
                for (T& value : result.mutableValues<T>()) {
                    value = next;
                    next += step;
                }
            });
        },
    .gradient = noGradient,
};

constexpr OpDef linSpaceOp{
    .type = "LinSpace",
    .explanation = "Gives evenly spaced values from a start to a stop, both included.",
    .signature = "start: T, stop: T, num: Tidx -> output: T",
    .attributes = "T: {float32, float64}; Tidx: {index} = int32",
    .shape =
        [](const ShapeContext& c) {
            requireScalarInputs(c);
            const auto count = c.value(2);
            require(!count || count->toInt() > 0, "It must make at least one value.");
            return Shapes{{count ? count->toInt() : unknownSize}};
        },
    .kernel =
        [](KernelContext& k) {
            Tensor& result = k.allocateOutput(0, k.inferShape());
            dispatch(FloatTypes{}, result.dtype(), [&]<class T>() {
                const T start = k.input(0).item<T>();
                const T stop = k.input(1).item<T>();
                const auto values = result.mutableValues<T>();
                const T step = (stop - start) / T(values.size() - 1);
                for (std::size_t index = 1; index < values.size(); ++index)
                    values[index] = start + step * T(index);
                values.back() = stop;
                values.front() = start;
            });
        },
    .gradient = noGradient,
};

Shapes positionShape(const ShapeContext& c) {
    c.input(1).withRank(0);
    const PartialShape input = c.input(0);
    if (!input.hasRank())
        return {input};
    const auto given = c.value(1);
    if (!given || (input.rank() <= 1 && !c.isRunning()))
        return {PartialShape::ofRank(std::max(input.rank() - 1, 0))};
    const int axis = normalizeAxis(given->toInt(), input.rank());
    return {input.slice(0, axis).concatenated(input.from(axis + 1))};
}

template <class Reducer>
void findPositions(KernelContext& k) {
    Tensor positions(DType::Int64, k.inferShape());
    const Tensor x = widenedFor<Reducer>(k.input(0));
    const int axis = normalizeAxis(k.input(1).toInt(), x.rank());
    const AxisSplit split(x.shape(), axis, axis);
    require(split.length > 0, "Axis {} of shape {} has no element to choose.", axis, x.shape());
    dispatch(typename Reducer::Types(), x.dtype(), [&]<class T>() {
        const auto found = positions.mutableValues<std::int64_t>();
        for (std::int64_t place = 0; place < positions.size(); ++place) {
            const T* line = x.values<T>().data() + place % split.inner +
                            place / split.inner * split.length * split.inner;
            T best = Reducer::template start<T>;
            found[place] = 0;
            for (std::int64_t step = 0; step < split.length; ++step) {
                const T joined = Reducer::join(best, line[step * split.inner]);
                found[place] = joined == best ? found[place] : step;
                best = joined;
            }
        }
    });
    setNarrowedOutput(k, std::move(positions));
}

constexpr OpDef positionOp(std::string_view type, std::string_view explanation, Kernel kernel) {
    return {.type = type,
            .explanation = explanation,
            .signature = "input: T, dimension: Tidx -> output: output_type",
            .attributes = "T: {real}; Tidx: {index} = int32; output_type: {index} = int64",
            .shape = positionShape,
            .kernel = kernel,
            .gradient = noGradient};
}

template <class Reducer>
void accumulate(KernelContext& k) {
    require(k.input(1).rank() == 0, "The axis must be a scalar.");
    const Tensor x = widenedInput(k, 0);
    const int axis = normalizeAxis(k.input(1).toInt(), x.rank());
    const AxisSplit split(x.shape(), axis, axis);
    const bool isExclusive = k.attr<bool>("exclusive");
    const bool isReversed = k.attr<bool>("reverse");
    Tensor result(x.dtype(), x.shape());
    dispatch(NumberTypes{}, x.dtype(), [&]<class T>() {
        const auto in = x.values<T>();
        const auto out = result.mutableValues<T>();
        for (std::int64_t line = 0; !in.empty() && line < split.outer * split.inner; ++line) {
            const std::int64_t first =
                line / split.inner * split.length * split.inner + line % split.inner;
            T total = Reducer::template start<T>;
            for (std::int64_t step = 0; step < split.length; ++step) {
                const std::int64_t at =
                    first + (isReversed ? split.length - 1 - step : step) * split.inner;
                const T joined = Reducer::join(total, in[at]);
                out[at] = isExclusive ? total : joined;
                total = joined;
            }
        }
    });
    setNarrowedOutput(k, std::move(result));
}

Output sumBackwards(GradientContext& g, Output terms) {
    return g.op("Cumsum", {terms, g.input(1)},
                {{"exclusive", g.attr<bool>("exclusive")}, {"reverse", !g.attr<bool>("reverse")}});
}

constexpr OpDef runningOp(std::string_view type, std::string_view explanation, Kernel kernel,
                          GradientRule gradient) {
    return unaryOp(
        type, explanation,
        "exclusive: bool = false; reverse: bool = false; T: {number}; Tidx: {index} = int32",
        kernel, gradient, "x: T, axis: Tidx -> out: T");
}

constexpr OpDef sequenceOps[] = {
    rangeOp,
    linSpaceOp,
    positionOp("ArgMax", "Finds where along an axis the largest element stands.",
               findPositions<KeepingLargest>),
    positionOp("ArgMin", "Finds where along an axis the smallest element stands.",
               findPositions<KeepingSmallest>),
    runningOp("Cumsum", "Gives the running sum along an axis.", accumulate<Summing>,
              [](GradientContext& g) { return Gradients{sumBackwards(g, g.upstream())}; }),
    runningOp("Cumprod", "Gives the running product along an axis.", accumulate<Multiplying>,
              [](GradientContext& g) {
                  Builder& b = g.builder();
                  const Output products = g.op("Cumprod", {g.input(0), g.input(1)}, g.node().attrs);
                  const Output sums = sumBackwards(g, mul(b, products, g.upstream()));
                  return Gradients{truediv(b, sums, g.input(0))};
              }),
};

} // namespace

void addSequenceOps(OpRegistry& registry) {
    for (const OpDef& op : sequenceOps)
        registry.add(op);
}

} // namespace flowstep
