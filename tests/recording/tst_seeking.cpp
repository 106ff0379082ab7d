#include "engine/debug/build_reporter.h"
#include "engine/driver/preparation.h"
#include "engine/graph/builder.h"
#include "engine/graph/graph.h"
#include "engine/graph/variable_cell.h"
#include "engine/ops/standard_ops.h"
#include "engine/protocol/wire.h"
#include "engine/recording/recording.h"
#include "engine/runtime/live_queue.h"
#include "engine/runtime/runtime.h"

#include <QRandomGenerator>
#include <QTest>

using namespace flowstep;

namespace {

using Values = std::vector<std::vector<std::int64_t>>;

struct Sink : EventSink {
    void record(const Event& event) override {
        recording.append(event);
        if (std::holds_alternative<event::StepEnded>(event))
            onStep();
    }

    Recording recording;
    std::function<void()> onStep;
};

struct SavedSink : EventSink, BriefStepSink {
    void record(const Event& event) override { appendRecord(records, event); }
    void recordBrief(std::string_view record) override { records += record; }

    std::string records;
};

/// Variables and queues of each kind, with runners that move numbers among them at random. Some
/// enqueue a variable itself, whose later writes then show in the queue.
Nodes buildAtRandom(Graph& graph, QRandomGenerator& random) {
    Builder b(graph);
    Nodes holders;
    for (int count = 0; count < 3; ++count)
        holders.push_back(&b.node("VariableV2", {},
                                  {{"dtype", DType::Int32}, {"shape", PartialShape::scalar()}}));
    const Attrs types{{"component_types", DTypes{DType::Int32}}};
    for (const char* type : {"FIFOQueueV2", "RandomShuffleQueueV2"}) {
        Attrs attrs = types;
        attrs.set("shapes", Shapes{PartialShape::scalar()});
        attrs.set("capacity", std::int64_t{random.bounded(2, 7)});
        holders.push_back(&b.node(type, {}, attrs));
    }
    const auto variable = [&] { return holders[random.bounded(3)]->output(); };
    const auto queue = [&] { return holders[3 + random.bounded(2)]->output(); };
    const auto value = [&] {
        const int kind = random.bounded(4);
        return kind == 0   ? b.op("QueueDequeueV2", {queue()}, types)
               : kind == 1 ? b.op("Sum", {b.op("QueueDequeueManyV2", {queue(), 2}, types), 0})
               : kind == 2 ? b.op("Add", {variable(), variable()})
                           : variable();
    };
    QueueRunner runner{.queue = holders[3],
                       .enqueueOps = {b.op("AssignAdd", {variable(), 1}).node}};
    for (int count = 0; count < 7; ++count)
        runner.enqueueOps.push_back(random.bounded(2) == 0
                                        ? b.op("Assign", {variable(), value()}).node
                                        : &b.node("QueueEnqueueV2", {queue(), Outputs{value()}},
                                                  {{"Tcomponents", DTypes{DType::Int32}}}));
    graph.addRunner(runner);
    return holders;
}

Values valuesIn(Session& session, const Nodes& holders) {
    Values all;
    for (const Node* holder : holders) {
        auto& values = all.emplace_back();
        if (holder->role() == OpRole::Variable)
            values.push_back(
                static_cast<VariableCell&>(*session.resourceOf(*holder)).read().toInt());
        else if (const LiveQueue* queue = session.findQueue(*holder))
            for (const StoredItem& item : queue->items())
                values.push_back(item.components[0].toInt());
    }
    return all;
}

Values valuesIn(const Moment& moment, const Nodes& holders) {
    Values all;
    for (const Node* holder : holders) {
        auto& values = all.emplace_back();
        if (holder->role() == OpRole::Variable)
            values.push_back(moment.variable(0, holder->id)->value.head.toInt());
        else if (const QueueState* queue = moment.queue(0, holder->id))
            for (const RecordedItem& item : queue->items)
                values.push_back(moment.current(item.components[0]).head.toInt());
    }
    return all;
}

} // namespace

class TestSeeking : public QObject {
    Q_OBJECT

private slots:
    void aSeekFindsWhatTheEngineHad() {
        const OpRegistry registry = standardOps();
        std::size_t itemsSeen = 0;
        for (int seed = 0; seed < 40; ++seed) {
            QRandomGenerator random(seed);
            Graph graph(registry);
            const Nodes holders = buildAtRandom(graph, random);
            Sink sink;
            Runtime runtime(seed, &sink);
            BuildReporter(runtime.journal()).reportWhole(graph);
            Session& session = runtime.openSession(graph);
            Scheduler& scheduler = runtime.scheduler();
            scheduler.policy().preset = static_cast<Preset>(seed % presetNames.size());
            scheduler.setActivity(scheduler.thread(mainThreadId), Activity::Idle);
            for (const Node* variable : variablesOf(graph))
                session.setVariable(*variable, Tensor::scalar(variable->id));
            std::vector<Values> live;
            sink.onStep = [&] { live.push_back(valuesIn(session, holders)); };
            startRunners(session);
            while (live.size() < 4000)
                QVERIFY(scheduler.moveOnce());

            for (int seek = 0; seek < 60; ++seek) {
                const int step = random.bounded(1, 4001);
                QCOMPARE(valuesIn(sink.recording.momentAt(step), holders), live[step - 1]);
                itemsSeen += live[step - 1].back().size();
            }
        }
        QVERIFY(itemsSeen > 1000);
    }

    void briefStepsStandForTheSameEvents() {
        const OpRegistry registry = standardOps();
        for (int seed = 0; seed < 20; ++seed) {
            std::array<SavedSink, 2> sinks;
            for (SavedSink& sink : sinks) {
                QRandomGenerator random(seed);
                Graph graph(registry);
                buildAtRandom(graph, random);
                Runtime runtime(seed, &sink);
                runtime.journal().briefSteps = &sink == &sinks[1] ? &sink : nullptr;
                Session& session = runtime.openSession(graph);
                Scheduler& scheduler = runtime.scheduler();
                scheduler.setActivity(scheduler.thread(mainThreadId), Activity::Idle);
                for (const Node* variable : variablesOf(graph))
                    session.setVariable(*variable, Tensor::scalar(variable->id));
                startRunners(session);
                for (int step = 0; step < 1000; ++step)
                    QVERIFY(scheduler.moveOnce());
            }
            QVERIFY(sinks[1].records.size() < sinks[0].records.size());
            std::string speltOut;
            std::string_view brief = sinks[1].records;
            event::StepEnded lastStep;
            takeSavedRecords(
                brief, [&](const Event& event, auto) { appendRecord(speltOut, event); }, {},
                lastStep);
            QVERIFY(speltOut == sinks[0].records);
        }
    }
};

QTEST_GUILESS_MAIN(TestSeeking)
#include "tst_seeking.moc"
