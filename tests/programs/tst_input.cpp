#include "tests/programs/command.h"

#include <QTest>

using namespace flowstep;

/// Where Flowstep's input functions do not do what TensorFlow's do.
class TestInput : public QObject {
    Q_OBJECT

private slots:
    void digitsNeedNotBeGzipped() {
        const Outcome outcome = Terminal().run(
            "from tensorflow.examples.tutorials.mnist import input_data\n"
            "for kind in 'train', 't10k':\n"
            "    open(kind + '-images-idx3-ubyte', 'wb').write(\n"
            "        bytes([0,0,8,3, 0,0,0,2, 0,0,0,1, 0,0,0,2, 0,255, 255,0]))\n"
            "    open(kind + '-labels-idx1-ubyte', 'wb').write(bytes([0,0,8,1, 0,0,0,2, 7,8]))\n"
            "train = input_data.read_data_sets('.', validation_size=1).train\n"
            "print(train.images.tolist(), train.labels.tolist())");
        VERIFY_HAS(outcome.out, "[[1.0, 0.0]] [8]");
    }
};

QTEST_GUILESS_MAIN(TestInput)
#include "tst_input.moc"
