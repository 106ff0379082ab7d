#include "ui/program/code_view.h"

#include "ui/program/brackets.h"
#include "ui/program/code_layout.h"
#include "ui/program/gutter.h"
#include "ui/program/line_painter.h"
#include "ui/program/python_highlighter.h"

#include <QScrollBar>

#include <cmath>

namespace flowstep {

CodeView::CodeView()
    : m_source(new SourceDocument(this)), m_layout(new CodeLayout(m_source)),
      m_hiddenLines(new HiddenLines(*m_source)), m_highlighter(new PythonHighlighter(*m_source)),
      m_gutter(new Gutter(*this)) {
    m_source->setDocumentLayout(m_layout);
    m_source->setDocumentMargin(0);
    setDocument(m_source);
    setCursorWidth(2);
    setLineWrapMode(NoWrap);
    // The layout then looks for a better place to break.
    setWordWrapMode(QTextOption::WrapAnywhere);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::selectionChanged, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeView::placeGutter);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeView::followCaret);
    connect(m_source, &SourceDocument::edited, this, &CodeView::markBrackets);
}

void CodeView::applyTheme(const Theme& theme) {
    m_theme = theme;
    m_highlighter->setTheme(theme);
    // Selected code keeps its colours, and `LinePainter` fills in behind it.
    QPalette colors;
    colors.setBrush(QPalette::Highlight, Qt::transparent);
    colors.setBrush(QPalette::HighlightedText, Qt::NoBrush);
    setPalette(colors);
    setLineWrapMode(theme.wrapsCode || theme.isPresenting ? WidgetWidth : NoWrap);
    applyFont();
    markBrackets();
}

void CodeView::applyFont() {
    const double codeSize = m_theme.isPresenting ? 0.8 : 0.96;
    constexpr int tabColumns = 4;
    setFont(m_theme.codeFont(codeSize * m_zoom));
    setTabStopDistance(tabColumns * QFontMetricsF(font()).horizontalAdvance(' '));
    forgetWidth();
    placeGutter();
}

void CodeView::forgetWidth() {
    m_layout->forgetWidth();
}

void CodeView::placeGutter() {
    const int width = m_gutter->sizeHint().width();
    // An audience sees only a few lines, of which none is to be cut through.
    const int height = contentsRect().height();
    const int spare = m_theme.isPresenting && height > rowHeight() ? height % rowHeight() : 0;
    if (const QMargins margins(width, 0, 0, spare); viewportMargins() != margins)
        setViewportMargins(margins);
    m_gutter->setGeometry(contentsRect().left(), contentsRect().top(), width, height - spare);
}

void CodeView::setMarks(LineMarks marks) {
    if (marks == m_marks)
        return;
    m_marks = std::move(marks);
    const int noteEnd = m_source->rangeOfLines(m_marks.noteLine, m_marks.noteLine).to;
    m_layout->setNoteBlock(m_marks.noteLine > 0 ? m_source->findBlock(noteEnd).blockNumber() : -1);
    m_layout->requestUpdate();
}

void CodeView::hideLines(const std::vector<std::pair<int, int>>& spans) {
    m_hiddenLines->hide(spans);
    // A caret that has to move would take the view with it.
    const int top = verticalScrollBar()->value();
    followCaret();
    verticalScrollBar()->setValue(top);
    forgetWidth();
}

void CodeView::scrollToLines(int first, int last, int context) {
    m_wantedLines = {first, last, context, 0};
    const QTextBlock firstBlock = m_source->findBlock(m_source->rangeOfLines(first, first).from);
    const QTextBlock lastBlock = m_source->findBlock(m_source->rangeOfLines(last, last).from);
    const int rows = viewport()->height() / rowHeight();
    // How many rows a line wraps into is known only once it has been laid out.
    double height = 0;
    for (QTextBlock block = lastBlock; block.isValid() && height < viewport()->height();
         block = block.previous())
        height += blockBoundingRect(block).height();
    const int top = firstBlock.firstLineNumber();
    const int end =
        lastBlock.firstLineNumber() + qRound(blockBoundingRect(lastBlock).height()) / rowHeight();
    const int margin = std::clamp((rows - (end - top)) / 2, 0, context);
    QScrollBar& bar = *verticalScrollBar();
    bar.setValue(std::min(std::max(bar.value(), end + margin - rows), top - margin));
    m_wantedLines->scrolledTo = bar.value();
    horizontalScrollBar()->setValue(0);
}

TextRange CodeView::selection() const {
    const QTextCursor caret = textCursor();
    return {caret.selectionStart(), caret.selectionEnd()};
}

void CodeView::select(TextRange range) {
    QTextCursor caret(m_source);
    caret.setPosition(range.from);
    caret.setPosition(range.to, QTextCursor::KeepAnchor);
    setTextCursor(caret);
}

/// Neither end of the selection may rest in a hidden line.
void CodeView::followCaret() {
    const QTextCursor caret = textCursor();
    TextRange shown{m_hiddenLines->nextShown(caret.anchor()),
                    m_hiddenLines->nextShown(caret.position())};
    const int above = m_hiddenLines->previousShown(caret.position());
    if (shown.to == m_caretPosition && above >= 0)
        shown = {caret.hasSelection() ? shown.from : above, above};
    m_caretPosition = shown.to;
    if (shown != TextRange{caret.anchor(), caret.position()})
        select(shown);
    markBrackets();
}

void CodeView::markBrackets() {
    QList<QTextEdit::ExtraSelection> marked;
    if (const auto match = matchBracket(*m_highlighter, textCursor().position())) {
        QTextCharFormat format;
        format.setForeground(m_theme.color(match->partner ? Tone::Accent : Tone::Failed));
        if (match->partner)
            format.setBackground(m_theme.tint(Tone::Accent, 0.15));
        const auto mark = [&](int position) {
            QTextCursor bracket(m_source);
            bracket.setPosition(position);
            bracket.setPosition(position + 1, QTextCursor::KeepAnchor);
            marked.append({bracket, format});
        };
        mark(match->bracket);
        if (match->partner)
            mark(*match->partner);
    }
    setExtraSelections(marked);
}

int CodeView::rowHeight() const {
    return m_layout->rowHeight();
}

std::vector<CodeView::BlockInSight> CodeView::blocksInSight() const {
    std::vector<BlockInSight> blocks;
    QPointF corner = contentOffset();
    for (QTextBlock block = firstVisibleBlock();
         block.isValid() && corner.y() < viewport()->height(); block = block.next()) {
        if (!block.isVisible())
            continue;
        const double height = blockBoundingRect(block).height();
        const QSizeF size(viewport()->width() - corner.x(),
                          block.layout()->lineCount() * rowHeight());
        blocks.push_back({block, m_source->lineOf(block), {corner, size}});
        corner.ry() += height;
    }
    return blocks;
}

/// Qt takes a point in the air between two rows for the start or the end of a line, so the pointer
/// is moved to the middle of its row.
bool CodeView::viewportEvent(QEvent* event) {
    const auto centred = [this](QPointF point) {
        return QPointF(point.x(), (std::floor(point.y() / rowHeight()) + 0.5) * rowHeight());
    };
    const auto handle = [&](auto moved) {
        const bool isHandled = QPlainTextEdit::viewportEvent(&*moved);
        event->setAccepted(moved->isAccepted());
        return isHandled;
    };
    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event))
        return handle(std::make_unique<QMouseEvent>(
            mouse->type(), centred(mouse->position()), mouse->globalPosition(), mouse->button(),
            mouse->buttons(), mouse->modifiers(), mouse->pointingDevice()));
    if (event->type() == QEvent::Drop) {
        auto* drop = static_cast<QDropEvent*>(event);
        auto moved =
            std::make_unique<QDropEvent>(centred(drop->position()), drop->possibleActions(),
                                         drop->mimeData(), drop->buttons(), drop->modifiers());
        moved->setDropAction(drop->dropAction());
        return handle(std::move(moved));
    }
    return QPlainTextEdit::viewportEvent(event);
}

void CodeView::paintEvent(QPaintEvent* event) {
    for (const BlockInSight& each : blocksInSight())
        m_highlighter->color(each.block);
    {
        LinePainter painter(*this);
        // Colouring may have dropped the layout of a block, which this brings back.
        for (const BlockInSight& each : blocksInSight())
            painter.paintBehind(each);
    }
    QPlainTextEdit::paintEvent(event);
}

void CodeView::resizeEvent(QResizeEvent* event) {
    const bool isUnmoved =
        m_wantedLines && m_wantedLines->scrolledTo == verticalScrollBar()->value();
    // A new width makes Qt go through every block, which only wrapped lines need.
    QResizeEvent ofHeight(event->size(), {event->size().width(), event->oldSize().height()});
    QPlainTextEdit::resizeEvent(lineWrapMode() == NoWrap ? &ofHeight : event);
    placeGutter();
    // A pane that opens at a stop takes room from this one.
    if (const auto wanted = m_wantedLines;
        wanted && isUnmoved && event->size().height() < event->oldSize().height())
        scrollToLines(wanted->first, wanted->last, wanted->context);
}

void CodeView::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ControlModifier))
        return QPlainTextEdit::wheelEvent(event);
    const double notches = event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
    m_zoom = std::clamp(m_zoom * std::pow(1.1, notches), 0.5, 3.0);
    applyFont();
}

} // namespace flowstep
