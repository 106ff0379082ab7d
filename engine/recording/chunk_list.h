#pragma once

#include "engine/recording/block_file.h"
#include "engine/recording/state.h"

#include <deque>

namespace flowstep {

/// The records of a run, in chunks that each begin after a whole step. The newest are in memory,
/// each with a keyframe: the state before it. Older ones are compressed in a temporary file, and
/// only some keep their keyframe. That of any other is worked out when it is needed.
class ChunkList {
public:
    struct Opened {
        std::shared_ptr<const State> keyframe;
        std::shared_ptr<const std::string> records;
    };

    ChunkList(std::shared_ptr<const Structure> structure, std::int64_t diskBudget)
        : m_structure(std::move(structure)), m_diskBudget(diskBudget) {}

    /// Ends the last chunk.
    void begin(const State& keyframe);
    /// Starts the only chunk anew.
    void restart(const State& keyframe);
    void append(std::string_view record);
    /// Whether the last chunk is long enough to be worth the next keyframe.
    bool isLastFull() const;

    /// The step before the first chunk.
    StepNumber start() const { return m_chunks.front().start; }
    /// The chunk that has the step, or else the nearest. Fails if its file cannot be read.
    Opened open(StepNumber step) const;

    std::size_t memoryBytes() const { return m_recentBytes + m_oldKeyframeBytes; }
    std::int64_t diskBytes() const { return m_diskBytes; }
    /// Why steps were dropped that the budget had room for, such as a full disk.
    const std::string& failure() const { return m_failure; }

    /// Whether those in memory take more than `allowance`, and one of them could leave it.
    bool wantsToSpill(std::size_t allowance) const;

    // Each of these frees some memory, if it can, and tells whether it did.
    /// Moves a chunk to the disk, if it wants to and there is room.
    bool spill(std::size_t allowance);
    /// Drops every other keyframe of the chunks on disk, if those take more than `allowance`.
    bool thinKeyframes(std::size_t allowance);
    bool dropOldest();

private:
    struct Chunk {
        std::int64_t number = 0;
        StepNumber start = 0;
        Opened inMemory;
        std::size_t keyframeBytes = 0;
        BlockPlace onDisk;
    };

    std::shared_ptr<const std::string> read(const Chunk& chunk) const;
    void dropKeyframeUnlessSpaced(std::size_t index);
    /// Works out anew what the first keyframe from that chunk on takes.
    void weighKeyframeFrom(std::size_t index);

    std::shared_ptr<const Structure> m_structure;
    std::deque<Chunk> m_chunks;
    std::shared_ptr<std::string> m_lastRecords;
    std::size_t m_spilledCount = 0; ///< These come first.
    std::size_t m_recentBytes = 0;
    std::size_t m_oldKeyframeBytes = 0;
    std::int64_t m_keyframeSpacing = 1;

    std::shared_ptr<BlockFile> m_file;
    BlockPacker m_packer;
    std::int64_t m_diskBudget;
    std::int64_t m_diskBytes = 0;
    std::string m_failure;

    /// What was last worked out or read, by the chunk's number, so that a step nearby is quick.
    mutable std::deque<std::pair<std::int64_t, Opened>> m_lately;
};

} // namespace flowstep
