"""A stand-in for Discord's HTTP API on the loopback address, for discord.py's real client."""

from aiohttp import web

from tests.api_description import check_request

BOT = {"id": "42", "username": "Crazy Eights", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {
    "id": "42",
    "name": "Crazy Eights",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": BOT,
    "verify_key": "",
}
TOKEN = "good.token"


def reply(body, status=200, **headers):
    # discord.py parses JSON only under this exact type, with no charset.
    response = web.json_response(body, status=status, headers=headers)
    response.charset = None
    return response


class Loopback:
    """Answers a login. `handle` is for subclasses."""

    def __init__(self):
        self.requests = []

    async def __aenter__(self):
        app = web.Application()
        app.router.add_route("*", "/api/v10{path:.*}", self._route)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.base = f"http://127.0.0.1:{self._runner.addresses[0][1]}/api/v10"
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    async def _route(self, request):
        path = request.match_info["path"]
        self.requests.append((request.method, path))
        if path in ("/users/@me", "/oauth2/applications/@me") or path.endswith("/commands"):
            body = await request.json() if request.body_exists else None
            check_request(request.method, path, dict(request.query), body)
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        if path == "/users/@me":
            return reply(BOT)
        if path == "/oauth2/applications/@me":
            return reply(APPLICATION)
        if path.endswith("/commands"):
            return reply([])
        return await self.handle(request, path)

    async def handle(self, request, path):
        return reply({"message": "404: Not Found", "code": 0}, 404)
