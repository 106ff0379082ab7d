#include "engine/graph/node.h"

#include "engine/graph/signature.h"

#include <algorithm>

namespace flowstep {

void Output::failOnNull() {
    fail(ErrorCode::Value, "None values not supported: a tensor or a plain value is needed here.");
}

std::string Output::name() const {
    if (node == nullptr)
        failOnNull();
    return node->name + ":" + std::to_string(index);
}

bool Output::operator<(const Output& other) const {
    return std::pair(node->id, index) < std::pair(other.node->id, other.index);
}

std::string_view Node::type() const {
    return op->type;
}

OpRole Node::role() const {
    return op->role;
}

Outputs Node::outputs() const {
    Outputs all;
    all.reserve(outputTypes.size());
    for (int index = 0; index < outputCount(); ++index)
        all.push_back(output(index));
    return all;
}

const Node& originOf(Output output) {
    const auto passesOn = [](OpRole role) {
        return role == OpRole::Alias || role == OpRole::Switch || role == OpRole::Enter;
    };
    const Node* node = output.node;
    while (passesOn(node->role()))
        node = node->inputs[0].node;
    return *node;
}

std::string roleOfInput(const Node& node, int position) {
    for (const ArgumentSpec& argument : node.op->inputs) {
        const auto count = static_cast<int>(argument.count(node.attrs));
        if (position < count && argument.isList)
            return fmt::format("{}[{}]", argument.name, position);
        // Programs know the features of a cross entropy only as its logits.
        if (position < count)
            return argument.name == "features" && node.type().ends_with("WithLogits")
                       ? "logits"
                       : argument.name;
        position -= count;
    }
    return "input";
}

void addColocation(Strings& names, const Node& node) {
    if (node.colocation.empty())
        addColocation(names, node.name);
    for (const std::string& name : node.colocation)
        addColocation(names, name);
}

void addColocation(Strings& names, const std::string& nodeName) {
    const auto place = std::ranges::lower_bound(names, nodeName);
    if (place == names.end() || *place != nodeName)
        names.insert(place, nodeName);
}

} // namespace flowstep
