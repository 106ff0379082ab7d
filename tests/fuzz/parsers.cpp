#include "tests/fuzz/parsers.h"

#include "engine/debug/build_reporter.h"
#include "engine/debug/checks/check_graph.h"
#include "engine/formats/checkpoint.h"
#include "engine/formats/checkpoint_reader.h"
#include "engine/formats/example.h"
#include "engine/formats/files.h"
#include "engine/formats/graph_facts.h"
#include "engine/formats/graph_loader.h"
#include "engine/formats/lesson_cells.h"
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
#include "engine/values/value_reader.h"

#include <absl/strings/str_split.h>

#include <filesystem>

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

/// The input is the one file, either whole or as its keys and values.
void feedV1Checkpoint(const std::string& bytes, const std::string& path) {
    const Strings parts = absl::StrSplit(bytes, "<|>");
    SortedTable table;
    for (std::size_t part = 1; part < parts.size(); part += 2)
        table[parts[part - 1]] = parts[part];
    if (!table.empty())
        writeFile(path, encodeTable(table));
    const CheckpointReader reader(path);
    for (const auto& entry : reader.entries())
        attempt([&] { show(reader.read(entry.first)); });
    const GraphFile variablesAlone(path);
}

/// The input is the list of saved objects, which gets its checksum, and then the model beside it.
void feedObjectGraph(const std::string& bytes, const std::string& folder) {
    const Strings parts = absl::StrSplit(bytes, absl::MaxSplits("<|>", 1));
    const std::string prefix = folder + "/variables/variables";
    std::filesystem::create_directories(folder);
    writeCheckpoint(prefix, {{"_CHECKPOINTABLE_OBJECT_GRAPH", TensorSlice::all({}),
                              Tensor::scalar(parts.front())}});
    attempt([&] { CheckpointReader(prefix).keysByVariable(); });
    writeFile(folder + "/saved_model.pb", parts.back());
    feedGraph(folder);
}

/// The input is what the client of `--python` sends of one graph as that grows.
void feedExtensions(const std::string& bytes) {
    static const OpRegistry registry = graphFileOps();
    Graph graph(registry);
    for (const std::string& more : Strings(absl::StrSplit(bytes, "<|>")))
        attempt([&] { extendGraph(graph, more, [](SourceLine) {}); });
    checks::checkGraph(graph);
}

/// What `grade` reads of a program or a notebook before it runs that.
void feedSubmission(const std::string& bytes, const std::string& path) {
    attempt([&] { cellsOf(bytes); });
    attempt([&] { codeLineNumber(textLinesOf(bytes), static_cast<int>(bytes.size() % 50)); });
    for (const std::string& named : {path + ".py", path + ".ipynb"}) {
        writeFile(named, bytes);
        mayBeLesson(named);
        openingSettingsOf(named);
    }
    parseSchedule(bytes);
}

/// The input is the body of a parcel, which gets its label and its checksum.
void feedValues(const std::string& bytes, const std::string& path) {
    constexpr std::size_t mostQuestions = 8;
    static const OpRegistry registry = graphFileOps();
    const Parcel parcel = decodeParcel(bytes);
    BlockFile::create(path)->append(BlockPacker().pack({.kind = BlockKind::Parcel,
                                                        .firstValue = 1,
                                                        .lastValue = INT32_MAX,
                                                        .hasDefinitions = true},
                                                       bytes, false));
    ValueReader reader(BlockFile::open(path), 0, registry);
    std::vector<ValueSummary> wanted;
    for (const Recipe& recipe : parcel.recipes)
        for (const RecipeInput& input : recipe.inputs)
            if (input.value.id != 0)
                wanted.push_back(
                    {.dtype = input.value.dtype, .shape = input.value.shape, .id = input.value.id});
    for (const ValueSummary& value : std::span(wanted).last(std::min(wanted.size(), mostQuestions)))
        reader.read(value);
}

EventHandler appenderTo(Recording& recording) {
    return std::bind_front(&Recording::append, &recording);
}

/// No mutation keeps a block's checksum right, so its records are also tried bare.
void feedBlock(std::string_view records) {
    Recording recording;
    event::StepEnded lastStep;
    attempt([&] { takeSavedRecords(records, appenderTo(recording), checkRehearsal, lastStep); });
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
        {"checkpoint_v1", [&] { feedV1Checkpoint(bytes, path); }},
        {"object_graph", [&] { feedObjectGraph(bytes, folder + "/model"); }},
        {"client", [&] { feedExtensions(bytes); }},
        {"submission", [&] { feedSubmission(bytes, path); }},
        {"values", [&] { feedValues(bytes, path); }},
        {"npy", [&] { show(readNpy(path)); }},
        {"flowtrace", [&] { feedTrace(path); }},
        {"messages", [&] { feedMessages(bytes); }}};
    attempt(parsers.at(parser));
}

} // namespace flowstep
