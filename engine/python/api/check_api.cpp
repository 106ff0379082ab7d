#include "engine/debug/checks/checker.h"
#include "engine/debug/checks/op_kinds.h"
#include "engine/debug/tracing/gradient_cut.h"
#include "engine/library/core/variable_scope.h"
#include "engine/protocol/catalogue.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"
#include "engine/python/host/host.h"
#include "engine/runtime/node_ref.h"

namespace flowstep::python {

using checks::Check;

/// A finding of the Python package's. It has ops in the place of their ids.
struct PackageFinding {
    std::string code;
    Message why;
    Message fix;
    std::vector<Message> evidence;
    Nodes ops;
    SourceLine line;
};

PYTHON_STRUCT(Message, id, arguments);
PYTHON_STRUCT(PackageFinding, code, why, fix, evidence, ops, line);
PYTHON_STRUCT(checks::NamingStatement, line, name, isOnlyOne, part, partCount);
PYTHON_STRUCT(checks::NewDropout, result, control, isOn);
PYTHON_STRUCT(checks::UncaughtFailure, op, message, isAboutNumbers);

namespace {

int addFinding(Host& host, const PackageFinding& given) {
    for (const auto& sentences : {{given.why, given.fix}, given.evidence})
        for (const Message& sentence : sentences)
            if (!findWording(sentence.id) ||
                argumentsNeededBy(wordingOf(sentence.id)) > sentence.arguments.size())
                fail(ErrorCode::Internal, "The sentence {} does not fit the catalogue.",
                     sentence.id);
    return host.checker->findings().add(
        {given.code, given.why, given.fix, checks::refsOf(given.ops), given.line, given.evidence});
}

int explainMissingGradient(Host& host, const std::string& code, const Node& loss,
                           const Nodes& variables) {
    require(!variables.empty(), "No variable lacks a gradient.");
    std::optional<Finding> finding =
        checks::GradientReach(loss).explain(variables, host.checker->facts().names);
    if (!finding)
        return noId;
    finding->code = code;
    return host.checker->findings().add(std::move(*finding));
}

void bindNotices(Api& api) {
    api.def("is_checking", [](Host& host) { return host.checker && host.checker->isThorough(); });
    api.def("check_empty_block", [](Host& host, Scheduler& scheduler, const Nodes& dependencies) {
        host.checker->notify(&Check::controlBlockWasEmpty, dependencies, scheduler.caller().line);
    });
    api.def("check_variable", [](Host& host, Builder& b, const Variable& variable) {
        const library::VariableScope& scope = *library::currentVariableScope(b);
        host.checker->notify(
            &Check::variableCreated,
            checks::NewVariable{variable, scope.name, scope.originalNameScope, scope.reuse});
    });
    api.def("check_dropout", [](Host& host, const checks::NewDropout& dropout) {
        host.checker->notify(&Check::dropoutBuilt, dropout);
    });
    api.def("check_update_query", [](Host& host, const std::string& scope, const Nodes& missed,
                                     bool hasFoundAny) {
        host.checker->notify(&Check::updatesAsked,
                             checks::UpdateQuery{scope, missed, hasFoundAny, host.tracer.locate()});
    });
    api.def("note_import", [](Host& host, const Graph& graph, int firstNode) {
        if (host.checker != nullptr)
            host.checker->facts().imports.emplace_back(NodeRef{graph.id(), firstNode},
                                                       NodeRef{graph.id(), graph.nodeCount() - 1});
    });
    api.def("note_names", [](Host& host, const std::vector<checks::NamingStatement>& statements) {
        for (const checks::NamingStatement& statement : statements)
            host.checker->facts().names.add(statement);
    });
}

/// Each of those that explain gives the place of a finding, or NO_ID.
void bindExplanations(Api& api) {
    api.def("can_explain", [](Host& host) { return host.checker != nullptr; });
    api.def("users_line", [](Host& host) { return host.tracer.locate(); });
    api.def("place_of",
            [](Host& host, SourceLine line) { return host.checker->facts().names.place(line); });
    api.def("is_imported",
            [](Host& host, const Node& node) { return host.checker->facts().isImported(node); });
    api.def("list_of", [](const Strings& names, const std::string& separator) {
        return checks::listOf(names, separator);
    });
    api.def("without_numbers",
            [](const std::string& name) { return checks::withoutNumbers(name); });
    api.def("add_finding", addFinding);
    api.def("explain_missing_gradient", explainMissingGradient);
    api.def("explain_failure", [](Host& host, const checks::UncaughtFailure& failure) {
        return host.checker->explain(failure);
    });
    api.def("explanation_text", [](Host& host, int finding) {
        return host.checker->printsExplanations
                   ? checks::findingText(host.checker->findings().all().at(finding),
                                         host.runtime.files())
                   : std::string();
    });
}

} // namespace

void bindChecks(Api& api) {
    bindNotices(api);
    bindExplanations(api);
}

} // namespace flowstep::python
