#include "ui/window/appearance.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>

namespace flowstep {

void setTextSize(Workspace& workspace, QSettings& settings, int pixels) {
    Theme theme = workspace.theme();
    theme.textSize = std::clamp(pixels, smallestText, largestText * (theme.isPresenting ? 3 : 1));
    if (!theme.isPresenting)
        settings.setValue("textSize", theme.textSize);
    workspace.setTheme(theme);
}

Theme rememberedTheme(const QSettings& settings, const QSize& screen) {
    const int fitting = screen.width() >= 1800 ? 18 : screen.width() >= 1500 ? 16 : 14;
    return {.isDark = settings.value("dark").toBool(),
            .textSize =
                std::clamp(settings.value("textSize", fitting).toInt(), smallestText, largestText),
            .isHighContrast = settings.value("highContrast").toBool(),
            .isStill = settings.value("still").toBool(),
            .wrapsCode = settings.value("wrapCode").toBool()};
}

void addAppearanceEntries(QMenu& menu, QWidget& window, Workspace& workspace, QSettings& settings) {
    const auto growText = [&](int change) {
        return [&workspace, &settings, change] {
            setTextSize(workspace, settings, workspace.theme().textSize + change);
        };
    };
    const auto addSwitch = [&](const QString& text, const QKeySequence& key, const char* setting,
                               bool Theme::*part) {
        QAction* action =
            menu.addAction(text, key, &window, [&workspace, &settings, setting, part](bool isOn) {
                Theme theme = workspace.theme();
                settings.setValue(setting, theme.*part = isOn);
                workspace.setTheme(theme);
            });
        action->setCheckable(true);
        action->setObjectName(setting);
        action->setChecked(settings.value(setting).toBool());
    };
    menu.addAction(Workspace::tr("&Larger Text"), &window, growText(1))
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    menu.addAction(Workspace::tr("&Smaller Text"), Qt::CTRL | Qt::Key_Minus, &window, growText(-1));
    addSwitch(Workspace::tr("&Dark Colours"), Qt::CTRL | Qt::Key_D, "dark", &Theme::isDark);
    addSwitch(Workspace::tr("&High Contrast"), Qt::CTRL | Qt::SHIFT | Qt::Key_D, "highContrast",
              &Theme::isHighContrast);
    addSwitch(Workspace::tr("No &Animation"), {}, "still", &Theme::isStill);
    addSwitch(Workspace::tr("&Wrap Long Lines"), {}, "wrapCode", &Theme::wrapsCode);
    menu.addAction(
        Workspace::tr("&Full Screen"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, &window,
        [&window] { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });
}

void addLanguageEntries(QMenu& menu, QSettings& settings, const std::function<void()>& chosen) {
    QMenu* languages = menu.addMenu(Workspace::tr("Lan&guage"));
    auto* group = new QActionGroup(languages);
    group->setObjectName("languages");
    // Each goes by its own name, so that it can be found from any other.
    const std::map<QString, QString> names{
        {"", Workspace::tr("As the System")}, {"en", "English"}, {"zh_CN", "简体中文"}};
    for (const auto& [code, name] : names) {
        QAction* action =
            group->addAction(languages->addAction(name, [&settings, chosen, code = code] {
                settings.setValue("language", code);
                chosen();
            }));
        action->setCheckable(true);
        action->setChecked(settings.value("language").toString() == code);
    }
}

} // namespace flowstep
