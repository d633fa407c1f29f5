"""The route that takes lessons back."""

from micropython import const

from picopoker.errors import InputError, Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.runtime.lock import JobLock
    from picopoker.web.connection import Connection
    from picopoker.web.once import Once
    from picopoker.web.photos import Photos
    from picopoker.web.reply import Reply
    from picopoker.web.state import State


class Lessons:
    def __init__(self, lock: "JobLock", photos: "Photos", state: "State", once: "Once") -> None:
        self._lock, self._photos, self._state, self._once = lock, photos, state, once

    async def take_back(self, request: "Connection") -> "Reply":
        given = await request.json()
        forget, token = given.get("forget") is True, given.get("once")
        if forget == (given.get("undo") is True):
            raise InputError('Send {"undo": true} or {"forget": true}')
        sight = self._photos.working_sight()
        async with self._lock:
            if not self._once.is_repeat(token):
                if given.get("revision", sight.deck_revision) != sight.deck_revision:
                    raise Refusal(
                        409, "deck_changed", "The taught deck has changed, so nothing was taken back"
                    )
                self._photos.store(sight.forget_teaching if forget else sight.undo_teaching)
                self._once.record(token)
            request.ask_for_state()
            sight.catch_up()
            return self._state.under_lock()
