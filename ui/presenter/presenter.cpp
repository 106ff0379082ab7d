#include "ui/presenter/presenter.h"

#include "ui/lessons/lesson_guide.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QScreen>

namespace flowstep {
namespace {

/// So many lines of type would fill the screen from top to bottom.
constexpr int emsPerScreen = 34;

} // namespace

Presenter::Presenter(Workspace& workspace, Rehearsal& rehearsal, LessonGuide& guide,
                     QMainWindow& window, QMenu& menu)
    : QObject(&rehearsal), m_workspace(workspace), m_rehearsal(rehearsal), m_guide(guide),
      m_window(window),
      m_action(menu.addAction(tr("Presenter &Mode"), Qt::Key_F12, this, &Presenter::setPresenting)),
      m_caption(new QLabel), m_blank(new QWidget(&window)) {
    m_action->setCheckable(true);
    m_caption->setObjectName("caption");
    m_caption->setAccessibleName(tr("Bookmark"));
    m_caption->setTextFormat(Qt::RichText);
    m_caption->setWordWrap(true);
    m_caption->hide();
    m_blank->setObjectName("blank");
    m_blank->setStyleSheet("background: black");
    m_blank->setAttribute(Qt::WA_StyledBackground);
    m_blank->hide();
    connect(&workspace, &Workspace::changed, m_caption, [this] { showCaption(); });
    connect(&rehearsal, &Rehearsal::changed, m_caption, [this] { showCaption(); });
}

QWidget* Presenter::caption() const {
    return m_caption;
}

void Presenter::setPresenting(bool isPresenting) {
    Theme theme = m_workspace.theme();
    if (std::exchange(theme.isPresenting, isPresenting) == isPresenting)
        return;
    m_action->setChecked(isPresenting);
    m_blank->hide();
    if (isPresenting) {
        const QSize screen = m_window.screen()->size();
        m_deskTextSize = std::exchange(
            theme.textSize, std::min(screen.height(), screen.width() * 9 / 16) / emsPerScreen);
        m_deskState = m_window.windowState();
        qApp->installEventFilter(this);
    } else {
        theme.textSize = m_deskTextSize;
        qApp->removeEventFilter(this);
    }
    // A hidden bar would give up its keys.
    m_window.menuBar()->setMaximumHeight(isPresenting ? 0 : QWIDGETSIZE_MAX);
    m_workspace.setTheme(theme);
    m_window.setWindowState(isPresenting ? m_deskState | Qt::WindowFullScreen : m_deskState);
}

void Presenter::click(bool goesBack) {
    Debugger& debugger = m_workspace.debugger();
    if (!m_rehearsal.bookmarks().empty())
        m_rehearsal.walk(goesBack);
    else if (m_guide.hasLesson())
        goesBack ? m_guide.previous() : m_guide.next();
    else if (goesBack)
        debugger.goBack({Stride::Notable});
    else
        debugger.go({Stride::Notable});
}

/// Null for a key that keeps its usual meaning.
std::function<void()> Presenter::actFor(const QKeyEvent& key) {
    if (m_blank->isVisible())
        return [this] { m_blank->hide(); };
    const QWidget* focus = QApplication::focusWidget();
    const bool isTaken = focus != nullptr && (focus->testAttribute(Qt::WA_InputMethodEnabled) ||
                                              focus->property("hasKeys").toBool());
    if (isTaken || key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return {};
    switch (key.key()) {
    case Qt::Key_PageDown:
    case Qt::Key_Down:
    case Qt::Key_Space:
        return [this] { click(false); };
    case Qt::Key_PageUp:
    case Qt::Key_Up:
        return [this] { click(true); };
    case Qt::Key_Period:
    case Qt::Key_B:
        return [this] {
            m_blank->setGeometry(m_window.rect());
            m_blank->raise();
            m_blank->show();
        };
    case Qt::Key_Escape:
        if (m_workspace.selection().kind == Selection::Kind::None)
            return [this] { setPresenting(false); };
        return {};
    default:
        return {};
    }
}

bool Presenter::eventFilter(QObject* watched, QEvent* event) {
    const bool isKey =
        event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    if (!isKey || !watched->isWidgetType() || static_cast<QWidget*>(watched)->window() != &m_window)
        return false;
    const std::function<void()> act = actFor(*static_cast<QKeyEvent*>(event));
    if (!act)
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress)
        act();
    return true;
}

void Presenter::showCaption() {
    const std::vector<Bookmark>& bookmarks = m_rehearsal.bookmarks();
    const std::optional<int> present = m_rehearsal.present();
    m_caption->setVisible(!bookmarks.empty());
    if (present)
        m_caption->setText(
            QStringLiteral("%1/%2 &nbsp; <b>%3</b>")
                .arg(QString::number(*present + 1), QString::number(bookmarks.size()),
                     printable(qt(bookmarks[*present].name)).left(200).toHtmlEscaped()));
    else if (m_rehearsal.isOnDetour())
        m_caption->setText(tr("On a live detour. <b>Home</b> returns."));
    else
        m_caption->setText(tr("Between bookmarks. <b>Home</b> returns."));
}

} // namespace flowstep
