#include "engine/graph/control_flow_context.h"
#include "engine/ops/flow/flow_ops.h"
#include "engine/ops/flow/gradient_source.h"
#include "engine/ops/flow/tensor_array_store.h"
#include "engine/ops/op_support.h"

#include <algorithm>
#include <numeric>

// The last input of these ops is the array's flow, a number that only serves to order them. The
// gradient of a read is a write to the array of gradients, and the other way round.
namespace flowstep {
namespace {

TensorArrayStore& arrayOf(const KernelContext& k) {
    const Tensor& handle = k.input(0);
    return (handle.rank() == 1 && handle.size() > 0 ? handle.row(0) : handle)
        .resourceAs<TensorArrayStore>();
}

TensorArrayStore& arrayOf(const KernelContext& k, DType dtype) {
    TensorArrayStore& array = arrayOf(k);
    array.check(dtype);
    return array;
}

void passFlowOn(KernelContext& k) {
    k.forward(k.inputCount() - 1, k.outputCount() - 1);
}

/// For TensorFlow the handle of an array is a pair, and a saved graph must say so.
Tensor handleOf(const std::shared_ptr<TensorArrayStore>& array) {
    const Tensor handle = Tensor::handle(array);
    Tensor pair(DType::Resource, {2});
    fillElements(handle, 0, pair, 0, 2);
    return pair;
}

Shapes handleAndFlowShapes(const ShapeContext& /*context*/) {
    return {PartialShape{2}, PartialShape::scalar()};
}

/// The handle and the flow of the array of gradients. Its ops wait for `awaited` too.
Operands gradientArray(GradientContext& c, Output flow, Nodes awaited = {}) {
    Builder& b = c.builder();
    const NameScope scope(b, "TensorArrayGrad");
    const ColocateWith together(b, c.input(0).node);
    const Output handle =
        b.op("TensorArrayGradV3", {c.input(0), flow}, {{"source", GradientSource::current(b)}});
    awaited.insert(awaited.begin(), handle.node);
    const ControlDependencies after(b, awaited);
    return {handle, b.op("Identity", {flow}, {}, "gradient_flow")};
}

/// For a reader: hands the gradient to the op `writer` + "V3", with the `others` of its inputs in
/// between.
Gradients gradientByWriting(GradientContext& c, const std::string& writer, const Operands& others) {
    Operands inputs = gradientArray(c, c.input(c.inputCount() - 1));
    inputs.insert(inputs.begin() + 1, others.begin(), others.end());
    const NameScope scope(c.builder(), writer);
    Gradients gradients(c.inputCount());
    gradients.back() = c.op(writer + "V3", inputs);
    return gradients;
}

Gradients gradientByReading(GradientContext& c, std::string_view readerType, int valuePosition) {
    // The forward write tells the shape of a gradient that stays zero. One in a loop has run by
    // now.
    const bool isInLoop = c.node().context != nullptr && c.node().context->isInLoop();
    Operands inputs = gradientArray(c, c.upstream(), isInLoop ? Nodes() : Nodes{&c.node()});
    if (valuePosition == 2)
        inputs.insert(inputs.begin() + 1, c.input(1));
    Gradients gradients(c.inputCount());
    gradients[valuePosition] = c.op(readerType, inputs, {{"dtype", c.attr<DType>("T")}});
    gradients.back() = c.upstream();
    return gradients;
}

constexpr OpDef arrayOp{
    .type = "TensorArrayV3",
    .explanation = "Makes a list of tensors that lasts for one run, for a loop to read or fill.",
    .signature = "size: int32 -> handle: resource, flow: float32",
    .attributes = "dtype: type; element_shape: shape = ?; dynamic_size: bool = false; "
                  "clear_after_read: bool = true; identical_element_shapes: bool = false; "
                  "tensor_array_name: string =",
    .shape =
        [](const ShapeContext& c) {
            c.input(0).withRank(0);
            return handleAndFlowShapes(c);
        },
    .kernel =
        [](KernelContext& k) {
            const std::int64_t size = k.input(0).toInt();
            k.setOutput(0, handleOf(std::make_shared<TensorArrayStore>(k.node(), size)));
            k.setOutput(1, Tensor::scalar(0.0F));
        },
    .gradient = noGradient,
    .role = OpRole::Handle,
};

constexpr OpDef gradientArrayOp{
    .type = "TensorArrayGradV3",
    .explanation = "Finds the TensorArray that sums the gradients of another one's elements.",
    .signature = "handle: resource, flow_in: float32 -> grad_handle: resource, flow_out: float32",
    .attributes = "source: string",
    .shape = handleAndFlowShapes,
    .kernel =
        [](KernelContext& k) {
            k.setOutput(0, handleOf(arrayOf(k).gradients(k.attr<std::string>("source"))));
            passFlowOn(k);
        },
    .gradient = noGradient,
    .role = OpRole::Handle,
};

constexpr OpDef arrayReadOp{
    .type = "TensorArrayReadV3",
    .explanation = "Takes one element of a TensorArray.",
    .signature = "handle: resource, index: int32, flow_in: float32 -> value: dtype",
    .attributes = "dtype: type",
    .shape =
        [](const ShapeContext& c) {
            c.input(1).withRank(0);
            return Shapes(1);
        },
    .kernel =
        [](KernelContext& k) {
            k.setOutput(0, arrayOf(k, k.outputDType(0)).read(k.input(1).toInt()));
        },
    .gradient =
        [](GradientContext& c) {
            return gradientByWriting(c, "TensorArrayWrite", {c.input(1), c.upstream()});
        },
    .role = OpRole::Stateful,
};

constexpr OpDef arrayWriteOp{
    .type = "TensorArrayWriteV3",
    .explanation = "Puts a tensor in one place of a TensorArray.",
    .signature = "handle: resource, index: int32, value: T, flow_in: float32 -> flow_out: float32",
    .attributes = "T: type",
    .shape = [](const ShapeContext& c) { return Shapes{c.input(1).withRank(0)}; },
    .kernel =
        [](KernelContext& k) {
            arrayOf(k, k.input(2).dtype()).write(k.input(1).toInt(), k.input(2));
            passFlowOn(k);
        },
    .gradient = [](GradientContext& c) { return gradientByReading(c, "TensorArrayReadV3", 2); },
    .role = OpRole::Stateful,
};

Shape shapeWithoutElements(const PartialShape& known) {
    if (!known.isFullyKnown())
        fail(ErrorCode::Unimplemented,
             "An empty TensorArray can be joined only if the shape of its elements is known.");
    return known.toShape();
}

void gatherArray(KernelContext& k) {
    TensorArrayStore& array = arrayOf(k, k.outputDType(0));
    const auto& promised = k.attr<PartialShape>("element_shape");
    array.noteShape(promised);
    std::vector<Tensor> rows;
    for (const std::int64_t index : k.input(1).toInts()) {
        rows.push_back(array.read(index));
        require(rows.back().shape() == rows[0].shape(),
                "Elements of shapes {} and {} cannot be stacked.", rows[0].shape(),
                rows.back().shape());
    }
    const Shape shape = rows.empty() ? shapeWithoutElements(array.elementShape().merged(promised))
                                     : promised.merged(rows[0].shape()).toShape();
    k.setOutput(0, stackRows(rows, k.outputDType(0), shape));
}

constexpr OpDef arrayGatherOp{
    .type = "TensorArrayGatherV3",
    .explanation = "Stacks elements of a TensorArray into one tensor.",
    .signature = "handle: resource, indices: int32, flow_in: float32 -> value: dtype",
    .attributes = "dtype: type; element_shape: shape = ?",
    .shape =
        [](const ShapeContext& c) {
            c.input(1).withRank(1);
            const PartialShape rows = PartialShape::ofRank(1);
            return Shapes{rows.concatenated(c.attr<PartialShape>("element_shape"))};
        },
    .kernel = gatherArray,
    .gradient =
        [](GradientContext& c) {
            return gradientByWriting(c, "TensorArrayScatter", {c.input(1), c.upstream()});
        },
    .role = OpRole::Stateful,
};

void scatter(KernelContext& k) {
    k.inferShapes();
    const Tensor& rows = k.input(2);
    TensorArrayStore& array = arrayOf(k, rows.dtype());
    array.noteShape(rows.shape().from(1));
    std::int64_t row = 0;
    for (const std::int64_t index : k.input(1).toInts())
        array.write(index, rows.row(row++));
    passFlowOn(k);
}

constexpr OpDef arrayScatterOp{
    .type = "TensorArrayScatterV3",
    .explanation = "Puts each row of a tensor in its own place of a TensorArray.",
    .signature =
        "handle: resource, indices: int32, value: T, flow_in: float32 -> flow_out: float32",
    .attributes = "T: type",
    .shape =
        [](const ShapeContext& c) {
            mergeSizes(c.input(1).withRank(1).dim(0), c.input(2).withRankAtLeast(1).dim(0));
            return scalarShapes(c);
        },
    .kernel = scatter,
    .gradient = [](GradientContext& c) { return gradientByReading(c, "TensorArrayGatherV3", 2); },
    .role = OpRole::Stateful,
};

void concat(KernelContext& k) {
    TensorArrayStore& array = arrayOf(k, k.outputDType(0));
    PartialShape rest = k.attr<PartialShape>("element_shape_except0");
    std::vector<Tensor> parts;
    Ints lengths;
    for (std::int64_t index = 0; index < array.joinedSize(); ++index) {
        const Tensor& part = parts.emplace_back(array.read(index));
        require(part.rank() > 0, "Scalars can be stacked, but not concatenated.");
        rest = rest.merged(part.shape().from(1));
        lengths.push_back(part.dim(0));
    }
    const Shape rows{std::reduce(lengths.begin(), lengths.end())};
    Tensor& whole = k.allocateOutput(0, rows.concatenated(shapeWithoutElements(rest)));
    std::int64_t start = 0;
    for (const Tensor& part : parts) {
        copyElements(part, 0, whole, start, part.size());
        start += part.size();
    }
    k.setOutput(1, Tensor::vector(lengths));
}

constexpr OpDef arrayConcatOp{
    .type = "TensorArrayConcatV3",
    .explanation = "Joins all elements of a TensorArray along their first axis.",
    .signature = "handle: resource, flow_in: float32 -> value: dtype, lengths: int64",
    .attributes = "dtype: type; element_shape_except0: shape = ?",
    .shape =
        [](const ShapeContext& c) {
            const PartialShape rows = PartialShape::ofRank(1);
            return Shapes{rows.concatenated(c.attr<PartialShape>("element_shape_except0")), rows};
        },
    .kernel = concat,
    .gradient =
        [](GradientContext& c) {
            return gradientByWriting(c, "TensorArraySplit", {c.upstream(), c.output(1)});
        },
    .role = OpRole::Stateful,
};

void splitArray(KernelContext& k) {
    k.inferShapes();
    const Tensor& whole = k.input(1);
    TensorArrayStore& array = arrayOf(k, whole.dtype());
    const Ints lengths = k.input(2).toInts();
    require(std::reduce(lengths.begin(), lengths.end()) == whole.dim(0),
            "The lengths must add up to the {} row(s) of the value.", whole.dim(0));
    require(std::ranges::all_of(lengths, [](std::int64_t length) { return length >= 0; }),
            "A length cannot be negative.");
    array.beginSplit(std::ssize(lengths));
    std::int64_t start = 0;
    for (std::int64_t index = 0; index < std::ssize(lengths); ++index) {
        Tensor part(whole.dtype(), Shape{lengths[index]}.concatenated(whole.shape().from(1)));
        copyElements(whole, start, part, 0, part.size());
        start += part.size();
        array.write(index, part);
    }
    passFlowOn(k);
}

constexpr OpDef arraySplitOp{
    .type = "TensorArraySplitV3",
    .explanation = "Cuts a tensor along its first axis into the elements of a TensorArray.",
    .signature =
        "handle: resource, value: T, lengths: int64, flow_in: float32 -> flow_out: float32",
    .attributes = "T: type",
    .shape =
        [](const ShapeContext& c) {
            c.input(1).withRankAtLeast(1);
            c.input(2).withRank(1);
            return scalarShapes(c);
        },
    .kernel = splitArray,
    .gradient = [](GradientContext& c) { return gradientByReading(c, "TensorArrayConcatV3", 1); },
    .role = OpRole::Stateful,
};

constexpr OpDef arraySizeOp{
    .type = "TensorArraySizeV3",
    .explanation = "Tells how many places a TensorArray has.",
    .signature = "handle: resource, flow_in: float32 -> size: int32",
    .shape = scalarShapes,
    .kernel =
        [](KernelContext& k) {
            arrayOf(k).requireOpen();
            k.setOutput(0, Tensor::scalar(static_cast<std::int32_t>(arrayOf(k).size())));
        },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef arrayCloseOp{
    .type = "TensorArrayCloseV3",
    .explanation = "Frees the elements of a TensorArray before the run ends.",
    .signature = "handle: resource ->",
    .kernel = [](KernelContext& k) { arrayOf(k).close(); },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

} // namespace

void addTensorArrayOps(OpRegistry& registry) {
    for (const OpDef& op : {arrayOp, gradientArrayOp, arrayReadOp, arrayWriteOp, arrayGatherOp,
                            arrayScatterOp, arrayConcatOp, arraySplitOp, arraySizeOp, arrayCloseOp})
        registry.add(op);
}

} // namespace flowstep
