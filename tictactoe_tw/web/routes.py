"""Every route of the web port."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from uuid import UUID

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from tictactoe_tw.dialects.dialect import Dialect
from tictactoe_tw.dialects.game_formats import SGF, as_document, as_psq, as_sgf
from tictactoe_tw.dialects.omok import OmokDialect
from tictactoe_tw.dialects.text.dialect import TextDialect
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.net.connection import ConnectionContext
from tictactoe_tw.net.websocket import GameSocket, handshake, handshake_fault
from tictactoe_tw.protocol.names import valid_room
from tictactoe_tw.protocol.records import FinishedGame, Login
from tictactoe_tw.rules.rule_sets import rule_set
from tictactoe_tw.server import Server
from tictactoe_tw.storage.store import Store
from tictactoe_tw.web import invitations, pages
from tictactoe_tw.web.channel import Request
from tictactoe_tw.web.files import ALWAYS, File, detour, static_files
from tictactoe_tw.web.languages import language_for
from tictactoe_tw.web.metrics import Metrics
from tictactoe_tw.web.proxies import Proxies
from tictactoe_tw.web.requests import Response, argument, as_json, header, unless_cached
from tictactoe_tw.web.reviews import ReviewRoutes
from tictactoe_tw.web.tournaments import TournamentRoutes
from tictactoe_tw.web.users import APP_RULES, Users, describe

log = Logger()

_STATUSES = {"not-found": 404, "slow-down": 429, "unavailable": 503, "closed": 403, "banned": 403}
_OPEN_TO_THE_BANNED = (b"/healthz", b"/metrics", b"/play")
"""The paths that a banned address may still ask for. On ``/play``, the text protocol tells of the ban itself."""
_MOVED_FROM_STATIC = {"index.html": "../", "projector.html": "../projector"}

Handler = Callable[[Request], Awaitable[Response | None]]
"""A handler that returns None has taken the connection over."""


@dataclass(frozen=True)
class Access:
    origins: list[str]
    proxies: Proxies
    open_accounts: bool
    open_metrics: bool
    listening_on: Callable[[], list[str]]
    """Gives the addresses of the web port."""
    is_in_cluster: bool


class Routes(Resource):
    isLeaf = True

    def __init__(
        self, shared: ConnectionContext, server: Server, records: Store, metrics: Metrics, access: Access
    ) -> None:
        super().__init__()
        tables, accounts = server.tables, server.accounts
        self._shared = shared
        self._tables = tables
        self._sanctions = accounts.sanctions
        self._metrics = metrics
        self._access = access
        self._records = records
        self._users = Users(accounts, records, access.proxies, access.open_accounts)
        self._tournaments = TournamentRoutes(server.tournaments.read, records)
        self._reviews = ReviewRoutes(self._finished_game, server.reviews, access.proxies)
        self._files = static_files().by_path
        self._page = pages.page(tables.settings, accounts.is_open)
        self._projector = pages.projector()
        self._manifest = pages.manifest()

    def _handlers(self, path: list[str]) -> dict[str, Handler]:
        users = self._users
        match path:
            case [""]:
                return {"GET": partial(_in_own_language, versions=self._page)}
            case ["projector"]:
                return {"GET": partial(_in_own_language, versions=self._projector)}
            case ["static", *names]:
                return {"GET": partial(self._static, path="/".join(names))}
            case ["page", "manifest", tag] if tag in self._manifest:
                return {"GET": partial(_file, file=self._manifest[tag])}
            case ["play"]:
                return {"GET": self._text_socket}
            case ["websockets"]:
                return {"GET": self._omok_socket}
            case ["leaderboard"]:
                return {"GET": partial(self._leaderboard, school=None)}
            case ["leaderboard", "school", school]:
                return {"GET": partial(self._leaderboard, school=school)}
            case ["user", "signup", "email", email, "nickname", nickname, "school", school]:
                return {"POST": partial(users.sign_up, email=email, nickname=nickname, school=school)}
            case ["user", "login", "email", email]:
                return {"GET": partial(users.log_in, email=email)}
            case ["user", "email", email]:
                return {"GET": partial(users.show, email=email), "DELETE": partial(users.delete, email=email)}
            case ["user", "delete", "email", email]:
                return {"DELETE": partial(users.delete, email=email)}
            case ["games", name]:
                return {"GET": partial(self._game, name=name)}
            case ["games", id, "review"]:
                return {"GET": partial(self._reviews.notes, id=id)}
            case ["page", "review", id]:
                return {"GET": partial(self._reviews.explained, id=id)}
            case ["page", "review", id, "attempt"]:
                return {"GET": partial(self._reviews.attempt, id=id)}
            case ["tournaments", name]:
                return {"GET": partial(self._tournaments.document, name=name)}
            case ["tournaments", name, "standings.csv"]:
                return {"GET": partial(self._tournaments.crosstable, name=name)}
            case ["tournaments", name, "games.sgf"]:
                return {"GET": partial(self._tournaments.games, name=name)}
            case ["page", "boards"]:
                return {"GET": self._tournaments.boards}
            case ["page", "room", room]:
                return {"GET": partial(self._room, room=room)}
            case ["page", "keys", "cancel"]:
                return {"POST": users.cancel_keys}
            case ["page", "qr"]:
                return {"GET": self._qr_code}
            case ["page", "address"]:
                return {"GET": self._lan_address}
            case ["healthz"]:
                return {"GET": self._health}
            case ["metrics"]:
                return {"GET": self._report_metrics}
        raise Response("There is nothing at this path.", 404)

    def render(self, request: Request) -> int:
        Deferred.fromCoroutine(self._answer(request))
        return NOT_DONE_YET

    async def _answer(self, request: Request) -> None:
        try:
            response = await self._route(request)
        except Response as early:
            response = early
        except Refused as refusal:
            response = _refusal(refusal)
        except Exception:
            log.failure("A web request failed")
            response = Response("The server failed at that. Its log has the cause.", 500)
        if response and request.channel:
            _send(request, response)

    async def _route(self, request: Request) -> Response | None:
        method = "GET" if request.method == b"HEAD" else request.method.decode("latin-1")
        if request.path not in _OPEN_TO_THE_BANNED and self._sanctions.bans_address(
            self._access.proxies.client(request)
        ):
            raise Response("The operator has banned your address from this server.", 403)
        if method != "GET":
            self._require_own_origin(request)
        try:
            handlers = self._handlers([segment.decode() for segment in request.postpath or []])
        except UnicodeDecodeError:
            raise Response("The path is not UTF-8.", 400) from None
        if method not in handlers:
            raise Response(f"Use {' or '.join(handlers)} here.", 405, headers={"Allow": ", ".join(handlers)})
        return await handlers[method](request)

    def _require_own_origin(self, request: Request) -> None:
        proxies = self._access.proxies
        if not proxies.is_from_own_origin(request, self._access.origins):
            sent = f"{header(request, 'origin')} to {header(request, 'host')}"
            self._shared.logbook.note("Refused origin (see --origin)", proxies.client(request), sent)
            raise Response("Pages from that origin may not do this. The operator can allow it with --origin.", 403)

    async def _static(self, request: Request, path: str) -> Response:
        if path in self._files:
            return await _file(request, self._files[path])
        if path in _MOVED_FROM_STATIC:
            return Response("This page has moved.", 301, headers={"Location": _MOVED_FROM_STATIC[path]})
        if self._access.is_in_cluster and (redirect := detour(path, argument(request, "detour"))):
            return redirect
        return Response("There is no such file.", 404)

    async def _text_socket(self, request: Request) -> None:
        self._require_websocket(request)
        self._upgrade(request, TextDialect(self._shared.renderers, is_telnet=False), None)

    async def _omok_socket(self, request: Request) -> None:
        self._require_websocket(request)
        player = await self._users.omok_player(request)
        self._upgrade(request, OmokDialect(), player)

    def _require_websocket(self, request: Request) -> None:
        if fault := handshake_fault(request):
            raise Response(fault, 400)
        self._require_own_origin(request)
        if header(request, "upgrade").lower() != "websocket":
            raise Response("This path takes a WebSocket.", 426, headers={"Upgrade": "websocket"})

    def _upgrade(self, request: Request, dialect: Dialect, login: Login | None) -> None:
        answer = handshake(request)
        if answer.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            raise Response(bytes(answer.body), 400, headers={"Sec-WebSocket-Version": "13"})
        if request.channel:
            socket = GameSocket(self._shared, dialect, self._access.proxies.client(request), login)
            socket.take_over(request.channel.hand_over(), answer)

    async def _leaderboard(self, request: Request, school: str | None) -> Response:
        try:
            rules = rule_set(argument(request, "rules") or APP_RULES).name
        except ValueError as error:
            raise Response(str(error), 422) from None
        # The Omok app shows a row's position as its rank, so accounts with no rated game cannot simply come last.
        leaders = sorted(await self._records.leaders_and_newcomers(rules, school), key=lambda leader: -leader.rating)
        return as_json([describe(leader) for leader in leaders]) if leaders or school is None else Response("NO", 404)

    async def _game(self, request: Request, name: str) -> Response:
        id, _, form = name.partition(".")
        game = await self._finished_game(id if form in ("", "sgf", "psq") else "")
        if form == "sgf":
            return Response(as_sgf(game), content_type=SGF)
        if form == "psq":
            round = as_psq(game, argument(request, "round") or "1")
            return Response(round) if round else Response("The game has no such round.", 404)
        return as_json(as_document(game))

    async def _finished_game(self, id: str) -> FinishedGame:
        with suppress(ValueError):
            if game := await self._records.finished_game(str(UUID(id))):
                return game
        raise Response("No finished game has this id.", 404)

    async def _room(self, request: Request, room: str) -> Response:
        return as_json({"game": await self._records.last_game_in(valid_room(room))})

    async def _qr_code(self, request: Request) -> Response:
        link = argument(request, "link") or ""
        if not 0 < len(link.encode()) <= invitations.MAX_LINK:
            return Response(f"Give a link of up to {invitations.MAX_LINK} bytes.", 422)
        return Response(invitations.qr_code(link), content_type="image/svg+xml")

    async def _lan_address(self, request: Request) -> Response:
        """Tells only a client on this machine the address for the local network.

        Any other client already has an address that works, and need not learn of this machine's networks.
        """
        is_local = self._access.proxies.is_from_this_machine(request)
        return as_json({"address": invitations.lan_address(self._access.listening_on()) if is_local else None})

    async def _health(self, request: Request) -> Response:
        return Response("OK") if self._tables.takes_games else Response("This server takes no games now.", 503)

    async def _report_metrics(self, request: Request) -> Response:
        if not (self._access.open_metrics or self._access.proxies.is_from_this_machine(request)):
            return Response("Metrics are for this machine, unless the server runs with --open-metrics.", 403)
        return Response(generate_latest(self._metrics.registry), content_type=CONTENT_TYPE_LATEST)


async def _file(request: Request, file: File) -> Response:
    return unless_cached(request, file.encoded_for(header(request, "accept-encoding")))


async def _in_own_language(request: Request, versions: dict[str, File]) -> Response:
    return await _file(request, versions[language_for(request).tag])


def _refusal(refusal: Refused) -> Response:
    if refusal.code == "taken":
        return Response("1", 400)
    return Response(refusal.advice, _STATUSES.get(refusal.code, 422))


def _send(request: Request, response: Response) -> None:
    body = response.body.encode() if isinstance(response.body, str) else response.body
    if not request.channel.has_room_for(request, len(body)):
        response = Response(body := b"Too many large downloads are under way. Try again later.", 503)
    request.setResponseCode(response.status)
    headers = {**ALWAYS, "Content-Type": response.content_type, **response.headers}
    if response.status != HTTPStatus.NOT_MODIFIED:  # A cache would take it for the length of the file that it has.
        headers["Content-Length"] = str(len(body))
    for name, value in headers.items():
        request.setHeader(name, value)
    request.write(body)
    request.finish()
