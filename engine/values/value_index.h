#pragma once

#include "engine/recording/block_file.h"
#include "engine/values/parcel.h"

#include <map>
#include <unordered_map>

namespace flowstep {

/// Finds what a file of blocks says of a value or a node. The file may still be growing. What is
/// damaged fails with DataLoss.
class ValueIndex {
public:
    /// How to come by one value. With nothing set, the file does not tell.
    struct Entry {
        std::shared_ptr<const Parcel> parcel; ///< Keeps the two below alive.
        const Recipe* recipe = nullptr;
        const StoredValue* stored = nullptr;
        std::optional<std::int64_t> tensorBlock; ///< Its offset.
    };

    /// The blocks start at `offset`.
    ValueIndex(std::shared_ptr<const BlockFile> file, std::int64_t offset);

    /// Takes up the blocks that have been added since.
    void refresh();
    /// Forgets all, for when the writer has dropped some.
    void rebuild();

    /// Prefers a stored value to a recipe, and the newest copy to older ones.
    Entry find(ValueId id);
    /// Null if the file has none.
    const NodeDefinition* definitionOf(NodeRef ref);
    /// Gives no value if the block has been dropped.
    Tensor readTensor(std::int64_t offset, DType dtype, const Shape& shape) const;

private:
    struct Listing {
        std::int64_t offset = 0;
        bool isTensor = false;
        bool isPrivate = false;
    };
    struct ReadParcel {
        std::shared_ptr<const Parcel> parcel;
        std::unordered_map<ValueId, const Recipe*> recipes;
        std::unordered_map<ValueId, const StoredValue*> values;
    };

    const ReadParcel& parcelAt(std::int64_t offset);
    Entry entryIn(std::int64_t offset, ValueId id);

    std::shared_ptr<const BlockFile> m_file;
    std::int64_t m_start;
    BlockReader m_reader;
    std::map<ValueId, std::int64_t> m_ranges; ///< The parcel's offset, by its last value.
    std::unordered_map<ValueId, Listing> m_listings;
    std::vector<std::int64_t> m_unreadDefinitions;
    std::map<NodeRef, NodeDefinition> m_definitions;
    std::unordered_map<std::int64_t, ReadParcel> m_parcels;
    std::int64_t m_parcelBytes = 0;
};

} // namespace flowstep
