import json
from pathlib import Path

from django.http import HttpResponse
from django.urls import path


def download(request):
    filename = json.loads(request.body)["filename"]
    song = Path("/var/songs", Path(filename).name)
    return HttpResponse(song.read_bytes(), content_type="audio/mpeg") if song.is_file() else HttpResponse(status=404)


urlpatterns = [path("download", download)]
