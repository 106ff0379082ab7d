#include "engine/sketch/python/calls.h"

#include "engine/graph/session_services.h"
#include "engine/sketch/kinds.h"
#include "engine/sketch/python/listing.h"
#include "engine/sketch/python/literals.h"

#include <absl/strings/str_split.h>

#include <algorithm>

namespace flowstep::sketch::python {
namespace {

/// An op's type, its function, and the settings that the function takes: "attribute=keyword".
constexpr std::string_view friendlyTable[] = {
    "Abs tf.abs",
    "Add tf.add",
    "Assign tf.assign validate_shape",
    "AssignAdd tf.assign_add",
    "AssignSub tf.assign_sub",
    "BiasAdd tf.nn.bias_add",
    "Equal tf.equal",
    "Exp tf.exp",
    "ExpandDims tf.expand_dims",
    "Fill tf.fill",
    "Greater tf.greater",
    "GreaterEqual tf.greater_equal",
    "Identity tf.identity",
    "Less tf.less",
    "LessEqual tf.less_equal",
    "Log tf.log",
    "LogicalAnd tf.logical_and",
    "LogicalNot tf.logical_not",
    "LogicalOr tf.logical_or",
    "MatMul tf.matmul transpose_a transpose_b",
    "Max tf.reduce_max keep_dims=keepdims",
    "Maximum tf.maximum",
    "Mean tf.reduce_mean keep_dims=keepdims",
    "Min tf.reduce_min keep_dims=keepdims",
    "Minimum tf.minimum",
    "Mul tf.multiply",
    "Neg tf.negative",
    "NotEqual tf.not_equal",
    "Placeholder tf.placeholder dtype shape",
    "Pow tf.pow",
    "QueueCloseV2 .close cancel_pending_enqueues",
    "QueueDequeueManyV2 .dequeue_many",
    "QueueDequeueUpToV2 .dequeue_up_to",
    "QueueDequeueV2 .dequeue",
    "QueueEnqueueManyV2 .enqueue_many",
    "QueueEnqueueV2 .enqueue",
    "QueueIsClosedV2 .is_closed",
    "QueueSizeV2 .size",
    "RealDiv tf.realdiv",
    "Relu tf.nn.relu",
    "Reshape tf.reshape",
    "Sigmoid tf.sigmoid",
    "Softmax tf.nn.softmax",
    "Sqrt tf.sqrt",
    "Square tf.square",
    "Sub tf.subtract",
    "Sum tf.reduce_sum keep_dims=keepdims",
    "Tanh tf.tanh",
    "Tile tf.tile",
};

/// The graph seed that TensorFlow pairs with an op's own, where the program has set none.
constexpr std::int64_t unsetGraphSeed = 87654321;

/// `tf.raw_ops` has no default for settings of these names, in some ops.
bool isDemanded(const Node& node, std::string_view name) {
    constexpr std::string_view names[] = {
        "dense_keys", "dense_shapes", "dtype",         "message",      "mode",    "num",
        "num_sparse", "out_type",     "output_shapes", "output_types", "padding", "shape",
        "shapes",     "sparse_keys",  "sparse_types",  "strides",      "unique"};
    return node.type() == "IteratorV2" || std::ranges::count(names, name) > 0;
}

/// The settings that differ from their defaults, as Python source.
std::map<std::string, std::string> changedSettings(const Node& node, bool isRaw = false) {
    std::map<std::string, std::string> changed;
    for (const AttrSpec* setting : settingsOf(*node.op)) {
        std::string text = literal(asStored(*node.attrs.find(setting->name)));
        if (!setting->defaultValue || text != literal(asStored(*setting->defaultValue)) ||
            (isRaw && isDemanded(node, setting->name)))
            changed[setting->name] = std::move(text);
    }
    return changed;
}

std::string argumentText(const Node& node, const CallInputs& inputs, std::size_t index) {
    const Strings& items = inputs.arguments[index];
    return node.op->inputs[index].isList ? listOf(items) : items.at(0);
}

std::string callText(std::string_view function, Strings arguments, const CallInputs& inputs) {
    arguments.push_back("name=" + inputs.name);
    return fmt::format("{}({})", function, commaSeparated(arguments));
}

Strings indexedOutputs(const Node& node) {
    Strings outputs;
    for (std::size_t index = 0; index < node.op->outputs.size(); ++index) {
        const ArgumentSpec& argument = node.op->outputs[index];
        const std::string place = node.op->outputs.size() > 1 ? fmt::format("[{}]", index) : "";
        for (std::int64_t position = 0; position < argument.count(node.attrs); ++position)
            outputs.push_back(argument.isList ? fmt::format("{}[{}]", place, position) : place);
    }
    return outputs;
}

Call rawCall(const Node& node, const CallInputs& inputs) {
    Strings arguments;
    const auto add = [&](const std::string& name, const std::string& text) {
        arguments.push_back(
            fmt::format("{}{}={}", node.op->keywordFor(name), isKeyword(name) ? "_" : "", text));
    };
    for (std::size_t index = 0; index < inputs.arguments.size(); ++index)
        add(node.op->inputs[index].name, argumentText(node, inputs, index));
    for (const auto& [name, text] : changedSettings(node, true))
        add(name, text);
    return {callText(fmt::format("tf.raw_ops.{}", node.type()), arguments, inputs),
            indexedOutputs(node)};
}

std::optional<Call> friendlyCall(const Node& node, const CallInputs& inputs) {
    const std::string prefix = fmt::format("{} ", node.type());
    const auto* entry = std::ranges::find_if(
        friendlyTable, [&](std::string_view line) { return line.starts_with(prefix); });
    if (entry == std::end(friendlyTable))
        return std::nullopt;
    const Strings words = absl::StrSplit(std::string(*entry), ' ');
    const bool isMethod = words[1].starts_with('.');
    // On other ranks, these functions build other ops.
    const bool needsMatrix = node.type() == "MatMul" || node.type() == "Softmax";
    if ((isMethod && inputs.queue.empty()) || (needsMatrix && node.inputs[0].shape().rank() != 2))
        return std::nullopt;
    Strings arguments;
    for (std::size_t index = isMethod ? 1 : 0; index < inputs.arguments.size(); ++index)
        arguments.push_back(argumentText(node, inputs, index));
    std::map<std::string, std::string> changed = changedSettings(node);
    changed.erase("component_types");
    for (const std::string& word : std::span(words).subspan(2))
        if (const auto setting = changed.extract(word.substr(0, word.find('='))))
            arguments.push_back(word.substr(word.find('=') + 1) + "=" + setting.mapped());
    if (!changed.empty())
        return std::nullopt;
    return Call{callText((isMethod ? inputs.queue : "") + words[1], arguments, inputs),
                node.outputCount() == 1 ? Strings{""} : indexedOutputs(node)};
}

Call queueCall(const Node& node, const CallInputs& inputs) {
    std::map<std::string, std::string> changed = changedSettings(node);
    Strings arguments{literal(node.attr<std::int64_t>("capacity"))};
    if (node.type().starts_with("RandomShuffle"))
        arguments.push_back(literal(node.attr<std::int64_t>("min_after_dequeue")));
    arguments.push_back(literal(node.attr<DTypes>("component_types")));
    if (!node.attr<Shapes>("shapes").empty())
        arguments.push_back("shapes=" + changed["shapes"]);
    for (const char* given : {"capacity", "min_after_dequeue", "component_types", "shapes"})
        changed.erase(given);
    if (changed.size() == 2 && changed.contains("seed") && changed.contains("seed2") &&
        node.attr<std::int64_t>("seed") == unsetGraphSeed) {
        arguments.push_back("seed=" + changed["seed2"]);
        changed.clear();
    }
    const std::string_view type = node.type();
    const bool suitsClass =
        type.starts_with("Padding") ||
        std::ranges::all_of(node.attr<Shapes>("shapes"), &PartialShape::isFullyKnown);
    if (changed.empty() && type.ends_with("V2") && suitsClass)
        return {callText(fmt::format("tf.{}", type.substr(0, type.size() - 2)), arguments, inputs),
                {".queue_ref"}};
    const QueueSpec spec = queueSpecOf(node);
    return {fmt::format("tf.QueueBase({}, {}, None, {})", literal(spec.dtypes),
                        spec.shapes.empty() ? "None" : literal(spec.shapes),
                        rawCall(node, inputs).text),
            {".queue_ref"}};
}

} // namespace

Call callFor(const Node& node, const CallInputs& inputs) {
    require(node.op->findAttr("results") == nullptr && node.op->findAttr("token") == nullptr,
            "'{}' is a {} op, which calls a function, so it cannot be written as Python.",
            node.name, node.type());
    if (node.type() == "Const")
        return {callText("tf.constant", {constantArguments(node.attr<Tensor>("value"))}, inputs),
                {""}};
    if (node.type() == "NoOp")
        return {callText("tf.group", inputs.awaited, inputs)};
    if (node.role() == OpRole::Queue)
        return queueCall(node, inputs);
    if (node.type() == "Cast" && node.inputs[0].dtype() != node.output().dtype() &&
        !isComplex(node.inputs[0].dtype()) && changedSettings(node).size() == 1)
        return {
            callText("tf.cast", {inputs.arguments[0][0], literal(node.output().dtype())}, inputs),
            {""}};
    const std::optional<Call> friendly = friendlyCall(node, inputs);
    return friendly ? *friendly : rawCall(node, inputs);
}

} // namespace flowstep::sketch::python
