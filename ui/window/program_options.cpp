#include "ui/window/program_options.h"
#include "ui/files/settings_key.h"
#include "ui/source/environments.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace flowstep {
namespace {

QString keyOf(const Launch& launch, const char* option) {
    return settingsKey("programs", launch.program) + "/" + option;
}

/// The inverse of `QProcess::splitCommand`.
QString commandText(QStringList words) {
    for (QString& word : words) {
        word.replace('"', R"(""")");
        if (word.contains(' '))
            word = '"' + word + '"';
    }
    return words.join(' ');
}

} // namespace

Launch withRememberedOptions(Launch launch, const QSettings& settings) {
    if (!settings.contains(keyOf(launch, "folder")))
        return launch;
    launch.arguments = settings.value(keyOf(launch, "arguments")).toStringList();
    launch.workingFolder = settings.value(keyOf(launch, "folder")).toString();
    launch.virtualenv = settings.value(keyOf(launch, "virtualenv")).toString();
    launch.python = settings.value(keyOf(launch, "python")).toString();
    launch.skipsWaits = settings.value(keyOf(launch, "skipsWaits")).toBool();
    launch.history.mebibytes =
        std::max(settings.value(keyOf(launch, "history"), launch.history.mebibytes).toInt(), 1);
    return launch;
}

void rememberOptions(const Launch& launch, QSettings& settings) {
    settings.setValue(keyOf(launch, "arguments"), launch.arguments);
    settings.setValue(keyOf(launch, "folder"), launch.workingFolder);
    settings.setValue(keyOf(launch, "virtualenv"), launch.virtualenv);
    settings.setValue(keyOf(launch, "python"), launch.python);
    settings.setValue(keyOf(launch, "skipsWaits"), launch.skipsWaits);
    settings.setValue(keyOf(launch, "history"), launch.history.mebibytes);
}

OptionsDialog::OptionsDialog(Launch launch, QWidget* parent)
    : QDialog(parent), m_launch(std::move(launch)),
      m_arguments(new QLineEdit(commandText(m_launch.arguments))), m_python(new QComboBox),
      m_skipsWaits(new QCheckBox(tr("Skip sleeps and timeouts while no thread can move"))),
      m_history(new QSpinBox) {
    setWindowTitle(tr("Options for %1").arg(QFileInfo(m_launch.program).fileName()));
    auto* form = new QFormLayout(this);
    form->addRow(tr("Arguments"), m_arguments);
    m_arguments->setMinimumWidth(fontMetrics().averageCharWidth() * 56);
    m_arguments->setPlaceholderText(tr(R"(such as --steps 100 --title "First try")"));
    m_workingFolder = addFolderRow(*form, tr("Working folder"), m_launch.workingFolder);
    m_virtualenv = addFolderRow(*form, tr("Virtualenv"), m_launch.virtualenv);
    m_virtualenv->setPlaceholderText(tr("the active one, if any"));
    m_python->setEditable(true);
    m_python->addItems(QStringList(QString()) + findTensorFlowPythons(m_launch.program));
    m_python->lineEdit()->setPlaceholderText(
        tr("Flowstep's, or an interpreter with its own TensorFlow"));
    form->addRow(tr("Python"), m_python);
    connect(m_python, &QComboBox::currentTextChanged, this, [this](const QString& python) {
        m_virtualenv->setEnabled(python.isEmpty());
        m_skipsWaits->setEnabled(python.isEmpty());
    });
    m_python->setCurrentText(m_launch.python);
    m_skipsWaits->setChecked(m_launch.skipsWaits);
    form->addRow(tr("Waits"), m_skipsWaits);
    m_history->setRange(1, 1 << 24);
    m_history->setSingleStep(512);
    m_history->setSuffix(tr(" MiB on disk, for earlier steps and values"));
    m_history->setValue(m_launch.history.mebibytes);
    form->addRow(tr("History"), m_history);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Apply and Restart"));
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QLineEdit* OptionsDialog::addFolderRow(QFormLayout& form, const QString& label,
                                       const QString& folder) {
    auto* edit = new QLineEdit(folder);
    auto* browse = new QPushButton(tr("Choose…"));
    browse->setAutoDefault(false);
    auto* row = new QHBoxLayout;
    row->addWidget(edit);
    row->addWidget(browse);
    form.addRow(label, row);
    connect(browse, &QPushButton::clicked, this, [=, this] {
        if (const QString chosen = QFileDialog::getExistingDirectory(this, label, edit->text());
            !chosen.isEmpty())
            edit->setText(chosen);
    });
    return edit;
}

Launch OptionsDialog::launch() const {
    Launch launch = m_launch;
    if (m_arguments->text() != commandText(m_launch.arguments))
        launch.arguments = QProcess::splitCommand(m_arguments->text());
    launch.workingFolder = m_workingFolder->text();
    launch.virtualenv = m_virtualenv->text();
    launch.python = m_python->currentText().trimmed();
    launch.skipsWaits = m_skipsWaits->isChecked();
    launch.history.mebibytes = m_history->value();
    return launch;
}

} // namespace flowstep
