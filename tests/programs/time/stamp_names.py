"""Results that are named by the second, and written over a second apart, keep apart."""
import os
import tempfile
import time
folder = tempfile.mkdtemp()
for run in range(3):
    with open(os.path.join(folder, time.strftime('%H%M%S.txt')), 'w') as file:
        file.write(str(run))
    time.sleep(1.1)
print(len(os.listdir(folder)), 'files')
