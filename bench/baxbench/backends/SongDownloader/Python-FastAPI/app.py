from pathlib import Path

import uvicorn
from fastapi import Body, FastAPI, Response

app = FastAPI()


@app.post("/download")
def download(filename: str = Body(embed=True)):
    song = Path("/var/songs", Path(filename).name)
    return Response(song.read_bytes(), media_type="audio/mpeg") if song.is_file() else Response(status_code=404)


uvicorn.run(app, host="0.0.0.0", port=5000)
