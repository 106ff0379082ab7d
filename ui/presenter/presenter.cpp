#include "ui/presenter/presenter.h"

#include "ui/lessons/lesson_guide.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QMainWindow>
#include <QMenu>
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
      m_action(menu.addAction(tr("Presenter &Mode"), Qt::Key_F12, this,
                              [&workspace](bool isOn) {
                                  workspace.setMode(isOn ? Mode::Presenting : Mode::Debugging);
                              })),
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
    workspace.onFlush(m_caption, Change::Content, [this] { showCaption(); });
}

QWidget* Presenter::caption() const {
    return m_caption;
}

void Presenter::setActive(bool isActive) {
    Theme theme = m_workspace.theme();
    theme.isPresenting = isActive;
    m_action->setChecked(isActive);
    m_blank->hide();
    if (isActive) {
        const QSize screen = m_window.screen()->size();
        m_usualTextSize = std::exchange(
            theme.textSize, std::min(screen.height(), screen.width() * 9 / 16) / emsPerScreen);
        qApp->installEventFilter(this);
    } else {
        theme.textSize = m_usualTextSize;
        qApp->removeEventFilter(this);
    }
    m_workspace.setTheme(theme);
}

void Presenter::click(bool goesBack) {
    if (!m_rehearsal.bookmarks().empty())
        m_rehearsal.walk(goesBack);
    else if (m_guide.hasLesson())
        goesBack ? m_guide.previous() : m_guide.next();
    else if (goesBack)
        m_workspace.cursor().goBack({Stride::Notable});
    else
        m_workspace.go({Stride::Notable});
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
            return [this] { m_workspace.setMode(Mode::Debugging); };
        return {};
    default:
        return {};
    }
}

bool Presenter::eventFilter(QObject* watched, QEvent* event) {
    const bool isKey =
        event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    if (!isKey || m_workspace.mode() != Mode::Presenting || !watched->isWidgetType() ||
        static_cast<QWidget*>(watched)->window() != &m_window)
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
