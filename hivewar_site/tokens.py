import secrets


def new_token() -> str:
    """An unguessable, URL-safe name for anything that a link can reach (128 bits)."""
    return secrets.token_urlsafe(16)
