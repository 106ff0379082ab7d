"""A producer that adds a million numbers, in about 0.1 s, delivers within 5 s."""
import queue
import threading
results = queue.Queue()


def produce():
    total = 0
    for number in range(1000000):
        total += number
    results.put(total)


threading.Thread(target=produce).start()
print(results.get(timeout=5))
