#pragma once

#include "engine/graph/node.h"

namespace flowstep {

/// Where a session keeps the value of a variable.
class VariableCell : public Resource {
public:
    explicit VariableCell(const Node& node, Tensor value = {})
        : m_node(node), m_value(std::move(value)) {}

    const Node& node() const { return m_node; }
    bool isInitialized() const { return m_value.hasValue(); }
    /// An alias of the live value. Fails with FailedPrecondition if there is none yet.
    const Tensor& read() const {
        if (!isInitialized()) [[unlikely]]
            failUninitialized();
        return m_value;
    }
    /// The same, but it has no value if there is none.
    const Tensor& value() const { return m_value; }

    /// The value, to be changed in place. A reference variable's aliases see the change, while a
    /// resource variable leaves its earlier reads as they are. Follow it by `noteWrite`.
    Tensor& edit();
    /// Copies a value in, into the present buffer if its element count allows.
    void assign(const Tensor& value);

    bool isResource() const { return m_node.output().dtype() == DType::Resource; }

private:
    [[noreturn]] void failUninitialized() const;

    const Node& m_node;
    Tensor m_value;
};

} // namespace flowstep
