#include "ui/program/completion.h"

#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollBar>
#include <QTemporaryFile>

namespace flowstep {

Completion::Completion(CodeEditor& editor, QString executable)
    : QObject(&editor), m_editor(editor), m_list(new QListWidget(&editor)),
      m_executable(std::move(executable)) {
    // Unlike a popup, this kind of window leaves the keys with the editor and its window.
    m_list->setWindowFlags(Qt::ToolTip);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setUniformItemSizes(true);
    m_list->setAccessibleName(tr("Names"));
    editor.installEventFilter(this);
    connect(m_list, &QListWidget::itemClicked, this, &Completion::complete);
    connect(&editor, &CodeEditor::typed, this, &Completion::offer);
    connect(&editor, &CodeEditor::cursorPositionChanged, this, [this] {
        if (m_list->isVisible())
            offer();
    });
    connect(editor.verticalScrollBar(), &QScrollBar::valueChanged, m_list, &QWidget::hide);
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
        m_editor.textCursor().hasSelection())
        return m_list->hide();
    m_nameStart = m_editor.textCursor().position() - static_cast<int>(typed.capturedLength(2));
    m_list->clear();
    m_list->addItems(fitting);
    m_list->setCurrentRow(0);
    showList();
}

/// Below the name, or above it at the foot of the screen.
void Completion::showList() {
    constexpr int mostRows = 9;
    const Theme& theme = m_editor.theme();
    const QFont font = m_editor.font();
    m_list->setStyleSheet(QString("QListWidget { font: %1px '%2'; border: 1px solid %3; }")
                              .arg(QString::number(font.pixelSize()), font.families().value(0),
                                   theme.border().name()));
    m_list->ensurePolished();
    int widest = 0;
    for (int row = 0; row < m_list->count(); ++row)
        widest =
            std::max(widest, m_editor.fontMetrics().horizontalAdvance(m_list->item(row)->text()));
    const QSize size(widest + theme.em(2),
                     std::min(m_list->count(), mostRows) * m_list->sizeHintForRow(0) + 2);
    QTextCursor start = m_editor.textCursor();
    start.setPosition(m_nameStart);
    const QRect name =
        m_editor.cursorRect(start).translated(m_editor.viewport()->mapToGlobal(QPoint()));
    const QRect screen = m_editor.screen()->availableGeometry();
    const bool fitsBelow = name.bottom() + size.height() < screen.bottom();
    m_list->setGeometry(
        {{std::max(std::min(name.left(), screen.right() - size.width()), screen.left()),
          fitsBelow ? name.bottom() + 2 : name.top() - size.height()},
         size});
    m_list->show();
}

void Completion::complete() {
    m_list->hide();
    m_editor.replace({m_nameStart, m_editor.textCursor().position()},
                     m_list->currentItem()->text());
}

bool Completion::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide)
        m_list->hide();
    if (event->type() != QEvent::KeyPress || !m_list->isVisible())
        return false;
    switch (static_cast<QKeyEvent*>(event)->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        // Sent in the usual way, a key that the list has no use for would come back here.
        static_cast<QObject*>(m_list)->event(event);
        event->accept();
        return true;
    case Qt::Key_Tab:
    case Qt::Key_Return:
    case Qt::Key_Enter:
        complete();
        return true;
    case Qt::Key_Escape:
        m_list->hide();
        return true;
    default:
        return false;
    }
}

} // namespace flowstep
