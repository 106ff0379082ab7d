#pragma once

#include "engine/graph/node.h"

#include <optional>

namespace flowstep {

class KernelContext;

/// What a shape rule sees. At build time that is partial; a kernel can run the same rule on its
/// real inputs (`KernelContext::inferShapes`), and then all is known.
class ShapeContext {
public:
    explicit ShapeContext(const Node& node, const KernelContext* running = nullptr)
        : m_node(node), m_running(running) {}

    const Node& node() const { return m_node; }
    template <class T>
    const T& attr(std::string_view name) const {
        return m_node.attr<T>(name);
    }
    bool isRunning() const { return m_running != nullptr; }

    int inputCount() const { return static_cast<int>(m_node.inputs.size()); }
    PartialShape input(int index) const;
    /// The input's value, if it can be known.
    std::optional<Tensor> value(int index) const;
    std::optional<Ints> ints(int index) const;
    /// An input that is a vector of sizes, as far as it is known. A size of -1 reads as unknown.
    PartialShape valueAsShape(int index) const;

private:
    const Node& m_node;
    const KernelContext* m_running;
};

// Rules that many ops share.
Shapes shapeOfFirstInput(const ShapeContext& context);
Shapes scalarShapes(const ShapeContext& context);
Shapes shapeFromAttribute(const ShapeContext& context);

} // namespace flowstep
