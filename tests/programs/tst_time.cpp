#include "tests/programs/command.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace flowstep;

namespace {

constexpr auto imports = "import multiprocessing, os, queue, signal, subprocess, threading, time\n"
                         "import concurrent.futures\nimport tensorflow as tf\n";
/// A child process presses Ctrl+C.
constexpr auto interruptSoon =
    "subprocess.Popen(f'sleep 0.3; kill -INT {os.getpid()}', shell=True)\n";
constexpr auto endlessLoop = "loop = tf.while_loop(lambda i: i >= 0, lambda i: i * 1, [0])\n";

} // namespace

/// Real time, signals and child processes. The programs in `time` cover more.
class TestTime : public QObject {
    Q_OBJECT

private slots:
    void programsPrint_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("out");
        QTest::addColumn<QStringList>("words");
        const auto row = [](const char* name, const QByteArray& text, const QString& out,
                            const QStringList& words = {}) {
            QTest::newRow(name) << imports + text << out + '\n' << words;
        };
        row("all clocks agree",
            "import datetime\n"
            "real = lambda: time.clock_gettime(time.CLOCK_MONOTONIC)\n"
            "def agrees(clock):\n"
            "    a, start, b = real(), clock(), real()\n"
            "    time.sleep(0.02); sum(range(100000))\n"
            "    c, end, d = real(), clock(), real()\n"
            "    return 0.02 <= c - b <= end - start + 1e-4 <= d - a + 2e-4\n"
            "print(*map(agrees, [time.time, time.monotonic, time.perf_counter,\n"
            "    lambda: time.time_ns() / 1e9, lambda: datetime.datetime.now().timestamp()]))",
            "True True True True True");
        row("no timeout is early",
            "def lasts(wait):\n"
            "    start = time.clock_gettime(time.CLOCK_MONOTONIC)\n"
            "    try: wait(0.03)\n"
            "    except (queue.Empty, tf.errors.DeadlineExceededError): pass\n"
            "    return time.clock_gettime(time.CLOCK_MONOTONIC) - start >= 0.03\n"
            "def spin():\n    while True: pass\n"
            "take, sess = tf.FIFOQueue(1, tf.int32).dequeue(), tf.Session()\n"
            "waits = [time.sleep, threading.Event().wait, tf.train.Coordinator().wait_for_stop,\n"
            "    lambda s: queue.Queue().get(timeout=s),\n"
            "    lambda s: sess.run(take, options=tf.RunOptions(timeout_in_ms=30))]\n"
            "print(all(map(lasts, waits)))\n"
            "threading.Thread(target=spin, daemon=True).start()\n"
            "print(all(map(lasts, waits)))",
            "True\nTrue");
        row("a timer ends a loop that Flowstep does not trace",
            "stop = []\nthreading.Timer(0.01, stop.append, [1]).start()\n"
            "exec('while not stop: pass')\nprint(stop)",
            "[1]");
        row("skipped waits count on the clocks",
            "start = time.time(), time.monotonic()\ntime.sleep(1e6)\n"
            "print(round(time.time() - start[0], -3), round(time.monotonic() - start[1], -3))",
            "1000000.0 1000000.0", {"--skip-waits"});
        row("no wait is skipped beside a child",
            "child = subprocess.Popen(['sleep', '0.3'])\ntime.sleep(1e6)\nprint(child.poll())", "0",
            {"--skip-waits"});
        row("an alarm rings within a skipped wait",
            "signal.signal(signal.SIGALRM, lambda *_: print(round(time.time() - start, -3)))\n"
            "start = time.time()\nsignal.alarm(5000)\ntime.sleep(9000)",
            "5000.0", {"--skip-waits"});
        row("a lesson skips its waits",
            "# %% [markdown] seed=3\n# # A\n# %%\ntime.sleep(1e6)\nprint(1)", "1");
        row("a handler may raise out of a wait for a lock",
            "def ring(*_): raise TimeoutError\n"
            "signal.signal(signal.SIGALRM, ring)\nlock = threading.Lock()\nlock.acquire()\n"
            "signal.setitimer(signal.ITIMER_REAL, 0.2)\n"
            "try: lock.acquire()\n"
            "except TimeoutError: lock.release()\nprint(lock.locked())",
            "False");
        row("Ctrl+C can be caught again and again",
            QByteArray(endlessLoop) +
                "sess = tf.Session()\nfor n in range(4):\n    try:\n        " + interruptSoon +
                "        sess.run(loop)\n    except KeyboardInterrupt: print(n)",
            "0\n1\n2\n3");
        row("asyncio beside threads",
            "import asyncio\nsess, two = tf.Session(), tf.constant(2)\n"
            "async def main():\n"
            "    jobs = [asyncio.to_thread(sess.run, two) for _ in range(3)]\n"
            "    print(await asyncio.gather(*jobs, asyncio.sleep(0.01, 7)))\n"
            "    try: await asyncio.wait_for(asyncio.Event().wait(), 0.02)\n"
            "    except asyncio.TimeoutError: print('timeout')\n"
            "asyncio.run(main())",
            "[2, 2, 2, 7]\ntimeout");
        for (const char* method : {"fork", "spawn", "forkserver"})
            row(method,
                "def work(n):\n    with tf.Session() as sess: return sess.run(tf.constant(n) * 2)\n"
                "if __name__ == '__main__':\n"
                "    context = multiprocessing.get_context('" +
                    QByteArray(method) +
                    "')\n"
                    "    with context.Pool(2) as pool:\n"
                    "        print(pool.map(work, [1, 2, 3]), pool.apply(time.sleep, [0.01]))\n"
                    "    with concurrent.futures.ProcessPoolExecutor(2, context) as pool:\n"
                    "        print(list(pool.map(work, [4, 5])))",
                "[2, 4, 6] None\n[8, 10]");
        row("a thread forks beside others, after large ops",
            "x = tf.reduce_sum(tf.exp(tf.zeros([1 << 20])))\ntf.Session().run(x)\n"
            "threading.Thread(target=time.sleep, args=[1e4], daemon=True).start()\n"
            "def fork():\n"
            "    child = multiprocessing.Process(target=lambda: print(int(tf.Session().run(x))))\n"
            "    child.start(); child.join(); print(child.exitcode)\n"
            "threading.Thread(target=fork).start()",
            "1048576\n0");
        row("a pool whose own threads spin",
            "pool = multiprocessing.Pool(2)\nprint(sum(pool.imap(abs, range(2000))))\n"
            "pool.close(); pool.join()",
            "1999000");
        row("forked children draw different numbers",
            "x, results = tf.random_uniform([]), multiprocessing.SimpleQueue()\n"
            "for _ in range(3):\n"
            "    multiprocessing.Process(target=lambda: results.put(tf.Session().run(x))).start()\n"
            "print(len({results.get() for _ in range(3)}))",
            "3");
        row("what threading tells of threads",
            "go = threading.Event()\n"
            "def work():\n"
            "    go.wait(); print(threading.current_thread() is t, t.ident == "
            "threading.get_ident())\n"
            "    threading.main_thread().join(); print(threading.main_thread().is_alive())\n"
            "t = threading.Thread(target=work, name='w')\nprint(t, t.is_alive())\nt.start()\n"
            "print([each.name for each in threading.enumerate()], threading.active_count())\n"
            "for misuse in t.start, lambda: t.setDaemon(True), threading.current_thread().join:\n"
            "    try: misuse()\n"
            "    except RuntimeError: print('refused')\n"
            "go.set()",
            "<Thread(w, initial)> False\n['MainThread', 'w'] 2\nrefused\nrefused\nrefused\n"
            "True True\nFalse");
        row("monitored hooks work on their timers",
            "import glob\nstep = tf.train.get_or_create_global_step()\n"
            "train = step.assign_add(1)\ntf.summary.scalar('s', step)\n"
            "with tf.train.MonitoredTrainingSession(checkpoint_dir='run', "
            "save_checkpoint_secs=0.1,\n"
            "                                       save_summaries_secs=0.1) as sess:\n"
            "    for _ in range(4): sess.run(train); time.sleep(0.11)\n"
            "    print(tf.train.load_variable('run', 'global_step'))\n"
            "print(sum(value.tag == 's' for path in glob.glob('run/events*')\n"
            "    for event in tf.train.summary_iterator(path) for value in event.summary.value))",
            "4\n4");
    }
    void programsPrint() {
        QFETCH(QByteArray, program);
        QFETCH(QStringList, words);
        const Outcome outcome = Terminal().run(program, words);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QTEST(outcome.out, "out");
    }

    void ctrlCInterrupts_data() {
        QTest::addColumn<QByteArray>("preparation");
        QTest::addColumn<QByteArray>("wait");
        const auto row = [](const char* name, const QByteArray& first, const QByteArray& wait) {
            QTest::newRow(name) << first << wait;
        };
        const QByteArray worker = QByteArray(endlessLoop) +
                                  "t = threading.Thread(target=tf.Session().run, args=[loop])\n"
                                  "t.start()\n";
        row("an endless while_loop", endlessLoop, "tf.Session().run(loop)");
        row("a sleep", "", "time.sleep(1e4)");
        row("an event", "", "threading.Event().wait()");
        row("a dequeue", "take = tf.FIFOQueue(1, tf.int32).dequeue()\n", "tf.Session().run(take)");
        row("a join", worker, "t.join()");
        row("a coordinator's join", worker, "tf.train.Coordinator().join([t])");
        row("the wait for threads at the end", worker, "");
        row("a py_func", "op = tf.py_func(lambda: time.sleep(1e4), [], [])\n",
            "tf.Session().run(op)");
        row("a dataset's function",
            "def items():\n    while True: pass\n    yield 1\n"
            "item = tf.data.Dataset.from_generator(items, tf.int32).make_one_shot_iterator()"
            ".get_next()\n",
            "tf.Session().run(item)");
    }
    void ctrlCInterrupts() {
        QFETCH(QByteArray, preparation);
        QFETCH(QByteArray, wait);
        const Outcome outcome = Terminal().run(imports + preparation + interruptSoon + wait);
        QVERIFY2(outcome.status == 130, qPrintable(outcome.err));
        QCOMPARE(outcome.err.count("KeyboardInterrupt"), 1);
    }

    void anInterruptedCheckGivesItsReport() {
        const Terminal terminal;
        terminal.write("p.py", imports + QByteArray(endlessLoop) +
                                   "with tf.control_dependencies([loop]):\n    same = loop\n" +
                                   interruptSoon + "tf.Session().run(same)");
        const Outcome outcome = terminal.flowstep({"check", "--json", "p.py"});
        const QJsonObject report = QJsonDocument::fromJson(outcome.out.toUtf8()).object();
        QCOMPARE(outcome.status, 1);
        QCOMPARE(report["error"], "KeyboardInterrupt");
        QCOMPARE(report["findings"][0]["code"], "empty_control_block");
    }

    void aSmallProgramRepeatsUnderItsSeed() {
        const QByteArray program =
            imports + QByteArray("def work(name, pause):\n"
                                 "    for _ in range(4):\n"
                                 "        time.sleep(pause)\n"
                                 "        for _ in range(3): print(name, end='')\n"
                                 "pool = concurrent.futures.ThreadPoolExecutor(4)\n"
                                 "list(pool.map(work, 'abcd', [0.01, 0.01, 0.02, 0.005]))\n"
                                 "jobs = [pool.submit(int, n) for n in range(8)]\n"
                                 "print([job.result() for job in "
                                 "concurrent.futures.as_completed(jobs)])\n");
        QSet<QString> outputs;
        for (const char* seed : {"0", "1", "2"}) {
            const QString first = Terminal().run(program, {"--seed", seed}).out;
            QCOMPARE(first.count('a'), 12);
            QCOMPARE(Terminal().run(program, {"--seed", seed}).out, first);
            QCOMPARE(Terminal().run(program, {"--seed", seed, "--skip-waits"}).out, first);
            outputs << first;
        }
        QCOMPARE(outputs.size(), 3);
    }
};

QTEST_GUILESS_MAIN(TestTime)
#include "tst_time.moc"
