// One step of an LSTM or a GRU as a single op, as the block cells of tf.contrib.rnn build it.
#include "engine/ops/math/fast_tanh.h"
#include "engine/ops/math/matrix_product.h"
#include "engine/ops/nn/kernel_support.h"
#include "engine/ops/nn/nn_ops.h"

#include <Eigen/Core>

namespace flowstep {
namespace {

/// A row for each example and a column for each unit. A vector is one row.
using Activations = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Activations activationsOf(const KernelContext& k, int index) {
    const Tensor wide = k.input(index).cast(DType::Float32);
    return Activations::Map(wide.values<float>().data(), wide.rank() == 1 ? 1 : wide.dim(0),
                            wide.dim(-1));
}

/// A vector, repeated for each example.
Activations perExample(const KernelContext& k, int index) {
    return activationsOf(k, index).replicate(k.input(0).dim(0), 1);
}

void setActivations(KernelContext& k, const std::vector<Shape>& shapes,
                    const std::vector<Activations>& results) {
    for (int index = 0; index < std::ssize(results); ++index) {
        Tensor result(DType::Float32, shapes[index]);
        std::copy_n(results[index].data(), result.size(), result.mutableValues<float>().data());
        setNarrowedOutput(k, result, index);
    }
}

Activations sideBySide(const Activations& left, const Activations& right) {
    Activations joined(left.rows(), left.cols() + right.cols());
    joined.leftCols(left.cols()) = left;
    joined.rightCols(right.cols()) = right;
    return joined;
}

Activations timesKernel(const KernelContext& k, const Activations& rows, int index,
                        bool isTransposed = false) {
    const Tensor kernel = k.input(index).cast(DType::Float32);
    Activations product = Activations::Zero(rows.rows(), kernel.dim(isTransposed ? 0 : 1));
    if (product.size() > 0 && rows.size() > 0)
        multiplyMatrices(rows.data(), kernel.values<float>().data(), product.data(),
                         {rows.rows(), rows.cols(), product.cols(), false, isTransposed});
    return product;
}

Activations squashed(const Activations& scores) {
    return 1 / (1 + (-scores).exp());
}

/// The sizes of a cell whose first two inputs are x and a state.
struct CellSizes {
    explicit CellSizes(const ShapeContext& c)
        : batch(c.input(0).withRank(2).dim(0)), depth(c.input(0).dim(1)),
          units(c.input(1).withRank(2).dim(1)) {}

    std::int64_t width(int blocks) const { return units == unknownSize ? units : blocks * units; }
    PartialShape state(int blocks = 1) const { return {batch, width(blocks)}; }
    PartialShape vector(int blocks = 1) const { return {width(blocks)}; }
    PartialShape kernel(int blocks) const { return {depth + units, width(blocks)}; }

    std::int64_t batch;
    std::int64_t depth;
    std::int64_t units;
};

/// Checks the inputs after x. Those past the end of `wanted` are like the state. As in TensorFlow,
/// a size that does not fit shows only in a run.
void checkCellInputs(const ShapeContext& c, const Shapes& wanted) {
    for (int index = 1; c.isRunning() && index < c.inputCount(); ++index) {
        const PartialShape& shape = wanted[index <= std::ssize(wanted) ? index - 1 : 0];
        require(c.input(index) == shape, "Its input {} must have shape {}, not {}.", index, shape,
                c.input(index));
    }
}

Output kernelGradient(const GradientContext& c, Output joinedInputs, Output toScores) {
    return c.op("MatMul", {joinedInputs, toScores}, {{"transpose_a", true}});
}

Output joinedWithInput(const GradientContext& c, Output state) {
    return c.builder().op("ConcatV2", {Operand::list({c.input(0), state}), 1}, {}, "concat");
}

CellSizes lstmSizes(const ShapeContext& c) {
    const CellSizes s(c);
    checkCellInputs(
        c, {s.state(), s.state(), s.kernel(4), s.vector(), s.vector(), s.vector(), s.vector(4)});
    return s;
}

/// The peephole's share of a gate's score, or of a gradient.
Activations throughPeephole(const KernelContext& k, int index, const Activations& values) {
    if (!k.attr<bool>("use_peephole"))
        return Activations::Zero(values.rows(), values.cols());
    return values * perExample(k, index);
}

void stepLstm(KernelContext& k) {
    const std::vector<Shape> shapes = k.inferShapes();
    const Activations last = activationsOf(k, 1);
    const Activations scores =
        timesKernel(k, sideBySide(activationsOf(k, 0), activationsOf(k, 2)), 3) + perExample(k, 7);
    const auto score = [&](int gate) { return scores.middleCols(gate * last.cols(), last.cols()); };
    const auto forgetBias = static_cast<float>(k.attr<double>("forget_bias"));
    const Activations in = squashed(score(0) + throughPeephole(k, 4, last));
    const Activations proposal = score(1).unaryExpr(&fastTanh);
    const Activations keep = squashed(score(2) + forgetBias + throughPeephole(k, 5, last));
    Activations memory = in * proposal + keep * last;
    if (const auto limit = static_cast<float>(k.attr<double>("cell_clip")); limit > 0)
        memory = memory.min(limit).max(-limit);
    const Activations out = squashed(score(3) + throughPeephole(k, 6, memory));
    const Activations shown = memory.unaryExpr(&fastTanh);
    setActivations(k, shapes, {in, memory, keep, out, proposal, shown, out * shown});
}

/// As in TensorFlow, the gradient passes the limit of the memory as if there were none.
void stepLstmBackwards(KernelContext& k) {
    const std::vector<Shape> shapes = k.inferShapes();
    const Activations last = activationsOf(k, 1);
    const Activations in = activationsOf(k, 8);
    const Activations keep = activationsOf(k, 10);
    const Activations out = activationsOf(k, 11);
    const Activations proposal = activationsOf(k, 12);
    const Activations shown = activationsOf(k, 13);
    const Activations toOutput = activationsOf(k, 15);

    const Activations toOut = toOutput * shown * out * (1 - out);
    const Activations toMemory =
        activationsOf(k, 14) + toOutput * out * (1 - shown.square()) + throughPeephole(k, 6, toOut);
    const Activations toIn = toMemory * proposal * in * (1 - in);
    const Activations toProposal = toMemory * in * (1 - proposal.square());
    const Activations toKeep = toMemory * last * keep * (1 - keep);
    const auto toPeephole = [&](const Activations& terms) -> Activations {
        if (!k.attr<bool>("use_peephole"))
            return Activations::Zero(1, terms.cols());
        return terms.colwise().sum();
    };
    setActivations(k, shapes,
                   {toMemory * keep + throughPeephole(k, 4, toIn) + throughPeephole(k, 5, toKeep),
                    sideBySide(sideBySide(toIn, toProposal), sideBySide(toKeep, toOut)),
                    toPeephole(toIn * last), toPeephole(toKeep * last),
                    toPeephole(toOut * activationsOf(k, 9))});
}

Gradients lstmBlockGradient(GradientContext& c) {
    const PartialShape x = c.input(0).shape();
    const std::int64_t units = c.input(1).shape().dim(1);
    if (x.dim(1) == unknownSize || units == unknownSize)
        fail(ErrorCode::Value,
             "The gradient of an LSTMBlockCell needs the sizes of x and cs_prev.");
    Operands inputs(c.node().inputs.begin(), c.node().inputs.end());
    for (int index = 0; index < 6; ++index)
        inputs.emplace_back(c.output(index));
    inputs.insert(inputs.end(), {c.upstream(1), c.upstream(6)});
    const Node& back = c.builder().node("LSTMBlockCellGrad", inputs,
                                        {{"use_peephole", c.attr<bool>("use_peephole")}});
    const Output toScores = back.output(1);
    const Output toJoined = c.op("MatMul", {toScores, c.input(3)}, {{"transpose_b", true}});
    return {c.op("Slice", {toJoined, Ints{0, 0}, Ints{x.dim(0), x.dim(1)}}),
            back.output(0),
            c.op("Slice", {toJoined, Ints{0, x.dim(1)}, Ints{x.dim(0), units}}),
            kernelGradient(c, joinedWithInput(c, c.input(2)), toScores),
            back.output(2),
            back.output(3),
            back.output(4),
            c.op("BiasAddGrad", {toScores})};
}

constexpr OpDef lstmBlockOp{
    .type = "LSTMBlockCell",
    .explanation = "Takes one step of an LSTM: gives its gates, its new memory and its output.",
    .signature = "x: T, cs_prev: T, h_prev: T, w: T, wci: T, wcf: T, wco: T, b: T -> "
                 "i: T, cs: T, f: T, o: T, ci: T, co: T, h: T",
    .attributes = "forget_bias: float = 1; cell_clip: float = 3; use_peephole: bool = false; "
                  "T: {float16, float32}",
    .shape = [](const ShapeContext& c) { return Shapes(7, lstmSizes(c).state()); },
    .kernel = stepLstm,
    .gradient = lstmBlockGradient,
};

constexpr OpDef lstmBlockGradOp{
    .type = "LSTMBlockCellGrad",
    .explanation = "Gives the gradients of an LSTM step's last memory, gates and peepholes.",
    .signature = "x: T, cs_prev: T, h_prev: T, w: T, wci: T, wcf: T, wco: T, b: T, i: T, cs: T, "
                 "f: T, o: T, ci: T, co: T, cs_grad: T, h_grad: T -> cs_prev_grad: T, dicfo: T, "
                 "wci_grad: T, wcf_grad: T, wco_grad: T",
    .attributes = "use_peephole: bool; T: {float16, float32}",
    .shape =
        [](const ShapeContext& c) {
            const CellSizes s = lstmSizes(c);
            return Shapes{s.state(), s.state(4), s.vector(), s.vector(), s.vector()};
        },
    .kernel = stepLstmBackwards,
};

CellSizes gruSizes(const ShapeContext& c) {
    const CellSizes s(c);
    checkCellInputs(c, {s.state(), s.kernel(2), s.kernel(1), s.vector(2), s.vector()});
    return s;
}

void stepGru(KernelContext& k) {
    const std::vector<Shape> shapes = k.inferShapes();
    const Activations x = activationsOf(k, 0);
    const Activations last = activationsOf(k, 1);
    const Activations gates = squashed(timesKernel(k, sideBySide(x, last), 2) + perExample(k, 4));
    const Activations reset = gates.leftCols(last.cols());
    const Activations keep = gates.rightCols(last.cols());
    const Activations proposal =
        (timesKernel(k, sideBySide(x, last * reset), 3) + perExample(k, 5)).unaryExpr(&fastTanh);
    setActivations(k, shapes, {reset, keep, proposal, keep * (last - proposal) + proposal});
}

void stepGruBackwards(KernelContext& k) {
    const std::vector<Shape> shapes = k.inferShapes();
    const Activations last = activationsOf(k, 1);
    const Activations reset = activationsOf(k, 6);
    const Activations keep = activationsOf(k, 7);
    const Activations proposal = activationsOf(k, 8);
    const Activations toOutput = activationsOf(k, 9);

    const Activations toProposal = toOutput * (1 - keep) * (1 - proposal.square());
    const Activations viaProposal = timesKernel(k, toProposal, 3, true);
    const Activations toResetLast = viaProposal.rightCols(last.cols());
    const Activations toGates = sideBySide(toResetLast * last * reset * (1 - reset),
                                           toOutput * (last - proposal) * keep * (1 - keep));
    const Activations viaGates = timesKernel(k, toGates, 2, true);
    setActivations(k, shapes,
                   {(viaGates + viaProposal).leftCols(k.input(0).dim(1)),
                    viaGates.rightCols(last.cols()) + toResetLast * reset + toOutput * keep,
                    toProposal, toGates});
}

Gradients gruBlockGradient(GradientContext& c) {
    Operands inputs(c.node().inputs.begin(), c.node().inputs.end());
    inputs.insert(inputs.end(), {c.output(0), c.output(1), c.output(2), c.upstream(3)});
    const Node& back = c.builder().node("GRUBlockCellGrad", inputs);
    const Output toGateKernel = kernelGradient(c, joinedWithInput(c, c.input(1)), back.output(3));
    const Output toGateBias = c.op("BiasAddGrad", {back.output(3)});
    const Output resetLast = mul(c.builder(), c.input(1), c.output(0));
    return {back.output(0), back.output(1),
            toGateKernel,   kernelGradient(c, joinedWithInput(c, resetLast), back.output(2)),
            toGateBias,     c.op("BiasAddGrad", {back.output(2)})};
}

constexpr OpDef gruBlockOp{
    .type = "GRUBlockCell",
    .explanation = "Takes one step of a GRU: gives its gates, its proposal and its new state.",
    .signature = "x: T, h_prev: T, w_ru: T, w_c: T, b_ru: T, b_c: T -> r: T, u: T, c: T, h: T",
    .attributes = "T: {float32}",
    .shape = [](const ShapeContext& c) { return Shapes(4, gruSizes(c).state()); },
    .kernel = stepGru,
    .gradient = gruBlockGradient,
};

constexpr OpDef gruBlockGradOp{
    .type = "GRUBlockCellGrad",
    .explanation = "Gives the gradients of a GRU step's input, last state, proposal and gates.",
    .signature = "x: T, h_prev: T, w_ru: T, w_c: T, b_ru: T, b_c: T, r: T, u: T, c: T, d_h: T -> "
                 "d_x: T, d_h_prev: T, d_c_bar: T, d_r_bar_u_bar: T",
    .attributes = gruBlockOp.attributes,
    .shape =
        [](const ShapeContext& c) {
            const CellSizes s = gruSizes(c);
            return Shapes{PartialShape{s.batch, s.depth}, s.state(), s.state(), s.state(2)};
        },
    .kernel = stepGruBackwards,
};

} // namespace

void addBlockCellOps(OpRegistry& registry) {
    for (const OpDef& op : {lstmBlockOp, lstmBlockGradOp, gruBlockOp, gruBlockGradOp})
        registry.add(op);
}

} // namespace flowstep
