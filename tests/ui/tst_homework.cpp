#include "tests/ui/window_driver.h"

#include "ui/documents/document_manager.h"
#include "ui/lessons/lesson_guide.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTextBrowser>

using namespace flowstep;

namespace {

const QByteArray homework = R"py(import tensorflow as tf

# %% [markdown] seed=0
# # Tickets
# [ticket](node:ticket) starts at [0](value:ticket).

# %%
ticket = tf.Variable(0, name="ticket")
advance = tf.assign_add(ticket, 1)
q = tf.FIFOQueue(3, tf.int32)
put = q.enqueue(ticket + 0)
sess = tf.Session()
sess.run(ticket.initializer)
for _ in range(3):
    sess.run(put)

# %% [markdown] role="challenge" by="edit"
# Let `put` wait for [advance](after:put), so that the queue ends as [1, 2, 3](queue:q).
)py";

QByteArray changed(const QByteArray& before, const QByteArray& after) {
    return QByteArray(homework).replace(before, after);
}

/// The control edge goes into an input of `put`.
const QByteArray solution =
    changed("put = q.enqueue(ticket + 0)", "with tf.control_dependencies([advance]):\n"
                                           "    number = ticket + 0\n"
                                           "put = q.enqueue(number)");

QJsonArray marks(const QStringList& arguments) {
    return QJsonDocument::fromJson(
               WindowDriver::outputOf(QStringList{"grade", "--json"} + arguments))["submissions"]
        .toArray();
}

QString failuresOf(const QJsonValue& mark) {
    return mark["failed"].toVariant().toStringList().join('\n');
}

/// Each as "LINE CODE".
QStringList faultsOf(const QString& lesson) {
    QProcess check;
    check.start(WORKER, {"check", lesson, "--json"});
    check.waitForFinished(-1);
    const QJsonArray findings = QJsonDocument::fromJson(check.readAll())["findings"].toArray();
    QStringList faults;
    for (const QJsonValue finding : findings)
        faults << QString::number(finding["line"].toInt()) + ' ' + finding["code"].toString();
    if (check.exitCode() != int{!faults.isEmpty()})
        faults << "status " + QString::number(check.exitCode());
    return faults;
}

} // namespace

class TestHomework : public QObject {
    Q_OBJECT

private slots:
    void theTeachersCopyIsWhatCounts_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("failure");
        QTest::newRow("solved") << solution << "";
        QTest::newRow("from Windows")
            << "\xEF\xBB\xBF" + QByteArray(solution).replace("\n", "\r\n") << "";
        QTest::newRow("with no text") << solution.left(solution.lastIndexOf("# %%")) << "";
        QTest::newRow("untouched")
            << homework << "after:put: No control edge makes put wait for advance.";
        QTest::newRow("claims edited")
            << changed("[advance](after:put), so that the queue ends as [1, 2, 3]", "[0, 0, 0]")
            << "should be 1, 2, 3, but is 0, 0, 0";
        QTest::newRow("fails later") << solution + "1 / 0\n"
                                     << "ZeroDivisionError";
        QTest::newRow("no Python") << QByteArray("def (") << "SyntaxError";
        QTest::newRow("empty") << QByteArray() << "There is no put";
        QTest::newRow("endless") << solution + "while True: pass\n"
                                 << "time";
        QTest::newRow("greedy") << solution + "x = bytearray(2 << 30)\n"
                                << "MemoryError";
        QTest::newRow("crashes") << solution + "import os; os.abort()\n"
                                 << "";
    }
    void theTeachersCopyIsWhatCounts() {
        QFETCH(QByteArray, text);
        QFETCH(QString, failure);
        const WindowDriver teacher;
        const QString file = teacher.write("handed in/a.py", text);
        const QJsonValue mark = marks({teacher.write("lesson.py", homework), file, "--memory-mib",
                                       "1500", "--time-limit", failure == "time" ? "2" : "60"})[0];
        const bool isSolved = failure.isEmpty() && !text.contains("abort");
        QCOMPARE(mark["file"], file);
        QCOMPARE(mark["total"], 1);
        QCOMPARE(mark["solved"], int{isSolved});
        QCOMPARE(failuresOf(mark).isEmpty(), isSolved);
        VERIFY_HAS(failuresOf(mark), failure);
    }

    void eachSubmissionHasAScratchFolderWithTheData() {
        const WindowDriver teacher;
        const QByteArray user = solution + "assert open('data/n').read() == '7'\n"
                                           "open('data/n', 'w').write('8')\n"
                                           "open('litter', 'w')\n";
        const QString data = teacher.write("data/n", "7");
        const QJsonArray all = marks({teacher.write("lesson.py", homework), "--with",
                                      teacher.pathOf("data"), teacher.write("b.py", user),
                                      teacher.pathOf("missing.py"), teacher.write("a.py", user)});
        QCOMPARE(all[0]["solved"], 1);
        VERIFY_HAS(failuresOf(all[1]), "missing.py' cannot be read");
        QCOMPARE(all[2]["solved"], 1);
        QCOMPARE(WindowDriver::contentsOf(data), "7");
        QVERIFY(!QFile::exists(teacher.pathOf("litter")) && !QFile::exists("litter"));
    }

    void eachChallengeHasItsOwnMark() {
        const WindowDriver teacher;
        const QByteArray second =
            "# %% [markdown] role=\"challenge\"\n# Reach [9](value:ticket).\n";
        const QJsonValue mark = marks(
            {teacher.write("lesson.py", homework + second), teacher.write("a.py", solution)})[0];
        QCOMPARE(mark["challenges"], (QJsonArray{true, false}));
        VERIFY_HAS(failuresOf(mark), "Challenge 2: value:ticket");
    }

    void theOriginalIsKnownAgainAfterASave() {
        WindowDriver student;
        student.openText(changed("by=\"edit\"", "by=\"edit\" changes=1"));
        const auto original = student.window().documents().program()->text();
        const auto runWith = [&](const QString& before, const QString& after) {
            student.window().guide().show(1);
            ProgramText& program = *student.window().documents().program();
            program.setText(QString(program.text()).replace(before, after));
            student.press(Qt::CTRL | Qt::SHIFT | Qt::Key_F5);
            student.press(Qt::Key_F5);
        };
        runWith("ticket + 0", "ticket + 1");
        student.press(Qt::CTRL | Qt::Key_S);
        student.reopenWindow();
        student.window().chooser().openInPlace(student.pathOf("program.py"));
        student.settle();
        runWith("range(3)", "range(2)");
        QCOMPARE(qt(student.window().guide().firstText()), original);
    }

    void aNameStaysTextInTheTable() {
        const WindowDriver teacher;
        teacher.write("=1+1,\"a\".py", solution);
        QProcess grade;
        grade.setWorkingDirectory(teacher.pathOf("."));
        grade.start(WORKER,
                    {"grade", teacher.write("lesson.py", homework), "=1+1,\"a\".py", "--csv"});
        grade.waitForFinished(-1);
        QCOMPARE(grade.readAll(),
                 "file,solved,total,failed,challenge 1\n\"'=1+1,\"\"a\"\".py\",1,1,\"\",1\n");
    }

    void aLessonWithNoSoundChallengeIsRefused() {
        const WindowDriver teacher;
        for (const QByteArray& lesson :
             {changed("role=\"challenge\"", ""), changed("(queue:q)", "(qeue:q)"),
              changed("\"edit\"", "\"eddit\"")})
            QCOMPARE(QProcess::execute(WORKER, {"grade", teacher.write("lesson.py", lesson),
                                                teacher.write("a.py", solution)}),
                     2);
    }

    void workDoneByHandIsHandedInAsARecording() {
        WindowDriver student;
        const QString lesson =
            student.write("lesson.py", homework.left(homework.lastIndexOf("# %%")) +
                                           "# %% [markdown] role=\"challenge\" by=\"hand\"\n"
                                           "# Make it [5](value:ticket).\n");
        student.window().chooser().openInPlace(lesson);
        student.settle();
        student.stepUntil("puts 0");
        QStringList arguments{lesson};
        for (const char* value : {"4", "5"}) {
            student.workspace().give({.kind = OrderKind::SetVariable,
                                      .node = student.box("ticket").box().node,
                                      .values = {value}});
            student.settle();
            arguments << student.pathOf(value + QStringLiteral(".flowtrace"));
            student.withFile(arguments.back(),
                             [&] { student.tap(Qt::CTRL | Qt::ALT | Qt::Key_S); });
            student.workspace().saver().finish();
        }
        arguments << student.write(
            "edited.py", WindowDriver::contentsOf(lesson).replace("Variable(0", "Variable(5"));
        const QJsonArray all = marks(arguments);
        VERIFY_HAS(failuresOf(all[0]), "should be 5, but is 4");
        QCOMPARE(failuresOf(all[1]), "");
        QCOMPARE(all[1]["solved"], 1);
        QCOMPARE(failuresOf(all[2]), "The program must stay as it was.");
    }

    void aHangIsNamedAndPatienceCountsFromItsStart() {
        const WindowDriver teacher;
        const QByteArray hanging = changed("sess.run(put)", "sess.run(q.dequeue())");
        const QByteArray sleeper =
            "import threading, time\ndef idle():\n    while True: time.sleep(1)\n"
            "threading.Thread(target=idle).start()\n";
        // The guess that comes with no patience would be too late for this limit.
        const QJsonArray all =
            marks({teacher.write("lesson.py", homework), teacher.write("dead.py", hanging),
                   teacher.write("stuck.py", sleeper + hanging), "--patience", "0.2",
                   "--time-limit", "9"});
        VERIFY_HAS(failuresOf(all[0]), "The program hangs: ");
        QCOMPARE(failuresOf(all[1]), "The program is probably stuck.");
    }

    void checkNamesTheFaultsOfALesson() {
        const WindowDriver teacher;
        const auto faultsWith = [&](const QByteArray& before, const QByteArray& after) {
            return faultsOf(teacher.write("lesson.py", changed(before, after)));
        };
        QCOMPARE(faultsWith("# Tickets", "# See [this](https://example.org) or [that](a.md)"),
                 QStringList());
        QCOMPARE(faultsWith("[0](value", "[7](value"), {"5 wrong_claim"});
        QCOMPARE(faultsWith("node:ticket", "node:tickit"), {"5 wrong_claim"});
        QCOMPARE(faultsWith("value:ticket", "valeu:ticket"), {"5 unknown_claim"});
        QCOMPARE(faultsWith("seed=0", "until=\"write ticket\""), QStringList());
        QCOMPARE(faultsWith("seed=0", "until=\"full nope\""), {"3 wrong_claim"});
        QCOMPARE(faultsWith("seed=0", "sead=0"), {"3 unknown_setting"});
        QCOMPARE(faultsWith("by=\"edit\"", "by=\"magic\""), {"17 unknown_setting"});
    }

    void aLargePictureFitsThePane() {
        WindowDriver student;
        QImage picture(3000, 1000, QImage::Format_RGB32);
        picture.fill(Qt::blue);
        QVERIFY(picture.save(student.pathOf("wide.png")));
        student.openText(changed("# # Tickets", "# ![a sketch](wide.png)"));
        const auto& pane = static_cast<QTextBrowser&>(student.pane("Lesson"));
        QVERIFY(pane.document()->size().width() <= pane.viewport()->width());
        const QImage shown = pane.viewport()->grab().toImage();
        QCOMPARE(shown.pixelColor(shown.width() / 2, shown.width() / 6), QColor(Qt::blue));
    }
};

QTEST_MAIN(TestHomework)
#include "tst_homework.moc"
