#include "ui/window/go_to_dialog.h"

#include "ui/workspace/wording.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace flowstep {

GoToDialog::GoToDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), m_workspace(workspace), m_counter(new QComboBox), m_number(new QLineEdit),
      m_note(new QLabel) {
    setWindowTitle(tr("Go To"));
    m_counter->setAccessibleName(tr("Count by"));
    if (lastCount(workspace, Counter::GlobalStep))
        m_counter->addItem("global_step", static_cast<int>(Counter::GlobalStep));
    m_counter->addItem(tr("Run of the main thread"), static_cast<int>(Counter::Run));
    m_counter->addItem(tr("Step"), static_cast<int>(Counter::Step));
    m_number->setAccessibleName(tr("Number"));
    m_number->setPlaceholderText(tr("300, or -50 to go back by 50"));
    m_number->setMinimumWidth(workspace.theme().em(16));
    m_note->setAccessibleName(tr("Where that is"));
    m_note->setTextFormat(Qt::PlainText);
    m_note->setWordWrap(true);
    m_note->setAlignment(Qt::AlignTop);
    m_note->setMinimumHeight(workspace.theme().em(2.8));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Go"));
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_counter, 0, 0);
    grid->addWidget(m_number, 0, 1);
    grid->addWidget(m_note, 1, 0, 1, 2);
    grid->addWidget(buttons, 2, 0, 1, 2);
    connect(buttons, &QDialogButtonBox::accepted, this, &GoToDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_counter, &QComboBox::currentIndexChanged, this, &GoToDialog::explain);
    connect(m_number, &QLineEdit::textChanged, this, &GoToDialog::explain);
    workspace.onFlush(this, Change::Cursor, &GoToDialog::explain);
    explain();
    m_number->setFocus();
}

void GoToDialog::accept() {
    if (!wantedCount() || !problem().isEmpty())
        return;
    QDialog::accept();
    goToCount(m_workspace, counter(), *wantedCount());
}

Counter GoToDialog::counter() const {
    return static_cast<Counter>(m_counter->currentData().toInt());
}

std::optional<std::int64_t> GoToDialog::wantedCount() const {
    // As it is pasted from the window or from a page, or typed on a Chinese keyboard.
    const QString text = m_number->text()
                             .normalized(QString::NormalizationForm_KC)
                             .replace(QRegularExpression("[−–]"), "-")
                             .remove(QRegularExpression(R"([\s,_'])"));
    const auto match = QRegularExpression("^([-+]?)[0-9]{1,17}$").match(text);
    if (!match.hasMatch())
        return std::nullopt;
    const bool isRelative = match.capturedLength(1) > 0;
    return text.toLongLong() + (isRelative ? countAtCursor(m_workspace, counter()).value_or(0) : 0);
}

QString GoToDialog::problem() const {
    if (const std::optional<std::int64_t> count = wantedCount())
        return whyUnreachable(m_workspace, counter(), *count);
    return m_number->text().trimmed().size() > 1 ? tr("Type a whole number.") : QString();
}

void GoToDialog::explain() {
    const std::int64_t last = lastCount(m_workspace, counter()).value_or(0);
    const std::optional<std::int64_t> count = wantedCount();
    const QString here =
        tr("You are at %1 of %2.")
            .arg(countText(countAtCursor(m_workspace, counter()).value_or(0)), countText(last));
    const QString there = !problem().isEmpty() ? problem()
                          : !count             ? QString()
                          : *count > last
                              ? tr("The program will run on to %1.").arg(countText(*count))
                              : tr("This goes to %1.").arg(countText(*count));
    m_note->setText(here + " " + there);
}

} // namespace flowstep
