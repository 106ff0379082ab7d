#include "ui/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>

#include <cstdio>

int main(int argc, char** argv) {
    // Qt would take flags such as -style for itself, though they are meant for the program.
    const QStringList words(argv, argv + argc);
    int ownCount = 1;
    const QApplication application(ownCount, argv);
    QApplication::setOrganizationName("Flowstep");
    QApplication::setApplicationName("Flowstep");

    QCommandLineParser parser;
    parser.addOption({"seed", "Seeds the scheduler and all random numbers.", "N", "0"});
    parser.addOption({"venv", "The virtualenv that the program imports from.", "DIR"});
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
    flowstep::MainWindow window(QApplication::applicationDirPath() + "/flowstep", settings);
    const QStringList given = parser.positionalArguments();
    window.chooser().setSeed(seed);
    if (given.isEmpty())
        window.chooser().openExample(0);
    else
        window.chooser().open(given.first(), given.mid(1), parser.value("venv"));
    window.show();
    return QApplication::exec();
}
