#include "ui/lessons/lesson_pane.h"

#include "ui/documents/document_manager.h"
#include "ui/lessons/page_document.h"
#include "ui/widgets/fitted_images.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTextBrowser>

namespace flowstep {

LessonPane::LessonPane(Workspace& workspace, DocumentManager& documents, LessonGuide& guide)
    : m_workspace(workspace), m_documents(documents), m_guide(guide), m_text(new QTextBrowser),
      m_position(new QLabel), m_back(new QPushButton(tr("Previous"))),
      m_again(new QPushButton(tr("Start Over"))), m_next(new QPushButton(tr("Next"))),
      m_nextLesson(new QPushButton(tr("Next Lesson"))) {
    m_text->setAccessibleName(tr("Lesson"));
    m_text->setOpenLinks(false);
    m_text->setFocusPolicy(Qt::NoFocus);
    m_position->setObjectName("note");
    m_back->setToolTip(tr("The page before (Alt+Left)"));
    m_next->setToolTip(tr("Run on to the next page (Alt+Right)"));
    m_next->setObjectName("leading");
    m_nextLesson->setObjectName("leading");
    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 0, 8, 6);
    row->addWidget(m_position, 1);
    for (QPushButton* button : {m_again, m_back, m_next, m_nextLesson}) {
        button->setFocusPolicy(Qt::NoFocus);
        row->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(m_text, 1);
    column->addLayout(row);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    connect(m_back, &QPushButton::clicked, &guide, &LessonGuide::previous);
    connect(m_next, &QPushButton::clicked, &guide, &LessonGuide::next);
    connect(m_again, &QPushButton::clicked, &guide, &LessonGuide::restartChallenge);
    connect(m_text, &QTextBrowser::anchorClicked, this, &LessonPane::follow, Qt::QueuedConnection);
    connect(m_nextLesson, &QPushButton::clicked, this,
            [this] { emit m_guide.builtInWanted(m_guide.builtInIndex() + 1); });
    workspace.onFlush(this, Change::Lesson, &LessonPane::refresh);
    workspace.onFlush(this, Change::Theme, [this] {
        // The controls are the teacher's, and need not be read from afar.
        const Theme& theme = m_workspace.theme();
        setStyleSheet(QStringLiteral("QPushButton, #note { font-size: %1px; }")
                          .arg(theme.em(theme.isPresenting ? 0.7 : 1)));
        write();
    });
}

void LessonPane::addEntriesTo(QMenu& menu) {
    constexpr int mostChoices = 5;
    const auto enableWith = [this](QAction* action, const std::function<bool()>& applies) {
        m_workspace.onFlush(action, Change::Lesson,
                            [=, this] { action->setEnabled(m_guide.hasLesson() && applies()); });
    };
    enableWith(
        menu.addAction(tr("&Next Page"), Qt::ALT | Qt::Key_Right, &m_guide, &LessonGuide::next),
        [] { return true; });
    enableWith(menu.addAction(tr("Pre&vious Page"), Qt::ALT | Qt::Key_Left, &m_guide,
                              &LessonGuide::previous),
               [this] { return m_guide.pageNumber() > 0; });
    QMenu* answers = menu.addMenu(tr("&Predict"));
    for (int choice = 0; choice < mostChoices; ++choice)
        enableWith(
            answers->addAction(tr("Choice %1").arg(QChar('A' + choice)),
                               Qt::ALT | static_cast<Qt::Key>(Qt::Key_1 + choice), this,
                               [=, this] { m_guide.choose(choice); }),
            [=, this] { return choice < m_guide.page().choices.size() && !m_guide.hasArrived(); });
    enableWith(
        menu.addAction(tr("Start the &Challenge Over"), &m_guide, &LessonGuide::restartChallenge),
        [this] { return m_guide.page().role == Role::Challenge; });
}

void LessonPane::refresh() {
    const bool leadsOn = m_guide.hasLesson() && m_guide.builtInIndex() >= 0 &&
                         m_guide.builtInIndex() + 1 < builtInLessons().size() &&
                         m_guide.pageNumber() + 1 == std::ssize(m_guide.lesson().pages);
    m_position->setVisible(m_guide.hasLesson());
    m_back->setVisible(m_guide.hasLesson());
    m_next->setVisible(m_guide.hasLesson() && !leadsOn);
    m_nextLesson->setVisible(leadsOn);
    m_again->setVisible(m_guide.hasLesson() && m_guide.page().role == Role::Challenge);
    if (!m_guide.hasLesson()) {
        const QString hint = tr("A program with Markdown cells shows its text here.");
        if (std::exchange(m_shown, hint) != hint)
            m_text->setPlainText(hint);
        return;
    }
    const Page& page = m_guide.page();
    const int count = static_cast<int>(m_guide.lesson().pages.size());
    const bool hasMoreToRun = !m_guide.hasArrived() && !page.isExercise();
    m_position->setText(tr("Page %1 of %2").arg(m_guide.pageNumber() + 1).arg(count));
    m_back->setEnabled(m_guide.pageNumber() > 0);
    m_next->setEnabled(hasMoreToRun || m_guide.pageNumber() + 1 < count);
    m_next->setText(!hasMoreToRun || m_guide.isTravelling() ? tr("Next")
                    : page.role == Role::Predict            ? tr("Reveal")
                                                            : tr("Run to It"));
    // Setting a page takes longer than a step may.
    const bool isLive = m_guide.hasArrived() || page.role == Role::Challenge;
    const State& state = m_workspace.moment().state();
    const QString shown = QStringLiteral("%1 %2 %3 %4")
                              .arg(isLive ? state.events : -1 - int{m_guide.isTravelling()})
                              .arg(int{m_guide.showsHint()})
                              .arg(m_guide.pageNumber())
                              .arg(page.text);
    if (std::exchange(m_shown, shown) != shown)
        write();
}

/// The type shrinks a little, if then the page needs no scrolling.
void LessonPane::write() {
    if (!m_guide.hasLesson())
        return;
    Theme theme = m_workspace.theme();
    const int smallest = theme.em(theme.isPresenting ? 0.7 : 0.85);
    const int width = m_text->maximumViewportSize().width();
    theme.textSize = theme.em(theme.isPresenting ? 1 : 1.1);
    do {
        m_text->document()->setDefaultFont(theme.font());
        writePage(*m_text->document(), m_guide, theme);
        m_text->document()->setDocumentMargin(theme.em(0.6));
        fitImages(*m_text->document(), QFileInfo(m_workspace.filePath()).dir(),
                  {width - theme.em(2.2), m_text->height() / 2}, devicePixelRatioF());
        m_text->document()->setTextWidth(width);
    } while (m_text->document()->size().height() > m_text->height() &&
             --theme.textSize >= smallest);
}

void LessonPane::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    write();
}

/// Undo takes this back, as any other edit.
void LessonPane::bringBackOriginal() {
    if (ProgramText* program = m_documents.program()) {
        const bool hasWindowsLines = program->text().contains("\r\n");
        program->setText(qt(m_guide.firstText()).replace('\n', hasWindowsLines ? "\r\n" : "\n"));
        m_guide.restartChallenge();
    }
}

void LessonPane::follow(const QUrl& link) {
    const Claim claim{link.scheme(), link.path()};
    if (claim.kind == "choice")
        m_guide.choose(claim.subject.toInt());
    else if (claim.kind == "hint")
        m_guide.showHint();
    else if (claim.kind == "original")
        bringBackOriginal();
    else if (claim.kind == "scope")
        m_workspace.reveal(Selection::ofScope(claim.subject.toStdString()));
    else if (const NodeRef node = m_guide.claimChecker().nodeOf(claim);
             m_workspace.moment().has(node))
        m_workspace.reveal(Selection::ofNode(node));
}

} // namespace flowstep
