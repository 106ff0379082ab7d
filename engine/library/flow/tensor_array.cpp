#include "engine/library/flow/tensor_array.h"

#include "engine/graph/constant_value.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/slicing.h"
#include "engine/library/math/elementwise.h"

#include <algorithm>

namespace flowstep::library {
namespace {

Output countUp(Builder& b, Output limit) {
    return b.op("Range", {0, limit, 1}, {}, "range");
}

} // namespace

TensorArray::TensorArray(DType dtype, Output handle, Output flow, const TensorArrayOptions& options)
    : m_dtype(dtype), m_handle(handle), m_flow(flow),
      m_infersShape(options.infersShape || options.elementShape.hasRank()),
      m_shared(std::make_shared<Shared>(Shared{options.elementShape})) {}

TensorArray::TensorArray(Builder& b, DType dtype, const Operand& size,
                         const TensorArrayOptions& options, const Name& name)
    : TensorArray(dtype, {}, {}, options) {
    const ColocateWith alone(b, nullptr, true);
    const Node& array = b.node("TensorArrayV3", {size},
                               {{"dtype", dtype},
                                {"element_shape", options.elementShape},
                                {"dynamic_size", options.grows},
                                {"clear_after_read", options.clearsAfterRead},
                                {"identical_element_shapes", options.infersShape},
                                {"tensor_array_name", options.arrayName}},
                               name.value_or("TensorArray"));
    m_handle = array.output(0);
    m_flow = array.output(1);
}

TensorArray TensorArray::withFlow(Output flow) const {
    TensorArray later = *this;
    later.m_flow = flow;
    return later;
}

Output TensorArray::read(Builder& b, const Operand& index, const Name& name) const {
    const Output value =
        b.op("TensorArrayReadV3", {m_handle, index, m_flow}, {{"dtype", m_dtype}}, name);
    b.graph().refineShape(value, elementShape());
    return value;
}

Output TensorArray::gather(Builder& b, const Operand& indices, const Name& name) const {
    return b.op("TensorArrayGatherV3", {m_handle, indices, m_flow},
                {{"dtype", m_dtype}, {"element_shape", elementShape()}}, name);
}

Output TensorArray::stack(Builder& b, const Name& name) const {
    const ColocateWith together(b, m_handle.node);
    const NameScope scope(b, name, "TensorArrayStack");
    return gather(b, countUp(b, size(b)), name);
}

Output TensorArray::concat(Builder& b, const Name& name) const {
    const PartialShape rest = elementShape().rank() > 0 ? elementShape().from(1) : PartialShape();
    return b.op("TensorArrayConcatV3", {m_handle, m_flow},
                {{"dtype", m_dtype}, {"element_shape_except0", rest}}, name);
}

Output TensorArray::size(Builder& b, const Name& name) const {
    return b.op("TensorArraySizeV3", {m_handle, m_flow}, {}, name);
}

TensorArray TensorArray::write(Builder& b, const Operand& index, const Operand& value,
                               const Name& name) const {
    const NameScope scope(b, name, "TensorArrayWrite");
    const Output element = contents(b, value);
    noteElementShape(element.shape());
    const ColocateWith together(b, firstWritten(element));
    return withFlow(b.op("TensorArrayWriteV3", {m_handle, index, element, m_flow}, {}, name));
}

TensorArray TensorArray::scatter(Builder& b, const Operand& indices, const Operand& value,
                                 const Name& name) const {
    const NameScope scope(b, name, "TensorArrayScatter");
    const Output rows = contents(b, value);
    if (rows.shape().rank() != 0)
        noteElementShape(rows.shape().from(1));
    const ColocateWith together(b, firstWritten(rows));
    return withFlow(b.op("TensorArrayScatterV3", {m_handle, indices, rows, m_flow}, {}, name));
}

TensorArray TensorArray::unstack(Builder& b, const Operand& value, const Name& name) const {
    const NameScope scope(b, name, "TensorArrayUnstack");
    return scatter(b, countUp(b, itemOf(b, shapeOf(b, value), 0)), value, name);
}

TensorArray TensorArray::split(Builder& b, const Operand& value, const Operand& lengths,
                               const Name& name) const {
    const NameScope scope(b, name, "TensorArraySplit");
    const Output whole = b.tensor(value, m_dtype, "value");
    const ColocateWith together(b, firstWritten(whole));
    const Output counts = cast(b, lengths, DType::Int64);
    const Output flow = b.op("TensorArraySplitV3", {m_handle, whole, counts, m_flow}, {}, name);
    if (const auto known = staticValue(counts); known && known->size() > 0) {
        const Ints sizes = known->toInts();
        if (whole.shape().hasRank() && std::ranges::count(sizes, sizes[0]) == std::ssize(sizes))
            noteElementShape(PartialShape{sizes[0]}.concatenated(whole.shape().from(1)));
    }
    return withFlow(flow);
}

const Node& TensorArray::close(Builder& b, const Name& name) const {
    return b.node("TensorArrayCloseV3", {m_handle}, {}, name);
}

Output TensorArray::contents(Builder& b, const Operand& value) const {
    return b.tensorPreferring(value, m_dtype, "value");
}

void TensorArray::noteElementShape(const PartialShape& shape) const {
    if (!m_infersShape)
        return;
    if (!shape.isCompatibleWith(elementShape()))
        fail(ErrorCode::Value,
             "The TensorArray holds elements of shape {}, not {}. To mix shapes, make it with "
             "infer_shape=False.",
             elementShape(), shape);
    m_shared->elementShape = elementShape().merged(shape);
}

const Node* TensorArray::firstWritten(Output value) const {
    if (m_shared->firstWritten == nullptr)
        m_shared->firstWritten = value.node;
    return m_shared->firstWritten;
}

} // namespace flowstep::library
