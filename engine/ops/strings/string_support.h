#pragma once

#include "engine/ops/op_support.h"
#include "engine/ops/strings/string_ops.h"

#include <algorithm>

namespace flowstep {

/// Fills output 0 with what `function` makes of each string of input 0.
template <class Function>
void mapStrings(KernelContext& k, Function function) {
    using Result = std::invoke_result_t<Function, const std::string&>;
    const Tensor& input = k.input(0);
    std::ranges::transform(input.values<std::string>(),
                           k.allocateOutput(0, input.shape()).mutableValues<Result>().begin(),
                           function);
}

/// An op that treats each element of input 0 on its own. Its other inputs are scalars.
constexpr OpDef perElementOp(std::string_view type, std::string_view explanation,
                             std::string_view signature, std::string_view attributes,
                             void (*kernel)(KernelContext&)) {
    const auto shape = [](const ShapeContext& c) {
        for (int input = 1; input < c.inputCount(); ++input)
            c.input(input).withRank(0);
        return shapeOfFirstInput(c);
    };
    return {type, explanation, signature, attributes, shape, kernel, noGradient};
}

inline constexpr std::string_view stringToString = "input: string -> output: string";

} // namespace flowstep
