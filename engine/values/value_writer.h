#pragma once

#include "engine/protocol/program_events.h"
#include "engine/recording/block_file.h"
#include "engine/values/parcel.h"

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <unordered_map>

namespace flowstep {

/// How long the store keeps something.
enum class Retention : std::uint8_t {
    Ordinary, ///< Until its generation is thinned.
    Snapshot, ///< A variable at the start of a generation, which outlasts the rest of that.
    Lasting,  ///< Part of the graph.
};

/// Writes parcels and tensors to a file, and keeps them within a budget.
///
/// What it writes falls into generations, none of which needs an earlier one. To make room it thins
/// the oldest generation to its snapshot, and later drops that too. Any thread may call `flush`.
class ValueWriter {
public:
    ValueWriter(std::shared_ptr<BlockFile> file, std::int64_t budget);

    void define(const NodeDefinition& node);
    void add(const Recipe& recipe);
    /// Elements that are in the store already are not written again. Gives false if there is no
    /// room.
    bool store(StoredValue value, Retention retention, bool isPrivate = false);
    void flush();

    /// Whether it may be kept for good.
    bool hasLastingRoom(const Tensor& tensor) const;
    /// Whether the present generation has its share of the budget.
    bool isGenerationFull() const { return m_isGenerationFull; }
    /// Whether something of the present generation could not be written.
    bool hasLost() const { return m_hasLost; }
    void beginGeneration(std::int64_t step);

    /// For another writer of the same disk, which has found it full. Tells whether any was made.
    bool makeRoom();
    bool hasGaps() const { return m_hasGaps; }
    bool hasNews() const { return m_hasNews; }
    /// What has been dropped so far.
    event::ValuesThinned takeNews();

private:
    struct Blocks {
        std::vector<BlockPlace> places;
        std::int64_t bytes = 0;
    };
    struct Generation {
        std::int64_t step = 0;
        Blocks ordinary;
        Blocks snapshot;
    };
    struct OpenParcel {
        BlockLabel label{.kind = BlockKind::Parcel};
        std::string bytes;
    };
    /// 128 bits, so that no two different tensors meet.
    using Digest = std::pair<std::uint64_t, std::uint64_t>;
    struct DigestHash {
        std::size_t operator()(const Digest& digest) const { return digest.first; }
    };
    using Contents = std::unordered_map<Digest, ValueId, DigestHash>;

    static Digest digestOf(const Tensor& tensor);
    ValueId storedAlike(const Digest& digest, Retention retention) const;
    OpenParcel& openParcel(Retention retention, bool isPrivate);
    void list(ValueId id, Retention retention, bool isPrivate);
    void append(const auto& entry, Retention retention, bool isPrivate);
    void closeAll();
    void close(Retention retention, bool isPrivate);
    std::string_view pack(const BlockLabel& label, std::string_view body);
    bool write(const BlockLabel& label, std::string_view body, Retention retention);
    void noteLoss();
    bool shrinkForFullDisk();
    bool thin();
    void release(Blocks& blocks);

    mutable std::mutex m_mutex;
    std::shared_ptr<BlockFile> m_file;
    BlockPacker m_packer;
    /// How long it may still compress tensors, and when that was reckoned.
    std::chrono::steady_clock::duration m_credit{};
    std::chrono::steady_clock::time_point m_creditedAt;
    std::int64_t m_budget;
    std::int64_t m_bytesKept = 0;
    std::array<std::array<OpenParcel, 2>, 3> m_open; ///< By retention, and whether private.
    ValueId m_lastRangeEnd = 0;
    Blocks m_lasting;
    Contents m_lastingContents;
    Contents m_contents;                  ///< Of the present generation.
    std::deque<Generation> m_generations; ///< Those that are whole, oldest first.
    std::deque<Generation> m_thinned;
    std::string m_failure;
    std::atomic<bool> m_isGenerationFull = false;
    std::atomic<bool> m_hasLost = false;
    std::atomic<bool> m_hasGaps = false;
    std::atomic<bool> m_hasNews = false;
};

} // namespace flowstep
