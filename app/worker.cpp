#include "app/choices.h"
#include "app/chrome_trace.h"
#include "app/commands.h"
#include "app/file_report.h"
#include "app/hang_report.h"
#include "app/window_channel.h"
#include "engine/debug/build_reporter.h"
#include "engine/debug/checks/check_graph.h"
#include "engine/debug/checks/checker.h"
#include "engine/debug/wait_graph.h"
#include "engine/driver/order_executor.h"
#include "engine/driver/preparation.h"
#include "engine/formats/files.h"
#include "engine/formats/graph_loader.h"
#include "engine/formats/graph_location.h"
#include "engine/formats/meta_graph.h"
#include "engine/graph/graph.h"
#include "engine/ops/standard_ops.h"
#include "engine/platform/own_process.h"
#include "engine/values/value_keeper.h"

#include <fcntl.h>
#include <unistd.h>

namespace flowstep {
namespace {

/// One program or graph file, run for the window. It is never destroyed.
class Worker final : Debuggee {
public:
    Worker(const RunOptions& options, int socket, int valueFile)
        : m_program(options.program), m_isProgram(formats::isProgramFile(m_program.path)),
          m_values(std::make_shared<BlockFile>(valueFile), options.history.forValues()),
          m_channel(socket, [this] { m_values.flush(); }), m_stepper(m_channel, *this),
          m_keeper(m_values, m_stepper, {.keepsPrivate = true}), m_runtime(options.seed, &m_keeper),
          m_watcher(watchForHangs(m_runtime, options.patience,
                                  [this](const Diagnosis& found) { report(found); })),
          m_orders(m_runtime, m_stepper, *m_watcher), m_checker(m_runtime),
          m_director(setChoices(m_runtime, options)) {
        m_channel.record(event::Started{options.seed, options.preset});
        if (options.schedule)
            m_channel.record(event::ScheduleSet{*options.schedule});
        if (fcntl(valueFile, F_SETFD, FD_CLOEXEC) == 0)
            m_runtime.journal().values = &m_keeper;
        if (m_isProgram) // It has its user's rights anyway.
            m_orders.allowedAccess = FileAccess::Write;
        m_runtime.scheduler().pacer = &m_stepper;
        m_runtime.profiler = &m_profiler;
        m_watcher->reportFrozen = [this] { m_stepper.hold(event::StopReason::Frozen); };
    }

    [[noreturn]] void serve() {
        if (m_isProgram)
            runProgram();
        else
            openGraph();
        m_orders.serve();
    }

private:
    void runProgram() {
        const event::ProgramEnded end = python::runProgram(
            m_program, packageFolder(), m_runtime,
            {.stepper = &m_stepper,
             .checker = &m_checker,
             .afterPassword = std::bind_front(&PasswordMask::add, &m_keeper.passwords)});
        if (m_runtime.isChildProcess)
            _exit(end.exitStatus);
        m_channel.record(end);
        endSchedule();
    }

    void endSchedule() {
        if (m_director)
            m_director->stopDirecting();
    }

    void report(const Diagnosis& diagnosis) {
        // A run by hand that blocks is no mistake.
        if (m_isProgram && !m_runtime.scheduler().thread(mainThreadId).script)
            m_checker.noteHang(diagnosis);
        m_stepper.report(diagnosis);
    }

    void openGraph() {
        m_keeper.record(event::GraphOpening{m_program.path});
        try {
            formats::GraphFile file(graphPath());
            m_registry = graphFileOps();
            Graph& graph = m_graph.emplace(m_registry);
            m_runtime.graphs = {&graph};
            Strings faults = loadGraph(graph, file);
            if (!file.damage().empty())
                faults.insert(faults.begin(), file.damage());
            BuildReporter(m_runtime.journal()).reportWhole(graph);
            m_channel.record(openedEventOf(graph, file, faults));
            m_channel.flush();
            for (Finding& finding : checks::checkGraph(graph))
                m_checker.findings().add(std::move(finding));
            if (!file.checkpoint().empty() && m_runtime.journal().values != nullptr)
                reportWeights(graph, file.checkpoint(), m_runtime.journal());
            if (file.format().ends_with("SavedModel"))
                m_orders.checkpointToRestore = file.checkpoint();
        } catch (const std::exception& error) {
            m_channel.record(event::GraphOpened{.faults = {error.what()}});
        }
        giveBackFreedMemory(); // The parsed file took more than the graph does.
    }

    ThreadId takeOrder(const Order& order) override {
        endSchedule();
        return order.kind == OrderKind::Evaluate ? order.thread : m_orders.take(order);
    }
    void noteStep(const event::StepEnded& step) override { m_orders.noteStep(step); }
    void notePause(Microseconds duration) override {
        m_runtime.scheduler().clock().leaveOut(duration);
    }
    std::int64_t choiceCount() const override { return m_director ? m_director->choiceCount() : 0; }
    std::vector<WaitLink> describeWaits() override { return describeAllWaits(m_runtime); }
    Tensor findHeld(ValueId id) override {
        for (const Session& session : m_runtime.sessions())
            if (Tensor value = session.findHeld(id); value.hasValue())
                return value;
        return {};
    }
    void saveGraph(GraphId graph, const std::string& path) override {
        formats::replaceFile(path, bytesToSave(graph, path));
    }

    reply::Profiled profile(const command::SendProfile& wanted) override {
        reply::Profiled profiled{m_profiler.costs(), wanted.tracePath};
        try {
            if (!wanted.tracePath.empty())
                formats::replaceFile(wanted.tracePath, chromeTraceOf(m_profiler, m_runtime));
        } catch (const Error& error) {
            profiled.error = error.what();
        }
        return profiled;
    }

    const std::string& graphPath() const {
        return m_program.textPath.empty() ? m_program.path : m_program.textPath;
    }

    std::string bytesToSave(GraphId id, const std::string& path) const {
        if (!m_isProgram) // A file has more than was loaded from it, such as its functions.
            return graphText(formats::GraphFile(graphPath()));
        const Graph& graph = *m_runtime.graphs.at(id);
        return path.ends_with(".meta") ? formats::serializeMetaGraph(graph)
                                       : formats::graphText(graph);
    }

    python::Program m_program;
    bool m_isProgram;
    ValueWriter m_values;
    WindowChannel m_channel;
    Stepper m_stepper;
    ValueKeeper m_keeper;
    Profiler m_profiler{firingsInTrace};
    Runtime m_runtime;
    std::unique_ptr<HangWatcher> m_watcher;
    OrderExecutor m_orders;
    checks::Checker m_checker;
    std::unique_ptr<search::SearchDirector> m_director;
    OpRegistry m_registry;
    std::optional<Graph> m_graph;
};

} // namespace

void workerCommand(const RunOptions& options, int socket, int valueFile) {
    Worker(options, socket, valueFile).serve();
}

} // namespace flowstep
