#pragma once

#include <QLocale>
#include <QTranslator>

class QSettings;

namespace flowstep {

/// While it lives, new text comes in the language that is nearest to the locale's.
class Language {
public:
    explicit Language(const QLocale& locale);

    /// The user's choice, or else the system's.
    static QLocale chosenIn(const QSettings& settings);

private:
    QTranslator m_own;
    QTranslator m_toolkit;
};

} // namespace flowstep
