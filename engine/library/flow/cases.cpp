#include "engine/library/flow/cases.h"

#include "engine/graph/graph.h"
#include "engine/library/core/random_seed.h"
#include "engine/library/flow/assertions.h"
#include "engine/library/flow/cond.h"
#include "engine/library/math/reductions.h"

#include <span>

namespace flowstep::library {
namespace {

/// Each case nests one cond deeper, and its name grows with that.
constexpr std::size_t maxCases = 500;

Operand predicatesOf(const std::vector<Case>& cases) {
    Outputs predicates;
    for (const Case& one : cases)
        predicates.push_back(one.predicate);
    return predicates;
}

const Node& assertAtMost(Builder& b, int limit, const std::vector<Case>& cases) {
    const Output all = b.tensor(predicatesOf(cases), DType::Invalid, "preds_c");
    const Output ones = b.op("Cast", {all}, {{"DstT", DType::Int32}});
    const Output count = reduceSum(b, ones, {}, false, "num_true_conds");
    const Output test = b.op("LessEqual", {count, b.tensor(limit, DType::Int32, "n_true_conds")});
    return assertTrue(b, test, {"More than one predicate of the case is true:", all},
                      std::ssize(cases));
}

/// The last case serves as the default, and fails the run if its predicate does not hold.
Outputs buildLastCase(Builder& b, std::vector<Case> cases) {
    const Output all = b.tensor(predicatesOf(cases), DType::Invalid, "preds_c");
    const Case last = cases.back();
    cases.pop_back();
    const Node& noOther = assertAtMost(b, 0, cases);
    const Node& holds = assertTrue(b, last.predicate, {"No predicate of the case is true:", all});
    const ControlDependencies after(b, {&noOther, &holds});
    return last.build();
}

Outputs chain(Builder& b, std::span<const Case> cases, const BranchBuilder& fallback) {
    if (cases.empty())
        return fallback();
    return cond(b, cases[0].predicate, cases[0].build,
                [&] { return chain(b, cases.subspan(1), fallback); });
}

} // namespace

Outputs firstCase(Builder& b, std::vector<Case> cases, BranchBuilder fallback, bool isExclusive,
                  const Name& name) {
    if (cases.size() > maxCases || cases.empty())
        fail(ErrorCode::Value, "tf.case takes from 1 to {} cases, not {}.", maxCases, cases.size());
    for (const Case& one : cases)
        if (one.predicate.dtype() != DType::Bool)
            fail(ErrorCode::Type, "The predicate '{}' must be bool.", one.predicate.name());
    const NameScope scope(b, name, "case");
    if (!fallback) {
        fallback = [&b, cases] { return buildLastCase(b, cases); };
        cases.pop_back();
    }
    Nodes checks;
    if (isExclusive)
        checks.push_back(&assertAtMost(b, 1, cases));
    const ControlDependencies after(b, checks);
    return chain(b, cases, fallback);
}

Outputs indexedCase(Builder& b, Output index, const std::vector<BranchBuilder>& branches,
                    const Name& name) {
    if (branches.size() > maxCases || branches.empty())
        fail(ErrorCode::Value, "tf.switch_case takes from 1 to {} branches, not {}.", maxCases,
             branches.size());
    const NameScope scope(b, name, "case");
    int& uncounted = b.graph().extensions.get<UncountedNodes>().count;
    const int countedBefore = b.graph().nodeCount() - uncounted;
    std::vector<Case> cases;
    for (const BranchBuilder& branch : std::span(branches).first(branches.size() - 1))
        cases.push_back({b.op("Equal", {index, std::ssize(cases)}), branch});
    Outputs results = chain(b, cases, branches.back());
    // TensorFlow keeps the branches in functions, and builds one op, and an Identity of each
    // result.
    uncounted = b.graph().nodeCount() - countedBefore - 1 - static_cast<int>(results.size());
    return results;
}

} // namespace flowstep::library
