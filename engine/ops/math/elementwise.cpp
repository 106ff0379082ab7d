#include "engine/ops/math/elementwise.h"

#include <algorithm>

namespace flowstep {
namespace {

template <class Choice>
const Choice& choose(std::span<const Choice> choices, DType dtype) {
    const auto found = std::ranges::find(choices, dtype, &Choice::dtype);
    if (found == choices.end())
        fail(ErrorCode::Unimplemented, "This op cannot compute with {} values.", dtype);
    return *found;
}

/// Up to this many elements, planning the loop would cost more than running it.
constexpr std::int64_t fewElements = 1024;

void zipInto(Tensor& result, const Tensor& x, const Tensor& y, ZipRun zip) {
    const void* xs = x.buffer()->data();
    const void* ys = y.buffer()->data();
    void* out = result.buffer()->data();
    const std::int64_t count = result.size();
    const bool xMoves = x.size() == count;
    const bool yMoves = y.size() == count;
    if (count > 0 && count <= fewElements && (xMoves || x.size() == 1) && (yMoves || y.size() == 1))
        return zip(xs, ys, out, {.count = count, .xMoves = xMoves, .yMoves = yMoves});
    Broadcast(x.shape(), y.shape()).forEachRun([&](const Broadcast::Run& run) {
        zip(xs, ys, out, run);
    });
}

} // namespace

Tensor widenedInput(const KernelContext& context, int index) {
    const Tensor& input = context.input(index);
    return input.cast(computeType(input.dtype()));
}

void setNarrowedOutput(KernelContext& context, Tensor result, int index) {
    const DType dtype = context.outputDType(index);
    context.setOutput(index, result.dtype() == dtype ? std::move(result) : result.cast(dtype));
}

void setQuotientOutput(KernelContext& context, const Tensor& sums, const Tensor& counts) {
    const auto narrowed = [&](const Tensor& x) {
        return x.cast(context.outputDType(0)).cast(sums.dtype());
    };
    dispatch(NumberTypes{}, sums.dtype(), [&]<class T>() {
        const auto mean = [](T sum, T count) {
            return std::is_integral_v<T> && count == T(0) ? sum : sum / count;
        };
        setNarrowedOutput(context, zipElements<T>(narrowed(sums), narrowed(counts), mean));
    });
}

Shapes broadcastShapeOfInputs(const ShapeContext& context) {
    PartialShape shape = context.input(0);
    for (int index = 1; index < context.inputCount(); ++index)
        shape = broadcastShapes(shape, context.input(index));
    return {shape};
}

Gradients throughBackwardOp(GradientContext& context) {
    const std::string type = fmt::format("{}Grad", context.node().type());
    return {context.op(type, {context.output(), context.upstream()})};
}

Tensor zipRuns(const Tensor& x, const Tensor& y, DType resultDType, ZipRun zip) {
    require(x.dtype() == y.dtype(), "{} and {} values cannot be combined.", x.dtype(), y.dtype());
    Tensor result(resultDType, Broadcast(x.shape(), y.shape()).shape());
    zipInto(result, x, y, zip);
    return result;
}

[[gnu::flatten]] void runMap(KernelContext& context, std::span<const TypedMap> choices,
                             std::int64_t cost) {
    const Tensor& given = context.input(0);
    const TypedMap& map = choose(choices, computeType(given.dtype()));
    const Tensor widened = map.dtype == given.dtype() ? Tensor() : given.cast(map.dtype);
    const void* xs = (widened.hasValue() ? widened : given).buffer()->data();
    Tensor result =
        map.result == given.dtype() ? context.roomLike(0) : Tensor(map.result, given.shape());
    void* out = result.buffer()->data();
    parallelFor(result.size(), cost,
                [&](std::int64_t begin, std::int64_t end) { map.apply(xs, out, begin, end); });
    setNarrowedOutput(context, std::move(result));
}

[[gnu::flatten]] void runZip(KernelContext& context, std::span<const TypedZip> choices) {
    const Tensor& x = context.input(0);
    const Tensor& y = context.input(1);
    const TypedZip& zip = choose(choices, computeType(x.dtype()));
    if (x.dtype() != zip.dtype || y.dtype() != zip.dtype)
        return setNarrowedOutput(context, zipRuns(widenedInput(context, 0),
                                                  widenedInput(context, 1), zip.result, zip.apply));
    const bool hasShapeOfX = y.rank() == 0 || x.shape() == y.shape();
    Tensor result = !hasShapeOfX ? Tensor(zip.result, Broadcast(x.shape(), y.shape()).shape())
                    : zip.result == zip.dtype ? context.roomLike(0)
                                              : Tensor(zip.result, x.shape());
    zipInto(result, x, y, zip.apply);
    setNarrowedOutput(context, std::move(result));
}

} // namespace flowstep
