// The ops that give the entries of sparse tensors other places.
#include "engine/graph/constant_value.h"
#include "engine/ops/sparse/sparse_ops.h"
#include "engine/ops/sparse/sparse_support.h"

#include <algorithm>
#include <numeric>

namespace flowstep {
namespace {

using namespace sparse;

/// Sets the outputs of the indices and the values to those entries, in that order.
void setEntries(KernelContext& k, const Entries& entries, const Ints& chosen, int indicesOutput = 0,
                int valuesOutput = 1) {
    k.setOutput(indicesOutput, takeAlong(indexMatrix(entries.indices, entries.rank()), 0, chosen));
    k.setOutput(valuesOutput, takeAlong(entries.values, 0, chosen));
}

void reorder(KernelContext& k) {
    const Entries entries(k, 0);
    setEntries(k, entries, canonicalOrder(entries.indices));
}

Gradients reorderGradient(GradientContext& c) {
    Builder& b = c.builder();
    const Output numbers =
        compose::range(b, 0, compose::itemOf(b, array::sizesOf(c, c.input(0)), 0));
    const Node& moved = b.node("SparseReorder", {c.input(0), numbers, c.input(2)});
    // TensorFlow wraps that as a SparseTensor, whose shape is one more node.
    if (const auto shape = staticValue(c.input(2)))
        b.constant(*shape, "SparseTensor_1/dense_shape");
    else
        c.op("Identity", {c.input(2)});
    const Output back = c.op("InvertPermutation", {moved.output(1)});
    return {{}, c.op("GatherV2", {c.upstream(1), back, 0})};
}

int axisOf(std::int64_t axis, int rank) {
    require(-rank <= axis && axis < rank, "A tensor of rank {} has no axis {}.", rank, axis);
    return static_cast<int>(axis < 0 ? axis + rank : axis);
}

Shapes concatShapes(const ShapeContext& c) {
    const int count = c.inputCount() / 3;
    std::int64_t entries = 0;
    std::int64_t rank = unknownSize;
    for (int part = 0; part < count; ++part) {
        const PartialShape indices =
            c.input(part).merged({c.input(count + part).withRank(1).dim(0),
                                  c.input(2 * count + part).withRank(1).dim(0)});
        entries = array::sumOf(entries, indices.dim(0));
        rank = mergeSizes(rank, indices.dim(1));
    }
    return {{entries, rank}, {entries}, {rank}};
}

void concat(KernelContext& k) {
    k.validate();
    const int count = k.inputCount() / 3;
    Entries all(k.input(0), k.input(count), k.input(2 * count));
    const int axis = axisOf(k.attr<std::int64_t>("concat_dim"), all.rank());
    std::vector<Tensor> values{all.values};
    for (int index = 1; index < count; ++index) {
        Entries part(k.input(index), k.input(count + index), k.input(2 * count + index));
        const std::int64_t size = std::exchange(part.sizes[axis], all.sizes[axis]);
        require(part.sizes == all.sizes, "The dense shapes may differ only along axis {}.", axis);
        for (Ints& tuple : part.indices) {
            tuple[axis] = array::sumOf(tuple[axis], all.sizes[axis]);
            all.indices.push_back(std::move(tuple));
        }
        values.push_back(part.values);
        all.sizes[axis] = array::sumOf(all.sizes[axis], size);
    }
    all.values = joined(values);
    setEntries(k, all, canonicalOrder(all.indices));
    k.setOutput(2, Tensor::vector(all.sizes));
}

void reshape(KernelContext& k) {
    k.validate();
    const Shape old(k.input(1).toInts());
    Ints sizes = k.input(2).toInts();
    require(std::ranges::count(sizes, -1) <= 1, "Only one size of the new shape can be -1.");
    if (const auto open = std::ranges::find(sizes, -1); open != sizes.end()) {
        *open = 1;
        const std::int64_t others = Shape(sizes).elementCount();
        require(others > 0, "A size of -1 cannot be worked out beside one of 0.");
        *open = old.elementCount() / others;
    }
    require(Shape(sizes).elementCount() == old.elementCount(),
            "A sparse tensor of shape {} cannot be given the shape {}.", old,
            toString(AttrValue(k.input(2).toInts())));
    std::vector<Ints> tuples;
    for (std::int64_t position : array::flatIndices(k.input(0), old)) {
        Ints& tuple = tuples.emplace_back(sizes.size());
        for (std::size_t axis = sizes.size(); axis-- > 0; position /= sizes[axis])
            tuple[axis] = position % sizes[axis];
    }
    k.setOutput(0, indexMatrix(tuples, static_cast<int>(sizes.size())));
    k.setOutput(1, Tensor::vector(sizes));
}

/// Sets three outputs, `spacing` apart, to what lies in a box. The box may reach past the end.
void setSlice(KernelContext& k, Entries entries, const Ints& start, const Ints& size,
              int firstOutput, int spacing) {
    require(start.size() == entries.sizes.size() && size.size() == entries.sizes.size(),
            "The start and the size need {} numbers each.", entries.rank());
    Ints chosen;
    for (std::int64_t row = 0; Ints & tuple : entries.indices) {
        bool isInside = true;
        for (int axis = 0; axis < entries.rank(); ++axis)
            isInside = isInside &&
                       !__builtin_sub_overflow(tuple[axis], start[axis], &tuple[axis]) &&
                       0 <= tuple[axis] && tuple[axis] < size[axis];
        if (isInside)
            chosen.push_back(row);
        ++row;
    }
    for (int axis = 0; axis < entries.rank(); ++axis) {
        require(start[axis] >= 0 && size[axis] >= 0, "A start or a size cannot be negative.");
        entries.sizes[axis] =
            std::clamp<std::int64_t>(entries.sizes[axis] - start[axis], 0, size[axis]);
    }
    setEntries(k, entries, chosen, firstOutput, firstOutput + spacing);
    k.setOutput(firstOutput + 2 * spacing, Tensor::vector(entries.sizes));
}

void sliceGradient(KernelContext& k) {
    const Ints start = k.input(2).toInts();
    std::vector<Ints> sliced = tuplesOf(k.input(3));
    require(k.input(3).dim(1) == std::ssize(start), "The start needs a number for each axis.");
    for (Ints& tuple : sliced)
        std::ranges::transform(tuple, start, tuple.begin(), array::sumOf);
    k.setOutput(0, gradientsAt(tuplesOf(k.input(1)), sliced, k.input(0)));
}

/// The first parts are one longer where the size does not divide evenly.
void split(KernelContext& k) {
    const Entries entries(k, 1);
    const int count = k.outputCount() / 3;
    const std::int64_t axis = k.input(0).toInt();
    require(0 <= axis && axis < entries.rank() && count <= entries.sizes[axis],
            "Axis {} of the shape {} cannot be split into {} parts.", axis, Shape(entries.sizes),
            count);
    Ints start(entries.rank());
    Ints size = entries.sizes;
    for (int part = 0; part < count; ++part) {
        size[axis] = entries.sizes[axis] / count + int{part < entries.sizes[axis] % count};
        setSlice(k, entries, start, size, part, count);
        start[axis] += size[axis];
    }
}

Shapes splitShapes(const ShapeContext& c) {
    Shapes shapes;
    for (const PartialShape& shape : resultShapes(checkSparse(c, 1).dim(1)))
        shapes.insert(shapes.end(), c.attr<std::int64_t>("num_split"), shape);
    return shapes;
}

void fillEmptyRows(KernelContext& k) {
    k.validate();
    Entries entries(k, 0);
    require(entries.rank() > 0, "A scalar has no rows.");
    const std::int64_t given = entries.values.size();
    const auto areEmpty = k.allocateOutput(2, {entries.sizes[0]}).mutableValues<bool>();
    std::ranges::fill(areEmpty, true);
    for (const Ints& tuple : entries.indices) {
        require(0 <= tuple[0] && tuple[0] < entries.sizes[0],
                "The row {} lies outside a tensor of {} rows.", tuple[0], entries.sizes[0]);
        areEmpty[tuple[0]] = false;
    }
    for (std::int64_t row = 0; row < entries.sizes[0]; ++row)
        if (areEmpty[row])
            entries.indices.emplace_back(entries.rank())[0] = row;
    entries.values =
        joined({entries.values, filledWith(k.input(3), {std::ssize(entries.indices) - given})});
    Ints order(entries.indices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::int64_t row) { return entries.indices[row][0]; });
    setEntries(k, entries, order);
    const auto places = k.allocateOutput(3, {given}).mutableValues<std::int64_t>();
    for (std::int64_t place = 0; place < std::ssize(order); ++place)
        if (order[place] < given)
            places[order[place]] = place;
}

Shapes filledShapes(const ShapeContext& c) {
    const PartialShape indices = checkSparse(c);
    c.input(3).withRank(0);
    const PartialShape dense = c.valueAsShape(2);
    return {{unknownSize, indices.dim(1)},
            {unknownSize},
            {dense.rank() > 0 ? dense.dim(0) : unknownSize},
            {indices.dim(0)}};
}

void fillingGradient(KernelContext& k) {
    k.validate();
    const Ints places = k.input(0).toInts();
    k.setOutput(0, takeAlong(k.input(1), 0, places));
    // The gradients of the given entries are summed apart, and dropped.
    Ints rows(k.input(1).size());
    for (const std::int64_t place : places)
        rows[place] = 1;
    Tensor sums = Tensor::zeros(k.input(1).dtype(), {2});
    array::combineRows(array::Combine::Add, sums, rows, k.input(1));
    k.setOutput(1, sums.row(0));
}

} // namespace

void addSparseArrangingOps(OpRegistry& registry) {
    for (const OpDef& op : std::initializer_list<OpDef>{
             {"SparseReorder", "Sorts the entries of a sparse tensor by their indices.",
              "input_indices: int64, input_values: T, input_shape: int64 -> "
              "output_indices: int64, output_values: T",
              "T: type",
              [](const ShapeContext& c) {
                  const PartialShape indices = checkSparse(c);
                  return Shapes{indices, {indices.dim(0)}};
              },
              reorder, reorderGradient},
             {"SparseConcat", "Joins sparse tensors along one axis.",
              "indices: N * int64, values: N * T, shapes: N * int64 -> output_indices: int64, "
              "output_values: T, output_shape: int64",
              "concat_dim: int; N: int >= 2; T: type", concatShapes, concat, noGradient},
             {"SparseReshape", "Gives the entries of a sparse tensor their indices in a new shape.",
              "input_indices: int64, input_shape: int64, new_shape: int64 -> output_indices: "
              "int64, "
              "output_shape: int64",
              "",
              [](const ShapeContext& c) {
                  const PartialShape indices =
                      c.input(0).merged({unknownSize, c.input(1).withRank(1).dim(0)});
                  const std::int64_t rank = c.input(2).withRank(1).dim(0);
                  return Shapes{{indices.dim(0), rank}, {rank}};
              },
              reshape, noGradient},
             {"SparseSlice", "Cuts a box out of a sparse tensor.",
              "indices: int64, values: T, shape: int64, start: int64, size: int64 -> "
              "output_indices: int64, output_values: T, output_shape: int64",
              "T: type", [](const ShapeContext& c) { return resultShapes(checkSparse(c).dim(1)); },
              [](KernelContext& k) {
                  setSlice(k, {k, 0}, k.input(3).toInts(), k.input(4).toInts(), 0, 1);
              },
              [](GradientContext& c) {
                  return Gradients{
                      {},
                      c.op("SparseSliceGrad", {c.upstream(1), c.input(0), c.input(3), c.output()})};
              }},
             {"SparseSliceGrad", "Sends the gradients of a slice back to the entries that it kept.",
              "backprop_val_grad: T, input_indices: int64, input_start: int64, output_indices: "
              "int64 -> val_grad: T",
              "T: {number}",
              [](const ShapeContext& c) { return Shapes{{c.input(1).withRank(2).dim(0)}}; },
              sliceGradient},
             {"SparseSplit", "Cuts a sparse tensor into parts along one axis.",
              "split_dim: int64, indices: int64, values: T, shape: int64 -> output_indices: "
              "num_split * int64, output_values: num_split * T, output_shape: num_split * int64",
              "num_split: int >= 1; T: type", splitShapes, split},
             {"SparseFillEmptyRows",
              "Gives each row of a sparse tensor that has no entry a default.",
              "indices: int64, values: T, dense_shape: int64, default_value: T -> output_indices: "
              "int64, output_values: T, empty_row_indicator: bool, reverse_index_map: int64",
              "T: type", filledShapes, fillEmptyRows,
              [](GradientContext& c) {
                  const Node& back =
                      c.builder().node("SparseFillEmptyRowsGrad", {c.output(3), c.upstream(1)});
                  return Gradients{{}, back.output(0), {}, back.output(1)};
              }},
             {"SparseFillEmptyRowsGrad",
              "Parts the gradients of filled rows between the given entries and the default.",
              "reverse_index_map: int64, grad_values: T -> d_values: T, d_default_value: T",
              "T: type",
              [](const ShapeContext& c) {
                  c.input(1).withRank(1);
                  return Shapes{c.input(0).withRank(1), PartialShape::scalar()};
              },
              fillingGradient}})
        registry.add(op);
}

} // namespace flowstep
