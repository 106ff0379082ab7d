#include "tests/ui/window_driver.h"

#include "engine/formats/graph_diff.h"
#include "engine/graph/graph.h"
#include "engine/sketch/edits.h"
#include "engine/sketch/from_graph.h"
#include "engine/sketch/python/program.h"
#include "engine/sketch/setting_text.h"
#include "ui/builder/block_words.h"
#include "ui/documents/sketch_document.h"

#include <QProcess>
#include <QRandomGenerator>
#include <QRegularExpression>

using namespace flowstep;
using namespace flowstep::sketch;

namespace {

/// Makes edits of every kind, many of which are refused.
class Monkey {
public:
    Monkey(SketchDocument& document, int seed) : m_document(document), m_random(seed) {}

    void edit() {
        const bool isFew = m_document.sketch().ids().size() < 5;
        const int kind = isFew ? 0 : m_random.bounded(24);
        if (kind == 23)
            return m_document.move(
                "", [&](Sketch& edited) { moveBlocks(edited, some(), 7, -3); },
                m_random.bounded(2));
        m_document.apply("", [&](Sketch& edited) { change(edited, kind); });
    }

private:
    template <class List>
    auto anyOf(const List& list) {
        return list[m_random.bounded(static_cast<int>(std::size(list)))];
    }
    BlockId one() { return anyOf(m_document.sketch().ids()); }
    BlockIds some() {
        BlockIds ids = m_document.sketch().ids();
        std::erase_if(ids, [&](BlockId) { return m_random.bounded(5) > 0; });
        return ids;
    }

    void change(Sketch& edited, int kind) {
        const Kinds& kinds = m_document.kinds();
        const Strings names{"a",         "A",      "a/b", "a/b/c", "add", "variable", "if",
                            "gradients", "x/read", "x",   "1",     "a b", "tf"};
        const Strings values{"1",
                             "0.1",
                             "-2",
                             "[1, 2]",
                             "[]",
                             "[[1.5], [nan]]",
                             "int32",
                             "float64",
                             "string",
                             "True",
                             "False",
                             "'\"\\\\ \xE4\xB8\xAD'",
                             "zeros [0, 2]",
                             "[?, 2]",
                             "unknown",
                             "Adam",
                             "1e-7"};
        if (kind < 5) {
            addBlock(edited, kinds.starter(m_random.bounded(6) > 0 ? anyOf(paletteEntries()).type
                                                                   : anyOf(kinds.all())->type));
            return;
        }
        const BlockId id = one();
        const OpType* type = kinds.find(edited.at(id).type);
        const std::vector<Socket> sockets = socketsOf(id, edited.at(id), type);
        const std::vector<const AttrSpec*> settings = shownSettingsOf(*type);
        if (kind < 11)
            connectAnywhere(edited, kinds, {one()}, id);
        else if (kind < 13)
            connectControl(edited, kinds, {one()}, id);
        else if (kind == 13 && !sockets.empty())
            addConstantAt(edited, kinds, anyOf(sockets));
        else if (kind == 14 && !sockets.empty())
            sketch::disconnect(edited, anyOf(sockets));
        else if (kind < 17 && !settings.empty())
            changeSetting(edited, kinds, id, anyOf(settings)->name, anyOf(values));
        else if (kind == 17)
            renameBlock(edited, id, anyOf(names));
        else if (kind == 18)
            putInScope(edited, some(), anyOf(names));
        else if (kind == 19)
            renameScope(edited, scopeOf(edited.at(id).name),
                        m_random.bounded(2) == 0 ? anyOf(names) : "");
        else if (kind == 20)
            paste(edited, parseBlocks(blocksText(excerpt(edited, some())), kinds));
        else if (kind == 21)
            isVariable(edited.at(id)) ? shareVariable(edited, kinds, id, anyOf(names))
                                      : addMinimize(edited, kinds, id);
        else
            removeBlocks(edited, {id});
    }

    SketchDocument& m_document;
    QRandomGenerator m_random;
};

const QString savedSketch = PROGRAMS "/exported/model.pbtxt";

} // namespace

class TestSketch : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString write(const QString& name, const QByteArray& bytes) const {
        QFile file(m_folder.filePath(name));
        file.open(QIODevice::WriteOnly);
        file.write(bytes);
        return file.fileName();
    }

private slots:
    void randomEditsUndoToTheStartAndSurviveASave() {
        int finished = 0;
        for (int seed = 0; seed < 60; ++seed) {
            SketchDocument document(m_folder.filePath("random.pbtxt"), true);
            Monkey monkey(document, seed);
            QList<QByteArray> texts{document.snapshot()};
            for (int edit = 0; edit < 80; ++edit) {
                monkey.edit();
                texts.resize(document.history().index() + 1);
                texts.last() = document.snapshot();
            }
            QCOMPARE(document.saveAs(document.path()), "");
            SketchDocument reopened(document.path(), false);
            QCOMPARE(reopened.load(), "");
            QCOMPARE(reopened.snapshot(), texts.last());
            QVERIFY(!reopened.wantsTidying());
            finished += static_cast<int>(document.assembly().order().size());
            for (qsizetype index = texts.size() - 2; index >= 0; --index) {
                document.history().undo();
                QCOMPARE(document.snapshot(), texts[index]);
            }
            document.history().setIndex(document.history().count());
            QCOMPARE(document.snapshot(), texts.last());
        }
        QVERIFY2(finished > 400, qPrintable(QString::number(finished)));
    }

    void randomSketchesExportAsProgramsThatBuildTheSameNodes() {
        const int count = std::max(qEnvironmentVariableIntValue("SKETCHES"), 8);
        for (int seed = 0; seed < count; ++seed) {
            SketchDocument document(m_folder.filePath("random.pbtxt"), true);
            Monkey monkey(document, seed);
            for (int edit = 0; edit < 250; ++edit)
                monkey.edit();
            const Assembly& assembly = document.assembly();
            const Assembly traced(sketchOf(assembly.graph(), document.kinds()), document.kinds());
            QVERIFY2(formats::diffGraphs(assembly.graph(), traced.graph()).isEmpty(),
                     qPrintable(QString::number(seed)));
            const QString program =
                write("random.py", QByteArray::fromStdString(pythonProgram(assembly, {})));
            QCOMPARE(document.saveAs(document.path()), "");
            if (const QString folder = qEnvironmentVariable("KEEP_EXPORTS"); !folder.isEmpty())
                for (const QString& path : {program, document.path()})
                    QFile::copy(path, QStringLiteral("%1/random_%2.%3")
                                          .arg(folder)
                                          .arg(seed)
                                          .arg(QFileInfo(path).suffix()));
            QProcess diff;
            diff.start(WORKER, {"diff", document.path(), program});
            diff.waitForFinished();
            QVERIFY2(diff.exitCode() == 0,
                     qPrintable(QString::number(seed) + diff.readAllStandardOutput() +
                                diff.readAllStandardError()));
        }
    }

    void settingsAreParsedAsTheyAreShown() {
        const Kinds kinds;
        for (const OpType* kind : kinds.all())
            for (const auto& [name, value] : kinds.starter(kind->type).settings) {
                const std::string text = settingText(value);
                QCOMPARE(settingText(parseSetting(text, *kind->findAttr(name), DType::Float32)),
                         text);
            }
    }

    /// The file is of version 1 of the format, and is never written anew.
    void theFirstFormatOpensWhole() {
        SketchDocument document(savedSketch, false);
        QCOMPARE(document.load(), "");
        QVERIFY(!document.wantsTidying());
        QCOMPARE(qt(pythonProgram(document.assembly(), document.runs)).toUtf8(),
                 WindowDriver::contentsOf(PROGRAMS "/exported/model.py"));
    }

    void theReleasedCanvasKeepsItsBlocksPlacesAndRuns() {
        const QString path = PROGRAMS "/released/canvas-1.pbtxt";
        SketchDocument document(path, false);
        QCOMPARE(document.load(), "");
        // The graph is made anew from the blocks, and now has more of TensorFlow's attributes.
        const auto blocksAndRuns = [](const QString& text) {
            return text.split('\n').filter(QRegularExpression("^ *value: \"(block|run) "));
        };
        const QStringList released = blocksAndRuns(WindowDriver::contentsOf(path));
        QVERIFY(!released.filter("run {").isEmpty());
        QCOMPARE(blocksAndRuns(qt(sketchText(document.assembly(), document.runs))), released);
    }

    void aFileKeepsItsLineEndsAndItsMark() {
        const QByteArray bytes =
            "\xEF\xBB\xBF" + WindowDriver::contentsOf(savedSketch).replace("\n", "\r\n");
        SketchDocument document(write("windows.pbtxt", bytes), false);
        QCOMPARE(document.load(), "");
        QCOMPARE(document.saveAs(document.path()), "");
        const QByteArray saved = WindowDriver::contentsOf(document.path());
        QVERIFY(saved.startsWith("\xEF\xBB\xBF"));
        QCOMPARE(saved.count("\r\n"), saved.count('\n'));
    }

    void aGraphThatWasChangedElsewhereCounts() {
        QByteArray text = WindowDriver::contentsOf(savedSketch);
        SketchDocument before(savedSketch, false);
        SketchDocument after(write("changed.pbtxt", text.replace("op: \"Sub\"", "op: \"Add\"")),
                             false);
        QCOMPARE(before.load() + after.load(), "");
        const auto blockOf = [](const SketchDocument& document, const char* name) {
            return document.sketch().at(document.sketch().find(name));
        };
        QCOMPARE(blockOf(before, "error").type, "Sub");
        QCOMPARE(blockOf(after, "error").type, "Add");
        QCOMPARE(blockOf(after, "error").y, blockOf(before, "error").y);
        QCOMPARE(blockOf(after, "half_done").inputs[0].size(), 1);
    }

    void aFileThatCannotBeTrustedIsRefusedWithTheCause() {
        const QByteArray text = WindowDriver::contentsOf(savedSketch);
        for (const auto& [from, to, cause] :
             {std::tuple("version: 1 ", "version: 2 ", "a newer Flowstep"),
              {R"(from: \"error\")", R"(from: \"gone\")", "'gone', which is not there"},
              {R"(name: \"half_done\")", R"(name: \"error\")", "a name of its own"},
              {"collection_def {", "collection_def {{", "line "}})
            VERIFY_HAS(SketchDocument(write("bad.pbtxt", QByteArray(text).replace(from, to)), false)
                           .load(),
                       cause);
    }
};

QTEST_MAIN(TestSketch)
#include "tst_sketch.moc"
