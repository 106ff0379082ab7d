#include "engine/ops/standard_ops.h"
#include "engine/recording/trace_file.h"
#include "engine/values/value_reader.h"
#include "tests/programs/command.h"

#include <QDirIterator>
#include <QTest>

using namespace flowstep;

namespace {

/// Each large value that the recording tells of, once.
std::vector<ValueSummary> largeValuesIn(TraceReader& reader) {
    std::map<ValueId, ValueSummary> values;
    const auto note = [&](const std::vector<ValueSummary>& some) {
        for (const ValueSummary& value : some)
            if (value.head.hasValue() && !value.whole().hasValue())
                values.emplace(value.id, value);
    };
    while (reader.readStep([&](const Event& event, std::string_view) {
        if (const auto* change = std::get_if<event::OpChanged>(&event))
            note(change->outputs);
        else if (const auto* write = std::get_if<event::VariableWritten>(&event))
            note({write->value});
        else if (const auto* item = std::get_if<event::ItemEnqueued>(&event))
            note(item->components);
        else if (const auto* began = std::get_if<event::RunBegan>(&event))
            note(began->feeds);
        else if (const auto* ended = std::get_if<event::RunEnded>(&event))
            note(ended->fetches);
        else if (const auto* node = std::get_if<event::NodeAdded>(&event))
            note({node->constant});
    })) {
    }
    std::vector<ValueSummary> list;
    list.reserve(values.size());
    for (const auto& [id, value] : values)
        list.push_back(value);
    return list;
}

} // namespace

/// Records real programs, and asks for every tensor that they had. The reader holds each against
/// the checksum of the live one.
class TestPrograms : public QObject {
    Q_OBJECT

    OpRegistry m_registry = standardOps();
    std::size_t m_valueCount = 0;

private slots:
    void everyValueComesBack_data() {
        QTest::addColumn<QString>("program");
        const QDir root(SOURCE_FOLDER "/tests/programs");
        for (const QString& folder : qEnvironmentVariable("FOLDERS", "api textbook").split(' '))
            for (QDirIterator file(root.filePath(folder), {"*.py"}, QDir::Files,
                                   QDirIterator::Subdirectories);
                 file.hasNext();) {
                const QString path = file.next();
                QTest::newRow(qPrintable(root.relativeFilePath(path))) << path;
            }
    }
    void everyValueComesBack() {
        QFETCH(QString, program);
        const Terminal terminal;
        const QString path = terminal.write("all.flowtrace", {});
        terminal.flowstep({"run", program, "--skip-waits", "--record", path});
        TraceReader steps(path.toStdString());
        const std::vector<ValueSummary> values = largeValuesIn(steps);
        QCOMPARE(steps.damage(), "");
        ValueReader reader(steps.file(), traceHeadBytes, m_registry);
        for (const ValueSummary& value : values) {
            const reply::ValueSent answer = reader.read(value);
            QVERIFY2(answer.elements.hasValue(),
                     fmt::format("value {}, {} {}: lack {}. {}", value.id, value.dtype, value.shape,
                                 static_cast<int>(answer.lack), answer.detail)
                         .c_str());
        }
        m_valueCount += values.size();
    }

    void cleanupTestCase() {
        qInfo() << m_valueCount << "values";
        QVERIFY(m_valueCount > 0);
    }
};

QTEST_GUILESS_MAIN(TestPrograms)
#include "tst_programs.moc"
