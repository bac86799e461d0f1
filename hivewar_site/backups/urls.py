app_name = "backups"
urlpatterns = []
