#include "engine/values/value_reader.h"

#include "engine/graph/repeated_constant.h"
#include "engine/protocol/wire_bytes.h"
#include "engine/values/stored_attrs.h"

namespace flowstep {
namespace {

constexpr std::size_t mostCacheBytes = 128 << 20;
/// The user's next question is likely to be about the same iteration.
constexpr std::size_t lastRecipesKept = 200;

[[noreturn]] void failAsGone() {
    fail(ErrorCode::NotFound, "The value is no longer in the store.");
}

} // namespace

reply::ValueSent ValueReader::read(const ValueSummary& wanted) {
    reply::ValueSent answer{wanted.id};
    if (wanted.id == 0) {
        answer.elements = wanted.whole();
        answer.lack = ValueLack::NotRecorded;
        return answer;
    }
    try {
        const ValueRef ref{.dtype = wanted.dtype, .shape = wanted.shape, .id = wanted.id};
        m_index.refresh();
        Tensor value;
        try {
            value = compute(ref);
        } catch (const Error&) {
            // The writer may have dropped the copy that was found, and there may be another.
            m_index.rebuild();
            value = compute(ref);
        }
        if (wanted.statistics != nullptr &&
            statisticsOf(value).checksum != wanted.statistics->checksum)
            answer.lack = ValueLack::Differs;
        else
            answer.elements = value;
    } catch (const std::exception& error) {
        const auto* known = dynamic_cast<const Error*>(&error);
        if (known == nullptr || known->code() != ErrorCode::NotFound)
            answer = {.id = wanted.id, .lack = ValueLack::Failed, .detail = error.what()};
    }
    return answer;
}

const NodeDefinition* ValueReader::definitionOf(NodeRef ref) {
    m_index.refresh();
    return m_index.definitionOf(ref);
}

Attrs ValueReader::attrsOf(const NodeDefinition& node) {
    return flowstep::attrsOf(node, [this](const ValueRef& ref) {
        return ref.id == 0 ? ref.elements.reshaped(ref.shape) : readStored(ref);
    });
}

Tensor ValueReader::compute(const ValueRef& wanted) {
    Work work = plan(wanted.id);
    std::size_t left = work.recipes.size();
    for (const auto& [first, entry] : work.recipes)
        follow(entry, work, --left < lastRecipesKept);
    Tensor value = take(wanted, work);
    remember(wanted.id, value);
    return value;
}

/// Finds the recipes that lead from what is stored or cached to the value.
ValueReader::Work ValueReader::plan(ValueId wanted) {
    Work work;
    for (std::vector<ValueId> pending{wanted}; !pending.empty();) {
        const ValueId id = pending.back();
        pending.pop_back();
        if (++work.usesLeft[id] > 1)
            continue;
        if (const auto cached = m_cache.find(id); cached != m_cache.end()) {
            work.values.insert(*cached);
            continue;
        }
        const ValueIndex::Entry entry = m_index.find(id);
        if (entry.stored != nullptr || entry.tensorBlock)
            continue;
        if (entry.recipe == nullptr)
            failAsGone();
        if (work.recipes.emplace(entry.recipe->results.front().id, entry).second)
            for (const RecipeInput& input : entry.recipe->inputs)
                if (input.value.id != 0)
                    pending.push_back(input.value.id);
    }
    return work;
}

void ValueReader::follow(const ValueIndex::Entry& entry, Work& work, bool isWorthKeeping) {
    const Recipe& recipe = *entry.recipe;
    std::vector<Tensor> inputs;
    inputs.reserve(recipe.inputs.size());
    for (const RecipeInput& input : recipe.inputs)
        inputs.push_back(take(input.value, work));
    const bool isBatch = recipe.node.node == noId;
    wire::requireWellFormed(!isBatch || (!inputs.empty() && recipe.results.size() == 1));
    const std::vector<Tensor> results =
        isBatch ? std::vector{stackRows(inputs, inputs[0].dtype(), inputs[0].shape())}
                : runnerFor(recipe).run(recipe, std::move(inputs));
    // With the variables of each iteration at hand, a step back costs one iteration.
    const bool isUpdate = std::ranges::any_of(
        recipe.inputs, [](const RecipeInput& input) { return input.kind != InputKind::Plain; });
    for (std::size_t index = 0; index < results.size(); ++index) {
        const ValueId id = recipe.results[index].id;
        if (work.usesLeft.contains(id))
            work.values[id] = results[index];
        if (isWorthKeeping || isUpdate)
            remember(id, results[index]);
    }
}

Tensor ValueReader::take(const ValueRef& ref, Work& work) {
    if (ref.id == 0)
        return ref.elements.reshaped(ref.shape);
    Tensor& held = work.values[ref.id];
    if (!held.hasValue())
        held = readStored(ref);
    wire::requireWellFormed(held.dtype() == ref.dtype);
    Tensor value = held.reshaped(ref.shape);
    if (--work.usesLeft[ref.id] == 0)
        work.values.erase(ref.id);
    return value;
}

Tensor ValueReader::readStored(const ValueRef& ref) {
    // The value that it is the same as may have been stored again since, as the same as a third.
    constexpr int mostLinks = 1000;
    ValueId id = ref.id;
    for (int links = 0; links < mostLinks; ++links) {
        const ValueIndex::Entry entry = m_index.find(id);
        if (entry.stored != nullptr && entry.stored->sameAs != 0) {
            id = entry.stored->sameAs;
            continue;
        }
        const Tensor value = entry.tensorBlock
                                 ? m_index.readTensor(*entry.tensorBlock, ref.dtype, ref.shape)
                             : entry.stored != nullptr ? entry.stored->elements
                                                       : Tensor();
        if (!value.hasValue())
            break;
        const bool isRepeated = entry.stored != nullptr && entry.stored->isRepeated;
        return isRepeated ? repeatedTo(value, ref.shape) : value.reshaped(ref.shape);
    }
    failAsGone();
}

RecipeRunner& ValueReader::runnerFor(const Recipe& recipe) {
    std::unique_ptr<RecipeRunner>& runner = m_runners[recipe.node];
    if (runner == nullptr || !runner->suits(recipe)) {
        const NodeDefinition* node = m_index.definitionOf(recipe.node);
        if (node == nullptr)
            failAsGone();
        runner = std::make_unique<RecipeRunner>(m_registry, node->type, attrsOf(*node), recipe);
    }
    return *runner;
}

void ValueReader::remember(ValueId id, const Tensor& value) {
    // Strings are only ever read, which is quick.
    if (value.dtype() == DType::String || value.bytes().size() > mostCacheBytes / 2 ||
        !m_cache.emplace(id, value).second)
        return;
    constexpr std::size_t overheadBytes = 256;
    m_cacheOrder.push_back(id);
    m_cacheBytes += value.bytes().size() + overheadBytes;
    for (; m_cacheBytes > mostCacheBytes; m_cacheOrder.pop_front())
        m_cacheBytes -=
            m_cache.extract(m_cacheOrder.front()).mapped().bytes().size() + overheadBytes;
}

} // namespace flowstep
