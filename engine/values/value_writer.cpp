#include "engine/values/value_writer.h"

#include <xxhash.h>

#include <cstring>

namespace flowstep {
namespace {

/// From this size on, numbers get a block of their own, so that reading a recipe never reads them.
constexpr std::size_t ownBlockBytes = 16 << 10;
constexpr std::size_t fullParcelBytes = 256 << 10;
/// The length of a block has 32 bits.
constexpr std::int64_t largestBlockBytes = std::int64_t{2} << 30;
constexpr std::size_t mostContents = 500'000;

std::size_t storedBytesOf(const Tensor& tensor) {
    std::size_t bytes = tensor.bytes().size();
    if (tensor.dtype() == DType::String)
        for (const std::string& text : tensor.values<std::string>())
            bytes += text.size() + 1;
    return bytes;
}

} // namespace

ValueWriter::ValueWriter(std::shared_ptr<BlockFile> file, std::int64_t budget)
    : m_file(std::move(file)), m_budget(budget), m_generations(1) {}

void ValueWriter::append(const auto& entry, Retention retention, bool isPrivate) {
    std::string& bytes = openParcel(retention, isPrivate).bytes;
    appendToParcel(bytes, entry);
    if (bytes.size() >= fullParcelBytes)
        close(retention, isPrivate);
}

void ValueWriter::define(const NodeDefinition& node) {
    const std::scoped_lock lock(m_mutex);
    openParcel(Retention::Lasting, false).label.hasDefinitions = true;
    append(node, Retention::Lasting, false);
}

void ValueWriter::add(const Recipe& recipe) {
    const std::scoped_lock lock(m_mutex);
    for (const RecipeResult& result : recipe.results)
        list(result.id, Retention::Ordinary, false);
    append(recipe, Retention::Ordinary, false);
}

bool ValueWriter::store(StoredValue value, Retention retention, bool isPrivate) {
    const std::scoped_lock lock(m_mutex);
    const std::size_t bytes = storedBytesOf(value.elements);
    if (static_cast<std::int64_t>(bytes) > std::min(m_budget / 2, largestBlockBytes)) {
        m_hasNews = true;
        return false;
    }
    // A private value and the form in which it is saved have one id, so neither stands for others.
    const bool mayShare =
        !isPrivate && !value.elements.buffer()->notes.isPrivate && !value.isRepeated;
    const Digest digest = mayShare ? digestOf(value.elements) : Digest();
    if (mayShare)
        value.sameAs = storedAlike(digest, retention);
    if (value.sameAs == value.id)
        return true;
    const ValueId id = value.id;
    const bool hasOwnBlock =
        value.sameAs == 0 && !value.isRepeated && value.elements.bytes().size() >= ownBlockBytes;
    if (hasOwnBlock &&
        !write({.kind = BlockKind::Tensor, .otherValues = {id}},
               {static_cast<const char*>(value.elements.buffer()->data()), bytes}, retention))
        return false;
    if (mayShare && value.sameAs == 0)
        (retention == Retention::Lasting ? m_lastingContents : m_contents)[digest] = id;
    if (hasOwnBlock)
        return true;
    if (value.sameAs != 0)
        value.elements = {};
    list(id, retention, isPrivate);
    append(value, retention, isPrivate);
    return true;
}

void ValueWriter::flush() {
    const std::scoped_lock lock(m_mutex);
    closeAll();
}

bool ValueWriter::hasLastingRoom(const Tensor& tensor) const {
    const std::scoped_lock lock(m_mutex);
    return m_lasting.bytes + static_cast<std::int64_t>(storedBytesOf(tensor)) <= m_budget / 2;
}

void ValueWriter::beginGeneration(std::int64_t step) {
    const std::scoped_lock lock(m_mutex);
    closeAll();
    m_generations.push_back({step});
    m_contents.clear();
    m_isGenerationFull = false;
    m_hasLost = false;
}

bool ValueWriter::makeRoom() {
    const std::scoped_lock lock(m_mutex);
    if (shrinkForFullDisk())
        return true;
    // The steps matter more than even the newest values.
    Generation& present = m_generations.back();
    const bool hasAny = present.ordinary.bytes + present.snapshot.bytes > 0;
    release(present.ordinary);
    release(present.snapshot);
    noteLoss();
    return hasAny;
}

event::ValuesThinned ValueWriter::takeNews() {
    const std::scoped_lock lock(m_mutex);
    m_hasNews = false;
    event::ValuesThinned news{.keptFrom = m_generations.front().step, .failure = m_failure};
    for (const Generation& generation : m_thinned)
        news.snapshots.push_back(generation.step);
    return news;
}

ValueWriter::Digest ValueWriter::digestOf(const Tensor& tensor) {
    const auto hashed = [](const void* data, std::size_t size, std::uint64_t seed) {
        const XXH128_hash_t hash = XXH3_128bits_withSeed(data, size, seed);
        return Digest(hash.low64, hash.high64);
    };
    const auto dtype = static_cast<std::uint64_t>(tensor.dtype());
    if (tensor.dtype() != DType::String)
        return hashed(tensor.bytes().data(), tensor.bytes().size(), dtype);
    std::vector<Digest> parts;
    for (const std::string& text : tensor.values<std::string>())
        parts.push_back(hashed(text.data(), text.size(), 0));
    return hashed(parts.data(), parts.size() * sizeof(Digest), dtype);
}

/// Gives 0 unless those elements are in the store, and will stay for as long.
ValueId ValueWriter::storedAlike(const Digest& digest, Retention retention) const {
    if (const auto found = m_lastingContents.find(digest); found != m_lastingContents.end())
        return found->second;
    // A snapshot comes first in its generation, so it finds only its own values here.
    const auto found = retention == Retention::Lasting ? m_contents.end() : m_contents.find(digest);
    return found != m_contents.end() ? found->second : 0;
}

ValueWriter::OpenParcel& ValueWriter::openParcel(Retention retention, bool isPrivate) {
    return m_open[static_cast<int>(retention)][int{isPrivate}];
}

void ValueWriter::list(ValueId id, Retention retention, bool isPrivate) {
    BlockLabel& label = openParcel(retention, isPrivate).label;
    if (retention != Retention::Ordinary || isPrivate || id <= m_lastRangeEnd) {
        label.otherValues.push_back(id);
        return;
    }
    label.firstValue = m_lastRangeEnd + 1;
    label.lastValue = std::max(label.lastValue, id);
}

void ValueWriter::closeAll() {
    for (const Retention retention : {Retention::Lasting, Retention::Snapshot, Retention::Ordinary})
        for (const bool isPrivate : {false, true})
            close(retention, isPrivate);
}

void ValueWriter::close(Retention retention, bool isPrivate) {
    OpenParcel& open = openParcel(retention, isPrivate);
    // All later recipes need the graph, so after a failure that waits for the next generation.
    const bool isLasting = retention == Retention::Lasting;
    if (open.bytes.empty() || (isLasting && m_hasLost))
        return;
    open.label.isPrivate = isPrivate;
    if (!write(open.label, open.bytes, retention) && isLasting)
        return;
    m_lastRangeEnd = std::max(m_lastRangeEnd, open.label.lastValue);
    open.label = {.kind = BlockKind::Parcel};
    open.bytes.clear();
    if (open.bytes.capacity() > 4 * fullParcelBytes)
        open.bytes.shrink_to_fit();
}

/// To compress what a quick program is fed can take longer than the program does. So that gets a
/// twentieth of the time, and the other tensors are written as they are.
std::string_view ValueWriter::pack(const BlockLabel& label, std::string_view body) {
    using Clock = std::chrono::steady_clock;
    constexpr Clock::duration mostCredit = std::chrono::milliseconds(20);
    if (label.kind != BlockKind::Tensor)
        return m_packer.pack(label, body);
    const Clock::time_point start = Clock::now();
    m_credit = std::min(m_credit + (start - std::exchange(m_creditedAt, start)) / 20, mostCredit);
    const bool compresses = m_credit > Clock::duration::zero();
    const std::string_view block = m_packer.pack(label, body, compresses);
    if (compresses)
        m_credit -= Clock::now() - start;
    return block;
}

bool ValueWriter::write(const BlockLabel& label, std::string_view body, Retention retention) {
    const std::string_view block = pack(label, body);
    const auto fits = [&] { return m_bytesKept + std::ssize(block) <= m_budget; };
    while (!fits() && thin()) {
    }
    std::optional<BlockPlace> place;
    while (fits() && !(place = m_file->append(block))) {
        m_failure = std::strerror(m_file->error());
        if (!m_file->isDiskFull() || !shrinkForFullDisk())
            break;
    }
    if (!place) {
        noteLoss();
        return false;
    }

    Generation& present = m_generations.back();
    Blocks& blocks = retention == Retention::Lasting    ? m_lasting
                     : retention == Retention::Snapshot ? present.snapshot
                                                        : present.ordinary;
    // Blocks in a row become one gap, so that the disk gets all their room back.
    if (!blocks.places.empty() && blocks.places.back().end() == place->offset &&
        blocks.places.back().size + place->size < largestBlockBytes)
        blocks.places.back().size += place->size;
    else
        blocks.places.push_back(*place);
    blocks.bytes += place->size;
    m_bytesKept += place->size;
    m_isGenerationFull = present.ordinary.bytes >= std::max(m_budget / 8, present.snapshot.bytes) ||
                         m_contents.size() >= mostContents;
    return true;
}

void ValueWriter::noteLoss() {
    m_contents.clear();
    m_hasNews = m_hasNews || !m_hasLost;
    m_hasLost = true;
}

/// Leaves a quarter of its room to the steps, and to the program's own files.
bool ValueWriter::shrinkForFullDisk() {
    m_failure = std::strerror(m_file->error());
    const std::int64_t before = m_bytesKept;
    m_budget = std::min(m_budget, before * 3 / 4);
    while (m_bytesKept > m_budget && thin()) {
    }
    return m_bytesKept < before;
}

bool ValueWriter::thin() {
    std::int64_t snapshotBytes = 0;
    for (const Generation& generation : m_thinned)
        snapshotBytes += generation.snapshot.bytes;
    if (m_generations.size() > 1 && snapshotBytes <= m_budget / 4) {
        release(m_generations.front().ordinary);
        if (m_generations.front().snapshot.bytes > 0)
            m_thinned.push_back(std::move(m_generations.front()));
        m_generations.pop_front();
    } else if (!m_thinned.empty()) {
        release(m_thinned.front().snapshot);
        m_thinned.pop_front();
    } else {
        return false;
    }
    m_hasNews = true;
    return true;
}

void ValueWriter::release(Blocks& blocks) {
    for (const BlockPlace place : blocks.places)
        m_file->release(place);
    m_bytesKept -= blocks.bytes;
    m_hasGaps = m_hasGaps || blocks.bytes > 0;
    blocks = {};
}

} // namespace flowstep
