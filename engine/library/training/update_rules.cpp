#include "engine/library/training/update_rules.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"
#include "engine/library/array/selecting.h"
#include "engine/library/core/grouping.h"
#include "engine/library/core/variables.h"
#include "engine/library/math/elementwise.h"

namespace flowstep::library {
namespace {

const Operand& argumentNamed(const UpdateArguments& arguments, const std::string& name) {
    const auto found = arguments.find(name);
    if (found == arguments.end())
        fail(ErrorCode::Value,
             "The update has no '{}'. An optimizer's _create_slots and _prepare must run first.",
             name);
    return found->second;
}

/// A resource variable of the right dtype is not read until it is used.
Operand settingFor(Builder& b, const Variable& variable, const Operand& setting) {
    const Variable* holder = setting.variable();
    if (holder != nullptr && holder->isResource() && holder->dtype() == variable.dtype())
        return setting;
    return cast(b, setting, variable.dtype());
}

/// Multiplies all of a slot by `decay`, and gives the op that does.
const Node* fade(Builder& b, const Operand& slot, const Operand& decay, const Attrs& locking) {
    const Output faded = mul(b, b.tensor(slot), decay);
    const Node& op = writeOp(b, "Assign", {slot, faded}, locking);
    valueAfter(b, op, slot);
    return &op;
}

} // namespace

const Node& buildUpdate(Builder& b, const std::string& formula, const Variable& variable,
                        const Gradient& gradient, const UpdateArguments& arguments,
                        const Attrs& attrs) {
    const OpType& op =
        b.graph().registry().at(fmt::format("{}{}Apply{}", variable.isResource() ? "Resource" : "",
                                            gradient.isSparse() ? "Sparse" : "", formula));
    Operands inputs;
    for (const ArgumentSpec& input : op.inputs) {
        if (input.name == "var")
            inputs.emplace_back(variable);
        else if (input.name == "grad" || input.name == "delta")
            inputs.emplace_back(gradient.values);
        else if (input.name == "indices")
            inputs.emplace_back(gradient.indices);
        else if (input.isRef || input.dtype == DType::Resource)
            inputs.push_back(argumentNamed(arguments, input.name));
        else
            inputs.push_back(settingFor(b, variable, argumentNamed(arguments, input.name)));
    }
    return b.node(op.type, inputs, attrs);
}

const Node& buildAdamForRows(Builder& b, const Variable& variable, const Gradient& rows,
                             const UpdateArguments& arguments, const Attrs& attrs,
                             const RowAdder& addToRows) {
    UpdateArguments given;
    for (const char* name : {"m", "v"})
        given.emplace(name, argumentNamed(arguments, name));
    for (const char* name : {"beta1_power", "beta2_power", "lr", "beta1", "beta2", "epsilon"})
        given.emplace(name, settingFor(b, variable, argumentNamed(arguments, name)));
    const bool looksAhead = attrs.get<bool>("use_nesterov");
    const Attrs locking{{"use_locking", attrs.get<bool>("use_locking")}};
    const auto restOf = [&](const char* name) { return sub(b, 1, b.tensor(given.at(name))); };

    const Output raisedRate = mul(b, given.at("lr"), b.op("Sqrt", {restOf("beta2_power")}));
    const Output rate = truediv(b, raisedRate, restOf("beta1_power"));

    const Output news = mul(b, rows.values, restOf("beta1"));
    Output direction;
    {
        const ControlDependencies after(b, {fade(b, given.at("m"), given.at("beta1"), locking)});
        direction = addToRows(given.at("m"), rows.indices, news);
        if (looksAhead)
            direction = add(b, news, mul(b, given.at("beta1"), gather(b, direction, rows.indices)));
    }
    const Output squares = mul(b, rows.values, rows.values);
    const Output squaredNews = mul(b, squares, restOf("beta2"));
    Output meanSquares;
    {
        const ControlDependencies after(b, {fade(b, given.at("v"), given.at("beta2"), locking)});
        meanSquares = addToRows(given.at("v"), rows.indices, squaredNews);
    }

    const Output size =
        b.op("Sqrt", {looksAhead ? gather(b, meanSquares, rows.indices) : meanSquares});
    const Output stride = mul(b, looksAhead ? neg(b, rate) : rate, direction);
    const Output step = truediv(b, stride, add(b, size, given.at("epsilon")));
    const Node* move = looksAhead ? addToRows(variable, rows.indices, step).node
                                  : &writeOp(b, "AssignSub", {variable, step}, locking);
    if (!looksAhead)
        valueAfter(b, *move, variable);
    return group(b, {move, direction.node, meanSquares.node});
}

} // namespace flowstep::library
