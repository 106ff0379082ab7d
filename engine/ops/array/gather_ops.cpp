#include "engine/graph/constant_value.h"
#include "engine/ops/array/array_support.h"

namespace flowstep {
namespace {

using namespace array;

std::int64_t givenBatchAxes(const Node& node) {
    return node.type() == "Gather" ? 0 : node.attr<std::int64_t>("batch_dims");
}

/// The leading axes that the tensor and the indices share. The attribute may count from the end.
int batchAxesOf(const Node& node, const PartialShape& indices) {
    const std::int64_t given = givenBatchAxes(node);
    if (given == 0 || !indices.hasRank())
        return 0;
    const std::int64_t lowest = node.role() == OpRole::Read ? 0 : -indices.rank();
    require(lowest <= given && given <= indices.rank(),
            "batch_dims is {}, which does not suit indices of shape {}.", given, indices);
    return static_cast<int>(given < 0 ? given + indices.rank() : given);
}

/// With no axis given, it is the first after those of the batch.
PartialShape gatheredShape(const Node& node, const PartialShape& params,
                           const PartialShape& indices,
                           std::optional<std::int64_t> givenAxis = {}) {
    if (!params.withRankAtLeast(1).hasRank())
        return {};
    const int batch = batchAxesOf(node, indices);
    const int axis = normalizeAxis(givenAxis.value_or(batch), params.rank());
    return params.slice(0, axis)
        .concatenated(indices.from(batch))
        .concatenated(params.from(axis + 1));
}

void gather(KernelContext& k, const Tensor& params, std::optional<std::int64_t> givenAxis = {}) {
    const Tensor& indices = k.input(1);
    const Shape shape =
        gatheredShape(k.node(), params.shape(), indices.shape(), givenAxis).toShape();
    const int batch = batchAxesOf(k.node(), indices.shape());
    const int axis = normalizeAxis(givenAxis.value_or(batch), params.rank());
    if (batch == 0)
        return k.setOutput(0, takeAlong(params, axis, indices.toInts()).reshaped(shape));

    require(batch <= axis && params.shape().slice(0, batch) == indices.shape().slice(0, batch),
            "The shapes {} and {} do not share {} axes before axis {}.", params.shape(),
            indices.shape(), batch, axis);
    const Shape entries{shape.slice(0, batch).elementCount()};
    const Tensor tables = params.reshaped(entries.concatenated(params.shape().from(batch)));
    const Tensor picks = indices.reshaped(entries.concatenated(indices.shape().from(batch)));
    Tensor& result = k.allocateOutput(0, shape);
    for (std::int64_t entry = 0; entry < entries[0] && result.size() > 0; ++entry) {
        const Tensor picked = takeAlong(tables.row(entry), axis - batch, picks.row(entry).toInts());
        copyElements(picked, 0, result, entry * picked.size(), picked.size());
    }
}

/// The shape of the tensor that was picked from, and the number of picks as a vector.
struct GatherSizes {
    explicit GatherSizes(const GradientContext& c) {
        Builder& b = c.builder();
        if (givenBatchAxes(c.node()) != 0)
            fail(ErrorCode::Value,
                 "'{}' has no gradient, as its batch_dims is not 0. Use tf.gather.", c.node().name);
        if (c.input(0).dtype() == DType::Resource) {
            table = sizesOf(c, c.input(0));
        } else {
            const ColocateWith beside(b, c.input(0).node);
            table = compose::cast(b, sizesOf(c, c.input(0), DType::Int64), DType::Int32);
        }
        picks = compose::expandDims(b, compose::sizeOf(b, c.input(1)), 0);
    }

    Output table;
    Output picks;
};

Gradients gradientOfRows(GradientContext& c) {
    Builder& b = c.builder();
    const GatherSizes sizes(c);
    const Output rowsShape =
        compose::concat(b, Outputs{sizes.picks, compose::rangeOf(b, sizes.table, 1, {})}, 0);
    const Output rows = compose::reshape(b, c.upstream(), rowsShape);
    return {Gradient(rows, compose::reshape(b, c.input(1), sizes.picks), sizes.table)};
}

/// Moves the gathered axis to the front, sums there what was picked twice, and moves it back.
Gradients gradientAlongAxis(GradientContext& c) {
    const Output axis = c.input(2);
    if (const auto known = staticValue(axis); known && known->toInt() == 0)
        return gradientOfRows(c);
    Builder& b = c.builder();
    const auto joined = [&](const Operands& vectors) {
        return compose::concat(b, Operand::list(vectors), 0);
    };
    const GatherSizes sizes(c);
    const Output outer = compose::rangeOf(b, sizes.table, {}, axis);
    const Output place = compose::sizeOf(b, outer);
    const Output inner = compose::rangeOf(b, compose::rangeOf(b, sizes.table, axis, {}), 1, {});
    const Output innerRank = compose::sizeOf(b, inner);
    const Output outerAxes = compose::range(b, 0, place);
    const Output firstInner = add(b, place, 1);
    const Output innerAxes = compose::range(b, firstInner, add(b, add(b, place, 1), innerRank));
    const Output boxed = compose::reshape(b, c.upstream(), joined({outer, sizes.picks, inner}));
    const Output indices = compose::reshape(b, c.input(1), sizes.picks);
    const Output rows =
        compose::transpose(b, boxed, joined({Outputs{place}, outerAxes, innerAxes}));
    const Output sums =
        c.op("UnsortedSegmentSum", {rows, indices, compose::itemOf(b, sizes.table, axis)});
    return {compose::transpose(b, sums, joined({add(b, outerAxes, 1), Ints{0}, innerAxes}))};
}

constexpr OpDef gatherOp{
    .type = "Gather",
    .explanation = "Picks rows of a tensor by their indices.",
    .signature = "params: Tparams, indices: Tindices -> output: Tparams",
    .attributes = "validate_indices: bool = true; Tparams: type; Tindices: {index}",
    .shape =
        [](const ShapeContext& c) {
            return Shapes{gatheredShape(c.node(), c.input(0), c.input(1))};
        },
    .kernel = [](KernelContext& k) { gather(k, k.input(0)); },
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
            const PartialShape shape = gatheredShape(c.node(), c.input(0), c.input(1), axis);
            return Shapes{axis ? shape : rankOnly(shape)};
        },
    .kernel =
        [](KernelContext& k) {
            require(k.input(2).rank() == 0, "The axis must be a scalar.");
            gather(k, k.input(0), k.input(2).toInt());
        },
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
            return Shapes{gatheredShape(c.node(), variableShape(c), c.input(1))};
        },
    .kernel = [](KernelContext& k) { gather(k, k.variable(0).read()); },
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
            if (const PartialShape& tuples = c.input(1).shape();
                tuples.rank() == 2 && tuples.dim(1) == 1)
                return Gradients{
                    {c.upstream(), compose::squeeze(c.builder(), c.input(1), {-1}), sizes}};
            return Gradients{c.op("ScatterNd", {c.input(1), c.upstream(), sizes})};
        },
};

Shapes oneHotShape(const ShapeContext& c) {
    for (int index = 1; index <= (c.isRunning() ? 3 : 1); ++index)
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
