#pragma once

#include "engine/protocol/program_events.h"
#include "engine/python/binding/conversion.h"
#include "engine/tensor/error.h"

// What crosses when C++ calls the package's own Python, in `bridge` and `flowstep_host`.
namespace flowstep::python {

/// A function of tensorflow/_api/bridge.py.
py::object bridged(const Call& call, const char* name);

struct OutputParts {
    Handle<Output> handle;
    int dtypeNumber = 0;
    bool isRef = false;
};
PYTHON_STRUCT(OutputParts, handle, dtypeNumber, isRef);

/// What a `tf.Operation` is made from.
struct OperationParts {
    Handle<const Node*> handle;
    int id = 0;
    std::string name;
    std::string type;
    std::vector<OutputParts> outputs;
};
PYTHON_STRUCT(OperationParts, handle, id, name, type, outputs);

/// What a `tf.Variable` is made from.
struct VariableParts {
    Handle<const Variable*> handle;
    Output storage;
    Output snapshot;
    const Node* initializer = nullptr;
    std::optional<Output> initialValue;
    bool isTrainable = true;
    const Node* writtenBy = nullptr;
};
PYTHON_STRUCT(VariableParts, handle, storage, snapshot, initializer, initialValue, isTrainable,
              writtenBy);

/// What a Tensor is made from.
struct ArrayParts {
    int dtypeNumber = 0;
    Ints shape;
    py::object elements; ///< In order: as a buffer, or as a list of strings.
};
PYTHON_STRUCT(ArrayParts, dtypeNumber, shape, elements);

enum class OperandForm : std::uint8_t {
    Script, ///< Plain Python values.
    Array,  ///< A NumPy array.
    List,   ///< A list that has tensors in it.
    Other,  ///< An object that stands for the value, and is to be described in turn.
};

struct DescribedOperand {
    OperandForm form = OperandForm::Other;
    py::object value;
};
PYTHON_STRUCT(DescribedOperand, form, value);

/// How the function of a `py_func` op ended.
struct PyFuncOutcome {
    std::optional<ErrorCode> error;
    std::string message;
    std::vector<Tensor> results;
    bool isInterrupt = false; ///< The error is a KeyboardInterrupt.
};
PYTHON_STRUCT(PyFuncOutcome, error, message, results, isInterrupt);

struct SourceFile {
    int number = 0; ///< `noId` for a file that is not the user's.
    std::vector<int> statementOfLine;
    std::vector<int> pollingLines;       ///< Those of the loops that only poll.
    std::vector<int> comprehendingLines; ///< The first ones of the statements with a comprehension.
};
PYTHON_STRUCT(SourceFile, number, statementOfLine, pollingLines, comprehendingLines);

/// The program's pools of threads and processes.
struct PoolSurvey {
    bool isBusy = false; ///< One has a job.
    std::vector<int> idleThreads;
    std::vector<int> idleProcesses;
};
PYTHON_STRUCT(PoolSurvey, isBusy, idleThreads, idleProcesses);

struct FrameDescription {
    std::string function;
    Strings locals; ///< A name, then its value as text, and so on.
};
PYTHON_STRUCT(FrameDescription, function, locals);

struct ValueDescription {
    std::string name;
    std::string text;
    bool hasParts = false;
    int graph = noId; ///< With the node and its output, for what stands for something of a graph.
    int node = noId;
    int output = 0;
};
PYTHON_STRUCT(ValueDescription, name, text, hasParts, graph, node, output);

struct InspectedValue {
    ValueDescription value;
    std::vector<ValueDescription> parts;
    std::int64_t partCount = 0;
    py::object array; ///< None, unless the value can be shown as a tensor.
    std::string error;
};
PYTHON_STRUCT(InspectedValue, value, parts, partCount, array, error);

PYTHON_STRUCT(SourceLine, file, line);
PYTHON_STRUCT(event::UncaughtError, type, message, line, finding);
PYTHON_STRUCT(event::ProgramEnded, exitStatus, error);

} // namespace flowstep::python
