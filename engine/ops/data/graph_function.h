#pragma once

#include "engine/ops/data/dataset.h"

namespace flowstep::data {

/// The function of a dataset op. Its nodes lie in the same graph, below the op's own name, and the
/// attributes `arguments` and `results` name its tensors from there. What it uses of the outer
/// graph is the op's `other_arguments`, and keeps the value that it had when the op fired.
class GraphFunction {
public:
    /// What it captures begins at that input. An op with several functions puts the name of each
    /// before those attributes, and before `_other_arguments` in that of their dtypes.
    explicit GraphFunction(const KernelContext& k, int firstCaptured = 1,
                           const std::string& name = {});

    /// The input after those that it captures.
    int endOfCaptured() const { return m_firstCaptured + static_cast<int>(m_captured.size()); }

    /// Gives the dataset what follows from calling this function.
    void mark(Dataset& dataset) const;
    FunctionCall callWith(const Pass& pass, const Element& arguments) const;

private:
    const Node* m_node;
    int m_firstCaptured;
    Outputs m_arguments;
    Outputs m_results;
    std::vector<Feed> m_captured;
    Nodes m_seededOps;
    bool m_hasEffects = false;
    FunctionReach m_reach = FunctionReach::Nothing;
};

/// Applies a function to the elements of a cursor, one for each pull.
class Application {
public:
    Application(GraphFunction function, Pass pass, Cursor input)
        : m_function(std::move(function)), m_pass(std::move(pass)), m_input(std::move(input)) {}

    /// The function's results. Gives nothing at the end of the input, or if the puller waits.
    Next next(Puller& puller);
    /// Whether the last pull has come as far as the function.
    bool hasArguments() const { return m_hasArguments; }
    /// What the last results were made from.
    Element takeArguments() { return std::move(m_arguments); }

private:
    GraphFunction m_function;
    Pass m_pass;
    Cursor m_input;
    Element m_arguments;
    bool m_isCalling = false;
    bool m_hasArguments = false;
};

/// Applies the op's function to each element of input 0.
Opener mapped(const KernelContext& k, const GraphFunction& function);
/// For a function without arguments that makes a dataset. As in TensorFlow, which copies the
/// dataset's nodes into that function, it does not wait for their control inputs.
DatasetPtr makeDataset(const KernelContext& k);

} // namespace flowstep::data
