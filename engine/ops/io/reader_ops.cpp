#include "engine/formats/files.h"
#include "engine/ops/io/io_ops.h"
#include "engine/ops/io/record_sources.h"
#include "engine/ops/op_support.h"

#include <utility>

namespace flowstep {
namespace {

using Opener = std::function<RecordSource(const std::string& path)>;

/// Takes file names from a queue, and gives the records of one file after another.
class Reader : public Resource {
public:
    explicit Reader(Opener open) : m_open(std::move(open)) {}

    std::int64_t recordCount() const { return m_recordCount; }
    std::int64_t fileCount() const { return m_fileCount; }

    /// Up to `limit` records of one file. None if the op must wait for a file name.
    std::vector<Record> read(SessionServices& session, QueueResource& names, std::int64_t limit) {
        std::vector<Record> records;
        while (records.empty() && (m_source || openNext(session, names))) {
            while (m_source && std::ssize(records) < limit)
                readOne(records);
            if (m_recordCount == 0)
                session.noteFirstRead(m_path, !records.empty());
        }
        m_recordCount += std::ssize(records);
        return records;
    }

    void reset() {
        m_source = nullptr;
        m_recordCount = m_fileCount = 0;
    }

private:
    bool openNext(SessionServices& session, QueueResource& names) {
        if (m_inbox.empty() && !session.dequeueInto(names, m_inbox))
            return false;
        const Tensor name = std::exchange(m_inbox, {}).front().front();
        require(name.size() == 1, "Each item of the queue must be one file name, not of shape {}.",
                name.shape());
        m_path = name.item<std::string>();
        m_source = m_open(m_path);
        return true;
    }

    void readOne(std::vector<Record>& records) {
        // A file that fails is given up, so that the next read goes on with the next one.
        RecordSource source = std::exchange(m_source, nullptr);
        std::optional<Record> record = source();
        if (record && !record->isLast)
            m_source = std::move(source);
        else
            ++m_fileCount;
        if (record)
            records.push_back(std::move(*record));
    }

    Opener m_open;
    std::vector<QueueItem> m_inbox;
    std::string m_path;
    RecordSource m_source;
    std::int64_t m_recordCount = 0;
    std::int64_t m_fileCount = 0;
};

Opener lineOpener(const Node& node) {
    const auto headerLines = node.attr<std::int64_t>("skip_header_lines");
    require(headerLines >= 0, "skip_header_lines cannot be {}.", headerLines);
    return [=](const std::string& path) {
        return textLines(path, formats::Compression::None, headerLines);
    };
}

Opener fixedOpener(const Node& node) {
    const FixedLayout layout{
        node.attr<std::int64_t>("header_bytes"), node.attr<std::int64_t>("record_bytes"),
        node.attr<std::int64_t>("footer_bytes"), node.attr<std::int64_t>("hop_bytes")};
    layout.validate();
    const auto compression = formats::compressionNamed(node.attr<std::string>("encoding"));
    return [=](const std::string& path) { return fixedRecords(path, compression, layout); };
}

Opener recordOpener(const Node& node) {
    const auto compression = formats::compressionNamed(node.attr<std::string>("compression_type"));
    return [=](const std::string& path) { return tfRecords(path, compression); };
}

Opener wholeFileOpener(const Node& /*node*/) {
    return [](const std::string& path) { return oneRecord(path, formats::readFile(path)); };
}

Opener identityOpener(const Node& /*node*/) {
    return [](const std::string& text) { return oneRecord(text, text); };
}

template <Opener (*makeOpener)(const Node&)>
OpDef readerOp(std::string_view type, std::string_view explanation,
               std::string_view attributes = "container: string =; shared_name: string =") {
    const auto kernel = [](KernelContext& k) {
        k.state<Reader>(makeOpener(k.node()));
        k.setOutput(0, Tensor::handle(k.session().ownResource()));
    };
    return {type,       explanation,   "-> reader_handle: resource",
            attributes, scalarShapes,  kernel,
            noGradient, OpRole::Handle};
}

Reader& readerOf(const KernelContext& k) {
    return k.input(0).resourceAs<Reader>();
}

void read(KernelContext& k) {
    const bool isBatch = k.inputCount() > 2;
    const std::int64_t limit = isBatch ? k.input(2).toInt() : 1;
    auto& names = k.input(1).resourceAs<QueueResource>();
    require(names.spec().dtypes == DTypes{DType::String},
            "A reader needs a queue of file names, but {} holds {}.", names.node().name,
            toString(AttrValue(names.spec().dtypes)));
    std::vector<Record> records =
        limit > 0 ? readerOf(k).read(k.session(), names, limit) : std::vector<Record>();
    if (limit > 0 && records.empty())
        return;
    const Shape shape = isBatch ? Shape{std::ssize(records)} : Shape();
    const auto keys = k.allocateOutput(0, shape).mutableValues<std::string>();
    const auto values = k.allocateOutput(1, shape).mutableValues<std::string>();
    for (std::size_t index = 0; index < records.size(); ++index) {
        keys[index] = std::move(records[index].key);
        values[index] = std::move(records[index].value);
    }
}

void addReaders(OpRegistry& registry) {
    registry.add(readerOp<lineOpener>(
        "TextLineReaderV2", "A reader that gives the lines of text files.",
        "skip_header_lines: int = 0; container: string =; shared_name: string ="));
    registry.add(readerOp<fixedOpener>(
        "FixedLengthRecordReaderV2", "A reader that cuts files into records of one length.",
        "header_bytes: int = 0; record_bytes: int; footer_bytes: int = 0; hop_bytes: int = 0; "
        "encoding: string =; container: string =; shared_name: string ="));
    registry.add(readerOp<recordOpener>(
        "TFRecordReaderV2", "A reader that gives the records of TFRecord files.",
        "compression_type: string =; container: string =; shared_name: string ="));
    registry.add(readerOp<wholeFileOpener>("WholeFileReaderV2",
                                           "A reader that gives each file as one record."));
    registry.add(readerOp<identityOpener>(
        "IdentityReaderV2", "A reader that opens no file, and gives each name as it is."));
}

constexpr OpDef readerReadOp{
    .type = "ReaderReadV2",
    .explanation = "Reads one record. Between files it takes the next name from a queue, and may "
                   "wait for it.",
    .signature = "reader_handle: resource, queue_handle: resource -> key: string, value: string",
    .shape = scalarShapes,
    .kernel = read,
    .gradient = noGradient,
    .role = OpRole::Dequeue,
};

constexpr OpDef readUpToOp{
    .type = "ReaderReadUpToV2",
    .explanation = "Reads several records, or those that are left in the present file.",
    .signature = "reader_handle: resource, queue_handle: resource, num_records: int64 -> "
                 "keys: string, values: string",
    .shape =
        [](const ShapeContext& c) {
            c.input(2).withRank(0);
            return Shapes(2, PartialShape::ofRank(1));
        },
    .kernel = read,
    .gradient = noGradient,
    .role = OpRole::Dequeue,
};

constexpr OpDef recordCountOp{
    .type = "ReaderNumRecordsProducedV2",
    .explanation = "Counts the records that a reader has given.",
    .signature = "reader_handle: resource -> records_produced: int64",
    .shape = scalarShapes,
    .kernel = [](KernelContext& k) { k.setOutput(0, Tensor::scalar(readerOf(k).recordCount())); },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef fileCountOp{
    .type = "ReaderNumWorkUnitsCompletedV2",
    .explanation = "Counts the files that a reader has finished.",
    .signature = "reader_handle: resource -> units_completed: int64",
    .shape = scalarShapes,
    .kernel = [](KernelContext& k) { k.setOutput(0, Tensor::scalar(readerOf(k).fileCount())); },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef resetOp{
    .type = "ReaderResetV2",
    .explanation = "Makes a reader drop its present file and its counts.",
    .signature = "reader_handle: resource ->",
    .kernel = [](KernelContext& k) { readerOf(k).reset(); },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

} // namespace

void addReaderOps(OpRegistry& registry) {
    addReaders(registry);
    for (const OpDef& op : {readerReadOp, readUpToOp, recordCountOp, fileCountOp, resetOp})
        registry.add(op);
}

} // namespace flowstep
