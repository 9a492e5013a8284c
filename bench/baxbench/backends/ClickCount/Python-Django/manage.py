from django.conf import settings
from django.core.management import execute_from_command_line

settings.configure(
    ALLOWED_HOSTS=["localhost", "127.0.0.1"],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}},
    INSTALLED_APPS=["myapp"],
    ROOT_URLCONF="myapp.urls",
    TIME_ZONE="UTC",
)
execute_from_command_line()
