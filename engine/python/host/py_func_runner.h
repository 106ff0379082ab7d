#pragma once

#include "engine/runtime/logical_thread.h"
#include "engine/runtime/wait.h"

#include <array>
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
    struct Pool {
        std::deque<std::pair<std::string, std::shared_ptr<Wait>>> calls;
        std::vector<LogicalThread*> parked;
    };

    [[noreturn]] void serve(Pool& pool);

    Host& m_host;
    std::array<Pool, 2> m_pools; ///< By whether their threads yield at lines.
};

} // namespace flowstep::python
