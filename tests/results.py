"""A computed study, as tests look at it."""

from generator.figures.ranks import displayed


def messages(problems, severity):
    return "\n".join(str(problem) for problem in problems if problem.severity == severity)


class Result:
    def __init__(self, computed, problems):
        self.computed, self.problems = computed, problems
        self.figures, self.measures, self.tables = (
            computed.figures,
            computed.figures.measures,
            computed.tables,
        )

    def messages(self, severity):
        return messages(self.problems, severity)

    def cell(self, id, /, **at):
        cell = self.measures[id].cell(at)
        assert cell, f"{id} has no cell at {at}"
        return cell

    def value(self, id, /, **at):
        return self.cell(id, **at).value

    def counts(self, id, /, **at):
        return self.cell(id, **at).numerator, self.cell(id, **at).denominator

    def shown(self, id, decimals=None, /, **at):
        return float(displayed(self.measures[id], self.cell(id, **at), decimals))

    def rows(self, table, flag=None, /, **where):
        rows = self.tables[table].frame.to_dict("records")
        return [row for row in rows if (not flag or row[flag]) and where.items() <= row.items()]

    def disclosed(self, kind):
        return [said.facts for said in self.figures.disclosures if said.kind == kind]
