#include "engine/values/value_keeper.h"

#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"
#include "engine/graph/variable_cell.h"
#include "engine/recording/structure.h"
#include "engine/runtime/session.h"
#include "engine/values/recomputable.h"
#include "engine/values/stored_attrs.h"

namespace flowstep {
namespace {

constexpr int lastingStretch = INT_MAX;
/// Reading more would take longer than computing them.
constexpr std::int64_t mostRecipesPerStretch = 30'000;

ValueRef valueRefOf(const Tensor& tensor) {
    if (isLarge(tensor))
        return {.dtype = tensor.dtype(), .shape = tensor.shape(), .id = tensor.buffer()->notes.id};
    // Only a variable's buffer can change while somebody else holds it.
    return {tensor.dtype(), tensor.shape(),
            tensor.buffer()->variableTag != 0 ? tensor.clone() : tensor};
}

/// For a variable, that is its value.
const Tensor& tensorIn(const Value& input) {
    const VariableCell* variable = variableIn(input);
    return variable != nullptr ? variable->value() : input.tensor;
}

} // namespace

void ValueKeeper::record(const Event& event) {
    if (std::holds_alternative<event::StepEnded>(event)) {
        countStep();
        reportThinning();
    } else if (const auto* ended = std::get_if<event::RunEnded>(&event)) {
        m_workOfOpenRuns.erase(ended->run);
    } else if (std::holds_alternative<event::FileLoaded>(event) ||
               std::holds_alternative<event::GraphOpening>(event)) {
        m_paths(event);
    }
    m_sink.record(event);
}

void ValueKeeper::reportThinning() {
    if (m_writer.hasNews())
        m_sink.record(m_writer.takeNews());
}

void ValueKeeper::nodeAdded(const Node& node) {
    NodeDefinition definition{.ref = {node.graph->id(), node.id},
                              .type = std::string(node.type()),
                              .colocation = node.colocation,
                              .listedCount = node.listedCount};
    bool hasSecret = false;
    for (const Attr& attr : node.attrs) {
        StoredAttr& stored =
            definition.attrs.emplace_back(storedAttrOf(attr, [&](const Tensor& tensor) {
                if (isLarge(tensor))
                    identifyForGood(tensor, false);
                const Tensor saved = isLarge(tensor) ? Tensor() : withoutSecrets(tensor);
                hasSecret = hasSecret || saved.hasValue();
                ValueRef ref = valueRefOf(tensor);
                if (saved.hasValue())
                    ref.elements = saved;
                return ref;
            }));
        for (std::string& text : stored.texts) {
            if (std::optional<std::string> saved = withoutSecrets(text)) {
                text = std::move(*saved);
                hasSecret = true;
            }
        }
    }
    m_writer.define(definition);
    std::vector<bool>& flags = grownTo(m_isRecomputable, node.graph->id());
    flags.resize(node.id + 1);
    flags[node.id] = !hasSecret && isRecomputable(*node.op) &&
                     node.graph->registry().find(node.type()) == node.op;
}

bool ValueKeeper::mayRecompute(const Node& node) const {
    const auto graph = static_cast<std::size_t>(node.graph->id());
    return graph < m_isRecomputable.size() && node.id < m_isRecomputable[graph].size() &&
           m_isRecomputable[graph][node.id];
}

void ValueKeeper::opFires(const Node& node, std::span<const Value> inputs,
                          std::span<const Value> outputs, Session& session, RunId run) {
    m_outputs = outputs;
    if (!mayRecompute(node))
        return;
    // The kernel may write over a large input. Small ones can wait until a recipe is needed.
    const bool hasLargeInput =
        std::ranges::any_of(inputs, [](const Value& input) { return isLarge(tensorIn(input)); });
    if (hasLargeInput) {
        grownTo(m_sessions, session.id()) = &session;
        beginStretchIfDue();
    }
    m_firing = {.node = &node, .run = run, .inputs = inputs};
    m_recipe.randomPosition.clear();
    if (node.role() == OpRole::Random) {
        const std::array position = session.randomStreamOf(node).position();
        m_recipe.randomPosition.assign(position.begin(), position.end());
    }
    if (hasLargeInput && noteInputs())
        m_firing.start = Clock::now();
}

/// Gives false, and forgets the firing, if an input could not be had again.
bool ValueKeeper::noteInputs() {
    m_recipe.inputs.clear();
    for (const Value& input : m_firing.inputs) {
        const Tensor& tensor = tensorIn(input);
        if (isLarge(tensor) && !isAvailable(tensor)) {
            const Clock::time_point start = Clock::now();
            store(tensor, Retention::Ordinary);
            m_storingTime += Clock::now() - start;
        }
        const bool isSecret = tensor.dtype() == DType::String &&
                              (isLarge(tensor) ? tensor.buffer()->notes.isPrivate
                                               : withoutSecrets(tensor).hasValue());
        if (isSecret || isHandle(tensor.dtype()) || !tensor.hasValue()) {
            m_firing = {};
            return false;
        }
        m_recipe.inputs.push_back(
            {valueRefOf(tensor), input.variable != nullptr      ? InputKind::Reference
                                 : variableIn(input) != nullptr ? InputKind::Resource
                                                                : InputKind::Plain});
    }
    return m_firing.hasNotedInputs = true;
}

/// Whether the recipes of this stretch can use it without storing it.
bool ValueKeeper::isAvailable(const Tensor& tensor) const {
    const ContentNotes& notes = tensor.buffer()->notes;
    return notes.stretch >= (notes.isStored ? m_generationStart : m_stretch);
}

void ValueKeeper::itemsTaken(std::span<const QueueItem> items) {
    if (items.size() > 1)
        m_batch.assign(items.begin(), items.end());
}

void ValueKeeper::opDone() {
    m_batch.clear();
    if (m_firing.node == nullptr)
        return;
    if (!m_recipe.results.empty()) {
        if (m_firing.start) {
            const Clock::duration work = Clock::now() - *m_firing.start;
            m_work += work;
            m_workOfOpenRuns[m_firing.run] += work;
        }
        m_recipe.node = {m_firing.node->graph->id(), m_firing.node->id};
        m_writer.add(m_recipe);
        m_recipe.results.clear();
        ++m_recipeCount;
    }
    m_recipe.inputs.clear();
    m_firing.node = nullptr;
}

void ValueKeeper::identify(const Tensor& tensor) {
    if (tensor.buffer()->notes.id != 0 || identifyAsBatch(tensor))
        return;
    // A string may be edited before it is saved, so none is computed again.
    const std::optional<int> place = m_firing.node != nullptr && tensor.dtype() != DType::String
                                         ? placeAmongResults(tensor)
                                         : std::nullopt;
    const bool isUntimed = !m_firing.hasNotedInputs;
    if (place && (m_firing.hasNotedInputs || noteInputs())) {
        addResult(tensor, *place, m_recipe);
        if (isUntimed) // About what it takes to draw a random number.
            m_work += tensor.size() * std::chrono::nanoseconds(5);
        return;
    }
    if (m_firing.node == nullptr)
        beginStretchIfDue();
    store(tensor, Retention::Ordinary);
}

void ValueKeeper::addResult(const Tensor& tensor, int place, Recipe& recipe) {
    ContentNotes& notes = tensor.buffer()->notes;
    notes.id = ++m_lastId;
    notes.stretch = m_stretch;
    recipe.results.push_back({notes.id, place});
}

/// The items of a batch have mostly been computed a moment ago, and so need not be stored either.
bool ValueKeeper::identifyAsBatch(const Tensor& tensor) {
    if (m_batch.empty() || tensor.dtype() == DType::String || tensor.rank() == 0 ||
        tensor.dim(0) != std::ssize(m_batch))
        return false;
    const auto component = static_cast<std::size_t>(
        std::ranges::find(m_outputs, tensor.buffer(),
                          [](const Value& output) { return output.tensor.buffer(); }) -
        m_outputs.begin());
    const Shape rowShape = tensor.shape().from(1);
    if (!std::ranges::all_of(m_batch, [&](const QueueItem& item) {
            return component < item.size() && isLarge(item[component]) &&
                   item[component].shape() == rowShape;
        }))
        return false;
    Recipe recipe;
    for (const QueueItem& item : m_batch) {
        if (!isAvailable(item[component]))
            store(item[component], Retention::Ordinary);
        recipe.inputs.push_back({valueRefOf(item[component])});
    }
    addResult(tensor, 0, recipe);
    m_writer.add(recipe);
    ++m_recipeCount;
    return true;
}

std::optional<int> ValueKeeper::placeAmongResults(const Tensor& tensor) const {
    const int outputCount = static_cast<int>(m_outputs.size());
    for (int index = 0; index < outputCount; ++index)
        if (m_outputs[index].tensor.buffer() == tensor.buffer())
            return index;
    // A variable that was written must have been noted as it was before.
    for (int index = 0; index < std::ssize(m_firing.inputs) && m_firing.hasNotedInputs; ++index)
        if (const VariableCell* variable = variableIn(m_firing.inputs[index]);
            variable != nullptr && variable->value().buffer() == tensor.buffer())
            return outputCount + index;
    return std::nullopt;
}

ValueId ValueKeeper::identifyForGood(const Tensor& tensor, bool isRepeated) {
    // The repeated form is another value than the elements that it is made of.
    const Tensor kept = isRepeated ? tensor.clone() : tensor;
    const ContentNotes& notes = kept.buffer()->notes;
    if (notes.stretch != lastingStretch)
        store(kept, m_writer.hasLastingRoom(kept) ? Retention::Lasting : Retention::Ordinary,
              isRepeated);
    return notes.id;
}

void ValueKeeper::beginStretchIfDue() {
    // However large the model, storing it again takes a twentieth of the time at most.
    const Clock::duration due =
        std::max<Clock::duration>(m_options.stretchWork, 20 * m_storingTime);
    // In the middle of a run, all its activations would have to be stored.
    const auto isBetweenRuns = [&] {
        return std::ranges::all_of(m_workOfOpenRuns,
                                   [&](const auto& run) { return run.second <= due / 1000; });
    };
    const bool isDue =
        m_work >= 2 * due || m_recipeCount >= 2 * mostRecipesPerStretch ||
        ((m_work >= due || m_recipeCount >= mostRecipesPerStretch) && isBetweenRuns());
    const bool endsGeneration = m_writer.isGenerationFull() || (isDue && m_writer.hasLost());
    if (!isDue && !endsGeneration)
        return;
    ++m_stretch;
    m_recipeCount = 0;
    m_work = m_storingTime = {};
    if (!endsGeneration)
        return;
    const Clock::time_point start = Clock::now();
    m_writer.beginGeneration(m_step);
    m_generationStart = m_stretch;
    storeVariables();
    m_storingTime = Clock::now() - start;
}

void ValueKeeper::storeVariables() {
    for (const Session* session : m_sessions)
        for (const Tensor& value :
             session != nullptr ? session->variableValues() : std::vector<Tensor>())
            if (const ContentNotes& notes = value.buffer()->notes;
                notes.id != 0 && notes.stretch < m_stretch)
                store(value, Retention::Snapshot);
}

void ValueKeeper::store(const Tensor& tensor, Retention retention, bool isRepeated) {
    ContentNotes& notes = tensor.buffer()->notes;
    if (notes.id == 0)
        notes.id = ++m_lastId;
    Tensor saved = withoutSecrets(tensor);
    notes.isPrivate = saved.hasValue();
    if (notes.isPrivate) {
        saved.buffer()->notes.isPrivate = true;
        const Tensor masked =
            withTextsEdited(tensor, std::bind_front(&PasswordMask::masked, &passwords));
        if (m_options.keepsPrivate)
            m_writer.store({.id = notes.id,
                            .elements = masked.hasValue() ? masked : tensor,
                            .isRepeated = isRepeated},
                           retention, true);
    }
    const bool isKept = m_writer.store(
        {.id = notes.id, .elements = notes.isPrivate ? saved : tensor, .isRepeated = isRepeated},
        retention);
    notes.isStored = true;
    notes.stretch = isKept && retention == Retention::Lasting ? lastingStretch : m_stretch;
}

/// Gives nothing for a text that may be saved as it is.
std::optional<std::string> ValueKeeper::withoutSecrets(std::string_view text) {
    const std::optional<std::string> masked = passwords.masked(text);
    const std::optional<std::string> hidden = m_paths.hidden(masked ? *masked : text);
    return hidden ? hidden : masked;
}

/// Gives no value for a tensor that may be saved as it is.
Tensor ValueKeeper::withoutSecrets(const Tensor& tensor) {
    if (tensor.dtype() != DType::String)
        return {};
    return withTextsEdited(tensor, [this](std::string_view text) { return withoutSecrets(text); });
}

} // namespace flowstep
