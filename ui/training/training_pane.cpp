#include "ui/training/training_pane.h"

#include "ui/training/curve_export.h"
#include "ui/widgets/report_layout.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QResizeEvent>
#include <QScrollArea>
#include <QToolButton>

namespace flowstep {
namespace {

constexpr int placeOfLog = static_cast<int>(Topic::Summaries) + 1;

Colouring colouringOf(Topic topic) {
    switch (topic) {
    case Topic::Weights:
        return Colouring::WeightNorm;
    case Topic::Gradients:
        return Colouring::GradientNorm;
    case Topic::Updates:
        return Colouring::UpdateRatio;
    case Topic::IdleUnits:
        return Colouring::IdleShare;
    default:
        return Colouring::None;
    }
}

QToolButton* addControl(QBoxLayout& row, const QString& text, const QString& tip,
                        bool isSwitch = false) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(tip);
    button->setCheckable(isSwitch);
    button->setFocusPolicy(Qt::TabFocus);
    row.addWidget(button);
    return button;
}

} // namespace

TrainingPane::TrainingPane(Workspace& workspace)
    : m_workspace(workspace), m_grid(new ChartGrid(workspace)), m_scroll(new QScrollArea),
      m_topics(new QComboBox), m_damage(newNote(tr("Damage in the log"))) {
    setAccessibleName(tr("Training"));
    m_topics->setAccessibleName(tr("What the curves show"));
    m_topics->addItems({tr("Loss and fetches"), tr("Weights"), tr("Gradients"), tr("Updates"),
                        tr("Dead or saturated"), tr("Histograms"), tr("Summaries")});
    m_topics->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_topics->setFocusPolicy(Qt::TabFocus);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 2, 6, 0);
    row->setSpacing(2);
    row->addWidget(m_topics);
    m_logarithmic = addControl(*row, tr("Log Scale"), tr("Use a logarithmic scale"), true);
    m_colours = addControl(*row, tr("Colour Graph"), tr("Colour the graph's layers by this"), true);
    m_wholeSpan = addControl(*row, tr("Zoom Out"), tr("Show all iterations"));
    row->addStretch();
    m_save = addControl(*row, tr("Save…"), tr("Save these curves as CSV or SVG"));
    const QToolButton* open =
        addControl(*row, tr("Open Logs…"), tr("Show the summaries in a folder of events files"));
    m_scroll->setWidget(m_grid);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setMinimumHeight(30);
    m_scroll->viewport()->installEventFilter(this);
    m_damage->setContentsMargins(9, 0, 9, 0);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(m_damage);
    column->addWidget(m_scroll, 1);

    connect(m_topics, &QComboBox::currentIndexChanged, this, &TrainingPane::showTopic);
    connect(m_grid, &ChartGrid::changed, this, &TrainingPane::refreshControls);
    connect(m_logarithmic, &QToolButton::clicked, this, [this](bool isOn) {
        isOn ? void(m_logarithmicTopics.insert(topic())) : void(m_logarithmicTopics.erase(topic()));
        m_grid->setLogarithmic(isOn);
    });
    connect(m_colours, &QToolButton::clicked, this, [this](bool isOn) {
        m_workspace.setViewOption(&ViewOptions::colouring,
                                  isOn ? colouringOf(topic()) : Colouring::None);
    });
    connect(m_wholeSpan, &QToolButton::clicked, m_grid, &ChartGrid::showWholeSpan);
    connect(m_save, &QToolButton::clicked, this, [this] { exportCurves(*m_grid, m_workspace); });
    connect(open, &QToolButton::clicked, this, [this] {
        const QString path = QFileDialog::getExistingDirectory(
            this, tr("Open a Log Folder"),
            m_log ? m_log->path() : QFileInfo(m_workspace.filePath()).path());
        if (!path.isEmpty())
            openLog(path);
    });
    workspace.onFlush(this, Change::View, &TrainingPane::refreshControls);
    refreshControls();
}

bool TrainingPane::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        m_grid->setRoom(static_cast<QResizeEvent*>(event)->size());
    return false;
}

void TrainingPane::openLog(const QString& path) {
    m_log = std::make_unique<LogFolder>(path);
    // The topic comes with the first reading, so it never shows a folder as empty that is not.
    connect(m_log.get(), &LogFolder::changed, this, [this, isFirst = true]() mutable {
        if (std::exchange(isFirst, false)) {
            const QString name =
                fontMetrics().elidedText(printable(QDir(m_log->path()).dirName()), Qt::ElideMiddle,
                                         m_workspace.theme().em(7));
            m_topics->addItem(tr("Logs: %1").arg(name));
            m_topics->setCurrentIndex(placeOfLog);
            unsetCursor();
        } else if (showsLog()) {
            showTopic();
        }
    });
    m_topics->removeItem(placeOfLog);
    setCursor(Qt::BusyCursor);
}

bool TrainingPane::showsLog() const {
    return m_topics->currentIndex() == placeOfLog;
}

Topic TrainingPane::topic() const {
    return showsLog() ? Topic::Summaries : static_cast<Topic>(m_topics->currentIndex());
}

void TrainingPane::showTopic() {
    m_grid->setLogarithmic(m_logarithmicTopics.contains(topic()));
    m_grid->choose(topic(), showsLog() ? m_log->curves() : nullptr);
}

void TrainingPane::refreshControls() {
    const Colouring colouring = colouringOf(topic());
    m_logarithmic->setChecked(m_logarithmicTopics.contains(topic()));
    m_logarithmic->setVisible(topic() != Topic::IdleUnits && topic() != Topic::Histograms);
    m_colours->setVisible(colouring != Colouring::None);
    m_colours->setChecked(m_workspace.viewOptions().colouring == colouring);
    m_wholeSpan->setVisible(m_grid->isZoomed());
    m_save->setEnabled(!m_grid->charts().empty());
    m_damage->setText(showsLog() ? m_log->damage() : QString());
    m_damage->setVisible(!m_damage->text().isEmpty());
}

} // namespace flowstep
