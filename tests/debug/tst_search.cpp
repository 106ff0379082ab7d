#include "engine/debug/search/exploration.h"
#include "engine/debug/search/search_director.h"
#include "engine/graph/builder.h"
#include "engine/graph/graph.h"
#include "engine/ops/standard_ops.h"
#include "engine/runtime/live_queue.h"

#include <QRandomGenerator>
#include <QTest>

using namespace flowstep;

namespace {

/// Threads that each make a run or two on two variables and a queue.
struct RandomProgram {
    RandomProgram(const OpRegistry& registry, int seed) : graph(registry) {
        QRandomGenerator random(seed);
        Builder b(graph);
        for (int count = 0; count < 2; ++count)
            variables.push_back(&b.node(
                "VariableV2", {}, {{"dtype", DType::Int32}, {"shape", PartialShape::scalar()}}));
        const Attrs types{{"component_types", DTypes{DType::Int32}}};
        Attrs attrs = types;
        attrs.set("capacity", std::int64_t{random.bounded(1, 3)});
        queue = &b.node("FIFOQueueV2", {}, attrs);
        const auto variable = [&] { return variables[random.bounded(4) / 3]->output(); };
        const auto value = [&]() -> Output {
            switch (random.bounded(6)) {
            case 0:
                return b.op("QueueDequeueV2", {queue->output()}, types);
            case 1:
                return b.op("Identity", {variable()});
            case 2:
                return b.op("QueueSizeV2", {queue->output()});
            case 3:
                return b.op("FloorDiv", {60, variable()}); // It fails on a zero.
            default:
                return b.op("Add", {variable(), random.bounded(-1, 9)});
            }
        };
        const auto addOp = [&](RunRequest& run) {
            const int kind = random.bounded(9);
            if (kind < 2)
                run.fetches.push_back(value());
            else if (kind < 4)
                run.fetches.push_back(b.op("Assign", {variable(), value()}));
            else if (kind < 6)
                run.targets.push_back(b.op("AssignAdd", {variable(), random.bounded(-1, 3)}).node);
            else if (kind < 8)
                run.targets.push_back(&b.node("QueueEnqueueV2", {queue->output(), Outputs{value()}},
                                              {{"Tcomponents", DTypes{DType::Int32}}}));
            else
                run.targets.push_back(
                    &b.node("QueueCloseV2", {queue->output()},
                            {{"cancel_pending_enqueues", random.bounded(2) == 0}}));
        };
        threads.resize(random.bounded(1, 4));
        for (int left = 4 - int{threads.size() == 3} - random.bounded(2), next = 0; left > 0;
             --left) {
            auto& runs = threads[next++ % threads.size()];
            if (runs.empty() || random.bounded(2) == 0)
                runs.emplace_back();
            addOp(runs.back());
        }
    }

    void start(Session& session, std::vector<std::string>& logs) const {
        Scheduler& scheduler = session.runtime().scheduler();
        scheduler.setActivity(scheduler.thread(mainThreadId), Activity::Idle);
        for (const Node* each : variables)
            session.setVariable(*each, Tensor::scalar(1));
        logs.resize(threads.size());
        for (std::size_t index = 0; index < threads.size(); ++index) {
            LogicalThread& thread = scheduler.startThread({.label = "thread-"});
            thread.script = [&, &log = logs[index], runs = std::span(threads[index])]() mutable {
                if (thread.run && thread.run->error())
                    log += exceptionName(thread.run->error()->code());
                else if (thread.run)
                    for (const Tensor& result : thread.run->takeResults())
                        log += fmt::format("{} ", result.toInt());
                log += ';';
                if (runs.empty())
                    return scheduler.endThread(thread);
                session.begin(thread, runs.front());
                runs = runs.subspan(1);
            };
        }
    }

    /// Tells what each thread has seen, and what is left.
    std::string run(Runtime& runtime) const {
        Session& session = runtime.openSession(graph);
        std::vector<std::string> logs;
        start(session, logs);
        while (runtime.scheduler().moveOnce()) {
        }
        std::string outcome;
        for (const std::string& log : logs)
            outcome += log + " | ";
        for (const Node* each : variables)
            outcome += fmt::format(
                "{} ", static_cast<VariableCell&>(*session.resourceOf(*each)).read().toInt());
        if (const LiveQueue* live = session.findQueue(*queue))
            for (const StoredItem& item : live->items())
                outcome += fmt::format("[{}]", item.components[0].toInt());
        return outcome;
    }

    Graph graph;
    Nodes variables;
    const Node* queue = nullptr;
    std::vector<std::vector<RunRequest>> threads;
};

/// Tries every order of all ops that have an input, and knows nothing of what they touch.
class BruteForce final : public Director {
public:
    /// Nothing if there are too many orders.
    std::optional<std::set<std::string>> outcomesOf(const RandomProgram& program) {
        std::set<std::string> outcomes;
        for (; schedules < 2500; ++schedules) {
            Runtime runtime(0);
            m_scheduler = &runtime.scheduler();
            m_scheduler->director = this;
            m_depth = 0;
            outcomes.insert(program.run(runtime));
            while (!m_path.empty() && ++m_path.back().first == m_path.back().second)
                m_path.pop_back();
            if (m_path.empty())
                return outcomes;
        }
        return std::nullopt;
    }

    LogicalThread* choose() override {
        std::erase_if(m_options,
                      [](const Option& each) { return !each.task || each.run->isOver(); });
        for (ThreadId id = 1; id < std::ssize(m_scheduler->threads()); ++id) {
            LogicalThread& thread = m_scheduler->thread(id);
            if (thread.activity == Activity::Ready)
                return &thread;
            if (thread.activity != Activity::InRun)
                continue;
            while (const auto task = thread.run->lendReadyOp()) {
                if (thread.run->plan().ops[task->op].node->inputs.empty()) {
                    thread.run->takeBack(*task);
                    return &thread;
                }
                m_options.push_back({&thread, thread.run, task});
            }
            if (thread.run->hasOnlyResultsLeft())
                m_options.push_back({&thread, thread.run});
        }
        if (m_options.empty())
            return nullptr;
        if (m_depth == m_path.size())
            m_path.emplace_back(0, m_options.size());
        const auto picked = m_options.begin() + m_path[m_depth++].first;
        const Option option = *picked;
        m_options.erase(picked);
        if (option.task)
            option.run->takeBack(*option.task);
        return option.thread;
    }
    bool interruptsAtLine() override { return false; }
    void noteOp(Session& /*session*/, const Node& /*node*/,
                std::span<const Value> /*inputs*/) override {}

    int schedules = 0;

private:
    struct Option {
        LogicalThread* thread;
        std::shared_ptr<Run> run;
        std::optional<Dataflow::Task> task;
    };

    Scheduler* m_scheduler = nullptr;
    std::vector<Option> m_options;
    std::vector<std::pair<int, int>> m_path; ///< The option taken, and how many there were.
    std::size_t m_depth = 0;
};

search::Trial tryOut(const RandomProgram& program, const search::Assignment& assignment) {
    Runtime runtime(0);
    search::SearchDirector director(runtime);
    search::TrialRunner runner(director, assignment, [] { throw std::bad_exception(); });
    try {
        std::string output = program.run(runtime);
        search::Trial trial = runner.finish(search::Ending());
        trial.output = std::move(output);
        return trial;
    } catch (const std::bad_exception&) {
        return runner.finish({});
    }
}

/// With several trials under way at once, as on a machine with that many cores.
void explore(const RandomProgram& program, search::Exploration& exploration, std::size_t width) {
    std::deque<search::SearchTree::Job> jobs;
    while (exploration.hasJob() || !jobs.empty()) {
        while (exploration.hasJob() && jobs.size() < width)
            jobs.push_back(exploration.takeJob(0));
        exploration.report(jobs.front(), tryOut(program, jobs.front().assignment));
        jobs.pop_front();
    }
}

QStringList listed(const std::set<std::string>& texts) {
    QStringList all;
    for (const std::string& text : texts)
        all << QString::fromStdString(text);
    return all;
}

} // namespace

class TestSearch : public QObject {
    Q_OBJECT

private slots:
    void theReducedSearchFindsWhatBruteForceFinds() {
        const OpRegistry registry = standardOps();
        const int programs = std::max(qEnvironmentVariableIntValue("PROGRAMS"), 300);
        int compared = 0;
        int racy = 0;
        for (int seed = 0; seed < programs; ++seed) {
            const RandomProgram program(registry, seed);
            const auto wanted = BruteForce().outcomesOf(program);
            if (!wanted)
                continue;
            search::Exploration exploration(0);
            explore(program, exploration, 1 + seed % 3);
            QVERIFY(exploration.isComplete());
            std::set<std::string> found;
            for (const search::Outcome& outcome : exploration.outcomes()) {
                found.insert(outcome.shortest.output);
                Runtime runtime(0);
                search::SearchDirector director(runtime);
                director.follow(parseSchedule(toText(outcome.shortest.schedule)));
                QCOMPARE(program.run(runtime), outcome.shortest.output);
            }
            QVERIFY2(found == *wanted,
                     qPrintable(QString("Program %1 has\n%2\nand not\n%3")
                                    .arg(seed)
                                    .arg(listed(*wanted).join('\n'), listed(found).join('\n'))));
            ++compared;
            racy += int{found.size() > 1};
        }
        qInfo("%d programs compared, %d with a race", compared, racy);
        QVERIFY(compared > programs / 2 && racy > programs / 4);
    }
};

QTEST_GUILESS_MAIN(TestSearch)
#include "tst_search.moc"
