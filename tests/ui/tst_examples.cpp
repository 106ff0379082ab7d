#include "tests/ui/window_driver.h"
#include "ui/state/row_list.h"

#include <QTreeWidget>

using namespace flowstep;

/// The programs that Flowstep is there to explain, stepped in the window.
class TestExamples : public QObject {
    Q_OBJECT

private slots:
    void aNameGetsNoControlEdge() {
        WindowDriver user;
        user.openExample("y = x");
        QCOMPARE(user.step(), 0);
        user.stepUntil("y is only another name for x");
        QCOMPARE(user.currentLine(), 8);
        QCOMPARE(user.box("x, y").box().kind, BoxKind::Variable);
        QCOMPARE(user.links(LinkKind::Control), QStringList());
        user.stepUntil("asks the session for x,");
        QVERIFY(user.box("x_plus_1").state().isOutside);
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "0\n0\n0\n0\n0");
    }

    void identityWaitsForTheIncrement() {
        WindowDriver user;
        user.openExample("identity");
        user.stepUntil("A control edge makes y wait for x_plus_1");
        QCOMPARE(user.links(LinkKind::Control), QStringList{"x_plus_1>y"});
        QCOMPARE(user.links(LinkKind::Write), QStringList{"x_plus_1>x"});
        user.stepUntil("asks the session for y");
        const QRectF place = user.box("y").frame();
        QCOMPARE(user.box("y").state().mark, Mark::Waiting);
        user.stepUntil("x_plus_1 changes x from 0 to 1");
        QCOMPARE(user.box("x_plus_1").state().mark, Mark::Fired);
        QCOMPARE(user.box("x").state().value.text(), "1");
        VERIFY_HAS(user.text("Variables"), "x; 1; was 0");
        user.stepUntil("The run returns 1");
        QCOMPARE(user.box("y").frame(), place);
        user.clickButton("Continue");
        QCOMPARE(user.text("Console"), "1\n2\n3\n4\n5");
    }

    void aReusedScopeSharesItsVariable() {
        WindowDriver user;
        user.openExample("reused");
        user.stepUntil("Reuses the variable model/w");
        QCOMPARE(user.box("model/w").state().tag, "reused");
        user.stepUntil("Builds gap");
        QVERIFY(user.links(LinkKind::Data).contains("w>right"));
        auto& tree = static_cast<QTreeWidget&>(user.pane("Scopes"));
        const auto reused = tree.findItems("reused", Qt::MatchEndsWith | Qt::MatchRecursive, 1);
        QCOMPARE(reused.size(), 1);
        QCOMPARE(reused[0]->parent()->text(0) + reused[0]->text(0), "model/w");
        tree.scrollToItem(reused[0]);
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {},
                          tree.visualItemRect(reused[0]).center());
        QVERIFY(user.box("model/w").state().isSelected);
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console"), "4.0");
    }

    void aLocalNameLeavesTheGlobalOneAlone() {
        WindowDriver user;
        user.openText("import tensorflow as tf\n"
                      "def twice(x):\n"
                      "    x = x + x\n"
                      "    return x\n"
                      "x = tf.placeholder(tf.float32)\n"
                      "y = -twice(x)\n");
        user.press(Qt::Key_F5);
        QCOMPARE(user.links(LinkKind::Data), (QStringList{"x>twice.x", "twice.x>y"}));
    }

    void foldingKeepsControlEdgesInSight() {
        WindowDriver user;
        user.openText("import tensorflow as tf\n"
                      "with tf.name_scope('first'):\n"
                      "    a = tf.no_op('a')\n"
                      "    b = tf.no_op('b')\n"
                      "both = tf.group(a, b)\n");
        user.press(Qt::Key_F5);
        QVERIFY(user.box("first").frame().contains(user.box("a").frame()));
        QCOMPARE(user.links(LinkKind::Control).size(), 2);
        user.clickGraph(user.box("first").foldButton().center());
        QCOMPARE(user.links(LinkKind::Control), QStringList{"first>both"});
        QCOMPARE(user.scene().outline().links[0].count, 2);
        user.clickGraph(user.box("first").foldButton().center());
        user.clickGraph(user.box("b").frame().center());
        VERIFY_HAS(user.text("Inspector"), "first/b");
        VERIFY_HAS(user.text("Inspector"), "line 4");
    }

    void aQueueHoldsWhatWasPutBack() {
        WindowDriver user;
        user.openExample("dequeue, add one");
        user.stepUntil("fill puts 0.1, 0.2, 0.3 into q");
        user.stepUntil("x takes 0.1 from q");
        VERIFY_HAS(user.text("Queues"), "2 of 3; [0.2, 0.3]");
        user.stepUntil("y computes 0.1 + 1.0 and gives 1.1");
        user.stepUntil("put_back puts 1.2 into q");
        VERIFY_HAS(user.text("Queues"), "3 of 3; [0.3, 1.1, 1.2]");
        QCOMPARE(user.box("q").state().queue->itemsText(), "0.3, 1.1, 1.2");
    }

    void anEnqueuedVariableChangesInItsSlot() {
        WindowDriver user;
        user.openExample("enqueued variable");
        user.stepUntil("jump changes n from 1 to 7", Qt::Key_PageDown);
        VERIFY_HAS(user.text("Queues"), "[7]; enqueued as 1, now 7");
    }

    void fiveRunnersFeedOneQueue() {
        WindowDriver user;
        user.openExample("Five runner");
        user.stepUntil("prints", Qt::Key_PageDown);
        for (int runner = 0; runner < 5; ++runner)
            VERIFY_HAS(user.text("Threads"), QString("runner-%1").arg(runner));
        VERIFY_HAS(user.text("Threads"), "coord; no stop requested");
        user.stepUntil("asks the coordinator's threads to stop");
        VERIFY_HAS(user.text("Threads"), "coord; stop requested by main");
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console").split('\n').size(), 4);
        VERIFY_HAS(user.text("Queues"), "closed");
        QCOMPARE(user.text("Threads").count("ended"), 7);
    }

    void aBlockedDequeueWakes() {
        WindowDriver user;
        user.openExample("A blocked dequeue");
        user.stepUntil("main is blocked in pair");
        QCOMPARE(user.box("pair").state().mark, Mark::Blocked);
        VERIFY_HAS(user.box("pair").state().need, "needs 2 items");
        VERIFY_HAS(user.text("Queues"), "main; waits to take; needs 2 items");
        VERIFY_HAS(user.text("Threads"), "main; blocked in pair");

        auto& threads = static_cast<RowList&>(user.pane("Threads"));
        QTest::mouseClick(&threads, Qt::LeftButton, {}, threads.areaOf(0).center());
        QVERIFY(user.box("pair").state().isSelected && user.box("q").state().isSelected);
        user.press(Qt::Key_Escape);

        user.stepUntil("That wakes main");
        QCOMPARE(user.box("pair").state().mark, Mark::Woken);
        VERIFY_HAS(user.text("Queues"), "main; wakes");
        user.stepUntil("main is awake again: pair gives [10.0, 20.0]");
        QVERIFY(!user.text("Threads").contains("main; blocked"));
    }

    void aLoopShowsItsIterationAndItsDeadBranch() {
        WindowDriver user;
        user.openText("import tensorflow as tf\n"
                      "n = tf.while_loop(lambda i: i < 2, lambda i: tf.add(i, 1, 'more'), [0])\n"
                      "y = tf.cond(n > 5, lambda: tf.square(n), lambda: tf.negative(n))\n"
                      "tf.Session().run(y)\n");
        user.stepUntil("while/more computes 1 + 1");
        QCOMPARE(user.box("while/more").state().tag, "iteration 1");
        user.stepUntil("The run returns -2");
        QCOMPARE(user.box("cond/Square").state().mark, Mark::Dead);
        QCOMPARE(user.box("cond/Neg").state().mark, Mark::Done);
    }

    void aShuffleQueueSticksAtItsMinimum() {
        WindowDriver user;
        user.openExample("min_after_dequeue");
        user.press(Qt::Key_F5);
        QCOMPARE(user.text("Console").split('\n').size(), 4);
        VERIFY_HAS(user.text("Notice"), "Deadlock");
        VERIFY_HAS(user.text("Notice"), "main waits in draw for an item of q");
        VERIFY_HAS(user.text("Notice"), "min_after_dequeue");
        VERIFY_HAS(user.text("Queues"), "needs 3 queued, has 2");
        QVERIFY(user.box("q").state().isRootOfHang);
        QCOMPARE(user.box("draw").state().mark, Mark::Blocked);
        QCOMPARE(user.currentLine(), 13);
        const auto* view = user.window().findChild<GraphView*>();
        QVERIFY(view->rect().contains(view->mapFromScene(user.box("q").frame()).boundingRect()));
        user.press(Qt::Key_Left);
        QCOMPARE(user.text("Notice"), "");
        user.press(Qt::Key_F5);
        VERIFY_HAS(user.text("Notice"), "Deadlock");
    }
};

QTEST_MAIN(TestExamples)
#include "tst_examples.moc"
