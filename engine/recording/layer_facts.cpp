#include "engine/recording/layer_facts.h"

#include <algorithm>
#include <charconv>

namespace flowstep {
namespace {

using event::NodeAdded;

/// From a text such as "[1, 2, 2, 1]".
Dims numbersIn(std::string_view text) {
    Dims numbers;
    for (const char* next = text.begin(); next != text.end(); ++next)
        if (std::int64_t number = 0; *next >= '0' && *next <= '9') {
            next = std::from_chars(next, text.end(), number).ptr - 1;
            numbers.push_back(number);
        }
    return numbers;
}

class LayerReader {
public:
    LayerReader(const Moment& moment, const GraphIndex& index, const Model& model,
                std::vector<NodeId> nodes)
        : m_moment(moment), m_index(index), m_model(model), m_map(model.map),
          m_nodes(std::move(nodes)) {
        std::ranges::sort(m_nodes);
    }

    LayerFacts read() {
        for (const NodeId id : m_nodes) {
            m_facts.parameters += m_model.parameters.of(id);
            m_facts.weightBytes += static_cast<double>(m_model.parameters.bytesOf(id));
            m_hasRandom |= node(id).role == OpRole::Random && m_map.partOf(id) == GraphPart::Model;
            if (m_map.partOf(id) == GraphPart::Model && m_map.carriesData(id))
                addOp(id);
        }
        const bool isSeparable =
            m_uses.size() == 2 && count("DepthwiseConv2dNative") > 0 && count("Conv2D") > 0;
        m_facts.weightCount = static_cast<int>(m_uses.size()) - int{isSeparable};
        m_facts.sharesWeights = 2 * m_ownWeights < std::ssize(m_uses);
        m_facts.hasLoss = count(OpKind::Loss) > 0;
        m_facts.kind = kind();
        if (m_facts.output.node != noId)
            m_facts.shape = shapeOf(m_facts.output);
        for (const std::int64_t size : m_facts.shape.hasRank() ? m_facts.shape.dims() : Dims())
            m_facts.fingerprint = m_facts.fingerprint * 31 + size;
        return m_facts;
    }

private:
    const NodeAdded& node(NodeId id) const { return m_moment.node({m_index.graph(), id}); }
    const PartialShape& shapeOf(Port port) const {
        return node(port.node).outputs[port.index].shape;
    }
    bool holds(NodeId id) const { return std::ranges::binary_search(m_nodes, id); }
    int count(OpKind kind) const { return m_kinds[static_cast<int>(kind)]; }
    int count(std::string_view type) const {
        const auto found = m_types.find(type);
        return found != m_types.end() ? found->second : 0;
    }

    void addOp(NodeId id) {
        const NodeAdded& op = node(id);
        const OpKind kind = m_map.kindOf(id);
        const NodeId weight = m_map.weightAppliedBy(id);
        const auto dataInputs = std::ranges::count_if(
            op.inputs, [&](Port input) { return m_map.carriesData(input.node); });
        ++m_types[op.type];
        // A sum of data and a bias joins nothing, and a product with no weight is no layer.
        const bool joins = kind == OpKind::Sum || kind == OpKind::Concatenation;
        if (joins ? dataInputs > 1 && joinsPaths(op) : !appliesWeights(kind) || weight != noId)
            ++m_kinds[static_cast<int>(kind)];
        m_multipliesData |= kind == OpKind::Product && dataInputs > 1;
        m_hasSource |= dataInputs == 0 && weight == noId;
        if (weight != noId) {
            m_repeatsWeight |= ++m_uses[weight] > 2 || m_isInLoop;
            m_facts.denseCount += int{kind == OpKind::Product && m_uses[weight] == 1};
            m_ownWeights += int{!m_map.reusesWeight(id)};
            noteWindow(op, kind);
            m_facts.fingerprint += m_model.parameters.of(weight);
        }
        if (kind == OpKind::Pooling && m_uses.empty())
            noteWindow(op, kind);
        if (kind == OpKind::Activation || (op.type == "Softmax" && m_uses.size() == 1))
            m_facts.activation = nameOfActivation(op);
        m_isInLoop |= op.role == OpRole::Enter || op.role == OpRole::NextIteration;
        if (op.role == OpRole::Compute && kind != OpKind::Layout) {
            m_facts.fingerprint += std::hash<std::string>()(op.type);
            addCosts(op, kind);
        }
        noteOutputs(id);
    }

    /// GELU and swish are made of several ops, of which one is another activation.
    std::string nameOfActivation(const NodeAdded& op) const {
        const auto multipliesItsInput = [&](NodeId user) {
            return node(user).type == "Mul" &&
                   std::ranges::count(node(user).inputs, op.inputs.at(0)) > 0;
        };
        if (op.type.starts_with("Erf") || (op.type == "Tanh" && count("Pow") > 0))
            return "gelu";
        const bool isSwish =
            op.type == "Sigmoid" && !op.inputs.empty() &&
            std::ranges::any_of(m_index.consumersOf(op.ref.node), multipliesItsInput);
        return isSwish ? "swish" : op.type;
    }

    /// A normalisation also adds two tensors that come from its data, but they are not alike.
    bool joinsPaths(const NodeAdded& op) const {
        return m_map.kindOf(op.ref.node) == OpKind::Concatenation ||
               (op.inputs.size() > 1 &&
                shapeOf(op.inputs[0]).rank() == shapeOf(op.inputs[1]).rank() &&
                node(op.inputs[1].node).type != "Sub" && node(op.inputs[1].node).type != "Mul");
    }

    void noteWindow(const NodeAdded& op, OpKind kind) {
        if (kind == OpKind::Convolution && op.inputs.size() > 1 &&
            shapeOf(op.inputs[1]).rank() > 2 &&
            (m_facts.window.empty() || op.type != "Conv2D" ||
             count("DepthwiseConv2dNative") == 0)) {
            const PartialShape& filter = shapeOf(op.inputs[1]);
            m_facts.window = filter.slice(0, filter.rank() - 2).dims();
        } else if (const Dims sizes = numbersIn(attributeOf(op, "ksize")); sizes.size() > 2) {
            const int first = attributeOf(op, "data_format").starts_with("NC") ? 2 : 1;
            m_facts.window.assign(sizes.begin() + first, sizes.end() - 2 + first);
        }
    }

    /// How many products are added up for each element of the result.
    double depthOf(const NodeAdded& op, OpKind kind) const {
        const double first = elementsPerExample(shapeOf(op.inputs[0]));
        const double second = elementsPerExample(shapeOf(op.inputs[1]));
        const double made = std::max(elementsPerExample(op.outputs[0].shape), 1.0);
        const PartialShape& right = shapeOf(op.inputs[1]);
        if (right.rank() < 2 || !right.from(right.rank() - 2).isFullyKnown())
            return 1;
        if (kind == OpKind::Convolution && op.inputs.size() > 2) // A transposed one.
            return second / std::max<double>(right.dim(-1), 1) *
                   elementsPerExample(shapeOf(op.inputs[2])) / made;
        if (kind == OpKind::Convolution)
            return second /
                   std::max<double>(
                       right.dim(-1) * (op.type.starts_with("Depthwise") ? right.dim(-2) : 1), 1);
        if (op.type == "Einsum")
            return summedSizeOf(op, first);
        const bool isTransposed =
            attributeOf(op, "transpose_b") == "True" || attributeOf(op, "adj_y") == "True";
        return static_cast<double>(right.dim(isTransposed ? -1 : -2));
    }

    double summedSizeOf(const NodeAdded& einsum, double ifUnknown) const {
        const std::string_view equation = attributeOf(einsum, "equation");
        const std::string_view result = equation.substr(equation.find('>') + 1);
        std::string_view first = equation.substr(0, equation.find(','));
        first.remove_prefix(first.rfind('.') + 1);
        const PartialShape& shape = shapeOf(einsum.inputs[0]);
        if (shape.rank() < std::ssize(first))
            return ifUnknown;
        double size = 1;
        for (int axis = -1; axis >= -std::ssize(first); --axis)
            if (result.find(first[first.size() + axis]) == result.npos)
                size *= std::max<double>(shape.dim(axis), 1);
        return size;
    }

    void addCosts(const NodeAdded& op, OpKind kind) {
        if (op.outputs.empty())
            return;
        const double elements = elementsPerExample(op.outputs[0].shape);
        const bool multiplies =
            (kind == OpKind::Convolution || kind == OpKind::Product) && op.inputs.size() > 1;
        m_facts.operations += multiplies ? 2 * elements * depthOf(op, kind) : elements;
        m_facts.activationBytes += elements * static_cast<double>(byteWidth(op.outputs[0].dtype));
    }

    /// What other layers use goes first, and of that the largest. Otherwise it is the last result.
    void noteOutputs(NodeId id) {
        const auto offer = [&](Port port, int use) {
            const std::tuple rank(use, use > 1 && m_map.isPastWeights(id),
                                  use > 1 ? elementsPerExample(shapeOf(port)) : 0);
            if (rank >= m_outputRank && !isHandle(node(id).outputs[port.index].dtype))
                std::tie(m_facts.output, m_outputRank) = std::pair(port, rank);
        };
        if (!node(id).outputs.empty())
            offer({id, 0}, int{node(id).role < OpRole::Switch});
        for (const NodeId user : m_index.consumersOf(id))
            if (m_map.partOf(user) == GraphPart::Model && m_map.carriesData(user) && !holds(user))
                for (const Port input : node(user).inputs)
                    if (input.node == id)
                        offer(input, 2);
    }

    LayerKind kindOfCells() const {
        if (count("GRUBlockCell") > 0)
            return LayerKind::Gru;
        // Where no weight meets the state, the gates are not those of an LSTM or a GRU.
        const int gates =
            (m_isInLoop || count("Sigmoid") > 3) && !m_repeatsWeight ? 0 : count("Sigmoid");
        const int squashes = count("Tanh");
        if (count(OpKind::Cell) > 0 || (gates > 0 && 2 * gates == 3 * squashes))
            return LayerKind::Lstm;
        return gates > 0 && (gates == squashes || gates == 2 * squashes) ? LayerKind::Gru
                                                                         : LayerKind::Recurrent;
    }

    LayerKind kindOfConvolutions() const {
        if (m_facts.weightCount > 1)
            return count(OpKind::Sum) > 0             ? LayerKind::Residual
                   : count(OpKind::Concatenation) > 0 ? LayerKind::Branches
                                                      : LayerKind::Convolution;
        if (count("DepthwiseConv2dNative") > 0)
            return count("Conv2D") > 0 ? LayerKind::Separable : LayerKind::Depthwise;
        return count("Conv2DBackpropInput") > 0 ? LayerKind::Transposed : LayerKind::Convolution;
    }

    LayerKind kindWithWeights() const {
        constexpr int weightsOfAttention = 4;
        const bool isGated = count("Sigmoid") > 0 && count("Tanh") > 0 && count("Mul") > 1 &&
                             m_facts.weightCount <= 2;
        if (count(OpKind::Cell) > 0 ||
            (m_repeatsWeight && count(OpKind::Lookup) < m_facts.weightCount &&
             (m_isInLoop || count("Tanh") > 0)) ||
            isGated)
            return kindOfCells();
        if (m_multipliesData && count(OpKind::Softmax) > 0)
            return m_facts.weightCount > weightsOfAttention ? LayerKind::Transformer
                                                            : LayerKind::Attention;
        if (count(OpKind::Convolution) > 0)
            return kindOfConvolutions();
        return count(OpKind::Lookup) > 0 && count(OpKind::Product) <= count("OneHot")
                   ? LayerKind::Embedding
                   : LayerKind::Dense;
    }

    LayerKind kind() const {
        if (!m_uses.empty())
            return kindWithWeights();
        const bool endsInScalar = m_map.hasLayers() && m_facts.output.node != noId &&
                                  shapeOf(m_facts.output).rank() == 0 &&
                                  m_map.isPastWeights(m_facts.output.node);
        const bool compares = count(OpKind::Verdict) > 0 || (endsInScalar && count("Equal") > 0);
        const bool hasMoments = count("Mean") > 0 || count("SquaredDifference") > 0;
        const bool isFused = count(OpKind::Normalization) > count("Rsqrt") + count("LRN");
        const std::pair<bool, LayerKind> signs[] = {
            {m_hasSource, LayerKind::Input},
            {count("AudioSpectrogram") + count("Mfcc") + count("RFFT") > 0, LayerKind::Spectrum},
            {count(OpKind::Loss) > 0 || (endsInScalar && !compares), LayerKind::Loss},
            {compares, LayerKind::Verdict},
            {m_multipliesData && count(OpKind::Softmax) > 0, LayerKind::Attention},
            {count(OpKind::Pooling) > 0 && count("MaxPool") + count("MaxPool3D") > 0,
             LayerKind::MaxPooling},
            {count(OpKind::Pooling) > 0, LayerKind::MeanPooling},
            {count("LRN") > 0, LayerKind::LocalNorm},
            {count("Rsqrt") > 0 && hasMoments && isNormalizedByExample(), LayerKind::LayerNorm},
            {isFused || count("Rsqrt") > 0 || (m_facts.parameters > 0 && holdsRootOfStatistic()),
             LayerKind::BatchNorm},
            {count(OpKind::Softmax) > 0, LayerKind::Softmax},
            {count(OpKind::Concatenation) > 0, LayerKind::Concatenation},
            {count(OpKind::Sum) > 0, LayerKind::Sum},
            {m_hasRandom && count("Mul") > 0, LayerKind::Dropout},
            {count(OpKind::Activation) > 0, LayerKind::Activation},
            {count("Mean") == 1 && m_types.size() <= 3 && count("Mul") + count("Sub") == 0,
             LayerKind::MeanPooling},
            {count(OpKind::Layout) > count("Pad") && m_facts.operations == 0, LayerKind::Reshape}};
        const auto* found = std::ranges::find(signs, true, &std::pair<bool, LayerKind>::first);
        return found != std::end(signs) ? found->second : LayerKind::Other;
    }

    /// The statistics of a batch are a vector for the channels, and those of an example are not.
    bool isNormalizedByExample() const {
        return std::ranges::any_of(m_nodes, [&](NodeId id) {
            return node(id).type == "Rsqrt" && !node(id).outputs.empty() &&
                   node(id).outputs[0].shape.rank() > 1 && node(id).outputs[0].shape.dim(-1) == 1;
        });
    }

    bool holdsRootOfStatistic() const {
        return std::ranges::any_of(m_nodes, [&](NodeId id) { return node(id).type == "Rsqrt"; });
    }

    const Moment& m_moment;
    const GraphIndex& m_index;
    const Model& m_model;
    const ModelMap& m_map;
    std::vector<NodeId> m_nodes;
    LayerFacts m_facts;
    std::map<std::string_view, int> m_types;
    std::array<int, static_cast<int>(OpKind::Service) + 1> m_kinds{};
    std::map<NodeId, int> m_uses; ///< Of each weight.
    std::tuple<int, bool, double> m_outputRank;
    int m_ownWeights = 0;
    bool m_hasSource = false;
    bool m_hasRandom = false;
    bool m_isInLoop = false;
    bool m_repeatsWeight = false;
    bool m_multipliesData = false;
};

} // namespace

LayerFacts factsOfLayer(const Moment& moment, const GraphIndex& index, const Model& model,
                        std::vector<NodeId> nodes) {
    return LayerReader(moment, index, model, std::move(nodes)).read();
}

} // namespace flowstep
