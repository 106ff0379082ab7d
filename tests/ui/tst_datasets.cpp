#include "tests/ui/window_driver.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace flowstep;

namespace {

QByteArray pulling(const QByteArray& dataset) {
    return "import tensorflow as tf\ndata = tf.data.Dataset." + dataset +
           "\nit = data.make_initializable_iterator()\nbatch = it.get_next()\n"
           "sess = tf.Session()\nsess.run(it.initializer)\nfor _ in range(2): "
           "print(sess.run(batch))\n";
}

const QByteArray staged =
    pulling("range(100).shuffle(5, seed=1).map(lambda n: tf.multiply(n, 10, name='scale'))"
            ".filter(lambda n: tf.not_equal(n, 20, name='test')).batch(3).prefetch(2)");

QString itemsOf(const WindowDriver& user, const QString& stage) {
    return user.box(stage).state().queue->itemsText();
}

} // namespace

/// The stages of `tf.data`, and the ops of their functions.
class TestDatasets : public QObject {
    Q_OBJECT

private slots:
    void theChainIsDrawnAsStages() {
        WindowDriver user;
        user.openText(staged);
        user.stepUntil("Opens a session");
        const QStringList links = user.links(LinkKind::Item);
        for (const char* link :
             {"RangeDataset>ShuffleDataset", "ShuffleDataset>MapDataset",
              "BatchDatasetV2>PrefetchDataset", "MakeIterator>IteratorV2", "IteratorV2>batch"})
            QVERIFY2(links.contains(link), qPrintable(links.join(", ")));
        QCOMPARE(user.box("RangeDataset").face().subtitle, "range(0, 100, 1)");
        QCOMPARE(user.box("ShuffleDataset").state().queue->fillText(), "0 of 5");
    }

    void aFunctionsOpsAreStepsAndItsElementsFillTheBuffers() {
        WindowDriver user;
        user.openText(staged);
        user.stepUntil("Opens a session");
        user.find("scale");
        user.press(Qt::Key_F9);
        user.press(Qt::Key_Escape);
        QStringList results;
        for (int hit = 0; hit < 3; ++hit) {
            user.press(Qt::Key_F5);
            VERIFY_HAS(user.sentence(), "MapDataset/scale fires");
            QCOMPARE(user.box("MapDataset/scale").state().mark, Mark::Fired);
            QCOMPARE(user.box("ShuffleDataset").state().queue->fillText(), "4 of 5");
            QStringList kept = results;
            kept.removeAll("20");
            QCOMPARE(itemsOf(user, "BatchDatasetV2"), kept.join(", "));
            results << user.box("MapDataset/scale").state().value.text();
        }
        user.press(Qt::Key_Left);
        user.choose("Remove All");
        user.press(Qt::Key_F5);
        results.removeAll("20");
        VERIFY_HAS(user.text("Console").simplified().remove("[ ").remove('['), results.join(' '));
    }

    void aPrefetchWorksAheadAndTraceHasItsItems() {
        WindowDriver user;
        // The sleep lets the prefetch fill up.
        const QString program = user.write(
            "program.py",
            pulling("range(1000).shuffle(500, seed=1).shuffle(4, seed=2).batch(2).prefetch(3)") +
                "import time; time.sleep(0.01)\nfor _ in range(3): print(sess.run(batch))\n");
        const QString recording = user.pathOf("run.flowtrace");
        const QByteArrayList printed =
            user.outputOf({"run", "--record", recording, program}).split('\n');
        user.window().chooser().openInPlace(recording);
        user.settle();
        user.stepUntil("sleeps for");
        user.stepUntil("asks the session");
        QCOMPARE(user.box("ShuffleDataset").state().queue->fillText(), "499 of 500");
        const QJsonDocument state = QJsonDocument::fromJson(
            user.outputOf({"trace", recording, "--json", "--step", QString::number(user.step())}));
        QCOMPARE(state["longer"]["ShuffleDataset"].toInt(), 499);
        const QJsonObject queues = state["queues"].toObject();
        QCOMPARE(queues["ShuffleDataset"].toArray().size(), 12);
        QCOMPARE(queues["ShuffleDataset_1"].toArray().size(), 3);
        QCOMPARE(queues["PrefetchDataset"].toArray().size(), 3);
        for (int place = 0; place < 3; ++place) {
            const QJsonArray item = queues["PrefetchDataset"][place].toArray();
            QCOMPARE(printed[2 + place].mid(1).chopped(1).simplified(),
                     QByteArray::number(item[0].toInt()) + " " +
                         QByteArray::number(item[1].toInt()));
        }
    }

    void aFreeRunLeavesOutMostCallsAndStillReplays() {
        WindowDriver user;
        user.openText("import tensorflow as tf\n"
                      "data = tf.data.Dataset.range(10**6).map(lambda n: tf.multiply(n, 10, "
                      "name='scale')).batch(20000)\n"
                      "total = tf.reduce_sum(data.make_one_shot_iterator().get_next())\n"
                      "sess = tf.Session()\n"
                      "print(sess.run(total))\n"
                      "print('halfway')\n"
                      "print(sess.run(total))\n");
        user.workspace().setBreakpoints(
            {{.subject = user.workspace().filePath().toStdString(), .line = 6}});
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "1999900000");
        QVERIFY2(user.step() < 5000, qPrintable(QString::number(user.step())));

        // A breakpoint on the op is hit by the very next element.
        user.workspace().setBreakpoints({{.kind = BreakKind::Op, .subject = "MapDataset/scale"}});
        for (const char* value : {"200000", "200010", "200020"}) {
            user.press(Qt::Key_F5);
            QCOMPARE(user.box("MapDataset/scale").state().value.text(), value);
        }
        user.workspace().setBreakpoints({});
        user.press(Qt::Key_Left);
        const StepNumber step = user.step();
        const RunSource* first = &user.workspace().source();
        user.workspace().branch(user.workspace().launch());
        QTRY_VERIFY_WITH_TIMEOUT(&user.workspace().source() != first, 20'000);
        user.settle();
        QCOMPARE(user.step(), step);
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "1999900000\nhalfway\n5999900000");
    }

    void aGeneratorThatHangsLateShowsItsOp() {
        WindowDriver user;
        user.openText("import threading\nimport tensorflow as tf\n"
                      "def numbers():\n"
                      "    yield from range(1500)\n"
                      "    threading.Event().wait()\n"
                      "data = tf.data.Dataset.from_generator(numbers, tf.int64).batch(2000)\n"
                      "tf.Session().run(data.make_one_shot_iterator().get_next())\n");
        user.press(Qt::Key_F5);
        const Moment& moment = user.workspace().moment();
        QVERIFY(moment.state().diagnosis.has_value());
        const auto& threads = moment.structure().threads;
        const auto data = std::ranges::find(threads, "data-0", &event::ThreadStarted::label);
        QVERIFY(data != threads.end());
        const RunState& run = moment.runOf(data->thread);
        QVERIFY(run.isActive());
        QCOMPARE(std::ranges::count(run.ops, event::OpState::Blocked, &OpStatus::state), 1);
    }

    void aFunctionThatWaitsIsBlockedLikeAnyOp() {
        WindowDriver user;
        user.openText(pulling("range(5)\nq = tf.FIFOQueue(2, tf.int64, [], name='q')\ndata = "
                              "data.map(lambda n: n + q.dequeue(name='take'))"));
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Notice"), "main waits for the next element of a dataset");
        VERIFY_HAS(user.text("Notice"), "MapDataset/take");
        for (const char* value : {"40", "50"}) {
            user.press(Qt::Key_Q);
            user.answer({value});
            user.press(Qt::Key_F5);
        }
        QCOMPARE(user.text("Console"), "40\n51");
    }
};

QTEST_MAIN(TestDatasets)
#include "tst_datasets.moc"
