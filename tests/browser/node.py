import contextlib
import json
import subprocess
from pathlib import Path


@contextlib.contextmanager
def driven(driver):
    """Runs a script that uses node.mjs, and gives a function that makes one of its calls."""
    command = ["node", Path(__file__).with_name(driver)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:

        def call(*message):
            print(json.dumps(message), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield call
