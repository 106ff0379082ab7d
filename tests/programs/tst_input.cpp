#include "tests/programs/command.h"

#include <QTest>

using namespace flowstep;

/// Where Flowstep's input functions do not do what TensorFlow's do.
class TestInput : public QObject {
    Q_OBJECT

private slots:
    void whatIsUnsupportedIsNamed_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* words, const QByteArray& program) {
            QTest::newRow(words) << QByteArray("import tensorflow as tf\n" + program)
                                 << QString(words);
        };
        row("encoding", "tf.strings.upper('a', encoding='utf-8')");
        row("result_type", "tf.string_split(['a b'], result_type='RaggedTensor')");
        row("several axes", "tf.strings.split([['a b']])");
        row("DecodeGif", "tf.Session().run(tf.image.decode_image(b'GIF89a'))");
        row("DecodeBmp", "tf.Session().run(tf.image.decode_image(b'BM..'))");
        row("GIF files", "tf.Session().run(tf.image.decode_jpeg(b'GIF89a'))");
        row("output_classes",
            "tf.data.Iterator.from_structure(tf.int32, output_classes=tf.SparseTensor)");
        row("sparse tensors", "tf.data.Dataset.from_tensors(tf.SparseTensor([[0]], [1], [1]))");
        row("compression_level",
            "tf.io.TFRecordWriter('r', tf.io.TFRecordOptions('GZIP', compression_level=1))");
        row("num_oov_buckets", "tf.contrib.lookup.index_table_from_tensor(['a'], 2)");
        row("hasher_spec",
            "tf.contrib.lookup.index_table_from_tensor(['a'], hasher_spec=('legacy', None))");
    }
    void whatIsUnsupportedIsNamed() {
        QFETCH(QByteArray, program);
        QFETCH(QString, words);
        const Outcome outcome = Terminal().run(program);
        QCOMPARE(outcome.status, 1);
        // The traceback quotes the program, so only what follows it counts.
        VERIFY_HAS(outcome.err.mid(outcome.err.lastIndexOf("Error: ")).section('\n', 0, 0), words);
    }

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
