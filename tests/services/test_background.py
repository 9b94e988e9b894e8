import asyncio
import gc
import weakref

from services.background import Background


async def test_work_that_fails_is_logged_by_name_and_its_task_is_let_go(caplog):
    tasks = weakref.WeakSet()

    async def fail():
        tasks.add(asyncio.current_task())
        raise RuntimeError

    background = Background()
    background.spawn(fail(), "Dealing")
    await asyncio.sleep(0)
    assert "Dealing failed" in caplog.text
    caplog.clear()
    await asyncio.sleep(0)  # for its done callback
    gc.collect()
    assert not tasks


async def test_uninterrupted_work_ends_although_its_caller_is_cancelled():
    background, go_on, done = Background(), asyncio.Event(), []

    async def work():
        await go_on.wait()
        done.append(True)

    caller = asyncio.create_task(background.uninterrupted(work()))
    await asyncio.sleep(0)
    caller.cancel()
    await asyncio.wait([caller])
    go_on.set()
    await background.close(60)
    assert done
