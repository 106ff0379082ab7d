#include "engine/library/training/optimizer.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/core/grouping.h"
#include "engine/library/core/variables.h"
#include "engine/library/gradients/sparse_gradient.h"
#include "engine/library/math/elementwise.h"

#include <algorithm>

namespace flowstep::library {
namespace {

const Variable& createSlot(Builder& b, const Variable& owner, const std::string& suffix,
                           double value) {
    const NameScope scope(b, owner.name() + "/" + suffix);
    const ColocateWith beside(b, owner.handle.node);
    const Shape shape = owner.shape().toShape();
    const auto fill = [&]() -> Operand {
        if (value == 0 || value == 1)
            return (value == 0 ? zeros : ones)(b, shape, owner.dtype(), {});
        return b.filledConstant(Tensor::scalar(value).cast(owner.dtype()), shape);
    };
    return createVariable(b, {.makeInitialValue = fill,
                              .name = scope.name(),
                              .isTrainable = false,
                              .isShareable = true});
}

UpdateArguments createPowers(Builder& b, const UpdateRule& rule,
                             const std::vector<Update>& updates) {
    const auto nameOf = [](const Update& update) { return update.variable->handle.name(); };
    const ColocateWith beside(b, std::ranges::min(updates, {}, nameOf).variable->handle.node);
    UpdateArguments powers;
    for (const UpdateRule::Setting& setting : rule.settings)
        if (const std::string name = setting.argument + "_power"; setting.tracksPower)
            powers.emplace(
                name, createVariable(
                          b, {.initialValue = setting.value, .name = name, .isTrainable = false}));
    return powers;
}

const Node& applyOne(Builder& b, const std::string& formula, const Update& update,
                     const UpdateArguments& arguments) {
    const Variable& variable = *update.variable;
    const NameScope scope(b, "update_" + variable.name());
    const ColocateWith beside(b, variable.handle.node);
    if (!update.gradient.isSparse())
        return buildUpdate(b, formula, variable, update.gradient, arguments, {});
    if (formula == "GradientDescent") {
        const Output rate = cast(b, arguments.at("alpha"), variable.dtype());
        const Output step = mul(b, update.gradient.values, rate);
        return b.node("ScatterSub", {variable, update.gradient.indices, step});
    }
    const Gradient rows = withoutRepeats(b, update.gradient);
    if (formula != "Adam")
        return buildUpdate(b, formula, variable, rows, arguments, {});
    return buildAdamForRows(b, variable, rows, arguments,
                            {{"use_locking", false}, {"use_nesterov", false}},
                            [&](const Operand& slot, Output indices, Output values) {
                                return b.op("ScatterAdd", {slot, indices, values});
                            });
}

Nodes advancePowers(Builder& b, const UpdateRule& rule, const UpdateArguments& shared) {
    Nodes advances;
    for (const UpdateRule::Setting& setting : rule.settings) {
        if (!setting.tracksPower)
            continue;
        const Operand& power = shared.at(setting.argument + "_power");
        const ColocateWith beside(b, power.variable()->handle.node);
        const Output next = mul(b, power, shared.at(setting.argument));
        advances.push_back(&writeOp(b, "Assign", {power, next}, {{"use_locking", false}}));
    }
    return advances;
}

} // namespace

const Node& applyGradients(Builder& b, const UpdateRule& rule, const std::vector<Update>& updates,
                           const Name& name) {
    UpdateArguments shared = createPowers(b, rule, updates);
    std::vector<UpdateArguments> own(updates.size());
    for (std::size_t index = 0; index < updates.size(); ++index) {
        const OutsideControl outside(b);
        for (const UpdateRule::Slot& slot : rule.slots)
            own[index].emplace(slot.argument, createSlot(b, *updates[index].variable, rule.formula,
                                                         slot.initialValue));
    }
    const NameScope scope(b, name, rule.formula);
    for (const UpdateRule::Setting& setting : rule.settings)
        shared.emplace(setting.argument, b.tensor(setting.value, DType::Invalid, setting.name));
    Nodes ops;
    for (std::size_t index = 0; index < updates.size(); ++index) {
        own[index].insert(shared.begin(), shared.end());
        ops.push_back(&applyOne(b, rule.formula, updates[index], own[index]));
    }
    {
        const ControlDependencies after(b, ops);
        const Nodes advances = advancePowers(b, rule, shared);
        ops.insert(ops.end(), advances.begin(), advances.end());
    }
    const Node& step = group(b, ops, scope.name());
    b.graph().addToCollection(collection::trainOp, &step);
    return step;
}

} // namespace flowstep::library
