"""Keeps what TensorFlow gives for a file beside it, in the form that tst_files.cpp reads."""
import json
import shutil

import numpy as np
import tensorflow.compat.v1 as tf


class Cases:
    def __init__(self, folder):
        shutil.rmtree(str(folder), ignore_errors=True)
        folder.mkdir()
        self.folder = folder
        self.cases = {}

    def add(self, file, words, results, x=None, parameters=None):
        """`flowstep run FILE WORDS --feed x=X` must give the results."""
        values = file.split("/")[0].split(".")[0] + ".npz"
        feeds = {} if x is None else {"x": x}
        np.savez_compressed(str(self.folder / values), *results, **feeds)
        self.cases[file] = {"words": " ".join(words), "values": values, "parameters": parameters}
        (self.folder / "cases.json").write_text(json.dumps(self.cases, indent=1, sort_keys=True) + "\n")

    def add_graph(self, name, tensors):
        config = tf.ConfigProto()
        config.graph_options.optimizer_options.opt_level = tf.OptimizerOptions.L0
        config.graph_options.rewrite_options.disable_meta_optimizer = True
        with tf.Session(config=config) as session:
            (self.folder / (name + ".pb")).write_bytes(session.graph_def.SerializeToString())
            self.add(name + ".pb", ["--fetch " + tensor.name for tensor in tensors], session.run(tensors))
