// Kernels that are cut into pieces, and those that skip zeros. The recorded programs are too small.
#include "tests/programs/command.h"

#include <QTest>

using namespace flowstep;

namespace {

/// The kernels of float64 are plain loops. It prints each case that differs from them.
constexpr auto convolutions = R"(import numpy as np, tensorflow as tf
rng = np.random.RandomState(0)
def parts(x, w, g, settings, is_depthwise):
    x, w = tf.constant(x), tf.constant(w)
    y = (tf.nn.depthwise_conv2d_native if is_depthwise else tf.nn.conv2d)(x, w, **settings)
    return [y] + tf.gradients(y, [x, w], tf.constant(g(y.shape.as_list()), y.dtype))
count = 0
for batch, size, channels, filters, window, stride, dilation, padding, density, is_depthwise in [
        (1, 61, 16, 32, 3, 1, 1, 'SAME', 1, 0), (1, 90, 16, 32, 5, 2, 1, 'SAME', 1, 0),
        (2, 83, 8, 32, 4, 3, 1, 'VALID', 1, 0), (1, 160, 32, 48, 1, 2, 1, 'SAME', 1, 0),
        (1, 70, 16, 24, 3, 1, 3, 'SAME', 1, 0), (1, 64, 24, 20, 3, 1, 1, [2, 0, 1, 2], 1, 0),
        (1, 64, 16, 32, 2, 1, 1, [4, 3, 0, 0], 1, 0), (7, 20, 20, 30, 3, 1, 1, 'SAME', 1, 0),
        (1, 130, 48, 1, 3, 1, 1, 'SAME', 1, 1), (1, 150, 3, 32, 5, 2, 1, 'SAME', 1, 0),
        (6, 14, 32, 40, 5, 1, 1, 'SAME', .2, 0), (5, 33, 48, 7, 3, 2, 1, 'VALID', .1, 0),
        (4, 21, 16, 16, 4, 3, 1, [1, 3, 2, 0], .2, 0), (4, 9, 80, 70, 3, 1, 1, 'SAME', 0, 0)]:
    x = rng.randn(batch, size, size + 3, channels).astype('f')
    w = rng.randn(window, window, channels, filters).astype('f')
    def g(shape):
        draws = np.random.RandomState(1)
        return (draws.randn(*shape) * (draws.rand(*shape) < density)).astype('f')
    if not isinstance(padding, str):
        padding = [[0, 0], padding[:2], padding[2:], [0, 0]]
    settings = dict(strides=[1, stride, stride, 1], padding=padding, dilations=[1, dilation, dilation, 1])
    with tf.Graph().as_default():
        both = tf.Session().run([parts(x.astype(t), w.astype(t), g, settings, is_depthwise) for t in 'fd'])
    for name, got, exact in zip(['output', 'input', 'filter'], *both):
        count += 1
        if not abs(got - exact).max() <= 1e-5 * abs(exact).max():
            print(name, batch, size, channels, abs(got - exact).max())
print(count)
)";

/// It prints a digest of large products, and of the weights after some training.
constexpr auto digests = R"(import hashlib, numpy as np, tensorflow as tf
tf.set_random_seed(1)
results = []
for shape in [32, 12, 12, 8], [1, 80, 80, 8]:
    image = tf.random_normal(shape, seed=1)
    y = tf.layers.conv2d(tf.layers.conv2d(image, 32, 3, activation=tf.nn.relu), 32, 3)
    results.append(tf.reduce_mean(tf.square(tf.layers.max_pooling2d(y, 2, 2) - 1)))
train = tf.train.AdamOptimizer(0.05).minimize(sum(results))
products = [tf.matmul(tf.random_normal([rows, depth], dtype=dtype), tf.random_normal([depth, columns], dtype=dtype))
            for rows, depth, columns in [(16, 40000, 16), (300, 500, 700)] for dtype in (tf.float32, tf.float64)]
sess = tf.Session()
sess.run(tf.global_variables_initializer())
for _ in range(5):
    sess.run(train)
for value in sess.run(tf.trainable_variables() + products):
    print(hashlib.md5(value).hexdigest())
)";

} // namespace

class TestLargeKernels : public QObject {
    Q_OBJECT

private slots:
    void convolutionsInPiecesMatchPlainLoops() {
        const Outcome outcome = Terminal().run(convolutions);
        QCOMPARE(outcome.err + outcome.out, "42\n");
    }

    void aSkippedZeroHidesNoNan() {
        const Outcome outcome = Terminal().run(R"(import numpy as np, tensorflow as tf
x, w, g = np.ones([4, 8, 8, 32], 'f'), np.ones([3, 3, 32, 8], 'f'), np.zeros([4, 6, 6, 8], 'f')
x[0, 0, 0, 0] = w[0, 0, 0, 0] = np.inf
x, w = tf.constant(x), tf.constant(w)
gradients = tf.gradients(tf.nn.conv2d(x, w, [1, 1, 1, 1], 'VALID'), [w, x], g)
print([np.isnan(value).sum() for value in tf.Session().run(gradients)])
)");
        QCOMPARE(outcome.out, "[8, 144]\n");
    }

    void productsInTilesMatchNumPy() {
        const Outcome outcome = Terminal().run(R"(import itertools, numpy as np, tensorflow as tf
rng, sess, worst = np.random.RandomState(0), tf.Session(), 0
for (rows, depth, columns), dtype, flips_a, flips_b in itertools.product(
        [(129, 300, 259), (1100, 90, 70), (3, 2100, 1030)], 'fd', [False, True], [False, True]):
    a, b = rng.randint(-9, 9, [rows, depth]).astype(dtype), rng.randint(-9, 9, [depth, columns]).astype(dtype)
    product = tf.matmul(a.T if flips_a else a, b.T if flips_b else b, flips_a, flips_b)
    worst = max(worst, abs(sess.run(product) - a @ b).max())
print(int(worst))
)");
        QCOMPARE(outcome.err + outcome.out, "0\n");
    }

    void oneSeedGivesOneResultOnAnyNumberOfCores() {
        QStringList outputs;
        for (const char* threads : {"1", "2", "7"}) {
            Terminal terminal;
            terminal.environment.insert("OMP_NUM_THREADS", threads);
            outputs << terminal.run(digests).out;
        }
        QCOMPARE(outputs[0].count('\n'), 12);
        QCOMPARE(outputs[1], outputs[0]);
        QCOMPARE(outputs[2], outputs[0]);
    }

    void aForkedChildHasItsOwnHelpers() {
        const Outcome outcome = Terminal().run(R"(import os, tensorflow as tf
total = tf.reduce_max(tf.matmul(tf.ones([400, 400]), tf.ones([400, 400])))
sess = tf.Session()
print(sess.run(total), flush=True)
if os.fork() == 0:
    os._exit(int(sess.run(total)) - 393)
print(os.wait()[1] >> 8, sess.run(total))
)");
        QCOMPARE(outcome.out, "400.0\n7 400.0\n");
    }
};

QTEST_GUILESS_MAIN(TestLargeKernels)
#include "tst_large_kernels.moc"
