#include "ui/program/program_pane.h"

#include "engine/recording/breakpoint_match.h"
#include "ui/control/breakpoints.h"

#include <QBoxLayout>
#include <QPainter>
#include <QScopedValueRollback>
#include <Qsci/qscilexerpython.h>
#include <Qsci/qsciscintilla.h>

namespace flowstep {
namespace {

/// Where a line has several, the later shows.
enum Marker : std::uint8_t {
    SelectedBand,
    OriginBand, ///< The line that built the op of this step.
    CurrentBand,
    BlockedBand,
    ErrorBand,
    ThreadSign,
    CurrentSign,
    BlockedSign,
    ErrorSign,
    BreakpointSign,
};

constexpr double codeSize = 0.96;
constexpr int findingIndicator = 8;

QPixmap signOf(Mark mark, const Theme& theme) {
    const int side = theme.em(1.1);
    QPixmap picture(side, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    theme.paintMark(painter, mark, QPointF(side, side) / 2, side / 2.0);
    return picture;
}

void colorLexer(QsciLexer& lexer, const Theme& theme, const QFont& font) {
    using Python = QsciLexerPython;
    lexer.setDefaultPaper(theme.surface());
    lexer.setPaper(theme.surface());
    lexer.setColor(theme.color(Tone::Text));
    lexer.setDefaultFont(font);
    lexer.setFont(font);
    const auto color = [&](Tone tone, std::initializer_list<int> styles) {
        for (const int style : styles)
            lexer.setColor(theme.color(tone), style);
    };
    color(Tone::Muted, {Python::Comment, Python::CommentBlock, Python::TripleDoubleQuotedString,
                        Python::TripleSingleQuotedString});
    color(Tone::Done, {Python::DoubleQuotedString, Python::SingleQuotedString,
                       Python::DoubleQuotedFString, Python::SingleQuotedFString});
    color(Tone::Accent, {Python::Keyword});
    color(Tone::Variable, {Python::Number, Python::Decorator});
    color(Tone::Queue, {Python::FunctionMethodName, Python::ClassName});
}

} // namespace

ProgramPane::ProgramPane(Workspace& workspace)
    : m_workspace(workspace), m_editor(new QsciScintilla) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_editor);
    m_editor->setAccessibleName(tr("Program"));
    m_editor->setUtf8(true);
    m_editor->setReadOnly(true);
    m_editor->setLexer(new QsciLexerPython(m_editor));
    m_editor->setTabWidth(4);
    m_editor->setCaretWidth(0);
    m_editor->setExtraAscent(1);
    m_editor->setExtraDescent(2);
    m_editor->setWrapMode(QsciScintilla::WrapWord);
    m_editor->setWrapIndentMode(QsciScintilla::WrapIndentIndented);
    m_editor->setMarginLineNumbers(0, true);
    m_editor->setMarginMarkerMask(1, 1 << ThreadSign | 1 << CurrentSign | 1 << BlockedSign |
                                         1 << ErrorSign);
    m_editor->setMarginType(2, QsciScintilla::SymbolMargin);
    m_editor->setMarginMarkerMask(2, 1 << BreakpointSign);
    for (const int margin : {0, 1, 2})
        m_editor->setMarginSensitivity(margin, true);
    connect(m_editor, &QsciScintilla::marginClicked, this, [this](int /*margin*/, int line) {
        Debugger& debugger = m_workspace.debugger();
        if (m_file != noId)
            debugger.setBreakpoints(toggled(
                debugger.breakpoints(),
                {BreakKind::Line, debugger.moment().structure().files[m_file].path, line + 1}));
    });
    m_editor->indicatorDefine(QsciScintilla::SquigglePixmapIndicator, findingIndicator);
    for (const int band : {SelectedBand, OriginBand, CurrentBand, BlockedBand, ErrorBand})
        m_editor->markerDefine(QsciScintilla::Background, band);

    connect(m_editor, &QsciScintilla::cursorPositionChanged, this, [this](int line) {
        if (!m_editor->hasFocus() || m_file == noId)
            return;
        const QScopedValueRollback selecting(m_isSelecting, true);
        m_workspace.select(Selection::ofLine({m_file, line + 1}));
    });
    connect(&workspace.debugger(), &Debugger::loaded, this, [this] {
        const QSignalBlocker quiet(m_editor);
        m_file = noId;
        m_current = {};
        m_editor->clear();
    });
    connect(&workspace, &Workspace::selectionChanged, this, [this] {
        if (!m_isSelecting)
            bringIntoSight(m_workspace.selectedLine());
    });
    connect(&workspace, &Workspace::themeChanged, this, &ProgramPane::applyTheme);
    connect(&workspace, &Workspace::changed, this, &ProgramPane::refresh);
}

void ProgramPane::applyTheme() {
    const Theme& theme = m_workspace.theme();
    // Scintilla takes sizes in points only.
    QFont font(theme.codeFont().family());
    font.setPointSizeF(theme.textSize * codeSize * 72 / logicalDpiY());
    colorLexer(*m_editor->lexer(), theme, font);
    m_editor->setMarginsFont(font);
    m_editor->setMarginsBackgroundColor(theme.surface());
    m_editor->setMarginsForegroundColor(theme.tint(Tone::Muted, 0.8));
    m_editor->setSelectionBackgroundColor(theme.tint(Tone::Accent, 0.35));
    m_editor->resetSelectionForegroundColor();
    m_editor->setMarginWidth(1, theme.em(1.3));
    m_editor->setMarginWidth(2, theme.em(0.8));
    m_editor->markerDefine(signOf(Mark::Breakpoint, {theme.isDark, theme.textSize * 2 / 3}),
                           BreakpointSign);
    m_editor->setMarkerBackgroundColor(theme.tint(Tone::Muted, 0.16), SelectedBand);
    m_editor->setMarkerBackgroundColor(theme.tint(Tone::Accent, 0.08), OriginBand);
    m_editor->setMarkerBackgroundColor(theme.tint(Tone::Accent, 0.2), CurrentBand);
    m_editor->setMarkerBackgroundColor(theme.tint(Tone::Blocked, 0.22), BlockedBand);
    m_editor->setMarkerBackgroundColor(theme.tint(Tone::Failed, 0.2), ErrorBand);
    m_editor->setIndicatorForegroundColor(theme.color(Tone::Failed), findingIndicator);
    m_editor->markerDefine(signOf(Mark::Waiting, theme), ThreadSign);
    m_editor->markerDefine(signOf(Mark::Fired, theme), CurrentSign);
    m_editor->markerDefine(signOf(Mark::Blocked, theme), BlockedSign);
    m_editor->markerDefine(signOf(Mark::Failed, theme), ErrorSign);
    fitMargin();
}

void ProgramPane::fitMargin() {
    m_editor->setMarginWidth(0, QString::number(std::max(m_editor->lines(), 10)) + "0");
}

/// A runner has no line of its own, so the main thread's stays in view.
SourceLine ProgramPane::lineOfStep() const {
    const State& state = m_workspace.moment().state();
    if (state.end)
        return state.end->error ? state.end->error->line : SourceLine();
    if (state.stop && state.stop->line.isKnown())
        return state.stop->line;
    if (state.lastStep.line.isKnown() && !(state.stop && !state.stop->waits.empty()))
        return state.lastStep.line;
    return state.threads.empty() ? SourceLine() : state.threads[mainThreadId].now.line;
}

void ProgramPane::refresh() {
    if (m_file == noId)
        showFile(0);
    if (const SourceLine line = lineOfStep(); std::exchange(m_current, line) != line)
        bringIntoSight(line);
    markLines();
    markFindings();
}

void ProgramPane::markFindings() {
    const auto findings = m_workspace.moment().soFar(m_workspace.moment().structure().findings);
    if (std::exchange(m_findingCount, findings.size()) == findings.size())
        return;
    m_editor->clearIndicatorRange(0, 0, m_editor->lines(), 0, findingIndicator);
    for (const auto& [since, finding] : findings)
        if (const int line = finding.line.line - 1; finding.line.file == m_file && line >= 0) {
            const QString text = m_editor->text(line);
            const QString code = text.trimmed();
            const auto start = static_cast<int>(text.indexOf(code));
            m_editor->fillIndicatorRange(line, start, line, start + static_cast<int>(code.size()),
                                         findingIndicator);
        }
}

void ProgramPane::markLines() {
    const Moment& moment = m_workspace.moment();
    const State& state = moment.state();
    m_editor->markerDeleteAll();
    mark(m_workspace.selectedLine(), SelectedBand);
    for (const Breakpoint& breakpoint : m_workspace.debugger().breakpoints())
        if (breakpoint.isEnabled &&
            isOnLine(breakpoint, {m_file, breakpoint.line}, moment.structure()))
            mark({m_file, breakpoint.line}, BreakpointSign);
    if (state.end) {
        mark(m_current, ErrorBand);
        mark(m_current, ErrorSign);
        return;
    }
    mark(moment.node(moment.nodeOfStep()).line, OriginBand);
    const bool isMoving =
        state.lastStep.line == m_current || (state.stop && state.stop->line == m_current);
    if (isMoving)
        mark(m_current, CurrentBand);
    mark(m_current, isMoving ? CurrentSign : ThreadSign);
    for (const ThreadState& thread : state.threads) {
        if (!moment.waitsOf(thread.now.thread).empty()) {
            mark(thread.now.line, BlockedBand);
            mark(thread.now.line, BlockedSign);
        } else if (thread.now.activity != event::Activity::Ended) {
            mark(thread.now.line, ThreadSign);
        }
    }
}

void ProgramPane::mark(SourceLine line, int marker) {
    if (line.isKnown() && line.file == m_file)
        m_editor->markerAdd(line.line - 1, marker);
}

void ProgramPane::bringIntoSight(SourceLine line) {
    constexpr int linesOfContext = 3;
    if (!line.isKnown())
        return;
    showFile(line.file);
    m_editor->SendScintilla(QsciScintilla::SCI_SETVISIBLEPOLICY, QsciScintilla::VISIBLE_SLOP,
                            linesOfContext);
    m_editor->ensureLineVisible(std::min(line.line, m_editor->lines() - 1));
    m_editor->ensureLineVisible(line.line - 1);
}

void ProgramPane::showFile(int file) {
    const auto& files = m_workspace.moment().structure().files;
    if (file == m_file || file < 0 || file >= files.size())
        return;
    m_file = noId; // So that the cursor's jump selects nothing.
    QString text = qt(files[file].text);
    if (text.endsWith('\n'))
        text.chop(1);
    m_editor->setText(text);
    m_file = file;
    m_findingCount = 0;
    fitMargin();
}

} // namespace flowstep
