#pragma once

#include "ui/tensor/tensor_slice.h"
#include "ui/workspace/workspace.h"

class QWidget;

namespace flowstep {

/// Asks for a file, and writes the whole tensor as `.npy` or the slice as CSV, off the window's
/// thread.
void askToSave(QWidget& parent, const TensorSlice& slice, const Workspace& workspace);

/// Puts the slice on the clipboard as a table, or says that it is too large.
void copyToClipboard(QWidget& parent, const TensorSlice& slice);

} // namespace flowstep
