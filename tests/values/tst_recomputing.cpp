#include "engine/debug/build_reporter.h"
#include "engine/driver/preparation.h"
#include "engine/graph/builder.h"
#include "engine/graph/variable_cell.h"
#include "engine/library/flow/while_loop.h"
#include "engine/ops/standard_ops.h"
#include "engine/recording/recording.h"
#include "engine/runtime/live_queue.h"
#include "engine/runtime/runtime.h"
#include "engine/values/value_keeper.h"
#include "engine/values/value_reader.h"

#include <QRandomGenerator>
#include <QTest>

#include <sys/stat.h>

using namespace flowstep;
using namespace std::chrono_literals;

namespace {

constexpr std::int64_t side = 7;
const Shape square{side, side};

QByteArray bytesOf(const Tensor& tensor) {
    return tensor.hasValue() ? QByteArray(reinterpret_cast<const char*>(tensor.bytes().data()),
                                          std::ssize(tensor.bytes()))
                             : QByteArray("none");
}

Tensor randomSquare(QRandomGenerator& random) {
    Tensor tensor(DType::Float32, square);
    for (float& element : tensor.mutableValues<float>())
        element = static_cast<float>(random.generateDouble() - 0.5);
    return tensor;
}

/// Reference and resource variables and two queues, with runners that move large tensors among them
/// through dropout, loops, aliases and sparse updates.
class RandomModel {
public:
    RandomModel(Graph& graph, QRandomGenerator& random) : b(graph), m_random(random) {
        for (const char* type : {"VariableV2", "VariableV2", "VarHandleOp"})
            holders.push_back(&b.node(type, {}, {{"dtype", DType::Float32}, {"shape", square}}));
        for (const char* type : {"FIFOQueueV2", "RandomShuffleQueueV2"})
            holders.push_back(&b.node(type, {},
                                      {{"component_types", DTypes{DType::Float32}},
                                       {"shapes", Shapes{square}},
                                       {"capacity", std::int64_t{random.bounded(3, 7)}}}));
        QueueRunner runner{.queue = holders[3]};
        for (int count = 0; count < 7; ++count)
            runner.enqueueOps.push_back(effect());
        // This one never waits, so that something can always move.
        runner.enqueueOps.push_back(
            b.op("AssignAdd", {reference(), b.op("Mul", {noise(), 0.01F})}).node);
        graph.addRunner(runner);
    }

    Nodes holders;

private:
    Output reference() { return holders[m_random.bounded(2)]->output(); }
    Output queue() { return holders[3 + m_random.bounded(2)]->output(); }
    Output noise() {
        return b.op("RandomUniform", {Tensor::fromInts(square)}, {{"dtype", DType::Float32}});
    }

    Output source() {
        const Attrs types{{"component_types", DTypes{DType::Float32}}};
        switch (m_random.bounded(7)) {
        case 0:
            return b.op("QueueDequeueV2", {queue()}, types);
        case 1:
            return b.op("Sum", {b.op("QueueDequeueManyV2", {queue(), 2}, types), 0});
        case 2:
            return b.op("ReadVariableOp", {holders[2]->output()}, {{"dtype", DType::Float32}});
        case 3:
            return b.op("Identity", {randomSquare(m_random)});
        default: // An alias, which sees later writes.
            return b.op("Identity", {reference()});
        }
    }

    Output value(int depth = 3) {
        if (depth == 0)
            return source();
        switch (m_random.bounded(7)) {
        case 0:
            return b.op("Tanh", {b.op("MatMul", {value(depth - 1), value(depth - 1)})});
        case 1: // Dropout.
            return b.op("Mul", {value(depth - 1), b.op("Floor", {b.op("Add", {noise(), 0.7F})})});
        case 2: {
            const Output flat = b.op("Reshape", {value(depth - 1), Tensor::fromInts(Ints{-1})});
            return b.op("Reshape", {m_random.bounded(2) == 0 ? flat : b.op("Neg", {flat}),
                                    Tensor::fromInts(square)});
        }
        case 3: {
            const Output outer = value(depth - 1);
            return library::whileLoop(
                b,
                [&](const Outputs& each) {
                    return b.op("Less", {each[0], 3});
                },
                [&](const Outputs& each) {
                    return Outputs{
                        b.op("Add", {each[0], 1}),
                        b.op("Sin", {b.op("Add", {b.op("Mul", {each[1], noise()}), outer})})};
                },
                {0, value(depth - 1)})[1];
        }
        default:
            return value(depth - 1);
        }
    }

    const Node* effect() {
        switch (m_random.bounded(7)) {
        case 0:
            return b.op("Assign", {reference(), value()}).node;
        case 1:
            return b.op("ApplyGradientDescent", {reference(), 0.1F, b.op("Sin", {value()})}).node;
        case 2:
            return &b.node("AssignAddVariableOp", {holders[2]->output(), b.op("Sin", {value()})});
        case 3:
            return b
                .op("ScatterUpdate",
                    {reference(), m_random.bounded(int{side}), b.op("Mean", {value(), 0})})
                .node;
        default:
            return &b.node("QueueEnqueueV2", {queue(), Outputs{value()}},
                           {{"Tcomponents", DTypes{DType::Float32}}});
        }
    }

    Builder b;
    QRandomGenerator& m_random;
};

/// Runs a random model on a random schedule, and copies all that the engine really had.
class Trial final : EventSink, ValueObserver {
public:
    Trial(const OpRegistry& registry, int seed, std::int64_t budget,
          std::chrono::nanoseconds stretch)
        : random(seed), m_graph(registry), m_model(m_graph, random), m_writer(file, budget),
          m_keeper(m_writer, *this, {.stretchWork = stretch}), m_runtime(seed, &m_keeper) {
        m_runtime.journal().values = this;
        BuildReporter(m_runtime.journal()).reportWhole(m_graph);
        m_session = &m_runtime.openSession(m_graph);
        Scheduler& scheduler = m_runtime.scheduler();
        scheduler.policy().preset = static_cast<Preset>(seed % presetNames.size());
        scheduler.setActivity(scheduler.thread(mainThreadId), Activity::Idle);
        for (const Node* variable : variablesOf(m_graph))
            m_session->setVariable(*variable, randomSquare(random));
        startRunners(*m_session);
    }

    void runTo(std::size_t step) {
        while (held.size() < step) {
            QVERIFY(m_runtime.scheduler().moveOnce());
            if (random.bounded(50) == 0)
                m_writer.flush();
        }
        m_writer.flush();
        // That may have dropped more, and no later step tells of it.
        m_keeper.reportThinning();
    }

    /// The summaries of what `held` has for that step.
    std::vector<ValueSummary> summariesAt(StepNumber step) const {
        const Moment moment = recording.momentAt(step);
        std::vector<ValueSummary> values;
        for (const Node* holder : m_model.holders) {
            if (holder->role() == OpRole::Variable)
                values.push_back(moment.variable(0, holder->id)->value);
            else if (const QueueState* queue = moment.queue(0, holder->id))
                for (const RecordedItem& item : queue->items)
                    values.push_back(moment.current(item.components[0]));
        }
        return values;
    }

    QRandomGenerator random;
    std::shared_ptr<BlockFile> file = BlockFile::temporary();
    /// So little memory that most steps come back from the disk.
    Recording recording{400'000, 1 << 30};
    std::vector<QByteArrayList> held; ///< By step: each variable, and then each item.
    std::vector<std::pair<ValueSummary, QByteArray>> outputs;

private:
    void record(const Event& event) override {
        recording.append(event);
        if (const auto* change = std::get_if<event::OpChanged>(&event))
            for (std::size_t index = 0; index < change->outputs.size(); ++index)
                if (change->outputs[index].statistics != nullptr)
                    outputs.emplace_back(change->outputs[index], bytesOf(m_outputs[index].read()));
        if (!std::holds_alternative<event::StepEnded>(event))
            return;
        QByteArrayList& values = held.emplace_back();
        for (const Node* holder : m_model.holders) {
            if (holder->role() == OpRole::Variable)
                values << bytesOf(
                    static_cast<VariableCell&>(*m_session->resourceOf(*holder)).read());
            else if (const LiveQueue* queue = m_session->findQueue(*holder))
                for (const StoredItem& item : queue->items())
                    values << bytesOf(item.components[0]);
        }
    }

    void nodeAdded(const Node& node) override { m_keeper.nodeAdded(node); }
    void opFires(const Node& node, std::span<const Value> inputs, std::span<const Value> results,
                 Session& session, RunId run) override {
        m_outputs = results;
        m_keeper.opFires(node, inputs, results, session, run);
    }
    void itemsTaken(std::span<const QueueItem> items) override { m_keeper.itemsTaken(items); }
    void opDone() override { m_keeper.opDone(); }
    void identify(const Tensor& tensor) override { m_keeper.identify(tensor); }
    ValueId identifyForGood(const Tensor& tensor, bool isRepeated) override {
        return m_keeper.identifyForGood(tensor, isRepeated);
    }

    Graph m_graph;
    RandomModel m_model;
    ValueWriter m_writer;
    ValueKeeper m_keeper;
    Runtime m_runtime;
    Session* m_session = nullptr;
    std::span<const Value> m_outputs;
};

std::int64_t diskBytesOf(const BlockFile& file) {
    struct stat facts {};
    fstat(file.descriptor(), &facts);
    return facts.st_blocks * 512;
}

} // namespace

class TestRecomputing : public QObject {
    Q_OBJECT

    OpRegistry m_registry = standardOps();

private slots:
    void everyValueIsWhatTheEngineHad() {
        constexpr int steps = 2500;
        std::size_t items = 0;
        std::size_t outputs = 0;
        std::int64_t storedBytes = 0;
        for (int seed = 0; seed < 40; ++seed) {
            // Stretches that end within nearly every run, now and then, and never.
            Trial trial(m_registry, seed, 1 << 30,
                        std::array<std::chrono::nanoseconds, 3>{1us, 200us, 1h}[seed % 3]);
            trial.runTo(steps);
            for (int seek = 0; seek < 30; ++seek) {
                // A new reader has no cache to help it.
                ValueReader reader(trial.file, 0, m_registry);
                const int step = trial.random.bounded(1, steps + 1);
                QByteArrayList computed;
                for (const ValueSummary& value : trial.summariesAt(step)) {
                    const reply::ValueSent answer = reader.read(value);
                    QCOMPARE(answer.detail, "");
                    computed << bytesOf(answer.elements);
                }
                QVERIFY2(computed == trial.held[step - 1],
                         qPrintable(QString("seed %1, step %2").arg(seed).arg(step)));
                items += computed.size() - 3;
            }
            ValueReader reader(trial.file, 0, m_registry);
            std::ranges::shuffle(trial.outputs, trial.random);
            for (const auto& [value, bytes] : trial.outputs)
                QVERIFY2(bytesOf(reader.read(value).elements) == bytes,
                         qPrintable(QString("seed %1, value %2").arg(seed).arg(value.id)));
            outputs += trial.outputs.size();
            storedBytes += trial.file->size();
            QCOMPARE(trial.recording.firstStep(), 0);
            QVERIFY(trial.recording.chunks().diskBytes() > 0);
        }
        QVERIFY(items > 1000 && outputs > 20'000);
        // Most were computed, as the store could not hold them.
        QVERIFY(storedBytes < outputs * side * side * sizeof(float) / 2);
    }

    void aFileThatStillGrowsIsFollowed() {
        Trial trial(m_registry, 1, 1 << 30, 100us);
        ValueReader reader(trial.file, 0, m_registry);
        for (int step = 100; step <= 1500; step += 100) {
            trial.runTo(step);
            QCOMPARE(bytesOf(reader.read(trial.summariesAt(step)[0]).elements),
                     trial.held[step - 1][0]);
        }
    }

    void pastItsBudgetTheOldestValuesAreGoneAndNoneIsWrong() {
        constexpr std::int64_t budget = 120'000;
        constexpr int steps = 80'000;
        Trial trial(m_registry, 2, budget, 100us);
        ValueReader reader(trial.file, 0, m_registry);
        // The reader has seen blocks that are then dropped.
        trial.runTo(500);
        QVERIFY(reader.read(trial.outputs.back().first).elements.hasValue());
        trial.runTo(steps);
        QVERIFY(trial.file->size() > 4 * budget);
        QVERIFY(diskBytesOf(*trial.file) < trial.file->size() / 2 + budget);

        const event::ValuesThinned thinning = trial.recording.structure().thinning.value();
        QVERIFY(thinning.failure.empty() && thinning.keptFrom > steps / 2 &&
                thinning.keptFrom < steps);
        int gone = 0;
        for (std::size_t index = 0; index < trial.outputs.size(); index += 97) {
            const reply::ValueSent answer = reader.read(trial.outputs[index].first);
            gone += int{!answer.elements.hasValue()};
            QVERIFY(answer.elements.hasValue()
                        ? bytesOf(answer.elements) == trial.outputs[index].second
                        : answer.lack == ValueLack::Gone);
        }
        QVERIFY(gone > 10);

        std::vector<StepNumber> whole = thinning.snapshots;
        QVERIFY(!whole.empty());
        whole.insert(whole.end(), {thinning.keptFrom, thinning.keptFrom + 50, steps});
        for (const StepNumber step : whole)
            for (int variable = 0; variable < 3 && step >= trial.recording.firstStep(); ++variable)
                QCOMPARE(bytesOf(reader.read(trial.summariesAt(step)[variable]).elements),
                         trial.held[step - 1][variable]);
    }

    void aResultThatDoesNotMatchItsSummaryIsNotGiven() {
        Trial trial(m_registry, 3, 1 << 30, 1h);
        trial.runTo(300);
        ValueSummary value = trial.outputs.back().first;
        auto other = std::make_shared<Statistics>(*value.statistics);
        ++other->checksum;
        value.statistics = other;
        const reply::ValueSent answer = ValueReader(trial.file, 0, m_registry).read(value);
        QVERIFY(!answer.elements.hasValue() && answer.lack == ValueLack::Differs);
    }

    void noRecipeRunsAnOpThatTouchesAFile() {
        const auto file = BlockFile::temporary();
        ValueWriter writer(file, 1 << 20);
        const Tensor name = Tensor::scalar(std::string("never-read"));
        writer.define({.ref = {0, 0}, .type = "ReadFile"});
        writer.add({.node = {0, 0}, .inputs = {{{DType::String, {}, name}}}, .results = {{1, 0}}});
        writer.flush();
        const reply::ValueSent answer =
            ValueReader(file, 0, m_registry).read({.dtype = DType::String, .id = 1});
        QCOMPARE(answer.detail, "ReadFile ops are never computed again.");
    }
};

QTEST_GUILESS_MAIN(TestRecomputing)
#include "tst_recomputing.moc"
