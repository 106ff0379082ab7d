#pragma once

#include "engine/graph/builder.h"

#include <functional>
#include <random>

// Small uses of each op, for the tests that walk the registry.
namespace flowstep::samples {

/// A graph that is being made for one sample. What its functions give is fed to the run, and the
/// tests vary how much of its shape the graph knows. Anything else is a constant.
class Scene {
public:
    /// Which sizes of the fed tensors the graph does not know.
    using Blur = std::function<PartialShape(const Shape&)>;
    struct Input {
        Output placeholder;
        Tensor value;
        Output source; ///< If it is varied: what gradients are taken with respect to.
    };

    Scene(Graph& graph, Blur blur) : b(graph), m_blur(std::move(blur)) {}

    /// Distinct, evenly spaced values in shuffled order, none of them 0 or at either end. Gradients
    /// with respect to these are checked.
    Output reals(const Shape& shape, double low = -1, double high = 1,
                 DType dtype = DType::Float64);
    Output floats(const Shape& shape, double low = -1, double high = 1) {
        return reals(shape, low, high, DType::Float32);
    }
    /// The same with chosen values.
    Output varied(const Tensor& value);
    /// Fed, but not varied: for indices, labels and text.
    Output fed(const Tensor& value);
    Output ints(const Shape& shape, const Ints& values, DType dtype = DType::Int32);
    Output texts(const Shape& shape, const Strings& values);

    /// A variable that is set to `value` before every run.
    Output variable(const Tensor& value);
    Output resourceVariable(const Tensor& value);
    /// A variable of `reals`, whose gradient is checked.
    Output variedVariable(const Shape& shape, bool isResource = true);
    /// Runs an op, in a run of its own, before every run of the sample.
    void prepare(const Node& op) { m_preparations.push_back(&op); }

    Outputs op(std::string_view type, const Operands& inputs, const Attrs& attrs = {});
    /// For a gradient that is by design not the derivative.
    void skipGradient() { m_checksGradient = false; }

    const std::vector<Input>& inputs() const { return m_inputs; }
    const Nodes& preparations() const { return m_preparations; }
    bool checksGradient() const { return m_checksGradient; }
    /// The last node that `op` built.
    const Node* lastOp() const { return m_lastOp; }

    Builder b;

private:
    Output variableSetTo(const Operand& value, DType dtype, const Shape& shape, bool isResource);

    Blur m_blur;
    std::vector<Input> m_inputs;
    Nodes m_preparations;
    const Node* m_lastOp = nullptr;
    bool m_checksGradient = true;
    std::minstd_rand m_random;
};

struct Sample {
    /// The op types that it stands for. Each must fire when it is run.
    Strings types;
    /// Gives what to fetch. The last op that `Scene::op` built is run too.
    std::function<Outputs(Scene&)> build;
};

class Samples {
public:
    /// One op. Several types, separated by spaces, each get a sample with the same inputs.
    void add(std::string_view types, const std::function<Operands(Scene&)>& inputs,
             const Attrs& attrs = {});
    /// One graph that stands for all of `types`, for ops that need surroundings.
    void addGraph(std::string_view types, std::function<Outputs(Scene&)> build);

    const std::vector<Sample>& all() const { return m_samples; }

private:
    std::vector<Sample> m_samples;
};

/// Those of every file in tests/ops/samples.
Samples allSamples();

Strings wordsOf(std::string_view text);
/// The values as a tensor of any numeric dtype.
Tensor tensorOf(const Shape& shape, const Floats& values, DType dtype = DType::Float64);

} // namespace flowstep::samples

/// The inputs of a sample, in which `s` is the scene.
#define INPUTS(...)                                                                                \
    [=]([[maybe_unused]] flowstep::samples::Scene& s) { return flowstep::Operands{__VA_ARGS__}; }
