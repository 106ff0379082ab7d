#include "engine/formats/graph_events.h"

#include "engine/formats/attr_proto.h"
#include "engine/formats/file_streams.h"
#include "engine/formats/messages.h"
#include "engine/formats/proto/event.pb.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/formats/proto/run_metadata.pb.h"
#include "engine/formats/records.h"

#include <algorithm>

namespace flowstep::formats {
namespace {

enum class Logged : std::uint8_t { Nothing, Graph, MetaGraph, Trace };

/// Empty unless `tf.summary.trace_export` has written it.
std::string traceIn(const proto::Summary& summary) {
    for (const auto& value : summary.value())
        if (value.metadata().plugin_data().plugin_name().starts_with("graph_run_metadata") &&
            value.tensor().string_val_size() == 1)
            return value.tensor().string_val(0);
    return {};
}

/// The graph is that of a function, whose arguments and results are ops that only a call can run.
void openFunctionEnds(proto::GraphDef& graph) {
    for (proto::NodeDef& node : *graph.mutable_node()) {
        if (node.op() != "_Arg" && node.op() != "_Retval")
            continue;
        auto& attrs = *node.mutable_attr();
        const proto::AttrValue type = attrOf(node, "T");
        const proto::AttrValue held = attrOf(node, "_handle_dtypes");
        const bool isVariable = type.type() == proto::DT_RESOURCE && held.list().type_size() == 1;
        const proto::AttrValue shapes =
            attrOf(node, isVariable ? "_handle_shapes" : "_output_shapes");
        attrs.erase("index");
        if (node.op() == "_Retval") {
            node.set_op("Identity");
            continue;
        }
        node.set_op(isVariable ? "VarHandleOp" : "Placeholder");
        attrs.clear();
        attrs["dtype"].set_type(isVariable ? held.list().type(0) : type.type());
        attrs["shape"].mutable_shape()->set_unknown_rank(true);
        if (shapes.list().shape_size() == 1)
            *attrs["shape"].mutable_shape() = shapes.list().shape(0);
    }
}

/// Of several functions that ran, the largest is the model.
void takeTracedGraph(const std::string& bytes, proto::GraphDef& graph) {
    const auto trace = parsed<proto::RunMetadata>(bytes, "RunMetadata");
    const auto largest =
        std::ranges::max_element(trace.function_graphs(), {}, [](const auto& each) {
            return each.pre_optimization_graph().ByteSizeLong();
        });
    if (largest == trace.function_graphs().end())
        return;
    graph = largest->pre_optimization_graph();
    openFunctionEnds(graph);
}

} // namespace

void readGraphEvents(InputFile& file, proto::MetaGraphDef& content) {
    std::pair<Logged, std::string> last;
    const auto keepLast = [&] {
        if (last.first == Logged::MetaGraph)
            parseBinary(last.second, content, "MetaGraphDef");
        else if (last.first == Logged::Graph)
            parseBinary(last.second, *content.mutable_graph_def(), "GraphDef");
        else if (last.first == Logged::Trace)
            takeTracedGraph(last.second, *content.mutable_graph_def());
    };
    try {
        while (const std::optional<std::string> record = readRecord(file)) {
            const auto event = parsed<proto::Event>(*record, "Event");
            if (event.what_case() == proto::Event::kMetaGraphDef)
                last = {Logged::MetaGraph, event.meta_graph_def()};
            else if (event.what_case() == proto::Event::kGraphDef)
                last = {Logged::Graph, event.graph_def()};
            else if (std::string trace = traceIn(event.summary()); !trace.empty())
                last = {Logged::Trace, std::move(trace)};
        }
    } catch (const Error&) {
        keepLast();
        throw;
    }
    keepLast();
}

} // namespace flowstep::formats
