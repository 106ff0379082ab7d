#include "ui/window/window_owner.h"

#include "ui/lessons/lesson_guide.h"

#include <QApplication>
#include <QFileInfo>

namespace flowstep {

WindowOwner::WindowOwner(QString workerExecutable, QSettings& settings)
    : m_workerExecutable(std::move(workerExecutable)), m_settings(settings) {
    makeWindow();
}

void WindowOwner::makeWindow() {
    m_window.reset();
    m_language.emplace(Language::chosenIn(m_settings));
    m_window = std::make_unique<MainWindow>(m_workerExecutable, m_settings);
    connect(m_window.get(), &MainWindow::languageChosen, this, &WindowOwner::changeLanguage,
            Qt::QueuedConnection);
}

void WindowOwner::changeLanguage() {
    QApplication::setQuitOnLastWindowClosed(false);
    const bool isClosed = m_window->close();
    QApplication::setQuitOnLastWindowClosed(true);
    if (!isClosed)
        return; // It holds from the next start.
    const Launch launch = m_window->workspace().launch();
    const bool isUntitled = m_window->documents().isTemporary(launch.program);
    const LessonGuide::Place place = m_window->guide().place();
    const bool hasBegun =
        m_window->guide().hasLesson() && m_window->workspace().recording().lastStep() > 0;
    QFile file(launch.program);
    const QByteArray bytes =
        isUntitled && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    const bool showsStart =
        m_window->workspace().mode() == Mode::StartPage || (isUntitled && bytes.isEmpty());
    makeWindow();
    if (showsStart)
        m_window->workspace().setMode(Mode::StartPage);
    else if (isUntitled)
        m_window->documents().openUntitled(QFileInfo(launch.program).fileName(), bytes);
    else
        m_window->documents().open(launch);
    if (hasBegun && !showsStart)
        m_window->guide().startAt(place);
    m_window->show();
}

} // namespace flowstep
