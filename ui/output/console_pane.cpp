#include "ui/output/console_pane.h"

#include "ui/output/python_prompt.h"
#include "ui/source/live_run.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>

namespace flowstep {
namespace {

constexpr int mostLines = 10'000;
constexpr int longestLine = 2000;
// More than this at once, and only the end is shown: laying out text is slow.
constexpr std::size_t mostBytesAtOnce = 200'000;
constexpr std::size_t mostBytesPerFrame = 8000;

} // namespace

ConsolePane::ConsolePane(Workspace& workspace)
    : m_workspace(workspace), m_text(new QPlainTextEdit), m_input(new QLineEdit) {
    m_text->setAccessibleName(tr("Console"));
    m_text->setReadOnly(true);
    m_text->setMaximumBlockCount(mostLines);
    m_text->setPlaceholderText(tr("What the program prints appears here."));
    m_text->document()->setDocumentMargin(8);
    m_input->setPlaceholderText(tr("Input for the program; Enter sends it"));
    m_input->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_text);
    column->addWidget(m_input);
    auto* prompt = new PythonPrompt(workspace);
    column->addWidget(prompt);
    connect(prompt, &QLineEdit::returnPressed, this,
            [this] { m_text->verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum); });

    connect(m_input, &QLineEdit::returnPressed, this, [this] {
        if (LiveRun* live = m_workspace.liveRun())
            live->writeInput(m_input->text());
        m_input->setText({}); // Unlike `clear`, this cannot be undone.
    });
    workspace.onFlush(this, Change::Run | Change::Theme, [this] {
        m_text->setFont(m_workspace.theme().codeFont(0.96));
        clear();
    });
    workspace.onFlush(this, Change::Content, &ConsolePane::refresh);
}

void ConsolePane::clear() {
    m_text->clear();
    m_shownUpTo = 0;
    m_decoder.resetState();
    m_hasSkipped = m_isAfterReturn = m_isAfterNewline = false;
}

bool ConsolePane::mayWantInput() const {
    const auto& threads = m_workspace.moment().state().threads;
    return m_workspace.source().isAlive() && m_workspace.cursor().isAtEnd() &&
           (m_workspace.liveRun()->wantsPassword() || m_workspace.liveRun()->isSilent() ||
            std::any_of(threads.begin(), threads.end(), [](const auto& each) {
                return each.now.activity == event::Activity::Outside;
            }));
}

void ConsolePane::refreshInput() {
    const bool isPassword =
        m_workspace.liveRun() != nullptr && m_workspace.liveRun()->wantsPassword();
    const bool hasTurned = isPassword != (m_input->echoMode() == QLineEdit::Password);
    if (hasTurned) {
        m_input->setText({});
        m_input->setEchoMode(isPassword ? QLineEdit::Password : QLineEdit::Normal);
    }
    m_input->setPlaceholderText(isPassword ? tr("Password for the program; it is not recorded")
                                           : tr("Input for the program; Enter sends it"));
    m_input->setVisible(mayWantInput());
    // Typed into the editor by mistake, the password would become part of the program.
    if (hasTurned && isPassword)
        m_input->setFocus();
}

void ConsolePane::refresh() {
    refreshInput();
    const bool isRushed = m_workspace.source().isRunningFree();
    const auto& printed = m_workspace.moment().structure().printed;
    const auto after = [&](EventNumber number) {
        return std::partition_point(printed.begin(), printed.end(),
                                    [&](const auto& piece) { return piece.since <= number; });
    };
    const auto end = after(m_workspace.moment().state().events);
    if (after(m_shownUpTo) > end || (m_hasSkipped && !isRushed))
        clear();
    const auto unseen = after(m_shownUpTo);
    if (unseen == end)
        return;
    const std::size_t limit = isRushed ? mostBytesPerFrame : mostBytesAtOnce;
    std::size_t bytes = 0;
    auto first = end;
    while (first != unseen && bytes < limit)
        bytes += (--first)->value.text.size();

    QScrollBar& bar = *m_text->verticalScrollBar();
    const bool isAtBottom = bar.value() == bar.maximum();
    const bool skips = first != unseen || bytes > limit;
    if (skips)
        clear();
    m_hasSkipped |= skips && isRushed;
    QTextCursor cursor(m_text->document());
    cursor.movePosition(QTextCursor::End);
    cursor.beginEditBlock();
    if (skips)
        append(cursor, tr("[Earlier output is left out.]\n").toStdString(), event::Stream::Error);
    for (auto piece = first; piece != end; ++piece)
        append(cursor,
               std::string_view(piece->value.text)
                   .substr(piece == first && bytes > limit ? bytes - limit : 0),
               piece->value.stream);
    cursor.endEditBlock();
    m_shownUpTo = (end - 1)->since;
    if (isAtBottom)
        bar.setValue(bar.maximum());
}

void ConsolePane::append(QTextCursor& cursor, std::string_view bytes, event::Stream stream) {
    QTextCharFormat format;
    format.setForeground(
        m_workspace.theme().color(stream == event::Stream::Error ? Tone::Failed : Tone::Text));
    const QString text = m_decoder(QByteArrayView(bytes.data(), bytes.size()));
    for (qsizetype start = 0; start < text.size();) {
        if (std::exchange(m_isAfterNewline, false) || cursor.block().length() > longestLine)
            cursor.insertBlock();
        qsizetype stop = start;
        while (stop < text.size() && stop - start < longestLine && text[stop] != '\n' &&
               text[stop] != '\r')
            ++stop;
        if (stop == start) {
            m_isAfterNewline = text[start] == '\n';
            m_isAfterReturn = text[start++] == '\r';
            continue;
        }
        // A progress bar writes its line over and over.
        if (std::exchange(m_isAfterReturn, false))
            cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
        cursor.insertText(text.mid(start, stop - start), format);
        start = stop;
    }
}

} // namespace flowstep
