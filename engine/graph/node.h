#pragma once

#include "engine/graph/attr.h"
#include "engine/tensor/op_vocabulary.h"
#include "engine/tensor/source_line.h"

#include <string>
#include <vector>

namespace flowstep {

class ControlFlowContext;
class Graph;
struct Node;
struct OpType;
struct OutputType;

/// One output of a node: what a program calls a tensor. It may be null, which is what a program's
/// None becomes, and then asking anything of it fails with ValueError.
struct Output {
    const Node* node = nullptr;
    int index = 0;

    explicit operator bool() const { return node != nullptr; }
    const OutputType& type() const;
    DType dtype() const;
    const PartialShape& shape() const;
    /// Whether it stands for a reference variable itself, and so can be assigned to.
    bool isRef() const;
    /// As in "scope/add:0".
    std::string name() const;

    bool operator==(const Output&) const = default;
    /// By age, so that ordered containers do not depend on addresses.
    bool operator<(const Output& other) const;

    [[noreturn]] static void failOnNull();
};

using Outputs = std::vector<Output>;
using Nodes = std::vector<const Node*>;

struct OutputType {
    DType dtype = DType::Invalid;
    bool isRef = false;
    PartialShape shape;
};

/// What a caller says about a node that is to be added.
struct NodeSpec {
    std::string name;
    const OpType* op = nullptr;
    Outputs inputs;
    Nodes controlInputs;
    Attrs attrs;
    /// The innermost cond branch or loop that the node belongs to.
    ControlFlowContext* context = nullptr;
    /// What a file calls its op, where it runs as another. The engine goes by `op` alone.
    std::string writtenType;
    std::string device; ///< As a file gives it. It is shown, and has no effect.
    /// Why Flowstep cannot run the node, as a sentence. Then its op is a stand-in that gives zeros.
    std::string obstacle;
    /// The names of the ops that it would share a device with. A GraphDef has them as "_class".
    Strings colocation;
    /// For a constant that repeats its last value to fill its shape, how many values were given.
    /// A GraphDef lists only those. It is -1 where all were.
    std::int64_t listedCount = -1;
};

/// Owned by its graph, and changed only through it.
struct Node : NodeSpec {
    Graph* graph = nullptr;
    int id = 0; ///< The number of nodes that the graph had before it.
    std::vector<OutputType> outputTypes;
    Nodes consumers; ///< Of any output, once per edge.
    SourceLine line;

    std::string_view type() const;
    std::string_view shownType() const { return writtenType.empty() ? type() : writtenType; }
    OpRole role() const;
    int outputCount() const { return static_cast<int>(outputTypes.size()); }
    Output output(int index = 0) const { return {this, index}; }
    Outputs outputs() const;

    template <class T>
    const T& attr(std::string_view attrName) const {
        return attrs.get<T>(attrName);
    }
};

inline const OutputType& Output::type() const {
    if (node == nullptr) [[unlikely]]
        failOnNull();
    return node->outputTypes[index];
}
inline DType Output::dtype() const {
    return type().dtype;
}
inline const PartialShape& Output::shape() const {
    return type().shape;
}
inline bool Output::isRef() const {
    return type().isRef;
}

/// Follows a variable reference or a handle back through Identity, Switch and Enter to its maker.
const Node& originOf(Output output);

/// What the op calls that input, such as "filter", "logits" or "values[2]".
std::string roleOfInput(const Node& node, int position);

/// Adds to a sorted list of names those that the node is colocated with, or else its own.
void addColocation(Strings& names, const Node& node);
void addColocation(Strings& names, const std::string& nodeName);

} // namespace flowstep
