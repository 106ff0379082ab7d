#include "engine/ops/nn/kernel_support.h"
#include "engine/ops/nn/nn_ops.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <unordered_set>
#include <utility>

// Ops that pick among many classes: the best ones, or a random sample.
namespace flowstep {
namespace {

using namespace nn;

/// `k` is an attribute of the older ops, and the last input of the V2 ones.
std::optional<std::int64_t> wantedCount(const ShapeContext& c) {
    if (!c.node().type().ends_with("V2"))
        return c.attr<std::int64_t>("k");
    c.input(c.inputCount() - 1).withRank(0);
    const auto value = c.value(c.inputCount() - 1);
    return value ? std::optional(value->toInt()) : std::nullopt;
}

Shapes topKShapes(const ShapeContext& c) {
    const PartialShape input = c.input(0).withRankAtLeast(1);
    const auto wanted = wantedCount(c);
    require(wanted.value_or(0) >= 0, "k cannot be negative.");
    const std::int64_t count = wanted.value_or(unknownSize);
    require(input.dim(-1) == unknownSize || count <= input.dim(-1),
            "k is {}, but the last axis has only {} element(s).", count, input.dim(-1));
    return Shapes(2, input.slice(0, input.rank() - 1).concatenated({count}));
}

/// Leaves the indices of the `count` best in `best`, as a heap with the worst of them on top. That
/// is the order in which TensorFlow gives them if they need not be sorted.
template <class IsBetter>
void keepBest(std::vector<std::int32_t>& best, std::int64_t count, std::int64_t width,
              IsBetter isBetter) {
    best.resize(count + 1);
    std::iota(best.begin(), best.end(), 0);
    std::make_heap(best.begin(), best.end(), isBetter);
    std::pop_heap(best.begin(), best.end(), isBetter);
    for (auto index = static_cast<std::int32_t>(count + 1); index < width; ++index) {
        if (isBetter(index, best.front())) {
            best.back() = index;
            std::push_heap(best.begin(), best.end(), isBetter);
            std::pop_heap(best.begin(), best.end(), isBetter);
        }
    }
    best.pop_back();
}

template <class T>
void pickLargest(const Tensor& input, bool sorts, Tensor& values, std::span<std::int32_t> indices) {
    const std::int64_t count = values.dim(-1);
    const std::int64_t width = input.dim(-1);
    const T* row = input.values<T>().data();
    // Sorting needs a total order, so NaN is the largest. A search for the maximum passes it over.
    const auto isBetter = [&](std::int32_t a, std::int32_t b) {
        if (std::isnan(row[a]) != std::isnan(row[b]))
            return std::isnan(row[a]) == (count > 1);
        return row[a] > row[b] || (!(row[a] < row[b]) && a < b);
    };
    std::vector<std::int32_t> best(count);
    for (std::int64_t start = 0; start < values.size(); start += count, row += width) {
        if (count < width)
            keepBest(best, count, width, isBetter);
        else
            std::iota(best.begin(), best.end(), 0);
        if (sorts || count == width)
            std::ranges::sort(best, isBetter);
        for (std::int64_t rank = 0; rank < count; ++rank) {
            indices[start + rank] = best[rank];
            values.mutableValues<T>()[start + rank] = row[best[rank]];
        }
    }
}

void topK(KernelContext& k) {
    const Tensor input = widenedInput(k, 0);
    Tensor values(input.dtype(), k.inferShape());
    require(std::in_range<std::int32_t>(input.dim(-1)), "The last axis is too long.");
    const auto indices = k.allocateOutput(1, values.shape()).mutableValues<std::int32_t>();
    if (values.size() > 0)
        dispatch(RealTypes{}, input.dtype(), [&]<class T>() {
            pickLargest<T>(input, k.attr<bool>("sorted"), values, indices);
        });
    setNarrowedOutput(k, values);
}

Gradients topKGradient(GradientContext& c) {
    Builder& b = c.builder();
    const auto lastOf = [&](Output sizes) {
        const Output wide = compose::cast(b, sizes, DType::Int64);
        return c.op("GatherV2", {wide, sub(b, compose::sizeOf(b, sizes), 1), 0});
    };
    const Output shape = compose::shapeOf(b, c.input(0));
    const Output count = lastOf(compose::shapeOf(b, c.output(1)));
    const Output columns =
        compose::reshape(b, c.output(1), compose::stack(b, Operand::list({-1, count})));
    const Output width = lastOf(shape);
    const Output rows = compose::itemOf(b, compose::shapeOf(b, columns), 0);
    const Output size = mul(b, compose::cast(b, rows, DType::Int64), width);
    const Output rowStarts = compose::cast(
        b, compose::expandDims(b, compose::range(b, 0, size, width), -1), DType::Int32);
    const Output places = compose::reshape(b, add(b, columns, rowStarts), Ints{-1});
    const Output flat = c.op("ScatterNd", {compose::expandDims(b, places, -1),
                                           compose::reshape(b, c.upstream(), Ints{-1}),
                                           Outputs{compose::reduce(b, "Prod", shape)}});
    Gradients gradients{compose::reshape(b, flat, shape), compose::zeros(b, Ints(), DType::Int32)};
    gradients.resize(c.inputCount());
    return gradients;
}

constexpr OpDef topKOp{
    .type = "TopKV2",
    .explanation = "Gives the k largest values of each row, and where they are.",
    .signature = "input: T, k: int32 -> values: T, indices: int32",
    .attributes = "sorted: bool = true; T: {real}",
    .shape = topKShapes,
    .kernel = topK,
    .gradient = topKGradient,
};

void inTopK(KernelContext& k) {
    const auto found = k.allocateOutput(0, k.inferShape()).mutableValues<bool>();
    const std::int64_t count = wantedCount(ShapeContext(k.node(), &k)).value_or(0);
    const std::int64_t classes = k.input(0).dim(1);
    const Ints targets = k.input(1).toInts();
    for (std::size_t row = 0; row < targets.size(); ++row) {
        const auto scores = k.input(0).values<float>().subspan(row * classes, classes);
        const auto isBetter = [&](float score) { return score > scores[targets[row]]; };
        found[row] = 0 <= targets[row] && targets[row] < classes &&
                     std::ranges::all_of(scores, [](float x) { return std::isfinite(x); }) &&
                     std::ranges::count_if(scores, isBetter) < count;
    }
}

constexpr OpDef inTopKOp{
    .type = "InTopKV2",
    .explanation = "Tells for each row whether its right class is among the k highest scores.",
    .signature = "predictions: float32, targets: T, k: T -> precision: bool",
    .attributes = "T: {index} = int32",
    .shape = [](const ShapeContext& c) -> Shapes {
        return {c.input(0).withRank(2).slice(0, 1).merged(c.input(1))};
    },
    .kernel = inTopK,
    .gradient = noGradient,
};

constexpr OpDef withFixedK(OpDef op, std::string_view signature, std::string_view attributes) {
    op.type.remove_suffix(2);
    op.signature = signature;
    op.attributes = attributes;
    return op;
}

/// Classes from 0 up to `range`: all equally likely, or ever less so, as words by frequency are.
struct ClassDistribution {
    std::int64_t range;
    bool isUniform;

    std::int64_t draw(Philox& stream) const {
        const std::uint64_t first = stream.nextWord();
        const std::uint64_t second = stream.nextWord();
        if (isUniform)
            return static_cast<std::int64_t>((second << 32 | first) % range);
        const double uniform =
            std::ldexp(static_cast<double>((first & 0xFFFFF) << 32 | second), -52);
        return (static_cast<std::int64_t>(std::exp(uniform * std::log1p(range))) - 1) % range;
    }
    float probability(std::int64_t id) const {
        return isUniform ? 1.0 / range : std::log((id + 2.0) / (id + 1.0)) / std::log1p(range);
    }
};

void sampleCandidates(KernelContext& k) {
    constexpr std::int64_t blocksPerCandidate = 512;
    const std::vector<Shape> shapes = k.inferShapes();
    const ClassDistribution classes{k.attr<std::int64_t>("range_max"),
                                    k.node().type().starts_with("Uniform")};
    const bool isUnique = k.attr<bool>("unique");
    require(!isUnique || shapes[0][0] <= classes.range,
            "{} different classes cannot be drawn from {}.", shapes[0][0], classes.range);
    const auto sample = k.allocateOutput(0, shapes[0]).mutableValues<std::int64_t>();
    Philox stream = k.session().randomStream().reserve(blocksPerCandidate * sample.size());
    std::unordered_set<std::int64_t> taken;
    std::size_t draws = 0;
    for (std::int64_t& candidate : sample) {
        do {
            candidate = classes.draw(stream);
            ++draws;
        } while (isUnique && !taken.insert(candidate).second);
    }
    const auto setExpectedCounts = [&](int output, std::span<const std::int64_t> ids) {
        const auto counts = k.allocateOutput(output, shapes[output]).mutableValues<float>();
        std::ranges::transform(ids, counts.begin(), [&](std::int64_t id) {
            const float chance = classes.probability(id);
            return draws == sample.size() ? chance * draws
                                          : -std::expm1(draws * std::log1p(-chance));
        });
    };
    setExpectedCounts(1, k.input(0).values<std::int64_t>());
    setExpectedCounts(2, sample);
}

PartialShape trueClassesShape(const ShapeContext& c) {
    const std::int64_t perRow = c.attr<std::int64_t>("num_true");
    require(perRow >= 1, "num_true must be at least 1.");
    const PartialShape given = c.input(0).withRank(2);
    require(!c.isRunning() || given.dim(1) == perRow,
            "num_true is {}, but the true classes have {} column(s).", perRow, given.dim(1));
    return {given.dim(0), perRow};
}

constexpr OpDef sampler(std::string_view type, std::string_view explanation) {
    return {
        .type = type,
        .explanation = explanation,
        .signature = "true_classes: int64 -> sampled_candidates: int64, "
                     "true_expected_count: float32, sampled_expected_count: float32",
        .attributes =
            "num_true: int >= 1; num_sampled: int >= 1; unique: bool; range_max: int >= 1; "
            "seed: int = 0; seed2: int = 0",
        .shape = [](const ShapeContext& c) -> Shapes {
            const std::int64_t count = c.attr<std::int64_t>("num_sampled");
            return {PartialShape{count}, trueClassesShape(c), PartialShape{count}};
        },
        .kernel = sampleCandidates,
        .gradient = noGradient,
        .role = OpRole::Random,
    };
}

void findAccidentalHits(KernelContext& k) {
    const ShapeContext shapes(k.node(), &k);
    const std::int64_t perRow = trueClassesShape(shapes).dim(1);
    std::map<std::int64_t, std::int64_t> places;
    for (std::int64_t place = 0; place < shapes.input(1).withRank(1).dim(0); ++place)
        places[k.input(1).values<std::int64_t>()[place]] = place;
    Ints rows;
    Ints columns;
    for (std::int64_t index = 0; index < k.input(0).size(); ++index) {
        const auto hit = places.find(k.input(0).values<std::int64_t>()[index]);
        if (hit != places.end()) {
            rows.push_back(index / perRow);
            columns.push_back(hit->second);
        }
    }
    k.setOutput(0, Tensor::fromInts(rows));
    k.setOutput(1, Tensor::vector(columns));
    k.setOutput(2, Tensor::vector(std::vector(rows.size(), std::numeric_limits<float>::lowest())));
}

constexpr OpDef accidentalHitsOp{
    .type = "ComputeAccidentalHits",
    .explanation = "Finds the sampled classes that happen to be a row's true class.",
    .signature = "true_classes: int64, sampled_candidates: int64 -> indices: int32, ids: int64, "
                 "weights: float32",
    .attributes = "num_true: int; seed: int = 0; seed2: int = 0",
    .shape =
        [](const ShapeContext& c) {
            trueClassesShape(c);
            return Shapes(3, PartialShape::ofRank(1));
        },
    .kernel = findAccidentalHits,
    .gradient = noGradient,
};

} // namespace

void addClassOps(OpRegistry& registry) {
    for (const OpDef& op :
         {topKOp, inTopKOp, accidentalHitsOp,
          withFixedK(topKOp, "input: T -> values: T, indices: int32",
                     "k: int >= 0; sorted: bool = true; T: {real}"),
          withFixedK(inTopKOp, "predictions: float32, targets: T -> precision: bool",
                     "k: int; T: {index} = int32"),
          sampler("UniformCandidateSampler", "Draws classes at random, all equally likely."),
          sampler("LogUniformCandidateSampler",
                  "Draws classes at random, low numbers more often, as with words by frequency.")})
        registry.add(op);
}

} // namespace flowstep
