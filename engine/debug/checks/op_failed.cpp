#include "engine/debug/checks/check_list.h"
#include "engine/debug/checks/failure_words.h"
#include "engine/protocol/catalogue.h"
#include "engine/recording/value_text.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

Finding explainShapesInRun(const FailedOp& failure, const PythonNames& names) {
    // A run that only trains may meet the fault first in the gradient of an op.
    const Node* forward = failure.view.backward.forwardOpOf(failure.op);
    const Node& op = forward != nullptr ? *forward : failure.op;
    ShapesSeen shapes = failure.view.shapesBefore({&op});
    for (std::size_t index = 0; index < failure.inputs.size(); ++index)
        shapes[failure.op.inputs[index]] = tensorOf(failure.inputs[index]).shape();
    return explainShapes(op, {std::move(shapes), failure.view.run.plan().signature.feeds},
                         failure.view.line(), names);
}

Finding explainEndOfInput(const FailedOp& failure, const PythonNames& names) {
    Finding finding{.code = "input_exhausted",
                    .why = makeMessage("check.input_exhausted", names.placed(failure.op)),
                    .fix = makeMessage("fix.input_exhausted"),
                    .nodes = {refOf(failure.op)},
                    .line = failure.view.line().isKnown() ? failure.view.line() : failure.op.line};
    for (const Node* supplier : suppliersOf(failure.op)) {
        if (supplier->attrs.find("limit") == nullptr)
            continue;
        finding.evidence = {makeMessage("input.epochs", names.place(supplier->line),
                                        supplier->attr<std::int64_t>("limit"))};
        finding.nodes.push_back(refOf(*supplier));
        break;
    }
    return finding;
}

Finding explainValues(const FailedOp& failure, const PythonNames& names) {
    constexpr int mostInputs = 3;
    const Node& op = failure.op;
    const Outputs& fed = failure.view.run.plan().signature.feeds;
    const auto entersRun = [&](const Node& node) {
        return !isRepeatable(node) || std::ranges::count(fed, &node, &Output::node) > 0;
    };
    Finding finding{.code = "op_failed",
                    .why = makeMessage("check.op_failed", names.placed(op), op.shownType(),
                                       failure.error.what()),
                    .fix = makeMessage("fix.op_failed"),
                    .nodes = {refOf(op)},
                    .line = op.line};
    for (int index = 0; index < std::min<int>(op.inputs.size(), mostInputs); ++index) {
        const Tensor& value = tensorOf(failure.inputs[index]);
        if (!value.hasValue() || isHandle(value.dtype()))
            continue;
        const Node& input = *op.inputs[index].node;
        finding.evidence.push_back(makeMessage("value.input", roleOfInput(op, index),
                                               names.placed(input),
                                               briefText(summarize(value), 4)));
        // Reals are seldom refused for their values, as indices, labels and texts are.
        const bool mayBeAtFault = !isFloating(value.dtype()) && finding.path.empty();
        Nodes way = mayBeAtFault ? pathTo(input, entersRun) : Nodes();
        if (way.size() > 1)
            finding.evidence.push_back(makeMessage("value.source", names.placed(*way.front())));
        if (!way.empty()) {
            way.push_back(&op);
            finding.path = refsOf(way);
        }
    }
    return finding;
}

bool endsInput(const FailedOp& failure) {
    return failure.error.code() == ErrorCode::OutOfRange &&
           (failure.op.role() == OpRole::Dequeue || failure.op.type() == "IteratorGetNext");
}

/// Explains an error that an op, a shape rule or a feed has raised, and that no other check knows.
class OpFailedCheck final : public Check {
public:
    explicit OpFailedCheck(const ProgramFacts& facts) : m_facts(facts) {}

    Findings opFailed(const FailedOp& failure) override {
        const LogicalThread* thread = failure.view.run.thread();
        const std::string message = failure.error.what();
        // The message of a Python function or of an assertion is the program's own.
        const bool needsWords =
            endsInput(failure) || (failure.error.code() == ErrorCode::InvalidArgument &&
                                   !hasType(failure.op, {"PyFunc", "PyFuncStateless", "Assert"}));
        if (!needsWords || (thread != nullptr && thread->kind != ThreadKind::Program))
            return {};
        // An op of a dataset's function fails first, and then the op that has called it.
        std::optional<Finding> finding = m_withinOps.find({nullptr, message});
        if (!finding || failure.op.role() != OpRole::Stateful)
            finding = explainFailedOp(failure, m_facts.names);
        if (thread == nullptr)
            m_withinOps.add(nullptr, message, *finding);
        m_explanations.add(&failure.op, message, std::move(*finding));
        return {};
    }

    Findings feedRefused(Output tensor, const Shape& fed, const Error& error) override {
        const PartialShape& wanted = tensor.shape();
        const bool needsReshape = wanted.rank() > 0 && fed.rank() > 0 &&
                                  wanted.from(1).elementCount() == fed.from(1).elementCount();
        const bool needsBatch = wanted.rank() > 0 && wanted.from(1).isCompatibleWith(fed);
        const bool hasOtherBatch = needsReshape && wanted.rank() == fed.rank() &&
                                   wanted.from(1).isCompatibleWith(fed.from(1));
        m_explanations.add(
            nullptr, error.what(),
            {.code = "shape_mismatch",
             .why = makeMessage("check.shape_mismatch.feed", m_facts.names.placed(*tensor.node),
                                toString(wanted), toString(fed)),
             .fix = hasOtherBatch  ? makeMessage("fix.shape_mismatch.batch")
                    : needsReshape ? makeMessage("fix.shape_mismatch.reshape")
                    : needsBatch   ? makeMessage("fix.shape_mismatch.example")
                                   : makeMessage("fix.shape_mismatch.feed"),
             .nodes = {refOf(*tensor.node)},
             .line =
                 hasOtherBatch ? tensor.node->line : m_facts.runtime.scheduler().caller().line});
        return {};
    }

    std::optional<Finding> explain(const UncaughtFailure& failure) const override {
        for (const Graph* graph : m_facts.runtime.graphs)
            if (const auto& refusal = graph->lastRefusal();
                refusal && refusal->message == failure.message)
                return explainShapes(refusal->node, {{}, {}}, {}, m_facts.names);
        return m_explanations.find(failure);
    }

private:
    const ProgramFacts& m_facts;
    HeldExplanations m_explanations;
    HeldExplanations m_withinOps;
};

} // namespace

Finding explainFailedOp(const FailedOp& failure, const PythonNames& names) {
    const auto isShapeFault = [&] {
        return failure.error.code() == ErrorCode::InvalidArgument &&
               breaksShapeRule(failure.op, failure.inputs);
    };
    Finding finding = failure.op.role() == OpRole::Placeholder
                          ? explainMissingFeed(failure.op, failure.view, names)
                      : endsInput(failure) ? explainEndOfInput(failure, names)
                      : isShapeFault()     ? explainShapesInRun(failure, names)
                                           : explainValues(failure, names);
    finding.step = failure.view.run.session().runtime().journal().openStep();
    return finding;
}

std::unique_ptr<Check> opFailedCheck(const ProgramFacts& facts) {
    return std::make_unique<OpFailedCheck>(facts);
}

} // namespace flowstep::checks
