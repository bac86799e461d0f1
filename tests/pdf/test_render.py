import http.server
import io
import platform
import threading

import pypdf
import pypdfium2
import pytest
from django.utils.html import format_html

from hivewar_site.pdf.libraries import fix_for_this_system
from hivewar_site.pdf.render import render_sheet
from hivewar_site.pdf.sheet import Sheet
from tests import pdf_tools


def part(heading, body="", private=None):
    mark = format_html(' private" data-private="{}', private) if private else ""
    return f'<section class="part{mark}"><h1>{heading}</h1>{body}</section>'


def test_each_part_starts_a_page_and_only_private_pages_are_marked():
    long = "<p>Line</p>" * 80
    other = "Private: Łucja & \"B\" <'x'>"
    body = part("Briefing") + part("Mine", long, "Private: side A") + part("Theirs", "", other)
    pdf = render_sheet(Sheet("Spire 9", body + part("Cards", '<h2 class="bookmark">Cut</h2>')))

    pages = pdf_tools.page_texts(pdf)
    assert [text.count("Private: side A") for text in pages] == [0, 1, 1, 0, 0]
    assert [text.count(other) for text in pages] == [0, 0, 0, 1, 0]
    assert all(f"Spire 9 page {number} of 5" in text for number, text in enumerate(pages, 1))
    assert pdf_tools.outline(pdf) == [
        (1, "Briefing", 1),
        (1, "Mine", 2),
        (1, "Theirs", 4),
        (1, "Cards", 5),
        (2, "Cut", 5),
    ]


def test_our_own_fonts_cover_european_names_and_the_games_symbols():
    text = 'Łukasz Dvořák αβ Привет ½ × 6″ 6" ≥ → †'
    pdf = render_sheet(Sheet(text, part(text, f"<h3>{text}</h3>{text} <b>{text}</b> <i>a</i>")))

    assert pdf_tools.text_of(pdf).count(text) == 5
    assert pdf_tools.font_names(pdf) == {
        "Barlow-Condensed-Bold-Condensed",
        "Barlow-Condensed-Semi-Bold-Condensed",
        "Source-Sans-3",
        "Source-Sans-3-Bold",
        "Source-Sans-3-Italic",
    }


def test_a_letter_is_drawn_the_same_beside_other_scripts():
    """Text extraction cannot see a font whose glyphs have been mixed up, but pixels can."""

    def first_line(before):
        pdf = render_sheet(Sheet("T", part("Hive", f"Spire<br><br><br><br><br>{before}")))
        page = pypdfium2.PdfDocument(pdf)[0]
        return page.render().to_pil().crop((0, 0, 300, 80)).tobytes()

    assert first_line("") == first_line("<h1>Łč α Ж</h1>Łč α Ж")


@pytest.mark.parametrize("title", ['"}</style><h1>x\\', "W" * 500, "a\0b\nc"])
def test_any_title_stays_text_inside_the_margins(title):
    pdf = render_sheet(Sheet(title, part("Only")))

    assert pdf_tools.outline(pdf) == [(1, "Only", 1)]
    assert " ".join(title.replace("\0", " ").split())[:40] in pdf_tools.text_of(pdf)
    assert not pdf_tools.text_outside_margins(pdf)


def test_nothing_is_fetched(tmp_path):
    asked = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    file = tmp_path / "own.css"
    file.write_text("h1::after { content: 'from the file' }")
    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        body = (
            f'<img src="{site}/a.png"><style>@import "{site}/a.css";</style>'
            f'<link rel="stylesheet" href="{file.as_uri()}">'
            f'<link rel="attachment" href="{file.as_uri()}">'
        )
        pdf = render_sheet(Sheet("T", part("Only", body)))
        server.shutdown()

    assert not asked
    assert "from the file" not in pdf_tools.text_of(pdf)
    assert not pypdf.PdfReader(io.BytesIO(pdf)).attachments


def test_the_tools_notice_small_and_stray_text():
    body = (
        '<p style="margin-left: 185mm; white-space: pre">overboard</p>'
        '<svg width="50" height="10" viewBox="0 0 100 20">'
        '<text y="15" font-size="16">x</text></svg>'
    )
    pdf = render_sheet(Sheet("T", part("Only", body)))

    assert pdf_tools.smallest_font_size(pdf) == 6
    assert pdf_tools.text_outside_margins(pdf)[1].endswith("board")


@pytest.mark.parametrize(
    ("system", "release", "command"),
    [
        ("Darwin", {}, "brew install"),
        ("Windows", {}, "MSYS2"),
        ("Linux", {"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "apt install libpango"),
        ("Linux", {"ID": "fedora"}, "dnf install"),
        ("Linux", {"ID": "nixos"}, "package manager"),
    ],
)
def test_the_fix_suits_the_system(system, release, command, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)

    assert command in fix_for_this_system()
