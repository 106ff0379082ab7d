#include "engine/formats/substitutes.h"

#include "engine/formats/attr_proto.h"
#include "engine/formats/graph_def.h"
#include "engine/formats/proto/graph.pb.h"
#include "engine/formats/tensor_proto.h"
#include "engine/graph/graph.h"
#include "engine/graph/kernel_context.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/repeated_constant.h"
#include "engine/graph/shape_context.h"
#include "engine/graph/signature.h"

#include <algorithm>

namespace flowstep::formats {
namespace {

constexpr std::int64_t largestSpeltOut = 4096;
constexpr int mostStandInOutputs = 10'000;

/// An unknown size is that of the first input, if the ranks agree, and else 1.
void giveZeros(KernelContext& k) {
    if (!k.node().graph->runsStandIns)
        fail(ErrorCode::Unimplemented, "{}", k.node().obstacle);
    for (int index = 0; index < k.outputCount(); ++index) {
        const PartialShape& known = k.node().output(index).shape();
        Shape shape = known.hasRank() ? Shape(known.dims()) : Shape();
        const bool followsInput = k.inputCount() > 0 && k.input(0).rank() == shape.rank();
        for (int axis = 0; axis < shape.rank(); ++axis)
            if (shape[axis] == unknownSize)
                shape[axis] = followsInput ? k.input(0).dim(axis) : 1;
        k.setOutput(index, Tensor::zeros(k.outputDType(index), shape));
    }
}

constexpr OpDef standIn{
    .type = "StandIn",
    .explanation = "Flowstep does not know this op.",
    .signature = "inputs: _stand_in_inputs -> outputs: _stand_in_outputs",
    .attributes = "_stand_in_inputs: list(type); _stand_in_outputs: list(type); "
                  "_stand_in_shapes: list(shape)",
    .shape = [](const ShapeContext& c) { return c.attr<Shapes>("_stand_in_shapes"); },
    .kernel = giveZeros,
    .role = OpRole::Stateful,
};

/// The engine takes it for a `py_func`, which it is in all but its shapes.
constexpr OpDef borrowed{
    .type = "PyFuncBorrowed",
    .explanation = "Flowstep lacks this op, so the program's own TensorFlow computes it.",
    .signature = "inputs: _stand_in_inputs -> outputs: _stand_in_outputs",
    .attributes = "_stand_in_inputs: list(type); _stand_in_outputs: list(type); "
                  "_stand_in_shapes: list(shape); token: string",
    .shape = standIn.shape,
    .kernel = [](KernelContext& k) { k.node().graph->registry().at("PyFunc").kernel(k); },
    .role = OpRole::Stateful,
};

/// For what is only shown or guessed at, a fault is no reason to give up.
template <class Decode>
auto unlessFaulty(Decode decode) -> decltype(decode()) {
    try {
        return decode();
    } catch (const Error&) {
        return {};
    }
}

void addOtherAttrs(const proto::NodeDef& node, Attrs& attrs) {
    constexpr std::string_view unshown[] = {"_output_shapes", "_class",        writtenTypeAttr,
                                            lineAttr,         outputTypesAttr, borrowTokenAttr};
    std::vector<const std::string*> names;
    for (const auto& [name, value] : node.attr())
        if (attrs.find(name) == nullptr && std::ranges::count(unshown, name) == 0 &&
            !value.has_tensor())
            names.push_back(&name);
    // Protobuf's maps have another order in each process.
    std::ranges::sort(names, [](const auto* a, const auto* b) { return *a < *b; });
    for (const std::string* name : names)
        if (auto value = unlessFaulty([&] { return decodeAttr(attrOf(node, *name)); }))
            attrs.set(*name, std::move(*value));
}

std::optional<Attrs> repeatedConstantAttrs(const proto::NodeDef& node) {
    const proto::TensorProto& value = attrOf(node, "value").tensor();
    const PartialShape shape = decodeShape(value.tensor_shape());
    if (!value.tensor_content().empty() || shape.elementCount() <= largestSpeltOut)
        return std::nullopt;
    const DType dtype = decodeDType(value.dtype());
    const Tensor listed = listedValues(value, dtype);
    if (listed.size() >= shape.elementCount())
        return std::nullopt;
    return Attrs{{"listed", listed}, {"shape", shape}, {"dtype", dtype}};
}

DType ownDTypeOf(const proto::NodeDef& node, int output) {
    for (const char* name : {"Tout", "output_types", "component_types"})
        if (const auto& list = attrOf(node, name).list(); output < list.type_size())
            return decodeDType(list.type(output));
    for (const char* name : {"out_type", "output_type", "dtype", "T"})
        if (attrOf(node, name).has_type())
            return decodeDType(attrOf(node, name).type());
    return DType::Invalid;
}

} // namespace

const OpType* findRunnable(const OpRegistry& registry, const std::string& type) {
    if (const OpType* op = registry.find(type))
        return op;
    const auto has = [&](const char* word) { return type.find(word) != std::string::npos; };
    if (type.starts_with("TensorArray"))
        return registry.find(type.substr(0, type.size() - (type.ends_with("V2") ? 2 : 0)) + "V3");
    if (type == "IteratorGetNextSync")
        return registry.find("IteratorGetNext");
    if (type.starts_with("Resource") && has("Accumulator"))
        return registry.find(type.substr(std::string_view("Resource").size()));
    // Many stages began as experiments, and some had another name before that.
    if (type.ends_with("Dataset") || type == "MapAndBatchDatasetV2")
        return registry.find("Experimental" + type.substr(0, type.rfind("Dataset")) + "Dataset");
    const bool hadStringHandle =
        has("Queue") || has("Reader") || type.starts_with("Stack") || has("Table");
    return hadStringHandle ? registry.find(type + "V2") : nullptr;
}

NodeSpec Substitutes::specOf(const proto::NodeDef& node) {
    const OpType* op = findRunnable(m_registry, node.op());
    require(op != nullptr && !m_reasons.contains(node.name()), "It cannot run.");
    NodeSpec spec{.name = node.name(), .op = op, .device = node.device()};
    if (const std::string& written = attrOf(node, writtenTypeAttr).s(); !written.empty())
        spec.writtenType = written;
    else if (op->type != node.op())
        spec.writtenType = node.op();
    if (auto attrs = op->role == OpRole::Constant ? repeatedConstantAttrs(node) : std::nullopt) {
        spec.op = &repeatedConstantOp();
        spec.attrs = std::move(*attrs);
    } else {
        spec.attrs = decodeAttrs(node, *op, m_definition.versions().producer());
    }
    addOtherAttrs(node, spec.attrs);
    return spec;
}

void Substitutes::fitToInputs(NodeSpec& spec) {
    const std::string_view type = spec.op->type;
    if (const auto* dtype = std::get_if<DType>(spec.attrs.find("T"));
        dtype != nullptr && *dtype == DType::String && spec.op->role >= OpRole::Switch &&
        !spec.inputs.empty() && spec.inputs[0].dtype() == DType::Resource)
        spec.attrs.set("T", DType::Resource);
    if (!type.starts_with("Ref") || spec.inputs.empty() || spec.inputs[0].isRef())
        return;
    spec.op = &m_registry.at(type.substr(3));
    spec.writtenType = type;
    spec.attrs.set("T", spec.inputs[0].dtype());
}

NodeSpec Substitutes::standInFor(const proto::NodeDef& node, Outputs inputs,
                                 const std::string& reason) {
    const OpType* known = findRunnable(m_registry, node.op());
    static const OpType op(standIn);
    NodeSpec spec{.name = node.name(),
                  .op = &op,
                  .inputs = std::move(inputs),
                  .writtenType = node.op(),
                  .device = node.device()};
    const auto ruledOut = m_reasons.find(node.name());
    spec.obstacle = ruledOut != m_reasons.end() ? ruledOut->second
                    : known != nullptr
                        ? fmt::format("Cannot import node '{}'. {}", node.name(), reason)
                        : fmt::format("Node '{}' is a {} op, which Flowstep does not have.",
                                      node.name(), node.op());
    DTypes taken;
    DTypes given;
    Shapes shapes;
    for (const Output input : spec.inputs)
        taken.push_back(input.dtype());
    for (const OutputType& output : guessOutputs(node)) {
        given.push_back(output.dtype);
        shapes.push_back(output.shape);
    }
    spec.attrs = {
        {"_stand_in_inputs", taken}, {"_stand_in_outputs", given}, {"_stand_in_shapes", shapes}};
    // A handle means nothing in another process.
    if (const std::string& token = attrOf(node, borrowTokenAttr).s();
        !token.empty() && std::ranges::none_of(taken, isHandle) &&
        std::ranges::none_of(given, isHandle)) {
        static const OpType borrowing(borrowed);
        spec.op = &borrowing;
        spec.obstacle.clear();
        spec.attrs.set("token", token);
        spec.attrs.set("borrowed", true);
    }
    addOtherAttrs(node, spec.attrs);
    return spec;
}

const std::vector<Substitutes::Use>& Substitutes::usesOf(const proto::NodeDef& node) {
    if (m_uses.empty()) {
        for (const proto::NodeDef& consumer : m_definition.node()) {
            if (consumer.attr().count("component_types") > 0)
                m_queues[consumer.name()] = &consumer;
            for (int position = 0; position < consumer.input_size(); ++position)
                if (const InputName input(consumer.input(position)); !input.isControl)
                    m_uses[input.node].push_back({&consumer, position, input.index});
        }
    }
    return m_uses[node.name()];
}

OutputType Substitutes::demandOf(const Use& use) const {
    const proto::NodeDef& consumer = *use.consumer;
    const OpType* op = findRunnable(m_registry, consumer.op());
    if (op == nullptr)
        return {};
    OutputType demand;
    const Attrs attrs = decodeDeclaredAttrs(consumer, *op, m_definition.versions().producer());
    std::int64_t position = use.position;
    for (const ArgumentSpec& argument : op->inputs) {
        if (position >= 0 && position < argument.count(attrs))
            demand.dtype = argument.dtypeAt(attrs, position);
        position -= argument.count(attrs);
    }
    const auto queue = m_queues.find(InputName(consumer.input(0)).node);
    if (op->type == "QueueEnqueueV2" && queue != m_queues.end() && use.position > 0)
        if (const auto& shapes = attrOf(*queue->second, "shapes").list().shape();
            use.position <= shapes.size())
            demand.shape = decodeShape(shapes[use.position - 1]);
    return demand;
}

std::vector<OutputType> Substitutes::guessOutputs(const proto::NodeDef& node) {
    std::vector<OutputType> outputs;
    for (const PartialShape& shape : unlessFaulty([&] { return recordedShapes(node); }))
        outputs.push_back({.shape = shape});
    if (const auto types = node.attr().find(outputTypesAttr); types != node.attr().end()) {
        outputs.resize(types->second.list().type_size());
        for (int index = 0; index < outputs.size(); ++index)
            outputs[index].dtype =
                unlessFaulty([&] { return decodeDType(types->second.list().type(index)); });
    } else if (node.attr().count("_output_shapes") == 0) {
        outputs.resize(1); // With nothing to go by, it has one, which the user may want to fetch.
    }
    for (const Use& use : usesOf(node)) {
        if (use.output >= mostStandInOutputs)
            continue;
        outputs.resize(std::max<std::size_t>(outputs.size(), use.output + 1));
        OutputType& output = outputs[use.output];
        const OutputType demand = unlessFaulty([&] { return demandOf(use); });
        if (output.dtype == DType::Invalid)
            output.dtype = demand.dtype;
        if (output.shape.isCompatibleWith(demand.shape))
            output.shape = output.shape.merged(demand.shape);
    }
    for (int index = 0; index < outputs.size(); ++index) {
        DType& dtype = outputs[index].dtype;
        if (dtype == DType::Invalid)
            dtype = unlessFaulty([&] { return ownDTypeOf(node, index); });
        if (dtype == DType::Invalid)
            dtype = DType::Float32;
    }
    return outputs;
}

} // namespace flowstep::formats
