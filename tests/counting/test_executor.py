"""Threads, processes and Dask give what one thread gives, and stop when told."""

import io
import logging
import multiprocessing
import os
import signal
import subprocess
import sys
from itertools import count, islice

import psutil
import pytest

from gstl_cli.corpus.counting import count as count_documents
from gstl_cli.corpus.document import Document
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.runtime import cluster, progress
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.executor import Work, open_executor


def test_a_small_job_starts_no_workers():
    with open_executor(2) as executor:
        assert set(executor.map(lambda _: os.getpid(), range(5))) == {os.getpid()}


def test_a_long_job_moves_to_workers_in_order(monkeypatch, caplog):
    monkeypatch.setattr("gstl_cli.runtime.executor._PATIENCE_SECONDS", 0)
    tasks = [
        "__import__('os').getpid()",
        "__import__('os').environ['OPENBLAS_NUM_THREADS']",
        "__import__('logging').getLogger('gstl_cli.part').warning('100% odd')",
        "1 / 0",
    ]
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    with open_executor(2) as executor:
        results = executor.map(eval, tasks)
        assert next(results) != os.getpid()
        assert list(islice(results, 2)) == ["1", None]
        with pytest.raises(ZeroDivisionError):
            next(results)
    assert caplog.messages == ["100% odd"]
    assert os.environ["OPENBLAS_NUM_THREADS"] == "8"
    assert not multiprocessing.active_children()


def test_items_are_read_only_a_little_ahead():
    items = count()
    with open_executor(2) as executor:
        assert list(islice(executor.map(str, items, Work.ARRAYS), 3)) == ["0", "1", "2"]
    assert next(items) < 10


def test_a_killed_worker_is_one_clear_line(monkeypatch):
    monkeypatch.setattr("gstl_cli.runtime.executor._PATIENCE_SECONDS", 0)
    with pytest.raises(InputError, match="fewer --jobs"), open_executor(2) as executor:
        list(executor.map(os._exit, [1, 1]))


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_workers_end_with_their_parent(ending):
    script = """if True:
        import signal
        from gstl_cli.runtime import executor as module
        module._PATIENCE_SECONDS = 0
        signal.signal(signal.SIGINT, signal.default_int_handler)
        task = "import os, time; os.write(1, b'%d ' % os.getpid() + b'\\\\n'); time.sleep(600)"
        with module.open_executor(2) as executor:
            list(executor.map(exec, [task] * 9))
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        workers = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        try:
            parent.send_signal(getattr(signal, ending))
            # The pipe ends only when every process that holds it has.
            parent.communicate(timeout=60)
        finally:
            for worker in filter(psutil.Process.is_running, workers):
                worker.kill()
    assert parent.returncode == -getattr(signal, ending)


@pytest.mark.parametrize("pretokenized", [False, True])
def test_jobs_change_nothing(counted, prose, shrink, stored, pretokenized):
    texts = [prose(seed) for seed in range(5)]
    alone = stored(counted(*texts, min_count=3, pretokenized=pretokenized))
    shrink()
    with open_executor(2) as executor:
        shared = counted(*texts, min_count=3, pretokenized=pretokenized, executor=executor)
    assert stored(shared) == alone


def test_dask_survives_a_killed_worker(counted, prose, shrink, stored, tmp_path):
    from distributed import LocalCluster

    texts = [prose(seed, 30) for seed in range(10)]
    alone = stored(counted(*texts))
    shrink()
    with LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address="127.0.0.1:0",
        local_directory=tmp_path,
        silence_logs=logging.CRITICAL,
    ) as local:
        victim = psutil.Process(local.workers[0].pid)

        def documents():
            for number, text in enumerate(texts):
                if number == 6:
                    victim.kill()
                yield Document("text", text)

        with open_executor(scheduler=local.scheduler_address) as executor:
            settings = CountSettings(min_count=1)
            corpus = count_documents(documents(), settings, source="text", executor=executor)
        assert local.scheduler.n_tasks >= 2 * len(texts)
    assert not victim.is_running()
    assert stored(corpus) == alone


def test_a_bad_scheduler_address():
    with pytest.raises(InputError, match="no Dask scheduler"), cluster.connect("nonsense://x"):
        pass


def test_missing_dask(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"gstl\[dask\]"), cluster.connect("nonsense://x"):
        pass


@pytest.mark.parametrize("terminal", [False, True])
def test_the_bar_shows_only_on_a_terminal(monkeypatch, caplog, terminal):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    caplog.set_level(logging.INFO, "gstl_cli")
    assert list(progress.track("abc", "Scanning", 3, "files")) == list("abc")
    assert ("3 of 3 files" in screen.getvalue()) == terminal
