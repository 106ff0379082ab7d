#include "tests/programs/command.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>
#include <QTest>

using namespace flowstep;

namespace {

QJsonObject explore(const Terminal& terminal, const QString& path, const QStringList& words = {}) {
    return QJsonDocument::fromJson(
               terminal.flowstep(QStringList{"explore", "--json", path} + words).out.toUtf8())
        .object();
}

QStringList valuesOf(const QJsonObject& report, const char* key = "stdout") {
    QStringList values;
    for (const auto& outcome : report["outcomes"].toArray())
        values << outcome.toObject()[key].toVariant().toString().simplified();
    values.sort();
    return values;
}

constexpr auto inTwoThreads =
    "threads = [threading.Thread(target=work, args=(n,)) for n in (1, 2)]\n"
    "for t in threads: t.start()\n"
    "for t in threads: t.join()\n";

/// A few threads, whose lines share names, attributes, items and locks. It repeats its race as
/// often as its argument says, with one line of output each time.
QByteArray randomProgram(int seed) {
    QRandomGenerator random(seed);
    const auto pick = [&](const QByteArrayList& texts) {
        return texts[random.bounded(texts.size())];
    };
    const QByteArrayList all{"n",        "box.a",   "Box.b",  "table['k']",   "items[0]",
                             "array[1]", "view[0]", "closed", "deep['d'][0]", "alias[0]"};
    const QByteArrayList places{pick(all), pick(all)};
    const auto statement = [&]() -> QByteArray {
        const QByteArray place = pick(places);
        const QByteArray value = QByteArray::number(random.bounded(2, 9));
        return pick({"x = " + place + "\n        " + place + " = x + " + value,
                     place + " += " + value, place + " = twice(" + pick(places) + ")",
                     "if " + place + " > 1:\n            " + pick(places) + " = " + value,
                     "with lock:\n            x = " + place + "\n            " + place + " = x * 3",
                     "seen.append(int(" + place + "))",
                     "seen.append(sum(x for x in items) + len(seen) + int(array.sum()))",
                     "for x in " + pick({"items", "box"}) + ":\n            print(x, end=' ')",
                     "print(deep, box.a, end=' ')", "inbox.put(int(" + place + "))",
                     "operator.setitem(items, 0, " + value + ")", "flag.set()",
                     "seen.append(flag.is_set() + lock.locked())"});
    };
    QByteArray text =
        "import operator, queue, sys, threading\nimport numpy as np\n"
        "class Box:\n    def __iter__(self): return iter(self.items)\n"
        "def twice(x):\n    return 2 * x\n"
        "def race():\n    global n\n"
        "    n = closed = Box.b = 1\n    box = Box()\n    box.a = 1\n"
        "    table, deep, array = {'k': 1}, {'d': [1]}, np.ones(2, int)\n"
        "    items = alias = box.items = [1, 1]\n    view, seen = array[1:], []\n"
        "    lock, flag, inbox = threading.Lock(), threading.Event(), queue.Queue()\n";
    const int threadCount = random.bounded(4) == 0 ? 3 : 2;
    for (int thread = 0; thread < threadCount; ++thread) {
        text += "    def work" + QByteArray::number(thread) +
                "():\n        global n\n        nonlocal closed\n";
        for (int line = threadCount; line < 4; ++line)
            text += "        " + statement() + '\n';
    }
    return text + "    threads = [threading.Thread(target=work) for work in (work0, work1" +
           (threadCount == 3 ? ", work2" : "") +
           ")]\n    for t in threads: t.start()\n    for t in threads: t.join()\n"
           "    print(n, closed, box.a, Box.b, table, deep, array, items, seen, "
           "list(inbox.queue))\n"
           "for _ in range(int(sys.argv[1])): race()\n";
}

} // namespace

class TestExplore : public QObject {
    Q_OBJECT

    QJsonObject exploreText(const QByteArray& text, const QStringList& words = {}) {
        return explore(m_terminal,
                       m_terminal.write(
                           "program.py",
                           "import os, shutil, threading, time\nimport tensorflow as tf\n" + text),
                       words);
    }

    Terminal m_terminal;

private slots:
    void race_data() {
        QTest::addColumn<QString>("stem");
        const auto files =
            QDir(SOURCE_FOLDER "/tests/programs/conformance/races").entryInfoList({"*.py"});
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files)
            QTest::newRow(qPrintable(file.baseName())) << file.filePath().chopped(3);
    }
    void race() {
        QFETCH(QString, stem);
        QStringList possible;
        for (const auto& output :
             QJsonDocument::fromJson(contentsOf(stem + ".outcomes.json"))["possible"].toArray())
            possible << output.toString().simplified();
        possible.sort();
        // The usual budget would make this a test of the machine's speed.
        const QJsonObject report = explore(m_terminal, stem + ".py", {"--time-budget", "3600"});
        QCOMPARE(report["complete"], true);
        QCOMPARE(valuesOf(report), possible);
        QVERIFY(report["schedules"].toInt() < 200);
        for (const auto& entry : report["outcomes"].toArray()) {
            const QJsonObject outcome = entry.toObject();
            QCOMPARE(
                m_terminal
                    .flowstep({"run", stem + ".py", "--schedule", outcome["schedule"].toString()})
                    .out,
                outcome["stdout"].toString());
        }
    }

    void whateverRunPrintsACompleteSearchLists() {
        const int programs = std::max(qEnvironmentVariableIntValue("PROGRAMS"), 12);
        int racy = 0;
        for (int seed = 0; seed < programs; ++seed) {
            const QByteArray program = randomProgram(seed);
            const QJsonObject report = explore(m_terminal, m_terminal.write("program.py", program),
                                               {"--time-budget", "3600", "--", "1"});
            QVERIFY2(report["complete"].toBool(), program);
            const QStringList listed = valuesOf(report);
            QSet<QString> printed;
            for (const char* preset : {"fair", "even", "producers-first"}) {
                const Outcome run = m_terminal.run(
                    program, {"--seed", QString::number(seed), "--schedule-preset", preset, "150"});
                QVERIFY2(run.status == 0, qPrintable(run.err));
                for (const QString& line : run.out.split('\n', Qt::SkipEmptyParts))
                    printed << line.simplified();
            }
            for (const QString& line : printed)
                QVERIFY2(listed.contains(line), qPrintable(line + " is missing for\n" + program));
            const QJsonObject last = report["outcomes"].toArray().last().toObject();
            QCOMPARE(m_terminal.run(program, {"--schedule", last["schedule"].toString(), "1"}).out,
                     last["stdout"].toString());
            racy += int{printed.size() > 1};
        }
        QVERIFY(racy > programs / 2);
    }

    void anOutcomeSaysWhatDiffersAndWhy() {
        const QJsonObject report = exploreText(
            QByteArray("n = 0\ndef work(_):\n    global n\n    seen = n\n    n = seen + 1\n") +
            inTwoThreads + "print(n)\n");
        QCOMPARE(valuesOf(report), QStringList({"1", "2"}));
        QCOMPARE(report["complete"], true);
        QCOMPARE(report["outcomes"][1]["explanation"].toString(),
                 "It prints “1” where outcome 1 prints “2”. Here Thread-2 (program.py:6) reads n "
                 "before Thread-1 (program.py:7) changes it.");
    }

    void droppingAnObjectIsARaceToo_data() {
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<QByteArray>("look");
        QTest::newRow("a weak reference")
            << QByteArray("import weakref\nx = {1}\nref = weakref.ref(x)\n")
            << QByteArray("ref() is None");
        QTest::newRow("a file") << QByteArray("x = open('f', 'w')\nx.write('a')\n")
                                << QByteArray("os.path.getsize('f') > 0");
    }
    void droppingAnObjectIsARaceToo() {
        QFETCH(QByteArray, start);
        QFETCH(QByteArray, look);
        const QJsonObject report = exploreText(
            start + "def work(n):\n    global x\n    if n == 1: x = None\n    else: print(" + look +
            ")\n" + inTwoThreads);
        QCOMPARE(valuesOf(report), QStringList({"False", "True"}));
    }

    void linesThatShareNothingCostFewSchedules() {
        const QJsonObject report = exploreText(
            QByteArray("results = {}\ndef work(n):\n    own = []\n    for i in range(50):\n"
                       "        own.append(i * n)\n    results[n] = sum(own)\n") +
            inTwoThreads + "print(results[1], results[2])\n");
        QCOMPARE(valuesOf(report), QStringList("1225 2450"));
        QCOMPARE(report["complete"], true);
        QVERIFY(report["schedules"].toInt() < 10);
    }

    void aSearchSaysWhyItIsNotComplete_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const QByteArray& text, const QString& reason) {
            QTest::newRow(name) << "import random, subprocess, numpy as np\n" + text << reason;
        };
        row("random", "print(random.random() < 0.5)", "random numbers");
        row("NumPy, before its seed", "print(np.random.rand()); np.random.seed(1)",
            "random numbers");
        row("a random op", "print(tf.Session().run(tf.random_uniform([])))", "random numbers");
        row("seeded numbers",
            "random.seed(1); np.random.seed(1); tf.set_random_seed(1)\n"
            "print(random.random(), np.random.rand(), tf.Session().run(tf.random_uniform([])))",
            "");
        row("the clock", "print(time.time())", "reads the clock");
        row("a child", "child = subprocess.Popen(['sleep', '0.2'])\ntime.sleep(1)",
            "child process");
        row("long work",
            "threading.Timer(0.001, print).start()\n"
            "end = time.process_time() + 0.2\nwhile time.process_time() < end: sum(range(99999))",
            "A sleep or a timeout ended");
        row("a guess",
            "def nap():\n    while True: time.sleep(1)\n"
            "threading.Thread(target=nap, daemon=True).start()\nthreading.Event().wait()",
            "probably stuck");
    }
    void aSearchSaysWhyItIsNotComplete() {
        QFETCH(QByteArray, program);
        QFETCH(QString, reason);
        const QJsonObject report = exploreText(program, {"--time-budget", "8"});
        QCOMPARE(report["complete"], reason.isEmpty());
        VERIFY_HAS(report["reasons"].toVariant().toStringList().join(' '), reason);
        QVERIFY(!valuesOf(report).isEmpty());
    }

    void pureOpsCostNoSchedules() {
        const QJsonObject report =
            exploreText("v = tf.Variable(1)\n"
                        "pure = [tf.constant(n) + 1 for n in range(1000)]\n"
                        "sess = tf.Session()\nsess.run(v.initializer)\n"
                        "print(sess.run([v + 0, v.assign(5).op, pure])[0])\n");
        QCOMPARE(valuesOf(report), QStringList({"1", "5"}));
        QCOMPARE(report["schedules"], 2);
        QCOMPARE(report["complete"], true);
    }

    void deadlocksAndErrorsAreOutcomes() {
        const QJsonObject report =
            exploreText(QByteArray("locks = [threading.Lock(), threading.Lock()]\norder = []\n"
                                   "def work(n):\n"
                                   "    with locks[n - 1], locks[2 - n]: order.append(n)\n") +
                        inTwoThreads + "assert order == [1, 2]\n");
        QCOMPARE(valuesOf(report, "status"), QStringList({"0", "1", "3"}));
        for (const auto& entry : report["outcomes"].toArray())
            QCOMPARE(m_terminal
                         .flowstep({"run", "program.py", "--schedule",
                                    entry.toObject()["schedule"].toString()})
                         .status,
                     entry.toObject()["status"].toInt());
    }

    void timersFireOnlyWhenNobodyCanMove() {
        const QJsonObject report = exploreText(
            QByteArray("def work(n):\n    time.sleep(n / 1000)\n    print(n)\n") + inTwoThreads);
        QCOMPARE(valuesOf(report), QStringList("1 2"));
        QCOMPARE(report["complete"], true);
    }

    void anEndlessSpaceIsSampledAndNotClaimed() {
        const QJsonObject report =
            exploreText("n = tf.Variable(0)\nq = tf.FIFOQueue(1, tf.int32)\n"
                        "runner = tf.train.QueueRunner(q, [n.assign_add(1), q.enqueue(n + 0)])\n"
                        "sess = tf.Session()\nsess.run(n.initializer)\n"
                        "runner.create_threads(sess, daemon=True, start=True)\n"
                        "print(sess.run(q.dequeue()))\n",
                        {"--time-budget", "10"});
        QCOMPARE(report["complete"], false);
        QVERIFY(valuesOf(report).size() > 1);
    }

    void filesReachNeitherTheNextScheduleNorTheFolder() {
        const QDir folder = QFileInfo(m_terminal.write("notes.txt", "a")).dir();
        m_terminal.write("old/data.txt", "kept");
        const QJsonObject report = exploreText(
            QByteArray("def work(n):\n    with open('notes.txt', 'a') as f: f.write(str(n))\n") +
            inTwoThreads +
            "v = tf.Variable(3)\nsess = tf.Session()\nsess.run(v.initializer)\n"
            "print(os.path.exists('out'), open('old/data.txt').read())\n"
            "os.makedirs('out')\nshutil.rmtree('old')\nos.system('echo x > shell.txt')\n"
            "saver = tf.train.Saver()\nsaver.save(sess, 'out/model')\n"
            "saver.restore(sess, tf.train.latest_checkpoint('out'))\n"
            "tf.summary.FileWriter('logs', sess.graph).close()\n"
            "print(open('notes.txt').read(), sorted(os.listdir('.')))\n");
        const QString files = " ['logs', 'notes.txt', 'out', 'program.py', 'shell.txt']";
        QCOMPARE(valuesOf(report),
                 QStringList({"False kept a12" + files, "False kept a21" + files}));
        QCOMPARE(folder.entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList({"notes.txt", "old", "program.py"}));
        QCOMPARE(contentsOf(folder.filePath("notes.txt")), "a");
        QCOMPARE(contentsOf(folder.filePath("old/data.txt")), "kept");
    }

    void noChildReachesTheUsersFiles_data() {
        QTest::addColumn<QStringList>("wrapper");
        QTest::addColumn<bool>("hasOverlay");
        QTest::newRow("as it is") << QStringList() << true;
        // Each is a new user namespace, so the test needs no privileges.
        QTest::newRow("as an ordinary user")
            << QStringList{"unshare", "--map-user=1234", "--map-group=1234"} << true;
        QTest::newRow("where no namespace can be made")
            << QStringList{"unshare",
                           "--map-root-user",
                           "sh",
                           "-c",
                           R"(echo 0 > /proc/sys/user/max_mnt_namespaces && exec "$@")",
                           "sh"}
            << false;
    }
    void noChildReachesTheUsersFiles() {
        QFETCH(QStringList, wrapper);
        QFETCH(bool, hasOverlay);
        Terminal terminal;
        terminal.wrapper = wrapper;
        const QDir folder = QFileInfo(terminal.write("keep.txt", "kept")).dir();
        terminal.write("data/cats/a.txt", "");
        const QString child = terminal.write(
            "child.py", "import os, pathlib, shutil, subprocess\n"
                        "subprocess.call('echo x > log.txt; rm keep.txt', shell=True, env={})\n"
                        "open('data/log', 'w').close()\nshutil.copytree('data', 'copy')\n"
                        "shutil.rmtree('data'); os.mkdir('data')\n"
                        "print(*sorted(map(str, pathlib.Path().rglob('*.txt'))), "
                        "os.path.islink('copy/cats'))\n");
        const QString writer = terminal.write("writer.py", "open('keep.txt', 'w')");
        const QJsonObject report = explore(terminal, child);
        QCOMPARE(report["complete"], hasOverlay);
        QCOMPARE(explore(terminal, writer)["complete"], hasOverlay);
        if (hasOverlay)
            QCOMPARE(valuesOf(report), QStringList("copy/cats/a.txt log.txt False"));
        else
            VERIFY_HAS(report["reasons"][0].toString(), "starts a child process");
        QCOMPARE(valuesOf(explore(terminal,
                                  terminal.write("reader.py", "print(open('keep.txt').read())"))),
                 QStringList("kept"));
        QCOMPARE(folder.entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList({"child.py", "data", "keep.txt", "reader.py", "writer.py"}));
        QVERIFY(folder.exists("data/cats/a.txt"));
    }

    void badUsageIsRefused() {
        QCOMPARE(m_terminal.flowstep({"explore", "missing.py"}).status, 2);
        const Outcome outcome = m_terminal.run("", {"--schedule", "3:x"});
        QCOMPARE(outcome.status, 2);
        VERIFY_HAS(outcome.err, "3:x");
    }
};

QTEST_GUILESS_MAIN(TestExplore)
#include "tst_explore.moc"
