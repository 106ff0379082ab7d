#pragma once

#include <QStringList>

namespace flowstep {

/// The interpreters of the conda environments and virtualenvs that have a TensorFlow: the active
/// ones, those in the usual folders, and those beside the program.
QStringList findTensorFlowPythons(const QString& program);

} // namespace flowstep
