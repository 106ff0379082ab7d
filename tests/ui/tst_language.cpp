#include "tests/ui/window_driver.h"

#include "ui/lessons/lesson_guide.h"
#include "ui/window/focus_cycler.h"
#include "ui/window/window_owner.h"

#include <QAccessible>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QProcess>

using namespace flowstep;

namespace {

QString faultsOfTranslation(const QStringList& files) {
    QProcess check;
    const QString script = SOURCES "/scripts/update_translations.py";
    check.start(PYTHON, QStringList{script, "--check", "--lupdate", LUPDATE, "--lister",
                                    QFileInfo(WORKER).dir().filePath("flowstep-wordings")} +
                            files);
    check.waitForFinished(120'000);
    return check.exitCode() == 0 && check.error() == QProcess::UnknownError
               ? QString()
               : "Failed: " + check.readAllStandardError();
}

/// Has every pane and the builder shown in turn.
void visitEverything(WindowDriver& user, const std::function<void()>& look) {
    user.press(Qt::Key_F1);
    look();
    user.openLesson(12);
    user.press(Qt::ALT | Qt::Key_Right);
    user.press(Qt::ALT | Qt::Key_Right);
    user.clickGraph(user.box("count").frame().center());
    user.press(Qt::Key_F);
    user.press(Qt::CTRL | Qt::Key_H);
    for (QDockWidget* dock : user.window().findChildren<QDockWidget*>()) {
        dock->show();
        dock->raise();
        user.settle();
        // These fill themselves, and enable their controls, only once they have been seen.
        if (dock->objectName() == "profile")
            user.waitFor([&] {
                return dock->findChild<QLabel*>("note")->text().contains(QRegularExpression("\\d"));
            });
        if (dock->objectName() == "value")
            user.waitFor([&] { return !dock->findChild<QLabel*>("note")->text().isEmpty(); });
        look();
    }
    user.press(Qt::CTRL | Qt::Key_N);
    user.type("/Conv2D\n");
    look();
}

} // namespace

class TestLanguage : public QObject {
    Q_OBJECT

private slots:
    void everyTextIsTranslated() {
        QCOMPARE(faultsOfTranslation({}), "");
        const WindowDriver user;
        const QByteArray lacking =
            WindowDriver::contentsOf(SOURCES "/resources/translations/flowstep_zh_CN.ts")
                .replace("<source>Run to It<", "<source>Other<");
        VERIFY_HAS(faultsOfTranslation({user.write("flowstep_zh_CN.ts", lacking)}),
                   "not translated: Run to It");
    }

    /// A text that was never marked, or is looked up in the wrong context, shows only here.
    void noControlIsLeftInEnglish() {
        const Language chinese{QLocale("zh_CN")};
        WindowDriver user;
        QStringList english;
        const auto check = [&](QString text) {
            if (text.remove(QRegularExpression("<[^>]*>"))
                    .contains(
                        QRegularExpression("^[^\\p{Han}]*\\b[A-Z][a-z]{2,}\\b[^\\p{Han}]*$")) &&
                !QStringList{"English", "Flowstep"}.contains(text) && !english.contains(text))
                english << text;
        };
        visitEverything(user, [&] {
            for (const QAction* action : user.window().findChildren<QAction*>())
                check(action->text());
            for (const QWidget* widget : user.window().findChildren<QWidget*>())
                for (const char* property :
                     {"accessibleName", "toolTip", "placeholderText", "text"})
                    if (!widget->inherits("QLineEdit"))
                        check(widget->property(property).toString());
        });
        QVERIFY2(english.isEmpty(), qPrintable(english.join(" | ")));
    }

    void sentencesAndFindingsComeInChinese() {
        const Language chinese{QLocale("zh_CN")};
        WindowDriver user;
        user.openText("import tensorflow as tf\nv = tf.Variable(1)\n"
                      "with tf.control_dependencies([v.initializer]):\n    y = v\n"
                      "tf.Session().run(tf.FIFOQueue(1, tf.int32, name='q').dequeue())\n");
        user.stepUntil("y 只是 v 的另一个名字");
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("提示"), "没有谁会填充或关闭 q");
        VERIFY_HAS(user.text("问题"), "代码块没有构建任何操作");
    }

    void theLanguageIsSwitchedOnTheSamePage() {
        const QTemporaryDir folder;
        QSettings settings(folder.filePath("settings.ini"), QSettings::IniFormat);
        settings.setValue("language", "en");
        WindowOwner owner(WORKER, settings);
        owner.window().show();
        owner.window().chooser().openLesson(8);
        WindowDriver::waitFor([&] { return owner.window().guide().hasLesson(); });
        owner.window().guide().turnTo(2);
        WindowDriver::waitFor([&] { return owner.window().guide().hasArrived(); });
        for (QAction* action : owner.window().findChildren<QAction*>())
            if (action->text() == "简体中文")
                action->trigger();
        WindowDriver::waitFor([&] {
            return owner.window().guide().hasLesson() &&
                   owner.window().guide().page().text.contains("## 出队");
        });
        QCOMPARE(settings.value("language"), "zh_CN");
    }

    void everyControlHasANameAndTheKeysReachIt() {
        WindowDriver user;
        QStringList faults;
        visitEverything(user, [&] {
            const QWidgetList controls = user.window().findChild<FocusCycler*>()->controls();
            QSet<QWidget*> reached;
            for (int press = 0; press < controls.size(); ++press) {
                user.tap(Qt::CTRL | Qt::Key_Tab);
                reached << QApplication::focusWidget();
            }
            for (QWidget* control : controls) {
                const QString name =
                    QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name);
                const QString label = name + " " + control->metaObject()->className() + " in " +
                                      control->parent()->metaObject()->className();
                if (name.size() < 2)
                    faults << "nameless: " + label;
                if (!reached.contains(control) && !reached.contains(control->focusProxy()))
                    faults << "unreached: " + label;
            }
            QApplication::focusWidget()->clearFocus();
        });
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(" | ")));
    }

    void aThreadIsSelectedByKeysAlone() {
        WindowDriver user;
        user.openExample("Five runner");
        user.stepUntil("puts");
        const StepNumber step = user.step();
        for (int press = 0; press < 60 && !user.pane("Threads").hasFocus(); ++press)
            user.tap(Qt::CTRL | Qt::Key_Tab);
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Left, Qt::Key_Escape})
            user.press(key);
        QCOMPARE(user.workspace().selection().thread, 1);
        QCOMPARE(user.step(), step);
        user.press(Qt::Key_Left);
        QVERIFY(user.step() < step);
    }
};

QTEST_MAIN(TestLanguage)
#include "tst_language.moc"
