#include "ui/lessons/lesson_listing.h"

#include "ui/lessons/lesson_guide.h"
#include "ui/program/program_pane.h"

#include <QMenu>

namespace flowstep {

LessonListing::LessonListing(const Workspace& workspace, LessonGuide& guide,
                             DocumentManager& documents, ProgramPane& pane, QMenu& menu)
    : QObject(&pane), m_guide(guide), m_documents(documents), m_pane(pane),
      m_showsText(menu.addAction(tr("Show the Lesson's &Text in the Program"), this,
                                 &LessonListing::apply)) {
    m_showsText->setCheckable(true);
    workspace.onFlush(&pane, Change::Run | Change::Lesson,
                      [this](const Workspace&, Changes changes) {
                          m_isOutdated |= changes.testFlag(Change::Run);
                          if (m_guide.hasRead() && std::exchange(m_isOutdated, false))
                              apply();
                          showCodeOfPage();
                      });
}

void LessonListing::showCodeOfPage() {
    if (!m_guide.hasLesson() || m_guide.isTravelling())
        return;
    const std::pair shown(m_guide.page().line, m_guide.hasArrived());
    const std::vector<int>& lines = m_guide.lesson().codeLines;
    const auto first = std::ranges::lower_bound(lines, m_guide.page().line);
    const auto end = std::ranges::lower_bound(lines, m_guide.page().limitLine);
    if (std::exchange(m_shownPage, shown) != shown && first < end)
        m_pane.showLines(*first, *(end - 1));
}

void LessonListing::apply() {
    if (m_showsText->isChecked() || !m_guide.hasLesson())
        m_pane.hideLines({});
    else if (m_documents.program() != nullptr) // It may have been edited since the run began.
        m_pane.hideLines(formats::textLinesOf(m_documents.program()->plainText().toStdString()));
    else
        m_pane.hideLines(formats::textLinesOf(m_guide.firstText()));
}

} // namespace flowstep
