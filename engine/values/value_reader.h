#pragma once

#include "engine/protocol/reply.h"
#include "engine/values/recipe_runner.h"
#include "engine/values/value_index.h"

#include <deque>

namespace flowstep {

/// Gives any tensor of a recording whole: it reads what was stored, and computes the rest again. It
/// needs no Python, and touches no file but that one.
class ValueReader {
public:
    /// The blocks start at `offset`.
    ValueReader(std::shared_ptr<const BlockFile> file, std::int64_t offset,
                const OpRegistry& registry)
        : m_index(std::move(file), offset), m_registry(registry) {}

    /// A result that does not match the summary is not given.
    reply::ValueSent read(const ValueSummary& wanted);

    /// Null if the file has none.
    const NodeDefinition* definitionOf(NodeRef ref);
    /// Fails with NotFound if a tensor among them is gone.
    Attrs attrsOf(const NodeDefinition& node);

private:
    /// Computes with values that are dropped as soon as their last user has run.
    struct Work {
        std::map<ValueId, ValueIndex::Entry> recipes; ///< By their first results, and so in order.
        std::unordered_map<ValueId, int> usesLeft;
        std::unordered_map<ValueId, Tensor> values;
    };

    // These throw NotFound for a value that is gone.
    Tensor compute(const ValueRef& wanted);
    Work plan(ValueId wanted);
    void follow(const ValueIndex::Entry& entry, Work& work, bool isWorthKeeping);
    Tensor take(const ValueRef& ref, Work& work);
    Tensor readStored(const ValueRef& ref);

    RecipeRunner& runnerFor(const Recipe& recipe);
    void remember(ValueId id, const Tensor& value);

    ValueIndex m_index;
    const OpRegistry& m_registry;
    std::map<NodeRef, std::unique_ptr<RecipeRunner>> m_runners;
    std::unordered_map<ValueId, Tensor> m_cache;
    std::deque<ValueId> m_cacheOrder; ///< Oldest first.
    std::size_t m_cacheBytes = 0;
};

} // namespace flowstep
