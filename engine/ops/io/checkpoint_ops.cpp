#include "engine/formats/checkpoint.h"
#include "engine/formats/checkpoint_v1.h"
#include "engine/formats/tensor_proto.h"
#include "engine/ops/io/io_ops.h"
#include "engine/ops/op_support.h"

#include <unistd.h>

#include <filesystem>

namespace flowstep {
namespace {

/// The name of each tensor, and its slice, which is empty for a whole one.
std::vector<std::pair<std::string, std::string>>
placesInCheckpoint(const KernelContext& k, int count, bool hasSlices = true) {
    const std::int64_t slices = hasSlices ? k.input(2).size() : count;
    require(k.input(1).size() == count && slices == count,
            "There are {} names and {} slices for {} tensors.", k.input(1).size(), slices, count);
    std::vector<std::pair<std::string, std::string>> places;
    for (const std::string& name : k.input(1).values<std::string>())
        places.emplace_back(name, hasSlices ? k.input(2).values<std::string>()[places.size()] : "");
    return places;
}

/// The last `count` inputs, each with its name and its slice.
std::vector<formats::NamedSlice> slicesToSave(const KernelContext& k, int count) {
    const int first = k.inputCount() - count;
    std::vector<formats::NamedSlice> slices;
    for (const auto& [name, slice] : placesInCheckpoint(k, count, first > 2)) {
        const Tensor& values = k.input(first + static_cast<int>(slices.size()));
        slices.push_back({name,
                          slice.empty() ? formats::TensorSlice::all(values.shape())
                                        : formats::TensorSlice::parse(slice),
                          values});
    }
    return slices;
}

void save(KernelContext& k) {
    constexpr int firstTensor = 3;
    formats::writeCheckpoint(k.input(0).item<std::string>(),
                             slicesToSave(k, k.inputCount() - firstTensor));
}

void restore(KernelContext& k) {
    const formats::CheckpointReader checkpoint(k.input(0).item<std::string>());
    int output = 0;
    for (const auto& [name, slice] : placesInCheckpoint(k, k.outputCount(), k.inputCount() > 2)) {
        Tensor tensor = checkpoint.readSlice(name, slice);
        require(tensor.dtype() == k.outputDType(output),
                "'{}' was saved as {}, but the variable is {}.", name, tensor.dtype(),
                k.outputDType(output));
        k.setOutput(output++, std::move(tensor));
    }
}

void mergeCheckpoints(KernelContext& k) {
    const auto parts = k.input(0).values<std::string>();
    const std::string& whole = k.input(1).item<std::string>();
    require(!parts.empty(), "There are no checkpoints to merge into '{}'.", whole);
    if (parts.size() == 1 && parts.front() == whole && formats::checkpointExists(whole))
        return;
    std::vector<formats::NamedSlice> slices;
    for (const std::string& part : parts) {
        const formats::CheckpointReader checkpoint(part);
        for (const auto& [name, entry] : checkpoint.entries())
            for (const formats::CheckpointReader::Piece& piece : entry.pieces)
                slices.push_back(
                    {name, piece.slice,
                     checkpoint.readPiece(name, formats::decodeDType(entry.dtypeNumber), piece)});
    }
    formats::writeCheckpoint(whole, slices);
    for (const std::string& part : parts) {
        if (std::error_code error;
            !std::filesystem::equivalent(part + ".index", whole + ".index", error) && !error)
            formats::removeCheckpoint(part);
        if (k.attr<bool>("delete_old_dirs"))
            rmdir(std::filesystem::path(part).parent_path().c_str()); // Only an empty one goes.
    }
}

constexpr OpDef saveOp{
    .type = "SaveV2",
    .explanation = "Writes tensors to a checkpoint, each under its name.",
    .signature =
        "prefix: string, tensor_names: string, shape_and_slices: string, tensors: dtypes ->",
    .attributes = "dtypes: list(type) >= 1",
    .shape =
        [](const ShapeContext& c) {
            c.input(0).withRank(0);
            c.input(1).merged(c.input(2)).merged(Dims{std::ssize(c.attr<DTypes>("dtypes"))});
            return Shapes();
        },
    .kernel = save,
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef restoreOp{
    .type = "RestoreV2",
    .explanation = "Reads the named tensors from a checkpoint.",
    .signature =
        "prefix: string, tensor_names: string, shape_and_slices: string -> tensors: dtypes",
    .attributes = "dtypes: list(type) >= 1",
    .shape =
        [](const ShapeContext& c) {
            c.input(0).withRank(0);
            c.input(1).withRank(1).merged(c.input(2));
            return Shapes(c.attr<DTypes>("dtypes").size());
        },
    .kernel = restore,
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef shardNameOp{
    .type = "ShardedFilename",
    .explanation = "Names one part of a checkpoint that is saved in several.",
    .signature = "basename: string, shard: int32, num_shards: int32 -> filename: string",
    .shape =
        [](const ShapeContext& c) {
            return Shapes{c.input(0).withRank(0).merged(c.input(1)).merged(c.input(2))};
        },
    .kernel =
        [](KernelContext& k) {
            k.setOutput(
                0, Tensor::scalar(fmt::format("{}-{:05}-of-{:05}", k.input(0).item<std::string>(),
                                              k.input(1).toInt(), k.input(2).toInt())));
        },
    .gradient = noGradient,
};

constexpr OpDef mergeCheckpointsOp{
    .type = "MergeV2Checkpoints",
    .explanation = "Joins the parts of a checkpoint into one.",
    .signature = "checkpoint_prefixes: string, destination_prefix: string ->",
    .attributes = "delete_old_dirs: bool = true",
    .shape =
        [](const ShapeContext& c) {
            c.input(0).withRank(1);
            c.input(1).withRank(0);
            return Shapes();
        },
    .kernel = mergeCheckpoints,
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

void saveAsV1(KernelContext& k) {
    formats::writeV1Checkpoint(k.input(0).item<std::string>(),
                               slicesToSave(k, static_cast<int>(k.attr<DTypes>("T").size())));
}

constexpr OpDef ofV1(OpDef op, std::string_view type, std::string_view signature) {
    const bool saves = type.starts_with("Save");
    op.type = type;
    op.signature = signature;
    op.attributes = saves ? "T: list(type) >= 1" : "dt: type; preferred_shard: int = -1";
    op.shape = nullptr;
    op.kernel = saves ? saveAsV1 : restore;
    return op;
}

constexpr OpDef shardPatternOp{
    .type = "ShardedFilespec",
    .explanation =
        "Gives a pattern that matches all parts of a checkpoint that is saved in several.",
    .signature = "basename: string, num_shards: int32 -> filename: string",
    .shape = scalarShapes,
    .kernel =
        [](KernelContext& k) {
            k.setOutput(
                0, Tensor::scalar(fmt::format(R"({}-?????-of-{:05})",
                                              k.input(0).item<std::string>(), k.input(1).toInt())));
        },
    .gradient = noGradient,
};

} // namespace

void addCheckpointOps(OpRegistry& registry) {
    for (const OpDef& op :
         {saveOp, restoreOp, shardNameOp, shardPatternOp, mergeCheckpointsOp,
          ofV1(saveOp, "Save", "filename: string, tensor_names: string, data: T ->"),
          ofV1(saveOp, "SaveSlices",
               "filename: string, tensor_names: string, shapes_and_slices: string, data: T ->"),
          ofV1(restoreOp, "Restore", "file_pattern: string, tensor_name: string -> tensor: dt"),
          ofV1(restoreOp, "RestoreSlice",
               "file_pattern: string, tensor_name: string, shape_and_slice: string -> tensor: dt")})
        registry.add(op);
}

} // namespace flowstep
