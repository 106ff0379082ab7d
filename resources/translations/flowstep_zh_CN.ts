<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Blocks</name>
    <message>
        <source>Constant</source>
        <translation>常量</translation>
    </message>
    <message>
        <source>Placeholder</source>
        <translation>占位符</translation>
    </message>
    <message>
        <source>Variable</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>Shared variable</source>
        <translation>共享变量</translation>
    </message>
    <message>
        <source>Assign</source>
        <translation>赋值</translation>
    </message>
    <message>
        <source>Assign add</source>
        <translation>加并赋值</translation>
    </message>
    <message>
        <source>Assign subtract</source>
        <translation>减并赋值</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>加</translation>
    </message>
    <message>
        <source>Subtract</source>
        <translation>减</translation>
    </message>
    <message>
        <source>Multiply</source>
        <translation>乘</translation>
    </message>
    <message>
        <source>Divide</source>
        <translation>除</translation>
    </message>
    <message>
        <source>Square</source>
        <translation>平方</translation>
    </message>
    <message>
        <source>Matrix product</source>
        <translation>矩阵乘积</translation>
    </message>
    <message>
        <source>Identity</source>
        <translation>恒等</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>组合</translation>
    </message>
    <message>
        <source>Random uniform</source>
        <translation>均匀随机数</translation>
    </message>
    <message>
        <source>Random normal</source>
        <translation>正态随机数</translation>
    </message>
    <message>
        <source>FIFO queue</source>
        <translation>先进先出队列</translation>
    </message>
    <message>
        <source>Shuffle queue</source>
        <translation>随机队列</translation>
    </message>
    <message>
        <source>Padding queue</source>
        <translation>填充队列</translation>
    </message>
    <message>
        <source>Priority queue</source>
        <translation>优先队列</translation>
    </message>
    <message>
        <source>Enqueue</source>
        <translation>入队</translation>
    </message>
    <message>
        <source>Enqueue many</source>
        <translation>批量入队</translation>
    </message>
    <message>
        <source>Dequeue</source>
        <translation>出队</translation>
    </message>
    <message>
        <source>Dequeue many</source>
        <translation>批量出队</translation>
    </message>
    <message>
        <source>Dequeue up to</source>
        <translation>至多出队</translation>
    </message>
    <message>
        <source>Queue size</source>
        <translation>队列长度</translation>
    </message>
    <message>
        <source>Queue is closed</source>
        <translation>队列是否关闭</translation>
    </message>
    <message>
        <source>Close queue</source>
        <translation>关闭队列</translation>
    </message>
    <message>
        <source>Queue runner</source>
        <translation>队列运行器</translation>
    </message>
    <message>
        <source>Minimize</source>
        <translation>最小化</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
</context>
<context>
    <name>BoxItem</name>
    <message>
        <source>%1 data and %2 control edges are only counted. A click draws them.</source>
        <translation>有 %1 条数据边和 %2 条控制边只计数而未画出。点击即可画出。</translation>
    </message>
    <message>
        <source>no value yet</source>
        <translation>尚无值</translation>
    </message>
    <message>
        <source>%1k</source>
        <translation>%1千</translation>
    </message>
    <message>
        <source>It is not restored yet. The checkpoint holds this:</source>
        <translation>尚未恢复。检查点中保存的是：</translation>
    </message>
    <message>
        <source>This is the first of %1 edges.</source>
        <translation>这是 %1 条边中的第一条。</translation>
    </message>
    <message>
        <source>backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Its gradient, whose norm stands on the edge:</source>
        <translation>它的梯度（边上标的是其范数）：</translation>
    </message>
</context>
<context>
    <name>Breakpoints</name>
    <message>
        <source>line %1 of %2</source>
        <translation>%2 第 %1 行</translation>
    </message>
    <message>
        <source>%1 fires</source>
        <translation>%1 执行</translation>
    </message>
    <message>
        <source>an op in %1 fires</source>
        <translation>%1 中有操作执行</translation>
    </message>
    <message>
        <source>%1 changes</source>
        <translation>%1 改变</translation>
    </message>
    <message>
        <source>%1 turns full</source>
        <translation>%1 变满</translation>
    </message>
    <message>
        <source>%1 turns empty</source>
        <translation>%1 变空</translation>
    </message>
    <message>
        <source>%1 is closed</source>
        <translation>%1 被关闭</translation>
    </message>
    <message>
        <source>an op blocks</source>
        <translation>有操作阻塞</translation>
    </message>
    <message>
        <source>a NaN or an infinity</source>
        <translation>出现 NaN 或无穷大</translation>
    </message>
</context>
<context>
    <name>CanvasLayout</name>
    <message>
        <source>to a queue</source>
        <translation>放入队列</translation>
    </message>
</context>
<context>
    <name>Catalogue</name>
    <message>
        <source>Builds the constant {0} = {1}.</source>
        <translation>构建常量 {0} = {1}。</translation>
    </message>
    <message>
        <source>A control edge makes {0} wait for {1}.</source>
        <translation>一条控制边让 {0} 等待 {1}。</translation>
    </message>
    <message>
        <source>Builds {0}, which will take from {1} each time it is run.</source>
        <translation>构建 {0}：它每次运行都从 {1} 取出元素。</translation>
    </message>
    <message>
        <source>Builds {0}, which will put {2} into {1} each time it is run.</source>
        <translation>构建 {0}：它每次运行都把 {2} 放入 {1}。</translation>
    </message>
    <message>
        <source>Builds {0}, which computes nothing: its control edges make it wait for {1}.</source>
        <translation>构建 {0}：它不做计算，只通过控制边等待 {1}。</translation>
    </message>
    <message>
        <source>Builds {0} out of {1} new ops. Nothing runs yet.</source>
        <translation>用 {1} 个新操作构建 {0}。还没有运行任何东西。</translation>
    </message>
    <message>
        <source>Builds {0} as {1}. Nothing runs yet.</source>
        <translation>把 {0} 构建为 {1}。还没有运行任何东西。</translation>
    </message>
    <message>
        <source>Builds the placeholder {0}, whose value each run must feed.</source>
        <translation>构建占位符 {0}，每次运行都必须馈入它的值。</translation>
    </message>
    <message>
        <source>Builds {0} ({2}), which will change {1} each time it is run.</source>
        <translation>构建 {0}（{2}）：它每次运行都会改变 {1}。</translation>
    </message>
    <message>
        <source>Adds {0} to the collection {1}.</source>
        <translation>把 {0} 加入集合 {1}。</translation>
    </message>
    <message>
        <source>Ops built in this block get none of the outer control edges.</source>
        <translation>在此代码块中构建的操作不带外层的任何控制边。</translation>
    </message>
    <message>
        <source>Every op built in this block will wait for {0}.</source>
        <translation>在此代码块中构建的每个操作都要等待 {0}。</translation>
    </message>
    <message>
        <source>{0} is now another name for {1}. No op is built.</source>
        <translation>{0} 现在是 {1} 的另一个名字。没有构建操作。</translation>
    </message>
    <message>
        <source>{0} is only another name for {1}. No op is built, so nothing gets the control edge.</source>
        <translation>{0} 只是 {1} 的另一个名字。没有构建操作，所以谁也得不到控制边。</translation>
    </message>
    <message>
        <source>{0} now names an object that was there already.</source>
        <translation>{0} 现在指向一个已有的对象。</translation>
    </message>
    <message>
        <source>{0} now names the thread {1}.</source>
        <translation>{0} 现在指向线程 {1}。</translation>
    </message>
    <message>
        <source>Builds {0}, a first-in, first-out queue of capacity {1}.</source>
        <translation>构建 {0}：容量为 {1} 的先进先出队列。</translation>
    </message>
    <message>
        <source>Builds {0}, a queue of capacity {1} that gives its smallest first.</source>
        <translation>构建 {0}：容量为 {1}、最小者先出的队列。</translation>
    </message>
    <message>
        <source>Builds {0}, a shuffling queue of capacity {1} that keeps at least {2} while it is open.</source>
        <translation>构建 {0}：容量为 {1} 的随机队列，未关闭时至少保留 {2} 个元素。</translation>
    </message>
    <message>
        <source>Makes a runner that will fill {0} from {1} threads, once it is started.</source>
        <translation>创建一个运行器：启动后它用 {1} 个线程填充 {0}。</translation>
    </message>
    <message>
        <source>Makes a runner that will run {2} over and over, once it is started.</source>
        <translation>创建一个运行器：启动后它反复运行 {2}。</translation>
    </message>
    <message>
        <source>Enters the variable scope {0}, where get_variable reuses what exists.</source>
        <translation>进入变量作用域 {0}，其中 get_variable 会复用已有的变量。</translation>
    </message>
    <message>
        <source>Enters the name scope {0}: ops built here get that prefix.</source>
        <translation>进入名称作用域 {0}：在此构建的操作都带这个前缀。</translation>
    </message>
    <message>
        <source>From here on, get_variable in {0} finds variables instead of making them.</source>
        <translation>从这里起，{0} 中的 get_variable 只查找变量，不再创建。</translation>
    </message>
    <message>
        <source>Enters the variable scope {0} with reuse on: get_variable makes nothing.</source>
        <translation>进入变量作用域 {0} 并开启复用：get_variable 不会创建变量。</translation>
    </message>
    <message>
        <source>Enters the root scope, where names get no prefix.</source>
        <translation>进入根作用域，名字不带前缀。</translation>
    </message>
    <message>
        <source>From here on, get_variable finds variables instead of making them.</source>
        <translation>从这里起，get_variable 只查找变量，不再创建。</translation>
    </message>
    <message>
        <source>Enters the variable scope {0}: variables and ops get that prefix.</source>
        <translation>进入变量作用域 {0}：变量和操作都带这个前缀。</translation>
    </message>
    <message>
        <source>Creates the variable {1}, here called {0}. It has no value until its initializer runs.</source>
        <translation>创建变量 {1}，这里叫 {0}。初始化操作运行之前它没有值。</translation>
    </message>
    <message>
        <source>Creates {0} variables: {1}.</source>
        <translation>创建 {0} 个变量：{1}。</translation>
    </message>
    <message>
        <source>Creates the variable {0}. It has no value until its initializer runs.</source>
        <translation>创建变量 {0}。初始化操作运行之前它没有值。</translation>
    </message>
    <message>
        <source>Reuses the variables {0}: none is created.</source>
        <translation>复用变量 {0}：没有创建新变量。</translation>
    </message>
    <message>
        <source>Reuses the variable {0}, here called {1}: none is created.</source>
        <translation>复用变量 {0}，这里叫 {1}：没有创建新变量。</translation>
    </message>
    <message>
        <source>Makes the coordinator {0}, a stop flag that threads share.</source>
        <translation>创建协调器 {0}，即各线程共用的停止标志。</translation>
    </message>
    <message>
        <source>Its {0} asks all the coordinator&apos;s threads to stop.</source>
        <translation>它的 {0} 请求协调器的所有线程停止。</translation>
    </message>
    <message>
        <source>{0} asks the coordinator&apos;s threads to stop.</source>
        <translation>{0} 请求协调器的线程停止。</translation>
    </message>
    <message>
        <source>By hand, the run of {0} is cancelled.</source>
        <translation>手动取消了 {0} 的运行。</translation>
    </message>
    <message>
        <source>By hand, {0} is taken from {1}.</source>
        <translation>手动从 {1} 取出 {0}。</translation>
    </message>
    <message>
        <source>By hand, {0} is put into {1}.</source>
        <translation>手动把 {0} 放入 {1}。</translation>
    </message>
    <message>
        <source>By hand, {1} is set to {0}.</source>
        <translation>手动把 {1} 设为 {0}。</translation>
    </message>
    <message>
        <source>This graph records no queue runner that could be started.</source>
        <translation>这张图没有记录可启动的队列运行器。</translation>
    </message>
    <message>
        <source>This graph has no variable with an initializer.</source>
        <translation>这张图没有带初始化操作的变量。</translation>
    </message>
    <message>
        <source>{0}</source>
        <translation>{0}</translation>
    </message>
    <message>
        <source>Restores {0} of the graph&apos;s {1} variables from {2}.</source>
        <translation>从 {2} 恢复了图中 {1} 个变量中的 {0} 个。</translation>
    </message>
    <message>
        <source>{0} prints an empty line.</source>
        <translation>{0} 打印一个空行。</translation>
    </message>
    <message>
        <source>{0} draws a figure.</source>
        <translation>{0} 画了一幅图。</translation>
    </message>
    <message>
        <source>{0} prints “{1}”.</source>
        <translation>{0} 打印“{1}”。</translation>
    </message>
    <message>
        <source>{0} asks the session for {1}, which needs {2} of the graph&apos;s {3} ops.</source>
        <translation>{0} 向会话请求 {1}，这需要图中 {3} 个操作里的 {2} 个。</translation>
    </message>
    <message>
        <source>The run of {0} fails with {1}.</source>
        <translation>{0} 的运行以 {1} 失败。</translation>
    </message>
    <message>
        <source>It feeds {0}.</source>
        <translation>它馈入 {0}。</translation>
    </message>
    <message>
        <source>{2} fails with {1}, which ends the run of {0}.</source>
        <translation>{2} 以 {1} 失败，{0} 的运行就此结束。</translation>
    </message>
    <message>
        <source>The run returns {0}.</source>
        <translation>运行返回 {0}。</translation>
    </message>
    <message>
        <source>The run of {0} has waited too long, and fails with DeadlineExceededError.</source>
        <translation>{0} 的运行等得太久，以 DeadlineExceededError 失败。</translation>
    </message>
    <message>
        <source>The session closes.</source>
        <translation>会话关闭。</translation>
    </message>
    <message>
        <source>Opens a session, which will hold the values of variables and queues.</source>
        <translation>打开一个会话，变量和队列的值都保存在其中。</translation>
    </message>
    <message>
        <source>The thread {0} ends.</source>
        <translation>线程 {0} 结束。</translation>
    </message>
    <message>
        <source>{0} moves on.</source>
        <translation>{0} 继续执行。</translation>
    </message>
    <message>
        <source>{0} starts {2} threads: {1}.</source>
        <translation>{0} 启动 {2} 个线程：{1}。</translation>
    </message>
    <message>
        <source>{0} starts the thread {1}.</source>
        <translation>{0} 启动线程 {1}。</translation>
    </message>
    <message>
        <source>The main program is over, and waits for the threads that are not daemons.</source>
        <translation>主程序已结束，正在等待非守护线程。</translation>
    </message>
    <message>
        <source>{0} waits for the coordinator&apos;s threads to end.</source>
        <translation>{0} 等待协调器的线程结束。</translation>
    </message>
    <message>
        <source>{0} waits for a lock or an event.</source>
        <translation>{0} 等待一把锁或一个事件。</translation>
    </message>
    <message>
        <source>{0} waits for something outside Flowstep, such as input.</source>
        <translation>{0} 等待 Flowstep 之外的东西，比如输入。</translation>
    </message>
    <message>
        <source>{0} sleeps for {1} s.</source>
        <translation>{0} 休眠 {1} 秒。</translation>
    </message>
    <message>
        <source>{0} waits until a stop is requested.</source>
        <translation>{0} 等待停止请求。</translation>
    </message>
    <message>
        <source>{0} waits for {1} to end.</source>
        <translation>{0} 等待 {1} 结束。</translation>
    </message>
    <message>
        <source>{0} passes on the value of {1}, which is {2}.</source>
        <translation>{0} 把 {1} 的值 {2} 传递下去。</translation>
    </message>
    <message>
        <source>{0} computes {1} and gives {2}.</source>
        <translation>{0} 计算 {1}，得到 {2}。</translation>
    </message>
    <message>
        <source>The constant {0} gives {1}.</source>
        <translation>常量 {0} 给出 {1}。</translation>
    </message>
    <message>
        <source>{0} is skipped: it lies on the branch not taken.</source>
        <translation>{0} 被跳过：它位于未选中的分支。</translation>
    </message>
    <message>
        <source>{0} brings {1} into the loop.</source>
        <translation>{0} 把 {1} 带入循环。</translation>
    </message>
    <message>
        <source>{0} brings {1} out of the loop.</source>
        <translation>{0} 把 {1} 带出循环。</translation>
    </message>
    <message>
        <source>{0} ({1}) gives {2}.</source>
        <translation>{0}（{1}）给出 {2}。</translation>
    </message>
    <message>
        <source>{0} computes nothing: it only had to wait for {1}.</source>
        <translation>{0} 不做计算：它只需等待 {1}。</translation>
    </message>
    <message>
        <source>{0} is handed to the ops that use it.</source>
        <translation>{0} 被交给使用它的操作。</translation>
    </message>
    <message>
        <source>This is iteration {0}.</source>
        <translation>这是第 {0} 次迭代。</translation>
    </message>
    <message>
        <source>{0} passes on {1}, from the one input that is live.</source>
        <translation>{0} 从唯一有效的输入传出 {1}。</translation>
    </message>
    <message>
        <source>{0} carries {1} into the next iteration.</source>
        <translation>{0} 把 {1} 带入下一次迭代。</translation>
    </message>
    <message>
        <source>{0} has nothing to do.</source>
        <translation>{0} 无事可做。</translation>
    </message>
    <message>
        <source>{0} draws {1}.</source>
        <translation>{0} 抽到 {1}。</translation>
    </message>
    <message>
        <source>{0} reads {1}, which holds {2}.</source>
        <translation>{0} 读取 {1}，其值为 {2}。</translation>
    </message>
    <message>
        <source>{0} is awake again: {1} is done.</source>
        <translation>{0} 醒来了：{1} 已完成。</translation>
    </message>
    <message>
        <source>{0} is awake again: {1} gives {2}.</source>
        <translation>{0} 醒来了：{1} 给出 {2}。</translation>
    </message>
    <message>
        <source>{0} ({1}) runs.</source>
        <translation>{0}（{1}）运行。</translation>
    </message>
    <message>
        <source>{0} sends {1} down its false side; the true side is dead.</source>
        <translation>{0} 把 {1} 送往假分支；真分支失效。</translation>
    </message>
    <message>
        <source>{0} sends {1} down its true side; the false side is dead.</source>
        <translation>{0} 把 {1} 送往真分支；假分支失效。</translation>
    </message>
    <message>
        <source>Its control edge made it wait for {0}.</source>
        <translation>控制边让它等待了 {0}。</translation>
    </message>
    <message>
        <source>{0} changes {1} from {2} to {3}.</source>
        <translation>{0} 把 {1} 从 {2} 改为 {3}。</translation>
    </message>
    <message>
        <source>{0} gives {1} its first value, {2}.</source>
        <translation>{0} 给 {1} 赋了第一个值 {2}。</translation>
    </message>
    <message>
        <source>{0} writes {1}, which is now {2}.</source>
        <translation>{0} 写入 {1}，它现在是 {2}。</translation>
    </message>
    <message>
        <source>{0} waits in {1}.</source>
        <translation>{0} 在 {1} 处等待。</translation>
    </message>
    <message>
        <source>{0} is blocked in {1}: it needs {3} items from {2}.</source>
        <translation>{0} 阻塞在 {1}：它需要 {2} 中的 {3} 个元素。</translation>
    </message>
    <message>
        <source>{0} is blocked in {1}: it needs an item, and {2} is empty.</source>
        <translation>{0} 阻塞在 {1}：它需要一个元素，而 {2} 是空的。</translation>
    </message>
    <message>
        <source>{0} is blocked in {1}: to keep its min_after_dequeue, {2} must hold {3}, and it holds {4}.</source>
        <translation>{0} 阻塞在 {1}：为了保住 min_after_dequeue，{2} 必须有 {3} 个元素，而现在只有 {4} 个。</translation>
    </message>
    <message>
        <source>{0} is blocked in {1}: it needs {3} items from {2}, and holds {4}.</source>
        <translation>{0} 阻塞在 {1}：它需要 {2} 中的 {3} 个元素，已拿到 {4} 个。</translation>
    </message>
    <message>
        <source>{0} is blocked in {1}: {2} is full, with {3} items still to go.</source>
        <translation>{0} 阻塞在 {1}：{2} 已满，还有 {3} 个元素没放进去。</translation>
    </message>
    <message>
        <source>{0} is blocked in {1}: it needs a free slot, and {2} is full.</source>
        <translation>{0} 阻塞在 {1}：它需要一个空位，而 {2} 已满。</translation>
    </message>
    <message>
        <source>{0} is blocked in {1}: others are ahead of it in the line at {2}.</source>
        <translation>{0} 阻塞在 {1}：在 {2} 前面还有别人排队。</translation>
    </message>
    <message>
        <source>{0} can supply more.</source>
        <translation>{0} 可以再提供元素。</translation>
    </message>
    <message>
        <source>needs {0} items</source>
        <translation>需要 {0} 个元素</translation>
    </message>
    <message>
        <source>needs 1 item</source>
        <translation>需要 1 个元素</translation>
    </message>
    <message>
        <source>needs {0} queued, has {1}</source>
        <translation>队列需有 {0} 个，现有 {1} 个</translation>
    </message>
    <message>
        <source>needs {0} items, holds {1}</source>
        <translation>需要 {0} 个，已有 {1} 个</translation>
    </message>
    <message>
        <source>needs {0} free slots</source>
        <translation>需要 {0} 个空位</translation>
    </message>
    <message>
        <source>needs a free slot</source>
        <translation>需要一个空位</translation>
    </message>
    <message>
        <source>waits its turn</source>
        <translation>排队等候</translation>
    </message>
    <message>
        <source>The item shares the variable&apos;s buffer, so later writes will change it.</source>
        <translation>该元素与变量共用缓冲区，之后的写入会改变它。</translation>
    </message>
    <message>
        <source>{0} closes {1} and cancels the enqueues that wait.</source>
        <translation>{0} 关闭 {1}，并取消等待中的入队。</translation>
    </message>
    <message>
        <source>{0} closes {1}: nothing more can be put in.</source>
        <translation>{0} 关闭 {1}：不能再放入任何元素。</translation>
    </message>
    <message>
        <source>{0} now holds {1} of the {2} that it needs, and waits on.</source>
        <translation>{0} 已拿到所需 {2} 个中的 {1} 个，继续等待。</translation>
    </message>
    <message>
        <source>The items that {0} held are lost.</source>
        <translation>{0} 手里的元素丢失了。</translation>
    </message>
    <message>
        <source>The items that {0} held go back into the queue.</source>
        <translation>{0} 手里的元素回到了队列。</translation>
    </message>
    <message>
        <source>{0} puts {1} into {2}.</source>
        <translation>{0} 把 {1} 放入 {2}。</translation>
    </message>
    <message>
        <source>{0} puts {1} into {2}. That makes {3} in the queue.</source>
        <translation>{0} 把 {1} 放入 {2}。队列里现有 {3} 个。</translation>
    </message>
    <message>
        <source>{0} takes {1} from {2}. That leaves {3} in the queue.</source>
        <translation>{0} 从 {2} 取出 {1}。队列里还剩 {3} 个。</translation>
    </message>
    <message>
        <source>That wakes {0}.</source>
        <translation>这唤醒了 {0}。</translation>
    </message>
    <message>
        <source>That wakes {0}, which was blocked in {1}.</source>
        <translation>这唤醒了阻塞在 {1} 的 {0}。</translation>
    </message>
    <message>
        <source>{0} waits in {1} to close {2}, behind an enqueue that is not done.</source>
        <translation>{0} 在 {1} 处等着关闭 {2}，前面还有未完成的入队。</translation>
    </message>
    <message>
        <source>{0} waits in {1} for {4} items of {2}, and has {5} so far.</source>
        <translation>{0} 在 {1} 处等待 {2} 的 {4} 个元素，目前已有 {5} 个。</translation>
    </message>
    <message>
        <source>{0} waits in {1} for an item of {2}.</source>
        <translation>{0} 在 {1} 处等待 {2} 的一个元素。</translation>
    </message>
    <message>
        <source>{0} waits in {1} for room in {2}.</source>
        <translation>{0} 在 {1} 处等待 {2} 出现空位。</translation>
    </message>
    <message>
        <source>{0} waits for the Python function of a py_func op.</source>
        <translation>{0} 等待某个 py_func 操作的 Python 函数。</translation>
    </message>
    <message>
        <source>{0} waits in Coordinator.join.</source>
        <translation>{0} 在 Coordinator.join 中等待。</translation>
    </message>
    <message>
        <source>{0} waits for a lock, an event or a queue.Queue.</source>
        <translation>{0} 等待一把锁、一个事件或一个 queue.Queue。</translation>
    </message>
    <message>
        <source>{0} waits outside Flowstep, in a call to the operating system.</source>
        <translation>{0} 在 Flowstep 之外的系统调用中等待。</translation>
    </message>
    <message>
        <source>{0} sleeps.</source>
        <translation>{0} 在休眠。</translation>
    </message>
    <message>
        <source>{0} waits for a stop request.</source>
        <translation>{0} 等待停止请求。</translation>
    </message>
    <message>
        <source>{0} needs an item of {1}, but the QueueRunner that fills {1} was never started.</source>
        <translation>{0} 需要 {1} 的元素，但填充 {1} 的 QueueRunner 从未启动。</translation>
    </message>
    <message>
        <source>Call tf.train.start_queue_runners(sess) before this run.</source>
        <translation>在这次运行之前调用 tf.train.start_queue_runners(sess)。</translation>
    </message>
    <message>
        <source>Add --start-runners, or feed what the dequeue would give.</source>
        <translation>加上 --start-runners，或者直接馈入出队本应给出的值。</translation>
    </message>
    <message>
        <source>Call tf.train.start_queue_runners(sess) only after all runners are added: it starts just those that are there at the time.</source>
        <translation>等所有运行器都添加完再调用 tf.train.start_queue_runners(sess)：它只启动当时已有的那些。</translation>
    </message>
    <message>
        <source>Call create_threads(sess, start=True) on the runner, or give it to tf.train.add_queue_runner before tf.train.start_queue_runners(sess).</source>
        <translation>对该运行器调用 create_threads(sess, start=True)，或者在 tf.train.start_queue_runners(sess) 之前把它交给 tf.train.add_queue_runner。</translation>
    </message>
    <message>
        <source>{1} holds {2} item(s), but while it is open it keeps back min_after_dequeue = {3}, and nothing will add more.</source>
        <translation>{1} 里有 {2} 个元素，但未关闭时它要保留 min_after_dequeue = {3} 个，而且不会再有新元素。</translation>
    </message>
    <message>
        <source>Close {1} after the last enqueue, which lifts the minimum. Or enqueue more, or lower min_after_dequeue.</source>
        <translation>在最后一次入队后关闭 {1}，下限便会失效。也可以多入队一些，或调低 min_after_dequeue。</translation>
    </message>
    <message>
        <source>{0} needs more than {1} holds, and nothing will fill or close {1}.</source>
        <translation>{0} 需要的元素比 {1} 现有的多，而且没有谁会填充或关闭 {1}。</translation>
    </message>
    <message>
        <source>Enqueue enough first, or from another thread. At the end of the input close {1}, so that {0} raises OutOfRangeError.</source>
        <translation>事先入队足够的元素，或从另一个线程入队。输入结束时关闭 {1}，让 {0} 抛出 OutOfRangeError。</translation>
    </message>
    <message>
        <source>The runner of {1} died of the error printed above. Mend that, and start runners with a Coordinator, which closes their queues after an error.</source>
        <translation>{1} 的运行器因上面打印的错误而终止。请先修正它，并用 Coordinator 启动运行器，这样出错后队列会被关闭。</translation>
    </message>
    <message>
        <source>{1} is full at its capacity of {4}, and nothing will take from it.</source>
        <translation>{1} 已达到容量 {4}，而且没有谁会从中取出元素。</translation>
    </message>
    <message>
        <source>Raise the capacity, dequeue from another thread, or close {1} with cancel_pending_enqueues=True when its consumer is done.</source>
        <translation>增大容量，或从另一个线程出队，或在消费者结束后用 cancel_pending_enqueues=True 关闭 {1}。</translation>
    </message>
    <message>
        <source>Each op of a ring needs another that can only run after the next: {0}.</source>
        <translation>环上的每个操作所需的另一个操作，都要等下一个完成后才能运行：{0}。</translation>
    </message>
    <message>
        <source>Break the ring: first put an item into one of these queues, or make room in it.</source>
        <translation>打破这个环：先往其中一个队列放入元素，或腾出空位。</translation>
    </message>
    <message>
        <source>{0} joins threads that go on until a stop is requested, and none was.</source>
        <translation>{0} 在等待一些要收到停止请求才会结束的线程，而没有人发出请求。</translation>
    </message>
    <message>
        <source>Call coord.request_stop() before coord.join(threads).</source>
        <translation>在 coord.join(threads) 之前调用 coord.request_stop()。</translation>
    </message>
    <message>
        <source>{0} waits for a stop request that no thread will make.</source>
        <translation>{0} 在等待一个没有线程会发出的停止请求。</translation>
    </message>
    <message>
        <source>Give the threads a Coordinator, and call coord.request_stop() when the work is done.</source>
        <translation>给这些线程一个 Coordinator，并在工作完成后调用 coord.request_stop()。</translation>
    </message>
    <message>
        <source>{0} waits for something that only a waiting thread could do.</source>
        <translation>{0} 所等的事只有另一个正在等待的线程才能做。</translation>
    </message>
    <message>
        <source>Take locks in the same order everywhere, and see that some thread sets each event and fills each queue.Queue that is waited for.</source>
        <translation>在各处都按相同的顺序加锁，并确保被等待的每个事件都有线程设置、每个 queue.Queue 都有线程填充。</translation>
    </message>
    <message>
        <source>The program is over, but Python waits for threads that will never end: {0}.</source>
        <translation>程序已结束，但 Python 还在等待永远不会结束的线程：{0}。</translation>
    </message>
    <message>
        <source>Start them with a Coordinator, and end with coord.request_stop() and coord.join(threads). Or start them with daemon=True.</source>
        <translation>用 Coordinator 启动它们，最后调用 coord.request_stop() 和 coord.join(threads)。或者以 daemon=True 启动。</translation>
    </message>
    <message>
        <source>Deadlock ({0}): {1}</source>
        <translation>死锁（{0}）：{1}</translation>
    </message>
    <message>
        <source>Fix: {0}</source>
        <translation>修复：{0}</translation>
    </message>
    <message>
        <source>op built at</source>
        <translation>操作构建于</translation>
    </message>
    <message>
        <source>queue built at</source>
        <translation>队列构建于</translation>
    </message>
    <message>
        <source>Probably stuck ({0}), but still running: {1}</source>
        <translation>可能已卡住（{0}），但仍在运行：{1}</translation>
    </message>
    <message>
        <source>waits at</source>
        <translation>等待于</translation>
    </message>
    <message>
        <source>This control_dependencies block builds no op, so nothing waits for {0}. Only ops that are built inside a block get its edges.</source>
        <translation>这个 control_dependencies 代码块没有构建任何操作，所以没有谁等待 {0}。只有在块内构建的操作才会得到控制边。</translation>
    </message>
    <message>
        <source>Build an op in the block, as in y = tf.identity(x), and run that.</source>
        <translation>在块内构建一个操作，例如 y = tf.identity(x)，然后运行它。</translation>
    </message>
    <message>
        <source>Training ran, but nothing in UPDATE_OPS ever did, so {0} keeps its first value.</source>
        <translation>训练运行了，但 UPDATE_OPS 里的操作从未运行，所以 {0} 一直是初始值。</translation>
    </message>
    <message>
        <source>Call minimize inside tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)), or run those ops together with the training op.</source>
        <translation>在 tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)) 里调用 minimize，或者把这些操作和训练操作一起运行。</translation>
    </message>
    <message>
        <source>{0} has no value: {1} was built before it, and initializes only the variables that were there at the time.</source>
        <translation>{0} 没有值：{1} 构建得比它早，只会初始化当时已有的变量。</translation>
    </message>
    <message>
        <source>Build the initializer last, after the optimizer and all other variables.</source>
        <translation>最后再构建初始化操作，放在优化器和所有其他变量之后。</translation>
    </message>
    <message>
        <source>{0} has no value: {1} ran in another session, and each session has values of its own.</source>
        <translation>{0} 没有值：{1} 是在另一个会话里运行的，而每个会话各有自己的值。</translation>
    </message>
    <message>
        <source>Keep to one session, or initialize or restore the variables in this one.</source>
        <translation>只用一个会话，或者在这个会话里初始化或恢复变量。</translation>
    </message>
    <message>
        <source>{0} has no value: it is a local variable, and no tf.local_variables_initializer() ran for it.</source>
        <translation>{0} 没有值：它是局部变量，而没有为它运行 tf.local_variables_initializer()。</translation>
    </message>
    <message>
        <source>Run tf.local_variables_initializer() too, and before any queue runner starts.</source>
        <translation>同时运行 tf.local_variables_initializer()，而且要在队列运行器启动之前。</translation>
    </message>
    <message>
        <source>{0} has no value: its initializer {1} never ran.</source>
        <translation>{0} 没有值：它的初始化操作 {1} 从未运行。</translation>
    </message>
    <message>
        <source>First call sess.run(tf.global_variables_initializer()), or restore a checkpoint.</source>
        <translation>先调用 sess.run(tf.global_variables_initializer())，或者恢复一个检查点。</translation>
    </message>
    <message>
        <source>{0} has no value yet: {1} is in the same run, and nothing makes it come first.</source>
        <translation>{0} 还没有值：{1} 在同一次运行里，但没有什么保证它先执行。</translation>
    </message>
    <message>
        <source>Run the initializer in a run of its own, beforehand.</source>
        <translation>事先单独运行一次初始化操作。</translation>
    </message>
    <message>
        <source>{0} reads {2} and {1} writes it in one run, with no path between them. So {0} may see the old value or the new.</source>
        <translation>在同一次运行里，{0} 读取 {2} 而 {1} 写入它，两者之间没有路径。所以 {0} 可能读到旧值，也可能读到新值。</translation>
    </message>
    <message>
        <source>Build the later of the two inside tf.control_dependencies on the other, or run them apart.</source>
        <translation>把靠后的那个构建在依赖另一个的 tf.control_dependencies 里，或者分开运行。</translation>
    </message>
    <message>
        <source>The session closes while the runner of {0} still uses it, so its threads end in errors.</source>
        <translation>会话关闭时 {0} 的运行器还在使用它，所以其线程会带着错误结束。</translation>
    </message>
    <message>
        <source>Start runners with a Coordinator, and call coord.request_stop() and coord.join(threads) before the session closes.</source>
        <translation>用 Coordinator 启动运行器，并在会话关闭前调用 coord.request_stop() 和 coord.join(threads)。</translation>
    </message>
    <message>
        <source>This line has added ops, such as {0}, before each of {1} runs. They all stay in the graph, so memory grows and the runs get slower.</source>
        <translation>在 {1} 次运行的每一次之前，这一行都添加了 {0} 之类的操作。它们全都留在图里，内存不断增长，运行越来越慢。</translation>
    </message>
    <message>
        <source>Build the op once, before the loop, and feed what changes through a placeholder.</source>
        <translation>在循环之前把操作构建一次，变化的部分通过占位符馈入。</translation>
    </message>
    <message>
        <source>{0} and {1} are used in separate runs. Each run takes the next item, so they come from different ones.</source>
        <translation>{0} 和 {1} 用在不同的运行里。每次运行都取下一个元素，所以它们来自不同的元素。</translation>
    </message>
    <message>
        <source>Fetch them in one run, as in sess.run([images, labels]).</source>
        <translation>在一次运行里同时取它们，例如 sess.run([images, labels])。</translation>
    </message>
    <message>
        <source>Only one branch of a cond uses {0}, but it was built outside, so it runs whatever {1} is.</source>
        <translation>cond 只有一个分支用到 {0}，但它是在外面构建的，所以不论 {1} 是什么它都会运行。</translation>
    </message>
    <message>
        <source>Build it inside the function of that branch.</source>
        <translation>把它构建在该分支的函数里。</translation>
    </message>
    <message>
        <source>The scope &apos;{1}&apos; reuses variables, but tf.Variable always makes a new one: here {0}.</source>
        <translation>作用域“{1}”在复用变量，但 tf.Variable 总是创建新变量：这里是 {0}。</translation>
    </message>
    <message>
        <source>Make it with tf.get_variable.</source>
        <translation>改用 tf.get_variable 创建它。</translation>
    </message>
    <message>
        <source>Its input {0} is not connected yet.</source>
        <translation>它的输入 {0} 还没有连接。</translation>
    </message>
    <message>
        <source>Its setting {0} has no value yet.</source>
        <translation>它的设置 {0} 还没有值。</translation>
    </message>
    <message>
        <source>It needs {0}, which is not finished.</source>
        <translation>它需要 {0}，而后者尚未完成。</translation>
    </message>
    <message>
        <source>Its loop is not closed: {0} must be finished, and of the same dtype.</source>
        <translation>它的循环没有闭合：{0} 必须已完成，且数据类型相同。</translation>
    </message>
    <message>
        <source>Flowstep cannot build this {0} op. A placeholder can take its place.</source>
        <translation>Flowstep 无法构建这个 {0} 操作。可以用占位符代替它。</translation>
    </message>
    <message>
        <source>Input {0} of {1} must be {2}, but {3} is {4}. TensorFlow never converts by itself: change a dtype, or add a Cast.</source>
        <translation>{1} 的输入 {0} 必须是 {2}，但 {3} 是 {4}。TensorFlow 从不自动转换：请修改数据类型，或添加 Cast。</translation>
    </message>
    <message>
        <source>{0} cannot work on {1}, which is {2}.</source>
        <translation>{0} 不能处理 {1}，它是 {2}。</translation>
    </message>
    <message>
        <source>Input {0} of {1} must be a variable, and {2} is none.</source>
        <translation>{1} 的输入 {0} 必须是变量，而 {2} 不是。</translation>
    </message>
    <message>
        <source>Input {0} of {1} must be a queue, and {2} is none.</source>
        <translation>{1} 的输入 {0} 必须是队列，而 {2} 不是。</translation>
    </message>
    <message>
        <source>For its queue, {0} needs the shape {1}, but {2} has {3}.</source>
        <translation>{0} 的队列要求形状 {1}，但 {2} 的形状是 {3}。</translation>
    </message>
    <message>
        <source>An item of this queue has only {0} component(s).</source>
        <translation>这个队列的元素只有 {0} 个分量。</translation>
    </message>
    <message>
        <source>{0} has no output {1}.</source>
        <translation>{0} 没有输出 {1}。</translation>
    </message>
    <message>
        <source>{0} has no free input. A control edge can go to it from the diamond.</source>
        <translation>{0} 没有空闲的输入。可以从菱形向它连一条控制边。</translation>
    </message>
    <message>
        <source>{0} cannot be its own input.</source>
        <translation>{0} 不能作为自己的输入。</translation>
    </message>
    <message>
        <source>That would make a cycle: {0} already needs {1}.</source>
        <translation>这会形成环：{0} 已经需要 {1}。</translation>
    </message>
    <message>
        <source>It lies in a cycle, or needs a block that does.</source>
        <translation>它位于环中，或者需要一个位于环中的模块。</translation>
    </message>
    <message>
        <source>{0} already waits for {1}.</source>
        <translation>{0} 已经在等待 {1}。</translation>
    </message>
    <message>
        <source>{0} cannot wait for anything. Let an op that uses it wait, such as an identity.</source>
        <translation>{0} 不能等待任何东西。请让使用它的操作来等待，比如恒等操作。</translation>
    </message>
    <message>
        <source>{0} is no op, so nothing can wait for it.</source>
        <translation>{0} 不是操作，所以不能等待它。</translation>
    </message>
    <message>
        <source>Its shape must be fully known.</source>
        <translation>它的形状必须完全确定。</translation>
    </message>
    <message>
        <source>It can have from 1 to {0} threads.</source>
        <translation>它可以有 1 到 {0} 个线程。</translation>
    </message>
    <message>
        <source>The loss depends on {0}, and gradients through a cond or a loop can only be built by a program.</source>
        <translation>损失依赖 {0}，而穿过 cond 或循环的梯度只能由程序构建。</translation>
    </message>
    <message>
        <source>{0} depends on no trainable variable through ops that have a gradient.</source>
        <translation>{0} 没有通过带梯度的操作依赖任何可训练变量。</translation>
    </message>
    <message>
        <source>{0} is no valid name. Start with a letter or a digit, and use only A to Z, digits, _, - and /.</source>
        <translation>{0} 不是有效的名字。请以字母或数字开头，且只使用 A 到 Z、数字、_、- 和 /。</translation>
    </message>
    <message>
        <source>The name {0} is taken.</source>
        <translation>名字 {0} 已被占用。</translation>
    </message>
    <message>
        <source>{0} stays as it was. {1}</source>
        <translation>{0} 保持不变。{1}</translation>
    </message>
    <message>
        <source>A graph that is built by hand can have at most {0} blocks.</source>
        <translation>手工构建的图最多只能有 {0} 个模块。</translation>
    </message>
    <message>
        <source>This needs {0}, a {1} op, which reads files.</source>
        <translation>这需要 {0}，它是一个会读取文件的 {1} 操作。</translation>
    </message>
    <message>
        <source>This needs {0}, a {1} op, which reads or writes files.</source>
        <translation>这需要 {0}，它是一个会读写文件的 {1} 操作。</translation>
    </message>
    <message>
        <source>This needs {0}, a {1} op, which writes, moves or deletes files.</source>
        <translation>这需要 {0}，它是一个会写入、移动或删除文件的 {1} 操作。</translation>
    </message>
    <message>
        <source>Asks for a password, which is neither shown nor recorded.</source>
        <translation>请求输入密码。密码不会显示，也不会被记录。</translation>
    </message>
    <message>
        <source>The run of {0} is over.</source>
        <translation>{0} 的这次运行结束了。</translation>
    </message>
    <message>
        <source>Reuses the variable {0}: none is created.</source>
        <translation>复用变量 {0}：没有创建新变量。</translation>
    </message>
    <message>
        <source>{0} waits for the end of {1}, which does nothing but wait or poll.</source>
        <translation>{0} 在等 {1} 结束，而后者只是在等待或轮询。</translation>
    </message>
    <message>
        <source>Give {1} a reason to end, such as an event that {0} sets before it joins.</source>
        <translation>让 {1} 有结束的条件，例如由 {0} 在 join 之前设置一个事件。</translation>
    </message>
    <message>
        <source>A signal timer is set, and might still end the wait.</source>
        <translation>设有信号定时器，它仍可能结束这次等待。</translation>
    </message>
    <message>
        <source>The child process {0} ({1}) might still end the wait.</source>
        <translation>子进程 {0}（{1}）仍可能结束这次等待。</translation>
    </message>
    <message>
        <source>The program has a handler for {0}, which might still end the wait.</source>
        <translation>程序为 {0} 设置了处理函数，它仍可能结束这次等待。</translation>
    </message>
    <message>
        <source>{0} is in a call to the operating system, and might still end the wait.</source>
        <translation>{0} 正在调用操作系统，仍可能结束这次等待。</translation>
    </message>
    <message>
        <source>This is a child process, and its parent might still end it.</source>
        <translation>这是一个子进程，它的父进程仍可能结束它。</translation>
    </message>
    <message>
        <source>{0} does not fill or empty that queue, but might still fail or time out.</source>
        <translation>{0} 不会向那个队列放入或取出元素，但仍可能失败或超时。</translation>
    </message>
    <message>
        <source>{0} only sleeps or polls, but might still end the wait.</source>
        <translation>{0} 只是在休眠或轮询，但仍可能结束这次等待。</translation>
    </message>
    <message>
        <source>Work goes on outside Flowstep, as in a child process.</source>
        <translation>Flowstep 之外仍有工作在进行，例如在子进程中。</translation>
    </message>
    <message>
        <source>{0} holds {1} item(s).</source>
        <translation>{0} 有 {1} 个元素。</translation>
    </message>
    <message>
        <source>{0} holds {1} item(s), and gives none until it has more than {2}.</source>
        <translation>{0} 有 {1} 个元素，超过 {2} 个之后才会给出元素。</translation>
    </message>
    <message>
        <source>{0} is still working.</source>
        <translation>{0} 仍在工作。</translation>
    </message>
    <message>
        <source>{0} has waited for {1} s.</source>
        <translation>{0} 已等待 {1} 秒。</translation>
    </message>
    <message>
        <source>Probably stuck ({0}), and ended by --patience: {1}</source>
        <translation>很可能卡住了（{0}），已按 --patience 结束：{1}</translation>
    </message>
    <message>
        <source>Still running: {0}</source>
        <translation>仍在运行：{0}</translation>
    </message>
    <message>
        <source>Flowstep waits on. Press Ctrl+C to end the program, or start it with --patience SECONDS.</source>
        <translation>Flowstep 会继续等待。按 Ctrl+C 可结束程序，或在启动时加上 --patience SECONDS。</translation>
    </message>
    <message>
        <source>It ends in a deadlock ({0}).</source>
        <translation>它以死锁告终（{0}）。</translation>
    </message>
    <message>
        <source>It ends without an error.</source>
        <translation>它正常结束，没有错误。</translation>
    </message>
    <message>
        <source>It fails with {0}.</source>
        <translation>它因 {0} 而失败。</translation>
    </message>
    <message>
        <source>It prints “{0}” where outcome {1} prints “{2}”.</source>
        <translation>它打印“{0}”，而结果 {1} 在此处打印“{2}”。</translation>
    </message>
    <message>
        <source>It ends before “{0}”, which outcome {1} prints.</source>
        <translation>它在打印“{0}”之前就结束了，而结果 {1} 会打印这一行。</translation>
    </message>
    <message>
        <source>It goes on to print “{0}”, which outcome {1} does not.</source>
        <translation>它接着打印“{0}”，而结果 {1} 不会。</translation>
    </message>
    <message>
        <source>It is probably stuck ({0}).</source>
        <translation>它很可能卡住了（{0}）。</translation>
    </message>
    <message>
        <source>Here {0} changes {2} before {1} does.</source>
        <translation>这里 {0} 先于 {1} 修改 {2}。</translation>
    </message>
    <message>
        <source>Here {0} comes before {1}.</source>
        <translation>这里 {0} 先于 {1}。</translation>
    </message>
    <message>
        <source>Here {0} asks for a lock before {1} does.</source>
        <translation>这里 {0} 先于 {1} 请求一把锁。</translation>
    </message>
    <message>
        <source>Here {0} prints before {1} does.</source>
        <translation>这里 {0} 先于 {1} 打印。</translation>
    </message>
    <message>
        <source>Here {0} reads {2} before {1} changes it.</source>
        <translation>这里 {0} 在 {1} 修改 {2} 之前就读取了它。</translation>
    </message>
    <message>
        <source>Here {0} changes {2} before {1} reads it.</source>
        <translation>这里 {0} 先修改 {2}，{1} 之后才读取它。</translation>
    </message>
    <message>
        <source>The program reads the clock, so it may do other things at another speed.</source>
        <translation>程序会读取时钟，所以速度不同时它的行为可能不同。</translation>
    </message>
    <message>
        <source>The process of one schedule crashed or was killed.</source>
        <translation>某个调度的进程崩溃或被终止了。</translation>
    </message>
    <message>
        <source>One schedule was too long to keep all its moves or its output.</source>
        <translation>某个调度太长，无法保留它的全部步骤或输出。</translation>
    </message>
    <message>
        <source>The program changes a file or starts a child process, and the search stopped before it did. Each schedule would need a private copy of your files, but this system allows no overlay in a user namespace. See “Side effects” in the manual.</source>
        <translation>程序要修改文件或启动子进程，搜索在此之前停止了。每个调度都需要一份文件的私有副本，但本系统不允许在用户命名空间中使用 overlay。请参阅手册中的“Side effects”。</translation>
    </message>
    <message>
        <source>A child process or a long call went on beside the program&apos;s threads, and its speed is no part of a schedule.</source>
        <translation>有子进程或耗时的调用与程序的线程同时进行，而它的快慢不属于调度。</translation>
    </message>
    <message>
        <source>The program draws random numbers that it has not seeded, so another seed may give others.</source>
        <translation>程序使用了自己没有设种子的随机数，换一个种子可能得到别的数。</translation>
    </message>
    <message>
        <source>The program wrote to a folder of which no private copy could be made, and so got an error that a run would not give.</source>
        <translation>程序写入了一个无法制作私有副本的文件夹，因此遇到了正常运行时不会有的错误。</translation>
    </message>
    <message>
        <source>The program did not do the same each time under the same schedule.</source>
        <translation>在同一个调度下，程序每次的行为并不相同。</translation>
    </message>
    <message>
        <source>In one schedule the program was probably stuck, but might have gone on.</source>
        <translation>在某个调度中程序很可能卡住了，但也可能还会继续。</translation>
    </message>
    <message>
        <source>A sleep or a timeout ended while another thread was working, so the order depends on the machine&apos;s speed.</source>
        <translation>某次休眠或超时结束时，另一个线程还在工作，所以先后顺序取决于机器的速度。</translation>
    </message>
    <message>
        <source>The search ended before it had tried every order.</source>
        <translation>搜索在试完所有顺序之前就结束了。</translation>
    </message>
    <message>
        <source>The search stopped, as it could not keep your files safe: {0}</source>
        <translation>搜索已停止，因为无法保证你的文件安全：{0}</translation>
    </message>
    <message>
        <source>{0} keeps its first value: its update {2} never ran, as this line asks only for the UPDATE_OPS whose names start with &apos;{1}&apos;.</source>
        <translation>{0} 一直保持初始值：它的更新操作 {2} 从未运行，因为这一行只取了名字以“{1}”开头的 UPDATE_OPS。</translation>
    </message>
    <message>
        <source>Ask for the scope that the update&apos;s name starts with, or for all of UPDATE_OPS.</source>
        <translation>请改用该更新操作名字开头的作用域，或取出全部 UPDATE_OPS。</translation>
    </message>
    <message>
        <source>{0} was computed, but this check of it never ran: no op waits for it, and no run has asked for it.</source>
        <translation>{0} 已被计算，但对它的这项检查从未运行：没有操作等待它，也没有哪次运行请求过它。</translation>
    </message>
    <message>
        <source>Build the ops that rely on it inside tf.control_dependencies([assertion]).</source>
        <translation>把依赖这项检查的操作放在 tf.control_dependencies([assertion]) 中构建。</translation>
    </message>
    <message>
        <source>Use the tensor that it returns in the place of its input.</source>
        <translation>用它返回的张量代替它的输入。</translation>
    </message>
    <message>
        <source>{0} has no value: import_meta_graph brings the graph, but not the values.</source>
        <translation>{0} 没有值：import_meta_graph 只导入图，不导入变量的值。</translation>
    </message>
    <message>
        <source>Call restore on the saver that import_meta_graph returns. The initializer would give untrained weights.</source>
        <translation>请对 import_meta_graph 返回的 saver 调用 restore。运行初始化操作只会得到未经训练的权重。</translation>
    </message>
    <message>
        <source>{0} has no value: the restore did not include it.</source>
        <translation>{0} 没有值：恢复检查点时没有包含它。</translation>
    </message>
    <message>
        <source>If the checkpoint has it, make the Saver after it. If not, run the initializer before the restore: afterwards it would overwrite the restored values.</source>
        <translation>如果检查点里有它，请在创建它之后再创建 Saver。如果没有，请在恢复之前运行初始化操作；恢复之后再运行会覆盖已恢复的值。</translation>
    </message>
    <message>
        <source>The {0} at {1} cannot take inputs of these shapes: {2}.</source>
        <translation>{1} 处的 {0} 不能接受这些形状的输入：{2}。</translation>
    </message>
    <message>
        <source>Change the size at the line where it is made, so that the shapes fit.</source>
        <translation>在产生这个大小的那一行修改它，使形状相符。</translation>
    </message>
    <message>
        <source>Feed values that belong together, with one row for each example.</source>
        <translation>传入相互对应的值，每个样本一行。</translation>
    </message>
    <message>
        <source>The {0} in {1} comes from the value of shape {3} that is fed to {2}.</source>
        <translation>{1} 中的 {0} 来自传给 {2} 的值，其形状为 {3}。</translation>
    </message>
    <message>
        <source>The {0} in {1} comes from {2}, which gives the shape {3}.</source>
        <translation>{1} 中的 {0} 来自 {2}，它给出的形状是 {3}。</translation>
    </message>
    <message>
        <source>The {0} in {1} comes from the variable {2}, of shape {3}.</source>
        <translation>{1} 中的 {0} 来自变量 {2}，其形状为 {3}。</translation>
    </message>
    <message>
        <source>The {0} in {1} comes from {2}, which reshapes {4} to {3}.</source>
        <translation>{1} 中的 {0} 来自 {2}，它把 {4} 变形为 {3}。</translation>
    </message>
    <message>
        <source>The {0} in {1} comes from {2}, where {5} turns {4} into {3}.</source>
        <translation>{1} 中的 {0} 来自 {2}，那里的 {5} 把 {4} 变成了 {3}。</translation>
    </message>
    <message>
        <source>{0} has {1} elements.</source>
        <translation>{0} 有 {1} 个元素。</translation>
    </message>
    <message>
        <source>{0} has the shape {1}, but is fed a value of shape {2}.</source>
        <translation>{0} 的形状是 {1}，但传入的值形状是 {2}。</translation>
    </message>
    <message>
        <source>Feed a value of the placeholder&apos;s shape, or give the placeholder the shape of the data.</source>
        <translation>传入与占位符形状相同的值，或把占位符改成数据的形状。</translation>
    </message>
    <message>
        <source>Only the number of examples differs. Make the placeholder&apos;s first size None.</source>
        <translation>只有样本数不同。请把占位符的第一维设为 None。</translation>
    </message>
    <message>
        <source>Each example has the right number of elements, so reshape the value before it is fed.</source>
        <translation>每个样本的元素个数是对的，请在传入之前先变形。</translation>
    </message>
    <message>
        <source>That is one example. Feed a batch of one, as in [value].</source>
        <translation>这只是一个样本。请传入只含一个样本的批次，例如 [value]。</translation>
    </message>
    <message>
        <source>{0} makes rows of {1} elements, but each example in {2} has {3}, as its shape is {4}. So the rows are not the examples.</source>
        <translation>{0} 得到的每行有 {1} 个元素，但 {2} 的形状是 {4}，每个样本有 {3} 个元素。所以这些行不再对应样本。</translation>
    </message>
    <message>
        <source>Reshape to {0} elements for each example, as tf.layers.flatten does, or reshape the tensor that you meant.</source>
        <translation>像 tf.layers.flatten 那样，变形为每个样本 {0} 个元素；或者检查是否选错了要变形的张量。</translation>
    </message>
    <message>
        <source>{0} needs the placeholder {1}, which this run does not feed.</source>
        <translation>{0} 需要占位符 {1}，但这次运行没有给它传值。</translation>
    </message>
    <message>
        <source>It is needed by way of {0}.</source>
        <translation>依赖路径是 {0}。</translation>
    </message>
    <message>
        <source>{0} waits for {1} by a control dependency.</source>
        <translation>{0} 通过控制依赖等待 {1}。</translation>
    </message>
    <message>
        <source>Add {0} to feed_dict, or fetch only what does not depend on it.</source>
        <translation>把 {0} 加入 feed_dict，或只取不依赖它的值。</translation>
    </message>
    <message>
        <source>A merged summary needs the inputs of all its parts. Feed {0} too, or merge only the summaries that this run can give.</source>
        <translation>合并后的摘要需要其中每一项的输入。请同时传入 {0}，或只合并这次运行能给出的摘要。</translation>
    </message>
    <message>
        <source>The run feeds {0}, which the same line has made as {1}. Build the model once, or call tf.reset_default_graph() in between.</source>
        <translation>这次运行传入的是 {0}，它和 {1} 由同一行创建。请只构建一次模型，或在两次构建之间调用 tf.reset_default_graph()。</translation>
    </message>
    <message>
        <source>A queue runner feeds nothing. Build its input without a placeholder, or enqueue from a thread of your own.</source>
        <translation>队列运行器不会传入任何值。请不用占位符来构建它的输入，或在自己的线程中入队。</translation>
    </message>
    <message>
        <source>{0} is no longer a tensor: {1} has put the result of a run in its place, which is {2}.</source>
        <translation>{0} 已不再是张量：{1} 用一次运行的结果覆盖了它，现在的值是 {2}。</translation>
    </message>
    <message>
        <source>Give the result another name than {0}.</source>
        <translation>给结果换一个不同于 {0} 的名字。</translation>
    </message>
    <message>
        <source>{0} is fetched, but it is {1}, and no tensor or op.</source>
        <translation>要取的 {0} 是 {1}，既不是张量也不是操作。</translation>
    </message>
    <message>
        <source>It has its value from {0}: {1}</source>
        <translation>它的值来自 {0}：{1}</translation>
    </message>
    <message>
        <source>Fetch only tensors and ops. A plain value needs no run.</source>
        <translation>只取张量和操作。普通的值不需要运行。</translation>
    </message>
    <message>
        <source>{0} has returned nothing. End it with a return of the tensor or op.</source>
        <translation>{0} 没有返回值。请在它的末尾返回该张量或操作。</translation>
    </message>
    <message>
        <source>merge_all gives None where there is no summary yet. Call it after the summaries are made.</source>
        <translation>还没有任何摘要时，merge_all 返回 None。请在创建摘要之后再调用它。</translation>
    </message>
    <message>
        <source>The {1} op {0} has refused its inputs. {2}</source>
        <translation>{1} 操作 {0} 不接受它的输入。{2}</translation>
    </message>
    <message>
        <source>Its input {0} is {1}, with the value {2}.</source>
        <translation>它的输入 {0} 是 {1}，值为 {2}。</translation>
    </message>
    <message>
        <source>That comes from {0}.</source>
        <translation>这个值来自 {0}。</translation>
    </message>
    <message>
        <source>Change the op or its inputs, so that it can take every value that comes.</source>
        <translation>修改这个操作或它的输入，使它能接受所有可能出现的值。</translation>
    </message>
    <message>
        <source>{0} has come to the end of its input, and the program does not catch that.</source>
        <translation>{0} 的输入已经读完，而程序没有捕获这个异常。</translation>
    </message>
    <message>
        <source>The input at {0} ends after {1} epoch(s).</source>
        <translation>{0} 处的输入在 {1} 轮之后结束。</translation>
    </message>
    <message>
        <source>Catch tf.errors.OutOfRangeError around the loop, or let the input repeat for longer.</source>
        <translation>在循环外捕获 tf.errors.OutOfRangeError，或让输入重复更多轮。</translation>
    </message>
    <message>
        <source>The runner that fills {0} has failed in {1}, so no more items come. {2}</source>
        <translation>填充 {0} 的运行器在 {1} 出错，所以不会再有新的元素。{2}</translation>
    </message>
    <message>
        <source>The file {0} has no record, and neither has any other of this input. So {1} gets nothing.</source>
        <translation>文件 {0} 中没有记录，这个输入的其他文件也没有。所以 {1} 得不到任何数据。</translation>
    </message>
    <message>
        <source>The reader opens the files again for ever.</source>
        <translation>读取器会无休止地重新打开这些文件。</translation>
    </message>
    <message>
        <source>Check the path, and that the file&apos;s writer was closed before it is read.</source>
        <translation>请检查路径，并确认读取之前已关闭该文件的写入器。</translation>
    </message>
    <message>
        <source>No gradient of {0} reaches {1}: the way leads through {2}, and {3} ops have none.</source>
        <translation>{0} 的梯度到达不了 {1}：途中经过 {2}，而 {3} 操作没有梯度。</translation>
    </message>
    <message>
        <source>Compute the loss from the values before that op, such as the probabilities. Keep the op for predictions and accuracy.</source>
        <translation>用该操作之前的值（例如概率）计算损失。该操作只用于预测和准确率。</translation>
    </message>
    <message>
        <source>The model&apos;s output is given as the labels. Swap labels and logits.</source>
        <translation>模型的输出被当成了标签。请交换 labels 和 logits。</translation>
    </message>
    <message>
        <source>Remove the stop_gradient, or leave those variables out of var_list.</source>
        <translation>去掉 stop_gradient，或不要把这些变量放入 var_list。</translation>
    </message>
    <message>
        <source>{0} does not use {1}, so the gradient for that is None.</source>
        <translation>{0} 没有用到 {1}，所以它的梯度是 None。</translation>
    </message>
    <message>
        <source>Use the variable in the loss, or leave it out of var_list, or skip each gradient that is None.</source>
        <translation>在损失中使用该变量，或不要把它放入 var_list，或跳过值为 None 的梯度。</translation>
    </message>
    <message>
        <source>{0} is no checkpoint&apos;s prefix. A checkpoint is several files, and restore takes the start that their names share.</source>
        <translation>{0} 不是检查点的前缀。一个检查点由多个文件组成，restore 需要的是这些文件名共同的开头。</translation>
    </message>
    <message>
        <source>Restore from {0}, or from what tf.train.latest_checkpoint gives.</source>
        <translation>请从 {0} 恢复，或使用 tf.train.latest_checkpoint 的结果。</translation>
    </message>
    <message>
        <source>The checkpoint {0} does not fit the graph.</source>
        <translation>检查点 {0} 与图不符。</translation>
    </message>
    <message>
        <source>It lacks {0} variable(s) of the graph: {1}.</source>
        <translation>它缺少图中的 {0} 个变量：{1}。</translation>
    </message>
    <message>
        <source>It has {0} that the saver does not ask for: {1}.</source>
        <translation>它有 {0} 个 saver 没有请求的变量：{1}。</translation>
    </message>
    <message>
        <source>These are likely the same, in the graph and in the checkpoint: {0}.</source>
        <translation>图中和检查点中的这些变量很可能是同一个：{0}。</translation>
    </message>
    <message>
        <source>These have other shapes, in the graph and in the checkpoint: {0}.</source>
        <translation>这些变量在图中和检查点中的形状不同：{0}。</translation>
    </message>
    <message>
        <source>Initialize all variables, and then restore with a Saver of only those that fit.</source>
        <translation>先初始化所有变量，再用只包含相符变量的 Saver 恢复。</translation>
    </message>
    <message>
        <source>Give the variables their old names, or give the Saver a dict from the checkpoint&apos;s names to the variables.</source>
        <translation>给变量恢复原来的名字，或给 Saver 传入一个从检查点中的名字到变量的字典。</translation>
    </message>
    <message>
        <source>Build those layers with the sizes that they were saved with, or leave them out of the Saver and initialize them.</source>
        <translation>按保存时的大小构建这些层，或不把它们放入 Saver 而是初始化它们。</translation>
    </message>
    <message>
        <source>Only variables that are not trained are missing, such as an optimizer&apos;s. Initialize all, and then restore with a Saver of the others.</source>
        <translation>只缺少不参与训练的变量，例如优化器的变量。先全部初始化，再用包含其余变量的 Saver 恢复。</translation>
    </message>
    <message>
        <source>The model is in the graph twice. The checkpoint has {1}, but not its numbered copy {0}.</source>
        <translation>模型在图中出现了两次。检查点里有 {1}，但没有它带编号的副本 {0}。</translation>
    </message>
    <message>
        <source>The model is built a second time: this line has made the variable {0} already.</source>
        <translation>模型被第二次构建：这一行已经创建过变量 {0}。</translation>
    </message>
    <message>
        <source>The model is in the graph twice. This run uses {0} from {1}, but the checkpoint has gone into its copy {2} from {3}.</source>
        <translation>模型在图中出现了两次。这次运行使用的是 {1} 处的 {0}，但检查点恢复到了 {3} 处的副本 {2}。</translation>
    </message>
    <message>
        <source>Build the model once, or call tf.reset_default_graph() before it is built again.</source>
        <translation>只构建一次模型，或在再次构建之前调用 tf.reset_default_graph()。</translation>
    </message>
    <message>
        <source>To share the weights, build both copies in a variable scope with reuse=tf.AUTO_REUSE. To start afresh, call tf.reset_default_graph() first.</source>
        <translation>要共享权重，请在 reuse=tf.AUTO_REUSE 的变量作用域中构建两份模型。要重新开始，请先调用 tf.reset_default_graph()。</translation>
    </message>
    <message>
        <source>Either build the model and restore with tf.train.Saver(), or import it and take its tensors from the graph by name. Do not do both.</source>
        <translation>要么构建模型并用 tf.train.Saver() 恢复，要么导入模型并按名字从图中取张量。不要两者都做。</translation>
    </message>
    <message>
        <source>This line turns reuse on, and it is still on at {1}, where the new variable {0} is needed.</source>
        <translation>这一行开启了复用，到 {1} 需要新变量 {0} 时仍未关闭。</translation>
    </message>
    <message>
        <source>Turn reuse on only within a with tf.variable_scope(...) block, and build optimizers and new layers outside it.</source>
        <translation>只在 with tf.variable_scope(...) 块内开启复用，并在块外构建优化器和新的层。</translation>
    </message>
    <message>
        <source>The layers {0} of this stack are one and the same cell, so they have only one set of weights.</source>
        <translation>这个堆叠的第 {0} 层是同一个单元对象，所以它们只有一组权重。</translation>
    </message>
    <message>
        <source>Its kernel was made for the input of the first of them, and does not fit the next.</source>
        <translation>它的权重矩阵是按其中第一层的输入创建的，不适合下一层。</translation>
    </message>
    <message>
        <source>Make a new cell for each layer, as in [make_cell() for _ in range(layers)].</source>
        <translation>为每一层创建新的单元，例如 [make_cell() for _ in range(layers)]。</translation>
    </message>
    <message>
        <source>{0} holds {1}.</source>
        <translation>{0} 中出现了 {1}。</translation>
    </message>
    <message>
        <source>In iteration {2}, {0} holds {1}.</source>
        <translation>在第 {2} 次迭代，{0} 中出现了 {1}。</translation>
    </message>
    <message>
        <source>In iteration {2}, the gradient for {0} holds {1}, though the loss is finite.</source>
        <translation>在第 {2} 次迭代，{0} 的梯度中出现了 {1}，而损失仍是有限值。</translation>
    </message>
    <message>
        <source>It began in the forward pass, at the {1} op {0}.</source>
        <translation>它起源于前向传播中的 {1} 操作 {0}。</translation>
    </message>
    <message>
        <source>It began in the backward pass, in the gradient of the {1} op {0}.</source>
        <translation>它起源于反向传播中 {1} 操作 {0} 的梯度。</translation>
    </message>
    <message>
        <source>It was in the data, and came in through {0}.</source>
        <translation>它本来就在数据中，经 {0} 进入。</translation>
    </message>
    <message>
        <source>The variable {0} held it before this run.</source>
        <translation>这次运行之前，变量 {0} 中就已经有它。</translation>
    </message>
    <message>
        <source>{0} is {1}.</source>
        <translation>{0} 是 {1}。</translation>
    </message>
    <message>
        <source>{0} is {1} at the index {2}.</source>
        <translation>{0} 在下标 {2} 处是 {1}。</translation>
    </message>
    <message>
        <source>{0} then made a NaN of the infinity.</source>
        <translation>随后 {0} 把这个无穷大变成了 NaN。</translation>
    </message>
    <message>
        <source>It then came out of the input pipeline at {0}.</source>
        <translation>随后它在 {0} 离开了输入流水线。</translation>
    </message>
    <message>
        <source>Keep that op&apos;s inputs within the range in which its result is finite.</source>
        <translation>让该操作的输入保持在结果为有限值的范围内。</translation>
    </message>
    <message>
        <source>Do not take the log of probabilities. Give the logits to a cross entropy of tf.nn, or use tf.nn.log_softmax.</source>
        <translation>不要对概率取对数。请把 logits 交给 tf.nn 的交叉熵函数，或使用 tf.nn.log_softmax。</translation>
    </message>
    <message>
        <source>Keep the argument of the log above 0, as with tf.maximum(x, 1e-10).</source>
        <translation>让对数的参数大于 0，例如使用 tf.maximum(x, 1e-10)。</translation>
    </message>
    <message>
        <source>Keep the divisor away from 0, by adding a small number or with tf.div_no_nan.</source>
        <translation>让除数远离 0：加上一个很小的数，或使用 tf.div_no_nan。</translation>
    </message>
    <message>
        <source>Keep the base above 0 by adding a small number. At 0 a root is finite, but its gradient is not.</source>
        <translation>加上一个很小的数，使底数大于 0。在 0 处，方根是有限的，但它的梯度不是。</translation>
    </message>
    <message>
        <source>Subtract the greatest value before the exp, as tf.nn.softmax and tf.reduce_logsumexp do, or clip its input.</source>
        <translation>像 tf.nn.softmax 和 tf.reduce_logsumexp 那样先减去最大值再取指数，或限制其输入的范围。</translation>
    </message>
    <message>
        <source>tf.where drops a bad value, but not its gradient. Make the op&apos;s input safe with a second tf.where before it.</source>
        <translation>tf.where 会丢弃坏值，但不会丢弃它的梯度。请在该操作之前再用一个 tf.where 保证输入安全。</translation>
    </message>
    <message>
        <source>Remove or replace such values in the data.</source>
        <translation>删除或替换数据中的这类值。</translation>
    </message>
    <message>
        <source>Check the variable&apos;s initial value or checkpoint, and the size of its updates.</source>
        <translation>请检查该变量的初始值或检查点，以及每次更新的大小。</translation>
    </message>
    <message>
        <source>Give both the same shape, as with tf.squeeze(column, 1) or tf.reshape(row, [-1, 1]).</source>
        <translation>让两者形状相同，例如使用 tf.squeeze(column, 1) 或 tf.reshape(row, [-1, 1])。</translation>
    </message>
    <message>
        <source>{0} gives probabilities, but the loss takes them for logits and applies a {1} of its own. So it cannot come near 0.</source>
        <translation>{0} 给出的是概率，但损失把它当作 logits，又做了一次 {1}。所以损失无法接近 0。</translation>
    </message>
    <message>
        <source>Give the loss the logits, {0}. Keep the probabilities for predictions.</source>
        <translation>把 logits（即 {0}）交给损失函数。概率只用于预测。</translation>
    </message>
    <message>
        <source>Pass training=True, or a placeholder that is fed True in the runs that train.</source>
        <translation>传入 training=True，或传入一个在训练时取 True 的占位符。</translation>
    </message>
    <message>
        <source>In the runs that train, feed {0} the value that turns dropout on.</source>
        <translation>在训练的运行中，给 {0} 传入能开启 dropout 的值。</translation>
    </message>
    <message>
        <source>Training diverges: {0} has grown from {1} to {2} by iteration {3}.</source>
        <translation>训练发散：到第 {3} 次迭代，{0} 已从 {1} 增长到 {2}。</translation>
    </message>
    <message>
        <source>The weights have been growing: the norm of {0} went from {1} to {2}.</source>
        <translation>权重一直在增大：{0} 的范数从 {1} 变成了 {2}。</translation>
    </message>
    <message>
        <source>The learning rate is {0}.</source>
        <translation>学习率是 {0}。</translation>
    </message>
    <message>
        <source>Lower the learning rate, at first to a tenth. Scaling the inputs to about 1 or clipping the gradients helps too.</source>
        <translation>降低学习率，可先降到十分之一。把输入缩放到 1 左右或裁剪梯度也有帮助。</translation>
    </message>
    <message>
        <source>All {1} units of {0} still have the same weights after {2} iterations, so the layer works as one unit.</source>
        <translation>{2} 次迭代之后，{0} 的全部 {1} 个单元权重仍然相同，所以这一层只相当于一个单元。</translation>
    </message>
    <message>
        <source>Start the weights at random values. Units that start equal get equal gradients.</source>
        <translation>用随机值初始化权重。初始值相同的单元会得到相同的梯度。</translation>
    </message>
    <message>
        <source>{1} of the {2} units of {0} are 0 for every example, so they pass no gradient.</source>
        <translation>{0} 的 {2} 个单元中有 {1} 个对所有样本都输出 0，所以不传递梯度。</translation>
    </message>
    <message>
        <source>{1} of the {2} units of {0} are stuck at one end for every example, so they pass next to no gradient.</source>
        <translation>{0} 的 {2} 个单元中有 {1} 个对所有样本都停在饱和的一端，所以几乎不传递梯度。</translation>
    </message>
    <message>
        <source>In iteration {0}, their inputs lay between {1} and {2}.</source>
        <translation>在第 {0} 次迭代，它们的输入介于 {1} 和 {2} 之间。</translation>
    </message>
    <message>
        <source>Start the biases near 0, and scale the inputs. If the units died in training, lower the learning rate or use tf.nn.leaky_relu.</source>
        <translation>把偏置初始化在 0 附近，并缩放输入。如果单元是在训练中失活的，请降低学习率或使用 tf.nn.leaky_relu。</translation>
    </message>
    <message>
        <source>Next to no gradient reaches {0}: it gets {1} times that of {2}.</source>
        <translation>几乎没有梯度到达 {0}：它的梯度只有 {2} 的 {1} 倍。</translation>
    </message>
    <message>
        <source>The mean norms of the gradients, from the first layer on: {0}.</source>
        <translation>从第一层起，各层梯度的平均范数：{0}。</translation>
    </message>
    <message>
        <source>In {0} iterations its weights have moved by at most about {1}%.</source>
        <translation>{0} 次迭代中，它的权重最多只变化了约 {1}%。</translation>
    </message>
    <message>
        <source>Use ReLUs in the place of sigmoids, or fewer layers, or batch normalization. Check the scale of the initial weights too.</source>
        <translation>用 ReLU 代替 sigmoid，或减少层数，或使用批归一化。也请检查初始权重的大小。</translation>
    </message>
    <message>
        <source>{1} uses {0}, which no optimizer trains.</source>
        <translation>{1} 用到了 {0}，但没有优化器训练它。</translation>
    </message>
    <message>
        <source>Take var_list after the whole model is built, or leave it out. To freeze a layer on purpose, make it with trainable=False.</source>
        <translation>在整个模型构建完之后再取 var_list，或不传它。如果有意冻结某一层，请用 trainable=False 创建它。</translation>
    </message>
    <message>
        <source>The learning rate {0} follows {1}, which nothing adds to. So it has stayed at {2} for {3} iterations.</source>
        <translation>学习率 {0} 取决于 {1}，但没有操作增加它。所以 {3} 次迭代中学习率一直是 {2}。</translation>
    </message>
    <message>
        <source>Pass global_step={0} to minimize or apply_gradients.</source>
        <translation>给 minimize 或 apply_gradients 传入 global_step={0}。</translation>
    </message>
    <message>
        <source>This run initializes {0}, and so throws away what {1} has just restored.</source>
        <translation>这次运行初始化了 {0}，因而丢掉了 {1} 刚恢复的值。</translation>
    </message>
    <message>
        <source>Run the initializer before the restore, or not at all.</source>
        <translation>在恢复之前运行初始化操作，或者不运行它。</translation>
    </message>
    <message>
        <source>The take at {0} and the skip at {1} see this shuffle in different orders, so the two parts overlap.</source>
        <translation>{0} 处的 take 和 {1} 处的 skip 看到的打乱顺序不同，所以两部分有重叠。</translation>
    </message>
    <message>
        <source>It has no seed, and each iterator shuffles by itself.</source>
        <translation>它没有种子，而每个迭代器各自打乱。</translation>
    </message>
    <message>
        <source>It has a seed, but each epoch has another order.</source>
        <translation>它有种子，但每一轮的顺序都不同。</translation>
    </message>
    <message>
        <source>Split first and shuffle afterwards, or give the shuffle a seed and reshuffle_each_iteration=False.</source>
        <translation>先划分再打乱，或给 shuffle 传入种子和 reshuffle_each_iteration=False。</translation>
    </message>
    <message>
        <source>After iteration {2}, {0} holds {1}.</source>
        <translation>第 {2} 次迭代之后，{0} 中出现了 {1}。</translation>
    </message>
    <message>
        <source>There its input {0} is {1}.</source>
        <translation>在该位置，它的输入 {0} 是 {1}。</translation>
    </message>
    <message>
        <source>Its input {0} has the range {1}.</source>
        <translation>它的输入 {0} 的范围是 {1}。</translation>
    </message>
    <message>
        <source>Its input {0} has no elements.</source>
        <translation>它的输入 {0} 没有元素。</translation>
    </message>
    <message>
        <source>{0} is {1} and {2} is {3}, so they broadcast to {4}. The loss pairs each example with every other.</source>
        <translation>{0} 的形状是 {1}，{2} 的形状是 {3}，所以它们广播成了 {4}。损失把每个样本都与其他所有样本配了对。</translation>
    </message>
    <message>
        <source>This dropout drops nothing in training, as it is not told that the model trains.</source>
        <translation>这个 dropout 在训练时不丢弃任何值，因为没有告诉它模型正在训练。</translation>
    </message>
    <message>
        <source>This dropout has dropped nothing in training, as {0} was false.</source>
        <translation>这个 dropout 在训练时没有丢弃任何值，因为 {0} 一直为假。</translation>
    </message>
    <message>
        <source>This dropout has dropped nothing in training, as {0} was never fed.</source>
        <translation>这个 dropout 在训练时没有丢弃任何值，因为从未给 {0} 传值。</translation>
    </message>
    <message>
        <source>The learning rate has risen from {0} to {1}.</source>
        <translation>学习率已从 {0} 升到 {1}。</translation>
    </message>
    <message>
        <source>{0} has kept its initial value through {1} iterations.</source>
        <translation>{0} 在 {1} 次迭代中一直保持初始值。</translation>
    </message>
    <message>
        <source>This cell has made its weights, such as {0}, for the input of an earlier layer. They do not fit this one.</source>
        <translation>这个单元的权重（例如 {0}）是按前面某一层的输入创建的，不适合这一层。</translation>
    </message>
    <message>
        <source>By hand, {0} is evaluated.</source>
        <translation>手动执行了 {0}。</translation>
    </message>
    <message>
        <source>The gradient for {0} is {1}.</source>
        <translation>{0} 的梯度是 {1}。</translation>
    </message>
    <message>
        <source>The gradient for {0} is {1}, with the norm {2}.</source>
        <translation>{0} 的梯度是 {1}，范数为 {2}。</translation>
    </message>
    <message>
        <source>{1} is added to the gradient for {0}.</source>
        <translation>{1} 累加到 {0} 的梯度上。</translation>
    </message>
    <message>
        <source>Prepares the backward pass through {0}.</source>
        <translation>为经过 {0} 的反向传播做准备。</translation>
    </message>
    <message>
        <source>Prepares the backward pass.</source>
        <translation>为反向传播做准备。</translation>
    </message>
    <message>
        <source>Back through {0}.</source>
        <translation>反向经过 {0}。</translation>
    </message>
    <message>
        <source>Works on the gradients of {0}, and gets {1}.</source>
        <translation>正在计算 {0} 的梯度，得到 {1}。</translation>
    </message>
    <message>
        <source>{0} is done.</source>
        <translation>{0} 已完成。</translation>
    </message>
    <message>
        <source>{0} gives {1}.</source>
        <translation>{0} 得到 {1}。</translation>
    </message>
    <message>
        <source>Iteration {0} of {1} is done, and passes on {2}.</source>
        <translation>{1} 的第 {0} 次迭代完成，传出 {2}。</translation>
    </message>
    <message>
        <source>The backward pass begins.</source>
        <translation>反向传播开始。</translation>
    </message>
    <message>
        <source>The forward pass begins.</source>
        <translation>前向传播开始。</translation>
    </message>
    <message>
        <source>The update begins.</source>
        <translation>参数更新开始。</translation>
    </message>
    <message>
        <source>The update has written {0} variables, such as {1}.</source>
        <translation>这次更新写入了 {0} 个变量，例如 {1}。</translation>
    </message>
    <message>
        <source>The update has written {0}.</source>
        <translation>这次更新写入了 {0}。</translation>
    </message>
    <message>
        <source>{0} waits in {1} for the next element of the dataset.</source>
        <translation>{0} 在 {1} 处等待数据集的下一个元素。</translation>
    </message>
    <message>
        <source>{0} has {1} of the {2} elements of a batch.</source>
        <translation>{0} 已凑齐一批 {2} 个元素中的 {1} 个。</translation>
    </message>
    <message>
        <source>The dataset&apos;s function returns {0}.</source>
        <translation>数据集的函数返回 {0}。</translation>
    </message>
    <message>
        <source>{0} waits for the next element of a dataset.</source>
        <translation>{0} 在等待数据集的下一个元素。</translation>
    </message>
    <message>
        <source>The gradients are back through iteration {0} of {1}.</source>
        <translation>梯度已反向经过 {1} 的第 {0} 次迭代。</translation>
    </message>
    <message>
        <source>The gradients are back through one more iteration of {0}.</source>
        <translation>梯度又反向经过了 {0} 的一次迭代。</translation>
    </message>
    <message>
        <source>Builds {0}, an accumulator that gathers gradients until enough are there.</source>
        <translation>构建 {0}：一个累加器，收集梯度，直到数量足够。</translation>
    </message>
    <message>
        <source>Builds {0}, a barrier that gives an item out once it has all its components.</source>
        <translation>构建 {0}：一个屏障，元素的各个分量到齐后才把它交出。</translation>
    </message>
    <message>
        <source>{0} waits in {1} for {4} items of {2}, which holds {3}.</source>
        <translation>{0} 在 {1} 中等待 {2} 的 {4} 个元素，而其中只有 {3} 个。</translation>
    </message>
    <message>
        <source>Apply more gradients first, or have {0} ask for fewer. {1} drops those whose local_step is below its own step, which each take raises.</source>
        <translation>先加入更多梯度，或者让 {0} 少要一些。local_step 小于 {1} 自身步数的梯度会被丢弃，而每取一次，这个步数就加一。</translation>
    </message>
    <message>
        <source>Insert every component for enough keys, or have {0} ask for fewer. At the end of the input close {1}, and allow a small batch.</source>
        <translation>为足够多的键插入全部分量，或者让 {0} 少要一些。输入结束时关闭 {1}，并允许较小的批次。</translation>
    </message>
    <message>
        <source>The thread {0} dies of {1}.</source>
        <translation>线程 {0} 因 {1} 而终止。</translation>
    </message>
    <message>
        <source>{0} was read as {1}, but a read shares the variable&apos;s buffer, which has since been changed to {2}.</source>
        <translation>{0} 读取时是 {1}，但读取结果与变量共用缓冲区，其中的值此后已变成 {2}。</translation>
    </message>
    <message>
        <source>The item shares a variable&apos;s buffer, so it has that variable&apos;s present value.</source>
        <translation>这个元素与某个变量共用缓冲区，所以它的值就是该变量的当前值。</translation>
    </message>
    <message>
        <source>The buffer of {0} now holds {1} elements.</source>
        <translation>{0} 的缓冲区中现有 {1} 个元素。</translation>
    </message>
    <message>
        <source>The buffer of {0} now holds one element.</source>
        <translation>{0} 的缓冲区中现有一个元素。</translation>
    </message>
</context>
<context>
    <name>ClaimChecker</name>
    <message>
        <source>What was printed</source>
        <translation>打印的内容</translation>
    </message>
    <message>
        <source>The error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>The exit status</source>
        <translation>退出状态</translation>
    </message>
    <message>
        <source>The number of ops</source>
        <translation>操作的个数</translation>
    </message>
    <message>
        <source>The number of variables</source>
        <translation>变量的个数</translation>
    </message>
    <message>
        <source>The number of queues</source>
        <translation>队列的个数</translation>
    </message>
    <message>
        <source>The number of threads</source>
        <translation>线程的个数</translation>
    </message>
    <message>
        <source>Flowstep has not reported %1.</source>
        <translation>Flowstep 没有报告 %1。</translation>
    </message>
    <message>
        <source>There is no %1.</source>
        <translation>找不到 %1。</translation>
    </message>
    <message>
        <source>No control edge makes %1 wait for %2.</source>
        <translation>没有控制边让 %1 等待 %2。</translation>
    </message>
    <message>
        <source>%1 did not run.</source>
        <translation>%1 没有运行。</translation>
    </message>
    <message>
        <source>%1 was not left out of a run.</source>
        <translation>%1 没有在运行中被略过。</translation>
    </message>
    <message>
        <source>%1 is not blocked.</source>
        <translation>%1 没有被阻塞。</translation>
    </message>
    <message>
        <source>%1 is not closed.</source>
        <translation>%1 没有关闭。</translation>
    </message>
    <message>
        <source>The value of %1</source>
        <translation>%1 的值</translation>
    </message>
    <message>
        <source>The shape of %1</source>
        <translation>%1 的形状</translation>
    </message>
    <message>
        <source>The dtype of %1</source>
        <translation>%1 的数据类型</translation>
    </message>
    <message>
        <source>The name of %1</source>
        <translation>%1 的名字</translation>
    </message>
    <message>
        <source>The op type of %1</source>
        <translation>%1 的操作类型</translation>
    </message>
    <message>
        <source>The content of %1</source>
        <translation>%1 的内容</translation>
    </message>
    <message>
        <source>The size of %1</source>
        <translation>%1 的元素个数</translation>
    </message>
    <message>
        <source>%1 should be %2, but there is none.</source>
        <translation>%1应为 %2，实际却没有。</translation>
    </message>
    <message>
        <source>%1 should be %2, but is %3.</source>
        <translation>%1应为 %2，实际是 %3。</translation>
    </message>
    <message>
        <source>%1 should hold %2, but is empty.</source>
        <translation>%1 里应该是 %2，实际却是空的。</translation>
    </message>
</context>
<context>
    <name>Destinations</name>
    <message>
        <source>No variable named global_step has a value yet.</source>
        <translation>还没有名为 global_step 且已有值的变量。</translation>
    </message>
    <message>
        <source>The earliest that is still kept is %1.</source>
        <translation>仍保留的最早一个是 %1。</translation>
    </message>
    <message>
        <source>The first is %1.</source>
        <translation>第一个是 %1。</translation>
    </message>
    <message>
        <source>The last is %1.</source>
        <translation>最后一个是 %1。</translation>
    </message>
</context>
<context>
    <name>Dot</name>
    <message>
        <source>The layout was cancelled.</source>
        <translation>布局已取消。</translation>
    </message>
    <message>
        <source>The graph cannot be drawn, because Graphviz&apos;s dot program was not found.
Install the graphviz package. Stepping and the other panes work without it.</source>
        <translation>找不到 Graphviz 的 dot 程序，无法画图。
请安装 graphviz 软件包。单步执行和其他面板不受影响。</translation>
    </message>
    <message>
        <source>Graphviz&apos;s dot program could not lay out this graph. %1</source>
        <translation>Graphviz 的 dot 程序无法为这张图布局。%1</translation>
    </message>
</context>
<context>
    <name>Examples</name>
    <message>
        <source>A blocked dequeue</source>
        <translation>被阻塞的出队</translation>
    </message>
    <message>
        <source>Control dependencies: y = x builds no op</source>
        <translation>控制依赖：y = x 不构建操作</translation>
    </message>
    <message>
        <source>Control dependencies: identity gets the edge</source>
        <translation>控制依赖：identity 得到控制边</translation>
    </message>
    <message>
        <source>A reused variable scope</source>
        <translation>复用的变量作用域</translation>
    </message>
    <message>
        <source>A queue: dequeue, add one, enqueue</source>
        <translation>队列：出队、加一、入队</translation>
    </message>
    <message>
        <source>Five runner threads on one queue</source>
        <translation>一个队列上的五个运行器线程</translation>
    </message>
    <message>
        <source>A deadlock at min_after_dequeue</source>
        <translation>min_after_dequeue 处的死锁</translation>
    </message>
    <message>
        <source>An enqueued variable changes in the queue</source>
        <translation>入队的变量在队列里改变</translation>
    </message>
</context>
<context>
    <name>ExportPrompt</name>
    <message>
        <source>%1 is an input of this run, so it was not written over. Choose another name.</source>
        <translation>%1 是本次运行的输入，因此没有被覆盖。请另选一个名称。</translation>
    </message>
    <message>
        <source>Save Recording</source>
        <translation>保存录像</translation>
    </message>
    <message>
        <source>Recording (*.flowtrace)</source>
        <translation>录像 (*.flowtrace)</translation>
    </message>
    <message>
        <source>%1 is no recording, so it was not written over. Choose another name.</source>
        <translation>%1 不是录像，因此没有被覆盖。请另选一个名称。</translation>
    </message>
</context>
<context>
    <name>Graph</name>
    <message>
        <source>1 op</source>
        <translation>1 个操作</translation>
    </message>
    <message>
        <source>%1 ops</source>
        <translation>%1 个操作</translation>
    </message>
    <message>
        <source>variable</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>others</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>gradient</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>update</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>dead or saturated</source>
        <translation>失活或饱和</translation>
    </message>
    <message>
        <source>added by TensorFlow</source>
        <translation>由 TensorFlow 添加</translation>
    </message>
    <message>
        <source>time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>内存</translation>
    </message>
</context>
<context>
    <name>HighlightOverlay</name>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>已改变</translation>
    </message>
    <message>
        <source>zero stand-in</source>
        <translation>以零代替</translation>
    </message>
    <message>
        <source>cannot run</source>
        <translation>无法运行</translation>
    </message>
    <message>
        <source>finding</source>
        <translation>发现问题</translation>
    </message>
    <message>
        <source>races: first</source>
        <translation>竞态：先</translation>
    </message>
    <message>
        <source>races: second</source>
        <translation>竞态：后</translation>
    </message>
    <message>
        <source>fed</source>
        <translation>馈入</translation>
    </message>
    <message>
        <source>fetch</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>borrowed</source>
        <translation>借用</translation>
    </message>
</context>
<context>
    <name>ImageFeedDialog</name>
    <message>
        <source>Feed a Picture</source>
        <translation>馈入图片</translation>
    </message>
    <message>
        <source>as the input asks, or such as 224x224</source>
        <translation>留空则按输入的尺寸，或填写如 224x224</translation>
    </message>
    <message>
        <source>0 to 1</source>
        <translation>0 到 1</translation>
    </message>
    <message>
        <source>-1 to 1, as for Inception and MobileNet</source>
        <translation>-1 到 1，用于 Inception 和 MobileNet</translation>
    </message>
    <message>
        <source>0 to 255</source>
        <translation>0 到 255</translation>
    </message>
    <message>
        <source>1 to 0, for dark digits on white, as MNIST needs</source>
        <translation>1 到 0，用于把白底黑字的数字交给 MNIST 模型</translation>
    </message>
    <message>
        <source>By ImageNet&apos;s mean and deviation</source>
        <translation>按 ImageNet 的均值和标准差</translation>
    </message>
    <message>
        <source>Blue first, less ImageNet&apos;s mean, as for VGG</source>
        <translation>蓝色通道在前并减去 ImageNet 均值，用于 VGG</translation>
    </message>
    <message>
        <source>Height x width</source>
        <translation>高 x 宽</translation>
    </message>
    <message>
        <source>Black to white</source>
        <translation>从黑到白</translation>
    </message>
</context>
<context>
    <name>Inspector</name>
    <message>
        <source>This line has built no op so far.</source>
        <translation>这一行至今没有构建操作。</translation>
    </message>
    <message>
        <source>This scope holds no op so far.</source>
        <translation>这个作用域里还没有操作。</translation>
    </message>
    <message>
        <source>Click an op, a scope, a variable or a queue to see it here.</source>
        <translation>点击一个操作、作用域、变量或队列，即可在此查看。</translation>
    </message>
    <message>
        <source>Click an op, a variable, a queue, a thread or a line to see it here.</source>
        <translation>点击一个操作、变量、队列、线程或一行代码，即可在此查看。</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>以及另外 %1 个</translation>
    </message>
    <message>
        <source>shares the buffer of</source>
        <translation>共用缓冲区</translation>
    </message>
    <message>
        <source>cannot run</source>
        <translation>无法运行</translation>
    </message>
    <message>
        <source>name</source>
        <translation>名字</translation>
    </message>
    <message>
        <source>built at</source>
        <translation>构建于</translation>
    </message>
    <message>
        <source>device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>collections</source>
        <translation>集合</translation>
    </message>
    <message>
        <source>attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>holds</source>
        <translation>当前值</translation>
    </message>
    <message>
        <source>written at</source>
        <translation>写入于</translation>
    </message>
    <message>
        <source>held</source>
        <translation>原值</translation>
    </message>
    <message>
        <source>from %1 at</source>
        <translation>来自 %1，于</translation>
    </message>
    <message>
        <source>gives</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>iteration</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>fired at</source>
        <translation>执行于</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>已改变</translation>
    </message>
    <message>
        <source>takes</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>waits for</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>used by</source>
        <translation>使用者</translation>
    </message>
    <message>
        <source>awaited by</source>
        <translation>等待者</translation>
    </message>
    <message>
        <source>shared by</source>
        <translation>共享者</translation>
    </message>
    <message>
        <source>producers</source>
        <translation>生产者</translation>
    </message>
    <message>
        <source>consumers</source>
        <translation>消费者</translation>
    </message>
    <message>
        <source>in %1 threads</source>
        <translation>在 %1 个线程中</translation>
    </message>
    <message>
        <source>runners</source>
        <translation>运行器</translation>
    </message>
    <message>
        <source>parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>variables</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>ops</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>stands at</source>
        <translation>停在</translation>
    </message>
    <message>
        <source>runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>daemon</source>
        <translation>守护线程</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>checkpoint</source>
        <translation>检查点</translation>
    </message>
</context>
<context>
    <name>Launch</name>
    <message>
        <source>There is no file %1.</source>
        <translation>文件 %1 不存在。</translation>
    </message>
    <message>
        <source>%1 is not a file.</source>
        <translation>%1 不是文件。</translation>
    </message>
    <message>
        <source>You may not read %1.</source>
        <translation>你没有权限读取 %1。</translation>
    </message>
    <message>
        <source>Its working folder %1 does not exist. Choose another under Program options.</source>
        <translation>它的工作目录 %1 不存在。请在“程序选项”里另选一个。</translation>
    </message>
</context>
<context>
    <name>LayerWords</name>
    <message>
        <source>input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>embedding</source>
        <translation>嵌入</translation>
    </message>
    <message>
        <source>%1 dense</source>
        <translation>%1 层全连接</translation>
    </message>
    <message>
        <source>dense</source>
        <translation>全连接</translation>
    </message>
    <message>
        <source>%1 conv</source>
        <translation>%1 层卷积</translation>
    </message>
    <message>
        <source>conv</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>depthwise</source>
        <translation>逐通道卷积</translation>
    </message>
    <message>
        <source>separable</source>
        <translation>可分离卷积</translation>
    </message>
    <message>
        <source>deconv</source>
        <translation>转置卷积</translation>
    </message>
    <message>
        <source>residual, %1 conv</source>
        <translation>残差，%1 层卷积</translation>
    </message>
    <message>
        <source>branches, %1 conv</source>
        <translation>多分支，%1 层卷积</translation>
    </message>
    <message>
        <source>recurrent</source>
        <translation>循环层</translation>
    </message>
    <message>
        <source>attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>transformer</source>
        <translation>Transformer 块</translation>
    </message>
    <message>
        <source>batch norm</source>
        <translation>批归一化</translation>
    </message>
    <message>
        <source>layer norm</source>
        <translation>层归一化</translation>
    </message>
    <message>
        <source>local norm</source>
        <translation>局部归一化</translation>
    </message>
    <message>
        <source>max pool</source>
        <translation>最大池化</translation>
    </message>
    <message>
        <source>mean pool</source>
        <translation>平均池化</translation>
    </message>
    <message>
        <source>spectrogram</source>
        <translation>频谱图</translation>
    </message>
    <message>
        <source>dropout</source>
        <translation>随机失活</translation>
    </message>
    <message>
        <source>softmax</source>
        <translation>softmax 层</translation>
    </message>
    <message>
        <source>loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>prediction</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>sum</source>
        <translation>求和</translation>
    </message>
    <message>
        <source>concat</source>
        <translation>拼接</translation>
    </message>
    <message>
        <source>reshape</source>
        <translation>变形</translation>
    </message>
    <message>
        <source>1 param</source>
        <translation>1 个参数</translation>
    </message>
    <message>
        <source>%1 params</source>
        <translation>%1 个参数</translation>
    </message>
    <message>
        <source>shared weights</source>
        <translation>共享权重</translation>
    </message>
    <message>
        <source>convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>loss or prediction</source>
        <translation>损失或预测</translation>
    </message>
    <message>
        <source>pooling</source>
        <translation>池化</translation>
    </message>
    <message>
        <source>normalization</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>gradients</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>updates</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>upkeep</source>
        <translation>维护</translation>
    </message>
    <message>
        <source>other outputs</source>
        <translation>其他输出</translation>
    </message>
    <message>
        <source>scalar</source>
        <translation>标量</translation>
    </message>
    <message>
        <source>flattened</source>
        <translation>已展平</translation>
    </message>
</context>
<context>
    <name>Lesson</name>
    <message>
        <source>en</source>
        <comment>The lang of the lesson cells to show</comment>
        <translation>zh</translation>
    </message>
    <message>
        <source>The program must stay as it was.</source>
        <translation>不能修改程序。</translation>
    </message>
    <message>
        <source>Nothing may be run or changed by hand.</source>
        <translation>不能手动运行或修改任何内容。</translation>
    </message>
    <message>
        <source>Lines that may be changed: %1. None may be added or removed.</source>
        <translation>最多只能修改 %1 行，也不能增删行。</translation>
    </message>
    <message>
        <source>The program has failed with %1.</source>
        <translation>程序因 %1 而失败。</translation>
    </message>
    <message>
        <source>%1 is not understood.</source>
        <translation>无法识别 %1。</translation>
    </message>
    <message>
        <source>The run is not there yet. Step on, or click Run to It.</source>
        <translation>运行还没到这一步。请继续单步，或点击“运行到此页”。</translation>
    </message>
</context>
<context>
    <name>LessonProgress</name>
    <message>
        <source>Solved</source>
        <translation>已解决</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>已读完</translation>
    </message>
    <message>
        <source>Page %1 of %2</source>
        <translation>第 %1 页，共 %2 页</translation>
    </message>
</context>
<context>
    <name>Ops</name>
    <message>
        <source>basic</source>
        <translation>基本</translation>
    </message>
    <message>
        <source>Adds gradients and an optimizer. Each run moves the trainable variables so that the loss gets smaller.</source>
        <translation>添加梯度和优化器。每次运行都调整可训练变量，使损失变小。</translation>
    </message>
    <message>
        <source>Keeps a value from one run to the next. It starts as its value, or as its input if it has one.</source>
        <translation>把值从一次运行保留到下一次。初始值是它的 value，若有输入则取输入。</translation>
    </message>
    <message>
        <source>Uses a variable of another scope, as get_variable does with reuse=True. It builds no op.</source>
        <translation>使用另一个作用域的变量，如同 reuse=True 时的 get_variable。不构建操作。</translation>
    </message>
    <message>
        <source>Draws new numbers from a bell curve in each run. Seed 0 stands for no seed.</source>
        <translation>每次运行都从正态分布抽取新的数。种子为 0 表示不设种子。</translation>
    </message>
    <message>
        <source>Draws new numbers between two bounds in each run. Seed 0 stands for no seed.</source>
        <translation>每次运行都在上下界之间抽取新的数。种子为 0 表示不设种子。</translation>
    </message>
    <message>
        <source>Runs ops over and over on threads of its own, to keep a queue filled.</source>
        <translation>在自己的线程上反复运行操作，使队列保持充盈。</translation>
    </message>
    <message>
        <source>math</source>
        <translation>数学</translation>
    </message>
    <message>
        <source>Drops the sign of each element.</source>
        <translation>去掉每个元素的符号。</translation>
    </message>
    <message>
        <source>Adds up several tensors of one shape.</source>
        <translation>把多个同形状的张量相加。</translation>
    </message>
    <message>
        <source>Gives the angle whose cosine is each element.</source>
        <translation>给出每个元素的反余弦。</translation>
    </message>
    <message>
        <source>Undoes the hyperbolic cosine of each element.</source>
        <translation>给出每个元素的反双曲余弦。</translation>
    </message>
    <message>
        <source>Adds two tensors element by element, stretching them to one shape.</source>
        <translation>把两个张量广播成同一形状后逐元素相加。</translation>
    </message>
    <message>
        <source>image</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Moves pixels away from their channel&apos;s mean, or towards it, by a factor.</source>
        <translation>按系数让像素远离或靠近所在通道的均值。</translation>
    </message>
    <message>
        <source>Turns every colour round the colour wheel.</source>
        <translation>让每种颜色沿色环旋转。</translation>
    </message>
    <message>
        <source>Makes colours more vivid or more grey, by a factor.</source>
        <translation>按系数让颜色更鲜艳或更灰。</translation>
    </message>
    <message>
        <source>Tells whether every element along some axes is true.</source>
        <translation>判断沿某些轴的元素是否全为真。</translation>
    </message>
    <message>
        <source>Gives the angle of each complex element.</source>
        <translation>给出每个复数元素的辐角。</translation>
    </message>
    <message>
        <source>Tells whether any element along some axes is true.</source>
        <translation>判断沿某些轴是否有元素为真。</translation>
    </message>
    <message>
        <source>flow</source>
        <translation>流程</translation>
    </message>
    <message>
        <source>Moves a variable by its gradient, scaled by the ratio of recent steps to gradients.</source>
        <translation>按梯度更新变量，并用近期步长与梯度之比缩放。</translation>
    </message>
    <message>
        <source>Moves a variable against its gradient, less where earlier gradients were large.</source>
        <translation>逆梯度更新变量，以往梯度大的地方步子更小。</translation>
    </message>
    <message>
        <source>Moves a variable by the recent mean of its gradients, divided by their recent size.</source>
        <translation>用近期梯度的均值除以其近期大小来更新变量。</translation>
    </message>
    <message>
        <source>Moves a variable by its gradient, divided by the recent spread of its gradients.</source>
        <translation>用梯度除以近期梯度的离散程度来更新变量。</translation>
    </message>
    <message>
        <source>Sets a variable to the regularised best answer to all its gradients so far.</source>
        <translation>把变量设为对迄今所有梯度的正则化最优解。</translation>
    </message>
    <message>
        <source>Takes an FTRL step, with a penalty on the variable&apos;s size added to the gradient.</source>
        <translation>执行一步 FTRL，并在梯度上加入对变量大小的惩罚。</translation>
    </message>
    <message>
        <source>Moves a variable against its gradient, scaled by the learning rate.</source>
        <translation>按学习率逆梯度更新变量。</translation>
    </message>
    <message>
        <source>Adds the gradient to a fading velocity, and moves a variable against that.</source>
        <translation>把梯度加到逐渐衰减的速度上，再逆着速度更新变量。</translation>
    </message>
    <message>
        <source>Takes an Adagrad step, and then shrinks the variable towards zero.</source>
        <translation>执行一步 Adagrad，再把变量向零收缩。</translation>
    </message>
    <message>
        <source>Moves a variable against its gradient, and then shrinks it towards zero.</source>
        <translation>逆梯度更新变量，再把它向零收缩。</translation>
    </message>
    <message>
        <source>Moves a variable by its gradient, divided by the recent size of its gradients.</source>
        <translation>用梯度除以近期梯度的大小来更新变量。</translation>
    </message>
    <message>
        <source>Tells where x and y differ by less than a tolerance.</source>
        <translation>判断 x 与 y 在哪些位置相差小于容差。</translation>
    </message>
    <message>
        <source>Finds where along an axis the largest element stands.</source>
        <translation>找出最大元素在某个轴上的位置。</translation>
    </message>
    <message>
        <source>Finds where along an axis the smallest element stands.</source>
        <translation>找出最小元素在某个轴上的位置。</translation>
    </message>
    <message>
        <source>string</source>
        <translation>字符串</translation>
    </message>
    <message>
        <source>Writes each number as text.</source>
        <translation>把每个数写成文本。</translation>
    </message>
    <message>
        <source>Gives the angle whose sine is each element.</source>
        <translation>给出每个元素的反正弦。</translation>
    </message>
    <message>
        <source>Undoes the hyperbolic sine of each element.</source>
        <translation>给出每个元素的反双曲正弦。</translation>
    </message>
    <message>
        <source>Fails the run, and shows its data, if the condition is false.</source>
        <translation>条件为假时让运行失败，并显示数据。</translation>
    </message>
    <message>
        <source>Copies a value into a variable.</source>
        <translation>把一个值复制到变量里。</translation>
    </message>
    <message>
        <source>Adds a value to a variable, in place.</source>
        <translation>就地给变量加上一个值。</translation>
    </message>
    <message>
        <source>Subtracts a value from a variable, in place.</source>
        <translation>就地从变量减去一个值。</translation>
    </message>
    <message>
        <source>Gives the angle whose tangent is each element.</source>
        <translation>给出每个元素的反正切。</translation>
    </message>
    <message>
        <source>Gives the angle of the point (x, y), between minus and plus pi.</source>
        <translation>给出点 (x, y) 的角度，介于负 π 与 π 之间。</translation>
    </message>
    <message>
        <source>Undoes the hyperbolic tangent of each element.</source>
        <translation>给出每个元素的反双曲正切。</translation>
    </message>
    <message>
        <source>network</source>
        <translation>神经网络</translation>
    </message>
    <message>
        <source>Shrinks images by taking the mean of each window.</source>
        <translation>取每个窗口的均值来缩小图像。</translation>
    </message>
    <message>
        <source>Shares each window&apos;s gradient out evenly among its elements.</source>
        <translation>把每个窗口的梯度平分给其中的元素。</translation>
    </message>
    <message>
        <source>dataset</source>
        <translation>数据集</translation>
    </message>
    <message>
        <source>Stacks the elements of a dataset into batches.</source>
        <translation>把数据集的元素堆叠成批。</translation>
    </message>
    <message>
        <source>Multiplies two matrices that are said to have many zeros.</source>
        <translation>把两个被标明含有许多零的矩阵相乘。</translation>
    </message>
    <message>
        <source>Multiplies the matrices of two batches, pair by pair.</source>
        <translation>把两批矩阵逐对相乘。</translation>
    </message>
    <message>
        <source>array</source>
        <translation>数组</translation>
    </message>
    <message>
        <source>Interleaves entries of a batch into larger images, and crops those.</source>
        <translation>把一批中的各项交错拼成更大的图像，再裁剪。</translation>
    </message>
    <message>
        <source>Adds one number to each channel, or to each column of a matrix.</source>
        <translation>给每个通道或矩阵的每一列加上一个数。</translation>
    </message>
    <message>
        <source>Sums a gradient over everything but the channels, giving that of the biases.</source>
        <translation>把梯度在通道以外的各轴上求和，得到偏置的梯度。</translation>
    </message>
    <message>
        <source>Counts how often each whole number occurs.</source>
        <translation>统计每个整数出现的次数。</translation>
    </message>
    <message>
        <source>Reads the bytes of its input as values of another dtype.</source>
        <translation>把输入的字节按另一种数据类型解读。</translation>
    </message>
    <message>
        <source>Keeps the bits that are set in both x and y.</source>
        <translation>保留 x 和 y 中都为 1 的位。</translation>
    </message>
    <message>
        <source>Keeps the bits that are set in x or y.</source>
        <translation>保留 x 或 y 中为 1 的位。</translation>
    </message>
    <message>
        <source>Keeps the bits that are set in just one of x and y.</source>
        <translation>保留只在 x 和 y 之一中为 1 的位。</translation>
    </message>
    <message>
        <source>Gives the shape that two shapes broadcast to.</source>
        <translation>给出两个形状广播后的形状。</translation>
    </message>
    <message>
        <source>Finds the axes along which broadcasting repeated each of two inputs, so that their gradients can be summed there.</source>
        <translation>找出广播时两个输入各自被重复的轴，以便在这些轴上对梯度求和。</translation>
    </message>
    <message>
        <source>Repeats a tensor along its missing axes and those of size 1, to fill a shape.</source>
        <translation>沿缺少的轴和长度为 1 的轴重复张量，以填满某个形状。</translation>
    </message>
    <message>
        <source>Keeps the elements of the first whole pass for later ones.</source>
        <translation>保存第一遍完整读取的元素，供以后使用。</translation>
    </message>
    <message>
        <source>Converts each element to another dtype. A float becomes an int by losing its fraction.</source>
        <translation>把每个元素转换成另一种数据类型。浮点数变整数时舍去小数部分。</translation>
    </message>
    <message>
        <source>Rounds each element up.</source>
        <translation>把每个元素向上取整。</translation>
    </message>
    <message>
        <source>Passes its input on, but fails if an element is infinite or NaN.</source>
        <translation>原样传出输入，但有元素是无穷大或 NaN 时失败。</translation>
    </message>
    <message>
        <source>Finds the lower triangular matrix that, times its transpose, gives the input.</source>
        <translation>求出与自身转置相乘等于输入的下三角矩阵。</translation>
    </message>
    <message>
        <source>Holds each element between a lowest and a highest value.</source>
        <translation>把每个元素限制在最小值与最大值之间。</translation>
    </message>
    <message>
        <source>Makes complex numbers of real and imaginary parts.</source>
        <translation>用实部和虚部构成复数。</translation>
    </message>
    <message>
        <source>Gives the distance of each complex element from 0.</source>
        <translation>给出每个复数元素的模。</translation>
    </message>
    <message>
        <source>Finds the sampled classes that happen to be a row&apos;s true class.</source>
        <translation>找出恰好等于某行真实类别的采样类别。</translation>
    </message>
    <message>
        <source>Joins tensors end to end along an axis that they have already.</source>
        <translation>沿已有的轴把多个张量首尾相接。</translation>
    </message>
    <message>
        <source>Joins tensors of one row each into a tensor of a known shape.</source>
        <translation>把若干个各只有一行的张量拼接成形状已知的张量。</translation>
    </message>
    <message>
        <source>Finds where each of the joined tensors starts in the result of a Concat.</source>
        <translation>求出各张量在 Concat 结果中的起始位置。</translation>
    </message>
    <message>
        <source>Gives one dataset and then another.</source>
        <translation>先给出一个数据集，再给出另一个。</translation>
    </message>
    <message>
        <source>Flips the sign of each imaginary part.</source>
        <translation>把每个虚部变号。</translation>
    </message>
    <message>
        <source>Reorders the axes of a tensor and conjugates its elements.</source>
        <translation>重排张量的轴，并对元素取共轭。</translation>
    </message>
    <message>
        <source>Gives a value that was fixed when the graph was built.</source>
        <translation>给出构建图时就已固定的值。</translation>
    </message>
    <message>
        <source>Does nothing, once all that it waits for has either run or been found dead.</source>
        <translation>等所等的操作全部运行或失效后，什么也不做。</translation>
    </message>
    <message>
        <source>Slides filters over each image; each filter gives one channel of the output.</source>
        <translation>让卷积核在每幅图像上滑动；每个卷积核产生一个输出通道。</translation>
    </message>
    <message>
        <source>Gives the gradient of a convolution&apos;s filters.</source>
        <translation>给出卷积核的梯度。</translation>
    </message>
    <message>
        <source>Runs a convolution backwards: the gradient of its images, or a transposed convolution.</source>
        <translation>反向运行卷积：得到图像的梯度，即转置卷积。</translation>
    </message>
    <message>
        <source>Takes the cosine of each element, in radians.</source>
        <translation>求每个元素（弧度）的余弦。</translation>
    </message>
    <message>
        <source>Takes the hyperbolic cosine of each element.</source>
        <translation>求每个元素的双曲余弦。</translation>
    </message>
    <message>
        <source>Adds one to a variable and gives its old value, or fails at the limit.</source>
        <translation>给变量加一并给出旧值，到达上限时失败。</translation>
    </message>
    <message>
        <source>Cuts boxes out of images, and resizes all of them to one size.</source>
        <translation>从图像中裁出方框，并缩放到同一大小。</translation>
    </message>
    <message>
        <source>Takes the cross product of vectors of three elements.</source>
        <translation>求三维向量的叉积。</translation>
    </message>
    <message>
        <source>Gives the running product along an axis.</source>
        <translation>给出沿某个轴的累积乘积。</translation>
    </message>
    <message>
        <source>Gives the running sum along an axis.</source>
        <translation>给出沿某个轴的累积和。</translation>
    </message>
    <message>
        <source>Turns web-safe base64 back into bytes.</source>
        <translation>把网址安全的 base64 还原成字节。</translation>
    </message>
    <message>
        <source>input and output</source>
        <translation>输入与输出</translation>
    </message>
    <message>
        <source>Cuts lines of text into columns. An empty field takes its column&apos;s default.</source>
        <translation>把文本行切分成列。空字段取该列的默认值。</translation>
    </message>
    <message>
        <source>Turns the bytes of a JPEG file into rows of pixels.</source>
        <translation>把 JPEG 文件的字节解码成像素。</translation>
    </message>
    <message>
        <source>Turns the bytes of a PNG file, or of a JPEG one, into rows of pixels.</source>
        <translation>把 PNG 或 JPEG 文件的字节解码成像素。</translation>
    </message>
    <message>
        <source>Reads the bytes of each string as a vector of numbers.</source>
        <translation>把每个字符串的字节读成数值向量。</translation>
    </message>
    <message>
        <source>Enlarges images by spreading the channels of each pixel over a block.</source>
        <translation>把每个像素的通道铺到一个方块上，从而放大图像。</translation>
    </message>
    <message>
        <source>Slides filters over each channel by itself, without mixing channels.</source>
        <translation>让卷积核在各通道上单独滑动，不混合通道。</translation>
    </message>
    <message>
        <source>Gives the gradient of a depthwise convolution&apos;s filters.</source>
        <translation>给出逐通道卷积的卷积核梯度。</translation>
    </message>
    <message>
        <source>Gives the gradient of a depthwise convolution&apos;s images.</source>
        <translation>给出逐通道卷积的图像梯度。</translation>
    </message>
    <message>
        <source>Puts values on the diagonal of a square of zeros.</source>
        <translation>把值放到全零方阵的对角线上。</translation>
    </message>
    <message>
        <source>Gives the diagonal of a square tensor.</source>
        <translation>给出方形张量的对角线。</translation>
    </message>
    <message>
        <source>Gives the slope of the log-gamma function at each element.</source>
        <translation>给出对数伽马函数在每个元素处的斜率。</translation>
    </message>
    <message>
        <source>Divides x by y, element by element.</source>
        <translation>逐元素计算 x 除以 y。</translation>
    </message>
    <message>
        <source>Divides x by y, giving 0 wherever y is 0.</source>
        <translation>计算 x 除以 y，y 为 0 处给出 0。</translation>
    </message>
    <message>
        <source>Draws the outlines of boxes on copies of images.</source>
        <translation>在图像的副本上画出方框的轮廓。</translation>
    </message>
    <message>
        <source>Deals the rows of a tensor out to several outputs, as their numbers say.</source>
        <translation>按编号把张量的各行分发到多个输出。</translation>
    </message>
    <message>
        <source>Interleaves several tensors, putting each row where its index says.</source>
        <translation>交错合并多个张量，按索引放置每一行。</translation>
    </message>
    <message>
        <source>sparse</source>
        <translation>稀疏</translation>
    </message>
    <message>
        <source>Counts the insertions, deletions and replacements between pairs of sequences.</source>
        <translation>统计成对序列之间的插入、删除和替换次数。</translation>
    </message>
    <message>
        <source>Bends negative numbers smoothly towards -1, and keeps the others.</source>
        <translation>把负数平滑地弯向 -1，其余保持不变。</translation>
    </message>
    <message>
        <source>Scales a gradient by the slope that the activation had at each element.</source>
        <translation>用激活函数在各元素处的斜率缩放梯度。</translation>
    </message>
    <message>
        <source>Writes each string&apos;s bytes as web-safe base64.</source>
        <translation>把每个字符串的字节写成网址安全的 base64。</translation>
    </message>
    <message>
        <source>Compresses an image, with some loss, into the bytes of a JPEG file.</source>
        <translation>把图像有损压缩成 JPEG 文件的字节。</translation>
    </message>
    <message>
        <source>Compresses an image, without loss, into the bytes of a PNG file.</source>
        <translation>把图像无损压缩成 PNG 文件的字节。</translation>
    </message>
    <message>
        <source>Passes its input on, and fails if it has another shape than the one expected.</source>
        <translation>原样传出输入，形状与预期不符时失败。</translation>
    </message>
    <message>
        <source>Carries a value into a loop, for its first iteration or for all of them.</source>
        <translation>把值带入循环，供第一次或每一次迭代使用。</translation>
    </message>
    <message>
        <source>Tells where x and y are equal.</source>
        <translation>判断 x 与 y 在哪些位置相等。</translation>
    </message>
    <message>
        <source>Takes the Gauss error function of each element.</source>
        <translation>求每个元素的高斯误差函数。</translation>
    </message>
    <message>
        <source>Gives 1 less the Gauss error function of each element.</source>
        <translation>给出 1 减去每个元素的高斯误差函数。</translation>
    </message>
    <message>
        <source>Carries the last value of a loop variable out of its loop.</source>
        <translation>把循环变量的最终值带出循环。</translation>
    </message>
    <message>
        <source>Raises e to the power of each element.</source>
        <translation>求 e 的每个元素次幂。</translation>
    </message>
    <message>
        <source>Adds an axis of size 1.</source>
        <translation>添加一个长度为 1 的轴。</translation>
    </message>
    <message>
        <source>Gives e to the power of each element, less 1, precisely even near 0.</source>
        <translation>给出 e 的每个元素次幂减 1，在 0 附近也很精确。</translation>
    </message>
    <message>
        <source>Reads the height, width and channels of a JPEG file without decoding it.</source>
        <translation>不解码就读出 JPEG 文件的高、宽和通道数。</translation>
    </message>
    <message>
        <source>A queue that gives its items out in the order they came in.</source>
        <translation>按进入顺序交出元素的队列。</translation>
    </message>
    <message>
        <source>Makes a tensor of a given shape with one value everywhere.</source>
        <translation>生成给定形状、处处同值的张量。</translation>
    </message>
    <message>
        <source>Keeps the elements for which a function gives true.</source>
        <translation>保留使函数为真的元素。</translation>
    </message>
    <message>
        <source>A dataset that cuts files into records of one length.</source>
        <translation>把文件切成等长记录的数据集。</translation>
    </message>
    <message>
        <source>A reader that cuts files into records of one length.</source>
        <translation>把文件切成等长记录的读取器。</translation>
    </message>
    <message>
        <source>Turns each element into a dataset, and gives those one after another.</source>
        <translation>把每个元素变成数据集，再依次给出。</translation>
    </message>
    <message>
        <source>Rounds each element down.</source>
        <translation>把每个元素向下取整。</translation>
    </message>
    <message>
        <source>Divides x by y and rounds down, as Python&apos;s // does.</source>
        <translation>计算 x 除以 y 并向下取整，同 Python 的 //。</translation>
    </message>
    <message>
        <source>Gives the remainder of x by y, with the sign of y, as Python&apos;s % does.</source>
        <translation>给出 x 除以 y 的余数，符号同 y，与 Python 的 % 一样。</translation>
    </message>
    <message>
        <source>Brings each channel to mean 0 and variance 1, then scales and shifts it. In training it measures both on the batch.</source>
        <translation>把每个通道化为均值 0、方差 1，再缩放和平移。训练时两者都在当前批上测得。</translation>
    </message>
    <message>
        <source>Gives the gradients of a batch normalisation&apos;s input, scale and shift.</source>
        <translation>给出批归一化的输入、缩放和平移的梯度。</translation>
    </message>
    <message>
        <source>Picks rows of a tensor by their indices.</source>
        <translation>按索引选取张量的行。</translation>
    </message>
    <message>
        <source>Picks elements or slices of a tensor, each by a tuple of indices.</source>
        <translation>按索引元组选取张量的元素或切片。</translation>
    </message>
    <message>
        <source>Picks slices of a tensor along an axis by their indices.</source>
        <translation>按索引沿某个轴选取张量的切片。</translation>
    </message>
    <message>
        <source>Tells where x is greater than y.</source>
        <translation>判断 x 在哪些位置大于 y。</translation>
    </message>
    <message>
        <source>Tells where x is at least y.</source>
        <translation>判断 x 在哪些位置不小于 y。</translation>
    </message>
    <message>
        <source>Turns hue, saturation and value into red, green and blue.</source>
        <translation>把色相、饱和度和明度转换成红、绿、蓝。</translation>
    </message>
    <message>
        <source>Gives the handle of a table that maps keys to values.</source>
        <translation>给出键值映射表的句柄。</translation>
    </message>
    <message>
        <source>Counts the values in bins of equal width; those outside join the end bins.</source>
        <translation>按等宽区间计数；范围之外的值归入两端的区间。</translation>
    </message>
    <message>
        <source>Packs the spread of a tensor&apos;s values for TensorBoard.</source>
        <translation>把张量的数值分布打包给 TensorBoard。</translation>
    </message>
    <message>
        <source>Passes its input on without copying it. Being an op, it can wait for others.</source>
        <translation>不复制地传出输入。它是一个操作，所以可以等待别的操作。</translation>
    </message>
    <message>
        <source>Passes several inputs on together, once all of them are there.</source>
        <translation>等多个输入都到齐后把它们一起传出。</translation>
    </message>
    <message>
        <source>A reader that opens no file, and gives each name as it is.</source>
        <translation>不打开文件、原样给出每个名字的读取器。</translation>
    </message>
    <message>
        <source>Gives the chance that a gamma variable of shape a is below x.</source>
        <translation>给出形状参数为 a 的伽马变量小于 x 的概率。</translation>
    </message>
    <message>
        <source>Gives the chance that a gamma variable of shape a is above x.</source>
        <translation>给出形状参数为 a 的伽马变量大于 x 的概率。</translation>
    </message>
    <message>
        <source>Takes the imaginary part of each element.</source>
        <translation>取每个元素的虚部。</translation>
    </message>
    <message>
        <source>Packs the first images of a batch for TensorBoard.</source>
        <translation>把一批中的前几幅图像打包给 TensorBoard。</translation>
    </message>
    <message>
        <source>Tells for each row whether its right class is among the k highest scores.</source>
        <translation>判断每行的正确类别是否在得分最高的 k 个之中。</translation>
    </message>
    <message>
        <source>Fills a table with its keys and values.</source>
        <translation>用键和值填充映射表。</translation>
    </message>
    <message>
        <source>Turns each element into a dataset, and takes from several in turn.</source>
        <translation>把每个元素变成数据集，再从其中几个轮流取值。</translation>
    </message>
    <message>
        <source>Takes one over each element.</source>
        <translation>求每个元素的倒数。</translation>
    </message>
    <message>
        <source>Carries a gradient back through one over a number.</source>
        <translation>把梯度反向传过倒数运算。</translation>
    </message>
    <message>
        <source>Flips every bit of each element.</source>
        <translation>翻转每个元素的所有位。</translation>
    </message>
    <message>
        <source>Gives the ordering that undoes another.</source>
        <translation>给出一个排列的逆排列。</translation>
    </message>
    <message>
        <source>Tells which elements are neither infinite nor NaN.</source>
        <translation>判断哪些元素既非无穷大也非 NaN。</translation>
    </message>
    <message>
        <source>Tells which elements are infinite.</source>
        <translation>判断哪些元素是无穷大。</translation>
    </message>
    <message>
        <source>Tells which elements are not a number.</source>
        <translation>判断哪些元素是 NaN。</translation>
    </message>
    <message>
        <source>Tells whether a variable has a value in this session.</source>
        <translation>判断变量在本会话中是否有值。</translation>
    </message>
    <message>
        <source>Finds the iterator that a string stands for.</source>
        <translation>找到字符串所代表的迭代器。</translation>
    </message>
    <message>
        <source>Works out an iterator&apos;s next element. Each run that needs it takes another.</source>
        <translation>算出迭代器的下一个元素。每次需要它的运行都会再取一个。</translation>
    </message>
    <message>
        <source>Gives a string that stands for an iterator, so that it can be fed.</source>
        <translation>给出代表迭代器的字符串，以便馈入。</translation>
    </message>
    <message>
        <source>Holds a place in a dataset. An initializer must first give it one.</source>
        <translation>记住数据集中的位置。必须先由初始化操作给它一个数据集。</translation>
    </message>
    <message>
        <source>Gives half the sum of the squares of all elements.</source>
        <translation>给出所有元素平方和的一半。</translation>
    </message>
    <message>
        <source>Damps each channel of a pixel by how strong its neighbouring channels are.</source>
        <translation>按相邻通道的强度抑制像素的每个通道。</translation>
    </message>
    <message>
        <source>Gives the gradient of a local response normalisation&apos;s input.</source>
        <translation>给出局部响应归一化的输入梯度。</translation>
    </message>
    <message>
        <source>Multiplies negative numbers by a small factor, and keeps the others.</source>
        <translation>把负数乘以一个小系数，其余保持不变。</translation>
    </message>
    <message>
        <source>Moves the bits of x up by y places.</source>
        <translation>把 x 的位左移 y 位。</translation>
    </message>
    <message>
        <source>Tells where x is less than y.</source>
        <translation>判断 x 在哪些位置小于 y。</translation>
    </message>
    <message>
        <source>Tells where x is at most y.</source>
        <translation>判断 x 在哪些位置不大于 y。</translation>
    </message>
    <message>
        <source>Takes the logarithm of the gamma function of each element.</source>
        <translation>求每个元素的伽马函数的对数。</translation>
    </message>
    <message>
        <source>Gives evenly spaced values from a start to a stop, both included.</source>
        <translation>给出从起点到终点的等距值，两端都包含。</translation>
    </message>
    <message>
        <source>Gives the elements of one vector that are not in another, and their indices.</source>
        <translation>给出在一个向量中而不在另一个中的元素及其索引。</translation>
    </message>
    <message>
        <source>Takes the natural logarithm of each element.</source>
        <translation>求每个元素的自然对数。</translation>
    </message>
    <message>
        <source>Takes the logarithm of 1 plus each element, precisely even near 0.</source>
        <translation>求 1 加每个元素的对数，在 0 附近也很精确。</translation>
    </message>
    <message>
        <source>Gives the sign of a matrix&apos;s determinant, and the logarithm of its size.</source>
        <translation>给出矩阵行列式的符号及其绝对值的对数。</translation>
    </message>
    <message>
        <source>Turns each row of scores into the logarithms of probabilities.</source>
        <translation>把每行得分变成概率的对数。</translation>
    </message>
    <message>
        <source>Draws classes at random, low numbers more often, as with words by frequency.</source>
        <translation>随机抽取类别，编号小的更常被抽到，如同按词频排列的单词。</translation>
    </message>
    <message>
        <source>Tells where both x and y are true.</source>
        <translation>判断 x 和 y 在哪些位置都为真。</translation>
    </message>
    <message>
        <source>Turns true into false, and false into true.</source>
        <translation>把真变成假，把假变成真。</translation>
    </message>
    <message>
        <source>Tells where at least one of x and y is true.</source>
        <translation>判断 x 和 y 在哪些位置至少一个为真。</translation>
    </message>
    <message>
        <source>Looks keys up in a table, and gives a default for those that it lacks.</source>
        <translation>在映射表中查找键，找不到时给出默认值。</translation>
    </message>
    <message>
        <source>Counts the keys in a table.</source>
        <translation>统计映射表中键的个数。</translation>
    </message>
    <message>
        <source>Marks the test that decides whether a loop goes round again.</source>
        <translation>标记决定循环是否继续的条件。</translation>
    </message>
    <message>
        <source>Finds where values would have to go to keep sorted rows in order.</source>
        <translation>找出要保持各行有序，各值应插入的位置。</translation>
    </message>
    <message>
        <source>Sets an iterator to the start of a dataset.</source>
        <translation>把迭代器置于数据集的开头。</translation>
    </message>
    <message>
        <source>Applies a function to each element of a dataset.</source>
        <translation>对数据集的每个元素应用一个函数。</translation>
    </message>
    <message>
        <source>Multiplies two matrices: each row of the first with each column of the second.</source>
        <translation>把两个矩阵相乘：第一个的每一行乘第二个的每一列。</translation>
    </message>
    <message>
        <source>Lists the files whose names fit a pattern such as data/*.csv.</source>
        <translation>列出名字符合 data/*.csv 之类模式的文件。</translation>
    </message>
    <message>
        <source>Keeps a band round the diagonal of each matrix, and zeroes the rest.</source>
        <translation>保留每个矩阵对角线附近的一条带，其余置零。</translation>
    </message>
    <message>
        <source>Takes the determinant of a square matrix.</source>
        <translation>求方阵的行列式。</translation>
    </message>
    <message>
        <source>Makes a diagonal matrix of each vector in a batch.</source>
        <translation>把一批中的每个向量变成对角矩阵。</translation>
    </message>
    <message>
        <source>Gives the diagonal of each matrix in a batch.</source>
        <translation>给出一批中每个矩阵的对角线。</translation>
    </message>
    <message>
        <source>Inverts a square matrix.</source>
        <translation>求方阵的逆。</translation>
    </message>
    <message>
        <source>Copies matrices, with new values on their diagonals.</source>
        <translation>复制矩阵，并换上新的对角线。</translation>
    </message>
    <message>
        <source>Solves a system of linear equations.</source>
        <translation>解线性方程组。</translation>
    </message>
    <message>
        <source>Finds the solution of linear equations that has the least squared error.</source>
        <translation>求线性方程组的最小二乘解。</translation>
    </message>
    <message>
        <source>Solves a system of linear equations, reading only one triangle of the matrix.</source>
        <translation>只读取矩阵的一个三角部分来解线性方程组。</translation>
    </message>
    <message>
        <source>Finds the largest element along some axes.</source>
        <translation>找出沿某些轴的最大元素。</translation>
    </message>
    <message>
        <source>Shrinks images by keeping the largest value in each window.</source>
        <translation>保留每个窗口的最大值来缩小图像。</translation>
    </message>
    <message>
        <source>Sends each window&apos;s gradient to the element that was the largest.</source>
        <translation>把每个窗口的梯度传给原先最大的元素。</translation>
    </message>
    <message>
        <source>Picks from each window of a gradient the place where the image was largest.</source>
        <translation>从梯度的每个窗口中取出图像最大处的值。</translation>
    </message>
    <message>
        <source>Takes the larger of x and y, element by element.</source>
        <translation>逐元素取 x 和 y 中较大者。</translation>
    </message>
    <message>
        <source>Averages the elements along some axes.</source>
        <translation>沿某些轴求元素的平均值。</translation>
    </message>
    <message>
        <source>Passes on whichever of its inputs is alive, without waiting for the others.</source>
        <translation>传出任何一个有效的输入，不等其他输入。</translation>
    </message>
    <message>
        <source>Joins summaries into one, and so runs all that they depend on.</source>
        <translation>把多个摘要合成一个，因而会运行它们依赖的一切。</translation>
    </message>
    <message>
        <source>Joins the parts of a checkpoint into one.</source>
        <translation>把检查点的各部分合并为一个。</translation>
    </message>
    <message>
        <source>Finds the smallest element along some axes.</source>
        <translation>找出沿某些轴的最小元素。</translation>
    </message>
    <message>
        <source>Takes the smaller of x and y, element by element.</source>
        <translation>逐元素取 x 和 y 中较小者。</translation>
    </message>
    <message>
        <source>Surrounds a tensor with margins that mirror its own edges.</source>
        <translation>用边缘的镜像给张量加边。</translation>
    </message>
    <message>
        <source>Folds the gradient of mirrored margins back onto the elements they copied.</source>
        <translation>把镜像边的梯度折回被复制的元素。</translation>
    </message>
    <message>
        <source>Gives the remainder of x by y, with the sign of x.</source>
        <translation>给出 x 除以 y 的余数，符号同 x。</translation>
    </message>
    <message>
        <source>Lets TensorFlow tune a dataset&apos;s speed. The elements stay as they are.</source>
        <translation>让 TensorFlow 调节数据集的速度。元素保持不变。</translation>
    </message>
    <message>
        <source>Multiplies two tensors element by element; it is no matrix product.</source>
        <translation>把两个张量逐元素相乘；这不是矩阵乘积。</translation>
    </message>
    <message>
        <source>Multiplies x by y, giving 0 wherever y is 0, even if x is infinite.</source>
        <translation>计算 x 乘 y，y 为 0 处即使 x 是无穷大也给出 0。</translation>
    </message>
    <message>
        <source>Draws class numbers for each row of log-chances, afresh in each run.</source>
        <translation>按每行的对数概率抽取类别编号，每次运行都重新抽。</translation>
    </message>
    <message>
        <source>Flips the sign of each element.</source>
        <translation>把每个元素变号。</translation>
    </message>
    <message>
        <source>Carries a loop variable over to the next iteration.</source>
        <translation>把循环变量带到下一次迭代。</translation>
    </message>
    <message>
        <source>Does nothing itself; running it runs everything that it waits for.</source>
        <translation>自己什么也不做；运行它就会运行它所等待的一切。</translation>
    </message>
    <message>
        <source>Picks boxes from the best score down, passing over those that overlap a pick.</source>
        <translation>按得分从高到低挑选方框，跳过与已选框重叠的。</translation>
    </message>
    <message>
        <source>Tells where x and y differ.</source>
        <translation>判断 x 与 y 在哪些位置不同。</translation>
    </message>
    <message>
        <source>Turns each index into a vector that is &apos;on&apos; there and &apos;off&apos; elsewhere.</source>
        <translation>把每个索引变成只在该处为“开”、其余为“关”的向量。</translation>
    </message>
    <message>
        <source>Holds a place in a dataset. It starts by itself, and cannot start again.</source>
        <translation>记住数据集中的位置。它自动开始，且不能重来。</translation>
    </message>
    <message>
        <source>Gives ones in the shape and dtype of its input.</source>
        <translation>给出与输入同形状、同数据类型的全一张量。</translation>
    </message>
    <message>
        <source>Joins steps of a dataset that can be done as one.</source>
        <translation>合并数据集中可以一次完成的步骤。</translation>
    </message>
    <message>
        <source>Stacks tensors of one shape along a new axis.</source>
        <translation>沿一个新轴堆叠同形状的张量。</translation>
    </message>
    <message>
        <source>Surrounds a tensor with margins of one value, by default zero.</source>
        <translation>用同一个值给张量加边，默认为零。</translation>
    </message>
    <message>
        <source>Pads elements to one shape, and stacks them into batches.</source>
        <translation>把元素填充成同一形状，再堆叠成批。</translation>
    </message>
    <message>
        <source>A first-in, first-out queue that pads each batch to its longest item.</source>
        <translation>把每批填充到其最长元素的先进先出队列。</translation>
    </message>
    <message>
        <source>Applies a function to each element, and keeps their order.</source>
        <translation>对每个元素应用一个函数，并保持顺序。</translation>
    </message>
    <message>
        <source>Unpacks a batch of serialized Examples into one tensor per feature.</source>
        <translation>把一批序列化的 Example 解析成每个特征一个张量。</translation>
    </message>
    <message>
        <source>Unpacks one serialized Example into one tensor per feature.</source>
        <translation>把一个序列化的 Example 解析成每个特征一个张量。</translation>
    </message>
    <message>
        <source>Unpacks one serialized SequenceExample: its context, and a row for each step.</source>
        <translation>解析一个序列化的 SequenceExample：它的上下文，以及每步一行。</translation>
    </message>
    <message>
        <source>Unpacks a tensor that was packed into a string.</source>
        <translation>还原被打包成字符串的张量。</translation>
    </message>
    <message>
        <source>Stands for a value that each run must feed.</source>
        <translation>代表一个每次运行都必须馈入的值。</translation>
    </message>
    <message>
        <source>Gives its input, unless the run feeds it another value.</source>
        <translation>给出它的输入，除非运行时馈入了别的值。</translation>
    </message>
    <message>
        <source>Gives the a-th derivative of the digamma function at x.</source>
        <translation>给出双伽马函数在 x 处的 a 阶导数。</translation>
    </message>
    <message>
        <source>Raises x to the power y, element by element.</source>
        <translation>逐元素求 x 的 y 次幂。</translation>
    </message>
    <message>
        <source>Passes its input on, and makes asking for its gradient an error.</source>
        <translation>原样传出输入，并在求其梯度时报错。</translation>
    </message>
    <message>
        <source>Passes its first input on, and prints the others as it does.</source>
        <translation>传出第一个输入，同时打印其余输入。</translation>
    </message>
    <message>
        <source>Prints a text.</source>
        <translation>打印一段文本。</translation>
    </message>
    <message>
        <source>A queue that gives out the item of smallest priority first.</source>
        <translation>优先级数值最小的元素先出的队列。</translation>
    </message>
    <message>
        <source>Multiplies the elements along some axes.</source>
        <translation>沿某些轴把元素相乘。</translation>
    </message>
    <message>
        <source>Calls a Python function of the program on its inputs, and waits for the result.</source>
        <translation>用输入调用程序里的 Python 函数，并等待结果。</translation>
    </message>
    <message>
        <source>Splits a matrix into an orthonormal one times an upper triangular one.</source>
        <translation>把矩阵分解为标准正交矩阵与上三角矩阵之积。</translation>
    </message>
    <message>
        <source>Closes a queue: nothing more goes in, and dequeues stop waiting for more.</source>
        <translation>关闭队列：不能再入队，出队也不再等待新元素。</translation>
    </message>
    <message>
        <source>Takes n items from a queue as one batch, and waits until it has them all.</source>
        <translation>从队列取 n 个元素作为一批，凑齐之前一直等待。</translation>
    </message>
    <message>
        <source>Takes n items as one batch, or what is left once the queue is closed.</source>
        <translation>取 n 个元素作为一批；队列关闭后则取剩下的。</translation>
    </message>
    <message>
        <source>Takes one item from a queue, and waits while there is none to take.</source>
        <translation>从队列取一个元素，没有可取的就等待。</translation>
    </message>
    <message>
        <source>Puts each row into a queue as an item, waiting for room as needed.</source>
        <translation>把每一行作为一个元素入队，必要时等待空位。</translation>
    </message>
    <message>
        <source>Puts one item into a queue, and waits while the queue is full.</source>
        <translation>把一个元素入队，队列满时等待。</translation>
    </message>
    <message>
        <source>Tells whether a queue is closed.</source>
        <translation>判断队列是否已关闭。</translation>
    </message>
    <message>
        <source>Counts the items in a queue, without those that a waiting batch holds.</source>
        <translation>统计队列中的元素，不含等待中的批量出队已拿到的。</translation>
    </message>
    <message>
        <source>Turns red, green and blue into hue, saturation and value.</source>
        <translation>把红、绿、蓝转换成色相、饱和度和明度。</translation>
    </message>
    <message>
        <source>Draws numbers from gamma distributions, afresh in each run.</source>
        <translation>从伽马分布抽样，每次运行都重新抽。</translation>
    </message>
    <message>
        <source>Draws counts from Poisson distributions, afresh in each run.</source>
        <translation>从泊松分布抽取计数，每次运行都重新抽。</translation>
    </message>
    <message>
        <source>Puts the rows of its input in a random order, afresh in each run.</source>
        <translation>随机打乱输入的各行，每次运行都重新打乱。</translation>
    </message>
    <message>
        <source>A queue that gives out items at random, and keeps a minimum back while open.</source>
        <translation>随机交出元素的队列，未关闭时保留一个最少数量。</translation>
    </message>
    <message>
        <source>Draws numbers from the standard bell curve, afresh in each run.</source>
        <translation>从标准正态分布抽样，每次运行都重新抽。</translation>
    </message>
    <message>
        <source>Draws numbers evenly between 0 and 1, afresh in each run.</source>
        <translation>在 0 和 1 之间均匀抽样，每次运行都重新抽。</translation>
    </message>
    <message>
        <source>Draws whole numbers from a range, all equally likely, afresh in each run.</source>
        <translation>从一个范围内等概率抽取整数，每次运行都重新抽。</translation>
    </message>
    <message>
        <source>Counts from a start up to, but not including, a limit.</source>
        <translation>从起点数到上限，不含上限。</translation>
    </message>
    <message>
        <source>A dataset of evenly spaced whole numbers.</source>
        <translation>由等距整数组成的数据集。</translation>
    </message>
    <message>
        <source>Counts the axes of its input.</source>
        <translation>统计输入的轴数。</translation>
    </message>
    <message>
        <source>Reads a whole file as one string.</source>
        <translation>把整个文件读成一个字符串。</translation>
    </message>
    <message>
        <source>Takes a snapshot of a resource variable, which later writes leave as it is.</source>
        <translation>给资源变量拍一张快照，之后的写入不影响它。</translation>
    </message>
    <message>
        <source>Counts the records that a reader has given.</source>
        <translation>统计读取器已给出的记录数。</translation>
    </message>
    <message>
        <source>Counts the files that a reader has finished.</source>
        <translation>统计读取器已读完的文件数。</translation>
    </message>
    <message>
        <source>Reads several records, or those that are left in the present file.</source>
        <translation>读取多条记录，或当前文件里剩下的记录。</translation>
    </message>
    <message>
        <source>Reads one record. Between files it takes the next name from a queue, and may wait for it.</source>
        <translation>读取一条记录。换文件时它从队列取下一个文件名，可能因此等待。</translation>
    </message>
    <message>
        <source>Makes a reader drop its present file and its counts.</source>
        <translation>让读取器放弃当前文件并清零计数。</translation>
    </message>
    <message>
        <source>Takes the real part of each element.</source>
        <translation>取每个元素的实部。</translation>
    </message>
    <message>
        <source>Joins the strings of one tensor along some of its axes.</source>
        <translation>沿某些轴连接一个张量中的字符串。</translation>
    </message>
    <message>
        <source>Passes a variable on as a variable, so that it can still be assigned to.</source>
        <translation>把变量仍作为变量传出，因此还能给它赋值。</translation>
    </message>
    <message>
        <source>Sends its data to the true or the false output. The other one is dead.</source>
        <translation>把数据送往真或假的输出。另一个输出失效。</translation>
    </message>
    <message>
        <source>Tells which strings match a regular expression in full.</source>
        <translation>判断哪些字符串完全匹配正则表达式。</translation>
    </message>
    <message>
        <source>Replaces what a regular expression finds in each string.</source>
        <translation>替换每个字符串中正则表达式匹配到的部分。</translation>
    </message>
    <message>
        <source>Takes each row of two tensors as a set, and gives their difference, intersection or union.</source>
        <translation>把两个张量的每一行看作一个集合，给出它们的差集、交集或并集。</translation>
    </message>
    <message>
        <source>Adds a sparse tensor to a dense one.</source>
        <translation>把一个稀疏张量加到一个稠密张量上。</translation>
    </message>
    <message>
        <source>Replaces negative numbers with 0.</source>
        <translation>把负数替换为 0。</translation>
    </message>
    <message>
        <source>Limits each number to the range from 0 to 6.</source>
        <translation>把每个数限制在 0 到 6 之间。</translation>
    </message>
    <message>
        <source>Goes through a dataset several times, or for ever.</source>
        <translation>把数据集重复多遍或无限重复。</translation>
    </message>
    <message>
        <source>Shows the same elements, in the same order, in another shape.</source>
        <translation>以另一种形状呈现同样顺序的同样元素。</translation>
    </message>
    <message>
        <source>Resizes images, averaging the area that each new pixel covers.</source>
        <translation>缩放图像，对每个新像素覆盖的区域取平均。</translation>
    </message>
    <message>
        <source>Resizes images, fitting curves to the sixteen nearest pixels.</source>
        <translation>缩放图像，对最近的十六个像素拟合曲线。</translation>
    </message>
    <message>
        <source>Sends the gradient of each resized pixel back to those it was made from.</source>
        <translation>把缩放后每个像素的梯度传回生成它的像素。</translation>
    </message>
    <message>
        <source>Resizes images, blending the four nearest pixels.</source>
        <translation>缩放图像，混合最近的四个像素。</translation>
    </message>
    <message>
        <source>Resizes images, copying the nearest pixel.</source>
        <translation>缩放图像，复制最近的像素。</translation>
    </message>
    <message>
        <source>Picks rows of a resource variable by their indices.</source>
        <translation>按索引选取资源变量的行。</translation>
    </message>
    <message>
        <source>Adds to some rows of a variable.</source>
        <translation>给变量的某些行做加法。</translation>
    </message>
    <message>
        <source>Divides some rows of a variable.</source>
        <translation>给变量的某些行做除法。</translation>
    </message>
    <message>
        <source>Raises some rows of a variable to the given values.</source>
        <translation>把变量的某些行提高到给定的值。</translation>
    </message>
    <message>
        <source>Lowers some rows of a variable to the given values.</source>
        <translation>把变量的某些行降低到给定的值。</translation>
    </message>
    <message>
        <source>Multiplies some rows of a variable.</source>
        <translation>给变量的某些行做乘法。</translation>
    </message>
    <message>
        <source>Adds to a variable where tuples of indices point.</source>
        <translation>在索引元组所指之处给变量做加法。</translation>
    </message>
    <message>
        <source>Subtracts from a variable where tuples of indices point.</source>
        <translation>在索引元组所指之处给变量做减法。</translation>
    </message>
    <message>
        <source>Overwrites a variable where tuples of indices point.</source>
        <translation>在索引元组所指之处改写变量。</translation>
    </message>
    <message>
        <source>Subtracts from some rows of a variable.</source>
        <translation>给变量的某些行做减法。</translation>
    </message>
    <message>
        <source>Overwrites some rows of a variable.</source>
        <translation>改写变量的某些行。</translation>
    </message>
    <message>
        <source>Overwrites part of a variable, in place.</source>
        <translation>就地改写变量的一部分。</translation>
    </message>
    <message>
        <source>Reads the named tensors from a checkpoint.</source>
        <translation>从检查点读取指定名字的张量。</translation>
    </message>
    <message>
        <source>Reverses the order of the elements along some axes.</source>
        <translation>沿某些轴反转元素的顺序。</translation>
    </message>
    <message>
        <source>Reverses each sequence of a batch up to its own length, leaving its padding.</source>
        <translation>按各自的长度反转一批中的每个序列，填充部分不动。</translation>
    </message>
    <message>
        <source>Moves the bits of x down by y places.</source>
        <translation>把 x 的位右移 y 位。</translation>
    </message>
    <message>
        <source>Rounds each element to the nearest whole number, and halves to the even one.</source>
        <translation>把每个元素舍入到最近的整数，恰在中间时取偶数。</translation>
    </message>
    <message>
        <source>Shifts elements along some axes; those that fall off come back at the start.</source>
        <translation>沿某些轴平移元素；移出去的从开头回来。</translation>
    </message>
    <message>
        <source>Takes one over the square root of each element.</source>
        <translation>求每个元素平方根的倒数。</translation>
    </message>
    <message>
        <source>Carries a gradient back through one over a square root.</source>
        <translation>把梯度反向传过平方根倒数运算。</translation>
    </message>
    <message>
        <source>Picks a random window of an image that shows enough of one of the boxes.</source>
        <translation>在图像中随机选一个窗口，使它足够覆盖某个方框。</translation>
    </message>
    <message>
        <source>Writes tensors to a checkpoint, each under its name.</source>
        <translation>把各张量按名字写入检查点。</translation>
    </message>
    <message>
        <source>Packs a number and its tag for a TensorBoard chart.</source>
        <translation>把一个数及其标签打包，供 TensorBoard 绘图。</translation>
    </message>
    <message>
        <source>Makes a tensor of zeros, and adds values where tuples of indices point.</source>
        <translation>生成全零张量，并在索引元组所指之处加上值。</translation>
    </message>
    <message>
        <source>Finds the largest values of each segment.</source>
        <translation>找出每一段的最大值。</translation>
    </message>
    <message>
        <source>Averages the rows of each segment.</source>
        <translation>求每一段各行的平均值。</translation>
    </message>
    <message>
        <source>Finds the smallest values of each segment.</source>
        <translation>找出每一段的最小值。</translation>
    </message>
    <message>
        <source>Multiplies the rows of each segment.</source>
        <translation>把每一段的各行相乘。</translation>
    </message>
    <message>
        <source>Adds up the rows of each segment.</source>
        <translation>把每一段的各行相加。</translation>
    </message>
    <message>
        <source>Takes each element, or row, from t where the condition holds, and else from e.</source>
        <translation>条件成立处从 t 取元素或行，否则从 e 取。</translation>
    </message>
    <message>
        <source>Takes each element from t where the condition holds, and else from e, stretching all three to one shape.</source>
        <translation>把三者广播成同一形状，条件成立处从 t 取元素，否则从 e 取。</translation>
    </message>
    <message>
        <source>Finds the eigenvalues of a symmetric matrix, rising, and its eigenvectors.</source>
        <translation>求对称矩阵的特征值（升序）和特征向量。</translation>
    </message>
    <message>
        <source>An Elu scaled so that a layer&apos;s outputs keep mean 0 and variance 1.</source>
        <translation>经过缩放的 Elu，使一层的输出保持均值 0、方差 1。</translation>
    </message>
    <message>
        <source>Packs a tensor, with its dtype and shape, into one string.</source>
        <translation>把张量连同数据类型和形状打包成一个字符串。</translation>
    </message>
    <message>
        <source>Gives the size of each axis of its input, as it is in this run.</source>
        <translation>给出输入在本次运行中各轴的长度。</translation>
    </message>
    <message>
        <source>Keeps every n-th element of a dataset.</source>
        <translation>保留数据集中每第 n 个元素。</translation>
    </message>
    <message>
        <source>Names one part of a checkpoint that is saved in several.</source>
        <translation>为分片保存的检查点的某一片命名。</translation>
    </message>
    <message>
        <source>Fills a buffer with elements, and draws from it at random.</source>
        <translation>用元素填满缓冲区，再从中随机抽取。</translation>
    </message>
    <message>
        <source>Squashes each element into the range from 0 to 1.</source>
        <translation>把每个元素压缩到 0 到 1 之间。</translation>
    </message>
    <message>
        <source>Carries a gradient back through a sigmoid.</source>
        <translation>把梯度反向传过 sigmoid。</translation>
    </message>
    <message>
        <source>Gives -1, 0 or 1 by the sign of each element.</source>
        <translation>按每个元素的符号给出 -1、0 或 1。</translation>
    </message>
    <message>
        <source>Takes the sine of each element, in radians.</source>
        <translation>求每个元素（弧度）的正弦。</translation>
    </message>
    <message>
        <source>Takes the hyperbolic sine of each element.</source>
        <translation>求每个元素的双曲正弦。</translation>
    </message>
    <message>
        <source>Counts the elements of its input.</source>
        <translation>统计输入的元素个数。</translation>
    </message>
    <message>
        <source>Drops the first elements of a dataset.</source>
        <translation>丢弃数据集开头的元素。</translation>
    </message>
    <message>
        <source>Cuts a box out of a tensor, given its first corner and its size.</source>
        <translation>按起始角和大小从张量中切出一块。</translation>
    </message>
    <message>
        <source>Copies its input, so that later writes to a variable leave the copy as it is.</source>
        <translation>复制输入，使之后对变量的写入不影响副本。</translation>
    </message>
    <message>
        <source>Turns each row of scores into probabilities that add up to 1.</source>
        <translation>把每行得分变成总和为 1 的概率。</translation>
    </message>
    <message>
        <source>Measures how far the softmax of each row of scores is from its row of labels.</source>
        <translation>衡量每行得分的 softmax 与对应标签相差多远。</translation>
    </message>
    <message>
        <source>Computes log(1 + exp(x)), a Relu with its corner rounded off.</source>
        <translation>计算 log(1 + exp(x))，即拐角被磨圆的 Relu。</translation>
    </message>
    <message>
        <source>Computes x / (1 + |x|), which lies between -1 and 1.</source>
        <translation>计算 x / (1 + |x|)，其值介于 -1 和 1 之间。</translation>
    </message>
    <message>
        <source>Cuts images into blocks, and makes a batch entry of each place in a block.</source>
        <translation>把图像切成方块，方块中的每个位置成为批中的一项。</translation>
    </message>
    <message>
        <source>Shrinks images by moving each block of pixels into the channels of one.</source>
        <translation>把每块像素移入一个像素的通道，从而缩小图像。</translation>
    </message>
    <message>
        <source>Sorts the entries of a sparse tensor by their indices.</source>
        <translation>按索引给稀疏张量的各项排序。</translation>
    </message>
    <message>
        <source>Picks rows, and averages those of each segment.</source>
        <translation>选取若干行，并求每一段的平均值。</translation>
    </message>
    <message>
        <source>Shares the gradient of each segment among the rows that were picked for it.</source>
        <translation>把每一段的梯度分给为该段选取的各行。</translation>
    </message>
    <message>
        <source>Picks rows, and divides each segment&apos;s sum by the root of its size.</source>
        <translation>选取若干行，并把每一段的和除以其大小的平方根。</translation>
    </message>
    <message>
        <source>Picks rows, and adds up those of each segment.</source>
        <translation>选取若干行，并把每一段相加。</translation>
    </message>
    <message>
        <source>Measures how little probability each row of scores gives to its right class.</source>
        <translation>衡量每行得分给正确类别的概率有多低。</translation>
    </message>
    <message>
        <source>Multiplies a sparse matrix by a dense one.</source>
        <translation>把稀疏矩阵与稠密矩阵相乘。</translation>
    </message>
    <message>
        <source>Makes a tensor with given values at given indices, and a default elsewhere.</source>
        <translation>生成一个张量：给定索引处为给定值，其余为默认值。</translation>
    </message>
    <message>
        <source>Cuts a tensor along an axis into parts of equal size.</source>
        <translation>沿某个轴把张量切成等大的几份。</translation>
    </message>
    <message>
        <source>Cuts a tensor along an axis into parts of given sizes.</source>
        <translation>沿某个轴把张量切成给定大小的几份。</translation>
    </message>
    <message>
        <source>Takes the square root of each element.</source>
        <translation>求每个元素的平方根。</translation>
    </message>
    <message>
        <source>Carries a gradient back through a square root.</source>
        <translation>把梯度反向传过平方根运算。</translation>
    </message>
    <message>
        <source>Multiplies each element by itself.</source>
        <translation>把每个元素与自身相乘。</translation>
    </message>
    <message>
        <source>Squares the difference of x and y, element by element.</source>
        <translation>逐元素求 x 与 y 之差的平方。</translation>
    </message>
    <message>
        <source>Removes axes of size 1.</source>
        <translation>去掉长度为 1 的轴。</translation>
    </message>
    <message>
        <source>Takes back the latest value that the forward loop kept on a stack.</source>
        <translation>取回前向循环最后存入栈的值。</translation>
    </message>
    <message>
        <source>Keeps this iteration&apos;s value on a stack, for the backward pass.</source>
        <translation>把本次迭代的值存入栈，供反向传播使用。</translation>
    </message>
    <message>
        <source>Makes a stack, on which a loop keeps values for its backward pass.</source>
        <translation>创建一个栈，循环在其中保存反向传播所需的值。</translation>
    </message>
    <message>
        <source>Passes its input on, but lets no gradient flow back through it.</source>
        <translation>原样传出输入，但不让梯度反向通过。</translation>
    </message>
    <message>
        <source>Selects part of a tensor, as x[1, 2:8:2] does.</source>
        <translation>选取张量的一部分，如同 x[1, 2:8:2]。</translation>
    </message>
    <message>
        <source>Puts the gradient of a slice back where the slice came from, among zeros.</source>
        <translation>把切片的梯度放回切片原处，其余为零。</translation>
    </message>
    <message>
        <source>Writes tensors into the gaps of a text.</source>
        <translation>把张量写入文本的空位。</translation>
    </message>
    <message>
        <source>Joins the strings of several tensors, element by element.</source>
        <translation>逐元素连接多个张量的字符串。</translation>
    </message>
    <message>
        <source>Gives the length of each string.</source>
        <translation>给出每个字符串的长度。</translation>
    </message>
    <message>
        <source>Turns capital letters into small ones.</source>
        <translation>把大写字母变成小写。</translation>
    </message>
    <message>
        <source>Cuts each string into tokens at any of the given characters.</source>
        <translation>在任一给定字符处把每个字符串切成词元。</translation>
    </message>
    <message>
        <source>Cuts each string into tokens at a separator, or else at white space.</source>
        <translation>在分隔符处（未给出则在空白处）把每个字符串切成词元。</translation>
    </message>
    <message>
        <source>Removes white space from both ends of each string.</source>
        <translation>去掉每个字符串两端的空白。</translation>
    </message>
    <message>
        <source>Gives each string the number of a bucket, by hashing it.</source>
        <translation>通过散列给每个字符串分配桶号。</translation>
    </message>
    <message>
        <source>Reads each string as a number.</source>
        <translation>把每个字符串读成数。</translation>
    </message>
    <message>
        <source>Turns small letters into capitals.</source>
        <translation>把小写字母变成大写。</translation>
    </message>
    <message>
        <source>Subtracts y from x, element by element.</source>
        <translation>逐元素计算 x 减 y。</translation>
    </message>
    <message>
        <source>Cuts a piece out of each string, given its position and length.</source>
        <translation>按位置和长度从每个字符串中截取一段。</translation>
    </message>
    <message>
        <source>Adds up the elements along some axes.</source>
        <translation>沿某些轴把元素相加。</translation>
    </message>
    <message>
        <source>Finds a matrix&apos;s singular values, falling, and the vectors on both its sides.</source>
        <translation>求矩阵的奇异值（降序）和左右奇异向量。</translation>
    </message>
    <message>
        <source>A dataset of the records of TFRecord files.</source>
        <translation>由 TFRecord 文件的记录组成的数据集。</translation>
    </message>
    <message>
        <source>A reader that gives the records of TFRecord files.</source>
        <translation>给出 TFRecord 文件中记录的读取器。</translation>
    </message>
    <message>
        <source>Keeps only the first elements of a dataset.</source>
        <translation>只保留数据集开头的元素。</translation>
    </message>
    <message>
        <source>Takes the tangent of each element, in radians.</source>
        <translation>求每个元素（弧度）的正切。</translation>
    </message>
    <message>
        <source>Squashes each element into the range from -1 to 1.</source>
        <translation>把每个元素压缩到 -1 到 1 之间。</translation>
    </message>
    <message>
        <source>Carries a gradient back through a tanh.</source>
        <translation>把梯度反向传过 tanh。</translation>
    </message>
    <message>
        <source>Frees the elements of a TensorArray before the run ends.</source>
        <translation>在运行结束前释放 TensorArray 的元素。</translation>
    </message>
    <message>
        <source>Joins all elements of a TensorArray along their first axis.</source>
        <translation>沿第一个轴连接 TensorArray 的所有元素。</translation>
    </message>
    <message>
        <source>Stacks elements of a TensorArray into one tensor.</source>
        <translation>把 TensorArray 的元素堆叠成一个张量。</translation>
    </message>
    <message>
        <source>Finds the TensorArray that sums the gradients of another one&apos;s elements.</source>
        <translation>找到用来累加另一个 TensorArray 各元素梯度的 TensorArray。</translation>
    </message>
    <message>
        <source>Takes one element of a TensorArray.</source>
        <translation>取出 TensorArray 的一个元素。</translation>
    </message>
    <message>
        <source>Puts each row of a tensor in its own place of a TensorArray.</source>
        <translation>把张量的每一行放入 TensorArray 中各自的位置。</translation>
    </message>
    <message>
        <source>Tells how many places a TensorArray has.</source>
        <translation>给出 TensorArray 有多少个位置。</translation>
    </message>
    <message>
        <source>Cuts a tensor along its first axis into the elements of a TensorArray.</source>
        <translation>沿第一个轴把张量切成 TensorArray 的元素。</translation>
    </message>
    <message>
        <source>Makes a list of tensors that lasts for one run, for a loop to read or fill.</source>
        <translation>创建只在一次运行内存在的张量列表，供循环读取或填充。</translation>
    </message>
    <message>
        <source>Puts a tensor in one place of a TensorArray.</source>
        <translation>把张量放入 TensorArray 的一个位置。</translation>
    </message>
    <message>
        <source>A dataset whose one element is its inputs.</source>
        <translation>以输入作为唯一元素的数据集。</translation>
    </message>
    <message>
        <source>Copies a tensor, adding values where tuples of indices point.</source>
        <translation>复制张量，并在索引元组所指之处加上值。</translation>
    </message>
    <message>
        <source>Copies a tensor, subtracting values where tuples of indices point.</source>
        <translation>复制张量，并在索引元组所指之处减去值。</translation>
    </message>
    <message>
        <source>Copies a tensor, with new values where tuples of indices point.</source>
        <translation>复制张量，并在索引元组所指之处换上新值。</translation>
    </message>
    <message>
        <source>A dataset of the rows of its inputs.</source>
        <translation>由输入的各行组成的数据集。</translation>
    </message>
    <message>
        <source>Packs a whole tensor, such as a text, for TensorBoard.</source>
        <translation>把整个张量（如一段文本）打包给 TensorBoard。</translation>
    </message>
    <message>
        <source>A dataset of the lines of text files.</source>
        <translation>由文本文件的各行组成的数据集。</translation>
    </message>
    <message>
        <source>A reader that gives the lines of text files.</source>
        <translation>给出文本文件各行的读取器。</translation>
    </message>
    <message>
        <source>Repeats a whole tensor a given number of times along each axis.</source>
        <translation>沿每个轴把整个张量重复给定的次数。</translation>
    </message>
    <message>
        <source>Gives the k largest values of each row, and where they are.</source>
        <translation>给出每行最大的 k 个值及其位置。</translation>
    </message>
    <message>
        <source>Reorders the axes of a tensor; the rows of a matrix become its columns.</source>
        <translation>重排张量的轴；矩阵的行变成列。</translation>
    </message>
    <message>
        <source>Divides integers and rounds towards zero.</source>
        <translation>做整数除法并向零取整。</translation>
    </message>
    <message>
        <source>Draws numbers from the standard bell curve, but none beyond 2 from 0.</source>
        <translation>从标准正态分布抽样，但不取与 0 相距超过 2 的值。</translation>
    </message>
    <message>
        <source>Draws classes at random, all equally likely.</source>
        <translation>等概率地随机抽取类别。</translation>
    </message>
    <message>
        <source>Lists the distinct values of a vector, and which of them each element is.</source>
        <translation>列出向量中不同的值，以及每个元素是其中哪一个。</translation>
    </message>
    <message>
        <source>Takes a tensor apart along an axis, into one tensor per index.</source>
        <translation>沿某个轴把张量拆开，每个索引一个张量。</translation>
    </message>
    <message>
        <source>Turns positions in a flattened tensor into an index for each axis.</source>
        <translation>把展平后的位置换算成各轴上的索引。</translation>
    </message>
    <message>
        <source>Finds the largest values of the rows that have the same id.</source>
        <translation>找出编号相同的各行的最大值。</translation>
    </message>
    <message>
        <source>Finds the smallest values of the rows that have the same id.</source>
        <translation>找出编号相同的各行的最小值。</translation>
    </message>
    <message>
        <source>Multiplies the rows that have the same id.</source>
        <translation>把编号相同的各行相乘。</translation>
    </message>
    <message>
        <source>Adds up the rows that have the same id.</source>
        <translation>把编号相同的各行相加。</translation>
    </message>
    <message>
        <source>Gives the handle of a resource variable, for other ops to read and write it by.</source>
        <translation>给出资源变量的句柄，其他操作凭它读写。</translation>
    </message>
    <message>
        <source>Holds a value that lasts from one run of a session to the next.</source>
        <translation>保存一个值，使它在会话的各次运行之间持续存在。</translation>
    </message>
    <message>
        <source>Gives the size of each axis of a resource variable.</source>
        <translation>给出资源变量各轴的长度。</translation>
    </message>
    <message>
        <source>Lists the indices of the elements that are true or not zero.</source>
        <translation>列出为真或非零的元素的索引。</translation>
    </message>
    <message>
        <source>A reader that gives each file as one record.</source>
        <translation>把每个文件作为一条记录给出的读取器。</translation>
    </message>
    <message>
        <source>Turns the bytes of a BMP file into rows of pixels.</source>
        <translation>把 BMP 文件的字节变成一行行像素。</translation>
    </message>
    <message>
        <source>Turns the bytes of a GIF file into one image per frame.</source>
        <translation>把 GIF 文件的字节变成图像，每帧一张。</translation>
    </message>
    <message>
        <source>Applies a function to each element, and stacks the results into batches.</source>
        <translation>对每个元素应用一个函数，并把结果堆叠成批。</translation>
    </message>
    <message>
        <source>Goes through a dataset several times, each time in a new random order.</source>
        <translation>多次遍历数据集，每次采用新的随机顺序。</translation>
    </message>
    <message>
        <source>Writes a string to a file, and makes the folders that are missing.</source>
        <translation>把字符串写入文件，并创建缺少的文件夹。</translation>
    </message>
    <message>
        <source>Divides x by y, giving 0 wherever x is 0.</source>
        <translation>计算 x 除以 y，x 为 0 处给出 0。</translation>
    </message>
    <message>
        <source>Multiplies x by the logarithm of y, giving 0 wherever x is 0.</source>
        <translation>计算 x 乘 y 的对数，x 为 0 处给出 0。</translation>
    </message>
    <message>
        <source>Gives zeros in the shape and dtype of its input.</source>
        <translation>给出与输入同形状、同数据类型的全零张量。</translation>
    </message>
    <message>
        <source>Gives the Hurwitz zeta function of x and q.</source>
        <translation>给出 x 和 q 的赫尔维茨 ζ 函数。</translation>
    </message>
    <message>
        <source>Pairs up the elements of datasets, until one of them ends.</source>
        <translation>把多个数据集的元素逐一配对，直到其中一个结束。</translation>
    </message>
    <message>
        <source>Calls a function, whose body is drawn beside it, and gives its results.</source>
        <translation>调用一个函数并给出其结果；函数体画在旁边。</translation>
    </message>
    <message>
        <source>Takes one step of a GRU: gives its gates, its proposal and its new state.</source>
        <translation>执行 GRU 的一步：给出各个门、候选值和新状态。</translation>
    </message>
    <message>
        <source>Gives the gradients of a GRU step&apos;s input, last state, proposal and gates.</source>
        <translation>给出 GRU 一步中输入、上一状态、候选值和各个门的梯度。</translation>
    </message>
    <message>
        <source>Takes one step of an LSTM: gives its gates, its new memory and its output.</source>
        <translation>执行 LSTM 的一步：给出各个门、新的记忆和输出。</translation>
    </message>
    <message>
        <source>Gives the gradients of an LSTM step&apos;s last memory, gates and peepholes.</source>
        <translation>给出 LSTM 一步中上一记忆、各个门和窥孔连接的梯度。</translation>
    </message>
    <message>
        <source>Has a thread of its own prepare elements ahead.</source>
        <translation>用单独的线程提前准备元素。</translation>
    </message>
    <message>
        <source>Runs one of several functions, which are drawn beside it, and gives that one&apos;s results.</source>
        <translation>从画在旁边的几个函数中选一个运行，并给出它的结果。</translation>
    </message>
    <message>
        <source>Runs its body while its condition holds, and gives the last values. Both are drawn beside it.</source>
        <translation>条件成立时反复运行循环体，并给出最后的值。条件和循环体都画在旁边。</translation>
    </message>
    <message>
        <source>Tells how strong each frequency is in each short stretch of sound.</source>
        <translation>给出每一小段声音中各个频率的强度。</translation>
    </message>
    <message>
        <source>Shrinks volumes by taking the mean of each window.</source>
        <translation>取每个窗口的平均值来缩小三维数据。</translation>
    </message>
    <message>
        <source>Slides filters through each volume; each gives one channel.</source>
        <translation>让卷积核在三维数据中滑动，每个卷积核给出一个通道。</translation>
    </message>
    <message>
        <source>Turns the bytes of a WAV file into samples from -1 to 1.</source>
        <translation>把 WAV 文件的字节变成 -1 到 1 之间的采样值。</translation>
    </message>
    <message>
        <source>Turns small whole numbers back into the reals that they stand for.</source>
        <translation>把量化后的整数还原成它们所代表的实数。</translation>
    </message>
    <message>
        <source>Makes a list with no elements.</source>
        <translation>创建一个空列表。</translation>
    </message>
    <message>
        <source>Takes a signal apart into its frequencies.</source>
        <translation>把信号分解成各个频率。</translation>
    </message>
    <message>
        <source>Rounds reals to the few values that a quantized model could hold.</source>
        <translation>把实数舍入到量化模型能表示的少数几个值。</translation>
    </message>
    <message>
        <source>Puts a signal together again from its frequencies.</source>
        <translation>由各个频率重新合成信号。</translation>
    </message>
    <message>
        <source>Shrinks volumes by keeping the largest value in each window.</source>
        <translation>保留每个窗口的最大值来缩小三维数据。</translation>
    </message>
    <message>
        <source>Sums each frame of a spectrogram up in a few numbers that suit speech.</source>
        <translation>把频谱图的每一帧概括成几个适合语音处理的数。</translation>
    </message>
    <message>
        <source>Gives a pattern that matches all parts of a checkpoint that is saved in several.</source>
        <translation>给出能匹配分片检查点所有文件的模式。</translation>
    </message>
    <message>
        <source>Draws class numbers for each row of log-chances, the same ones for the same seed.</source>
        <translation>按每一行对数概率抽取类别编号，种子相同则结果相同。</translation>
    </message>
    <message>
        <source>Draws random numbers that follow from its inputs, so they are the same for the same seed.</source>
        <translation>生成完全由输入决定的随机数，种子相同则结果相同。</translation>
    </message>
    <message>
        <source>Joins all elements of a list along their first axis.</source>
        <translation>沿第一个轴拼接列表的所有元素。</translation>
    </message>
    <message>
        <source>Gives what is known of the shape of a list&apos;s elements.</source>
        <translation>给出列表元素形状中已知的部分。</translation>
    </message>
    <message>
        <source>Makes a list of the rows of a tensor.</source>
        <translation>用张量的各行创建一个列表。</translation>
    </message>
    <message>
        <source>Stacks some elements of a list into one tensor.</source>
        <translation>把列表的部分元素堆叠成一个张量。</translation>
    </message>
    <message>
        <source>Gives one element of a list.</source>
        <translation>给出列表中的一个元素。</translation>
    </message>
    <message>
        <source>Counts the elements of a list.</source>
        <translation>统计列表的元素个数。</translation>
    </message>
    <message>
        <source>Gives the list without its last element, and that element.</source>
        <translation>给出去掉最后一个元素的列表，以及该元素。</translation>
    </message>
    <message>
        <source>Gives the list with one more element at its end.</source>
        <translation>给出在末尾添加了一个元素的列表。</translation>
    </message>
    <message>
        <source>Makes a list of elements that are yet to be set.</source>
        <translation>创建一个元素尚未赋值的列表。</translation>
    </message>
    <message>
        <source>Gives the list cut or lengthened to a size.</source>
        <translation>给出截短或加长到指定长度的列表。</translation>
    </message>
    <message>
        <source>Makes a list that has the rows of a tensor at given places.</source>
        <translation>创建一个列表，把张量的各行放在指定位置。</translation>
    </message>
    <message>
        <source>Gives the list with some elements replaced by the rows of a tensor.</source>
        <translation>给出部分元素被张量各行替换后的列表。</translation>
    </message>
    <message>
        <source>Gives the list with one element replaced.</source>
        <translation>给出替换了一个元素的列表。</translation>
    </message>
    <message>
        <source>Cuts a tensor along its first axis into a list.</source>
        <translation>沿第一个轴把张量切成一个列表。</translation>
    </message>
    <message>
        <source>Stacks all elements of a list into one tensor.</source>
        <translation>把列表的所有元素堆叠成一个张量。</translation>
    </message>
    <message>
        <source>Spares TensorFlow a copy when it saves a variable. It does nothing here.</source>
        <translation>让 TensorFlow 保存变量时少复制一次。在这里不起作用。</translation>
    </message>
    <message>
        <source>Multiplies tensors and sums over axes, as its equation says.</source>
        <translation>按给定的式子将张量相乘，并沿某些轴求和。</translation>
    </message>
    <message>
        <source>Stands for a result that only the other branch has.</source>
        <translation>代替只有另一个分支才有的结果。</translation>
    </message>
    <message>
        <source>Takes some diagonals out of matrices.</source>
        <translation>取出矩阵的若干条对角线。</translation>
    </message>
    <message>
        <source>Makes matrices that have the given diagonals.</source>
        <translation>用给定的对角线构造矩阵。</translation>
    </message>
    <message>
        <source>Gives matrices with some diagonals replaced.</source>
        <translation>给出替换了若干条对角线的矩阵。</translation>
    </message>
    <message>
        <source>Wraps tensors up as a value that might have been missing.</source>
        <translation>把张量包装成一个可选值。</translation>
    </message>
    <message>
        <source>Unwraps a value that might have been missing.</source>
        <translation>取出可选值中的内容。</translation>
    </message>
    <message>
        <source>Stands for a value that is missing.</source>
        <translation>表示一个空的可选值。</translation>
    </message>
    <message>
        <source>Prepares the generator of a stateless random op.</source>
        <translation>为无状态随机操作准备生成器。</translation>
    </message>
    <message>
        <source>Adds a gradient to an accumulator, unless its step is an earlier one.</source>
        <translation>把一个梯度加入累加器；步数已过时的梯度会被丢弃。</translation>
    </message>
    <message>
        <source>Counts the gradients in an accumulator.</source>
        <translation>统计累加器中有多少个梯度。</translation>
    </message>
    <message>
        <source>Sets the step before which an accumulator drops gradients.</source>
        <translation>设定一个步数，早于它的梯度会被累加器丢弃。</translation>
    </message>
    <message>
        <source>Waits until an accumulator has enough gradients, and takes their mean or sum.</source>
        <translation>等到累加器中的梯度足够多，再取出它们的均值或总和。</translation>
    </message>
    <message>
        <source>Keeps each row of a sparse tensor, and gives numbers that can go through a queue.</source>
        <translation>保存稀疏张量的每一行，并给出可以放入队列的编号。</translation>
    </message>
    <message>
        <source>Keeps a sparse tensor, and gives a number that can go through a queue in its place.</source>
        <translation>保存一个稀疏张量，并给出一个编号，代替它放入队列。</translation>
    </message>
    <message>
        <source>Packs the first sounds of a batch for TensorBoard.</source>
        <translation>把一批中的前几段声音打包给 TensorBoard。</translation>
    </message>
    <message>
        <source>Sends the gradient of a pooling back to its volumes.</source>
        <translation>把池化的梯度传回输入的三维数据。</translation>
    </message>
    <message>
        <source>Gathers the components of each item by its key, and gives out those that are complete.</source>
        <translation>按键收集每个元素的分量，并交出已经齐全的元素。</translation>
    </message>
    <message>
        <source>Closes a barrier to new keys. The items that it has begun may still be completed.</source>
        <translation>关闭屏障，不再接受新的键。已经开始收集的元素仍可补齐。</translation>
    </message>
    <message>
        <source>Counts the items in a barrier that lack a component.</source>
        <translation>统计屏障中还缺少分量的元素。</translation>
    </message>
    <message>
        <source>Gives one component to the item of each key in a barrier.</source>
        <translation>给屏障中每个键的元素添上一个分量。</translation>
    </message>
    <message>
        <source>Counts the complete items in a barrier.</source>
        <translation>统计屏障中已经齐全的元素。</translation>
    </message>
    <message>
        <source>Takes n complete items from a barrier, and waits until it has them.</source>
        <translation>从屏障中取出 n 个齐全的元素，不够时就等待。</translation>
    </message>
    <message>
        <source>Looks for the likeliest labels of each sequence, keeping the best few from frame to frame.</source>
        <translation>逐帧保留最好的几个候选，为每个序列寻找最可能的标签。</translation>
    </message>
    <message>
        <source>Takes the best class of each frame, and leaves out blanks and repeats.</source>
        <translation>取每一帧得分最高的类别，并去掉空白和重复。</translation>
    </message>
    <message>
        <source>Measures how unlikely the labels are, over all ways to spread them across the frames.</source>
        <translation>考虑标签与各帧的所有对齐方式，衡量这些标签有多不可能。</translation>
    </message>
    <message>
        <source>Gathers gradients from several threads, and drops those that are out of date.</source>
        <translation>收集来自多个线程的梯度，并丢弃过时的梯度。</translation>
    </message>
    <message>
        <source>Gives the gradient of the filters that have slid through volumes.</source>
        <translation>给出三维卷积中卷积核的梯度。</translation>
    </message>
    <message>
        <source>Sends the gradient of a convolution back to its volumes.</source>
        <translation>把卷积的梯度传回输入的三维数据。</translation>
    </message>
    <message>
        <source>Sends the gradients of crops back to the edges of their boxes.</source>
        <translation>把裁剪结果的梯度传回裁剪框的各条边。</translation>
    </message>
    <message>
        <source>Sends the gradients of crops back to the images that they were cut from.</source>
        <translation>把裁剪结果的梯度传回原图。</translation>
    </message>
    <message>
        <source>Turns each Example that is written in JSON into its bytes.</source>
        <translation>把用 JSON 写成的 Example 转换为二进制形式。</translation>
    </message>
    <message>
        <source>Makes one sparse tensor of several that were packed.</source>
        <translation>把若干打包的稀疏张量合成一个。</translation>
    </message>
    <message>
        <source>Gathers the elements of each key, and makes a dataset of each full window.</source>
        <translation>按键收集元素，每个窗口装满后就变成一个数据集。</translation>
    </message>
    <message>
        <source>Leaves out the elements whose making fails.</source>
        <translation>跳过生成时出错的元素。</translation>
    </message>
    <message>
        <source>Applies a function to each element, and to a state that it hands on.</source>
        <translation>对每个元素应用一个函数，并把状态传给下一次调用。</translation>
    </message>
    <message>
        <source>Ends a dataset at the first element for which a function gives false.</source>
        <translation>遇到第一个使函数为假的元素时，结束数据集。</translation>
    </message>
    <message>
        <source>Gives each row of each element as an element.</source>
        <translation>把每个元素的每一行作为一个元素给出。</translation>
    </message>
    <message>
        <source>Lays the pixels under each window side by side, as channels.</source>
        <translation>把每个窗口内的像素依次排开，作为通道。</translation>
    </message>
    <message>
        <source>Puts together the sequence of each beam of a search, from its ids and parents.</source>
        <translation>根据每一步的编号和父节点，拼出束搜索中每一束的序列。</translation>
    </message>
    <message>
        <source>Passes its input on, with the promise that it is the same in each run.</source>
        <translation>原样传递输入，并保证它在每次运行中都不变。</translation>
    </message>
    <message>
        <source>Fills a table with a key and a value from each line of a file.</source>
        <translation>从文件的每一行读取一个键和一个值，填入查找表。</translation>
    </message>
    <message>
        <source>Gives all keys of a table, and their values.</source>
        <translation>给出查找表中所有的键和值。</translation>
    </message>
    <message>
        <source>Sets the values of some keys in a table.</source>
        <translation>设置查找表中一些键的值。</translation>
    </message>
    <message>
        <source>Takes some keys out of a table.</source>
        <translation>从查找表中删除一些键。</translation>
    </message>
    <message>
        <source>Sends each window&apos;s gradient to the place that is given.</source>
        <translation>把每个窗口的梯度传给指定的位置。</translation>
    </message>
    <message>
        <source>Keeps the largest value in each window, and tells where it was.</source>
        <translation>保留每个窗口中的最大值，并给出它的位置。</translation>
    </message>
    <message>
        <source>Gives the handle of a table that maps keys to values, and can be changed.</source>
        <translation>给出一张可修改的查找表的句柄，它把键映射到值。</translation>
    </message>
    <message>
        <source>Throws away all items of a queue.</source>
        <translation>清空队列中的所有元素。</translation>
    </message>
    <message>
        <source>Gives the item at a position and leaves it there. It waits until there is one.</source>
        <translation>查看某个位置上的元素，但不取走。那里还没有元素时就等待。</translation>
    </message>
    <message>
        <source>Packs each row of a sparse tensor.</source>
        <translation>把稀疏张量的每一行分别打包。</translation>
    </message>
    <message>
        <source>Packs a sparse tensor, so that it can go where only dense ones can.</source>
        <translation>把稀疏张量打包，使它能用在只接受稠密张量的地方。</translation>
    </message>
    <message>
        <source>Adds two sparse tensors.</source>
        <translation>把两个稀疏张量相加。</translation>
    </message>
    <message>
        <source>Sends the gradients of a sum back to the entries of both sides.</source>
        <translation>把和的梯度传回两个加数的各项。</translation>
    </message>
    <message>
        <source>Joins sparse tensors along one axis.</source>
        <translation>沿一个轴拼接稀疏张量。</translation>
    </message>
    <message>
        <source>Adds a dense tensor to the entries of a sparse one.</source>
        <translation>把稠密张量加到稀疏张量的各项上。</translation>
    </message>
    <message>
        <source>Divides the entries of a sparse tensor by a dense one.</source>
        <translation>把稀疏张量的各项除以一个稠密张量。</translation>
    </message>
    <message>
        <source>Multiplies the entries of a sparse tensor by a dense one.</source>
        <translation>把稀疏张量的各项乘以一个稠密张量。</translation>
    </message>
    <message>
        <source>Gives each row of a sparse tensor that has no entry a default.</source>
        <translation>给稀疏张量的每个空行填入默认值。</translation>
    </message>
    <message>
        <source>Parts the gradients of filled rows between the given entries and the default.</source>
        <translation>把填充后的梯度分给原有的各项和默认值。</translation>
    </message>
    <message>
        <source>Finds the largest entry of a sparse tensor along some axes.</source>
        <translation>沿某些轴找出稀疏张量的最大项。</translation>
    </message>
    <message>
        <source>Sums the entries of a sparse tensor along some axes.</source>
        <translation>沿某些轴对稀疏张量的各项求和。</translation>
    </message>
    <message>
        <source>Gives the entries of a sparse tensor their indices in a new shape.</source>
        <translation>给出稀疏张量的各项在新形状中的下标。</translation>
    </message>
    <message>
        <source>Cuts a box out of a sparse tensor.</source>
        <translation>从稀疏张量中切出一块。</translation>
    </message>
    <message>
        <source>Sends the gradients of a slice back to the entries that it kept.</source>
        <translation>把切片的梯度传回被保留的各项。</translation>
    </message>
    <message>
        <source>Turns the entries of each row of a sparse tensor into probabilities.</source>
        <translation>把稀疏张量每一行的各项变成概率。</translation>
    </message>
    <message>
        <source>Takes the larger of two sparse tensors at each place.</source>
        <translation>在每个位置取两个稀疏张量中较大的值。</translation>
    </message>
    <message>
        <source>Takes the smaller of two sparse tensors at each place.</source>
        <translation>在每个位置取两个稀疏张量中较小的值。</translation>
    </message>
    <message>
        <source>Cuts a sparse tensor into parts along one axis.</source>
        <translation>沿一个轴把稀疏张量切成几份。</translation>
    </message>
    <message>
        <source>Makes one sparse tensor of those that were kept under these numbers.</source>
        <translation>把保存在这些编号下的稀疏张量合成一个。</translation>
    </message>
</context>
<context>
    <name>QueuePicture</name>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>%1, closed</source>
        <translation>%1，已关闭</translation>
    </message>
    <message>
        <source>shuffle queue</source>
        <translation>随机队列</translation>
    </message>
    <message>
        <source>priority queue</source>
        <translation>优先队列</translation>
    </message>
    <message>
        <source>padding queue</source>
        <translation>填充队列</translation>
    </message>
    <message>
        <source>FIFO queue</source>
        <translation>先进先出队列</translation>
    </message>
    <message>
        <source>next batch</source>
        <translation>下一批</translation>
    </message>
    <message>
        <source>buffer</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>accumulator</source>
        <translation>累加器</translation>
    </message>
    <message>
        <source>barrier</source>
        <translation>屏障</translation>
    </message>
</context>
<context>
    <name>RunOverlay</name>
    <message>
        <source>has all it needs</source>
        <translation>已凑齐</translation>
    </message>
    <message>
        <source>%1 blocked</source>
        <translation>%1 被阻塞</translation>
    </message>
    <message>
        <source>%1 wakes</source>
        <translation>%1 醒来</translation>
    </message>
    <message>
        <source>iteration %1</source>
        <translation>第 %1 次迭代</translation>
    </message>
    <message>
        <source>%1, 1 of %2</source>
        <translation>%1，%2 条之一</translation>
    </message>
    <message>
        <source>runner</source>
        <translation>运行器</translation>
    </message>
    <message>
        <source>runner ×%1</source>
        <translation>运行器 ×%1</translation>
    </message>
</context>
<context>
    <name>Runs</name>
    <message>
        <source>Branch %1, from step %2</source>
        <translation>分支 %1，始于第 %2 步</translation>
    </message>
    <message>
        <source>The recording</source>
        <translation>录像</translation>
    </message>
    <message>
        <source>The run with the bookmarks</source>
        <translation>带书签的那次运行</translation>
    </message>
    <message>
        <source>The original run</source>
        <translation>最初的那次运行</translation>
    </message>
    <message>
        <source>A replay that did not reach step %1</source>
        <translation>未能到达第 %1 步的重放</translation>
    </message>
</context>
<context>
    <name>Spool</name>
    <message>
        <source>Nothing was saved. %1</source>
        <translation>未保存任何内容。%1</translation>
    </message>
    <message>
        <source>Only the first steps were saved. %1.</source>
        <translation>只保存了开头的步骤。%1。</translation>
    </message>
</context>
<context>
    <name>Tensor</name>
    <message>
        <source>min %1, max %2, mean %3, deviation %4</source>
        <translation>最小 %1，最大 %2，均值 %3，标准差 %4</translation>
    </message>
    <message>
        <source>%1 NaN</source>
        <translation>%1 个 NaN</translation>
    </message>
    <message>
        <source>%1 infinite</source>
        <translation>%1 个无穷大</translation>
    </message>
</context>
<context>
    <name>ValueSources</name>
    <message>
        <source>%1, in the checkpoint</source>
        <translation>%1（检查点中）</translation>
    </message>
    <message>
        <source>part %1 of %2</source>
        <translation>%2 的分量 %1</translation>
    </message>
    <message>
        <source>A recording of version 1 has no more.</source>
        <translation>第 1 版的录像只保存了这些。</translation>
    </message>
    <message>
        <source>This machine computes the rest with other rounding than the one that recorded it, so that is not shown.</source>
        <translation>本机重新计算时的舍入与录制时的机器不同，因此不显示其余部分。</translation>
    </message>
    <message>
        <source>The rest could not be computed again.</source>
        <translation>其余部分无法重新计算。</translation>
    </message>
    <message>
        <source>The rest is gone.</source>
        <translation>其余部分已不存在。</translation>
    </message>
    <message>
        <source>The rest is gone, as the history has outgrown its budget.</source>
        <translation>历史已超出空间上限，其余部分已被丢弃。</translation>
    </message>
    <message>
        <source>The rest is gone, as the disk had no room for it.</source>
        <translation>磁盘空间不足，其余部分已被丢弃。</translation>
    </message>
    <message>
        <source>All values are kept from %1 on.</source>
        <translation>从%1起，所有值都还保留着。</translation>
    </message>
    <message>
        <source>The variables are kept at %1 too.</source>
        <translation>%1的变量也还保留着。</translation>
    </message>
</context>
<context>
    <name>ValueTip</name>
    <message>
        <source>min %1, max %2</source>
        <translation>最小 %1，最大 %2</translation>
    </message>
    <message>
        <source>mean %1, norm %2, %3% zeros</source>
        <translation>均值 %1，范数 %2，%3% 为零</translation>
    </message>
    <message>
        <source>Item %1, from %2 at step %3</source>
        <translation>元素 %1，由 %2 在第 %3 步放入</translation>
    </message>
</context>
<context>
    <name>flowstep::AutoLayout</name>
    <message>
        <source>Tidy Up</source>
        <translation>整理</translation>
    </message>
</context>
<context>
    <name>flowstep::Banner</name>
    <message>
        <source>Banner</source>
        <translation>横幅</translation>
    </message>
    <message>
        <source>Reading the recording: %1 steps so far…</source>
        <translation>正在读取录像：已有 %1 步…</translation>
    </message>
    <message>
        <source>Reading the file…</source>
        <translation>正在读取文件…</translation>
    </message>
    <message>
        <source>Reading the file: %1 ops so far…</source>
        <translation>正在读取文件：已有 %1 个操作…</translation>
    </message>
    <message>
        <source>Laying out the graph…</source>
        <translation>正在为图布局…</translation>
    </message>
    <message>
        <source>Only control edges and their ops are shown.</source>
        <translation>只显示控制边及其操作。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Show All</source>
        <translation>全部显示</translation>
    </message>
</context>
<context>
    <name>flowstep::BlockForm</name>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Control edge</source>
        <translation>控制边</translation>
    </message>
    <message>
        <source>Data edge</source>
        <translation>数据边</translation>
    </message>
    <message>
        <source>&lt;b&gt;%2&lt;/b&gt; runs only after &lt;b&gt;%1&lt;/b&gt;.</source>
        <translation>&lt;b&gt;%2&lt;/b&gt; 只在 &lt;b&gt;%1&lt;/b&gt; 之后运行。</translation>
    </message>
    <message>
        <source>&lt;b&gt;%1&lt;/b&gt; goes into &lt;b&gt;%2&lt;/b&gt;.</source>
        <translation>&lt;b&gt;%1&lt;/b&gt; 输入到 &lt;b&gt;%2&lt;/b&gt;。</translation>
    </message>
    <message>
        <source>&lt;b&gt;Delete&lt;/b&gt; removes it.</source>
        <translation>按 &lt;b&gt;Delete&lt;/b&gt; 可删除它。</translation>
    </message>
    <message>
        <source>How to build</source>
        <translation>如何搭建</translation>
    </message>
    <message>
        <source>Drag from the &lt;b&gt;dot&lt;/b&gt; under a block to a ring on top of another. That is a data edge.</source>
        <translation>从模块下方的&lt;b&gt;圆点&lt;/b&gt;拖到另一个模块上方的圆环，得到一条数据边。</translation>
    </message>
    <message>
        <source>Drag from the &lt;b&gt;diamond&lt;/b&gt; at its side to a block that must wait for it. That is a control edge.</source>
        <translation>从模块侧面的&lt;b&gt;菱形&lt;/b&gt;拖到必须等待它的模块，得到一条控制边。</translation>
    </message>
    <message>
        <source>Double-click an empty ring to give it a constant.</source>
        <translation>双击空的圆环，可给它一个常量。</translation>
    </message>
    <message>
        <source>Drag a frame to select many. Drag with the right button to move the view.</source>
        <translation>拖出方框可选中多个。按住右键拖动可移动视图。</translation>
    </message>
    <message>
        <source>With keys: the arrows select, &lt;b&gt;C&lt;/b&gt; starts an edge and &lt;b&gt;Shift+C&lt;/b&gt; a control edge, and &lt;b&gt;Enter&lt;/b&gt; comes here.</source>
        <translation>用键盘：方向键选择，&lt;b&gt;C&lt;/b&gt; 开始连数据边，&lt;b&gt;Shift+C&lt;/b&gt; 开始连控制边，&lt;b&gt;Enter&lt;/b&gt; 来到这里。</translation>
    </message>
    <message>
        <source>%1 blocks</source>
        <translation>%1 个模块</translation>
    </message>
    <message>
        <source>&lt;b&gt;Ctrl+G&lt;/b&gt; puts them into a scope.</source>
        <translation>按 &lt;b&gt;Ctrl+G&lt;/b&gt; 把它们放入一个作用域。</translation>
    </message>
    <message>
        <source>Scope</source>
        <translation>作用域</translation>
    </message>
    <message>
        <source>Rename Scope</source>
        <translation>重命名作用域</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名字</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>waits for</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>The other %1 are on the canvas.</source>
        <translation>其余 %1 个在画布上。</translation>
    </message>
    <message>
        <source>Set %1</source>
        <translation>设置 %1</translation>
    </message>
    <message>
        <source>(nothing)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>(a new constant)</source>
        <translation>（新常量）</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Disconnect</source>
        <translation>断开</translation>
    </message>
    <message>
        <source>For example: %1</source>
        <translation>例如：%1</translation>
    </message>
</context>
<context>
    <name>flowstep::BookmarkActions</name>
    <message>
        <source>&amp;Add a Bookmark…</source>
        <translation>添加书签(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Remove This Bookmark</source>
        <translation>删除此书签(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Bookmarks</source>
        <translation>书签(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Go Live From Here…</source>
        <translation>从这里实际运行(&amp;G)…</translation>
    </message>
    <message>
        <source>Return to the Book&amp;mark</source>
        <translation>回到书签(&amp;M)</translation>
    </message>
    <message>
        <source>Add a Bookmark</source>
        <translation>添加书签</translation>
    </message>
    <message>
        <source>Its name, which the class will see:</source>
        <translation>书签的名字（全班都会看到）：</translation>
    </message>
</context>
<context>
    <name>flowstep::BranchActions</name>
    <message>
        <source>Re&amp;play to Here</source>
        <translation>重放到这里(&amp;P)</translation>
    </message>
    <message>
        <source>Return to the Other R&amp;un</source>
        <translation>回到另一次运行(&amp;U)</translation>
    </message>
    <message>
        <source>Other Ru&amp;ns</source>
        <translation>其他运行(&amp;N)</translation>
    </message>
    <message>
        <source>Only %1 other runs are kept, so this one goes: %2.</source>
        <translation>最多保留 %1 次其他运行，因此将丢弃：%2。</translation>
    </message>
    <message>
        <source>Go On From Here</source>
        <translation>从这里继续</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>%1 (%2 steps)</source>
        <translation>%1（%2 步）</translation>
    </message>
    <message>
        <source>The program will run again as far as step %1, and go on from there. Its side effects, such as writing files, happen again. This run stays as it is, and Ctrl+U returns to it.</source>
        <translation>程序将重新运行到第 %1 步，再从那里继续。它的副作用（例如写文件）会再次发生。当前这次运行保持不变，按 Ctrl+U 可以回来。</translation>
    </message>
</context>
<context>
    <name>flowstep::Breadcrumbs</name>
    <message>
        <source>Breadcrumbs</source>
        <translation>路径导航</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
</context>
<context>
    <name>flowstep::BreakpointActions</name>
    <message>
        <source>Toggle &amp;Breakpoint</source>
        <translation>切换断点(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Run to Here</source>
        <translation>运行到这里(&amp;R)</translation>
    </message>
    <message>
        <source>Break When This Queue Turns &amp;Full</source>
        <translation>此队列变满时暂停(&amp;F)</translation>
    </message>
    <message>
        <source>Break When This Queue Turns &amp;Empty</source>
        <translation>此队列变空时暂停(&amp;E)</translation>
    </message>
    <message>
        <source>Break When This Queue Is &amp;Closed</source>
        <translation>此队列关闭时暂停(&amp;C)</translation>
    </message>
    <message>
        <source>Break When &amp;Any Op Blocks</source>
        <translation>任何操作阻塞时暂停(&amp;A)</translation>
    </message>
    <message>
        <source>Break at a &amp;NaN or Infinity</source>
        <translation>出现 NaN 或无穷大时暂停(&amp;N)</translation>
    </message>
    <message>
        <source>Remove A&amp;ll</source>
        <translation>全部删除(&amp;L)</translation>
    </message>
    <message>
        <source>Break at an &amp;Uncaught Exception</source>
        <translation>遇到未捕获的异常时暂停(&amp;U)</translation>
    </message>
</context>
<context>
    <name>flowstep::BreakpointList</name>
    <message>
        <source>Breakpoints</source>
        <translation>断点</translation>
    </message>
    <message>
        <source>Break at</source>
        <translation>暂停于</translation>
    </message>
    <message>
        <source>From hit</source>
        <translation>起始命中</translation>
    </message>
    <message>
        <source>Such as &amp;gt; 5 or == 0. Some element must meet it.</source>
        <translation>例如 &amp;gt; 5 或 == 0。须有某个元素满足它。</translation>
    </message>
    <message>
        <source>Hits count from 1.</source>
        <translation>命中次数从 1 算起。</translation>
    </message>
    <message>
        <source>A condition is one of == != &lt; &lt;= &gt; &gt;=, then a number.</source>
        <translation>条件由 == != &lt; &lt;= &gt; &gt;= 之一加一个数组成。</translation>
    </message>
    <message>
        <source>Only if</source>
        <translation>条件</translation>
    </message>
    <message>
        <source>Click to type a Python expression, such as i == 300.</source>
        <translation>单击后输入 Python 表达式，例如 i == 300。</translation>
    </message>
</context>
<context>
    <name>flowstep::BuilderActions</name>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>剪切(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>粘贴(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>删除(&amp;D)</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>全选(&amp;A)</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Add an &amp;Op…</source>
        <translation>添加操作(&amp;O)…</translation>
    </message>
    <message>
        <source>Start a Data &amp;Edge</source>
        <translation>开始连数据边(&amp;E)</translation>
    </message>
    <message>
        <source>Start a Co&amp;ntrol Edge</source>
        <translation>开始连控制边(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Minimize This</source>
        <translation>最小化所选(&amp;M)</translation>
    </message>
    <message>
        <source>Minimize</source>
        <translation>最小化</translation>
    </message>
    <message>
        <source>Minimize this</source>
        <translation>最小化所选</translation>
    </message>
    <message>
        <source>Put Into a &amp;Scope…</source>
        <translation>放入作用域(&amp;S)…</translation>
    </message>
    <message>
        <source>Put Into a Scope</source>
        <translation>放入作用域</translation>
    </message>
    <message>
        <source>The name of a new scope, or of one that is there:</source>
        <translation>新作用域或已有作用域的名字：</translation>
    </message>
    <message>
        <source>Scope</source>
        <translation>作用域</translation>
    </message>
    <message>
        <source>Rename the Scope…</source>
        <translation>重命名作用域…</translation>
    </message>
    <message>
        <source>Rename Scope</source>
        <translation>重命名作用域</translation>
    </message>
    <message>
        <source>Its new name:</source>
        <translation>新名字：</translation>
    </message>
    <message>
        <source>Dissol&amp;ve the Scope</source>
        <translation>解散作用域(&amp;V)</translation>
    </message>
    <message>
        <source>Dissolve Scope</source>
        <translation>解散作用域</translation>
    </message>
    <message>
        <source>S&amp;hare the Variable With a Scope…</source>
        <translation>与某个作用域共享变量(&amp;H)…</translation>
    </message>
    <message>
        <source>Share the Variable</source>
        <translation>共享变量</translation>
    </message>
    <message>
        <source>The scope that is to use it too:</source>
        <translation>也要使用它的作用域：</translation>
    </message>
    <message>
        <source>Tidying up…</source>
        <translation>正在整理…</translation>
    </message>
    <message>
        <source>Tid&amp;y Up</source>
        <translation>整理(&amp;Y)</translation>
    </message>
    <message>
        <source>Tidy up</source>
        <translation>整理</translation>
    </message>
    <message>
        <source>Zoom Out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Zoom In</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Show the Whole &amp;Graph</source>
        <translation>显示整张图(&amp;G)</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>全部显示</translation>
    </message>
    <message>
        <source>Keep It Running With a &amp;Runner</source>
        <translation>添加运行器来反复执行(&amp;R)</translation>
    </message>
    <message>
        <source>Add %1</source>
        <translation>添加 %1</translation>
    </message>
</context>
<context>
    <name>flowstep::BuilderPane</name>
    <message>
        <source>About the graph</source>
        <translation>关于此图</translation>
    </message>
    <message>
        <source>Back to the Canvas</source>
        <translation>回到画布</translation>
    </message>
    <message>
        <source>&lt;b&gt;Refused.&lt;/b&gt; %1</source>
        <translation>&lt;b&gt;已拒绝。&lt;/b&gt;%1</translation>
    </message>
    <message>
        <source>The graph is empty. A &lt;b&gt;Constant&lt;/b&gt; or a &lt;b&gt;Variable&lt;/b&gt; is a good start.</source>
        <translation>图是空的。不妨从一个&lt;b&gt;常量&lt;/b&gt;或&lt;b&gt;变量&lt;/b&gt;开始。</translation>
    </message>
    <message>
        <source>All is finished. Select a block and press &lt;b&gt;Ctrl+Enter&lt;/b&gt; to run it, or &lt;b&gt;F4&lt;/b&gt; to step.</source>
        <translation>全部完成。选中一个模块，按 &lt;b&gt;Ctrl+Enter&lt;/b&gt; 运行，或按 &lt;b&gt;F4&lt;/b&gt; 单步执行。</translation>
    </message>
    <message>
        <source>Not finished: %1. Runs leave those out. &lt;a href=&apos;%2&apos;&gt;%3&lt;/a&gt;: %4</source>
        <translation>未完成：%1 个。运行时会略过它们。&lt;a href=&apos;%2&apos;&gt;%3&lt;/a&gt;：%4</translation>
    </message>
    <message>
        <source>All is finished. Press &lt;b&gt;R&lt;/b&gt; to give this enqueue a runner, whose thread runs it over and over.</source>
        <translation>全部完成。按 &lt;b&gt;R&lt;/b&gt; 可为这个入队操作添加运行器，由它的线程反复执行。</translation>
    </message>
</context>
<context>
    <name>flowstep::Canvas</name>
    <message>
        <source>Canvas</source>
        <translation>画布</translation>
    </message>
    <message>
        <source>Add %1</source>
        <translation>添加%1</translation>
    </message>
    <message>
        <source>Drag an op here from the list on the left, or press / and type its name.</source>
        <translation>从左侧列表把操作拖到这里，或按 / 后输入它的名字。</translation>
    </message>
    <message>
        <source>Go to its end with the arrow keys, and press &lt;b&gt;Enter&lt;/b&gt;. &lt;b&gt;Esc&lt;/b&gt; gives up.</source>
        <translation>用方向键移到终点，再按 &lt;b&gt;Enter&lt;/b&gt;。按 &lt;b&gt;Esc&lt;/b&gt; 放弃。</translation>
    </message>
    <message>
        <source>Add Control Edge</source>
        <translation>添加控制边</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Disconnect</source>
        <translation>断开</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>移动</translation>
    </message>
</context>
<context>
    <name>flowstep::ChangesPane</name>
    <message>
        <source>Comparison</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Comparing with %1…</source>
        <translation>正在与 %1 比较…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>%1 changed</source>
        <translation>改变 %1 个</translation>
    </message>
    <message>
        <source>%1 added</source>
        <translation>新增 %1 个</translation>
    </message>
    <message>
        <source>%1 removed</source>
        <translation>删除 %1 个</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>以及另外 %1 个</translation>
    </message>
    <message>
        <source>The graph is the same as that of %1.</source>
        <translation>此图与 %1 的图相同。</translation>
    </message>
    <message>
        <source>Since %1: %2.</source>
        <translation>相对于 %1：%2。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>flowstep::ChartGrid</name>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>No summary has been found in this folder.</source>
        <translation>这个文件夹中没有找到摘要。</translation>
    </message>
    <message>
        <source>The program has written no summary so far.</source>
        <translation>程序还没有写入任何摘要。</translation>
    </message>
    <message>
        <source>No trained layer has a ReLU, a sigmoid or a tanh.</source>
        <translation>参与训练的层中没有 ReLU、sigmoid 或 tanh。</translation>
    </message>
    <message>
        <source>Curves appear here once the program trains with gradients.</source>
        <translation>程序开始用梯度训练后，曲线会显示在这里。</translation>
    </message>
    <message>
        <source>%1: &lt;b&gt;%2&lt;/b&gt; at %3</source>
        <translation>%1：第 %3 次迭代时为 &lt;b&gt;%2&lt;/b&gt;</translation>
    </message>
    <message>
        <source>Drag to zoom.</source>
        <translation>拖动可放大。</translation>
    </message>
    <message>
        <source>Click to go there. Drag to zoom.</source>
        <translation>单击跳到该处，拖动可放大。</translation>
    </message>
    <message>
        <source>Save the Curves</source>
        <translation>保存曲线</translation>
    </message>
    <message>
        <source>The points, as a table (*.csv)</source>
        <translation>数据点表格 (*.csv)</translation>
    </message>
    <message>
        <source>The charts, as a picture (*.svg)</source>
        <translation>图表图片 (*.svg)</translation>
    </message>
</context>
<context>
    <name>flowstep::CodeEditor</name>
    <message>
        <source>There are hidden lines here. The Teach menu shows them.</source>
        <translation>这里有隐藏的行。可在“教学”菜单中显示它们。</translation>
    </message>
</context>
<context>
    <name>flowstep::ColourLegend</name>
    <message>
        <source>Colours</source>
        <translation>颜色</translation>
    </message>
</context>
<context>
    <name>flowstep::CommandPalette</name>
    <message>
        <source>Find a Command</source>
        <translation>查找命令</translation>
    </message>
    <message>
        <source>Words of the command</source>
        <translation>命令关键词</translation>
    </message>
    <message>
        <source>Type some words of a command, and press Enter</source>
        <translation>输入命令的关键词，然后按回车键</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
</context>
<context>
    <name>flowstep::CommandProcess</name>
    <message>
        <source>It was ended by signal %1 (%2).</source>
        <translation>它被信号 %1（%2）终止。</translation>
    </message>
    <message>
        <source>It exited with status %1.</source>
        <translation>它以状态码 %1 退出。</translation>
    </message>
    <message>
        <source>%1 could not be started: %2</source>
        <translation>无法启动 %1：%2</translation>
    </message>
</context>
<context>
    <name>flowstep::Completion</name>
    <message>
        <source>Names</source>
        <translation>名称</translation>
    </message>
</context>
<context>
    <name>flowstep::ConsolePane</name>
    <message>
        <source>Console</source>
        <translation>控制台</translation>
    </message>
    <message>
        <source>What the program prints appears here.</source>
        <translation>程序打印的内容显示在这里。</translation>
    </message>
    <message>
        <source>Input for the program; Enter sends it</source>
        <translation>给程序的输入；按 Enter 发送</translation>
    </message>
    <message>
        <source>[Earlier output is left out.]
</source>
        <translation>[更早的输出已省略。]
</translation>
    </message>
    <message>
        <source>Password for the program; it is not recorded</source>
        <translation>给程序的密码；不会被记录</translation>
    </message>
</context>
<context>
    <name>flowstep::CrashRecovery</name>
    <message>
        <source>After a crash, your unsaved work would be lost. %1</source>
        <translation>一旦崩溃，你未保存的工作将会丢失。%1</translation>
    </message>
    <message>
        <source>Unsaved Work</source>
        <translation>未保存的工作</translation>
    </message>
    <message>
        <source>Flowstep ended before your changes to %1 were saved. They are from %2.</source>
        <translation>Flowstep 在你对 %1 的修改保存之前就退出了。这些修改的时间是 %2。</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>以后再说</translation>
    </message>
    <message>
        <source>Your work stays in %1. %2</source>
        <translation>你的工作仍保存在 %1。%2</translation>
    </message>
    <message>
        <source>It will be offered again at the next start.</source>
        <translation>下次启动时会再次询问。</translation>
    </message>
</context>
<context>
    <name>flowstep::Docks</name>
    <message>
        <source>Lesson</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Program</source>
        <translation>程序</translation>
    </message>
    <message>
        <source>Console</source>
        <translation>控制台</translation>
    </message>
    <message>
        <source>Figures</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Variables, Queues and Threads</source>
        <translation>变量、队列与线程</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>检查器</translation>
    </message>
    <message>
        <source>Scopes</source>
        <translation>作用域</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Breakpoints</source>
        <translation>断点</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Outcomes</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>&amp;Move Panes</source>
        <translation>移动面板(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Reset Panes</source>
        <translation>重置面板(&amp;R)</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>概要</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能分析</translation>
    </message>
</context>
<context>
    <name>flowstep::Document</name>
    <message>
        <source>%1 could not be written, and is as it was: %2.</source>
        <translation>无法写入 %1，文件保持原样：%2。</translation>
    </message>
    <message>
        <source>%1 cannot be read.</source>
        <translation>无法读取 %1。</translation>
    </message>
    <message>
        <source>%1 was not saved. %2</source>
        <translation>%1 未保存。%2</translation>
    </message>
</context>
<context>
    <name>flowstep::DocumentManager</name>
    <message>
        <source>Writing a File</source>
        <translation>写入文件</translation>
    </message>
    <message>
        <source>It is opened as a graph that cannot be edited. %1</source>
        <translation>它将作为不可编辑的图打开。%1</translation>
    </message>
    <message>
        <source>Opening a File</source>
        <translation>打开文件</translation>
    </message>
    <message>
        <source>Unsaved Work</source>
        <translation>未保存的工作</translation>
    </message>
    <message>
        <source>Do you want to save the changes to %1?</source>
        <translation>要保存对 %1 的修改吗？</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Save As</source>
        <translation>另存为</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>The File Has Changed</source>
        <translation>文件已改变</translation>
    </message>
    <message>
        <source>Another program has changed %1, and you have changes here too. If you load its version, Undo brings yours back.</source>
        <translation>另一个程序修改了 %1，而你在这里也有修改。如果载入它的版本，可以用“撤销”找回你的版本。</translation>
    </message>
    <message>
        <source>Load Its Version</source>
        <translation>载入它的版本</translation>
    </message>
    <message>
        <source>Keep Mine</source>
        <translation>保留我的</translation>
    </message>
    <message>
        <source>The file has changed, and cannot be loaded again. %1</source>
        <translation>文件已改变，且无法重新载入。%1</translation>
    </message>
</context>
<context>
    <name>flowstep::EditActions</name>
    <message>
        <source>&amp;Edit the Program</source>
        <translation>编辑程序(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Find and Replace…</source>
        <translation>查找与替换(&amp;F)…</translation>
    </message>
    <message>
        <source>&amp;Paste a Listing to Run</source>
        <translation>粘贴代码并运行(&amp;P)</translation>
    </message>
    <message>
        <source>The text is too long to be a listing.</source>
        <translation>文本太长，不像是一段代码。</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Does this listing go on from the one before? Either way, Undo takes it back.</source>
        <translation>这段代码是接着上一段的吗？无论怎么选，都可以撤销。</translation>
    </message>
    <message>
        <source>Continue It</source>
        <translation>接在后面</translation>
    </message>
    <message>
        <source>Start Fresh</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Show a &amp;Module…</source>
        <translation>查看模块(&amp;M)…</translation>
    </message>
    <message>
        <source>Show a Module of the Program</source>
        <translation>查看程序的模块</translation>
    </message>
    <message>
        <source>Python module (*.py)</source>
        <translation>Python 模块 (*.py)</translation>
    </message>
</context>
<context>
    <name>flowstep::EditBar</name>
    <message>
        <source>About the text</source>
        <translation>关于文本</translation>
    </message>
    <message>
        <source>Its lines are numbered.</source>
        <translation>它带有行号。</translation>
    </message>
    <message>
        <source>It has no-break spaces.</source>
        <translation>它含有不换行空格。</translation>
    </message>
    <message>
        <source>Python cannot read this listing. %1</source>
        <translation>Python 无法读懂这段代码。%1</translation>
    </message>
    <message>
        <source>Repair</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>This run is of the text before your edit.</source>
        <translation>这次运行用的是你修改之前的文本。</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>The listing uses &lt;b&gt;%1&lt;/b&gt; with no import, so that was added.</source>
        <translation>这段代码用到 &lt;b&gt;%1&lt;/b&gt; 却没有导入，已自动补上。</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>The marked line seems to be prose, and not Python.</source>
        <translation>标出的这一行像是说明文字，而不是 Python 代码。</translation>
    </message>
    <message>
        <source>Comment It Out</source>
        <translation>改成注释</translation>
    </message>
</context>
<context>
    <name>flowstep::FigurePane</name>
    <message>
        <source>Figure</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Figure %1</source>
        <translation>图表 %1</translation>
    </message>
    <message>
        <source>The figures that the program shows with matplotlib appear here.</source>
        <translation>程序用 matplotlib 显示的图表出现在这里。</translation>
    </message>
</context>
<context>
    <name>flowstep::FileActions</name>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>Save &amp;As…</source>
        <translation>另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Save Recor&amp;ding…</source>
        <translation>保存录像(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Compare With…</source>
        <translation>比较(&amp;C)…</translation>
    </message>
    <message>
        <source>Compare With an Earlier Graph, or With a Program to Run</source>
        <translation>与较早的图或待运行的程序比较</translation>
    </message>
    <message>
        <source>E&amp;xport View…</source>
        <translation>导出视图(&amp;X)…</translation>
    </message>
    <message>
        <source>Export Graph as &amp;Text…</source>
        <translation>把图导出为文本(&amp;T)…</translation>
    </message>
    <message>
        <source>Export Graph as Text</source>
        <translation>把图导出为文本</translation>
    </message>
    <message>
        <source>Text GraphDef (*.pbtxt)</source>
        <translation>文本 GraphDef (*.pbtxt)</translation>
    </message>
    <message>
        <source>Export View</source>
        <translation>导出视图</translation>
    </message>
    <message>
        <source>SVG drawing (*.svg)</source>
        <translation>SVG 矢量图 (*.svg)</translation>
    </message>
    <message>
        <source>PDF page (*.pdf)</source>
        <translation>PDF 页面 (*.pdf)</translation>
    </message>
    <message>
        <source>PNG picture (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>Graphviz source (*.dot)</source>
        <translation>Graphviz 源文件 (*.dot)</translation>
    </message>
    <message>
        <source>Export Views With a &amp;Legend</source>
        <translation>导出视图时附带图例(&amp;L)</translation>
    </message>
    <message>
        <source>Web page that steps through the run (*.html)</source>
        <translation>可单步查看的网页 (*.html)</translation>
    </message>
    <message>
        <source>The name must end in .svg, .pdf, .png, .dot or .html.</source>
        <translation>文件名必须以 .svg、.pdf、.png、.dot 或 .html 结尾。</translation>
    </message>
</context>
<context>
    <name>flowstep::FileConsent</name>
    <message>
        <source>The graph decides which files. Allow it only if you trust its source. Your answer holds until a restart.</source>
        <translation>读写哪些文件由图决定。只有信任它的来源时才允许。你的回答在重新开始之前一直有效。</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Allow Files</source>
        <translation>允许读写文件</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>flowstep::FileTabs</name>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
</context>
<context>
    <name>flowstep::FindBar</name>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Previous (Shift+Enter)</source>
        <translation>上一个 (Shift+Enter)</translation>
    </message>
    <message>
        <source>Next (Enter)</source>
        <translation>下一个 (Enter)</translation>
    </message>
    <message>
        <source>Close (Esc)</source>
        <translation>关闭 (Esc)</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>替换为</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Replace This One</source>
        <translation>替换这一处</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Replace All</source>
        <translation>全部替换</translation>
    </message>
    <message>
        <source>Match case</source>
        <translation>区分大小写</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配项</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>找到 %1 处</translation>
    </message>
    <message>
        <source>%1 replaced</source>
        <translation>已替换 %1 处</translation>
    </message>
</context>
<context>
    <name>flowstep::FindingsPane</name>
    <message>
        <source>Findings</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>No mistake has been found so far.</source>
        <translation>目前没有发现错误。</translation>
    </message>
    <message>
        <source>&lt;b&gt;Fix:&lt;/b&gt; %1</source>
        <translation>&lt;b&gt;修复：&lt;/b&gt;%1</translation>
    </message>
    <message>
        <source>The path of &lt;b&gt;%1&lt;/b&gt;, from %2 to %3.</source>
        <translation>&lt;b&gt;%1&lt;/b&gt; 的路径：从 %2 到 %3。</translation>
    </message>
    <message>
        <source>Show the path</source>
        <translation>显示路径</translation>
    </message>
    <message>
        <source>its step</source>
        <translation>对应步骤</translation>
    </message>
    <message>
        <source>More…</source>
        <translation>更多…</translation>
    </message>
</context>
<context>
    <name>flowstep::FocusCycler</name>
    <message>
        <source>&amp;Next Control</source>
        <translation>下一个控件(&amp;N)</translation>
    </message>
    <message>
        <source>Pre&amp;vious Control</source>
        <translation>上一个控件(&amp;V)</translation>
    </message>
</context>
<context>
    <name>flowstep::GoToDialog</name>
    <message>
        <source>Go To</source>
        <translation>跳转</translation>
    </message>
    <message>
        <source>Count by</source>
        <translation>计数方式</translation>
    </message>
    <message>
        <source>Run of the main thread</source>
        <translation>主线程的第几次运行</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>300, or -50 to go back by 50</source>
        <translation>例如 300；-50 表示后退 50</translation>
    </message>
    <message>
        <source>Where that is</source>
        <translation>目标位置</translation>
    </message>
    <message>
        <source>Go</source>
        <translation>跳转</translation>
    </message>
    <message>
        <source>Type a whole number.</source>
        <translation>请输入整数。</translation>
    </message>
    <message>
        <source>You are at %1 of %2.</source>
        <translation>当前位于 %1，共 %2。</translation>
    </message>
    <message>
        <source>The program will run on to %1.</source>
        <translation>程序将继续运行到 %1。</translation>
    </message>
    <message>
        <source>This goes to %1.</source>
        <translation>将跳转到 %1。</translation>
    </message>
</context>
<context>
    <name>flowstep::GraphActions</name>
    <message>
        <source>Fe&amp;tch This</source>
        <translation>设为取值(&amp;T)</translation>
    </message>
    <message>
        <source>F&amp;eed This</source>
        <translation>设为馈入(&amp;E)</translation>
    </message>
    <message>
        <source>Trace &amp;Upstream</source>
        <translation>追溯上游(&amp;U)</translation>
    </message>
    <message>
        <source>Trace &amp;Downstream</source>
        <translation>追踪下游(&amp;D)</translation>
    </message>
    <message>
        <source>Show &amp;Only What a Fetch Would Run</source>
        <translation>只显示取值时会运行的部分(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Why Does This Run?</source>
        <translation>它为什么会运行？(&amp;W)</translation>
    </message>
    <message>
        <source>Show &amp;All</source>
        <translation>全部显示(&amp;A)</translation>
    </message>
    <message>
        <source>Fold or U&amp;nfold</source>
        <translation>折叠或展开(&amp;N)</translation>
    </message>
    <message>
        <source>Only &amp;Control Edges</source>
        <translation>只看控制边(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Left to Right</source>
        <translation>从左到右(&amp;L)</translation>
    </message>
    <message>
        <source>Colour &amp;By</source>
        <translation>着色依据(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Scope</source>
        <translation>作用域(&amp;S)</translation>
    </message>
    <message>
        <source>Op &amp;Family</source>
        <translation>操作类别(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Device</source>
        <translation>设备(&amp;D)</translation>
    </message>
    <message>
        <source>Zoom Out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Zoom In</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Show the Whole &amp;Graph</source>
        <translation>显示整张图(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Reset Folds and Dragged Boxes</source>
        <translation>重置折叠和拖动过的方框(&amp;R)</translation>
    </message>
    <message>
        <source>Norm of the &amp;Weights</source>
        <translation>权重的范数(&amp;W)</translation>
    </message>
    <message>
        <source>Norm of the &amp;Gradient</source>
        <translation>梯度的范数(&amp;G)</translation>
    </message>
    <message>
        <source>Size of the &amp;Update</source>
        <translation>更新的大小(&amp;U)</translation>
    </message>
    <message>
        <source>Dead &amp;or Saturated Units</source>
        <translation>失活或饱和的单元(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Kind of Layer</source>
        <translation>层的种类(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Time</source>
        <translation>耗时(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Memory</source>
        <translation>内存(&amp;M)</translation>
    </message>
</context>
<context>
    <name>flowstep::GraphCopier</name>
    <message>
        <source>Edit a Cop&amp;y of the Graph</source>
        <translation>编辑此图的副本(&amp;Y)</translation>
    </message>
    <message>
        <source>Export as Pyt&amp;hon…</source>
        <translation>导出为 Python(&amp;H)…</translation>
    </message>
    <message>
        <source>The graph has over %1 ops, which is too many for the canvas. On the command line, flowstep export writes any graph as Python.</source>
        <translation>此图的操作超过 %1 个，画布放不下。在命令行里，flowstep export 可以把任何图写成 Python。</translation>
    </message>
    <message>
        <source>Copying the Graph</source>
        <translation>复制图</translation>
    </message>
    <message>
        <source>Export as Python</source>
        <translation>导出为 Python</translation>
    </message>
    <message>
        <source>Python program (*.py)</source>
        <translation>Python 程序 (*.py)</translation>
    </message>
</context>
<context>
    <name>flowstep::GraphPane</name>
    <message>
        <source>&amp;Find…</source>
        <translation>查找(&amp;F)…</translation>
    </message>
    <message>
        <source>Graph and session</source>
        <translation>图与会话</translation>
    </message>
    <message>
        <source>Graph %1</source>
        <translation>图 %1</translation>
    </message>
    <message>
        <source>Graph %1, session %2</source>
        <translation>图 %1，会话 %2</translation>
    </message>
</context>
<context>
    <name>flowstep::GraphView</name>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>There are no control edges here.</source>
        <translation>这里没有控制边。</translation>
    </message>
    <message>
        <source>There is no graph to show.</source>
        <translation>没有可显示的图。</translation>
    </message>
    <message>
        <source>The graph grows here as the program builds it.

Press F11 or → to take a step.</source>
        <translation>程序构建的图会在这里逐步出现。

按 F11 或 → 执行一步。</translation>
    </message>
    <message>
        <source>No op has been built.</source>
        <translation>没有构建任何操作。</translation>
    </message>
</context>
<context>
    <name>flowstep::Handout</name>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>单步</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>step %1 of %2</source>
        <translation>第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Console</source>
        <translation>控制台</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>Queues</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>Bookmarks</source>
        <translation>书签</translation>
    </message>
    <message>
        <source>Page %1 of %2</source>
        <translation>第 %1 页，共 %2 页</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>上一页</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一页</translation>
    </message>
    <message>
        <source>Reveal</source>
        <translation>揭晓</translation>
    </message>
    <message>
        <source>Start Over</source>
        <translation>重来</translation>
    </message>
    <message>
        <source>You were right: %1</source>
        <translation>答对了：%1</translation>
    </message>
    <message>
        <source>You said: %1</source>
        <translation>你选的是：%1</translation>
    </message>
    <message>
        <source>This exercise runs new code, so it needs the Flowstep app.</source>
        <translation>这道练习要运行新的代码，需要在 Flowstep 应用里完成。</translation>
    </message>
    <message>
        <source>Press Step. Where the schedules differ, you choose which thread moves.</source>
        <translation>请按“单步”。遇到调度的分岔处，由你决定哪个线程先走。</translation>
    </message>
    <message>
        <source>%1 moves</source>
        <translation>%1 先走</translation>
    </message>
    <message>
        <source>Solved.</source>
        <translation>解决了。</translation>
    </message>
    <message>
        <source>Not yet.</source>
        <translation>还没解决。</translation>
    </message>
    <message>
        <source>The program has ended.</source>
        <translation>程序已结束。</translation>
    </message>
    <message>
        <source>Nothing has run yet.</source>
        <translation>尚未运行。</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>已读完</translation>
    </message>
    <message>
        <source>Next Lesson</source>
        <translation>下一课</translation>
    </message>
</context>
<context>
    <name>flowstep::HelpActions</name>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>快捷键(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Legend</source>
        <translation>图例(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Glossary</source>
        <translation>术语表(&amp;G)</translation>
    </message>
    <message>
        <source>Take the &amp;Tour</source>
        <translation>界面导览(&amp;T)</translation>
    </message>
    <message>
        <source>Find a &amp;Command…</source>
        <translation>查找命令(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;About Flowstep</source>
        <translation>关于 Flowstep(&amp;A)</translation>
    </message>
    <message>
        <source>About Flowstep</source>
        <translation>关于 Flowstep</translation>
    </message>
    <message>
        <source>It shows a TensorFlow 1 program run, one op at a time, and follows TensorFlow 1.14. The manual&apos;s page on licences lists the libraries that it uses.</source>
        <translation>它逐个操作地展示 TensorFlow 1 程序的运行过程，行为以 TensorFlow 1.14 为准。所用的库见手册的许可证一页。</translation>
    </message>
    <message>
        <source>This is the &lt;b&gt;program&lt;/b&gt;. A mark in the margin shows where it is. Click into it to edit.</source>
        <translation>这是&lt;b&gt;程序&lt;/b&gt;。左侧的标记指出它运行到了哪里。点击即可编辑。</translation>
    </message>
    <message>
        <source>This is the &lt;b&gt;graph&lt;/b&gt; that the program has built. Each box is an op: one step of a computation. Its result appears below it.</source>
        <translation>这是程序构建的&lt;b&gt;图&lt;/b&gt;。每个方框是一个操作，即计算中的一步，结果显示在它的下方。</translation>
    </message>
    <message>
        <source>&lt;b&gt;Step&lt;/b&gt; (F11) runs the next line or the next op. &lt;b&gt;Back&lt;/b&gt; (←) goes the other way. Try both now.</source>
        <translation>&lt;b&gt;单步&lt;/b&gt;（F11）运行下一行或下一个操作，&lt;b&gt;后退&lt;/b&gt;（←）则退回一步。现在就试试吧。</translation>
    </message>
    <message>
        <source>This sentence says what the last step did.</source>
        <translation>这句话说明上一步做了什么。</translation>
    </message>
    <message>
        <source>Variables, queues and threads appear here, with what they hold or wait for. The &lt;b&gt;Help&lt;/b&gt; menu has the manual, a legend and a glossary.</source>
        <translation>这里显示变量、队列和线程，以及它们保存或等待的内容。&lt;b&gt;帮助&lt;/b&gt;菜单里有手册、图例和术语表。</translation>
    </message>
</context>
<context>
    <name>flowstep::HelpWindow</name>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>A label below a box</source>
        <translation>方框下方的标签</translation>
    </message>
    <message>
        <source>The value that the op has given in this run.</source>
        <translation>该操作在本次运行中算出的值。</translation>
    </message>
    <message>
        <source>A label above a box</source>
        <translation>方框上方的标签</translation>
    </message>
    <message>
        <source>The thread that runs the op, or the runner that repeats it.</source>
        <translation>正在执行该操作的线程，或反复执行它的运行器。</translation>
    </message>
    <message>
        <source>The gradient that flows back along the edge, or its norm.</source>
        <translation>沿这条边回传的梯度，或它的范数。</translation>
    </message>
    <message>
        <source>A faint box</source>
        <translation>淡色的方框</translation>
    </message>
    <message>
        <source>This run does not need the op.</source>
        <translation>本次运行用不到该操作。</translation>
    </message>
    <message>
        <source>Flowstep&apos;s Manual</source>
        <translation>Flowstep 手册</translation>
    </message>
    <message>
        <source>Search the manual</source>
        <translation>搜索手册</translation>
    </message>
    <message>
        <source>Pages of the manual</source>
        <translation>手册目录</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>No page has those words.</source>
        <translation>没有找到包含这些词的页面。</translation>
    </message>
</context>
<context>
    <name>flowstep::Inspector</name>
    <message>
        <source>Inspector</source>
        <translation>检查器</translation>
    </message>
</context>
<context>
    <name>flowstep::InterventionActions</name>
    <message>
        <source>Step This &amp;Thread</source>
        <translation>单步执行此线程(&amp;T)</translation>
    </message>
    <message>
        <source>Free&amp;ze or Thaw This Thread</source>
        <translation>冻结或解冻此线程(&amp;Z)</translation>
    </message>
    <message>
        <source>&amp;Fire This Op Next</source>
        <translation>下一步执行此操作(&amp;F)</translation>
    </message>
    <message>
        <source>C&amp;ancel the Blocked Op</source>
        <translation>取消被阻塞的操作(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Enqueue a Value…</source>
        <translation>入队(&amp;E)…</translation>
    </message>
    <message>
        <source>priority</source>
        <translation>优先级</translation>
    </message>
    <message>
        <source>Put an Item Into %1</source>
        <translation>把一个元素放入 %1</translation>
    </message>
    <message>
        <source>&amp;Dequeue an Item</source>
        <translation>出队(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Close the Queue</source>
        <translation>关闭队列(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Set the Variable…</source>
        <translation>设置变量(&amp;S)…</translation>
    </message>
    <message>
        <source>Set %1</source>
        <translation>设置 %1</translation>
    </message>
    <message>
        <source>E&amp;valuate This</source>
        <translation>求值(&amp;V)</translation>
    </message>
    <message>
        <source>Sched&amp;uler (Restarts)</source>
        <translation>调度器（会重新开始）(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Fair</source>
        <translation>公平(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Even</source>
        <translation>轮流(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Bursty</source>
        <translation>突发(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Producers First</source>
        <translation>生产者优先(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Consumer First</source>
        <translation>消费者优先(&amp;C)</translation>
    </message>
    <message>
        <source>3, [1, 2], &apos;tea&apos;, zeros, random or a file</source>
        <translation>3、[1, 2]、&apos;tea&apos;、zeros、random 或一个文件</translation>
    </message>
</context>
<context>
    <name>flowstep::LessonGuide</name>
    <message>
        <source>(not in this run)</source>
        <translation>（本次运行并非如此）</translation>
    </message>
    <message>
        <source>(in this run: %1)</source>
        <translation>（本次运行：%1）</translation>
    </message>
    <message>
        <source>The result is right, but not by the means asked for.</source>
        <translation>结果对了，但没有用要求的方法。</translation>
    </message>
    <message>
        <source>You were right: %1</source>
        <translation>你猜对了：%1</translation>
    </message>
    <message>
        <source>You said: %1</source>
        <translation>你的预测：%1</translation>
    </message>
    <message>
        <source>Solved.</source>
        <translation>解决了。</translation>
    </message>
    <message>
        <source>Not yet.</source>
        <translation>还没解决。</translation>
    </message>
    <message>
        <source>Show a hint</source>
        <translation>显示提示</translation>
    </message>
    <message>
        <source>Bring back the original code</source>
        <translation>恢复原来的代码</translation>
    </message>
    <message>
        <source>(after your edit: %1)</source>
        <translation>（修改之后：%1）</translation>
    </message>
    <message>
        <source>F11 takes a step. Z freezes the thread that is selected in the list, or thaws it. F5 runs on.</source>
        <translation>F11 单步执行，Z 冻结或解冻列表中选中的线程，F5 继续运行。</translation>
    </message>
</context>
<context>
    <name>flowstep::LessonListing</name>
    <message>
        <source>Show the Lesson&apos;s &amp;Text in the Program</source>
        <translation>在程序中显示课程文字(&amp;T)</translation>
    </message>
</context>
<context>
    <name>flowstep::LessonPane</name>
    <message>
        <source>Previous</source>
        <translation>上一页</translation>
    </message>
    <message>
        <source>Start Over</source>
        <translation>从头再来</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一页</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>The page before (Alt+Left)</source>
        <translation>上一页 (Alt+Left)</translation>
    </message>
    <message>
        <source>Run on to the next page (Alt+Right)</source>
        <translation>运行到下一页 (Alt+Right)</translation>
    </message>
    <message>
        <source>&amp;Next Page</source>
        <translation>下一页(&amp;N)</translation>
    </message>
    <message>
        <source>Pre&amp;vious Page</source>
        <translation>上一页(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Predict</source>
        <translation>预测(&amp;P)</translation>
    </message>
    <message>
        <source>Choice %1</source>
        <translation>选项 %1</translation>
    </message>
    <message>
        <source>Start the &amp;Challenge Over</source>
        <translation>重新开始挑战(&amp;C)</translation>
    </message>
    <message>
        <source>A program with Markdown cells shows its text here.</source>
        <translation>带 Markdown 单元格的程序会在这里显示文字。</translation>
    </message>
    <message>
        <source>Page %1 of %2</source>
        <translation>第 %1 页，共 %2 页</translation>
    </message>
    <message>
        <source>Reveal</source>
        <translation>揭晓</translation>
    </message>
    <message>
        <source>Run to It</source>
        <translation>运行到此页</translation>
    </message>
    <message>
        <source>Next Lesson</source>
        <translation>下一课</translation>
    </message>
</context>
<context>
    <name>flowstep::LinkLegend</name>
    <message>
        <source>data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>control</source>
        <translation>控制</translation>
    </message>
    <message>
        <source>writes</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>queue items</source>
        <translation>队列元素</translation>
    </message>
    <message>
        <source>The op waits for its inputs.</source>
        <translation>操作正在等待输入。</translation>
    </message>
    <message>
        <source>The op has all its inputs, and may fire next.</source>
        <translation>操作的输入已就绪，随时可以执行。</translation>
    </message>
    <message>
        <source>The op has fired in this step.</source>
        <translation>操作在这一步执行了。</translation>
    </message>
    <message>
        <source>The op has fired earlier in this run.</source>
        <translation>操作在本次运行中已经执行过。</translation>
    </message>
    <message>
        <source>The op is blocked, as at an empty or a full queue.</source>
        <translation>操作被阻塞，例如遇到空队列或满队列。</translation>
    </message>
    <message>
        <source>The op was blocked, and can now go on.</source>
        <translation>操作曾被阻塞，现在可以继续。</translation>
    </message>
    <message>
        <source>The op is skipped, as its branch was not taken.</source>
        <translation>操作所在的分支未被选中，因此被跳过。</translation>
    </message>
    <message>
        <source>The op has failed.</source>
        <translation>操作失败了。</translation>
    </message>
    <message>
        <source>A tensor flows along it.</source>
        <translation>张量沿这条边传递。</translation>
    </message>
    <message>
        <source>A control edge. It carries no value, and only sets the order.</source>
        <translation>控制边：不传递值，只规定先后顺序。</translation>
    </message>
    <message>
        <source>The op changes the variable.</source>
        <translation>该操作会修改变量。</translation>
    </message>
    <message>
        <source>Items go into a queue, or come out of it.</source>
        <translation>元素进入或离开队列。</translation>
    </message>
</context>
<context>
    <name>flowstep::MainWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Break</source>
        <translation>断点(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Intervene</source>
        <translation>干预(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Graph</source>
        <translation>图(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Teach</source>
        <translation>教学(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Select &amp;Nothing</source>
        <translation>取消选择(&amp;N)</translation>
    </message>
    <message>
        <source>%1 – Flowstep</source>
        <translation>%1 – Flowstep</translation>
    </message>
    <message>
        <source>Panes</source>
        <translation>面板</translation>
    </message>
    <message>
        <source>Look at the Value</source>
        <translation>查看值</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Sett&amp;ings…</source>
        <translation>设置(&amp;I)…</translation>
    </message>
</context>
<context>
    <name>flowstep::Minimap</name>
    <message>
        <source>Minimap</source>
        <translation>缩略图</translation>
    </message>
</context>
<context>
    <name>flowstep::NoticePane</name>
    <message>
        <source>Notice</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>The file cannot be opened</source>
        <translation>无法打开文件</translation>
    </message>
    <message>
        <source>The recording ends early</source>
        <translation>录像提前结束</translation>
    </message>
    <message>
        <source>It is shown up to its last whole step, %1.</source>
        <translation>显示到最后一个完整的步骤，即第 %1 步。</translation>
    </message>
    <message>
        <source>The replay has gone another way</source>
        <translation>重放走上了另一条路</translation>
    </message>
    <message>
        <source>The program depends on something that is not recorded, such as a file that has changed. It has stopped where it went astray, and what you asked for was not done.</source>
        <translation>程序依赖某些没有录下的东西，比如已改变的文件。它停在了偏离之处，你要求的操作没有执行。</translation>
    </message>
    <message>
        <source>Only frozen threads could move</source>
        <translation>只有被冻结的线程能继续</translation>
    </message>
    <message>
        <source>Select one, and thaw it (Z) or step it (T).</source>
        <translation>选中其中一个，将它解冻 (Z) 或单步执行 (T)。</translation>
    </message>
    <message>
        <source>You can still step back through what ran. &lt;b&gt;Restart&lt;/b&gt; (Ctrl+Shift+F5) begins again.</source>
        <translation>你仍可以回看已运行的步骤。&lt;b&gt;重新开始&lt;/b&gt; (Ctrl+Shift+F5) 可从头再来。</translation>
    </message>
    <message>
        <source>The process that ran the program crashed</source>
        <translation>运行程序的进程崩溃了</translation>
    </message>
    <message>
        <source>You stopped the session</source>
        <translation>你停止了会话</translation>
    </message>
    <message>
        <source>You stopped the program</source>
        <translation>你停止了程序</translation>
    </message>
    <message>
        <source>The program has taken no step for a while</source>
        <translation>程序有一阵子没有执行任何步骤了</translation>
    </message>
    <message>
        <source>It may be in an endless loop, in a long computation, or waiting for input. &lt;b&gt;Stop&lt;/b&gt; (Shift+F5) ends it.</source>
        <translation>它可能陷入了死循环、正在做长时间计算，或在等待输入。&lt;b&gt;停止&lt;/b&gt; (Shift+F5) 可结束它。</translation>
    </message>
    <message>
        <source>Who waits for what</source>
        <translation>谁在等什么</translation>
    </message>
    <message>
        <source>There are %1 more faults.</source>
        <translation>另有 %1 处错误。</translation>
    </message>
    <message>
        <source>and %1 more types</source>
        <translation>以及另外 %1 种</translation>
    </message>
    <message>
        <source>%1: drawn, but not run. Feed what they give, or accept zeros in the Run pane.</source>
        <translation>%1：可以画出，但不能运行。请馈入它们的输出，或在“运行”面板中接受以零代替。</translation>
    </message>
    <message>
        <source>Hide this</source>
        <translation>隐藏</translation>
    </message>
    <message>
        <source>The file is faulty, and shown as far as it can be</source>
        <translation>文件有错误，已尽量显示</translation>
    </message>
    <message>
        <source>The file is damaged, but its graph is whole</source>
        <translation>文件有损坏，但其中的图是完整的</translation>
    </message>
    <message>
        <source>Flowstep cannot run some of these ops</source>
        <translation>Flowstep 无法运行其中一些操作</translation>
    </message>
    <message>
        <source>That cannot be done</source>
        <translation>无法执行</translation>
    </message>
    <message>
        <source>It failed at %1.</source>
        <translation>失败于 %1。</translation>
    </message>
    <message>
        <source>Feed what it gives (E), or accept &lt;b&gt;zeros&lt;/b&gt; in the Run pane.</source>
        <translation>请馈入它的输出 (E)，或在“运行”面板中接受&lt;b&gt;以零代替&lt;/b&gt;。</translation>
    </message>
    <message>
        <source>&lt;b&gt;Initialize&lt;/b&gt; or &lt;b&gt;Restore&lt;/b&gt; in the Run pane gives variables their values.</source>
        <translation>“运行”面板中的&lt;b&gt;初始化&lt;/b&gt;或&lt;b&gt;恢复&lt;/b&gt;可以给变量赋值。</translation>
    </message>
    <message>
        <source>%1 was first made on %2: &amp;nbsp;&lt;code&gt;%3&lt;/code&gt;</source>
        <translation>%1 最早创建于%2：&amp;nbsp;&lt;code&gt;%3&lt;/code&gt;</translation>
    </message>
    <message>
        <source>Change the program, then &lt;b&gt;Restart&lt;/b&gt; (Ctrl+Shift+F5).</source>
        <translation>修改程序，然后&lt;b&gt;重新开始&lt;/b&gt; (Ctrl+Shift+F5)。</translation>
    </message>
    <message>
        <source>The run is blocked</source>
        <translation>运行被阻塞</translation>
    </message>
    <message>
        <source>It stays so while you start another, such as a run of the op that it waits for.</source>
        <translation>它会保持阻塞，同时你可以开始另一次运行，比如运行它所等待的操作。</translation>
    </message>
    <message>
        <source>Deadlock: the program would wait for ever</source>
        <translation>死锁：程序会永远等下去</translation>
    </message>
    <message>
        <source>The program is probably stuck</source>
        <translation>程序可能卡住了</translation>
    </message>
    <message>
        <source>&lt;b&gt;Fix:&lt;/b&gt; %1</source>
        <translation>&lt;b&gt;修复：&lt;/b&gt;%1</translation>
    </message>
    <message>
        <source>waits at %1</source>
        <translation>等待于%1</translation>
    </message>
    <message>
        <source>op from %1</source>
        <translation>操作来自%1</translation>
    </message>
    <message>
        <source>queue from %1</source>
        <translation>队列来自%1</translation>
    </message>
    <message>
        <source>The program waits, but work goes on</source>
        <translation>程序在等待，但工作仍在进行</translation>
    </message>
    <message>
        <source>%1 sleeps for %2 s.</source>
        <translation>%1 休眠 %2 秒。</translation>
    </message>
    <message>
        <source>%1 waits, and gives up after %2 s.</source>
        <translation>%1 在等待，%2 秒后放弃。</translation>
    </message>
    <message>
        <source>All threads are waiting</source>
        <translation>所有线程都在等待</translation>
    </message>
    <message>
        <source>You can skip the rest, unless a child process is running.</source>
        <translation>只要没有子进程在运行，就可以跳过剩下的等待。</translation>
    </message>
    <message>
        <source>Look at the replay</source>
        <translation>查看重放</translation>
    </message>
    <message>
        <source>The program is running again</source>
        <translation>程序正在重新运行</translation>
    </message>
    <message>
        <source>It is at step %1 of %2. Until it has caught up you see the old run, and &lt;b&gt;F6&lt;/b&gt; gives up.</source>
        <translation>已到第 %1 步，共 %2 步。追上之前显示的仍是原来的运行，按 &lt;b&gt;F6&lt;/b&gt; 可放弃。</translation>
    </message>
    <message>
        <source>What you asked for was not done. This is still the old run, with all its steps and values.</source>
        <translation>你要求的操作没有执行。现在显示的仍是原来的运行，所有步骤和值都还在。</translation>
    </message>
    <message>
        <source>There is no room on the disk for the whole history</source>
        <translation>磁盘上放不下全部历史</translation>
    </message>
    <message>
        <source>%1. The program is not held up, but its oldest values and steps are dropped.</source>
        <translation>%1。程序不受影响，但最早的值和步骤会被丢弃。</translation>
    </message>
    <message>
        <source>At step %1%2 it did something else. The program depends on something that is not recorded, such as a checkpoint that the first run has written. Put such files back as they were, and try again.</source>
        <translation>它在第 %1 步%2做了不同的事。程序依赖于没有被记录的东西，例如第一次运行写下的检查点。请把这类文件恢复原样后再试。</translation>
    </message>
    <message>
        <source>If you have a Python with TensorFlow, choose it under File &gt; Program Options.</source>
        <translation>如果你有装了 TensorFlow 的 Python，请在“文件 &gt; 程序选项”中选择它。</translation>
    </message>
    <message>
        <source>Run it with the TensorFlow of %1.</source>
        <translation>改用 %1 的 TensorFlow 运行。</translation>
    </message>
    <message>
        <source>%1 That comes from %2.</source>
        <translation>%1 这源于%2。</translation>
    </message>
</context>
<context>
    <name>flowstep::OptionsDialog</name>
    <message>
        <source>Options for %1</source>
        <translation>%1 的选项</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>such as --steps 100 --title &quot;First try&quot;</source>
        <translation>例如 --steps 100 --title &quot;First try&quot;</translation>
    </message>
    <message>
        <source>Working folder</source>
        <translation>工作目录</translation>
    </message>
    <message>
        <source>Virtualenv</source>
        <translation>虚拟环境</translation>
    </message>
    <message>
        <source>the active one, if any</source>
        <translation>当前激活的环境（如果有）</translation>
    </message>
    <message>
        <source>Apply and Restart</source>
        <translation>应用并重新开始</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Skip sleeps and timeouts while no thread can move</source>
        <translation>没有线程能前进时，跳过休眠和超时</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source> MiB on disk, for earlier steps and values</source>
        <translation> MiB 磁盘空间，用于之前的步骤和值</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Flowstep&apos;s, or an interpreter with its own TensorFlow</source>
        <translation>Flowstep 自带的，或装有 TensorFlow 的解释器</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
</context>
<context>
    <name>flowstep::OutcomesPane</name>
    <message>
        <source>E&amp;xplore All Schedules</source>
        <translation>探索调度(&amp;X)</translation>
    </message>
    <message>
        <source>Search for outcomes</source>
        <translation>搜索各种结果</translation>
    </message>
    <message>
        <source>Race</source>
        <translation>竞态</translation>
    </message>
    <message>
        <source>Outcomes</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Load Outcome</source>
        <translation>载入结果</translation>
    </message>
    <message>
        <source>Enough</source>
        <translation>够了</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Click one to see how it comes about.</source>
        <translation>点击其中一个，看看它是怎么发生的。</translation>
    </message>
    <message>
        <source>The threads reach %1 in another order.</source>
        <translation>各线程到达 %1 的顺序不同。</translation>
    </message>
    <message>
        <source>In this one %1 comes before %2.</source>
        <translation>在这种调度里，%1 先于 %2。</translation>
    </message>
    <message>
        <source>The two schedules first differ at step %1.</source>
        <translation>两种调度在第 %1 步首次不同。</translation>
    </message>
    <message>
        <source>Outcome %1. %2</source>
        <translation>结果 %1。%2</translation>
    </message>
    <message>
        <source>It ends well, and prints nothing.</source>
        <translation>它正常结束，没有任何输出。</translation>
    </message>
    <message>
        <source>It prints: %1</source>
        <translation>它打印：%1</translation>
    </message>
</context>
<context>
    <name>flowstep::Palette</name>
    <message>
        <source>Search the ops</source>
        <translation>搜索操作</translation>
    </message>
    <message>
        <source>Search the ops  ( / )</source>
        <translation>搜索操作  ( / )</translation>
    </message>
    <message>
        <source>Ops</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>What the op does</source>
        <translation>操作的作用</translation>
    </message>
    <message>
        <source>No op has that in its name or its explanation.</source>
        <translation>没有哪个操作的名字或说明包含它。</translation>
    </message>
    <message>
        <source>To start with</source>
        <translation>入门</translation>
    </message>
    <message>
        <source>More: %1</source>
        <translation>更多：%1</translation>
    </message>
</context>
<context>
    <name>flowstep::Presenter</name>
    <message>
        <source>Presenter &amp;Mode</source>
        <translation>演示模式(&amp;M)</translation>
    </message>
    <message>
        <source>Bookmark</source>
        <translation>书签</translation>
    </message>
    <message>
        <source>On a live detour. &lt;b&gt;Home&lt;/b&gt; returns.</source>
        <translation>正在现场演示。按 &lt;b&gt;Home&lt;/b&gt; 返回。</translation>
    </message>
    <message>
        <source>Between bookmarks. &lt;b&gt;Home&lt;/b&gt; returns.</source>
        <translation>位于书签之间。按 &lt;b&gt;Home&lt;/b&gt; 返回。</translation>
    </message>
</context>
<context>
    <name>flowstep::ProfilePane</name>
    <message>
        <source>Colour the Graph</source>
        <translation>给图着色</translation>
    </message>
    <message>
        <source>Save Trace…</source>
        <translation>保存时间线…</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>分组方式</translation>
    </message>
    <message>
        <source>By op</source>
        <translation>按操作</translation>
    </message>
    <message>
        <source>By scope</source>
        <translation>按作用域</translation>
    </message>
    <message>
        <source>By type</source>
        <translation>按类型</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>排序方式</translation>
    </message>
    <message>
        <source>Slowest first</source>
        <translation>最慢的在前</translation>
    </message>
    <message>
        <source>Largest first</source>
        <translation>最大的在前</translation>
    </message>
    <message>
        <source>Writes the latest ops as a timeline that Perfetto opens</source>
        <translation>把最近运行的操作写成可用 Perfetto 打开的时间线</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能分析</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名字</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Time (ms)</source>
        <translation>耗时（毫秒）</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>A recording has no times.</source>
        <translation>录像中没有耗时数据。</translation>
    </message>
    <message>
        <source>No op has run yet.</source>
        <translation>还没有运行过任何操作。</translation>
    </message>
    <message>
        <source>%1 ms in all</source>
        <translation>共 %1 毫秒</translation>
    </message>
    <message>
        <source>Save Trace</source>
        <translation>保存时间线</translation>
    </message>
    <message>
        <source>Trace for Perfetto (*.json)</source>
        <translation>Perfetto 时间线 (*.json)</translation>
    </message>
</context>
<context>
    <name>flowstep::ProgramChooser</name>
    <message>
        <source>&amp;Lessons and Start Page</source>
        <translation>课程与起始页(&amp;L)</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>New &amp;Graph</source>
        <translation>新建图(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;New Program</source>
        <translation>新建程序(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation>打开文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>&amp;Recent Files</source>
        <translation>最近的文件(&amp;R)</translation>
    </message>
    <message>
        <source>Program O&amp;ptions…</source>
        <translation>程序选项(&amp;P)…</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>种子</translation>
    </message>
    <message>
        <source>Seeds the scheduler and all random numbers. A change restarts.</source>
        <translation>调度器和所有随机数的种子。修改后会重新开始。</translation>
    </message>
    <message>
        <source>seed </source>
        <translation>种子 </translation>
    </message>
    <message>
        <source>&amp;Examples</source>
        <translation>示例(&amp;E)</translation>
    </message>
    <message>
        <source>Open a Program or a Graph</source>
        <translation>打开程序或图</translation>
    </message>
    <message>
        <source>Programs, graphs and recordings (*.py *.ipynb *.flowtrace *.pb *.pbtxt *.meta *.index *.gz *tfevents*);;All files (*)</source>
        <translation>程序、图和录像 (*.py *.ipynb *.flowtrace *.pb *.pbtxt *.meta *.index *.gz *tfevents*);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Open a SavedModel, Checkpoints or Logs</source>
        <translation>打开 SavedModel、检查点或日志</translation>
    </message>
    <message>
        <source>None yet</source>
        <translation>暂无</translation>
    </message>
</context>
<context>
    <name>flowstep::ProgramPane</name>
    <message>
        <source>Program</source>
        <translation>程序</translation>
    </message>
    <message>
        <source>Source that is only shown</source>
        <translation>只读的源代码</translation>
    </message>
</context>
<context>
    <name>flowstep::ProgramText</name>
    <message>
        <source>Its coding line names %1, which is no known encoding.</source>
        <translation>它的编码声明写的是 %1，这不是已知的编码。</translation>
    </message>
    <message>
        <source>It has characters that %1 lacks. Change its coding line to utf-8 to keep them.</source>
        <translation>其中有 %1 无法表示的字符。把编码声明改为 utf-8 才能保留它们。</translation>
    </message>
    <message>
        <source>%1 is no text in %2 of at most %3 MiB.</source>
        <translation>%1 不是不超过 %3 MiB 的 %2 文本。</translation>
    </message>
    <message>
        <source>Python program (*.py)</source>
        <translation>Python 程序 (*.py)</translation>
    </message>
</context>
<context>
    <name>flowstep::PythonPrompt</name>
    <message>
        <source>Python prompt</source>
        <translation>Python 提示符</translation>
    </message>
    <message>
        <source>&gt;&gt;&gt; Python, in the paused call</source>
        <translation>&gt;&gt;&gt; 在暂停处执行 Python</translation>
    </message>
    <message>
        <source>Python is in the midst of a call. Go to the next line with F10 first.</source>
        <translation>Python 正在执行一次调用。请先按 F10 走到下一行。</translation>
    </message>
</context>
<context>
    <name>flowstep::RecordingSaver</name>
    <message>
        <source>All steps were saved, but not all their whole values.</source>
        <translation>所有步骤都已保存，但缺少部分完整的值。</translation>
    </message>
</context>
<context>
    <name>flowstep::Rehearsal</name>
    <message>
        <source>Bookmarks</source>
        <translation>书签</translation>
    </message>
    <message>
        <source>This run has left the rehearsed one. To mark it drops the bookmarks that it has not passed: %1.</source>
        <translation>这次运行已偏离排练过的那一次。在此添加书签，会丢弃它没有经过的书签：%1 个。</translation>
    </message>
    <message>
        <source>Drop Them</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Go Live</source>
        <translation>实际运行</translation>
    </message>
    <message>
        <source>This runs the program that is in the recording, with all your rights, as far as step %1. Do so only if you trust it.</source>
        <translation>这会以你的全部权限运行录像里的程序，直到第 %1 步。请只在信任它时这样做。</translation>
    </message>
    <message>
        <source>Run It</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Unsaved Work</source>
        <translation>未保存的工作</translation>
    </message>
    <message>
        <source>Do you want to save the bookmarks, with their recording?</source>
        <translation>要把书签连同录像一起保存吗？</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>It also runs this, from the console and from conditions:</source>
        <translation>它还会运行以下来自控制台和断点条件的代码：</translation>
    </message>
</context>
<context>
    <name>flowstep::RemedyBar</name>
    <message>
        <source>Start the Runners</source>
        <translation>启动运行器</translation>
    </message>
    <message>
        <source>Request a Stop</source>
        <translation>请求停止</translation>
    </message>
    <message>
        <source>Feed the Queue…</source>
        <translation>放入元素…</translation>
    </message>
    <message>
        <source>Take an Item Out</source>
        <translation>取出一个元素</translation>
    </message>
    <message>
        <source>Close the Queue</source>
        <translation>关闭队列</translation>
    </message>
    <message>
        <source>Skip the Wait</source>
        <translation>跳过等待</translation>
    </message>
</context>
<context>
    <name>flowstep::RowList</name>
    <message>
        <source>waits to take</source>
        <translation>等着取出</translation>
    </message>
    <message>
        <source>waits to close</source>
        <translation>等着关闭</translation>
    </message>
    <message>
        <source>waits to put</source>
        <translation>等着放入</translation>
    </message>
    <message>
        <source>+%1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>wakes</source>
        <translation>醒来</translation>
    </message>
    <message>
        <source>has all it needs</source>
        <translation>已凑齐</translation>
    </message>
    <message>
        <source>enqueued as %1, now %2</source>
        <translation>入队时是 %1，现在是 %2</translation>
    </message>
    <message>
        <source>Click to go to step %1, where this came from</source>
        <translation>点击可转到它的来源，即第 %1 步</translation>
    </message>
    <message>
        <source>blocked in %1</source>
        <translation>阻塞在 %1</translation>
    </message>
    <message>
        <source>woken</source>
        <translation>已唤醒</translation>
    </message>
    <message>
        <source>in a run, op %1 of %2</source>
        <translation>运行中，操作 %1 / %2</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>sleeps</source>
        <translation>休眠中</translation>
    </message>
    <message>
        <source>waits for a lock or event</source>
        <translation>等待锁或事件</translation>
    </message>
    <message>
        <source>waits for %1 to end</source>
        <translation>等待 %1 结束</translation>
    </message>
    <message>
        <source>waits for a stop request</source>
        <translation>等待停止请求</translation>
    </message>
    <message>
        <source>waits in join</source>
        <translation>在 join 中等待</translation>
    </message>
    <message>
        <source>waits for the others to end</source>
        <translation>等待其他线程结束</translation>
    </message>
    <message>
        <source>waits outside Flowstep</source>
        <translation>在 Flowstep 之外等待</translation>
    </message>
    <message>
        <source>coordinator</source>
        <translation>协调器</translation>
    </message>
    <message>
        <source>no stop requested</source>
        <translation>未请求停止</translation>
    </message>
    <message>
        <source>stop requested by %1</source>
        <translation>%1 已请求停止</translation>
    </message>
    <message>
        <source>join raises %1</source>
        <translation>join 将抛出 %1</translation>
    </message>
    <message>
        <source>join awaits %1</source>
        <translation>join 在等 %1</translation>
    </message>
    <message>
        <source>ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>frozen</source>
        <translation>已冻结</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>wakes in %1 s</source>
        <translation>%1 秒后醒来</translation>
    </message>
    <message>
        <source>gives up in %1 s</source>
        <translation>%1 秒后放弃</translation>
    </message>
    <message>
        <source>no value yet</source>
        <translation>尚无值</translation>
    </message>
    <message>
        <source>length %1</source>
        <translation>长度 %1</translation>
    </message>
    <message>
        <source>set at step %1</source>
        <translation>第 %1 步赋值</translation>
    </message>
    <message>
        <source>was %1 until step %2</source>
        <translation>第 %2 步之前是 %1</translation>
    </message>
    <message>
        <source>in the checkpoint, not restored yet</source>
        <translation>在检查点中，尚未恢复</translation>
    </message>
    <message>
        <source>died of %1</source>
        <translation>因 %1 而终止</translation>
    </message>
    <message>
        <source>stopped at %1</source>
        <translation>停在 %1</translation>
    </message>
    <message>
        <source>cut off</source>
        <translation>已中断</translation>
    </message>
</context>
<context>
    <name>flowstep::RunPane</name>
    <message>
        <source>Zeros for unknown ops</source>
        <translation>未知操作以零代替</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Ops that Flowstep cannot run give zeros, so that the rest can be stepped. What follows from them is not what TensorFlow would give.</source>
        <translation>Flowstep 无法运行的操作给出零，以便单步执行其余部分。由此得到的结果与 TensorFlow 的不同。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Runs the fetches to the end (Ctrl+Enter)</source>
        <translation>把取值运行到底 (Ctrl+Enter)</translation>
    </message>
    <message>
        <source>Step In</source>
        <translation>单步进入</translation>
    </message>
    <message>
        <source>Begins the run, for F11 to step it (Ctrl+Shift+Enter)</source>
        <translation>开始运行，之后用 F11 单步执行 (Ctrl+Shift+Enter)</translation>
    </message>
    <message>
        <source>Initialize</source>
        <translation>初始化</translation>
    </message>
    <message>
        <source>Runs the initializers of all variables and tables</source>
        <translation>运行所有变量和映射表的初始化操作</translation>
    </message>
    <message>
        <source>Start Runners</source>
        <translation>启动运行器</translation>
    </message>
    <message>
        <source>Starts the queue runners that the graph records</source>
        <translation>启动图中记录的队列运行器</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Sets the variables from the checkpoint that lies with the file</source>
        <translation>用文件旁的检查点设置变量</translation>
    </message>
    <message>
        <source>Restore From…</source>
        <translation>恢复自…</translation>
    </message>
    <message>
        <source>Sets the variables from a checkpoint of your choice</source>
        <translation>用你选择的检查点设置变量</translation>
    </message>
    <message>
        <source>Restore From</source>
        <translation>恢复自</translation>
    </message>
    <message>
        <source>Checkpoints (*.index *.ckpt checkpoint);;All files (*)</source>
        <translation>检查点 (*.index *.ckpt checkpoint);;所有文件 (*)</translation>
    </message>
</context>
<context>
    <name>flowstep::SavedRun</name>
    <message>
        <source>You cancelled the reading of the recording.</source>
        <translation>你取消了录像的读取。</translation>
    </message>
</context>
<context>
    <name>flowstep::ScheduleSearch</name>
    <message>
        <source>Trying schedules…</source>
        <translation>正在尝试各种调度…</translation>
    </message>
    <message>
        <source>Trying schedules: %1 so far. Outcomes: %2.</source>
        <translation>正在尝试调度：已试 %1 种。结果：%2 种。</translation>
    </message>
    <message>
        <source>Outcomes: %1. Schedules tried: %2.</source>
        <translation>结果：%1 种。已试调度：%2 种。</translation>
    </message>
    <message>
        <source>The search has ended with no result. %1</source>
        <translation>搜索已结束，没有结果。%1</translation>
    </message>
    <message>
        <source>%1 There are no others.</source>
        <translation>%1 没有其他结果了。</translation>
    </message>
    <message>
        <source>%1 The search is not complete, so there may be more.</source>
        <translation>%1 搜索不完整，可能还有其他结果。</translation>
    </message>
</context>
<context>
    <name>flowstep::ScopeTree</name>
    <message>
        <source>Scopes</source>
        <translation>作用域</translation>
    </message>
    <message>
        <source>variable scope</source>
        <translation>变量作用域</translation>
    </message>
    <message>
        <source>name scope</source>
        <translation>名称作用域</translation>
    </message>
    <message>
        <source>No scopes or variables yet.</source>
        <translation>还没有作用域或变量。</translation>
    </message>
    <message>
        <source>scalar</source>
        <translation>标量</translation>
    </message>
    <message>
        <source>shared</source>
        <translation>共享</translation>
    </message>
    <message>
        <source>Inferred: like ops in %1 scopes use it.</source>
        <translation>推断：%1 个作用域里的同类操作都使用它。</translation>
    </message>
    <message>
        <source>all parameters</source>
        <translation>全部参数</translation>
    </message>
    <message>
        <source>Σ %1</source>
        <translation>Σ %1</translation>
    </message>
    <message>
        <source>queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>consumer</source>
        <translation>消费者</translation>
    </message>
    <message>
        <source>producer</source>
        <translation>生产者</translation>
    </message>
    <message>
        <source>runner</source>
        <translation>运行器</translation>
    </message>
    <message>
        <source>runner ×%1</source>
        <translation>运行器 ×%1</translation>
    </message>
    <message>
        <source>The elements of its trainable variables.</source>
        <translation>其中可训练变量的元素总数。</translation>
    </message>
</context>
<context>
    <name>flowstep::SearchBox</name>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Find (Ctrl+F)</source>
        <translation>查找 (Ctrl+F)</translation>
    </message>
    <message>
        <source>A name, an op type or a regular expression</source>
        <translation>名字、操作类型或正则表达式</translation>
    </message>
    <message>
        <source>Hits</source>
        <translation>匹配项</translation>
    </message>
    <message>
        <source>No op matches.</source>
        <translation>没有匹配的操作。</translation>
    </message>
    <message>
        <source>1 op</source>
        <translation>1 个操作</translation>
    </message>
    <message>
        <source>%1 ops</source>
        <translation>%1 个操作</translation>
    </message>
    <message>
        <source>The first %1 of %2 ops</source>
        <translation>%2 个操作中的前 %1 个</translation>
    </message>
</context>
<context>
    <name>flowstep::SentenceBar</name>
    <message>
        <source>step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>step %1 of %2</source>
        <translation>第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>Open a program or a graph with &lt;b&gt;Ctrl+O&lt;/b&gt;, or pick a lesson with &lt;b&gt;F1&lt;/b&gt;.</source>
        <translation>按 &lt;b&gt;Ctrl+O&lt;/b&gt; 打开程序或图，或按 &lt;b&gt;F1&lt;/b&gt; 选一节课。</translation>
    </message>
    <message>
        <source>Reading the file…</source>
        <translation>正在读取文件…</translation>
    </message>
    <message>
        <source>Looking for a breakpoint&apos;s hit. &lt;b&gt;F6&lt;/b&gt; gives up.</source>
        <translation>正在查找命中断点的步骤。按 &lt;b&gt;F6&lt;/b&gt; 放弃。</translation>
    </message>
    <message>
        <source>Replaying. &lt;b&gt;F6&lt;/b&gt; pauses it.</source>
        <translation>正在重放。按 &lt;b&gt;F6&lt;/b&gt; 暂停。</translation>
    </message>
    <message>
        <source>Breakpoint, hit %1: &lt;b&gt;%2&lt;/b&gt; is next.</source>
        <translation>断点，第 %1 次命中：接下来是 &lt;b&gt;%2&lt;/b&gt;。</translation>
    </message>
    <message>
        <source>The session is running. &lt;b&gt;F6&lt;/b&gt; pauses it.</source>
        <translation>会话正在运行。按 &lt;b&gt;F6&lt;/b&gt; 暂停。</translation>
    </message>
    <message>
        <source>The program is running. &lt;b&gt;F6&lt;/b&gt; pauses it.</source>
        <translation>程序正在运行。按 &lt;b&gt;F6&lt;/b&gt; 暂停。</translation>
    </message>
    <message>
        <source>Nothing was done.</source>
        <translation>什么也没有做。</translation>
    </message>
    <message>
        <source>Breakpoint (%1).</source>
        <translation>断点（%1）。</translation>
    </message>
    <message>
        <source>This is a recording, and nothing is run. &lt;b&gt;F11&lt;/b&gt; shows its next step.</source>
        <translation>这是录像，不会运行任何东西。按 &lt;b&gt;F11&lt;/b&gt; 看下一步。</translation>
    </message>
    <message>
        <source>Nothing has run yet. &lt;b&gt;F11&lt;/b&gt; takes a step, and &lt;b&gt;F5&lt;/b&gt; runs on.</source>
        <translation>还没有运行任何东西。按 &lt;b&gt;F11&lt;/b&gt; 执行一步，按 &lt;b&gt;F5&lt;/b&gt; 继续运行。</translation>
    </message>
    <message>
        <source>Then the program fails with &lt;b&gt;%1&lt;/b&gt;.</source>
        <translation>随后程序以 &lt;b&gt;%1&lt;/b&gt; 失败。</translation>
    </message>
    <message>
        <source>The program has ended.</source>
        <translation>程序已结束。</translation>
    </message>
    <message>
        <source>The program has ended with status &lt;b&gt;%1&lt;/b&gt;.</source>
        <translation>程序已结束，状态码为 &lt;b&gt;%1&lt;/b&gt;。</translation>
    </message>
    <message>
        <source>To run an op yourself, click it and press &lt;b&gt;F&lt;/b&gt;.</source>
        <translation>想自己运行某个操作，请点击它并按 &lt;b&gt;F&lt;/b&gt;。</translation>
    </message>
    <message>
        <source>The program took no step.</source>
        <translation>程序没有执行任何步骤。</translation>
    </message>
    <message>
        <source>There is no graph.</source>
        <translation>没有图。</translation>
    </message>
    <message>
        <source>This %1 has %2, %3 and %4. To run an op, click it and press &lt;b&gt;F&lt;/b&gt;.</source>
        <translation>这个 %1 有 %2、%3 和 %4。想运行某个操作，请点击它并按 &lt;b&gt;F&lt;/b&gt;。</translation>
    </message>
    <message>
        <source>op</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>ops</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>variable</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>variables</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>queues</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>recording</source>
        <translation>录像</translation>
    </message>
    <message>
        <source>looking back</source>
        <translation>回看中</translation>
    </message>
    <message>
        <source>opening</source>
        <translation>打开中</translation>
    </message>
    <message>
        <source>blocked</source>
        <translation>被阻塞</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>no program</source>
        <translation>没有程序</translation>
    </message>
    <message>
        <source>animating</source>
        <translation>播放中</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>deadlocked</source>
        <translation>已死锁</translation>
    </message>
    <message>
        <source>held up</source>
        <translation>受阻</translation>
    </message>
    <message>
        <source>ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>crashed</source>
        <translation>已崩溃</translation>
    </message>
    <message>
        <source>Earlier steps are no longer kept.</source>
        <translation>更早的步骤已不再保留。</translation>
    </message>
    <message>
        <source>branch %1</source>
        <translation>分支 %1</translation>
    </message>
    <message>
        <source>run %1</source>
        <translation>第 %1 次运行</translation>
    </message>
    <message>
        <source>Stopped at an uncaught &lt;b&gt;%1&lt;/b&gt;. The Stack has its calls and their locals, and &lt;b&gt;F5&lt;/b&gt; goes on.</source>
        <translation>停在未捕获的 &lt;b&gt;%1&lt;/b&gt; 处。调用栈中有各层调用及其局部变量，按 &lt;b&gt;F5&lt;/b&gt; 继续。</translation>
    </message>
    <message>
        <source>Show the op</source>
        <translation>显示该操作</translation>
    </message>
    <message>
        <source>The condition of the breakpoint at &lt;b&gt;%1&lt;/b&gt; has failed: %2</source>
        <translation>&lt;b&gt;%1&lt;/b&gt; 处断点的条件出错：%2</translation>
    </message>
    <message>
        <source>Next is &lt;b&gt;%1&lt;/b&gt;.</source>
        <translation>接下来是&lt;b&gt;%1&lt;/b&gt;。</translation>
    </message>
    <message>
        <source>Then the run cannot go on.</source>
        <translation>之后这次运行就无法继续了。</translation>
    </message>
    <message>
        <source>The run cannot go on: all that is left of it waits.</source>
        <translation>这次运行无法继续：剩下的操作全都在等待。</translation>
    </message>
</context>
<context>
    <name>flowstep::SettingsDialog</name>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Text size</source>
        <translation>文字大小</translation>
    </message>
</context>
<context>
    <name>flowstep::SetupForm</name>
    <message>
        <source>Fetches</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>Click an op and press F, or right-click it.</source>
        <translation>点击一个操作并按 F，或右键点击它。</translation>
    </message>
    <message>
        <source>Feeds</source>
        <translation>馈入</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Feed for %1</source>
        <translation>%1 的馈入值</translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>Feed a File</source>
        <translation>馈入文件</translation>
    </message>
    <message>
        <source>Values such as [[1, 2], [3, 4]], a .npy, .csv, .png or .jpg file, or zeros or random, which may have a shape: random [8, 784]</source>
        <translation>可以写 [[1, 2], [3, 4]] 这样的值，.npy、.csv、.png 或 .jpg 文件，或者 zeros、random，后者可带形状：random [8, 784]</translation>
    </message>
    <message>
        <source>Arrays, tables and pictures (*.npy *.csv *.tsv *.png *.jpg *.jpeg)</source>
        <translation>数组、表格和图片 (*.npy *.csv *.tsv *.png *.jpg *.jpeg)</translation>
    </message>
</context>
<context>
    <name>flowstep::SketchControls</name>
    <message>
        <source>&amp;Build</source>
        <translation>搭建(&amp;B)</translation>
    </message>
    <message>
        <source>Run and Step</source>
        <translation>运行与单步</translation>
    </message>
    <message>
        <source>Run This</source>
        <translation>运行所选</translation>
    </message>
    <message>
        <source>Back to the canvas (F4)</source>
        <translation>回到画布 (F4)</translation>
    </message>
    <message>
        <source>Go to the controls that run the graph and step it (F4)</source>
        <translation>转到运行和单步执行此图的控件 (F4)</translation>
    </message>
    <message>
        <source>Start afresh, initialize the variables, and run what is selected (Ctrl+Enter)</source>
        <translation>从头开始，初始化变量，并运行所选内容 (Ctrl+Enter)</translation>
    </message>
</context>
<context>
    <name>flowstep::SketchDocument</name>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新载入</translation>
    </message>
    <message>
        <source>Text MetaGraphDef (*.pbtxt)</source>
        <translation>文本 MetaGraphDef (*.pbtxt)</translation>
    </message>
</context>
<context>
    <name>flowstep::StackPane</name>
    <message>
        <source>Stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Calls and their locals show here while the program is paused at its latest step.</source>
        <translation>程序暂停在最新一步时，这里显示各层调用及其局部变量。</translation>
    </message>
    <message>
        <source>New watch</source>
        <translation>新的监视</translation>
    </message>
    <message>
        <source>Watch an expression, such as len(batch)</source>
        <translation>监视一个表达式，例如 len(batch)</translation>
    </message>
    <message>
        <source>A watch. Delete removes it.</source>
        <translation>这是一项监视，按 Delete 删除。</translation>
    </message>
    <message>
        <source>%1, in %2</source>
        <translation>%1，线程 %2</translation>
    </message>
    <message>
        <source>Python is in the midst of a call</source>
        <translation>Python 正在执行一次调用</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>还有 %1 个</translation>
    </message>
    <message>
        <source>Calls, locals and steps by line need Flowstep&apos;s own Python. This program runs in another, and stops only at lines that run a session, print or wait.</source>
        <translation>调用栈、局部变量和按行单步需要 Flowstep 自带的 Python。这个程序在另一个 Python 中运行，只会停在运行会话、打印或等待的行上。</translation>
    </message>
</context>
<context>
    <name>flowstep::StartPage</name>
    <message>
        <source>Start page</source>
        <translation>起始页</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>See a TensorFlow 1 program run, one op at a time.</source>
        <translation>逐个操作地观察 TensorFlow 1 程序运行。</translation>
    </message>
    <message>
        <source>New graph</source>
        <translation>新建图</translation>
    </message>
    <message>
        <source>New program</source>
        <translation>新建程序</translation>
    </message>
    <message>
        <source>Open a file…</source>
        <translation>打开文件…</translation>
    </message>
    <message>
        <source>Go back (Esc)</source>
        <translation>返回 (Esc)</translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation>最近的文件</translation>
    </message>
    <message>
        <source>Or copy a listing from a tutorial, and paste it here with Ctrl+V.</source>
        <translation>也可以从教程里复制一段代码，按 Ctrl+V 粘贴到这里。</translation>
    </message>
</context>
<context>
    <name>flowstep::StatePane</name>
    <message>
        <source>Variables</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>Queues</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Variables, queues and threads appear here.</source>
        <translation>变量、队列和线程显示在这里。</translation>
    </message>
</context>
<context>
    <name>flowstep::StepControls</name>
    <message>
        <source>Stop at Constants and &amp;Handles Too</source>
        <translation>在常量和句柄处也停下(&amp;H)</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>&amp;Restart</source>
        <translation>重新开始(&amp;R)</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>S&amp;top</source>
        <translation>停止(&amp;T)</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Step &amp;Back</source>
        <translation>后退一步(&amp;B)</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>单步</translation>
    </message>
    <message>
        <source>Next &amp;Step</source>
        <translation>下一步(&amp;S)</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>下一行</translation>
    </message>
    <message>
        <source>Finish run</source>
        <translation>完成运行</translation>
    </message>
    <message>
        <source>&amp;Finish This Run</source>
        <translation>完成本次运行(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Next Write, Queue Change, Block or Print</source>
        <translation>下一次写入、队列变化、阻塞或打印(&amp;N)</translation>
    </message>
    <message>
        <source>Pre&amp;vious Write, Queue Change, Block or Print</source>
        <translation>上一次写入、队列变化、阻塞或打印(&amp;V)</translation>
    </message>
    <message>
        <source>Back a R&amp;un</source>
        <translation>后退一次运行(&amp;U)</translation>
    </message>
    <message>
        <source>Continue Back&amp;wards</source>
        <translation>反向继续(&amp;W)</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>&amp;Continue</source>
        <translation>继续(&amp;C)</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>&amp;Pause</source>
        <translation>暂停(&amp;P)</translation>
    </message>
    <message>
        <source>Animate</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>&amp;Animate</source>
        <translation>播放(&amp;A)</translation>
    </message>
    <message>
        <source>Animation speed</source>
        <translation>播放速度</translation>
    </message>
    <message>
        <source>Animation speed: %1 steps a second</source>
        <translation>播放速度：每秒 %1 步</translation>
    </message>
    <message>
        <source>S&amp;kip the Wait</source>
        <translation>跳过等待(&amp;K)</translation>
    </message>
    <message>
        <source>Same &amp;Op, Previous Iteration</source>
        <translation>同一操作，上一次迭代(&amp;O)</translation>
    </message>
    <message>
        <source>Same Op, Ne&amp;xt Iteration</source>
        <translation>同一操作，下一次迭代(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Go To…</source>
        <translation>跳转(&amp;G)…</translation>
    </message>
    <message>
        <source>Stop at Every Threa&amp;d</source>
        <translation>在每个线程都停下(&amp;D)</translation>
    </message>
    <message>
        <source>Op&amp;en Scopes to Follow the Step</source>
        <translation>随步骤展开作用域(&amp;E)</translation>
    </message>
    <message>
        <source>By &amp;Line</source>
        <translation>按行(&amp;L)</translation>
    </message>
    <message>
        <source>By La&amp;yer</source>
        <translation>按层(&amp;Y)</translation>
    </message>
    <message>
        <source>Next &amp;Line, Over Calls</source>
        <translation>下一行，不进入函数(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Into the Function</source>
        <translation>进入函数(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Out of the Function</source>
        <translation>跳出函数(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Back a Line</source>
        <translation>后退一行(&amp;B)</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>&amp;Back a Layer</source>
        <translation>后退一层(&amp;B)</translation>
    </message>
    <message>
        <source>Next &amp;Layer</source>
        <translation>下一层(&amp;L)</translation>
    </message>
    <message>
        <source>Back Into This Layer</source>
        <translation>后退进入这一层</translation>
    </message>
    <message>
        <source>&amp;Into the Next Layer</source>
        <translation>进入下一层(&amp;I)</translation>
    </message>
    <message>
        <source>Back Out of the Scope</source>
        <translation>后退跳出作用域</translation>
    </message>
    <message>
        <source>&amp;Out of the Scope</source>
        <translation>跳出作用域(&amp;O)</translation>
    </message>
    <message>
        <source>Previous Iteration of the Loop</source>
        <translation>循环的上一次迭代</translation>
    </message>
    <message>
        <source>&amp;Next Iteration of the Loop</source>
        <translation>循环的下一次迭代(&amp;N)</translation>
    </message>
    <message>
        <source>Back to the Forward Pass</source>
        <translation>回到前向传播</translation>
    </message>
    <message>
        <source>To the &amp;Forward Pass</source>
        <translation>到前向传播(&amp;F)</translation>
    </message>
    <message>
        <source>Back to the Backward Pass</source>
        <translation>回到反向传播</translation>
    </message>
    <message>
        <source>To the Back&amp;ward Pass</source>
        <translation>到反向传播(&amp;W)</translation>
    </message>
    <message>
        <source>Back to the Update</source>
        <translation>回到参数更新</translation>
    </message>
    <message>
        <source>To the &amp;Update</source>
        <translation>到参数更新(&amp;U)</translation>
    </message>
</context>
<context>
    <name>flowstep::SummaryPane</name>
    <message>
        <source>Summary</source>
        <translation>概要</translation>
    </message>
    <message>
        <source>No data meets a weight here.</source>
        <translation>这里没有数据与权重相遇，所以没有层。</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>An unknown size, such as the batch&apos;s, counts as 1, and a loop counts once.</source>
        <translation>未知的大小（如批大小）按 1 计，循环只计一次。</translation>
    </message>
    <message>
        <source>Frozen parameters</source>
        <translation>已冻结的参数</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>The elements of the trainable variables, or in a frozen model of the constants that have replaced them.</source>
        <translation>可训练变量的元素总数；在冻结的模型中，则是取代它们的常量的元素总数。</translation>
    </message>
    <message>
        <source>Their memory</source>
        <translation>参数占用内存</translation>
    </message>
    <message>
        <source>Without what an optimizer keeps for them.</source>
        <translation>不含优化器为它们保存的状态。</translation>
    </message>
    <message>
        <source>Operations</source>
        <translation>运算量</translation>
    </message>
    <message>
        <source>Multiplications, additions and the like in one forward pass.</source>
        <translation>一次前向传播中的乘法、加法等运算的次数。</translation>
    </message>
    <message>
        <source>Memory of results</source>
        <translation>结果占用内存</translation>
    </message>
    <message>
        <source>Of all ops of one forward pass together.</source>
        <translation>一次前向传播中所有操作的结果之和。</translation>
    </message>
    <message>
        <source>Signatures</source>
        <translation>签名</translation>
    </message>
    <message>
        <source>Fetch</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>Puts its outputs and inputs into the Run pane.</source>
        <translation>把它的输出和输入放进“运行”面板。</translation>
    </message>
    <message>
        <source>takes %1</source>
        <translation>输入 %1</translation>
    </message>
    <message>
        <source>gives %1</source>
        <translation>输出 %1</translation>
    </message>
    <message>
        <source>%1 FLOPs</source>
        <translation>%1 次运算</translation>
    </message>
    <message>
        <source>%1 parameters in %2, and results of %3</source>
        <translation>%1 个参数，占 %2；结果占 %3</translation>
    </message>
</context>
<context>
    <name>flowstep::TensorPane</name>
    <message>
        <source>Change</source>
        <translation>变化量</translation>
    </message>
    <message>
        <source>Which value</source>
        <translation>选择值</translation>
    </message>
    <message>
        <source>Slice</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>An index as for NumPy, such as 0, :, 2:5</source>
        <translation>NumPy 式的索引，例如 0, :, 2:5</translation>
    </message>
    <message>
        <source>slice</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>Show as</source>
        <translation>显示方式</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>A heat map is orange above zero and blue below. Magenta is a NaN or an infinity.</source>
        <translation>热力图中正值为橙色，负值为蓝色。洋红色表示 NaN 或无穷大。</translation>
    </message>
    <message>
        <source>Shows the difference from the previous value</source>
        <translation>显示与上一个值的差</translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation>统计</translation>
    </message>
    <message>
        <source>Elements</source>
        <translation>元素</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>These are the first %1 elements.</source>
        <translation>这是前 %1 个元素。</translation>
    </message>
    <message>
        <source>Select a variable, a queue with items, or an op that has run.</source>
        <translation>请选择一个变量、有元素的队列或已运行的操作。</translation>
    </message>
    <message>
        <source>Up to %1 elements can be copied. Take a smaller slice, or save it.</source>
        <translation>最多只能复制 %1 个元素。请取更小的切片，或改为保存。</translation>
    </message>
    <message>
        <source>Save the Value</source>
        <translation>保存值</translation>
    </message>
    <message>
        <source>The whole tensor, for NumPy (*.npy)</source>
        <translation>整个张量，供 NumPy 使用 (*.npy)</translation>
    </message>
    <message>
        <source>The slice, as a table (*.csv)</source>
        <translation>切片，作为表格 (*.csv)</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Keeps this tensor, to compare another with it</source>
        <translation>留住这个张量，以便与另一个比较</translation>
    </message>
    <message>
        <source>Goes to the first NaN, or else the first infinity</source>
        <translation>跳到第一个 NaN；若没有，则跳到第一个无穷大</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>Goes to the least element</source>
        <translation>跳到最小的元素</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Goes to the greatest element</source>
        <translation>跳到最大的元素</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Pinned elements</source>
        <translation>固定张量的元素</translation>
    </message>
    <message>
        <source>Pinned picture</source>
        <translation>固定张量的图片</translation>
    </message>
    <message>
        <source>Computing it again…</source>
        <translation>正在重新计算…</translation>
    </message>
    <message>
        <source>Which item</source>
        <translation>哪个元素</translation>
    </message>
    <message>
        <source>item </source>
        <translation>元素 </translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Beside</source>
        <translation>并排</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>Right: %1.</source>
        <translation>右侧：%1。</translation>
    </message>
    <message>
        <source>They are equal.</source>
        <translation>两者相等。</translation>
    </message>
    <message>
        <source>%1 of %2 differ, by up to %3.</source>
        <translation>%2 个中有 %1 个不同，最多相差 %3。</translation>
    </message>
    <message>
        <source>Its shape is %1.</source>
        <translation>它的形状是 %1。</translation>
    </message>
    <message>
        <source>%1 at global_step %2</source>
        <translation>global_step 为 %2 时的 %1</translation>
    </message>
    <message>
        <source>%1 at step %2</source>
        <translation>第 %2 步的 %1</translation>
    </message>
    <message>
        <source>Minus %1.</source>
        <translation>减去 %1。</translation>
    </message>
</context>
<context>
    <name>flowstep::TensorPicture</name>
    <message>
        <source>%1 to %2 of %3 planes; slice for the rest</source>
        <translation>第 %1 至 %2 幅，共 %3 幅；其余请用切片查看</translation>
    </message>
</context>
<context>
    <name>flowstep::ThreadStage</name>
    <message>
        <source>The program has no graph. These are its threads.</source>
        <translation>这个程序没有图，下面是它的线程。</translation>
    </message>
</context>
<context>
    <name>flowstep::Timeline</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Blue: in a run. Grey: in the program&apos;s code. Hatched: blocked at a queue. A thin line: waiting.&lt;br&gt;A slanted line follows an item from one thread to another. Ctrl and the wheel zoom.</source>
        <translation>蓝色：在运行中。灰色：在程序代码中。斜纹：阻塞在队列。细线：等待中。&lt;br&gt;斜线表示元素从一个线程传到另一个。按住 Ctrl 滚动滚轮可缩放。</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
</context>
<context>
    <name>flowstep::Tour</name>
    <message>
        <source>Tour</source>
        <translation>导览</translation>
    </message>
    <message>
        <source>End the Tour</source>
        <translation>结束导览</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Go On (%1 of %2)</source>
        <translation>继续（%1/%2）</translation>
    </message>
</context>
<context>
    <name>flowstep::TrainingPane</name>
    <message>
        <source>Learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>Norm of the weights</source>
        <translation>权重的范数</translation>
    </message>
    <message>
        <source>Norm of the gradient</source>
        <translation>梯度的范数</translation>
    </message>
    <message>
        <source>Size of the update, against the weights</source>
        <translation>更新量与权重之比</translation>
    </message>
    <message>
        <source>Dead ReLUs</source>
        <translation>失活的 ReLU</translation>
    </message>
    <message>
        <source>Saturated sigmoids and tanhs</source>
        <translation>饱和的 sigmoid 和 tanh</translation>
    </message>
    <message>
        <source>in training</source>
        <translation>训练时</translation>
    </message>
    <message>
        <source>in other runs</source>
        <translation>其他运行</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>第 %2 次：%1</translation>
    </message>
    <message>
        <source>at %1</source>
        <translation>第 %1 次</translation>
    </message>
    <message>
        <source>NaN or inf</source>
        <translation>NaN 或 inf</translation>
    </message>
    <message>
        <source>This image cannot be read.</source>
        <translation>无法读取这张图片。</translation>
    </message>
    <message>
        <source>Damage in the log</source>
        <translation>日志中的损坏</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>What the curves show</source>
        <translation>曲线显示的内容</translation>
    </message>
    <message>
        <source>Loss and fetches</source>
        <translation>损失与取值</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Gradients</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>Updates</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>Dead or saturated</source>
        <translation>失活或饱和</translation>
    </message>
    <message>
        <source>Histograms</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Summaries</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Use a logarithmic scale</source>
        <translation>使用对数刻度</translation>
    </message>
    <message>
        <source>Colour Graph</source>
        <translation>给图着色</translation>
    </message>
    <message>
        <source>Colour the graph&apos;s layers by this</source>
        <translation>按此指标给图中的各层着色</translation>
    </message>
    <message>
        <source>Zoom Out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Show all iterations</source>
        <translation>显示所有迭代</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Save these curves as CSV or SVG</source>
        <translation>把这些曲线保存为 CSV 或 SVG</translation>
    </message>
    <message>
        <source>Show the summaries in a folder of events files</source>
        <translation>显示某个文件夹中事件文件的摘要</translation>
    </message>
    <message>
        <source>Open a Log Folder</source>
        <translation>打开日志文件夹</translation>
    </message>
    <message>
        <source>Logs: %1</source>
        <translation>日志：%1</translation>
    </message>
    <message>
        <source>Log Scale</source>
        <translation>对数刻度</translation>
    </message>
    <message>
        <source>Open Logs…</source>
        <translation>打开日志…</translation>
    </message>
</context>
<context>
    <name>flowstep::ValueFetcher</name>
    <message>
        <source>The process that computes it has ended twice.</source>
        <translation>负责计算的进程已两次意外退出。</translation>
    </message>
</context>
<context>
    <name>flowstep::ValueLoader</name>
    <message>
        <source>The value before it is gone, so this is no change.</source>
        <translation>之前的值已不存在，因此这里显示的不是变化量。</translation>
    </message>
    <message>
        <source>It is too large to show. %1</source>
        <translation>它太大，无法显示。%1</translation>
    </message>
</context>
<context>
    <name>flowstep::WorkerProcess</name>
    <message>
        <source>%1 could not be started: %2</source>
        <translation>无法启动 %1：%2</translation>
    </message>
    <message>
        <source>No channel could be opened: %1</source>
        <translation>无法打开通道：%1</translation>
    </message>
    <message>
        <source>The worker sent something unreadable: %1</source>
        <translation>工作进程发来了无法读取的内容：%1</translation>
    </message>
    <message>
        <source>
[The rest of this step&apos;s output is left out.]
</source>
        <translation>
[这一步的其余输出已省略。]
</translation>
    </message>
    <message>
        <source>It was ended by signal %1 (%2).</source>
        <translation>它被信号 %1（%2）终止。</translation>
    </message>
    <message>
        <source>It exited with status %1 in the middle of the program.</source>
        <translation>它在程序中途以状态码 %1 退出。</translation>
    </message>
</context>
<context>
    <name>flowstep::Workspace</name>
    <message>
        <source>these %1 ops</source>
        <translation>这 %1 个操作</translation>
    </message>
    <message>
        <source>The run asks for %1</source>
        <translation>本次运行请求 %1</translation>
    </message>
    <message>
        <source>, which through %1 more ops needs %2</source>
        <translation>，它经过另外 %1 个操作需要 %2</translation>
    </message>
    <message>
        <source>, which takes %1</source>
        <translation>，它的输入是 %1</translation>
    </message>
    <message>
        <source>, which waits for %1</source>
        <translation>，它等待 %1</translation>
    </message>
    <message>
        <source>Upstream from %1: %2 of %3 ops.</source>
        <translation>%1 的上游：%3 个操作中的 %2 个。</translation>
    </message>
    <message>
        <source>Downstream from %1: %2 of %3 ops.</source>
        <translation>%1 的下游：%3 个操作中的 %2 个。</translation>
    </message>
    <message>
        <source>A fetch of %1 would run %2 of %3 ops.</source>
        <translation>取 %1 的值会运行 %3 个操作中的 %2 个。</translation>
    </message>
    <message>
        <source>%1 does not run: no fetch needs it.</source>
        <translation>%1 不会运行：没有哪个取值需要它。</translation>
    </message>
    <message>
        <source>Nothing is fetched yet, so %1 does not run.</source>
        <translation>还没有设定取值，所以 %1 不会运行。</translation>
    </message>
    <message>
        <source>reused</source>
        <translation>已复用</translation>
    </message>
    <message>
        <source>reused ×%1</source>
        <translation>复用 ×%1</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>第 %1 行</translation>
    </message>
    <message>
        <source>%1, line %2</source>
        <translation>%1 第 %2 行</translation>
    </message>
    <message>
        <source>&amp;Larger Text</source>
        <translation>放大文字(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Smaller Text</source>
        <translation>缩小文字(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Dark Colours</source>
        <translation>深色(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;High Contrast</source>
        <translation>高对比度(&amp;H)</translation>
    </message>
    <message>
        <source>No &amp;Animation</source>
        <translation>关闭动画(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Wrap Long Lines</source>
        <translation>长行自动换行(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Full Screen</source>
        <translation>全屏(&amp;F)</translation>
    </message>
    <message>
        <source>Lan&amp;guage</source>
        <translation>语言(&amp;G)</translation>
    </message>
    <message>
        <source>As the System</source>
        <translation>跟随系统</translation>
    </message>
</context>
</TS>
