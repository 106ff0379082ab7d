#include "tests/programs/command.h"

#include <QTest>

using namespace flowstep;

namespace {

/// A program that gives a node of its graph one more attribute, imports that graph and prints
/// "ran".
QByteArray importing(const QByteArray& node, const QByteArray& attribute) {
    return "w = tf.Variable([1.0], name='w')\n"
           "x = tf.ones([1, 1, 1, 1])\n"
           "tf.nn.fused_batch_norm(x, w, w, name='norm')\n"
           "tf.nn.fused_batch_norm(x, w, w, w, w, is_training=False, name='frozen')\n"
           "tf.raw_ops.ApplyFtrl(var=w, accum=w, linear=w, grad=w, lr=1., l1=0., l2=0.,\n"
           "                     lr_power=-.5, name='step')\n"
           "tf.nn.max_pool(x, 1, 1, 'SAME', name='pool')\n"
           "tf.matmul([[1.0]], [[1.0]], name='product')\n"
           "graph = tf.get_default_graph().as_graph_def()\n"
           "node, = [node for node in graph.node if node.name == '" +
           node + "']\nnode.attr" + attribute + "\ntf.import_graph_def(graph)\nprint('ran')";
}

} // namespace

/// What TensorFlow does and Flowstep does not must be refused by name, and never ignored.
class TestRefusals : public QObject {
    Q_OBJECT

private slots:
    void isNamed_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("word");
        int count = 0;
        const auto row = [&](const char* word, const QByteArray& program) {
            QTest::addRow("%s %d", word, ++count) << program << QString(word);
        };
        row("memory_limit", "tf.contrib.staging.StagingArea([tf.int32], memory_limit=8)");
        row("coverage_penalty_weight",
            "tf.contrib.seq2seq.BeamSearchDecoder(\n"
            "    None, None, [0], 1, None, 2, coverage_penalty_weight=1.)");
        row("weights", "tf.layers.Dense(2, weights=[])");
        row("dynamic", "tf.layers.Dense(2, dynamic=True)");
        row("output_padding", "tf.layers.Conv2DTranspose(1, 2, 2, output_padding=1)");
        row("dilation_rate", "tf.layers.Conv2DTranspose(1, 2, dilation_rate=2)");
        row("regularizer", "tf.layers.Dense(2, kernel_regularizer='l2')");
        row("constraint", "tf.layers.Dense(2, kernel_constraint='non_neg')");
        row("encoding", "tf.strings.upper('a', encoding='utf-8')");
        row("result_type", "tf.string_split(['a b'], result_type='RaggedTensor')");
        row("several axes", "tf.strings.split([['a b']])");
        row("DecodeGif", "tf.Session().run(tf.image.decode_image(b'GIF89a'))");
        row("DecodeBmp", "tf.Session().run(tf.image.decode_image(b'BM..'))");
        row("GIF files", "tf.Session().run(tf.image.decode_jpeg(b'GIF89a'))");
        row("compression_level",
            "tf.io.TFRecordWriter('r', tf.io.TFRecordOptions('GZIP', compression_level=1))");
        row("rate", "x = tf.ones([1, 3, 3, 1])\n"
                    "tf.nn.depthwise_conv2d(x, x, [1] * 4, 'SAME', rate=tf.constant([2, 2]))");
        row("write_version", "tf.train.Saver([tf.Variable(1)], write_version=1)");
        row("output_stream", "tf.print(1, output_stream='file://log.txt')");
        row("Relu6", "x = tf.ones([])\n"
                     "with x.graph.gradient_override_map({'Relu': 'Relu6'}):\n"
                     "    tf.gradients(tf.nn.relu(x), x)");
        row("colour", "tf.raw_ops.Neg(x=1.0, colour='red')");
        row("exponential_avg_factor", importing("norm", "['exponential_avg_factor'].f = 0.1"));
        row("multiply_linear_by_lr", importing("step", "['multiply_linear_by_lr'].b = True"));
        row("explicit_paddings", importing("pool", "['explicit_paddings'].list.i.append(1)"));
        row("colour", importing("product", "['colour'].s = b'red'"));
    }
    void isNamed() {
        QFETCH(QByteArray, program);
        QFETCH(QString, word);
        const Outcome outcome = Terminal().run("import tensorflow as tf\n" + program);
        QCOMPARE(outcome.status, 1);
        // The traceback quotes the program, so only what follows it counts.
        VERIFY_HAS(outcome.err.mid(outcome.err.lastIndexOf("Error: ")).section('\n', 0, 0), word);
    }

    void laterAttributePassesIfHarmless_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::newRow("default") << importing("norm", "['exponential_avg_factor'].f = 1");
        QTest::newRow("unread") << importing("frozen", "['exponential_avg_factor'].f = 0.1");
        QTest::newRow("false") << importing("step", "['multiply_linear_by_lr'].b = False");
        QTest::newRow("hint") << importing("product", "['grad_a'].b = True");
        QTest::newRow("note") << importing("product", "['_XlaCompile'].b = True");
    }
    void laterAttributePassesIfHarmless() {
        QFETCH(QByteArray, program);
        const Outcome outcome = Terminal().run("import tensorflow as tf\n" + program);
        QVERIFY2(outcome.out == "ran\n", qPrintable(outcome.err));
    }
};

QTEST_GUILESS_MAIN(TestRefusals)
#include "tst_refusals.moc"
