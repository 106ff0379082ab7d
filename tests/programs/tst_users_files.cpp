#include "tests/programs/command.h"

#include <QRegularExpression>
#include <QTest>

using namespace flowstep;

namespace {

/// A folder with a small model in each form that a command takes.
class Project : public Terminal {
public:
    Project() {
        write("model.py",
              "import numpy as np, tensorflow as tf\n"
              "x = tf.placeholder(tf.float32, name='x')\n"
              "tf.multiply(x, tf.Variable(2.), name='y')\n"
              "tf.decode_raw(tf.read_file('out/0.npy'), tf.uint8, name='raw')\n"
              "tf.group(tf.print('text', output_stream=__import__('sys').stdout), name='say')\n");
        run("exec(open('model.py').read())\n"
            "import os\nos.mkdir('out')\nnp.save('out/0.npy', 3.)\n"
            "sess = tf.Session()\nsess.run(tf.global_variables_initializer())\n"
            "tf.train.Saver().save(sess, 'saved/model')\n"
            "tf.train.write_graph(sess.graph, 'saved', 'graph.pbtxt')");
    }

    /// In the line, `flowstep` is the command under test. Descriptor 9 is a pipe that nobody reads.
    Outcome shell(const QString& line) const {
        write("shell.py", "import os, subprocess, sys\n"
                          "os.environ['PATH'] = os.path.dirname(os.readlink('/proc/self/exe')) + "
                          "':/usr/bin:/bin'\n"
                          "read, write = os.pipe()\nos.close(read)\nos.dup2(write, 9)\n"
                          "sys.exit(subprocess.call(sys.argv[1], shell=True, pass_fds=[9]))");
        return flowstep({"run", "shell.py", "--", line});
    }

    QByteArray read(const QString& name) const { return contentsOf(folder + '/' + name); }

    const QString folder = QFileInfo(write("empty", {})).canonicalPath();
};

} // namespace

/// What the commands do to the user's files, and what they give away.
class TestUsersFiles : public QObject {
    Q_OBJECT

private slots:
    void noInputIsWrittenOver_data() {
        QTest::addColumn<QString>("setUp");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("input");
        const auto row = [](const char* setUp, const char* command, const char* input) {
            QTest::addRow("%s; %s", setUp, command) << setUp << command << input;
        };
        const char* graph = "saved/graph.pbtxt";
        const char* data = "saved/model.data-00000-of-00001";
        row("", "export saved/graph.pbtxt -o out/../saved/graph.pbtxt", graph);
        row("ln saved/graph.pbtxt g.pbtxt", "export g.pbtxt -o saved/graph.pbtxt", graph);
        row("ln -s saved/graph.pbtxt g.svg", "export saved/graph.pbtxt -o g.svg", graph);
        row("", "export saved -o saved/graph.pbtxt", graph);
        row("ln -s saved/model.data* g.png", "export saved/model.index -o g.png", data);
        row("", "export model.py -o model.py", "model.py");
        row("echo import model > p.py; flowstep run p.py", "export p.py -o model.py", "model.py");
        row("echo cat > cat.png; echo \"import model; open('cat.png').read()\" > p.py",
            "export p.py -o cat.png", "cat.png");
        row("flowstep run model.py --record r.html", "export r.html -o r.html", "r.html");
        row("", "run saved --feed x=out/0.npy --fetch y --out ./out", "out/0.npy");
        row("", "run saved --fetch raw --out out", "out/0.npy");
        row("", "run --record model.py program.py", "model.py");
        row("ln -s model.py r.flowtrace", "run program.py --record r.flowtrace", "model.py");
        row("echo notes > r.flowtrace", "run model.py --record r.flowtrace", "r.flowtrace");
        row("flowstep run model.py --record r", "run model.py --record r --log=r", "r");
    }
    void noInputIsWrittenOver() {
        QFETCH(QString, setUp);
        QFETCH(QString, command);
        QFETCH(QString, input);
        const Project project;
        QCOMPARE(project.shell(setUp).status, 0);
        const QByteArray before = project.read(input);
        QVERIFY(!before.isEmpty());
        const Outcome outcome = project.flowstep(command.split(' '));
        QVERIFY2(outcome.status != 0 &&
                     outcome.err.contains(QRegularExpression("written over|replace")),
                 qPrintable(outcome.err));
        QCOMPARE(project.read(input), before);
    }

    void earlierOutputIsReplaced() {
        const Project project;
        for (const QString command :
             {"run model.py --record empty", "export model.py -o g.pbtxt",
              "export saved -o saved/g.svg", "run saved --feed x=1 --fetch y --out saved/results"})
            for (int round = 0; round < 2; ++round)
                QCOMPARE(project.flowstep(command.split(' ')).err, "");
    }

    void aGraphWritesOnlyIfAllowed_data() {
        QTest::addColumn<QByteArray>("lines");
        QTest::addColumn<QString>("made");
        const auto row = [](const char* name, const QByteArray& lines, const char* made = "note") {
            QTest::newRow(name) << lines << made;
        };
        row("fetched", "result = written()");
        row("saving",
            "tf.Variable(1)\nresult = tf.train.Saver().saver_def.save_tensor_name\n"
            "result = tf.get_default_graph().get_tensor_by_name(result)",
            "model.index");
        row("initializer", "result = tf.Variable(written())");
        row("runner",
            "queue = tf.FIFOQueue(1, tf.int32)\nresult = queue.dequeue()\n"
            "tf.train.add_queue_runner(tf.train.QueueRunner(queue, [queue.enqueue(written())]))");
        row("dataset", "numbers = tf.data.Dataset.range(1).map(lambda n: written())\n"
                       "result = numbers.make_one_shot_iterator().get_next()");
    }
    void aGraphWritesOnlyIfAllowed() {
        QFETCH(QByteArray, lines);
        QFETCH(QString, made);
        const Project project;
        const Outcome built = project.run(
            "import tensorflow as tf\n"
            "def written():\n"
            "    with tf.control_dependencies([tf.write_file('note', 'text')]):\n"
            "        return tf.constant(1)\n" +
            lines + "\ntf.identity(result, 'result')\ntf.train.export_meta_graph('g.meta')");
        QVERIFY2(built.status == 0, qPrintable(built.err));
        const QStringList words{"run",   "g.meta", "--fetch",        "result",
                                "--out", "out",    "--start-runners"};
        const Outcome refused = project.flowstep(words);
        QCOMPARE(refused.status, 2);
        VERIFY_HAS(refused.err, "--allow-writes");
        QCOMPARE(project.read(made), "");
        QCOMPARE(project.flowstep(words + QStringList("--allow-writes")).status, 0);
        QVERIFY(!project.read(made).isEmpty());
    }

    void aDatasetBesideASaverNeedsNoPermission() {
        const Project project;
        project.run("import tensorflow as tf\n"
                    "numbers = tf.data.Dataset.range(1).map(lambda n: n + 1).cache()\n"
                    "tf.identity(numbers.make_one_shot_iterator().get_next(), 'n')\n"
                    "tf.Variable(1)\ntf.train.Saver().export_meta_graph('g.meta')");
        QCOMPARE(project.flowstep({"run", "g.meta", "--fetch", "n", "--out", "out"}).err, "");
    }

    void lostOutputIsAFailure_data() {
        QTest::addColumn<QString>("command");
        for (const char* command :
             {"--help", "--version", "info saved", "trace r --json", "check model.py",
              "diff saved saved/graph.pbtxt --json", "explore print.py", "run print.py",
              "run print.py --record r", "run quiet.py", "run saved --fetch say --out out"})
            QTest::newRow(command) << command;
    }
    void lostOutputIsAFailure() {
        QFETCH(QString, command);
        const Project project;
        project.write("print.py", "print(1)");
        project.write("quiet.py", "try:\n    print(1)\nexcept OSError:\n    pass");
        project.flowstep({"run", "model.py", "--record", "r"});
        for (const auto& [target, cause] : {std::pair("> /dev/full", "No space left on device"),
                                            {">&9", "Broken pipe"},
                                            {">&-", "Bad file descriptor"}}) {
            const Outcome outcome = project.shell("flowstep " + command + ' ' + target);
            QCOMPARE(outcome.status, 1);
            VERIFY_HAS(outcome.err, cause);
        }
    }

    void aMissingFolderIsNamed() {
        const Project project;
        for (const QString command : {"run model.py --record no/r", "export model.py -o no/g.py",
                                      "export saved -o no/g.pbtxt", "export saved -o no/g.png",
                                      "export model.py -o no/g.html"}) {
            const Outcome outcome = project.flowstep(command.split(' '));
            QVERIFY2(outcome.status > 0, qPrintable(command));
            VERIFY_HAS(outcome.err, "No such file or directory");
        }
    }

    void recordingsAndHandOutsHoldNoAbsolutePath() {
        const Project project;
        project.write("my course/tool.py", "import json\ndef fail(): json.loads('')");
        project.write(
            "my course/p.py",
            "import os, sys, tensorflow as tf, tool\n"
            "print(__file__, 'saved to' + os.path.dirname(__file__), sys.argv[1], '/m/01')\n"
            "sess = tf.Session()\n"
            "sess.run(tf.Variable(sys.argv[1], name='v').initializer)\n"
            "try:\n    sess.run(tf.read_file(os.path.abspath('gone')))\n"
            "finally:\n    tool.fail()\n");
        const QStringList arguments{"--", project.folder + "/saved/model.meta"};
        const Outcome outcome =
            project.flowstep(QStringList{"run", "my course/p.py", "--record", "r"} + arguments);
        VERIFY_HAS(outcome.out, project.folder);
        project.flowstep({"export", "r", "-o", "r.html"});
        project.write("my course/q.py", "import sys\nsys.argv += [__file__]\nimport p");
        project.flowstep({"export", "my course/q.py", "-o", "p.html"});
        for (const char* name : {"r", "r.html", "p.html"}) {
            const QByteArray bytes = project.read(name);
            QVERIFY2(bytes.contains("/m/01") && bytes.contains("tool.py") &&
                         bytes.contains("decoder.py"),
                     name);
            for (const QString& part :
                 {QFileInfo(project.folder).fileName(), QString("my course"), QString("/usr/")})
                QVERIFY2(!bytes.contains(part.toUtf8()), qPrintable(name + (" has " + part)));
        }
        VERIFY_HAS(project.flowstep({"trace", "r"}).out, "\"v\":\".../model.meta\"");
    }

    void aRecordingHoldsNoPassword() {
        const Project project;
        project.write("p.py", "import getpass, tensorflow as tf\n"
                              "word = getpass.getpass()\n"
                              "print(word, [word], word.encode())\n"
                              "tf.Session().run(tf.constant('x' * 70 + word))\n"
                              "raise KeyError(word)");
        project.write("typed", "é\\sesame-open-up\n");
        // In a session of its own it has no terminal, and reads its standard input.
        const Outcome outcome = project.shell("setsid -w flowstep run p.py --record r < typed");
        VERIFY_HAS(outcome.out, "sesame-open-up");
        QVERIFY(project.read("r").contains("********"));
        QVERIFY(!project.read("r").contains("sesame"));
    }
};

QTEST_GUILESS_MAIN(TestUsersFiles)
#include "tst_users_files.moc"
