"""Invented names, which suit a district's height in the hive."""

from itertools import cycle

from battles.table.chance import Chance

HIGH = "Aurel Vesper Gilt Halcyon Zenith Regent Lumen Argent Censer Mitre Seraph Ivory".split()  # noqa: SIM905
MIDDLING = (  # noqa: SIM905
    "Spindle Tallow Rivet Tithe Anvil Ember Pewter Lantern Cobalt Furnace Piston Chandler Bellows "
    "Gantry Sexton Tanner Ingot Ledger Pilgrim Cable Brazier Solder Flint Carder Vigil Kiln"
).split()
LOW = "Gloam Rust Brine Dross Hollow Murk Slag Wither Bilge Blind Mire Echo Verdigris".split()  # noqa: SIM905
ENDINGS = {
    "streets": ("Parade", "Cross", "Way", "Market", "Circus", "Mile", "Arcade", "Span"),
    "habs": ("Stacks", "Rows", "Habs", "Warrens", "Terraces", "Rookery", "Courts"),
    "fortress": ("Bastion", "Keep", "Redoubt", "Gate", "Bulwark", "Citadel"),
    "tunnels": ("Sump", "Drains", "Vaults", "Deeps", "Culvert", "Cistern", "Sinks"),
}
OPENINGS = ("Kar", "Vor", "Mal", "Thes", "Ond", "Bael", "Cor", "Hask", "Ul", "Sev", "Dral", "Ish")
CLOSINGS = ("avane", "ometh", "urion", "essa", "adrin", "ovar", "ecant", "ulith", "ennor")


def hive_name(chance: Chance) -> str:
    return f"Hive {chance.one_of(OPENINGS)}{chance.one_of(CLOSINGS)}"


class Namer:
    """Uses no first word twice, so that one word is enough across a club's room."""

    def __init__(self, chance: Chance) -> None:
        self.endings = {look: cycle(chance.shuffled(words)) for look, words in ENDINGS.items()}
        self.words = {
            height: chance.shuffled(words)
            for height, words in (("high", HIGH), ("middling", MIDDLING), ("low", LOW))
        }

    def name(self, height: str, look: str) -> str:
        return f"{self.words[height].pop()} {next(self.endings[look])}"
