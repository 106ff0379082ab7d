#include "tests/programs/command.h"

#include <QTest>

using namespace flowstep;

namespace {

const QByteArray terabyteGraph = R"(node { name: "c" op: "Const"
  attr { key: "dtype" value { type: DT_INT8 } }
  attr { key: "value" value { tensor { dtype: DT_INT8 int_val: 1
                                       tensor_shape { dim { size: 1099511627776 } } } } } })";

} // namespace

/// What is too large is refused, with the limit.
class TestLimits : public QObject {
    Q_OBJECT

private slots:
    void aProgramIsTold_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const QByteArray& text, const char* words) {
            QTest::newRow(name) << "import tensorflow as tf\nsess = tf.Session()\n" + text << words;
        };
        row("tensor", "sess.run(tf.zeros([1 << 20, 1 << 20]))", "8 GiB");
        row("queue",
            "q = tf.FIFOQueue(1000, tf.int8)\nv = tf.zeros([1 << 26], tf.int8)\n"
            "sess.run([q.enqueue(v) for _ in range(300)])",
            "16 GiB");
        row("threads",
            "import threading, time\nfor _ in range(5000):\n"
            "    threading.Thread(target=time.sleep, args=[99], daemon=True).start()",
            "4096");
#ifndef __SANITIZE_ADDRESS__ // Its shadow memory alone is past any limit on the address space.
        row("threads beyond the system's memory",
            "import resource, threading, time\n"
            "resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))\nfor _ in range(4000):\n"
            "    threading.Thread(target=time.sleep, args=[99], daemon=True).start()",
            "no room for another thread");
#endif
    }
    void aProgramIsTold() {
        QFETCH(QByteArray, program);
        QFETCH(QString, words);
        const Outcome outcome = Terminal().run(program);
        QVERIFY2(outcome.status == 1, qPrintable(outcome.err));
        VERIFY_HAS(outcome.err, words);
    }

    void aGraphFileIsRefused_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("words");
        const QByteArray node = "\x0a\x09\x0a\x01n\x12\x04NoOp";
        QTest::newRow("nodes") << node.repeated(2'100'000) << "2000000";
        QTest::newRow("nesting") << "node { name: 'n' op: 'NoOp' " +
                                        QByteArray("attr { key: 'f' value { func { ").repeated(9999)
                                 << "100";
    }
    void aGraphFileIsRefused() {
        QFETCH(QByteArray, file);
        QFETCH(QString, words);
        const Terminal terminal;
        const Outcome outcome = terminal.flowstep({"info", terminal.write("g", file), "--json"});
        QCOMPARE(outcome.status, 2);
        VERIFY_HAS(outcome.err, words);
    }

    void aTerabyteConstantIsDrawnButNotMade() {
        const Terminal terminal;
        terminal.write("g.pbtxt", terabyteGraph);
        const QString picture = terminal.write("g.dot", "");
        QCOMPARE(terminal.flowstep({"export", "g.pbtxt", "-o", picture}).status, 0);
        VERIFY_HAS(QString(contentsOf(picture)), "1099511627776");
        VERIFY_HAS(terminal.flowstep({"run", "g.pbtxt", "--fetch", "c", "--out", "o"}).err,
                   "8 GiB");
    }
};

QTEST_GUILESS_MAIN(TestLimits)
#include "tst_limits.moc"
