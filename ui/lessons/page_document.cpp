#include "ui/lessons/page_document.h"

#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>

namespace flowstep {
namespace {

QTextCursor spanOf(QTextDocument& document, int begin, int end) {
    QTextCursor span(&document);
    span.setPosition(begin);
    span.setPosition(end, QTextCursor::KeepAnchor);
    return span;
}

void restyle(QTextDocument& document, const Theme& theme) {
    std::vector<std::tuple<int, int, QTextCharFormat>> spans;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat spacing = block.blockFormat();
        const bool isHeading = spacing.headingLevel() > 0;
        spacing.setTopMargin(0);
        spacing.setBottomMargin(theme.em(spacing.nonBreakableLines() ? 0 : 0.45));
        QTextCursor(block).setBlockFormat(spacing);
        for (auto piece = block.begin(); !piece.atEnd(); ++piece) {
            QTextCharFormat format = piece.fragment().charFormat();
            const bool isInCode = isCode(format);
            format.clearProperty(QTextFormat::FontSizeAdjustment);
            format.clearProperty(QTextFormat::FontPointSize);
            format.setFontFamilies((isInCode ? theme.codeFont() : theme.font()).families());
            format.setProperty(QTextFormat::FontPixelSize, theme.em(isHeading  ? 1.2
                                                                    : isInCode ? 0.93
                                                                               : 1));
            spans.emplace_back(piece.fragment().position(), piece.fragment().length(), format);
        }
    }
    for (const auto& [begin, length, format] : spans)
        spanOf(document, begin, begin + length).setCharFormat(format);
}

void addNote(QTextCursor& cursor, const QString& text, Tone tone, const Theme& theme,
             const QString& link = {}) {
    QTextBlockFormat block;
    block.setBottomMargin(theme.em(0.3));
    block.setLineHeight(theme.em(0.3), QTextBlockFormat::LineDistanceHeight);
    block.setBackground(theme.tint(tone));
    block.setTextIndent(theme.em(0.4));
    QTextCharFormat format;
    format.setFont(theme.font(1, QFont::DemiBold));
    format.setForeground(theme.color(tone));
    format.setAnchor(!link.isEmpty());
    format.setAnchorHref(link);
    cursor.insertBlock(block, {});
    cursor.insertText(text, format);
}

void addVerdict(QTextCursor& cursor, const LessonGuide& guide, const Theme& theme) {
    constexpr std::size_t mostFailures = 3;
    const auto [verdict, failures] = guide.judgement();
    if (verdict == Verdict::Solved)
        return addNote(cursor, "✓ " + LessonGuide::tr("Solved."), Tone::Done, theme);
    QStringList reasons;
    for (const Judgement::Failure& failure : failures)
        if (reasons.size() < mostFailures)
            reasons << failure.sentence;
    if (verdict != Verdict::Open)
        addNote(
            cursor,
            "✗ " +
                (verdict == Verdict::Missed
                     ? LessonGuide::tr("Not yet.")
                     : LessonGuide::tr("The result is right, but not by the means asked for.")) +
                " " + reasons.join(' '),
            Tone::Blocked, theme);
    else if (guide.page().means == "schedule")
        addNote(cursor,
                LessonGuide::tr("F11 takes a step. Z freezes the thread that is selected in the "
                                "list, or thaws it. F5 runs on."),
                Tone::Muted, theme);
    if (!guide.page().answer.isEmpty() && !guide.showsHint())
        addNote(cursor, LessonGuide::tr("Show a hint"), Tone::Accent, theme, "hint:");
    if (guide.isEdited())
        addNote(cursor, LessonGuide::tr("Bring back the original code"), Tone::Accent, theme,
                "original:");
}

} // namespace

QString plainOf(const QString& markdown) {
    QTextDocument document;
    readMarkdown(document, markdown);
    return document.toPlainText().simplified();
}

bool isCode(const QTextCharFormat& format) {
    return format.fontFixedPitch() || format.fontFamilies().toStringList().join("").contains("ono");
}

void markClaims(QTextDocument& document, const ClaimChecker& checker, Checking checking,
                const Theme& theme) {
    const std::vector<Claim> claims = claimsIn(document);
    // From the end, so that what is inserted moves none of the others.
    for (auto claim = claims.rbegin(); claim != claims.rend(); ++claim) {
        QTextCursor span = spanOf(document, claim->begin, claim->end);
        QTextCharFormat format = span.charFormat();
        const bool isPlace = claim->kind == "scope" || checker.nodeOf(*claim).node != noId;
        const bool isWrong = checking != Checking::None && !checker.confirms(*claim);
        format.setAnchor(isPlace);
        format.setAnchorHref(isPlace ? claim->address() : QString());
        format.setToolTip({});
        format.setFontUnderline(false);
        format.setFontWeight(QFont::DemiBold);
        format.setFontStrikeOut(isWrong);
        format.setForeground(theme.color(isWrong   ? Tone::Muted
                                         : isPlace ? Tone::Accent
                                                   : Tone::Text));
        span.setCharFormat(format);
        if (!isWrong)
            continue;
        const QString actual = checker.actual(*claim).left(120);
        format.setFontStrikeOut(false);
        format.setForeground(theme.color(Tone::Blocked));
        span.setPosition(claim->end);
        span.insertText(" " + (actual.isEmpty() ? LessonGuide::tr("(not in this run)")
                                                : (checking == Checking::OfEditedRun
                                                       ? LessonGuide::tr("(after your edit: %1)")
                                                       : LessonGuide::tr("(in this run: %1)"))
                                                      .arg(actual)),
                        format);
    }
}

void writePage(QTextDocument& document, const LessonGuide& guide, const Theme& theme) {
    const Page& page = guide.page();
    const bool isRevealed = page.role == Role::Predict && guide.hasArrived();
    readMarkdown(document,
                 page.text + "\n\n" + (isRevealed || guide.showsHint() ? page.answer : QString()));
    restyle(document, theme);
    markClaims(document, guide.claimChecker(),
               !guide.hasArrived() || page.isExercise() ? Checking::None
               : guide.isEdited()                       ? Checking::OfEditedRun
                                                        : Checking::OfRun,
               theme);
    QTextCursor cursor(&document);
    QTextDocument question;
    readMarkdown(question, page.text);
    cursor.setPosition(document.findBlockByNumber(question.blockCount() - 1).position());
    cursor.movePosition(QTextCursor::EndOfBlock);
    if (!guide.hasArrived() && !guide.isTravelling() && !page.isExercise() &&
        page.role != Role::Predict)
        addNote(cursor, Lesson::tr("The run is not there yet. Step on, or click Run to It."),
                Tone::Muted, theme);
    for (int choice = 0; choice < page.choices.size(); ++choice) {
        const QString text = plainOf(page.choices[choice]);
        if (!isRevealed)
            addNote(cursor, QStringLiteral("%1.  %2").arg(QChar('A' + choice), text), Tone::Accent,
                    theme, "choice:" + QString::number(choice));
        else if (guide.isRight(choice))
            addNote(cursor,
                    "✓ " + (guide.guess() == choice
                                ? LessonGuide::tr("You were right: %1").arg(text)
                                : text),
                    Tone::Done, theme);
        else if (guide.guess() == choice)
            addNote(cursor, "✗ " + LessonGuide::tr("You said: %1").arg(text), Tone::Blocked, theme);
    }
    cursor.movePosition(QTextCursor::End);
    if (page.role == Role::Challenge)
        addVerdict(cursor, guide, theme);
    if (!page.problem.isEmpty())
        addNote(cursor, page.problem, Tone::Failed, theme);
}

} // namespace flowstep
