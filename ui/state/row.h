#pragma once

#include "ui/theme/queue_picture.h"
#include "ui/workspace/workspace.h"

namespace flowstep {

/// A variable, a queue, a waiter, a thread or a coordinator, as one entry of a list.
struct Row {
    Selection target;
    Mark mark = Mark::None;
    Tone tone = Tone::Text; ///< Of the value, and of the highlight.
    bool isLit = false;     ///< It changed in this step, or needs attention.
    bool isNested = false;  ///< It belongs to the row above.
    QString title;
    QString note;  ///< Beside the title.
    QString value; ///< At the right.
    /// For the tooltip. That of a large tensor has a line of its own too, above the details.
    ValueGlance glance;
    bool showsGlance = false;
    QStringList details;
    std::vector<float> history;
    std::optional<QueuePicture> queue;
    Tray tray;
    /// Where its value came from, or each of its first items: the step and the thread.
    std::vector<std::pair<StepNumber, ThreadId>> origins;

    // `RowList` fills these in, once for each row.
    QString spokenText;
    std::optional<QStringList> linesBelow; ///< What follows the first line, in lines that fit.

    bool operator==(const Row&) const = default;
};

/// Gives a row the value, and for one with axes its shape and a line of what it holds.
void showValue(const ValueSummary& value, Row& row);

std::vector<Row> queueRows(const Workspace& workspace);
/// With the coordinators after them.
std::vector<Row> threadRows(const Workspace& workspace);
std::vector<Row> variableRows(const Workspace& workspace);

/// Keeps the rows of the variables up to date. A model may have thousands, and a step writes one.
class VariableRowUpdater {
public:
    void operator()(const Workspace& workspace, Changes changes, std::vector<Row>& rows);

private:
    std::tuple<GraphId, SessionId, EventNumber> m_shown{noId, noId, 0};
    StepNumber m_step = 0;
};

/// What a thread does or waits for, in a few words.
Row threadRow(const Moment& moment, ThreadId thread);

} // namespace flowstep
