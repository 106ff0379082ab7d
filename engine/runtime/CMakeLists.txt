flowstep_library(flowstep_runtime
    clock.cpp
    coordinator.cpp
    dataflow.cpp
    fair_policy.cpp
    item_store.cpp
    journal.cpp
    live_queue.cpp
    lock.cpp
    plan.cpp
    run.cpp
    run_services.cpp
    runner_threads.cpp
    runtime.cpp
    scheduler.cpp
    session.cpp
    timers.cpp)
target_link_libraries(flowstep_runtime PUBLIC flowstep_graph flowstep_protocol)
