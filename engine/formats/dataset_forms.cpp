#include "engine/formats/dataset_forms.h"

#include "engine/formats/attr_proto.h"
#include "engine/formats/proto/graph.pb.h"

#include <algorithm>

namespace flowstep::formats {
namespace {

using NodeDefs = google::protobuf::RepeatedPtrField<proto::NodeDef>;

/// It runs as `older` without that many of its last data inputs, or with only the first if -1.
struct LaterDataset {
    std::string_view type;
    std::string_view older;
    int droppedInputs = 0;
};

constexpr LaterDataset laterDatasets[] = {
    {"CacheDatasetV2", "CacheDataset", 1},
    {"ShuffleDatasetV3", "ShuffleDataset", 1},
    {"ShuffleAndRepeatDatasetV2", "ShuffleAndRepeatDataset", 1},
    {"ParallelMapDatasetV2", "MapDataset", 1},
    {"ParallelInterleaveDatasetV3", "InterleaveDataset", 1},
    {"ParallelInterleaveDatasetV4", "InterleaveDataset", 3},
    {"TFRecordDatasetV2", "TFRecordDataset", 1},
    {"OptionsDataset", "ModelDataset", -1},
    {"FinalizeDataset", "ModelDataset", -1},
    {"OptimizeDatasetV2", "ModelDataset", -1},
    {"MaxIntraOpParallelismDataset", "ModelDataset", -1},
    {"PrivateThreadPoolDataset", "ModelDataset", -1},
    {"ExperimentalMaxIntraOpParallelismDataset", "ModelDataset", -1},
    {"ExperimentalPrivateThreadPoolDataset", "ModelDataset", -1}};

int dataInputsOf(const proto::NodeDef& node) {
    return static_cast<int>(std::ranges::count_if(
        node.input(), [](const std::string& input) { return !input.starts_with('^'); }));
}

void makeOlder(proto::NodeDef& node) {
    const auto* later = std::ranges::find(laterDatasets, node.op(), &LaterDataset::type);
    if (later == std::end(laterDatasets) || dataInputsOf(node) < std::abs(later->droppedInputs))
        return;
    const int count = dataInputsOf(node);
    const int dropped = later->droppedInputs < 0 ? count - 1 : later->droppedInputs;
    node.mutable_input()->DeleteSubrange(count - dropped, dropped);
    (*node.mutable_attr())[writtenTypeAttr].set_s(node.op());
    node.set_op(std::string(later->older));
    for (const char* hint :
         {"sloppy", "serialized_options", "has_captured_ref", "optimization_configs"})
        node.mutable_attr()->erase(hint);
}

/// A generator calls its first function once, and then its second on that result over and over.
/// Its third only frees memory.
void lowerGenerator(NodeDefs& nodes, int position, const std::string& outputSuffix) {
    const proto::NodeDef generator = nodes[position];
    const int initCount = attrOf(generator, "Tinit_func_args").list().type_size();
    const int nextCount = attrOf(generator, "Tnext_func_args").list().type_size();
    if (dataInputsOf(generator) < initCount + nextCount)
        return;
    // Within a function, an input names the output too.
    const auto add = [&](const char* type, const char* name, const Strings& inputs) -> auto& {
        proto::NodeDef& node = *nodes.Add();
        node.set_name(generator.name() + "_" + name);
        node.set_op(type);
        node.mutable_input()->Add(inputs.begin(), inputs.end());
        if (node.op() != "Const") {
            (*node.mutable_attr())["output_types"].mutable_list()->add_type(proto::DT_INT64);
            (*node.mutable_attr())["output_shapes"].mutable_list()->add_shape()->set_unknown_rank(
                true);
        }
        return node;
    };
    const auto resultOf = [&](const proto::NodeDef& node) { return node.name() + outputSuffix; };
    const auto constant = [&](const char* name, const Tensor& value) {
        proto::NodeDef& node = add("Const", name, {});
        encodeAttr(value, (*node.mutable_attr())["value"]);
        encodeAttr(value.dtype(), (*node.mutable_attr())["dtype"]);
        return resultOf(node);
    };
    const auto callIn = [&](proto::NodeDef& node, const std::string& function, int first,
                            int count) {
        node.mutable_input()->Add(generator.input().begin() + first,
                                  generator.input().begin() + first + count);
        (*node.mutable_attr())["f"] = attrOf(generator, function);
        *(*node.mutable_attr())["Targuments"].mutable_list() =
            attrOf(generator, "T" + function + "_args").list();
    };
    const std::string one = constant("one", Tensor::scalar<std::int64_t>(1));
    const std::string zero = constant("zero", Tensor::scalar<std::int64_t>(0));
    proto::NodeDef& begin =
        add("MapDataset", "begin", {resultOf(add("RangeDataset", "once", {zero, one, one}))});
    callIn(begin, "init_func", 0, initCount);
    const std::string kept =
        resultOf(add("CacheDataset", "kept",
                     {resultOf(begin), constant("no_file", Tensor::scalar(std::string()))}));
    const std::string again = resultOf(
        add("RepeatDataset", "again", {kept, constant("ever", Tensor::scalar<std::int64_t>(-1))}));
    proto::NodeDef& next = nodes[position];
    next.set_op("MapDataset");
    next.clear_input();
    next.add_input(again);
    for (const char* name : {"init_func", "next_func", "finalize_func", "Tinit_func_args",
                             "Tnext_func_args", "Tfinalize_func_args"})
        next.mutable_attr()->erase(name);
    callIn(next, "next_func", initCount, nextCount);
}

/// A map gives its function an element, and the first function of a generator takes none.
void addIgnoredArgument(proto::FunctionDefLibrary& library, const std::string& name) {
    constexpr auto ignored = "_ignored";
    for (proto::FunctionDef& function : *library.mutable_function()) {
        auto& arguments = *function.mutable_signature()->mutable_input_arg();
        if (function.signature().name() != name ||
            (!arguments.empty() && arguments[0].name() == ignored))
            continue;
        arguments.Add()->set_name(ignored);
        arguments.rbegin()->set_type(proto::DT_INT64);
        std::rotate(arguments.pointer_begin(), arguments.pointer_end() - 1,
                    arguments.pointer_end());
    }
}

void simplify(proto::GraphDef& definition, NodeDefs& nodes, const std::string& outputSuffix) {
    for (int position = 0; position < nodes.size(); ++position) {
        makeOlder(nodes[position]);
        if (nodes[position].op() != "GeneratorDataset")
            continue;
        addIgnoredArgument(*definition.mutable_library(),
                           attrOf(nodes[position], "init_func").func().name());
        lowerGenerator(nodes, position, outputSuffix);
    }
}

} // namespace

void simplifyDatasets(proto::GraphDef& definition) {
    simplify(definition, *definition.mutable_node(), "");
    if (definition.has_library())
        for (proto::FunctionDef& function : *definition.mutable_library()->mutable_function())
            simplify(definition, *function.mutable_node_def(), ":output:0");
}

} // namespace flowstep::formats
