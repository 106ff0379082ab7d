#include "app/window/headless_commands.h"
#include "ui/window/window_owner.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QLoggingCategory>
#include <QSettings>

#include <algorithm>
#include <array>
#include <cstdio>

using namespace flowstep;

int main(int argc, char** argv) {
    // Qt would take flags such as -style for itself, though they are meant for the program.
    const QStringList words(argv, argv + argc);
    const bool isHeadless = isHeadlessCommand(words.value(1));
    if (isHeadless) { // Qt warns of what a server lacks and a picture does not need.
        QLoggingCategory::setFilterRules("default.warning=false");
    } else if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                   qEnvironmentVariableIsEmpty)) {
        // Qt would abort, and advise reinstalling.
        std::fputs("flowstep: The window needs a display, and DISPLAY is not set. "
                   "flowstep --help lists the commands that need none.\n",
                   stderr);
        return 2;
    }
    int ownCount = isHeadless ? 3 : 1;
    std::string flag = "-platform";
    std::string platform = "offscreen";
    std::array<char*, 4> ownWords{argv[0], flag.data(), platform.data(), nullptr};
    const QApplication application(ownCount, ownWords.data());
    QApplication::setOrganizationName("Flowstep");
    QApplication::setApplicationName("Flowstep");
    const QString worker = QApplication::applicationDirPath() + "/flowstep";
    if (isHeadless)
        return runHeadlessCommand(worker, words);

    QCommandLineParser parser;
    parser.addOption({"seed", "Seeds the scheduler and all random numbers.", "N", "0"});
    parser.addOption({"python", "An interpreter whose own TensorFlow builds the graph.", "PATH"});
    parser.addOption({"venv", "The virtualenv that the program imports from.", "DIR"});
    parser.addOption({"skip-waits", "Lets sleeps and timeouts pass at once."});
    const bool isParsed = parser.parse(words);
    bool isNumber = false;
    const int seed = parser.value("seed").toInt(&isNumber);
    if (!isParsed || !isNumber || seed < 0) {
        std::fprintf(stderr, "flowstep: %s\n",
                     isParsed ? "--seed takes a whole number from 0 to 2147483647."
                              : qPrintable(parser.errorText()));
        return 2;
    }

    QSettings settings;
    WindowOwner owner(worker, settings);
    MainWindow& window = owner.window();
    const QStringList given = parser.positionalArguments();
    window.chooser().setSeed(seed);
    window.documents().overridesPinnedSeed = parser.isSet("seed");
    if (given.isEmpty())
        window.workspace().setMode(Mode::StartPage);
    else
        window.chooser().open(given.first(), given.mid(1), parser.value("venv"),
                              parser.isSet("skip-waits"), parser.value("python"));
    window.show();
    window.offerRecovery();
    window.offerTour();
    return QApplication::exec();
}
