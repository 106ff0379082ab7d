#include "engine/formats/graph_diff.h"

#include "engine/formats/tensor_proto.h"
#include "engine/graph/graph.h"
#include "engine/graph/repeated_constant.h"
#include "engine/graph/signature.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace flowstep::formats {
namespace {

constexpr std::size_t longestText = 120;

/// Bit for bit, so that NaN equals itself.
bool areEqual(const Tensor& a, const Tensor& b) {
    if (a.dtype() != b.dtype() || a.shape() != b.shape())
        return false;
    return a.dtype() == DType::String
               ? std::ranges::equal(a.values<std::string>(), b.values<std::string>())
               : rawBytes(a) == rawBytes(b);
}

/// Files keep reals in single precision.
bool areEqual(double a, double b) {
    return areEqual(Tensor::scalar(static_cast<float>(a)), Tensor::scalar(static_cast<float>(b)));
}

bool areEqual(const Floats& a, const Floats& b) {
    return std::ranges::equal(a, b, [](double x, double y) { return areEqual(x, y); });
}

template <class T>
bool areEqual(const T& a, const T& b) {
    return a == b;
}

bool areSameValue(const AttrValue& a, const AttrValue& b) {
    return a.index() == b.index() &&
           std::visit(
               [&](const auto& held) {
                   return areEqual(held, std::get<std::decay_t<decltype(held)>>(b));
               },
               a);
}

/// As many of a constant's elements as tell it apart from the other, however each is spelt.
Tensor comparedPart(const Node& constant, const Node& other) {
    if (const auto* value = std::get_if<Tensor>(constant.attrs.find("value")))
        return value->reshaped({value->size()});
    const auto& listed = constant.attr<Tensor>("listed");
    const auto* otherValue = std::get_if<Tensor>(other.attrs.find("value"));
    return repeatedTo(
        listed, {std::max({listed.size(), std::int64_t{1},
                           (otherValue ? *otherValue : other.attr<Tensor>("listed")).size()})});
}

class NodeComparison {
public:
    NodeComparison(const Node& before, const Node& after) : m_before(before), m_after(after) {}

    Strings changes() {
        note("op", std::string(m_before.shownType()), std::string(m_after.shownType()));
        note("inputs", inputsOf(m_before), inputsOf(m_after));
        compareControlInputs();
        note("device", m_before.device, m_after.device);
        if (m_before.role() == OpRole::Constant && m_after.role() == OpRole::Constant)
            compareConstants();
        else if (m_before.shownType() == m_after.shownType())
            compareAttrs();
        return std::move(m_changes);
    }

private:
    static std::string inputsOf(const Node& node) {
        Strings names;
        for (const Output input : node.inputs)
            names.push_back(input.index == 0 ? input.node->name : input.name());
        return fmt::to_string(fmt::join(names, ", "));
    }

    static std::string brief(const std::string& text) {
        return text.empty()                 ? "none"
               : text.size() <= longestText ? text
                                            : text.substr(0, longestText) + "…";
    }

    void say(std::string_view what, const std::string& was, const std::string& is) {
        m_changes.push_back(brief(was) == brief(is)
                                ? fmt::format("{} differs", what)
                                : fmt::format("{}: {} → {}", what, brief(was), brief(is)));
    }

    void note(std::string_view what, const std::string& was, const std::string& is) {
        if (was != is)
            say(what, was, is);
    }

    void compareControlInputs() {
        std::set<std::string_view> lost;
        std::set<std::string_view> gained;
        for (const Node* node : m_before.controlInputs)
            lost.insert(node->name);
        for (const Node* node : m_after.controlInputs)
            gained.insert(node->name);
        std::erase_if(lost, [&](std::string_view name) { return gained.erase(name) > 0; });
        if (!gained.empty())
            m_changes.push_back("now waits for " + brief(fmt::to_string(fmt::join(gained, ", "))));
        if (!lost.empty())
            m_changes.push_back("no longer waits for " +
                                brief(fmt::to_string(fmt::join(lost, ", "))));
    }

    void compareConstants() {
        const Output was = m_before.output();
        const Output is = m_after.output();
        note("type", fmt::format("{} {}", was.dtype(), was.shape()),
             fmt::format("{} {}", is.dtype(), is.shape()));
        if (was.dtype() != is.dtype() || was.shape() != is.shape())
            return;
        const Tensor before = comparedPart(m_before, m_after);
        const Tensor after = comparedPart(m_after, m_before);
        const auto textOf = [&](const Tensor& part) {
            return toString(AttrValue(was.shape().rank() == 0 ? part.reshaped({}) : part));
        };
        if (!areEqual(before, after))
            say("value", textOf(before), textOf(after));
    }

    void compareAttrs() {
        for (const Attr& attr : m_before.attrs)
            if (const AttrValue* other = m_after.attrs.find(attr.name);
                other != nullptr && !attr.name.starts_with('_') &&
                !areSameValue(attr.value, *other))
                say(attr.name, toString(attr.value), toString(*other));
    }

    const Node& m_before;
    const Node& m_after;
    Strings m_changes;
};

} // namespace

GraphDiff diffGraphs(const Graph& before, const Graph& after) {
    GraphDiff diff;
    for (int id = 0; id < after.nodeCount(); ++id)
        if (before.findNode(after.node(id).name) == nullptr)
            diff.added.push_back(after.node(id).name);
    for (int id = 0; id < before.nodeCount(); ++id) {
        const Node& node = before.node(id);
        const Node* later = after.findNode(node.name);
        if (later == nullptr)
            diff.removed.push_back(node.name);
        else if (Strings changes = NodeComparison(node, *later).changes(); !changes.empty())
            diff.changed[node.name] = std::move(changes);
    }
    std::ranges::sort(diff.added);
    std::ranges::sort(diff.removed);
    return diff;
}

} // namespace flowstep::formats
