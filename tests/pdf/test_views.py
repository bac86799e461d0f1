import os
import shutil
import time
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from hivewar_site.jobs import worker
from hivewar_site.jobs.kinds import JobFailed
from hivewar_site.jobs.models import Job
from hivewar_site.pdf import binder, cache, styles, views
from hivewar_site.pdf.render import render_sheet
from hivewar_site.pdf.sheet import Sheet
from tests.pdf_tools import get_pdf, page_count, page_sizes, page_texts, text_of

pytestmark = pytest.mark.urls("tests.pdf.urls")
URL = "/specimen.pdf"
PDF = b"%PDF-1.7 specimen\n%%EOF\n"


@pytest.fixture(autouse=True)
def empty_cache(settings):
    shutil.rmtree(Path(settings.MEDIA_ROOT, cache.FOLDER), ignore_errors=True)
    cache._seen.clear()


@pytest.fixture
def nobody_works(monkeypatch):
    monkeypatch.setattr(worker.Worker, "drain", lambda self: None)


def test_a_sheet_comes_back_as_a_private_pdf(anonymous):
    response = anonymous.get(URL, {"text": "Hold the spire", "title": "Łódź: α/β"})

    assert "Hold the spire" in text_of(response.content)
    assert response["Cache-Control"] == "private, no-store"
    assert response["Content-Disposition"] == (
        "inline; filename*=utf-8''%C5%81%C3%B3d%C5%BA-%CE%B1-%CE%B2.pdf"
    )


def test_a_committed_job_is_run_in_the_background(transactional_db, client):
    assert "Dawn" in text_of(get_pdf(client, URL, {"text": "Dawn"}))


def test_the_same_sheet_is_made_once(anonymous):
    first = get_pdf(anonymous, URL)
    Job.objects.all().delete()

    assert get_pdf(anonymous, URL) == first
    assert not Job.objects.exists()


def test_a_finished_job_keeps_nothing_of_the_sheet(anonymous):
    get_pdf(anonymous, URL, {"text": "Ambush", "title": "Ambush"})

    [row] = Job.objects.values()
    assert row["state"] == "done"
    assert "Ambush" not in str(row)


def test_a_cut_off_file_is_made_again(anonymous):
    whole = get_pdf(anonymous, URL)
    Path(default_storage.path(f"{cache.FOLDER}/{Job.objects.get().key}.pdf")).write_bytes(
        whole[:500]
    )

    assert get_pdf(anonymous, URL) == whole


def test_the_paper_is_remembered(anonymous):
    assert page_sizes(get_pdf(anonymous, URL))[0] == (210, 297)
    assert page_sizes(get_pdf(anonymous, URL, {"paper": "letter"}))[0] == (216, 279)
    assert page_sizes(get_pdf(anonymous, URL, {"paper": "vellum"}))[0] == (216, 279)
    assert page_sizes(get_pdf(anonymous, URL, {"paper": "A4"}))[0] == (210, 297)


def test_a_slow_sheet_shows_progress_and_asks_the_same_url_again(anonymous, nobody_works):
    anonymous.get(URL, {"text": "first"})
    anonymous.get(URL, {"text": "second"})
    response = anonymous.get(URL, {"text": "second"})

    assert (response.status_code, response["Refresh"]) == (202, "1")
    assert "Waiting behind 1 other sheet" in response.text
    assert Job.objects.count() == 2
    assert not any(job.key in response.text for job in Job.objects.all())


def test_a_failure_offers_the_browser_and_can_be_tried_again(anonymous, nobody_works):
    anonymous.get(URL, {"text": "x"})
    Job.objects.update(state="failed", failure="timeout", message="It took too long.")

    response = anonymous.get(URL, {"text": "x"})

    assert response.status_code == 503
    assert "It took too long." in response.text
    assert 'href="?text=x&amp;format=html"' in response.text
    assert anonymous.get(URL, {"text": "x"}).status_code == 202


def test_an_old_failure_is_not_shown(anonymous, nobody_works):
    anonymous.get(URL)
    yesterday = timezone.now() - timedelta(hours=20)
    Job.objects.update(state="failed", failure="timeout", touched_at=yesterday)

    assert anonymous.get(URL).status_code == 202


def test_without_pango_the_page_has_the_fix_and_the_browser_still_prints(
    anonymous, tmp_path, monkeypatch
):
    (tmp_path / "weasyprint.py").write_text("print('banner')\nraise OSError('no libpango')")
    monkeypatch.syspath_prepend(tmp_path)
    worker.stop_worker()
    try:
        response = anonymous.get(URL)
    finally:
        worker.stop_worker()

    assert response.status_code == 503
    assert "PDFs need the Pango library" in response.text
    assert 'href="?format=html"' in response.text
    assert "<h1>Orders</h1>" in anonymous.get(URL, {"format": "html"}).text


@pytest.mark.browser
def test_a_browser_prints_the_title_page_numbers_and_private_mark(new_page):
    page = new_page()
    response = page.goto(f'{URL}?format=html&title=Spire "9" </style>')

    pages = page_texts(page.pdf(prefer_css_page_size=True))

    assert "unsafe" not in response.headers["content-security-policy"]
    assert [text.count("Private: side A") for text in pages] == [0, 1, 1, 0]
    for number, text in enumerate(pages, 1):
        assert text.count('Spire "9" </style>') == 1
        assert f"page {number} of 4" in text


@pytest.mark.browser
def test_the_progress_page_ends_in_the_pdf(new_page, monkeypatch):
    monkeypatch.setattr(views, "WAIT_SECONDS", 0)
    page = new_page()

    def is_pdf(response):
        return response.headers.get("content-type") == "application/pdf"

    with page.expect_response(is_pdf, timeout=90_000) as arrival:
        assert page.goto(URL).status == 202

    assert arrival.value.url.endswith(URL)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Briefing: Spire 9", "Briefing-Spire-9.pdf"),
        ('../..\\"a"\r\n;b\0\u202e', "a-b.pdf"),
        ("सेना 軍隊", "सेना-軍隊.pdf"),
        ("???", "sheet.pdf"),
        ("NUL", "sheet-NUL.pdf"),
        ("軍" * 400, "軍" * 50 + ".pdf"),
    ],
)
def test_file_names(title, name):
    assert views.file_name(title) == name


def test_the_key_covers_all_that_shapes_the_pdf(tmp_path, monkeypatch):
    css, font = tmp_path / "own.css", tmp_path / "own.ttf"
    css.write_text("p {}")
    font.write_text("one")
    static_file = styles.static_file
    monkeypatch.setattr(styles, "static_file", lambda n: css if n == "own" else static_file(n))
    monkeypatch.setattr(styles, "font_files", lambda: [font])
    sheet = Sheet("Title", "<p>Body</p>", ("own",))
    sheets = [
        sheet,
        Sheet("Other", sheet.body, ("own",)),
        Sheet("Title", "<p>Other</p>", ("own",)),
        Sheet("Title", sheet.body, ("own",), "letter"),
    ]
    keys = [cache.key_of(each) for each in sheets]
    assert cache.key_of(sheet) == keys[0]

    for change in (
        lambda: css.write_text("p { margin: 0 }"),
        lambda: font.write_text("another"),
        lambda: monkeypatch.setattr(cache, "renderer_version", lambda: "next"),
    ):
        change()
        keys.append(cache.key_of(sheet))

    assert len(set(keys)) == 7


def cached(key, *, minutes_ago=0):
    cache.write(key, PDF)
    then = time.time() - minutes_ago * 60
    os.utime(default_storage.path(f"{cache.FOLDER}/{key}.pdf"), (then, then))


def kept():
    return sorted(name.removesuffix(".pdf") for name in default_storage.listdir(cache.FOLDER)[1])


def test_the_cache_drops_its_oldest_and_its_expired_files(settings):
    cached("expired", minutes_ago=8 * 24 * 60)
    cached("old", minutes_ago=60)
    assert kept() == ["old"]

    settings.PDF_CACHE_BYTES = 2 * len(PDF)
    cached("recent", minutes_ago=30)
    cached("new")
    assert [cache.read(key) for key in ("old", "recent", "new")] == [None, PDF, PDF]


def test_the_cap_holds_and_no_pdf_goes_before_it_can_be_collected(settings):
    settings.PDF_CACHE_BYTES = 2 * len(PDF)
    cached("first", minutes_ago=1)
    cached("second")

    with pytest.raises(JobFailed, match="is full"):
        cached("third")
    with pytest.raises(JobFailed, match="is larger than"):
        cache.write("huge", PDF * 3)
    assert kept() == ["first", "second"]


def test_what_another_worker_wrote_is_counted_and_spared(settings):
    settings.PDF_CACHE_BYTES = 3 * len(PDF)
    cached("remade", minutes_ago=60)
    cached("old", minutes_ago=30)
    for key in ("remade", "theirs"):
        Path(default_storage.path(f"{cache.FOLDER}/{key}.pdf")).write_bytes(PDF)

    cached("new")

    assert kept() == ["new", "remade", "theirs"]


def test_a_write_looks_only_at_files_that_it_has_not_seen(monkeypatch):
    for number in range(6):
        cached(f"earlier-{number}")
    looked_at, size = [], default_storage.size
    monkeypatch.setattr(default_storage, "size", lambda name: looked_at.append(name) or size(name))

    cached("new")

    assert looked_at == [f"{cache.FOLDER}/earlier-5.pdf"]


def test_a_binder_keeps_within_the_cap(settings, monkeypatch):
    part = render_sheet(Sheet("Table", '<section class="part"><h1>Table</h1></section>'))
    monkeypatch.setattr(binder, "render_or_fail", lambda sheet: part)
    leaves = [binder.Leaf(f"Table {n}", "", Sheet(f"Table {n}", "")) for n in range(3)]
    payload = binder.payload_of("Round", leaves)
    binder.bind(payload, lambda *progress: None)
    whole = cache.read(payload["key"])
    shutil.rmtree(default_storage.path(cache.FOLDER))

    settings.PDF_CACHE_BYTES = len(whole) - 1
    with pytest.raises(JobFailed, match="is larger than"):
        binder.bind(payload, lambda *progress: None)

    sizes = [default_storage.size(f"{cache.FOLDER}/{key}.pdf") for key in kept()]
    assert page_count(whole) == 3
    assert 0 < sum(sizes) <= settings.PDF_CACHE_BYTES
