import tensorflow as tf

# %% [markdown] seed=0
# # Datasets
# `tf.data` builds an input pipeline from stages, with no runners to start and no queues to close.
#
# This one has four stages: six numbers, a shuffle, a `map` that multiplies by ten, and pairs.
# [batch](node:batch) takes the next pair from the last stage.

# %% [markdown] lang="zh"
# # 数据集
# `tf.data` 用一个个阶段搭起输入流水线，既不用启动运行器，也不用关闭队列。
#
# 这条流水线有四个阶段：六个数、打乱顺序、用 `map` 乘以十、两两成批。[batch](node:batch)
# 从最后一个阶段取出下一批。

# %%
data = tf.data.Dataset.range(1, 7)
data = data.shuffle(3, seed=1)
data = data.map(lambda n: n * 10)
data = data.batch(2)
iterator = data.make_initializable_iterator()
batch = iterator.get_next()
sess = tf.Session()
sess.run(iterator.initializer)

# %% [markdown] role="predict"
# ## How well is it shuffled?
# The shuffle has a buffer of three. Can 60 be in the first pair?
#
# - [Yes: any order is possible](printed:2 "True")
# - [No: 6 has not been read yet](printed:2 "False")
#
# ---
# The first pair is [[20 40]](printed:1). A shuffle picks only among the items in its buffer, and then
# reads one more. For a full shuffle, the buffer must hold all the data.

# %% [markdown] lang="zh"
# ## 打乱得有多彻底？
# 打乱用的缓冲区能放三个元素。第一批里可能出现 60 吗？
#
# - [可能：任何顺序都有可能](printed:2 "True")
# - [不可能：6 还没被读入](printed:2 "False")
#
# ---
# 第一批是 [[20 40]](printed:1)。打乱时只在缓冲区现有的元素里挑一个，然后再补进一个。想彻底打乱，
# 缓冲区就得装得下全部数据。

# %%
first = sess.run(batch)
print(first)
print(60 in first)

# %% [markdown]
# ## The end of the data
# The iterator remembers its place between runs. The loop gets the other pairs,
# [[10 60] [30 50]](printed:), and then an [OutOfRangeError](error:), just as from a closed queue.

# %% [markdown] lang="zh"
# ## 数据结束
# 迭代器会在两次运行之间记住读到了哪里。循环取得其余两批 [[10 60] [30 50]](printed:)，随后收到
# [OutOfRangeError](error:)，和已关闭的队列一样。

# %%
try:
    while True:
        print(sess.run(batch))
except tf.errors.OutOfRangeError:
    pass

# %% [markdown] role="predict"
# ## Numbers and their sum
# We start the iterator again. One run fetches a pair, and the next run fetches its sum. Do they
# match?
#
# - [Yes: it is the same tensor](printed:3 "True")
# - [No: each run takes a new pair](printed:3 "False")
#
# ---
# The pair is [[20 40]](printed:1), but the sum is [70](printed:2). Every run that needs
# [batch](ran:batch) moves the iterator on. Pictures and labels get mixed up in just this way.

# %% [markdown] lang="zh"
# ## 一批数与它们的和
# 重新初始化迭代器。一次运行取出一批，下一次运行取它的和。两者对得上吗？
#
# - [对得上：是同一个张量](printed:3 "True")
# - [对不上：每次运行都取新的一批](printed:3 "False")
#
# ---
# 这一批是 [[20 40]](printed:1)，和却是 [70](printed:2)。只要运行用到 [batch](ran:batch)，
# 迭代器就会前进。图片和标签对不上号，往往就是这个原因。

# %%
total = tf.reduce_sum(batch)
sess.run(iterator.initializer)
pair, added = sess.run(batch), sess.run(total)
print(pair)
print(added)
print(pair.sum() == added)

# %% [markdown] role="challenge" by="edit" changes=1
# ## Try it
# Change one line, so that [batch](ran:batch) gives the pair and [total](ran:total) its sum, and the
# program prints [True](printed:7) at the end.
#
# ---
# An op runs only once in a run. Fetch both with one `sess.run([batch, total])`.

# %% [markdown] lang="zh"
# ## 试一试
# 只改一行，让 [batch](ran:batch) 给出一批数、[total](ran:total) 给出这一批的和，使程序最后打印
# [True](printed:7)。
#
# ---
# 一个操作在一次运行里只执行一次。用一次 `sess.run([batch, total])` 同时取出两者。
