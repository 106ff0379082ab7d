#include "ui/source/cursor.h"

#include <QSignalSpy>
#include <QTest>

using namespace flowstep;

namespace {

/// A source with no worker. Its step N is on line N, every third step is quiet, and it takes steps
/// only when the test says so.
class FakeSource final : public RunSource {
public:
    explicit FakeSource(Status status = Status::Waiting) : RunSource({}, {}, status) {
        append(event::FileLoaded{.path = "program.py"});
        append(event::ThreadStarted{.thread = mainThreadId});
    }

    bool canAdvance() const override { return isAlive(); }
    bool isRunningFree() const override {
        return status() == Status::Moving && moves.back().stride == Stride::Continue;
    }
    void advance(const Move& move) override {
        moves.push_back(move);
        setStatus(Status::Moving);
        emit startedMoving();
    }
    void pause() override { pauses += int{status() == Status::Moving}; }

    void growTo(int last) {
        for (int step = static_cast<int>(recording().lastStep()) + 1; step <= last; ++step)
            append(event::StepEnded{
                .thread = mainThreadId, .line = {0, step}, .isQuiet = step % 3 == 0});
        emit progressed();
    }
    void restAt(int last, const std::optional<Breakpoint>& hit = {},
                Status status = Status::Waiting) {
        growTo(last);
        setStatus(status);
        emit rested(hit);
    }

    std::vector<Move> moves;
    int pauses = 0;

private:
    void append(const Event& event) { keep(event, {}, std::nullopt); }
};

Breakpoint atLine(int line) {
    return {BreakKind::Line, "program.py", line};
}

} // namespace

class TestCursor : public QObject {
    Q_OBJECT

private slots:
    void itAsksTheSourceOnlyForNewSteps() {
        FakeSource source;
        Cursor cursor(source);
        source.restAt(5);
        cursor.seek(2);
        QVERIFY(!cursor.isAtEnd() && !cursor.isLive());
        cursor.go({Stride::Step});
        QCOMPARE(cursor.step(), 4);
        cursor.goBack({Stride::AnyStep});
        QCOMPARE(cursor.step(), 3);
        cursor.seek(99);
        QCOMPARE(cursor.step(), 5);
        QVERIFY(cursor.isLive() && source.moves.empty());

        cursor.go({Stride::Line});
        QCOMPARE(source.moves.at(0).stride, Stride::Line);
        QVERIFY(!cursor.isLive() && !cursor.canOrder());
        source.restAt(7);
        QCOMPARE(cursor.step(), 7);
    }

    void itFollowsAMovingSourceOnceAFrame() {
        FakeSource source;
        Cursor cursor(source);
        cursor.go({Stride::Continue});
        QSignalSpy changes(&cursor, &Cursor::changed);
        for (int step = 1; step <= 100; ++step)
            source.growTo(step);
        QCOMPARE(cursor.step(), 0);
        QTRY_COMPARE(cursor.step(), 100);
        QCOMPARE(changes.size(), 1);
    }

    void itStaysAtAnEarlierStepWhileMoreCome() {
        FakeSource source;
        Cursor cursor(source);
        cursor.go({Stride::Continue});
        source.growTo(10);
        cursor.seek(4);
        source.restAt(20);
        QCOMPARE(cursor.step(), 4);
    }

    void aFewMovesWaitTheirTurn() {
        FakeSource source;
        Cursor cursor(source);
        for (int press = 0; press < 10; ++press)
            cursor.go({Stride::AnyStep});
        QCOMPARE(source.moves.size(), 1);
        for (int step = 1; source.status() == RunSource::Status::Moving; ++step)
            source.restAt(step);
        QCOMPARE(cursor.step(), 4);
    }

    void aHitOrAnEndDropsTheMovesThatWait_data() {
        QTest::addColumn<bool>("isHit");
        QTest::newRow("hit") << true;
        QTest::newRow("end") << false;
    }
    void aHitOrAnEndDropsTheMovesThatWait() {
        QFETCH(bool, isHit);
        FakeSource source;
        Cursor cursor(source);
        cursor.go({Stride::Run});
        cursor.go({Stride::Step});
        source.restAt(2, isHit ? std::optional(atLine(3)) : std::nullopt,
                      isHit ? RunSource::Status::Waiting : RunSource::Status::Ended);
        QCOMPARE(source.moves.size(), 1);
        QCOMPARE(cursor.hit() != nullptr, isHit);
        QCOMPARE(cursor.canGoOn(), isHit);
    }

    void aShorterMovePausesAContinue() {
        FakeSource source;
        Cursor cursor(source);
        cursor.go({Stride::Continue});
        cursor.go({Stride::Continue});
        QCOMPARE(source.pauses, 0);
        cursor.go({Stride::Step});
        QCOMPARE(source.pauses, 1);
        source.restAt(8);
        QCOMPARE(source.moves.size(), 1);
    }

    void aContinueStopsAtRecordedHitsAndThenGoesOnLive() {
        FakeSource source;
        Cursor cursor(source);
        source.restAt(20);
        source.setBreakpoints({atLine(5), atLine(11)});
        const auto hitAfter = [&](bool goesBack) {
            goesBack ? cursor.goBack({Stride::Continue}) : cursor.go({Stride::Continue});
            const bool hasEnded = QTest::qWaitFor([&] { return !cursor.isSearching(); });
            return hasEnded && cursor.hit() != nullptr ? cursor.hit()->line : 0;
        };
        QCOMPARE(hitAfter(true), 11);
        QCOMPARE(hitAfter(true), 5);
        QCOMPARE(hitAfter(true), 0);
        QCOMPARE(cursor.step(), 0);
        QCOMPARE(hitAfter(false), 5);
        QCOMPARE(hitAfter(false), 11);
        QVERIFY(source.moves.empty());
        QCOMPARE(hitAfter(false), 0);
        QCOMPARE(cursor.step(), 20);
        QVERIFY(source.isRunningFree());
    }

    void aLessonsGoalIsNoHitButTheUsersBreakpointIs() {
        FakeSource source;
        Cursor cursor(source);
        source.setBreakpoints({atLine(7)});
        cursor.runOnTo({.stride = Stride::Continue, .breakpoints = {atLine(4)}});
        source.restAt(3, atLine(4));
        QVERIFY(cursor.hit() == nullptr);
        cursor.runOnTo({.stride = Stride::Continue, .breakpoints = {atLine(9)}});
        source.restAt(6, atLine(7));
        QVERIFY(cursor.hit() != nullptr);
        cursor.seek(5);
        QVERIFY(cursor.hit() == nullptr);
    }

    void aSavedRunOpensAtItsStartAndAnimatesToItsEnd() {
        FakeSource source(RunSource::Status::Recorded);
        Cursor cursor(source);
        source.restAt(8, {}, RunSource::Status::Recorded);
        QCOMPARE(cursor.step(), 0);
        QVERIFY(cursor.canGoOn() && !cursor.canGoBack());
        cursor.setAnimationInterval(1);
        cursor.animate({Stride::Step});
        QTRY_VERIFY(!cursor.isAnimating());
        QCOMPARE(cursor.step(), 8);
        QVERIFY(!cursor.canGoOn() && !cursor.canOrder() && source.moves.empty());
    }

    void itForgetsTheSourceBefore() {
        FakeSource first;
        FakeSource second;
        Cursor cursor(first);
        cursor.go({Stride::Step});
        cursor.go({Stride::Step});
        cursor.attach(second);
        const QSignalSpy changes(&cursor, &Cursor::changed);
        first.restAt(5, atLine(6));
        QCOMPARE(changes.size(), 0);
        second.restAt(1);
        QCOMPARE(cursor.step(), 1);
        QVERIFY(cursor.hit() == nullptr && second.moves.empty());
    }
};

QTEST_GUILESS_MAIN(TestCursor)
#include "tst_cursor.moc"
