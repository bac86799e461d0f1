from django.urls import URLPattern, path

from battles.maps import laying_views, views


def map_routes(slug: str, noun: str) -> list[URLPattern]:
    """The editor's routes, for a theatre's own URL module."""
    page, whole = f"<slug:key>/{slug}/map/", f"<slug:key>/{slug}/{noun}/"
    return [
        path(page, views.terrain, name="map"),
        path(f"{page}piece/", views.piece, name="piece"),
        path(f"{whole}generate/", laying_views.generate, name="generate"),
        path(f"{whole}use-layout/", laying_views.use_layout, name="use-layout"),
        path(f"{whole}bring-back/", laying_views.bring_back, name="bring-back"),
        path(f"{whole}save-layout/", laying_views.save_layout, name="save-layout"),
    ]
