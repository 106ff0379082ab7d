import tensorflow as tf

# %% [markdown] seed=0
# # A FIFO queue
# A queue holds items between runs, and gives them out in the order in which they came.
#
# [q](node:q) has three slots. [take](node:take) removes the first item, and [put](node:put)
# enqueues it again, plus one.

# %% [markdown] lang="zh"
# # 先进先出队列
# 队列在两次运行之间保存元素，并按进入的顺序把它们交出去。
#
# [q](node:q) 有三个槽位。[take](node:take) 取走队首元素，[put](node:put) 把它加一后重新入队。

# %%
q = tf.FIFOQueue(3, tf.int32)
fill = q.enqueue_many([[10, 20, 30]])
take = q.dequeue()
more = take + 1
put = q.enqueue(more)

# %% [markdown]
# ## Filling it
# `enqueue_many` splits its list into items. The queue holds [10, 20, 30](queue:q), and is full.

# %% [markdown] lang="zh"
# ## 填满队列
# `enqueue_many` 把列表拆成一个个元素。队列里现在是 [10, 20, 30](queue:q)，已经满了。

# %%
sess = tf.Session()
sess.run(fill)

# %% [markdown] until="op fifo_queue_Dequeue"
# ## Dequeue
# We run `put`, which needs `take`. That has removed [10](value:take) from the front, and leaves
# [20, 30](queue:q).

# %% [markdown] lang="zh"
# ## 出队
# 运行 `put` 需要先运行 `take`。它从队首取走了 [10](value:take)，剩下 [20, 30](queue:q)。

# %% [markdown]
# ## Add one, and enqueue
# [more](node:more) is [11](value:more), and goes in at the back: [20, 30, 11](queue:q).

# %% [markdown] lang="zh"
# ## 加一，再入队
# [more](node:more) 是 [11](value:more)，它排到了队尾：[20, 30, 11](queue:q)。

# %%
sess.run(put)

# %% [markdown] role="predict"
# ## Two fetches
# One run fetches both `take` and `put`. How many items are in the queue afterwards?
#
# - [2: each fetch has dequeued](size:q "2")
# - [3: there was one dequeue](size:q "3")
#
# ---
# An op runs only once in a run, however many ops need it. Both got the same [20](printed:), and the queue
# holds [30, 11, 21](queue:q).

# %% [markdown] lang="zh"
# ## 两个取值
# 在一次运行里同时取 `take` 和 `put`。之后队列里有几个元素？
#
# - [2 个：每个取值各出队一次](size:q "2")
# - [3 个：只出队了一次](size:q "3")
#
# ---
# 不管有多少地方需要它，一个操作在一次运行里只执行一次。两处得到的是同一个 [20](printed:)，队列里是
# [30, 11, 21](queue:q)。

# %%
print(sess.run([take, put])[0])

# %% [markdown] role="challenge" by="edit"
# ## Try it
# Add runs of `put` at the end, until the queue holds [12, 22, 32](queue:q). Work out how many you
# need before you restart. The graph must keep its [7](ops:) ops.
#
# ---
# Each run moves the first item to the back, and adds one to it. 30 has to go round twice.

# %% [markdown] lang="zh"
# ## 试一试
# 在末尾多运行几次 `put`，让队列变成 [12, 22, 32](queue:q)。重新开始之前，先算一算需要几次。
# 图里必须仍是 [7](ops:) 个操作。
#
# ---
# 每运行一次，队首元素就加一并排到队尾。30 需要转两圈。
