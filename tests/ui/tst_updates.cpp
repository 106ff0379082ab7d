#include "tests/ui/window_driver.h"
#include "ui/source/live_run.h"

#include <QDockWidget>
#include <QTextBrowser>
#include <QTreeWidget>

using namespace flowstep;

namespace {

constexpr auto twoConstants = "import tensorflow as tf\n"
                              "a = tf.constant(1, name='a')\n"
                              "b = tf.constant(2, name='b')\n";

class Meddler final : public QWidget {
public:
    explicit Meddler(UpdateQueue& updates) : m_updates(updates) {}
    bool hasPainted = false;

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!std::exchange(hasPainted, true))
            m_updates.post(Change::View);
    }

private:
    UpdateQueue& m_updates;
};

} // namespace

/// The first two tests provoke critical messages, which are fatal once there is a `WindowDriver`.
class TestUpdates : public QObject {
    Q_OBJECT

private slots:
    void aChangeDuringAFlushIsReported() {
        UpdateQueue updates;
        updates.addViewer(this, Change::Cursor, [&](Changes) { updates.post(Change::View); });
        QTest::ignoreMessage(QtCriticalMsg, "The workspace was changed during a flush.");
        updates.flushNow();
    }

    void aChangeDuringAPaintIsReported() {
        UpdateQueue updates;
        Meddler widget(updates);
        QTest::ignoreMessage(QtCriticalMsg, "The workspace was changed during a paint event.");
        widget.show();
        QTRY_VERIFY(widget.hasPainted);
    }

    void changesAreGatheredAndReactorsComeLast() {
        UpdateQueue updates;
        QStringList calls;
        Changes seen;
        auto gone = std::make_unique<QObject>();
        updates.addReactor(this, Change::Cursor, [&](Changes) { calls << "reactor"; });
        updates.addViewer(this, Change::Theme, [&](Changes) { calls << "theme"; });
        updates.addViewer(gone.get(), Change::Any, [&](Changes) { calls << "gone"; });
        updates.addViewer(this, Change::Content, [&](Changes changes) {
            calls << "viewer";
            seen = changes;
        });
        QTRY_COMPARE(calls, QStringList({"theme", "gone", "viewer", "reactor"}));

        calls.clear();
        gone.reset();
        for (const Change change : {Change::Cursor, Change::Selection, Change::Cursor})
            updates.post(change);
        QVERIFY(calls.isEmpty());
        QTRY_COMPARE(calls, QStringList({"viewer", "reactor"}));
        QCOMPARE(seen, Change::Cursor | Change::Selection);
    }

    void aHiddenPaneRestsAndCatchesUp_data() {
        QTest::addColumn<bool>("isClosed");
        QTest::newRow("closed") << true;
        QTest::newRow("behind another tab") << false;
    }
    void aHiddenPaneRestsAndCatchesUp() {
        QFETCH(bool, isClosed);
        WindowDriver user;
        user.openText(twoConstants);
        auto* dock = user.window().findChild<QDockWidget*>("inspector");
        const auto* inspector = static_cast<QTextBrowser*>(dock->widget());
        user.press(Qt::Key_F5);
        user.find("a");
        const QString aboutA = inspector->toPlainText();
        isClosed ? dock->hide() : user.window().findChild<QDockWidget*>("scopes")->raise();
        user.settle();
        user.find("b");
        QCOMPARE(inspector->toPlainText(), aboutA);

        dock->show();
        dock->raise();
        user.settle();
        VERIFY_HAS(inspector->toPlainText(), "line 3");
    }

    void aKeyNeverMeetsAnOutdatedMenu() {
        WindowDriver user;
        user.openText(twoConstants);
        user.press(Qt::Key_F5);
        user.find("a");
        // The restart clears the selection, so there is nothing left for F9 to toggle.
        user.workspace().restart();
        QTest::sendKeyEvent(QTest::Shortcut, user.window().windowHandle(), Qt::Key_F9, QString(),
                            {});
        QVERIFY(user.workspace().breakpoints().empty());
    }

    void aRunMayBeReplacedBeneathItsOwnSignal() {
        WindowDriver user;
        user.openText(twoConstants);
        Workspace& workspace = user.workspace();
        const QPointer first = workspace.liveRun();
        connect(first, &LiveRun::recorded, this, [&] { workspace.restart(); });
        user.press(Qt::Key_F5);
        QTRY_VERIFY(first.isNull());
        QCOMPARE(user.step(), 0);
        user.press(Qt::Key_F5);
        QCOMPARE(user.closedBoxes(), QStringList({"a", "b"}));
    }

    void aRowOfARemovedBreakpointChangesNoOther() {
        WindowDriver user;
        user.openText(twoConstants);
        Workspace& workspace = user.workspace();
        workspace.setBreakpoints({{BreakKind::Block}, {BreakKind::Op, "a"}});
        user.settle();
        auto& list = static_cast<QTreeWidget&>(user.pane("Breakpoints"));
        QCOMPARE(list.topLevelItemCount(), 2);
        workspace.setBreakpoints({{BreakKind::Op, "a"}});
        // The list has not caught up yet.
        emit list.itemClicked(list.topLevelItem(1), 0);
        list.topLevelItem(0)->setText(2, "5");
        QCOMPARE(workspace.breakpoints().at(0).firstHit, 1);
        list.topLevelItem(1)->setText(2, "7");
        QCOMPARE(workspace.breakpoints().at(0).firstHit, 7);
    }

    void aGoalOutlastsANewBreakpoint() {
        WindowDriver user;
        const QString path = user.write("program.py", "input()\nx = 1\ny = 2\n");
        user.window().chooser().openInPlace(path);
        user.settle();
        Workspace& workspace = user.workspace();
        workspace.go({.stride = Stride::Continue,
                      .breakpoints = {{BreakKind::Line, path.toStdString(), 3}}});
        workspace.setBreakpoints({{BreakKind::Block}});
        workspace.liveRun()->writeInput("go");
        user.settle();
        VERIFY_HAS(user.sentence(), "line 3 of program.py is next");
    }
};

QTEST_MAIN(TestUpdates)
#include "tst_updates.moc"
