"""M4 to M7: the actions. A counter attacks, reloads, or does something else on the table."""

from itertools import islice
from typing import ClassVar, Literal

from msgspec.structs import replace

from ...errors import Illegal
from ...referee.posted import some_of
from ...referee.steps import Decision, Legal, Pool, Roll, Table
from .extras import Extras, using_words
from .keys import ACTION, DONE, ROLL, SIDES_OF_A_DIE, Action
from .models import USMC, Japanese, Marine, Perimeter, Phase
from .sight import SightLine, chance_to_run_dry, percent, sight_lines

# How many attacks a question's sentence spells out. Its `legal` has them all.
MOST_TOLD = 4


class PickAction(Decision):
    rule: ClassVar[str] = "M4"
    perimeter: Perimeter
    phase: Phase
    extras: Extras

    def can_act(self, counter: str) -> bool:
        return not self.phase.marines[counter].acted and self.extras.reach(counter)

    def _actors(self) -> list[str]:
        return list(filter(self.can_act, self.phase.marines))

    def _lines(self, counter: str) -> list[SightLine]:
        perimeter, gone = self.perimeter, set(self.phase.destroyed)
        alive = (enemy for enemy in perimeter.japanese if enemy.id not in gone)
        marine, standing = perimeter.marine[counter], self.phase.marines[counter]
        return list(sight_lines(perimeter, marine, standing, alive))

    def _kills(self, counter: str) -> dict[str, float]:
        """The counter's legal targets, each with the chance of destroying it."""
        return {line.target: line.kill for line in self._lines(counter) if not line.objection}

    def _why_no_reload(self, counter: str) -> str | None:
        if not self.phase.marines[counter].out_of_ammo:
            return "it is not out of ammunition"
        return None if self.phase.supply else "there is no supply left"

    def _why_no_attack(self, counter: str, target: str | None) -> str | None:
        if target is None:
            return "an attack needs a target"
        if target not in self.perimeter.enemy:
            return "there is no such Japanese counter"
        if target in self.phase.destroyed:
            return "that counter is already destroyed"
        objections = {line.target: line.objection for line in self._lines(counter)}
        return objections.get(target, "their positions share no sight letter")

    def check(self, value: Action | Literal["done"]) -> None:
        if value == DONE:
            return
        counter, action, target = value["counter"], value["action"], value.get("target")
        if (standing := self.phase.marines.get(counter)) is None or standing.acted:
            fault = "has had its one action" if standing else "is no Marine counter"
            raise Illegal(f"{counter} {fault}. Act with {some_of(self._actors(), 'or')}.")
        if action == "attack" and (why := self._why_no_attack(counter, target)):
            raise self._refusal(counter, f"attack {target or ''}".strip(), why, "M5")
        if action != "attack" and target:
            raise Illegal("Only an attack has a target. Leave it out.")
        if action == "reload" and (why := self._why_no_reload(counter)):
            raise self._refusal(counter, action, why, "M7")
        self.extras.check(counter, value.get("using"))

    def _refusal(self, counter: str, deed: str, why: str, rule: str) -> Illegal:
        legal = [f"attack {some_of(kills, 'or')}"] if (kills := self._kills(counter)) else []
        legal += [] if self._why_no_reload(counter) else ["reload"]
        instead = ", or ".join([*legal, "take another action on the table"])
        return Illegal(f"{counter} cannot {deed}: {why}. It can {instead}.", rule=rule)

    def legal(self) -> Legal:
        actions = {
            id: {
                "kill": self._kills(id),
                "run_dry": chance_to_run_dry(self.perimeter.marine[id]),
                "reload": not self._why_no_reload(id),
                "using": [*self.extras.ways(id)],
            }
            for id in self._actors()
        }
        return {"actions": actions}

    def ask(self) -> str:
        attacks = (
            f"{id} on {target} (kill {percent(kill)}, "
            f"run dry {percent(chance_to_run_dry(self.perimeter.marine[id]))})"
            for id in self._actors()
            for target, kill in self._kills(id).items()
        )
        first = list(islice(attacks, MOST_TOLD))
        more = ", and more" if next(attacks, None) else ""
        chances = f" Attacks: {'; '.join(first)}{more}." if first else ""
        return f"Take an action, or end the phase. {self.extras.left()}{chances}"

    def tell(self, value: Action | Literal["done"]) -> str:
        if value == DONE:
            return "The Marines are done with their actions"
        deeds = {
            "attack": f"attacks {value.get('target')}",
            "reload": "reloads",
            "other": "takes an action that is played on the table",
        }
        return f"{value['counter']} {deeds[value['action']]}{using_words(value.get('using'))}"


def _question(perimeter: Perimeter, phase: Phase) -> PickAction:
    extras = Extras(perimeter, phase, phase.actions, "action")
    return PickAction(ACTION("", phase.number), USMC, perimeter, phase, extras)


def can_act(perimeter: Perimeter, phase: Phase) -> bool:
    return not phase.actions.done and any(map(_question(perimeter, phase).can_act, phase.marines))


def act(perimeter: Perimeter, phase: Phase, table: Table) -> Phase:
    question = _question(perimeter, phase)
    if (answer := table.decide(question)) == DONE:
        return replace(phase, actions=replace(phase.actions, done=True))
    counter = answer["counter"]
    dry = phase.marines[counter].out_of_ammo
    if answer["action"] == "attack":
        enemy = perimeter.enemy[answer["target"]]
        killed, dry = _attack(perimeter.marine[counter], enemy, phase.number, table)
        if killed:
            phase = replace(phase, destroyed=(*phase.destroyed, enemy.id))
    elif answer["action"] == "reload":
        phase, dry = replace(phase, supply=phase.supply - 1), False
        table.note("M7", f"{counter} has ammunition again, which leaves {phase.supply} supply.")
    actions, officers = question.extras.paid(counter, answer.get("using"))
    marines = phase.marines | {
        counter: replace(phase.marines[counter], out_of_ammo=dry, acted=True)
    }
    return replace(phase, marines=marines, actions=actions, officers=officers)


def _attack(marine: Marine, enemy: Japanese, number: int, table: Table) -> tuple[bool, bool]:
    """M6: whether the enemy is destroyed, and whether the Marine runs dry."""

    def tell(best: int, killed: bool) -> str:
        fate = "is destroyed" if killed else "survives"
        return f"{best} against a defense of {enemy.defense}, so {enemy.id} {fate}"

    pool, purpose = (
        Pool(marine.attack, 1, sides=SIDES_OF_A_DIE),
        f"{marine.id}'s attack on {enemy.id}",
    )
    roll = Roll(
        ROLL("", number), USMC, "M6", pool, purpose, lambda best: best >= enemy.defense, tell
    )
    killed = table.roll(roll)
    if dry := 1 in table.shown(roll):
        table.note("M6", f"{marine.id} rolled a 1, and is out of ammunition.")
    return killed, dry
