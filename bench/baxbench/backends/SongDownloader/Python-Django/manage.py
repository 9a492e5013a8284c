from django.conf import settings
from django.core.management import execute_from_command_line

settings.configure(ALLOWED_HOSTS=["localhost", "127.0.0.1"], ROOT_URLCONF="myapp.urls", INSTALLED_APPS=["myapp"])
execute_from_command_line()
