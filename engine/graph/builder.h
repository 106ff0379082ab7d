#pragma once

#include "engine/graph/extensions.h"
#include "engine/graph/node.h"
#include "engine/graph/operand.h"

#include <optional>

namespace flowstep {

/// The name that a program asked for, if any. One that ends in a slash is absolute.
using Name = std::optional<std::string>;

/// Adds ops to a graph as TensorFlow's Python API does. It holds the scopes that one thread has
/// open on that graph; the guards below open them.
class Builder {
public:
    explicit Builder(Graph& graph) : m_graph(graph) {}
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;

    Graph& graph() const { return m_graph; }

    /// Builds an op, named after its type by default, from one operand per input argument. Literals
    /// become constants named after the argument, and type and count attributes are inferred.
    const Node& node(std::string_view type, const Operands& inputs, const Attrs& attrs = {},
                     const Name& name = {});
    /// The same, giving the first output.
    Output op(std::string_view type, const Operands& inputs, const Attrs& attrs = {},
              const Name& name = {});
    Output constant(Tensor value, const Name& name = {});
    /// `tf.constant(listed, shape=shape)`: the last of the listed values fills the rest.
    Output filledConstant(const Tensor& listed, const Shape& shape, const Name& name = {});

    /// `tf.convert_to_tensor`. Invalid stands for any dtype. A tensor of another fails with
    /// ValueError, and a literal that cannot become it with TypeError.
    Output tensor(const Operand& operand, DType dtype = DType::Invalid, const Name& name = {});
    /// The same, with a dtype that a literal takes only if it suits.
    Output tensorPreferring(const Operand& operand, DType preferred, const Name& name = {});

    /// Without a trailing slash; empty at the root.
    const std::string& nameScope() const { return m_nameScope; }
    ControlFlowContext* context() const { return m_context; }
    const Strings& colocation() const { return m_colocation; }
    /// What the open control blocks make an op with these inputs wait for.
    Nodes controlInputsFor(const Outputs& inputs) const;

    Extensions extensions;
    /// What the open `tf.device` blocks ask for. It is noted on each op, and has no effect.
    std::string device;
    /// Where one of those blocks has a function: gives the device of an op that has been built.
    std::function<std::string(const Node*)> chooseDevice;

private:
    friend class NameScope;
    friend class ControlDependencies;
    friend class OutsideControl;
    friend class InContext;
    friend class ColocateWith;
    friend class InContainer;

    struct ControlBlock {
        Nodes dependencies;
        std::vector<int> builtIds; ///< Ascending.
    };

    void addInput(NodeSpec& spec, std::size_t argumentIndex, const Operands& operands);
    Output convert(const Operand& operand, DType dtype, const Name& name);
    Output read(const Variable& variable);
    Output pack(const Operand& list, DType dtype, const Name& name);
    const Node& add(NodeSpec spec);

    Graph& m_graph;
    std::string m_nameScope;
    std::vector<ControlBlock> m_controlBlocks;
    ControlFlowContext* m_context = nullptr;
    Strings m_colocation; ///< Sorted.
    std::string m_container;
};

/// Base of the guards, which undo their change when they go and so cannot be copied.
class BuilderGuard {
public:
    BuilderGuard(const BuilderGuard&) = delete;
    BuilderGuard& operator=(const BuilderGuard&) = delete;

protected:
    explicit BuilderGuard(Builder& builder) : m_builder(builder) {}
    ~BuilderGuard() = default;

    Builder& m_builder;
};

/// `tf.name_scope`. An empty name is the root.
class NameScope : BuilderGuard {
public:
    NameScope(Builder& builder, const Name& name, std::string_view defaultName = {});
    ~NameScope();

    /// The path with a trailing slash. An op built with this name is named as the scope itself.
    const std::string& name() const { return m_name; }

private:
    std::string m_outer;
    std::string m_name;
};

/// `tf.control_dependencies`.
class ControlDependencies : BuilderGuard {
public:
    ControlDependencies(Builder& builder, const Nodes& dependencies);
    ~ControlDependencies();
};

/// `tf.control_dependencies(None)`: builds outside every control block, cond and loop.
class OutsideControl : BuilderGuard {
public:
    explicit OutsideControl(Builder& builder);
    ~OutsideControl();

private:
    std::vector<Builder::ControlBlock> m_blocks;
    ControlFlowContext* m_context;
};

/// Builds inside a cond branch or loop, or with null outside all.
class InContext : BuilderGuard {
public:
    InContext(Builder& builder, ControlFlowContext* context);
    ~InContext();

private:
    ControlFlowContext* m_outer;
};

/// `tf.colocate_with`. There is one device, so it shows only in a GraphDef. A null node adds none.
class ColocateWith : BuilderGuard {
public:
    ColocateWith(Builder& builder, const Node* node, bool ignoresExisting = false);
    /// For a node that is yet to be built under that name.
    ColocateWith(Builder& builder, const std::string& nodeName);
    ~ColocateWith();

private:
    Strings m_outer;
};

/// `tf.container`: variables, queues and tables of one name in two containers are two.
class InContainer : BuilderGuard {
public:
    InContainer(Builder& builder, std::string container);
    ~InContainer();

private:
    std::string m_outer;
};

} // namespace flowstep
