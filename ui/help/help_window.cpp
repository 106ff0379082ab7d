#include "ui/help/help_window.h"

#include "ui/graph/legend.h"
#include "ui/graph/link_item.h"
#include "ui/help/menu_commands.h"
#include "ui/widgets/fitted_images.h"
#include "ui/workspace/wording.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QPointer>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace flowstep {
namespace {

QString rowOf(const QString& first, const QString& second) {
    return "<tr><td valign=middle>" + first + "</td><td valign=middle>" + second.toHtmlEscaped() +
           "</td></tr>";
}

/// From the menus themselves, so that it cannot be out of date.
QString keysHtml(const QMenuBar& menus) {
    QString html = "<h1>" + HelpWindow::tr("Keys") + "</h1><table>";
    QString menu;
    for (const MenuCommand& command : commandsOf(menus)) {
        if (command.keys.isEmpty())
            continue;
        if (std::exchange(menu, command.menu) != command.menu)
            html += "<tr><td colspan=2><b>" + menu.toHtmlEscaped() + "</b></td></tr>";
        html += rowOf(command.keys.toHtmlEscaped(), command.name);
    }
    return html + "</table>";
}

QString legendHtml(const Theme& theme) {
    constexpr int sharpness = 2;
    const QSize size(theme.em(4), theme.em(1.8));
    const auto sample = [&](const std::function<void(QPainter&)>& paint) {
        QImage image(size * sharpness, QImage::Format_ARGB32_Premultiplied);
        image.fill(theme.surface());
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(sharpness, sharpness);
        paint(painter);
        painter.end();
        return imageTag(image, 1.0 / sharpness);
    };
    const QPointF middle = QRectF({}, size).center();
    QString html = "<h1>" + HelpWindow::tr("Legend") + "</h1><table>";
    for (const auto& entry : markMeanings())
        html += rowOf(sample([&](QPainter& painter) {
                          theme.paintMark(painter, entry.first, middle, theme.textSize * 0.75);
                      }),
                      entry.second);
    QPainterPath line({2, middle.y()});
    line.lineTo(size.width() - 2, middle.y());
    for (const auto& entry : linkMeanings())
        html += rowOf(sample([&](QPainter& painter) {
                          paintLink(painter, line, entry.first, Flow::Idle, theme);
                      }),
                      entry.second);
    html += rowOf(HelpWindow::tr("A label below a box"),
                  HelpWindow::tr("The value that the op has given in this run."));
    html += rowOf(HelpWindow::tr("A label above a box"),
                  HelpWindow::tr("The thread that runs the op, or the runner that repeats it."));
    html +=
        rowOf("∇ 0.5", HelpWindow::tr("The gradient that flows back along the edge, or its norm."));
    html += rowOf(HelpWindow::tr("A faint box"), HelpWindow::tr("This run does not need the op."));
    return html + "</table>";
}

/// Qt sets Markdown with no room between its paragraphs.
void spaceOut(QTextDocument& document, const Theme& theme) {
    const auto isCode = [](const QTextBlock& block) {
        return block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
    };
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        if (cursor.currentTable() != nullptr)
            continue;
        QTextBlockFormat format = block.blockFormat();
        const bool goesOn = isCode(block) && isCode(block.previous());
        format.setTopMargin(theme.em(goesOn ? 0 : format.headingLevel() > 1 ? 1.3 : 0.6));
        if (isCode(block))
            format.setBackground(theme.tint(Tone::Muted));
        format.setNonBreakableLines(false);
        cursor.setBlockFormat(format);
    }
}

} // namespace

HelpWindow::HelpWindow(const QMenuBar& menus, const Theme& theme, QWidget& window)
    : QDialog(&window), m_theme(theme), m_pages(manualPages()), m_search(new QLineEdit),
      m_list(new QListWidget), m_text(new QTextBrowser) {
    setWindowTitle(tr("Flowstep's Manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(window.size() * 0.85);
    m_pages.insert(m_pages.begin() + 1, {{keysPage, tr("Keys"), keysHtml(menus)},
                                         {legendPage, tr("Legend"), legendHtml(theme)}});
    m_search->setAccessibleName(tr("Search the manual"));
    m_search->setPlaceholderText(tr("Search the manual"));
    m_search->setClearButtonEnabled(true);
    m_list->setAccessibleName(tr("Pages of the manual"));
    m_list->setWordWrap(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const ManualPage& page : m_pages)
        m_list->addItem(page.title);
    m_text->setAccessibleName(tr("Manual"));
    m_text->setOpenLinks(false);
    auto* side = new QVBoxLayout;
    side->addWidget(m_search);
    side->addWidget(m_list);
    auto* row = new QHBoxLayout(this);
    row->addLayout(side, 1);
    row->addWidget(m_text, 3);
    connect(m_list, &QListWidget::currentRowChanged, this, &HelpWindow::write);
    connect(m_search, &QLineEdit::textChanged, this, &HelpWindow::search);
    connect(m_search, &QLineEdit::returnPressed, this, &HelpWindow::findNext);
    connect(m_text, &QTextBrowser::anchorClicked, this, &HelpWindow::follow, Qt::QueuedConnection);
}

void HelpWindow::showPage(const QString& address) {
    const auto page = std::ranges::find(m_pages, address.section('#', 0, 0), &ManualPage::name);
    m_search->clear();
    if (page != m_pages.end())
        m_list->setCurrentRow(static_cast<int>(page - m_pages.begin()));
    const QString anchor = address.section('#', 1);
    for (QTextBlock block = m_text->document()->begin(); block.isValid() && !anchor.isEmpty();
         block = block.next())
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == anchor) {
            // Going to the end has the whole page laid out.
            m_text->moveCursor(QTextCursor::End);
            m_text->verticalScrollBar()->setValue(
                qRound(m_text->document()->documentLayout()->blockBoundingRect(block).top()));
        }
}

/// Lists the pages that have the text, and shows the one that has it most often.
void HelpWindow::search() {
    const QString wanted = m_search->text().trimmed();
    std::pair<qsizetype, int> best(0, m_list->currentRow());
    for (int row = 0; row < m_list->count(); ++row) {
        const ManualPage& page = m_pages[row];
        const qsizetype hits = wanted.isEmpty() ? 0
                                                : QString(page.text)
                                                      .remove(QRegularExpression("<img[^>]*>"))
                                                      .count(wanted, Qt::CaseInsensitive);
        m_list->item(row)->setText(hits == 0 ? page.title
                                             : tr("%1 (%2)").arg(page.title).arg(hits));
        m_list->item(row)->setHidden(hits == 0 && !wanted.isEmpty());
        if (hits > best.first)
            best = {hits, row};
    }
    const QSignalBlocker quiet(m_list);
    m_list->setCurrentRow(best.second);
    if (best.first == 0 && !wanted.isEmpty())
        m_text->setPlainText(tr("No page has those words."));
    else
        write();
}

void HelpWindow::findNext() {
    const QString wanted = m_search->text().trimmed();
    if (wanted.isEmpty() || m_text->find(wanted))
        return;
    m_text->moveCursor(QTextCursor::Start);
    m_text->find(wanted);
}

void HelpWindow::write() {
    if (m_list->currentRow() < 0)
        return;
    const ManualPage& page = m_pages[m_list->currentRow()];
    // A document that is in view would be laid out again for each word that goes in.
    QTextDocument& document = *new QTextDocument(m_text);
    document.setDefaultFont(m_theme.font(1.05));
    if (page.name.endsWith(".md")) {
        document.setMarkdown(page.text);
        spaceOut(document, m_theme);
        fitImages(document, QDir(":/manual/docs"), m_text->size() - QSize(m_theme.em(4), 0),
                  devicePixelRatioF());
    } else {
        document.setHtml(page.text);
    }
    document.setDocumentMargin(m_theme.em(1));
    for (QTextFrame* frame : document.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setCellPadding(m_theme.em(0.3));
            format.setBorderCollapse(true);
            format.setBorder(1);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(m_theme.border());
            table->setFormat(format);
        }
    const QPointer<QTextDocument> earlier = m_text->document();
    m_text->setDocument(&document);
    delete earlier;
    findNext();
}

void HelpWindow::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    const int top = m_text->verticalScrollBar()->value();
    write();
    m_text->verticalScrollBar()->setValue(top);
}

void HelpWindow::follow(const QUrl& link) {
    if (link.scheme() == "https")
        QDesktopServices::openUrl(link);
    else
        showPage(link.toString());
}

} // namespace flowstep
