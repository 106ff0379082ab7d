#include "engine/library/gradients/gradients.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/slicing.h"
#include "engine/library/flow/imported_loops.h"
#include "engine/library/flow/tensor_array.h"
#include "engine/library/flow/while_loop.h"
#include "engine/library/gradients/backpropagation.h"
#include "engine/library/gradients/sparse_gradient.h"
#include "engine/ops/flow/gradient_source.h"

namespace flowstep::library {
namespace {

Gradient copyOfSeed(Builder& b, Output y, const Gradient& given, const std::string& name) {
    const DType dtype = given.values.dtype();
    const auto isReal = [](DType type) { return isFloating(type) || isInteger(type); };
    if (!(isReal(y.dtype()) && isReal(dtype)) && !(isComplex(y.dtype()) && isComplex(dtype)) &&
        y.dtype() != DType::Resource)
        fail(ErrorCode::Type, "'{}' is {}, so its grad_ys cannot be {}.", y.name(), y.dtype(),
             dtype);
    const auto copy = [&](Output part, const char* suffix) {
        return part ? b.op("Identity", {part}, {}, name + suffix) : part;
    };
    if (!given.isSparse())
        return copy(given.values, "");
    const Output indices = copy(given.indices, "_indices");
    return {copy(given.values, "_values"), indices, copy(given.denseShape, "_shape")};
}

Gradient seedFor(Builder& b, Output y, const Gradient& given, const std::string& name) {
    if (given)
        return copyOfSeed(b, y, given, name);
    if (isComplex(y.dtype()))
        fail(ErrorCode::Type, "'{}' is complex, so tf.gradients needs grad_ys for it.", y.name());
    const Output shape = shapeOf(b, y);
    return b.op("Fill", {shape, b.tensor(1, y.dtype(), name)});
}

void requireOfGraph(const Graph& graph, const Outputs& tensors) {
    for (const Output tensor : tensors)
        if (!tensor || tensor.node->graph != &graph)
            fail(ErrorCode::Value, "tf.gradients needs tensors that are all of one graph.");
}

} // namespace

Gradients gradients(Builder& b, const Outputs& ys, const Outputs& xs,
                    const GradientOptions& options, const Name& name) {
    requireOfGraph(b.graph(), ys);
    requireOfGraph(b.graph(), xs);
    if (!options.seeds.empty() && options.seeds.size() != ys.size())
        fail(ErrorCode::Value, "There are {} ys, but {} grad_ys.", ys.size(), options.seeds.size());
    adoptImportedLoops(b.graph());
    const NameScope scope(b, name, "gradients");
    const GradientSource source(b);
    Backpropagation pass(b, ys, xs, options);
    for (std::size_t index = 0; index < ys.size(); ++index)
        pass.add(ys[index],
                 seedFor(b, ys[index], options.seeds.empty() ? Gradient() : options.seeds[index],
                         "grad_ys_" + std::to_string(index)));
    pass.walkBack(ys, loopAround(b.context()));
    Gradients results;
    for (const Output x : xs) {
        const Gradient gradient = pass.total(x);
        const bool needsZeros = !gradient && options.fillsUnconnectedWithZeros;
        results.push_back(!needsZeros                    ? gradient
                          : x.dtype() == DType::Resource ? zerosOfUnknownShape(b, x)
                                                         : zerosLike(b, x));
    }
    return results;
}

Outputs hessians(Builder& b, const Outputs& ys, const Outputs& xs, const GradientOptions& options) {
    const auto denseSlope = [&](const Gradient& slope, Output x) {
        if (!slope)
            fail(ErrorCode::Value, "There is no second derivative for '{}'.", x.name());
        return toDense(b, slope);
    };
    const Gradients slopes = gradients(b, ys, xs, options);
    Outputs results;
    for (std::size_t index = 0; index < xs.size(); ++index) {
        const Output x = xs[index];
        const Output flat = b.op("Reshape", {denseSlope(slopes[index], x), Ints{-1}});
        const Operand value =
            x.dtype() == DType::Resource ? Operand(*b.graph().variableOf(originOf(x))) : Operand(x);
        const Output count = sizeOf(b, value);
        const Output zero = b.tensor(0);
        TensorArray rows(b, flat.dtype(), count);
        const auto test = [&](const Outputs& state) { return b.op("Less", {state[0], count}); };
        const auto body = [&](const Outputs& state) {
            const Output next = add(b, state[0], 1);
            const Gradients row =
                gradients(b, {itemOf(b, flat, state[0])}, {x}, {.overrides = options.overrides});
            return Outputs{
                next, rows.withFlow(state[1]).write(b, state[0], denseSlope(row[0], x)).flow()};
        };
        rows = rows.withFlow(whileLoop(b, test, body, {zero, rows.flow()})[1]);
        const Output shape = shapeOf(b, value);
        const Output stacked = rows.stack(b);
        results.push_back(b.op("Reshape", {stacked, concat(b, Outputs{shape, shape}, 0)}));
    }
    return results;
}

} // namespace flowstep::library
