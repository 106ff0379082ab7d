import tensorflow as tf

# %% [markdown] seed=0
# # Reuse
# With `reuse=True`, a scope looks up existing variables instead of making new ones.
#
# The scope is opened twice, and there is [1](variables:) variable. Both products take
# [model/w](node:model/w). The ops of the second visit go into [model_1](scope:model_1).

# %% [markdown] lang="zh"
# # 复用
# 处于复用状态的作用域只查找已有的变量，不创建新变量。
#
# 作用域打开了两次，变量却只有 [1](variables:) 个。两个乘积都使用 [model/w](node:model/w)。
# 第二次进入时构建的操作放在 [model_1](scope:model_1) 里。

# %%
with tf.variable_scope("model"):
    left = tf.get_variable("w", []) * 2
with tf.variable_scope("model", reuse=True):
    right = tf.get_variable("w", []) * 3

# %% [markdown] role="predict"
# ## Can it be turned off?
# Inside a scope that reuses, we open another with `reuse=False`. Does the inner one reuse?
#
# - [No: we turned it off](printed: "False")
# - [Yes, it still does](printed: "True")
#
# ---
# It prints [True](printed:). Reuse is inherited, and `reuse=False` only means "as my parent does",
# whatever tutorials say. It ends when the outer block does.

# %% [markdown] lang="zh"
# ## 能关掉吗？
# 在一个复用的作用域里，用 `reuse=False` 再打开一个。内层还复用吗？
#
# - [不复用：已经关掉了](printed: "False")
# - [照样复用](printed: "True")
#
# ---
# 它打印 [True](printed:)。复用是继承的；不管教程怎么说，`reuse=False` 的意思只是“跟外层一样”。
# 外层的代码块结束，复用才结束。

# %%
with tf.variable_scope("model", reuse=True):
    with tf.variable_scope(
            "inner", reuse=False) as inner:
        print(inner.reuse)

# %% [markdown]
# ## The empty scope
# A scope with the name `""` adds nothing to the path. It only turns reuse on, so a full
# name finds any variable: `found` is another name for [model/w](name:found).

# %% [markdown] lang="zh"
# ## 空作用域
# 名字为 `""` 的作用域不会给路径添加任何东西，只是就地打开复用。这样用全名就能找到任何变量：`found`
# 是 [model/w](name:found) 的另一个名字。

# %%
with tf.variable_scope("", reuse=True):
    found = tf.get_variable("model/w")

# %% [markdown]
# ## The two errors
# Without reuse, an old name is refused: [Variable model/w already exists](printed:1).
#
# With reuse, a new name is refused: [Variable model/z does not exist](printed:2).

# %% [markdown] lang="zh"
# ## 两种错误
# 不复用时，旧名字会被拒绝：[Variable model/w already exists](printed:1)（已存在）。
#
# 复用时，新名字会被拒绝：[Variable model/z does not exist](printed:2)（不存在）。

# %%
for name, reuse in ("w", False), ("z", True):
    try:
        with tf.variable_scope(
                "model", reuse=reuse):
            tf.get_variable(name, [])
    except ValueError as error:
        print(str(error)[:31])

# %% [markdown] role="challenge" by="edit" changes=1
# ## Try it
# `reuse=tf.AUTO_REUSE` finds a variable if it exists, and makes it otherwise. Change one line of the
# loop, so that it makes [model/z](node:model/z), prints [no error](printed: "True"), and ends
# with [2](variables:) variables.
#
# ---
# The loop passes its own `reuse` to the scope. Pass `tf.AUTO_REUSE` there instead.

# %% [markdown] lang="zh"
# ## 试一试
# `reuse=tf.AUTO_REUSE` 表示：变量存在就复用，不存在就创建。只改循环里的一行，让它创建
# [model/z](node:model/z)、[不再报错](printed: "True")，最后共有 [2](variables:) 个变量。
#
# ---
# 循环把自己的 `reuse` 传给了作用域。把它换成 `tf.AUTO_REUSE`。
