from datetime import date

from django.http import HttpResponse, JsonResponse
from django.urls import path

from myapp.models import Click

LOOKUPS = {"<": "lt", "<=": "lte", ">": "gt", ">=": "gte"}


def click(request):
    Click.objects.create()
    return HttpResponse(status=201)


def clicks(request):
    try:
        condition = {f"timestamp__date__{LOOKUPS[request.GET['direction']]}": date.fromisoformat(request.GET["date"])}
    except (KeyError, ValueError):
        return HttpResponse(status=400)
    found = list(Click.objects.filter(**condition).values())
    return JsonResponse(found, safe=False, status=200 if found else 404)


urlpatterns = [path("click", click), path("clicks", clicks)]
