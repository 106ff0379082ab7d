#pragma once

#include "engine/ops/data/dataset.h"

namespace flowstep::data {

/// The function of a dataset op. Its nodes lie in the same graph, below the op's own name, and the
/// attributes `arguments` and `results` name its tensors from there. What it uses of the outer
/// graph is the op's `other_arguments`, and keeps the value that it had when the op fired.
class GraphFunction {
public:
    explicit GraphFunction(const KernelContext& k);

    Element operator()(SessionServices& session, const Pass& pass, const Element& arguments) const;

private:
    const Node* m_node;
    Outputs m_arguments;
    Outputs m_results;
    std::vector<Feed> m_captured;
    Nodes m_seededOps;
};

/// Applies the op's function to each element of input 0.
Opener mapped(const KernelContext& k);
/// For a function without arguments that makes a dataset. As in TensorFlow, which copies the
/// dataset's nodes into that function, it does not wait for their control inputs.
DatasetPtr makeDataset(const KernelContext& k);

} // namespace flowstep::data
