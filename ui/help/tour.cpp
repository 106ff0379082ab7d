#include "ui/help/tour.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace flowstep {

Tour::Tour(const Workspace& workspace, QWidget& window, std::vector<Stop> stops)
    : QFrame(&window), m_workspace(workspace), m_stops(std::move(stops)),
      m_outline(new QFrame(&window)), m_text(new QLabel), m_next(new QPushButton) {
    constexpr int placingMilliseconds = 150;
    setObjectName("tour");
    m_outline->setObjectName("tourOutline");
    m_outline->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_text->setAccessibleName(tr("Tour"));
    m_text->setWordWrap(true);
    m_next->setObjectName("leading");
    auto* end = new QPushButton(tr("End the Tour"));
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_text, 0, 0, 1, 2);
    for (int column = 0; QPushButton * button : {end, m_next}) {
        button->setFocusPolicy(Qt::TabFocus);
        grid->addWidget(button, 1, column++);
    }
    connect(end, &QPushButton::clicked, this, &QObject::deleteLater);
    connect(m_next, &QPushButton::clicked, this, &Tour::goOn);
    connect(&m_placing, &QTimer::timeout, this, &Tour::place);
    m_placing.start(placingMilliseconds);
    place();
}

Tour::~Tour() {
    delete m_outline;
}

void Tour::goOn() {
    if (m_stop + 1 == m_stops.size())
        return deleteLater();
    ++m_stop;
    place();
}

void Tour::place() {
    const Theme& theme = m_workspace.theme();
    const auto& [subject, text] = m_stops[m_stop];
    const bool shows = m_workspace.mode() == Mode::Debugging;
    const bool hasSubject = shows && subject != nullptr && subject->isVisible();
    m_outline->setVisible(hasSubject);
    setVisible(shows);
    m_text->setText(text);
    m_next->setText(m_stop + 1 == m_stops.size()
                        ? tr("Done")
                        : tr("Go On (%1 of %2)").arg(m_stop + 1).arg(m_stops.size()));
    resize(theme.em(22), heightForWidth(theme.em(22)));
    const QRect room = parentWidget()->rect().adjusted(8, 8, -8, -8);
    const QRect area =
        hasSubject ? QRect(subject->mapToGlobal(QPoint()) - parentWidget()->mapToGlobal(QPoint()),
                           subject->size())
                   : QRect(room.center(), QSize());
    // Beside a tall subject, and else below or above it.
    QPoint corner(area.center().x() - width() / 2, area.center().y() < room.center().y()
                                                       ? area.bottom() + 10
                                                       : area.top() - height() - 10);
    if (area.height() > room.height() / 4)
        corner = {area.center().x() < room.width() / 3 ? area.right() + 10
                                                       : area.left() - width() - 10,
                  area.center().y() - height() / 2};
    move(std::max(room.left(), std::min(corner.x(), room.right() - width())),
         std::max(room.top(), std::min(corner.y(), room.bottom() - height())));
    m_outline->setGeometry(area);
    m_outline->raise();
    raise();
}

} // namespace flowstep
