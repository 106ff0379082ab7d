#include "ui/export/handout_lesson.h"

#include "ui/lessons/page_document.h"
#include "ui/widgets/fitted_images.h"

#include <QBuffer>
#include <QDir>
#include <QJsonObject>
#include <QTextBlock>
#include <QTextTable>

namespace flowstep {
namespace {

QString tagOf(const QTextBlock& block) {
    if (const QTextTable* table = QTextCursor(block).currentTable())
        return table->cellAt(block.position()).column() == 0 ? "tr" : "td";
    return block.blockFormat().headingLevel() > 0    ? "h2"
           : block.blockFormat().nonBreakableLines() ? "pre"
           : block.textList() != nullptr             ? "li"
                                                     : "p";
}

QJsonArray pieceOf(const QTextFragment& fragment, const QTextDocument& document) {
    const QTextCharFormat format = fragment.charFormat();
    if (format.isImageFormat()) {
        QBuffer bytes;
        document.resource(QTextDocument::ImageResource, QUrl(format.toImageFormat().name()))
            .value<QImage>()
            .save(&bytes, "PNG");
        return {QString::fromLatin1(bytes.data().toBase64()), "image"};
    }
    QStringList classes;
    for (const auto& [name, applies] : {std::pair("bold", format.fontWeight() > QFont::Normal),
                                        {"italic", format.fontItalic()},
                                        {"struck", format.fontStrikeOut()},
                                        {"code", isCode(format)}})
        if (applies)
            classes << name;
    return {fragment.text(), classes.join(' ')};
}

} // namespace

QJsonArray blocksOf(const QTextDocument& document) {
    QJsonArray blocks;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QJsonArray pieces{tagOf(block)};
        for (auto piece = block.begin(); !piece.atEnd(); ++piece)
            if (const QJsonArray described = pieceOf(piece.fragment(), document);
                described[0] != "")
                pieces.append(QJsonValue(described));
        if (pieces.size() > 1 || pieces[0] != "p")
            blocks.append(QJsonValue(pieces));
    }
    return blocks;
}

QJsonArray pagesOf(const Lesson& lesson, const Workspace& workspace) {
    constexpr QSize largestImage(1200, 900);
    const Recording& recording = workspace.recording();
    // A recording does not say where its program was, so its images are sought from here.
    const QDir folder =
        workspace.liveRun() != nullptr ? QFileInfo(workspace.launch().program).dir() : QDir();
    PageSteps steps;
    steps.update(lesson, recording, true);
    QJsonArray pages;
    for (int index = 0; const Page& page : lesson.pages) {
        const StepNumber step = steps.of(index).value_or(0);
        const Moment moment = recording.momentAt(step);
        const ClaimChecker checker(moment, steps.startOf(index, recording));
        const auto written = [&](const QString& markdown) {
            QTextDocument text;
            readMarkdown(text, markdown);
            markClaims(text, checker, page.isExercise() ? Checking::None : Checking::OfRun, {});
            fitImages(text, folder, largestImage, 1);
            return blocksOf(text);
        };
        QJsonArray choices;
        for (const QString& choice : page.choices)
            choices << QJsonObject{{"text", plainOf(choice)},
                                   {"isRight", checker.confirmsAllOf(choice)}};
        QJsonArray nodes;
        for (const NodeRef node : nodesOfPage(page, checker, moment))
            nodes << node.node;
        pages << QJsonObject{{"role", roleNames().at(static_cast<int>(page.role))},
                             {"means", page.means},
                             {"step", qint64{step}},
                             {"start", qint64{steps.of(page.startPage.value_or(-1)).value_or(0)}},
                             {"lines", QJsonArray{page.line, page.limitLine}},
                             {"text", written(page.text)},
                             {"answer", written(page.answer)},
                             {"choices", choices},
                             {"nodes", nodes}};
        ++index;
    }
    return pages;
}

} // namespace flowstep
