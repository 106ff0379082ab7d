#include "ui/layout/box_labels.h"

#include "engine/recording/op_kinds.h"
#include "engine/tensor/node_names.h"

#include <algorithm>

namespace flowstep {
namespace {

std::string_view withoutEnding(std::string_view text, std::string_view letters) {
    return text.substr(0, text.find_last_not_of(letters) + 1);
}

/// Their common scope is named once.
std::string firstToLast(std::string_view first, std::string_view last) {
    if (const std::string_view scope = scopeAround(first); last.starts_with(scope))
        last.remove_prefix(scope.size());
    return fmt::format("{} … {}", first, last);
}

} // namespace

std::string titleOfCall(const Moment& moment, const event::NodeAdded& node) {
    if (!stemOf(lastPartOf(node.name)).ends_with("PartitionedCall"))
        return {};
    if (const auto& file = moment.structure().graphFile)
        for (const event::Signature& signature : file->signatures)
            for (const event::NamedPort& output : signature.outputs)
                if (output.port.node == node.ref.node)
                    return signature.name;
    std::string_view name = stemOf(attributeOf(node, "function"));
    for (const std::string_view added : {"__inference_", "__forward_"})
        name.remove_prefix(name.starts_with(added) ? added.size() : 0);
    name = name.substr(0, name.find("_layer_call_"));
    name.remove_prefix(std::min(name.find_first_not_of('_'), name.size()));
    return std::string(withoutEnding(name, "_"));
}

std::string sharedLabel(const std::vector<std::string>& labels) {
    constexpr std::size_t shortestName = 3;
    std::string_view shared = labels.front();
    for (const std::string& label : labels)
        shared = shared.substr(0, std::ranges::mismatch(shared, label).in1 - shared.begin());
    // "conv2d_1" and "conv2d_12" share no number.
    if (std::ranges::any_of(labels, [&](const std::string& label) {
            return label.size() > shared.size() &&
                   std::isdigit(static_cast<unsigned char>(label[shared.size()])) != 0 &&
                   stemOf(label).size() < shared.size();
        }))
        shared = {};
    shared = withoutEnding(shared, "_/-");
    return shared.size() >= shortestName || labels.size() == 1
               ? std::string(shared)
               : firstToLast(labels.front(), labels.back());
}

std::string labelOfStretch(const std::vector<std::string>& labels) {
    constexpr std::string_view dots = " … ";
    const std::size_t lastDots = labels.back().find(dots);
    return labels.size() == 1
               ? labels.front()
               : firstToLast(
                     labels.front().substr(0, labels.front().find(dots)),
                     labels.back().substr(lastDots == dots.npos ? 0 : lastDots + dots.size()));
}

std::string labelOfSeries(const std::vector<std::string>& labels) {
    const auto stem = [](std::string_view label) {
        return withoutEnding(withoutEnding(label, "0123456789"), "_-");
    };
    const bool isSeries = std::ranges::all_of(
        labels, [&](const std::string& label) { return stem(label) == stem(labels.front()); });
    return isSeries && !stem(labels.front()).empty() ? std::string(stem(labels.front()))
                                                     : labelOfStretch(labels);
}

} // namespace flowstep
