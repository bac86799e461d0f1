"""Forms that send a happening to the log.

    <form {% tap %}>{% tap_fields "concede" %}<button name="side" value="A">…</form>

static/battles/tracker.js queues each one. Buttons with `aria-pressed` answer at once: as one choice
among several inside `data-choice`, and otherwise as a switch whose value is "true" or "false".
A form's `data-presses` names a switch that it turns on as well.

With no signal the script ends turns by itself. It then releases each `data-afresh` button, fills
`data-shown-side` fields, shows `data-turn-of` elements and picks `data-follows-turn` radio buttons.
"""

from functools import lru_cache
from typing import Any

from django import template
from django.template.context import Context
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag(takes_context=True)
def tap(context: Context) -> SafeString:
    return format_html('method="post" action="{}" data-tap', context["tap_url"])


@register.simple_tag(takes_context=True)
def tap_fields(context: Context, kind: str, **fields: Any) -> SafeString:
    """The turn on show goes along, unless `turn` names another."""
    pairs = {"kind": kind, **fields}.items()
    hidden = [f'<input type="hidden" name="{k}" value="{escape(v)}">' for k, v in pairs]
    if "turn" not in fields:
        turn = context["desk"].turn
        hidden.append(f'<input type="hidden" name="turn" value="{turn:d}" data-shown-turn>')
    return mark_safe("".join([context["write_fields"], *hidden]))


@register.simple_tag
def dice_buttons(faces: int = 6, label: str = "Roll", correcting: object = False) -> SafeString:
    """Inside a tap form: the app rolls one die, or the player taps what came up at the table.

    Once it is rolled, pass `correcting`: the app's dice are not offered a second time.
    """
    return _dice_buttons(faces, label, bool(correcting))


@lru_cache(maxsize=64)
def _dice_buttons(faces: int, label: str, correcting: bool) -> SafeString:
    sides = format_html_join(
        "",
        '<button type="submit" class="die-button" name="dice" value="{0}"'
        ' aria-label="Rolled {0} at the table">{0}</button>',
        ((face,) for face in range(1, faces + 1)),
    )
    roll = format_html('<button type="submit" class="button">{} D{}</button>', label, faces)
    return format_html(
        '<div class="dice">{}<span class="hint">{}</span><div class="die-faces">{}</div></div>',
        "" if correcting else roll,
        "Correct it to" if correcting else "or tap your own roll",
        sides,
    )


@register.simple_tag(takes_context=True)
def refused(context: Context, kind: str, **fields: str) -> dict[str, Any]:
    """What was typed into this form, if it is the one that has just been refused."""
    sent: dict[str, Any] = context["sent"].dict()
    wanted = {"kind": kind, **fields}.items()
    return sent if context["refusal"] and all(sent.get(k) == v for k, v in wanted) else {}
