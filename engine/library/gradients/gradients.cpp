#include "engine/library/gradients/gradients.h"

#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/joining.h"
#include "engine/library/array/slicing.h"
#include "engine/library/flow/functional.h"
#include "engine/library/gradients/backpropagation.h"
#include "engine/library/gradients/sparse_gradient.h"
#include "engine/ops/flow/gradient_source.h"

namespace flowstep::library {
namespace {

Gradient seedFor(Builder& b, Output y, const Gradient& given, const std::string& name) {
    if (given.isSparse())
        return given;
    if (given)
        return b.op("Identity", {given.values}, {}, name);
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
        results.push_back(needsZeros ? zeroGradient(b, x) : gradient);
    }
    return results;
}

Outputs hessians(Builder& b, const Outputs& ys, const Outputs& xs, const Name& name) {
    const Name scopeName = name.value_or("hessians");
    const Gradients slopes = gradients(b, ys, xs, {}, scopeName);
    Outputs results;
    for (std::size_t index = 0; index < xs.size(); ++index) {
        if (!slopes[index])
            fail(ErrorCode::Value, "The ys do not depend on '{}'.", xs[index].name());
        const Output slope = toDense(b, slopes[index]);
        const Output flat = b.op("Reshape", {slope, Ints{-1}});
        const auto rowAt = [&](const Outputs& position) {
            return Outputs{toDense(b, gradients(b, {itemOf(b, flat, position[0])}, {xs[index]},
                                                {.fillsUnconnectedWithZeros = true})[0])};
        };
        const Output positions = b.op("Range", {0, sizeOf(b, slope), 1}, {}, "range");
        const Output rows = mapRows(b, rowAt, {positions}, {slope.dtype()})[0];
        const Output shape = shapeOf(b, slope);
        results.push_back(b.op("Reshape", {rows, concat(b, Outputs{shape, shape}, 0)}));
    }
    return results;
}

} // namespace flowstep::library
