// Follows the manual's steps in the real window, and takes its pictures: screenshots FOLDER
// [NAME...]
#include "tests/programs/manual_listings.h"
#include "tests/ui/browser.h"
#include "tests/ui/give_up.h"
#include "tests/ui/window_driver.h"
#include "ui/findings/outcomes_pane.h"
#include "ui/state/row_list.h"

#include <QApplication>
#include <QComboBox>
#include <QListWidget>
#include <QTabBar>

using namespace flowstep;

namespace {

class Reader : public WindowDriver {
public:
    explicit Reader(QString picture) : m_picture(std::move(picture)) {
        window().resize(1366, 740);
        QDir::setCurrent(pathOf("."));
        for (const QString& page : pagesIn(SOURCES "/docs")) {
            const QMap<QString, QByteArray> listings = listingsIn(page);
            for (const auto& [name, text] : listings.asKeyValueRange())
                write(name, text);
        }
    }

    void open(const QString& path) {
        window().chooser().openInPlace(QFileInfo(path).absoluteFilePath());
        settle();
    }
    void openSavedModel() {
        outputOf({"run", "save_model.py"});
        open("digits");
    }
    /// Clicks the value of the list's first row, or its first item.
    void clickOrigin(const QString& heading) {
        auto& list = static_cast<RowList&>(pane(heading));
        QTest::mouseClick(&list, Qt::LeftButton, {}, list.originArea(0, 0).center().toPoint());
        settle();
    }

    QString path(const QString& suffix = {}) const { return m_picture + suffix + ".png"; }
    void snap(const QString& suffix = {}) {
        QTest::qWait(700); // Until the animations are over.
        settle();
        if (!window().grab().save(path(suffix)))
            giveUp("Cannot write " + path(suffix));
    }

private:
    QString m_picture;
};

void animation(Reader& user) {
    user.openExample("A blocked dequeue");
    user.stepUntil("blocked");
    for (int frame = 10; frame < 32; ++frame) {
        user.snap(QString::number(frame));
        user.press(Qt::Key_F11);
    }
}

void valuePane(Reader& user) {
    user.open("nan.py");
    user.choose("Break at a NaN or Infinity");
    user.press(Qt::Key_F5);
    user.press(Qt::CTRL | Qt::Key_I);
    user.waitFor([&] { return !user.text("Statistics").isEmpty(); });
    QTest::qWait(500);
    user.clickButton("inf");
    user.snap();
}

void travel(Reader& user) {
    user.openExample("A blocked dequeue");
    user.press(Qt::Key_F5);
    user.clickOrigin("Variables");
    user.press(Qt::Key_BracketLeft);
    user.snap();
}

void races(Reader& user) {
    user.open("add.py");
    user.press(Qt::Key_F8);
    user.waitFor([&] { return !user.window().findChild<OutcomesPane*>()->isBusy(); });
    auto& list = static_cast<QListWidget&>(user.pane("Outcomes"));
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.item(1)).center());
    user.settle();
    user.snap();
}

void stack(Reader& user) {
    user.open("scaled.py");
    for (int line = 0; line < 20 && user.currentLine() != 5; ++line)
        user.press(Qt::CTRL | Qt::Key_F11);
    for (QTabBar* tabs : user.window().findChildren<QTabBar*>())
        for (int index = 0; index < tabs->count(); ++index)
            if (tabs->tabText(index) == "Stack")
                tabs->setCurrentIndex(index);
    user.settle();
    QTest::keyClicks(&user.pane("New watch"), "batch.max()");
    QTest::keyClick(&user.pane("New watch"), Qt::Key_Return);
    user.snap();
}

void kerasFit(Reader& user) {
    user.open(SOURCES "/tests/own_tensorflow/programs/keras_fit.py");
    const QString python = SOURCES "/build/tensorflow/bin/python";
    emit user.workspace().pythonChosen(python);
    user.waitFor([&] { return user.workspace().launch().python == python; });
    user.settle();
    user.press(Qt::Key_2);
    user.stepUntil("Back through dense", Qt::Key_Down);
    user.snap();
}

void site(Reader& user) {
    Reader::outputOf({"site", "-o", "course", SOURCES "/resources/lessons/10_blocking.py"});
    Browser phone({390, 844});
    phone.open(user.pathOf("course/index.html"));
    phone.click("Blocking");
    phone.click("Next");
    if (!QImage::fromData(phone.screenshot()).save(user.path()))
        giveUp("Cannot write " + user.path());
}

const std::map<QString, void (*)(Reader&)> pictures{
    {"stepping", animation},
    {"value-pane", valuePane},
    {"travel", travel},
    {"races", races},
    {"stack", stack},
    {"keras-fit", kerasFit},
    {"site", site},
    {"start-page",
     [](Reader& user) {
         user.press(Qt::Key_F1);
         user.snap();
     }},
    {"blocked-dequeue",
     [](Reader& user) {
         user.openExample("A blocked dequeue");
         user.stepUntil("of the 2");
         user.snap();
     }},
    {"lecture",
     [](Reader& user) {
         user.openExample("A blocked dequeue");
         user.window().resize(1280, 720);
         user.press(Qt::Key_F12);
         user.stepUntil("of the 2");
         user.snap();
     }},
    {"lesson",
     [](Reader& user) {
         user.openLesson(9);
         user.press(Qt::ALT | Qt::Key_Right);
         user.press(Qt::ALT | Qt::Key_Right);
         user.snap();
     }},
    {"deadlock",
     [](Reader& user) {
         user.open("stuck.py");
         user.press(Qt::Key_F5);
         user.snap();
     }},
    {"training",
     [](Reader& user) {
         user.open("flat.py");
         user.press(Qt::Key_F5);
         user.snap();
     }},
    {"gradients",
     [](Reader& user) {
         user.open("flat.py");
         user.press(Qt::Key_F5);
         static_cast<QComboBox&>(user.pane("What the curves show")).setCurrentText("Gradients");
         user.snap();
     }},
    {"first-view",
     [](Reader& user) {
         user.openSavedModel();
         user.snap();
     }},
    {"upstream",
     [](Reader& user) {
         user.openSavedModel();
         user.find("conv2/Relu");
         user.press(Qt::Key_U);
         user.snap();
     }},
    {"backward-pass",
     [](Reader& user) {
         user.open("flat.py");
         user.press(Qt::Key_2);
         user.stepUntil("Back through hidden", Qt::Key_Down);
         user.snap();
     }},
    {"dataset", [](Reader& user) {
         user.open("pipeline.py");
         for (int change = 0; change < 24; ++change)
             user.press(Qt::Key_PageDown);
         user.snap();
     }}};

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const QDir folder(QFileInfo(QApplication::arguments().value(1)).absoluteFilePath());
    const QStringList wanted = QApplication::arguments().mid(2);
    int status = 0;
    for (const auto& [name, take] : pictures) {
        try {
            if (wanted.isEmpty() || wanted.contains(name)) {
                Reader user(folder.filePath(name));
                take(user);
            }
        } catch (const std::exception& error) {
            qWarning() << "The picture" << name << "has failed:" << error.what();
            status = 1;
        }
    }
    return status;
}
