import tensorflow as tf

# %% [markdown] seed=0
# # Tensors
# A tensor is a number, a list or a table of numbers. TensorFlow computes with nothing else.
#
# Each box in the graph is an *op*: one operation, which gives a tensor.
#
# A tensor's *dtype* is the kind of its numbers: [int32](dtype:count) for whole numbers, and
# [float32](dtype:price) for decimals. Its *shape* gives its size: [[]](shape:count) for a single
# number, and [[2, 3]](shape:grid) for two rows of three.

# %% [markdown] lang="zh"
# # 张量
# 张量就是一个数、一列数或一张数表。TensorFlow 的一切计算都以它为对象。
#
# 图中的每个方框是一个*操作*（op），它算出一个张量。
#
# *数据类型*（dtype）说明张量里是哪种数：整数是 [int32](dtype:count)，小数是 [float32](dtype:price)。
# *形状*说明它有多大：单个数是 [[]](shape:count)，两行三列是 [[2, 3]](shape:grid)。

# %%
count = tf.constant(7)
price = tf.constant(2.5)
grid = tf.constant([[1, 2, 3], [4, 5, 6]])

# %% [markdown]
# ## Running ops
# An op computes nothing until a *session* runs it. `sess.run` gives the results back.
#
# `zeros`, `ones` and `fill` take a shape: [nines](node:nines) is [[9, 9]](value:nines).
# `zeros_like` and `ones_like` copy the shape and the dtype of another tensor, so
# [blank](node:blank) is [[[0, 0, 0], [0, 0, 0]]](value:blank), in [int32](dtype:blank).

# %% [markdown] lang="zh"
# ## 运行操作
# 操作要由*会话*（session）来运行，才会真正计算。`sess.run` 会返回计算结果。
#
# `zeros`、`ones` 和 `fill` 的参数是形状：[nines](node:nines) 的值是 [[9, 9]](value:nines)。
# `zeros_like` 和 `ones_like` 沿用另一个张量的形状和数据类型，所以 [blank](node:blank) 是
# [[[0, 0, 0], [0, 0, 0]]](value:blank)，类型为 [int32](dtype:blank)。

# %%
nines = tf.fill([2], 9)
blank = tf.zeros_like(grid)
sess = tf.Session()
results = sess.run([nines, blank])

# %% [markdown] role="predict"
# ## Sequences
# `tf.range(0, 6, 2)` counts in steps of two. `tf.linspace(0.0, 6.0, 3)` spreads three numbers
# evenly. Which of them reaches 6?
#
# - [Both](value:evens "[0, 2, 4, 6]")
# - [Only linspace](value:evens "[0, 2, 4]")
# - [Neither](value:spread "[0.0, 2.0, 4.0]")
#
# ---
# `range` stops short of its limit: [[0, 2, 4]](value:evens). `linspace` includes both ends:
# [[0.0, 3.0, 6.0]](value:spread).

# %% [markdown] lang="zh"
# ## 序列
# `tf.range(0, 6, 2)` 以 2 为步长计数，`tf.linspace(0.0, 6.0, 3)` 均匀地取三个数。哪一个会取到 6？
#
# - [两个都会](value:evens "[0, 2, 4, 6]")
# - [只有 linspace](value:evens "[0, 2, 4]")
# - [都不会](value:spread "[0.0, 2.0, 4.0]")
#
# ---
# `range` 不含上限：[[0, 2, 4]](value:evens)。`linspace` 两端都包含：
# [[0.0, 3.0, 6.0]](value:spread)。

# %%
evens = tf.range(0, 6, 2)
spread = tf.linspace(0.0, 6.0, 3)
print(sess.run([evens, spread]))

# %% [markdown] role="predict"
# ## Random
# Three dice with a seed are run twice. Do both runs give the same numbers?
#
# - [Yes: that is what the seed is for](printed:3 "True")
# - [No: each run rolls again](printed:3 "False")
#
# ---
# [dice](node:dice) is an op, not a stored value. It gave [[2 6 1]](printed:1), and then
# [[3 3 4]](printed:2). The seed makes that whole series the same each time that the program starts.

# %% [markdown] lang="zh"
# ## 随机数
# 把三颗设了种子的骰子运行两次。两次的点数相同吗？
#
# - [相同：设种子正是为此](printed:3 "True")
# - [不同：每次运行都重新掷](printed:3 "False")
#
# ---
# [dice](node:dice) 是一个操作，不是存好的值。它先给出 [[2 6 1]](printed:1)，再给出
# [[3 3 4]](printed:2)。种子保证的是：每次启动程序，整个序列都一样。

# %%
dice = tf.random_uniform(
    [3], 1, 7, tf.int32, seed=5)
first = sess.run(dice)
second = sess.run(dice)
print(first)
print(second)
print(all(first == second))

# %% [markdown] role="challenge" by="edit" changes=1
# ## Try it
# Change one line, so that `blank` has the shape [[3, 2]](shape:blank). Then restart, and press F5
# to run to the end.
#
# ---
# `blank` takes its shape from `grid`. Give `grid` three rows of two.

# %% [markdown] lang="zh"
# ## 试一试
# 只改一行，让 `blank` 的形状变成 [[3, 2]](shape:blank)。然后重新开始，按 F5 运行到结束。
#
# ---
# `blank` 的形状来自 `grid`。把 `grid` 改成三行两列。
