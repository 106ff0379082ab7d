#include "engine/library/output/summaries.h"

#include "engine/graph/graph.h"

namespace flowstep::library {
namespace {

std::string cleaned(std::string name) {
    for (char& character : name)
        if (std::isalnum(static_cast<unsigned char>(character)) == 0 &&
            std::string_view("-/.").find(character) == std::string_view::npos)
            character = '_';
    return name.erase(0, name.find_first_not_of('/'));
}

} // namespace

Output summary(Builder& b, const std::string& type, const SummaryLabel& label,
               const Operands& values, const Attrs& attrs) {
    const std::string prefix = label.family ? cleaned(*label.family) + "/" : "";
    const NameScope scope(b, prefix + cleaned(label.name));
    Operands inputs{prefix + b.nameScope()};
    inputs.insert(inputs.end(), values.begin(), values.end());
    const Output built = b.op(type, inputs, attrs, scope.name());
    for (const std::string& key : label.collections.value_or(Strings{collection::summaries}))
        b.graph().addToCollection(key, built);
    return built;
}

} // namespace flowstep::library
