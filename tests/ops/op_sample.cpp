#include "tests/ops/op_sample.h"

#include <algorithm>
#include <iterator>
#include <sstream>

namespace flowstep::samples {

Strings wordsOf(std::string_view text) {
    std::istringstream stream{std::string(text)};
    return {std::istream_iterator<std::string>(stream), {}};
}

Tensor tensorOf(const Shape& shape, const Floats& values, DType dtype) {
    return Tensor::vector(values).reshaped(shape).cast(dtype);
}

Output Scene::reals(const Shape& shape, double low, double high, DType dtype) {
    // The offset differs from call to call, so that two inputs do not tie either.
    const double offset = std::uniform_real_distribution(0.15, 0.4)(m_random);
    Floats values(shape.elementCount());
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = low + (high - low) * (index + offset) / values.size();
    std::ranges::shuffle(values, m_random);
    return varied(tensorOf(shape, values, dtype));
}

Output Scene::varied(const Tensor& value) {
    const Output placeholder = fed(value);
    return m_inputs.back().source = placeholder;
}

Output Scene::fed(const Tensor& value) {
    const Output placeholder =
        b.op("Placeholder", {}, {{"dtype", value.dtype()}, {"shape", m_blur(value.shape())}});
    m_inputs.push_back({placeholder, value});
    return placeholder;
}

Output Scene::ints(const Shape& shape, const Ints& values, DType dtype) {
    return fed(Tensor::fromInts(values, dtype).reshaped(shape));
}

Output Scene::texts(const Shape& shape, const Strings& values) {
    return fed(Tensor::vector(values).reshaped(shape));
}

Output Scene::variable(const Tensor& value) {
    return variableSetTo(value, value.dtype(), value.shape(), false);
}

Output Scene::resourceVariable(const Tensor& value) {
    return variableSetTo(value, value.dtype(), value.shape(), true);
}

Output Scene::variedVariable(const Shape& shape, bool isResource) {
    const Output handle = variableSetTo(reals(shape), DType::Float64, shape, isResource);
    return m_inputs.back().source = handle;
}

Output Scene::variableSetTo(const Operand& value, DType dtype, const Shape& shape,
                            bool isResource) {
    // A reference variable's shape is whole or unknown.
    PartialShape known = m_blur(shape);
    if (!isResource && !known.isFullyKnown())
        known = {};
    const Output handle =
        b.op(isResource ? "VarHandleOp" : "VariableV2", {}, {{"dtype", dtype}, {"shape", known}});
    prepare(isResource ? b.node("AssignVariableOp", {handle, value})
                       : b.node("Assign", {handle, value}, {{"validate_shape", known.hasRank()}}));
    return handle;
}

Outputs Scene::op(std::string_view type, const Operands& inputs, const Attrs& attrs) {
    m_lastOp = &b.node(type, inputs, attrs);
    return m_lastOp->outputs();
}

void Samples::add(std::string_view types, const std::function<Operands(Scene&)>& inputs,
                  const Attrs& attrs) {
    for (const std::string& type : wordsOf(types))
        m_samples.push_back({{type}, [=](Scene& s) { return s.op(type, inputs(s), attrs); }});
}

void Samples::addGraph(std::string_view types, std::function<Outputs(Scene&)> build) {
    m_samples.push_back({wordsOf(types), std::move(build)});
}

} // namespace flowstep::samples
