#include "tests/programs/command.h"

#include <QJsonDocument>
#include <QJsonValue>
#include <QTest>

using namespace flowstep;

namespace {

constexpr auto start =
    "import multiprocessing.pool, os, queue, signal, subprocess, threading, time\n"
    "import concurrent.futures\nimport tensorflow as tf\n"
    "def daemon(work): threading.Thread(target=work, daemon=True).start()\n"
    "q = tf.FIFOQueue(9, tf.int32, [[]])\nput, take = q.enqueue(1), q.dequeue()\n";
constexpr auto dequeue = "print(tf.Session().run(take))\n";
constexpr auto sleeper = "def nap():\n    while True: time.sleep(0.05)\ndaemon(nap)\n";

} // namespace

/// Which waits are proved to be deadlocks, which get a guess, and which get no verdict.
class TestHangs : public QObject {
    Q_OBJECT

    static void addRow(const char* name, const QByteArray& text, const QString& wanted) {
        QTest::newRow(name) << start + text << wanted;
    }

private slots:
    void harmlessThreadsHideNoDeadlock_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("code");
        const QByteArray get = "queue.Queue().get()\n";
        addRow("an idle pool of threads",
               QByteArray("pool = multiprocessing.pool.ThreadPool(2)\n") + dequeue, "no_producer");
        addRow("a pool of processes that has worked",
               "pool = multiprocessing.Pool(2)\npool.map(abs, [1, 2])\n" + get,
               "threads_deadlocked");
        addRow("idle executors",
               QByteArray("pools = [concurrent.futures.ThreadPoolExecutor(2),\n"
                          "         concurrent.futures.ProcessPoolExecutor(2)]\n"
                          "for pool in pools: pool.submit(abs, 1).result()\n") +
                   dequeue,
               "no_producer");
        addRow("tqdm's monitor",
               "class Monitor(threading.Thread):\n    __module__ = 'tqdm._monitor'\n"
               "    def run(self):\n        while True: time.sleep(10)\n"
               "Monitor(daemon=True).start()\n" +
                   get,
               "threads_deadlocked");
        addRow("a Supervisor's services",
               "tf.summary.scalar('s', tf.train.get_or_create_global_step())\n"
               "with tf.train.Supervisor(logdir='run').managed_session() as sess: sess.run(take)\n",
               "no_producer");
        addRow("a child that has ended", "subprocess.Popen(['sleep', '0.3'])\n" + get,
               "threads_deadlocked");
        addRow("a handler, which no run calls",
               QByteArray("signal.signal(signal.SIGUSR1, print)\n") + dequeue, "no_producer");
    }
    void harmlessThreadsHideNoDeadlock() {
        QFETCH(QByteArray, program);
        QFETCH(QString, code);
        const Outcome outcome = Terminal().run(program, {"--patience", "60"});
        QCOMPARE(outcome.status, 3);
        QVERIFY2(outcome.err.startsWith("Deadlock (" + code), qPrintable(outcome.err));
    }

    void aDeadlockLeavesNoWorkerBehind() {
        Terminal terminal;
        // The pipe stays open for as long as a worker lives.
        terminal.wrapper = {"sh", "-c", R"("$@" | timeout 200 cat)", "sh"};
        const Outcome outcome =
            terminal.run(start +
                         QByteArray("pool = concurrent.futures.ProcessPoolExecutor(2)\n"
                                    "pool.submit(abs, 1).result()\n") +
                         dequeue);
        VERIFY_HAS(outcome.err, "Deadlock");
        QCOMPARE(outcome.status, 0);
    }

    void aGuessNamesWhoMightHelp_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("report");
        addRow("a sleeper", QByteArray(sleeper) + dequeue,
               "(no_producer)*main waits in*Thread-1 only sleeps or polls*time.sleep(0.05)*Fix: ");
        addRow("a busy poll",
               "stop = threading.Event()\ndef poll():\n    while not stop.is_set(): pass\n"
               "daemon(poll)\nqueue.Queue().get()\n",
               "(threads_deadlocked)*main waits for something*Thread-1 only sleeps or polls");
        addRow("a monitor that looks at the queue",
               "sess, size = tf.Session(), q.size()\ndef watch():\n    while True:\n"
               "        seen = sess.run(size); time.sleep(0.05)\ndaemon(watch)\nsess.run(take)\n",
               "(no_producer)*Thread-1 only sleeps or polls");
        addRow("a thread that reads a pipe",
               QByteArray("daemon(lambda: os.read(os.pipe()[0], 1))\n") + dequeue,
               "(no_producer)*Thread-1 is in a call to the operating system");
        addRow("a child process",
               QByteArray("subprocess.Popen(['cat'], stdin=os.pipe()[0])\n") + dequeue,
               "(no_producer)*The child process*(cat)");
        addRow("an alarm", QByteArray("signal.alarm(999)\n") + dequeue,
               "(no_producer)*signal timer");
        addRow("a handler", "signal.signal(signal.SIGUSR1, print)\nthreading.Event().wait()\n",
               "(threads_deadlocked)*SIGUSR1");
        addRow("a wait for Ctrl+C",
               "def idle(): threading.Event().wait()\ntry:\n    idle()\nexcept KeyboardInterrupt: "
               "pass\n",
               "(threads_deadlocked)*Ctrl+C");
        addRow("a main thread that polls",
               "t = threading.Thread(target=lambda: tf.Session().run(take))\nt.start()\n"
               "while t.is_alive(): t.join(0.1)\n",
               "(no_producer)*Thread-1 waits in*main only sleeps or polls");
        addRow("a thread that is only a run",
               "t = threading.Thread(target=tf.Session().run, args=[take])\nt.start()\n"
               "while t.is_alive(): t.join(0.1)\n",
               "(no_producer)*Thread-1 waits in");
        addRow("a join of a sleeper", QByteArray(sleeper) + "threading.enumerate()[1].join()\n",
               "(thread_never_ends)*main waits for the end of Thread-1");
        addRow("a join with no stop",
               "coord = tf.train.Coordinator()\ncoord.join([tf.train.LooperThread.loop(coord, 0.1, "
               "int)])\n",
               "(join_without_stop)*Thread-1 only sleeps or polls");
    }
    void aGuessNamesWhoMightHelp() {
        QFETCH(QByteArray, program);
        QFETCH(QString, report);
        const Outcome outcome = Terminal().run(program, {"--patience", "0.5"});
        QCOMPARE(outcome.status, 3);
        qsizetype at = 0;
        for (const QString& part : ("Probably stuck " + report).split('*')) {
            at = outcome.err.indexOf(part, at);
            QVERIFY2(at >= 0, qPrintable(part + "\n" + outcome.err));
        }
    }

    void aProducerAtWorkGetsNoVerdict_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("out");
        const QByteArray busy =
            "def busy():\n    end = time.time() + 2.5\n"
            "    while time.time() < end: total = sum(range(999))\n    return 1\n";
        addRow("a thread that computes",
               busy + "sess = tf.Session()\ndaemon(lambda: busy() and sess.run(put))\n"
                      "print(sess.run(take))\n",
               "1");
        addRow("a thread that enqueues between sleeps",
               "sess, batch = tf.Session(), q.dequeue_many(25)\n"
               "daemon(lambda: [(time.sleep(0.1), sess.run(put)) for _ in range(25)])\n"
               "print(sess.run(batch).sum())\n",
               "25");
        addRow("a py_func that sleeps",
               "print(tf.Session().run(tf.py_func(lambda: time.sleep(2.5) or 1, [], tf.int64)))\n",
               "1");
        addRow("a joined thread that prints",
               "def count():\n    for _ in range(25): time.sleep(0.1); print(end='.')\n"
               "threading.Thread(target=count).start()\n",
               QString(25, '.'));
        addRow("a pool's job", "print(multiprocessing.Pool(1).apply(time.sleep, [2.5]))\n", "None");
        addRow("a rare maybe_batch",
               "n = tf.Variable(0).assign_add(1)\n"
               "batch = tf.train.maybe_batch([n + 0], tf.equal(n % 80000, 0), 2)\n"
               "sess = tf.Session()\nsess.run(tf.global_variables_initializer())\n"
               "tf.train.start_queue_runners(sess)\nprint(sess.run(batch))\n",
               "[ 80000 160000]");
    }
    void aProducerAtWorkGetsNoVerdict() {
        QFETCH(QByteArray, program);
        QFETCH(QString, out);
        const Outcome outcome = Terminal().run(program, {"--patience", "1.5"});
        QVERIFY2(outcome.status == 0 && !outcome.err.contains("stuck"), qPrintable(outcome.err));
        QCOMPARE(outcome.out.trimmed(), out);
    }

    void aLongWaitIsToldOfAndGoesOn() {
        const Outcome guessed = Terminal().run(
            start +
            QByteArray("sess = tf.Session()\ndaemon(lambda: time.sleep(13) or sess.run(put))\n"
                       "print(sess.run(take), time.process_time() < 6)\n"));
        QCOMPARE(guessed.status, 0);
        QCOMPARE(guessed.out, "1 True\n");
        QCOMPARE(guessed.err.count("Probably stuck (no_producer), but still running"), 1);
        VERIFY_HAS(guessed.err, "--patience");

        // No item comes at the very moment of the notice, which is after ten seconds.
        const Outcome noticed = Terminal().run(
            start +
            QByteArray("sess, batch = tf.Session(), q.dequeue_many(8)\n"
                       "daemon(lambda: [(time.sleep(1.5), sess.run(put)) for _ in range(8)])\n"
                       "sess.run(batch)\n"));
        QCOMPARE(noticed.status, 0);
        QVERIFY2(noticed.err.startsWith("Still running: main has waited for 1") &&
                     !noticed.err.contains("stuck"),
                 qPrintable(noticed.err));
        VERIFY_HAS(noticed.err, "Thread-1 is still working");
    }

    void checkReportsAGuessOnceItsPatienceIsOver() {
        const Terminal terminal;
        terminal.write("p.py", start + QByteArray(sleeper) + dequeue);
        const Outcome outcome =
            terminal.flowstep({"check", "--json", "--skip-waits", "--patience", "0.5", "p.py"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(QJsonDocument::fromJson(outcome.out.toUtf8())["findings"][0]["code"],
                 "no_producer");
        VERIFY_HAS(outcome.out, "Probably stuck");
        for (const char* wrong : {"-1", "nan", "soon"})
            QCOMPARE(terminal.flowstep({"check", "--patience", wrong, "p.py"}).status, 2);
    }
};

QTEST_GUILESS_MAIN(TestHangs)
#include "tst_hangs.moc"
