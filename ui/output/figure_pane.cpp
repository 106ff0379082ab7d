#include "ui/output/figure_pane.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPainter>

namespace flowstep {

FigurePane::FigurePane(const Workspace& workspace)
    : m_workspace(workspace), m_choices(new QComboBox) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(m_choices);
    column->addStretch();
    m_choices->setAccessibleName(tr("Figure"));
    m_choices->setFocusPolicy(Qt::NoFocus);
    m_choices->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_choices->hide();
    connect(m_choices, &QComboBox::activated, this, &FigurePane::showChosen);
    workspace.onFlush(this, Change::Content, &FigurePane::refresh);
}

void FigurePane::refresh(const Workspace& workspace, Changes changes) {
    const Moment& moment = workspace.moment();
    std::map<int, const Stamped<event::FigureDrawn>*> figures;
    EventNumber newest = 0;
    for (const auto& figure : moment.structure().figures)
        if (figure.since <= moment.state().events) {
            figures[figure.value.figure] = &figure;
            newest = figure.since;
        }
    if (std::exchange(m_newest, newest) == newest && !changes.testFlag(Change::Run))
        return;
    m_choices->clear();
    for (const auto& [number, figure] : figures)
        m_choices->addItem(figure->value.title.empty() ? tr("Figure %1").arg(m_choices->count() + 1)
                                                       : qt(figure->value.title),
                           qlonglong{figure->since});
    m_choices->setCurrentIndex(m_choices->findData(qlonglong{newest}));
    m_choices->setVisible(figures.size() > 1);
    showChosen();
}

void FigurePane::showChosen() {
    m_picture = {};
    for (const auto& [since, figure] : m_workspace.moment().structure().figures)
        if (since == m_choices->currentData().toLongLong())
            m_picture.loadFromData(QByteArray::fromStdString(figure.png), "PNG");
    update();
}

void FigurePane::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = m_workspace.theme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.surface());
    const QRect room = rect().adjusted(0, m_choices->isHidden() ? 0 : m_choices->height(), 0, 0);
    if (m_picture.isNull()) {
        painter.setPen(theme.color(Tone::Muted));
        painter.drawText(room.adjusted(9, 9, -9, -9), Qt::TextWordWrap,
                         tr("The figures that the program shows with matplotlib appear here."));
        return;
    }
    QRect area({}, m_picture.size().scaled(room.size(), Qt::KeepAspectRatio));
    area.moveCenter(room.center());
    painter.drawPixmap(area, m_picture.scaled(area.size() * devicePixelRatio(),
                                              Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

} // namespace flowstep
