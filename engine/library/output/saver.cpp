#include "engine/library/output/saver.h"

#include "engine/graph/graph.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/core/grouping.h"

namespace flowstep::library {
namespace {

/// The variables as the ops of a checkpoint take them.
struct SavedVariables {
    Tensor names;
    Tensor slices;
    Outputs values;
    DTypes dtypes;
};

Output withDefault(Builder& b, const Operand& value, const char* name) {
    return b.op("PlaceholderWithDefault", {value}, {{"shape", PartialShape::scalar()}}, name);
}

Output saveWhole(Builder& b, const SavedVariables& saved, Output path) {
    return withDependencies(b, {&b.node("SaveV2", {path, saved.names, saved.slices, saved.values})},
                            path);
}

Output saveInParts(Builder& b, const SavedVariables& saved, Output path) {
    const Output stem = b.op("StringJoin", {Operand::list({path, "_temp/part"})});
    const Output count = b.constant(Tensor::scalar(1), "num_shards");
    const Output part = b.op("ShardedFilename", {stem, 0, count});
    const ControlDependencies afterSaving(b, {saveWhole(b, saved, part).node});
    const ControlDependencies afterMerging(b,
                                           {&b.node("MergeV2Checkpoints", {Outputs{part}, path})});
    return identity(b, path);
}

const Node& restoreVariable(Builder& b, Output variable, Output value, bool reshapes) {
    const bool hasShape = variable.shape().isFullyKnown();
    if (reshapes && hasShape)
        value = reshape(b, value, variable.shape().dims());
    else if (reshapes)
        value = reshape(b, value, b.op("Shape", {variable}));
    if (variable.isRef())
        return b.node("Assign", {variable, value}, {{"validate_shape", hasShape && !reshapes}});
    return b.node("AssignVariableOp", {variable.node->inputs.at(0), identity(b, value)},
                  {{"dtype", variable.dtype()}});
}

} // namespace

SaverOps buildSaver(Builder& b, const std::vector<SavedVariable>& variables,
                    const SaverOptions& options) {
    SavedVariables saved;
    Strings names;
    Strings slices;
    for (const auto& [key, slice, variable, restore] : variables) {
        if (!variable ||
            !(restore || variable.isRef() || variable.node->type() == "ReadVariableOp"))
            fail(ErrorCode::Type, "What is to be saved as '{}' is no variable.", key);
        names.push_back(key);
        slices.push_back(slice);
        saved.values.push_back(variable);
        saved.dtypes.push_back(variable.dtype());
    }
    saved.names = Tensor::vector(names);
    saved.slices = Tensor::vector(slices);

    const NameScope scope(b, options.name, "save");
    const Output path = withDefault(b, withDefault(b, options.filename, "filename"), "Const");
    const Output save = (options.isSharded ? saveInParts : saveWhole)(b, saved, path);
    const Node& read =
        b.node("RestoreV2", {path, saved.names, saved.slices}, {{"dtypes", saved.dtypes}});
    Nodes writes;
    for (int index = 0; const SavedVariable& variable : variables) {
        const Output value = read.output(index++);
        if (variable.restore)
            std::ranges::copy(variable.restore(value), std::back_inserter(writes));
        else
            writes.push_back(&restoreVariable(b, variable.value, value, options.reshapes));
    }
    if (options.isSharded)
        writes = {&group(b, writes, "restore_shard")};
    return {path, save, &group(b, writes, "restore_all")};
}

} // namespace flowstep::library
