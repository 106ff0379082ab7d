#include "engine/ops/array/array_support.h"

#include <algorithm>

namespace flowstep {
namespace {

using namespace array;

/// The size of one axis of a Slice, where -1 means all the rest. As in TensorFlow, only a run
/// checks that a slice of a given size fits.
std::int64_t sliceSize(const ShapeContext& c, std::int64_t whole, std::int64_t begin,
                       std::int64_t size) {
    const bool takesKnownRest = size == -1 && whole != unknownSize && begin >= 0;
    const bool fits = begin >= 0 && begin <= whole && size <= whole - begin;
    require(size >= -1 && (fits || !(takesKnownRest || c.isRunning())),
            "A slice of size {} from index {} does not fit into an axis of size {}.", size, begin,
            whole);
    return takesKnownRest ? whole - begin : size;
}

Shapes slicedShape(const ShapeContext& c) {
    const std::int64_t rank = c.input(1).withRank(1).merged(c.input(2)).dim(0);
    const PartialShape input = rank == unknownSize ? c.input(0) : c.input(0).withRank(rank);
    const auto begin = c.ints(1);
    const auto sizes = c.ints(2);
    if (!sizes)
        return {rankOnly(input).merged(c.valueAsShape(2))};
    const PartialShape partlyKnownBegin = begin ? PartialShape() : c.valueAsShape(1);
    Dims dims;
    for (int axis = 0; axis < std::ssize(*sizes); ++axis)
        dims.push_back(sliceSize(c, input.dim(axis),
                                 begin ? begin->at(axis) : partlyKnownBegin.dim(axis),
                                 (*sizes)[axis]));
    return {dims};
}

void slice(KernelContext& k) {
    const Shape shape = k.inferShape();
    const Ints begin = k.input(1).toInts();
    View view = View::of(k.input(0).shape());
    for (int axis = 0; axis < shape.rank(); ++axis)
        view = view.narrowed(axis, begin[axis], shape[axis]);
    k.setOutput(0, aliasOrCopyOf(k.input(0), view, shape));
}

Gradients padBack(GradientContext& c) {
    Builder& b = c.builder();
    const Output begin = c.input(1);
    const Output rank = compose::rankOf(b, c.input(0));
    const Output taken = sizesOf(c, c.output(), begin.dtype());
    const Output column = compose::stack(b, Operand::list({rank, 1}));
    const Output before = compose::reshape(b, begin, column);
    const Output rest = sub(b, sizesOf(c, c.input(0), begin.dtype()), taken);
    const Output after = compose::reshape(b, sub(b, rest, begin), column);
    const Output margins = compose::concat(b, Outputs{before, after}, 1);
    return {c.op("Pad", {c.upstream(), margins})};
}

constexpr OpDef sliceOp{
    .type = "Slice",
    .explanation = "Cuts a box out of a tensor, given its first corner and its size.",
    .signature = "input: T, begin: Index, size: Index -> output: T",
    .attributes = "T: type; Index: {index}",
    .shape = slicedShape,
    .kernel = slice,
    .gradient = padBack,
};

constexpr std::string_view maskNames[] = {"begin_mask", "end_mask", "ellipsis_mask",
                                          "new_axis_mask", "shrink_axis_mask"};

/// Works out what `x[...]` selects, from inputs 1 to 3 and the masks, as far as they are known.
class Subscript {
public:
    /// Needs the rank of `input` and the value of the strides.
    Subscript(const ShapeContext& c, const PartialShape& input);

    const Dims& resultDims() const { return m_result; }
    /// Means nothing unless all is known.
    const View& view() const { return m_view; }

private:
    enum Mask : std::uint8_t { OpenBegin, OpenEnd, Ellipsis, NewAxis, Shrink };

    bool has(Mask mask, int entry) const { return ((m_masks[mask] >> entry) & 1) != 0; }
    void keepAxes(int count);
    void takeIndex(int entry);
    void takeRange(int entry);

    Dims m_masks;
    std::optional<Ints> m_begin;
    std::optional<Ints> m_end;
    Ints m_steps;
    View m_view;
    Dims m_result;
    int m_axis = 0;
};

Subscript::Subscript(const ShapeContext& c, const PartialShape& input)
    : m_begin(c.ints(1)), m_end(c.ints(2)), m_steps(*c.ints(3)), m_view(View::of(input.dims())) {
    for (const std::string_view name : maskNames)
        m_masks.push_back(c.attr<std::int64_t>(name));
    require(m_steps.size() < 64, "A subscript cannot have {} entries.", m_steps.size());
    const int entries = static_cast<int>(m_steps.size());
    int ellipses = 0;
    int unnamed = input.rank();
    for (int entry = 0; entry < entries; ++entry) {
        ellipses += has(Ellipsis, entry) ? 1 : 0;
        unnamed -= has(Ellipsis, entry) || has(NewAxis, entry) ? 0 : 1;
    }
    require(ellipses <= 1, "A subscript can have only one ellipsis.");
    require(unnamed >= 0, "Index out of range: {} axes are indexed, but there are only {}.",
            input.rank() - unnamed, input.rank());

    for (int entry = 0; entry < entries; ++entry) {
        if (has(Ellipsis, entry))
            keepAxes(unnamed);
        else if (has(NewAxis, entry))
            m_result.push_back(1);
        else if (has(Shrink, entry))
            takeIndex(entry);
        else
            takeRange(entry);
    }
    keepAxes(input.rank() - m_axis);
}

void Subscript::keepAxes(int count) {
    for (; count > 0; --count)
        m_result.push_back(m_view.shape[m_axis++]);
}

void Subscript::takeIndex(int entry) {
    const int axis = m_axis++;
    const std::int64_t size = m_view.shape[axis];
    require(m_steps[entry] > 0, "An index must have a positive step, not {}.", m_steps[entry]);
    if (!m_begin || size == unknownSize)
        return;
    const std::int64_t index = m_begin->at(entry);
    require(-size <= index && index < size, "Index {} is out of bounds for axis {}, of size {}.",
            index, axis, size);
    m_view = m_view.narrowed(axis, index < 0 ? index + size : index, 1);
}

void Subscript::takeRange(int entry) {
    const int axis = m_axis++;
    const std::int64_t size = m_view.shape[axis];
    const std::int64_t step = m_steps[entry];
    require(step != 0, "The step of a slice cannot be 0.");
    if (size == unknownSize || (!m_begin && !has(OpenBegin, entry)) ||
        (!m_end && !has(OpenEnd, entry))) {
        m_result.push_back(unknownSize);
        return;
    }
    const std::int64_t opening = step > 0 ? 0 : size - 1;
    const std::int64_t closing = step > 0 ? size : -1;
    const auto bound = [&](std::int64_t index) {
        return std::clamp(index < 0 ? index + size : index, std::min(opening, closing),
                          std::max(opening, closing));
    };
    const std::int64_t first = has(OpenBegin, entry) ? opening : bound(m_begin->at(entry));
    const std::int64_t span = (has(OpenEnd, entry) ? closing : bound(m_end->at(entry))) - first;
    const bool isEmpty = step > 0 ? span <= 0 : span >= 0;
    const std::int64_t count = isEmpty ? 0 : span / step + (span % step != 0 ? 1 : 0);
    m_view = m_view.narrowed(axis, first, count, step);
    m_result.push_back(count);
}

void checkBounds(const ShapeContext& c) {
    c.input(1).withRank(1).merged(c.input(2)).merged(c.input(3));
}

PartialShape subscriptedShape(const ShapeContext& c, const PartialShape& input) {
    checkBounds(c);
    return input.hasRank() && c.value(3) ? Subscript(c, input).resultDims() : PartialShape();
}

Subscript subscriptOf(const KernelContext& k, const Shape& input) {
    const ShapeContext c(k.node(), &k);
    checkBounds(c);
    return {c, input};
}

Attrs masksOf(const GradientContext& c) {
    Attrs masks;
    for (const std::string_view name : maskNames)
        masks.set(name, c.attr<std::int64_t>(name));
    return masks;
}

constexpr OpDef stridedSliceOp{
    .type = "StridedSlice",
    .explanation = "Selects part of a tensor, as x[1, 2:8:2] does.",
    .signature = "input: T, begin: Index, end: Index, strides: Index -> output: T",
    .attributes = "T: type; Index: {index}; begin_mask: int = 0; end_mask: int = 0; "
                  "ellipsis_mask: int = 0; new_axis_mask: int = 0; shrink_axis_mask: int = 0",
    .shape = [](const ShapeContext& c) { return Shapes{subscriptedShape(c, c.input(0))}; },
    .kernel =
        [](KernelContext& k) {
            const Subscript subscript = subscriptOf(k, k.input(0).shape());
            k.setOutput(0, aliasOrCopyOf(k.input(0), subscript.view(), subscript.resultDims()));
        },
    .gradient =
        [](GradientContext& c) {
            const Output sizes = sizesOf(c, c.input(0), c.input(1).dtype());
            return Gradients{c.op("StridedSliceGrad",
                                  {sizes, c.input(1), c.input(2), c.input(3), c.upstream()},
                                  masksOf(c))};
        },
};

/// Writes input 4 to the selected part of `target`.
void writeSelected(const KernelContext& k, Tensor& target) {
    const Subscript subscript = subscriptOf(k, target.shape());
    if (k.input(4).shape() != subscript.resultDims())
        fail(k.node().role() == OpRole::Write ? ErrorCode::Unimplemented
                                              : ErrorCode::InvalidArgument,
             "The slice has shape {}, but the value has {}, and it is not broadcast.",
             Shape(subscript.resultDims()), k.input(4).shape());
    paste(k.input(4), target, subscript.view());
}

constexpr OpDef stridedSliceGradOp{
    .type = "StridedSliceGrad",
    .explanation = "Puts the gradient of a slice back where the slice came from, among zeros.",
    .signature = "shape: Index, begin: Index, end: Index, strides: Index, dy: T -> output: T",
    .attributes = stridedSliceOp.attributes,
    .shape = [](const ShapeContext& c) { return Shapes{shapeInput(c, 0)}; },
    .kernel =
        [](KernelContext& k) {
            Tensor result = Tensor::zeros(k.outputDType(0), k.inferShape());
            writeSelected(k, result);
            k.setOutput(0, std::move(result));
        },
    .gradient =
        [](GradientContext& c) {
            Gradients gradients(4);
            gradients.emplace_back(c.op(
                "StridedSlice", {c.upstream(), c.input(1), c.input(2), c.input(3)}, masksOf(c)));
            return gradients;
        },
};

constexpr OpDef sliceAssignOp{
    .type = "StridedSliceAssign",
    .explanation = "Overwrites part of a variable, in place.",
    .signature = "ref: ref T, begin: Index, end: Index, strides: Index, value: T -> "
                 "output_ref: ref T",
    .attributes = stridedSliceOp.attributes,
    .shape = [](const ShapeContext& c) { return Shapes(c.node().outputCount(), c.input(0)); },
    .kernel =
        [](KernelContext& k) {
            writeSelected(k, k.variable(0).edit());
            finishWrite(k, k.variable(0));
        },
    .role = OpRole::Write,
};

} // namespace

void addSliceOps(OpRegistry& registry) {
    for (const OpDef& op : {sliceOp, stridedSliceOp, stridedSliceGradOp, sliceAssignOp})
        registry.add(op);
    registry.add(respelled(sliceAssignOp, "ResourceStridedSliceAssign",
                           "ref: resource, begin: Index, end: Index, strides: Index, value: T ->",
                           sliceAssignOp.attributes));
}

} // namespace flowstep
