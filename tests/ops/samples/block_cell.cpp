#include "engine/graph/graph.h"
#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

/// The inputs of a cell for 2 examples, 1 feature and 3 units, and then `stateCount` more states.
Operands cellInputs(Scene& s, const std::vector<Shape>& weights, int stateCount) {
    Operands inputs{s.floats({2, 1})};
    for (const Shape& shape : weights)
        inputs.emplace_back(s.floats(shape));
    for (int index = 0; index < stateCount; ++index)
        inputs.emplace_back(s.floats({2, 3}));
    return inputs;
}

} // namespace

void addBlockCellSamples(Samples& all) {
    const std::vector<Shape> lstm{{2, 3}, {2, 3}, {4, 12}, {3}, {3}, {3}, {12}};
    for (const bool hasPeepholes : {true, false}) {
        all.addGraph("LSTMBlockCell", [=](Scene& s) {
            Operands inputs = cellInputs(s, lstm, 0);
            // The gradient needs to know these two sizes.
            s.b.graph().refineShape(inputs[0].output(), {unknownSize, 1});
            s.b.graph().refineShape(inputs[1].output(), {unknownSize, 3});
            const Outputs outputs = s.op("LSTMBlockCell", inputs, {{"use_peephole", hasPeepholes}});
            return Outputs{outputs[1], outputs[6]};
        });
        all.add("LSTMBlockCellGrad", [=](Scene& s) { return cellInputs(s, lstm, 8); },
                {{"use_peephole", hasPeepholes}});
    }
    const std::vector<Shape> gru{{2, 3}, {4, 6}, {4, 3}, {6}, {3}};
    all.addGraph("GRUBlockCell",
                 [=](Scene& s) { return Outputs{s.op("GRUBlockCell", cellInputs(s, gru, 0))[3]}; });
    all.add("GRUBlockCellGrad", [=](Scene& s) { return cellInputs(s, gru, 4); });
}

} // namespace flowstep::samples
