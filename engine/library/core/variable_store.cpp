#include "engine/graph/graph.h"
#include "engine/graph/graph_observer.h"
#include "engine/library/core/variable_scope.h"

// The variables that `tf.get_variable` can find again.
namespace flowstep::library {
namespace {

struct SharedVariables {
    std::unordered_map<std::string, const Variable*> byName;
};

std::string placeOf(const Variable& variable) {
    const SourceLine line = variable.handle.node->line;
    return line.isKnown() ? fmt::format(" (it was made on line {})", line.line) : "";
}

} // namespace

const Variable* findSharedVariable(Builder& b, const std::string& name, const PartialShape& shape,
                                   DType dtype, Reuse reuse) {
    const auto& shared = b.graph().extensions.get<SharedVariables>().byName;
    const auto entry = shared.find(name);
    if (entry == shared.end()) {
        if (reuse == Reuse::Yes)
            fail(ErrorCode::Value,
                 "Variable {} does not exist, but its scope reuses variables. Only those that "
                 "tf.get_variable made can be reused; reuse=tf.AUTO_REUSE also makes new ones.",
                 name);
        return nullptr;
    }
    const Variable& found = *entry->second;
    if (reuse == Reuse::No)
        fail(ErrorCode::Value,
             "Variable {} already exists{}. To share it, open its variable scope with reuse=True "
             "or reuse=tf.AUTO_REUSE.",
             name, placeOf(found));
    if (!shape.isCompatibleWith(found.shape()))
        fail(ErrorCode::Value, "Variable {} has shape {}, so it cannot be shared with shape {}.",
             name, found.shape(), shape);
    if (dtype != found.dtype())
        fail(ErrorCode::Value, "Variable {} is {}, so it cannot be shared as {}.", name,
             found.dtype(), dtype);
    if (b.graph().observer != nullptr)
        b.graph().observer->variableReused(found, b.nameScope());
    return &found;
}

void shareVariable(const Variable& variable, const std::string& name) {
    variable.handle.node->graph->extensions.get<SharedVariables>().byName[name] = &variable;
}

} // namespace flowstep::library
