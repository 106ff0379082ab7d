#include "tests/programs/command.h"

#include <QTest>

using namespace flowstep;

namespace {

const QByteArray model = R"(import os, resource, signal, tensorflow as tf
w = tf.Variable(tf.ones([100000]), name='w')
sess = tf.Session()
sess.run(w.initializer)
def limit_files():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000))
)";

const QByteArray listing = "print(*sorted(os.listdir('run')))\n";

} // namespace

/// What Flowstep does beyond TensorFlow to keep saved work right, and the options that it refuses.
class TestSaving : public QObject {
    Q_OBJECT

private slots:
    void aValueOfAnotherShapeIsNotRestored_data() {
        QTest::addColumn<QByteArray>("variable");
        QTest::addColumn<QByteArray>("saver");
        const QByteArray imported = "tf.train.import_meta_graph(meta, import_scope='copy')";
        for (const char* kind : {"use_resource=False", "use_resource=True"})
            for (const QByteArray& saver :
                 {QByteArray("tf.train.Saver()"), QByteArray("tf.train.Saver(reshape=True)"),
                  QByteArray("tf.train.Saver(sharded=True)"), imported})
                QTest::newRow(kind + saver) << QByteArray(kind) << saver;
    }
    void aValueOfAnotherShapeIsNotRestored() {
        QFETCH(QByteArray, variable);
        QFETCH(QByteArray, saver);
        const Outcome outcome = Terminal().run(
            model +
            "tf.train.Saver({'weights': w}).save(sess, 'run/m')\ntf.reset_default_graph()\n"
            "tf.Variable(tf.zeros([77]), name='weights', " +
            variable +
            ")\n"
            "meta = tf.train.Saver().export_meta_graph()\n" +
            saver + ".restore(tf.Session(), 'run/m')\n");
        QCOMPARE(outcome.status, 1);
        const QString error = outcome.err.section("InvalidArgumentError", -1);
        VERIFY_HAS(outcome.err, "InvalidArgumentError");
        for (const char* word : {"weights", "77", "100000"})
            VERIFY_HAS(error, word);
    }

    void aFailedSaveLeavesTheOldCheckpointAlone_data() {
        QTest::addColumn<QByteArray>("options");
        QTest::newRow("whole") << QByteArray();
        QTest::newRow("sharded") << QByteArray("sharded=True");
    }
    void aFailedSaveLeavesTheOldCheckpointAlone() {
        QFETCH(QByteArray, options);
        const Outcome outcome = Terminal().run(
            model + "os.mkdir('run')\nsaver = tf.train.Saver(max_to_keep=1, " + options + ")\n" +
            "saver.save(sess, 'run/m')\nsess.run(w.assign(w * 2))\nlimit_files()\n"
            "for path in 'run/m', 'run/new':\n"
            "    try: saver.save(sess, path)\n"
            "    except tf.errors.ResourceExhaustedError as full: "
            "print(full.message.split(\"'\")[1])\n"
            "print(tf.train.load_variable('run', 'w').max())\n" +
            listing);
        QCOMPARE(outcome.out, "run/m.data-00000-of-00001\nrun/new.data-00000-of-00001\n1.0\n"
                              "checkpoint m.data-00000-of-00001 m.index m.meta\n");
    }

    void theNextSaveRemovesWhatAKilledOneLeft_data() {
        aFailedSaveLeavesTheOldCheckpointAlone_data();
    }
    void theNextSaveRemovesWhatAKilledOneLeft() {
        QFETCH(QByteArray, options);
        const Terminal terminal;
        terminal.write("run/notes.tmp", "the user's");
        terminal.write("run/other.data-00000-of-00001.tempstate42", "TensorFlow's");
        const QByteArray start = model + "saver = tf.train.Saver(" + options + ")\n";
        QVERIFY(terminal
                    .run(start + "signal.signal(signal.SIGXFSZ, signal.SIG_DFL)\n"
                                 "limit_files()\nsaver.save(sess, 'run/m', 1)\n")
                    .status != 0);
        const Outcome outcome =
            terminal.run(start +
                         "print(sum(name.startswith('m-1') for name in os.listdir('run')))\n"
                         "import fcntl\nliving = open('run/busy.flowstep-0.tmp', 'w')\n"
                         "fcntl.flock(living, fcntl.LOCK_EX)\nsaver.save(sess, 'run/m', 2)\n" +
                         listing);
        QCOMPARE(outcome.out, "1\nbusy.flowstep-0.tmp checkpoint m-2.data-00000-of-00001 m-2.index "
                              "m-2.meta notes.tmp other.data-00000-of-00001.tempstate42\n");
    }

    void aCheckpointListedUnderTwoSpellingsIsKept() {
        const Outcome outcome =
            Terminal().run(model +
                           "saver = tf.train.Saver(max_to_keep=1)\n"
                           "saver.save(sess, 'run/m')\nsaver.save(sess, './run/m')\n" +
                           listing);
        QCOMPARE(outcome.out, "checkpoint m.data-00000-of-00001 m.index m.meta\n");
    }

    void anOptionIsRefusedByName_data() {
        QTest::addColumn<QByteArray>("call");
        const auto row = [](const char* name, const QByteArray& call) {
            QTest::newRow(name) << call;
        };
        row("write_version", "tf.train.Saver(write_version=tf.train.SaverDef.V1)");
        row("builder", "tf.train.Saver(builder=object())");
        row("save_debug_info", "tf.train.Saver().save(sess, './m', save_debug_info=True)");
        row("session", "tf.summary.FileWriter('log', session=sess)");
        row("is_chief", "tf.train.MonitoredTrainingSession(is_chief=False)");
        row("force_gpu", "tf.test.TestCase().session(force_gpu=True)");
    }
    void anOptionIsRefusedByName() {
        QFETCH(QByteArray, call);
        const Outcome outcome = Terminal().run(model + call);
        VERIFY_HAS(outcome.err, "NotImplementedError");
        VERIFY_HAS(outcome.err.section("NotImplementedError", -1), QTest::currentDataTag());
    }
};

QTEST_GUILESS_MAIN(TestSaving)
#include "tst_saving.moc"
