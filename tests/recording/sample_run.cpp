#include "tests/recording/sample_run.h"

namespace flowstep {
namespace {

using namespace event;

// The ids of different things differ, so that two that are swapped show.
constexpr GraphId graph = 0;
constexpr SessionId session = 1;
constexpr ThreadId runner = 2;
constexpr NodeId constant = 3;
constexpr NodeId variable = 4;
constexpr NodeId queueNode = 5;
constexpr NodeId take = 6;
constexpr QueueId queue = 0;
constexpr RunId run = 5'000'000'000;
constexpr Actor taker{.thread = runner, .run = run, .node = take};
constexpr QueueLayout layout{.kind = QueueKind::RandomShuffle, .capacity = 9, .minAfterDequeue = 4};

ValueSummary reals() {
    return {.dtype = DType::Float32,
            .shape = {2, 1},
            .head = Tensor::vector<float>({0.5F, -3}),
            .buffer = 77,
            .hasNonFinite = true};
}

ValueSummary words() {
    return {.dtype = DType::String,
            .shape = {3},
            .head = Tensor::vector<std::string>({"tea", "", std::string(70, 'x')})};
}

SourceLine line(int number) {
    return {.file = 1, .line = number};
}

NodeRef ref(NodeId node) {
    return {.graph = graph, .node = node};
}

Port port(NodeId node, int index = 0) {
    return {.node = node, .index = index};
}

Message message(const std::string& id) {
    return {.id = id, .arguments = {"one", "two"}};
}

NodeAdded plainNode(NodeId id, const std::string& name, OpRole role) {
    return {.ref = ref(id),
            .name = name,
            .type = "Plain",
            .role = role,
            .outputs = {{.dtype = DType::Float32, .shape = PartialShape::scalar()},
                        {.dtype = DType::String}}};
}

std::vector<Event> opening() {
    return {
        Started{.seed = -12, .preset = Preset::Bursty},
        ScheduleSet{.schedule = {{.choice = 3, .option = 1}, {.choice = 8, .option = 2}}},
        GraphOpening{.path = "model.pb"},
        FileLoaded{.file = 0, .path = "main.py", .text = "import helper\n"},
        FileLoaded{.file = 1, .path = "helper.py", .text = "# 你好\n" + std::string(200, '\n')},
        OpExplained{.type = "Plain", .explanation = "Does little.", .family = "math"},
        plainNode(0, "a", OpRole::Compute),
        plainNode(1, "b", OpRole::Placeholder),
        plainNode(2, "c", OpRole::Alias),
        plainNode(constant, "k", OpRole::Constant),
        plainNode(variable, "v", OpRole::Variable),
        NodeAdded{.ref = ref(queueNode),
                  .name = "q",
                  .type = "RandomShuffleQueueV2",
                  .role = OpRole::Queue,
                  .inputs = {port(constant, 1)},
                  .controlInputs = {1, 2},
                  .outputs = {{.dtype = DType::Resource, .isRef = true, .shape = {-1, 3}}},
                  .attributes = {{.name = "seed", .text = "7"}},
                  .line = line(11),
                  .constant = reals(),
                  .queue = layout,
                  .device = "cpu:0",
                  .obstacle = "It is only a sample."},
        plainNode(take, "take", OpRole::Dequeue),
        GraphOpened{.format = "GraphDef",
                    .checkpoint = "model-3",
                    .faults = {"A fault."},
                    .warnings = {"A warning.", "Another."}},
    };
}

std::vector<Event> building() {
    return {
        ThreadStarted{.thread = mainThreadId, .name = "MainThread", .label = "main"},
        ThreadStarted{
            .thread = 1, .name = "Closer", .label = "closer-0", .kind = ThreadKind::Closer},
        CoordinatorChanged{.coordinator = 0,
                           .isStopRequested = true,
                           .stoppedBy = runner,
                           .error = "ValueError",
                           .awaited = {1, 0}},
        ThreadStarted{.thread = runner,
                      .name = "Runner",
                      .label = "runner-0",
                      .kind = ThreadKind::Runner,
                      .isDaemon = true,
                      .op = ref(take),
                      .coordinator = 0},
        NodeRewired{.ref = ref(take), .inputs = {port(queueNode)}, .controlInputs = {2}},
        ShapeSet{.graph = graph, .port = port(constant, 1), .shape = {3}},
        NameBound{.name = "self.k",
                  .kind = SubjectKind::Variable,
                  .graph = graph,
                  .id = constant,
                  .output = 1},
        ScopeEntered{
            .graph = graph, .path = "outer", .isVariableScope = true, .reuse = Reuse::Auto},
        ReuseTurnedOn{.graph = graph, .path = "outer/inner"},
        ControlBlockEntered{.graph = graph, .dependencies = {1, constant}},
        VariableCreated{.ref = ref(variable),
                        .isTrainable = true,
                        .isResource = true,
                        .dtype = DType::Float64,
                        .shape = {2, 1}},
        VariableCreated{.ref = ref(variable), .isTrainable = true, .isShareable = true},
        VariableReused{.ref = ref(variable), .nameScope = "outer_1"},
        RunnerCreated{.queue = ref(queueNode), .enqueueOps = {take, 2}},
        Collected{.ref = ref(variable), .key = "losses"},
        ClockRead{.seconds = 1.25},
        Printed{.thread = runner, .stream = Stream::Error, .text = std::string("a\0b\n", 4)},
        FigureDrawn{.figure = 3, .title = "Loss", .png = "\x89PNG"},
        StepEnded{.thread = mainThreadId, .line = line(12), .isQuiet = true, .isNotable = true},
    };
}

std::vector<Event> running() {
    const Actor giver{.thread = 1, .run = 7, .node = 2};
    return {
        SessionOpened{.session = 0, .graph = graph},
        SessionClosed{.session = 0},
        SessionOpened{.session = session, .graph = graph},
        PlanMade{.plan = 0, .graph = graph},
        PlanMade{.plan = 1,
                 .graph = graph,
                 .nodes = {constant, queueNode, take},
                 .feeds = {port(1)},
                 .fetches = {port(take, 1)},
                 .targets = {queueNode}},
        RunBegan{.run = 7, .session = session, .thread = 1, .plan = 0},
        RunBegan{.run = run, .session = session, .thread = runner, .plan = 1, .feeds = {reals()}},
        VariableWritten{.session = session, .variable = variable, .value = reals()},
        QueueOpened{.queue = queue, .session = session, .node = queueNode, .layout = layout},
        ItemEnqueued{
            .queue = queue, .item = 20, .position = 0, .components = {words()}, .by = giver},
        ItemEnqueued{
            .queue = queue, .item = 21, .position = 1, .components = {reals()}, .by = giver},
        ItemTaken{.queue = queue, .item = 21, .position = 1, .by = taker},
        WaitersChanged{
            .queue = queue,
            .waiters = {{.actor = taker, .kind = WaiterKind::Close, .wanted = 8, .moved = 3}}},
        ThreadChanged{.thread = runner,
                      .activity = Activity::JoiningThread,
                      .target = 1,
                      .deadline = 0,
                      .line = line(13)},
        StepEnded{.kind = StepKind::OpResumed,
                  .thread = runner,
                  .run = run,
                  .node = take,
                  .line = line(14),
                  .clock = 123'456,
                  .isQuiet = true,
                  .endsRun = true},
        QueueClosed{.queue = queue, .by = giver, .cancelsEnqueues = true},
        ItemsReleased{.queue = queue, .by = taker, .fate = ItemFate::PutBack},
        OpChanged{.run = run,
                  .node = take,
                  .state = OpState::Done,
                  .iteration = 9,
                  .outputs = {reals(), words(), {}}},
        RunEnded{.run = run, .fetches = {words()}},
        RunEnded{.run = 7,
                 .failure =
                     RunFailure{.code = ErrorCode::OutOfRange, .message = "Closed.", .node = 2}},
        StepEnded{.kind = StepKind::OpFired, .thread = runner, .run = run, .node = take},
    };
}

std::vector<Event> stopping() {
    const WaitLink wait{.thread = runner,
                        .op = ref(take),
                        .queue = queue,
                        .sentence = message("wait"),
                        .threadLine = line(15),
                        .opLine = line(16),
                        .queueLine = line(17)};
    const Order order{.kind = OrderKind::Close,
                      .graph = 8,
                      .session = 9,
                      .fetches = {port(take, 1)},
                      .targets = {constant},
                      .feeds = {{.port = port(1), .value = "[1, 2]"}},
                      .path = "model-4",
                      .allowsStandIns = true,
                      .node = queueNode,
                      .thread = runner,
                      .values = {"8", "9"}};
    const StackFrame frame{.function = "work", .line = line(18), .locals = {"n", "3"}};
    return {
        Found{.finding = {.code = "split_batch",
                          .why = message("why"),
                          .fix = message("fix"),
                          .nodes = {ref(take)},
                          .line = line(19)}},
        Diagnosed{.diagnosis = {.code = "no_producer",
                                .isCertain = false,
                                .cause = message("cause"),
                                .fix = message("cure"),
                                .chain = {wait},
                                .rootQueues = {queue},
                                .rootOps = {ref(take)}}},
        Stopped{.reason = StopReason::Breakpoint,
                .waits = {wait},
                .breakpoint = 4,
                .hits = 6,
                .line = line(20),
                .stacks = {{.thread = runner, .frames = {frame}}}},
        Chosen{.order = order, .step = 3, .wasStalled = true},
        Remarked{.message = message("remark"), .isRefusal = true},
        ProgramEnded{.exitStatus = 5,
                     .error =
                         UncaughtError{.type = "KeyError", .message = "'w'", .line = line(21)}},
    };
}

} // namespace

std::vector<Event> sampleRun() {
    std::vector<Event> events;
    for (const std::vector<Event>& part : {opening(), building(), running(), stopping()})
        events.insert(events.end(), part.begin(), part.end());
    return events;
}

SavedRehearsal sampleRehearsal() {
    return {.bookmarks = {{.name = "Here",
                           .step = 2,
                           .fingerprint = 0xfedc'ba98'7654'3210,
                           .page = 3,
                           .view = "{}",
                           .camera = {-1.5, 0, 640, 480},
                           .panes = "panes",
                           .isPresenting = true}},
            .breakpoints = {{.kind = BreakKind::Write,
                             .subject = "v",
                             .line = 22,
                             .relation = Relation::Greater,
                             .bound = 0.75,
                             .firstHit = 4,
                             .isEnabled = false}},
            .arguments = {"--rate", "0.1"}};
}

} // namespace flowstep
