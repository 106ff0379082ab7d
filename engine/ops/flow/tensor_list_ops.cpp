#include "engine/graph/constant_value.h"
#include "engine/ops/array/strided_view.h"
#include "engine/ops/flow/flow_ops.h"
#include "engine/ops/op_support.h"

#include <algorithm>
#include <numeric>

// The lists that loops of TensorFlow 2 carry. Unlike a TensorArray, a list is a value: an op that
// changes one gives another.
namespace flowstep {
namespace {

struct TensorList : Resource {
    DType dtype = DType::Invalid;
    PartialShape elementShape;
    std::int64_t capacity = -1; ///< Negative for no limit.
    std::vector<Tensor> items;  ///< One that was never set has no value, and reads as zeros.

    void requireFitting(const Tensor& item) const {
        require(item.dtype() == dtype && elementShape.isCompatibleWith(item.shape()),
                "The list holds {} of shape {}, not {} of shape {}.", dtype, elementShape,
                item.dtype(), item.shape());
    }
    const Tensor& at(std::int64_t index) const {
        require(0 <= index && index < std::ssize(items), "A list of {} has no element {}.",
                items.size(), index);
        return items[index];
    }
};

/// The scalar -1 stands for an unknown rank.
PartialShape elementShapeIn(const Tensor& sizes) {
    return sizes.rank() == 0 ? PartialShape() : shapeFromSizes(sizes);
}

PartialShape elementShapeOf(const ShapeContext& c, int input) {
    return c.input(input).rank() == 1 ? c.valueAsShape(input) : PartialShape();
}

const TensorList& listOf(const KernelContext& k) {
    const auto& list = k.input(0).resourceAs<TensorList>();
    const auto* wanted = std::get_if<DType>(k.node().attrs.find("element_dtype"));
    if (wanted != nullptr && *wanted != list.dtype)
        fail(ErrorCode::InvalidArgument, "The list holds {}, not {}.", list.dtype, *wanted);
    return list;
}

TensorList& giveList(KernelContext& k, const std::shared_ptr<TensorList>& list) {
    k.setOutput(0, Tensor::handle(list, DType::Variant));
    return *list;
}

TensorList& newList(KernelContext& k, int shapeInput) {
    TensorList& list = giveList(k, std::make_shared<TensorList>());
    list.dtype = k.attr<DType>("element_dtype");
    list.elementShape = elementShapeIn(k.input(shapeInput));
    return list;
}

/// It is the input's own list if nothing else can see that, so a loop does not copy it each time.
TensorList& changedList(KernelContext& k) {
    const TensorList& list = listOf(k);
    return giveList(k, k.input(0).isSoleOwner() && k.input(0).resource().use_count() == 1
                           ? std::static_pointer_cast<TensorList>(k.input(0).resource())
                           : std::make_shared<TensorList>(list));
}

std::int64_t listSizeIn(const Tensor& size) {
    require(size.toInt() >= 0, "A list cannot have {} elements.", size.toInt());
    return size.toInt();
}

/// What the list, the op's input and, where those leave a size open, the items tell.
Shape wholeElementShape(const KernelContext& k, int shapeInput) {
    const TensorList& list = listOf(k);
    PartialShape shape = list.elementShape.merged(elementShapeIn(k.input(shapeInput)));
    for (auto item = list.items.begin(); item != list.items.end() && !shape.isFullyKnown(); ++item)
        if (item->hasValue())
            shape = shape.merged(item->shape());
    require(shape.isFullyKnown(), "The list has no element that would tell the shape {}.", shape);
    return shape.toShape();
}

Tensor itemOrZeros(const KernelContext& k, std::int64_t index, int shapeInput) {
    const Tensor& item = listOf(k).at(index);
    return item.hasValue() ? item
                           : Tensor::zeros(listOf(k).dtype, wholeElementShape(k, shapeInput));
}

void stackItems(KernelContext& k, const Ints& indices, int shapeInput) {
    const TensorList& list = listOf(k);
    const bool isFirstSet = !indices.empty() && list.at(indices[0]).hasValue();
    const Shape shape = isFirstSet ? list.at(indices[0]).shape() : wholeElementShape(k, shapeInput);
    Tensor result = Tensor::zeros(list.dtype, Shape{std::ssize(indices)}.concatenated(shape));
    for (std::int64_t row = 0; row < std::ssize(indices); ++row) {
        const Tensor& item = list.at(indices[row]);
        if (!item.hasValue())
            continue;
        require(item.shape() == shape, "Elements of the shapes {} and {} cannot be stacked.", shape,
                item.shape());
        copyElements(item, 0, result, row * item.size(), item.size());
    }
    k.setOutput(0, std::move(result));
}

Ints firstIndices(std::int64_t count) {
    Ints indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

void stackList(KernelContext& k) {
    const auto count = k.attr<std::int64_t>("num_elements");
    require(count < 0 || count == std::ssize(listOf(k).items), "The list has {} elements, not {}.",
            listOf(k).items.size(), count);
    stackItems(k, firstIndices(std::ssize(listOf(k).items)), 1);
}

void scatterRows(TensorList& list, const Tensor& rows, const Ints& indices) {
    require(rows.rank() > 0 && rows.dim(0) == std::ssize(indices),
            "{} indices do not suit a tensor of shape {}.", indices.size(), rows.shape());
    for (std::int64_t row = 0; row < rows.dim(0); ++row) {
        require(indices[row] >= 0, "A list has no element {}.", indices[row]);
        list.items.resize(std::max(std::ssize(list.items), indices[row] + 1));
        list.requireFitting(list.items[indices[row]] = rows.row(row));
    }
}

void scatterIntoNew(KernelContext& k) {
    TensorList& list = newList(k, 2);
    const std::int64_t size = k.inputCount() > 3 ? k.input(3).toInt() : -1;
    scatterRows(list, k.input(0), k.input(1).toInts());
    require(size < 0 || std::ssize(list.items) <= size, "A list of {} has no element {}.", size,
            list.items.size() - 1);
    list.items.resize(std::max(std::ssize(list.items), size));
}

void setListItem(KernelContext& k) {
    TensorList& list = changedList(k);
    const std::int64_t index = k.input(1).toInt();
    const auto* grows = std::get_if<bool>(k.node().attrs.find("resize_if_index_out_of_bounds"));
    if (grows != nullptr && *grows && index >= std::ssize(list.items))
        list.items.resize(index + 1);
    list.at(index);
    list.requireFitting(list.items[index] = k.input(2));
}

void pushOntoList(KernelContext& k) {
    TensorList& list = changedList(k);
    require(list.capacity < 0 || std::ssize(list.items) < list.capacity,
            "The list is full, with {} elements.", list.capacity);
    list.requireFitting(list.items.emplace_back(k.input(1)));
}

void popFromList(KernelContext& k) {
    k.setOutput(1, itemOrZeros(k, std::ssize(listOf(k).items) - 1, 1));
    changedList(k).items.pop_back();
}

void concatList(KernelContext& k) {
    const TensorList& list = listOf(k);
    PartialShape declared = list.elementShape.merged(elementShapeIn(k.input(1))).withRankAtLeast(1);
    PartialShape rest = declared.from(1);
    const Ints given = k.input(2).toInts();
    Ints lengths;
    for (const Tensor& item : list.items) {
        const std::size_t index = lengths.size();
        lengths.push_back(item.hasValue()                  ? item.dim(0)
                          : declared.dim(0) != unknownSize ? declared.dim(0)
                          : index < given.size()           ? given[index]
                                                           : unknownSize);
        require(lengths.back() >= 0, "Element {} was never set, and its length is not known.",
                index);
        rest = item.hasValue() ? rest.merged(item.shape().from(1)) : rest;
    }
    require(rest.isFullyKnown(), "The list has no element that would tell the shape {}.", rest);
    Tensor joined = Tensor::zeros(
        list.dtype,
        Shape{std::reduce(lengths.begin(), lengths.end())}.concatenated(rest.toShape()));
    std::int64_t place = 0;
    for (std::size_t index = 0; index < lengths.size(); ++index) {
        if (const Tensor& item = list.items[index]; item.hasValue())
            copyElements(item, 0, joined, place, item.size());
        place += lengths[index] * rest.elementCount();
    }
    k.setOutput(0, std::move(joined));
    k.setOutput(1, Tensor::fromInts(lengths, DType::Int64));
}

void splitIntoList(KernelContext& k) {
    TensorList& list = newList(k, 1);
    const Tensor& whole = k.input(0);
    std::int64_t start = 0;
    for (const std::int64_t length : k.input(2).toInts()) {
        require(0 <= length && length <= whole.dim(0) - start,
                "The lengths do not suit a tensor of shape {}.", whole.shape());
        const View part = View::of(whole.shape()).narrowed(0, start, length);
        list.requireFitting(list.items.emplace_back(copyOf(whole, part, part.shape)));
        start += length;
    }
    require(start == whole.dim(0), "The lengths add up to {}, not {}.", start, whole.dim(0));
}

void giveElementShape(KernelContext& k) {
    const PartialShape& shape = listOf(k).elementShape;
    k.setOutput(0, shape.hasRank() ? Tensor::fromInts(shape.dims(), k.outputDType(0))
                                   : Tensor::scalar(-1).cast(k.outputDType(0)));
}

constexpr std::string_view ofElements = "element_dtype: type";
constexpr std::string_view ofShapedElements = "element_dtype: type; shape_type: {index}";

void addListMakers(OpRegistry& registry) {
    registry.add({"EmptyTensorList", "Makes a list with no elements.",
                  "element_shape: shape_type, max_num_elements: int32 -> handle: variant",
                  ofShapedElements, scalarShapes,
                  [](KernelContext& k) { newList(k, 0).capacity = k.input(1).toInt(); }});
    registry.add({"TensorListReserve", "Makes a list of elements that are yet to be set.",
                  "element_shape: shape_type, num_elements: int32 -> handle: variant",
                  ofShapedElements, scalarShapes,
                  [](KernelContext& k) { newList(k, 0).items.resize(listSizeIn(k.input(1))); }});
    registry.add({"TensorListFromTensor", "Makes a list of the rows of a tensor.",
                  "tensor: element_dtype, element_shape: shape_type -> output_handle: variant",
                  ofShapedElements, scalarShapes, [](KernelContext& k) {
                      scatterRows(newList(k, 1), k.input(0), firstIndices(k.input(0).dim(0)));
                  }});
    constexpr std::string_view scatters =
        "Makes a list that has the rows of a tensor at given places.";
    registry.add({"TensorListScatter", scatters,
                  "tensor: element_dtype, indices: int32, element_shape: shape_type -> "
                  "output_handle: variant",
                  ofShapedElements, scalarShapes, scatterIntoNew});
    registry.add({"TensorListScatterV2", scatters,
                  "tensor: element_dtype, indices: int32, element_shape: shape_type, num_elements: "
                  "int32 -> output_handle: variant",
                  ofShapedElements, scalarShapes, scatterIntoNew});
    registry.add({"TensorListSplit", "Cuts a tensor along its first axis into a list.",
                  "tensor: element_dtype, element_shape: shape_type, lengths: int64 -> "
                  "output_handle: variant",
                  ofShapedElements, scalarShapes, splitIntoList});
}

void addListChangers(OpRegistry& registry) {
    registry.add(
        {"TensorListSetItem", "Gives the list with one element replaced.",
         "input_handle: variant, index: int32, item: element_dtype -> output_handle: variant",
         ofElements, scalarShapes, setListItem});
    registry.add(
        {"TensorListScatterIntoExistingList",
         "Gives the list with some elements replaced by the rows of a tensor.",
         "input_handle: variant, tensor: element_dtype, indices: int32 -> output_handle: variant",
         ofElements, scalarShapes,
         [](KernelContext& k) { scatterRows(changedList(k), k.input(1), k.input(2).toInts()); }});
    registry.add({"TensorListPushBack", "Gives the list with one more element at its end.",
                  "input_handle: variant, tensor: element_dtype -> output_handle: variant",
                  ofElements, scalarShapes, pushOntoList});
    registry.add({"TensorListPopBack", "Gives the list without its last element, and that element.",
                  "input_handle: variant, element_shape: int32 -> output_handle: variant, tensor: "
                  "element_dtype",
                  ofElements,
                  [](const ShapeContext& c) {
                      return Shapes{PartialShape::scalar(), elementShapeOf(c, 1)};
                  },
                  popFromList});
    registry.add({"TensorListResize",
                  "Gives the list cut or lengthened to a size.",
                  "input_handle: variant, size: int32 -> output_handle: variant",
                  {},
                  scalarShapes,
                  [](KernelContext& k) { changedList(k).items.resize(listSizeIn(k.input(1))); }});
}

void addListReaders(OpRegistry& registry) {
    registry.add(
        {"TensorListGetItem", "Gives one element of a list.",
         "input_handle: variant, index: int32, element_shape: int32 -> item: element_dtype",
         ofElements, [](const ShapeContext& c) { return Shapes{elementShapeOf(c, 2)}; },
         [](KernelContext& k) { k.setOutput(0, itemOrZeros(k, k.input(1).toInt(), 2)); }});
    registry.add({"TensorListStack", "Stacks all elements of a list into one tensor.",
                  "input_handle: variant, element_shape: int32 -> tensor: element_dtype",
                  "element_dtype: type; num_elements: int = -1",
                  [](const ShapeContext& c) {
                      const auto count =
                          std::max(c.attr<std::int64_t>("num_elements"), unknownSize);
                      return Shapes{PartialShape{count}.concatenated(elementShapeOf(c, 1))};
                  },
                  stackList});
    registry.add(
        {"TensorListGather", "Stacks some elements of a list into one tensor.",
         "input_handle: variant, indices: int32, element_shape: int32 -> values: element_dtype",
         ofElements,
         [](const ShapeContext& c) {
             return Shapes{c.input(1).withRank(1).concatenated(elementShapeOf(c, 2))};
         },
         [](KernelContext& k) { stackItems(k, k.input(1).toInts(), 2); }});
    registry.add({"TensorListConcatV2", "Joins all elements of a list along their first axis.",
                  "input_handle: variant, element_shape: shape_type, leading_dims: int64 -> "
                  "tensor: element_dtype, lengths: int64",
                  ofShapedElements,
                  [](const ShapeContext& c) {
                      const PartialShape list{unknownSize};
                      return Shapes{
                          list.concatenated(elementShapeOf(c, 1).withRankAtLeast(1).from(1)), list};
                  },
                  concatList});
    registry.add({"TensorListLength",
                  "Counts the elements of a list.",
                  "input_handle: variant -> length: int32",
                  {},
                  scalarShapes,
                  [](KernelContext& k) {
                      k.setOutput(
                          0, Tensor::scalar(static_cast<std::int32_t>(listOf(k).items.size())));
                  }});
    registry.add({"TensorListElementShape",
                  "Gives what is known of the shape of a list's elements.",
                  "input_handle: variant -> element_shape: shape_type", "shape_type: {index}",
                  nullptr, giveElementShape});
}

} // namespace

void addTensorListOps(OpRegistry& registry) {
    addListMakers(registry);
    addListChangers(registry);
    addListReaders(registry);
}

} // namespace flowstep
