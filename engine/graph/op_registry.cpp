#include "engine/graph/op_registry.h"

#include "engine/graph/signature.h"

namespace flowstep {

void OpRegistry::add(OpDef definition) {
    definition.family = m_family;
    if (!m_types.emplace(definition.type, std::make_shared<const OpType>(definition)).second)
        fail(ErrorCode::Internal, "Op type {} is registered twice.", definition.type);
}

void OpRegistry::addAlias(std::string_view alias, std::string_view type) {
    OpDef definition = static_cast<const OpDef&>(at(type));
    definition.type = alias;
    add(definition);
}

void OpRegistry::redeclare(std::string_view type, std::string_view attributes,
                           std::string_view signature) {
    OpDef definition = static_cast<const OpDef&>(at(type));
    definition.attributes = attributes;
    definition.signature = signature.empty() ? definition.signature : signature;
    const auto later = std::make_shared<OpType>(definition);
    later->isLater = true;
    m_types[definition.type] = later;
}

const OpType* OpRegistry::find(std::string_view type) const {
    const auto found = m_types.find(type);
    return found == m_types.end() ? nullptr : found->second.get();
}

const OpType& OpRegistry::at(std::string_view type) const {
    const OpType* found = find(type);
    if (found == nullptr)
        fail(ErrorCode::NotFound, "Flowstep has no op of type {}.", type);
    return *found;
}

std::vector<const OpType*> OpRegistry::all() const {
    std::vector<const OpType*> types;
    types.reserve(m_types.size());
    for (const auto& [name, type] : m_types)
        types.push_back(type.get());
    return types;
}

} // namespace flowstep
