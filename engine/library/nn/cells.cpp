#include "engine/library/nn/cells.h"

#include "engine/library/math/clipping.h"
#include "engine/library/nn/activations.h"
#include "engine/library/nn/support.h"

namespace flowstep::library {
namespace {

Output mix(Builder& b, Output x, const Operand& state, const KernelAndBias& weights) {
    return biasAdd(b, b.op("MatMul", {concat(b, Operand::list({x, state}), 1), weights.kernel}),
                   weights.bias);
}

Output sigmoid(Builder& b, Output x) {
    return b.op("Sigmoid", {x});
}

Output limited(Builder& b, Output x, std::optional<double> limit) {
    return limit ? clipByValue(b, x, -*limit, *limit) : x;
}

void checkLstmState(const Operands& state) {
    if (state.size() != 1 && state.size() != 2)
        fail(ErrorCode::Value, "An LSTM's state is a pair (c, h), not {} tensors.", state.size());
}

Outputs lstmResults(Builder& b, Output memory, Output output, bool isJoined) {
    if (isJoined)
        return {output, concat(b, Outputs{memory, output}, 1)};
    return {output, memory, output};
}

} // namespace

Output basicRnnStep(Builder& b, Output x, const Operand& state, const KernelAndBias& weights,
                    const Activation& activation) {
    return activation(mix(b, x, state, weights));
}

Output gruStep(Builder& b, Output x, const Operand& state, const KernelAndBias& gates,
               const KernelAndBias& candidate, const Activation& activation) {
    const Outputs opened = split(b, sigmoid(b, mix(b, x, state, gates)), 2, 1);
    const Output reset = opened[0];
    const Output keep = opened[1];
    const Output proposal = activation(mix(b, x, mul(b, reset, state), candidate));
    const Output kept = mul(b, keep, state);
    return add(b, kept, mul(b, sub(b, 1, keep), proposal));
}

Outputs basicLstmStep(Builder& b, Output x, const Operands& state, const LstmParameters& cell) {
    checkLstmState(state);
    const Output axis = b.tensor(1);
    Operands last = state;
    if (state.size() == 1) {
        const Outputs halves = split(b, state[0], 2, axis);
        last = {halves[0], halves[1]};
    }
    const Outputs gates = split(b, mix(b, x, last[1], cell.weights), 4, axis);
    const Output forget = b.op("Add", {gates[2], b.tensor(cell.forgetBias, x.dtype())});
    const Output memory =
        b.op("Add", {b.op("Mul", {last[0], sigmoid(b, forget)}),
                     b.op("Mul", {sigmoid(b, gates[0]), cell.activation(gates[1])})});
    const Output output = b.op("Mul", {cell.activation(memory), sigmoid(b, gates[3])});
    return lstmResults(b, memory, output, state.size() == 1);
}

Outputs lstmStep(Builder& b, Output x, const Operands& state, const LstmParameters& cell) {
    checkLstmState(state);
    Operands last = state;
    if (state.size() == 1) {
        const Operand& bias = cell.weights.bias;
        const std::int64_t units =
            (bias.variable() ? bias.variable()->shape() : b.tensor(bias).shape()).dim(0) / 4;
        last = {slice(b, state[0], Ints{0, 0}, Ints{-1, units}),
                slice(b, state[0], Ints{0, units}, Ints{-1, -1})};
    }
    const auto gate = [&](Output score, std::size_t peephole, const Operand& memory) {
        return sigmoid(b, cell.peepholes.empty()
                              ? score
                              : add(b, score, mul(b, cell.peepholes.at(peephole), memory)));
    };
    const auto times = [&](const Operands& factors) { return b.op("Mul", factors, {}, "mul"); };
    const Outputs scores = split(b, mix(b, x, last[1], cell.weights), 4, 1);
    const Output kept = times({gate(add(b, scores[2], cell.forgetBias), 0, last[0]), last[0]});
    const Output taken = times({gate(scores[0], 1, last[0]), cell.activation(scores[1])});
    const Output memory = limited(b, add(b, kept, taken), cell.cellLimit);
    Output output = times({gate(scores[3], 2, memory), cell.activation(memory)});
    if (cell.projection)
        output = limited(b, b.op("MatMul", {output, *cell.projection}), cell.projectionLimit);
    return lstmResults(b, memory, output, state.size() == 1);
}

Output variationalDropout(Builder& b, Output x, Output noise, const Operand& keepProbability) {
    const Output isKept = b.op("Floor", {add(b, keepProbability, noise)});
    return mul(b, legacyDivide(b, x, keepProbability), isKept);
}

} // namespace flowstep::library
