#include "engine/library/nn/recurrence.h"

#include "engine/library/core/variable_scope.h"
#include "engine/library/flow/cond.h"
#include "engine/library/flow/tensor_array.h"
#include "engine/library/flow/while_loop.h"
#include "engine/library/nn/support.h"

namespace flowstep::library {
namespace {

Outputs joined(Outputs first, const Outputs& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Outputs sizeVectors(Builder& b, const Operand& batchSize, const PartialShape& shape) {
    if (!shape.isFullyKnown())
        fail(ErrorCode::Value, "The sizes of a cell must be known, but one is {}.", shape);
    if (const auto number = plainNumber(batchSize))
        return {b.tensor(Ints{static_cast<std::int64_t>(*number)}), b.tensor(shape.dims())};
    const Output batch = b.tensor(batchSize);
    return {batch.shape().rank() == 0 ? expandDims(b, batch, 0) : batch, b.tensor(shape.dims())};
}

Output batchOfZeros(Builder& b, const Operand& batchSize, const PartialShape& shape, DType dtype) {
    const Output result = zeros(b, concat(b, sizeVectors(b, batchSize, shape), 0), dtype);
    b.graph().refineShape(result, PartialShape{unknownSize}.concatenated(shape));
    return result;
}

std::int64_t knownSize(const Outputs& tensors, int axis) {
    PartialShape size{unknownSize};
    for (const Output tensor : tensors) {
        if (tensor.shape().hasRank() && tensor.shape().rank() < 2)
            fail(ErrorCode::Value, "The input of a recurrent net cannot have shape {}.",
                 tensor.shape());
        size = size.merged({tensor.shape().dim(axis)});
    }
    return size.dim(0);
}

Operand batchSizeOf(Builder& b, const Outputs& inputs, int axis) {
    if (inputs.empty())
        fail(ErrorCode::Value, "A recurrent net needs an input.");
    const std::int64_t size = knownSize(inputs, axis);
    return size == unknownSize ? Operand(sizeAlong(b, inputs[0], axis)) : Operand(size);
}

DType outputDType(const Recurrence& options, const Outputs& state) {
    if (options.dtype == DType::Invalid && state.empty())
        fail(ErrorCode::Value, "A cell without a state needs a dtype.");
    return options.dtype == DType::Invalid ? state[0].dtype() : options.dtype;
}

void checkLengths(Output lengths) {
    if (lengths.shape().hasRank() && lengths.shape().rank() != 1)
        fail(ErrorCode::Value, "sequence_length must have one number per example, not shape {}.",
             lengths.shape());
}

Outputs callCell(const Cell& cell, const Outputs& inputs, const Outputs& state) {
    Outputs results = cell.step(inputs, state);
    if (results.size() != cell.outputShapes.size() + state.size())
        fail(ErrorCode::Value, "The cell's results do not match its output_size and its state.");
    return results;
}

/// `fresh`, except in the examples that have ended. A scalar belongs to no example.
Outputs unlessEnded(Builder& b, Output hasEnded, const Outputs& resting, Outputs fresh) {
    for (std::size_t index = 0; index < fresh.size(); ++index)
        if (resting[index].shape().rank() != 0)
            fresh[index] = b.op("Select", {hasEnded, resting[index], fresh[index]});
    return fresh;
}

/// What a sequence of examples with different lengths needs at every step.
struct Lengths {
    Lengths() = default;
    Lengths(Builder& b, Output each)
        : each(each), shortest(reduce(b, "Min", each)), longest(reduce(b, "Max", each)) {}

    Output each;
    Output shortest;
    Output longest;
};

/// Skips the cell once all examples have ended, and the selection while none has.
Outputs guardedStep(Builder& b, int time, const Lengths& lengths, const Outputs& resting,
                    const std::function<Outputs()>& step) {
    const Output hasEnded = b.op("LessEqual", {lengths.each, time});
    const auto working = [&] {
        Outputs fresh = step();
        return cond(
            b, b.op("Greater", {lengths.shortest, time}), [&] { return fresh; },
            [&] { return unlessEnded(b, hasEnded, resting, fresh); });
    };
    Outputs results = cond(
        b, b.op("LessEqual", {lengths.longest, time}), [&] { return resting; }, working);
    for (std::size_t index = 0; index < results.size(); ++index)
        b.graph().refineShape(results[index], resting[index].shape());
    return results;
}

Output checkedLengths(Builder& b, Output lengths, const Operand& batchSize) {
    const Output given = shapeOf(b, lengths);
    const Output wanted =
        stack(b, batchSize.output() ? Operand::list({batchSize})
                                    : Operand(Ints{batchSize.literal()->value.toInt()}));
    const Output fits = reduce(b, "All", b.op("Equal", {given, wanted}));
    const Node* check = nullptr;
    {
        const NameScope scope(b, "Assert");
        const Operands texts{"sequence_length must have shape", "but has"};
        for (const Operand& text : texts)
            b.tensor(text);
        check = &b.node("Assert", {fits, Operand::list({texts[0], wanted, texts[1], given})});
    }
    const ControlDependencies checked(b, {check});
    return identity(b, lengths, "CheckSeqLen");
}

/// The loop of `dynamicRnn`, over inputs whose first axis is time.
class TimeLoop {
public:
    TimeLoop(Builder& b, const Cell& cell, const Outputs& inputs, Output lengths, DType dtype)
        : m_builder(b), m_cell(cell), m_stepCount(sizeAlong(b, inputs[0], 0)),
          m_known{knownSize(inputs, 0), knownSize(inputs, 1)} {
        const Operand batchSize = batchSizeOf(b, inputs, 1);
        for (const PartialShape& shape : cell.outputShapes)
            m_silence.push_back(batchOfZeros(b, batchSize, shape, dtype));
        if (lengths)
            m_lengths = Lengths(b, lengths);
        m_start = named(b, 0, "time");
        for (const PartialShape& shape : cell.outputShapes)
            m_outputs.emplace_back(b, dtype, m_stepCount,
                                   TensorArrayOptions{m_known.from(1).concatenated(shape)});
        for (const Output input : inputs)
            m_inputs.emplace_back(b, input.dtype(), m_stepCount,
                                  TensorArrayOptions{input.shape().from(1)});
        for (std::size_t index = 0; index < inputs.size(); ++index)
            m_inputs[index] = m_inputs[index].unstack(b, inputs[index]);
    }

    Outputs run(const Outputs& state, std::int64_t parallelIterations) {
        Builder& b = m_builder;
        const Output needed =
            b.op("Maximum", {1, m_lengths.each ? m_lengths.longest : m_stepCount});
        const Output end = b.op("Minimum", {m_stepCount, needed});
        Operands initial{m_start};
        for (const TensorArray& array : m_outputs)
            initial.emplace_back(array.flow());
        initial.insert(initial.end(), state.begin(), state.end());
        Outputs results = whileLoop(
            b,
            [&](const Outputs& carried) {
                return Operand(b.op("Less", {carried[0], end}));
            },
            [this](const Outputs& carried) { return step(carried); }, initial,
            {.parallelIterations = parallelIterations, .maximumIterations = m_stepCount});
        results.erase(results.begin());
        for (std::size_t index = 0; index < m_outputs.size(); ++index)
            results[index] = m_outputs[index].withFlow(results[index]).stack(b);
        for (std::size_t index = 0; index < m_outputs.size(); ++index) {
            if (m_known.isFullyKnown())
                b.tensor(m_known.dims());
            b.tensor(m_cell.outputShapes[index].dims());
            b.graph().refineShape(results[index], m_known.concatenated(m_cell.outputShapes[index]));
        }
        return results;
    }

private:
    /// The loop carries the time, the flow of each output, and the state.
    Outputs step(const Outputs& carried) const {
        Builder& b = m_builder;
        const Output time = carried[0];
        const Outputs state(carried.begin() + 1 + std::ssize(m_outputs), carried.end());
        Outputs inputs;
        for (const TensorArray& array : m_inputs)
            inputs.push_back(array.read(b, time));
        const Output hasEnded =
            m_lengths.each ? b.op("GreaterEqual", {time, m_lengths.each}) : Output();
        Outputs next = callCell(m_cell, inputs, state);
        if (hasEnded)
            next = unlessEnded(b, hasEnded, joined(m_silence, state), next);
        for (std::size_t index = 0; index < state.size(); ++index)
            if (hasEnded)
                b.graph().refineShape(next[m_outputs.size() + index], state[index].shape());
        for (std::size_t index = 0; index < m_outputs.size(); ++index)
            next[index] =
                m_outputs[index].withFlow(carried[1 + index]).write(b, time, next[index]).flow();
        return joined({add(b, time, 1)}, next);
    }

    Builder& m_builder;
    const Cell& m_cell;
    Output m_stepCount;
    PartialShape m_known; ///< The numbers of steps and of examples.
    Outputs m_silence;
    Lengths m_lengths;
    Output m_start;
    std::vector<TensorArray> m_outputs;
    std::vector<TensorArray> m_inputs;
};

} // namespace

Output zeroState(Builder& b, const Operand& batchSize, const PartialShape& shape, DType dtype) {
    const Output state = batchOfZeros(b, batchSize, shape, dtype);
    sizeVectors(b, batchSize, shape);
    return state;
}

std::vector<Outputs> staticRnn(Builder& b, const Cell& cell, const std::vector<Outputs>& steps,
                               const Recurrence& options) {
    const Operand batchSize = batchSizeOf(b, steps.empty() ? Outputs() : steps[0], 0);
    Outputs state = cell.startingState(batchSize);
    Outputs silence;
    Lengths lengths;
    if (options.lengths) {
        const Output given = named(b, *options.lengths, "sequence_length");
        checkLengths(given);
        for (const PartialShape& shape : cell.outputShapes) {
            silence.push_back(batchOfZeros(b, batchSize, shape, outputDType(options, state)));
            if (batchSize.literal() != nullptr)
                sizeVectors(b, batchSize, shape);
            else
                b.tensor(shape.dims());
        }
        lengths = Lengths(b, cast(b, given, DType::Int32));
    }
    std::vector<Outputs> results;
    for (const Outputs& inputs : steps) {
        if (!results.empty())
            currentVariableScope(b)->reuse = Reuse::Yes;
        const auto step = [&] { return callCell(cell, inputs, state); };
        const Outputs next = options.lengths ? guardedStep(b, static_cast<int>(results.size()),
                                                           lengths, joined(silence, state), step)
                                             : step();
        const auto firstOfState = next.begin() + std::ssize(cell.outputShapes);
        results.emplace_back(next.begin(), firstOfState);
        state.assign(firstOfState, next.end());
    }
    results.push_back(state);
    return results;
}

Outputs dynamicRnn(Builder& b, const Cell& cell, const Outputs& inputs, const Recurrence& options) {
    Outputs sequences = inputs;
    for (Output& sequence : sequences) {
        if (sequence.shape().hasRank() && sequence.shape().rank() < 3)
            fail(ErrorCode::Value,
                 "dynamic_rnn needs axes for the batch, the time and the features, not shape {}.",
                 sequence.shape());
        if (!options.isTimeMajor)
            sequence = swapBatchAndTime(b, sequence);
    }
    Output lengths;
    if (options.lengths) {
        lengths = identity(b, cast(b, *options.lengths, DType::Int32), "sequence_length");
        checkLengths(lengths);
    }
    const Operand batchSize = batchSizeOf(b, sequences, 1);
    const Outputs state = cell.startingState(batchSize);
    if (lengths)
        lengths = checkedLengths(b, lengths, batchSize);
    Outputs results = TimeLoop(b, cell, sequences, lengths, outputDType(options, state))
                          .run(state, options.parallelIterations);
    for (std::size_t index = 0; !options.isTimeMajor && index < cell.outputShapes.size(); ++index)
        results[index] = swapBatchAndTime(b, results[index]);
    return results;
}

Output swapBatchAndTime(Builder& b, Output x) {
    const PartialShape shape = x.shape();
    if (shape.hasRank() && shape.rank() < 2)
        return x;
    const Output rest = range(b, 2, rankOf(b, x));
    const Output result = transpose(b, x, concat(b, Operand::list({Ints{1, 0}, rest}), 0));
    b.graph().refineShape(result,
                          PartialShape{shape.dim(1), shape.dim(0)}.concatenated(shape.from(2)));
    return result;
}

Output reverseTime(Builder& b, Output x, const MaybeOperand& lengths, bool isTimeMajor) {
    const int timeAxis = isTimeMajor ? 0 : 1;
    if (!lengths)
        return b.op("ReverseV2", {x, Ints{timeAxis}});
    return b.op("ReverseSequence", {x, *lengths},
                {{"seq_dim", timeAxis}, {"batch_dim", 1 - timeAxis}});
}

Outputs reverseSteps(Builder& b, const Outputs& steps, const MaybeOperand& lengths) {
    if (!lengths)
        return {steps.rbegin(), steps.rend()};
    return unstack(b, reverseTime(b, stack(b, steps), lengths, true));
}

} // namespace flowstep::library
