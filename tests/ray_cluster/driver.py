"""Runs many `qcade` commands over one connection to a cluster, to spare each the start of its workers.

Each line of its input is a folder and a command's words, in JSON. It answers with the exit code, the output,
and the number of tasks that went to the cluster.
"""

import contextlib
import io
import json
import os
import sys
from unittest import mock

from qcade.agents.cluster.connection import cluster_at
from qcade.server.cli.main import main

answers = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)

with cluster_at(sys.argv[1]), mock.patch("ray.init"), mock.patch("ray.shutdown"):
    from qcade.agents.cluster import executor

    for line in sys.stdin:
        folder, words, edition = json.loads(line)
        out, err, submit = io.StringIO(), io.StringIO(), executor.RayExecutor.submit
        with (
            contextlib.chdir(folder),
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
            mock.patch.object(executor.RayExecutor, "submit", autospec=True, side_effect=submit) as tasks,
            mock.patch.object(executor, "edition", return_value=executor.edition() | edition),
        ):
            try:
                main(words)
            except SystemExit as ending:
                code = ending.code
        print(json.dumps([code, out.getvalue(), err.getvalue(), tasks.call_count]), file=answers, flush=True)
