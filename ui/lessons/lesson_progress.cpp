#include "ui/lessons/lesson_progress.h"

#include "ui/lessons/lesson_guide.h"

#include <QCryptographicHash>
#include <QSettings>

namespace flowstep {
namespace {

/// By the lesson's name and not its number, which a new lesson may change.
QString keyOf(int lesson, const char* part) {
    return "progress/" + builtInLessons().at(lesson).section('_', 1) + '/' + part;
}

QString digestOf(const std::string& text) {
    return QCryptographicHash::hash(text, QCryptographicHash::Sha1).toHex();
}

} // namespace

void LessonProgress::noteEdit(const std::string& edited, const std::string& original) {
    m_settings.setValue("edits/" + digestOf(edited), digestOf(original));
    m_settings.setValue("originals/" + digestOf(original), qt(original));
}

std::string LessonProgress::originalOf(const std::string& text) const {
    const QString original = m_settings.value("edits/" + digestOf(text)).toString();
    return m_settings.value("originals/" + original, qt(text)).toString().toStdString();
}

void LessonProgress::note(const LessonGuide& guide) {
    const int lesson = guide.builtInIndex();
    if (lesson < 0 || !guide.hasLesson())
        return;
    if (guide.pageNumber() > m_settings.value(keyOf(lesson, "page")).toInt())
        m_settings.setValue(keyOf(lesson, "page"), guide.pageNumber());
    if (guide.pageNumber() + 1 == std::ssize(guide.lesson().pages))
        m_settings.setValue(keyOf(lesson, "finished"), true);
    if (guide.page().role == Role::Challenge && guide.judgement().verdict == Verdict::Solved)
        m_settings.setValue(keyOf(lesson, "solved"), true);
}

int LessonProgress::pageToResume(int lesson) const {
    return isFinished(lesson) ? 0 : m_settings.value(keyOf(lesson, "page")).toInt();
}

bool LessonProgress::isFinished(int lesson) const {
    return m_settings.value(keyOf(lesson, "finished")).toBool();
}

QString LessonProgress::textOf(int lesson, int pageCount) const {
    if (m_settings.value(keyOf(lesson, "solved")).toBool())
        return "✓ " + tr("Solved");
    if (isFinished(lesson))
        return "✓ " + tr("Read");
    const int page = pageToResume(lesson);
    return page > 0 ? tr("Page %1 of %2").arg(page + 1).arg(pageCount) : QString();
}

} // namespace flowstep
