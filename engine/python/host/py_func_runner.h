#pragma once

#include "engine/runtime/logical_thread.h"
#include "engine/runtime/wait.h"

#include <deque>

namespace flowstep::python {

struct Host;

/// Runs the functions of `py_func` ops on threads of their own, so that they may wait too.
class PyFuncRunner final : public ProgramFunctions {
public:
    explicit PyFuncRunner(Host& host);

    void callLater(const std::string& token, std::shared_ptr<Wait> wait) override;
    std::vector<Tensor> callNow(const std::string& token, std::vector<Tensor> arguments) override;
    /// For a process that was forked off.
    void forgetThreads();

private:
    [[noreturn]] void serve();

    Host& m_host;
    std::deque<std::pair<std::string, std::shared_ptr<Wait>>> m_calls;
    std::vector<LogicalThread*> m_parked;
};

} // namespace flowstep::python
