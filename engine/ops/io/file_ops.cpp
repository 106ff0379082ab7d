#include "engine/formats/files.h"
#include "engine/ops/io/io_ops.h"
#include "engine/ops/op_support.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr OpDef readFileOp{
    .type = "ReadFile",
    .explanation = "Reads a whole file as one string.",
    .signature = "filename: string -> contents: string",
    .shape = [](const ShapeContext& c) { return Shapes{c.input(0).withRank(0)}; },
    .kernel =
        [](KernelContext& k) {
            k.inferShape();
            k.setOutput(0, Tensor::scalar(formats::readFile(k.input(0).item<std::string>())));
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
            formats::writeFile(k.input(0).item<std::string>(), k.input(1).item<std::string>());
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

} // namespace

void addFileOps(OpRegistry& registry) {
    for (const OpDef& op : {readFileOp, writeFileOp, matchingFilesOp})
        registry.add(op);
}

} // namespace flowstep
