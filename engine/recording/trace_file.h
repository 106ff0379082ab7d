#pragma once

#include "engine/protocol/wire.h"
#include "engine/recording/block_file.h"
#include "engine/recording/hidden_paths.h"

#include <future>

// The .flowtrace file; docs/recordings.md has its layout.
namespace flowstep {

/// A new field or a new kind of event needs no new version. Raise it only if an older Flowstep
/// would show something wrong, as when a field changes its meaning.
inline constexpr std::uint32_t traceVersion = 2;
/// The blocks follow the signature and the version.
inline constexpr std::int64_t traceHeadBytes = 16;

bool isTraceFile(const std::string& path);

/// Whether a recording written there would replace a file that is something else.
bool holdsOtherThanTrace(const std::string& path);

/// Writes whole steps, without absolute paths. After a failure, such as a full disk, it writes
/// nothing more.
class TraceWriter final : public EventSink {
public:
    /// The file must be empty. The value store may add its blocks between those of the steps.
    explicit TraceWriter(std::shared_ptr<BlockFile> file, std::int64_t mostBytes = INT64_MAX);
    ~TraceWriter() override;
    TraceWriter(const TraceWriter&) = delete;
    TraceWriter& operator=(const TraceWriter&) = delete;

    void record(const Event& event) override;
    /// For an event whose record is at hand.
    void record(const Event& event, std::string_view record);
    /// Takes the record of a `BriefStep`.
    void recordBrief(std::string_view record);
    void flush();
    /// What may be added to a copy of the whole file, after its last step.
    std::string endingWith(const SavedRehearsal& rehearsal) const;

    /// Of what was flushed.
    std::int64_t size() const { return m_size; }
    /// Why the file is cut short, if it is.
    const std::string& failure() const { return m_failure; }

    /// So that the values of a step are in the file before the step is.
    std::function<void()> beforeWriting;
    /// Is called when the disk is full, and tells whether it has made room.
    std::function<bool()> makeRoom;

private:
    void endStepAfter(const Event& event);
    void endStep(std::string_view records);
    bool isWorthPacking() const;
    void beginPacking();
    void finishPacking();
    void write(std::string_view bytes);

    PathHider m_hider;
    std::shared_ptr<BlockFile> m_file;
    BlockPacker m_packer;
    std::int64_t m_mostBytes;
    std::int64_t m_size = 0;
    std::string m_step;
    std::string m_unwritten;   ///< Whole steps, each after its length.
    std::string m_beingPacked; ///< The steps before those.
    std::future<std::string_view> m_packed;
    std::string m_failure;
};

class TraceReader {
public:
    /// Fails if it is no recording, or one of a newer version.
    explicit TraceReader(const std::string& path);

    /// Hands over the events of the next step, or of what follows the last. Gives false at the end.
    /// Fails on a record that is malformed, or of a kind that only a newer Flowstep knows.
    bool readStep(const EventHandler& onEvent);

    /// The version in which the file was written.
    std::uint32_t version() const { return m_version; }
    /// The file's bookmarks, if it has any, once it is read to its end.
    const std::optional<SavedRehearsal>& rehearsal() const { return m_rehearsal; }
    /// Why the end came early, if it did.
    const std::string& damage() const { return m_damage; }

    /// It has the values too.
    const std::shared_ptr<BlockFile>& file() const { return m_file; }

private:
    /// Gives nothing at the end.
    std::optional<std::string_view> nextStep();
    std::nullopt_t endAs(BlockReader::End end);

    std::string m_path;
    std::shared_ptr<BlockFile> m_file;
    std::uint32_t m_version;
    BlockReader m_blocks;
    std::string m_steps;          ///< Those of a compressed block.
    std::size_t m_stepsTaken = 0; ///< In bytes.
    event::StepEnded m_lastStep;
    std::optional<SavedRehearsal> m_rehearsal;
    std::string m_damage;
};

} // namespace flowstep
