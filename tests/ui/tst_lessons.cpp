#include "tests/ui/window_driver.h"

#include "ui/lessons/lesson_guide.h"
#include "ui/program/code_editor.h"
#include "ui/program/program_pane.h"
#include "ui/source/live_run.h"
#include "ui/workspace/language.h"

#include <QDockWidget>
#include <QTextBrowser>

using namespace flowstep;

namespace {

class Student : public WindowDriver {
public:
    LessonGuide& guide() const { return window().guide(); }
    CodeEditor& editor() const { return window().findChild<ProgramPane*>()->editor(); }
    void next() { press(Qt::ALT | Qt::Key_Right); }
    void followLink(const QString& address) {
        emit static_cast<QTextBrowser&>(pane("Lesson")).anchorClicked(QUrl(address));
        QCoreApplication::processEvents();
        settle();
    }
    void goToChallenge(int lesson) {
        openLesson(lesson);
        for (int turn = 0; turn < 30 && guide().page().role != Role::Challenge; ++turn)
            next();
    }
    void rerunWith(const QString& before, const QString& after) {
        editor().changeTo(QString(editor().text()).replace(before, after));
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_F5);
        press(Qt::Key_F5);
    }

    /// What the page says and the run does not bear out.
    QString falseClaims() const {
        const Page& page = guide().page();
        const ClaimChecker claimChecker = guide().claimChecker();
        QStringList faults{page.problem};
        for (const Claim& claim : claimsIn(page.text + "\n\n" + page.answer))
            if (!claimChecker.confirms(claim))
                faults << claim.kind + ":" + claim.subject + " is '" + claimChecker.actual(claim) +
                              "', not '" + claim.stated + "'";
        const auto isRight = [&](const QString& choice) {
            return claimChecker.confirmsAllOf(choice);
        };
        if (page.role == Role::Predict && std::ranges::count_if(page.choices, isRight) != 1)
            faults << "not just one choice is right";
        faults.removeAll({});
        return faults.isEmpty() ? ""
                                : QStringLiteral("Page %1: %2. ")
                                      .arg(guide().pageNumber() + 1)
                                      .arg(faults.join("; "));
    }
};

QStringList addressesIn(const Page& page) {
    QStringList addresses;
    for (const Claim& claim : claimsIn(page.text + "\n\n" + page.answer))
        addresses << claim.kind + ":" + claim.subject;
    addresses.sort();
    return addresses;
}

const QByteArray teachersLesson = "import tensorflow as tf\n"
                                  "# %% [markdown] seed=7 preset=\"bursty\"\n"
                                  "# # Mine <b>too</b>\n"
                                  "# It is [3](value:n).\n"
                                  "n = tf.Variable(3)\n"
                                  "with tf.Session() as sess:\n"
                                  "    sess.run(n.initializer)\n"
                                  "    # %% [markdown] until=\"write Variable >= 5\"\n"
                                  "    # Now [5](value:n).\n"
                                  "    # %% [markdown] until=\"sometime\"\n"
                                  "    # In the end [9](value:n).\n"
                                  "    # %%\n"
                                  "    for _ in range(3):\n"
                                  "        sess.run(n.assign_add(1))\n"
                                  "    print(sess.run(tf.random_uniform([])))\n";

} // namespace

class TestLessons : public QObject {
    Q_OBJECT

private slots:
    void everyClaimHolds_data() {
        QTest::addColumn<int>("number");
        QTest::addColumn<QString>("language");
        QCOMPARE(builtInLessons().size(), 20);
        for (int number = 1; number <= builtInLessons().size(); ++number)
            for (const char* language : {"en", "zh"})
                QTest::addRow("%d%s", number, language) << number << language;
    }
    void everyClaimHolds() {
        QFETCH(int, number);
        QFETCH(QString, language);
        const Language installed{QLocale(language)};
        Student student;
        student.openLesson(number);
        const std::vector<Page> pages = student.guide().lesson().pages;
        QCOMPARE(student.guide().lesson().summary().contains(QRegularExpression("\\p{Han}")),
                 language == "zh");
        QVERIFY(pages.back().isExercise());
        QString faults;
        for (const Page& page : pages) {
            if (page.isExercise())
                break;
            QCOMPARE(student.guide().page().text, page.text);
            QCOMPARE(student.guide().hasArrived(), page.role != Role::Predict);
            if (page.role == Role::Predict)
                student.press(Qt::ALT | Qt::Key_1);
            QVERIFY(student.guide().hasArrived() && !addressesIn(page).isEmpty());
            faults += student.falseClaims();
            student.next();
        }
        // Going back shows the recording, and no longer the live engine.
        while (language == "en" && !student.guide().page().startPage &&
               student.guide().pageNumber() > 0) {
            student.press(Qt::ALT | Qt::Key_Left);
            faults += student.falseClaims();
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults));
    }

    void pagesKeepTheirStepsHoweverTheRunCame_data() {
        QTest::addColumn<int>("number");
        for (const int number : {9, 10, 12, 13})
            QTest::addRow("%d", number) << number;
    }
    void pagesKeepTheirStepsHoweverTheRunCame() {
        QFETCH(int, number);
        std::vector<StepNumber> steps;
        Student student;
        student.openLesson(number);
        for (; !student.guide().page().isExercise(); student.next()) {
            student.press(Qt::ALT | Qt::Key_1);
            steps.push_back(student.step());
        }
        student.press(Qt::CTRL | Qt::SHIFT | Qt::Key_F5);
        student.press(Qt::Key_F5);
        student.guide().turnTo(0);
        student.settle();
        for (const StepNumber step : steps) {
            QCOMPARE(student.step(), step);
            student.next();
        }
    }

    void bothLanguagesSayTheSame() {
        for (const QString& name : builtInLessons()) {
            const Lesson english(builtInLesson(name).toStdString(), "en");
            const Lesson chinese(builtInLesson(name).toStdString(), "zh");
            for (std::size_t page = 0; page < english.pages.size(); ++page) {
                QVERIFY2(chinese.pages[page].text.contains(QRegularExpression("\\p{Han}")),
                         qPrintable(name));
                QCOMPARE(addressesIn(chinese.pages[page]), addressesIn(english.pages[page]));
                QCOMPARE(chinese.pages[page].choices.size(), english.pages[page].choices.size());
            }
        }
    }

    void theAnswerShowsOnlyAfterTheRun() {
        Student student;
        student.openLesson(7);
        student.next();
        VERIFY_HAS(student.text("Lesson"), "B.  0 1 2");
        QVERIFY(!student.text("Lesson").contains("never") && student.text("Console").isEmpty());
        student.press(Qt::ALT | Qt::Key_2);
        VERIFY_HAS(student.text("Lesson"), "✗ You said: 0 1 2\n✓ 0 0 0");
        QCOMPARE(student.text("Console"), "0\n0\n0");
        QVERIFY(student.box("bump").state().isPointedAt);
        student.press(Qt::Key_F11);
        VERIFY_HAS(student.text("Lesson"), "identity builds an op");
    }

    void anEditSolvesTheChallenge_data() {
        QTest::addColumn<int>("lesson");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("1") << 1 << "[[1, 2, 3], [4, 5, 6]]"
                           << "[[1, 2], [3, 4], [5, 6]]";
        QTest::newRow("5") << 5 << "with tf.name_scope"
                           << "with tf.variable_scope";
        QTest::newRow("6") << 6 << "reuse=reuse"
                           << "reuse=tf.AUTO_REUSE";
        QTest::newRow("7") << 7 << "    y = x\n"
                           << "    y = x + 0\n";
        QTest::newRow("8") << 8 << "UPDATES, \"left\""
                           << "UPDATES";
        QTest::newRow("9") << 9 << "put])[0])\n"
                           << "put])[0])\nfor _ in range(4): sess.run(put)\n";
        QTest::newRow("12") << 12 << "start()\nprint(\"done\")"
                            << "start(coord)\ncoord.join(threads)";
        QTest::newRow("13") << 13 << "number == 2"
                            << "number == 4";
        QTest::newRow("17") << 17 << "sess.run(batch), sess.run(total)"
                            << "sess.run([batch, total])";
        QTest::newRow("18") << 18 << "[renamed]"
                            << "{'weight': renamed}";
        QTest::newRow("19") << 19 << "tf.log(chances)"
                            << "tf.nn.log_softmax(scores)";
        QTest::newRow("20") << 20 << "zeros_initializer"
                            << "glorot_uniform_initializer";
    }
    void anEditSolvesTheChallenge() {
        QFETCH(int, lesson);
        QFETCH(QString, before);
        QFETCH(QString, after);
        Student student;
        student.goToChallenge(lesson);
        QCOMPARE(student.guide().judgement().verdict, Verdict::Open);
        student.rerunWith("as tf\n", "as tf  # No help.\n");
        VERIFY_HAS(student.text("Lesson"), "Not yet");
        student.rerunWith(before, after);
        VERIFY_HAS(student.text("Lesson"), "Solved");
    }

    void aTrickSolvesNothing_data() {
        QTest::addColumn<int>("lesson");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("a variable is appended") << 6 << "[:31])\n"
                                                << "[:31])\ntf.Variable(3)\n";
        QTest::newRow("it is put on the same line") << 6 << "[:31])\n"
                                                    << "[:31]); name == 'z' and tf.Variable(3)\n";
        QTest::newRow("the counter starts higher") << 7 << "Variable(0"
                                                   << "Variable(3";
        QTest::newRow("another tensor takes the name") << 1 << "second))\n"
                                                       << "second))\nblank = tf.zeros([3, 2])\n";
    }
    void aTrickSolvesNothing() {
        QFETCH(int, lesson);
        QFETCH(QString, before);
        QFETCH(QString, after);
        Student student;
        student.goToChallenge(lesson);
        student.rerunWith(before, after);
        VERIFY_HAS(student.text("Lesson"), "✗");
        QVERIFY(student.guide().judgement().verdict != Verdict::Solved);
    }

    void aFailedChallengeSaysWhyAndOffersHelp() {
        Student student;
        student.goToChallenge(7);
        const QString original = student.editor().text();
        student.rerunWith("Variable(0", "Variable(1");
        VERIFY_HAS(student.text("Lesson"),
                   "No control edge makes y wait for bump. The value of x should be 6, but is 4.");
        QVERIFY(!student.text("Lesson").contains("tf.identity"));
        student.followLink("hint:");
        VERIFY_HAS(student.text("Lesson"), "tf.identity");
        student.followLink("original:");
        QCOMPARE(student.editor().text(), original);
        QVERIFY(!student.text("Lesson").contains("original code"));
    }

    void aRightPredictionStaysRightAfterAnEdit() {
        Student student;
        student.openLesson(7);
        student.next();
        student.press(Qt::ALT | Qt::Key_3);
        student.rerunWith("    y = x\n", "    y = x + 0\n");
        student.guide().turnTo(1);
        student.settle();
        VERIFY_HAS(student.text("Lesson"), "You were right: 0 0 0");
        VERIFY_HAS(student.text("Lesson"), "(after your edit: 1 2 3)");
    }

    void progressIsKeptAndTheNextLessonOffered() {
        Student student;
        student.goToChallenge(5);
        student.clickButton("Next Lesson");
        QTRY_VERIFY(student.guide().hasLesson() && student.guide().lesson().title() == "Reuse");
        student.settle();
        student.next();
        student.reopenWindow();
        student.press(Qt::Key_F1);
        VERIFY_HAS(student.text("Variable and get_variable"), "✓ Read");
        VERIFY_HAS(student.text("Reuse"), "Page 2 of 5");
        student.openLesson(6);
        QCOMPARE(student.guide().pageNumber(), 1);
    }

    void everyLessonHasItsPicture() {
        for (const QString& name : builtInLessons())
            QVERIFY2(!QImage(":/lessons/pictures/" + name.chopped(2) + "png").isNull(),
                     qPrintable(name));
    }

    void anAliasThatHasChangedIsTold() {
        Student student;
        student.openText("import tensorflow as tf\n"
                         "n = tf.Variable(500, name='n')\n"
                         "with tf.control_dependencies([n.assign_add(7)]):\n"
                         "    more = n + 30\n"
                         "sess = tf.Session()\n"
                         "sess.run(n.initializer)\n"
                         "sess.run(more)\n");
        student.stepUntil("more computes 507 + 30");
        VERIFY_HAS(student.sentence(),
                   "n was read as 500, but a read shares the variable's buffer");
    }

    void threadsThatHaveDiedAreMarked() {
        Student student;
        student.openLesson(12);
        while (!student.text("Lesson").contains("closed-session"))
            student.next();
        VERIFY_HAS(student.text("Threads"), "died of");
    }

    void aGradientShowsOnTheGraph() {
        Student student;
        student.openLesson(16);
        student.next();
        student.next();
        QVERIFY(std::ranges::any_of(student.scene().links(), [](const LinkItem* link) {
            return link->gradient().text.contains("-16");
        }));
    }

    void aFeedSolvesTheChallenge() {
        Student student;
        student.goToChallenge(2);
        student.clickGraph(student.box("square").frame().center());
        student.press(Qt::Key_F);
        student.clickGraph(student.box("total").frame().center());
        student.press(Qt::Key_E);
        QTest::keyClick(&student.pane("Feed for total"), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&student.pane("Feed for total"), "10");
        student.clickButton("Run");
        VERIFY_HAS(student.text("Lesson"), "Solved");
    }

    void aScheduleSolvesTheChallengeAndAnEditDoesNot() {
        Student student;
        student.goToChallenge(15);
        student.stepUntil("plus_7 computes");
        const auto thread =
            Selection::ofThread(student.workspace().moment().state().lastStep.thread);
        for (const bool freezes : {true, false}) {
            student.workspace().select(thread);
            student.press(Qt::Key_Z);
            Student::waitFor([&] {
                return student.workspace().moment().state().threads[thread.thread].isFrozen ==
                       freezes;
            });
            student.press(Qt::Key_F5);
        }
        VERIFY_HAS(student.text("Lesson"), "Solved");
        student.rerunWith("+ 30", "+ 0");
        VERIFY_HAS(student.text("Lesson"), "not by the means asked for");
    }

    void aTeachersFileIsALesson_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("plain") << teachersLesson;
        QTest::newRow("from Windows")
            << "\xEF\xBB\xBF" + QByteArray(teachersLesson).replace("\n", "\r\n");
    }
    void aTeachersFileIsALesson() {
        QFETCH(QByteArray, text);
        Student student;
        student.openText(text);
        QCOMPARE(student.step(), 0);
        QCOMPARE(student.workspace().moment().structure().start.preset, Preset::Bursty);
        QVERIFY(!student.editor().document()->findBlockByNumber(2).isVisible());
        student.clickButton("Run to It");
        QCOMPARE(student.text("Lesson"), "Mine <b>too</b>\nIt is 3.");
        student.clickButton("Next");
        QCOMPARE(student.text("Lesson"), "Now 5.");
        student.clickButton("Next");
        QCOMPARE(student.text("Lesson"),
                 "In the end 9 (in this run: 6).\nuntil=\"sometime\" is not understood.");
        const QString path = student.pathOf("program.py");
        QCOMPARE(student.text("Console"), Student::outputOf({"run", path}).trimmed());
        QCOMPARE(Student::outputOf({"run", path}), Student::outputOf({"run", path, "--seed", "7"}));
        QVERIFY(Student::outputOf({"run", path}) !=
                Student::outputOf({"run", path, "--seed", "0"}));
    }

    void previousGoesOnePageBackJustAfterARestart() {
        Student student;
        student.openText(teachersLesson);
        while (student.guide().pageNumber() < 2)
            student.next();
        student.workspace().restart();
        // The text comes, and the lesson has yet to hear of it.
        student.workspace().cursor().blockSignals(true);
        Student::waitFor(
            [&] { return !student.workspace().recording().structure().files.empty(); });
        student.workspace().cursor().blockSignals(false);
        student.guide().previous();
        student.settle();
        QCOMPARE(student.text("Lesson"), "Now 5.");
    }

    void aMoveOfTheCursorMayBringBackAFloatingPane() {
        Student student;
        student.openText(teachersLesson);
        auto* dock = student.window().findChild<QDockWidget*>("program");
        dock->setFloating(true);
        student.window().activateWindow();
        Student::waitFor([&] { return student.window().isActiveWindow(); });
        student.press(Qt::Key_F12);
        // Until the text comes the panes stand as for any program, and the cursor is first to tell.
        student.workspace().restart();
        student.workspace().cursor().blockSignals(true);
        student.tap(Qt::Key_F12);
        Student::waitFor(
            [&] { return !student.workspace().recording().structure().files.empty(); });
        QVERIFY(!dock->isFloating());
        student.editor().setFocus();
        student.editor().select(student.editor().source().rangeOfLines(5, 5));
        QTRY_VERIFY(dock->isFloating());
        QCOMPARE(student.workspace().selectedLine().line, 5);
    }

    void aPageThatWasEditedAwayLeadsToTheLast() {
        Student student;
        student.openText(teachersLesson);
        student.editor().changeTo("# %% [markdown] until=\"op Const\"\n# Only this.\n# %%\n"
                                  "import tensorflow as tf\nprint(1)\n"
                                  "print(tf.Session().run(tf.constant(2)))\n");
        student.guide().turnTo(2);
        student.settle();
        QCOMPARE(student.text("Lesson"), "Only this.");
        QCOMPARE(student.text("Console"), "1");
    }

    void aLessonThatCannotStartStopsTravelling() {
        Student student;
        student.openText(teachersLesson);
        Launch launch = student.workspace().launch();
        launch.workingFolder = student.pathOf("missing");
        student.workspace().load(launch);
        student.guide().turnTo(1);
        QTRY_VERIFY(!student.guide().isTravelling());
        VERIFY_HAS(student.text("Notice"), "does not exist");
    }

    void aNotebookIsALesson() {
        Student student;
        student.openText(
            QByteArray(
                "{'cells': [{'cell_type': 'markdown', 'metadata': {'seed': 4, 'role': 'predict'},"
                " 'source': 'Which?\\n- [1](printed:)\\n- [2](printed:)'},"
                " {'cell_type': 'code', 'source': 'print(1 + 1)'}]}")
                .replace('\'', '"'),
            "book.ipynb");
        QCOMPARE(student.workspace().launch().seed, 4);
        student.press(Qt::ALT | Qt::Key_2);
        VERIFY_HAS(student.text("Lesson"), "You were right: 2");
    }

    void theStartPageListsRecentFiles() {
        Student student;
        student.openText("print('hello')", "a&b.py");
        student.press(Qt::Key_F1);
        student.press(Qt::Key_Escape);
        QVERIFY(student.view().isVisible());
        student.openLesson(1);
        student.press(Qt::Key_F1);
        student.clickButton("a&&b.py");
        student.press(Qt::Key_F5);
        QCOMPARE(student.text("Console"), "hello");
        QVERIFY(!student.pane("Lesson").isVisible());
    }
};

QTEST_MAIN(TestLessons)
#include "tst_lessons.moc"
