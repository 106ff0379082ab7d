#pragma once

#include "engine/graph/builder.h"

#include <memory>

namespace flowstep::library {

struct TensorArrayOptions {
    PartialShape elementShape;
    bool grows = false;
    bool clearsAfterRead = true;
    /// Whether all elements must have one shape, which writing them then reveals.
    bool infersShape = true;
    std::string arrayName;
};

/// `tf.TensorArray`. A write gives a new value, whose flow makes later reads wait for the write.
class TensorArray {
public:
    TensorArray(Builder& b, DType dtype, const Operand& size,
                const TensorArrayOptions& options = {}, const Name& name = {});
    /// An array that was made before.
    TensorArray(DType dtype, Output handle, Output flow, const TensorArrayOptions& options = {});

    DType dtype() const { return m_dtype; }
    Output handle() const { return m_handle; }
    Output flow() const { return m_flow; }
    const PartialShape& elementShape() const { return m_shared->elementShape; }
    TensorArray withFlow(Output flow) const;

    Output read(Builder& b, const Operand& index, const Name& name = {}) const;
    Output gather(Builder& b, const Operand& indices, const Name& name = {}) const;
    Output stack(Builder& b, const Name& name = {}) const;
    Output concat(Builder& b, const Name& name = {}) const;
    Output size(Builder& b, const Name& name = {}) const;

    TensorArray write(Builder& b, const Operand& index, const Operand& value,
                      const Name& name = {}) const;
    TensorArray scatter(Builder& b, const Operand& indices, const Operand& value,
                        const Name& name = {}) const;
    TensorArray unstack(Builder& b, const Operand& value, const Name& name = {}) const;
    TensorArray split(Builder& b, const Operand& value, const Operand& lengths,
                      const Name& name = {}) const;
    const Node& close(Builder& b, const Name& name = {}) const;

private:
    Output contents(Builder& b, const Operand& value) const;
    void noteElementShape(const PartialShape& shape) const;
    /// The op that writes are colocated with.
    const Node* firstWritten(Output value) const;

    /// What all values of one array share, so that a write in a loop's body informs a read after
    /// it.
    struct Shared {
        PartialShape elementShape;
        const Node* firstWritten = nullptr;
    };

    DType m_dtype;
    Output m_handle;
    Output m_flow;
    bool m_infersShape;
    std::shared_ptr<Shared> m_shared;
};

} // namespace flowstep::library
