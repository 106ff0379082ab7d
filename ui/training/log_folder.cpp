#include "ui/training/log_folder.h"

#include "engine/formats/records.h"
#include "engine/formats/summaries.h"
#include "engine/recording/curve_writer.h"

#include <QDirIterator>

#include <atomic>

namespace flowstep {

class LogFolder::Reader {
public:
    explicit Reader(QString path) : m_path(std::move(path)) {}

    /// Reads what is new in the files, and gives the first reason why one ended early.
    QString readOn() {
        QStringList paths;
        for (QDirIterator files(m_path, {"*tfevents*"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext() && !isCancelled;)
            paths << files.next();
        paths.sort(); // Their names have the times at which they were made.
        QString damage;
        for (const QString& path : paths) {
            try {
                readFile(path);
            } catch (const Error& error) {
                damage = damage.isEmpty() ? QString::fromUtf8(error.what()) : damage;
            }
        }
        return damage;
    }

    Curves curves;
    std::atomic<bool> isCancelled = false;

private:
    /// A record that is cut off may still be being written, so the next reading starts with it.
    void readFile(const QString& path) {
        std::int64_t& position = m_positions[path];
        if (QFileInfo(path).size() <= position)
            return;
        const std::string folder = QFileInfo(path).path().toStdString();
        formats::InputFile file(QFile::encodeName(path).toStdString());
        file.skip(position);
        while (const auto record = isCancelled ? std::nullopt : formats::readRecord(file)) {
            position = file.position();
            if (const auto summary = formats::summaryOfEvent(*record))
                m_writer.addSummary(folder, summary->first, summary->second);
        }
    }

    QString m_path;
    std::map<QString, std::int64_t> m_positions;
    // A log has no steps, so the order of its values stands in for them.
    CurveWriter m_writer{[this](const Event& event) { curves.note(event, curves.version()); }};
};

LogFolder::LogFolder(const QString& path) : m_path(path), m_reader(std::make_unique<Reader>(path)) {
    constexpr int restMilliseconds = 3000;
    m_rest.setSingleShot(true);
    m_rest.setInterval(restMilliseconds);
    connect(&m_rest, &QTimer::timeout, this, &LogFolder::read);
    read();
}

LogFolder::~LogFolder() {
    m_reader->isCancelled = true;
    m_pool.waitForDone();
}

void LogFolder::read() {
    m_pool.start([this, known = m_curves] {
        const QString damage = m_reader->readOn();
        const bool isNew = !known || known->version() != m_reader->curves.version();
        const auto curves = isNew ? std::make_shared<const Curves>(m_reader->curves) : known;
        QMetaObject::invokeMethod(this, [=, this] {
            m_curves = curves;
            m_rest.start();
            if (std::exchange(m_damage, damage) != damage || isNew)
                emit changed();
        });
    });
}

} // namespace flowstep
