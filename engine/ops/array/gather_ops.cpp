#include "engine/graph/constant_value.h"
#include "engine/ops/array/array_support.h"

namespace flowstep {
namespace {

using namespace array;

PartialShape gatheredShape(const PartialShape& params, const PartialShape& indices,
                           std::int64_t givenAxis) {
    if (!params.withRankAtLeast(1).hasRank())
        return {};
    const int axis = normalizeAxis(givenAxis, params.rank());
    return params.slice(0, axis).concatenated(indices).concatenated(params.from(axis + 1));
}

void gather(KernelContext& k, const Tensor& params, std::int64_t axis) {
    if (const AttrValue* batchAxes = k.node().attrs.find("batch_dims"))
        if (std::get<std::int64_t>(*batchAxes) != 0)
            fail(ErrorCode::Unimplemented, "{} does not support batch_dims.", k.node().type());
    const Shape shape = gatheredShape(params.shape(), k.input(1).shape(), axis).toShape();
    k.setOutput(
        0,
        takeAlong(params, normalizeAxis(axis, params.rank()), k.input(1).toInts()).reshaped(shape));
}

Gradients gradientOfRows(GradientContext& c) {
    const Output sizes = sizesOf(c, c.input(0));
    const Output count = c.op("ExpandDims", {c.op("Size", {c.input(1)}), 0});
    const Output rowsShape =
        c.builder().op("ConcatV2", {Outputs{count, tailOf(c, sizes, Ints{1})}, 0}, {}, "concat");
    const Output rows = c.op("Reshape", {c.upstream(), rowsShape});
    return {Gradient(rows, c.op("Reshape", {c.input(1), count}), sizes)};
}

/// Sees the tensor as [outer, axis, inner], and sums with the gathered axis in front.
Gradients gradientAlongAxis(GradientContext& c) {
    const auto given = constantValue(c.input(2));
    if (given && given->toInt() == 0)
        return gradientOfRows(c);
    const Output sizes = sizesOf(c, c.input(0));
    const Output axis =
        c.op("FloorMod", {castTo(c, c.input(2), DType::Int32), c.op("Size", {sizes})});
    const Output outer = c.op("Prod", {headOf(c, sizes, Outputs{axis}), 0});
    const Output inner = c.op("Prod", {tailOf(c, sizes, Outputs{c.op("Add", {axis, 1})}), 0});
    const Output indices = c.op("Reshape", {c.input(1), Ints{-1}});
    const Output boxed =
        c.op("Reshape", {c.upstream(), Outputs{outer, c.op("Size", {indices}), inner}});
    const Ints swap{1, 0, 2};
    const Output sums = c.op("UnsortedSegmentSum", {c.op("Transpose", {boxed, swap}), indices,
                                                    c.op("GatherV2", {sizes, axis, 0})});
    return {c.op("Reshape", {c.op("Transpose", {sums, swap}), sizes})};
}

constexpr OpDef gatherOp{
    .type = "Gather",
    .explanation = "Picks rows of a tensor by their indices.",
    .signature = "params: Tparams, indices: Tindices -> output: Tparams",
    .attributes = "validate_indices: bool = true; Tparams: type; Tindices: {index}",
    .shape = [](const ShapeContext& c) { return Shapes{gatheredShape(c.input(0), c.input(1), 0)}; },
    .kernel = [](KernelContext& k) { gather(k, k.input(0), 0); },
    .gradient = gradientOfRows,
};

constexpr OpDef gatherAlongOp{
    .type = "GatherV2",
    .explanation = "Picks slices of a tensor along an axis by their indices.",
    .signature = "params: Tparams, indices: Tindices, axis: Taxis -> output: Tparams",
    .attributes = "batch_dims: int = 0; Tparams: type; Tindices: {index}; Taxis: {index}",
    .shape =
        [](const ShapeContext& c) {
            c.input(2).withRank(0);
            const auto axis = scalarInput(c, 2);
            const PartialShape shape = gatheredShape(c.input(0), c.input(1), axis.value_or(0));
            return Shapes{axis ? shape : rankOnly(shape)};
        },
    .kernel = [](KernelContext& k) { gather(k, k.input(0), k.input(2).toInt()); },
    .gradient = gradientAlongAxis,
};

constexpr OpDef resourceGatherOp{
    .type = "ResourceGather",
    .explanation = "Picks rows of a resource variable by their indices.",
    .signature = "resource: resource, indices: Tindices -> output: dtype",
    .attributes =
        "batch_dims: int = 0; validate_indices: bool = true; dtype: type; Tindices: {index}",
    .shape =
        [](const ShapeContext& c) {
            return Shapes{gatheredShape(variableShape(c), c.input(1), 0)};
        },
    .kernel = [](KernelContext& k) { gather(k, k.variable(0).read(), 0); },
    .gradient = gradientOfRows,
    .role = OpRole::Read,
};

void gatherByTuples(KernelContext& k) {
    const Shape shape = k.inferShape();
    const Tensor& params = k.node().role() == OpRole::Read ? k.variable(0).read() : k.input(0);
    const int depth = static_cast<int>(k.input(1).dim(-1));
    const Shape limits = params.shape().slice(0, depth);
    const Tensor rows =
        params.reshaped({limits.elementCount(), params.shape().from(depth).elementCount()});
    k.setOutput(0, takeAlong(rows, 0, flatIndices(k.input(1), limits)).reshaped(shape));
}

constexpr OpDef gatherNdOp{
    .type = "GatherNd",
    .explanation = "Picks elements or slices of a tensor, each by a tuple of indices.",
    .signature = "params: Tparams, indices: Tindices -> output: Tparams",
    .attributes = "Tparams: type; Tindices: {index}",
    .shape =
        [](const ShapeContext& c) { return Shapes{selectedShape(variableShape(c), c.input(1))}; },
    .kernel = gatherByTuples,
    .gradient =
        [](GradientContext& c) {
            const Output sizes = sizesOf(c, c.input(0), c.input(1).dtype());
            return Gradients{c.op("ScatterNd", {c.input(1), c.upstream(), sizes})};
        },
};

Shapes oneHotShape(const ShapeContext& c) {
    for (int index = 1; index <= 3; ++index)
        c.input(index).withRank(0);
    const auto depth = scalarInput(c, 1);
    const auto axis = c.attr<std::int64_t>("axis");
    require(depth.value_or(0) >= 0, "The depth cannot be negative.");
    require(axis >= -1, "The axis must be -1 or more, not {}.", axis);
    return {withNewAxis(c.input(0), axis, depth.value_or(unknownSize))};
}

void oneHot(KernelContext& k) {
    Tensor result = filledWith(k.input(3), k.inferShape());
    const int axis = normalizeAxis(k.attr<std::int64_t>("axis"), result.rank());
    const std::int64_t depth = result.dim(axis);
    const std::int64_t inner = result.shape().from(axis + 1).elementCount();
    std::int64_t position = 0;
    for (const std::int64_t hot : k.input(0).toInts()) {
        if (0 <= hot && hot < depth)
            copyElements(k.input(2), 0, result,
                         (position / inner * depth + hot) * inner + position % inner, 1);
        ++position;
    }
    k.setOutput(0, std::move(result));
}

constexpr OpDef oneHotOp{
    .type = "OneHot",
    .explanation = "Turns each index into a vector that is 'on' there and 'off' elsewhere.",
    .signature = "indices: TI, depth: int32, on_value: T, off_value: T -> output: T",
    .attributes = "axis: int = -1; T: type; TI: {uint8, index} = int64",
    .shape = oneHotShape,
    .kernel = oneHot,
    .gradient = noGradient,
};

} // namespace

void addGatherOps(OpRegistry& registry) {
    OpDef resourceGatherNdOp = respelled(gatherNdOp, "ResourceGatherNd", resourceGatherOp.signature,
                                         "dtype: type; Tindices: {index}");
    resourceGatherNdOp.role = OpRole::Read;
    for (const OpDef& op :
         {gatherOp, gatherAlongOp, resourceGatherOp, gatherNdOp, resourceGatherNdOp, oneHotOp})
        registry.add(op);
}

} // namespace flowstep
