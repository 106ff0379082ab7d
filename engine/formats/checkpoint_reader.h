#pragma once

#include "engine/formats/tensor_slice.h"

#include <map>

namespace flowstep::formats {

/// Reads a checkpoint of either version, with its partitioned variables made whole.
class CheckpointReader {
public:
    /// A tensor that was saved whole has one.
    struct Piece {
        TensorSlice slice;
        int shard = 0;
        // Only for V2: its place in that data file.
        std::int64_t offset = 0;
        std::int64_t size = 0;
        std::uint32_t checksum = 0;
    };
    struct Entry {
        int dtypeNumber = 0;
        PartialShape shape;
        std::vector<Piece> pieces;
    };

    /// Reads the index alone.
    explicit CheckpointReader(std::string prefix);

    const std::map<std::string, Entry>& entries() const { return m_entries; }
    /// Fails with NotFound if there is no such tensor, and with DataLoss if it is damaged.
    Tensor read(const std::string& name) const { return readSlice(name, {}); }
    /// `slice` is as `TensorSlice::parse` takes it, or empty for the whole.
    Tensor readSlice(const std::string& name, const std::string& slice) const;
    Tensor readPiece(const std::string& name, DType dtype, const Piece& piece) const;
    /// The entry of each variable by its name in a graph, which is not always the entry's own.
    std::map<std::string, std::string> keysByVariable() const;

private:
    void readIndex();
    std::string readBytes(const Piece& piece) const;

    std::string m_prefix;
    int m_shardCount = 0;
    std::vector<std::string> m_filesOfV1;
    std::map<std::string, Entry> m_entries;
};

} // namespace flowstep::formats
