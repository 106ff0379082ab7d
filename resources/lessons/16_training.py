import numpy as np
import tensorflow as tf

# %% [markdown] seed=0
# # Training
# Training is more graph: ops that go forward, ops that go backward, and an update.
#
# The model is `w * 2`, and should give 6. `minimize` has built the scope
# [gradients](scope:gradients), and the op [train](node:train).

# %% [markdown] lang="zh"
# # 训练
# 训练不过是更多的图：前向的操作、反向的操作，再加一次更新。
#
# 模型是 `w * 2`，目标值是 6。`minimize` 构建了作用域 [gradients](scope:gradients) 和操作
# [train](node:train)。

# %%
w = tf.Variable(1.0, name="w")
error = w * 2 - 6
loss = tf.square(error)
descent = tf.train.GradientDescentOptimizer
train = descent(0.0625).minimize(loss)
sess = tf.Session()
sess.run(w.initializer)

# %% [markdown] until="op Square"
# ## Forward
# With [w](node:w) at [1.0](value:w), the [error](node:error) is [-4.0](value:error), and the
# [loss](node:loss) [16.0](value:loss).

# %% [markdown] lang="zh"
# ## 前向
# [w](node:w) 为 [1.0](value:w) 时，[error](node:error) 是 [-4.0](value:error)，[loss](node:loss) 是
# [16.0](value:loss)。

# %% [markdown] until="op gradients/mul_grad/tuple/control_dependency"
# ## Backward
# The gradient flows back along the edges, from the loss to [w](node:w). It is the slope of the loss,
# and for `w` it is
# [-16.0](value:gradients/mul_grad/tuple/control_dependency).

# %% [markdown] lang="zh"
# ## 反向
# 梯度沿着边往回传，从损失一直传到 [w](node:w)。梯度就是损失的斜率，对 `w` 而言它是
# [-16.0](value:gradients/mul_grad/tuple/control_dependency)。

# %% [markdown]
# ## Update
# The optimizer takes a sixteenth of the slope off [w](node:w), which is now [2.0](value:w).

# %% [markdown] lang="zh"
# ## 更新
# 优化器从 [w](node:w) 中减去斜率的十六分之一，它现在是 [2.0](value:w)。

# %%
sess.run([loss, train])

# %% [markdown] role="predict"
# ## Is the loss needed?
# Now we fetch `train` alone. Is the loss computed?
#
# - [Yes: it is what we minimize](ran:loss)
# - [No](skipped:loss)
#
# ---
# [loss](skipped:loss) did not run. Its slope is twice the [error](ran:error), so the square is not needed.
# [w](node:w) has still moved on, to [2.5](value:w).

# %% [markdown] lang="zh"
# ## 需要损失值吗？
# 这次只取 `train`。损失会被计算吗？
#
# - [会：我们最小化的就是它](ran:loss)
# - [不会](skipped:loss)
#
# ---
# [loss](skipped:loss) 没有运行。它的斜率是 [error](ran:error) 的两倍，用不着求平方。[w](node:w)
# 照样更新到了 [2.5](value:w)。

# %%
sess.run(train)

# %% [markdown]
# ## A small convolutional net
# A new graph learns to tell a diagonal from its mirror image. Two filters of 3×3 turn pictures of
# 4×4 into maps of the shape [[2, 2, 2, 2]](shape:maps). There are [4](variables:) variables, and
# the same three phases. After 20 steps, the classes are right: [[0 1]](printed:).

# %% [markdown] lang="zh"
# ## 一个小型卷积网络
# 一张新图学习区分对角线和它的镜像。两个 3×3 的卷积核把 4×4 的图片变成形状为
# [[2, 2, 2, 2]](shape:maps) 的特征图。共有 [4](variables:) 个变量，阶段还是那三个。训练 20 步之后，
# 分类正确：[[0 1]](printed:)。

# %%
tf.reset_default_graph()
tf.set_random_seed(1)
line = np.eye(4, dtype="float32")
pair = np.stack([line, line[::-1]])
images = tf.reshape(pair, [2, 4, 4, 1])
maps = tf.layers.conv2d(
    images, 2, 3, activation=tf.tanh)
logits = tf.layers.dense(
    tf.reshape(maps, [2, 8]), 2)
loss = tf.losses.softmax_cross_entropy(
    [[1, 0], [0, 1]], logits)
train = descent(0.5).minimize(loss)
sess = tf.Session()
sess.run(tf.global_variables_initializer())
for _ in range(20):
    sess.run(train)
print(sess.run(logits).argmax(1))

# %% [markdown] role="predict"
# ## An RNN cell
# A cell has a kernel and a bias. We call it for three time steps. How many variables are there?
#
# - [2](variables:)
# - [6](variables:)
#
# ---
# There are [2](variables:). Each call builds new ops, but all share the
# [kernel](node:basic_rnn_cell/kernel), of the shape [[5, 4]](shape:basic_rnn_cell/kernel): one
# input and four numbers of state go in, and four come out.

# %% [markdown] lang="zh"
# ## RNN 单元
# 一个单元有一个权重矩阵和一个偏置。把它调用三个时间步，一共有几个变量？
#
# - [2](variables:)
# - [6](variables:)
#
# ---
# 只有 [2](variables:) 个。每次调用都构建新的操作，但它们共用同一个
# [kernel](node:basic_rnn_cell/kernel)，形状为 [[5, 4]](shape:basic_rnn_cell/kernel)：
# 输入一个数和四个状态值，输出四个数。

# %%
tf.reset_default_graph()
cell = tf.nn.rnn_cell.BasicRNNCell(4)
state = tf.zeros([1, 4])
for value in 1.0, 2.0, 3.0:
    now = tf.constant([[value]])
    output, state = cell(now, state)

# %% [markdown] role="try"
# ## Try it
# Raise the first learning rate from 0.0625 to 0.25, and then to 0.5. Step through the first pages
# again: where does `w` go?

# %% [markdown] lang="zh"
# ## 试一试
# 把第一个学习率从 0.0625 调到 0.25，再调到 0.5。重新走一遍前几页：`w` 会跑到哪里去？
