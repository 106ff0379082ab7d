#include "engine/formats/checkpoint.h"

#include "engine/formats/checksum.h"
#include "engine/formats/file_streams.h"
#include "engine/formats/files.h"
#include "engine/formats/messages.h"
#include "engine/formats/proto/checkpoint.pb.h"
#include "engine/formats/sorted_table.h"
#include "engine/formats/tensor_proto.h"

#include <algorithm>
#include <array>
#include <filesystem>

namespace flowstep::formats {
namespace {

namespace fs = std::filesystem;
namespace io = google::protobuf::io;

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

/// A partitioned variable has an entry that lists its parts, and each part has one of its own.
std::string keyOfPart(const NamedSlice& part, SortedTable& index) {
    auto whole = parsed<proto::BundleEntryProto>(index[part.name], "checkpoint entry");
    require(index[part.name].empty() ||
                (!whole.slices().empty() && decodeShape(whole.shape()) == part.slice.whole),
            "The parts of '{}' do not fit each other.", part.name);
    whole.set_dtype(static_cast<proto::DataType>(part.values.dtype()));
    whole.clear_shape();
    encodeShape(part.slice.whole, *whole.mutable_shape());
    part.slice.encode(*whole.add_slices());
    index[part.name] = serialize(whole);
    return part.slice.keyFor(part.name);
}

SortedTable writeData(const PendingFile& pending, std::vector<NamedSlice> slices) {
    std::ranges::stable_sort(slices, {}, &NamedSlice::name);
    OutputFile file(pending);
    SortedTable index;
    std::int64_t offset = 0;
    for (const NamedSlice& part : slices) {
        const auto& [name, slice, tensor] = part;
        require(tensor.shape() == slice.shape(),
                "A part of '{}' has the shape {}, and its slice {}.", name, tensor.shape(),
                slice.shape());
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
        require(index
                    .emplace(slice.shape() == slice.whole ? name : keyOfPart(part, index),
                             serialize(entry))
                    .second,
                "Two tensors are to be saved as '{}'.", name);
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

std::string dataPath(const std::string& prefix, int shard, int shardCount) {
    return fmt::format("{}.data-{:05}-of-{:05}", prefix, shard, shardCount);
}

void writeCheckpoint(const std::string& prefix, const std::vector<NamedSlice>& slices) {
    const fs::path folder = fs::path(prefix).parent_path();
    std::error_code reportedOnWriting;
    fs::create_directory(folder, reportedOnWriting);
    PendingFile data(dataPath(prefix, 0, 1));
    removeAbandonedFiles(folder);
    const SortedTable index = writeData(data, slices);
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

} // namespace flowstep::formats
