#include "app/file_report.h"

#include "engine/debug/build_reporter.h"
#include "engine/formats/saved_model.h"
#include "engine/runtime/journal.h"

namespace flowstep {
namespace {

std::vector<event::NamedPort> namedPortsOf(const std::map<std::string, Output>& tensors) {
    std::vector<event::NamedPort> ports;
    ports.reserve(tensors.size());
    for (const auto& [name, tensor] : tensors)
        ports.push_back({name, {tensor.node->id, tensor.index}});
    return ports;
}

struct StructureSink final : EventSink {
    void record(const Event& event) override {
        structure->apply(event, state.events + 1);
        state.apply(event, *structure);
    }

    std::shared_ptr<Structure> structure = std::make_shared<Structure>();
    State state;
};

} // namespace

event::GraphOpened openedEventOf(const Graph& graph, const formats::GraphFile& file,
                                 Strings faults) {
    event::GraphOpened opened{file.format(), file.checkpoint(), std::move(faults), file.warnings()};
    for (const formats::Signature& signature : formats::signaturesOf(graph, file.content()))
        opened.signatures.push_back(
            {signature.name, namedPortsOf(signature.inputs), namedPortsOf(signature.outputs)});
    return opened;
}

Moment momentOfFile(const Graph& graph, const formats::GraphFile& file) {
    StructureSink sink;
    Journal journal(&sink);
    BuildReporter(journal).reportWhole(graph);
    sink.record(openedEventOf(graph, file, {}));
    return {sink.structure, std::move(sink.state), {}};
}

} // namespace flowstep
