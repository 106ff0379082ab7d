"""A child process waits for its threads before it ends."""
import multiprocessing
import os
import threading
import time


def finish():
    time.sleep(0.1)
    open("done", "w").close()


child = multiprocessing.Process(target=lambda: threading.Thread(target=finish).start())
child.start()
child.join()
print(os.path.exists("done"))
