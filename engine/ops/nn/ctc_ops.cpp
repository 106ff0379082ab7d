// Connectionist temporal classification. The last class is the blank.
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/nn/nn_ops.h"
#include "engine/ops/op_support.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace flowstep {
namespace {

constexpr double logOfZero = -HUGE_VAL;

double addLogs(double a, double b) {
    const double larger = std::max(a, b);
    return larger == logOfZero ? larger : larger + std::log1p(std::exp(-std::abs(a - b)));
}

/// The scores of one sequence of a batch, which has the shape [time, batch, classes].
class Frames {
public:
    Frames(const KernelContext& k, int lengthsInput, std::int64_t example)
        : m_scores(k.input(0)), m_example(example) {
        require(k.input(lengthsInput).shape() == Shape{m_scores.dim(1)} && m_scores.dim(2) > 0,
                "Scores of shape {} need one length for each of {} sequences, and a class.",
                m_scores.shape(), m_scores.dim(1));
        m_length = k.input(lengthsInput).values<std::int32_t>()[example];
        require(0 <= m_length && m_length <= m_scores.dim(0),
                "Sequence {} has the length {}, but there are {} frames.", example, m_length,
                m_scores.dim(0));
    }

    std::int64_t length() const { return m_length; }
    std::int64_t blank() const { return m_scores.dim(2) - 1; }
    std::int64_t startOf(std::int64_t time) const {
        return (time * m_scores.dim(1) + m_example) * m_scores.dim(2);
    }
    std::span<const float> at(std::int64_t time) const {
        return m_scores.values<float>().subspan(startOf(time), m_scores.dim(2));
    }

    /// Less their largest, and with `normalizes` the logarithms of their softmax.
    Floats logsAt(std::int64_t time, bool normalizes = true) const {
        Floats logs(at(time).begin(), at(time).end());
        double total = std::ranges::max(logs);
        if (normalizes)
            total = std::accumulate(logs.begin(), logs.end(), logOfZero, addLogs);
        for (double& each : logs)
            each -= total;
        return logs;
    }

private:
    const Tensor& m_scores;
    std::int64_t m_example;
    std::int64_t m_length = 0;
};

/// For each frame and each place in a labelling with blanks all round, the log of the chance of the
/// ways to come there, that frame included.
std::vector<Floats> forwardLogs(const std::vector<Floats>& logs, const Ints& path,
                                bool mergesRepeats) {
    std::vector<Floats> ways(logs.size(), Floats(path.size(), logOfZero));
    for (std::size_t time = 0; time < logs.size(); ++time)
        for (std::size_t place = 0; place < path.size(); ++place) {
            const bool isLabel = place % 2 == 1;
            double sum = time == 0 && place < 2 ? 0 : logOfZero;
            if (time > 0 && (mergesRepeats || !isLabel))
                sum = ways[time - 1][place];
            if (time > 0 && place > 0)
                sum = addLogs(sum, ways[time - 1][place - 1]);
            if (time > 0 && place > 1 && isLabel &&
                (!mergesRepeats || path[place] != path[place - 2]))
                sum = addLogs(sum, ways[time - 1][place - 2]);
            ways[time][place] = sum + logs[time][path[place]];
        }
    return ways;
}

/// Gives the loss, and writes its gradient.
double lossOfSequence(const Frames& frames, const Ints& labels, bool mergesRepeats,
                      std::span<float> gradient) {
    Ints path{frames.blank()};
    for (const std::int64_t label : labels)
        path.insert(path.end(), {label, frames.blank()});
    std::vector<Floats> logs;
    for (std::int64_t time = 0; time < frames.length(); ++time)
        logs.push_back(frames.logsAt(time));
    const std::vector<Floats> before = forwardLogs(logs, path, mergesRepeats);
    const std::vector<Floats> after =
        forwardLogs({logs.rbegin(), logs.rend()}, {path.rbegin(), path.rend()}, mergesRepeats);
    const double total =
        addLogs(before.back().back(), labels.empty() ? logOfZero : before.back()[path.size() - 2]);
    for (std::size_t time = 0; time < logs.size(); ++time) {
        const std::span<float> row =
            gradient.subspan(frames.startOf(static_cast<std::int64_t>(time)), logs[time].size());
        std::ranges::transform(logs[time], row.begin(), [](double log) { return std::exp(log); });
        for (std::size_t place = 0; place < path.size() && total != logOfZero; ++place)
            row[path[place]] -= static_cast<float>(std::exp(
                before[time][place] + after[logs.size() - 1 - time][path.size() - 1 - place] -
                logs[time][path[place]] - total));
    }
    return -total;
}

std::vector<Ints> labelsOfBatch(const KernelContext& k) {
    std::vector<Ints> labels(k.input(0).dim(1));
    const Ints indices = k.input(1).toInts();
    require(indices.size() == 2 * k.input(2).size(), "The labels must be a sparse matrix.");
    for (std::size_t entry = 0; const std::int64_t label : k.input(2).toInts()) {
        const std::int64_t example = indices[2 * entry++];
        require(0 <= example && example < std::ssize(labels),
                "A label is for the sequence {}, of {}.", example, labels.size());
        require(0 <= label && label < k.input(0).dim(2) - 1,
                "The label {} is not below {}, which is the blank.", label, k.input(0).dim(2) - 1);
        if (Ints& own = labels[example];
            own.empty() || own.back() != label || !k.attr<bool>("preprocess_collapse_repeated"))
            own.push_back(label);
    }
    return labels;
}

void measureCtcLoss(KernelContext& k) {
    const std::vector<Shape> shapes = k.inferShapes();
    Tensor losses = Tensor::zeros(DType::Float32, shapes[0]);
    Tensor gradient = Tensor::zeros(DType::Float32, shapes[1]);
    for (std::int64_t example = 0; const Ints& labels : labelsOfBatch(k)) {
        const Frames frames(k, 3, example);
        const bool fits = std::ssize(labels) <= frames.length();
        require(fits || frames.length() == 0 || k.attr<bool>("ignore_longer_outputs_than_inputs"),
                "Sequence {} has {} labels, but only {} frames. ignore_longer_outputs_than_inputs "
                "passes over it.",
                example, labels.size(), frames.length());
        if (fits && frames.length() > 0)
            losses.mutableValues<float>()[example] = static_cast<float>(
                lossOfSequence(frames, labels, k.attr<bool>("ctc_merge_repeated"),
                               gradient.mutableValues<float>()));
        ++example;
    }
    k.setOutput(0, std::move(losses));
    k.setOutput(1, std::move(gradient));
}

/// As a sparse matrix, in the outputs `first`, `first + stride` and `first + 2 * stride`.
void setDecoded(KernelContext& k, const std::vector<Ints>& sequences, int first, int stride) {
    Ints indices;
    Ints values;
    std::int64_t longest = 0;
    for (std::int64_t example = 0; example < std::ssize(sequences); ++example) {
        longest = std::max(longest, std::ssize(sequences[example]));
        for (std::int64_t place = 0; const std::int64_t label : sequences[example]) {
            indices.insert(indices.end(), {example, place++});
            values.push_back(label);
        }
    }
    k.setOutput(first, Tensor::vector(indices).reshaped({std::ssize(values), 2}));
    k.setOutput(first + stride, Tensor::vector(values));
    k.setOutput(first + 2 * stride, Tensor::vector(Ints{std::ssize(sequences), longest}));
}

void decodeGreedily(KernelContext& k) {
    k.validate();
    std::vector<Ints> sequences(k.input(0).dim(1));
    Tensor costs = Tensor::zeros(DType::Float32, {std::ssize(sequences), 1});
    for (std::int64_t example = 0; example < std::ssize(sequences); ++example) {
        const Frames frames(k, 1, example);
        for (std::int64_t time = 0, last = -1; time < frames.length(); ++time) {
            const std::span<const float> scores = frames.at(time);
            const std::int64_t best = std::ranges::max_element(scores) - scores.begin();
            costs.mutableValues<float>()[example] -= scores[best];
            if (const bool repeats = std::exchange(last, best) == best;
                best != frames.blank() && !(repeats && k.attr<bool>("merge_repeated")))
                sequences[example].push_back(best);
        }
    }
    setDecoded(k, sequences, 0, 1);
    k.setOutput(3, std::move(costs));
}

/// A labelling, and the logs of the chances that the frames so far give it and end in a blank or
/// not.
struct Beam {
    double total() const { return addLogs(inBlank, inLabel); }

    Ints labels;
    double inBlank = logOfZero;
    double inLabel = logOfZero;
};

/// The best first.
std::vector<Beam> searchBeams(const Frames& frames, std::size_t width) {
    std::vector<Beam> beams{{.inBlank = 0}};
    for (std::int64_t time = 0; time < frames.length(); ++time) {
        const Floats logs = frames.logsAt(time);
        std::map<Ints, Beam> next;
        for (const Beam& beam : beams) {
            Beam& same = next[beam.labels];
            same.inBlank = beam.total() + logs.back();
            if (!beam.labels.empty())
                same.inLabel = addLogs(same.inLabel, beam.inLabel + logs[beam.labels.back()]);
            for (std::int64_t label = 0; label < frames.blank(); ++label) {
                Ints longer = beam.labels;
                longer.push_back(label);
                const bool repeats = !beam.labels.empty() && beam.labels.back() == label;
                double& inLabel = next[longer].inLabel;
                inLabel = addLogs(inLabel, (repeats ? beam.inBlank : beam.total()) + logs[label]);
            }
        }
        beams.clear();
        for (const auto& [labels, beam] : next)
            if (beam.total() != logOfZero)
                beams.push_back({labels, beam.inBlank, beam.inLabel});
        std::ranges::stable_sort(beams, std::greater(), &Beam::total);
        beams.resize(std::min(beams.size(), width));
    }
    return beams;
}

void decodeWithBeams(KernelContext& k) {
    k.validate();
    const auto count = static_cast<int>(k.attr<std::int64_t>("top_paths"));
    const std::int64_t batch = k.input(0).dim(1);
    std::vector<std::vector<Ints>> paths(count, std::vector<Ints>(batch));
    Tensor logs(DType::Float32, {batch, count});
    for (std::int64_t example = 0; example < batch; ++example) {
        const std::vector<Beam> beams =
            searchBeams(Frames(k, 1, example), k.attr<std::int64_t>("beam_width"));
        require(std::ssize(beams) >= count, "top_paths is {}, but the search has kept {}.", count,
                beams.size());
        for (int rank = 0; rank < count; ++rank) {
            Ints& labels = paths[rank][example] = beams[rank].labels;
            if (k.attr<bool>("merge_repeated"))
                labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
            logs.mutableValues<float>()[example * count + rank] =
                static_cast<float>(beams[rank].total());
        }
    }
    for (int rank = 0; rank < count; ++rank)
        setDecoded(k, paths[rank], rank, count);
    k.setOutput(3 * count, std::move(logs));
}

Shapes decodedShapes(const ShapeContext& c) {
    const std::int64_t count = (c.node().outputCount() - 1) / 3;
    Shapes shapes;
    for (const PartialShape& each : Shapes{{unknownSize, 2}, {unknownSize}, {2}})
        shapes.insert(shapes.end(), count, each);
    shapes.push_back(
        {mergeSizes(c.input(0).withRank(3).dim(1), c.input(1).withRank(1).dim(0)), count});
    return shapes;
}

} // namespace

void addCtcOps(OpRegistry& registry) {
    registry.add({.type = "CTCLoss",
                  .explanation = "Measures how unlikely the labels are, over all ways to spread "
                                 "them across the frames.",
                  .signature = "inputs: float32, labels_indices: int64, labels_values: int32, "
                               "sequence_length: int32 -> loss: float32, gradient: float32",
                  .attributes = "preprocess_collapse_repeated: bool = false; ctc_merge_repeated: "
                                "bool = true; ignore_longer_outputs_than_inputs: bool = false",
                  .shape =
                      [](const ShapeContext& c) {
                          const PartialShape scores = c.input(0).merged(
                              {unknownSize, c.input(3).withRank(1).dim(0), unknownSize});
                          return Shapes{{scores.dim(1)}, scores};
                      },
                  .kernel = measureCtcLoss,
                  .gradient =
                      [](GradientContext& c) {
                          return Gradients{mul(c.builder(),
                                               compose::expandDims(c.builder(), c.upstream(0), -1),
                                               c.op("PreventGradient", {c.output(1)}))};
                      }});
    registry.add(
        {.type = "CTCGreedyDecoder",
         .explanation = "Takes the best class of each frame, and leaves out blanks and repeats.",
         .signature = "inputs: float32, sequence_length: int32 -> decoded_indices: int64, "
                      "decoded_values: int64, decoded_shape: int64, log_probability: float32",
         .attributes = "merge_repeated: bool = false",
         .shape = decodedShapes,
         .kernel = decodeGreedily,
         .gradient = noGradient});
    registry.add(
        {.type = "CTCBeamSearchDecoder",
         .explanation = "Looks for the likeliest labels of each sequence, keeping the best few "
                        "from frame to frame.",
         .signature = "inputs: float32, sequence_length: int32 -> decoded_indices: top_paths * "
                      "int64, decoded_values: top_paths * int64, decoded_shape: top_paths * int64, "
                      "log_probability: float32",
         .attributes = "beam_width: int >= 1; top_paths: int >= 1; merge_repeated: bool = true",
         .shape = decodedShapes,
         .kernel = decodeWithBeams,
         .gradient = noGradient});
}

} // namespace flowstep
