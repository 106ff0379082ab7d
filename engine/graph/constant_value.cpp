#include "engine/graph/constant_value.h"

#include "engine/graph/kernel_context.h"
#include "engine/graph/signature.h"
#include "engine/tensor/subnormals.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace flowstep {
namespace {

constexpr std::int64_t maxFoldedElements = 65'536;
constexpr int maxShapeDepth = 12;

using Values = std::vector<Value>;

/// Whether every output is input 0 whenever it is there at all.
bool carriesInput(const Node& node) {
    return node.role() == OpRole::Switch ||
           (node.role() == OpRole::Enter && node.attr<bool>("is_constant"));
}

std::optional<Tensor> valueWithoutInputs(const Node& node) {
    // A file's huge constant is not spelt out before it runs.
    if (node.role() == OpRole::Constant && node.attrs.find("value") != nullptr)
        return node.attr<Tensor>("value");
    if (node.inputs.size() != 1 || node.outputCount() != 1)
        return std::nullopt;
    const PartialShape& shape = node.inputs[0].shape();
    const DType dtype = node.output().dtype();
    if (node.type() == "Shape" && shape.isFullyKnown())
        return Tensor::fromInts(shape.dims(), dtype);
    if (node.type() == "Size" && shape.isFullyKnown())
        return Tensor::scalar(shape.elementCount()).cast(dtype);
    if (node.type() == "Rank" && shape.hasRank())
        return Tensor::scalar(shape.rank());
    return std::nullopt;
}

bool canFold(const Node& node) {
    const bool isStateless = node.role() == OpRole::Compute || node.role() == OpRole::Alias;
    return isStateless && node.op->kernel != nullptr &&
           std::ranges::all_of(node.outputTypes, [](const OutputType& type) {
               return type.shape.elementCount() <= maxFoldedElements;
           });
}

bool isSeenThroughInPython(const Node& node) {
    constexpr std::array<std::string_view, 8> types{"Cast", "Concat",   "ConcatV2", "Equal",
                                                    "Fill", "NotEqual", "Pack",     "Range"};
    return std::ranges::count(types, node.type()) > 0 &&
           (node.type() != "Pack" || node.attr<std::int64_t>("axis") == 0);
}

class ConstantFolder {
public:
    /// With `foldsAll` it runs any op that has no state.
    explicit ConstantFolder(bool foldsAll) : m_foldsAll(foldsAll) {}

    std::optional<Tensor> valueOf(Output output) {
        for (m_stack = {output.node}; !m_stack.empty();)
            if (!advance(*m_stack.back()))
                return std::nullopt;
        return m_known.at(output.node).at(output.index).tensor;
    }

private:
    /// Evaluates the node, or stacks the inputs that it still lacks. False if it is no constant.
    bool advance(const Node& node) {
        if (m_known.contains(&node))
            return finish(node, {});
        if (auto value = valueWithoutInputs(node))
            return finish(node, {Value{std::move(*value)}});
        if (!m_foldsAll && !isSeenThroughInPython(node))
            return false;
        const bool carries = carriesInput(node);
        if (!carries && !canFold(node))
            return false;

        Values inputs;
        const auto needed = std::span(node.inputs).first(carries ? 1 : node.inputs.size());
        for (const Output input : needed) {
            if (const auto found = m_known.find(input.node); found != m_known.end())
                inputs.push_back(found->second.at(input.index));
            else
                m_stack.push_back(input.node);
        }
        if (inputs.size() < needed.size())
            return true;
        Values outputs(node.outputCount(), carries ? inputs[0] : Value());
        if (!carries) {
            KernelContext context(node, inputs, outputs, nullptr);
            [[maybe_unused]] const SubnormalsAsZero rounding;
            node.op->kernel(context);
        }
        return finish(node, std::move(outputs));
    }

    bool finish(const Node& node, Values&& outputs) {
        m_known.try_emplace(&node, std::move(outputs));
        m_stack.pop_back();
        return true;
    }

    bool m_foldsAll;
    std::unordered_map<const Node*, Values> m_known;
    Nodes m_stack;
};

std::optional<Tensor> foldedValue(Output output, bool foldsAll) {
    if (!output)
        Output::failOnNull();
    if (output.node->role() == OpRole::Constant)
        return valueWithoutInputs(*output.node);
    try {
        return ConstantFolder(foldsAll).valueOf(output);
    } catch (const Error&) {
        // The run that needs this value will report the error, at the op that causes it.
        return std::nullopt;
    }
}

PartialShape asShape(Output output, int depthLeft);

PartialShape packedSizes(const Node& pack) {
    Dims dims;
    for (const Output input : pack.inputs) {
        const auto size = constantValue(input);
        dims.push_back(size ? std::max(size->toInt(), unknownSize) : unknownSize);
    }
    return dims;
}

PartialShape slicedSizes(const Node& slice, int depthLeft) {
    const PartialShape whole = asShape(slice.inputs[0], depthLeft);
    const auto begin = constantValue(slice.inputs[1]);
    const auto end = constantValue(slice.inputs[2]);
    const auto stride = constantValue(slice.inputs[3]);
    const auto mask = [&](std::string_view name) { return slice.attr<std::int64_t>(name) != 0; };
    if (!whole.hasRank() || !begin || !end || !stride || stride->size() != 1 ||
        stride->toInt() != 1 || mask("ellipsis_mask") || mask("new_axis_mask"))
        return {};
    const std::int64_t rank = whole.rank();
    const auto bound = [&](const Tensor& index) {
        const std::int64_t given = index.toInt();
        return static_cast<int>(
            std::clamp<std::int64_t>(given < 0 ? given + rank : given, 0, rank));
    };
    const int first = mask("begin_mask") ? 0 : bound(*begin);
    return whole.slice(first, std::max(first, mask("end_mask") ? whole.rank() : bound(*end)));
}

PartialShape partlyKnownSizes(const Node& node, int depthLeft) {
    if (node.type() == "Shape")
        return node.inputs[0].shape();
    if (node.type() == "Pack")
        return packedSizes(node);
    if (node.type() == "StridedSlice" && node.inputs[0].shape().rank() == 1)
        return slicedSizes(node, depthLeft);
    if (node.type() == "Cast" || node.type() == "Identity" || carriesInput(node))
        return isInteger(node.inputs[0].dtype()) ? asShape(node.inputs[0], depthLeft)
                                                 : PartialShape();
    if (node.type() != "ConcatV2")
        return {};
    PartialShape joined = PartialShape::scalar();
    for (const Output part : std::span(node.inputs).first(node.inputs.size() - 1))
        joined = joined.concatenated(asShape(part, depthLeft));
    return joined;
}

PartialShape asShape(Output output, int depthLeft) {
    if (const auto sizes = constantValue(output))
        return shapeFromSizes(*sizes);
    if (output.shape().rank() != 1)
        return {};
    PartialShape partly =
        depthLeft > 0 ? partlyKnownSizes(*output.node, depthLeft - 1) : PartialShape();
    const std::int64_t rank = output.shape().dim(0);
    if (partly.hasRank() || rank == unknownSize || rank > maxRank)
        return partly;
    return PartialShape::ofRank(rank);
}

} // namespace

std::optional<Tensor> constantValue(Output output) {
    return foldedValue(output, true);
}

std::optional<Tensor> staticValue(Output output) {
    return foldedValue(output, false);
}

PartialShape constantValueAsShape(Output output) {
    return asShape(output, maxShapeDepth);
}

PartialShape shapeFromSizes(const Tensor& sizes) {
    require(sizes.rank() <= 1, "Sizes must be given as a vector, not in shape {}.", sizes.shape());
    const Ints values = sizes.toInts();
    for (const std::int64_t size : values)
        require(size >= unknownSize, "A size cannot be {}.", size);
    return Dims(values.begin(), values.end());
}

} // namespace flowstep
