"""Finds a request's route, turns other sites away, and answers every failure with its cause."""

from micropython import const

from picopoker.errors import InputError, Refusal
from picopoker.runtime import scenes
from picopoker.web import elsewhere
from picopoker.web.reply import refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from picopoker.runtime.lock import JobLock
    from picopoker.web.connection import Connection
    from picopoker.web.reply import Reply

    Route = Callable[[Connection], Awaitable[Reply]]


class Router:
    """`routes` holds each path's routes by method. A path that ends in "/" stands for those with a number."""

    def __init__(
        self,
        routes: "dict[str, dict[str, Route]]",
        address: "Callable[[], str]",
        after: "Callable[[], None]",
        lock: "JobLock",
    ) -> None:
        self._lock = lock
        self.routes, self._address, self._after = routes, address, after

    async def _dispatch(self, request: "Connection") -> "Reply":
        path = request.path
        methods = self.routes.get(path)
        if not methods and path.rstrip("-0123456789") != "/":
            methods = self.routes.get(path.rstrip("-0123456789"))
        if not methods or elsewhere.is_foreign(request):
            return elsewhere.answer(request, self._address())
        route = methods.get("GET" if request.method == "HEAD" else request.method)
        if not route:
            raise Refusal(405, "wrong_method", "That route does not take this method")
        origin = request.headers.get(b"origin:")
        scheme = b"https://" if request.is_secure else b"http://"
        if origin is not None and origin != scheme + request.headers.get(b"host:", b"?"):
            raise Refusal(403, "foreign", "Only the board's own page may ask this")
        return await route(request)

    async def answer(self, request: "Connection") -> "Reply":
        try:
            try:
                return await self._dispatch(request)
            except MemoryError:
                if not request.is_repeatable():  # moves and photos have had their second try
                    scenes.free_all()
                    raise
            async with self._lock:  # a photo or a move that is under way gives its heap back when it ends
                scenes.free_all()
            return await self._dispatch(request)
        except InputError as error:
            return refusal(error)
        except MemoryError:
            scenes.give_way()
            line = "The board ran out of memory. Nothing is lost: try again, or switch it off and on"
            return refusal(Refusal(503, "out_of_memory", line))
        except Exception as error:
            print("picopoker: a request failed:", repr(error))
            return refusal(Refusal(500, "failed", f"The board failed with {type(error).__name__}. Try again"))
        finally:
            self._after()
