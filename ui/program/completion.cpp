#include "ui/program/completion.h"

#include <QGuiApplication>
#include <QRegularExpression>
#include <QTemporaryFile>

namespace flowstep {
namespace {

/// QScintilla crashes when it opens a list at a place that no screen shows.
bool startsOnAScreen(const CodeEditor& editor, long typedLength) {
    const long start = editor.SendScintilla(QsciScintilla::SCI_GETCURRENTPOS) - typedLength;
    const auto ask = [&](unsigned question) {
        return static_cast<int>(editor.SendScintilla(question, 0UL, start));
    };
    const QPoint place(ask(QsciScintilla::SCI_POINTXFROMPOSITION),
                       ask(QsciScintilla::SCI_POINTYFROMPOSITION));
    return QGuiApplication::screenAt(editor.viewport()->mapToGlobal(place)) != nullptr;
}

} // namespace

Completion::Completion(CodeEditor& editor, QString executable)
    : QObject(&editor), m_editor(editor), m_executable(std::move(executable)) {
    editor.SendScintilla(QsciScintilla::SCI_AUTOCSETMAXHEIGHT, 9);
    connect(&editor, &QsciScintilla::SCN_CHARADDED, this, &Completion::offer);
    connect(&m_process, &QProcess::finished, this, &Completion::takeNames);
}

Completion::~Completion() {
    m_process.disconnect(this);
    m_process.kill();
    m_process.waitForFinished();
}

void Completion::askForNames() {
    m_script.reset(QTemporaryFile::createNativeFile(":/scripts/list_names.py"));
    if (!m_script)
        return;
    m_script->flush();
    m_process.start(m_executable, {"run", m_script->fileName()});
}

void Completion::takeNames() {
    for (const QString& line : QString::fromUtf8(m_process.readAllStandardOutput()).split('\n')) {
        QString path = "tf.";
        for (const QString& part : line.split('.', Qt::SkipEmptyParts)) {
            m_names[path].insert(part);
            path += part + '.';
        }
    }
    if (m_editor.hasFocus())
        offer();
}

void Completion::offer() {
    if (!m_script)
        askForNames();
    const QRegularExpressionMatch typed =
        QRegularExpression(R"(^[^#]*(?<![\w.])(tf\.(?:\w+\.)*)(\w*)$)")
            .match(m_editor.textBeforeCaret());
    QStringList fitting;
    if (const auto names = m_names.find(typed.captured(1)); names != m_names.end())
        for (const QString& name : names->second)
            if (name.startsWith(typed.captured(2)))
                fitting << name;
    // Enter after a whole name must break the line.
    if (fitting.isEmpty() || fitting.contains(typed.captured(2)) ||
        !startsOnAScreen(m_editor, typed.capturedLength(2)))
        return m_editor.cancelList();
    m_editor.SendScintilla(QsciScintilla::SCI_AUTOCSETSEPARATOR, ' ');
    m_editor.SendScintilla(QsciScintilla::SCI_AUTOCSHOW, typed.capturedLength(2),
                           fitting.join(' ').toUtf8().constData());
}

} // namespace flowstep
