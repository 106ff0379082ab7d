#pragma once

#include "engine/graph/attr.h"

#include <map>

// V2 checkpoints: PREFIX.index tells where in PREFIX.data-* each named tensor lies.
namespace flowstep::formats {

/// Wherever it is interrupted, the prefix holds the whole old checkpoint or the whole new one.
/// Makes its folder, but none above that, and clears it of what a killed save left.
void writeCheckpoint(const std::string& prefix, const std::map<std::string, Tensor>& tensors);
bool checkpointExists(const std::string& prefix);
void removeCheckpoint(const std::string& prefix);

class CheckpointReader {
public:
    struct Entry {
        int dtypeNumber = 0;
        PartialShape shape;
        int shard = 0;
        std::int64_t offset = 0;
        std::int64_t size = 0;
        std::uint32_t checksum = 0;
        bool isPartitioned = false;
    };

    /// Reads the index alone.
    explicit CheckpointReader(std::string prefix);

    const std::map<std::string, Entry>& entries() const { return m_entries; }
    /// Fails with NotFound if there is no such tensor, and with DataLoss if it is damaged.
    Tensor read(const std::string& name) const;
    /// The entry of each variable by its name in a graph, which is not always the entry's own.
    std::map<std::string, std::string> keysByVariable() const;

private:
    std::string readBytes(const Entry& entry) const;

    std::string m_prefix;
    int m_shardCount = 0;
    std::map<std::string, Entry> m_entries;
};

} // namespace flowstep::formats
