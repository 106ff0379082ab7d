#include "engine/formats/checkpoint.h"

#include "engine/formats/checksum.h"
#include "engine/formats/file_streams.h"
#include "engine/formats/files.h"
#include "engine/formats/messages.h"
#include "engine/formats/proto/checkpoint.pb.h"
#include "engine/formats/sorted_table.h"
#include "engine/formats/tensor_proto.h"

#include <array>
#include <filesystem>
#include <fstream>

namespace flowstep::formats {
namespace {

namespace fs = std::filesystem;
namespace io = google::protobuf::io;

std::string dataPath(const std::string& prefix, int shard, int shardCount) {
    return fmt::format("{}.data-{:05}-of-{:05}", prefix, shard, shardCount);
}

Strings dataFiles(const std::string& prefix) {
    return matchingFiles(literalPattern(prefix) + R"(.data-?????-of-?????)");
}

/// Strings are stored as all their lengths, a checksum of those, and then all their bytes.
std::string encodeStrings(const Tensor& tensor, Checksum& checksum) {
    std::string bytes;
    for (const std::string& text : tensor.values<std::string>()) {
        std::array<std::uint8_t, 10> varint{};
        bytes.append(varint.data(),
                     io::CodedOutputStream::WriteVarint64ToArray(text.size(), varint.data()));
        checksum.add(bytesOf(static_cast<std::uint32_t>(text.size())));
    }
    const std::size_t lengthsEnd = bytes.size();
    bytes += bytesOf(checksum.value());
    for (const std::string& text : tensor.values<std::string>())
        bytes += text;
    checksum.add(std::string_view(bytes).substr(lengthsEnd));
    return bytes;
}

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

SortedTable writeData(const std::string& path, const std::map<std::string, Tensor>& tensors) {
    OutputFile file(path);
    SortedTable index;
    std::int64_t offset = 0;
    for (const auto& [name, tensor] : tensors) {
        require(!name.empty() && !isHandle(tensor.dtype()), "Cannot save {} under the name '{}'.",
                tensor.dtype(), name);
        Checksum checksum;
        std::string strings;
        std::string_view bytes = rawBytes(tensor);
        if (tensor.dtype() == DType::String)
            bytes = strings = encodeStrings(tensor, checksum);
        else
            checksum.add(bytes);
        file.write(bytes);

        proto::BundleEntryProto entry;
        entry.set_dtype(static_cast<proto::DataType>(tensor.dtype()));
        encodeShape(tensor.shape(), *entry.mutable_shape());
        entry.set_offset(offset);
        entry.set_size(std::ssize(bytes));
        entry.set_crc32c(checksum.value());
        index[name] = serialize(entry);
        offset += std::ssize(bytes);
    }
    file.closeDurably();
    return index;
}

std::string encodeIndex(SortedTable index, int shardCount) {
    proto::BundleHeaderProto header;
    header.set_num_shards(shardCount);
    header.mutable_version()->set_producer(1);
    index[""] = serialize(header);
    return encodeTable(index);
}

/// Two files cannot be replaced at once. But the number of shards is part of a data file's name,
/// so an index with a number that is not in use can switch to the new data under a second name.
void switchToBridge(const std::string& prefix, const std::string& data, const SortedTable& index) {
    std::error_code error;
    int shardCount = 2;
    while (fs::exists(dataPath(prefix, 0, shardCount), error))
        ++shardCount;
    PendingFile bridgeIndex(prefix + ".index");
    bridgeIndex.write(encodeIndex(index, shardCount));
    const std::string bridge = dataPath(prefix, 0, shardCount);
    fs::create_hard_link(data, bridge, error);
    if (error && !fs::copy_file(data, bridge, error)) {
        std::remove(bridge.c_str());
        failOnFile("write", bridge, error.value());
    }
    bridgeIndex.commit();
}

} // namespace

void writeCheckpoint(const std::string& prefix, const std::map<std::string, Tensor>& tensors) {
    const fs::path folder = fs::path(prefix).parent_path();
    std::error_code reportedOnWriting;
    fs::create_directory(folder, reportedOnWriting);
    PendingFile data(dataPath(prefix, 0, 1));
    removeAbandonedFiles(folder);
    const SortedTable index = writeData(data.temporaryPath(), tensors);
    // All is written before anything is renamed, so a full disk leaves nothing behind.
    PendingFile indexFile(prefix + ".index");
    indexFile.write(encodeIndex(index, 1));
    const bool replaces = checkpointExists(prefix);
    if (replaces)
        switchToBridge(prefix, data.temporaryPath(), index);
    data.commit();
    indexFile.commit();
    for (const std::string& file : replaces ? dataFiles(prefix) : Strings())
        if (!file.ends_with("-of-00001"))
            std::remove(file.c_str());
}

bool checkpointExists(const std::string& prefix) {
    std::error_code error;
    return fs::exists(prefix + ".index", error);
}

void removeCheckpoint(const std::string& prefix) {
    std::remove((prefix + ".index").c_str());
    for (const std::string& file : dataFiles(prefix))
        std::remove(file.c_str());
}

CheckpointReader::CheckpointReader(std::string prefix) : m_prefix(std::move(prefix)) {
    if (!checkpointExists(m_prefix)) {
        std::error_code error;
        if (fs::exists(m_prefix, error) && !m_prefix.ends_with(".index"))
            fail(ErrorCode::DataLoss,
                 "'{}' is no V2 checkpoint. Give the path that save() returned, without .data or "
                 ".meta. If it is in the V1 format of TensorFlow 0.x, save it again with "
                 "TensorFlow 1.",
                 m_prefix);
        fail(ErrorCode::NotFound,
             "There is no V2 checkpoint '{0}': '{0}.index' is missing. Give the path that save() "
             "returned, without .index, .data or .meta.",
             m_prefix);
    }
    for (const auto& [name, bytes] : readTable(m_prefix + ".index")) {
        if (name.empty()) {
            const auto header = parsed<proto::BundleHeaderProto>(bytes, "checkpoint header");
            if (header.endianness() != 0)
                fail(ErrorCode::Unimplemented, "Checkpoint '{}' is big-endian.", m_prefix);
            m_shardCount = header.num_shards();
        } else if (name.front() != '\0') { // Those that do are the parts of partitioned variables.
            const auto entry = parsed<proto::BundleEntryProto>(bytes, "checkpoint entry");
            m_entries[name] = {entry.dtype(),          decodeShape(entry.shape()),
                               entry.shard_id(),       entry.offset(),
                               entry.size(),           entry.crc32c(),
                               entry.slices_size() > 0};
        }
    }
}

std::string CheckpointReader::readBytes(const Entry& entry) const {
    const std::string path = dataPath(m_prefix, entry.shard, m_shardCount);
    std::error_code error;
    const auto fileSize = static_cast<std::int64_t>(fs::file_size(path, error));
    if (error)
        failOnFile("read", path, error.value());
    if (entry.offset < 0 || entry.size < 0 || entry.size > fileSize - entry.offset)
        fail(ErrorCode::DataLoss, "'{}' is truncated: it is shorter than its index says.", path);
    std::string bytes(entry.size, '\0');
    if (!std::ifstream(path, std::ios::binary).seekg(entry.offset).read(bytes.data(), entry.size))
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

Tensor CheckpointReader::read(const std::string& name) const {
    const auto found = m_entries.find(name);
    if (found == m_entries.end())
        fail(ErrorCode::NotFound,
             "Key {} not found in checkpoint '{}'. The graph that saved it had no variable of "
             "that name.",
             name, m_prefix);
    const Entry& entry = found->second;
    if (entry.isPartitioned)
        fail(ErrorCode::Unimplemented, "'{}' was saved as a partitioned variable.", name);
    require(entry.shape.isFullyKnown(), "The checkpoint does not tell the shape of '{}'.", name);
    const DType dtype = decodeDType(entry.dtypeNumber);
    const std::string bytes = readBytes(entry);
    Checksum checksum;
    Tensor tensor;
    if (dtype == DType::String) {
        tensor = decodeStrings(bytes, entry.shape.toShape(), checksum);
    } else {
        checksum.add(bytes);
        tensor = tensorFromBytes(dtype, entry.shape.toShape(), bytes);
    }
    if (!tensor.hasValue() || checksum.value() != entry.checksum)
        fail(ErrorCode::DataLoss, "The value of '{}' in checkpoint '{}' is corrupted.", name,
             m_prefix);
    return tensor;
}

} // namespace flowstep::formats
