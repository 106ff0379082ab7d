#pragma once

#include <QFileInfo>
#include <QTest>

/// The environment whose TensorFlow is tried. TENSORFLOW_ENVIRONMENT names another.
inline QString tensorFlowEnvironment() {
    return qEnvironmentVariable("TENSORFLOW_ENVIRONMENT", INSTALLED_TENSORFLOW);
}

inline void skipWithoutTensorFlow() {
    if (!QFileInfo::exists(tensorFlowEnvironment() + "/bin/python"))
        QSKIP("There is no TensorFlow to try. scripts/test installs it where there is a conda.");
}
