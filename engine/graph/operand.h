#pragma once

#include "engine/graph/node.h"

namespace flowstep {

struct Variable;

/// A value that is not yet a Const node. Its dtype may still bend to where it is used.
struct Literal {
    enum class Origin : std::uint8_t {
        Script, ///< Python numbers, strings and lists: 2 may become a float, but 0.5 no int.
        Array,  ///< From NumPy: it keeps its dtype, unless another is needed or preferred.
        Code,   ///< A number in our own code: it takes the dtype of the op's other inputs.
        Exact,  ///< A tensor in our own code: it keeps its dtype, unless another is needed.
    };

    Tensor value;
    Origin origin = Origin::Exact;

    /// The dtype that it has where nothing asks for one: float32 for 0.5, int32 for 2.
    DType naturalDType() const;
    bool suits(DType preferred) const;
    /// Fails with TypeError if it cannot become that dtype. Invalid stands for the natural one.
    Tensor as(DType dtype) const;
};

/// Anything that can become an input of an op. Builder converts it when the op is built, so that
/// the constants get TensorFlow's names, dtypes and order.
class Operand {
public:
    Operand(Output output);
    Operand(const Variable& variable);
    Operand(Literal literal);
    Operand(Tensor value);
    Operand(int value);
    Operand(std::int64_t value);
    Operand(double value);
    Operand(bool value);
    Operand(const char* value);
    Operand(const std::string& value);
    Operand(const Ints& values);
    Operand(const Dims& values);
    Operand(const Outputs& outputs);
    /// Would otherwise be taken for a bool.
    Operand(const void*) = delete;
    /// The tensors of a list input. Given for a single input, they are stacked.
    static Operand list(std::vector<Operand> items);

    Operand(const Operand&);
    Operand(Operand&&) noexcept;
    Operand& operator=(const Operand&);
    Operand& operator=(Operand&&) noexcept;
    ~Operand();

    // At most one of these is not null.
    Output output() const { return m_output; }
    const Variable* variable() const { return m_variable; }
    const Literal* literal() const { return m_literal.value.hasValue() ? &m_literal : nullptr; }
    bool isList() const { return !m_output && m_variable == nullptr && literal() == nullptr; }
    /// The items of a list, or the rows of a literal. Fails with TypeError on anything else.
    std::vector<Operand> items() const;

    /// The dtype and graph of the first tensor or variable in it; Invalid and null if there is
    /// none.
    DType tensorDType() const;
    Graph* graph() const;

private:
    Operand() = default;
    const Operand* firstTensor() const;

    Output m_output;
    const Variable* m_variable = nullptr;
    Literal m_literal;
    std::vector<Operand> m_items;
};

using Operands = std::vector<Operand>;

} // namespace flowstep
