from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "battles.campaigns"

    def ready(self) -> None:
        from battles.campaigns.results.news import on_report_changed
        from battles.services.results import report_changed

        report_changed.connect(on_report_changed)
