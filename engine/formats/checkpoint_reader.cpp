#include "engine/formats/checkpoint_reader.h"

#include "engine/formats/checkpoint.h"
#include "engine/formats/checkpoint_v1.h"
#include "engine/formats/checksum.h"
#include "engine/formats/files.h"
#include "engine/formats/messages.h"
#include "engine/formats/proto/checkpoint.pb.h"
#include "engine/formats/sorted_table.h"
#include "engine/formats/tensor_proto.h"

#include <filesystem>
#include <fstream>

namespace flowstep::formats {
namespace {

namespace fs = std::filesystem;
namespace io = google::protobuf::io;

/// No value if the bytes do not fit the shape.
Tensor decodeStrings(const std::string& bytes, const Shape& shape, Checksum& checksum) {
    if (shape.elementCount() > std::ssize(bytes) || bytes.size() > INT_MAX)
        return {};
    io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                               static_cast<int>(bytes.size()));
    std::vector<std::uint32_t> lengths(shape.elementCount());
    for (std::uint32_t& length : lengths) {
        if (!input.ReadVarint32(&length) || length > bytes.size())
            return {};
        checksum.add(bytesOf(length));
    }
    checksum.add(std::string_view(bytes).substr(input.CurrentPosition()));
    Tensor tensor(DType::String, shape);
    bool isWhole = input.Skip(sizeof(std::uint32_t));
    for (std::size_t index = 0; isWhole && index < lengths.size(); ++index)
        isWhole = input.ReadString(&tensor.mutableValues<std::string>()[index],
                                   static_cast<int>(lengths[index]));
    return isWhole ? tensor : Tensor();
}

CheckpointReader::Piece pieceAt(const proto::BundleEntryProto& place, TensorSlice slice) {
    return {std::move(slice), place.shard_id(), place.offset(), place.size(), place.crc32c()};
}

} // namespace

CheckpointReader::CheckpointReader(std::string prefix) : m_prefix(std::move(prefix)) {
    if (checkpointExists(m_prefix)) {
        readIndex();
        return;
    }
    m_filesOfV1 = filesOfV1Checkpoint(m_prefix);
    for (int shard = 0; shard < std::ssize(m_filesOfV1); ++shard)
        listV1Entries(m_filesOfV1[shard], shard, m_entries);
    if (!m_filesOfV1.empty())
        return;
    if (std::error_code error; fs::exists(m_prefix, error) && !m_prefix.ends_with(".index"))
        fail(ErrorCode::DataLoss,
             "'{}' is cut off, or no checkpoint. Give the path that save() returned, without .data "
             "or .meta.",
             m_prefix);
    fail(ErrorCode::NotFound,
         "There is no checkpoint '{0}': '{0}.index' is missing, and there is no V1 file either. "
         "Give the path that save() "
         "returned, without .index, .data or .meta.",
         m_prefix);
}

void CheckpointReader::readIndex() {
    const SortedTable index = TableFile(m_prefix + ".index").all();
    for (const auto& [name, bytes] : index) {
        if (name.empty()) {
            const auto header = parsed<proto::BundleHeaderProto>(bytes, "checkpoint header");
            if (header.endianness() != 0)
                fail(ErrorCode::Unimplemented, "Checkpoint '{}' is big-endian.", m_prefix);
            m_shardCount = header.num_shards();
        } else if (name.front() != '\0') { // Those that do are the parts of partitioned variables.
            const auto listed = parsed<proto::BundleEntryProto>(bytes, "checkpoint entry");
            Entry& entry = m_entries[name] = {listed.dtype(), decodeShape(listed.shape())};
            if (!entry.shape.isFullyKnown())
                continue;
            if (listed.slices().empty())
                entry.pieces.push_back(pieceAt(listed, TensorSlice::all(entry.shape.toShape())));
            for (const proto::TensorSliceProto& message : listed.slices()) {
                const TensorSlice slice = TensorSlice::decode(message, entry.shape.toShape());
                if (const auto part = index.find(slice.keyFor(name)); part != index.end())
                    entry.pieces.push_back(pieceAt(
                        parsed<proto::BundleEntryProto>(part->second, "checkpoint entry"), slice));
            }
        }
    }
}

std::string CheckpointReader::readBytes(const Piece& piece) const {
    const std::string path = dataPath(m_prefix, piece.shard, m_shardCount);
    std::error_code error;
    const auto fileSize = static_cast<std::int64_t>(fs::file_size(path, error));
    if (error)
        failOnFile("read", path, error.value());
    if (piece.offset < 0 || piece.size < 0 || piece.size > fileSize - piece.offset)
        fail(ErrorCode::DataLoss, "'{}' is truncated: it is shorter than its index says.", path);
    std::string bytes(piece.size, '\0');
    if (!std::ifstream(path, std::ios::binary).seekg(piece.offset).read(bytes.data(), piece.size))
        failOnFile("read", path, errno);
    return bytes;
}

std::map<std::string, std::string> CheckpointReader::keysByVariable() const {
    std::map<std::string, std::string> keys;
    for (const auto& entry : m_entries)
        keys[entry.first] = entry.first;
    if (const std::string list = "_CHECKPOINTABLE_OBJECT_GRAPH"; m_entries.contains(list)) {
        const auto objects = parsed<proto::TrackableObjectGraph>(read(list).item<std::string>(),
                                                                 "list of saved objects");
        for (const auto& object : objects.nodes())
            for (const auto& tensor : object.attributes())
                keys.try_emplace(tensor.full_name(), tensor.checkpoint_key());
    }
    return keys;
}

Tensor CheckpointReader::readPiece(const std::string& name, DType dtype, const Piece& piece) const {
    if (!m_filesOfV1.empty())
        return readV1Slice(m_filesOfV1[piece.shard], name, dtype, piece.slice);
    const std::string bytes = readBytes(piece);
    Checksum checksum;
    Tensor tensor;
    if (dtype == DType::String) {
        tensor = decodeStrings(bytes, piece.slice.shape(), checksum);
    } else {
        checksum.add(bytes);
        tensor = tensorFromBytes(dtype, piece.slice.shape(), bytes);
    }
    if (!tensor.hasValue() || checksum.value() != piece.checksum)
        fail(ErrorCode::DataLoss, "The value of '{}' in checkpoint '{}' is corrupted.", name,
             m_prefix);
    return tensor;
}

Tensor CheckpointReader::readSlice(const std::string& name, const std::string& slice) const {
    const auto found = m_entries.find(name);
    if (found == m_entries.end())
        fail(ErrorCode::NotFound,
             "Key {} not found in checkpoint '{}'. The graph that saved it had no variable of "
             "that name.",
             name, m_prefix);
    const Entry& entry = found->second;
    require(entry.shape.isFullyKnown(), "The checkpoint does not tell the shape of '{}'.", name);
    const DType dtype = decodeDType(entry.dtypeNumber);
    const TensorSlice wanted =
        slice.empty() ? TensorSlice::all(entry.shape.toShape()) : TensorSlice::parse(slice);
    require(entry.shape == wanted.whole, "'{}' was saved with the shape {}, not {}.", name,
            entry.shape, wanted.whole);
    std::vector<std::pair<const Piece*, Tensor>> parts;
    std::int64_t covered = 0;
    for (const Piece& piece : entry.pieces) {
        if (piece.slice == wanted)
            return readPiece(name, dtype, piece);
        if (const std::int64_t shared = piece.slice.overlapWith(wanted).shape().elementCount()) {
            parts.emplace_back(&piece, readPiece(name, dtype, piece));
            covered += shared;
        }
    }
    if (covered != wanted.shape().elementCount())
        fail(ErrorCode::DataLoss, "Checkpoint '{}' lacks a part of '{}'.", m_prefix, name);
    Tensor tensor = Tensor::zeros(dtype, wanted.shape());
    for (const auto& [piece, part] : parts)
        copyOverlap(part, piece->slice, tensor, wanted);
    return tensor;
}

} // namespace flowstep::formats
