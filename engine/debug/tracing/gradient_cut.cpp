#include "engine/debug/tracing/gradient_cut.h"

#include "engine/graph/gradient_context.h"
#include "engine/graph/signature.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

bool usesValues(const Node& op) {
    return !hasType(op, {"Shape", "ShapeN", "Size", "Rank", "ZerosLike", "OnesLike"});
}

bool passesGradient(const Node& op) {
    // The gradients of conds and loops are built by the backward pass itself.
    const bool hasRule = op.role() >= OpRole::Switch ||
                         (op.op->gradient != nullptr && op.op->gradient != noGradient);
    return hasRule && std::ranges::any_of(op.outputTypes, [](const OutputType& output) {
               return isFloating(output.dtype) || isComplex(output.dtype) || isHandle(output.dtype);
           });
}

/// A cross entropy takes its labels for constants.
bool stopsLabels(const Node& cut) {
    return cut.name.find("labels_stop_gradient") != std::string::npos;
}

} // namespace

GradientReach::GradientReach(const Node& loss)
    : m_loss(loss), m_used(ancestorsOf(loss, usesValues)),
      m_reached(ancestorsOf(loss, passesGradient)) {}

const Node* GradientReach::cutBefore(const Node& variable) const {
    OrderedNodes after{&variable};
    // What is inserted is newer, so the loop comes to it too. The back edges of loops add nothing.
    for (const Node* node : after) {
        if (node != &variable && !passesGradient(*node))
            return node;
        for (const Node* user : node->consumers)
            if (m_used.contains(user) && usesValues(*user))
                after.insert(user);
    }
    return nullptr;
}

std::optional<Finding> GradientReach::explain(const Nodes& variables,
                                              const PythonNames& names) const {
    const Node* cut = nullptr;
    Strings behindCut;
    Strings unused;
    Finding finding;
    for (const Node* variable : variables) {
        // The cut of the first variable stands for all. A search for each would be quadratic.
        const bool isUsed = m_used.contains(variable);
        if (const Node* first = isUsed && cut == nullptr ? cutBefore(*variable) : nullptr) {
            cut = first;
            for (const Nodes& part : {pathBetween(*variable, *cut), pathBetween(*cut, m_loss)})
                for (const Node* node : part)
                    finding.path.push_back(refOf(*node));
            finding.nodes = {refOf(*cut), refOf(*variable)};
        }
        if (isUsed)
            behindCut.push_back(names.of(*variable));
        else
            unused.push_back(names.placed(*variable));
    }
    if (cut == nullptr && !behindCut.empty())
        return std::nullopt;
    if (cut == nullptr) {
        finding.why = makeMessage("check.gradient.unused", names.of(m_loss), listOf(unused));
        finding.fix = makeMessage("fix.gradient.unused");
        finding.nodes = {refOf(*variables.front()), refOf(m_loss)};
        finding.line = variables.front()->line;
        return finding;
    }
    finding.why = makeMessage("check.gradient.cut", names.of(m_loss), listOf(behindCut),
                              names.placed(*cut), cut->shownType());
    finding.fix = stopsLabels(*cut)               ? makeMessage("fix.gradient.labels")
                  : cut->type() == "StopGradient" ? makeMessage("fix.gradient.stopped")
                                                  : makeMessage("fix.gradient.cut");
    finding.line = cut->line;
    if (!unused.empty())
        finding.evidence = {makeMessage("check.gradient.unused", names.of(m_loss), listOf(unused))};
    return finding;
}

} // namespace flowstep::checks
