#include "engine/formats/checkpoint_v1.h"

#include "engine/formats/files.h"
#include "engine/formats/messages.h"
#include "engine/formats/proto/checkpoint.pb.h"
#include "engine/formats/sorted_table.h"
#include "engine/formats/tensor_proto.h"

#include <re2/re2.h>

#include <filesystem>

namespace flowstep::formats {

std::string withoutShardSuffix(std::string path) {
    RE2::Replace(&path, R"(-(\d{5}|\?{5})-of-(\d{5}|\?{5})$)", "");
    return path;
}

Strings filesOfV1Checkpoint(const std::string& path) {
    const std::string prefix = withoutShardSuffix(path);
    if (prefix == path && !path.ends_with(".index") && isTableFile(path))
        return {path};
    const std::filesystem::path folder = std::filesystem::path(prefix).parent_path();
    if (std::error_code error; prefix.ends_with(".data") ||
                               !std::filesystem::is_directory(folder.empty() ? "." : folder, error))
        return {};
    Strings shards = matchingFiles(literalPattern(prefix) + R"(-?????-of-)" +
                                   (prefix == path ? R"(?????)" : path.substr(path.size() - 5)));
    for (const std::string& shard : shards)
        if (!shard.ends_with(fmt::format("-of-{:05}", shards.size())))
            fail(ErrorCode::NotFound,
                 "Of the checkpoint that '{}' belongs to, {} shard(s) are there.", shard,
                 shards.size());
    return shards;
}

void listV1Entries(const std::string& file, int shard,
                   std::map<std::string, CheckpointReader::Entry>& entries) {
    const std::optional<std::string> head = TableFile(file).find("");
    if (!head)
        fail(ErrorCode::DataLoss, "'{}' does not list its tensors, so it is no checkpoint.", file);
    const auto listed = parsed<proto::SavedTensorSlices>(*head, "list of saved tensors");
    for (const auto& tensor : listed.meta().tensor()) {
        if (tensor.name().empty())
            fail(ErrorCode::DataLoss, "'{}' is damaged: it lists a tensor with no name.", file);
        const PartialShape shape = decodeShape(tensor.shape());
        auto& entry =
            entries.try_emplace(tensor.name(), CheckpointReader::Entry{tensor.type(), shape})
                .first->second;
        if (!shape.isFullyKnown() || entry.shape != shape || entry.dtypeNumber != tensor.type())
            fail(ErrorCode::DataLoss, "'{}' has another '{}' than the other shards.", file,
                 tensor.name());
        for (const proto::TensorSliceProto& slice : tensor.slice())
            entry.pieces.push_back({TensorSlice::decode(slice, shape.toShape()), shard});
    }
}

Tensor readV1Slice(const std::string& file, const std::string& name, DType dtype,
                   const TensorSlice& slice) {
    const auto saved = parsed<proto::SavedTensorSlices>(
        TableFile(file).find(slice.keyFor(name)).value_or(""), "saved tensor");
    const Tensor values = listedValues(saved.data().data(), dtype);
    if (values.size() != slice.shape().elementCount())
        fail(ErrorCode::DataLoss, "The value of '{}' in checkpoint '{}' is corrupted.", name, file);
    return values.reshaped(slice.shape());
}

void writeV1Checkpoint(const std::string& file, const std::vector<NamedSlice>& slices) {
    proto::SavedTensorSlices head;
    head.mutable_meta()->mutable_versions()->set_producer(1);
    std::map<std::string, proto::SavedTensorSlices::Entry*> entries;
    SortedTable table;
    for (const auto& [name, slice, values] : slices) {
        auto*& entry = entries[name];
        if (entry == nullptr) {
            entry = head.mutable_meta()->add_tensor();
            entry->set_name(name);
            entry->set_type(static_cast<proto::DataType>(values.dtype()));
            encodeShape(slice.whole, *entry->mutable_shape());
        }
        slice.encode(*entry->add_slice());
        proto::SavedTensorSlices saved;
        saved.mutable_data()->set_name(name);
        slice.encode(*saved.mutable_data()->mutable_slice());
        encodeTensor(values, *saved.mutable_data()->mutable_data(), values.size());
        require(values.shape() == slice.shape(), "The slice of '{}' has the shape {}, not {}.",
                name, slice.shape(), values.shape());
        require(table.emplace(slice.keyFor(name), serialize(saved)).second,
                "Two tensors are to be saved as '{}'.", name);
    }
    table[""] = serialize(head);
    replaceFile(file, encodeTable(table));
}

} // namespace flowstep::formats
