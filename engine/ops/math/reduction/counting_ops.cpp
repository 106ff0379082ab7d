#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/reduction/reducers.h"

// Ops that count values in bins.
namespace flowstep {
namespace {

/// Each value adds its weight, or 1 if there are none, to the bin of its number. A negative one is
/// left out.
void countInBins(KernelContext& k, const Ints& bins, Tensor weights) {
    const std::int64_t count = std::ssize(bins);
    if (weights.size() == 0)
        weights = stretched(Tensor::scalar(1).cast(k.outputDType(0)), {count});
    require(weights.size() == count, "{} values need as many weights, not {}.", count,
            weights.size());
    Tensor totals = Tensor::zeros(k.outputDType(0), k.inferShape());
    dispatch(RealTypes{}, totals.dtype(), [&]<class T>() {
        for (std::int64_t index = 0; index < count; ++index)
            if (bins[index] >= 0)
                totals.mutableValues<T>()[bins[index]] += weights.values<T>()[index];
    });
    k.setOutput(0, std::move(totals));
}

constexpr OpDef bincountOp{
    .type = "Bincount",
    .explanation = "Counts how often each whole number occurs.",
    .signature = "arr: int32, size: int32, weights: T -> bins: T",
    .attributes = "T: {index, float32, float64}",
    .shape = [](const ShapeContext& c) { return Shapes{{groupCount(c, 1)}}; },
    .kernel =
        [](KernelContext& k) {
            Ints bins = k.input(0).toInts();
            const std::int64_t size = k.input(1).toInt();
            for (std::int64_t& bin : bins) {
                require(bin >= 0, "The negative number {} has no bin.", bin);
                bin = bin < size ? bin : -1;
            }
            countInBins(k, bins, k.input(2));
        },
};

void histogramKernel(KernelContext& k) {
    const double count = k.inferShape()[0];
    const Tensor limits = k.input(1).cast(DType::Float64);
    const double low = limits.values<double>()[0];
    const double high = limits.values<double>()[1];
    require(low < high, "There are no {} bins from {} to {}.", count, low, high);
    const Tensor bins = mapElements<double>(k.input(0).cast(DType::Float64), [=](double value) {
        const double place = (value - low) / ((high - low) / count);
        return static_cast<std::int64_t>(place > 0 ? std::min(place, count - 1) : 0);
    });
    countInBins(k, bins.toInts(), {});
}

constexpr OpDef histogramOp{
    .type = "HistogramFixedWidth",
    .explanation = "Counts the values in bins of equal width; those outside join the end bins.",
    .signature = "values: T, value_range: T, nbins: int32 -> out: dtype",
    .attributes = "T: {index, float32, float64}; dtype: {index} = int32",
    .shape =
        [](const ShapeContext& c) {
            c.input(1).merged({2});
            const std::int64_t count = groupCount(c, 2);
            require(count != 0, "There must be at least one bin.");
            return Shapes{{count}};
        },
    .kernel = histogramKernel,
};

} // namespace

void addCountingOps(OpRegistry& registry) {
    registry.add(bincountOp);
    registry.add(histogramOp);
}

} // namespace flowstep
