#pragma once

#include "engine/recording/hidden_paths.h"

#include <fstream>

// The .flowtrace file; docs/recordings.md has its layout.
namespace flowstep {

/// Raise it with any change to an event but a new kind's, and read the older files by a migration.
inline constexpr std::uint32_t traceVersion = 1;

bool isTraceFile(const std::string& path);

/// Whether a recording written there would replace a file that is something else.
bool holdsOtherThanTrace(const std::string& path);

/// Writes whole steps, without absolute paths. After a failure, such as a full disk, it writes
/// nothing more.
class TraceWriter final : public EventSink {
public:
    /// Fails if the file cannot be made.
    explicit TraceWriter(const std::string& path, std::int64_t mostBytes = INT64_MAX);
    ~TraceWriter() override;
    TraceWriter(const TraceWriter&) = delete;
    TraceWriter& operator=(const TraceWriter&) = delete;

    void record(const Event& event) override;
    /// For an event whose record is at hand.
    void record(const Event& event, std::string_view record);
    void flush();
    /// What may be added to a copy of the whole file, after its last step.
    std::string endingWith(const Event& event);

    /// Of what was flushed.
    std::int64_t size() const { return m_size; }
    /// Why the file is cut short, if it is.
    const std::string& failure() const { return m_failure; }

private:
    void appendTo(std::string& block, const Event& event, std::string_view record = {});
    void endBlockAfter(const Event& event);

    PathHider m_hider;
    int m_file;
    std::int64_t m_mostBytes;
    std::int64_t m_size = 0;
    std::string m_block;
    std::string m_unwritten;
    std::string m_failure;
};

class TraceReader {
public:
    /// Fails if it is no recording, or one of a newer version.
    explicit TraceReader(const std::string& path);

    /// The records of the next step, or of what follows the last. Empty at the end.
    std::string_view next();
    /// Why the end came early, if it did.
    const std::string& damage() const { return m_damage; }

private:
    std::string m_path;
    std::ifstream m_file;
    std::int64_t m_bytesLeft = 0;
    std::string m_block;
    std::string m_damage;
};

} // namespace flowstep
