"""A script that runs a command among some files, for no longer than its caller lives.

The first line of its input is JSON: the command, and the text of each file. When the input closes,
as it does however the caller ends, the command is killed and the files are removed.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path


def main() -> int:
    command, files = json.loads(sys.stdin.buffer.readline())
    with tempfile.TemporaryDirectory(prefix="reasoner-") as folder:
        for name, text in files.items():
            Path(folder, name).write_bytes(text.encode())
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL)

        def watch() -> None:
            os.read(sys.stdin.fileno(), 1)
            process.kill()

        threading.Thread(target=watch, daemon=True).start()
        return process.wait()


if __name__ == "__main__":
    sys.exit(main())
