#include "engine/recording/block_file.h"

#include "engine/protocol/wire_codec.h"

#include <isa-l/crc.h>
#include <zstd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace flowstep {
namespace {

struct BlockHead {
    std::uint32_t length = 0;
    std::uint32_t checksum = 0;
};

constexpr std::int64_t headBytes = sizeof(BlockHead);
/// No record starts with it, as no kind has the tag 0.
constexpr char labelMark = '\0';
/// The mark, and the longest length of a label.
constexpr std::int64_t labelStartBytes = 6;

std::uint32_t checksumOf(std::string_view bytes) {
    const std::uint32_t checksum =
        crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
#ifdef __x86_64__
    // ISA-L 2.30 leaves the wide registers in use, which slows all SSE code after it on Intel.
    if (__builtin_cpu_supports("avx"))
        asm volatile("vzeroupper");
#endif
    return checksum;
}

void appendHead(std::string& bytes, std::size_t length, std::string_view checked) {
    const BlockHead head{static_cast<std::uint32_t>(length), checksumOf(checked)};
    bytes.append(reinterpret_cast<const char*>(&head), sizeof head);
    bytes += checked;
}

std::string encodedLabel(const BlockLabel& label) {
    std::string bytes(1, labelMark);
    wire::append(bytes, label);
    return bytes;
}

std::shared_ptr<BlockFile> opened(const std::string& path, int flags, std::string_view action) {
    const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
    require(descriptor >= 0, "Cannot {} '{}': {}.", action, path, std::strerror(errno));
    return std::make_shared<BlockFile>(descriptor);
}

} // namespace

void appendPlainBlock(std::string& bytes, std::string_view records) {
    appendHead(bytes, records.size(), records);
}

std::string_view BlockPacker::pack(BlockLabel label, std::string_view body, bool compresses) {
    // This level looks only for repeats, and so hurries over weights, which have none.
    constexpr int level = -1;
    if (m_context == nullptr)
        m_context.reset(ZSTD_createCCtx(), ZSTD_freeCCtx);
    // The body goes first, far enough in to leave room for its label.
    const std::size_t start = headBytes + encodedLabel(label).size() + 32;
    const std::size_t bound = ZSTD_compressBound(body.size());
    constexpr std::size_t mostSpareRoom = 16 << 20;
    if (m_roomSize < start + bound || m_roomSize > start + bound + mostSpareRoom) {
        m_roomSize = start + bound;
        m_room = std::make_unique_for_overwrite<char[]>(m_roomSize);
    }
    char* const packed = m_room.get() + start;
    std::size_t size = compresses ? ZSTD_compressCCtx(m_context.get(), packed, bound, body.data(),
                                                      body.size(), level)
                                  : body.size();
    if (ZSTD_isError(size) != 0 || size >= body.size())
        size = body.copy(packed, body.size());
    label.checksum = checksumOf({packed, size});
    label.rawSize = std::ssize(body);
    const std::string encoded = encodedLabel(label);
    std::string front;
    appendHead(front, encoded.size() + size, encoded);
    std::ranges::copy(front, packed - front.size());
    return {packed - front.size(), front.size() + size};
}

BlockFile::~BlockFile() {
    close(m_descriptor);
}

std::shared_ptr<BlockFile> BlockFile::create(const std::string& path) {
    return opened(path, O_WRONLY | O_CREAT | O_TRUNC, "write");
}

std::shared_ptr<BlockFile> BlockFile::open(const std::string& path) {
    return opened(path, O_RDONLY, "read");
}

std::shared_ptr<BlockFile> BlockFile::temporary() {
    // Many systems keep /tmp in memory.
    const char* chosen = std::getenv("TMPDIR");
    const std::string folder = chosen != nullptr && *chosen != '\0' ? chosen : "/var/tmp";
    std::string path = folder + "/flowstep-XXXXXX";
    const int descriptor = mkostemp(path.data(), O_CLOEXEC);
    require(descriptor >= 0, "No temporary file can be made in '{}': {}.", folder,
            std::strerror(errno));
    unlink(path.c_str());
    return std::make_shared<BlockFile>(descriptor);
}

std::int64_t BlockFile::size() const {
    struct stat facts {};
    return fstat(m_descriptor, &facts) == 0 ? facts.st_size : 0;
}

std::optional<BlockPlace> BlockFile::append(std::string_view bytes, bool keepsPart) {
    const BlockPlace place{m_written, std::ssize(bytes)};
    while (!bytes.empty()) {
        const ssize_t count = write(m_descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR)
            break;
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
        m_written += std::max<ssize_t>(count, 0);
    }
    if (bytes.empty())
        return place;
    m_error = errno;
    if (!keepsPart && ftruncate(m_descriptor, place.offset) == 0)
        m_written = lseek(m_descriptor, place.offset, SEEK_SET);
    return std::nullopt;
}

bool BlockFile::isDiskFull() const {
    return m_error == ENOSPC || m_error == EDQUOT;
}

void BlockFile::release(BlockPlace place) const {
    std::string gap;
    appendHead(gap, place.size - headBytes, encodedLabel({.kind = BlockKind::Gap}));
    const std::int64_t size = std::ssize(gap);
    if (pwrite(m_descriptor, gap.data(), size, place.offset) == size)
        fallocate(m_descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, place.offset + size,
                  place.size - size);
}

std::string BlockFile::read(BlockPlace place) const {
    std::string bytes(place.size, '\0');
    std::int64_t done = 0;
    while (done < place.size) {
        const ssize_t count =
            pread(m_descriptor, bytes.data() + done, place.size - done, place.offset + done);
        if (count == 0 || (count < 0 && errno != EINTR))
            break;
        done += std::max<ssize_t>(count, 0);
    }
    bytes.resize(done);
    return bytes;
}

BlockReader::BlockReader(std::shared_ptr<const BlockFile> file, std::int64_t offset, bool hasLabels)
    : m_file(std::move(file)), m_hasLabels(hasLabels), m_place{offset, 0} {}

bool BlockReader::next() {
    constexpr std::int64_t plainReadAhead = 1 << 16;
    constexpr std::int64_t labelReadAhead = 256;
    const std::int64_t offset = m_place.end();
    const auto hasUpTo = [this](std::int64_t end) {
        return end <= m_fileSize || end <= (m_fileSize = m_file->size());
    };
    if (!hasUpTo(offset + headBytes))
        return stop(offset == m_fileSize ? End::Whole : End::CutShort);
    const std::string_view start = bytesAt(offset, headBytes + labelStartBytes, labelReadAhead);
    BlockHead head;
    std::memcpy(&head, start.data(), std::min(start.size(), sizeof head));
    const std::int64_t content = offset + headBytes;
    if (!hasUpTo(content + head.length))
        return stop(End::CutShort);
    if (head.length == 0 || std::ssize(start) <= headBytes)
        return stop(End::Damaged);

    m_label.reset();
    std::int64_t checkedSize = head.length;
    const bool hasLabel = m_hasLabels && start[headBytes] == labelMark;
    if (hasLabel) {
        wire::ByteReader length(start.substr(headBytes + 1));
        const std::uint64_t size = length.tryVarint().value_or(head.length);
        checkedSize = std::ssize(start) - headBytes - std::ssize(length.rest()) +
                      static_cast<std::int64_t>(size);
    }
    if (checkedSize > head.length)
        return stop(End::Damaged);
    m_records = bytesAt(content, checkedSize, hasLabel ? 0 : plainReadAhead);
    if (checksumOf(m_records) != head.checksum)
        return stop(End::Damaged);
    if (hasLabel) {
        std::string_view label = std::exchange(m_records, {}).substr(1);
        m_label = wire::take<BlockLabel>(label);
        wire::requireWellFormed(m_label && m_label->rawSize >= 0);
    }
    m_bodyOffset = content + checkedSize;
    m_place = {offset, headBytes + head.length};
    return true;
}

bool BlockReader::expandInto(std::span<char> body) {
    const std::string packed = m_file->read({m_bodyOffset, m_place.end() - m_bodyOffset});
    if (checksumOf(packed) != m_label->checksum)
        return false;
    if (packed.size() == body.size())
        return packed.copy(body.data(), body.size()) == body.size();
    return ZSTD_decompress(body.data(), body.size(), packed.data(), packed.size()) == body.size();
}

bool BlockReader::stop(End end) {
    m_end = end;
    // The writer may take back a block that it could not finish.
    m_buffer.clear();
    m_fileSize = 0;
    return false;
}

std::string_view BlockReader::bytesAt(std::int64_t offset, std::int64_t size,
                                      std::int64_t readAhead) {
    if (offset < m_bufferOffset || offset + size > m_bufferOffset + std::ssize(m_buffer)) {
        m_buffer = m_file->read({offset, std::max(size, readAhead)});
        m_bufferOffset = offset;
    }
    return std::string_view(m_buffer).substr(offset - m_bufferOffset, size);
}

} // namespace flowstep
