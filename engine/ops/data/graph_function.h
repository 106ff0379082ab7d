#pragma once

#include "engine/ops/data/dataset.h"

namespace flowstep::data {

/// The function of a dataset op. Its nodes lie in the same graph, below the op's own name, and the
/// attributes `arguments` and `results` name its tensors from there. What it uses of the outer
/// graph is the op's `other_arguments`, and keeps the value that it had when the op fired.
class GraphFunction {
public:
    explicit GraphFunction(const KernelContext& k);

    Element operator()(SessionServices& session, const Element& arguments) const;
    /// For a function that has one result.
    Tensor single(SessionServices& session, const Element& arguments) const;

private:
    const Node* m_node;
    Outputs m_arguments;
    Outputs m_results;
    std::vector<Feed> m_captured;
};

} // namespace flowstep::data
