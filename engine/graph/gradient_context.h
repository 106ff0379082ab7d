#pragma once

#include "engine/graph/builder.h"
#include "engine/graph/op_def.h"

namespace flowstep {

/// The gradient for one input: none (the default), a dense tensor, or some rows of one.
struct Gradient {
    Gradient() = default;
    Gradient(Output dense) : values(dense) {}
    Gradient(Output values, Output indices, Output denseShape)
        : values(values), indices(indices), denseShape(denseShape) {}

    explicit operator bool() const { return static_cast<bool>(values); }
    bool isSparse() const { return static_cast<bool>(indices); }

    Output values;
    Output indices; ///< The rows that `values` belong to. They may repeat.
    Output denseShape;
};

/// What an op's gradient rule sees. The builder stands in the scope "gradients/NAME_grad".
class GradientContext {
public:
    using Densifier = Output (*)(Builder&, const Gradient&);

    /// `upstream` has the gradient of each output, with zeros where nothing uses the output. For an
    /// output that is not floating, complex or a handle it may be null.
    GradientContext(Builder& builder, const Node& node, Gradients upstream, Densifier densify)
        : m_builder(builder), m_node(node), m_upstream(std::move(upstream)), m_densify(densify) {}

    Builder& builder() const { return m_builder; }
    const Node& node() const { return m_node; }
    template <class T>
    const T& attr(std::string_view name) const {
        return m_node.attr<T>(name);
    }
    int inputCount() const { return static_cast<int>(m_node.inputs.size()); }
    Output input(int index) const { return m_node.inputs.at(index); }
    Output output(int index = 0) const { return m_node.output(index); }
    /// The gradient of an output as it came, for a rule that keeps rows sparse.
    const Gradient& given(int index = 0) const { return m_upstream.at(index); }
    /// The same as a tensor. Each call for a sparse one builds the ops that make it dense.
    Output upstream(int index = 0) const { return m_densify(m_builder, given(index)); }

    Output op(std::string_view type, const Operands& inputs, const Attrs& attrs = {}) const {
        return m_builder.op(type, inputs, attrs);
    }

private:
    Builder& m_builder;
    const Node& m_node;
    Gradients m_upstream;
    Densifier m_densify;
};

/// For an op through which nothing flows back, such as Round or Shape.
inline Gradients noGradient(GradientContext&) {
    return {};
}
/// For an op that gives its first input on unchanged.
inline Gradients passGradient(GradientContext& context) {
    return {context.given()};
}

} // namespace flowstep
