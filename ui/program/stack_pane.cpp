#include "ui/program/stack_pane.h"

#include "engine/recording/value_text.h"
#include "ui/widgets/entry_line.h"
#include "ui/workspace/python_values.h"
#include "ui/workspace/wording.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QShortcut>
#include <QTreeWidget>

namespace flowstep {

class StackPane::Row final : public QTreeWidgetItem {
public:
    enum class Kind : std::uint8_t { Value, Watch, Frame, Note };

    using QTreeWidgetItem::QTreeWidgetItem;

    /// By the names of the rows above it, so that it means the same at another stop.
    QString key() const {
        return (parent() != nullptr ? static_cast<const Row*>(parent())->key() : "") + "\n" +
               text(0);
    }

    void setValue(const QString& value) {
        setText(1, printable(value));
        setToolTip(1, "<qt>" + printable(value).toHtmlEscaped());
    }

    Kind kind = Kind::Value;
    command::Inspect question;
    SourceLine line; ///< Of a frame.
    bool isAsked = false;
};

StackPane::StackPane(Workspace& workspace)
    : m_workspace(workspace), m_tree(new QTreeWidget), m_hint(new QLabel),
      m_newWatch(new EntryLine) {
    m_tree->setAccessibleName(tr("Stack"));
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_tree->setUniformRowHeights(true);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setFocusPolicy(Qt::ClickFocus);
    m_hint->setWordWrap(true);
    m_hint->setMargin(8);
    m_hint->setObjectName("note");
    m_newWatch->setAccessibleName(tr("New watch"));
    m_newWatch->setPlaceholderText(tr("Watch an expression, such as len(batch)"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* widget : QWidgetList{m_hint, m_tree, m_newWatch})
        column->addWidget(widget);

    const auto rowOf = [](QTreeWidgetItem* item) { return static_cast<Row*>(item); };
    connect(m_tree, &QTreeWidget::itemExpanded, this, [=, this](QTreeWidgetItem* item) {
        if (rowOf(item)->kind != Row::Kind::Frame)
            m_opened << rowOf(item)->key();
        fill(*rowOf(item));
    });
    connect(m_tree, &QTreeWidget::itemCollapsed, this,
            [=, this](QTreeWidgetItem* item) { m_opened.remove(rowOf(item)->key()); });
    connect(m_tree, &QTreeWidget::itemClicked, this,
            [=, this](QTreeWidgetItem* item) { choose(*rowOf(item)); });
    connect(m_tree, &QTreeWidget::itemDoubleClicked, this, [=, this](QTreeWidgetItem* item) {
        if (const Row& row = *rowOf(item); row.kind <= Row::Kind::Watch && canInspect(m_workspace))
            openValue(m_workspace, row.question,
                      row.key()
                          .section('\n', row.kind == Row::Kind::Watch ? 1 : 2)
                          .replace("\n[", "[")
                          .replace('\n', '.'));
    });
    new QShortcut(
        Qt::Key_Delete, m_tree, [=, this] { removeWatch(rowOf(m_tree->currentItem())); },
        Qt::WidgetShortcut);
    connect(m_newWatch, &QLineEdit::returnPressed, this, [this] {
        QStringList watches = m_workspace.debugOptions().watches;
        if (const QString expression = m_newWatch->text().trimmed();
            !expression.isEmpty() && !watches.contains(expression))
            m_workspace.setDebugOption(&DebugOptions::watches, watches << expression);
        m_newWatch->accept(m_newWatch->text());
    });
    workspace.onFlush(this, Change::Theme | Change::Run, [this] {
        m_tree->setIndentation(m_workspace.theme().em(0.9));
        m_shown = {};
    });
    workspace.onFlush(this, Change::Content, &StackPane::refresh);
}

void StackPane::refresh() {
    const State& state = m_workspace.moment().state();
    const DebugOptions::Frame frame = frameInView(m_workspace);
    const bool isStopped = state.stop && !state.stop->stacks.empty();
    const decltype(m_shown) wanted{&m_workspace.source(),
                                   isStopped ? state.events : 0,
                                   canInspect(m_workspace),
                                   frame.thread,
                                   frame.index,
                                   m_workspace.debugOptions().watches};
    if (std::exchange(m_shown, wanted) == wanted)
        return;
    ++m_generation;
    m_tree->clear();
    const bool isElsewhere = !m_workspace.launch().python.isEmpty();
    m_hint->setText(
        isElsewhere
            ? tr("Calls, locals and steps by line need Flowstep's own Python. This program runs in "
                 "another, and stops only at lines that run a session, print or wait.")
            : tr("Calls and their locals show here while the program is paused at its latest "
                 "step."));
    m_hint->setVisible(!isStopped || isElsewhere);
    addWatches();
    std::vector<event::ThreadStack> stacks =
        isStopped ? state.stop->stacks : std::vector<event::ThreadStack>();
    std::ranges::stable_partition(
        stacks, [&](const auto& stack) { return stack.thread == m_workspace.thread(); });
    for (const event::ThreadStack& stack : stacks)
        addStack(stack, stacks.size() > 1);
}

void StackPane::addWatches() {
    const DebugOptions::Frame frame = frameInView(m_workspace);
    for (const QString& expression : m_workspace.debugOptions().watches) {
        Row& row = *addRow(nullptr, expression, "–",
                           {frame.thread, frame.index, expression.toStdString()});
        row.kind = Row::Kind::Watch;
        row.setForeground(0, m_workspace.theme().color(Tone::Accent));
        row.setToolTip(0, tr("A watch. Delete removes it."));
        fill(row);
    }
}

void StackPane::addStack(const event::ThreadStack& stack, bool namesThread) {
    const Moment& moment = m_workspace.moment();
    const DebugOptions::Frame chosen = frameInView(m_workspace);
    for (int index = 0; index < std::ssize(stack.frames); ++index) {
        const event::StackFrame& frame = stack.frames[index];
        const QString place = lineText(moment, frame.line);
        Row& row = *addRow(
            nullptr, qt(frame.function),
            namesThread ? tr("%1, in %2").arg(place, qt(moment.threadLabel(stack.thread))) : place,
            {stack.thread, index});
        row.kind = Row::Kind::Frame;
        row.line = frame.line;
        row.setFont(0, m_workspace.theme().font(1, QFont::DemiBold));
        row.setForeground(0, m_workspace.theme().color(Tone::Text));
        // These texts are in the recording. A live program replaces them with rows that open.
        for (std::size_t local = 0; local + 1 < frame.locals.size(); local += 2)
            addRow(&row, qt(frame.locals[local]), qt(frame.locals[local + 1]),
                   {stack.thread, index, frame.locals[local]});
        if (stack.thread == chosen.thread && index == chosen.index) {
            for (const int column : {0, 1})
                row.setBackground(column, m_workspace.theme().tint(Tone::Accent, 0.12));
            row.setExpanded(true);
            fill(row);
        }
    }
}

StackPane::Row* StackPane::addRow(QTreeWidgetItem* parent, const QString& name, const QString& text,
                                  command::Inspect question) {
    constexpr int longestName = 40;
    auto* row = parent != nullptr ? new Row(parent) : new Row(m_tree);
    row->setText(0, printable(name.size() > longestName ? name.left(longestName) + "…" : name));
    row->setForeground(0, m_workspace.theme().color(Tone::Muted));
    row->setValue(text);
    row->question = std::move(question);
    return row;
}

void StackPane::fill(Row& row) {
    if (!canInspect(m_workspace) || std::exchange(row.isAsked, true))
        return;
    inspect(m_workspace, row.question, this,
            [this, &row, generation = m_generation](const reply::Inspected& answer) {
                if (generation == m_generation)
                    take(row, answer);
            });
}

void StackPane::take(Row& row, const reply::Inspected& answer) {
    if (answer.isUnreachable || !answer.error.empty()) {
        if (row.kind != Row::Kind::Frame) {
            row.setValue(answer.isUnreachable ? tr("Python is in the midst of a call")
                                              : qt(answer.error));
            row.setForeground(1, m_workspace.theme().color(Tone::Muted));
        }
        return;
    }
    if (row.kind == Row::Kind::Watch)
        row.setValue(textOf(answer.value));
    qDeleteAll(row.takeChildren());
    for (int place = 0; place < std::ssize(answer.parts); ++place) {
        const reply::PythonValue& part = answer.parts[place];
        command::Inspect question = row.question;
        if (row.kind == Row::Kind::Frame)
            question.expression = part.name;
        else
            question.path.push_back(place);
        Row* child = addRow(&row, qt(part.name), textOf(part), std::move(question));
        child->setChildIndicatorPolicy(part.hasParts ? Row::ShowIndicator : Row::DontShowIndicator);
        child->setExpanded(part.hasParts && m_opened.contains(child->key()));
    }
    if (const std::int64_t more = answer.partCount - std::ssize(answer.parts); more > 0)
        addRow(&row, "…", tr("%1 more").arg(countText(more)), {})->kind = Row::Kind::Note;
    if (row.kind == Row::Kind::Watch)
        row.setExpanded(m_opened.contains(row.key()));
}

QString StackPane::textOf(const reply::PythonValue& value) const {
    const Moment& moment = m_workspace.moment();
    if (!moment.has({value.graph, value.port.node}))
        return qt(value.text);
    const ValueSummary last = lastValueOf(m_workspace, value.graph, value.port);
    return last.head.hasValue()
               ? qt(moment.node({value.graph, value.port.node}).name + " = " + briefText(last))
               : tensorText(moment, value.graph, value.port);
}

void StackPane::choose(const Row& row) {
    if (row.kind != Row::Kind::Frame)
        return;
    m_workspace.setDebugOption(&DebugOptions::frame,
                               DebugOptions::Frame{row.question.thread, row.question.frame});
    m_workspace.select(Selection::ofLine(row.line));
}

void StackPane::removeWatch(const Row* row) {
    if (row == nullptr || row->kind != Row::Kind::Watch)
        return;
    QStringList watches = m_workspace.debugOptions().watches;
    watches.removeAll(qt(row->question.expression));
    m_workspace.setDebugOption(&DebugOptions::watches, watches);
}

} // namespace flowstep
