#include "engine/protocol/catalogue.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

using namespace flowstep;

namespace {

template <const char* Id, std::size_t ArgumentCount>
concept Compiles = requires { typename std::bool_constant<(MessageId<ArgumentCount>(Id), true)>; };

constexpr char knownId[] = "op.constant";
constexpr char unknownId[] = "op.constnat";
static_assert(Compiles<knownId, 2>);
static_assert(!Compiles<knownId, 1>);
static_assert(!Compiles<unknownId, 2>);

QString textOf(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

QString contentsOf(const QString& path) {
    QFile file(path);
    if (!file.open(QFile::ReadOnly))
        throw std::runtime_error("Cannot read " + path.toStdString());
    return QString::fromUtf8(file.readAll());
}

QMultiMap<QString, QString> catalogue() {
    QMultiMap<QString, QString> wordings;
    for (const auto part : catalogueParts)
        for (const Wording& wording : part)
            wordings.insert(textOf(wording.id), textOf(wording.english));
    return wordings;
}

/// The wordings of the ids that a released version has stored in recordings.
QMap<QString, QString> releasedWordings() {
    QMap<QString, QString> wordings;
    for (const QString& line : contentsOf(SOURCES "/tests/catalogue/released_wordings.txt")
                                   .split('\n', Qt::SkipEmptyParts))
        wordings[line.section(' ', 0, 0)] = line.section(' ', 1);
    return wordings;
}

/// A string literal that starts as an id of the catalogue does, such as "op.dead" or just "op.".
struct IdLiteral {
    QString id;
    QString file;
    bool isCheckedByCompiler;
    bool isCompared;
};

QList<IdLiteral> idLiterals() {
    QStringList groups;
    for (const QString& id : catalogue().keys())
        groups << id.section('.', 0, 0);
    groups.removeDuplicates();
    // The last line of a long text follows a quote, and is no id even if it looks like one.
    const QString before = R"re((?:(\b(?:makeMessage|say)\()|([=!]=)|"\s+"(*SKIP)(*FAIL))?\s*)re";
    const QRegularExpression literal(before + "\"((?:" + groups.join('|') + ")\\.[a-z_.]*)\"");
    QList<IdLiteral> found;
    for (const QString folder : {"app", "engine", "ui"})
        for (QDirIterator files(SOURCES "/" + folder, {"*.cpp", "*.h", "*.py"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();)
            if (const QString path = files.next();
                !path.contains("/protocol/wordings/") && !path.endsWith("/catalogue.h"))
                for (const auto& match : literal.globalMatch(contentsOf(path)))
                    found.append(
                        {match.captured(3), path, match.hasCaptured(1), match.hasCaptured(2)});
    return found;
}

} // namespace

class TestCatalogue : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_literals = idLiterals(); }

    void aMessageFillsItsBlanksWithTextsAndNumbers() {
        QCOMPARE(toText(makeMessage("queue.gathers", "take", 2, std::size_t{5})),
                 "take now holds 2 of the 5 that it needs, and waits on.");
    }

    void noIdHasTwoWordings() { QCOMPARE(catalogue().keys(), catalogue().uniqueKeys()); }

    void everyBlankIsOneDigit() {
        const QRegularExpression blank(R"(\{\d\})");
        for (const QString& wording : catalogue()) {
            const QString rest = QString(wording).remove(blank);
            QVERIFY2(!rest.contains('{') && !rest.contains('}'), qPrintable(wording));
        }
    }

    /// The compiler checks the id and the number of arguments, but only of a whole id in
    /// `makeMessage`.
    void everyIdInTheSourcesExistsAndIsChecked() {
        const auto wordings = catalogue();
        for (const IdLiteral& literal : m_literals) {
            const QString place = literal.id + " in " + literal.file;
            QVERIFY2(wordings.contains(literal.id), qPrintable(place));
            QVERIFY2(literal.isCheckedByCompiler || literal.isCompared, qPrintable(place));
        }
    }

    void everyWordingIsUsed() {
        QStringList unused = catalogue().keys();
        for (const IdLiteral& literal : m_literals)
            if (literal.isCheckedByCompiler)
                unused.removeAll(literal.id);
        for (const QString& id : releasedWordings().keys())
            unused.removeAll(id);
        QCOMPARE(unused.join(' '), "");
    }

    /// An old recording must say what it said. So a new meaning needs a new id.
    void releasedIdsKeepTheirWording() {
        const auto released = releasedWordings();
        QVERIFY(!released.isEmpty());
        for (const auto& [id, wording] : released.asKeyValueRange())
            QCOMPARE(textOf(wordingOf(id.toStdString())), wording);
    }

private:
    QList<IdLiteral> m_literals;
};

QTEST_GUILESS_MAIN(TestCatalogue)
#include "tst_catalogue.moc"
