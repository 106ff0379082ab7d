#include "engine/library/output/saver.h"

#include "engine/graph/graph.h"
#include "engine/graph/variable.h"
#include "engine/library/array/reshaping.h"
#include "engine/library/core/grouping.h"
#include "engine/library/core/variables.h"

namespace flowstep::library {
namespace {

Output withDefault(Builder& b, const Operand& value, const char* name) {
    return b.op("PlaceholderWithDefault", {value}, {{"shape", PartialShape::scalar()}}, name);
}

const Node& restore(Builder& b, const Variable& variable, Output value, bool reshapes) {
    if (reshapes)
        value = reshape(b, value, variable.shape().dims());
    if (variable.isResource())
        return b.node("AssignVariableOp", {variable.handle, identity(b, value)},
                      {{"dtype", variable.dtype()}});
    return *assign(b, variable, value, variable.shape().isFullyKnown()).op;
}

} // namespace

formats::SaverDef buildSaver(Builder& b, const std::map<std::string, const Variable*>& variables,
                             bool reshapes, const Name& name) {
    const NameScope scope(b, name, "save");
    const Output path = withDefault(b, withDefault(b, "model", "filename"), "Const");
    Strings names;
    Outputs values;
    DTypes dtypes;
    for (const auto& [key, variable] : variables) {
        names.push_back(key);
        values.push_back(variable->isResource() ? variable->snapshot : variable->handle);
        dtypes.push_back(variable->dtype());
    }
    const Tensor keys = Tensor::vector(names);
    const Tensor slices = Tensor::vector(Strings(names.size()));
    const Output saved =
        withDependencies(b, {&b.node("SaveV2", {path, keys, slices, values})}, path);

    const Node& read = b.node("RestoreV2", {path, keys, slices}, {{"dtypes", dtypes}});
    Nodes writes;
    for (const auto& [key, variable] : variables)
        writes.push_back(
            &restore(b, *variable, read.output(static_cast<int>(writes.size())), reshapes));
    return {path.name(), saved.name(), group(b, writes, "restore_all").name};
}

} // namespace flowstep::library
