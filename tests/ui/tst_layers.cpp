#include "engine/recording/gradient_map.h"
#include "engine/recording/value_text.h"
#include "tests/ui/window_driver.h"

#include <QLabel>
#include <QProcess>

using namespace flowstep;

namespace {

constexpr auto recurrent = R"(import numpy as np, tensorflow as tf
rows = np.random.RandomState(0).randn(40, 6, 4).astype('float32')
data = tf.data.Dataset.from_tensor_slices((rows, np.arange(40) % 2))
data = data.shuffle(20).map(lambda row, label: (row * 2, label)).batch(8).prefetch(2).repeat()
row, label = data.make_one_shot_iterator().get_next()
_, state = tf.nn.dynamic_rnn(tf.nn.rnn_cell.LSTMCell(16), row, dtype=tf.float32)
loss = tf.losses.sparse_softmax_cross_entropy(label, tf.layers.dense(state.h, 2))
train = tf.train.AdamOptimizer(0.01).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for _ in range(3):
        sess.run(train)
)";

constexpr auto wrapped = R"(x = tf.placeholder(tf.float32, [4, 3], name='x')
with tf.variable_scope('model'):
    hidden = tf.layers.dense(x, 5, tf.nn.relu, name='first')
    out = tf.layers.dense(hidden, 1, name='second')
with tf.name_scope('loss'):
    loss = tf.reduce_mean(tf.square(out))
with tf.name_scope('learn'):
    train = tf.train.GradientDescentOptimizer(0.1).minimize(loss, name='train')
)";

/// Each `oracle/N_K` is the true gradient for output K of node N.
constexpr auto tangled = R"(import tensorflow as tf
tf.set_random_seed(1)
def weights(*shape): return tf.Variable(tf.random_normal(shape, stddev=0.5))
image = tf.constant([[[[i * j / 9., i - j] for i in range(4)] for j in range(4)]] * 2)
net = tf.nn.bias_add(tf.nn.conv2d(image, weights(3, 3, 2, 2), [1] * 4, 'SAME'), weights(2))
net = tf.nn.conv2d_transpose(tf.tanh(net), weights(3, 3, 2, 2), [2, 4, 4, 2], [1] * 4)
net = tf.layers.batch_normalization(net, training=True)
net = tf.reshape(tf.nn.avg_pool(net, [1, 2, 2, 1], [1, 2, 2, 1], 'SAME'), [2, 8])
shared, square = weights(8, 8), weights(2, 8)
net = net + tf.sigmoid(tf.matmul(net, shared))
net = tf.identity(tf.matmul(net, shared, transpose_b=True)) - square
left, right = tf.split(net, 2, 1)
net = tf.concat([left * right, tf.maximum(left, right), right / (1 + left ** 2)], 1)
net = tf.where(net > 0, net, 0.1 * net) + tf.nn.embedding_lookup(weights(5, 12), [1, 3])
for name in ('add subtract multiply divide pow minimum maximum squared_difference atan2 floormod '
             'matmul solve triangular_solve').split():
    first, second = (tf.sigmoid(tf.matmul(net[:, :2] + shift, weights(2, 2))) + tf.eye(2) for shift in (1, 2))
    function = getattr(tf.math, name, None) or getattr(tf.linalg, name)
    net += 0.01 * tf.reduce_mean(function(first, second) ** 2)
cell = tf.contrib.rnn.LSTMBlockCell(12)
net = cell(net, tf.nn.rnn_cell.LSTMStateTuple(tf.sin(net), tf.cos(net)))[0]
net = tf.add_n([net, tf.exp(-net * net)])
loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits_v2(tf.one_hot([1, 2], 12), net))
forward = [tensor for op in tf.get_default_graph().get_operations() for tensor in op.outputs
           if tensor.dtype == tf.float32]
wanted = tf.gradients(loss, tf.trainable_variables(), gate_gradients=GATED)
truths = tf.gradients(loss, forward, name='truth')
wanted += [tf.identity(tf.convert_to_tensor(truth), name='oracle/%d_%d' % (tensor.op._id - 1, tensor.value_index))
           for tensor, truth in zip(forward, truths) if truth is not None]
sess = tf.Session()
sess.run(tf.global_variables_initializer())
sess.run(wanted)
)";

void openConvolutionalNet(WindowDriver& user) {
    for (const char* name : {"inputs.py", "model.py"})
        user.write(name, user.contentsOf(SOURCES "/tests/bench/cnn/" + QString(name)));
    const QString maker = user.write("records.py", R"(import numpy as np, sys, tensorflow as tf
with tf.python_io.TFRecordWriter(sys.argv[1]) as writer:
    for image in np.random.RandomState(0).randint(0, 256, [200, 784], np.uint8):
        writer.write(tf.train.Example(features=tf.train.Features(feature={
            'image': tf.train.Feature(bytes_list=tf.train.BytesList(value=[image.tobytes()])),
            'label': tf.train.Feature(int64_list=tf.train.Int64List(value=[int(image[0]) % 10]))
        })).SerializeToString())
)");
    user.outputOf({"run", maker, user.pathOf("train.tfrecords")});
    user.openText(user.contentsOf(SOURCES "/tests/bench/cnn/train.py"), "train.py");
}

/// The path of the one box that is at work, if all of it is in view.
QString activeBox(const WindowDriver& user) {
    QStringList paths;
    for (const BoxItem* item : user.scene().boxes()) {
        const bool isActive =
            item->state().isDifferentiated || item->state().mark == Mark::Fired ||
            (item->state().isLit && item->box().kind == BoxKind::Scope &&
             item->state().mark != Mark::Done && item->state().mark != Mark::None);
        if (isActive)
            paths << qt(item->box().path) +
                         (user.view().seenArea().contains(item->frame()) ? "" : " (out of view)");
    }
    return paths.join(" and ");
}

QString gradientBetween(const WindowDriver& user, const QString& from, const QString& to) {
    const GraphScene& scene = user.scene();
    for (std::size_t index = 0; index < scene.links().size(); ++index)
        if (const Link& link = scene.outline().links[index];
            scene.boxes()[link.from - 1] == &user.box(from) &&
            scene.boxes()[link.to - 1] == &user.box(to))
            return scene.links()[index]->gradient().text;
    return "no link";
}

ThreadId threadOfStep(const WindowDriver& user) {
    return user.workspace().moment().state().lastStep.thread;
}

} // namespace

/// Stepping a model by its layers, its loops and its passes.
class TestLayers : public QObject {
    Q_OBJECT

private slots:
    void aTrainingStepIsWalkedByLayerBothWays() {
        WindowDriver user;
        user.window().resize(1366, 768);
        openConvolutionalNet(user);
        user.press(Qt::Key_1);
        VERIFY_HAS(user.sentence(), "The forward pass begins");
        QStringList boxes{activeBox(user)};
        QStringList sentences{user.sentence()};
        QList<StepNumber> steps{user.step()};
        while (!user.workspace().moment().state().lastStep.endsRun && steps.size() < 25) {
            user.press(Qt::Key_Down);
            QVERIFY(user.workspace().cursor().isLive());
            boxes << activeBox(user);
            sentences << user.sentence();
            steps << user.step();
        }
        QCOMPARE(boxes.join(", "), "input, conv1, conv2, Reshape, fc1, logits, loss, loss, logits, "
                                   "fc1, Reshape, conv2, conv1, Momentum");
        VERIFY_HAS(sentences[2], "conv2 gives float32[32, 7, 7, 16]");
        VERIFY_HAS(sentences[11], "The gradient for conv2/weights is float32[5, 5, 8, 16]");
        VERIFY_HAS(sentences[11], "The gradient for conv2/biases is");
        VERIFY_HAS(sentences[13], "has written 17 variables");
        QVERIFY(!sentences.join("").contains("gradients/"));

        for (qsizetype index = steps.size() - 2; index >= 0; --index) {
            user.press(Qt::Key_Up);
            QCOMPARE(user.step(), steps[index]);
            QCOMPARE(activeBox(user), boxes[index]);
            // The gradient reaches this edge when it has come back through conv2.
            QCOMPARE(gradientBetween(user, "conv1", "conv2").startsWith("∇ "), index >= 11);
        }
        user.press(Qt::Key_Down);
        QCOMPARE(user.step(), steps[1]);
    }

    void eachPassIsOneKeyAwayAndScopesAreEnteredAndLeft() {
        WindowDriver user;
        openConvolutionalNet(user);
        QList<StepNumber> starts;
        for (const auto& [key, words] : {std::pair(Qt::Key_2, "The backward pass begins"),
                                         {Qt::Key_3, "The update begins"},
                                         {Qt::Key_1, "The forward pass begins"}}) {
            user.press(key);
            VERIFY_HAS(user.sentence(), words);
            starts << user.step();
        }
        user.press(Qt::CTRL | Qt::Key_3);
        QCOMPARE(user.step(), starts[1]);
        user.press(Qt::CTRL | Qt::Key_2);
        QCOMPARE(user.step(), starts[0]);
        QCOMPARE(activeBox(user), "loss");
        user.press(Qt::CTRL | Qt::Key_1);
        QCOMPARE(activeBox(user), "input");

        user.press(Qt::Key_Down);
        user.press(Qt::SHIFT | Qt::Key_Down);
        QCOMPARE(activeBox(user), "conv2/Conv2D");
        user.press(Qt::Key_Down);
        QCOMPARE(activeBox(user), "conv2/BiasAdd");
        user.press(Qt::CTRL | Qt::Key_Down);
        QCOMPARE(activeBox(user), "conv2");
        QVERIFY(!user.box("conv2").box().isOpen);
        user.press(Qt::SHIFT | Qt::Key_Up);
        QCOMPARE(activeBox(user), "conv2/Relu");
        user.press(Qt::CTRL | Qt::Key_Up);
        QCOMPARE(activeBox(user), "conv1");
    }

    void stepsStayOnTheThreadOfALargeProgram() {
        WindowDriver user;
        openConvolutionalNet(user);
        user.press(Qt::Key_1);
        const StepNumber start = user.step();
        const auto threadsOfSteps = [&](Qt::Key key) {
            QSet<ThreadId> threads;
            for (int press = 0; press < 24; ++press) {
                user.press(key);
                threads << threadOfStep(user);
            }
            return threads;
        };
        QCOMPARE(threadsOfSteps(Qt::Key_F11), QSet{mainThreadId});
        QVERIFY(user.step() > start + 24); // The runners have moved meanwhile.
        QCOMPARE(threadsOfSteps(Qt::Key_Left), QSet{mainThreadId});
        QCOMPARE(user.step(), start);
        user.choose("Stop at Every Thread");
        QVERIFY(threadsOfSteps(Qt::Key_F11).size() > 1);
    }

    void theViewFollowsAndFoldsAgain() {
        WindowDriver user;
        openConvolutionalNet(user);
        user.press(Qt::Key_1);
        const auto isOpen = [&](const char* path) {
            const BoxItem* item = user.scene().boxNamed(path);
            return item != nullptr && item->box().isOpen;
        };
        user.stepUntil("fc1/MatMul");
        QCOMPARE(activeBox(user), "fc1/MatMul");
        user.stepUntil("loss/Softmax");
        QVERIFY(!isOpen("fc1"));

        user.stepUntil("The gradient for fc1/weights is");
        QCOMPARE(activeBox(user), "fc1/MatMul");
        QVERIFY(!isOpen("gradients"));
        const NodeRef raw{0, user.workspace().index().find(user.workspace().moment(),
                                                           "gradients/fc1/MatMul_grad/MatMul_1")};
        QLabel& sentence = *user.window().findChild<QLabel*>("sentence");
        emit sentence.linkActivated(sentence.text().section("href='", -1).section("'", 0, 0));
        user.settle();
        QCOMPARE(user.scene().boxOf(raw)->box().node, raw.node);
        QVERIFY(user.view().seenArea().contains(user.scene().boxOf(raw)->frame()));

        user.choose("Open Scopes to Follow the Step");
        user.press(Qt::Key_1);
        user.stepUntil("fc1/MatMul");
        QCOMPARE(activeBox(user), "fc1");
    }

    void aTimestepIsOneKey() {
        WindowDriver user;
        user.openText(recurrent);
        QList<StepNumber> steps;
        for (int timestep = 0; timestep < 6; ++timestep) {
            user.press(Qt::Key_N);
            VERIFY_HAS(user.sentence(),
                       QString("Iteration %1 of rnn/while is done, and passes on float32[8, 16]")
                           .arg(timestep));
            QCOMPARE(activeBox(user), "rnn");
            steps << user.step();
        }
        user.press(Qt::Key_N);
        VERIFY_HAS(user.sentence(), "The gradients are back through iteration 5 of rnn/while");
        user.press(Qt::CTRL | Qt::Key_2);
        QVERIFY(user.step() > steps[5]);
        user.press(Qt::SHIFT | Qt::Key_N);
        user.press(Qt::SHIFT | Qt::Key_N);
        QCOMPARE(user.step(), steps[4]);
        user.stepUntil("The gradient for rnn/lstm_cell/kernel is float32[20, 64]", Qt::Key_Down);
    }

    void aLayerEndsAtItsResultThoughItsAveragesComeLater() {
        WindowDriver user;
        user.openText(R"(import numpy as np, tensorflow as tf
x, training = tf.placeholder(tf.float32, [None, 6]), tf.placeholder(tf.bool, [])
h = tf.layers.dense(x, 5, name='stem')
with tf.variable_scope('block'):
    h += tf.layers.dropout(tf.layers.batch_normalization(h, training=training), training=training)
loss = tf.losses.sparse_softmax_cross_entropy([0, 1], tf.layers.dense(h, 5, name='head'), scope='loss')
weights = tf.trainable_variables()
clipped, _ = tf.clip_by_global_norm(tf.gradients(loss, weights), 1.)
with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
    train = tf.train.GradientDescentOptimizer(.1).apply_gradients(zip(clipped, weights))
sess = tf.Session()
sess.run(tf.global_variables_initializer())
sess.run(train, {x: np.eye(2, 6), training: True})
)");
        user.press(Qt::Key_1);
        user.press(Qt::Key_N); // There is no loop to look for.
        QStringList sentences;
        while (!user.workspace().moment().state().lastStep.endsRun && sentences.size() < 25) {
            user.press(Qt::Key_Down);
            sentences << user.sentence().section(QRegularExpression("[.,]"), 0, 0);
        }
        // The run does not need the loss itself, and so has no value to tell of.
        QCOMPARE(sentences.join("; "),
                 "stem gives float32[2; block gives float32[2; head gives float32[2; loss is done; "
                 "Back through loss; Back through head; Back through block; Back through stem; "
                 "The update has written 8 variables");
    }

    void aLoadedGraphHasItsBackwardPassToo() {
        WindowDriver user;
        user.openGraphOf(wrapped);
        user.workspace().give({.kind = OrderKind::Initialize});
        user.settle();
        const GraphIndex& index = user.workspace().index();
        user.workspace().give({.fetches = {{index.find(user.workspace().moment(), "loss/Mean")}},
                               .targets = {index.find(user.workspace().moment(), "learn/train")},
                               .feeds = {{{index.find(user.workspace().moment(), "x")}, "random"}}},
                              Stride::Step);
        user.settle();
        QStringList boxes;
        QStringList sentences;
        while (!user.workspace().moment().state().lastStep.endsRun && boxes.size() < 25) {
            user.press(Qt::Key_Down);
            boxes << activeBox(user);
            sentences << user.sentence();
        }
        QCOMPARE(boxes.join(", "),
                 "model/first, model/second, loss, loss, model/second, model/first, learn/train");
        VERIFY_HAS(sentences[4], "The gradient for model/second/kernel is");
    }

    void whatIsCalledAGradientIsThatGradient_data() {
        QTest::addColumn<QByteArray>("isGated");
        QTest::newRow("as an optimizer builds them") << QByteArray("True");
        QTest::newRow("as tf.gradients does") << QByteArray("False");
    }
    void whatIsCalledAGradientIsThatGradient() {
        QFETCH(QByteArray, isGated);
        WindowDriver user;
        user.openText(QByteArray(tangled).replace("GATED", isGated));
        user.press(Qt::Key_F5);
        const Moment& moment = user.workspace().moment();
        QVERIFY2(moment.state().error() == nullptr, qPrintable(user.text("Console")));
        const RunState& run = moment.runOf(mainThreadId);
        const auto gradients = moment.structure().gradientsOf(0);
        int wholeCount = 0;
        std::set<NodeId> variables;
        for (const GradientMap::Gradient& gradient : gradients->gradients()) {
            const ValueSummary* claimed = moment.valueIn(run, gradient.value);
            if (claimed == nullptr || gradient.isPart ||
                gradients->passOf(gradient.value.node) != "gradients/")
                continue;
            const NodeId oracle = user.workspace().index().find(
                moment, fmt::format("oracle/{}_{}", gradient.tensor.node, gradient.tensor.index));
            const std::string name = moment.node({0, gradient.value.node}).name;
            QVERIFY2(oracle != noId, name.c_str());
            const ValueSummary& truth = *moment.valueIn(run, {oracle});
            QCOMPARE(qt(name + briefText(*claimed, 3) + normText(*claimed)),
                     qt(name + briefText(truth, 3) + normText(truth)));
            ++wholeCount;
            variables.insert(variableBehind(moment.graph(0), gradient.tensor));
        }
        QVERIFY(wholeCount > 30);
        // Those of the embedding are sparse, and one entry is for the other tensors.
        QVERIFY2(variables.size() >= 7 + 2 * 13 + 1, qPrintable(QString::number(variables.size())));
    }
};

QTEST_MAIN(TestLayers)
#include "tst_layers.moc"
