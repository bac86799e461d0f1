"""The cheapest of the fullest matchings, where one kind of cost outweighs all that follow it."""

from collections.abc import Mapping

Edge = tuple[int, int]


def cheapest(costs: Mapping[Edge, tuple[int, ...]]) -> list[Edge]:
    """Costs are not negative. Their sums over a matching compare as tuples do."""
    import networkx  # Slow to load, and only pairing needs it.

    if not costs:
        return []
    most_edges = len({node for edge in costs for node in edge}) // 2
    bases = [max(column) * most_edges + 1 for column in zip(*costs.values(), strict=True)]
    totals = {}
    for edge, cost in costs.items():
        total = 0
        for base, part in zip(bases, cost, strict=True):
            total = total * base + part
        totals[edge] = total
    # Whole numbers keep the algorithm exact, however large they grow.
    ceiling = max(totals.values()) + 1
    graph = networkx.Graph()
    graph.add_weighted_edges_from((*edge, ceiling - total) for edge, total in totals.items())
    matched = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((a, b) if (a, b) in costs else (b, a) for a, b in matched)
