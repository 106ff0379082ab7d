// A failure here means that recordings which users have saved would be misread.
#include "engine/recording/recording.h"
#include "engine/recording/trace_file.h"
#include "engine/recording/version1.h"
#include "tests/recording/records.h"
#include "tests/recording/sample_run.h"

#include <QTemporaryDir>
#include <QTest>

#include <set>

using namespace flowstep;

namespace {

std::string keptFile(const char* name, int version) {
    return fmt::format(SOURCE_FOLDER "/tests/recording/files/{}-{}.flowtrace", name, version);
}

QByteArray bytesOf(const std::string& path) {
    QFile file(QString::fromStdString(path));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

struct Content {
    QByteArrayList records; ///< Encoded again, with the rehearsal as the last.
    std::set<int> tags;
};

Content contentOf(const std::vector<Event>& events, const SavedRehearsal& rehearsal) {
    Content content;
    for (const Event& event : events) {
        content.records << recordOf(event);
        content.tags.insert(tagOf(event));
    }
    content.records << recordOf(rehearsal);
    return content;
}

Content contentOf(TraceReader reader) {
    std::vector<Event> events;
    while (
        reader.readStep([&](const Event& event, std::string_view) { events.push_back(event); })) {
    }
    return contentOf(events, reader.rehearsal().value());
}

Recording recordingOf(TraceReader& reader) {
    Recording recording;
    while (reader.readStep(std::bind_front(&Recording::append, &recording))) {
    }
    return recording;
}

/// Version 1 had 45 kinds of event, of which two were replies and never stored.
std::set<int> tagsOfVersion1() {
    std::set<int> tags;
    for (int tag = 1; tag <= 45; ++tag)
        if (tag != reply::GraphSaved::tag && tag != reply::ValueSent::tag)
            tags.insert(tag);
    return tags;
}

template <class Enum>
bool countFrom(int number, std::initializer_list<Enum> values) {
    return std::ranges::all_of(values,
                               [&](Enum value) { return static_cast<int>(value) == number++; });
}

} // namespace

class TestStoredFormat : public QObject {
    Q_OBJECT

private slots:
    void everyKindOpensWhole_data() {
        QTest::addColumn<int>("version");
        for (int version = 1; version <= traceVersion; ++version)
            QTest::addRow("version %d", version) << version;
    }
    void everyKindOpensWhole() {
        QFETCH(int, version);
        const Content read = contentOf(TraceReader(keptFile("every-kind", version)));
        QVERIFY(read.tags == tagsOfVersion1());
        QCOMPARE(read.records, contentOf(sampleRun(), sampleRehearsal()).records);

        TraceReader reader(keptFile("every-kind", version));
        QCOMPARE(recordingOf(reader).lastStep(), 3);
        QCOMPARE(reader.version(), version);
        QVERIFY(reader.damage().empty());
    }

    void theSameRunIsStillWrittenTheSame() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("written").toStdString();
        TraceWriter writer(BlockFile::create(path));
        for (const Event& event : sampleRun())
            writer.record(event);
        writer.flush();
        QCOMPARE(bytesOf(path) + QByteArray::fromStdString(writer.endingWith(sampleRehearsal())),
                 bytesOf(keptFile("every-kind", traceVersion)));
    }

    void noDefaultHasChanged() {
        const Content speltOut = contentOf(TraceReader(keptFile("defaults", 1)));
        QVERIFY(speltOut.tags == tagsOfVersion1());
        QCOMPARE(contentOf(TraceReader(keptFile("defaults", 2))).records, speltOut.records);
    }

    /// A replay is held against fingerprints, and the bookmarks of a saved rehearsal have some.
    void fingerprintsKeepTheirMeaning() {
        TraceReader reader(SOURCE_FOLDER "/tests/programs/released/rehearsal.flowtrace");
        const Recording recording = recordingOf(reader);
        const std::vector<Bookmark> bookmarks = reader.rehearsal().value().bookmarks;
        QCOMPARE(bookmarks.size(), 4);
        for (const Bookmark& bookmark : bookmarks) {
            QCOMPARE(recording.momentAt(bookmark.step).state().fingerprint, bookmark.fingerprint);
            QCOMPARE(recording.replayTo(bookmark.step).trail.back(),
                     trailByte(bookmark.fingerprint));
        }
    }

    void aMalformedRecordOfVersion1IsRefused_data() {
        QTest::addColumn<QByteArray>("hex");
        // "02000000 1a 00" is a whole SessionClosed.
        const auto row = [](const char* name, const char* hex) {
            QTest::newRow(name) << QByteArray(hex);
        };
        row("half a length", "0200");
        row("a length past the end", "03000000 1a 00");
        row("a field too few", "01000000 1a");
        row("a field too many", "03000000 1a 00 00");
        row("an unknown kind", "02000000 5c 00");
        row("a negative kind", "02000000 01 00");
        row("a reply", "03000000 4a 00 00");
        row("a list that claims 2^34 elements", "08000000 10 00 80 80 80 80 80 01");
    }
    void aMalformedRecordOfVersion1IsRefused() {
        QFETCH(QByteArray, hex);
        const std::string whole = QByteArray::fromHex("02000000 1a 00").toStdString();
        QVERIFY(!migrateVersion1(whole).empty());
        QVERIFY_THROWS_EXCEPTION(Error,
                                 migrateVersion1(whole + QByteArray::fromHex(hex).toStdString()));
    }

    /// A new enumerator goes at the end of its enum, and of its list here.
    void enumsKeepTheirNumbers() {
        using namespace event;
        QVERIFY(countFrom(0, {BreakKind::Line, BreakKind::Op, BreakKind::Scope, BreakKind::Write,
                              BreakKind::QueueFull, BreakKind::QueueEmpty, BreakKind::QueueClosed,
                              BreakKind::Block, BreakKind::NonFinite}));
        QVERIFY(countFrom(0, {Relation::Any, Relation::Equal, Relation::Unequal, Relation::Less,
                              Relation::AtMost, Relation::Greater, Relation::AtLeast}));
        QVERIFY(countFrom(0, {SubjectKind::Tensor, SubjectKind::Op, SubjectKind::Variable,
                              SubjectKind::Queue, SubjectKind::Session, SubjectKind::Thread,
                              SubjectKind::Coordinator}));
        QVERIFY(countFrom(0, {OrderKind::Run, OrderKind::Initialize, OrderKind::Restore,
                              OrderKind::StartRunners}));
        QVERIFY(countFrom(5, {OrderKind::Enqueue, OrderKind::Dequeue, OrderKind::Close,
                              OrderKind::SetVariable, OrderKind::Cancel, OrderKind::StepThread,
                              OrderKind::FireOp, OrderKind::Freeze, OrderKind::Thaw,
                              OrderKind::AllowFiles, OrderKind::RequestStop}));
        QVERIFY(countFrom(0, {Preset::Fair, Preset::Even, Preset::Bursty, Preset::ProducersFirst,
                              Preset::ConsumerFirst}));
        QVERIFY(countFrom(
            0, {ThreadKind::Program, ThreadKind::Runner, ThreadKind::Closer, ThreadKind::Hand}));
        QVERIFY(countFrom(
            0, {Activity::Ready, Activity::InRun, Activity::Sleeping, Activity::AwaitingLock,
                Activity::JoiningThread, Activity::AwaitingStop, Activity::JoiningThreads,
                Activity::AwaitingExit, Activity::Outside, Activity::Ended, Activity::Idle}));
        QVERIFY(countFrom(0, {Stream::Output, Stream::Error}));
        QVERIFY(countFrom(0, {StepKind::Line, StepKind::OpFired, StepKind::OpBlocked,
                              StepKind::OpResumed, StepKind::RunTimedOut, StepKind::ThreadEnded}));
        QVERIFY(countFrom(0, {StopReason::Arrived, StopReason::Paused, StopReason::Breakpoint,
                              StopReason::Deadlock, StopReason::Idle, StopReason::Frozen}));
        QVERIFY(countFrom(0, {OpState::Ready, OpState::Blocked, OpState::Woken, OpState::Done,
                              OpState::Dead, OpState::Failed}));
        QVERIFY(countFrom(0, {ItemFate::Delivered, ItemFate::PutBack, ItemFate::Lost}));
        QVERIFY(countFrom(0, {WaiterKind::Enqueue, WaiterKind::Close, WaiterKind::Dequeue}));
        QVERIFY(countFrom(0, {OpRole::Compute,    OpRole::Constant,      OpRole::Placeholder,
                              OpRole::Alias,      OpRole::NoOp,          OpRole::Variable,
                              OpRole::Read,       OpRole::Write,         OpRole::Random,
                              OpRole::Queue,      OpRole::Enqueue,       OpRole::Dequeue,
                              OpRole::CloseQueue, OpRole::Handle,        OpRole::Stateful,
                              OpRole::Switch,     OpRole::Merge,         OpRole::Enter,
                              OpRole::Exit,       OpRole::NextIteration, OpRole::ControlTrigger}));
        QVERIFY(countFrom(0, {QueueKind::Fifo, QueueKind::PaddingFifo, QueueKind::RandomShuffle,
                              QueueKind::Priority}));
        QVERIFY(countFrom(0, {Reuse::No, Reuse::Yes, Reuse::Auto}));
        // The numbers of DType, and of the error codes below these, are TensorFlow's.
        QVERIFY(countFrom(32, {ErrorCode::Value, ErrorCode::Type, ErrorCode::Key, ErrorCode::Lookup,
                               ErrorCode::Index, ErrorCode::Runtime, ErrorCode::Attribute,
                               ErrorCode::NotImplemented}));
    }
};

QTEST_APPLESS_MAIN(TestStoredFormat)
#include "tst_stored_format.moc"
