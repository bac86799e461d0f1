"""A printable document, before it becomes a PDF."""

from dataclasses import dataclass
from typing import Literal

Paper = Literal["a4", "letter"]


@dataclass(frozen=True)
class Sheet:
    title: str
    """Names the PDF and its file, and stands on every page. Plain text."""
    body: str
    """The HTML inside <body>: one or more `<section class="part">`, each starting a page."""
    stylesheets: tuple[str, ...] = ()
    """Static paths, applied after the common `site/print.css`."""
    paper: Paper = "a4"
    poster: bool = False
    """Twice the paper's size: A3 for A4, and Tabloid for Letter."""
