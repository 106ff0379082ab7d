import tensorflow as tf

# %% [markdown] seed=0
# # Variable and get_variable
# There are two ways to make a variable, and two kinds of scope. They name things differently.
#
# `tf.Variable` always makes a new one. The name [w](name:first) is taken, so the second is called
# [w_1](name:second).

# %% [markdown] lang="zh"
# # Variable 与 get_variable
# 创建变量有两种方式，作用域也有两种，它们的命名规则各不相同。
#
# `tf.Variable` 总是创建新变量。名字 [w](name:first) 已被占用，所以第二个叫 [w_1](name:second)。

# %%
first = tf.Variable(1.0, name="w")
second = tf.Variable(2.0, name="w")

# %% [markdown]
# ## A name is a key
# `get_variable` treats the name as a key. It makes [b](name:bias) once, and answers a second
# request with a [ValueError](printed:). There are still [3](variables:) variables.

# %% [markdown] lang="zh"
# ## 名字就是键
# `get_variable` 把名字当作键。它只创建一次 [b](name:bias)，第二次请求会得到
# [ValueError](printed:)。变量仍然是 [3](variables:) 个。

# %%
bias = tf.get_variable("b", [])
try:
    tf.get_variable("b", [])
except ValueError:
    print("ValueError")

# %% [markdown]
# ## Nested scopes
# Variable scopes nest like folders, and their names are joined by slashes:
# [net/layer/k](name:kernel). The graph draws [net](scope:net) as a box around
# [layer](scope:net/layer).

# %% [markdown] lang="zh"
# ## 嵌套的作用域
# 变量作用域像文件夹一样嵌套，名字用斜杠连接：[net/layer/k](name:kernel)。在图中，[net](scope:net)
# 画成包住 [layer](scope:net/layer) 的方框。

# %%
with tf.variable_scope("net"):
    with tf.variable_scope("layer"):
        kernel = tf.get_variable("k", [])

# %% [markdown] role="predict"
# ## In a name scope
# Inside `tf.name_scope("part")`, what will `get_variable("v")` be called?
#
# - [part/v](name:got)
# - [v](name:got)
#
# ---
# It is plain [v](name:got): `get_variable` ignores name scopes. `tf.Variable` obeys them, and gives
# [part/u](name:made). So does every other op: [part/add](name:both).

# %% [markdown] lang="zh"
# ## 在名称作用域里
# 在 `tf.name_scope("part")` 里，`get_variable("v")` 得到的变量叫什么？
#
# - [part/v](name:got)
# - [v](name:got)
#
# ---
# 就叫 [v](name:got)：`get_variable` 不理会名称作用域。`tf.Variable` 则遵守它，得到
# [part/u](name:made)。其他操作也一样：[part/add](name:both)。

# %%
with tf.name_scope("part"):
    got = tf.get_variable("v", [])
    made = tf.Variable(0.0, name="u")
    both = got + made

# %% [markdown] role="challenge" by="edit" changes=1
# ## Try it
# Change one word, so that `got` is called [part/v](name:got). Then restart, and press F5.
#
# ---
# `get_variable` obeys only one of the two kinds of scope.

# %% [markdown] lang="zh"
# ## 试一试
# 只改一个词，让 `got` 的名字变成 [part/v](name:got)。然后重新开始，按 F5。
#
# ---
# 两种作用域里，`get_variable` 只认其中一种。
