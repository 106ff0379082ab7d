#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace flowstep::formats {

class PendingFile;

enum class Compression : std::uint8_t { None, Zlib, Gzip };

/// From "", "ZLIB" or "GZIP".
Compression compressionNamed(std::string_view name);

/// A line, a record or a file that is read whole may have this many bytes.
inline constexpr std::int64_t maxPieceBytes = (std::int64_t{2} << 30) - 1;

/// Reads a file from front to back, unpacking it on the way.
class InputFile {
public:
    explicit InputFile(const std::string& path, Compression compression = Compression::None);
    ~InputFile();

    const std::string& path() const { return m_path; }
    /// The number of unpacked bytes that were read or skipped.
    std::int64_t position() const { return m_position; }

    /// Gives fewer only at the end of the file.
    std::string read(std::int64_t count);
    std::string readRest();
    /// Without the line feed, or a carriage return before it; nothing at the end of the file.
    std::optional<std::string> readLine();
    void skip(std::int64_t count);

private:
    struct Streams;

    /// The bytes that are at hand; none at the end of the file.
    std::string_view peek();
    void advance(std::size_t count);
    void requireWithinLimit(std::int64_t count) const;

    std::string m_path;
    std::unique_ptr<Streams> m_streams;
    std::string_view m_chunk;
    std::int64_t m_position = 0;
};

class OutputFile {
public:
    explicit OutputFile(const std::string& path, Compression compression = Compression::None,
                        bool appends = false);
    /// Writes to its temporary file. Errors name the file that the user asked for.
    explicit OutputFile(const PendingFile& pending);
    /// Writes what is left, but only `close` reports a failure.
    ~OutputFile();

    void write(std::string_view bytes);
    void flush();
    /// May be repeated.
    void close();
    /// Also waits until the bytes are on the disk.
    void closeDurably();

private:
    struct Streams;

    Streams& open();

    std::string m_path;
    std::unique_ptr<Streams> m_streams;
};

} // namespace flowstep::formats
