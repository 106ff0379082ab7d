#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/random/random_draws.h"

#include <algorithm>
#include <numeric>

namespace flowstep {
namespace {

/// Fills a tensor in groups of as many values as one block yields. Group j reads from block
/// j * `blocksPerGroup` of the call's stream, so groups can be drawn side by side.
template <class T, class FillGroup>
Tensor drawGroups(KernelContext& k, std::uint64_t blocksPerGroup, FillGroup fillGroup) {
    constexpr std::int64_t groupSize = sizeof(T) == 8 ? 2 : 4;
    constexpr std::int64_t groupCost = 128;
    Tensor result(dtypeOf<T>, k.inferShape());
    const Philox stream = reserveValues(k, result.size());
    T* values = result.mutableValues<T>().data();
    const std::int64_t groupCount = (result.size() + groupSize - 1) / groupSize;
    parallelFor(groupCount, groupCost, [&](std::int64_t begin, std::int64_t end) {
        for (std::int64_t index = begin; index < end; ++index) {
            Philox own = skipped(stream, index * blocksPerGroup);
            std::array<T, groupSize> group;
            fillGroup(own, group);
            const std::int64_t first = index * groupSize;
            std::copy_n(group.begin(), std::min(groupSize, result.size() - first), values + first);
        }
    });
    return result;
}

void uniformKernel(KernelContext& k) {
    dispatch(TypeList<float, double, Half>{}, k.outputDType(0), [&]<class T>() {
        k.setOutput(0, drawGroups<T>(k, 1, [](Philox& stream, auto& group) {
                        for (T& value : group)
                            value = drawUniform<T>(stream);
                    }));
    });
}

template <class T>
void fillWithNormals(Philox& stream, std::span<T> group, T bound) {
    for (std::size_t next = 0; next < group.size();)
        for (const T value : drawNormalPair<T>(stream))
            if (std::abs(value) < bound && next < group.size())
                group[next++] = value;
}

template <bool IsTruncated>
void normalKernel(KernelContext& k) {
    dispatch(FloatTypes{}, computeType(k.outputDType(0)), [&]<class T>() {
        const T bound = IsTruncated ? 2 : std::numeric_limits<T>::infinity();
        const std::uint64_t blocksPerGroup = IsTruncated ? 64 * (16 / sizeof(T)) : 1;
        setNarrowedOutput(k, drawGroups<T>(k, blocksPerGroup, [=](Philox& stream, auto& group) {
                              fillWithNormals<T>(stream, group, bound);
                          }));
    });
}

template <class T>
std::make_unsigned_t<T> drawBits(Philox& stream) {
    std::make_unsigned_t<T> bits = stream.nextWord();
    if constexpr (sizeof(T) == 8)
        bits |= std::uint64_t{stream.nextWord()} << 32;
    return bits;
}

void anyIntKernel(KernelContext& k) {
    const DType dtype = byteWidth(k.outputDType(0)) == 8 ? DType::Int64 : DType::Int32;
    dispatch(IndexTypes{}, dtype, [&]<class T>() {
        setNarrowedOutput(k, drawGroups<T>(k, 1, [](Philox& stream, auto& group) {
                              for (T& value : group)
                                  value = static_cast<T>(drawBits<T>(stream));
                          }));
    });
}

void uniformIntKernel(KernelContext& k) {
    dispatch(IndexTypes{}, k.outputDType(0), [&]<class T>() {
        using Unsigned = std::make_unsigned_t<T>;
        const T low = k.input(k.inputCount() - 2).item<T>();
        const T high = k.input(k.inputCount() - 1).item<T>();
        require(low < high || k.inferShape().elementCount() == 0,
                "There is no integer from {} up to, but not including, {}.", low, high);
        k.setOutput(0, drawGroups<T>(k, 1, [=](Philox& stream, auto& group) {
                        for (T& value : group)
                            value = low + static_cast<T>(drawBits<T>(stream) %
                                                         static_cast<Unsigned>(high - low));
                    }));
    });
}

Shapes requestedShape(const ShapeContext& c) {
    c.input(0).withRank(1);
    for (int index = 1; index < c.inputCount(); ++index)
        c.input(index).withRank(0);
    return {c.valueAsShape(0)};
}

constexpr OpDef drawingOp(std::string_view type, std::string_view explanation, Kernel kernel) {
    return {.type = type,
            .explanation = explanation,
            .signature = "shape: T -> output: dtype",
            .attributes = "seed: int = 0; seed2: int = 0; dtype: {floating}; T: {index}",
            .shape = requestedShape,
            .kernel = kernel,
            .gradient = noGradient,
            .role = OpRole::Random};
}

constexpr OpDef uniformIntOp{
    .type = "RandomUniformInt",
    .explanation = "Draws whole numbers from a range, all equally likely, afresh in each run.",
    .signature = "shape: T, minval: Tout, maxval: Tout -> output: Tout",
    .attributes = "seed: int = 0; seed2: int = 0; Tout: {index}; T: {index}",
    .shape = requestedShape,
    .kernel = uniformIntKernel,
    .gradient = noGradient,
    .role = OpRole::Random,
};

constexpr OpDef statelessOp(std::string_view type, Kernel kernel, std::string_view signature,
                            std::string_view attributes) {
    return {.type = type,
            .explanation = "Draws random numbers that follow from its inputs, so they are the same "
                           "for the same seed.",
            .signature = signature,
            .attributes = attributes,
            .shape = [](const ShapeContext& c) { return Shapes{c.valueAsShape(0)}; },
            .kernel = kernel,
            .gradient = noGradient};
}

/// Gives the key and the counter if it has a seed, and then the number of the generator.
void describeGenerator(KernelContext& k) {
    int output = 0;
    if (k.inputCount() > 0) {
        const auto [key, high, low] = streamOfSeed(k.input(0)).position();
        k.setOutput(output++, Tensor::vector<std::uint64_t>({key}));
        k.setOutput(output++, Tensor::vector<std::uint64_t>({low, high}));
    }
    if (output < k.outputCount())
        k.setOutput(output, Tensor::scalar(1));
}

constexpr OpDef generatorOp(std::string_view type, std::string_view signature,
                            std::string_view attributes) {
    return {.type = type,
            .explanation = "Prepares the generator of a stateless random op.",
            .signature = signature,
            .attributes = attributes,
            .shape =
                [](const ShapeContext& c) {
                    Shapes shapes = c.inputCount() > 0 ? Shapes{{1}, {2}} : Shapes();
                    shapes.resize(c.node().outputCount(), PartialShape::scalar());
                    return shapes;
                },
            .kernel = describeGenerator,
            .gradient = noGradient};
}

void shuffleKernel(KernelContext& k) {
    const Tensor& x = k.input(0);
    if (x.size() <= 1 || x.dim(0) <= 1)
        return k.forward(0, 0);
    const std::int64_t rows = x.dim(0);
    Philox stream = k.session().randomStream().reserve((rows + 2) / 4);
    Ints order(rows);
    std::iota(order.begin(), order.end(), 0);
    for (std::int64_t row = 0; row + 1 < rows; ++row)
        std::swap(order[row], order[row + stream.nextWord() % (rows - row)]);
    Tensor& result = k.allocateOutput(0, x.shape());
    const std::int64_t rowSize = x.size() / rows;
    for (std::int64_t row = 0; row < rows; ++row)
        copyElements(x, order[row] * rowSize, result, row * rowSize, rowSize);
}

constexpr OpDef shuffleOp{
    .type = "RandomShuffle",
    .explanation = "Puts the rows of its input in a random order, afresh in each run.",
    .signature = "value: T -> output: T",
    .attributes = "seed: int = 0; seed2: int = 0; T: type",
    .shape = shapeOfFirstInput,
    .kernel = shuffleKernel,
    .role = OpRole::Random,
};

} // namespace

void addRandomOps(OpRegistry& registry) {
    registry.add(drawingOp("RandomUniform",
                           "Draws numbers evenly between 0 and 1, afresh in each run.",
                           uniformKernel));
    registry.add(drawingOp("RandomStandardNormal",
                           "Draws numbers from the standard bell curve, afresh in each run.",
                           normalKernel<false>));
    registry.add(drawingOp("TruncatedNormal",
                           "Draws numbers from the standard bell curve, but none beyond 2 from 0.",
                           normalKernel<true>));
    registry.add(uniformIntOp);
    registry.add(shuffleOp);
    for (const auto& [type, kernel] :
         {std::pair<const char*, Kernel>("StatelessRandomUniform", uniformKernel),
          {"StatelessRandomNormal", normalKernel<false>},
          {"StatelessTruncatedNormal", normalKernel<true>}})
        registry.add(
            statelessOp(type, kernel, "shape: T, seed: Tseed -> output: dtype",
                        "dtype: {floating} = float32; T: {index} = int32; Tseed: {index} = int64"));
    registry.add(statelessOp("StatelessRandomUniformInt", uniformIntKernel,
                             "shape: T, seed: Tseed, minval: dtype, maxval: dtype -> output: dtype",
                             "dtype: {index}; T: {index}; Tseed: {index} = int64"));
}

void addLaterRandomOps(OpRegistry& registry) {
    constexpr std::string_view keyed =
        "shape: Tshape, key: uint64, counter: uint64, alg: int32 -> output: dtype";
    for (const auto& [type, kernel] :
         {std::pair<const char*, Kernel>("StatelessRandomUniformV2", uniformKernel),
          {"StatelessRandomNormalV2", normalKernel<false>},
          {"StatelessTruncatedNormalV2", normalKernel<true>}})
        registry.add(statelessOp(type, kernel, keyed,
                                 "dtype: {floating} = float32; Tshape: {index} = int32"));
    registry.add(statelessOp("StatelessRandomUniformIntV2", uniformIntKernel,
                             "shape: Tshape, key: uint64, counter: uint64, alg: int32, minval: "
                             "dtype, maxval: dtype -> output: dtype",
                             "dtype: {index}; Tshape: {index} = int32"));
    registry.add(statelessOp("StatelessRandomUniformFullIntV2", anyIntKernel, keyed,
                             "dtype: {index, uint32, uint64} = uint64; Tshape: {index} = int32"));
    registry.add(statelessOp(
        "StatelessRandomUniformFullInt", anyIntKernel, "shape: T, seed: Tseed -> output: dtype",
        "dtype: {index, uint32, uint64} = uint64; T: {index} = int32; Tseed: {index} = int64"));
    registry.add(generatorOp("StatelessRandomGetKeyCounter",
                             "seed: Tseed -> key: uint64, counter: uint64",
                             "Tseed: {index} = int64"));
    registry.add(generatorOp("StatelessRandomGetKeyCounterAlg",
                             "seed: Tseed -> key: uint64, counter: uint64, alg: int32",
                             "Tseed: {index} = int64"));
    registry.add(generatorOp("StatelessRandomGetAlg", "-> alg: int32", {}));
}

} // namespace flowstep
