#include "engine/recording/op_kinds.h"
#include "engine/tensor/node_names.h"

#include <algorithm>
#include <unordered_map>

namespace flowstep {
namespace {

using enum OpKind;

std::unordered_map<std::string_view, OpKind> kindsByType() {
    constexpr std::pair<OpKind, std::string_view> lists[] = {
        {Convolution, "Conv Conv2D Conv3D Conv2DBackpropInput Conv3DBackpropInput "
                      "DepthwiseConv2dNative QuantizedConv2D"},
        {Product, "MatMul BatchMatMul Einsum SparseMatMul SparseTensorDenseMatMul QuantizedMatMul"},
        {Lookup, "Gather ResourceGather"},
        {Cell, "LSTMBlockCell BlockLSTM GRUBlockCell CudnnRNN"},
        {Bias, "BiasAdd"},
        {Normalization, "FusedBatchNorm BatchNormWithGlobalNormalization LRN Rsqrt"},
        {Pooling, "MaxPool AvgPool MaxPool3D AvgPool3D MaxPoolWithArgmax"},
        {Activation, "Relu Relu6 LeakyRelu Elu Selu Sigmoid Tanh Softplus Softsign Erf Erfc"},
        {Softmax, "Softmax LogSoftmax"},
        {Loss, "SoftmaxCrossEntropyWithLogits SparseSoftmaxCrossEntropyWithLogits CTCLoss"},
        {Verdict,
         "ArgMax ArgMin TopK InTopK CTCBeamSearchDecoder CTCGreedyDecoder NonMaxSuppression"},
        {Sum, "Add AddN"},
        {Concatenation, "Concat"},
        {Layout, "Reshape Squeeze ExpandDims Transpose Pad DepthToSpace SpaceToDepth"},
        {Measure, "Shape ShapeN Size Rank ZerosLike OnesLike TensorArraySize"},
        {Gradient, "BroadcastGradientArgs Conv2DBackpropFilter DepthwiseConv2dNativeBackpropFilter "
                   "DepthwiseConv2dNativeBackpropInput"},
        {Service, "Save SaveSlices Restore RestoreSlice MergeV2Checkpoints Assert Print "
                  "IsVariableInitialized VarIsInitializedOp QueueSize _Send"}};
    std::unordered_map<std::string_view, OpKind> kinds;
    for (auto [kind, types] : lists)
        while (!types.empty()) {
            const std::string_view type = types.substr(0, types.find(' '));
            kinds[type] = kind;
            types.remove_prefix(std::min(types.size(), type.size() + 1));
        }
    return kinds;
}

} // namespace

OpKind kindOfOp(const event::NodeAdded& node) {
    static const std::unordered_map<std::string_view, OpKind> kinds = kindsByType();
    std::string_view type = node.type;
    if (type.size() > 2 && type[type.size() - 2] == 'V' &&
        std::isdigit(static_cast<unsigned char>(type.back())) != 0)
        type.remove_suffix(2);
    if (const auto found = kinds.find(type); found != kinds.end())
        return found->second;
    return type.ends_with("Grad") ? Gradient : type.ends_with("Summary") ? Service : Other;
}

std::string_view attributeOf(const event::NodeAdded& node, std::string_view name) {
    const auto found = std::ranges::find(node.attributes, name, &event::AttributeText::name);
    if (found == node.attributes.end())
        return {};
    const std::string_view text = found->text;
    const bool isQuoted = text.size() > 1 && (text[0] == '"' || text[0] == '\'');
    return isQuoted ? text.substr(1, text.size() - 2) : text;
}

std::string_view withoutOuterCalls(std::string_view name) {
    for (std::size_t end = name.find('/');
         end != name.npos && stemOf(name.substr(0, end)).ends_with("PartitionedCall");
         end = name.find('/'))
        name.remove_prefix(end + 1);
    return name;
}

bool isBorrowed(const event::NodeAdded& node) {
    return node.role == OpRole::Stateful && !attributeOf(node, "borrowed").empty();
}

bool isDatasetOp(const event::NodeAdded& node) {
    return node.type == "MakeIterator" ||
           (node.type.find("Dataset") != std::string::npos && !node.outputs.empty() &&
            isHandle(node.outputs[0].dtype));
}

bool takesInput(const event::NodeAdded& node) {
    return node.role == OpRole::Dequeue || node.type.starts_with("IteratorGetNext");
}

} // namespace flowstep
