"""Least squares by the inverse, by Cholesky and by a solver."""
import numpy as np
import tensorflow as tf

rng = np.random.RandomState(1)
x = np.linspace(0, 10, 30)
A = tf.constant(np.column_stack((x, np.ones(30))))
b = tf.constant((3 * x + 1 + rng.normal(0, 1, 30)).reshape(-1, 1))

gram = tf.matmul(tf.transpose(A), A)
moment = tf.matmul(A, b, transpose_a=True)
lower = tf.cholesky(gram)
solutions = [tf.matmul(tf.matrix_inverse(gram), moment),
             tf.matrix_solve(tf.transpose(lower), tf.matrix_solve(lower, moment)),
             tf.cholesky_solve(lower, moment), tf.matrix_solve_ls(A, b)]
with tf.Session() as sess:
    for solution in sess.run(solutions):
        print(solution.ravel())
    print(tf.matrix_determinant(gram).eval(), tf.self_adjoint_eig(gram)[0].eval())
