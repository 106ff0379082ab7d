#include "tests/ui/window_driver.h"

#include <QComboBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTreeWidget>
#include <QWheelEvent>

using namespace flowstep;

namespace {

/// No name here tells the optimizer from the model.
constexpr auto encoder = R"(
words = tf.placeholder(tf.int32, [2, 5], name='words')
with tf.variable_scope('net'):
    with tf.variable_scope('table'):
        state = tf.gather(tf.get_variable('rows', [20, 8]), words)
    for index in range(6):
        with tf.variable_scope('block_%d' % index):
            query, key, value = (tf.layers.dense(state, 8) for _ in range(3))
            state += tf.matmul(tf.nn.softmax(tf.matmul(query, key, transpose_b=True)), value)
            state += tf.layers.dense(tf.layers.dense(state, 16, tf.nn.relu), 8)
    scores = tf.layers.dense(state[:, 0], 3, name='head')
cost = tf.reduce_mean(scores ** 2, name='cost')
weights = tf.trainable_variables()
for weight, slope in zip(weights, tf.gradients(cost, weights)):
    mean = tf.Variable(tf.zeros(weight.shape), trainable=False)
    speed = 0.9 * mean + slope
    weight.assign(weight - 0.1 * speed), mean.assign(speed)
tf.summary.scalar('shown', cost), tf.train.Saver()
)";

constexpr auto withoutScopes = R"(
net = tf.placeholder(tf.float32, [None, 16, 16, 3], name='x')
for depth, width in (3, 4), (4, 6):
    net = tf.nn.conv2d(net, tf.Variable(tf.ones([3, 3, depth, width])), [1] * 4, 'SAME')
    net = tf.nn.max_pool(tf.nn.relu(net + tf.Variable(tf.ones(width))), 2, 2, 'SAME')
tf.nn.softmax(tf.matmul(tf.reshape(net, [-1, 96]), tf.Variable(tf.ones([96, 10]))))
)";

constexpr auto deep = R"(
net = tf.placeholder(tf.float32, [None, 4], name='x')
for width in range(5, 29):
    net = tf.layers.dense(net, width, tf.tanh)
tf.train.AdamOptimizer().minimize(tf.reduce_mean(net))
)";

constexpr auto twoTowers = R"(
for name in 'train', 'test':
    with tf.name_scope(name), tf.variable_scope('net', reuse=tf.AUTO_REUSE):
        net = tf.placeholder(tf.float32, [None, 4], name='x')
        for width in 5, 6, 7:
            net = tf.layers.dense(net, width, name='fc%d' % width)
)";

/// What the boxes of the model say, in the order of their ops.
QStringList layersOf(const WindowDriver& user) {
    std::map<NodeId, QString> layers;
    for (const BoxItem* item : user.scene().boxes())
        if (const BoxFace& face = item->face(); !item->box().isOpen && !item->box().isAside)
            layers[std::ranges::max(item->box().members)] =
                QStringList{face.title + face.repeats, face.subtitle, face.detail}.join(" | ");
    QStringList texts;
    for (const auto& [id, text] : layers)
        texts << text;
    return texts;
}

QTreeWidgetItem& rowOf(const WindowDriver& user, const QString& pane, const QString& start) {
    user.text(pane); // Brings it to the front.
    auto& tree = static_cast<QTreeWidget&>(user.pane(pane));
    user.waitFor(
        [&] { return !tree.findItems(start, Qt::MatchStartsWith | Qt::MatchRecursive).isEmpty(); });
    return *tree.findItems(start, Qt::MatchStartsWith | Qt::MatchRecursive).first();
}

void clickRow(WindowDriver& user, const QString& pane, const QString& start) {
    QTreeWidgetItem& row = rowOf(user, pane, start);
    QTreeWidget& tree = *row.treeWidget();
    tree.scrollToItem(&row);
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualItemRect(&row).center());
    user.settle();
}

void openModel(WindowDriver& user, const QString& folder) {
    user.withFile(SOURCES "/tests/models/" + folder, [&] { user.choose("Open Folder…"); });
}

} // namespace

/// A graph as its model: the first view, the summary, figures and the profile.
class TestModels : public QObject {
    Q_OBJECT

private slots:
    void theModelIsInViewAndItsMachineryAside() {
        WindowDriver user;
        user.openGraphOf(encoder);
        QCOMPARE(layersOf(user).join("\n"), "words | input | 2×5\n"
                                            "table | embedding | 2×5×8 · 160 params\n"
                                            "block×6 | transformer | 2×5×8 · 3.0k params\n"
                                            "strided_slice | StridedSlice | 2×8\n"
                                            "head | dense | 2×3 · 27 params\n"
                                            "cost | loss | scalar");
        QCOMPARE(user.closedBoxes().size(), 9);
        for (const char* part : {"gradients", "(optimizer)", "(upkeep)"})
            QVERIFY(user.box(part).box().isAside);
        QCOMPARE(user.links(LinkKind::Data).size(), 5);
        QCOMPARE(user.links(LinkKind::Write), QStringList());
        user.clickGraph(user.box("(optimizer)").frame().center());
        QVERIFY(user.links(LinkKind::Write).contains("(optimizer)>head"));
    }

    void looseOpsAreGroupedIntoLayers() {
        WindowDriver user;
        user.openGraphOf(withoutScopes);
        QCOMPARE(layersOf(user).join("\n"), "x | input | ?×16×16×3\n"
                                            "Conv2D | conv 3×3, relu | ?×16×16×4 · 112 params\n"
                                            "MaxPool | max pool 2×2 | ?×8×8×4\n"
                                            "Conv2D_1 | conv 3×3, relu | ?×8×8×6 · 222 params\n"
                                            "MaxPool_1 | max pool 2×2, flattened | ?×96\n"
                                            "MatMul | dense | ?×10 · 960 params\n"
                                            "Softmax | softmax | ?×10");
        QCOMPARE(user.box("Conv2D").face().shares.at(0).colour,
                 user.box("Conv2D_1").face().shares.at(0).colour);
        QVERIFY(user.box("Conv2D").face().shares.at(0).colour !=
                user.box("MatMul").face().shares.at(0).colour);
    }

    void aSecondTowerIsOneBox() {
        WindowDriver user;
        user.openGraphOf(twoTowers);
        QCOMPARE(layersOf(user).size(), 5);
        QCOMPARE(layersOf(user).last(), "test/net | 3 dense | ?×7 · shared weights");
    }

    void aDeepModelIsWholeAndReadable_data() {
        QTest::addColumn<QSize>("screen");
        QTest::newRow("small") << QSize(1366, 768);
        QTest::newRow("large") << QSize(1920, 1080);
    }
    void aDeepModelIsWholeAndReadable() {
        QFETCH(QSize, screen);
        WindowDriver user;
        user.window().resize(screen);
        user.openGraphOf(deep);
        QCOMPARE(layersOf(user).size(), 26);
        QVERIFY(user.view().zoom() > 0.7);
        QVERIFY(!user.pane("Minimap").isVisible());
        for (const BoxItem* item : user.scene().boxes()) {
            QVERIFY(user.view().seenArea().contains(item->frame()));
            for (const BoxItem* other : user.scene().boxes())
                QVERIFY(other == item || !other->frame().intersects(item->frame()));
        }
    }

    void zoomingOpensAndFolds() {
        WindowDriver user;
        user.openGraphOf(encoder);
        const QStringList first = user.closedBoxes();
        const auto turnWheel = [&](int angle) {
            QWidget* canvas = user.view().viewport();
            const QPointF place = user.view().mapFromScene(user.box("net/head").frame().center());
            QWheelEvent event(place, canvas->mapToGlobal(place), {}, {0, angle}, {}, {},
                              Qt::NoScrollPhase, false);
            QTest::mouseMove(canvas, place.toPoint());
            QCoreApplication::sendEvent(canvas, &event);
            user.settle();
        };
        for (int notch = 0; notch < 12 && user.closedBoxes() == first; ++notch)
            turnWheel(120);
        QVERIFY(user.closedBoxes().contains("net/head/MatMul"));
        for (int notch = 0; notch < 12 && user.closedBoxes() != first; ++notch)
            turnWheel(-120);
        QCOMPARE(user.closedBoxes(), first);
    }

    void theSummaryCountsAndReveals() {
        WindowDriver user;
        user.openGraphOf(withoutScopes);
        QCOMPARE(rowOf(user, "Summary", "Parameters").text(1), "1,294");
        QCOMPARE(rowOf(user, "Summary", "x").text(0), "x\n  float32 ?×16×16×3");
        // 96 products and as many sums for each of 10 results, in 4 bytes each with the weights.
        QCOMPARE(rowOf(user, "Summary", "MatMul").text(1), "960 params\n1.9k FLOPs\n3.8 KiB");
        clickRow(user, "Summary", "Conv2D_1");
        QVERIFY(user.box("Conv2D_1").state().isSelected);
    }

    void aFigureHasOnlyTheModelAndItsLegend() {
        WindowDriver user;
        user.openGraphOf("tf.placeholder(tf.float32, name='x') * tf.Variable(2., name='w')\n" +
                         QByteArray(withoutScopes));
        const QString path = user.pathOf("figure.svg");
        user.withFile(path, [&] { user.choose("Export View…"); });
        QString figure = user.contentsOf(path);
        VERIFY_HAS(figure, "conv 3×3, relu");
        QVERIFY(!figure.contains("no value yet") && !figure.contains(">convolution<"));
        user.choose("Export Views With a Legend");
        user.withFile(path + ".svg", [&] { user.choose("Export View…"); });
        VERIFY_HAS(QString(user.contentsOf(path + ".svg")), ">convolution<");
    }

    void aSavedModelOpensOnItsLayers() {
        WindowDriver user;
        openModel(user, "tf2/attention");
        const QString layers = layersOf(user).join("\n");
        for (const char* kind :
             {"| embedding |", "| attention |", "| layer norm |", "| GRU |", "| dense, softmax |"})
            VERIFY_HAS(layers, kind);
        QVERIFY2(!layers.contains("PartitionedCall"), qPrintable(layers));
    }

    void aSignatureRunsWithItsWeightsAndItsLoopIsStepped() {
        WindowDriver user;
        openModel(user, "tf2/flow");
        clickRow(user, "Summary", "serving_default");
        user.feed("x", "[[1, 1, 1], [1, 1, 1]]");
        user.clickButton("Step In");
        user.stepUntil("while/", Qt::Key_Right);
        user.press(Qt::SHIFT | Qt::Key_F11);
        // The third case multiplies by the weights, 1, 2 and 3.
        VERIFY_HAS(user.text("Results"), "joined; [8, 3]; [[1.0, 2.0, 3.0], [1.0, 2.0, 3.0]");
    }

    void aPictureIsFedAndTheRunIsProfiled() {
        WindowDriver user;
        user.openGraphOf(withoutScopes);
        QImage picture(40, 30, QImage::Format_RGB32);
        picture.fill(Qt::white);
        QVERIFY(picture.save(user.pathOf("white.png")));
        user.clickButton("Initialize");
        user.find("MaxPool:0");
        user.press(Qt::Key_F);
        user.feed("x", user.pathOf("white.png") + " 0..2");
        user.clickButton("Run");
        VERIFY_HAS(user.text("Results"), "55"); // 27 values of 2, and the bias.

        user.choose("Profile");
        QTreeWidgetItem& row = rowOf(user, "Profile", "Conv2D");
        QCOMPARE(row.text(4) + ", " + row.text(5), "1, 4.0 KiB");
        static_cast<QComboBox&>(user.pane("Order")).setCurrentText("Largest first");
        user.clickButton("Colour the Graph");
        const auto& key = user.scene().colours().entries();
        QCOMPARE(user.box("Conv2D").face().shares.at(0).colour, key.back().colour);
        QVERIFY(user.box("MaxPool").face().shares.at(0).colour != key.back().colour);

        const QString trace = user.pathOf("trace.json");
        user.withFile(trace, [&] { user.clickButton("Save Trace…"); });
        user.waitFor([&] { return QFile::exists(trace); });
        QCOMPARE(
            QJsonDocument::fromJson(user.contentsOf(trace))["traceEvents"].toArray().last()["name"],
            "MaxPool");
    }
};

QTEST_MAIN(TestModels)
#include "tst_models.moc"
