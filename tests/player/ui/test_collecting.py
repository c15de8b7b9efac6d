import gc
import threading
import time

from PySide6.QtCore import QObject

from player.ui.background import TaskRunner


def test_garbage_is_collected_on_the_windows_thread_while_a_task_runs(qtbot):
    owner, collectors = QObject(), set()

    def note(phase, _):
        collectors.add(threading.current_thread())

    def allocate(task):
        while not collectors:
            kept = [[] for _ in range(5000)]
            time.sleep(0.001)
        return len(kept)

    runner = TaskRunner(owner)
    gc.collect()
    gc.callbacks.append(note)
    try:
        runner.start(allocate, lambda _: None)
        qtbot.waitUntil(lambda: not runner.busy and gc.isenabled())
    finally:
        gc.callbacks.remove(note)
    assert collectors == {threading.main_thread()}
