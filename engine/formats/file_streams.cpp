#include "engine/formats/file_streams.h"

#include "engine/formats/files.h"

#include <fcntl.h>
#include <google/protobuf/io/gzip_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl.h>
#include <unistd.h>

#include <filesystem>

namespace flowstep::formats {
namespace {

namespace io = google::protobuf::io;

constexpr int chunkBytes = 64 << 10;

int openFile(const std::string& path, int flags, std::string_view action) {
    const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
    if (descriptor < 0)
        failOnFile(action, path, errno);
    return descriptor;
}

} // namespace

Compression compressionNamed(std::string_view name) {
    if (name.empty())
        return Compression::None;
    require(name == "ZLIB" || name == "GZIP",
            "The compression must be 'GZIP', 'ZLIB' or '', not '{}'.", name);
    return name == "ZLIB" ? Compression::Zlib : Compression::Gzip;
}

struct InputFile::Streams {
    explicit Streams(int descriptor) : file(descriptor, chunkBytes) { file.SetCloseOnDelete(true); }

    io::FileInputStream file;
    std::optional<io::GzipInputStream> unpacker;
};

InputFile::InputFile(const std::string& path, Compression compression)
    : m_path(path), m_streams(std::make_unique<Streams>(openFile(path, O_RDONLY, "read"))) {
    if (compression != Compression::None)
        m_streams->unpacker.emplace(&m_streams->file);
}

InputFile::~InputFile() = default;

std::string_view InputFile::peek() {
    auto& [file, unpacker] = *m_streams;
    while (m_chunk.empty()) {
        const void* data = nullptr;
        int size = 0;
        if (unpacker ? unpacker->Next(&data, &size) : file.Next(&data, &size))
            m_chunk = {static_cast<const char*>(data), static_cast<std::size_t>(size)};
        else if (file.GetErrno() != 0)
            failOnFile("read", m_path, file.GetErrno());
        else if (unpacker && unpacker->ZlibErrorMessage() != nullptr)
            fail(ErrorCode::DataLoss, "Cannot unpack '{}': {}.", m_path,
                 unpacker->ZlibErrorMessage());
        else
            break;
    }
    return m_chunk;
}

void InputFile::advance(std::size_t count) {
    m_chunk.remove_prefix(count);
    m_position += static_cast<std::int64_t>(count);
}

void InputFile::requireWithinLimit(std::int64_t count) const {
    if (count > maxPieceBytes)
        fail(ErrorCode::ResourceExhausted, "Cannot read 2 GiB or more of '{}' in one piece.",
             m_path);
}

std::string InputFile::read(std::int64_t count) {
    requireWithinLimit(count);
    // The count may come from a damaged file, so memory grows only with what is really there.
    std::string bytes;
    while (std::ssize(bytes) < count && !peek().empty()) {
        const std::string_view part = m_chunk.substr(0, count - bytes.size());
        bytes += part;
        advance(part.size());
    }
    return bytes;
}

std::string InputFile::readRest() {
    std::error_code noRegularFile;
    requireWithinLimit(
        static_cast<std::int64_t>(std::filesystem::file_size(m_path, noRegularFile)));
    std::string bytes = read(maxPieceBytes);
    requireWithinLimit(std::ssize(bytes) + std::ssize(peek()));
    return bytes;
}

std::optional<std::string> InputFile::readLine() {
    std::string line;
    bool isComplete = false;
    while (!isComplete && !peek().empty()) {
        const std::string_view part = m_chunk.substr(0, m_chunk.find('\n'));
        isComplete = part.size() < m_chunk.size();
        requireWithinLimit(std::ssize(line) + std::ssize(part));
        line += part;
        advance(part.size() + (isComplete ? 1 : 0));
    }
    if (line.ends_with('\r'))
        line.pop_back();
    if (!isComplete && line.empty())
        return std::nullopt;
    return line;
}

void InputFile::skip(std::int64_t count) {
    const std::int64_t start = m_position;
    while (m_position - start < count && !peek().empty())
        advance(std::min<std::size_t>(m_chunk.size(), count - (m_position - start)));
}

struct OutputFile::Streams {
    explicit Streams(int descriptor) : descriptor(descriptor), file(descriptor, chunkBytes) {}
    Streams(const Streams&) = delete;
    Streams& operator=(const Streams&) = delete;
    ~Streams() {
        packer.reset();
        file.Close();
    }

    int descriptor;
    io::FileOutputStream file;
    std::optional<io::GzipOutputStream> packer;
};

OutputFile::OutputFile(const std::string& path, Compression compression, bool appends)
    : m_path(path), m_streams(std::make_unique<Streams>(openFile(
                        path, O_WRONLY | O_CREAT | (appends ? O_APPEND : O_TRUNC), "write"))) {
    if (compression == Compression::None)
        return;
    io::GzipOutputStream::Options options;
    options.format =
        compression == Compression::Gzip ? io::GzipOutputStream::GZIP : io::GzipOutputStream::ZLIB;
    m_streams->packer.emplace(&m_streams->file, options);
}

OutputFile::OutputFile(const PendingFile& pending) : OutputFile(pending.temporaryPath()) {
    m_path = pending.path();
}

OutputFile::~OutputFile() = default;

OutputFile::Streams& OutputFile::open() {
    if (m_streams == nullptr)
        fail(ErrorCode::FailedPrecondition, "'{}' is closed already.", m_path);
    return *m_streams;
}

void OutputFile::write(std::string_view bytes) {
    Streams& streams = open();
    io::ZeroCopyOutputStream* sink = &streams.file;
    if (streams.packer)
        sink = &*streams.packer;
    while (!bytes.empty()) {
        void* data = nullptr;
        int room = 0;
        if (!sink->Next(&data, &room))
            failOnFile("write", m_path, streams.file.GetErrno());
        const std::size_t count = bytes.copy(static_cast<char*>(data), room);
        sink->BackUp(room - static_cast<int>(count));
        bytes.remove_prefix(count);
    }
}

void OutputFile::flush() {
    Streams& streams = open();
    if ((streams.packer && !streams.packer->Flush()) || !streams.file.Flush())
        failOnFile("write", m_path, streams.file.GetErrno());
}

void OutputFile::close() {
    if (m_streams == nullptr)
        return;
    m_streams->packer.reset();
    flush();
    m_streams.reset();
}

void OutputFile::closeDurably() {
    flush();
    if (fdatasync(m_streams->descriptor) != 0)
        failOnFile("write", m_path, errno);
    close();
}

} // namespace flowstep::formats
