#include "ui/workspace/other_runs.h"

#include "ui/workspace/wording.h"

#include <QCoreApplication>

namespace flowstep {

const RunSource* OtherRuns::nextToDrop() const {
    const auto found = std::ranges::find_if(m_entries, [](const Entry& entry) {
        return !entry.run->isKept && entry.run->origin.has_value();
    });
    return m_entries.size() >= mostRuns && found != m_entries.end() ? found->run : nullptr;
}

void OtherRuns::add(RunSource& run, StepNumber step) {
    if (const RunSource* dropped = nextToDrop()) {
        const auto entry = std::ranges::find(m_entries, dropped, &Entry::run);
        entry->run->retire();
        m_entries.erase(entry);
    }
    for (const Entry& entry : m_entries)
        entry.run->stop();
    run.setAside();
    m_entries.push_back({&run, step});
}

std::optional<StepNumber> OtherRuns::take(const RunSource& run) {
    const auto entry = std::ranges::find(m_entries, &run, &Entry::run);
    if (entry == m_entries.end())
        return std::nullopt;
    const StepNumber step = entry->step;
    m_entries.erase(entry);
    return step;
}

void OtherRuns::clear() {
    std::erase_if(m_entries, [](const Entry& entry) {
        if (!entry.run->isKept)
            entry.run->retire();
        return !entry.run->isKept;
    });
}

QString runTitle(const RunSource& run) {
    if (run.origin && run.recording().lastStep() < run.origin->step)
        return QCoreApplication::translate("Runs", "A replay that did not reach step %1")
            .arg(countText(run.origin->step));
    if (run.origin)
        return QCoreApplication::translate("Runs", "Branch %1, from step %2")
            .arg(QString::number(run.origin->number), countText(run.origin->step));
    if (run.status() == RunSource::Status::Recorded)
        return QCoreApplication::translate("Runs", "The recording");
    return run.isKept ? QCoreApplication::translate("Runs", "The run with the bookmarks")
                      : QCoreApplication::translate("Runs", "The original run");
}

} // namespace flowstep
