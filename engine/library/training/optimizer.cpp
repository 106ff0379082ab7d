#include "engine/library/training/optimizer.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"
#include "engine/library/array/generators.h"
#include "engine/library/core/grouping.h"
#include "engine/library/core/variables.h"
#include "engine/library/gradients/sparse_gradient.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/training/slots.h"

#include <algorithm>

namespace flowstep::library {
namespace {

void keepThoseWithGradients(std::vector<Update>& updates) {
    if (updates.empty())
        fail(ErrorCode::Value, "There are no variables to optimize.");
    const std::string example = updates[0].variable->name();
    std::erase_if(updates, [](const Update& update) { return !update.gradient; });
    if (updates.empty())
        fail(ErrorCode::Value,
             "No gradients reach any variable, such as '{}'. The loss must depend on them through "
             "ops that can be differentiated.",
             example);
}

const Node& descendRows(Builder& b, const Update& update, Output rate) {
    const Variable& variable = *update.variable;
    const Output step = mul(b, update.gradient.values, cast(b, rate, variable.dtype()));
    return b.node(variable.isResource() ? "ResourceScatterSub" : "ScatterSub",
                  {variable, update.gradient.indices, step});
}

Output asWholeOf(Builder& b, const Variable& variable, Gradient rows) {
    if (!rows.denseShape)
        rows.denseShape = shapeOf(b, variable);
    return toDense(b, rows);
}

} // namespace

const Node& Optimizer::applyGradients(Builder& b, std::vector<Update> updates,
                                      const Variable* globalStep, const Name& name) {
    keepThoseWithGradients(updates);
    createState(b, updates);
    const NameScope scope(b, name, m_name);
    Arguments settings;
    for (const UpdateRule::Setting& setting : m_rule.settings)
        settings[setting.argument] = b.tensor(setting.value, DType::Invalid, setting.name);
    Nodes ops;
    for (const Update& update : updates)
        ops.push_back(&applyOne(b, update, settings));
    for (const Node* advance : advancePowers(b, ops, settings))
        ops.push_back(advance);
    return finishStep(b, ops, globalStep, scope.name());
}

void Optimizer::createState(Builder& b, const std::vector<Update>& updates) {
    const OutsideControl outside(b);
    const auto nameOf = [](const Update& update) { return update.variable->name(); };
    const bool isResource = std::ranges::min(updates, {}, nameOf).variable->isResource();
    for (const UpdateRule::Setting& setting : m_rule.settings) {
        const std::string power = setting.argument + "_power";
        if (setting.tracksPower && !m_powers.contains(power))
            m_powers[power] = &createVariable(b, {.initialValue = setting.value,
                                                  .name = power,
                                                  .isTrainable = false,
                                                  .isResource = isResource});
    }
    for (const Update& update : updates) {
        const Output owner = update.variable->handle;
        if (m_slots.contains(owner))
            continue;
        Variables slots;
        for (const UpdateRule::Slot& slot : m_rule.slots)
            slots.push_back(&createFilledSlot(b, owner, m_name, slot.initialValue));
        m_slots[owner] = std::move(slots);
    }
}

const Node& Optimizer::applyOne(Builder& b, const Update& update, const Arguments& settings) const {
    const NameScope scope(b, "update_" + update.variable->name());
    const auto typeOf = [&](std::string_view form) {
        return fmt::format("{}{}Apply{}", update.variable->isResource() ? "Resource" : "", form,
                           m_rule.formula);
    };
    Update ready = update;
    if (update.gradient.isSparse()) {
        if (m_rule.formula == "GradientDescent")
            return descendRows(b, update, settings.at("alpha"));
        // Adam has no sparse op, since its averages fade in every row at every step.
        if (b.graph().registry().find(typeOf("Sparse")) != nullptr)
            ready.gradient = withoutRepeats(b, update.gradient);
        else
            ready.gradient = asWholeOf(b, *update.variable, update.gradient);
    }
    const OpType& op = b.graph().registry().at(typeOf(ready.gradient.isSparse() ? "Sparse" : ""));
    Operands inputs;
    for (const ArgumentSpec& argument : op.inputs)
        inputs.push_back(inputFor(b, argument.name, ready, settings));
    return b.node(op.type, inputs, m_rule.attrs);
}

Operand Optimizer::inputFor(Builder& b, const std::string& argument, const Update& update,
                            const Arguments& settings) const {
    const Variable& variable = *update.variable;
    if (argument == "var")
        return variable;
    if (argument == "indices")
        return update.gradient.indices;
    for (std::size_t index = 0; index < m_rule.slots.size(); ++index)
        if (m_rule.slots[index].argument == argument)
            return *m_slots.at(variable.handle)[index];
    if (const auto power = m_powers.find(argument); power != m_powers.end())
        return cast(b, *power->second, variable.dtype());
    if (const auto setting = settings.find(argument); setting != settings.end())
        return cast(b, setting->second, variable.dtype());
    return update.gradient.values;
}

Nodes Optimizer::advancePowers(Builder& b, const Nodes& updates, const Arguments& settings) const {
    const ControlDependencies after(b, updates);
    Nodes advances;
    for (const auto& [argument, base] : settings)
        if (const auto power = m_powers.find(argument + "_power"); power != m_powers.end())
            advances.push_back(assign(b, *power->second, mul(b, *power->second, base)).op);
    return advances;
}

const Variable* Optimizer::slot(const Variable& variable, const std::string& name) const {
    const auto owned = m_slots.find(variable.handle);
    const auto named = std::ranges::find(m_rule.slots, name, &UpdateRule::Slot::name);
    if (owned == m_slots.end() || named == m_rule.slots.end())
        return nullptr;
    return owned->second[named - m_rule.slots.begin()];
}

Strings Optimizer::slotNames() const {
    Strings names;
    if (!m_slots.empty())
        for (const UpdateRule::Slot& slot : m_rule.slots)
            names.push_back(slot.name);
    std::ranges::sort(names);
    return names;
}

Variables Optimizer::variables() const {
    Variables all;
    for (const auto& [argument, power] : m_powers)
        all.push_back(power);
    for (const auto& [owner, slots] : m_slots)
        all.insert(all.end(), slots.begin(), slots.end());
    std::ranges::sort(all, {}, [](const Variable* variable) { return variable->handle.name(); });
    return all;
}

const Node& finishStep(Builder& b, const Nodes& updates, const Variable* globalStep,
                       const std::string& scopeName) {
    const Node* step = &group(b, updates, globalStep != nullptr ? "update" : scopeName);
    if (globalStep != nullptr) {
        const ControlDependencies after(b, {step});
        step = globalStep->isResource()
                   ? &b.node("AssignAddVariableOp", {*globalStep, b.tensor(1, globalStep->dtype())},
                             {}, scopeName)
                   : assignAdd(b, *globalStep, 1, scopeName).op;
    }
    b.graph().addToCollection(collection::trainOp, step);
    return *step;
}

} // namespace flowstep::library
