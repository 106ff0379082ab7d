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
    /// `upstream` has the gradient of each output: dense, and zeros where nothing uses the output.
    /// For an output that is not floating, complex or a handle it may be null.
    GradientContext(Builder& builder, const Node& node, Outputs upstream)
        : m_builder(builder), m_node(node), m_upstream(std::move(upstream)) {}

    Builder& builder() const { return m_builder; }
    const Node& node() const { return m_node; }
    template <class T>
    const T& attr(std::string_view name) const {
        return m_node.attr<T>(name);
    }
    int inputCount() const { return static_cast<int>(m_node.inputs.size()); }
    Output input(int index) const { return m_node.inputs.at(index); }
    Output output(int index = 0) const { return m_node.output(index); }
    Output upstream(int index = 0) const { return m_upstream.at(index); }

    Output op(std::string_view type, const Operands& inputs, const Attrs& attrs = {}) const {
        return m_builder.op(type, inputs, attrs);
    }

private:
    Builder& m_builder;
    const Node& m_node;
    Outputs m_upstream;
};

/// For an op through which nothing flows back, such as Round or Shape.
inline Gradients noGradient(GradientContext&) {
    return {};
}
/// For an op that gives its first input on unchanged.
inline Gradients passGradient(GradientContext& context) {
    return {context.upstream()};
}

} // namespace flowstep
