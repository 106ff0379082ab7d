// Each mistake in other programs than its example, and sound programs that look like it.
#include "tests/programs/command.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace flowstep;

namespace {

struct Report {
    QStringList codes;
    QString text; ///< Of all findings.
    QJsonObject first;
    QJsonValue error;
};

Report check(const QByteArray& program) {
    const Terminal terminal;
    const Outcome outcome =
        terminal.flowstep({"check", "--json", terminal.write("program.py", program)});
    const QJsonDocument document = QJsonDocument::fromJson(outcome.out.toUtf8());
    if (!document["findings"].isArray())
        throw std::runtime_error((outcome.out + outcome.err).toStdString());
    Report report{.text = document["error"].toString() + '\n',
                  .first = document["findings"][0].toObject(),
                  .error = document["error"]};
    for (const auto& entry : document["findings"].toArray()) {
        const QJsonObject finding = entry.toObject();
        report.codes << finding["code"].toString();
        report.text += finding["code"].toString() + ": " + finding["message"].toString() + ' ' +
                       finding["fix"].toString() + '\n';
    }
    return report;
}

/// Counted from 1. It is 0 if no line has that text.
int lineWith(const QByteArray& program, const QByteArray& text) {
    const qsizetype place = program.indexOf(text);
    return place < 0 ? 0 : static_cast<int>(program.left(place).count('\n')) + 1;
}

QByteArray sourceOf(const QString& name) {
    return contentsOf(SOURCE_FOLDER "/tests/programs/" + name + ".py");
}

} // namespace

class TestCauses : public QObject {
    Q_OBJECT

private slots:
    void cases_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QStringList>("codes");
        const auto files = QDir(SOURCE_FOLDER "/tests/programs/causes").entryInfoList({"*.cases"});
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files) {
            const QStringList parts =
                QString::fromUtf8(contentsOf(file.filePath())).split("\n=== ");
            for (const QString& part : parts.mid(1)) {
                const QString heading = part.section('\n', 0, 0);
                QTest::newRow(qPrintable(heading.section(':', 0, 0)))
                    << (parts[0] + part.section('\n', 1)).toUtf8()
                    << heading.section(':', 1).split(' ', Qt::SkipEmptyParts);
            }
        }
    }
    void cases() {
        QFETCH(QByteArray, program);
        QFETCH(QStringList, codes);
        const Report report = check(program);
        QVERIFY2(report.codes == codes, qPrintable(report.text));
        // A sound program must have run to its end, or else it proves nothing.
        QVERIFY2(!codes.isEmpty() || report.error.isNull() != program.contains("# fails"),
                 qPrintable(report.text));
        for (const QByteArray& line : program.split('\n'))
            if (line.startsWith("#? "))
                VERIFY_HAS(report.text, QString::fromUtf8(line.mid(3)));
        if (const int line = lineWith(program, "# <-"))
            QCOMPARE(report.first["line"].toInt(), line);
    }

    void aFaultInATextbookProgramIsNamed_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("right");
        QTest::addColumn<QByteArray>("wrong");
        QTest::addColumn<QString>("code");
        const auto plant = [](const char* name, const char* right, const char* wrong,
                              const char* code) {
            QTest::addRow("%s, %s", name, code)
                << name << QByteArray(right) << QByteArray(wrong) << code;
        };
        plant("convolutional_net", "logits=logits))", "logits=tf.nn.softmax(logits)))",
              "softmax_twice");
        plant("convolutional_net", "tf.constant(0.1, shape", "tf.constant(-9.0, shape",
              "dead_units");
        plant("convolutional_net", "block(net, [3, 3, 4, 8])", "tf.tile(net, [1, 1, 1, 2])",
              "reshape_changes_batch");
        plant("convolutional_net", ", keep: 0.7}", "}", "missing_feed");
        plant("logistic_regression", "logits=logits,", "logits=tf.round(logits),",
              "no_gradient_path");
        plant("linear_regression", "Optimizer(0.5)", "Optimizer(50.0)", "training_diverges");
        plant("layers_net", ", training=training)", ")", "dropout_never_on");
        plant("lstm_classifier", "rnn.BasicLSTMCell(6, forget_bias=1.0)",
              "rnn.MultiRNNCell([rnn.BasicLSTMCell(6)] * 2)", "cell_shared_between_layers");
        plant("autoencoder", "minimize(loss)", "minimize(loss, var_list=[W])",
              "variable_never_trained");
        plant("variational_autoencoder", "- log_variance, 1)", "- tf.log(log_variance), 1)",
              "first_nan");
        plant("variational_autoencoder", "mismatch + divergence",
              "mismatch + tf.norm(z - z, axis=1)", "nan_gradient");
        plant("xor_network", "tf.constant([[0], [1], [1], [0]],", "tf.constant([0, 1, 1, 0],",
              "broadcast_in_loss");
        plant("xor_network", "tf.random_normal(", "tf.ones(", "identical_units");
        plant("xor_network", "layer(X, 4, \"hidden\")",
              "__import__('functools').reduce(lambda h, _: layer(h / 9, 4, 'deep'), range(9), X)",
              "vanishing_gradient");
        plant("image_records", "tf.uint8), [10, 10, 3])", "tf.uint8), [12, 12, 3])",
              "runner_failed");
        plant("image_records", "in enumerate(pictures)", "in enumerate([])", "empty_input_file");
        plant("save_and_deploy", ".restore(sess, path)", ".restore(sess, path + '.index')",
              "checkpoint_path_not_prefix");
        plant("save_and_deploy", ".restore(sess, path)",
              ".restore(sess, path); tf.global_variables_initializer().run()",
              "initializer_after_restore");
        plant("regularized_classifier", "minimize(loss, global_step)", "minimize(loss)",
              "step_never_counted");
        plant("time_series", "        sess.run(step)", "        _, loss = sess.run([step, loss])",
              "fetch_overwritten");
        plant("word2vec", "    init = tf", "    tf.assert_less(centre, 5)\n    init = tf",
              "assertion_never_run");
    }
    void aFaultInATextbookProgramIsNamed() {
        QFETCH(QString, name);
        QFETCH(QByteArray, right);
        QFETCH(QByteArray, wrong);
        QFETCH(QString, code);
        QByteArray program = sourceOf("textbook/" + name);
        QVERIFY(program.contains(right));
        const Report report = check(program.replace(right, wrong));
        QVERIFY2(report.codes == QStringList{code}, qPrintable(report.text));
    }

    void runExplainsBelowTheTraceback_data() {
        QTest::addColumn<QString>("code");
        for (const char* code :
             {"reshape_changes_batch", "runner_failed", "model_built_twice", "no_gradient_path",
              "fetch_overwritten", "reuse_left_on", "uninitialized_variable"})
            QTest::newRow(code) << code;
    }
    void runExplainsBelowTheTraceback() {
        QFETCH(QString, code);
        const Terminal terminal;
        const Outcome outcome =
            terminal.flowstep({"run", terminal.write("a.py", sourceOf("mistakes/" + code))});
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.err.section("Traceback", -1), ": " + code + ": ");
        VERIFY_HAS(outcome.err.section(code + ": ", -1), "Fix: ");
    }

    void runTracesANanOnlyIfTheProgramFailsOfIt() {
        const Terminal terminal;
        const auto errorsOf = [&](const QByteArray& ending) {
            return terminal
                .flowstep({"run", terminal.write("a.py", sourceOf("mistakes/first_nan") + ending)})
                .err;
        };
        QCOMPARE(errorsOf(""), "");
        VERIFY_HAS(errorsOf("assert False, 'The loss is NaN.'\n"), "a.py:8: first_nan: ");
        QVERIFY(!errorsOf("open('nowhere')\n").contains("first_nan"));
    }

    void aShapeErrorNamesItsInputsEvenIfItIsCaught() {
        const Terminal terminal;
        const QString program = terminal.write(
            "a.py", "import tensorflow as tf\nx = tf.placeholder(tf.float32, [None, None])\n"
                    "try: tf.Session().run(tf.matmul(x, x), {x: [[1, 2, 3]]})\n"
                    "except tf.errors.InvalidArgumentError as error: print(error.message)\n");
        VERIFY_HAS(terminal.flowstep({"run", program}).out, "(MatMul) are a [1, 3], b [1, 3].");
    }

    /// Tracing fires ops again, and must leave the variables and the random streams alone.
    void tracingChangesNoResult() {
        const Terminal terminal;
        const QByteArray program =
            "import tensorflow as tf\ntf.set_random_seed(3)\nx = tf.placeholder(tf.float32)\n"
            "n = tf.Variable(0.)\nnoise = tf.random_uniform([2]) + n.assign_add(1.)\n"
            "sess = tf.Session()\nsess.run(n.initializer)\n"
            "for value in VALUES: print(sess.run([tf.identity(noise), tf.log(x * noise)], {x: "
            "value})[0])\n";
        const auto outputFor = [&](const char* values) {
            return terminal
                .flowstep(
                    {"run", terminal.write("a.py", QByteArray(program).replace("VALUES", values))})
                .out;
        };
        QCOMPARE(outputFor("1, -1, 1").count('\n'), 3);
        QCOMPARE(outputFor("1, -1, 1"), outputFor("1, 1, 1"));
    }
};

QTEST_GUILESS_MAIN(TestCauses)
#include "tst_causes.moc"
