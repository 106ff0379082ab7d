#include "app/choices.h"
#include "app/hang_report.h"
#include "app/json_text.h"
#include "app/lesson_faults.h"
#include "app/standard_streams.h"
#include "engine/debug/checks/check_graph.h"
#include "engine/debug/checks/checker.h"
#include "engine/formats/graph_loader.h"
#include "engine/formats/graph_location.h"
#include "engine/graph/graph.h"
#include "engine/ops/standard_ops.h"
#include "engine/platform/processes.h"
#include "engine/protocol/catalogue.h"

#include <fcntl.h>
#include <unistd.h>

namespace flowstep {
namespace {

/// Prints the findings to where standard output led when it was made.
class Report {
public:
    Report(const Runtime& runtime, std::string path, bool wantsJson)
        : m_runtime(runtime), m_path(std::move(path)), m_wantsJson(wantsJson),
          m_output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)) {}

    [[noreturn]] void end(const std::vector<Finding>& findings,
                          const std::string& error = {}) const {
        nlohmann::ordered_json entries = nlohmann::ordered_json::array();
        for (const Finding& finding : findings)
            entries.push_back(describe(finding));
        for (const LessonFault& fault : lessonFaults)
            entries.push_back(describe(fault));
        const std::string text =
            m_wantsJson ? jsonText({{"findings", entries}, {"error", orNull(error)}}) + '\n'
                        : linesOf(findings, error);
        _exit(printOutput(text, entries.empty() && error.empty() ? 0 : failureStatus, m_output));
    }

    std::vector<LessonFault> lessonFaults;

private:
    nlohmann::ordered_json describe(const LessonFault& fault) const {
        return {{"code", fault.code}, {"message", fault.message}, {"fix", fault.fix},
                {"nodes", Strings()}, {"path", Strings()},        {"file", m_path},
                {"line", fault.line}};
    }

    const std::string& fileOf(const Finding& finding) const {
        return finding.line.isKnown() ? m_runtime.files().at(finding.line.file).path : m_path;
    }

    Strings namesOf(const std::vector<NodeRef>& nodes) const {
        Strings names;
        for (const NodeRef node : nodes)
            names.push_back(m_runtime.graphs.at(node.graph)->node(node.node).name);
        return names;
    }

    nlohmann::ordered_json describe(const Finding& finding) const {
        std::vector sentences{finding.why};
        sentences.insert(sentences.end(), finding.evidence.begin(), finding.evidence.end());
        return {
            {"code", finding.code},
            {"message", toText(sentences)},
            {"fix", toText(finding.fix)},
            {"nodes", namesOf(finding.nodes)},
            {"path", namesOf(finding.path)},
            {"file", fileOf(finding)},
            {"line", finding.line.isKnown() ? nlohmann::ordered_json(finding.line.line) : nullptr}};
    }

    std::string linesOf(const std::vector<Finding>& findings, const std::string& error) const {
        if (findings.empty() && lessonFaults.empty())
            return error.empty() ? "No findings.\n"
                                 : "No findings, but the program failed: " + error + '\n';
        std::string text;
        for (const Finding& finding : findings)
            text += checks::findingText(finding, m_runtime.files(), m_path);
        for (const auto& [code, message, fix, line] : lessonFaults)
            text += fmt::format("{}:{}: {}: {}\n    Fix: {}\n", m_path, line, code, message, fix);
        return text;
    }

    const Runtime& m_runtime;
    std::string m_path;
    bool m_wantsJson;
    int m_output;
};

[[noreturn]] void checkFile(const std::string& path, Runtime& runtime, const Report& report) {
    const OpRegistry registry = graphFileOps();
    Graph graph(registry);
    runtime.graphs = {&graph};
    try {
        formats::GraphFile file(path);
        require(file.damage().empty(), "{}", file.damage());
        for (const std::string& fault : loadGraph(graph, file))
            fail(ErrorCode::InvalidArgument, "'{}' is faulty. {}", path, fault);
    } catch (const Error& error) {
        _exit(complain(error.what(), usageStatus));
    }
    report.end(checks::checkGraph(graph));
}

} // namespace

void checkCommand(const RunOptions& options, bool wantsJson) {
    Runtime runtime(options.seed);
    Report report(runtime, options.program.path, wantsJson);
    if (!formats::isProgramFile(options.program.path))
        checkFile(options.program.path, runtime, report);
    constexpr double usualPatience = 30;
    const double patience = options.patience.value_or(usualPatience);
    report.lessonFaults = findLessonFaults(options, patience);
    dup2(STDERR_FILENO, STDOUT_FILENO); // What the program prints is no part of the report.
    const auto director = setChoices(runtime, options);
    checks::Checker checker(runtime);
    checker.printsExplanations = false; // The report has them.
    checker.whenFutile = [&](const Finding& finding) {
        endChildProcesses();
        report.end(checker.findings().all(), finding.code);
    };
    const auto watcher = watchForHangs(runtime, patience, [&](const Diagnosis& found) {
        checker.noteHang(found);
        if (found.isFinal())
            report.end(checker.findings().all(), found.code);
        reportHang(found, runtime);
    });
    const event::ProgramEnded end =
        python::runProgram(options.program, packageFolder(), runtime, {.checker = &checker});
    if (runtime.isChildProcess || runtime.files().empty()) // Or it could not be read.
        _exit(end.exitStatus);
    report.end(checker.findings().all(), failureText(end));
}

} // namespace flowstep
