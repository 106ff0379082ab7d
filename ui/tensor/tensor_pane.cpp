#include "ui/tensor/tensor_pane.h"

#include "engine/formats/files.h"
#include "engine/formats/npy.h"
#include "ui/files/file_prompt.h"
#include "ui/source/live_run.h"
#include "ui/tensor/tensor_picture.h"
#include "ui/tensor/tensor_table.h"
#include "ui/widgets/export_prompt.h"
#include "ui/workspace/wording.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QStackedWidget>
#include <QTableView>
#include <QToolButton>

namespace flowstep {

TensorPane::TensorPane(Workspace& workspace)
    : m_workspace(workspace), m_sources(new QComboBox), m_index(new QLineEdit),
      m_kind(new QComboBox), m_showsChange(new QCheckBox(tr("Change"))), m_facts(new QLabel),
      m_pages(new QStackedWidget), m_table(new TensorTable(this)), m_picture(new TensorPicture) {
    m_sources->setAccessibleName(tr("Which value"));
    m_sources->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_index->setAccessibleName(tr("Slice"));
    m_index->setToolTip(tr("An index as for NumPy, such as 0, :, 2:5"));
    m_index->setPlaceholderText(tr("slice"));
    m_index->setFocusPolicy(Qt::ClickFocus);
    m_kind->setAccessibleName(tr("Show as"));
    m_kind->addItems({tr("Table"), tr("Heat map"), tr("Image"), tr("Histogram")});
    m_kind->setToolTip(
        tr("A heat map is orange above zero and blue below. Magenta is a NaN or an infinity."));
    m_showsChange->setEnabled(false);
    m_showsChange->setToolTip(tr("Shows the difference from the previous value"));
    m_facts->setAccessibleName(tr("Statistics"));
    m_facts->setObjectName("note");
    m_facts->setTextFormat(Qt::PlainText);
    m_facts->setWordWrap(true);
    m_facts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    arrange();
    m_pool.setMaxThreadCount(1);

    connect(m_sources, &QComboBox::activated, this, &TensorPane::refresh);
    connect(m_index, &QLineEdit::textEdited, this, &TensorPane::display);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &TensorPane::display);
    connect(m_showsChange, &QCheckBox::toggled, this, &TensorPane::analyse);
    workspace.onFlush(this, Change::Run, [this] { m_source = {.address = {.step = noId}}; });
    workspace.onFlush(this, Change::Content, &TensorPane::refresh);
    connect(&workspace, &Workspace::valueViewWanted, this,
            [this] { emit m_workspace.paneWanted(this); });
    connect(&workspace, &Workspace::valueSent, this, [this](const reply::ValueSent& sent) {
        if (sent.address == m_source.address)
            take(sent.elements.hasValue() ? sent.elements.reshaped(sent.shape) : Tensor(),
                 tr("The rest is not in the engine."));
    });
}

void TensorPane::arrange() {
    auto* table = new QTableView;
    table->setAccessibleName(tr("Elements"));
    table->setModel(m_table);
    table->setFocusPolicy(Qt::NoFocus);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    m_workspace.onFlush(table, Change::Theme, [=, this] {
        table->horizontalHeader()->setDefaultSectionSize(m_workspace.theme().em(6.2));
        table->verticalHeader()->setDefaultSectionSize(m_workspace.theme().em(1.5));
    });
    m_pages->addWidget(table);
    m_pages->addWidget(m_picture);
    const auto button = [this](const QString& text, auto act) {
        auto* made = new QToolButton;
        made->setText(text);
        connect(made, &QToolButton::clicked, this, act);
        return made;
    };
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 0);
    column->setSpacing(3);
    for (const QWidgetList& widgets : {QWidgetList{m_sources, button(tr("Copy"), &TensorPane::copy),
                                                   button(tr("Save…"), &TensorPane::save)},
                                       {m_index, m_kind, m_showsChange}}) {
        auto* row = new QHBoxLayout;
        column->addLayout(row);
        for (QWidget* widget : widgets) {
            row->addWidget(widget, int{widget == widgets[0]});
            if (widget != m_index)
                widget->setFocusPolicy(Qt::TabFocus);
        }
    }
    column->addWidget(m_facts);
    column->addWidget(m_pages, 1);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

void TensorPane::refresh() {
    if (m_workspace.source().status() == RunSource::Status::Moving)
        return;
    const std::vector<ValueSource> sources = valueSourcesOf(m_workspace);
    const bool isSameNode = !sources.empty() && sources[0].address.node == m_source.address.node;
    const int chosen =
        isSameNode ? std::clamp<int>(m_sources->currentIndex(), 0, sources.size() - 1) : 0;
    m_sources->clear();
    for (const ValueSource& source : sources)
        m_sources->addItem(printable(source.label));
    m_sources->setCurrentIndex(chosen);

    const ValueSource source = sources.empty() ? ValueSource() : sources[chosen];
    const bool mayGetMore =
        m_workspace.cursor().isLive() && !std::exchange(m_wasLive, true) && !m_whyPartial.isEmpty();
    m_wasLive = m_workspace.cursor().isLive();
    if (source.address == m_source.address && !mayGetMore)
        return;
    // A large tensor's previous value is the one that was last shown here.
    const bool isLater = isSameNode && source.address.index == m_source.address.index &&
                         std::abs(source.address.step) > std::abs(m_source.address.step) &&
                         m_whyPartial.isEmpty();
    m_previousOfSource = wholeOf(source.previous).hasValue() ? wholeOf(source.previous)
                         : isLater                           ? m_value
                                                             : Tensor();
    m_source = source;
    if (!wholeOf(source.summary).hasValue() && source.summary.hasValue() &&
        m_workspace.cursor().isLive())
        return m_workspace.liveRun()->askForValue(source.address);
    take(wholeOf(source.summary), m_workspace.cursor().canOrder()
                                      ? tr("Intervene > Replay to Here brings back the rest.")
                                      : tr("The rest was not recorded."));
}

void TensorPane::take(const Tensor& whole, const QString& whyPartial) {
    const Tensor value = whole.hasValue() ? whole : m_source.summary.head;
    if (value.shape() != m_value.shape())
        m_index->setText(TensorSlice::firstIndexFor(value.shape()));
    m_value = value;
    m_previous = m_previousOfSource;
    m_whyPartial =
        whole.hasValue() || !value.hasValue()
            ? QString()
            : tr("These are the first %1 elements.").arg(value.size()) + " " + whyPartial;
    m_showsChange->setEnabled(m_previous.hasValue() && m_previous.shape() == value.shape() &&
                              isReal(value.dtype()) && isReal(m_previous.dtype()));
    analyse();
}

void TensorPane::analyse() {
    const bool showsChange = m_showsChange->isEnabled() && m_showsChange->isChecked();
    m_pool.clear();
    m_pool.start(
        [this, showsChange, value = m_value, previous = m_previous, number = ++m_analyses] {
            Tensor shown = value;
            TensorStatistics statistics;
            QString problem;
            // As float64, a tensor of bytes may be past the limit, or past the memory there is.
            try {
                if (showsChange)
                    shown = differenceOf(value, previous);
                statistics = TensorStatistics(shown);
            } catch (const std::exception& error) {
                shown = {};
                problem = tr("It is too large to show. %1").arg(QString::fromUtf8(error.what()));
            }
            QMetaObject::invokeMethod(this, [=, this] {
                if (number != m_analyses)
                    return;
                m_shown = shown;
                m_statistics = statistics;
                m_whyNotShown = problem;
                display();
            });
        });
}

void TensorPane::display() {
    TensorSlice slice;
    QStringList facts;
    try {
        require(m_whyNotShown.isEmpty(), "{}", m_whyNotShown.toStdString());
        require(m_shown.hasValue(), "{}",
                tr("Select a variable, a queue with items, or an op that has run.").toStdString());
        slice = TensorSlice(m_shown, m_index->text());
        facts << qt(fmt::format("{} {}", m_source.summary.dtype, m_source.summary.shape))
              << (m_whyPartial.isEmpty() ? m_statistics.text() : m_whyPartial);
    } catch (const Error& error) {
        facts << QString::fromUtf8(error.what());
    }
    facts.removeAll(QString());
    m_facts->setText(facts.join(": "));
    m_table->setSlice(slice);
    m_picture->display(static_cast<TensorPicture::Kind>(std::max(m_kind->currentIndex() - 1, 0)),
                       slice, m_statistics, m_workspace.theme());
    m_pages->setCurrentIndex(std::min(m_kind->currentIndex(), 1));
}

void TensorPane::copy() const {
    constexpr std::int64_t mostCopied = 250'000;
    if (m_table->slice().size() <= mostCopied)
        QApplication::clipboard()->setText(QString::fromUtf8(m_table->slice().text('\t')));
    else
        m_facts->setText(tr("Up to %1 elements can be copied. Take a smaller slice, or save it.")
                             .arg(countText(mostCopied)));
}

void TensorPane::save() {
    if (!m_shown.hasValue() || !m_whyPartial.isEmpty())
        return complain(*this, tr("The whole of this value is not at hand."));
    const QString path = askWhereToExport(
        *this, tr("Save the Value"), m_workspace.launch().program,
        {tr("The whole tensor, for NumPy (*.npy)"), tr("The slice, as a table (*.csv)")},
        m_workspace);
    if (path.isEmpty())
        return;
    QThreadPool::globalInstance()->start(
        [path, value = m_shown, slice = m_table->slice(), pane = QPointer(this)] {
            try {
                if (path.endsWith(".csv", Qt::CaseInsensitive))
                    formats::replaceFile(path.toStdString(), slice.text(',').toStdString());
                else
                    formats::writeNpy(path.toStdString(), value);
            } catch (const std::exception& error) {
                QMetaObject::invokeMethod(qApp, [pane, text = QString::fromUtf8(error.what())] {
                    if (pane)
                        complain(*pane, text);
                });
            }
        });
}

} // namespace flowstep
