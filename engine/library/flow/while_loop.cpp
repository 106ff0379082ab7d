#include "engine/library/flow/while_loop.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/flow/loop.h"

namespace flowstep::library {
namespace {

bool keepsTo(const PartialShape& shape, const PartialShape& invariant) {
    return shape.relaxed(invariant) == invariant;
}

Shapes invariantsFor(const Outputs& initial,
                     const std::vector<std::optional<PartialShape>>& given) {
    if (!given.empty() && given.size() != initial.size())
        fail(ErrorCode::Value, "The loop has {} variable(s), but {} shape invariant(s).",
             initial.size(), given.size());
    Shapes invariants;
    for (std::size_t index = 0; index < initial.size(); ++index) {
        const Output value = initial[index];
        invariants.push_back(given.empty() ? value.shape() : given[index].value_or(value.shape()));
        if (!keepsTo(value.shape(), invariants.back()))
            fail(ErrorCode::Value, "'{}' has shape {}, which does not keep to its invariant {}.",
                 value.name(), value.shape(), invariants.back());
    }
    return invariants;
}

void checkNextValue(const LoopVariable& variable, Output next) {
    const Output initial = variable.initial();
    if (next.dtype() != initial.dtype())
        fail(ErrorCode::Type, "Loop variable '{}' starts as {}, but the body turns it into {}.",
             initial.name(), initial.dtype(), next.dtype());
    if (!keepsTo(next.shape(), variable.merge.shape()))
        fail(ErrorCode::Value,
             "Loop variable '{}' starts with shape {}, but the body gives it shape {}. To let it "
             "vary, pass shape_invariants with None for the sizes that change.",
             initial.name(), variable.merge.shape(), next.shape());
}

Outputs buildLoop(Builder& b, Loop& loop, const LoopTest& test, const LoopBody& body,
                  const Outputs& initial, const Shapes& invariants) {
    std::vector<LoopVariable*> variables;
    for (std::size_t index = 0; index < initial.size(); ++index)
        variables.push_back(&loop.enter(b, initial[index], invariants[index]));
    const InContext inside(b, &loop);
    Outputs values;
    for (LoopVariable* variable : variables) {
        loop.merge(b, *variable);
        values.push_back(variable->merge);
    }
    loop.setTest(b, b.tensor(test(values)));
    for (LoopVariable* variable : variables) {
        const ColocateWith together(b, variable->merge.node, true);
        loop.gate(b, *variable);
    }
    for (std::size_t index = 0; index < variables.size(); ++index)
        values[index] = wiredNode(b, &loop, "Identity", {variables[index]->current()}).output();
    loop.setPivot(values[0]);

    values = body(values);
    if (values.size() != variables.size())
        fail(ErrorCode::Value, "The body of the loop must give one value for each loop variable.");
    for (std::size_t index = 0; index < variables.size(); ++index) {
        checkNextValue(*variables[index], values[index]);
        loop.carryOver(b, *variables[index], values[index]);
    }
    for (std::size_t index = 0; index < variables.size(); ++index)
        values[index] = loop.exit(b, *variables[index]);
    return values;
}

Outputs withoutFirst(const Outputs& values) {
    return {values.begin() + 1, values.end()};
}

/// Puts a counter before the other variables.
Outputs buildLimitedLoop(Builder& b, Loop& loop, const LoopTest& test, const LoopBody& body,
                         Outputs initial, Shapes invariants, Output zero, Output limit) {
    initial.insert(initial.begin(), zero);
    invariants.insert(invariants.begin(), zero.shape());
    const auto limitedTest = [&](const Outputs& values) {
        const Output isBelowLimit = b.op("Less", {values[0], limit});
        return b.op("LogicalAnd", {isBelowLimit, test(withoutFirst(values))});
    };
    const auto countingBody = [&](const Outputs& values) {
        const Output count = add(b, values[0], 1);
        Outputs next = body(withoutFirst(values));
        next.insert(next.begin(), count);
        return next;
    };
    return withoutFirst(buildLoop(b, loop, limitedTest, countingBody, initial, invariants));
}

} // namespace

Outputs whileLoop(Builder& b, const LoopTest& test, const LoopBody& body, const Operands& initial,
                  const LoopOptions& options, const Name& name) {
    if (initial.empty())
        fail(ErrorCode::Value, "A while loop needs at least one loop variable.");
    if (options.parallelIterations < 1)
        fail(ErrorCode::Type, "parallel_iterations must be a positive integer.");
    const NameScope scope(b, name, "while");
    Output limit;
    Output zero;
    if (options.maximumIterations) {
        limit = b.tensor(*options.maximumIterations, DType::Invalid, "maximum_iterations");
        if (limit.shape().rank() != 0)
            fail(ErrorCode::Value, "maximum_iterations must be a scalar, not of shape {}.",
                 limit.shape());
        zero = b.tensor(0, limit.dtype(), "iteration_counter");
    }
    Outputs values;
    for (const Operand& value : initial)
        values.push_back(b.tensor(value));
    const Shapes invariants = invariantsFor(values, options.shapeInvariants);
    auto& loop = makeContext<Loop>(
        b.graph(), b.context(), b.graph().uniqueName(scope.name() + "while_context"),
        LoopSettings{options.parallelIterations, options.allowsGradients, limit});
    return limit ? buildLimitedLoop(b, loop, test, body, values, invariants, zero, limit)
                 : buildLoop(b, loop, test, body, values, invariants);
}

} // namespace flowstep::library
