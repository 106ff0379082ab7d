import tensorflow as tf

# %% [markdown] seed=0
# # Control dependencies
# A control edge carries no value. It only says that one op must run before another.
#
# [bump](node:bump) adds one to [x](node:x), whenever it runs.

# %% [markdown] lang="zh"
# # 控制依赖
# 控制边不传递值，它只规定一个操作必须先于另一个运行。
#
# [bump](node:bump) 每运行一次，就给 [x](node:x) 加一。

# %%
x = tf.Variable(0, name="x")
bump = tf.assign_add(x, 1)
sess = tf.Session()
sess.run(x.initializer)

# %% [markdown] role="predict"
# ## y = x
# In a block that depends on `bump`, we write `y = x`. What do three runs of `y` print?
#
# - [1 2 3](printed:)
# - [0 1 2](printed:)
# - [0 0 0](printed:)
#
# ---
# They print [0 0 0](printed:). The block gives its edge to the ops that are built inside it, and
# `y = x` builds none. `y` is another Python name for [x](name:y), and [bump](skipped:bump) never
# ran.

# %% [markdown] lang="zh"
# ## y = x
# 在依赖 `bump` 的代码块里写 `y = x`。把 `y` 运行三次，会打印什么？
#
# - [1 2 3](printed:)
# - [0 1 2](printed:)
# - [0 0 0](printed:)
#
# ---
# 打印的是 [0 0 0](printed:)。代码块只给在其中构建的操作加控制边，而 `y = x` 没有构建任何操作。`y`
# 只是 [x](name:y) 的另一个 Python 名字，[bump](skipped:bump) 从未运行。

# %%
with tf.control_dependencies([bump]):
    y = x
for _ in range(3):
    print(sess.run(y))

# %% [markdown]
# ## identity builds an op
# `tf.identity` does nothing to the value, but it is a new op. So [z](node:z) gets the dashed edge
# from [bump](after:z).

# %% [markdown] lang="zh"
# ## identity 会构建操作
# `tf.identity` 不改变值，但它是一个新的操作。所以 [z](node:z) 得到了一条来自 [bump](after:z)
# 的虚线边。

# %%
with tf.control_dependencies([bump]):
    z = tf.identity(x)

# %% [markdown] until="write x"
# ## bump goes first
# We asked for `z`, and [bump](ran:bump) has run first. Now [x](node:x) is [1](value:x), and
# [z](node:z) may go on.

# %% [markdown] lang="zh"
# ## bump 先执行
# 我们要的是 `z`，先执行的却是 [bump](ran:bump)。现在 [x](node:x) 是 [1](value:x)，[z](node:z)
# 可以继续了。

# %% [markdown]
# ## Once in each run
# Each run of `z` brings `bump` with it, and [x](node:x) ends as [3](value:x).

# %% [markdown] lang="zh"
# ## 每次运行一遍
# 每运行一次 `z`，都会带上 `bump`，[x](node:x) 最后是 [3](value:x)。

# %%
for _ in range(3):
    print(sess.run(z))

# %% [markdown] role="challenge" by="edit" changes=1
# ## Try it
# Change the line `y = x`, so that `y` waits for [bump](after:y), and `x` ends as [6](value:x).
#
# ---
# The line has to build an op. `tf.identity(x)` does, and so does `x + 0`.

# %% [markdown] lang="zh"
# ## 试一试
# 修改 `y = x` 这一行，让 `y` 等待 [bump](after:y)，使 `x` 最后等于 [6](value:x)。
#
# ---
# 这一行必须构建一个操作。`tf.identity(x)` 可以，`x + 0` 也可以。
