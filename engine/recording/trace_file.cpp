#include "engine/recording/trace_file.h"

#include "engine/protocol/wire_bytes.h"
#include "engine/recording/event_checks.h"
#include "engine/recording/version1.h"

#include <isa-l/crc.h>

#include <array>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <unistd.h>

namespace flowstep {
namespace {

constexpr std::string_view signature("\x89"
                                     "FLOWTRACE\r\n");
constexpr std::size_t bufferBytes = 1 << 16;

void appendNumber(std::string& bytes, std::uint32_t number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

std::uint32_t readNumber(std::istream& file) {
    std::uint32_t number = 0;
    file.read(reinterpret_cast<char*>(&number), sizeof number);
    return number;
}

std::uint32_t checksumOf(const std::string& bytes) {
    const std::uint32_t checksum =
        crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
#ifdef __x86_64__
    // ISA-L 2.30 leaves the wide registers in use, which slows all SSE code after it on Intel.
    if (__builtin_cpu_supports("avx"))
        asm volatile("vzeroupper");
#endif
    return checksum;
}

void appendBlock(std::string& bytes, const std::string& block) {
    const std::array head{static_cast<std::uint32_t>(block.size()), checksumOf(block)};
    bytes.append(reinterpret_cast<const char*>(head.data()), sizeof head);
    bytes += block;
}

bool takeSignature(std::istream& file) {
    std::string start(signature.size(), '\0');
    return file.read(start.data(), std::ssize(start)) && start == signature;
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

TraceWriter::TraceWriter(const std::string& path, std::int64_t mostBytes)
    : m_file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)),
      m_mostBytes(mostBytes), m_unwritten(signature) {
    require(m_file >= 0, "Cannot write '{}': {}.", path, std::strerror(errno));
    appendNumber(m_unwritten, traceVersion);
    flush();
}

TraceWriter::~TraceWriter() {
    flush();
    close(m_file);
}

void TraceWriter::record(const Event& event) {
    record(event, {});
}

void TraceWriter::record(const Event& event, std::string_view record) {
    if (!m_failure.empty())
        return;
    if (const std::optional<Event> hidden = m_hider(event))
        appendRecord(m_block, *hidden);
    else if (record.empty())
        appendRecord(m_block, event);
    else
        m_block += record;
    endBlockAfter(event);
}

std::string TraceWriter::endingWith(const SavedRehearsal& rehearsal) const {
    std::string block;
    appendRecord(block, m_hider(rehearsal).value_or(rehearsal));
    std::string bytes;
    appendBlock(bytes, block);
    return bytes;
}

void TraceWriter::endBlockAfter(const Event& event) {
    const bool isPause = std::holds_alternative<event::Stopped>(event) ||
                         std::holds_alternative<event::ProgramEnded>(event) ||
                         std::holds_alternative<event::GraphOpened>(event);
    if (!isPause && !std::holds_alternative<event::StepEnded>(event))
        return;
    appendBlock(m_unwritten, m_block);
    m_block.clear();
    if (m_unwritten.size() >= bufferBytes)
        flush();
}

void TraceWriter::flush() {
    if (m_failure.empty() && m_size + std::ssize(m_unwritten) > m_mostBytes)
        m_failure = fmt::format("It has reached the limit of {} MiB", m_mostBytes >> 20);
    for (std::string_view rest = m_unwritten; !rest.empty() && m_failure.empty();) {
        const ssize_t count = write(m_file, rest.data(), rest.size());
        if (count < 0 && errno != EINTR)
            m_failure = std::strerror(errno);
        rest.remove_prefix(std::max<ssize_t>(count, 0));
        m_size += std::max<ssize_t>(count, 0);
    }
    m_unwritten.clear();
}

TraceReader::TraceReader(const std::string& path) : m_path(path), m_file(path, std::ios::binary) {
    require(m_file.is_open(), "Cannot read '{}': {}.", path, std::strerror(errno));
    const bool isSigned = takeSignature(m_file);
    m_version = readNumber(m_file);
    require(isSigned && m_file && m_version > 0, "'{}' is no Flowstep recording.", path);
    require(m_version <= traceVersion,
            "'{}' is a recording of version {}, and this Flowstep reads up to version {}. Open it "
            "with a newer one.",
            path, m_version, traceVersion);
    m_bytesLeft = static_cast<std::int64_t>(std::filesystem::file_size(path)) - m_file.tellg();
}

bool TraceReader::readStep(const EventHandler& onEvent) {
    if (!readBlock())
        return false;
    const auto keepRehearsal = [this](const SavedRehearsal& rehearsal) {
        checkRehearsal(rehearsal);
        m_rehearsal = rehearsal;
    };
    if (m_version == 1)
        m_block = migrateVersion1(m_block);
    // A migrated record spells out every default, so it is too long to be worth keeping.
    const EventHandler dropRecord = [&](const Event& event, std::string_view) {
        onEvent(event, {});
    };
    std::string_view records = m_block;
    takeSavedRecords(records, m_version == 1 ? dropRecord : onEvent, keepRehearsal);
    wire::requireWellFormed(records.empty());
    return true;
}

bool TraceReader::readBlock() {
    if (m_bytesLeft == 0 || !m_damage.empty())
        return false;
    const std::int64_t length = readNumber(m_file);
    const std::uint32_t checksum = readNumber(m_file);
    m_bytesLeft -= length + 2 * std::int64_t{sizeof checksum};
    if (m_bytesLeft < 0) {
        m_damage = fmt::format("'{}' is cut short.", m_path);
        return false;
    }
    m_block.resize(length);
    if (m_file.read(m_block.data(), length) && length > 0 && checksumOf(m_block) == checksum)
        return true;
    m_damage = fmt::format("'{}' is damaged: a checksum does not match.", m_path);
    return false;
}

} // namespace flowstep
