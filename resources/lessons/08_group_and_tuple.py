import tensorflow as tf

# %% [markdown] seed=0
# # group, tuple and UPDATE_OPS
# Several ops can be bundled into one, with their values or without.
#
# Each of the scopes [left](scope:left) and [right](scope:right) has a counter, and puts its update
# into the collection `UPDATE_OPS`. Layers such as batch normalization do the same.

# %% [markdown] lang="zh"
# # group、tuple 与 UPDATE_OPS
# 可以把多个操作捆成一个，带不带它们的值都行。
#
# [left](scope:left) 和 [right](scope:right) 两个作用域各有一个计数器，并把更新操作放进集合
# `UPDATE_OPS`。批归一化之类的层也是这么做的。

# %%
UPDATES = tf.GraphKeys.UPDATE_OPS
for scope, size in ("left", 1), ("right", 10):
    with tf.variable_scope(scope):
        n = tf.Variable(0, name="n")
        update = tf.assign_add(n, size)
        tf.add_to_collection(UPDATES, update)
updates = tf.get_collection(UPDATES)
sess = tf.Session()
sess.run(tf.global_variables_initializer())

# %% [markdown] role="predict"
# ## group
# What does a run of `tf.group` of the two updates return?
#
# - [[1, 10]](printed:)
# - [11](printed:)
# - [None](printed:)
#
# ---
# It returns [None](printed:). [both](node:both) is a [NoOp](op:both) that has only control edges. The
# updates did run: the counters hold [1](value:left/n) and [10](value:right/n).

# %% [markdown] lang="zh"
# ## group
# 对两个更新操作做 `tf.group`，运行它会返回什么？
#
# - [[1, 10]](printed:)
# - [11](printed:)
# - [None](printed:)
#
# ---
# 返回 [None](printed:)。[both](node:both) 是一个只有控制边的 [NoOp](op:both)。更新确实运行了：
# 两个计数器分别是 [1](value:left/n) 和 [10](value:right/n)。

# %%
both = tf.group(*updates)
print(sess.run(both))

# %% [markdown]
# ## tuple
# `tf.tuple` gives the values back, but only once all of them are ready. We fetched only the first, and
# got [2](printed:). The right counter has moved too, to [20](value:right/n).

# %% [markdown] lang="zh"
# ## tuple
# `tf.tuple` 会返回各个值，但要等全部算完才放行。我们只取了第一个，得到 [2](printed:)。
# 右边的计数器也动了，变成 [20](value:right/n)。

# %%
one, two = tf.tuple(updates)
print(sess.run(one))

# %% [markdown]
# ## The updates of one scope
# A collection runs nothing by itself. [train](node:train) depends on the updates under `left`
# alone, so that counter is at [3](value:left/n), and the other stays at [20](value:right/n). This
# is how two networks in one graph keep their statistics apart.

# %% [markdown] lang="zh"
# ## 某个作用域的更新
# 集合本身不会运行任何东西。[train](node:train) 只依赖 `left` 之下的更新，所以左边的计数器到了
# [3](value:left/n)，另一个停在 [20](value:right/n)。同一张图里的两个网络就是这样各管各的统计量的。

# %%
mine = tf.get_collection(UPDATES, "left")
with tf.control_dependencies(mine):
    train = tf.no_op("train")
sess.run(train)

# %% [markdown] role="challenge" by="edit" changes=1
# ## Try it
# Change one line, so that `train` waits for [left/AssignAdd, right/AssignAdd](after:train), and the
# counters end as [3](value:left/n) and [30](value:right/n).
#
# ---
# The second argument of `get_collection` narrows it down to one scope.

# %% [markdown] lang="zh"
# ## 试一试
# 只改一行，让 `train` 等待 [left/AssignAdd, right/AssignAdd](after:train)，使两个计数器最后是
# [3](value:left/n) 和 [30](value:right/n)。
#
# ---
# `get_collection` 的第二个参数把范围限定在一个作用域之内。
