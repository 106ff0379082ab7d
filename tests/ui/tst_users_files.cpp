#include "tests/ui/window_driver.h"

#include "ui/source/live_run.h"

#include <QFileDialog>
#include <QLineEdit>

using namespace flowstep;

namespace {

/// Names that file in the dialog of a menu's entry, and gives the complaint that follows.
QString complaintAbout(WindowDriver& user, const QString& entry, const QString& path) {
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            dialog->setOption(QFileDialog::DontConfirmOverwrite);
            dialog->findChild<QLineEdit*>()->setText(path);
            static_cast<QDialog*>(dialog)->accept();
        }
    });
    watch.start(5);
    return user.withAnswer("OK", [&] { user.choose(entry); });
}

void saveRecording(WindowDriver& user, const QString& path) {
    user.withFile(path, [&] { user.choose("Save Recording…"); });
    user.workspace().saver().finish();
}

void goLiveAtEnd(WindowDriver& user, const QString& recording) {
    user.window().chooser().openInPlace(recording);
    user.settle();
    user.press(Qt::Key_F5);
    user.withAnswer("Run It", [&] { user.tap(Qt::CTRL | Qt::Key_L); });
    QVERIFY(user.workspace().liveRun()->departedAt() == noId);
    user.press(Qt::Key_F5);
}

} // namespace

/// What the window does to the user's files, and what it gives away.
class TestUsersFiles : public QObject {
    Q_OBJECT

private slots:
    void noInputIsWrittenOver() {
        WindowDriver user;
        const QByteArray module = "import tensorflow as tf\ntf.constant(1)\n";
        const QString tool = user.write("tool.py", module);
        user.openText("import tool\n");
        user.press(Qt::Key_F5);
        const QString program = user.pathOf("program.py");
        QVERIFY(QFile::link(program, user.pathOf("link.svg")));
        VERIFY_HAS(complaintAbout(user, "Export View…", user.pathOf("link.svg")), "is an input");
        VERIFY_HAS(complaintAbout(user, "Export Graph as Text…", program), "is an input");
        VERIFY_HAS(complaintAbout(user, "Export as Python…", program), "is an input");
        VERIFY_HAS(complaintAbout(user, "Save As…", tool), "is an input");
        VERIFY_HAS(complaintAbout(user, "Save Recording…", user.write("notes.txt", "notes")),
                   "is no recording");
        QCOMPARE(user.contentsOf(program), "import tool\n");
        QCOMPARE(user.contentsOf(tool), module);
        QCOMPARE(user.contentsOf(user.pathOf("notes.txt")), "notes");
    }

    void leaveToReadIsNoLeaveToWrite() {
        WindowDriver user;
        user.openGraphOf("text = tf.read_file(sys.argv[1], name='read')\n"
                         "tf.write_file(sys.argv[1] + '.copy', text, name='write')");
        user.find("read");
        user.press(Qt::Key_F);
        VERIFY_HAS(user.withAnswer("Allow Files", [&] { user.clickButton("Run"); }), "reads files");
        user.find("write");
        user.press(Qt::Key_F);
        VERIFY_HAS(user.withAnswer("Cancel", [&] { user.clickButton("Run"); }), "writes");
        QVERIFY(!QFile::exists(user.pathOf("graph.meta.copy")));
    }

    void aPasswordIsNeitherShownNorRecorded() {
        WindowDriver user;
        user.openText("import base64, getpass, os\n"
                      "word = getpass.getpass()\n"
                      "token = base64.b64encode(word.encode())\n"
                      "print(len(word), word)\n"
                      "os.system('echo ' + word)\n"
                      "print('over')\n");
        user.workspace().setBreakpoints(
            {{BreakKind::Line, user.pathOf("program.py").toStdString(), 6}});
        user.tap(Qt::Key_F5);
        auto* input = user.pane("Console").parent()->findChild<QLineEdit*>();
        user.waitFor(
            [&] { return input->isVisible() && input->echoMode() == QLineEdit::Password; });
        QVERIFY(input->hasFocus());
        QTest::keyClicks(input, "sesame");
        QTest::keyClick(input, Qt::Key_Return);
        user.settle();
        user.waitFor([&] { return user.text("Console").count("********") == 2; });
        VERIFY_HAS(user.text("Console"), "6 ********");
        QVERIFY(!input->isUndoAvailable());

        // A replay has the password again, and asks nobody.
        user.workspace().setBreakpoints({});
        const QStringList recordings{user.pathOf("first.flowtrace"),
                                     user.pathOf("again.flowtrace")};
        saveRecording(user, recordings[0]);
        user.workspace().branch(user.workspace().launch());
        user.settle();
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Console"), "over");
        saveRecording(user, recordings[1]);
        QVERIFY(user.contentsOf(recordings[0]).contains("<bytes>"));
        for (const QString& recording : recordings) {
            const QByteArray bytes = user.contentsOf(recording);
            QVERIFY(bytes.contains("********"));
            QVERIFY(!bytes.contains("sesame") && !bytes.contains(QByteArray("sesame").toBase64()));
        }
    }

    void aRecordingFindsItsProgramThoughItHoldsNoPath() {
        WindowDriver user;
        user.write("my course/tool.py", "def read(path):\n    return open(path).read()\n");
        const QString program = user.write("my course/p.py", "import sys, tool\n"
                                                             "print(tool.read(sys.argv[1]))\n"
                                                             "print(__file__)\n");
        user.window().chooser().open(program, {user.write("my data/d.txt", "found")}, {});
        user.settle();
        user.stepUntil("found");
        user.tap(Qt::CTRL | Qt::Key_M);
        user.answer({"Read"});
        user.workspace().setBreakpoints({{BreakKind::Line, program.toStdString(), 9}});
        user.press(Qt::Key_F5);
        const QString recording = user.pathOf("r.flowtrace");
        saveRecording(user, recording);
        for (const QString& part :
             {QFileInfo(user.pathOf("")).dir().dirName(), QString("my course"), QString("my data")})
            QVERIFY2(!user.contentsOf(recording).contains(part.toUtf8()), qPrintable(part));

        user.reopenWindow();
        goLiveAtEnd(user, recording);
        QCOMPARE(user.text("Console"), "found\n" + program);
        QCOMPARE(user.workspace().breakpoints().at(0).subject, program.toStdString());
    }

    void onAnotherMachineTheProgramLiesBesideItsRecording() {
        WindowDriver user;
        user.write("here/half.py", "value = 9 / 2");
        const QString notebook = user.write("here/n.ipynb", R"({"cells": [
            {"cell_type": "code", "source": "import half\nhalf.value"}],
            "metadata": {"language_info": {"version": "2.7.12"}}})");
        WindowDriver::outputOf({"run", notebook, "--record", user.pathOf("here/r.flowtrace")});
        QVERIFY(QDir().rename(user.pathOf("here"), user.pathOf("there")));
        goLiveAtEnd(user, user.pathOf("there/r.flowtrace"));
        QCOMPARE(user.workspace().launch().program, user.pathOf("there/n.ipynb"));
        QVERIFY2(user.text("Console").endsWith("\n4"), qPrintable(user.text("Console")));
    }
};

QTEST_MAIN(TestUsersFiles)
#include "tst_users_files.moc"
#include "ui/source/live_run.h"
