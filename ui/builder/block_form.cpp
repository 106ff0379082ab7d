#include "ui/builder/block_form.h"

#include "engine/sketch/edits.h"
#include "engine/sketch/setting_text.h"
#include "ui/builder/block_words.h"
#include "ui/workspace/wording.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>

namespace flowstep {
namespace {

constexpr int mostSourceRows = 60;

/// Each choice is an edit, so none is made in passing: keys open the list, and the wheel scrolls
/// the form. The list may be long, and is filled when it opens.
class ChoiceBox final : public QComboBox {
public:
    ChoiceBox(const QString& text, std::function<void(QComboBox&)> fill) : m_fill(std::move(fill)) {
        addItem(text);
        setFocusPolicy(Qt::StrongFocus);
        setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    }

    void showPopup() override {
        const QString text = currentText();
        clear();
        m_fill(*this);
        setCurrentIndex(std::max(findText(text), 0));
        QComboBox::showPopup();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const int key = event->key();
        if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_Space)
            showPopup();
        else
            event->ignore();
    }
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    std::function<void(QComboBox&)> m_fill;
};

QString wireText(const sketch::Sketch& sketch, sketch::Wire wire) {
    return printable(qt(sketch.at(wire.block).name)) +
           (wire.output == 0 ? "" : ":" + QString::number(wire.output));
}

} // namespace

BlockForm::BlockForm(const Workspace& workspace, SketchDocument& document)
    : m_workspace(workspace), m_document(document) {
    setAccessibleName(tr("Details"));
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // A field may bring the change about, and must outlive its own signal.
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &BlockForm::rebuild);
    const auto rebuildSoon = [this] { m_soon.start(); };
    connect(&document, &Document::changed, this, rebuildSoon);
    connect(&document, &SketchDocument::selectionChanged, this, rebuildSoon);
    connect(&document, &SketchDocument::refused, this, rebuildSoon);
    workspace.onFlush(this, Change::Theme, rebuildSoon);
    rebuild();
}

void BlockForm::begin() {
    if (m_soon.isActive())
        rebuild();
    if (auto* first = widget()->findChild<QLineEdit*>())
        first->setFocus(Qt::TabFocusReason);
}

void BlockForm::rebuild() {
    m_soon.stop();
    const QWidget* focused =
        isAncestorOf(QApplication::focusWidget()) ? QApplication::focusWidget() : nullptr;
    const QString focusedName = focused != nullptr ? focused->accessibleName() : QString();
    auto* page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    m_column = new QVBoxLayout(page);
    m_column->setContentsMargins(10, 8, 10, 8);
    m_column->setSpacing(5);
    const sketch::Sketch& blocks = m_document.sketch();
    if (const auto& edge = m_document.selectedEdge()) {
        const bool isControl = edge->to.argument == sketch::Socket::control;
        addText(isControl ? tr("Control edge") : tr("Data edge"), "heading");
        addText((isControl ? tr("<b>%2</b> runs only after <b>%1</b>.")
                           : tr("<b>%1</b> goes into <b>%2</b>."))
                    .arg(wireText(blocks, edge->from).toHtmlEscaped(),
                         wireText(blocks, {edge->to.block}).toHtmlEscaped()));
        addText(tr("<b>Delete</b> removes it."));
    } else if (m_document.selection().size() == 1) {
        addBlock(m_document.selection()[0]);
    } else {
        addSeveral();
    }
    m_column->addStretch();
    if (widget() != nullptr)
        for (const QLineEdit* field : widget()->findChildren<QLineEdit*>())
            field->disconnect(this);
    setWidget(page);
    for (QWidget* field : page->findChildren<QWidget*>())
        if (!focusedName.isEmpty() && field->accessibleName() == focusedName)
            field->setFocus(Qt::TabFocusReason);
}

void BlockForm::addSeveral() {
    const sketch::BlockIds& selection = m_document.selection();
    if (selection.empty()) {
        addText(tr("How to build"), "heading");
        for (const QString& tip :
             {tr("Drag from the <b>dot</b> under a block to a ring on top of another. That is a "
                 "data edge."),
              tr("Drag from the <b>diamond</b> at its side to a block that must wait for it. That "
                 "is a control edge."),
              tr("Double-click an empty ring to give it a constant."),
              tr("Drag a frame to select many. Drag with the right button to move the view."),
              tr("With keys: the arrows select, <b>C</b> starts an edge and <b>Shift+C</b> a "
                 "control edge, and <b>Enter</b> comes here.")})
            addText(tip);
        return;
    }
    addText(tr("%1 blocks").arg(countText(selection.size())), "heading");
    const std::string scope = commonScope(m_document.sketch(), selection);
    if (scope.empty())
        return addText(tr("<b>Ctrl+G</b> puts them into a scope."));
    addField(tr("Scope"), qt(scope), {}, [=, this](const QString& text) {
        m_document.apply(tr("Rename Scope"), [&](sketch::Sketch& edited) {
            renameScope(edited, scope, text.trimmed().toStdString());
        });
    });
}

void BlockForm::addBlock(sketch::BlockId id) {
    const sketch::Block& block = m_document.sketch().at(id);
    const sketch::Part& part = m_document.assembly().part(id);
    const OpType* kind = m_document.kinds().find(block.type);
    addText(titleOf(block.type).toHtmlEscaped(), "heading");
    if (kind != nullptr)
        addText(explanationText(kind->explanation).toHtmlEscaped());
    if (!part.isFinished())
        addText(QStringLiteral("<span style='color:%1'>%2</span>")
                    .arg(m_workspace.theme()
                             .color(part.status == sketch::BlockStatus::Faulty ? Tone::Failed
                                                                               : Tone::Blocked)
                             .name(),
                         richText({part.problem})));
    addField(tr("Name"), qt(block.name), {}, [=, this](const QString& text) {
        m_document.apply(tr("Rename"), [&](sketch::Sketch& edited) {
            renameBlock(edited, id, text.trimmed().toStdString());
        });
    });
    if (kind != nullptr)
        for (const AttrSpec* setting : sketch::shownSettingsOf(*kind))
            addSetting(id, *setting);
    std::vector<sketch::Socket> sockets = socketsOf(id, block, kind);
    if (!isVariable(block) && block.type != sketch::compound::runner)
        for (int position = 0; position <= std::ssize(block.after); ++position)
            sockets.push_back({id, sketch::Socket::control, position});
    if (!sockets.empty())
        addText(tr("Inputs"), "heading");
    for (const sketch::Socket socket :
         std::span(sockets).first(std::min<std::size_t>(sockets.size(), mostSourceRows))) {
        const QString name = socket.argument == sketch::Socket::control
                                 ? tr("waits for")
                                 : argumentName(kind, socket.argument);
        addSource(socket,
                  socket.position == 0 ? name : name + " " + QString::number(socket.position + 1));
    }
    if (sockets.size() > mostSourceRows)
        addText(
            tr("The other %1 are on the canvas.").arg(countText(sockets.size() - mostSourceRows)));
}

void BlockForm::addSetting(sketch::BlockId id, const AttrSpec& setting) {
    const sketch::Block& block = m_document.sketch().at(id);
    const auto value = block.settings.find(setting.name);
    const QString text =
        value == block.settings.end() ? "" : qt(sketch::settingText(value->second));
    const auto commit = [this, id, text, name = setting.name](const QString& typed) {
        if (typed != text)
            m_document.apply(tr("Set %1").arg(qt(name)), [&](sketch::Sketch& edited) {
                changeSetting(edited, m_document.kinds(), id, name, typed.toStdString());
            });
    };
    const Strings choices = choicesFor(block, setting);
    if (choices.empty())
        return addField(qt(setting.name), text, qt(sketch::exampleFor(setting.kind)), commit);
    auto* box = new ChoiceBox(text, [choices](QComboBox& list) {
        for (const std::string& choice : choices)
            list.addItem(qt(choice));
    });
    connect(box, &QComboBox::textActivated, this, commit);
    addRow(qt(setting.name), box);
}

void BlockForm::addSource(sketch::Socket socket, const QString& name) {
    const sketch::Block& block = m_document.sketch().at(socket.block);
    const sketch::Wires& wires = block.wiresAt(socket.argument);
    const bool takesOp = sketch::takesOp(block, socket.argument);
    const bool isKnown = m_document.kinds().find(block.type) != nullptr;
    const QString present = socket.position < std::ssize(wires)
                                ? wireText(m_document.sketch(), wires[socket.position])
                                : tr("(nothing)");
    auto* box = new ChoiceBox(present, [=, this](QComboBox& list) {
        const sketch::Sketch& blocks = m_document.sketch();
        list.addItem(tr("(nothing)"));
        if (!takesOp && isKnown)
            list.addItem(tr("(a new constant)"), QPoint(noId, 0));
        for (const sketch::BlockId id : blocks.ids()) {
            const int count = takesOp ? 1
                                      : outputCountOf(blocks.at(id), m_document.assembly().part(id),
                                                      m_document.kinds());
            for (int output = 0; output < count && id != socket.block; ++output)
                list.addItem(wireText(blocks, {id, output}), QPoint(id, output));
        }
    });
    connect(box, &QComboBox::activated, this, [=, this] {
        if (box->currentText() == present)
            return;
        const QVariant choice = box->currentData();
        const sketch::Wire from{choice.toPoint().x(), choice.toPoint().y()};
        m_document.apply(choice.isValid() ? tr("Connect") : tr("Disconnect"),
                         [&](sketch::Sketch& edited) {
                             if (!choice.isValid())
                                 sketch::disconnect(edited, socket);
                             else if (from.block == noId)
                                 addConstantAt(edited, m_document.kinds(), socket);
                             else
                                 sketch::connect(edited, m_document.kinds(), {from, socket});
                         });
    });
    addRow(name, box);
}

void BlockForm::addField(const QString& name, const QString& text, const QString& example,
                         const std::function<void(const QString&)>& commit) {
    auto* field = new QLineEdit;
    field->setMaxLength(1 << 20);
    field->setText(text);
    field->setCursorPosition(0);
    field->setPlaceholderText(example);
    if (!example.isEmpty())
        field->setToolTip(tr("For example: %1").arg(example));
    const auto finish = [=] {
        if (!field->isModified())
            return;
        field->setModified(false);
        commit(field->text());
    };
    connect(field, &QLineEdit::editingFinished, this, finish);
    connect(&m_document, &Document::typingMustEnd, field, finish);
    connect(field, &QLineEdit::returnPressed, this, &BlockForm::entered);
    addRow(name, field);
}

void BlockForm::addRow(const QString& name, QWidget* field) {
    auto* label = new QLabel(name);
    label->setTextFormat(Qt::PlainText);
    label->setFont(m_workspace.theme().font(0.93));
    label->setMinimumWidth(m_workspace.theme().em(4.6));
    field->setAccessibleName(name);
    field->setMinimumWidth(m_workspace.theme().em(4));
    // A long name goes above its field.
    auto* row = new QBoxLayout(label->sizeHint().width() > m_workspace.theme().em(8)
                                   ? QBoxLayout::TopToBottom
                                   : QBoxLayout::LeftToRight);
    row->addWidget(label);
    row->addWidget(field, int{row->direction() == QBoxLayout::LeftToRight});
    m_column->addLayout(row);
}

void BlockForm::addText(const QString& html, const char* style) {
    auto* label = new QLabel(html);
    label->setTextFormat(Qt::RichText);
    label->setObjectName(style);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    m_column->addWidget(label);
}

} // namespace flowstep
