#include "tests/own_tensorflow/environment.h"
#include "tests/ui/window_driver.h"

using namespace flowstep;

namespace {

void open(WindowDriver& user, const QString& program) {
    user.workspace().load({.program = program, .python = tensorFlowEnvironment()});
    user.settle();
}

QString caseNamed(const QString& name) {
    return SOURCES "/tests/own_tensorflow/programs/" + name + ".py";
}

} // namespace

/// The window with the user's own TensorFlow.
class TestWindow : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { skipWithoutTensorFlow(); }

    void anErrorOffersTheEnvironments() {
        qputenv("CONDA_PREFIX", tensorFlowEnvironment().toUtf8());
        WindowDriver user;
        user.openText("import tensorflow as tf\nprint(tf.keras.layers.Dense(2).units, 'units')\n");
        user.press(Qt::Key_F5);
        const QString python = tensorFlowEnvironment() + "/bin/python";
        VERIFY_HAS(user.text("Notice"), "Run it with the TensorFlow of " + python);
        emit user.workspace().pythonChosen(python);
        WindowDriver::waitFor([&] { return user.workspace().launch().python == python; });
        user.settle();
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Console"), "2 units");
    }

    void opsHaveTheirLinesAndBorrowedOnesAreMarked() {
        WindowDriver user;
        open(user, user.write("rare.py", "import tensorflow.compat.v1 as tf\n"
                                         "tf.disable_v2_behavior()\n"
                                         "queue = tf.FIFOQueue(2, tf.float32, name='inbox')\n"
                                         "root = tf.math.bessel_i0e(queue.dequeue(), 'rare')\n"
                                         "sess = tf.Session()\n"
                                         "sess.run(queue.enqueue(0.0))\n"
                                         "sess.run(root)\n"));
        user.stepUntil("rare");
        user.find("rare");
        VERIFY_HAS(user.text("Inspector"), "line 4");
        VERIFY_HAS(user.text("Inspector"), "the program's own TensorFlow computes it");
    }

    void aHangIsDiagnosed() {
        WindowDriver user;
        open(user, caseNamed("runners_never_started"));
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Notice"), "start_queue_runners");
    }

    void aKerasFitIsWalkedByLayer() {
        WindowDriver user;
        open(user, caseNamed("keras_fit"));
        user.press(Qt::Key_1);
        user.stepUntil("lstm gives", Qt::Key_Down);
        user.stepUntil("The gradient for conv2d/kernel is", Qt::Key_Down);
        QCOMPARE(user.currentLine(), 14);
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.sentence(), "0.5037");
        VERIFY_HAS(user.text("Timeline"), "loss");
    }

    void anEstimatorShowsItsDatasetAndOnlyTheUsersFiles() {
        WindowDriver user;
        open(user, caseNamed("estimator_train"));
        user.press(Qt::Key_2);
        user.stepUntil("Back through linear", Qt::Key_Down);
        VERIFY_HAS(user.text("Queues"), "next batch");
        QCOMPARE(user.workspace().moment().structure().files.size(), 1);
    }
};

QTEST_MAIN(TestWindow)
#include "tst_window.moc"
