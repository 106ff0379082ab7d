#pragma once

#include "engine/graph/op_def.h"

#include <map>
#include <memory>

namespace flowstep {

struct OpType;

/// The types of op that graphs may use. It must outlive them.
class OpRegistry {
public:
    /// Names the family of the ops that are added from now on.
    void beginFamily(std::string_view family) { m_family = family; }
    void add(OpDef definition);
    /// Registers an op that is there already under one more name, as for an older spelling.
    void addAlias(std::string_view alias, std::string_view type);
    /// Gives an op the form that it has in TensorFlow 2. An empty signature stays as it is.
    void redeclare(std::string_view type, std::string_view attributes,
                   std::string_view signature = {});

    const OpType* find(std::string_view type) const;
    /// Fails with NotFound, naming the type.
    const OpType& at(std::string_view type) const;
    /// In alphabetical order.
    std::vector<const OpType*> all() const;

private:
    std::map<std::string_view, std::shared_ptr<const OpType>> m_types;
    std::string_view m_family;
};

} // namespace flowstep
