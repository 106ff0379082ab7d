#include "engine/library/flow/cases.h"

#include "engine/library/flow/assertions.h"
#include "engine/library/flow/cond.h"

#include <span>

namespace flowstep::library {
namespace {

/// Each case nests one cond deeper, and its name grows with that.
constexpr std::size_t maxCases = 500;

const Node& assertAtMost(Builder& b, int limit, const std::vector<Case>& cases) {
    Outputs predicates;
    for (const Case& one : cases)
        predicates.push_back(one.predicate);
    const Output all = b.op("Pack", {predicates}, {}, "preds_c");
    const Output ones = b.op("Cast", {all}, {{"DstT", DType::Int32}});
    const Output count = b.op("Sum", {ones, b.tensor(Ints{0})}, {}, "num_true_conds");
    const Output test = b.op("LessEqual", {count, b.tensor(limit, DType::Int32, "n_true_conds")});
    return assertTrue(b, test, {"More than one predicate of the case is true:", all},
                      std::ssize(cases));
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
    if (cases.size() > maxCases || (cases.empty() && !fallback))
        fail(ErrorCode::Value, "tf.case takes from 1 to {} cases, not {}.", maxCases, cases.size());
    const NameScope scope(b, name, "case");
    Nodes checks;
    if (isExclusive && !cases.empty())
        checks.push_back(&assertAtMost(b, 1, cases));
    if (!fallback) {
        fallback = [&b, last = cases.back()] {
            const ControlDependencies after(
                b, {&assertTrue(b, last.predicate, {"No predicate of the case is true."})});
            Outputs results = last.build();
            for (Output& result : results)
                result = b.op("Identity", {result});
            return results;
        };
        cases.pop_back();
    }
    const ControlDependencies after(b, checks);
    return chain(b, cases, fallback);
}

} // namespace flowstep::library
