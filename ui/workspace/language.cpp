#include "ui/workspace/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QSettings>

namespace flowstep {

Language::Language(const QLocale& locale) {
    if (QLocale(locale.uiLanguages().value(0)).language() != QLocale::Chinese)
        return;
    if (m_own.load(":/translations/flowstep_zh_CN.qm"))
        QCoreApplication::installTranslator(&m_own);
    if (m_toolkit.load("qtbase_zh_CN", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(&m_toolkit);
}

QLocale Language::chosenIn(const QSettings& settings) {
    const QString name = settings.value("language").toString();
    return name.isEmpty() ? QLocale::system() : QLocale(name);
}

} // namespace flowstep
