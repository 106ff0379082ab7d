#include "ui/run/setup_form.h"
#include "ui/run/image_feed_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

namespace flowstep {
namespace {

/// A node's name, shortened to fit, that reveals it when clicked.
class NameLink final : public QWidget {
public:
    NameLink(Workspace& workspace, NodeRef node, const QString& text)
        : m_workspace(workspace), m_node(node) {
        setAccessibleName(text);
        setToolTip("<nobr>" + text.toHtmlEscaped() + "</nobr>");
        setCursor(Qt::PointingHandCursor);
        setMinimumHeight(workspace.theme().em(1.5));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const Theme& theme = m_workspace.theme();
        paintText(painter, rect(), accessibleName(), theme.font(0.95), theme.color(Tone::Accent),
                  Qt::AlignLeft, Qt::ElideMiddle);
    }
    void mousePressEvent(QMouseEvent* /*event*/) override {
        m_workspace.reveal(Selection::ofNode(m_node));
    }

private:
    Workspace& m_workspace;
    NodeRef m_node;
};

QToolButton* smallButton(const QString& text, const QString& tip) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setFocusPolicy(Qt::TabFocus);
    button->setStyleSheet("padding: 0 2px;");
    return button;
}

} // namespace

SetupForm::SetupForm(Workspace& workspace) : m_workspace(workspace) {
    (new QVBoxLayout(this))->setContentsMargins({});
    workspace.onFlush(this, Change::Run, [this] { m_version.reset(); });
    workspace.onFlush(this, Change::Content, &SetupForm::refresh);
}

void SetupForm::refresh() {
    const Moment& moment = m_workspace.moment();
    const RunSetup& setup = m_workspace.runSetup();
    const GraphId graph = m_workspace.graph();
    const Version wanted{setup.fetches, setup.fed, graph,
                         setup.fetches.empty() && setup.fed.empty() ? 0 : moment.changedAt(graph),
                         m_workspace.theme()};
    if (std::exchange(m_version, wanted) == wanted)
        return;
    if (m_rows) {
        // One of its own buttons may have brought this about.
        m_rows->hide();
        m_rows->deleteLater();
    }
    layout()->addWidget(m_rows = new QWidget);
    auto* column = new QVBoxLayout(m_rows);
    column->setContentsMargins(0, 4, 0, 0);
    column->setSpacing(2);
    addLabel(tr("Fetches"), "heading");
    const std::vector<NodeId> fetches = setup.fetchedNodes(moment, m_workspace.index());
    if (fetches.empty())
        addLabel(tr("Click an op and press F, or right-click it."), "note");
    for (const NodeId node : fetches)
        addName({graph, node}, qt(moment.nameOf({graph, node})),
                [name = moment.node({graph, node}).name](RunSetup& chosen) {
                    std::erase(chosen.fetches, name);
                });
    const std::vector<Port> feeds = setup.allFeeds(moment, m_workspace.index());
    if (!feeds.empty())
        addLabel(tr("Feeds"), "heading");
    for (const Port port : feeds)
        addFeed(port);
}

void SetupForm::addLabel(const QString& text, const char* style) {
    auto* label = new QLabel(text);
    label->setObjectName(style);
    label->setWordWrap(true);
    m_rows->layout()->addWidget(label);
}

void SetupForm::addName(NodeRef node, const QString& text,
                        const std::function<void(RunSetup&)>& drop) {
    auto* row = new QHBoxLayout;
    static_cast<QVBoxLayout*>(m_rows->layout())->addLayout(row);
    row->addWidget(new NameLink(m_workspace, node, text), 1);
    if (!drop)
        return;
    QToolButton* button = smallButton("×", tr("Remove"));
    row->addWidget(button);
    connect(button, &QToolButton::clicked, this, [=, this] {
        RunSetup setup = m_workspace.runSetup();
        drop(setup);
        m_workspace.setRunSetup(setup);
    });
}

void SetupForm::addFeed(Port port) {
    const Moment& moment = m_workspace.moment();
    const event::NodeAdded& node = moment.node({m_workspace.graph(), port.node});
    const RunSetup::TensorName tensor(node.name, port.index);
    const event::OutputType& type = node.outputs[port.index];
    const QString name = qt(moment.nameOf(node.ref.graph, port));
    std::function<void(RunSetup&)> drop;
    if (m_workspace.runSetup().fed.contains(tensor))
        drop = [tensor](RunSetup& setup) { setup.fed.erase(tensor); };
    addName(node.ref, name + qt(fmt::format("  {} {}", type.dtype, type.shape)), drop);

    auto* value = new QComboBox;
    value->setAccessibleName(tr("Feed for %1").arg(name));
    value->setEditable(true);
    value->setCompleter(nullptr);
    value->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    value->addItems({"zeros", "random"});
    value->setCurrentText(m_workspace.runSetup().valueOf(tensor));
    value->setToolTip(
        tr("Values such as [[1, 2], [3, 4]], a .npy, .csv, .png or .jpg file, or zeros or random, "
           "which may have a shape: random [8, 784]"));
    QToolButton* browse = smallButton("…", tr("Choose a file"));
    auto* row = new QHBoxLayout;
    static_cast<QVBoxLayout*>(m_rows->layout())->addLayout(row);
    row->addWidget(value, 1);
    row->addWidget(browse);
    connect(value, &QComboBox::currentTextChanged, this, [=, this](const QString& text) {
        RunSetup setup = m_workspace.runSetup();
        setup.values[tensor] = text;
        m_workspace.setRunSetup(setup);
    });
    connect(browse, &QToolButton::clicked, value, [=, this] {
        QString feed = QFileDialog::getOpenFileName(
            this, tr("Feed a File"), {},
            tr("Arrays, tables and pictures (*.npy *.csv *.tsv *.png *.jpg *.jpeg)"));
        if (QStringList{"png", "jpg", "jpeg"}.contains(QFileInfo(feed).suffix().toLower()))
            feed = askHowToFeedImage(*this, feed, type);
        if (!feed.isEmpty())
            value->setCurrentText(feed);
    });
}

} // namespace flowstep
