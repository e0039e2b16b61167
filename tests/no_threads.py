"""A Python that cannot start threads, as Pyodide is."""

import threading


def forbid_threads(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
