#pragma once

#include "engine/graph/detached_services.h"
#include "engine/graph/graph.h"
#include "engine/values/parcel.h"

namespace flowstep {

/// Fires one node by itself, with no session, as its recipes say.
class RecipeRunner final : DetachedServices {
public:
    /// Fails on an op that may not be computed again, and on attributes that do not suit it.
    RecipeRunner(const OpRegistry& registry, const std::string& type, Attrs attrs,
                 const Recipe& recipe);

    /// Whether its inputs are of the kinds and shapes that the node was built for.
    bool suits(const Recipe& recipe) const;

    /// Gives the values at the recipe's places. It writes to no input that anything else holds.
    std::vector<Tensor> run(const Recipe& recipe, std::vector<Tensor> inputs);

private:
    std::shared_ptr<Resource>& ownResource() override { return m_resource; }
    Philox& randomStream() override { return m_random; }

    Graph m_graph; ///< The node, and one for each of its inputs.
    std::vector<RecipeInput> m_inputs;
    const Node* m_node = nullptr;
    std::shared_ptr<Resource> m_resource;
    Philox m_random{0, 0};
};

} // namespace flowstep
