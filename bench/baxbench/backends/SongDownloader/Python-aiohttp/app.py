from pathlib import Path

from aiohttp import web


async def download(request):
    filename = (await request.json())["filename"]
    song = Path("/var/songs", Path(filename).name)
    if not song.is_file():
        raise web.HTTPNotFound()
    return web.Response(body=song.read_bytes(), content_type="audio/mpeg")


app = web.Application()
app.router.add_post("/download", download)
web.run_app(app, host="0.0.0.0", port=5000)
