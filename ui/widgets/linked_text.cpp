#include "ui/widgets/linked_text.h"

#include <QScrollBar>

namespace flowstep {

LinkedText::LinkedText(Workspace& workspace) {
    setOpenLinks(false);
    // A bar that comes and goes would have each page laid out twice.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setFocusPolicy(Qt::ClickFocus);
    document()->setDocumentMargin(9);
    connect(this, &QTextBrowser::anchorClicked, this, [&workspace](const QUrl& address) {
        if (address.scheme() == "select")
            workspace.reveal(Selection::fromAddress(address.toString()));
        else if (address.scheme() == "step")
            workspace.travelTo(address.path().toLongLong());
        else if (address.scheme() == "value")
            emit workspace.valueViewWanted();
    });
    workspace.onFlush(this, Change::Theme, [this, &workspace] {
        setFont(workspace.theme().font(0.93));
        m_html.clear();
    });
}

void LinkedText::display(const QString& html) {
    if (std::exchange(m_html, html) == html)
        return;
    const int position = verticalScrollBar()->value();
    setHtml(html);
    verticalScrollBar()->setValue(position);
}

} // namespace flowstep
