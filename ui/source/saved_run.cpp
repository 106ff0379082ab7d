#include "ui/source/saved_run.h"

namespace flowstep {

SavedRun::SavedRun(Launch launch, const Means& means)
    : RunSource(std::move(launch), means, Status::Recorded),
      m_restorer(this->launch().program.toStdString()) {}

void SavedRun::start() {
    // So that it can be saved again, with new bookmarks.
    spool().start(launch().history.forSteps());
    m_reading.start([this] { return readStep(); }, [this] { finish(); });
}

void SavedRun::stop() {
    if (!isOpening())
        return;
    m_reading.cancel();
    setStatus(Status::Recorded, tr("You cancelled the reading of the recording."));
    finish();
}

bool SavedRun::readStep() {
    try {
        if (!m_reader) {
            m_reader.emplace(launch().program.toStdString());
            if (m_reader->version() > 1)
                values().setFile({m_reader->file(), traceHeadBytes});
        }
        if (recording().lastStep() <= launch().lastStepToRead &&
            m_reader->readStep(std::bind_front(&SavedRun::record, this))) {
            emit progressed();
            return true;
        }
        setStatus(Status::Recorded, QString::fromStdString(m_reader->damage()));
        if (const auto& saved = m_reader->rehearsal())
            emit rehearsalRead(m_restorer(*saved).value_or(*saved));
    } catch (const std::exception& error) {
        setStatus(m_reader ? Status::Recorded : Status::Unopened, QString::fromUtf8(error.what()));
    }
    return false;
}

void SavedRun::record(const Event& event, std::string_view record) {
    keep(event, record, launch().hidesPaths ? m_hider(event) : m_restorer(event));
}

void SavedRun::finish() {
    m_reader.reset();
    emit rested({});
}

} // namespace flowstep
