// A file of blocks, each with its length and a checksum. Recordings and the value store are such
// files; docs/recordings.md has their layout.
#pragma once

#include "engine/protocol/field_tags.h"
#include "engine/tensor/buffer.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

struct ZSTD_CCtx_s;

namespace flowstep {

enum class BlockKind : std::uint8_t {
    Steps,  ///< The records of several steps.
    Gap,    ///< What was here has been dropped.
    Parcel, ///< Recipes, definitions of nodes, and stored values.
    Tensor, ///< The raw elements of one value.
};

/// Stands before the body of a block, so that a reader can tell whether it needs that.
struct BlockLabel {
    BlockKind kind = BlockKind::Steps;
    std::uint32_t checksum = 0; ///< Of the body, as it is in the file.
    std::int64_t rawSize = 0;   ///< Of the body, once it is expanded. One of that size is as it is.
    /// The block tells of values in this range, which lies above that of any block before it.
    ValueId firstValue = 0;
    ValueId lastValue = 0;
    std::vector<ValueId> otherValues; ///< Those outside its range.
    bool hasDefinitions = false;
    bool isPrivate = false; ///< It has paths, and so is never saved.

    bool holdsValues() const { return kind == BlockKind::Parcel || kind == BlockKind::Tensor; }

    using Fields =
        FieldList<Field<1, &BlockLabel::kind>, Field<2, &BlockLabel::checksum>,
                  Field<3, &BlockLabel::rawSize>, Field<4, &BlockLabel::firstValue>,
                  Field<5, &BlockLabel::lastValue>, Field<6, &BlockLabel::otherValues>,
                  Field<7, &BlockLabel::hasDefinitions>, Field<8, &BlockLabel::isPrivate>>;
};

/// Where a whole block lies, or several in a row.
struct BlockPlace {
    std::int64_t offset = 0;
    std::int64_t size = 0;

    std::int64_t end() const { return offset + size; }
};

/// Adds a block that has these records as they are, and no label.
void appendPlainBlock(std::string& bytes, std::string_view records);

/// Makes blocks with a label.
class BlockPacker {
public:
    /// The result lasts until the next call.
    std::string_view pack(BlockLabel label, std::string_view body, bool compresses = true);

private:
    std::shared_ptr<ZSTD_CCtx_s> m_context;
    std::unique_ptr<char[]> m_room;
    std::size_t m_roomSize = 0;
};

/// An open file. One process appends to it, while others may read it.
class BlockFile {
public:
    /// Takes the descriptor over.
    explicit BlockFile(int descriptor) : m_descriptor(descriptor) {}
    ~BlockFile();
    BlockFile(const BlockFile&) = delete;
    BlockFile& operator=(const BlockFile&) = delete;

    // These fail with an Error that names the cause.
    static std::shared_ptr<BlockFile> create(const std::string& path);
    static std::shared_ptr<BlockFile> open(const std::string& path);
    /// Has no name, so not even a crash leaves it behind.
    static std::shared_ptr<BlockFile> temporary();

    int descriptor() const { return m_descriptor; }
    /// As it is now, whoever has written it.
    std::int64_t size() const;

    /// Gives nothing if not all could be written. The part that was is then taken back, unless
    /// `keepsPart`.
    std::optional<BlockPlace> append(std::string_view bytes, bool keepsPart = false);
    /// The `errno` of the last append that failed.
    int error() const { return m_error; }
    /// Whether that was for want of room, which `release` can make.
    bool isDiskFull() const;
    /// Turns blocks into a gap, and gives their room back to the disk.
    void release(BlockPlace place) const;

    /// Gives fewer bytes at the end of the file.
    std::string read(BlockPlace place) const;

private:
    int m_descriptor;
    std::int64_t m_written = 0;
    int m_error = 0;
};

/// Goes through the blocks of a file, and reads no body that is not asked for.
class BlockReader {
public:
    enum class End : std::uint8_t { Whole, CutShort, Damaged };

    /// Version 1 has no labels.
    BlockReader(std::shared_ptr<const BlockFile> file, std::int64_t offset, bool hasLabels = true);

    /// Moves to the next block. If it gives false, `end` tells why. A file that is still being
    /// written may have more at a later call.
    bool next();
    End end() const { return m_end; }

    BlockPlace place() const { return m_place; }
    /// None for a plain block.
    const std::optional<BlockLabel>& label() const { return m_label; }
    /// Of a plain block. They last until the next block.
    std::string_view records() const { return m_records; }
    /// Expands the body into exactly `rawSize` bytes. Gives false if it is damaged.
    bool expandInto(std::span<char> body);

private:
    bool stop(End end);
    std::string_view bytesAt(std::int64_t offset, std::int64_t size, std::int64_t readAhead);

    std::shared_ptr<const BlockFile> m_file;
    bool m_hasLabels;
    std::int64_t m_fileSize = 0;
    BlockPlace m_place;
    std::int64_t m_bodyOffset = 0;
    std::optional<BlockLabel> m_label;
    std::string_view m_records;
    End m_end = End::Whole;
    std::string m_buffer;
    std::int64_t m_bufferOffset = 0;
};

} // namespace flowstep
