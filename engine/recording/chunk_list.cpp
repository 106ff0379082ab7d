#include "engine/recording/chunk_list.h"

#include "engine/protocol/wire.h"

#include <algorithm>
#include <cstring>

namespace flowstep {

void ChunkList::begin(const State& keyframe) {
    if (m_lastRecords != nullptr)
        m_lastRecords->shrink_to_fit();
    m_lastRecords = std::make_shared<std::string>();
    m_chunks.push_back({.number = m_chunks.empty() ? 0 : m_chunks.back().number + 1,
                        .start = keyframe.step,
                        .inMemory = {std::make_shared<State>(keyframe), m_lastRecords}});
    weighKeyframeFrom(m_chunks.size() - 1);
}

void ChunkList::restart(const State& keyframe) {
    m_chunks.clear();
    m_recentBytes = 0;
    begin(keyframe);
}

void ChunkList::append(std::string_view record) {
    *m_lastRecords += record;
    m_recentBytes += record.size();
}

bool ChunkList::isLastFull() const {
    // So keyframes take half of the memory at most, unless a step back would then be slow.
    constexpr std::size_t smallestChunk = std::size_t{64} << 10;
    constexpr std::size_t largestChunk = std::size_t{256} << 10;
    return m_lastRecords->size() >=
           std::clamp(m_chunks.back().keyframeBytes, smallestChunk, largestChunk);
}

ChunkList::Opened ChunkList::open(StepNumber step) const {
    constexpr std::size_t mostLately = 6;
    const auto wanted =
        std::prev(std::partition_point(m_chunks.begin() + 1, m_chunks.end(),
                                       [&](const Chunk& chunk) { return chunk.start < step; }));
    const auto atHand = [&](const Chunk& chunk) {
        const auto found =
            std::ranges::find(m_lately, chunk.number, &decltype(m_lately)::value_type::first);
        return found != m_lately.end() ? found->second : chunk.inMemory;
    };
    auto chunk = wanted;
    while (atHand(*chunk).keyframe == nullptr)
        --chunk;
    for (Opened opened = atHand(*chunk);; ++chunk) {
        if (opened.records == nullptr) {
            opened.records = read(*chunk);
            m_lately.emplace_back(chunk->number, opened);
            if (m_lately.size() > mostLately)
                m_lately.pop_front();
        }
        if (chunk == wanted)
            return opened;
        const auto state = std::make_shared<State>(*opened.keyframe);
        for (std::string_view records = *opened.records; !records.empty();)
            state->apply(takeEvent(records).value(), *m_structure);
        opened = {state, std::next(chunk)->inMemory.records};
    }
}

std::shared_ptr<const std::string> ChunkList::read(const Chunk& chunk) const {
    BlockReader block(m_file, chunk.onDisk.offset);
    const auto records = std::make_shared<std::string>();
    if (block.next() && block.label())
        records->resize(block.label()->rawSize);
    if (records->empty() || !block.expandInto(*records))
        fail(ErrorCode::DataLoss, "The temporary file of the earlier steps cannot be read.");
    return records;
}

bool ChunkList::wantsToSpill(std::size_t allowance) const {
    return m_recentBytes > allowance && m_spilledCount + 2 < m_chunks.size();
}

bool ChunkList::spill(std::size_t allowance) {
    if (!wantsToSpill(allowance) || m_diskBytes >= m_diskBudget)
        return false;
    Chunk& chunk = m_chunks[m_spilledCount];
    try {
        if (m_file == nullptr)
            m_file = BlockFile::temporary();
        const auto place = m_file->append(m_packer.pack({}, *chunk.inMemory.records));
        require(place.has_value(), "{}", std::strerror(m_file->error()));
        chunk.onDisk = *place;
    } catch (const Error& error) {
        m_failure = error.what();
        return false;
    }
    m_diskBytes += chunk.onDisk.size;
    m_recentBytes -= chunk.keyframeBytes + std::exchange(chunk.inMemory.records, {})->size();
    m_oldKeyframeBytes += chunk.keyframeBytes;
    if (m_spilledCount++ > 0)
        dropKeyframeUnlessSpaced(m_spilledCount - 1);
    return true;
}

bool ChunkList::thinKeyframes(std::size_t allowance) {
    if (m_oldKeyframeBytes <= allowance || m_keyframeSpacing >= std::ssize(m_chunks))
        return false;
    m_keyframeSpacing *= 2;
    for (std::size_t index = 1; index < m_spilledCount; ++index)
        dropKeyframeUnlessSpaced(index);
    return true;
}

void ChunkList::dropKeyframeUnlessSpaced(std::size_t index) {
    Chunk& chunk = m_chunks[index];
    if (chunk.number % m_keyframeSpacing == 0 || chunk.inMemory.keyframe == nullptr)
        return;
    chunk.inMemory.keyframe.reset();
    m_oldKeyframeBytes -= std::exchange(chunk.keyframeBytes, 0);
    weighKeyframeFrom(index);
}

/// What keyframes share counts for the first of them.
void ChunkList::weighKeyframeFrom(std::size_t index) {
    const auto hasKeyframe = [](const Chunk& chunk) { return chunk.inMemory.keyframe != nullptr; };
    const auto place = m_chunks.begin() + static_cast<std::ptrdiff_t>(index);
    const auto chunk = std::find_if(place, m_chunks.end(), hasKeyframe);
    const auto before = std::find_if(std::reverse_iterator(place), m_chunks.rend(), hasKeyframe);
    const State none;
    const std::size_t bytes = chunk->inMemory.keyframe->footprintBeyond(
        before != m_chunks.rend() ? *before->inMemory.keyframe : none);
    (chunk->inMemory.records == nullptr ? m_oldKeyframeBytes : m_recentBytes) +=
        bytes - std::exchange(chunk->keyframeBytes, bytes);
}

bool ChunkList::dropOldest() {
    if (m_chunks.size() <= 2)
        return false;
    // The first chunk needs its keyframe, so those without one go too.
    BlockPlace freed{m_chunks.front().onDisk.offset, 0};
    do {
        const Chunk& oldest = m_chunks.front();
        if (m_spilledCount > 0) {
            --m_spilledCount;
            m_oldKeyframeBytes -= oldest.keyframeBytes;
            freed.size += oldest.onDisk.size;
        } else {
            m_recentBytes -= oldest.keyframeBytes + oldest.inMemory.records->size();
        }
        m_chunks.pop_front();
    } while (m_chunks.front().inMemory.keyframe == nullptr);
    weighKeyframeFrom(0);
    if (freed.size > 0)
        m_file->release(freed);
    m_diskBytes -= freed.size;
    return true;
}

} // namespace flowstep
