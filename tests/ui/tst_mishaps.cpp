// A full disk and a killed window cost nothing that was saved, and leave no process behind.
#include "tests/ui/window_driver.h"

#include "ui/export/view_export.h"
#include "ui/program/code_editor.h"
#include "ui/program/program_pane.h"

#include <QDir>
#include <QProcess>

#include <csignal>
#include <sys/resource.h>

using namespace flowstep;

namespace {

constexpr QKeyCombination save = Qt::CTRL | Qt::Key_S;
const QByteArray program = "import tensorflow as tf\nprint(tf.Session().run(tf.constant(7)))\n";

/// While it lives, no file of this process grows past 16 bytes.
class FullDisk {
public:
    explicit FullDisk(void (*whenFull)(int) = SIG_IGN) {
        std::signal(SIGXFSZ, whenFull);
        getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit tight{16, m_before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
    }
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &m_before); }

private:
    rlimit m_before{};
};

CodeEditor& editorOf(const WindowDriver& user) {
    return user.window().findChild<ProgramPane*>()->editor();
}

/// The processes that have this in their environment.
int countProcessesWith(const QByteArray& mark) {
    return static_cast<int>(
        std::ranges::count_if(QDir("/proc").entryList({"[0-9]*"}), [&](const QString& id) {
            return WindowDriver::contentsOf("/proc/" + id + "/environ").contains(mark);
        }));
}

/// Plays the window that dies, with a program and the program's child still running.
void dieWhileSaving(const QString& path) {
    WindowDriver user;
    user.window().chooser().openInPlace(path);
    user.settle();
    user.stepUntil("prints");
    editorOf(user).changeTo(editorOf(user).text() + "# more\n");
    user.press(Qt::Key_F8);
    if (countProcessesWith(path.toUtf8()) < 3)
        return;
    const FullDisk disk([](int) { std::raise(SIGKILL); });
    user.press(save);
}

} // namespace

class TestMishaps : public QObject {
    Q_OBJECT

private slots:
    void aFullDiskKeepsTheOldProgram_data() {
        QTest::addColumn<int>("lines");
        // Qt keeps a small file in its buffer until the very end.
        QTest::newRow("small") << 1;
        QTest::newRow("large") << 5000;
    }
    void aFullDiskKeepsTheOldProgram() {
        QFETCH(int, lines);
        WindowDriver user;
        user.openText(program, "work/program.py");
        const QByteArray more = QByteArray("# more\n").repeated(lines);
        editorOf(user).changeTo(editorOf(user).text() + more);
        {
            const FullDisk disk;
            VERIFY_HAS(user.window().documents().document()->saveAs(user.pathOf("work/program.py")),
                       "File too large");
        }
        QCOMPARE(user.contentsOf(user.pathOf("work/program.py")), program);
        QCOMPARE(QDir(user.pathOf("work")).entryList(QDir::Files), QStringList("program.py"));
        user.settle();
        VERIFY_HAS(user.window().windowTitle(), "program.py*");
        user.press(save);
        QCOMPARE(user.contentsOf(user.pathOf("work/program.py")), program + more);
    }

    void aFullDiskKeepsTheOldRecordingAndPicture() {
        WindowDriver user;
        user.openText(program);
        user.press(Qt::Key_F5);
        RecordingSaver& saver = user.workspace().saver();
        const QString recording = user.pathOf("old.flowtrace");
        const QString picture = user.write("old.dot", "an earlier picture");
        saver.save(user.workspace().source(), recording);
        saver.finish();
        const QByteArray old = user.contentsOf(recording);
        const FullDisk disk;
        VERIFY_HAS(user.withAnswer("OK", [&] { saver.save(user.workspace().source(), recording); }),
                   "File too large");
        QCOMPARE(user.contentsOf(recording), old);
        VERIFY_HAS(exportScene(user.view().graphScene(), picture, false), "File too large");
        QCOMPARE(user.contentsOf(picture), "an earlier picture");
    }

    void aWindowKilledWhileItSavesLeavesTheOldFileAndNoProcess() {
        if (qEnvironmentVariableIsSet("DIES_SAVING"))
            return dieWhileSaving(qEnvironmentVariable("DIES_SAVING"));
        const WindowDriver user;
        const QByteArray text = "import subprocess\nprint(subprocess.Popen(['sleep', '900']))\n"
                                "while True: pass\n";
        const QString path = user.write("work/program.py", text);
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("DIES_SAVING", path);
        environment.insert("TMPDIR", user.pathOf(""));
        QProcess window;
        window.setProcessEnvironment(environment);
        window.start(QCoreApplication::applicationFilePath(), {QTest::currentTestFunction()});
        QVERIFY(window.waitForFinished(300'000));
        QCOMPARE(window.exitStatus(), QProcess::CrashExit);
        QCOMPARE(window.exitCode(), SIGKILL);
        QCOMPARE(user.contentsOf(path), text);
        user.waitFor([&] { return countProcessesWith(path.toUtf8()) == 0; });
    }
};

QTEST_MAIN(TestMishaps)
#include "tst_mishaps.moc"
