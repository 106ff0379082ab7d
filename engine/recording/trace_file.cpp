#include "engine/recording/trace_file.h"

#include "engine/protocol/wire_bytes.h"
#include "engine/recording/event_checks.h"
#include "engine/recording/version1.h"

#include <cstring>
#include <filesystem>
#include <fstream>

namespace flowstep {
namespace {

constexpr std::string_view signature("\x89"
                                     "FLOWTRACE\r\n");
constexpr std::size_t bufferBytes = 256 << 10;
/// Fewer steps are not worth compressing, and a block for each loses less if the file is cut short.
constexpr std::size_t fewestPackedBytes = 32 << 10;
/// A reader must hold all of a compressed block at once.
constexpr std::int64_t mostPackedBytes = 16 << 20;

bool takeSignature(std::istream& file) {
    std::string start(signature.size(), '\0');
    return file.read(start.data(), std::ssize(start)) && start == signature;
}

std::uint32_t versionOf(const BlockFile& file, const std::string& path) {
    const std::string head = file.read({0, traceHeadBytes});
    std::uint32_t version = 0;
    if (std::ssize(head) == traceHeadBytes && head.starts_with(signature))
        std::memcpy(&version, head.data() + signature.size(), sizeof version);
    require(version > 0, "'{}' is no Flowstep recording.", path);
    require(version <= traceVersion,
            "'{}' is a recording of version {}, and this Flowstep reads up to version {}. Open it "
            "with a newer one.",
            path, version, traceVersion);
    return version;
}

} // namespace

bool isTraceFile(const std::string& path) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error))
        return false;
    std::ifstream file(path, std::ios::binary);
    return path.ends_with(".flowtrace") || takeSignature(file);
}

bool holdsOtherThanTrace(const std::string& path) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error))
        return false;
    // An empty file is most likely there for the purpose, unless it is a module.
    if (std::filesystem::is_empty(path, error))
        return path.ends_with(".py");
    std::ifstream file(path, std::ios::binary);
    return !takeSignature(file);
}

TraceWriter::TraceWriter(std::shared_ptr<BlockFile> file, std::int64_t mostBytes)
    : m_file(std::move(file)), m_mostBytes(mostBytes) {
    write(std::string(signature).append(reinterpret_cast<const char*>(&traceVersion),
                                        sizeof traceVersion));
}

TraceWriter::~TraceWriter() {
    flush();
}

void TraceWriter::record(const Event& event) {
    record(event, {});
}

void TraceWriter::record(const Event& event, std::string_view record) {
    if (!m_failure.empty())
        return;
    if (const std::optional<Event> hidden = m_hider(event))
        appendRecord(m_step, *hidden);
    else if (record.empty())
        appendRecord(m_step, event);
    else
        m_step += record;
    endStepAfter(event);
}

std::string TraceWriter::endingWith(const SavedRehearsal& rehearsal) const {
    std::string block;
    appendRecord(block, m_hider(rehearsal).value_or(rehearsal));
    std::string bytes;
    appendPlainBlock(bytes, block);
    return bytes;
}

void TraceWriter::endStepAfter(const Event& event) {
    const bool isPause = std::holds_alternative<event::Stopped>(event) ||
                         std::holds_alternative<event::ProgramEnded>(event) ||
                         std::holds_alternative<event::GraphOpened>(event);
    if (isPause || std::holds_alternative<event::StepEnded>(event))
        endStep(m_step);
}

void TraceWriter::recordBrief(std::string_view record) {
    if (m_failure.empty())
        endStep(m_step.empty() ? record : m_step.append(record));
}

void TraceWriter::endStep(std::string_view records) {
    if (records.size() < 0x80) { // Its length is a varint of one byte.
        m_unwritten += static_cast<char>(records.size());
        m_unwritten += records;
    } else {
        wire::ByteWriter(m_unwritten).sized(records);
    }
    m_step.clear();
    if (m_unwritten.size() >= bufferBytes)
        isWorthPacking() ? beginPacking() : flush();
}

bool TraceWriter::isWorthPacking() const {
    return m_unwritten.size() >= fewestPackedBytes && std::ssize(m_unwritten) <= mostPackedBytes;
}

/// A long run goes on while another thread compresses its steps.
void TraceWriter::beginPacking() {
    finishPacking();
    // A copy, since small writes are slow in a buffer that another core has just read.
    m_beingPacked = m_unwritten;
    m_unwritten.clear();
    m_packed = std::async([this] { return m_packer.pack({}, m_beingPacked); });
}

void TraceWriter::finishPacking() {
    if (m_packed.valid())
        write(m_packed.get());
}

void TraceWriter::flush() {
    finishPacking();
    if (m_unwritten.empty())
        return;
    if (isWorthPacking()) {
        write(m_packer.pack({}, m_unwritten));
    } else {
        std::string blocks;
        for (std::string_view steps = m_unwritten; !steps.empty();)
            appendPlainBlock(blocks, wire::takeSized(steps).value());
        write(blocks);
    }
    m_unwritten.clear();
}

void TraceWriter::write(std::string_view bytes) {
    if (beforeWriting && m_failure.empty())
        beforeWriting();
    if (m_failure.empty() && m_size + std::ssize(bytes) > m_mostBytes)
        m_failure = fmt::format("It has reached the limit of {} MiB", m_mostBytes >> 20);
    if (!m_failure.empty())
        return;
    while (!m_file->append(bytes)) {
        if (!m_file->isDiskFull() || !makeRoom || !makeRoom()) {
            m_failure = std::strerror(m_file->error());
            // The first of these steps may still fit.
            m_file->append(bytes, true);
            return;
        }
    }
    m_size += std::ssize(bytes);
}

TraceReader::TraceReader(const std::string& path)
    : m_path(path), m_file(BlockFile::open(path)), m_version(versionOf(*m_file, path)),
      m_blocks(m_file, traceHeadBytes, m_version > 1) {}

bool TraceReader::readStep(const EventHandler& onEvent) {
    std::optional<std::string_view> records = nextStep();
    if (!records)
        return false;
    const auto keepRehearsal = [this](const SavedRehearsal& rehearsal) {
        checkRehearsal(rehearsal);
        m_rehearsal = rehearsal;
    };
    const std::string migrated = m_version == 1 ? migrateVersion1(*records) : "";
    if (m_version == 1)
        records = migrated;
    // A migrated record spells out every default, so it is too long to be worth keeping.
    const EventHandler dropRecord = [&](const Event& event, std::string_view) {
        onEvent(event, {});
    };
    takeSavedRecords(*records, m_version == 1 ? dropRecord : onEvent, keepRehearsal, m_lastStep);
    wire::requireWellFormed(records->empty());
    return true;
}

std::optional<std::string_view> TraceReader::nextStep() {
    while (m_stepsTaken == m_steps.size()) {
        if (!m_damage.empty())
            return std::nullopt;
        if (!m_blocks.next())
            return endAs(m_blocks.end());
        const std::optional<BlockLabel>& label = m_blocks.label();
        if (!label)
            return m_blocks.records();
        if (label->kind != BlockKind::Steps)
            continue;
        wire::requireWellFormed(label->rawSize <= mostPackedBytes);
        m_steps.resize(label->rawSize);
        m_stepsTaken = 0;
        if (!m_blocks.expandInto(m_steps)) {
            m_steps.clear();
            return endAs(BlockReader::End::Damaged);
        }
    }
    std::string_view rest = std::string_view(m_steps).substr(m_stepsTaken);
    const std::optional<std::string_view> step = wire::takeSized(rest);
    wire::requireWellFormed(step.has_value());
    m_stepsTaken = m_steps.size() - rest.size();
    return step;
}

std::nullopt_t TraceReader::endAs(BlockReader::End end) {
    if (end == BlockReader::End::CutShort)
        m_damage = fmt::format("'{}' is cut short.", m_path);
    else if (end == BlockReader::End::Damaged)
        m_damage = fmt::format("'{}' is damaged: a checksum does not match.", m_path);
    return std::nullopt;
}

} // namespace flowstep
