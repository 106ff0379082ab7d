#include "engine/recording/narrator.h"
#include "engine/recording/recording.h"

#include <QTest>

using namespace flowstep;
using namespace event;

namespace {

constexpr NodeId variableNode = 0;
constexpr NodeId queueNode = 1;
constexpr NodeId takeNode = 2;
constexpr Actor taker{mainThreadId, 0, takeNode};

ValueSummary number(int value) {
    return summarize(Tensor::scalar(value));
}

/// A session with a variable and a queue, in a run that takes from the queue.
void begin(Recording& recording, QueueLayout layout = {.capacity = 8}) {
    const std::vector<OutputType> outputs{{DType::Int32}};
    for (const Event& event : std::vector<Event>{
             ThreadStarted{.thread = mainThreadId},
             NodeAdded{.ref = {0, variableNode},
             .name = "v",
             .role = OpRole::Variable,
             .outputs = outputs},
             NodeAdded{.ref = {0, queueNode},
             .name = "q",
             .role = OpRole::Queue,
             .outputs = outputs,
             .queue = layout},
             NodeAdded{.ref = {0, takeNode}, .name = "take", .role = OpRole::Dequeue},
             SessionOpened{0, 0}, PlanMade{0, 0, {queueNode, takeNode}},
             RunBegan{0, 0, mainThreadId, 0}, QueueOpened{0, 0, queueNode, layout},
             StepEnded{.thread = mainThreadId}})
        recording.append(event);
}

/// After step N the variable holds N.
void count(Recording& recording, int lastStep) {
    for (auto step = static_cast<int>(recording.lastStep()) + 1; step <= lastStep; ++step) {
        recording.append(VariableWritten{0, variableNode, number(step)});
        recording.append(StepEnded{.thread = mainThreadId, .isNotable = step % 1000 == 0});
    }
}

void fill(Recording& recording, int items) {
    for (int item = 0; item < items; ++item)
        recording.append(ItemEnqueued{0, item, item, {number(item)}, {mainThreadId}});
}

QString itemsOf(const Recording& recording) {
    QString text;
    for (const RecordedItem& item : recording.live().queues[0].items)
        text += QString::fromStdString(briefText(item.components));
    return text;
}

std::int64_t valueAt(const Recording& recording, StepNumber step) {
    return recording.momentAt(step).variable(0, variableNode)->value.head.toInt();
}

} // namespace

class TestRecording : public QObject {
    Q_OBJECT

private slots:
    void seeksAcrossChunks() {
        Recording recording;
        begin(recording);
        count(recording, 10'000);
        for (StepNumber step = 2; step <= 10'000; step += 333)
            QCOMPARE(valueAt(recording, step), step);
        QCOMPARE(recording.momentAt(0).nodeCount(0), 0);
        QCOMPARE(recording.momentAt(1).variable(0, variableNode), nullptr);
        QCOMPARE(recording.findAfter(1000, {Stride::Notable}), 2000);
        QCOMPARE(recording.findBefore(1000, {Stride::Notable}), std::nullopt);
    }

    void dropsTheOldestStepsPastItsBudget() {
        constexpr std::size_t budget = 300'000;
        Recording recording(budget);
        begin(recording);
        count(recording, 30'000);
        QVERIFY(recording.bytesKept() < budget * 3 / 2);
        const StepNumber first = recording.firstStep();
        QVERIFY(first > 10'000);
        QCOMPARE(recording.momentAt(5).state().step, first);
        QCOMPARE(valueAt(recording, first), first);
        QCOMPARE(recording.momentAt(first).nodeCount(0), 3);
    }

    void refusesASlotThatIsNotThere() {
        Recording recording;
        begin(recording);
        QVERIFY_THROWS_EXCEPTION(Error, recording.append(ItemTaken{0, 0, 0, taker}));
    }

    void heldItemsGoBackInOrder() {
        Recording recording;
        begin(recording);
        fill(recording, 3);
        recording.append(ItemTaken{0, 0, 0, taker});
        recording.append(ItemTaken{0, 1, 0, taker});
        QCOMPARE(itemsOf(recording), "2");
        recording.append(ItemsReleased{0, taker, ItemFate::PutBack});
        QCOMPARE(itemsOf(recording), "012");
    }

    void theLastItemFillsAShuffleQueuesGap() {
        Recording recording;
        begin(recording, {QueueKind::RandomShuffle, 8});
        fill(recording, 4);
        recording.append(ItemTaken{0, 1, 1, taker});
        QCOMPARE(itemsOf(recording), "032");
    }

    void tellsWhatABlockedOpNeeds_data() {
        QTest::addColumn<int>("minimum");
        QTest::addColumn<int>("wanted");
        QTest::addColumn<int>("held");
        QTest::addColumn<QString>("need");
        QTest::newRow("one") << 0 << 1 << 0 << "it needs an item, and q is empty.";
        QTest::newRow("batch") << 0 << 3 << 0 << "it needs 3 items from q.";
        QTest::newRow("half a batch") << 0 << 3 << 2 << "it needs 3 items from q, and holds 2.";
        QTest::newRow("minimum") << 2 << 1 << 0
                                 << "to keep its min_after_dequeue, q must hold 3, and it holds 2.";
    }
    void tellsWhatABlockedOpNeeds() {
        QFETCH(int, minimum);
        QFETCH(int, wanted);
        QFETCH(int, held);
        QFETCH(QString, need);
        Recording recording;
        begin(recording, {minimum > 0 ? QueueKind::RandomShuffle : QueueKind::Fifo, 8, minimum});
        fill(recording, minimum);
        recording.append(OpChanged{0, takeNode, OpState::Blocked});
        recording.append(WaitersChanged{0, {{taker, WaiterKind::Dequeue, wanted, held}}});
        recording.append(StepEnded{StepKind::OpBlocked, mainThreadId, 0, takeNode});
        QCOMPARE(QString::fromStdString(toText(narrate(recording.momentAt(2)))),
                 "main is blocked in take: " + need);
    }
};

QTEST_APPLESS_MAIN(TestRecording)
#include "tst_recording.moc"
