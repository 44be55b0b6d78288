"""The working of the SVM: its support vectors and margins, and f(x) term by term."""

from collections.abc import Iterator
from typing import NotRequired, TypedDict

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.explanations.base import Explanation, Overlay, Question
from boundary_lab.explanations.decision import quoted_names
from boundary_lab.explanations.equations import MOST_COEFFICIENTS
from boundary_lab.explanations.polynomial import Quadratic
from boundary_lab.explanations.svm_overlays import margins, ringed_rows, rings
from boundary_lab.features.moments import Standardizer
from boundary_lab.maps.window import Window
from boundary_lab.models.svm import SupportVectorClassifier
from boundary_lab.numerics.rounding import TOLERANCE, zero_if_cancelled
from boundary_lab.numerics.svm.machine import Machine

MOST_LISTED = 200  # support vectors of one machine
MOST_LISTED_IN_ALL = 2000
# The optimality conditions count as met within this share of the margin.
SETTLED = 1e-4


class SupportVector(TypedDict):
    index: int  #: The point's
    label: str  #: Its class
    y: float  #: −1 or +1
    alpha: float  #: α


class Term(SupportVector):
    kernel: float  #: K, between it and the query
    term: float  #: α y K


class WithSlack(SupportVector):
    slack: float  #: ξ


class Contest(TypedDict):
    between: tuple[str, str]  #: The classes for y = −1 and +1
    f: float  #: At the query
    winner: str  #: The class that gets its vote


class Line(TypedDict):
    """f(x) = `w` · x + `b`, in the features' own units."""

    w: Floats
    b: float


class Sum(Contest):
    machine: int  #: Its position, from 0
    support_vectors: int  #: How many it has
    terms: list[Term]  #: The 200 largest
    total: float  #: Σ α y K
    rest: float  #: The part of that from the terms that are not listed
    b: float  #: What is added to it
    line: Line | None  #: For a linear kernel
    inputs: Floats  #: The query's, which `line` multiplies
    index: int  #: The point of the first term, whose kernel is worked out
    query: Floats  #: For that, standardised if the model is
    point: Floats  #: Likewise
    measure: float  #: Their squared distance, or their dot product


class Described(TypedDict):
    """One machine. With `standardize`, α, b and the margin belong to the standardised features."""

    between: tuple[str, str]  #: The classes for y = −1 and +1
    support_vectors: int  #: How many it has
    C: Floats  #: The bound on α for each of the two classes
    on_margin: int  #: How many have α < C
    listed: list[WithSlack]  #: Up to 200 of them, and 2,000 over all machines
    b: float  #: The bias
    b_range: Floats | None  #: Where it may lie, if no support vector is on a margin
    margin: float  #: 2 / ‖w‖
    total_slack: float  #: Σ ξᵢ
    slack_cost: float  #: Σ Cᵢ ξᵢ
    line: Line | None  #: For a linear kernel, unless machines × inputs is above 12,200


class Parameters(TypedDict):
    support_vectors: int  #: How many points are one, of any machine
    ringed: int  #: How many of those the overlays ring
    machines: list[Described]  #: One for each pair of classes
    support: NotRequired[Ints]  #: With two classes: every support vector, in your order
    alphas: NotRequired[Floats]  #: Their α
    w: NotRequired[Floats | None]  #: With two classes and a linear kernel, as in `line`
    b: NotRequired[float]  #: With two classes: that of `line`, or else the machine's


class Working(TypedDict):
    contests: list[Contest]  #: One for each machine
    votes: Floats  #: Per class
    leads: Floats  #: Each class's sum of f over its contests, which settles a tie
    sum: Sum | None  #: The machine `neighbour` in full, if it has a support vector
    tie: NotRequired[str | None]  #: It also tells of one that the leads settled


class SvmExplanation(Explanation[SupportVectorClassifier]):
    overlay_titles = ("The margins and the support vectors",) * 2

    def notes(self) -> list[str]:
        model, notes = self.model, []
        violation = max((one.violation for one in model.machines_), default=0)
        if violation > SETTLED:
            notes.append(
                f"The SVM's solver has not settled: its conditions are off by {violation:.2g}."
                f" Lower C{' or the degree' * (model.kernel == 'polynomial')}, or standardise"
                " the features."
            )
        if flat := [at for at, one in enumerate(model.machines_) if one.margin == np.inf]:
            first, second = self._between(flat[0])
            cause = "with this kernel, no boundary does better than none"
            if not len(model.machines_[flat[0]].support):
                cause = "under these priors and losses, mistakes on one of them cost nothing"
            notes.append(f"Between “{first}” and “{second}” w is 0: {cause}.")
        return notes + self._notes_on_units()

    def _notes_on_units(self) -> list[str]:
        model, X = self.model, self.model.X_
        spreads = np.ptp(X, axis=0)
        if model.kernel == "linear" or not model.machines_ or not spreads.any():
            return []
        offset = (np.abs(X).max(axis=0)[spreads > 0] / spreads[spreads > 0]).max()
        if model.kernel == "polynomial" and offset**model.degree > 1e11:
            return [
                "A feature is so far from 0, beside its spread, that rounding loses part of the"
                " polynomial kernel. Standardise the features."
            ]
        return []

    def polynomials(self) -> dict[int, Quadratic] | None:
        """Votes among more classes are no polynomials, even where each machine's f is one."""
        model, classes = self.model, self.model.classes_.tolist()
        is_low = model.kernel == "linear" or (model.kernel == "polynomial" and model.degree <= 2)
        if not is_low or len(classes) > 2:
            return None
        points = self.preparation.inputs_of(self.problem.points)
        unit = Standardizer(points).scale
        functions = [_multiplied_out(model, one, unit) for one in model.machines_]
        zero = Quadratic(functions[0].origin if functions else points[0], None, 0 * unit, 0.0, unit)
        ordered = [zero, *functions] if model.positive_ else [*functions, zero]
        return dict(zip(classes, ordered, strict=True))

    def parameters(self) -> Parameters:
        model = self.model
        machines = [self._described(at, f) for at, f in enumerate(self._own_values())]
        ringed = len(ringed_rows(self.fit))
        answer = Parameters(support_vectors=len(model.support_), ringed=ringed, machines=machines)
        if len(machines) != 1:
            return answer
        (machine,), line = model.machines_, machines[0]["line"]
        order = self.problem.rows[machine.support].argsort()
        return answer | {
            "support": self.problem.rows[machine.support[order]],
            "alphas": machine.alphas[order],
            "w": line["w"] if line else None,
            "b": line["b"] if line else machine.b,
        }

    def working(self, question: Question) -> Working:
        """`neighbour` picks the machine, from 1. With 0 it is the winner's closest contest."""
        model, query = self.model, self.preparation(question.query[None])
        f = model.pair_values(query)
        contests = [self._contest(at, value) for at, value in enumerate(f[0])]
        votes, leads = model.votes(f)[0], zero_if_cancelled(model.leads(f), np.abs(f).sum())[0]
        answer: Working = {
            "contests": contests,
            "votes": self.fit.per_class(votes, 0),
            "leads": self.fit.per_class(leads, 0),
            "sum": None,
        }
        number = question.chosen(len(contests), "machine")
        if not contests:
            return answer
        decision = model.decide_prepared(query)
        winner = decision.labels[0]
        sides = model.sides_[:, winner]
        closest = np.where(sides, sides * f[0], np.inf).round(9).argmin()
        at = number - 1 if number else closest
        if len(model.machines_[at].support):
            answer["sum"] = self._sum(int(at), contests[at], question.query[None])
        is_tied = self.fit.per_class(votes == votes[winner], False)
        if is_tied.sum() > 1 and decision.best.sum() == 1:
            answer["tie"] = (
                f"{quoted_names(self.problem.classes, is_tied)} have as many votes."
                f" “{self.fit.name_of(winner)}” wins because it has the largest lead."
            )
        return answer

    def overlays(self, window: Window) -> list[Overlay]:
        has_any = self.model.machines_
        return [*margins(self.fit, window), *rings(self.fit, window)] if has_any else []

    def _own_values(self) -> Iterator[Floats]:
        """Each machine's f at the points of its two classes, and 0 at the others."""
        model = self.model
        of_class = [
            model.sums_(model.X_[model.y_ == code], np.flatnonzero(sides))
            for code, sides in enumerate(model.sides_.T)
        ]
        columns = [iter(f.T) for f in of_class]
        for pair in model.pairs_:
            f = np.zeros(len(model.X_))
            for code in pair:
                f[model.y_ == code] = next(columns[code])
            yield f

    def _between(self, at: int) -> tuple[str, str]:
        first, second = self.model.pairs_[at]
        return self.fit.name_of(first), self.fit.name_of(second)

    def _contest(self, at: int, f: float) -> Contest:
        between = self._between(at)
        return Contest(between=between, f=f, winner=between[int(f > 0)])

    def _vector(self, machine: Machine, at: int) -> SupportVector:
        row = machine.support[at]
        return SupportVector(
            index=self.problem.rows[row],
            label=self.problem.classes[self.problem.y[row]],
            y=machine.signs[at],
            alpha=machine.alphas[at],
        )

    def _sum(self, at: int, contest: Contest, row: Floats) -> Sum:
        model, machine = self.model, self.model.machines_[at]
        x, points = self.preparation(row), model.X_[machine.support]
        kernel = model.K_(x, points)[0]
        if model.kernel != "rbf":
            kernel = zero_if_cancelled(kernel, model.K_(np.abs(x), np.abs(points))[0])
        terms, indices = machine.alphas * machine.signs * kernel, self.problem.rows[machine.support]
        # In single precision, so that terms that are equal but for rounding keep the user's order.
        sizes = (np.abs(terms) / (np.abs(terms).max() or 1)).astype(np.float32)
        order = np.lexsort((indices, -sizes))
        point = points[order[0]]
        products = (point - x[0]) ** 2 if model.kernel == "rbf" else point * x[0]
        return Sum(
            **contest,
            machine=at,
            support_vectors=len(terms),
            terms=[
                Term(**self._vector(machine, one), kernel=kernel[one], term=terms[one] + 0.0)
                for one in order[:MOST_LISTED]
            ],
            total=_added(np.array([contest["f"], -machine.b])),
            rest=_added(terms[order[MOST_LISTED:]]),
            b=machine.b,
            line=self._line(machine),
            inputs=self.preparation.inputs_of(row)[0],
            index=indices[order[0]],
            query=x[0],
            point=point,
            measure=_added(products),
        )

    def _described(self, at: int, f: Floats) -> Described:
        model, machine = self.model, self.model.machines_[at]
        is_free = machine.is_free
        slacks = 1 - machine.signs * f[machine.support]
        slacks = np.where(is_free | (slacks <= TOLERANCE), 0, slacks)
        most = min(MOST_LISTED, MOST_LISTED_IN_ALL // len(model.machines_))
        listed = np.lexsort((self.problem.rows[machine.support], ~is_free))[:most]
        coefficients = len(model.machines_) * model.X_.shape[1]
        return Described(
            between=self._between(at),
            support_vectors=len(slacks),
            C=machine.C,
            on_margin=int(is_free.sum()),
            listed=[WithSlack(**self._vector(machine, one), slack=slacks[one]) for one in listed],
            b=machine.b,
            b_range=None if is_free.any() or not len(slacks) else self._b_range(at, f),
            margin=machine.margin,
            total_slack=float(slacks.sum()),
            slack_cost=float(machine.bounds @ slacks),
            line=self._line(machine) if coefficients <= MOST_COEFFICIENTS else None,
        )

    def _b_range(self, at: int, f: Floats) -> Floats:
        """b can move until some point's y f(x) reaches 1. It is as far from either end."""
        machine, signs = self.model.machines_[at], self.model.sides_[at, self.model.y_]
        room = np.abs(signs - f)[signs != 0].min()
        ends = machine.b + np.array([-1, 1]) * (room if room > TOLERANCE else 0)
        return zero_if_cancelled(ends, 1 + room)

    def _line(self, machine: Machine) -> Line | None:
        if self.model.kernel != "linear":
            return None
        plain = _multiplied_out(self.model, machine).about(np.zeros(self.model.X_.shape[1]))
        return Line(w=plain.linear, b=plain.constant)


def _added(terms: Floats) -> float:
    return float(zero_if_cancelled(terms.sum(), np.abs(terms).sum()))


def _multiplied_out(
    model: SupportVectorClassifier, machine: Machine, unit: Floats | None = None
) -> Quadratic:
    """The f(x) of a linear or a quadratic kernel, in the inputs' own units."""
    scaling, features = model.preparation_.scaling, model.X_.shape[1]
    origin, scale = (scaling.mean, scaling.scale) if scaling else (np.zeros(features), 1.0)
    points, beta = model.X_[machine.support], machine.alphas * machine.signs
    if model.kernel == "linear":
        w, place, value = machine.plane or (beta @ points, 0, machine.b)
        return Quadratic(origin + place * scale, None, w / scale, value, unit)

    # The kernel is (z · z′)^degree, for z = (1, √γ x).
    root = np.sqrt(model.gamma_)
    Z, scale = np.insert(points * root, 0, 1, axis=1), scale / root
    if model.degree == 1:
        w = machine.plane[0] if machine.plane else beta @ Z
        return Quadratic(origin, None, w[1:] / scale, machine.b, unit)
    # f = zᵀ M z + b, where M = Σ αᵢ yᵢ zᵢ zᵢᵀ. Its upper half is w, but for a factor of √2.
    if machine.plane:
        M = np.zeros((features + 1,) * 2)
        M[np.triu_indices(features + 1)] = machine.plane[0]
        M = (M + M.T) / np.where(np.eye(features + 1), 2, np.sqrt(2))
    else:
        M = (Z.T * beta) @ Z
    square = M[1:, 1:] / np.outer(scale, scale)
    return Quadratic(origin, square, 2 * M[0, 1:] / scale, machine.b, unit)
