#include "engine/values/value_index.h"

#include "engine/protocol/wire_bytes.h"

namespace flowstep {
namespace {

void requireIntact(bool holds) {
    if (!holds)
        fail(ErrorCode::DataLoss, "The stored value is damaged: a checksum does not match.");
}

} // namespace

ValueIndex::ValueIndex(std::shared_ptr<const BlockFile> file, std::int64_t offset)
    : m_file(std::move(file)), m_start(offset), m_reader(m_file, offset) {}

void ValueIndex::refresh() {
    while (m_reader.next()) {
        const std::optional<BlockLabel>& label = m_reader.label();
        if (!label || !label->holdsValues())
            continue;
        const std::int64_t offset = m_reader.place().offset;
        if (label->lastValue != 0)
            m_ranges[label->lastValue] = offset;
        for (const ValueId id : label->otherValues)
            if (Listing& listing = m_listings[id]; label->isPrivate || !listing.isPrivate)
                listing = {offset, label->kind == BlockKind::Tensor, label->isPrivate};
        if (label->hasDefinitions)
            m_unreadDefinitions.push_back(offset);
    }
}

void ValueIndex::rebuild() {
    m_reader = {m_file, m_start};
    m_ranges.clear();
    m_listings.clear();
    m_unreadDefinitions.clear();
    m_parcels.clear();
    refresh();
}

ValueIndex::Entry ValueIndex::find(ValueId id) {
    if (const auto listed = m_listings.find(id); listed != m_listings.end())
        return listed->second.isTensor ? Entry{.tensorBlock = listed->second.offset}
                                       : entryIn(listed->second.offset, id);
    const auto range = m_ranges.lower_bound(id);
    return range != m_ranges.end() ? entryIn(range->second, id) : Entry();
}

const NodeDefinition* ValueIndex::definitionOf(NodeRef ref) {
    for (const std::int64_t offset : std::exchange(m_unreadDefinitions, {}))
        if (const std::shared_ptr parcel = parcelAt(offset).parcel)
            for (const NodeDefinition& definition : parcel->definitions)
                m_definitions.emplace(definition.ref, definition);
    const auto found = m_definitions.find(ref);
    return found != m_definitions.end() ? &found->second : nullptr;
}

Tensor ValueIndex::readTensor(std::int64_t offset, DType dtype, const Shape& shape) const {
    BlockReader block(m_file, offset);
    if (!block.next() || !block.label() || block.label()->kind != BlockKind::Tensor)
        return {};
    const auto width = static_cast<std::int64_t>(byteWidth(dtype));
    wire::requireWellFormed(width > 0 && block.label()->rawSize / width == shape.elementCount());
    Tensor tensor(dtype, shape);
    requireIntact(
        block.expandInto({static_cast<char*>(tensor.buffer()->data()), tensor.bytes().size()}));
    if (dtype == DType::Bool)
        for (std::byte& truth : tensor.mutableBytes())
            truth = std::byte{truth != std::byte{0}};
    return tensor;
}

const ValueIndex::ReadParcel& ValueIndex::parcelAt(std::int64_t offset) {
    constexpr std::int64_t mostCachedBytes = 16 << 20;
    if (const auto known = m_parcels.find(offset); known != m_parcels.end())
        return known->second;
    if (m_parcelBytes > mostCachedBytes) {
        m_parcels.clear();
        m_parcelBytes = 0;
    }
    ReadParcel read;
    if (BlockReader block(m_file, offset);
        block.next() && block.label() && block.label()->kind == BlockKind::Parcel) {
        wire::requireWellFormed(block.label()->rawSize <= UINT32_MAX);
        const auto size = static_cast<std::size_t>(block.label()->rawSize);
        // Left uninitialised, so that a size which is only claimed costs nothing.
        const auto body = std::make_unique_for_overwrite<char[]>(size);
        requireIntact(block.expandInto({body.get(), size}));
        read.parcel = std::make_shared<Parcel>(decodeParcel({body.get(), size}));
        m_parcelBytes += block.label()->rawSize;
        for (const Recipe& recipe : read.parcel->recipes)
            for (const RecipeResult& result : recipe.results)
                read.recipes[result.id] = &recipe;
        for (const StoredValue& value : read.parcel->values)
            read.values[value.id] = &value;
    }
    return m_parcels[offset] = std::move(read);
}

ValueIndex::Entry ValueIndex::entryIn(std::int64_t offset, ValueId id) {
    const ReadParcel& read = parcelAt(offset);
    if (const auto stored = read.values.find(id); stored != read.values.end())
        return {.parcel = read.parcel, .stored = stored->second};
    const auto recipe = read.recipes.find(id);
    return recipe != read.recipes.end() ? Entry{read.parcel, recipe->second} : Entry();
}

} // namespace flowstep
