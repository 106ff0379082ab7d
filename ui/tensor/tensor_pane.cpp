#include "ui/tensor/tensor_pane.h"

#include "engine/recording/value_text.h"
#include "ui/tensor/tensor_export.h"
#include "ui/workspace/destinations.h"
#include "ui/workspace/wording.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QToolButton>
#include <QUrl>

namespace flowstep {
namespace {

bool isSameValue(const ValueSummary& one, const ValueSummary& other) {
    if (one.id != other.id || one.dtype != other.dtype || one.shape != other.shape)
        return false;
    if (one.id != 0 || !one.head.hasValue() || !other.head.hasValue())
        return true;
    return one.dtype == DType::String ? std::ranges::equal(one.head.values<std::string>(),
                                                           other.head.values<std::string>())
                                      : std::ranges::equal(one.head.bytes(), other.head.bytes());
}

QToolButton* paneButton(const QString& text, const QString& tip) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(tip);
    return button;
}

/// It takes the room that there is, and asks for none.
QLabel* noteLabel(const QString& name, Qt::TextFormat format) {
    auto* label = new QLabel;
    label->setAccessibleName(name);
    label->setObjectName("note");
    label->setTextFormat(format);
    label->setWordWrap(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

} // namespace

TensorPane::TensorPane(Workspace& workspace)
    : m_workspace(workspace), m_loader(new ValueLoader(workspace, this)), m_sources(new QComboBox),
      m_item(new QSpinBox),
      m_pin(paneButton(tr("Pin"), tr("Keeps this tensor, to compare another with it"))),
      m_copy(paneButton(tr("Copy"), {})), m_save(paneButton(tr("Save…"), {})),
      m_index(new QLineEdit), m_kind(new QComboBox), m_showsChange(new QCheckBox(tr("Change"))),
      m_facts(noteLabel(tr("Statistics"), Qt::RichText)),
      m_toNan(paneButton("NaN", tr("Goes to the first NaN, or else the first infinity"))),
      m_toLeast(paneButton(tr("Min"), tr("Goes to the least element"))),
      m_toMost(paneButton(tr("Max"), tr("Goes to the greatest element"))), m_pinRow(new QWidget),
      m_pinLabel(noteLabel(tr("Pinned"), Qt::PlainText)), m_comparison(new QComboBox),
      m_view(new TensorView(tr("Elements"), tr("Picture"))),
      m_pinnedView(new TensorView(tr("Pinned elements"), tr("Pinned picture"))) {
    setUpControls();
    arrange();
    connect(m_sources, &QComboBox::textActivated, this, [this](const QString& label) {
        m_picked = label;
        refresh();
    });
    connect(m_item, &QSpinBox::valueChanged, this, &TensorPane::refresh);
    connect(m_pin, &QToolButton::toggled, this, &TensorPane::pin);
    connect(m_copy, &QToolButton::clicked, this,
            [this] { copyToClipboard(*this, m_view->slice()); });
    connect(m_save, &QToolButton::clicked, this,
            [this] { askToSave(*this, TensorSlice(m_view->slice()), m_workspace); });
    connect(m_index, &QLineEdit::textEdited, this, [this] {
        m_hasOwnIndex = true;
        display();
    });
    connect(m_kind, &QComboBox::currentIndexChanged, this, &TensorPane::showKind);
    connect(m_showsChange, &QCheckBox::toggled, this, &TensorPane::load);
    connect(m_comparison, &QComboBox::currentIndexChanged, this, &TensorPane::load);
    connect(m_toNan, &QToolButton::clicked, this, [this] {
        jumpTo(m_value.statistics.nanAt ? m_value.statistics.nanAt : m_value.statistics.infinityAt);
    });
    connect(m_toLeast, &QToolButton::clicked, this, [this] { jumpTo(m_value.statistics.leastAt); });
    connect(m_toMost, &QToolButton::clicked, this, [this] { jumpTo(m_value.statistics.mostAt); });
    connect(m_facts, &QLabel::linkActivated, this,
            [this](const QString& link) { m_workspace.travelTo(QUrl(link).path().toLongLong()); });
    connect(m_loader, &ValueLoader::loaded, this, &TensorPane::take);
    // A quick answer replaces the old value with no flicker. A slow one must not leave it standing.
    m_patience.setSingleShot(true);
    m_patience.setInterval(120);
    connect(&m_patience, &QTimer::timeout, this, [this] {
        m_value = {.lack = tr("Computing it again…")};
        display();
    });

    workspace.onFlush(this, Change::Run, [this] { m_sourceStep = noId; });
    workspace.onFlush(this, Change::Theme, &TensorPane::display);
    workspace.onFlush(this, Change::Content, &TensorPane::refresh);
    connect(&workspace, &Workspace::valueViewWanted, this,
            [this] { emit m_workspace.paneWanted(this); });
}

void TensorPane::setUpControls() {
    m_sources->setAccessibleName(tr("Which value"));
    m_sources->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_item->setAccessibleName(tr("Which item"));
    m_item->setPrefix(tr("item "));
    m_item->hide();
    m_pin->setCheckable(true);
    m_index->setAccessibleName(tr("Slice"));
    m_index->setToolTip(tr("An index as for NumPy, such as 0, :, 2:5"));
    m_index->setPlaceholderText(tr("slice"));
    m_index->setMinimumWidth(m_workspace.theme().em(5)); // For the four axes of a filter.
    m_kind->setAccessibleName(tr("Show as"));
    m_kind->addItems({tr("Table"), tr("Heat map"), tr("Image"), tr("Histogram")});
    m_kind->setToolTip(
        tr("A heat map is orange above zero and blue below. Magenta is a NaN or an infinity."));
    m_showsChange->setEnabled(false);
    m_showsChange->setToolTip(tr("Shows the difference from the previous value"));
    m_comparison->setAccessibleName(tr("Compare"));
    m_comparison->addItems({tr("Beside"), tr("Difference")});
    m_view->scrollWith(*m_pinnedView);
}

void TensorPane::arrange() {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 0);
    column->setSpacing(3);
    const auto rowOf = [](const QWidgetList& widgets, QWidget* stretched) {
        auto* row = new QHBoxLayout;
        row->setContentsMargins({});
        row->setSpacing(3);
        for (QWidget* widget : widgets) {
            row->addWidget(widget, int{widget == stretched || stretched == nullptr});
            // The arrow keys go on stepping after a click.
            if (qobject_cast<QAbstractButton*>(widget) || qobject_cast<QComboBox*>(widget))
                widget->setFocusPolicy(Qt::TabFocus);
        }
        return row;
    };
    m_index->setFocusPolicy(Qt::ClickFocus);
    m_item->setFocusPolicy(Qt::ClickFocus);
    column->addLayout(rowOf({m_sources, m_item, m_pin, m_copy, m_save}, m_sources));
    column->addLayout(
        rowOf({m_index, m_kind, m_showsChange, m_toNan, m_toLeast, m_toMost}, m_index));
    column->addWidget(m_facts);
    m_pinRow->setLayout(rowOf({m_pinLabel, m_comparison}, m_pinLabel));
    column->addWidget(m_pinRow);
    column->addLayout(rowOf({m_view, m_pinnedView}, nullptr), 1);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

void TensorPane::refresh() {
    if (m_workspace.source().status() == RunSource::Status::Moving &&
        m_workspace.cursor().isAtEnd())
        return;
    const ValueSources sources = valueSourcesOf(m_workspace, m_item->value());
    m_sources->clear();
    for (const ValueSource& source : sources.list)
        m_sources->addItem(printable(source.label));
    const int chosen = std::max(m_sources->findText(m_picked), 0);
    m_sources->setCurrentIndex(chosen);
    m_sources->setToolTip("<nobr>" + m_sources->currentText().toHtmlEscaped() + "</nobr>");
    const QSignalBlocker quiet(m_item);
    m_item->setMaximum(std::max(sources.itemCount - 1, 0));
    m_item->setVisible(sources.itemCount > 0);

    ValueSource source = sources.list.empty() ? ValueSource() : sources.list[chosen];
    const bool isSameSource = m_sourceStep != noId && source.label == m_source.label;
    if (isSameSource && isSameValue(source.summary, m_source.summary) &&
        (!source.previous.hasValue() || isSameValue(source.previous, m_source.previous)))
        return;
    // What comes before an op's output is the one that was shown here at an earlier step.
    const StepNumber step = m_workspace.moment().state().step;
    if (!source.previous.hasValue() && isSameSource && step > m_sourceStep)
        source.previous = m_source.summary;
    m_source = std::move(source);
    m_sourceStep = step;
    if (!isSameSource)
        m_marked.reset();
    load();
}

void TensorPane::load() {
    const ValueSummary& value = m_source.summary;
    const ValueSummary& previous = m_source.previous;
    m_showsChange->setEnabled(!m_pinned && isReal(value.dtype) && isReal(previous.dtype) &&
                              previous.shape == value.shape);
    const bool showsChange = m_showsChange->isEnabled() && m_showsChange->isChecked();
    // What stands there is of another value now.
    for (QWidget* button : {m_copy, m_save})
        button->setEnabled(false);
    m_pin->setEnabled(m_pinned.has_value());
    m_patience.start();
    m_loader->load(
        {.value = value,
         .earlier = showsChange ? previous : ValueSummary(),
         .pinned = m_pinned ? m_pinned->tensor : Tensor(),
         .wantsDifference = showsChange || (m_pinned && m_comparison->currentIndex() == 1)});
}

void TensorPane::take(LoadedValue value) {
    m_patience.stop();
    m_value = std::move(value);
    if (!m_value.tensor.hasValue() || m_value.tensor.shape() == m_layout.shape)
        return display();
    const TensorLayout before =
        std::exchange(m_layout, {m_value.whole.dtype(), m_value.tensor.shape()});
    m_hasOwnIndex = false;
    m_marked.reset();
    // The user's way of showing holds among tensors of one kind.
    using Kind = TensorLayout::Kind;
    if (const QSignalBlocker quiet(m_kind); before.kind != m_layout.kind)
        m_kind->setCurrentIndex(static_cast<int>(m_layout.kind == Kind::Plain ? ShownAs::Table
                                                 : m_layout.kind == Kind::Filters
                                                     ? ShownAs::HeatMap
                                                     : ShownAs::Image));
    showKind();
}

void TensorPane::showKind() {
    if (!m_hasOwnIndex) {
        m_index->setText(
            m_layout.firstIndex(m_kind->currentIndex() != static_cast<int>(ShownAs::Table)));
        m_index->setCursorPosition(0);
    }
    m_marked ? jumpTo(m_marked) : display();
}

void TensorPane::display() {
    const TensorStatistics& statistics = m_value.statistics;
    TensorDisplay shown{.kind = static_cast<ShownAs>(m_kind->currentIndex()),
                        .layout = m_layout,
                        .statistics = statistics,
                        .least = statistics.least,
                        .most = statistics.most,
                        .marked = m_value.tensor.hasValue() ? m_marked : std::nullopt};
    if (!isReal(m_value.tensor.dtype()))
        shown.kind = ShownAs::Table;
    try {
        if (m_value.tensor.hasValue())
            shown.slice = TensorSlice(m_value.tensor, m_index->text());
        m_facts->setText(factsText());
    } catch (const Error& error) {
        m_facts->setText(qt(error.what()).toHtmlEscaped());
    }
    const bool isWhole = m_value.whole.hasValue() && !isBusy();
    m_pin->setEnabled(isWhole || m_pinned);
    m_copy->setEnabled(shown.slice.tensor().hasValue() && !isBusy());
    m_save->setEnabled(isWhole && m_copy->isEnabled());
    m_toNan->setText(statistics.infinityAt && !statistics.nanAt ? "inf" : "NaN");
    m_toNan->setVisible(isWhole && (statistics.nanAt || statistics.infinityAt));
    for (QWidget* button : {m_toLeast, m_toMost})
        button->setEnabled(isWhole && statistics.leastAt);
    displayPinned(shown);
    m_view->display(shown, m_workspace.theme());
}

/// Widens the scale of `shown` to that of both, if they have one shape.
void TensorPane::displayPinned(TensorDisplay& shown) {
    m_pinRow->setVisible(m_pinned.has_value());
    const bool isBeside = m_pinned && (m_comparison->currentIndex() == 0 || !m_value.difference);
    m_pinnedView->setVisible(isBeside);
    if (!m_pinned)
        return m_pinnedView->display({}, m_workspace.theme());
    const Tensor& pinned = m_pinned->tensor;
    QString text = (isBeside ? tr("Right: %1.") : tr("Minus %1.")).arg(m_pinned->label) + " ";
    if (const auto& difference = m_value.difference) {
        const std::int64_t differing = pinned.size() - difference->zeros;
        text +=
            differing == 0
                ? tr("They are equal.")
                : tr("%1 of %2 differ, by up to %3.")
                      .arg(countText(differing), countText(pinned.size()),
                           difference->nans > 0 ? "NaN"
                           : difference->infinities > 0
                               ? "inf"
                               : qt(numberText(std::max(-difference->least, difference->most), 3)));
    } else if (m_value.whole.hasValue() && m_value.whole.shape() != pinned.shape()) {
        text += tr("Its shape is %1.").arg(qt(toString(pinned.shape())));
    }
    m_pinLabel->setText(text);
    m_comparison->setEnabled(m_value.difference.has_value());
    if (!isBeside)
        return;
    TensorDisplay beside{.kind = isReal(pinned.dtype())
                                     ? static_cast<ShownAs>(m_kind->currentIndex())
                                     : ShownAs::Table,
                         .layout = {pinned.dtype(), pinned.shape()},
                         .statistics = m_pinned->statistics,
                         .least = m_pinned->statistics.least,
                         .most = m_pinned->statistics.most};
    if (shown.slice.tensor().hasValue() && shown.slice.tensor().shape() == pinned.shape()) {
        beside.slice = TensorSlice(pinned, m_index->text());
        beside.marked = shown.marked;
        shown.least = beside.least = std::min(shown.least, beside.least);
        shown.most = beside.most = std::max(shown.most, beside.most);
    } else {
        beside.slice = TensorSlice(pinned, beside.layout.firstIndex(beside.kind != ShownAs::Table));
    }
    m_pinnedView->display(beside, m_workspace.theme());
}

QString TensorPane::factsText() const {
    const ValueSummary& summary = m_source.summary;
    if (!summary.hasValue())
        return tr("Select a variable, a queue with items, or an op that has run.");
    QStringList facts;
    if (m_value.whole.hasValue())
        facts << m_value.statistics.text();
    else if (m_value.tensor.hasValue())
        facts << tr("These are the first %1 elements.").arg(m_value.tensor.size());
    facts << m_value.lack;
    if (m_marked && m_value.tensor.hasValue())
        facts << "&nbsp;<b>" + elementCaption(m_value.tensor, *m_marked).replace(' ', "&nbsp;") +
                     "</b>";
    facts.removeAll(QString());
    return qt(fmt::format("{} {}", summary.dtype, summary.shape)) + (facts.isEmpty() ? "" : ": ") +
           facts.join(' ');
}

void TensorPane::pin(bool isPinned) {
    m_pinned.reset();
    if (isPinned && m_value.whole.hasValue()) {
        const std::optional<std::int64_t> globalStep =
            countAtCursor(m_workspace, Counter::GlobalStep);
        const QString name =
            m_item->isVisible() ? m_source.label + " " + m_item->text() : m_source.label;
        m_pinned = {
            printable(
                globalStep
                    ? tr("%1 at global_step %2").arg(name, countText(*globalStep))
                    : tr("%1 at step %2").arg(name, countText(m_workspace.moment().state().step))),
            m_value.whole,
            m_value.whole.buffer() == m_value.tensor.buffer() ? m_value.statistics
                                                              : TensorStatistics(m_value.whole)};
    }
    load();
}

void TensorPane::jumpTo(std::optional<std::int64_t> offset) {
    m_marked = offset;
    if (offset && m_value.tensor.hasValue()) {
        // The slice in the field may be faulty.
        const TensorSlice& slice = m_view->slice();
        const bool isOwn = m_hasOwnIndex && slice.tensor().hasValue() &&
                           slice.tensor().shape() == m_value.tensor.shape();
        const bool isTable = m_kind->currentIndex() == static_cast<int>(ShownAs::Table);
        m_index->setText(
            (isOwn ? slice : TensorSlice(m_value.tensor, m_layout.firstIndex(!isTable)))
                .indexIncluding(*offset));
    }
    display();
}

} // namespace flowstep
