#include "engine/debug/checks/failure_words.h"
#include "engine/graph/constant_value.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// The likeliest to be at fault comes last.
enum class SizeMaker : std::uint8_t { Feed, Variable, Op, Reshape };

class ShapeExplainer {
public:
    ShapeExplainer(const Node& op, const ShapeTrace& trace, const PythonNames& names)
        : m_op(op), m_trace(trace), m_names(names),
          m_isInGraph(op.graph->findNode(op.name) == &op) {}

    Finding explain(SourceLine runLine) {
        m_finding = {.code = "shape_mismatch",
                     .why = makeMessage("check.shape_mismatch", m_op.shownType(),
                                        m_names.place(m_op.line), listOfInputs()),
                     .fix = makeMessage("fix.shape_mismatch"),
                     .line = m_op.line};
        if (m_isInGraph)
            m_finding.nodes.push_back(refOf(m_op));
        if (const auto conflict = m_trace.conflictOf(m_op); m_op.type() == "Reshape")
            explainReshape();
        else if (!conflict.empty())
            explainConflict(conflict, runLine);
        if (m_finding.nodes.empty() && !m_op.inputs.empty())
            m_finding.nodes.push_back(refOf(*m_op.inputs[0].node));
        return std::move(m_finding);
    }

private:
    std::string shapeText(Output tensor) const { return toString(m_trace.shapeOf(tensor)); }

    std::string listOfInputs() const {
        Strings inputs;
        for (int index = 0; index < std::ssize(m_op.inputs); ++index) {
            const Output input = m_op.inputs[index];
            const auto sizes = m_op.type() == "Reshape" && index == 1 ? targetText() : "";
            inputs.push_back(fmt::format(
                "{} = {}", roleOfInput(m_op, index),
                sizes.empty() ? m_names.of(asGiven(input)) + " " + shapeText(input) : sizes));
        }
        return listOf(inputs, "; ");
    }

    /// What the user has passed, if a function of the library has only reshaped it for the op.
    Output asGiven(Output input) const {
        if (input.node->role() == OpRole::Enter || input.node->role() == OpRole::Switch)
            input = input.node->inputs[0];
        Output given = input;
        for (Output earlier = input;
             earlier.node->line == m_op.line && !m_trace.isFed(earlier) &&
             (earlier.node->role() == OpRole::Alias ||
              hasType(*earlier.node, {"Reshape", "StopGradient", "Cast"}));) {
            earlier = earlier.node->inputs[0];
            if (m_trace.shapeOf(earlier) == m_trace.shapeOf(input))
                given = earlier;
        }
        return given;
    }

    std::string targetText() const {
        const auto sizes = constantValue(m_op.inputs[1]);
        return sizes ? toString(AttrValue(sizes->toInts())) : "";
    }

    SizeMaker makerOf(Output tensor) const {
        return m_trace.isFed(tensor)                                        ? SizeMaker::Feed
               : tensor.node->type() == "Reshape"                           ? SizeMaker::Reshape
               : variableBehind(tensor) != nullptr                          ? SizeMaker::Variable
               : tensor.node->inputs.empty() || !isRepeatable(*tensor.node) ? SizeMaker::Feed
                                                                            : SizeMaker::Op;
    }

    Message describeMaker(int input, const ShapeTrace::Way& way) const {
        const Output made = way.back().tensor;
        const std::int64_t size = m_trace.sizeOf(way.front());
        const std::string role = roleOfInput(m_op, input);
        const std::string maker = m_names.placed(*made.node);
        switch (makerOf(made)) {
        case SizeMaker::Feed:
            return m_trace.isFed(made)
                       ? makeMessage("size.fed", size, role, maker, shapeText(made))
                       : makeMessage("size.given", size, role, maker, shapeText(made));
        case SizeMaker::Variable:
            return makeMessage("size.variable", size, role, maker, shapeText(made));
        case SizeMaker::Reshape:
            return makeMessage("size.reshape", size, role, maker, shapeText(made),
                               shapeText(made.node->inputs[0]));
        default:
            return makeMessage("size.op", size, role, maker, shapeText(made),
                               shapeText(made.node->inputs[0]), made.node->shownType());
        }
    }

    void blame(const ShapeTrace::Way& way) {
        const Node& maker = *way.back().tensor.node;
        m_finding.nodes.push_back(refOf(maker));
        m_finding.line = maker.line.isKnown() ? maker.line : m_op.line;
        for (auto step = way.rbegin(); step != way.rend(); ++step)
            m_finding.path.push_back(refOf(*step->tensor.node));
        if (m_isInGraph)
            m_finding.path.push_back(refOf(m_op));
    }

    void explainConflict(const std::vector<std::pair<int, int>>& conflict, SourceLine runLine) {
        std::vector<ShapeTrace::Way> ways;
        for (const auto& [input, axis] : conflict) {
            ways.push_back(m_trace.wayBack({m_op.inputs[input], axis}));
            m_finding.evidence.push_back(describeMaker(input, ways.back()));
        }
        for (const int side : {0, 1})
            if (changesBatch(ways[side].back(), m_trace.sizeOf(ways[1 - side].front())))
                return blameFlattening(ways[side]);
        // The way may end at an op that it cannot see through, such as the end of a loop.
        for (const int side : {0, 1}) {
            const ShapeTrace::Axis end = ways[side].back();
            const Nodes earlier = pathTo(*end.tensor.node, [&](const Node& node) {
                return node.type() == "Reshape" &&
                       changesBatch({node.output()}, m_trace.sizeOf(ways[1 - side].front())) &&
                       m_trace.sizeOf({node.output()}) == m_trace.sizeOf(end);
            });
            if (earlier.empty() || makerOf(end.tensor) == SizeMaker::Variable)
                continue;
            ways[side].push_back({earlier.front()->output()});
            m_finding.evidence[side] = describeMaker(conflict[side].first, ways[side]);
            return blameFlattening(ways[side]);
        }
        const auto rank = [&](const ShapeTrace::Way& way) {
            return std::pair(makerOf(way.back().tensor), way.back().tensor.node->id);
        };
        blame(std::ranges::max(ways, {}, rank));
        const auto isFed = [&](const ShapeTrace::Way& way) {
            return m_trace.isFed(way.back().tensor);
        };
        if (std::ranges::all_of(ways, isFed) && runLine.isKnown()) {
            m_finding.line = runLine;
            m_finding.fix = makeMessage("fix.shape_mismatch.feeds");
        }
    }

    /// Whether a reshape has made this first axis out of one of the size that is wanted.
    bool changesBatch(ShapeTrace::Axis made, std::int64_t wanted) const {
        if (makerOf(made.tensor) != SizeMaker::Reshape || made.axis != 0)
            return false;
        const PartialShape before = m_trace.shapeOf(made.tensor.node->inputs[0]);
        return before.rank() > 1 && before.dim(0) == wanted &&
               m_trace.shapeOf(made.tensor).rank() > 1;
    }

    void blameFlattening(const ShapeTrace::Way& way) {
        const Output made = way.back().tensor;
        blame(way);
        m_finding.evidence.insert(m_finding.evidence.begin(), m_finding.why);
        nameFlattening(m_names.placed(*made.node), made.node->inputs[0],
                       m_trace.shapeOf(made).from(1).elementCount());
    }

    void nameFlattening(const std::string& reshape, Output input, std::int64_t rowSize) {
        const std::int64_t exampleSize = m_trace.shapeOf(input).from(1).elementCount();
        m_finding.code = "reshape_changes_batch";
        m_finding.why = makeMessage("check.reshape_changes_batch", reshape, rowSize,
                                    m_names.of(input), exampleSize, shapeText(input));
        m_finding.fix = makeMessage("fix.reshape_changes_batch", exampleSize);
    }

    void explainReshape() {
        const Output input = m_op.inputs[0];
        const PartialShape before = m_trace.shapeOf(input);
        if (before.isFullyKnown())
            m_finding.evidence.push_back(
                makeMessage("size.elements", m_names.placed(*input.node), before.elementCount()));
        const auto target = constantValue(m_op.inputs[1]);
        const Ints sizes = target ? target->toInts() : Ints();
        if (sizes.size() < 2 || sizes[0] != -1 || before.rank() < 2 ||
            !before.from(1).isFullyKnown() || *std::min_element(sizes.begin() + 1, sizes.end()) < 1)
            return;
        m_finding.evidence.insert(m_finding.evidence.begin(), m_finding.why);
        nameFlattening(m_isInGraph ? m_names.placed(m_op) : m_op.name, input,
                       Shape(sizes.begin() + 1, sizes.end()).elementCount());
    }

    const Node& m_op;
    const ShapeTrace& m_trace;
    const PythonNames& m_names;
    bool m_isInGraph;
    Finding m_finding;
};

} // namespace

Finding explainShapes(const Node& op, const ShapeTrace& trace, SourceLine runLine,
                      const PythonNames& names) {
    return ShapeExplainer(op, trace, names).explain(runLine);
}

} // namespace flowstep::checks
