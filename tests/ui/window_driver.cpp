#include "tests/ui/window_driver.h"

#include "tests/ui/give_up.h"
#include "ui/lessons/lesson_guide.h"
#include "ui/program/program_pane.h"
#include "ui/source/live_run.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QTextDocumentFragment>
#include <QTreeWidget>

#include <QComboBox>
#include <algorithm>

namespace flowstep {
namespace {

constexpr int patienceMilliseconds = 60'000;
constexpr int mostSteps = 400;

/// Drops the offscreen platform's warnings, as thousands of them would bury the report of a
/// failure. A critical message tells of a change during a flush or a paint, and ends the test.
void filterMessages() {
    static const QtMessageHandler usual = qInstallMessageHandler(
        [](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            if (!text.startsWith("This plugin does not support"))
                usual(type, context, text);
            if (type == QtCriticalMsg)
                std::abort();
        });
}

} // namespace

WindowDriver::WindowDriver(std::size_t memoryBudget)
    : m_memoryBudget(memoryBudget),
      m_settings(m_folder.filePath("settings.ini"), QSettings::IniFormat) {
    filterMessages();
    reopenWindow();
}

void WindowDriver::reopenWindow(bool crashes) {
    if (m_window && !crashes)
        m_window->close();
    m_window.reset();
    m_window = std::make_unique<MainWindow>(WORKER, m_settings, m_memoryBudget);

    m_window->resize(1280, 720);
    m_window->show();
    waitFor([&] { return m_window->isActiveWindow(); });
}

void WindowDriver::openExample(const QString& title) {
    for (const QMenu* menu : m_window->findChildren<QMenu*>())
        for (QAction* action : menu->actions())
            if (menu->title() == "&Examples" && action->text().contains(title)) {
                action->trigger();
                return settle();
            }
    giveUp("There is no example " + title);
}

void WindowDriver::openLesson(int number) {
    press(Qt::Key_F1);
    QTest::mouseClick(m_window->findChildren<QPushButton*>("card").at(number - 1), Qt::LeftButton);
    waitFor([this] { return workspace().mode() != Mode::StartPage; });
    settle();
}

QString WindowDriver::write(const QString& name, const QByteArray& text) const {
    QFile file(m_folder.filePath(name));
    if (!QDir().mkpath(QFileInfo(file).path()) || !file.open(QIODevice::WriteOnly))
        giveUp(file.errorString());
    file.write(text);
    return file.fileName();
}

void WindowDriver::openText(const QByteArray& text, const QString& name) {
    m_window->chooser().openInPlace(write(name, text));
    settle();
}

QString WindowDriver::openGraphOf(const QByteArray& program, const QString& name) {
    QString path = m_folder.filePath(name);
    const QString maker = write("maker.py", "import sys, tensorflow as tf\n" + program +
                                                "\ntf.train.export_meta_graph(sys.argv[1])\n");
    if (QProcess::execute(WORKER, {"run", maker, path}) != 0)
        giveUp("The program failed");
    m_window->chooser().openInPlace(path);
    settle();
    return path;
}

void WindowDriver::find(const QString& text) {
    press(Qt::CTRL | Qt::Key_F);
    QTest::keyClicks(&pane("Search"), text);
    press(Qt::Key_Return);
    press(Qt::Key_Escape);
}

void WindowDriver::choose(const QString& entry) {
    for (QMenu* menu : m_window->findChildren<QMenu*>()) {
        emit menu->aboutToShow();
        for (QAction* action : menu->actions())
            if (action->text().remove('&').endsWith(entry) && action->isEnabled()) {
                action->trigger();
                return settle();
            }
    }
    giveUp("No menu offers " + entry);
}

void WindowDriver::feed(const QString& name, const QString& value) {
    QLineEdit* field = static_cast<QComboBox&>(pane("Feed for " + name)).lineEdit();
    field->selectAll();
    QTest::keyClicks(field, value);
}

void WindowDriver::withFile(const QString& path, const std::function<void()>& act) {
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        if (QApplication::activeModalWidget() == nullptr)
            return;
        watch.stop();
        answer({path});
    });
    watch.start(5);
    act();
    waitFor([&] { return !watch.isActive(); });
}

void WindowDriver::answer(const QStringList& fields) {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (!dialog)
        giveUp("No dialog is open");
    for (int index = 0; index < fields.size(); ++index)
        dialog->findChildren<QLineEdit*>().at(index)->setText(fields[index]);
    if (qobject_cast<QFileDialog*>(dialog))
        dialog->accept();
    else
        dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
    m_window->activateWindow();
    waitFor([&] { return m_window->isActiveWindow(); });
    settle();
}

QString WindowDriver::withAnswer(const QString& button, const std::function<void()>& act) {
    std::optional<QString> question;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        if (box == nullptr || question)
            return;
        question = box->text();
        for (QAbstractButton* offered : box->buttons())
            if (offered->text().remove('&') == button)
                offered->click();
    });
    watch.start(5);
    act();
    waitFor([&] { return question.has_value(); });
    if (m_window->isVisible()) {
        m_window->activateWindow();
        waitFor([&] { return m_window->isActiveWindow(); });
        settle();
    }
    return *question;
}

void WindowDriver::type(const QString& text) {
    for (const QChar letter : text) {
        if (letter == '\n')
            QTest::keyClick(m_window->windowHandle(), Qt::Key_Return);
        else
            QTest::keyClick(m_window->windowHandle(), letter.toLatin1());
    }
    settle();
}

QByteArray WindowDriver::outputOf(const QStringList& arguments) {
    QProcess process;
    process.start(WORKER, arguments);
    if (!process.waitForFinished(patienceMilliseconds) || process.exitCode() != 0)
        giveUp("flowstep failed: " + process.readAllStandardError());
    return process.readAllStandardOutput();
}

QByteArray WindowDriver::contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList WindowDriver::closedBoxes() const {
    QStringList paths;
    for (const BoxItem* item : scene().boxes())
        if (!item->box().isOpen)
            paths << qt(item->box().path);
    paths.sort();
    return paths;
}

void WindowDriver::tap(QKeyCombination key) {
    QTest::keyClick(m_window->windowHandle(), key.key(), key.keyboardModifiers());
}

void WindowDriver::press(QKeyCombination key) {
    tap(key);
    settle();
}

void WindowDriver::clickButton(const QString& text) {
    for (QAbstractButton* button : m_window->findChildren<QAbstractButton*>())
        if (button->text() == text && button->isVisible() && button->isEnabled()) {
            QTest::mouseClick(button, Qt::LeftButton);
            return settle();
        }
    giveUp("No button " + text + " can be clicked");
}

void WindowDriver::stepUntil(const QString& partOfSentence, Qt::Key key) {
    QStringList seen;
    // A stop at a plain line is an event, but no step.
    const auto events = [this] { return workspace().moment().state().events; };
    for (EventNumber before = noId; before != events() && seen.size() < mostSteps;) {
        before = events();
        press(key);
        if (sentence().contains(partOfSentence))
            return;
        seen << sentence();
    }
    for (const QString& each : seen)
        qInfo() << each;
    giveUp("No step said " + partOfSentence + ". " + text("Notice"));
}

void WindowDriver::clickGraph(QPointF scenePoint) {
    const auto* view = m_window->findChild<GraphView*>();
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->mapFromScene(scenePoint));
    settle();
}

bool WindowDriver::isSettled() const {
    const RunSource& source = workspace().source();
    const Moment& moment = workspace().moment();
    const bool hasText = (!moment.structure().files.empty() && m_window->guide().hasRead()) ||
                         moment.state().isByHand;
    const LiveRun* replay = workspace().replay();
    const LiveRun* live = workspace().liveRun();
    return !workspace().updates().isPending() && (live == nullptr || !live->isAwaitingReply()) &&
           (replay == nullptr || !replay->isReplaying()) && !m_window->guide().isTravelling() &&
           !source.isOpening() && !workspace().cursor().isSearching() &&
           (!source.isAlive() || (source.status() == RunSource::Status::Waiting && hasText)) &&
           view().isSettled();
}

void WindowDriver::settle() {
    waitFor([this] { return isSettled(); });
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void WindowDriver::waitFor(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, patienceMilliseconds))
        giveUp("What was awaited did not happen");
}

QString WindowDriver::sentence() const {
    return QTextDocumentFragment::fromHtml(m_window->findChild<QLabel*>("sentence")->text())
        .toPlainText();
}

int WindowDriver::currentLine() const {
    return m_window->findChild<ProgramPane*>()->currentLine().line;
}

QWidget& WindowDriver::pane(const QString& name) const {
    for (QWidget* widget : m_window->findChildren<QWidget*>())
        if (widget->accessibleName() == name)
            return *widget;
    giveUp("There is no pane " + name);
}

QString WindowDriver::text(const QString& pane) const {
    QWidget& widget = this->pane(pane);
    // A pane out of sight is not kept up to date, so a user would have to bring it to the front.
    for (QWidget* parent = &widget; parent != nullptr; parent = parent->parentWidget())
        if (qobject_cast<QDockWidget*>(parent) != nullptr) {
            parent->show();
            parent->raise();
        }
    workspace().updates().flushNow();
    if (widget.isHidden())
        return {};
    if (const auto* label = qobject_cast<const QLabel*>(&widget);
        label && label->textFormat() == Qt::RichText)
        return label->isVisible() ? QTextDocumentFragment::fromHtml(label->text()).toPlainText()
                                  : QString();
    if (auto* tree = qobject_cast<QTreeWidget*>(&widget); tree != nullptr && pane == "Stack") {
        // Rows that open ask the worker in turn.
        waitFor([this] { return isSettled(); });
        QStringList rows;
        for (auto* row = tree->topLevelItem(0); row != nullptr; row = tree->itemBelow(row))
            rows << row->text(0) + (row->parent() != nullptr ? " = " : " ") + row->text(1);
        return rows.join('\n');
    }
    for (const char* property : {"plainText", "accessibleDescription", "text"})
        if (QString text = widget.property(property).toString(); !text.isEmpty())
            return text;
    return {};
}

const GraphScene& WindowDriver::scene() const {
    workspace().updates().flushNow();
    return m_window->findChild<GraphView*>()->graphScene();
}

const BoxItem& WindowDriver::box(const QString& name) const {
    for (const BoxItem* item : scene().boxes())
        if (item->face().title == name)
            return *item;
    if (const BoxItem* item = scene().boxNamed(name.toStdString()))
        return *item;
    giveUp("There is no box " + name);
}

QStringList WindowDriver::links(LinkKind kind) const {
    QStringList found;
    const auto titleOf = [&](int box) { return scene().boxes()[box - 1]->face().title; };
    for (std::size_t index = 0; index < scene().links().size(); ++index)
        if (const Link& link = scene().outline().links[index];
            link.kind == kind && scene().links()[index]->isVisible())
            found << titleOf(link.from) + ">" + titleOf(link.to);
    return found;
}

} // namespace flowstep
