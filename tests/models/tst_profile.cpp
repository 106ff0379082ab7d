#include "tests/programs/command.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace flowstep;

namespace {

const QByteArray model = R"(
import json, tensorflow as tf
from tensorflow.python.client import timeline
x = tf.placeholder_with_default(tf.ones([10, 20]), [None, 20], 'x')
with tf.name_scope('layer'):
    y = tf.nn.relu(tf.matmul(x, tf.Variable(tf.ones([20, 30])), name='product'), 'y')
session = tf.Session()
session.run(tf.global_variables_initializer())
)";

QJsonObject rowNamed(const Outcome& outcome, const QString& list, const QString& name) {
    for (const QJsonValueRef row : QJsonDocument::fromJson(outcome.out.toUtf8())[list].toArray())
        if (row.toObject()["name"] == name)
            return row.toObject();
    return {};
}

} // namespace

/// `flowstep profile`, and the same figures in a program.
class TestProfile : public QObject {
    Q_OBJECT

private slots:
    void aProgramIsProfiledByOpAndByScope() {
        const Terminal terminal;
        terminal.write("p.py", model + "for _ in range(3): session.run(y)\nprint('its own')");
        const Outcome outcome =
            terminal.flowstep({"profile", "p.py", "--json", "--trace", "t.json"});
        QCOMPARE(outcome.err, "its own\n");
        const QJsonObject product = rowNamed(outcome, "ops", "layer/product");
        QCOMPARE(product["op"], "MatMul");
        QCOMPARE(product["calls"], 3);
        QCOMPARE(product["bytes"], 10 * 30 * 4);
        QVERIFY(product["seconds"].toDouble() > 0);
        QVERIFY(rowNamed(outcome, "scopes", "layer")["seconds"].toDouble() >
                product["seconds"].toDouble());
        QCOMPARE(
            terminal
                .run("import json\n"
                     "print([event['cat'] for event in json.load(open('t.json'))['traceEvents']\n"
                     "       if event['ph'] == 'X' and event['name'] == 'layer/y'])")
                .out,
            "['Relu', 'Relu', 'Relu']\n");
    }

    void aFileIsProfiledFromItsInputsToItsOutputs() {
        const QString model = SOURCE_FOLDER "/tests/models/tf1/v1";
        const Outcome outcome = Terminal().flowstep({"profile", model, "--json", "--runs", "2"});
        VERIFY_HAS(outcome.err, "'x:0' is fed zeros");
        QCOMPARE(rowNamed(outcome, "ops", "y")["calls"], 2);
    }

    void theTraceReplacesNoInput() {
        const Terminal terminal;
        const QString path = terminal.write("p.py", model);
        QCOMPARE(terminal.flowstep({"profile", "p.py", "--trace", "p.py"}).status, 2);
        QCOMPARE(contentsOf(path), model);
    }

    void aFullTraceHasTheSameFigures() {
        const Outcome outcome = Terminal().run(model + R"(
facts = tf.RunMetadata()
session.run(y, options=tf.RunOptions(trace_level=tf.RunOptions.FULL_TRACE), run_metadata=facts)
for op in facts.step_stats.dev_stats[0].node_stats:
    if op.node_name == 'layer/product':
        print(op.timeline_label, op.memory[0].total_bytes, op.all_end_rel_nanos > 0)
events = json.loads(timeline.Timeline(facts.step_stats).generate_chrome_trace_format())
print([event['name'] for event in events['traceEvents'] if event['ph'] == 'X'][-2:])
)");
        QCOMPARE(outcome.out + outcome.err,
                 "layer/product = MatMul(x, layer/Variable/read) 1200 True\n['MatMul', 'Relu']\n");
    }
};

QTEST_GUILESS_MAIN(TestProfile)
#include "tst_profile.moc"
