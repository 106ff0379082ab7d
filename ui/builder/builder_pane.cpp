#include "ui/builder/builder_pane.h"

#include "engine/sketch/edits.h"
#include "ui/builder/block_form.h"
#include "ui/builder/builder_actions.h"
#include "ui/builder/palette.h"
#include "ui/workspace/wording.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QToolBar>

namespace flowstep {

BuilderPane::BuilderPane(Workspace& workspace, SketchDocument& document, QMenu& menu,
                         const QList<QAction*>& leading)
    : m_workspace(workspace), m_document(document), m_canvas(new Canvas(workspace, document)),
      m_message(new QLabel) {
    auto* bar = new QToolBar;
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->addActions(leading);
    bar->addSeparator();
    auto* palette = new Palette(workspace, document.kinds());
    auto* form = new BlockForm(workspace, document);
    const auto* actions = new BuilderActions(workspace, document, *m_canvas, menu, *bar);
    auto* row = new QSplitter;
    for (QWidget* pane : QList<QWidget*>{palette, m_canvas, form})
        row->addWidget(pane);
    row->setChildrenCollapsible(false);
    row->setStretchFactor(1, 1);
    row->setSizes({workspace.theme().em(15), workspace.theme().em(30), workspace.theme().em(19)});
    m_message->setAccessibleName(tr("About the graph"));
    m_message->setTextFormat(Qt::RichText);
    m_message->setWordWrap(true);
    m_message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 4);
    column->setSpacing(4);
    column->addWidget(bar);
    column->addWidget(row, 1);
    column->addWidget(m_message);
    setFocusProxy(m_canvas);

    const auto calm = [this] { say({}, false); };
    const auto applyTheme = [=, this] {
        bar->setIconSize(QSize(1, 1) * m_workspace.theme().em(1.3));
        m_message->setFixedHeight(m_workspace.theme().em(3.6));
        calm();
    };
    applyTheme();
    workspace.onFlush(this, Change::Theme, applyTheme);
    connect(&document, &Document::changed, this, calm);
    connect(&document, &SketchDocument::selectionChanged, this, calm);
    connect(&document, &SketchDocument::refused, this,
            [this](const Message& why) { say(richText({why}), true); });
    connect(m_canvas, &Canvas::hinted, this, &BuilderPane::say);
    connect(m_canvas, &Canvas::detailsWanted, form, &BlockForm::begin);
    connect(form, &BlockForm::entered, m_canvas, qOverload<>(&QWidget::setFocus));
    connect(actions, &BuilderActions::searchWanted, palette, &Palette::beginSearch);
    connect(palette, &Palette::picked, m_canvas,
            [this](const std::string& type) { m_canvas->addBlock(type); });
    connect(m_message, &QLabel::linkActivated, this, [this](const QString& id) {
        m_document.select({id.toInt()});
        m_canvas->showSelection();
    });
    addAction(tr("Back to the Canvas"), Qt::Key_Escape, m_canvas, qOverload<>(&QWidget::setFocus));
}

void BuilderPane::say(const QString& html, bool isObjection) {
    const Theme& theme = m_workspace.theme();
    const QString style =
        QStringLiteral("QLabel { background: %1; border-radius: 8px; margin: 0 4px; padding: 0 "
                       "14px; font-size: %2px; }")
            .arg((isObjection ? theme.tint(Tone::Failed, 0.14) : theme.surface()).name(),
                 QString::number(theme.em(1.1)));
    if (m_message->styleSheet() != style)
        m_message->setStyleSheet(style);
    m_message->setText(html.isEmpty() ? overview()
                       : isObjection  ? tr("<b>Refused.</b> %1").arg(html)
                                      : html);
}

QString BuilderPane::overview() const {
    const sketch::Assembly& assembly = m_document.assembly();
    const sketch::BlockIds ids = m_document.sketch().ids();
    if (ids.empty())
        return tr("The graph is empty. A <b>Constant</b> or a <b>Variable</b> is a good start.");
    // One that only waits for another is not the one to mend.
    sketch::BlockId first = noId;
    for (const sketch::BlockId id : ids)
        if (!assembly.part(id).isFinished() &&
            (first == noId || assembly.part(first).problem.id == "sketch.awaits"))
            first = id;
    const sketch::BlockIds& selection = m_document.selection();
    if (first == noId && selection.size() == 1 &&
        hasRole(m_document.sketch().at(selection[0]), m_document.kinds(), OpRole::Enqueue))
        return tr(
            "All is finished. Press <b>R</b> to give this enqueue a runner, whose thread runs it "
            "over and over.");
    if (first == noId)
        return tr("All is finished. Select a block and press <b>Ctrl+Enter</b> to run it, or "
                  "<b>F4</b> to step.");
    return tr("Not finished: %1. Runs leave those out. <a href='%2'>%3</a>: %4")
        .arg(countText(ids.size() - assembly.order().size()), QString::number(first),
             qt(m_document.sketch().at(first).name).toHtmlEscaped(),
             richText({assembly.part(first).problem}));
}

} // namespace flowstep
