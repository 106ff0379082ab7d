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

QString plainOf(const QString& markdown) {
    QTextDocument document;
    readMarkdown(document, markdown);
    return document.toPlainText().simplified();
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
            const bool isCode = format.fontFixedPitch() ||
                                format.fontFamilies().toStringList().join("").contains("ono");
            format.clearProperty(QTextFormat::FontSizeAdjustment);
            format.clearProperty(QTextFormat::FontPointSize);
            format.setFontFamilies((isCode ? theme.codeFont() : theme.font()).families());
            format.setProperty(QTextFormat::FontPixelSize, theme.em(isHeading ? 1.2
                                                                    : isCode  ? 0.93
                                                                              : 1));
            spans.emplace_back(piece.fragment().position(), piece.fragment().length(), format);
        }
    }
    for (const auto& [begin, length, format] : spans)
        spanOf(document, begin, begin + length).setCharFormat(format);
}

void markClaims(QTextDocument& document, const LessonGuide& guide, const Theme& theme) {
    const std::vector<Claim> claims = claimsIn(document);
    const ClaimChecker claimChecker = guide.claimChecker();
    const bool isChecked = guide.hasArrived() && !guide.page().isExercise();
    // From the end, so that what is inserted moves none of the others.
    for (auto claim = claims.rbegin(); claim != claims.rend(); ++claim) {
        QTextCursor span = spanOf(document, claim->begin, claim->end);
        QTextCharFormat format = span.charFormat();
        const bool isPlace = claim->kind == "scope" || claimChecker.nodeOf(*claim).node != noId;
        const bool isWrong = isChecked && !claimChecker.confirms(*claim);
        format.setAnchor(isPlace);
        format.setAnchorHref(isPlace ? claim->kind + ":" + claim->subject : QString());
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
        const QString actual = claimChecker.actual(*claim).left(120);
        format.setFontStrikeOut(false);
        format.setForeground(theme.color(Tone::Blocked));
        span.setPosition(claim->end);
        span.insertText(" " + (actual.isEmpty() ? LessonGuide::tr("(not in this run)")
                                                : LessonGuide::tr("(in this run: %1)").arg(actual)),
                        format);
    }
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
    switch (guide.verdict()) {
    case LessonGuide::Verdict::Solved:
        return addNote(cursor, "✓ " + LessonGuide::tr("Solved: the run has done it."), Tone::Done,
                       theme);
    case LessonGuide::Verdict::Missed:
        return addNote(cursor, "✗ " + LessonGuide::tr("Not in this run. Try again."), Tone::Blocked,
                       theme);
    case LessonGuide::Verdict::ByOtherMeans:
        return addNote(
            cursor, "✗ " + LessonGuide::tr("The result is right, but not by the means asked for."),
            Tone::Blocked, theme);
    case LessonGuide::Verdict::Open:
        return;
    }
}

} // namespace

void writePage(QTextDocument& document, const LessonGuide& guide, const Theme& theme) {
    const Page& page = guide.page();
    const bool isRevealed = page.role == Role::Predict && guide.hasArrived();
    readMarkdown(document, page.text + "\n\n" + (isRevealed ? page.answer : QString()));
    restyle(document, theme);
    markClaims(document, guide, theme);
    QTextCursor cursor(&document);
    QTextDocument question;
    readMarkdown(question, page.text);
    cursor.setPosition(document.findBlockByNumber(question.blockCount() - 1).position());
    cursor.movePosition(QTextCursor::EndOfBlock);
    for (int choice = 0; choice < page.choices.size(); ++choice) {
        const QString text = plainOf(page.choices[choice]);
        if (!isRevealed)
            addNote(cursor, QStringLiteral("%1.  %2").arg(QChar('A' + choice), text), Tone::Accent,
                    theme, "choice:" + QString::number(choice));
        else if (guide.claimChecker().confirmsAllOf(page.choices[choice]))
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
