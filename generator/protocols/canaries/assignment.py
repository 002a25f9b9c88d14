"""The heaviest one-to-one assignment, by the Hungarian method (Kuhn, 1955), on exact integers."""

from collections.abc import Mapping

Edge = tuple[int, int]


def best_assignment(weights: Mapping[Edge, int]) -> list[Edge]:
    """The heaviest set of (row, column) edges that uses no row or column twice. Weights are positive."""
    rows = sorted({row for row, _ in weights})
    columns = sorted({column for _, column in weights})
    # A missing edge costs nothing, and spare columns let every row be placed.
    spare = [0] * max(0, len(rows) - len(columns))
    costs = [[-weights.get((row, column), 0) for column in columns] + spare for row in rows]
    placed = (
        (rows[r], column) for column, r in zip(columns, _cheapest(costs), strict=False) if r is not None
    )
    return sorted(edge for edge in placed if edge in weights)


def _cheapest(costs: list[list[int]]) -> list[int | None]:
    """The row that each column takes. Rows enter one by one, each along its shortest augmenting path."""
    width = len(costs[0]) if costs else 0
    owner: dict[int, int] = {}
    row_price, column_price = [0] * len(costs), [0] * (width + 1)
    for entering in range(len(costs)):
        column = width  # a column of no cost, where the path starts
        owner[column] = entering
        reached: list[int] = []
        slack: dict[int, int] = {}
        previous: dict[int, int] = {}
        waiting = list(range(width))
        while column in owner:
            reached.append(column)
            row = owner[column]
            for other in waiting:
                reduced = costs[row][other] - row_price[row] - column_price[other]
                if other not in slack or reduced < slack[other]:
                    slack[other], previous[other] = reduced, column
            column = min(waiting, key=slack.__getitem__)
            step = slack[column]
            for other in reached:
                row_price[owner[other]] += step
                column_price[other] -= step
            waiting.remove(column)
            for other in waiting:
                slack[other] -= step
        while column != width:
            owner[column] = owner[previous[column]]
            column = previous[column]
    return [owner.get(column) for column in range(width)]
