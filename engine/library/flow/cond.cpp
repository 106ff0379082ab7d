#include "engine/library/flow/cond.h"

#include "engine/library/core/grouping.h"
#include "engine/library/flow/cond_branch.h"

namespace flowstep::library {
namespace {

Outputs buildBranch(Builder& b, CondBranch& branch, const std::function<Outputs()>& build) {
    const InContext inside(b, &branch);
    Outputs results = build();
    for (Output& result : results)
        result = branch.import(b, result);
    return results;
}

} // namespace

Outputs cond(Builder& b, const Operand& predicate, const std::function<Outputs()>& whenTrue,
             const std::function<Outputs()>& whenFalse, const Name& name) {
    const NameScope scope(b, name, "cond");
    const CondSwitch fork(b, predicate);
    auto& trueBranch = makeContext<CondBranch>(b.graph(), b, fork, true);
    auto& falseBranch = makeContext<CondBranch>(b.graph(), b, fork, false);
    const Outputs ifTrue = buildBranch(b, trueBranch, whenTrue);
    const Outputs ifFalse = buildBranch(b, falseBranch, whenFalse);
    if (ifTrue.size() != ifFalse.size())
        fail(ErrorCode::Value, "One branch of the cond gives {} tensor(s), but the other gives {}.",
             ifTrue.size(), ifFalse.size());
    Outputs results;
    for (std::size_t index = 0; index < ifTrue.size(); ++index) {
        if (ifTrue[index].dtype() != ifFalse[index].dtype())
            fail(ErrorCode::Value, "One branch of the cond gives {} where the other gives {}.",
                 ifTrue[index].dtype(), ifFalse[index].dtype());
        results.push_back(mergeBranches(b, b.context(), ifFalse[index], ifTrue[index]));
    }
    return results;
}

Output branchResultFor(Builder& b, const Node& op) {
    const FlowContext* branch = asFlowContext(b.context());
    if (branch == nullptr)
        fail(ErrorCode::Value, "'{}' can stand for a tensor only in a branch of a cond.", op.name);
    return withDependencies(b, {&op}, branch->pivot());
}

} // namespace flowstep::library
