#include "ui/window/appearance.h"

#include <QMenu>
#include <QSettings>

namespace flowstep {
namespace {

constexpr int smallestText = 10;
constexpr int largestText = 32;

} // namespace

Theme rememberedTheme(const QSettings& settings, const QSize& screen) {
    const int fitting = screen.width() >= 1800 ? 18 : screen.width() >= 1500 ? 16 : 14;
    return {settings.value("dark").toBool(),
            std::clamp(settings.value("textSize", fitting).toInt(), smallestText, largestText)};
}

void addAppearanceEntries(QMenu& menu, QWidget& window, Workspace& workspace, QSettings& settings) {
    const auto growText = [&](int change) {
        return [&workspace, &settings, change] {
            const int size =
                std::clamp(workspace.theme().textSize + change, smallestText, largestText);
            settings.setValue("textSize", size);
            workspace.setTheme({workspace.theme().isDark, size});
        };
    };
    menu.addAction(Workspace::tr("&Larger Text"), &window, growText(1))
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    menu.addAction(Workspace::tr("&Smaller Text"), Qt::CTRL | Qt::Key_Minus, &window, growText(-1));
    QAction* dark = menu.addAction(Workspace::tr("&Dark Colours"), Qt::CTRL | Qt::Key_D, &window,
                                   [&workspace, &settings](bool isDark) {
                                       settings.setValue("dark", isDark);
                                       workspace.setTheme({isDark, workspace.theme().textSize});
                                   });
    dark->setCheckable(true);
    dark->setChecked(settings.value("dark").toBool());
    menu.addAction(
        Workspace::tr("&Full Screen"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, &window,
        [&window] { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });
}

} // namespace flowstep
