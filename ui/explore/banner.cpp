#include "ui/explore/banner.h"

#include "ui/workspace/wording.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace flowstep {

Banner::Banner(Workspace& workspace, GraphView& view)
    : m_workspace(workspace), m_view(view), m_text(new QLabel), m_progress(new QProgressBar),
      m_button(new QPushButton) {
    m_text->setAccessibleName(tr("Banner"));
    m_text->setTextFormat(Qt::RichText);
    m_text->setWordWrap(true);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_progress->setRange(0, 0);
    m_progress->setMaximumWidth(140);
    m_button->setFocusPolicy(Qt::NoFocus);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 6, 4);
    row->addWidget(m_text, 1);
    row->addWidget(m_progress);
    row->addWidget(m_button);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Window);
    hide();

    m_patience.setSingleShot(true);
    m_patience.setInterval(400);
    connect(&m_patience, &QTimer::timeout, this, [this] {
        m_isSlow = true;
        refresh();
    });
    connect(m_button, &QPushButton::clicked, this, &Banner::end);
    connect(m_text, &QLabel::linkActivated, this, [this](const QString& address) {
        m_workspace.reveal(Selection::fromAddress(address));
    });
    connect(&view, &GraphView::redrawn, this, &Banner::refresh);
    workspace.onFlush(this, Change::Theme,
                      [this] { m_text->setFont(m_workspace.theme().font(0.95)); });
}

void Banner::refresh() {
    // A running program may keep the layout busy for good, and the picture still follows it.
    if (!isWorking() || m_workspace.source().isRunningFree()) {
        m_patience.stop();
        m_isSlow = false;
    } else if (!m_isSlow && !m_patience.isActive()) {
        m_patience.start();
    }
    QStringList sentences;
    if (m_isSlow && m_workspace.source().isOpening()) {
        const auto& graphs = m_workspace.recording().live().graphs;
        sentences
            << (m_workspace.recording().lastStep() > 0
                    ? tr("Reading the recording: %1 steps so far…")
                          .arg(countText(m_workspace.recording().lastStep()))
                : graphs.empty()
                    ? tr("Reading the file…")
                    : tr("Reading the file: %1 ops so far…").arg(countText(graphs[0].nodeCount)));
    } else if (m_isSlow) {
        sentences << tr("Laying out the graph…");
    } else {
        if (const Highlight* highlight = m_workspace.highlight())
            sentences << highlight->sentence;
        if (m_workspace.viewOptions().showsControlOnly)
            sentences << tr("Only control edges and their ops are shown.");
    }
    m_text->setText(sentences.join(' '));
    m_progress->setVisible(m_isSlow);
    m_button->setText(m_isSlow ? tr("Cancel") : tr("Show All"));
    setVisible(!sentences.isEmpty());
}

void Banner::end() {
    if (m_workspace.source().isOpening())
        return m_workspace.source().stop();
    if (m_isSlow)
        return m_view.cancelLayout();
    m_workspace.setViewOption(&ViewOptions::highlight, nullptr);
    m_workspace.setViewOption(&ViewOptions::showsControlOnly, false);
}

} // namespace flowstep
