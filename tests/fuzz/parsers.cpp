#include "tests/fuzz/parsers.h"

#include "engine/debug/build_reporter.h"
#include "engine/debug/checks/check_graph.h"
#include "engine/formats/checkpoint.h"
#include "engine/formats/checkpoint_reader.h"
#include "engine/formats/example.h"
#include "engine/formats/files.h"
#include "engine/formats/graph_facts.h"
#include "engine/formats/graph_loader.h"
#include "engine/formats/literal.h"
#include "engine/formats/npy.h"
#include "engine/formats/records.h"
#include "engine/formats/sorted_table.h"
#include "engine/formats/table.h"
#include "engine/formats/tensor_proto.h"
#include "engine/graph/graph.h"
#include "engine/ops/standard_ops.h"
#include "engine/protocol/wire.h"
#include "engine/recording/event_checks.h"
#include "engine/recording/graph_queries.h"
#include "engine/recording/narrator.h"
#include "engine/recording/recording.h"
#include "engine/recording/trace_file.h"
#include "engine/recording/value_text.h"
#include "engine/recording/version1.h"

#include <absl/strings/str_split.h>

namespace flowstep {
namespace {

using namespace formats;

/// Lets the next use of an input be tried, though this one refuses it.
void attempt(const std::function<void()>& use) {
    try {
        use();
    } catch (const Error&) {
        return;
    }
}

void show(const Tensor& tensor) {
    valueText(summarize(tensor));
}

void show(const Recording& recording) {
    constexpr StepNumber mostSteps = 40;
    if (recording.structure().isOpening())
        return;
    for (StepNumber step = 0; step <= recording.lastStep();
         step += 1 + recording.lastStep() / mostSteps)
        toText(narrate(recording.momentAt(step)));
    const Moment last = recording.momentAt(recording.lastStep());
    const GraphIndex index(last, last.state().graph);
    for (NodeId node = 0; node < std::min(index.size(), 50); ++node) {
        last.nameOf({index.graph(), node});
        usersOfQueue(last, index, node);
        inferSharers(last, index, node);
        Needs(last, index.graph(), {node}).chainTo(0);
    }
}

class Collector final : public EventSink {
public:
    void record(const Event& event) override { appendRecord(records, event); }
    std::string records;
};

void feedGraph(const std::string& path) {
    static const OpRegistry registry = graphFileOps();
    GraphFile file(path);
    attempt([&] { factsOf(file, registry); });
    Graph graph(registry);
    loadGraph(graph, file);
    checks::checkGraph(graph);
    Collector worker;
    Journal journal(&worker);
    worker.record(event::GraphOpening{path});
    BuildReporter(journal).reportWhole(graph);
    worker.record(event::GraphOpened{});
    try {
        Recording recording;
        std::string_view records = worker.records;
        while (const std::optional<Event> event = takeEvent(records))
            recording.append(*event);
        show(recording);
    } catch (const Error& error) {
        throw std::logic_error(std::string("The window refuses a loaded graph: ") + error.what());
    }
}

void feedTensor(const std::string& bytes, const std::string& path) {
    attempt([&] { show(parseTensor(bytes)); });
    for (const DType dtype : {DType::Float32, DType::Int8, DType::Bool, DType::String}) {
        attempt([&] { show(parseLiteral(bytes, dtype)); });
        attempt([&] { show(readTable(path, dtype)); });
    }
}

void feedRecords(const std::string& bytes, const std::string& path) {
    // No mutation keeps a record's checksums right, so its content is also tried bare.
    attempt([&] { parseExample(bytes, {"a", "b"}, {"c"}); });
    for (const Compression compression : {Compression::None, Compression::Zlib, Compression::Gzip})
        attempt([&] {
            InputFile file(path, compression);
            while (const auto record = readRecord(file))
                parseExample(*record, {"a", "b"}, {"c"});
        });
}

/// The input is the data file and then the index, either whole or as its keys and values.
void feedCheckpoint(const std::string& bytes, const std::string& prefix) {
    const Strings parts = absl::StrSplit(bytes, "<|>");
    SortedTable table;
    for (std::size_t part = 2; part < parts.size(); part += 2)
        table[parts[part - 1]] = parts[part];
    writeFile(prefix + ".data-00000-of-00001", parts.front());
    writeFile(prefix + ".index", table.empty() ? parts.back() : encodeTable(table));
    const CheckpointReader reader(prefix);
    for (const auto& entry : reader.entries())
        attempt([&] { show(reader.read(entry.first)); });
    reader.keysByVariable();
    const GraphFile variablesAlone(prefix + ".index");
}

EventHandler appenderTo(Recording& recording) {
    return std::bind_front(&Recording::append, &recording);
}

/// No mutation keeps a block's checksum right, so its records are also tried bare.
void feedBlock(std::string_view records) {
    Recording recording;
    attempt([&] { takeSavedRecords(records, appenderTo(recording), checkRehearsal); });
    show(recording);
}

void feedMessages(std::string_view bytes) {
    attempt([rest = bytes]() mutable {
        while (takeCommand(rest)) {
        }
    });
    attempt([rest = bytes]() mutable {
        takeWorkerOutput(
            rest, [](auto&&...) {}, [](auto&&) {});
    });
    feedBlock(bytes);
    feedBlock(migrateVersion1(bytes));
}

void feedTrace(const std::string& path) {
    TraceReader reader(path);
    Recording recording;
    attempt([&] {
        while (reader.readStep(appenderTo(recording))) {
        }
    });
    show(recording);
}

} // namespace

void feedParser(std::string_view parser, const std::string& bytes, const std::string& folder) {
    const std::string path = folder + "/input";
    writeFile(path, bytes);
    const std::map<std::string_view, std::function<void()>> parsers{
        {"graph", [&] { feedGraph(path); }},
        {"tensor", [&] { feedTensor(bytes, path); }},
        {"tfrecord", [&] { feedRecords(bytes, path); }},
        {"checkpoint", [&] { feedCheckpoint(bytes, folder + "/saved"); }},
        {"npy", [&] { show(readNpy(path)); }},
        {"flowtrace", [&] { feedTrace(path); }},
        {"messages", [&] { feedMessages(bytes); }}};
    attempt(parsers.at(parser));
}

} // namespace flowstep
