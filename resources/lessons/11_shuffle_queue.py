import tensorflow as tf

# %% [markdown] seed=0
# # A shuffle queue
# A shuffle queue gives its items in a random order, and keeps some back to mix with the next.
#
# Six items go into [q](node:q): [1, 2, 3, 4, 5, 6](queue:q). The line between its slots marks
# `min_after_dequeue=2`.

# %% [markdown] lang="zh"
# # 随机队列
# 随机队列以随机的顺序交出元素，并且总会留下一些，好和后来的元素混在一起。
#
# 六个元素进入 [q](node:q)：[1, 2, 3, 4, 5, 6](queue:q)。槽位之间的那条线标出
# `min_after_dequeue=2`。

# %%
q = tf.RandomShuffleQueue(
    capacity=8, min_after_dequeue=2,
    dtypes=tf.int32, seed=1)
fill = q.enqueue_many([[1, 2, 3, 4, 5, 6]])
draw = q.dequeue()
sess = tf.Session()
brief = tf.RunOptions(timeout_in_ms=500)
sess.run(fill)

# %% [markdown] role="predict"
# ## Six in, six out?
# We dequeue six times, with a timeout. How many items come out?
#
# - [All six](size:q "0")
# - [Four](size:q "2")
# - [Two](size:q "4")
#
# ---
# It printed [4 5 2 6 timeout timeout](printed:). A dequeue must leave two items behind, so the last
# two wait in vain, though the queue still holds [1, 3](queue:q).

# %% [markdown] lang="zh"
# ## 进六个，出六个？
# 带着超时出队六次。能出来几个元素？
#
# - [六个全部](size:q "0")
# - [四个](size:q "2")
# - [两个](size:q "4")
#
# ---
# 打印的是 [4 5 2 6 timeout timeout](printed:)。出队之后必须还剩两个元素，所以最后两次白等了，
# 尽管队列里还有 [1, 3](queue:q)。

# %%
for _ in range(6):
    try:
        print(sess.run(draw, options=brief))
    except tf.errors.DeadlineExceededError:
        print("timeout")

# %% [markdown]
# ## Closing lifts the minimum
# Once the queue is [closed](closed:q), there is nothing left to mix with. The last two come out,
# [3 1](printed:), and [0](size:q) remain.

# %% [markdown] lang="zh"
# ## 关闭后下限失效
# 队列一旦[关闭](closed:q)，就不会再有新元素可混了。最后两个也出来了：[3 1](printed:)，还剩
# [0](size:q) 个。

# %%
sess.run(q.close())
for _ in range(2):
    print(sess.run(draw))

# %% [markdown] role="try"
# ## Try it
# Take `options=brief` out of the first loop, restart, and run on with F5. Flowstep tells you why
# the program would hang.

# %% [markdown] lang="zh"
# ## 试一试
# 删掉第一个循环里的 `options=brief`，重新开始，按 F5 继续运行。Flowstep 会告诉你程序为什么会卡住。
