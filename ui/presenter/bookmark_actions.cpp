#include "ui/presenter/bookmark_actions.h"

#include "ui/docks/docks.h"
#include "ui/explore/view_settings.h"
#include "ui/lessons/lesson_guide.h"

#include <QInputDialog>
#include <QMenu>

namespace flowstep {

BookmarkActions::BookmarkActions(Workspace& workspace, Rehearsal& rehearsal, LessonGuide& guide,
                                 GraphView& view, Docks& docks, QMenu& menu)
    : QObject(&view), m_workspace(workspace), m_rehearsal(rehearsal), m_guide(guide), m_view(view),
      m_docks(docks) {
    QAction* add = menu.addAction(tr("&Add a Bookmark…"), Qt::CTRL | Qt::Key_M, this,
                                  &BookmarkActions::askForName);
    QAction* remove = menu.addAction(tr("&Remove This Bookmark"), this,
                                     [&rehearsal] { rehearsal.remove(*rehearsal.present()); });
    QMenu* all = menu.addMenu(tr("&Bookmarks"));
    connect(all, &QMenu::aboutToShow, this, [=, this] { list(*all); });
    QAction* live = menu.addAction(tr("&Go Live From Here…"), Qt::CTRL | Qt::Key_L, &rehearsal,
                                   &Rehearsal::goLive);
    QAction* back = menu.addAction(tr("Return to the Book&mark"), Qt::Key_Home, &rehearsal,
                                   &Rehearsal::comeBack);
    workspace.onFlush(this, Change::Content, [=, this] {
        add->setEnabled(m_workspace.moment().state().step > 0);
        remove->setEnabled(m_rehearsal.present().has_value());
        all->menuAction()->setEnabled(!m_rehearsal.bookmarks().empty());
        back->setEnabled(!m_rehearsal.bookmarks().empty());
        live->setEnabled(m_workspace.source().status() == RunSource::Status::Recorded &&
                         !m_workspace.source().isOpening());
    });
    connect(&rehearsal, &Rehearsal::reached, this, &BookmarkActions::restore);
}

void BookmarkActions::askForName() {
    m_workspace.cursor().pause();
    const State& state = m_workspace.moment().state();
    GraphView::Arrangement arrangement = m_view.arrangement();
    arrangement.camera.reset();
    Bookmark bookmark{.step = state.step,
                      .fingerprint = state.fingerprint,
                      .page = m_guide.pageNumber(),
                      .view = viewText(arrangement, m_workspace.viewOptions()).toStdString(),
                      .panes = m_docks.panes().toStdString(),
                      .isPresenting = m_workspace.mode() == Mode::Presenting};
    if (const QRectF seen = m_view.seenArea(); !m_view.isAutomatic())
        bookmark.camera = {seen.left(), seen.top(), seen.width(), seen.height()};
    auto* dialog = new QInputDialog(&m_view);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Add a Bookmark"));
    dialog->setLabelText(tr("Its name, which the class will see:"));
    const auto present = m_rehearsal.present();
    dialog->setTextValue(present ? qt(m_rehearsal.bookmarks()[*present].name)
                                 : Workspace::tr("step %1").arg(state.step));
    connect(dialog, &QInputDialog::textValueSelected, this, [=, this](const QString& name) mutable {
        bookmark.name = name.simplified().toStdString();
        m_rehearsal.add(bookmark);
    });
    dialog->open();
}

void BookmarkActions::restore(const Bookmark& bookmark) {
    m_guide.show(bookmark.page);
    if (bookmark.isPresenting == (m_workspace.mode() == Mode::Presenting))
        m_docks.restorePanes(QByteArray::fromStdString(bookmark.panes));
    applyViewText(qt(bookmark.view), m_view, m_workspace);
    const std::vector<double>& seen = bookmark.camera;
    m_view.frame(seen.size() == 4 ? QRectF(seen[0], seen[1], seen[2], seen[3]) : QRectF());
}

void BookmarkActions::list(QMenu& menu) {
    menu.clear();
    for (int index = 0; index < m_rehearsal.bookmarks().size(); ++index)
        menu.addAction(
            printable(qt(m_rehearsal.bookmarks()[index].name)).left(80).replace('&', "&&"), this,
            [=, this] { m_rehearsal.goTo(index); });
}

} // namespace flowstep
