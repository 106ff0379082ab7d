#include "ui/program/source_marks.h"

#include "ui/program/code_editor.h"

#include <QPainter>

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

constexpr int findingIndicator = 8;
constexpr int errorStyle = 200;

QPixmap signOf(Mark mark, const Theme& theme) {
    const int side = theme.em(1.1);
    QPixmap picture(side, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    theme.paintMark(painter, mark, QPointF(side, side) / 2, side / 2.0);
    return picture;
}

} // namespace

SourceMarks::SourceMarks(const Workspace& workspace, CodeEditor& editor)
    : m_workspace(workspace), m_editor(editor) {
    editor.setMarginMarkerMask(1, 1 << ThreadSign | 1 << CurrentSign | 1 << BlockedSign |
                                      1 << ErrorSign);
    editor.setMarginType(2, QsciScintilla::SymbolMargin);
    editor.setMarginMarkerMask(2, 1 << BreakpointSign);
    for (const int margin : {0, 1, 2})
        editor.setMarginSensitivity(margin, true);
    editor.indicatorDefine(QsciScintilla::SquigglePixmapIndicator, findingIndicator);
    editor.setAnnotationDisplay(QsciScintilla::AnnotationIndented);
    for (const int band : {SelectedBand, OriginBand, CurrentBand, BlockedBand, ErrorBand})
        editor.markerDefine(QsciScintilla::Background, band);
}

void SourceMarks::applyTheme() {
    const Theme& theme = m_workspace.theme();
    m_editor.applyTheme(theme);
    m_editor.setMarginWidth(1, theme.em(1.3));
    m_editor.setMarginWidth(2, theme.em(0.8));
    Theme small = theme;
    small.textSize = theme.textSize * 2 / 3;
    m_editor.markerDefine(signOf(Mark::Breakpoint, small), BreakpointSign);
    m_editor.setMarkerBackgroundColor(theme.tint(Tone::Muted, 0.16), SelectedBand);
    m_editor.setMarkerBackgroundColor(theme.tint(Tone::Accent, 0.08), OriginBand);
    m_editor.setMarkerBackgroundColor(theme.tint(Tone::Accent, 0.2), CurrentBand);
    m_editor.setMarkerBackgroundColor(theme.tint(Tone::Blocked, 0.22), BlockedBand);
    m_editor.setMarkerBackgroundColor(theme.tint(Tone::Failed, 0.2), ErrorBand);
    m_editor.setIndicatorForegroundColor(theme.color(Tone::Failed), findingIndicator);
    m_editor.markerDefine(signOf(Mark::Waiting, theme), ThreadSign);
    m_editor.markerDefine(signOf(Mark::Fired, theme), CurrentSign);
    m_editor.markerDefine(signOf(Mark::Blocked, theme), BlockedSign);
    m_editor.markerDefine(signOf(Mark::Failed, theme), ErrorSign);
    m_editor.SendScintilla(QsciScintilla::SCI_STYLESETFORE, errorStyle, theme.color(Tone::Failed));
    m_editor.SendScintilla(QsciScintilla::SCI_STYLESETBACK, errorStyle,
                           theme.tint(Tone::Failed, 0.08));
    m_editor.SendScintilla(QsciScintilla::SCI_STYLESETFONT, errorStyle,
                           qPrintable(theme.font().family()));
    m_editor.SendScintilla(QsciScintilla::SCI_STYLESETSIZE, errorStyle,
                           long{theme.textSize * 2 / 3});
}

void SourceMarks::refresh(SourceLine current) {
    m_editor.markerDeleteAll();
    // Breakpoints go by the text that is shown.
    for (const Breakpoint& breakpoint : m_workspace.debugger().breakpoints())
        if (breakpoint.isEnabled && breakpoint.kind == BreakKind::Line &&
            breakpoint.subject == path)
            m_editor.markerAdd(breakpoint.line - 1, BreakpointSign);
    markRun(current);
    markFaults();
}

void SourceMarks::markRun(SourceLine current) {
    const Moment& moment = m_workspace.moment();
    const State& state = moment.state();
    mark(m_workspace.selectedLine(), SelectedBand);
    if (state.end) {
        mark(current, ErrorBand);
        mark(current, ErrorSign);
        return;
    }
    mark(moment.node(moment.nodeOfStep()).line, OriginBand);
    const bool isMoving =
        state.lastStep.line == current || (state.stop && state.stop->line == current);
    if (isMoving)
        mark(current, CurrentBand);
    mark(current, isMoving ? CurrentSign : ThreadSign);
    for (const ThreadState& thread : state.threads) {
        if (!moment.waitsOf(thread.now.thread).empty()) {
            mark(thread.now.line, BlockedBand);
            mark(thread.now.line, BlockedSign);
        } else if (thread.now.activity != event::Activity::Ended) {
            mark(thread.now.line, ThreadSign);
        }
    }
}

void SourceMarks::markFaults() {
    constexpr qsizetype longestNote = 48;
    const Moment& moment = m_workspace.moment();
    const auto findings = moment.soFar(moment.structure().findings);
    const auto& end = moment.state().end;
    const std::pair notes(findings.size(), end && end->error);
    if (std::exchange(m_notes, notes) == notes)
        return;
    m_editor.clearIndicatorRange(0, 0, m_editor.lines(), 0, findingIndicator);
    for (const auto& [since, finding] : findings)
        if (const int row = rowOf(finding.line); row >= 0) {
            const QString text = m_editor.text(row);
            const QString code = text.trimmed();
            const auto start = static_cast<int>(text.indexOf(code));
            m_editor.fillIndicatorRange(row, start, row, start + static_cast<int>(code.size()),
                                        findingIndicator);
        }
    m_editor.clearAnnotations();
    if (!notes.second || rowOf(end->error->line) < 0)
        return;
    // A note is not wrapped, and the whole message stands under the graph.
    QString note = qt(end->error->type + ": " + end->error->message).section('\n', 0, 0);
    if (note.size() > longestNote)
        note = note.left(longestNote) + "…";
    m_editor.annotate(rowOf(end->error->line), printable(note), errorStyle);
}

int SourceMarks::rowOf(SourceLine line) const {
    return line.isKnown() && line.file == file ? lines.after(line.line) - 1 : noId;
}

void SourceMarks::mark(SourceLine line, int marker) {
    if (const int row = rowOf(line); row >= 0)
        m_editor.markerAdd(row, marker);
}

} // namespace flowstep
