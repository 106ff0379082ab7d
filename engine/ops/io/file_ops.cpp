#include "engine/formats/checkpoint.h"
#include "engine/formats/files.h"
#include "engine/ops/io/io_ops.h"
#include "engine/ops/op_support.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

namespace flowstep {
namespace {

const std::string& textOf(const KernelContext& k, int input) {
    return k.input(input).item<std::string>();
}

constexpr OpDef readFileOp{
    .type = "ReadFile",
    .explanation = "Reads a whole file as one string.",
    .signature = "filename: string -> contents: string",
    .shape = [](const ShapeContext& c) { return Shapes{c.input(0).withRank(0)}; },
    .kernel =
        [](KernelContext& k) {
            k.inferShape();
            k.setOutput(0, Tensor::scalar(formats::readFile(textOf(k, 0))));
        },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef writeFileOp{
    .type = "WriteFile",
    .explanation = "Writes a string to a file, and makes the folders that are missing.",
    .signature = "filename: string, contents: string ->",
    .shape =
        [](const ShapeContext& c) {
            c.input(0).withRank(0).merged(c.input(1));
            return Shapes();
        },
    .kernel =
        [](KernelContext& k) {
            k.validate();
            formats::writeFile(textOf(k, 0), textOf(k, 1));
        },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

constexpr OpDef matchingFilesOp{
    .type = "MatchingFiles",
    .explanation = "Lists the files whose names fit a pattern such as data/*.csv.",
    .signature = "pattern: string -> filenames: string",
    .shape =
        [](const ShapeContext& c) {
            require(c.input(0).rank() <= 1, "Give one pattern or a list of them, not the shape {}.",
                    c.input(0));
            return Shapes{PartialShape::ofRank(1)};
        },
    .kernel =
        [](KernelContext& k) {
            Strings paths;
            for (const std::string& pattern : k.input(0).values<std::string>())
                std::ranges::move(formats::matchingFiles(pattern), std::back_inserter(paths));
            std::ranges::sort(paths);
            k.setOutput(0, Tensor::vector(paths));
        },
    .gradient = noGradient,
    .role = OpRole::Stateful,
};

std::span<const std::string> namesInCheckpoint(const KernelContext& k, int count) {
    require(k.input(1).size() == count && k.input(2).size() == count,
            "There are {} names and {} slices for {} tensors.", k.input(1).size(),
            k.input(2).size(), count);
    for (const std::string& slice : k.input(2).values<std::string>())
        if (!slice.empty())
            fail(ErrorCode::Unimplemented, "Flowstep has no partitioned variables.");
    return k.input(1).values<std::string>();
}

void save(KernelContext& k) {
    constexpr int firstTensor = 3;
    std::map<std::string, Tensor> tensors;
    int input = firstTensor;
    for (const std::string& name : namesInCheckpoint(k, k.inputCount() - firstTensor))
        require(tensors.emplace(name, k.input(input++)).second,
                "Two tensors are to be saved as '{}'.", name);
    formats::writeCheckpoint(textOf(k, 0), tensors);
}

void restore(KernelContext& k) {
    const formats::CheckpointReader checkpoint(textOf(k, 0));
    int output = 0;
    for (const std::string& name : namesInCheckpoint(k, k.outputCount())) {
        Tensor tensor = checkpoint.read(name);
        require(tensor.dtype() == k.outputDType(output),
                "'{}' was saved as {}, but the variable is {}.", name, tensor.dtype(),
                k.outputDType(output));
        k.setOutput(output++, std::move(tensor));
    }
}

void mergeCheckpoints(KernelContext& k) {
    const auto parts = k.input(0).values<std::string>();
    const std::string& whole = textOf(k, 1);
    require(!parts.empty(), "There are no checkpoints to merge into '{}'.", whole);
    if (parts.size() == 1 && parts.front() == whole && formats::checkpointExists(whole))
        return;
    std::map<std::string, Tensor> tensors;
    for (const std::string& part : parts) {
        const formats::CheckpointReader checkpoint(part);
        for (const auto& entry : checkpoint.entries())
            require(tensors.emplace(entry.first, checkpoint.read(entry.first)).second,
                    "Two of the checkpoints to merge have '{}'.", entry.first);
    }
    formats::writeCheckpoint(whole, tensors);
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
            k.setOutput(0, Tensor::scalar(fmt::format("{}-{:05}-of-{:05}", textOf(k, 0),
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

} // namespace

void addFileOps(OpRegistry& registry) {
    for (const OpDef& op : {readFileOp, writeFileOp, matchingFilesOp, saveOp, restoreOp,
                            shardNameOp, mergeCheckpointsOp})
        registry.add(op);
}

} // namespace flowstep
