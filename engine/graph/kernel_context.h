#pragma once

#include "engine/graph/node.h"
#include "engine/graph/session_services.h"
#include "engine/graph/variable_cell.h"

#include <span>

namespace flowstep {

/// What travels along an edge: a tensor, a reference variable itself, or nothing if it is dead.
struct Value {
    Tensor tensor;
    VariableCell* variable = nullptr;

    bool isDead() const { return variable == nullptr && !tensor.hasValue(); }
    const Tensor& read() const { return variable != nullptr ? variable->read() : tensor; }
};

/// What a kernel sees while its op fires. It reports bad input by throwing Error, usually through
/// `require`. It writes to no input but by `roomLike`, and an output that it leaves unset is dead.
class KernelContext {
public:
    KernelContext(const Node& node, std::span<Value> inputs, std::span<Value> outputs,
                  SessionServices* session)
        : m_node(node), m_inputs(inputs), m_outputs(outputs), m_session(session) {}

    const Node& node() const { return m_node; }
    template <class T>
    const T& attr(std::string_view name) const {
        return m_node.attr<T>(name);
    }

    int inputCount() const { return static_cast<int>(m_inputs.size()); }
    const Tensor& input(int index) const { return m_inputs[index].read(); }
    /// Only a Merge ever sees a dead input.
    bool isDead(int index) const { return m_inputs[index].isDead(); }
    /// The variable behind a "ref" input or a variable's handle.
    VariableCell& variable(int index) const;

    int outputCount() const { return static_cast<int>(m_outputs.size()); }
    DType outputDType(int index) const { return m_node.outputTypes[index].dtype; }
    void setOutput(int index, Tensor tensor) { m_outputs[index].tensor = std::move(tensor); }
    void setOutput(int index, VariableCell& variable) { m_outputs[index].variable = &variable; }
    /// Passes an input on: the variable itself if the output is a "ref", and else its buffer.
    /// The kernel cannot read that input afterwards.
    void forward(int inputIndex, int outputIndex);
    /// An uninitialised output of the node's dtype.
    Tensor& allocateOutput(int index, const Shape& shape);
    /// Room for a result of an input's dtype and shape: the input itself, if nothing else can see
    /// it.
    Tensor roomLike(int index) const;

    /// Runs the op's own shape rule on the real inputs, which also validates them.
    std::vector<Shape> inferShapes() const;
    /// The same check, for an op whose output shapes depend on values.
    void validate() const;
    Shape inferShape() const { return inferShapes().front(); }

    /// Ops whose role is Compute or Alias have no session when they are folded at build time.
    SessionServices& session() const;
    /// State that this node keeps in the session, made from `arguments` on first use.
    template <class T, class... Arguments>
    T& state(Arguments&&... arguments) const {
        std::shared_ptr<Resource>& slot = session().ownResource();
        if (slot == nullptr)
            slot = std::make_shared<T>(std::forward<Arguments>(arguments)...);
        T* found = dynamic_cast<T*>(slot.get());
        require(found != nullptr, "Its shared_name belongs to another kind of resource.");
        return *found;
    }

private:
    const Node& m_node;
    std::span<Value> m_inputs;
    std::span<Value> m_outputs;
    SessionServices* m_session;
};

/// Whether all inputs have values, and the op's shape rule refuses them.
bool breaksShapeRule(const Node& node, std::span<Value> inputs);

/// The kernel of Identity and its like.
void forwardFirstInput(KernelContext& context);

} // namespace flowstep
