#include "tests/programs/command.h"

#include <QTest>

using namespace flowstep;

namespace {

/// `wide.png` has a red half and a blue one, and `turned.jpg` is a black and a white half that a
/// camera has marked as lying on its side.
constexpr auto makePictures = R"(
import numpy as np, tensorflow as tf
def save(name, op, change=bytes):
    open(name, 'wb').write(change(tf.Session().run(op)))
wide = np.uint8([[[255, 0, 0]] * 2 + [[0, 0, 255]] * 2] * 2)
save('wide.png', tf.image.encode_png(wide))
save('my cat.PNG', tf.image.encode_png(wide))
save('deep.png', tf.image.encode_png(wide.astype('uint16') * 257))
save('clear.png', tf.image.encode_png(np.uint8([[[0, 0, 0, 0], [0, 0, 0, 255]]])))
exif = b'\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0'
save('turned.jpg', tf.image.encode_jpeg(np.uint8([[[0]] * 8 + [[255]] * 8] * 8), quality=100),
     lambda data: data[:2] + exif + data[2:])
open('text.png', 'w').write('no picture')
)";

} // namespace

/// A PNG or JPEG file as a feed.
class TestPictures : public QObject {
    Q_OBJECT

    Terminal m_terminal;

private slots:
    void initTestCase() { QCOMPARE(m_terminal.run(makePictures).err, ""); }

    void feeds_data() {
        QTest::addColumn<QString>("tensor");
        QTest::addColumn<QString>("feed");
        QTest::addColumn<QString>("result");
        const auto add = [](const char* name, const char* tensor, const char* feed,
                            const char* result) {
            QTest::newRow(name) << tensor << feed << result;
        };
        const char* const pair = "'float32', [None, 1, 2, 3]";
        add("the tensor's size", pair, "wide.png", "[[[[1, 0, 0], [0, 0, 1]]]]");
        add("a name with a space", pair, "my cat.PNG -1..1", "[[[[1, -1, -1], [-1, -1, 1]]]]");
        add("16 bits", pair, "deep.png", "[[[[1, 0, 0], [0, 0, 1]]]]");
        add("transparency", pair, "clear.png", "[[[[1, 1, 1], [0, 0, 0]]]]");
        add("caffe", pair, "wide.png caffe", "[[[[-104, -117, 131], [151, -117, -124]]]]");
        add("a chosen size", "'uint8', [None, None, 3]", "wide.png 1x1", "[[[128, 0, 128]]]");
        add("channels first", "'uint8', [1, 3, 1, 2]", "wide.png",
            "[[[[255, 0]], [[0, 0]], [[0, 255]]]]");
        add("flat, upright and inverted", "'float32', [2, 4]", "turned.jpg 1..0",
            "[[1, 1, 0, 0], [1, 1, 0, 0]]");
        add("a bad word", pair, "wide.png large", "'large' is no size");
        add("no picture", pair, "text.png", "neither a PNG nor a JPEG");
        add("no fit", "'float32', [None, 10]", "wide.png", "has 10 values");
        add("a lost sign", "'uint8', [1, 2, 3]", "wide.png -1..1", "uint8");
    }
    void feeds() {
        QFETCH(QString, tensor);
        QFETCH(QString, feed);
        QFETCH(QString, result);
        m_terminal.run("import tensorflow as tf\n"
                       "tf.identity(tf.placeholder(" +
                       tensor.toUtf8() +
                       ", 'x'), 'y')\n"
                       "tf.train.write_graph(tf.get_default_graph(), '.', 'g.pbtxt')");
        const Outcome outcome = m_terminal.flowstep(
            {"run", "g.pbtxt", "--feed", "x=" + feed, "--fetch", "y", "--out", "out"});
        if (!result.startsWith('[')) {
            QCOMPARE(outcome.status, 2);
            VERIFY_HAS(outcome.err, result);
            return;
        }
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QCOMPARE(m_terminal
                     .run("import numpy as np\n"
                          "print(np.load('out/0.npy').round().astype(int).tolist())")
                     .out.trimmed(),
                 result);
    }
};

QTEST_GUILESS_MAIN(TestPictures)
#include "tst_pictures.moc"
